"""What a program needs from the machine that it runs on, and how that is chosen."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from pvz.core.art import rasteriser
from pvz.core.art.rasteriser import Rasteriser
from pvz.core.errors import PvzError, Unsupported, unknown_name
from pvz.core.folder import Folder
from pvz.core.loop import Loop, Pacer
from pvz.core.sound.output import SoundOutput
from pvz.core.storage import Storage
from pvz.core.surface import Surface, SurfaceOptions

if TYPE_CHECKING:
    from pvz.core.plugins import Plugins

HEADLESS = "headless"


class Platform(ABC):
    """Its constructor opens nothing, and raises `Unsupported("reason")` if it cannot run here."""

    name: ClassVar[str]  # by which it is chosen
    rasteriser: Rasteriser | None = None  # None is Pillow and resvg
    draws_on_threads = False  # whether its surfaces bear a render thread

    @abstractmethod
    def open_surface(self, options: SurfaceOptions) -> Surface:
        """A window, or whatever stands for one."""

    def run(self, loop: Loop) -> None:
        """Call `loop.frame` until it returns False. Where it may not block, arrange that and return."""
        renderer, pacer = loop.renderer, Pacer()
        try:
            while loop.frame(0 if loop.frames else pacer.next_frame(renderer.frame_rate)):
                if loop.resting:
                    renderer.wait(loop.resting)
                    pacer.restart()
        finally:
            loop.close()

    def gl_advice(self) -> str:
        """What a user can do when there is no usable GL."""
        return ""

    def open_sound(self) -> SoundOutput | None:
        """None is silence."""
        return None

    def open_storage(self, folder: Path) -> Storage:
        """Where settings and progress are kept. `folder` is the one that the user has named, or their own."""
        return Folder(folder)


def choose(plugins: "Plugins", name: str = "auto", headless: bool = False) -> Platform:
    """The named platform, or else the first that can run. Its rasteriser becomes the process's."""
    platforms = plugins.added("platform")
    if name != "auto" and name not in platforms:
        raise PvzError(unknown_name("platform", name, ["auto", *platforms]))
    shown = [each for each in platforms if each != HEADLESS]
    automatic = [HEADLESS, *shown] if headless and HEADLESS in platforms else shown
    refusals = []
    for candidate in automatic if name == "auto" else [name]:
        try:
            platform: Platform = platforms[candidate]()
        except Unsupported as error:
            refusals.append(f"{candidate}: {error}")
        else:
            rasteriser.install(platform.rasteriser)
            return platform
    raise Unsupported(f"no platform can run ({'; '.join(refusals) or 'none is installed'})")
