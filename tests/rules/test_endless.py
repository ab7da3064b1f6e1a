import pytest

from pvz.game import Choose, World
from pvz.game.storage.recording import Recording
from support.games import Game, gaps, installed, played_back


def at_round(number, stage="day", seed=0, **keys):
    """Just as that round, counted from 0, begins."""
    game = Game(stage=stage, endless=True, seed=seed, ambush=False, **keys)
    if number:
        game.world.progress.round, game.world.progress.wave = number - 1, 20
        game.until("round")
    return game


def play_round(game):
    """The kinds of each wave, killed as they come."""
    first, number = len(game.log), game.world.progress.round
    while game.world.progress.round == number:
        for zombie in tuple(game.run(20).world.zombies):
            zombie.kill(game.world)
    log = game.log[first:]
    ticks = [event.tick for event in log if event.name == "wave"]
    return [[e.subject.kind for e in log if e.name == "spawned" and e.tick == tick] for tick in ticks]


@pytest.mark.parametrize("number", [0, 1])
def test_a_round_has_20_waves_on_its_budget(number):
    waves = play_round(at_round(number))
    plain = [(wave - 1) // 3 + 1 if not number else int(0.4 * (19 + wave)) + 1 for wave in range(1, 21)]
    assert len(waves) == 20
    assert [sum(kind.points for kind in wave) for wave in waves[:9]] == plain[:9]
    assert [place for place, wave in enumerate(waves, 1) if any(kind.id == "flag" for kind in wave)] == [
        10,
        20,
    ]
    assert number or {kind.id for wave in waves for kind in wave} == {
        "basic",
        "flag",
        "conehead",
        "buckethead",
    }


def test_a_round_ends_5500_after_its_last_wave_and_the_next_starts_in_600():
    game = at_round(0)
    game.world.progress.wave = 19
    game.until("wave")
    for zombie in game.world.zombies:
        zombie.speed = 0
    game.until("wave")
    assert gaps(sorted(game.ticks("wave") + game.ticks("round"))) == [5500, 600]


@pytest.mark.parametrize(
    ("stage", "absent"),
    [
        ("night", {"zomboni", "snorkel", "dolphin_rider"}),
        ("roof", {"digger", "dancer", "snorkel"}),
        ("pool", set()),
    ],
)
def test_a_rounds_kinds_suit_the_stage(stage, absent):
    casts = [at_round(9, stage, seed).world.progress.coming for seed in range(20)]
    assert {(cast[0], len(set(cast))) for cast in casts} == {("basic", 11)}
    assert {cast[1] for cast in casts} == {"conehead", "newspaper"}
    seen = {name for cast in casts for name in cast}
    assert not seen & {*absent, "yeti", "imp", "boss"}
    assert "red_eyed_gargantuar" in seen
    assert absent or {"snorkel", "zomboni", "digger"} <= seen


def test_red_eyes_wait_for_flag_10():
    casts = [at_round(4, seed=seed).world.progress.coming for seed in range(12)]
    assert {len(cast) for cast in casts} == {7}
    assert not any("red_eyed_gargantuar" in cast for cast in casts)


@pytest.mark.parametrize(("number", "is_late"), [(4, False), (25, True)])
def test_caps_and_first_waves_ease_by_flag_50(number, is_late):
    game = at_round(number)
    game.world.progress.coming = ("basic", "gargantuar", "bungee")
    waves = [[kind.id for kind in wave] for wave in play_round(game)]
    assert (max(wave.count("gargantuar") for wave in waves) > 2) == is_late
    assert ("gargantuar" in waves[0]) == is_late
    assert {place for place, wave in enumerate(waves, 1) if "bungee" in wave} == {10, 20}


def test_each_upgrade_on_the_board_adds_50_to_the_next():
    game = at_round(
        0, plants=[("gatling_pea", row, 0) for row in range(3)], cards=["gatling_pea", "repeater"]
    )
    assert [card.cost for card in game.run(1).world.cards] == [400, 200]


def test_cards_are_chosen_again_between_rounds_and_replays_know_it():
    guns = [("winter_melon", row, column) for row in range(5) for column in range(5)]
    game = Game(guns, endless={"count": 1, "first": 1}, slots=2, sun=75)
    world, recording = game.world, Recording(game.world)
    assert "between rounds" in world.act(Choose(("sunflower",)))
    game.until("round")
    for wrong in (
        (),
        ("a", "b", "c"),
        ("walnut",),
        ("bowling_nut",),
        ("squash", "squash"),
        ("imitater:cattail",),
    ):
        assert world.act(Choose(wrong))
    assert world.act(Choose(("squash", "imitater:squash"))) is None
    assert (world.sun, len(game.run(5).world.plants)) == (75, 25)
    assert [card.kind.id for card in played_back(recording).cards] == ["squash"] * 2


def test_each_stage_has_an_endless_level():
    content = installed()
    for stage in ("day", "night", "pool", "fog", "roof"):
        world = World.start(content, content.level(f"endless-{stage}"))
        assert (world.stage.id, world.progress.flags) == (stage, (10, 20))
