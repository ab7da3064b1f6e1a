"""The report, clicked through in Chromium."""

import os
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from pvz.core import Backend, FrameStats, Renderer, Unsupported, hookimpl, open_renderer
from pvz.core.backend import identify_backend
from pvz.core.plugins import Plugins
from pvz.game import diagnosis
from support.pictures import disc, queue_of, solid
from support.systems import skip_unless_linux

SIZE = (200, 100)
RED, GREEN, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]
NASTY = """</script><script>window.broken = 1</script><img src=x onerror="broken = 1"> <!-- ' \\ \u2028 é"""


@pytest.fixture(scope="module")
def browser():
    skip_unless_linux("Chromium")
    chromium = shutil.which("chromium")
    assert chromium, "these tests need `chromium` on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=os.geteuid() != 0)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a capture's report. Any error in the page, or any request that it makes, fails the test."""
    page, trouble, path = (
        browser.new_page(viewport={"width": 1400, "height": 900}),
        [],
        tmp_path / "report.html",
    )
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: message.type == "error" and trouble.append(message))
    page.on(
        "request", lambda request: request.url.startswith(("data:", path.as_uri())) or trouble.append(request)
    )

    def opened(capture, beside=None):
        capture.save(path, beside)
        page.goto(path.as_uri())
        page.wait_for_selector(".stage")
        return page

    yield opened
    page.close()
    assert not trouble


def squares(backend, names=("red", "green", "blue"), title="squares"):
    with open_renderer(SIZE, backend=backend, headless=True) as renderer:
        images = [
            renderer.images.add(solid(c, 40), name=n) for c, n in zip((RED, GREEN, BLUE), names, strict=True)
        ]
        sprites = [{"image": image, "position": (40 + 60 * at, 50)} for at, image in enumerate(images)]
        return renderer.diagnostics.capture(queue_of(sprites), title)


def colours(page):
    """At the middle of each square."""
    read = "(stage) => [40, 100, 160].map((x) => [...stage.getContext('2d').getImageData(x, 50, 1, 1).data])"
    return [pixel[:3] for pixel in page.locator(".stage").evaluate(read)]


def test_stepping_through_the_draws(show):
    page = show(squares("naive"))
    detail, steps = page.locator(".detail"), page.get_by_role("option")
    expect(steps).to_contain_text(["clear", "red", "green", "blue"])
    steps.nth(2).click()
    expect(detail).to_contain_text("draw 2 of 3")
    expect(detail.locator(".reason")).to_contain_text("Use the batched or the instanced backend")
    expect(detail.locator(".call.redundant").first).to_contain_text("set_viewport")
    dimmed, *rest = colours(page)
    assert 0 < dimmed[0] < 128 and rest == [GREEN, BLACK]

    page.get_by_label("Highlight").uncheck()
    assert colours(page) == [RED, GREEN, BLACK]
    page.get_by_title("Next step").click()
    assert colours(page) == [RED, GREEN, BLUE]
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    assert colours(page) == [RED, BLACK, BLACK]
    page.locator(".chart").click(position={"x": 80, "y": 50})
    expect(detail.locator(".badge")).to_have_text("clear")
    assert colours(page) == [BLACK] * 3

    page.get_by_role("button", name="Final").click()
    assert colours(page) == [RED, GREEN, BLUE]
    box = page.locator(".stage").bounding_box()
    page.locator(".stage").click(position={"x": 0.8 * box["width"], "y": box["height"] / 2})
    expect(detail).to_contain_text("draw 3 of 3")
    page.get_by_role("button", name="Batches").click()
    assert len({tuple(colour) for colour in colours(page)} - {(255, 0, 0)}) == 3
    page.get_by_role("button", name="Overdraw").click()
    assert colours(page)[:2] == [[0x27, 0x21, 0x6B]] * 2

    charts = set()
    for measure in ("Pixels", "Calls", "Time"):
        page.get_by_role("button", name=measure, exact=True).click()
        charts.add(page.locator(".chart").evaluate("(chart) => chart.toDataURL()"))
    assert len(charts) == 3
    page.get_by_role("button", name="Show the first").click()
    expect(detail).to_contain_text("draw 2 of 3")


def test_many_draws_make_few_elements(show):
    with open_renderer(SIZE, backend="naive", headless=True) as renderer:
        pea = renderer.images.add(disc(4))
        queue = queue_of([{"image": pea, "position": (at % 200, 50)} for at in range(400)])
        page = show(renderer.diagnostics.capture(queue))
    page.get_by_role("spinbutton").fill("401")
    page.get_by_title("Zoom in").click()
    expect(page.get_by_role("option", selected=True)).to_be_in_viewport()
    expect(page.locator(".detail")).to_contain_text("draw 400 of 400")
    assert page.locator("*").count() < 600
    page.get_by_label("Highlight").uncheck()
    for step, reached in ((130, [True, True, False]), (70, [True, False, False]), (190, [True] * 3)):
        page.get_by_role("spinbutton").fill(str(step))
        assert [any(colour) for colour in colours(page)] == reached


def test_names_stay_text(show):
    page = show(squares("batched", names=(NASTY, "b", "c"), title=NASTY), squares("naive", (NASTY, "b", "c")))
    assert page.evaluate("window.broken") is None
    assert page.locator("header h1").first.text_content() == NASTY
    assert NASTY in page.locator(".images td").all_text_contents()
    assert NASTY in page.locator("figcaption").nth(1).text_content()
    assert page.locator("script").count() == 2


def test_two_captures_side_by_side(show):
    page = show(squares("batched"), squares("naive"))
    left, right = (column.bounding_box() for column in page.locator(".capture").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    draws = page.locator(".comparison tr > :nth-child(4)")
    expect(draws).to_have_text(["Draws", "1", "3", "3.00\N{MULTIPLICATION SIGN} less"])


class Blank(Backend):
    name = "blank"

    def draw(self, frame):
        return FrameStats(draw_calls=1)

    def read_pixels(self):
        return np.full((*self.target.size[::-1], 4), (*BLUE, 255), np.uint8)


class BlankPlugin:
    @hookimpl
    def pvz_register_backends(self, registry):
        registry.add(Blank)


def test_a_backend_that_records_nothing_gets_a_shorter_report(show):
    plugins = Plugins({"pvz_register_backends": identify_backend}, {"blank": BlankPlugin()})
    with Renderer(plugins, SIZE, "blank", headless=True) as renderer:
        pea = renderer.images.add(disc(20), name="pea")
        capture = renderer.diagnostics.capture(queue_of([{"image": pea, "position": (50, 50)}]))
        with pytest.raises(Unsupported, match="no override modes"):
            renderer.switch(overrides=["null"])
        assert diagnosis.modes_of(renderer) == [""]
    assert (capture.facts["recorded"], capture.facts["draws"], capture.facts["sprites"]) == (False, [], 1)
    page = show(capture)
    expect(page.locator(".notice")).to_contain_text("This backend records no calls")
    expect(page.locator(".images")).to_contain_text("pea")
    assert page.locator(".chart").count() == 0 and colours(page) == [BLUE] * 3
