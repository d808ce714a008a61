"""Watch mode: settings, the transport, the link, and huge boards."""

import re

import pytest
from playwright.sync_api import expect

import knights_tour as kt
import truth
from browser.visitor import (
    click,
    count,
    drag,
    link,
    link_has,
    matrix,
    numbering,
    press,
    reaches,
    says,
    spot,
    square,
    unfold,
    visit,
)


def test_a_link_animates_a_checked_tour(page):
    visit(page, "size=8x8&start=a3&method=warnsdorff", "running")
    expect(page.locator("#depth")).to_have_text(re.compile(r"^([3-9]|[1-5]\d)$"))
    page.keyboard.press("End")
    reaches(page, "found")
    tour = kt.solve(8, start="a3", method="warnsdorff").tour
    assert matrix(page) == tour.matrix().ravel().tolist()
    page.mouse.move(*spot(page, "a3"))
    says(page, "a3 = (5, 0)", "#readout")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_textbook_search_runs_flat_out_and_scrubs_back_millions_of_steps(page):
    visit(page, "size=8x8&start=a8&method=backtracking&speed=max", "found")
    assert (count(page, "placements"), count(page, "backtracks")) == (3_242_064, 3_242_001)
    assert matrix(page) == numbering(truth.table("backtracking")["8x8"]["a8"]["tour"], "8")
    page.locator("#scrubber").fill("5000")
    says(page, "Paused at step 3,242,032.")
    page.click("#back")
    link_has(page, step="3242031")
    result = kt.solve(8, start="a8", method="backtracking", max_steps=3_242_031)
    says(page, f"{result.placements:,}", "#placements")
    assert max(matrix(page)) == result.reached


