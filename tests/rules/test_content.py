import ast
import importlib
import json
import os
import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest

import pvz.game
import pvz.plugins.plants
from pvz.core import PvzError, hookimpl
from pvz.game import Content, Part, PlantKind, World
from pvz.game.rules.level_file import parse_level
from pvz.game.rules.snapshot import restore, snapshot, state_hash
from support.games import Game, installed

PACKS = Path(pvz.plugins.plants.__file__).parents[1]
PEASHOOTER = installed().plants["peashooter"]


def plugin(*things):
    @hookimpl
    def pvz_register_content(registry):
        for thing in things:
            registry.add(thing)

    return SimpleNamespace(pvz_register_content=pvz_register_content)


MODULE = """
from dataclasses import replace
from pvz.core import hookimpl
from pvz.plugins.plants.peashooter import PEASHOOTER

@hookimpl
def {hook}(registry):
    registry.add(replace(PEASHOOTER, id="{name}_pea"))
    {then}
"""


def install(folder, name, hook="pvz_register_content", then=""):
    (folder / f"{name}-1.0.dist-info").mkdir(parents=True)
    (folder / f"{name}-1.0.dist-info/METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    (folder / f"{name}-1.0.dist-info/entry_points.txt").write_text(f"[pvz]\n{name} = mod_{name}\n")
    (folder / f"mod_{name}.py").write_text(MODULE.format(name=name, hook=hook, then=then))


def pvz_with(folders, *arguments):
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders))}
    return subprocess.run(
        [sys.executable, "-m", "pvz", *arguments], env=env, capture_output=True, text=True, check=True
    )


def test_installed_plugins_that_fail_are_named_and_rolled_back(tmp_path):
    install(tmp_path, "first")
    install(tmp_path, "halfway", then="raise RuntimeError('out of compost')")
    install(tmp_path, "last")
    install(tmp_path, "misspelt", hook="pvz_register_contnet")
    install(tmp_path, "twin", then="registry.add(PEASHOOTER)")
    install(tmp_path, "unparsable", then="(")
    errors = {
        each["name"]: each["error"]
        for each in json.loads(pvz_with([tmp_path], "plugins", "list", "--json").stdout)
        if not each["loaded"]
    }
    assert list(errors) == ["halfway", "misspelt", "twin", "unparsable"]
    assert "out of compost" in errors["halfway"]
    assert "did you mean 'pvz_register_content'" in errors["misspelt"]
    assert "'twin' was already added by 'plants'" in errors["twin"]
    almanac = pvz_with([tmp_path], "almanac", "--json")
    assert list(json.loads(almanac.stdout)["plants"])[-2:] == ["first_pea", "last_pea"]
    assert re.findall(r"plugin '(\w+)' was left out", almanac.stderr) == list(errors)


def test_install_order_does_not_change_the_game(tmp_path):
    folders = [tmp_path / "a", tmp_path / "b"]
    for folder in folders:
        install(folder, folder.name)
    forward, backward = (pvz_with(order, "almanac", "--json").stdout for order in (folders, folders[::-1]))
    assert forward == backward
    assert "b_pea" in forward


@pytest.mark.parametrize(
    ("thing", "said"),
    [
        ("pea", "cannot add 'pea'"),
        (PlantKind, "cannot add"),
        (replace(PEASHOOTER, id="Big Pea"), "lower snake case"),
        (type("Sun", (Part,), {"id": "sun"}), "key of level files"),
    ],
)
def test_a_wrong_thing_leaves_its_plugin_out(thing, said):
    assert said in Content({"mine": plugin(thing)}).plugins.all[-1].error


def test_the_catalogue_is_frozen():
    with pytest.raises(TypeError):
        installed().plants["mine"] = PEASHOOTER
    with pytest.raises(AttributeError):
        PEASHOOTER.cost = 0


def test_a_variant_is_a_few_numbers():
    content = Content({"mine": plugin(replace(PEASHOOTER, id="fast_pea", cycle=(40, 40)))})
    game = Game([("fast_pea", 2, 0)], content=content)
    game.pin("buckethead", 2, 700)
    assert len(game.run(1000).events("shot")) in (24, 25)


def test_a_kind_that_names_a_missing_one_gets_its_near_match():
    content = Content({"mine": plugin(replace(PEASHOOTER, id="odd_pea", projectile="peas"))})
    with pytest.raises(PvzError, match="unknown projectile 'peas'; did you mean 'pea'"):
        Game([("odd_pea", 2, 0)], content=content).run(200)


class Tithe(Part):
    id = "tithe"
    settings = ("every",)

    every: int = 100
    taken: int = 0

    def tick(self, world):
        if world.tick % self.every == 0:
            self.taken += 1


def test_a_save_outlives_the_absence_of_its_mod():
    modded = Content({"mine": plugin(replace(PEASHOOTER, id="my_pea"), Tithe)})
    world = (
        Game([("sunflower", 0, 0), ("my_pea", 1, 0)], content=modded, tithe=10, cards=["my_pea"])
        .run(55)
        .world
    )
    without = restore(installed(), snapshot(world))
    assert without.absent == ["my_pea", "tithe"]
    assert [plant.kind.id for plant in without.plants] == ["sunflower"]
    again = restore(modded, json.loads(json.dumps(snapshot(without))))
    assert again.parts["tithe"].taken == 5
    assert state_hash(again) == state_hash(world)


def private_imports(source, pack):
    """What a module of a built-in plugin takes from pvz that an outside plugin could not rely on."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules = [(alias.name, None) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules = [("pvz." * node.level + (node.module or ""), alias.name) for alias in node.names]
        else:
            continue
        for module, name in modules:
            if re.match(rf"pvz(?!\.plugins\.{pack}\b)", module):
                is_front = re.fullmatch(r"pvz\.(core|game|game\.ui)", module)
                public = getattr(importlib.import_module(module), "__all__", ()) if is_front else ()
                if name not in public:
                    yield module, name


@pytest.mark.parametrize("pack", sorted(path.parent.name for path in PACKS.glob("*/__init__.py")))
def test_built_in_plugins_import_only_public_names(pack):
    paths = (PACKS / pack).rglob("*.py")
    assert not [(path.name, *each) for path in paths for each in private_imports(path.read_text(), pack)]


@pytest.mark.parametrize(
    "line",
    [
        "import pvz.game.rules.rng",
        "from pvz.game import rules",
        "from pvz.game.rules.rng import Rng",
        "from pvz.plugins.zombies import BASIC",
    ],
)
def test_a_private_import_is_noticed(line):
    assert list(private_imports(line, "plants"))


def test_the_kernel_names_no_species():
    # One word is both: a layer of armour, and the zombie that has it.
    species = {*installed().plants, *installed().zombies} - {"balloon"}
    for path in (Path(pvz.game.__file__).parent / "rules").rglob("*.py"):
        strings = {
            node.value for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Constant)
        }
        assert not strings & species, path


def examples(page, language):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_manuals_plugin_works():
    module = ModuleType("example")
    module.__file__ = __file__
    exec(examples("rules.md", "python")[0], vars(module))
    game = Game(
        [("triplet", 0, 0), ("nettle", 1, 4)],
        [("basic", 0, 700), ("basic", 1, 360)],
        content=Content({"example": module}),
    )
    assert game.run(3000).world.outcome == "won"


def test_the_manuals_levels_send_their_waves():
    for text in examples("levels.md", "toml"):
        world = World.start(installed(), parse_level(tomllib.loads(text), installed()))
        assert world.progress.waves >= 8
