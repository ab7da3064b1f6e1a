"""Each achievement, earned and just missed at the real interface; and who may earn one, and how often."""

import hashlib
import shutil
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from pvz.core import hookimpl
from pvz.game import Achievement, Aim, Collect, Content, Playback, World
from pvz.game.rules.snapshot import state_hash
from pvz.game.storage import Store
from pvz.game.storage.fingerprint import fingerprint
from pvz.game.storage.recording import Recording
from pvz.game.testing import Player
from pvz.plugins.achievements.standing import listed
from support.hands import HANDS, find, screen_with_lasting_art

CONTENT = Content()
MODES = ("mini_games", "vase_puzzles", "zombie_puzzles", "survival")
CUPS = [
    level.id
    for mode in map(CONTENT.all("mode").get, MODES)
    for level in mode.levels(CONTENT)
    if mode.can_be_won(level)
]


@pytest.fixture(scope="module")
def screen():
    with screen_with_lasting_art((800, 600)) as renderer:
        yield renderer


@pytest.fixture
def player(screen):
    with Player(screen, CONTENT) as player:
        player.app.player()
        yield player


@contextmanager
def sitting(screen, folder, content=CONTENT):
    with Store(folder) as store, Player(screen, content, store) as player:
        player.app.player()
        yield player


def earned(player):
    every = CONTENT.all("achievement")
    return {name for name in every if player.app.profile.count(f"achievements:{name}")}


def notice(player):
    return next(each for each in player.app._overlays.widgets if each.id == "achievement_notice")


def start(player, level="1-3", cards=None):
    player.open("play", world=World.start(player.app.content, player.app.content.level(level), 1, cards))
    return player.world


def resume(player):
    run = player.app.profile.resume(player.app.content, player.app.profile.saved_games()[0])
    player.open("play", world=run.world, run=run, paused=False)
    return player.world


def pin(world, kind, row, x):
    zombie = world.spawn(kind, row, x)
    zombie.speed = 0
    return zombie


def take_coins(player, count):
    world = player.world
    for _ in range(count):
        coin = world.toss("silver_coin", 10, world.mowers[0])
        player.wait(0.05)
        assert player.match.act(Collect(coin.id))
    player.wait(0.05)


def test_there_are_twenty():
    assert len(CONTENT.all("achievement")) == 20 and len(CUPS) == 48


@pytest.mark.parametrize(("victim", "earns"), [("basic", True), ("gargantuar", False)])
def test_a_mine_must_kill(player, victim, earns):
    world = start(player)
    mine = world.plant("potato_mine", 2, 4)
    pin(world, victim, 2, mine.x - 20)
    mine.play("idle")
    pin(world, "basic", 1, 700)
    player.wait(0.1)
    assert mine.gone and earned(player) == ({"mine"} if earns else set())
    assert notice(player).visible == earns


def test_a_mine_that_kills_the_players_own_zombie_earns_nothing(player):
    world = start(player, "snack-1")
    victim = pin(world, "basic", 2, world.plant("potato_mine", 2, 5).x - 20)
    world.plants_at(2, 5)[0].play("idle")
    player.wait(0.1)
    assert victim.gone and not earned(player)


@pytest.mark.parametrize("tenth", ["basic", "imp", "small", "another_bomb"])
def test_one_cherry_must_kill_ten_of_full_size(player, tenth):
    world = start(player)
    x = world.plant("cherry_bomb", 1, 4).x
    crowd = [pin(world, "basic", 1, x) for _ in range(9)]
    crowd.append(pin(world, "imp" if tenth == "imp" else "basic", 4 if tenth == "another_bomb" else 1, x))
    crowd[-1].stature = 50 if tenth == "small" else 100
    world.plant("cherry_bomb", 4, 4)
    player.wait(1.1)
    assert all(zombie.gone for zombie in crowd)
    assert ("cherry" in earned(player)) == (tenth == "basic")


def fell_a_giant(player, by="cob"):
    world = player.world
    giant = pin(world, "gargantuar", 2, 600)
    giant.body = 1000
    if by == "cob":
        cannon = world.plant("cob_cannon", len(world.plants), 0)
        cannon.play("idle")
        assert player.match.act(Aim(cannon.id, 640, 330))
    else:
        world.plant(by, 2, 7)
    player.wait(4, 0.2)
    assert giant.gone


def test_cobs_must_fell_two_giants_in_one_game_of_any_number_of_sittings(screen, tmp_path):
    with sitting(screen, tmp_path) as player:
        start(player)
        fell_a_giant(player)
        fell_a_giant(player, "cherry_bomb")
        assert not earned(player)
    with sitting(screen, tmp_path) as player:
        resume(player)
        fell_a_giant(player)
        assert earned(player) == {"cob"}


def test_a_game_begun_again_starts_its_count_again(player):
    for _ in range(2):
        start(player)
        fell_a_giant(player)
    assert not earned(player)


