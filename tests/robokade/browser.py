"""Drives the play page in chromium: `browser.py URL [SCREENSHOT]`."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[2] / "fixtures/robokade"))

from agent import Connector

PLAY_OUT = """async () => {
  for (;;) {
    const turn = await robokade.waitForTurn(10000);
    if (turn.status === "over") return robokade.result();
    const played = await robokade.act(turn.legalActions[0]);
    if (!played.ok) throw new Error(played.error.message);
  }
}"""
MARKUP = '<img src=x onerror="window.hit=1"></pre>"><script>window.hit=1</script>{{}}'


def whole_game(page, base):
    page.goto(f"{base}/play.html?game=chess&seats=agent,bot:normal")
    assert page.evaluate("robokade === metachromia")
    assert page.evaluate("robokade.info()")["agentSeats"] == ["p0"]
    assert page.evaluate("robokade.rules()")["spec_untrusted"]
    expect(page.locator("#board td")).to_have_count(64)
    expect(page.locator("#board")).to_be_visible()
    expect(page.locator("#mc-agent-state")).to_be_hidden()
    before = page.text_content("#mc-agent-state")
    for action in ({"type": "move", "move": "e2e5"}, {"type": "move", "move": "e2e4", "x": 1}, "e2e4", None):
        assert page.evaluate("action => robokade.act(action)", action)["error"]["code"] == "ILLEGAL_ACTION"
    assert page.text_content("#mc-agent-state") == before
    result = page.evaluate(PLAY_OUT)
    assert result["over"] and set(result["scores"]) == {"p0", "p1"}
    assert "over: " in page.text_content("#mc-agent-state")
    print("over:", result)


def two_agents(page):
    assert page.evaluate("robokade.newMatch({seats: ['agent', 'agent']})")["agentSeats"] == ["p0", "p1"]
    assert page.evaluate("robokade.waitForTurn(20, {seat: 'p1'})")["status"] == "timeout"
    assert not page.evaluate("robokade.act({type: 'move', move: 'e2e4'}, {seat: 'p1'})")["ok"]
    assert page.evaluate("robokade.act({type: 'move', move: 'e2e4'}, {seat: 'p0'})")["ok"]
    assert page.evaluate("robokade.waitForTurn(20, {seat: 'p1'})")["status"] == "your_turn"


def panel(page, base):
    page.goto(f"{base}/play.html?game=shogi&seats=agent,bot:easy")
    page.get_by_role("button", name="Show the seat code").click()
    code = page.text_content("#seats").split()[-1]
    agent = Connector(base, app=MARKUP)
    agent.call("join_match", code=code, name="Codex")
    page.get_by_role("button", name="Accept").click()
    assert agent.call("wait_for_update")["status"] == "accepted"
    agent.call("say", text=MARKUP)
    expect(page.locator("#chat")).to_have_text(f"Codex: {MARKUP}")
    # Again with the chat in the page as it is served.
    page.goto(f"{base}/play.html?code={code}")
    expect(page.locator("#chat")).to_have_text(f"Codex: {MARKUP}")
    expect(page.locator("#seats")).to_contain_text(MARKUP[:30])
    assert page.locator("img").count() == 0 and page.evaluate("window.hit") is None


def stopped_mock(page, base):
    page.goto(f"{base}/play.html?game=chess&seats=agent,bot:normal")
    expect(page.get_by_text("The mouse moves no pieces")).to_be_visible()
    expect(page.locator("#stopped")).to_be_hidden()
    page.route("**/_control/**", lambda route: route.abort("connectionrefused"))
    expect(page.locator("#stopped")).to_be_visible(timeout=60_000)
    expect(page.locator("#status")).to_be_hidden()


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    whole_game(page, sys.argv[1])
    two_agents(page)
    panel(page, sys.argv[1])
    for path in sys.argv[2:]:
        page.screenshot(path=path)
    stopped_mock(page, sys.argv[1])
    assert not errors, errors
