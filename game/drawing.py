"""The user's choices of how to draw."""

from dataclasses import dataclass
from typing import Any

from pvz.core import Renderer
from pvz.game.rules.catalogue import Catalogue
from pvz.game.scenes import SCREEN


@dataclass(frozen=True)
class Drawing:
    backend: str | None
    gl: str
    off: str
    strict: bool
    compress: bool

    def open(
        self, content: Catalogue, *, headless: bool, vsync: bool = True, threaded: bool = False
    ) -> Renderer:
        options: dict[str, Any] = vars(self) | {"backend": self.backend or "auto"}
        return Renderer(content.plugins, SCREEN, headless=headless, vsync=vsync, threaded=threaded, **options)