def test_what_followed_the_last_save_before_a_crash_does_not_count(screen, tmp_path):
    with sitting(screen, tmp_path / "live") as player:
        start(player)
        take_coins(player, 20)
        player.match.run.save()
        take_coins(player, 9)
        player.app.profile.saved_games()  # waits for the disk
        shutil.copytree(tmp_path / "live", tmp_path / "crashed", ignore=shutil.ignore_patterns("*lock*"))
    with sitting(screen, tmp_path / "crashed") as player:
        resume(player)
        take_coins(player, 9)
        assert not earned(player)
        take_coins(player, 1)
        assert earned(player) == {"coins"}


def test_a_coin_that_fades_ends_the_run(player):
    world = start(player)
    take_coins(player, 15)
    coin = world.toss("silver_coin", 10, world.mowers[0])
    coin.timer = coin.kind.lasts
    player.wait(1.5)
    take_coins(player, 29)
    assert coin.gone and not earned(player)
    take_coins(player, 1)
    assert earned(player) == {"coins"}


@pytest.mark.parametrize("nuts", [1, 2])
def test_one_nut_must_score_five_hits(player, nuts):
    world = start(player, "1-5")
    for hit in range(5):
        if hit in (0, 4)[:nuts]:
            for shot in tuple(world.projectiles):
                world.remove(shot)
            nut = world.throw("bowling_nut", 2, 100)
        while abs(nut.y) > 5 or nut.row == nut.memory["struck_row"]:
            player.wait(0.02, 0.02)
        victim = pin(world, "basic", nut.row, nut.x - 50)
        player.wait(0.05)
        assert victim.gone
    assert ("nut" in earned(player)) == (nuts == 1)


def test_eight_thousand_sun(player):
    world = start(player)
    for world.sun, expected in ((7999, set()), (8000, {"sun"})):
        player.wait(0.05)
        assert earned(player) == expected


def test_the_yeti_must_be_in_sight(player):
    yeti = pin(start(player), "yeti", 2, 815)
    player.wait(0.05)
    assert not earned(player)
    yeti.x = 700
    player.wait(0.05)
    assert earned(player) == {"yeti"}


@pytest.mark.parametrize(
    ("name", "level", "cards", "spoiler"),
    [
        ("no_peas", "3-1", ["lily_pad", "cactus"], "imitater:snow_pea"),
        ("no_lobbers", "5-2", ["flower_pot", "repeater"], "kernel_pult"),
        ("no_mushrooms", "2-2", ["sunflower", "peashooter"], "sun_shroom"),
        ("only_mushrooms", "1-3", ["fume_shroom", "coffee_bean"], "sunflower"),
    ],
)
def test_a_win_is_judged_by_the_cards_brought_even_in_an_earlier_sitting(player, name, level, cards, spoiler):
    owning = replace(CONTENT.level(level), plants=(), after=None)
    for brought, outcome in (([*cards, spoiler], "won"), (cards, "lost"), (cards, "won")):
        assert not earned(player)
        player.open("play", world=World.start(CONTENT, owning, 1, brought))
        player.open("title")
        resume(player).finish(outcome)
        player.wait(0.05)
    assert earned(player) == {name}


@pytest.mark.parametrize("level", ["3-5", "5-5", "2-5", "4-5", "1-5", "vases-1"])
def test_a_win_without_chosen_cards_earns_nothing(player, level):
    start(player, level).finish("won")
    player.wait(0.05)
    assert not earned(player)


@pytest.mark.parametrize(
    ("name", "counter", "goal"),
    [
        ("vases", "best:vases-endless", 15),
        ("snacks", "best:snack-endless", 10),
        ("flags", "best:endless-fog", 200),
        ("tree", "garden:tree", 100),
    ],
)
def test_a_record_must_reach_its_goal(player, name, counter, goal):
    player.app.profile.add(counter, goal - 1)
    player.wait(0.6)
    assert not earned(player)
    player.app.profile.add(counter, 1)
    player.wait(0.6)
    assert earned(player) == {name}


def test_a_streak_is_announced_while_it_lasts(player):
    world = start(player, "vases-endless")
    for world.progress.round, expected in ((14, set()), (15, {"vases"})):
        player.wait(0.05)
        assert earned(player) == expected


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("adventure", ["5-9", "5-10"]),
        ("mini_games", [f"mini-{number}" for number in range(1, 21)]),
        ("gold_cup", CUPS),
    ],
)
def test_the_last_win_is_needed(player, name, levels):
    for level in levels[:-1]:
        player.app.profile.win(level)
    player.wait(0.6)
    assert name not in earned(player)
    player.app.profile.win(levels[-1])
    player.wait(1.2)
    assert name in earned(player) and player.app.profile.count("coins") == 5000 * (name == "gold_cup")


