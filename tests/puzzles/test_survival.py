from pvz.game import Choose
from pvz.game.testing import Game
from support.puzzles import CONTENT, game_of, let_the_bot_play

MODE = CONTENT.find("mode", "survival")


def play_out(game):
    """Fell every zombie as it comes, and give the kinds of each round."""
    world, rounds = game.world, {}
    while not world.over:
        for zombie in tuple(world.zombies):
            rounds.setdefault(world.progress.round, set()).add(zombie.kind.id)
            zombie.kill(world)
        if world.choosing:
            assert world.act(Choose(("peashooter",))) is None
        game.run(50)
    return rounds


def test_there_are_ten_with_an_end_and_three_open_at_first():
    levels = [level for level in MODE.levels(CONTENT) if MODE.can_be_won(level)]
    assert [level.after for level in levels] == ["5-10"] * 3 + [level.id for level in levels[:7]]
    assert [level.after for level in MODE.levels(CONTENT)[10:]] == ["5-10"] * 5


def test_cards_are_chosen_after_each_flag_and_the_last_one_wins():
    settings = {"flags_to_win": 3, "count": 3, "first": 1, "later": ["football"], "scatters": "grave"}
    game = Game(stage="night", survival=settings)
    rounds = play_out(game)
    assert game.world.outcome == "won" and MODE.score(game.world) == 3 and len(game.world.history) == 2
    assert [event.data["flag"] for event in game.events("wave")] == [False, False, True] * 3
    assert rounds[0] == {"basic", "conehead", "flag"} and "football" in rounds[1] & rounds[2]
    assert set().union(*rounds.values()) <= {"basic", "conehead", "newspaper", "flag", "football"}
    assert len(game.world.obstacles) == 2 and len(game.events("final_wave")) == 1


def test_a_game_is_repeatable_across_a_flag():
    game = Game(
        sun=3000, plants=[("melon_pult", row, 0) for row in range(5)], survival={"count": 1, "first": 1}
    )
    let_the_bot_play(game, lambda world: world.progress.round and not world.choosing).assert_repeatable(700)
    assert game.world.progress.round


def test_waiting_loses():
    assert game_of("survival-day").until("lost")
