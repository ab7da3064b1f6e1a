import cProfile
import dataclasses
import json
import os
import pstats

import numpy as np
import pytest

from pvz.core import RenderQueue, open_renderer
from pvz.game import SCREEN, Content, watch_world
from pvz.game.cli import SUBCOMMANDS, main
from pvz.game.mods.numbers import faults
from pvz.game.mods.values import type_faults
from pvz.game.testing import Game
from support.games import installed
from support.modding import EXAMPLES, file_of, png, write
from support.saving import pvz
from support.systems import link, needs_pipes

SUMMER = EXAMPLES / "long_summer"
VARIANT = 'like = "peashooter"\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><g id="a">{}</g></svg>'


def modded(folder, files):
    content = Content(mods=[write(folder / "mine", files)])
    assert content.plugins.all[-1].error is None
    return content


def refusal(folder, files):
    result = pvz("almanac", "--mods", write(folder / "mine", files))
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def test_the_example_adds_changes_and_plays():
    content = Content(mods=[SUMMER])
    assert (content.plants["wall_nut"].cost, content.plants["wall_nut"].health) == (25, 4000)
    assert list(content.plants)[: len(installed().plants)] == list(installed().plants)
    game = Game([("quick_pea", 5, 0)], content=content, stage="allotment")
    game.pin("buckethead", 5, 700)
    assert {event.data["damage"] for event in game.run(1000).events("hit")} == {12}
    assert len(game.events("shot")) in (12, 13, 14)
    assert '"event": "won"' in pvz("sim", "allotment", "--bot", "--mods", SUMMER).stdout


def test_files_as_people_save_and_type_them_give_the_same_plant(tmp_path):
    clean = modded(
        tmp_path / "a", {"plants/big_pea.toml": VARIANT + 'cycle = [50, 50]\nprojectile = "frost_pea"'}
    )
    typed = '\ufeffLike = " Peashooter"\r\nCYCLE = 50\r\nProjectile = "Frost-Pea"\r\n'
    litter = {"Plants/._Big-Pea.toml": b"\0\5", ".DS_Store": b"\0", "notes.txt": "hello", "run.py": "1/0"}
    rough = modded(tmp_path / "b", {"Plants/Big-Pea.TOML": typed, **litter})
    assert vars(rough.plants["big_pea"]) == vars(clean.plants["big_pea"])


def test_variants_build_on_each_other_and_on_changes(tmp_path):
    files = {
        "plants/a.toml": 'like = "b"\nhealth = 7',
        "plants/b.toml": VARIANT + "recharge = 9",
        "plants/peashooter.toml": "cost = 5",
        "projectiles/pea.toml": 'damage_kind = { shield = "Pierced" }\nlifetime = false',
    }
    content = modded(tmp_path, files)
    plant = content.plants["a"]
    assert (plant.name, plant.health, plant.recharge, plant.cost) == ("A", 7, 9, 5)
    assert content.find("projectile", "pea").damage_kind.shield == "pierced"


def numbers(kind):
    """Its fields, without what an earlier game cached on it."""
    return {field.name: getattr(kind, field.name) for field in dataclasses.fields(kind)}


def test_every_built_in_kind_can_be_restated_and_passes_the_checks_of_a_plugin(tmp_path):
    kinds = [kind for sort in installed().sorts for kind in installed().all(sort).values()]
    assert [fault for kind in kinds for fault in (*faults(kind, installed()), *type_faults(kind))] == []
    files = {
        file_of(kind): "\n".join(
            f"{name} = {json.dumps(value)}"
            for name, value in numbers(kind).items()
            if name != "id" and isinstance(value, int | float | str | tuple) and "None" not in repr(value)
        )
        for kind in kinds
    }
    content = modded(tmp_path, files)
    assert [numbers(content.find(kind.sort, kind.id)) for kind in kinds] == list(map(numbers, kinds))


