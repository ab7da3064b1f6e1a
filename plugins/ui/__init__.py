"""The whole interface: screens, what lies over them, and the pieces of a level's."""

from pvz.core import Registry, hookimpl
from pvz.plugins.ui import overlays
from pvz.plugins.ui.level import bank, lawn, messages, modes, outcome, tools, tutorial
from pvz.plugins.ui.screens import (
    almanac,
    chooser,
    dialogs,
    levels,
    play,
    plugins,
    profiles,
    replay,
    reward,
    title,
)

SCREENS = (
    title.Title,
    profiles.Profiles,
    profiles.Name,
    levels.Levels,
    chooser.Chooser,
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
    outcome.Prize,
    outcome.Defeat,
)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    for thing in (*SCREENS, *OVERLAYS, *LEVEL_WIDGETS):
        registry.add(thing)