def test_every_plant_must_be_won_or_bought(player):
    profile = player.app.profile
    for level in CONTENT.playable():
        if level.reward:
            profile.win(level.id)
    for ware in [ware for ware in CONTENT.all("ware").values() if ware.plant]:
        player.wait(0.6)
        assert "plants" not in earned(player)
        profile.buy(ware.id, 0)
    player.wait(0.6)
    assert "plants" in earned(player)


@pytest.mark.parametrize("device", HANDS)
def test_each_device_can_say_the_secret_word(player, device):
    hands = HANDS[device](player)
    player.open("achievements")
    player.press("pagedown")
    for word in ("Zz", "Zzz"):
        assert not earned(player)
        hands.activate(find(player, label="Black Tie"))
        player.wait(0.4)
        for label in (*word, "Done"):
            hands.activate(find(player, label=label))
        player.wait(0.6)
    assert earned(player) == {"secret"}


def test_bow_ties_come_and_go_and_change_only_the_picture(player):
    seen = []
    player.app.profile.award("achievements:secret")
    for _ in range(3):
        pin(start(player), "basic", 2, 500)
        player.wait(0.05)
        player.draw()
        seen.append((state_hash(player.world), player.app.renderer.read_pixels()[250:380, 480:640].tobytes()))
        player.app.profile.add("achievements:times_said", 1)
    assert seen[0] == seen[2] and seen[0][0] == seen[1][0] and seen[0][1] != seen[1][1]


def test_a_replay_earns_nothing_that_its_game_does(player):
    level = replace(CONTENT.level("1-3"), sun=7990)
    world = World.start(CONTENT, level, 1)
    recording = Recording(world)
    while not world.pickups:
        world.step()
    world.act(Collect(world.pickups[0].id))
    for _ in range(20):
        world.step()
    player.open("replay", playback=Playback(CONTENT, recording.replay()))
    player.wait(world.tick / 100 + 1, 0.2)
    assert player.world.sun >= 8000 and not earned(player)
    player.open("play", world=World.start(CONTENT, level, 1))
    player.world.sun = world.sun
    player.wait(0.05)
    assert earned(player) == {"sun"}


def test_two_copies_announce_and_pay_once(screen, tmp_path):
    with Store(tmp_path) as store:
        profile = store.create_profile("Ann")
        for level in CUPS:
            profile.win(level)
    with Store(tmp_path) as late, sitting(screen, tmp_path) as first, Player(screen, CONTENT, late) as second:
        assert notice(first).visible and not notice(second).visible
        assert earned(second) == {"mini_games", "gold_cup"}
    with Store(tmp_path) as store:
        assert store.profile.count("coins") == 5000


def test_a_profile_of_the_release_gets_what_it_has_earned(screen, tmp_path):
    with Store(tmp_path) as store:
        store.create_profile("Ann")
    [file] = tmp_path.glob("profiles/*/profile.json")
    data = '{"name":"Ann","won":["5-10"],"counters":{"coins":50,"best:endless-day":200},"purchases":{}}'
    checksum = hashlib.sha256(data.encode()).hexdigest()[:16]
    file.write_text(f'{{"format":"pvz profile","version":1,"checksum":"{checksum}","data":{data}}}', "utf-8")
    with sitting(screen, tmp_path) as player:
        assert earned(player) == {"adventure", "flags"}


def test_switching_it_off_leaves_no_trace_and_loses_nothing(screen, tmp_path):
    without = Content(disabled=["achievements"])
    assert fingerprint(without) == fingerprint(CONTENT)
    with sitting(screen, tmp_path) as player:
        start(player).sun = 8000
        player.wait(0.05)
    with sitting(screen, tmp_path, without) as player:
        assert "achievements" not in [entry.id for entry in player.app.menu("title")]
        player.app.profile.win("5-10")
        player.wait(1)
        assert earned(player) == {"sun"}
    with sitting(screen, tmp_path) as player:
        assert earned(player) == {"sun", "adventure"}


def test_switching_off_a_mode_does_not_earn_its_trophies(screen):
    with Player(screen, Content(disabled=["mini_games"])) as player:
        for level in CUPS[20:]:
            player.app.player().win(level)
        player.wait(0.6)
        assert not earned(player) and "gold_cup" not in [each.id for each in listed(player.app)]


def test_another_plugin_adds_one(screen):
    @hookimpl
    def pvz_register_ui(registry):
        def planted(world, events, notes):
            return any(event.name == "planted" for event in events)

        registry.add(
            Achievement("first", "First Seed", "Plant.", lambda queue, app: None, feat=planted, coins=7)
        )

    with Player(screen, Content({"seeds": SimpleNamespace(pvz_register_ui=pvz_register_ui)})) as player:
        start(player).plant("sunflower", 0, 0)
        player.wait(0.1)
        assert player.app.profile.count("achievements:first") == 1 and player.app.profile.count("coins") == 7
        assert listed(player.app)[-1].id == "first"
