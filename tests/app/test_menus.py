"""The way through the campaign's screens."""

import pytest

from pvz.core import KeyEvent, Renderer, hookimpl
from pvz.game import Content, LevelWidget, Overlay, PlantKind, Playback, Screen, World
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage import Store
from pvz.game.storage.files import NamedFile
from pvz.game.storage.recording import REPLAY
from pvz.game.testing import Player
from pvz.plugins.bot import moves as bot
from pvz.plugins.ui import campaign


def win(player):
    world = player.world
    while not world.outcome:
        bot.play(world)
        world.step()
    player.match.run.update()
    player.wait(1.2)
    assert world.outcome == "won"


def test_a_win_gives_a_prize_and_opens_the_next_level(player):
    player.open("title")
    player.choose("Play")
    player.choose("Skip")
    win(player)
    player.click(400, 300)
    player.wait(0.5)
    assert (player.screen.id, player.app.profile.won) == ("reward", ("1-1",))
    player.choose("Next level")
    assert [card.kind.id for card in player.world.cards] == ["peashooter", "sunflower"]


def test_a_locked_level_stays_shut(player):
    player.open("levels")
    player.click(256, 226)
    player.wait(1)
    assert player.screen.id == "levels" and player.app.pointed.tooltip == "Win level 1-1 first"
    player.click(118, 246)
    player.wait(0.5)
    player.choose("Skip")
    assert player.world.level.id == "1-1"


def test_a_level_that_was_left_carries_on_exactly_and_paused(player):
    player.play("1-1")
    player.press("1", "right", "enter")
    player.wait(20)
    player.press("escape")
    left = state_hash(player.world)
    player.choose("Save and leave")
    player.choose("Continue 1-1")
    assert (player.screen.id, state_hash(player.world)) == ("pause", left)


def test_the_chooser_keeps_the_order_and_the_limit(player, content):
    player.open("chooser", level=content.level("1-9"))
    player.choose("Pick up to 6")
    assert player.screen.id == "chooser"
    for column in (7, 0, 1, 2, 3, 4, 5):
        player.click(54 + 52 * column, 176)
    player.wait(0.5)
    player.click(165, 43)
    player.choose("Start with 5")
    assert player.world.chosen == ("repeater", "sunflower", "cherry_bomb", "wall_nut", "potato_mine")


def test_the_menus_work_from_the_keyboard(player):
    player.open("title")
    player.press("down", "down", "down", "right", "enter")
    assert player.screen.id == "options"
    player.press("right", "down", "left", "pagedown", "up", "right", "space", "escape")
    assert (player.app.settings.music_volume, player.app.settings.auto_collect) == (0.5, True)
    assert player.screen.id == "title"


def test_options_take_effect_and_persist(player):
    player.open("title")
    player.choose("Options")
    player.choose("Renderer")
    player.drag((600, 292), (300, 292))
    player.choose("Comfort")
    player.choose("Less motion and flashing")
    assert player.draw().sprites
    player.app.store.profiles()  # waits for the disk
    with Store(player.app.store.folder) as again:
        settings = again.settings
    assert (settings.reduced_flashing, settings.sound_volume) == (True, 0)
    assert settings.backend == player.app.renderer.backend != "batched"


def test_players_are_named_and_deleted(player):
    def add(name):
        player.app.push("name")
        player.type(name)
        player.press("enter")
        player.wait(0.5)

    player.open("title")
    add("Zoë <b>")
    add("zoë <B>")
    assert player.screen.id == "name"
    player.press("escape")
    player.choose("Zoë <b>")
    [cross] = [widget for widget in player.screen.shown() if widget.tooltip == "Delete"]
    player.click(*cross.on_screen())
    player.choose("Delete")
    assert player.app.store.profiles() == []


def test_the_almanac_hides_what_lies_ahead(player):
    def secrets():
        return {kind.id for kind in campaign.secrets(player.app)}

    assert {"sunflower", "conehead", "backup_dancer"} <= secrets()
    assert not {"peashooter", "basic"} & secrets()
    player.app.player().win("1-1")
    assert "sunflower" not in secrets()
    player.app.profile.win("2-4")
    assert not secrets()


def test_a_replay_pauses_changes_speed_and_ends_as_recorded(player, content):
    player.play("1-1")
    win(player)
    player.app.profile.saved_games()  # waits for the disk
    [file] = (player.app.store.folder / "replays").glob("*.json")
    playback = Playback(content, NamedFile(file, REPLAY).require())
    player.open("replay", playback=playback)
    player.press("space")
    tick = playback.world.tick
    player.click(112, 43)
    player.wait(1)
    assert (playback.world.tick, player.match.held) == (tick, None)
    player.press("space", *["right"] * 4)
    player.wait(playback.ticks / 1600 + 1)
    assert playback.finished and playback.matches


class Outsider:
    """A plugin with a piece of each sort, and more plants than fit a page."""

    class Counter(LevelWidget):
        id = "counter"

        def update(self):
            self.ticks = self.world.tick

    class Shortcut(Overlay):
        id = "shortcut"

        def key(self, event: KeyEvent):
            if event.key == "f9":
                self.app.push("credits")
            return event.key == "f9"

    class Credits(Screen):
        id = "credits"

    def __init__(self, art):
        self.plants = [PlantKind(id=f"weed_{n}", name="Weed", art=art, cost=n) for n in range(60)]

    @hookimpl
    def pvz_register_ui(self, registry):
        for thing in (self.Counter, self.Shortcut, self.Credits):
            registry.add(thing)

    @hookimpl
    def pvz_register_content(self, registry):
        for plant in self.plants:
            registry.add(plant)


def test_an_outside_plugin_adds_interface_and_pages_of_plants(renderer, content, level_file):
    extended = Content(extra={"outsider": Outsider(content.plants["wall_nut"].art)})
    player = Player(renderer, extended)
    player.open("chooser", level=extended.level(level_file("")))
    player.press("pagedown")
    player.click(54, 176)
    player.choose("Start with 1")
    assert player.world.chosen == (extended.offered(player.world.level)[50].id,)
    player.wait(2.5)
    [counter] = [widget for widget in player.screen.shown() if isinstance(widget, Outsider.Counter)]
    assert counter.ticks == player.world.tick > 0
    player.press("f9")
    assert player.screen.id == "credits"


@pytest.mark.parametrize(("off", "limit"), [((), 8), (("layers", "damage"), 4)])
def test_every_screen_keeps_to_the_draw_limit(content, tmp_path, off, limit):
    level = content.level("2-9")
    with Renderer(content.plugins, (800, 600), headless=True, off=off) as renderer, Store(tmp_path) as store:
        player, draws = Player(renderer, content, store), {}

        def measure():
            for _ in range(6):
                player.wait(0.05)
                draws[player.screen.id] = max(player.draw().draw_calls, draws.get(player.screen.id, 0))

        world = World.start(content, level)
        for screen, arguments in (
            *((name, {}) for name in ("title", "levels", "almanac")),
            *((name, {"level": level}) for name in ("chooser", "reward")),
            ("play", {"world": world}),
        ):
            player.open(screen, **arguments)
            measure()
        dialogs = {"pause": {"match": player.match}, "lost": {"world": world}, "options": {}, "profiles": {}}
        for screen, arguments in dialogs.items():
            player.app.push(screen, **arguments)
            measure()
    assert len(draws) == 10 and max(draws.values()) <= limit, draws
