"""The whole interface: screens, what lies over them, and the pieces of a level's."""

from pvz.core import Registry, hookimpl
from pvz.game import MenuEntry, phrase
from pvz.plugins.ui import overlays
from pvz.plugins.ui.actions import ACTIONS
from pvz.plugins.ui.level import (
    bank,
    captions,
    hand,
    lawn,
    messages,
    outcome,
    pickups,
    purse,
    targets,
    tools,
    tutorial,
)
from pvz.plugins.ui.screens import (
    almanac,
    chooser,
    credits,
    dialogs,
    ending,
    letters,
    levels,
    modes,
    options,
    play,
    plugins,
    practice,
    profiles,
    rebinding,
    replay,
    replays,
    reward,
    title,
)

SCREENS = (
    title.Title,
    profiles.Profiles,
    profiles.Name,
    levels.Levels,
    modes.Modes,
    modes.ModeLevels,
    chooser.Chooser,
    chooser.NextRound,
    ending.Ending,
    credits.Credits,
    almanac.Almanac,
    reward.Reward,
    replays.Replays,
    replay.Replay,
    practice.Practised,
    play.Play,
    dialogs.Pause,
    dialogs.Lost,
    dialogs.Halted,
    options.Options,
    rebinding.Rebind,
    letters.Letters,
    dialogs.Confirm,
    plugins.PluginList,
    plugins.PluginDetails,
    plugins.Stopped,
)
OVERLAYS = (
    overlays.FocusMark,
    overlays.Tooltip,
    overlays.Notices,
    overlays.Fade,
    overlays.Progress,
    plugins.Modding,
)
LEVEL_WIDGETS = (
    lawn.Lawn,
    pickups.Pickups,
    hand.Ghost,
    hand.Hand,
    bank.SeedBank,
    bank.Conveyor,
    tools.Shovel,
    tools.Clock,
    replay.ReplayButtons,
    practice.PracticeSign,
    practice.PracticeEnd,
    tools.PausedSign,
    captions.Captions,
    tools.WaveMeter,
    tools.LevelName,
    messages.Banner,
    messages.Refusal,
    messages.Slip,
    tutorial.Tutorial,
    targets.Gunsight,
    purse.Purse,
    outcome.Prize,
    outcome.Defeat,
)
MENU = (
    MenuEntry("levels", phrase("Levels"), lambda app: app.show("levels"), order=10),
    MenuEntry(
        "modes",
        phrase("More games"),
        lambda app: app.show("modes"),
        ("title", "ending"),
        order=20,
        shown=modes.has_modes,
    ),
    MenuEntry("almanac", phrase("Almanac"), lambda app: app.push("almanac"), ("title", "pause"), order=70),
    MenuEntry("replays", phrase("Replays"), lambda app: app.show("replays"), order=75),
    MenuEntry("options", phrase("Options"), lambda app: app.push("options"), ("title", "pause"), order=80),
    MenuEntry("quit", phrase("Quit"), lambda app: app.quit(), order=90),
)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    for thing in (*SCREENS, *OVERLAYS, *LEVEL_WIDGETS, *MENU, *ACTIONS, *options.OPTIONS, credits.OPTION):
        registry.add(thing)
