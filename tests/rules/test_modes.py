import pytest

from pvz.game import Click, Sow
from support.games import Game, gaps


def test_the_conveyor_slows_as_it_fills_and_holds_ten():
    game = Game(conveyor={"plants": {"peashooter": 1}}).run(9000)
    assert gaps(game.ticks("card_arrived")) == [400] * 4 + [425] * 2 + [500] * 2 + [1000]
    assert game.world.act(Sow(game.world.cards[3].id, 0, 0)) is None
    assert (len(game.world.cards), game.world.sun) == (9, 50)
    assert len(game.run(1000).world.cards) == 10


def test_the_conveyor_follows_its_weights():
    game = Game(conveyor={"plants": {"peashooter": 85, "wall_nut": 15}})
    drawn = [game.run(400).world.cards.pop().kind.id for _ in range(200)]
    assert 15 <= drawn.count("wall_nut") <= 45


def test_the_conveyor_brings_no_more_busters_than_there_are_graves():
    game = Game(stage="night", graves=2, conveyor={"plants": {"grave_buster": 100, "puff_shroom": 1}}).run(
        6000
    )
    assert [card.kind.id for card in game.world.cards].count("grave_buster") == 2


def bowl(nut="bowling_nut", row=2, **keys):
    game = Game(bowling=True, conveyor={"plants": {nut: 1}}, **keys).run(1)
    assert game.world.act(Sow(game.world.cards[0].id, row, 3)) == "Stay left of the line"
    assert game.world.act(Sow(game.world.cards[0].id, row, 2)) is None
    return game


@pytest.mark.parametrize(
    ("name", "damage", "dies"), [("basic", 1800, True), ("conehead", 900, False), ("screen_door", 400, False)]
)
def test_a_nut_hits_once(name, damage, dies):
    game = bowl()
    zombie = game.pin(name, 2, 400)
    assert [event.data["damage"] for event in game.run(400).events("hit")] == [damage]
    assert zombie.body == (0 if dies else 270)


def test_a_nut_glances_from_row_to_row():
    game = bowl(row=0)
    zombies = [game.pin("conehead", row, x) for row, x in ((0, 300), (1, 380), (0, 440))]
    assert [event.subject for event in game.run(400).events("hit")] == zombies


@pytest.mark.parametrize("rows", [[2], [1, 2], [0, 1, 2, 3, 4]])
def test_a_nut_stays_on_the_lawn_and_leaves_on_the_right(rows):
    game = bowl(rows=rows)
    game.pin("buckethead", 2, 250)
    nut = game.world.projectiles[0]
    while not nut.gone:
        game.run(1)
        assert nut.row in rows
    assert nut.x > 800


def test_a_blast_nut_clears_90_around():
    game = bowl("blast_nut")
    victims = [game.pin("buckethead", row, 400) for row in (1, 2, 3)]
    game.pin("basic", 2, 480)
    assert [event.subject for event in game.run(400).events("died")] == victims


@pytest.mark.parametrize(("name", "knocks"), [("basic", 1), ("conehead", 2), ("buckethead", 3)])
def test_knocks_of_the_mallet(name, knocks):
    world = Game(zombies=[(name, 2, 400), ("basic", 2, 440)], stage="night", mallet=True).world
    zombie, neighbour = world.zombies
    x, y = zombie.position(world.stage)
    world.act(Click(int(x) - 80, int(y) - 50))
    for _ in range(knocks):
        assert not zombie.gone
        world.act(Click(int(x), int(y) - 50))
    assert (zombie.gone, neighbour.body) == (True, 270)


def test_a_click_does_nothing_without_a_mallet():
    world = Game(zombies=[("basic", 2, 400)]).world
    world.act(Click(476, 310))
    assert world.zombies[0].body == 270


def test_mallet_zombies_rise_from_graves_which_come_back():
    game = Game(stage="night", mallet=2)
    spawned = game.until("spawned")
    assert spawned.subject.risen == 0
    assert (spawned.data["row"], spawned.data["x"] + 36) in [
        (grave.row, grave.x) for grave in game.world.obstacles
    ]
    assert len(game.world.obstacles) == 5


def test_with_no_room_for_graves_mallet_zombies_take_the_street():
    nuts = [("wall_nut", row, column) for row in range(5) for column in range(9)]
    assert Game(nuts, stage="night", mallet=1).until("spawned").data["x"] >= 780


def test_little_zombies_have_a_quarter_of_the_health_and_lose_their_heads_to_scale():
    game = Game(zombies=[("conehead", 2, 700)], little=True)
    zombie = game.world.zombies[0]
    assert (zombie.size, zombie.body, zombie.helmet) == (0.5, 67, 92)
    zombie.hit(game.world, 92 + 44)
    assert zombie.has_head
    zombie.hit(game.world, 1)
    assert not zombie.has_head


def break_next(game):
    vase = game.world.obstacles[0]
    game.world.act(Click(vase.x + 40, game.world.stage.cell_top(vase.row, vase.column) + 50))


def test_vases_hide_cards_and_zombies_and_the_level_waits_for_all():
    game = Game(stage="night", vases={"plants": {"squash": 4}, "zombies": {"flag": 3}})
    world = game.world
    assert [vase.column for vase in world.obstacles] == [8] * 5 + [7] * 2
    assert sum("leafy" in vase.flags for vase in world.obstacles) == 2
    while world.obstacles:
        assert not game.run(1).world.outcome
        break_next(game)
        for zombie in tuple(world.zombies):
            zombie.kill(world)
    assert (len(world.cards), len(game.run(1).events("died")), world.outcome) == (4, 3, "won")


def test_a_full_hand_breaks_no_vase_and_one_left_alone_breaks_by_itself():
    game = Game(stage="night", vases={"plants": {"squash": 12}})
    for _ in range(12):
        break_next(game)
    assert (len(game.world.cards), len(game.run(0).events("refused"))) == (10, 2)
    assert game.until("won").tick == 2 * 4500


def test_the_conveyor_holds_back_pots_while_three_wait():
    game = Game(stage="roof", conveyor={"plants": {"flower_pot": 100, "chomper": 1}}).run(4000)
    assert [card.kind.id for card in game.world.cards].count("flower_pot") == 3
