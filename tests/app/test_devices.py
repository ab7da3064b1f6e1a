"""Levels, played by mouse, touch, keys and gamepad."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from pvz.core import GamepadEvent, KeyEvent, PointerEvent, hookimpl
from pvz.game import Action, Aim, Choose, Click, Collect, Content, Dig, LevelWidget, Playback, Sow
from pvz.game.storage.files import NamedFile
from pvz.game.storage.recording import REPLAY
from pvz.game.testing import Player
from pvz.game.ui import ActionButton
from support.hands import HANDS, Keys, centre, find, screen_with_lasting_art

RICH = "sun = 1000\nsky_sun = false\n"


class Swapper(LevelWidget):
    """A mode's widget with no code for any device. The first column can be dragged from."""

    id = "swapper"

    @classmethod
    def wanted(cls, world):
        return world.level.name == "Swap"

    def __init__(self, match):
        super().__init__(match)
        self.heard = []
        self.button = self.attach(ActionButton(self.app, "spin", (600, 560)))

    def tap(self, point):
        self.heard.append(self.world.stage.cell_at(*point))
        return True

    def grab(self, cell):
        return cell[1] == 0

    def carry(self, start, end):
        self.heard.append((start, end))

    def perform(self, action):
        if action == "spin":
            self.heard.append(action)
        return action == "spin"


@hookimpl
def pvz_register_ui(registry):
    registry.add(Swapper)
    registry.add(Action("spin", "Spin", ("l",), ("left_trigger",), "level/swap"))


@pytest.fixture(scope="module")
def content():
    return Content({"swap": SimpleNamespace(pvz_register_ui=pvz_register_ui)})


@pytest.fixture(scope="module")
def renderer():
    with screen_with_lasting_art((844, 390)) as phone:
        yield phone


@pytest.fixture
def player(renderer, content):
    with Player(renderer, content) as player:
        yield player


@pytest.fixture(params=HANDS)
def hands(request, player):
    return HANDS[request.param](player)


def made(player):
    return [move for _, move in player.world.history]


def planted(player):
    return [(plant.row, plant.column) for plant in player.world.plants]


def card(player, slot=0):
    return centre(find(player, card=player.world.cards[slot]))


def drop_suns(player, *places):
    for x, y in places:
        player.world.toss("sun", 25, player.world.mowers[0])
        sun = player.world.pickups[-1]
        player.wait(1.2)
        sun.x, sun.y = x, y


def test_planting_digging_and_collecting(hands, player, level_file):
    player.play(level_file(RICH))
    drop_suns(player, (600, 400))
    world = player.world
    moves = [
        Sow(world.cards[1].id, 4, 8),
        Sow(world.cards[0].id, 0, 0),
        Dig(4, 8),
        Collect(world.pickups[0].id),
    ]
    for move in moves:
        hands.make(move)
    assert made(player) == moves and not player.match.held


@pytest.mark.parametrize(
    ("level", "sort"),
    [("1-5", Sow), ("1-10", Sow), ("2-5", Click), ("4-5", Click), ("5-10", Sow)],
)
def test_each_special_level_takes_the_bots_moves(hands, player, level, sort):
    player.play(level)
    before = len(player.world.obstacles)
    while not any(isinstance(move, sort) for move in made(player)) and player.world.tick < 6000:
        wanted = hands.follow_the_bot()
        player.wait(0.5, frame=0.25)
    last = made(player)[-1]
    if sort is Sow:
        assert last == wanted
    elif level == "4-5":
        assert len(player.world.obstacles) == before - 1
    else:
        assert player.world.fallen


def test_a_cannon_is_aimed(hands, player, level_file):
    player.play(level_file(RICH + '[[plant]]\nkind = "cob_cannon"\nrow = 1\ncolumn = 0'))
    player.wait(6, frame=0.5)
    hands.make(Aim(player.world.plants[0].id, 640, 430))
    assert made(player) == [Aim(player.world.plants[0].id, 640, 430)]


