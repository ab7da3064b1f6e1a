"""What a plugin can add to the rules without touching the kernel."""

import json
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Annotated, Literal

import pytest

from pvz.core import PvzError, hookimpl
from pvz.game import (
    BLAST,
    Armour,
    Card,
    CardType,
    Click,
    Content,
    Fusion,
    IdOf,
    Input,
    Part,
    PlantId,
    PlantKind,
    Sow,
    Status,
    Thing,
)
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from pvz.game.storage import Playback
from pvz.game.storage.recording import REPLAY, SAVE, Recording
from support.games import Game, installed, speed_of
from support.modding import write

BASIC, WALL_NUT = installed().zombies["basic"], installed().plants["wall_nut"]


def with_things(*things, **options):
    @hookimpl
    def pvz_register_content(registry):
        for thing in things:
            registry.add(thing)

    return Content({"mine": SimpleNamespace(pvz_register_content=pvz_register_content)}, **options)


def stored(world, content=None):
    return restore(content or world.content, json.loads(json.dumps(snapshot(world))))


def assert_resumes(world, ticks=300):
    resumed = stored(world)
    for _ in range(ticks):
        world.step()
        resumed.step()
    assert state_hash(resumed) == state_hash(world)


class Rot(Status):
    def tick(self, world, zombie):
        zombie.wound(world, 1)

    def end(self, world, zombie):
        world.emit("cured", zombie)


ROT = Rot(id="rot", name="Rot", pace=25)


def test_a_status_acts_slows_and_wears_off():
    game = Game(content=with_things(ROT))
    zombie = game.world.spawn("basic", 2, 700)
    usual = speed_of(game, zombie)
    assert zombie.afflict("rot", 60)
    assert speed_of(game, zombie, 60) == pytest.approx(usual / 4, abs=0.001)
    assert (zombie.body, zombie.statuses, game.ticks("cured")) == (210, {}, [260])
    assert speed_of(game, zombie) == usual


def test_statuses_are_saved_together_and_one_that_kills_ends_the_turn():
    game = Game(zombies=[("basic", 2, 700), ("conehead", 1, 700)], content=with_things(ROT))
    for zombie in game.world.zombies:
        zombie.afflict("rot", 5000)
        zombie.chill(100)
    assert stored(game.run(10).world).zombies[0].statuses == {"chilled": 90, "rot": 4990}
    assert_resumes(game.world)
    assert len(game.run(0).events("died", "basic")) == 1


def test_a_zombie_turns_back_when_its_turning_wears_off():
    game = Game(content=with_things(Status(id="smitten", name="Smitten", turns=True)), waves=1)
    zombie = game.world.spawn("basic", 2, 500)
    zombie.afflict("smitten", 50)
    assert zombie.hypnotised and zombie.direction == 1 and not stored(game.world).lanes[2]
    game.run(50)
    assert not zombie.hypnotised and zombie.direction == -1 and game.world.lanes[2] == [zombie]


def test_a_misspelt_status_gets_its_near_match():
    with pytest.raises(PvzError, match="did you mean 'chilled'"):
        Game().pin("basic", 0, 500).afflict("chiled")


BUBBLE = Armour(id="bubble", name="Bubble", order=5, flag="bubbled", wards=True)
BUBBLED = replace(BASIC, id="bubbled", helmet=30, other_armour={"bubble": 50})


def test_armour_takes_hits_in_its_order_and_wards_off_statuses():
    game = Game([("snow_pea", 2, 0)], content=with_things(BUBBLE, BUBBLED))
    zombie = game.pin("bubbled", 2, 500)
    game.until("hit")
    assert zombie.armour == {"helmet": 30, "bubble": 30} and not zombie.chilled and "bubbled" in zombie.flags
    assert stored(game.world).zombies[0].armour == zombie.armour
    zombie.wound(game.world, 70)
    assert (zombie.armour, zombie.body, "bubbled" in zombie.flags) == ({}, 260, False)
    whole = game.pin("bubbled", 1, 500)
    whole.wound(game.world, 20, BLAST)
    assert (whole.armour["bubble"], whole.body) == (50, 250)


PEA_NUT = replace(installed().plants["peashooter"], id="pea_nut", health=4000)
FUSION = Fusion(id="pea_nut", name="Pea-nut", plant="peashooter", host="wall_nut", result="pea_nut")


@pytest.mark.parametrize(("first", "second"), [("wall_nut", "peashooter"), ("peashooter", "wall_nut")])
def test_two_plants_fuse_either_way_and_keep_their_pumpkin(first, second):
    plants = [(first, 2, 3), ("pumpkin", 2, 3), ("sunflower", 2, 4)]
    world = Game(plants, content=with_things(PEA_NUT, FUSION), cards=[second], sun=500).world
    card = world.cards[0]
    card.wait = 0
    assert world.act(Sow(card.id, 2, 4)) == "Something is already planted there"
    assert world.act(Sow(card.id, 2, 3)) is None
    assert [plant.kind.id for plant in world.plants_at(2, 3)] == ["pumpkin", "pea_nut"]


