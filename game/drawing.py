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

    def open(
        self, content: Catalogue, *, headless: bool, own: dict[str, Any] | None = None, **more: Any
    ) -> Renderer:
        """`more` has further options of `Renderer`, and `own` a program's, which yield to the user's."""
        # The game needs no feature, but tools measure on GL.
        options: dict[str, Any] = {"size": SCREEN, "needs": (), "prefers_gl": True, **(own or {})}
        options |= {name: value for name, value in vars(self).items() if value and value != "auto"}
        return Renderer(content.plugins, headless=headless, **options | more)
