"""The adventure's story, and the means for mods to tell theirs."""

from functools import partial
from pathlib import Path

from pvz.core import Registry, hookimpl
from pvz.game import App, Interlude, MenuEntry, Option, art_file, phrase
from pvz.game.ui import Choice
from pvz.plugins.story import progress
from pvz.plugins.story.album import Album
from pvz.plugins.story.script import Cutscene, Speaker, read_cutscene
from pvz.plugins.story.speech import SOUNDS
from pvz.plugins.story.theatre import Theatre

FOLDER = Path(__file__).with_name("cutscenes")
SPEAKERS = (
    Speaker(id="mrs_loam", name="Mrs Loam", art=art_file(__file__, "mrs_loam"), side="left", voice="high"),
    Speaker(id="norman", name="Norman", art=art_file(__file__, "norman")),
    Speaker(id="sandman", name="The Sandman", art=art_file(__file__, "sandman"), voice="low"),
)


def _option(app: App) -> Choice:
    choices = {"once": phrase("First time only"), "always": phrase("Every time"), "never": phrase("Never")}
    return Choice(app, phrase("Show the story"), progress.SETTING, choices)


@hookimpl
def pvz_register_content(registry: Registry) -> None:
    for thing in (Speaker, Cutscene, *SPEAKERS, *map(read_cutscene, sorted(FOLDER.glob("*.toml"))), *SOUNDS):
        registry.add(thing)


@hookimpl
def pvz_register_ui(registry: Registry) -> None:
    registry.add(Theatre)
    registry.add(Album)
    registry.add(Interlude("story_before", "before", partial(progress.tell, "before")))
    registry.add(Interlude("story_after", "after", partial(progress.tell, "after")))
    registry.add(Option("story", "play", _option, 40))
    registry.add(
        MenuEntry(
            "story",
            phrase("Story"),
            lambda app: app.show("story"),
            order=72,
            shown=lambda app: bool(progress.reached(app)),
        )
    )