def test_a_fusion_is_refused_where_its_result_cannot_stand():
    wide = replace(PEA_NUT, width=2)
    plants = [("wall_nut", 2, 3), ("sunflower", 2, 4)]
    world = Game(plants, content=with_things(wide, FUSION), cards=["peashooter"], sun=500).world
    assert world.act(Sow(world.cards[0].id, 2, 3)) == "Something is already planted there"


class Summons(CardType):
    holds = "zombie"

    def play(self, world, card, row, column):
        world.raise_in(card.kind.id, row, column)


class Shout(Input):
    id = "shout"

    words: str
    rows: tuple[int, ...] = ()

    def apply(self, world):
        world.sun += len(self.words) + sum(self.rows)


class Raid(Part):
    id = "raid"
    judges = True

    inside: int = 0

    def start(self, world):
        world.cards.append(
            Card(id=world.new_id(), kind=world.content.zombies["imp"], cost=10, type="conscripts")
        )

    def breached(self, world, zombie):
        self.inside += 1
        world.remove(zombie)
        return True

    def verdict(self, world):
        return "won" if self.inside == 2 else None


RAID = (Summons(id="conscripts", name="Summons"), Shout, Raid)


def raid():
    world = Game(content=with_things(*RAID), raid=True, cards=[]).world
    recording = Recording(world)
    for row in (1, 2):
        assert world.act(Sow(world.cards[0].id, row, 0)) is None
    world.act(Shout("boo", (1, 2)))
    return recording


def test_a_mode_has_its_own_cards_input_and_win_and_they_are_saved_and_replayed():
    first = raid()
    content = first.world.content
    recording = Recording.resume(content, SAVE.decode(SAVE.encode(first.save())))
    world = recording.world
    assert world.sun == 50 - 20 + 6 and world.cards[0].kind is content.zombies["imp"]
    while not world.over and world.tick < 5000:
        world.step()
    assert world.outcome == "won"
    replay = REPLAY.decode(REPLAY.encode(recording.replay()))
    playback = Playback(content, replay)
    while not playback.finished:
        playback.step()
    assert playback.matches
    with pytest.raises(PvzError, match="shout"):
        Playback(with_things(RAID[0], Raid), replay)


def test_an_input_must_be_registered():
    world = Game().world
    assert world.act(Shout("boo")) == "No plugin has registered the input 'shout'" and not world.history


def test_an_input_is_played_as_it_is_recorded():
    world = Game().world
    world.act(Click(10.7, 20.2))
    assert world.history == [(0, Click(10, 20))]


@dataclass(frozen=True)
class Step:
    words: str
    heat: Literal["low", "very_high"] = "low"
    add: PlantId | None = None


class Recipe(Thing):
    sort = "recipe"

    needs: tuple[PlantId, ...]
    minutes: int = 5
    steps: tuple[Step, ...] = ()
    learnt_in: Annotated[str, IdOf("level")] | None = None


def test_a_list_of_tables_keeps_its_text_and_a_level_is_found_as_it_is_spelt(tmp_path):
    text = """needs = []
learnt_in = "my level"
[[Steps]]
Words = "Stir WELL - twice."
heat = "Very high"
add = "Wall-nut"
"""
    files = {"recipes/soup.toml": text, "levels/My-Level.toml": 'like = "1-4"'}
    soup = with_things(Recipe, mods=[write(tmp_path / "kitchen", files)]).find("recipe", "soup")
    assert soup.steps == (Step("Stir WELL - twice.", "very_high", "wall_nut"),)
    assert soup.learnt_in == "My-Level"


def test_mods_write_a_plugins_sort_and_the_kernels_new_ones(tmp_path):
    files = {
        "mod.toml": "",
        "recipes/soup.toml": 'needs = ["Cabbage-Pult"]',
        "recipes/stew.toml": 'like = "soup"\nminutes = 90',
        "statuses/sleepy.toml": "pace = 10",
        "projectiles/pea.toml": "inflicts = { Sleepy = 300 }",
        "fusions/big.toml": 'plant = "wall_nut"\nhost = "wall_nut"\nresult = "tall_nut"',
    }
    content = with_things(Recipe, mods=[write(tmp_path / "kitchen", files)])
    assert content.plugins.all[-1].error is None
    assert (content.find("recipe", "stew").needs, content.find("recipe", "stew").minutes) == (
        ("cabbage_pult",),
        90,
    )
    game = Game([("peashooter", 2, 0), ("wall_nut", 1, 0), ("wall_nut", 1, 0)], content=content)
    zombie = game.pin("basic", 2, 500)
    game.until("hit")
    assert "sleepy" in zombie.statuses and game.world.plants_at(1, 0)[0].kind.id == "tall_nut"


