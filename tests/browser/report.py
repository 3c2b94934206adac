"""Works a report by keyboard in chromium. Its findings are a hostile name, then a wrong LED frame."""

import shutil
import sys

from playwright.sync_api import expect, sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Only a failure waits this long, so it can be far beyond what a loaded machine needs.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    page = browser.new_page(offline=True, color_scheme="light")
    page.set_default_timeout(PATIENCE_MS)
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("dialog", lambda dialog: problems.append(dialog.message))
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
    page.goto(f"file://{sys.argv[1]}")

    first, second = page.locator("#findings details").all()
    expect(first).to_contain_text("</script><img src=x onerror=alert(1)> ]]>")
    expect(page.locator("img")).to_have_count(0)

    page.keyboard.press("j")
    expect(first.locator("td[title='e5 p']")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(first.locator("output")).to_have_text("step 1: 1. e4")
    expect(first.locator("td[title='e7 p']")).to_be_visible()

    page.keyboard.press("j")
    page.keyboard.press("Enter")
    expect(second.locator("figcaption")).to_contain_text(["expected LEDs", "actual LEDs"])
    expect(second.locator("td.marked[title='e4 white']")).to_be_visible()

    page.keyboard.press("/")
    page.keyboard.type("double-step")
    expect(page.locator("#clauses tbody tr")).to_have_count(1)
    page.locator("#toggles .passed").press("Enter")
    expect(page.locator("#clauses tbody tr")).to_have_count(0)

    light = page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    page.locator("#theme").press("Enter")
    expect(page.locator("body")).to_have_css("background-color", light)
    assert not problems, problems
