"""How the page responds: flat-out search, huge boards, pan and zoom, hints, a large file."""

import tempfile
from statistics import median

import knights_tour as kt
from benchmarks.browsing import site_in_browser
from benchmarks.measure import Figure
from benchmarks.positions import positions

FLAT_OUT = "size=8x8&start=d4&method=backtracking&speed=max"
SETTLED = "until(() => document.body.dataset.numpy).then(() => longTasks.length = 0)"
RATE = """async (link) => {
  const placements = () => +document.getElementById("placements").textContent.replaceAll(",", "");
  location.hash = link;
  await rest(200);
  if (link.includes("insight")) heat.checked || heat.click();
  await rest(500);
  const [count, time] = [placements(), performance.now()];
  await rest(2500);
  return (placements() - count) / (performance.now() - time) * 1000;
}"""
PAUSE = """async () => {
  const run = document.getElementById("run");
  await rest(100 + 50 * Math.random());
  const began = performance.now();
  run.click();
  const ended = await inState("paused");
  run.click();
  return ended - began;
}"""
TOUR = """async (link) => {
  location.hash = "size=5x5&step=0";
  await inState("paused");
  const began = performance.now();
  location.hash = link;
  return await inState("found") - began;
}"""
# One pointer or wheel event a frame, for so many frames.
FRAMES = """async ([zooming, count]) => {
  const board = document.getElementById("board"), began = performance.now();
  for (let frame = 0; frame < count; frame++) {
    const at = {clientX: 350 + 250 * Math.sin(frame / 20), clientY: 350, pointerId: 1};
    const deltaY = frame < count / 2 ? -18 : 18;
    board.dispatchEvent(
      zooming ? new WheelEvent("wheel", {...at, deltaY}) : new PointerEvent("pointermove", at));
    await new Promise(requestAnimationFrame);
  }
  return count / (performance.now() - began) * 1000;
}"""
HINT = """async (prefix) => {
  const status = document.getElementById("status");
  location.hash = "mode=play&size=8x8";
  await until(() => status.textContent.includes("Choose"));
  const began = performance.now();
  addEventListener("hashchange", () => document.getElementById("hint").click(), {once: true});
  location.hash = "mode=play&size=8x8&prefix=" + prefix;
  return await until(() => /^(Go to|No tour|This game)/.test(status.textContent)) - began;
}"""
PUZZLE_HINTS = """async (link) => {
  const [status, hint] = ["status", "hint"].map((id) => document.getElementById(id));
  const times = [];
  const offer = () => document.querySelector("#offers button");
  let began = performance.now();
  addEventListener("hashchange", () => hint.click(), {once: true});
  location.hash = link;
  for (let before = status.textContent; times.length < 21; before = status.textContent) {
    const fresh = () => status.textContent != before && status.textContent.includes("must be on");
    times.push(await until(fresh) - began);
    await rest(100);
    began = performance.now();
    offer().click();
    hint.click();
  }
  return times;
}"""


def long_tasks(page, during, at_most=0):
    return counted(page.evaluate("rest(100).then(() => longTasks.splice(0))"), during, at_most)


def counted(tasks, during, at_most=0):
    detail = f"the longest {max(tasks):.0f} ms" if tasks else ""
    return Figure(
        f"Main-thread tasks over 50 ms, {during}", len(tasks), "", at_most=at_most, detail=detail
    )


def flat_out(page):
    page.evaluate(RATE, FLAT_OUT)
    pauses = [page.evaluate(PAUSE) for _ in range(30)]
    detail = f"median {median(pauses):.0f} ms, of 30"
    yield Figure("Pause answered, at worst", max(pauses), "ms", at_most=50, detail=detail)
    yield long_tasks(page, "flat out")
    page.evaluate("document.getElementById('options-fold').open = true")
    page.evaluate(RATE, FLAT_OUT + "&insight=1")
    yield long_tasks(page, "first unfolding the panels", at_most=None)
    rates = [
        [page.evaluate(RATE, FLAT_OUT + more) for more in ("&insight=1", "")] for _ in range(4)
    ]
    looking, plain = map(median, zip(*rates, strict=True))
    detail = f"{looking:,.0f} against {plain:,.0f} placements a second"
    yield Figure("Speed with every panel open", looking / plain, at_least=0.85, detail=detail)
    yield long_tasks(page, "every panel open")


def huge_boards(page):
    auto, live = (
        median(page.evaluate(TOUR, f"size=1000x1000&start=a1&method={method}") for _ in range(3))
        for method in ("auto", "warnsdorff")
    )
    detail = f"{auto:.0f} ms against {live:.0f} ms"
    yield Figure(
        "1000×1000 by `auto`, against live Warnsdorff", auto / live, at_most=0.1, detail=detail
    )
    yield Figure("5000×5000, checked and drawn", page.evaluate(TOUR, "size=5000&method=auto"), "ms")
    page.evaluate(TOUR, "size=1000x1000&method=auto")
    yield long_tasks(page, "solving huge boards")
    yield Figure(
        "Zooming from afar to numbers and back", page.evaluate(FRAMES, [True, 180]), "fps", 58
    )
    page.mouse.move(350, 350)
    for detail, doublings in (("colours", 2), ("the path", 3), ("numbers", 2)):
        for _ in range(doublings):
            page.keyboard.press("+")
        page.mouse.down()
        yield Figure(f"Panning over {detail}", page.evaluate(FRAMES, [False, 180]), "fps", 58)
        page.mouse.up()
    yield long_tasks(page, "panning and zooming")


def hints(page):
    times = [page.evaluate(HINT, ",".join(names)) for names, _ in positions()]
    detail = f"median {median(times):.0f} ms, of {len(times)}"
    yield Figure(
        "From a position to its hint, at worst", max(times), "ms", at_most=100, detail=detail
    )
    links = [kt.puzzle(side, "hard", seed=side).link() for side in (6, 7, 8, 9, 10)]
    times = [time for link in links for time in page.evaluate(PUZZLE_HINTS, link)[1:]]
    detail = f"median {median(times):.0f} ms, of {len(times)}"
    yield Figure(
        "From a puzzle's entry to its hint, at worst", max(times), "ms", at_most=100, detail=detail
    )


def large_file(page):
    page.evaluate(
        "location.hash = 'mode=check'; until(() => document.querySelector('#gallery button'))"
    )
    page.evaluate("addEventListener('change', () => window.began = performance.now(), true)")
    with tempfile.TemporaryDirectory() as folder:
        kt.solve(1000).tour.save(f"{folder}/tour.txt")
        page.set_input_files("#tour-file", f"{folder}/tour.txt")
        took = page.evaluate("inState('found').then((time) => time - began)")
    yield Figure("Checking a 1000×1000 matrix", took, "ms")
    yield long_tasks(page, "checking it")


def first_seconds(opened):
    tasks = []
    for _ in range(8):
        with opened("") as page:
            page.evaluate(SETTLED)
            page.evaluate("(link) => { location.hash = link; return rest(5000) }", FLAT_OUT)
            tasks += page.evaluate("longTasks")
    return counted(tasks, "first 5 s flat out, in 8 new tabs")


def figures():
    with site_in_browser() as opened:
        yield first_seconds(opened)
        with opened("") as page:
            page.evaluate(SETTLED)
            for part in (flat_out, huge_boards, hints, large_file):
                yield from part(page)