def test_cards_are_chosen_for_a_level_and_between_rounds(hands, player, content):
    level = next(each for each in content.playable() if "endless" in each.parts)
    player.open("chooser", level=level)
    packets = [each for each in player.screen.shown() if hasattr(each, "pick")]
    for packet in packets[-2:]:
        hands.activate(packet)
    hands.activate(find(player, label="Start with 2"))
    player.wait(3)
    assert [each.kind for each in player.world.cards] == [packet.pick.kind for packet in packets[-2:]]
    player.world.choosing = True
    player.wait(3)
    hands.activate(find(player, label="Start with 2"))
    assert player.screen.id == "play" and isinstance(made(player)[-1], Choose)


def test_a_mode_gets_taps_drags_and_its_button_from_every_device(hands, player, level_file):
    player.play(level_file('name = "Swap"'))
    swapper = find(player, id="swapper")
    for cell in ((1, 3), (2, 0), (3, 1), (4, 0), (4, 0)):
        hands.choose(hands.middle(cell))
    hands.activate(swapper.button)
    hands.choose(hands.middle((0, 5)))
    assert swapper.heard == [(1, 3), ((2, 0), (3, 1)), "spin", (0, 5)]
    assert not made(player) and not player.match.grabbed


def test_a_mode_gets_a_real_drag_and_its_action(player, level_file):
    player.play(level_file('name = "Swap"'))
    player.drag((80, 130), (160, 130))
    player.swipe((80, 230), (80, 330))
    player.swipe((80, 230), (-100, 330))
    assert not player.match.grabbed
    hints = [player.app.hint("spin")]
    for gamepad in (False, True):
        player.perform("spin", gamepad=gamepad)
        hints.append(player.app.hint("spin"))
    assert find(player, id="swapper").heard == [((0, 0), (0, 1)), ((1, 0), (2, 0)), "spin", "spin"]
    assert hints == ["", "L", "LT"]


def test_a_finger_plants_where_it_lifts_and_a_second_tap_puts_the_card_back(player, level_file):
    player.play(level_file(RICH))
    player.tap(*card(player))
    assert player.match.held and not player.sees("ghost") and player.app.hovered is None
    player.touch("press", (250, 330))
    player.touch("move", (330, 430))
    assert player.sees("ghost") and not planted(player)
    player.touch("release", (330, 430))
    assert planted(player) == [(3, 3)]
    player.tap(*card(player, 1))
    player.tap(*card(player, 1))
    assert not player.match.held


def test_the_target_shows_far_from_the_finger(player, level_file):
    player.play(level_file(RICH))
    player.touch("press", card(player))
    lit = []
    for y in (130, 330):
        player.touch("move", (160, y))
        player.draw()
        lit.append(player.app.renderer.read_pixels()[200:230, 590:620, :3].mean())
    assert lit[1] > lit[0] + 15


@pytest.mark.parametrize("sweeper_first", [True, False])
def test_one_finger_sweeps_up_sun_while_another_plants(player, level_file, sweeper_first):
    player.play(level_file(RICH))
    drop_suns(player, (500, 230), (600, 230), (700, 230), (330, 430))
    planting = [("press", card(player), 1), ("move", (330, 430), 1)]
    sweeping = [("press", (400, 230), 2), ("move", (550, 230), 2)]
    for touch in sweeping + planting if sweeper_first else planting + sweeping:
        player.touch(*touch)
    assert player.match.aim == (330, 430)
    player.touch("release", (750, 230), 2)
    assert player.match.held and not planted(player)
    player.touch("release", (330, 430), 1)
    assert [type(move) for move in made(player)] == [Collect] * 3 + [Sow] and planted(player) == [(3, 3)]


