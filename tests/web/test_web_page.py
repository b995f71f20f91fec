"""The page, in Chromium. Without one these skip, unless ZEROSUM_REQUIRE_BROWSER is set."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qs, urlencode

import pytest
from playwright.sync_api import expect, sync_playwright
from support import HANG_SECONDS

import zerosum as zs
from zerosum.games.drawing import draw
from zerosum.play.record import GameRecord

SAMPLE = Path(__file__).parents[1] / "fixtures" / "saved-game-1.json"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1000, "height": 640}}
FRIENDS = "human human"

expect.set_options(timeout=1000 * HANG_SECONDS)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("ZEROSUM_REQUIRE_BROWSER") else pytest.skip
        give_up(f"the browser tests need one of {', '.join(BROWSERS)} on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Visitor:
    """One tab, which tests share because opening it costs more than most of them."""

    def __init__(self, browser, url, device):
        self.page = browser.new_page(reduced_motion="reduce", **device)
        self.page.set_default_timeout(1000 * HANG_SECONDS)
        self.url, self.faults = url, []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._check_request)
        self.page.goto(url)
        self.settle()

    def open(self, game, **fields):
        self.page.goto(f"{self.url}/#{urlencode({'game': game} | fields)}")
        self.page.wait_for_url(re.compile("seed="))  # The page has taken the address in.
        self.settle()
        return self.page

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def spot(self, name):
        return self.page.locator(f'[data-spot="{name}"]')

    def record(self):
        fields = parse_qs(self.page.evaluate("location.hash")[1:])
        [game], [start], [moves] = (fields.get(name, [""]) for name in ("game", "start", "moves"))
        return GameRecord.begin(zs.game(game).position(start), moves.split())

    def expect_moves(self, count):
        expect(self.page.locator("#moves li")).to_have_count(count)

    def _check_request(self, request):
        if not request.url.removeprefix("blob:").startswith(self.url):
            self.faults.append(f"loaded {request.url}")


@pytest.fixture(scope="module")
def tabs():
    return {}


def visit(request, name, device):
    tabs = request.getfixturevalue("tabs")
    if name not in tabs:
        browser, server = map(request.getfixturevalue, ("browser", "server"))
        tabs[name] = Visitor(browser, server.url, device)
    tabs[name].faults.clear()
    yield tabs[name]
    assert tabs[name].faults == []


@pytest.fixture
def desktop(request):
    yield from visit(request, "desktop", DESKTOP)


@pytest.fixture
def phone(request):
    yield from visit(request, "phone", PHONE)


@pytest.mark.parametrize(
    ("spec", "start"),
    [
        ("connect4", ""),
        ("tictactoe", ""),
        ("gomoku", "h8 a1 h9 a3"),
        ("othello:4x4", ""),
        ("morris", "XX./X../.../....../.../O.O/..O 0 0 X"),
        ("tictactwo", ""),
        ("nim:misere", ""),
        ("subtraction", "9"),
    ],
)
def test_every_game_is_played_to_its_end_against_the_engine(desktop, spec, start):
    page, mover = desktop.open(spec, start=start, players="human random"), zs.player("hard", 0)
    while not (record := desktop.record()).is_over:
        for name in draw(record.position).paths[move := mover.choose(record.position)]:
            desktop.spot(name).click()
        desktop.expect_moves(len(record.moves) + 2 - record.play(move).is_over)
    assert record.winner == 0 or spec in ("tictactoe", "othello:4x4")
    expect(page.locator("#status")).to_have_text(re.compile("has won|draw"))


@pytest.mark.parametrize(
    ("spec", "start", "spots", "move"),
    [
        ("morris", "a7 a1 d7 d1 b6", ["g1", "b6"], "g1xb6"),
        ("morris", "XX./X../.../....../.../O.O/..O 0 0 X", ["a7", "b6", "g7", "f2"], "b6-g7xf2"),
        ("othello", "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8", ["pass"], "pass"),
        ("tictactwo", "c3 b2 d4 b4", ["grid-ne"], "grid-ne"),
        ("tictactwo", "c3 b2 d4 b4", ["c3", "c3", "d4", "b3"], "d4-b3"),
    ],
)
def test_special_moves_are_made_by_touch_on_a_phone(phone, spec, start, spots, move):
    page = phone.open(spec, start=start, players=FRIENDS)
    before = len(phone.record().moves)
    for name in spots:
        phone.spot(name).tap()
    phone.expect_moves(before + 1)
    assert phone.record().move_names[-1] == move
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_the_keyboard_alone_plays_and_steps(desktop):
    page = desktop.open("connect4:7x5", players=FRIENDS)
    page.focus("#second")
    for count, keys in enumerate(
        [["Tab", "ArrowRight", "Enter"], ["ArrowLeft"] * 2 + ["Space"]], 1
    ):
        for key in keys:
            page.keyboard.press(key)
        desktop.expect_moves(count)
    page.fill("#typed", "9")
    page.press("#typed", "Enter")
    expect(page.locator("#error")).to_contain_text('"9" is not a column')
    page.fill("#typed", "7")
    page.press("#typed", "Enter")
    desktop.expect_moves(3)
    page.press("#undo", "PageUp")
    expect(page.locator("#picture [data-piece]")).to_have_count(2)
    assert desktop.record().move_names == ["5", "3", "7"]


def test_the_menus_choose_game_size_side_and_level(desktop):
    page = desktop.open("nim", players=FRIENDS)
    page.get_by_role("button", name="Othello").click()
    page.wait_for_url(re.compile("othello"))
    page.select_option("#variant", index=1)
    page.wait_for_url(re.compile("6x6"))
    page.select_option("#first", "easy")
    desktop.expect_moves(1)
    page.locator("[data-spot]").first.click()
    desktop.expect_moves(3)
    page.click("#undo")
    desktop.expect_moves(1)
    assert desktop.record().game == zs.game("othello:6x6")


def test_an_analysis_writes_each_moves_verdict_on_the_board(desktop):
    page = desktop.open("connect4", start="445533", players=FRIENDS)
    page.check("#analyse")
    expect(page.locator("#searching")).to_have_text("solved")
    expect(page.locator(".label")).to_have_text(["W2", "W1", "W2", "W2", "W2", "W1", "W2"])
    expect(desktop.spot("2")).to_have_accessible_name("2: wins in 1")
    expect(page.locator("#lines li").first).to_contain_text("wins in 1")


def test_leaving_a_position_stops_its_analysis(desktop):
    with desktop.page.expect_event("requestfailed", lambda request: "analyse" in request.url):
        page = desktop.open("othello", analysis="on")
        expect(page.locator("#ebf")).to_have_text(re.compile(r"\d\.\d\d"))
        page.uncheck("#analyse")
    expect(page.locator(".label")).to_have_count(0)


def test_mistakes_are_marked_and_a_side_line_can_be_left(desktop):
    page = desktop.open("nim", moves="1-2 1-1 2-4 3-5", players=FRIENDS)
    page.click("#review")
    expect(page.locator("#comment")).to_contain_text("Marked: 1")
    page.get_by_text("2-4??").click()
    expect(page.locator("#comment")).to_contain_text("Better was 3-1")
    page.click("#back")
    desktop.spot("2-4").wait_for()
    desktop.spot("3-1").click()
    desktop.expect_moves(3)
    expect(page.locator("#moves .blunder")).to_have_count(0)
    page.go_back()
    desktop.expect_moves(4)


def test_a_position_is_pasted_and_shared_and_markup_stays_text(desktop, phone):
    markup = "<img src=x id=planted>"
    page = desktop.page
    page.goto(f"{desktop.url}/#{urlencode({'game': markup})}")
    expect(page.locator("#error")).to_contain_text(markup)
    page.click("#edit")
    page.fill("#spec", "mnk:4x3,k=3")
    page.fill("#text", markup)
    page.get_by_text("Set up").click()
    expect(page.locator("#editor-error")).to_contain_text(markup)
    assert page.locator("#planted").count() == 0
    page.fill("#text", "XO..\n.X..\n..O.")
    page.get_by_text("Set up").click()
    page.wait_for_url(re.compile("mnk"))
    phone.page.goto(page.url)
    expect(phone.page.locator("#picture [data-piece]")).to_have_count(4)
    assert phone.record().position == zs.game("mnk:4x3").position("XO../.X../..O.")


def test_the_terminals_files_load_and_save(desktop):
    page = desktop.open("nim")
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"})
    expect(page.locator("#error")).to_contain_text("Not a saved game")
    page.set_input_files("#file", SAMPLE)
    desktop.expect_moves(6)
    with page.expect_download() as download:
        page.click("#save")
    saved, sample = GameRecord.load(download.value.path()), GameRecord.load(SAMPLE)
    assert (saved.position, saved.players, saved.seed) == (sample.position, sample.players, 7)
