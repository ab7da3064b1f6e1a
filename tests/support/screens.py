"""What it takes to open any screen in the registry."""

import inspect
from contextlib import contextmanager
from dataclasses import replace

from pvz.game import Playback, World, joined, mode_of, phrase
from pvz.game.storage.recording import Recording
from pvz.game.testing import Player


def ten_cards(content, name="5-9"):
    level = replace(content.level(name), slots=10, sun=9990)
    return World.start(content, level, 1, [kind.id for kind in content.offered(level)][:10])


def long_playback(content):
    """Its clock needs the most digits."""
    return Playback(content, Recording(ten_cards(content)).replay().model_copy(update={"ticks": 720_000}))


def arguments_for(screen, player):
    """A screen with an argument of a new name needs a line here. A level is started if it needs one."""
    content = player.app.content

    def match():
        if player.app.screens[0].id != "play":
            player.open("play", world=ten_cards(content), step=lambda: None)
        return player.match

    known = {
        "level": lambda: replace(content.level("5-9"), slots=10),
        "world": lambda: match().world,
        "match": match,
        "playback": lambda: long_playback(content),
        "mode": lambda: max(content.all("mode").values(), key=lambda mode: len(mode.levels(content))),
        "question": lambda: phrase(
            "Delete {name}, with all their progress?", name="Wilhelmina Wolkenkuckuck"
        ),
        "verb": lambda: "Delete",
        "action": lambda: content.find("action", "shovel") if screen.id == "rebind" else print,
        "side": lambda: "keys",
        "cutscene": lambda: content.find("cutscene", "bowls"),
        "heading": lambda: "Your name",
        "text": lambda: "Wilhelmina",
        "longest": lambda: 24,
        "done": lambda: print,
        "names": lambda: ["frost_giant", "long_summer"],
        "plugin": lambda: "long_summer",
        "words": lambda: joined(
            "\n",
            (
                "plugin 'long_summer' failed: ZeroDivisionError: division by zero",
                phrase("The log is {path}", path="logs/long_summer.txt"),
            ),
        ),
    }
    parameters = list(inspect.signature(screen).parameters.values())[1:]
    return {each.name: known[each.name]() for each in parameters if each.default is each.empty}


def reopen(player, name, arguments):
    """Open a screen, and give what opens it afresh if it is one that lays itself out only once."""
    app = player.app

    def again():
        while len(app.screens) > 1:
            app.pop()
        app.push(name, **arguments)

    if app.content.find("screen", name).dialog or "match" in arguments:
        return again
    player.open(name, **arguments)
    return lambda: None


@contextmanager
def veteran_at(content):
    """A player who has won the adventure, and shares the game with others."""
    with Player(content=content) as player:
        for name in ("Ada", "Bo", "Cy", "Di", "Wilhelmina"):
            profile = player.app.store.create_profile(name)
        for level in content.playable():
            if not mode_of(content, level):
                profile.win(level.id)
        profile.add("coins", 9_999_990)
        yield player


def sorts_of_level(content):
    """The first level to have each set of widgets that take room."""
    widgets = [each for each in content.all("widget").values() if each.dock or each.area or each.replaces]
    sorts = {}
    for level in content.playable():
        world = World.start(content, level, 1)
        sorts.setdefault(tuple(each.wanted(world) for each in widgets), level.id)
    return list(sorts.values())