def test_a_second_finger_does_not_take_over_the_card(player, level_file):
    player.play(level_file(RICH))
    player.tap(*card(player))
    for touch in (("press", (250, 330), 1), ("press", (600, 130), 2), ("release", (600, 130), 2)):
        player.touch(*touch)
    player.touch("release", (250, 330), 1)
    player.touch("press", card(player, 1), 1)
    for touch in (("press", (600, 130), 2), ("move", (90, 130), 1), ("release", (700, 130), 2)):
        player.touch(*touch)
    player.touch("release", (90, 130), 1)
    assert planted(player) == [(2, 2), (0, 0)]


def test_the_replay_viewer_takes_every_device(hands, player):
    sample = Path(__file__).parents[1] / "storage" / "samples" / "replay-1.json"
    player.open("replay", playback=Playback(player.app.content, NamedFile(sample, REPLAY).require()))
    ticks = []
    for action in ("right", "pause", "pause", "left"):
        hands.do(action) if isinstance(hands, Keys) else hands.activate(find(player, shortcut=action))
        before = player.world.tick
        player.wait(0.5)
        ticks.append(player.world.tick - before)
    assert ticks == pytest.approx([100, 0, 100, 50], abs=1)


def test_a_sweep_breaks_no_vase(player):
    player.play("4-5")
    player.swipe((720, 130), (720, 530))
    assert not made(player)


def test_a_long_press_explains_and_presses_no_button(player, level_file):
    player.play(level_file(RICH))
    for point in (centre(find(player, shortcut="speed")), card(player)):
        player.touch("press", point)
        player.wait(0.6)
        assert any(getattr(each, "id", "") == "tooltip" for each in player.app._widgets())
        player.touch("release", point)
    assert (player.match.speed, player.match.held) == (1, player.world.cards[0])


@pytest.mark.parametrize(
    ("down", "up"),
    [
        (KeyEvent("right", True), KeyEvent("right", False)),
        (GamepadEvent("press", 0, "right", 1), GamepadEvent("release", 0, "right", 0)),
        (GamepadEvent("move", 0, "left_x", 0.9), GamepadEvent("move", 0, "left_x", 0.1)),
    ],
)
def test_a_held_direction_repeats(player, down, up):
    player.play("1-4")
    player.steer_to(2, 0)
    player.send(down)
    player.wait(0.15)
    assert player.match.cursor == (2, 1)
    player.wait(0.4)
    player.send(up)
    column = player.match.cursor[1]
    player.wait(1)
    assert 3 <= column == player.match.cursor[1] < 8


def test_a_trembling_stick_moves_once(player):
    player.play("1-4")
    player.steer_to(2, 0)
    player.send(*(GamepadEvent("move", 0, "left_x", tilt) for tilt in (0.3, 0.65, 0.55, 0.7, 0.5, 0.9, 0)))
    assert player.match.cursor == (2, 1)


def test_only_losing_the_gamepad_in_use_pauses(player):
    player.play("1-4")
    player.pad("right")
    player.send(GamepadEvent("connect", 7), GamepadEvent("disconnect", 7))
    assert player.screen.id == "play"
    player.send(GamepadEvent("disconnect", 0))
    assert player.screen.id == "pause"
    player.send(GamepadEvent("connect", 8), GamepadEvent("press", 8, "south", 1))
    assert player.screen.id == "play"


def test_what_was_pressed_for_one_screen_does_nothing_on_the_next(player, level_file):
    player.play(level_file(RICH))
    player.touch("press", card(player))
    player.touch("move", (330, 430))
    player.send(KeyEvent("down", True))
    player.send(KeyEvent("escape", True), KeyEvent("escape", True), GamepadEvent("press", 0, "south", 1))
    focus = player.screen.focus
    player.wait(1)
    assert (player.screen.id, player.screen.focus) == ("pause", focus)
    player.press("escape")
    player.touch("release", (330, 430))
    assert not made(player)
    player.app.show("title")
    player.send(PointerEvent("press", card(player), "left"), KeyEvent("1", True), KeyEvent("p", True))
    assert (player.screen.id, player.match.held) == ("play", None)
