"""Which sound answers what."""

import random
import re
from pathlib import Path

import pytest

import pvz.game
import pvz.plugins
from pvz.game import Content, Sound, Tone, World
from pvz.game.audio.cues import Cues

CONTENT = Content()
SOUNDS = list(CONTENT.all("sound").values())
CUES = Cues(SOUNDS, random.Random(0))
SOURCE = "".join(
    path.read_text()
    for folder in (Path(pvz.game.__file__).parent, Path(pvz.plugins.__file__).parent)
    for path in folder.rglob("*.py")
)


@pytest.fixture
def world():
    return World.start(CONTENT, CONTENT.level("1-4"), 1)


def test_every_event_effect_and_interface_cue_has_a_sound():
    names = set(re.findall(r'(?:\.emit|\.cue|audio\.play)\("(\w+)"', SOURCE))
    assert {"planted", "chew", "huge_wave"} <= names
    # An effect is answered by its name, a beheading by `head_lost`, a vase by its shards, a score by the win.
    assert {name for name in names if not CUES.answer(name, None, {})} == {
        "effect",
        "beheaded",
        "vase",
        "score",
    }
    rigs = (Path(pvz.plugins.__file__).parent / "effects" / "art").glob("*.toml")
    effects = {rig.stem: CUES.answer("effect", None, {"effect": rig.stem}) for rig in rigs}
    assert effects
    assert [name for name, sound in effects.items() if not sound] == []


def test_every_stage_has_a_tune_and_every_kind_that_a_sound_names_exists():
    assert set(CONTENT.stages) <= set(CONTENT.all("tune"))
    named = {name for sound in SOUNDS for name in re.findall(r"(?:kind|projectile)=(\w+)", sound.on)}
    assert named <= {*CONTENT.plants, *CONTENT.zombies, *CONTENT.all("projectile"), *CONTENT.all("pickup")}


@pytest.mark.parametrize(
    ("kind", "sound"),
    [("conehead", "hit_plastic"), ("buckethead", "hit_metal"), ("screen_door", "hit_mesh"), ("basic", "hit")],
)
def test_a_hit_sounds_like_the_armour_while_it_lasts(world, kind, sound):
    zombie = world.spawn(kind, 2)
    assert CUES.answer("hit", zombie, {}).id == sound
    zombie.wound(world, zombie.helmet + zombie.shield)
    assert CUES.answer("hit", zombie, {}).id == "hit"


@pytest.mark.parametrize("order", [1, -1])
def test_a_sound_for_one_kind_wins_whichever_plugin_loads_first(world, order):
    own = Sound("own", "shot kind=snow_pea", (Tone(440, 0.1),))
    cues = Cues([own, *SOUNDS][::order], random.Random(0))
    assert cues.answer("shot", world.plant("snow_pea", 0, 0), {"projectile": "frost_pea"}) is own
    assert cues.answer("shot", world.plant("repeater", 1, 0), {"projectile": "pea"}).id == "shot"


def test_sounds_for_the_same_cue_take_turns():
    assert len({CUES.answer("groan", None, {}).id for _ in range(60)}) == 5
