"""Linux, Windows and macOS. Each part imports its libraries only when it is opened."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from pvz.core import Platform, SoundOutput, Storage
from pvz.core.surface import Surface, SurfaceOptions


class Desktop(Platform):
    name = "desktop"
    draws_on_threads = sys.platform == "linux"

    def gl_advice(self) -> str:
        advice = "Needed: OpenGL 2.1 or OpenGL ES 2.0, or later.\nInstall your graphics driver"
        if sys.platform != "linux":
            return f"{advice}."
        command = ":\n  sudo apt-get install libegl1 libgl1 libgles2 libgl1-mesa-dri"
        return f"{advice}, or Mesa's software one{command if shutil.which('apt-get') else '.'}"

    def open_sound(self) -> SoundOutput | None:
        from pvz.backends.desktop.sound import open_output

        return open_output()

    def open_storage(self, folder: Path) -> Storage:
        from pvz.backends.desktop.storage import BackgroundFolder

        return BackgroundFolder(folder)

    def languages(self) -> list[str]:
        if sys.platform == "linux" or super().languages():
            return super().languages()
        from pvz.backends.desktop.preferences import languages

        return languages()

    def reduced_motion(self) -> bool:
        from pvz.backends.desktop.preferences import reduced_motion

        return reduced_motion()

    def ask_for_file(self, suffixes: Sequence[str]) -> bool:
        from pvz.backends.desktop.chooser import ask_for_file

        return ask_for_file(suffixes)

    def open_surface(self, options: SurfaceOptions) -> Surface:
        if options.hidden:
            from pvz.backends.headless.surface import Unseen  # that package builds on this one

            return Unseen(options.size)
        from pvz.backends.desktop.window import Window

        return Window(options)
