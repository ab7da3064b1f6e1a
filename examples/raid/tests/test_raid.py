from pvz_raid.interface import Record
from pvz_raid.rules import Rally

from pvz.game import Content, Sow, World
from pvz.game.testing import Game, Player


def test_the_player_places_zombies_and_hurries_them():
    game = Game(plants=[("peashooter", 2, 0)], raid=True, sun=200)
    world, card = game.world, game.world.cards[1]
    assert world.act(Sow(card.id, 2, 1)) == "Zombies start on the right"
    assert world.act(Rally(2)) == "Nobody is there to hurry"
    assert world.act(Sow(card.id, 2, 6)) is None
    assert game.run(150).world.act(Rally(2)) is None
    assert world.zombies[0].kind.id == "conehead" and world.zombies[0].speed > 200 and world.sun == 100
    game.assert_repeatable()


def test_it_is_lost_with_no_sun_and_no_zombies():
    assert Game(raid=True, sun=25).run(1).world.outcome == "lost"


def test_the_bot_has_learnt_to_win_it():
    content = Content()
    world = World.start(content, content.level("raid-1"))
    while not world.over and world.tick < 60_000:
        content.bot().play(world)
        world.step()
    assert world.outcome == "won"


def test_it_is_played_from_the_title_and_keeps_a_record():
    with Player() as player:
        player.choose("Raids")
        player.press("enter")
        player.wait(3)
        for row in range(5):
            player.world.spawn("basic", row, -95)
        player.wait(2)
        assert player.world.outcome == "won" and "raid-1" in player.app.profile.data(Record).fastest
