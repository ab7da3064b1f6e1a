"""The desktop with nothing shown or heard."""

from pvz.backends.desktop import Desktop
from pvz.backends.headless.surface import Unseen
from pvz.core.surface import Surface, SurfaceOptions


class Headless(Desktop):
    name = "headless"

    def open_surface(self, options: SurfaceOptions) -> Surface:
        return Unseen(options.size)

    def open_sound(self) -> None:
        return None