@pytest.mark.parametrize(
    ("name", "text", "mistake"),
    [
        ("recipes/soup.toml", "minutes = 3", "needs: is required"),
        ("recipes/soup.toml", 'needs = ["cabage_pult"]', "did you mean 'cabbage_pult'"),
        ("projectiles/pea.toml", "inflicts = { chiled = 3 }", "did you mean 'chilled'"),
        ("recipes/soup.toml", 'needs = []\nlearnt_in = "1-11"', "unknown level '1-11'"),
        ("recipes/soup.toml", 'needs = []\nsteps = ["Stir"]', "steps[1]: should be a table"),
        ("recipes/soup.toml", 'needs = []\n[[steps]]\nword = ""', "did you mean 'words'? (line 3)"),
        ("recipes/soup.toml", 'needs = []\nsteps = [{ words = "", add = "pea" }]', "steps[1].add: unknown"),
        ("statuses/chilled.toml", "pace = 101", "from 0 to 100"),
        ("zombies/basic.toml", "other_armour = { helmet = 0 }", "from 1 to"),
    ],
)
def test_mistakes_in_them_are_named(tmp_path, name, text, mistake):
    content = with_things(Recipe, mods=[write(tmp_path / "kitchen", {"mod.toml": "", name: text})])
    assert mistake in content.plugins.all[-1].error


@pytest.mark.parametrize("sort", ["plant", "level", "screen", "", "Two Words"])
def test_a_new_sort_cannot_take_anothers_name(sort):
    odd = type("Odd", (Thing,), {"sort": sort})
    assert "needs a `sort` of its own" in with_things(odd).plugins.all[-1].error


class Sloppy(PlantKind):
    """Leaves numbers that are not whole all over the state."""

    def tick(self, world, plant):
        plant.memory |= {"half": 0.5, "round": 3.0, "yes": True}
        plant.timer += 0.25
        for zombie in world.zombies:
            zombie.wound(world, 0.3)


def test_fractions_in_the_state_are_saved_exactly():
    content = with_things(Sloppy(id="sloppy", name="Sloppy", art=WALL_NUT.art, cost=0))
    game = Game([("sloppy", 0, 0)], content=content, waves={"count": 3, "first": 5}, allowed=["conehead"])
    world = game.run(50).world
    assert world.zombies[0].body % 1 and stored(world).plants[0].memory["half"] == 0.5
    assert_resumes(world)


MINE = (replace(BASIC, id="stranger"), replace(WALL_NUT, id="my_nut"), BUBBLE, BUBBLED, ROT, *RAID)


@pytest.mark.parametrize(
    ("board", "awaited"),
    [
        ({"zombies": [("stranger", 2, 700)]}, "stranger"),
        ({"zombies": [("basic", 2, 700), ("stranger", 2, 700, 9000)]}, "stranger"),
        ({"allowed": ["stranger"], "waves": {"count": 1, "first": 5}}, "stranger"),
        ({"waves": {"count": 1, "first": 5, "filler": "stranger"}}, "stranger"),
        ({"vases": {"zombies": {"stranger": 1}, "patience": 5}}, "stranger"),
        ({"zombies": [("basic", 1, -90)], "raid": True}, "raid"),
        ({"zombies": [("basic", 1, 80)], "plants": [("my_nut", 1, 0)]}, "my_nut"),
    ],
)
def test_absent_content_never_decides_a_game(board, awaited):
    content = with_things(*MINE)
    guns = [("gatling_pea", row, column) for row in (0, 2, 3, 4) for column in (0, 1)]
    board = {"plants": guns + [("gatling_pea", 1, 0)] * ("waves" in board), "coins": 500} | board
    world = stored(Game(content=content, **board).world, installed())
    while not world.over and world.tick < 8000:
        world.step()
    assert awaited in world.awaiting and (world.outcome, world.coins) == (None, 0)
    assert not any(event.name in ("won", "lost") for event in world.take_events())
    assert not stored(world, content).absent


def test_a_zombie_whose_armour_is_absent_is_set_aside_and_a_status_rests():
    game = Game(zombies=[("bubbled", 2, 700), ("basic", 1, 700)], content=with_things(*MINE))
    game.world.zombies[1].afflict("rot", 100)
    without = stored(game.world, with_things(BUBBLED))
    without.step()
    assert without.absent == ["bubble", "rot"]
    assert [(each.body, each.statuses) for each in without.zombies] == [(270, {"rot": 100})]


def test_a_game_ends_as_usual_if_what_is_absent_could_not_have_changed_that():
    game = Game([("my_nut", 0, 0), ("gatling_pea", 2, 0)], [("basic", 2, 700)], content=with_things(*MINE))
    world = stored(game.world, installed())
    while not world.over and world.tick < 8000:
        world.step()
    assert world.outcome == "won"