def test_levels_can_be_changed_and_varied(tmp_path):
    content = modded(
        tmp_path, {"levels/1-4.toml": "sun = 900", "levels/hard.toml": 'like = "1-4"\nwaves = 30'}
    )
    changed, varied = content.level("1-4"), content.level("hard")
    assert (changed.sun, changed.gift, changed.parts) == (900, "shovel", installed().level("1-4").parts)
    assert (varied.sun, varied.gift, varied.parts["waves"]["count"]) == (900, "", 30)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("plants/x.toml", 'like = "peashoter"', "like: unknown plant 'peashoter'; did you mean 'peashooter'"),
        ("plants/walnut.toml", "cost = 1", "did you mean 'wall_nut'"),
        ("plants/x.toml", VARIANT + "cots = 1", "cots: unknown key 'cots'; did you mean 'cost'"),
        ("plants/x.toml", VARIANT + 'id = "y"', "the file's name is the id"),
        ("plants/x.toml", VARIANT + "cost = -1", "cost: should be from 0"),
        ("plants/x.toml", VARIANT + "cost = true", "cost: should not be true or false"),
        ("plants/x.toml", VARIANT + "cost = 1.5", "cost: should be a whole number"),
        ("plants/x.toml", VARIANT + "cycle = [9, 1]", "cycle: should go from low to high"),
        ("plants/x.toml", VARIANT + 'cycle = [9, "x"]', "cycle[2]: should be a whole number"),
        ("plants/x.toml", VARIANT + "volley = []", "volley: should have at least one number"),
        ("plants/x.toml", VARIANT + 'projectile = "peas"', "unknown projectile 'peas'; did you mean 'pea'"),
        ("plants/x.toml", VARIANT + 'terrain = ["soyl"]', "did you mean 'soil'"),
        ("plants/x.toml", VARIANT + "cost = “1”", "bad TOML"),
        ("plants/x.toml", VARIANT + "a = " + "[" * 5000, "nested too deeply"),
        ("plants/x.toml", VARIANT.encode("utf-16"), "save it with the encoding UTF-8"),
        ("plants/x.toml", "#" * 1_000_001, "at most 1,000,000 characters"),
        ("plants/x.toml", 'like = "x"', "unknown plant 'x'"),
        ("plants/x.toml.txt", VARIANT, "remove .txt"),
        ("plant/x.toml", VARIANT, "did you mean 'plants'"),
        ("x.toml", VARIANT, "move it into"),
        ("plants/é.toml", VARIANT, "use only a to z"),
        ("plants/repeater.toml", VARIANT, "'mine' was already added by 'plants'"),
        ("levels/1-1.toml", 'stage = "day"', "'mine' was already added by 'levels'"),
        ("levels/x.toml", 'stage = "dya"', "stage: unknown stage 'dya'; did you mean 'day'"),
        ("zombies/basic.toml", "speed = nan", "speed: should be from 0"),
        ("stages/x.toml", 'like = "day"\nrow_height = 400', "below the screen"),
        ("stages/x.toml", 'like = "day"\ndrop = [1]', "should have 9 numbers"),
        ("projectiles/melon.toml", "splash = { damage = -1 }", "splash.damage: should be from 0"),
        ("plants/x.toml", VARIANT + "width = 10", "width: should be from 1 to 9"),
        ("zombies/basic.toml", 'loot = ["diamnod"]', "did you mean 'diamond'"),
        ("mod.toml", "verison = 1", "did you mean 'version'"),
        ("plants/" + "a/" * 9 + "x.toml", VARIANT, "nested at most 8 deep"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_mistake_is_named_with_its_file(tmp_path, name, text, said):
    message = refusal(tmp_path, {name: text})
    assert said in message and name[:12] in message.replace("\\", "/")


def test_mistakes_are_reported_together(tmp_path):
    files = {"plants/x.toml": VARIANT + 'cost = "a"\nhealth = 0', "zombies/basic.toml": "boddy = 1"}
    assert len(refusal(tmp_path, files).splitlines()) == 3
    ring = {"plants/x.toml": 'like = "y"', "plants/y.toml": 'like = "x"'}
    assert "like each other" in refusal(tmp_path / "ring", ring)


SHEET = {"frames": {"a": {"frame": {"x": 30, "y": 0, "w": 20, "h": 20}}}, "meta": {"image": "a.png"}}


@pytest.mark.parametrize(
    ("art", "files", "said"),
    [
        ("art/b.png", {"art/a.png": png()}, "no file 'art/b.png'; did you mean 'art/a.png'"),
        ("art/a.png", {"art/a.png": png()[:50]}, "a.png"),
        ("art/a.png", {"art/a.png": png(20_000, 1)}, "limit"),
        ("art/a.json", {"art/a.json": json.dumps(SHEET), "art/a.png": png()}, "outside"),
        ("art/a.json", {"art/a.json": json.dumps(SHEET)}, "a.png"),
        ("art/a.svg", {"art/a.svg": SVG.format("<g>" * 200 + "</g>" * 200)}, "nested too deeply"),
        ("../out.png", {}, "outside the mod"),
        ("..\\\\out.png", {}, "outside the mod"),
        ("OUTSIDE/out.png", {}, "outside the mod"),
        ("art/a.toml", {"art/a.toml": 'base = "../../out.toml"'}, "outside the mod"),
        ("art/a.toml", {"art/a.toml": 'base = "pvz:plugins/../pyproject.toml"'}, "pyproject.toml"),
        ("art/a.svg", {"art/a.svg": SVG.format('<image href="../../out.png"/>')}, "outside the mod"),
        (
            "art/a.json",
            {"art/a.json": json.dumps(SHEET | {"meta": {"image": "../../out.png"}})},
            "outside the",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_art_is_refused_as_the_mod_loads(tmp_path, art, files, said):
    write(tmp_path, {"out.png": png(80, 80), "out.toml": "", "out.svg": SVG.format("")})
    plant = f'{VARIANT}art = "{art.replace("OUTSIDE", tmp_path.as_posix())}"'
    message = refusal(tmp_path, {"plants/x.toml": plant, **files})
    assert said in message and "x.toml: art:" in message


@pytest.mark.parametrize(
    ("name", "target"), [("plants/x.toml", "out/x.toml"), ("zombies", "out"), ("a.png", "no")]
)
def test_a_link_may_not_leave_the_mod(tmp_path, name, target):
    write(tmp_path, {"out/x.toml": "secret = 1", "mine/plants/y.toml": VARIANT})
    link(tmp_path / "mine" / name, tmp_path / target)
    message = refusal(tmp_path, {})
    assert f"{name}: this link leaves the mod" in message and "secret" not in message


@needs_pipes
def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(write(tmp_path / "mine", {"plants/y.toml": VARIANT}) / "plants/x.toml")
    assert "neither a file nor a folder" in refusal(tmp_path, {})


def test_a_broken_mod_in_the_users_folder_is_rolled_back_and_the_rest_load(tmp_path):
    files = {
        "bad/plants/wall_nut.toml": "cost = 1",
        "bad/plants/twin.toml": VARIANT,
        "bad/levels/x.toml": "sun = 1",
        "good/good/plants/twin.toml": VARIANT + "cost = 3",
        "packed.zip": b"PK",
    }
    write(tmp_path / "mods", files)
    result = pvz("almanac", "--json", "--data-dir", tmp_path)
    plants = json.loads(result.stdout)["plants"]
    assert (plants["wall_nut"]["cost"], plants["twin"]["cost"]) == (50, 3)
    assert "'bad' was left out" in result.stderr and "unpack it" in result.stderr


def test_mods_combine_in_any_order_unless_they_change_the_same_number(tmp_path):
    a, b, c = (
        write(tmp_path / name, {"plants/wall_nut.toml": text, f"plants/{name}.toml": VARIANT})
        for name, text in (("a", "cost = 1"), ("b", "health = 2"), ("c", "cost = 3"))
    )
    both = pvz("almanac", "--json", "--mods", b, "--mods", a, "--mods", a).stdout
    assert both == pvz("almanac", "--json", "--mods", tmp_path, "--disable", "c").stdout
    assert json.loads(both)["plants"]["wall_nut"] == {"cost": 1, "recharge": 3000, "health": 2}
    assert "cost: both 'a' and 'c' change it" in pvz("almanac", "--mods", c, "--mods", a).stderr


def test_every_command_that_loads_content_takes_mods():
    commands = [
        main,
        *(main.get_command(None, name) for name in SUBCOMMANDS if name not in ("plugins", "conform", "data")),
    ]
    commands += (each for name, each in main.get_command(None, "plugins").commands.items() if name != "new")
    assert [each.help for each in commands if "mods" not in {option.name for option in each.params}] == []


def test_a_replay_knows_its_mods(tmp_path):
    mod, replay = write(tmp_path / "mine", {"zombies/basic.toml": "body = 90"}), tmp_path / "replay"
    pvz("sim", "1-1", "--ticks", 2500, "--record", replay, "--mods", mod)
    same, without = pvz("replay", replay, "--check", "--mods", mod), pvz("replay", replay, "--check")
    assert (same.exit_code, same.stderr) == (0, "")
    assert without.exit_code == 1 and "'mine' is missing" in without.stderr
    write(mod, {"zombies/basic.toml": "body = 91"})
    assert "'mine' has changed" in pvz("replay", replay, "--check", "--mods", mod).stderr


def test_a_save_outlasts_the_absence_of_its_mods_stage_level_and_kinds(tmp_path):
    def sim(ticks, *options):
        return pvz("sim", "allotment", "--ticks", ticks, *options)

    save = tmp_path / "save"
    sim(300, "--save", save, "--mods", SUMMER)
    without = sim(300, "--resume", save, "--save", save)
    assert without.exit_code == 0 and "allotment, jogger" in without.stderr
    assert '"wave"' in sim(5000, "--resume", save).stdout
    resumed, straight = sim(900, "--resume", save, "--mods", SUMMER), sim(900, "--mods", SUMMER)
    assert resumed.stdout.splitlines()[-1] == straight.stdout.splitlines()[-1]


@pytest.mark.parametrize("backend", ["batched", "instanced"])
def test_a_mods_art_shows_and_adds_no_draw_call(tmp_path, backend):
    def draw(content):
        game = Game([("wall_nut", 2, 2), ("peashooter", 2, 3)], [("basic", 2, 500)], content=content).run(50)
        with open_renderer(SCREEN, backend=backend, headless=True, strict=True) as renderer:
            queue = RenderQueue()
            watch_world(renderer, game.world)(queue, 0)
            return renderer.draw(queue).draw_calls, renderer.read_pixels()

    calls, _ = draw(installed())
    modded_calls, pixels = draw(modded(tmp_path, {"plants/wall_nut.toml": 'art = "a.png"', "a.png": png()}))
    assert modded_calls == calls
    assert np.all(pixels[335:355, 230:250] == (255, 0, 255, 255))


def test_the_work_for_a_chain_of_levels_grows_with_its_length_and_no_faster(tmp_path):
    def calls(count):
        files = {f"levels/L-{n}.toml": f'like = "l_{n - 1}"\nafter = "L-{n - 1}"' for n in range(1, count)}
        mod = write(tmp_path / str(count), files | {"levels/L-0.toml": 'stage = "day"'})
        with cProfile.Profile() as profile:
            assert f"L-{count - 1}" in Content(mods=[mod]).levels
        return pstats.Stats(profile).total_calls

    calls(3)  # imports and caches
    short, middle, long = map(calls, (2, 102, 202))
    assert long - middle < 1.2 * (middle - short)


def test_a_mod_that_is_asked_for_but_switched_off_is_named(tmp_path):
    mod = write(tmp_path / "cheap", {"plants/wall_nut.toml": "cost = 1"})
    options = "--mods", mod, "--data-dir", tmp_path / "data"
    assert pvz("almanac", *options, "--disable", "cheap").stderr == ""
    pvz("plugins", "disable", "cheap", *options)
    assert "pvz plugins enable cheap" in pvz("almanac", *options).stderr