def test_the_first_screen_waits_for_run_and_fits_a_laptop(new_page):
    page = new_page(viewport={"width": 1366, "height": 768})
    page.goto("./")
    reaches(page, "ready")
    assert link(page) == {"size": "8x8", "start": "a1", "method": "warnsdorff"}
    for part in ("#board", "#run", "#speed", "#status", "#size", "#method", "#share"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.select_option("#size", "5x5")
    page.select_option("#method", "backtracking")
    link_has(page, size="5x5", method="backtracking")
    reaches(page, "ready")
    page.fill("#start", "c3")
    press(page, "Run")
    expect(page.locator("#depth")).not_to_have_text(re.compile("^[012]$"))
    link_has(page, start="c3", step=None)


def test_pause_step_and_restart(page):
    visit(page, "size=8x8&start=d4&method=backtracking&speed=max", "running")
    says(page, "Estimate: about", "#forecast")
    says(page, "at this speed", "#forecast")
    page.keyboard.press("Space")
    reaches(page, "paused")
    steps = count(page, "placements") + count(page, "backtracks")
    link_has(page, step=str(steps))
    page.keyboard.press("ArrowRight")
    says(page, f"step {steps + 1:,}.")
    page.keyboard.press("Home")
    says(page, "step 0.")
    assert matrix(page) == numbering(["d4"], "8")
    press(page, "Same answer, by pruning")
    reaches(page, "found")


def test_a_new_setting_replaces_a_running_search(page):
    visit(page, "size=8x8&start=d4&method=backtracking&speed=max", "running")
    for size in ("6x6", "12x12", "7x7", "5x5"):
        page.select_option("#size", size)
    click(page, "a5")
    reaches(page, "found")
    page.wait_for_timeout(200)
    assert matrix(page) == numbering(truth.table("backtracking")["5x5"]["a5"]["tour"], "5")


def test_typed_settings_and_the_history(page):
    visit(page, "size=6&start=a1&speed=max", "found")
    page.fill("#start", " C3")
    page.press("#start", "Enter")
    says(page, "from c3")
    page.select_option("#size", "custom")
    page.fill("#custom-size", "7 × 6")
    page.press("#custom-size", "Enter")
    says(page, "7×6 board from c3")
    page.fill("#start", "z9")
    page.press("#start", "Enter")
    says(page, "z9 is not on the 7×6 board", "#notice")
    page.go_back()
    says(page, "6×6 board from c3")
    page.go_back()
    says(page, "6×6 board from a1")
    page.go_forward()
    expect(page.locator("#start")).to_have_value("c3")


def test_share_copies_the_link_and_the_fragment_beats_the_query(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("./?size=6&start=b2&closed=1&utm=x#start=C3&speed=max&order=01234567&other=1")
    says(page, "closed tour of the 6×6 board from c3")
    press(page, "Share")
    says(page, "Link copied", "#notice")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    assert page.url.endswith("/#size=6x6&start=c3&method=warnsdorff&closed=1&speed=max")


def test_a_bad_link_says_what_is_wrong_as_text_and_leaves_a_usable_page(page):
    for bad, cause in {
        "size=0": "“0” is not a board size",
        "start=z99": "z99 is not on the 8×8 board",
        "method=<b>": "“<b>” is not a method",
        "size=5001": "the limit is 25,000,000",
        "mode=play&size=31": "Play takes boards of up to 900",
        "holes=~1.40.AAA": "cut short",
        "start=c3&holes=c3": "c3 is a hole",
        "speed=fast": "“fast” is not a speed",
    }.items():
        visit(page, bad, "error")
        says(page, cause)
        assert page.locator("#status *").count() == 0
    press(page, "Run")
    reaches(page, "running")


def test_a_keyword_that_the_method_lacks_is_dropped_with_a_notice(page):
    visit(page, "size=5&start=a5&method=backtracking&ties=pohl&speed=max")
    says(page, "does not take ties", "#notice")
    link_has(page, ties=None)


def test_every_dead_end_offers_a_next_step(page):
    visit(page, "size=5x5&start=b1&method=backtracking&speed=max", "impossible")
    press(page, "Search anyway")
    says(page, "Every path from b1 was tried")
    assert (count(page, "placements"), matrix(page)) == (1_829_420, numbering(["b1"], "5"))
    press(page, "Start on a1 instead")
    reaches(page, "found")
    visit(page, "size=8x8&start=e3&method=warnsdorff&repair=0&speed=max", "gave-up")
    assert max(matrix(page)) == 60
    press(page, "Solve it with Auto")
    reaches(page, "found")
    assert matrix(page) == kt.solve(8, start="e3").tour.matrix().ravel().tolist()


def test_holes_and_an_end_travel_in_the_link_and_a_proof_is_lit(page):
    visit(page, "size=8x8&start=a1&speed=max", "found")
    unfold(page, "options")
    press(page, "Cut holes")
    click(page, "b3", "c2")
    drag(page, "e5", "h5")
    link_has(page, holes="e5,f5,g5,h5,b3,c2")
    reaches(page, "impossible")
    click(page, "c2", "b3")
    press(page, "Pick the end")
    click(page, "h1")
    link_has(page, method="auto", end="h1", holes="e5,f5,g5,h5")
    reaches(page, "found")
    expected = kt.solve(8, start="a1", end="h1", holes=["e5", "f5", "g5", "h5"]).tour
    assert matrix(page) == expected.matrix().ravel().tolist()
    visit(page, "size=8x8&start=d4&method=auto&holes=b3,c2,e5,e7", "impossible")
    expect(square(page, "a1")).to_contain_text("shows the reason")


def test_many_holes_are_packed(page):
    visit(page, "size=20x20&method=auto&start=a1&speed=max", "found")
    unfold(page, "options")
    press(page, "Cut holes")
    drag(page, "a10", "t10")
    reaches(page, "found")
    expect(page).to_have_url(re.compile(r"holes=~1\.20\.[\w-]{21}&"))
    before = matrix(page)
    page.reload()
    reaches(page, "found")
    assert matrix(page) == before
    assert before.count(-1) == 20


def pointed(page, x=300, y=300):
    """The name and move number of the square under a point, once the worker has told it."""
    page.mouse.move(x, y)
    readout = page.locator("#readout")
    expect(readout).to_contain_text("move")
    name, number = re.match(r"(\w+) = .*move\s([\d,]+)", readout.inner_text()).groups()
    return name, int(number.replace(",", ""))


@pytest.mark.parametrize("size", ["1001x999", "3x400001"])
def test_a_huge_board_is_the_same_tour_as_in_python_at_every_zoom(page, size):
    tour = kt.solve(size, start="c3").tour
    visit(page, f"size={size}&start=c3&method=auto", "found")
    box = page.locator("#board").bounding_box()
    x, y = box["x"] + box["width"] / 2 + 25, box["y"] + 200
    seen = set()
    for gesture in ("far", "wheel", "key", "drag"):
        if gesture == "wheel":
            page.mouse.wheel(0, -300)
        if gesture == "key":
            for _ in range(20):
                page.keyboard.press("+")
        if gesture == "drag":
            page.mouse.down()
            page.mouse.move(x, y + 250, steps=4)
            page.mouse.up()
        page.mouse.move(0, 0)
        expect(page.locator("#readout")).to_be_empty()
        name, number = pointed(page, x, y)
        assert tour.board.name(int(tour.squares[number - 1])) == name
        seen.add(name)
    assert len(seen) >= 3
    link_has(page, start="c3")
    press(page, "Fit the board")
    expect(page.locator("#board")).to_have_attribute("data-zoom", "out")
    page.locator("#scrubber").fill("2500")
    step = (len(tour) - 1) // 4
    says(page, f"step {step:,}.")
    press(page, "Follow the knight")
    page.locator("#board").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowDown")
    says(page, f"{tour.board.name(int(tour.squares[step]))} = ", "#readout")


def test_warnsdorff_runs_live_on_a_million_squares(page):
    visit(page, "size=1000x1000&start=c3&method=warnsdorff", "running")
    says(page, "of the board is covered", "#forecast")
    reaches(page, "found")
    tour = kt.solve(1000, start="c3", method="warnsdorff").tour
    name, number = pointed(page)
    assert tour.board.name(tour.squares[number - 1]) == name


def test_ten_huge_boards_use_no_more_memory_than_two(page):
    worker, heaps = visit(page, "size=5&speed=max", "found").workers[-1], []
    worker.evaluate(
        """() => {
            const { grow } = WebAssembly.Memory.prototype;
            WebAssembly.Memory.prototype.grow = function (pages) {
                const before = grow.call(this, pages);
                self.heap = before + pages;
                return before;
            };
        }"""
    )
    for side in range(3000, 2990, -1):
        visit(page, f"size={side}&method=auto")
        says(page, f"tour of the {side}×{side} board")
        heaps.append(worker.evaluate("heap"))
    assert heaps[-1] <= heaps[1]


def test_every_example_opens(page):
    visit(page, "size=5&speed=max", "found")
    for index in range(page.locator("#examples-dialog a").count()):
        press(page, "Examples")
        example = page.locator("#examples-dialog a").nth(index)
        wanted = dict(pair.split("=") for pair in example.get_attribute("href")[1:].split("&"))
        example.click()
        link_has(page, **wanted)
        states = re.compile("running|paused|found|impossible|gave-up")
        expect(page.locator("body")).to_have_attribute("data-state", states)


def test_pointing_at_the_last_board_s_matrix_does_no_harm(page):
    visit(page, "size=12&speed=max", "found")
    page.evaluate(
        """() => {
            const size = document.getElementById("size");
            const corner = [...document.querySelectorAll("#matrix td")].pop();
            size.value = "5x5";
            size.dispatchEvent(new Event("change", {bubbles: true}));
            corner.dispatchEvent(new Event("pointerover", {bubbles: true}));
        }"""
    )
    says(page, "tour of the 5×5 board")
    assert sorted(matrix(page)) == list(range(1, 26))
    expect(page.locator("#readout")).to_be_empty()
