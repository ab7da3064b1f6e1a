"""`pvz plugins new` and `pvz plugins check`, and the test helpers."""

import subprocess
import sys

import pytest

from pvz.core import load_image
from pvz.game.authoring import trials
from pvz.game.testing import Game, assert_same_picture
from support.games import installed
from support.modding import install, write
from support.pictures import solid
from support.saving import pvz
from support.systems import HAS_KERNEL

HEAD = f"""\
import random
from pathlib import Path
from pvz.core import Backend, FrameStats, hookimpl
from pvz.game import *
ART = Path({str(installed().plants["wall_nut"].art)!r})
seen = set()
class Mine(PlantKind):
    def tick(self, world, plant):
        {{tick}}
@hookimpl
def {{hook}}(registry):
    registry.add({{thing}})
"""
THING = 'Mine(id="mine", name="Mine", art=ART, cost=1)'


@pytest.fixture(autouse=True)
def own_imports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield
    for name in [name for name in sys.modules if name.startswith("pvz_")]:
        del sys.modules[name]


@pytest.mark.parametrize("options", [(), ("--zombie",)])
def test_a_new_package_passes_its_tests_and_the_check(options):
    assert pvz("plugins", "new", "Spring-Onion", *options).exit_code == 0
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd="Spring-Onion", check=True)
    result = pvz("plugins", "check", "Spring-Onion")
    assert result.exit_code == 0 and "note" not in result.stdout
    assert "drawn on naive, instanced, batched, cached" + ", software" * HAS_KERNEL in result.stdout


def test_a_new_backend_draws_what_ours_do(tmp_path, monkeypatch):
    pvz("plugins", "new", "paint", "--backend")
    monkeypatch.syspath_prepend(install(tmp_path / "paint", "paint", "pvz_paint"))
    game = Game([("peashooter", 2, 1)], [("conehead", 2, 300)]).run(220)
    assert_same_picture(game.picture("paint"), game.picture("naive"), share=0.995)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("mine", "already exists"),
        ("peashooter", "taken"),
        ("ui", "taken"),
        ("2 $x", "cannot be"),
        ("a/b", "cannot"),
    ],
)
def test_new_never_overwrites_and_refuses_bad_names(tmp_path, name, said):
    write(tmp_path, {"mine/README.md": "my own"})
    result = pvz("plugins", "new", name)
    assert result.exit_code == 2 and said in result.stderr
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["README.md", "mine"]
    assert (tmp_path / "mine/README.md").read_text() == "my own"


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"tick": "("}, "pvz_mine.py:9: SyntaxError"),
        ({"hook": "pvz_register_contnet"}, "did you mean 'pvz_register_content'"),
        ({"hook": "register"}, "unknown hook"),
        ({"thing": THING.replace('"mine"', '"wall_nut"')}, "pvz_mine.py:12: plant 'wall_nut' of 'mine' was"),
        ({"thing": THING.replace("=1", "=-1")}, "plant mine: cost: should be from 0"),
        ({"thing": THING.replace("=1", "='1'")}, "cost: should be of type int"),
        ({"thing": THING.replace("ART", "art_file(__file__)")}, "there is no file art/pvz_mine.toml"),
        ({"thing": THING.replace("=1", "=1, upgrades='walnut'")}, "did you mean 'wall_nut'"),
        ({"tick": "plant.helth += 1"}, "pvz_mine.py:9: plant mine: AttributeError"),
        ({"tick": "plant.timer = random.randrange(10**9)"}, "same seed went differently"),
        ({"tick": "plant.memory['a'] = 'half'"}, "does not load"),
        (
            {"tick": "world.sun += plant not in seen; seen.add(plant)"},
            "resumed from tick 20 went differently",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_check_finds_a_mistake_and_names_its_file(tmp_path, parts, said):
    text = HEAD.format(**{"tick": "pass", "hook": "pvz_register_content", "thing": THING} | parts)
    write(tmp_path, {"pvz_mine.py": text})
    result = pvz("plugins", "check", "pvz_mine.py")
    assert result.exit_code == 1
    assert any(line.startswith("pvz_mine.py:") and said in line for line in result.stdout.splitlines())


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("pvz_leek/art/leek.toml", "mouth.rotate", "muoth.rotate", "leek.toml: unknown part 'muoth'"),
        ("pvz_leek/levels/leek_demo.toml", "conehead", "conhead", "did you mean 'conehead'"),
        ("pyproject.toml", '"art/**/*"', '"art/*.toml"', "leek.svg would not be installed"),
        ("pyproject.toml", '= "pvz_leek"', '= "pvz_leak"', "pyproject.toml: ModuleNotFoundError"),
        ("pyproject.toml", "entry-points.pvz", "entry-points.pzv", "add [project.entry-points.pvz]"),
    ],
)
def test_check_finds_mistakes_in_a_packages_other_files(tmp_path, file, old, new, said):
    pvz("plugins", "new", "leek")
    path = tmp_path / "leek" / file
    path.write_text(path.read_text().replace(old, new))
    result = pvz("plugins", "check", "leek", "--backend", "naive")
    assert result.exit_code == 1 and said in result.stdout


