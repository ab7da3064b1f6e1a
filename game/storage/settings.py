"""The options that persist."""

from typing import Annotated

from pydantic import Field

from pvz.game.storage.formats import Document, Format

SETTINGS_NAME = "settings.json"

Volume = Annotated[float, Field(ge=0, le=1)]


class Settings(Document):
    music_volume: Volume = 0.6
    sound_volume: Volume = 0.8
    fullscreen: bool = False
    backend: str = "auto"
    auto_collect: bool = False
    reduced_flashing: bool = False
    disabled_plugins: tuple[str, ...] = ()
    profile: str | None = None  # the folder of the chosen one


SETTINGS = Format("settings", Settings, "mirror", editable=True)
