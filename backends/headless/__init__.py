"""The desktop with nothing shown or heard."""

from collections.abc import Sequence

from pvz.backends.desktop import Desktop
from pvz.backends.headless.surface import Unseen
from pvz.core.surface import Surface, SurfaceOptions


class Headless(Desktop):
    name = "headless"

    def open_surface(self, options: SurfaceOptions) -> Surface:
        return Unseen(options.size)

    def open_sound(self) -> None:
        return None

    def reduced_motion(self) -> bool:
        return False

    def ask_for_file(self, suffixes: Sequence[str]) -> bool:
        return False