MORE = (
    HEAD.split("class Mine")[0]
    + """
from pvz.core import Burst
class Brittle(PlantKind):
    def crushed(self, world, plant, crusher):
        plant.helth = 0
class Blank(Screen):
    id = "blank"
    def update(self):
        self.lable
@hookimpl
def pvz_register_content(registry):
    registry.add(THING)
"""
)


@pytest.mark.parametrize(
    ("thing", "said"),
    [
        ('Brittle(id="mine", name="Mine", art=ART, cost=1)', "pvz_mine.py:11: plant mine: AttributeError"),
        ("Blank", "pvz_mine.py:15: screen blank: AttributeError"),
        (
            'Effect("mine", bursts=(Burst(ART.with_suffix(".svg"), "nope", 1, (1, 1), (1, 1)),))',
            "group 'nope'",
        ),
        (
            'Ware(id="mine", name="Mine", art=ART.with_suffix(".svg"), picture="nope", price=1)',
            "group 'nope'",
        ),
    ],
    ids=["only a vehicle or a giant shows it", "screen", "effect", "ware"],
)
def test_check_finds_what_a_plain_game_would_not_show(tmp_path, thing, said):
    text = MORE.replace("THING", thing)
    write(tmp_path, {"pvz_mine.py": text.replace("_content", "_ui") if thing == "Blank" else text})
    result = pvz("plugins", "check", "pvz_mine.py", "--backend", "naive")
    assert result.exit_code == 1 and said in result.stdout


def test_check_finds_levels_that_wait_for_each_other(tmp_path):
    write(tmp_path, {f"mine/levels/{a}.toml": f'stage = "day"\nafter = "{b}"' for a, b in ("ab", "ba")})
    assert (
        "never be unlocked, since these wait for each other: a > b > a"
        in pvz("plugins", "check", "mine").stdout
    )


def test_what_needs_a_plant_or_a_level_is_tried_with_one():
    assert trials.play(installed(), ("projectile", "cob")), "the cannon never fired"
    assert "conveyor" in trials.start(installed(), ("part", "conveyor")).parts


def test_check_takes_a_mod(tmp_path):
    write(tmp_path, {"mine/plants/wall_nut.toml": "health = 0", "empty/notes.txt": ""})
    result = pvz("plugins", "check", "mine")
    assert result.exit_code == 1
    assert "mine/plants/wall_nut.toml: health: should be from 1" in result.stdout.replace("\\", "/")
    assert pvz("plugins", "check", "empty").exit_code == 2


def test_a_picture_is_written_on_request_and_then_compared(tmp_path, monkeypatch):
    red, file = solid((255, 0, 0), 8), tmp_path / "pictures/red.png"
    with pytest.raises(AssertionError, match="PVZ_UPDATE_PICTURES=1"):
        assert_same_picture(red, file)
    with monkeypatch.context() as patch:
        patch.setenv("PVZ_UPDATE_PICTURES", "1")
        assert_same_picture(red, file)
    assert_same_picture(solid((252, 0, 0), 8), file)
    with pytest.raises(AssertionError, match="64 of 64 pixels"):
        assert_same_picture(solid((251, 0, 0), 8), file)
    assert load_image(file.with_name("red.actual.png"))[0, 0, 0] == 251
    drawn, stored, mark = load_image(file.with_name("red.difference.png"))[0, ::8, :3].tolist()
    assert (drawn, stored, mark) == ([251, 0, 0], [255, 0, 0], [255, 0, 255])
    monkeypatch.setenv("PVZ_UPDATE_PICTURES", "1")
    for red, stored in ((253, 255), (200, 200)):  # a picture that still passes is left alone
        assert_same_picture(solid((red, 0, 0), 8), file)
        assert load_image(file)[0, 0, 0] == stored
    assert list(file.parent.iterdir()) == [file]
