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
    platform: str = "auto"

    def open(self, content: Catalogue, *, headless: bool, **more: Any) -> Renderer:
        """`more` has further options of `Renderer`. The game needs no feature, but tools measure on GL."""
        options: dict[str, Any] = {**vars(self), "needs": (), "prefers_gl": True}
        options |= {"backend": self.backend or "auto", **more}
        return Renderer(content.plugins, SCREEN, headless=headless, **options)
