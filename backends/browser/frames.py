"""Hands a loop's frames to the page."""

import traceback

import pvz_page as page
from pyodide.ffi import create_proxy

from pvz.backends.browser.surface import Canvas
from pvz.core.errors import Unsupported, warn
from pvz.core.loop import Loop
from pvz.core.plugins import describe_error

ENDED = -1


def run_frames(loop: Loop, canvas: Canvas | None) -> None:
    renderer, announced = loop.renderer, None
    if (asked := page.askedBackend) not in ("", renderer.backend):
        try:
            renderer.switch(asked)
        except Unsupported as error:
            warn(f"{error}; using {renderer.backend!r}")

    def frame(seconds: float) -> float:
        """The seconds for which the page may wait, if no event comes."""
        nonlocal announced
        try:
            if canvas and canvas.renew_if_restored():
                renderer.switch()  # a new backend uploads the images again
            if not loop.frame(seconds):
                return ENDED
        except SystemExit:
            return ENDED
        except Exception as error:
            traceback.print_exception(error)
            page.fail(describe_error(error))
            return ENDED
        if loop.drawn and announced != renderer.backend:
            page.shown(announced := renderer.backend)
        return loop.resting

    page.run(create_proxy(frame))
