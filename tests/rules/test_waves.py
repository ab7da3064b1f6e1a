from collections import Counter

import pytest

from pvz.game import column_at
from support.games import Game, gaps

KINDS = ["basic", "conehead", "pole_vaulter", "buckethead"]


def swept(game):
    """Play to the end, killing each zombie as it appears. Gives the `spawned` events of each wave."""
    while not game.world.outcome:
        for zombie in tuple(game.run(20).world.zombies):
            zombie.kill(game.world)
    return [[e for e in game.events("spawned") if e.tick == tick] for tick in game.ticks("wave")]


def kinds_of(wave):
    return [event.subject.kind.id for event in wave]


@pytest.mark.parametrize("seed", range(4))
def test_each_wave_spends_its_budget_on_kinds_that_are_due(seed):
    game = Game(waves=21, seed=seed, allowed=KINDS)
    waves = swept(game)
    assert [event.data["number"] for event in game.events("wave")] == list(range(1, 22))
    for number, wave in enumerate(waves[:-1], 1):
        plain, is_flag = (number - 1) // 3 + 1, number % 10 == 0
        assert sum(event.subject.kind.points for event in wave) == (int(2.5 * plain) if is_flag else plain)
        assert all(event.subject.kind.first_wave <= number for event in wave)
        assert all(780 <= event.data["x"] - 40 * is_flag <= 819 for event in wave)
        assert kinds_of(wave).count("flag") == is_flag
        assert kinds_of(wave).count("basic") >= plain * is_flag
    assert set(kinds_of(waves[-1])) == set(KINDS)


def test_a_short_level_ends_on_a_flag_and_shows_its_new_kind_halfway():
    waves = swept(Game(waves={"count": 6, "introduce": "buckethead"}))
    assert ["buckethead" in kinds_of(wave) for wave in waves] == [False, False, False, True, False, True]
    assert ["flag" in kinds_of(wave) for wave in waves] == [False] * 5 + [True]


def test_a_wave_has_at_most_50():
    assert [len(wave) for wave in swept(Game(waves={"count": 2, "budget": 100, "flags": False}))] == [50, 50]


def test_beaten_waves_bring_the_next_sooner_and_a_flag_is_announced():
    game = Game(waves=10)
    swept(game)
    assert game.ticks("wave")[0] == 1800
    assert gaps(game.ticks("wave")) == [601] * 8 + [601 + 750]
    assert game.ticks("huge_wave") == [game.ticks("wave")[-1] - 755]
    assert game.ticks("final_wave") == game.ticks("wave")[-1:]


def test_unbeaten_waves_take_their_full_time():
    game = Game(waves=5)
    for _ in range(5):
        game.until("wave")
        for zombie in game.world.zombies:
            zombie.speed = 0
    *plain, before_flag = gaps(game.ticks("wave"))
    assert all(2500 <= gap <= 3099 for gap in plain)
    assert before_flag == 4500 + 750


@pytest.mark.parametrize(("health", "hurried"), [(134, True), (176, False)])
def test_the_threshold_lies_between_50_and_65_percent(health, hurried):
    game = Game(waves=5)
    game.until("wave")
    game.world.zombies[0].body = health
    assert (game.until("wave").tick == 1800 + 601) == hurried


def test_rows_are_in_play_even_and_seldom_repeated():
    waves = swept(Game(waves={"count": 9, "budget": 20}, rows=[1, 2, 3]))
    rows = [event.data["row"] for wave in waves for event in wave]
    assert set(rows) == {1, 2, 3}
    assert min(Counter(rows).values()) > len(rows) * 0.28
    assert gaps(rows).count(0) < len(rows) * 0.2  # a third if unbiased


def test_a_just_mown_row_is_spared():
    def share_of_row_2(scripted):
        games = [
            Game(zombies=scripted, mowers=True, seed=seed, waves={"first": 100, "budget": 4})
            for seed in range(30)
        ]
        return sum(
            zombie.row == 2 and zombie.wave for game in games for zombie in game.run(100).world.zombies
        )

    assert share_of_row_2([("basic", 2, 0)]) * 5 < share_of_row_2([])


