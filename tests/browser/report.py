"""Uses the HTML report in chromium: `TOUCHMOVE=target/debug/touchmove python3 tests/browser/report.py [-k NAME]`."""

import re
import shutil
import unittest
from pathlib import Path

import samples
from playwright.sync_api import Locator, expect, sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Only a failure waits this long, so it can be far beyond what a loaded machine needs.
TIMEOUT_MS = 60_000
expect.set_options(timeout=TIMEOUT_MS)
BEYOND_THE_SCREEN = """() => [...document.querySelectorAll("body *")]
    .filter((node) => node.getBoundingClientRect().right > innerWidth).map((node) => node.outerHTML.slice(0, 80))"""


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        playwright = cls.enterClassContext(sync_playwright())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        permissions = ["clipboard-read", "clipboard-write"]
        cls.context = browser.new_context(offline=True, color_scheme="light", permissions=permissions)
        cls.context.set_default_timeout(TIMEOUT_MS)

    def setUp(self) -> None:
        self.page = page = self.enterContext(self.context.new_page())
        problems: list[object] = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
        self.addCleanup(self.assertEqual, problems, [])
        self.cards = page.locator(".finding")

    def open(self, report: Path, address: str = "") -> None:
        self.page.goto(report.as_uri() + address)

    def opened(self, text: str) -> Locator:
        card = self.cards.filter(has=self.page.locator("summary", has_text=text))
        if card.get_attribute("open") is None:
            card.locator("summary").click()
        return card

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def verdicts(self) -> set[str]:
        return set(self.page.locator("main .badge").all_text_contents())

    def clipboard(self) -> str:
        return self.page.evaluate("navigator.clipboard.readText()")

    def test_it_opens_with_the_verdict_and_what_is_missing(self) -> None:
        for report, verdict in [
            (samples.certified(), "Certified"),
            (samples.not_certified(), "Not certified"),
            (samples.three_faults(), "Failed"),
            (samples.partly_certified(), "Partly certified"),
        ]:
            self.open(report)
            expect(self.page.locator("h1 span")).to_have_text(verdict)
        clauses = samples.json_of(samples.partly_certified())["clauses"]
        missing = [clause["id"] for clause in clauses if clause["verdict"] == "not-checked"]
        self.assertCountEqual(self.page.locator(".missing a:visible").all_text_contents(), missing)

    def test_errors_come_before_findings_and_known_findings_last(self) -> None:
        self.open(samples.known_and_broken())
        expect(self.page.locator(".problems, .finding .badge")).to_contain_text(["typo.yaml", "failed", "known"])

    def test_findings_are_ranked_and_counted(self) -> None:
        self.open(samples.three_faults())
        findings = samples.json_of(samples.three_faults())["findings"]
        expect(self.cards.locator(".notes code")).to_have_text([finding["id"] for finding in findings])
        expect(self.cards.first.locator(".notes")).to_contain_text("crash")
        self.open(samples.not_certified())
        [finding] = samples.json_of(samples.not_certified())["findings"]
        self.cards.get_by_role("link", name=f"{finding['count']} cases").click()
        expect(self.page.locator("#cases li")).to_have_count(finding["count"])

    def test_the_marked_moment_is_the_move_in_the_headline(self) -> None:
        self.open(samples.three_faults())
        for headline, moment, square in [
            ("after 1. e4 e5,", "1... e5", "e5 p"),
            ("after 2... d5 3. exd6,", "3. exd6", "d6 P"),
            ("after 1. a7 Kh6,", "1... Kh6", "h6 k"),
        ]:
            card = self.opened(headline)
            expect(card.locator("output")).to_have_text(f"{moment} diverges here")
            expect(card.locator(".moments .diverges")).to_have_text(moment)
            expect(card.get_by_title(square).first).to_have_class(re.compile("changed"))

    def test_a_wrong_expectation_marks_the_last_move_and_not_a_later_refusal(self) -> None:
        self.open(samples.many_findings())
        self.page.keyboard.press("j")
        expect(self.cards.first.locator(".headline")).to_contain_text("after 1. e4 e5,")
        expect(self.cards.first.locator("output")).to_have_text("1... e5 diverges here")

    def test_the_address_of_a_finding_opens_it_however_far_down_it_is(self) -> None:
        last = samples.json_of(samples.many_findings())["findings"][-1]["id"]
        self.open(samples.many_findings(), f"#finding={last}")
        expect(self.page.locator(".finding[open] .notes code")).to_have_text(last)
        expect(self.page.locator(".finding[open] summary")).to_be_in_viewport()
        self.press("Copy link")
        expect(self.page.get_by_role("button", name="Copied")).to_be_visible()
        self.assertEqual(self.clipboard(), self.page.url)
        self.open(samples.many_findings(), "#finding=gone")
        expect(self.page.get_by_role("alert")).to_have_text("This report has no finding gone.")

    def test_back_undoes_each_step(self) -> None:
        self.open(samples.three_faults())
        second = self.opened("exd6")
        self.assertIn("#finding=chess.en-passant.capture-", self.page.url)
        self.page.get_by_role("searchbox").press_sequentially("promotion")
        expect(self.cards).to_have_count(1)
        self.page.go_back()
        expect(self.cards).to_have_count(3)
        expect(self.page.get_by_role("searchbox")).to_have_value("")
        expect(second.locator(".body")).to_be_visible()
        self.page.go_back()
        expect(second.locator(".body")).to_be_hidden()
        self.page.go_forward()
        expect(second.locator(".body")).to_be_visible()

    def test_a_blocked_case_or_clause_links_to_its_finding_and_back_returns(self) -> None:
        for report, rows in [(samples.many_findings(), "#cases li"), (samples.not_certified(), "#clauses li")]:
            self.open(report)
            link = self.page.locator(rows, has_text="blocked by").last.get_by_role("link")
            link.click()
            expect(self.page.locator(".finding[open] .notes code")).to_have_text(link.inner_text())
            expect(self.page.locator(".finding[open] summary")).to_be_in_viewport()
            self.page.go_back()
            expect(link).to_be_in_viewport()

    def test_the_command_is_copied_with_or_without_the_clipboard_api(self) -> None:
        for report, prepare in [
            (samples.wrong_hand(), "0"),
            (samples.wrong_lights(), "navigator.clipboard.writeText = undefined"),
        ]:
            self.open(report)
            self.page.evaluate(prepare)
            self.press("Copy command")
            expect(self.page.get_by_role("button", name="Copied")).to_be_visible()
            self.assertEqual(self.clipboard(), samples.json_of(report)["results"][0]["again"])

    def test_a_verdict_button_shows_what_it_names(self) -> None:
        self.open(samples.not_certified())
        everything = self.verdicts()
        self.assertLessEqual({"failed", "not checked", "passed"}, everything)
        for verdict in everything:
            self.press(verdict)
            self.assertEqual(self.verdicts(), {verdict})
        self.press("all")
        self.assertEqual(self.verdicts(), everything)

    def test_the_filter_finds_verdicts_and_reasons(self) -> None:
        self.open(samples.not_certified())
        clauses, rows = samples.json_of(samples.not_certified())["clauses"], self.page.locator("#clauses li")
        self.page.keyboard.press("/")
        self.page.keyboard.type("Not checked")
        expect(rows).to_have_count(sum(clause["verdict"] == "not-checked" for clause in clauses))
        self.page.get_by_role("searchbox").fill("blocked by the finding")
        blocked = [clause["id"] for clause in clauses if clause.get("reason", "").startswith("blocked by the finding")]
        self.assertTrue(blocked)
        expect(rows).to_contain_text(blocked)
        self.assertEqual(self.verdicts() & {"passed"}, set())
        self.page.get_by_role("searchbox").fill("zugzwang")
        expect(self.page.locator("#filtered")).to_contain_text("Nothing has “zugzwang”")

    def test_arrow_keys_step_the_finding_in_use(self) -> None:
        self.open(samples.three_faults())
        first, second = self.opened("e4 e5"), self.opened("exd6")
        second.get_by_title("a1 R").first.click()
        self.page.keyboard.press("ArrowLeft")
        expect(second.locator("output")).to_have_text("2... d5")
        expect(second.get_by_title("e5 P")).to_be_visible()
        expect(first.locator("output")).to_have_text("1... e5 diverges here")
        self.page.keyboard.press("k")
        self.page.keyboard.press("ArrowLeft")
        expect(first.locator("output")).to_have_text("1. e4")
        expect(second.locator("output")).to_have_text("2... d5")

    def test_nothing_is_off_a_narrow_screen(self) -> None:
        self.page.set_viewport_size({"width": 390, "height": 800})
        for report in [samples.not_certified, samples.partly_certified, samples.wrong_hand, samples.wrong_lights]:
            self.open(report())
            self.assertEqual(self.page.evaluate(BEYOND_THE_SCREEN), [])
            statement = self.page.locator("#clauses li > :last-child").first.bounding_box()
            self.assertGreater(statement["width"], 300)

    def test_long_lists_grow_on_request(self) -> None:
        self.open(samples.many_findings())
        expect(self.page.locator("#cases li")).to_have_count(100)
        self.page.locator("#cases .more").click()
        expect(self.page.locator("#cases li")).to_have_count(samples.MANY)

    def test_printing_prints_everything_in_its_own_style(self) -> None:
        count = "(parts) => addEventListener('beforeprint', () => (printed = document.querySelectorAll(parts).length))"
        clauses = len(samples.json_of(samples.partly_certified())["clauses"])
        for report, parts, total, on_screen in [
            (samples.partly_certified(), "#clauses li", clauses, 100),
            (samples.many_findings(), ".finding[open] .board", samples.MANY, 0),
        ]:
            self.open(report)
            self.page.evaluate(count, parts)
            self.page.pdf(page_ranges="1")
            self.assertEqual(self.page.evaluate("printed"), total)
            expect(self.page.locator(parts)).to_have_count(on_screen)
        self.page.emulate_media(media="print", color_scheme="dark")
        expect(self.page.get_by_role("search")).to_be_hidden()
        expect(self.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")

    def test_led_pictures_have_a_legend(self) -> None:
        self.open(samples.wrong_lights())
        expect(self.cards.locator("figcaption")).to_contain_text(["expected LEDs", "actual LEDs"])
        expect(self.cards.locator(".legend li")).to_have_text(["Wwhite", "Rred", "off", "differs"])
        marked = [cell.get_attribute("title") for cell in self.cards.locator("td.led.marked").all()]
        self.assertEqual(marked, ["e4 off", "e3 red", "e4 white", "e3 white"])

    def test_shogi_boards_have_hands(self) -> None:
        self.open(samples.wrong_hand())
        expect(self.cards.locator(".hand .tile")).to_have_text(["b", "B", "+b", "B"])
        expect(self.cards.locator(".hand.marked")).to_contain_text(["white's hand", "white's hand"])
        self.open(samples.long_move_list())
        expect(self.cards.locator(".hand.white")).to_contain_text("g×3n×3p×17")

    def test_move_lists_show_only_their_difference(self) -> None:
        self.open(samples.three_faults())
        card = self.opened("legal moves differ")
        expect(card.locator(".move.missing")).to_have_text(["a7a8b", "a7a8n", "a7a8r"])
        expect(card).not_to_contain_text("a1b1")
        self.open(samples.long_move_list())
        expect(self.cards.locator(".move")).to_have_text(["N*4b", "N*6b", "N*8b", "N*9b"])

    def test_the_offending_request_is_marked_and_in_sight(self) -> None:
        self.open(samples.with_proof(*["> GET /state"] * 40, ">> POST /move e6e5", "< 409 >> stale"))
        self.cards.locator("pre").scroll_into_view_if_needed()
        expect(self.cards.locator("pre mark")).to_have_text("offending requestPOST /move e6e5")
        expect(self.cards.locator("pre mark")).to_be_in_viewport()

    def test_hostile_text_stays_text(self) -> None:
        self.open(samples.three_faults(), "#filter=<img+src=x")
        expect(self.cards).to_contain_text("</script><img src=x onerror=alert(1)> @DATA@ \\u{1b}[2J \\u{202e}")
        expect(self.cards).to_contain_text("boom <b>]]>")
        expect(self.page.locator("img")).to_have_count(0)

    def test_the_theme_follows_the_system_until_it_is_switched(self) -> None:
        self.open(samples.wrong_hand())
        body = self.page.locator("body")
        light = body.evaluate("body => getComputedStyle(body).backgroundColor")
        self.page.emulate_media(color_scheme="dark")
        expect(body).not_to_have_css("background-color", light)
        self.press("Light / dark")
        expect(body).to_have_css("background-color", light)


if __name__ == "__main__":
    unittest.main()
