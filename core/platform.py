"""What a program needs from the machine that it runs on, and how that is chosen."""

import itertools
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import platformdirs

from pvz.core.art import rasteriser
from pvz.core.art.rasteriser import Rasteriser
from pvz.core.errors import PvzError, Unsupported, unknown_name
from pvz.core.folder import Folder, write_file
from pvz.core.loop import Loop, Pacer
from pvz.core.sound import files as sound_files
from pvz.core.sound.clip import Clip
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
    decode_sound: Callable[[bytes], Clip] | None = None  # a sound file's contents; None is libsndfile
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

    def languages(self) -> list[str]:
        """The user's languages, the favourite first, as tags such as "de-AT"."""
        variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order
        names = next(filter(None, map(os.environ.get, variables)), "").split(":")
        tags = [name.partition(".")[0].partition("@")[0].replace("_", "-") for name in names]
        return [tag for tag in tags if tag not in ("", "C", "POSIX")]

    def follow_language(self, code: str | None) -> None:  # noqa: B027 - optional
        """Say which language the user has chosen over `languages`, if any. A page's own words follow it."""

    def reduced_motion(self) -> bool:
        """Whether the system is set to show less motion."""
        return False

    def ask_for_file(self, suffixes: Sequence[str]) -> bool:
        """Let the user choose a file, which comes later as a `DropEvent`. False if there is no dialog."""
        return False

    def offer_file(self, name: str, data: bytes) -> Path | None:
        """Put a file among the user's downloads, replacing none. Gives its path, where that is known."""
        downloads = platformdirs.user_downloads_path()
        wanted = (downloads if downloads.is_dir() else Path.home()) / Path(name).name
        others = (wanted.with_stem(f"{wanted.stem} ({number})") for number in itertools.count(2))
        path = next(each for each in itertools.chain([wanted], others) if not os.path.lexists(each))
        write_file(path, data)
        return path

    def edit_text(self, text: str | None) -> None:  # noqa: B027 - optional
        """Say what the text field in use holds, or None once there is none. A phone shows its keyboard."""


def install(platform: Platform) -> None:
    """Make its rasteriser and its decoder of sound the process's."""
    rasteriser.install(platform.rasteriser)
    sound_files.decoder = platform.decode_sound


def choose(plugins: "Plugins", name: str = "auto", headless: bool = False) -> Platform:
    """The named platform, or else the first that can run. It is installed."""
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
            install(platform)
            return platform
    raise Unsupported(f"no platform can run ({'; '.join(refusals) or 'none is installed'})")
