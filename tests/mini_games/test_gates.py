import pytest

from pvz.game import cell_left
from pvz.game.storage.recording import Recording
from pvz.game.testing import Game
from pvz.plugins.mini_games.gates.rules import _linked, way_home

# Row 0 leads at column 6 into row 3 at column 3, and row 1 at column 7 into row 4 at column 2.
CELLS = [(0, 6), (3, 3), (1, 7), (4, 2)]


def gated(plants=(), zombies=(), **keys):
    game = Game(plants, zombies, gates={"count": 0}, **keys)
    game.world.parts["gates"].cells = list(CELLS)
    return game


def test_a_zombie_goes_through_once_and_walks_on():
    game = gated(zombies=[("basic", 0, 480)]).run(400)
    (zombie,) = game.world.zombies
    assert game.world.lanes[3] == [zombie] and zombie.row == 3
    assert cell_left(2) < zombie.centre < cell_left(3)


def test_a_shooter_aims_and_hits_through_a_gate():
    game = gated([("peashooter", 3, 0)])
    zombie = game.pin("basic", 0, 650)
    assert game.until("hit", limit=600).subject is zombie


@pytest.mark.parametrize(
    ("plant", "row", "x"), [("peashooter", 3, 500), ("peashooter", 0, 300), ("puff_shroom", 0, 700)]
)
def test_it_holds_fire_for_what_its_shots_would_not_reach(plant, row, x):
    game = gated([(plant, 3, 0)], stage="night")
    game.pin("basic", row, x)
    assert not game.run(400).events("shot")


def test_a_cactus_stretches_for_a_balloon_beyond_a_gate():
    game = gated([("cactus", 4, 0)], [("balloon", 1, 760)])
    assert game.until("hit", limit=700).subject.row == 1


@pytest.mark.parametrize(("torch", "damage"), [((0, 6), 40), ((3, 3), 20)])
def test_only_a_torch_on_its_way_lights_a_pea(torch, damage):
    game = gated([("peashooter", 3, 0), ("torchwood", *torch)])
    game.pin("basic", 0, 650)
    assert game.until("hit", limit=600).data["damage"] == damage


def test_a_lob_flies_over():
    game = gated([("cabbage_pult", 3, 0)])
    zombie = game.pin("basic", 3, 500)
    assert game.until("hit", limit=700).subject is zombie


def test_a_mower_follows_the_way_back():
    game = gated(zombies=[("basic", 3, -10)], mowers=True)
    beyond, behind = game.pin("basic", 0, 650), game.pin("basic", 3, 500)
    game.run(500)
    assert beyond.gone and not behind.gone


@pytest.mark.parametrize("seed", range(3))
def test_gates_move_one_at_a_time_after_a_warning_and_every_cell_leads_home(seed):
    game = Game(seed=seed, gates={"count": 0, "moves_every": 510})
    part = game.world.parts["gates"]
    for _ in range(12):
        before, warned = list(part.cells), game.until("gate_stirs").tick
        assert game.until("gate_moved").tick == warned + 500
        assert sum(old != new for old, new in zip(before, part.cells, strict=True)) == 1
        assert sorted((gate.row, gate.column) for gate in game.world.obstacles) == sorted(part.cells)
        links = _linked(part.cells)
        assert all(one[0] != twin[0] and one[1] != twin[1] for one, twin in links.items())
        ways = [way_home(links, row) for row in range(5)]
        assert min(map(len, ways)) >= 5 and len({cell for way in ways for cell in way}) == 45


def test_it_is_repeatable_while_a_gate_moves():
    game = Game(
        [("repeater", row, 0) for row in range(5)], gates={"first": 1, "budget": 9, "moves_every": 600}
    )
    game.run(700).assert_repeatable(600)
    assert game.events("gate_moved") and game.events("hit")


def test_waves_without_a_leader_can_still_be_won_after_a_save():
    world = gated().world
    resumed = Recording.resume(world.content, Recording(world).save()).world
    resumed.finish("won")
    assert (resumed.absent, resumed.outcome) == ([], "won")
