"""The whole interface: screens, what lies over them, and the pieces of a level's."""

from pvz.core import Registry, hookimpl
from pvz.plugins.ui import overlays
from pvz.plugins.ui.level import (
    bank,
    lawn,
    messages,
    modes,
    outcome,
    purse,
    showdown,
    survival,
    targets,
    tools,
    tutorial,
    water,
    weather,
)
from pvz.plugins.ui.screens import (
    almanac,
    chooser,
    dialogs,
    ending,
    levels,
    play,
    plugins,
    profiles,
    replay,
    reward,
    shop,
    title,
)

SCREENS = (
    title.Title,
    profiles.Profiles,
    profiles.Name,
    levels.Levels,
    chooser.Chooser,
    chooser.NextRound,
    shop.Shop,
    ending.Ending,
    almanac.Almanac,
    reward.Reward,
    replay.Replay,
    play.Play,
    dialogs.Pause,
    dialogs.Lost,
    dialogs.Options,
    dialogs.Confirm,
    plugins.PluginList,
    plugins.Stopped,
)
OVERLAYS = (overlays.FocusMark, overlays.Tooltip, overlays.Notices, overlays.Fade)
LEVEL_WIDGETS = (
    lawn.Lawn,
    lawn.Pickups,
    lawn.Ghost,
    lawn.Hand,
    bank.SeedBank,
    bank.Conveyor,
    tools.Shovel,
    tools.Clock,
    tools.WaveMeter,
    messages.Banner,
    messages.Refusal,
    tutorial.Tutorial,
    modes.FoulLine,
    modes.Mallet,
    water.Water,
    weather.FogBanks,
    weather.Storm,
    targets.Gunsight,
    purse.Purse,
    showdown.HealthBar,
    survival.Survival,
    outcome.Prize,
    outcome.Defeat,
)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    for thing in (*SCREENS, *OVERLAYS, *LEVEL_WIDGETS):
        registry.add(thing)
