"""The platform that a page is."""

from collections.abc import Sequence
from pathlib import Path

import pvz_page as page

from pvz.backends.browser.frames import run_frames
from pvz.backends.browser.heap import in_heap
from pvz.backends.browser.rasteriser import PageRasteriser
from pvz.backends.browser.sound import WebAudio, decoded
from pvz.backends.browser.storage import PageStorage
from pvz.backends.browser.surface import Canvas, UnseenCanvas
from pvz.core import Loop, Platform, SoundOutput, Storage
from pvz.core.surface import Surface, SurfaceOptions


class Browser(Platform):
    name = "browser"

    def __init__(self) -> None:
        self.rasteriser, self.decode_sound = PageRasteriser(), decoded
        self._canvas: Canvas | None = None

    def open_surface(self, options: SurfaceOptions) -> Surface:
        if options.hidden:
            return UnseenCanvas(options.size)
        self._canvas = Canvas()
        return self._canvas

    def run(self, loop: Loop) -> None:
        run_frames(loop, self._canvas)

    def open_sound(self) -> SoundOutput:
        return WebAudio()

    def open_storage(self, folder: Path) -> Storage:
        return PageStorage(folder)

    def languages(self) -> list[str]:
        return list(page.languages())

    def follow_language(self, code: str | None) -> None:
        page.followLanguage(code)

    def reduced_motion(self) -> bool:
        return bool(page.reducedMotion())

    def ask_for_file(self, suffixes: Sequence[str]) -> bool:
        page.askForFile(",".join(suffixes))
        return True

    def offer_file(self, name: str, data: bytes) -> None:
        page.offerFile(name, *in_heap(data))

    def edit_text(self, text: str | None) -> None:
        page.editText(text)
