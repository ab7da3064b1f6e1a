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
    reduced_flashing: bool = False  # and less motion; `App.gentle` follows the system's setting too
    language: str = "auto"  # a code such as "de", unless the command line names one
    larger_text: bool = False  # and a larger interface with it
    captions: bool = False  # for the sounds that warn of something
    game_speed: Annotated[float, Field(ge=0.1, le=1)] = 1  # of play, as a fraction of the usual
    plant_paused: bool = False  # pausing stops time, and leaves the lawn to the player
    keys: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # by action, once changed
    buttons: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # of a gamepad, likewise
    of_plugins: dict[str, bool | float | str] = Field(default_factory=dict)  # as "my_plugin.volume"
    disabled_plugins: tuple[str, ...] = ()  # and mods, by name
    profile: str | None = None  # the folder of the chosen one


# Version 2 only adds fields.
SETTINGS = Format("settings", Settings, "mirror", migrations=(dict,), editable=True)
