"""The options that persist."""

from typing import Annotated

from pydantic import Field

from pvz.game.storage.formats import Document, Format

SETTINGS_NAME = "settings.json"

Volume = Annotated[float, Field(ge=0, le=1)]


class Settings(Document):
    """The options. Change them with `App.change_settings`."""

    music_volume: Volume = 0.6  # from 0 to 1
    sound_volume: Volume = 0.8  # from 0 to 1
    fullscreen: bool = False  # at the start
    backend: str = "auto"  # unless the command line names one
    auto_collect: bool = False  # sun and coins
    reduced_flashing: bool = False  # and shaking
    disabled_plugins: tuple[str, ...] = ()  # and mods, by name
    profile: str | None = None  # the folder of the chosen one


SETTINGS = Format("settings", Settings, "mirror", editable=True)