def test_dancers_avoid_the_edge_rows():
    waves = swept(Game(waves={"count": 9, "budget": 50}, allowed=["dancer"]))
    assert {e.data["row"] for wave in waves for e in wave if e.subject.kind.id == "dancer"} == {1, 2, 3}


def test_graves_take_free_cells_to_the_right():
    columns = Counter()
    for seed in range(20):
        world = Game([("wall_nut", 2, 8)], stage="night", graves=11, seed=seed).world
        cells = {(grave.row, grave.column) for grave in world.obstacles}
        assert len(cells) == 11
        assert (2, 8) not in cells
        columns.update(column for _, column in cells)
    assert min(columns) == 4
    assert columns[4] < columns[5] < columns[7]


def test_a_zombie_rises_from_each_grave_200_after_the_last_wave():
    game = Game(stage="night", graves=7, waves=1)
    swept(game)
    risen = [event for event in game.events("spawned") if event.tick == game.ticks("wave")[-1] + 200]
    places = [(event.data["row"], event.data["x"] + 36) for event in risen]
    assert places == [(grave.row, grave.x) for grave in game.world.obstacles]


def test_the_second_playthrough_has_a_steeper_budget_and_a_visitor():
    waves = swept(Game(waves={"count": 4, "visitor": "yeti"}, second_playthrough=True))
    assert [len(wave) for wave in waves[:9]] == [int(0.4 * number) + 1 for number in range(9)]
    assert [number for number, wave in enumerate(waves, 1) if "yeti" in kinds_of(wave)] == [11]
    assert not any("yeti" in kinds_of(wave) for wave in swept(Game(waves={"count": 4, "visitor": "yeti"})))


def test_who_takes_to_the_water_and_when():
    allowed = ["conehead", "pole_vaulter", "snorkel", "dolphin_rider", "balloon", "gargantuar"]
    waves = swept(Game(stage="pool", waves={"count": 19, "budget": 8}, allowed=allowed))
    sent = [(number, e.subject.kind.id, e.data["row"]) for number, wave in enumerate(waves, 1) for e in wave]
    wet = [(number, kind) for number, kind, row in sent if row in (2, 3)]
    assert min(wet)[0] == 6
    assert {kind for _, kind in wet} - {"flag"} == {
        "basic",
        "conehead",
        "snorkel",
        "dolphin_rider",
        "balloon",
    }
    assert {row for _, kind, row in sent if kind in ("snorkel", "dolphin_rider")} == {2, 3}
    assert {row for _, kind, row in sent if kind == "gargantuar"} == {1, 4, 5}


@pytest.mark.parametrize(
    ("stage", "rows", "first"), [("pool", {2, 3}, 5), ("fog", {2, 3}, 5), ("roof", set(range(5)), 4)]
)
def test_three_more_come_200_after_the_last_wave_from_water_or_sky(stage, rows, first):
    game = Game(stage=stage, waves={"count": 1, "first": 1}).run(201)
    ambushers = [zombie for zombie in game.world.zombies if not zombie.wave]
    assert len(ambushers) == 3
    assert all(each.row in rows and first <= column_at(each.x + 76) <= 8 for each in ambushers)
    assert all(each.dropping if stage == "roof" else each.rising for each in ambushers)
    assert all((each.y, each.stance) == (0, "ground") for each in game.run(100).world.zombies)


def test_in_a_blitz_zombies_are_lowered_and_thieves_come_with_the_flag():
    waves = swept(Game(stage="roof", waves={"count": 3, "by_air": True, "raiders": ["bungee"] * 5}))
    assert [kinds_of(wave).count("bungee") for wave in waves] == [0, 0, 5]
    assert all(324 <= e.data["x"] <= 644 for wave in waves for e in wave if e.subject.kind.id != "bungee")


def test_an_interval_replaces_every_countdown():
    game = Game(waves={"count": 4, "first": 200, "interval": 750}).run(3300)
    assert game.ticks("wave") == [200, 950, 1700, 2450 + 750]
