"""Mods as they travel: in folders of any name, in zips, and with one requiring another."""

import json
import stat
import unicodedata
import zipfile

import pytest

from pvz.core.art.native import NativeRasteriser
from pvz.game import Content
from pvz.game.mods import archive
from support.art import block, svg
from support.modding import EXAMPLES, png, write
from support.saving import pvz

VARIANT = 'like = "peashooter"\n'
LEEK = {"plants/leek.toml": VARIANT + 'cost = 7\nart = "art/poireau é.png"', "art/poireau é.png": png()}


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def zipped(path, files, **fields):
    with zipfile.ZipFile(path, "w") as opened:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            for field, value in fields.items():
                setattr(entry, field, value)
            opened.writestr(entry, text)
    return path


def verdicts(*paths, **options):
    """Each mod's error, in the order of loading."""
    return {each.name: each.error for each in Content(mods=paths, **options).plugins.all if not each.built_in}


def costs(*options):
    result = pvz("almanac", "--json", *options)
    assert result.exit_code == 0, result.stderr
    return {name: plant["cost"] for name, plant in json.loads(result.stdout)["plants"].items()}


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (under("Zombies", LEEK), "Zombies"),
        (under("Level", LEEK | {"mod.toml": ""}), "Level"),
        (under("Zombies/Zombies", LEEK), "Zombies"),
        (under("Plants/kitchen", LEEK), "kitchen"),
        (LEEK, "mods"),
        (LEEK | {"mod.toml": ""}, "mods"),
    ],
)
def test_a_mod_in_a_folder_named_like_a_sort_loads_and_so_do_the_others(tmp_path, files, name):
    mods = write(tmp_path / "mods", files | {"other/plants/twin.toml": VARIANT})
    zipped(mods / "third.zip", {"plants/third.toml": VARIANT})
    assert verdicts(mods) == dict.fromkeys([name, "other", "third"])
    assert costs("--data-dir", tmp_path)["leek"] == 7


def test_a_folder_of_kinds_may_have_folders_of_its_own(tmp_path):
    files = {"plants/a.toml": VARIANT, "levels/zombies/b.toml": 'stage = "day"', "art/plants/c.toml": "?"}
    assert "b" in Content(mods=[write(tmp_path / "mine", files)]).levels


def test_a_folder_without_a_mod_is_named(tmp_path):
    result = pvz("almanac", "--mods", write(tmp_path, {"notes/plan.txt": ""}))
    assert f"there is no mod in {tmp_path}" in result.stderr


def test_names_of_art_are_found_as_windows_and_macos_find_them(tmp_path):
    drawing = svg('<g id="a"><image href="PIECES\\Café.PNG" width="9" height="9"/></g>')
    files = {
        "plants/a.toml": VARIANT + 'art = "art/Bête.toml"',
        "Art/bête.toml": 'base = "pvz:plugins/Zombies/art/Basic.toml"',
        "Art/BÊTE.svg": drawing,
        "Art/pieces/café.png": png(),
    }
    mod = write(tmp_path / "mine", {unicodedata.normalize("NFD", name): each for name, each in files.items()})
    assert Content(mods=[mod]).plants["a"].art.is_file()
    assert pvz("preview", "a", "--mods", mod, "--out", tmp_path / "a.png").exit_code == 0


def test_a_name_that_could_be_either_of_two_files_is_refused(tmp_path):
    files = {"plants/a.toml": VARIANT + 'art = "Ab.png"', "ab.png": png(), "AB.png": png()}
    if len(list(write(tmp_path / "mine", files).glob("*.png"))) == 1:
        pytest.skip("this file system cannot hold both")
    assert "could be AB.png or ab.png" in verdicts(tmp_path)["mine"]


def test_loading_a_mod_draws_none_of_its_art(tmp_path, monkeypatch):
    monkeypatch.delattr(NativeRasteriser, "svg")
    files = {"plants/a.toml": VARIANT + 'art = "a.svg"', "stages/day.toml": 'art = "a.svg"'}
    mod = write(tmp_path / "mine", files | {"a.svg": svg(block("a", fill="#123457"))})
    assert pvz("sim", "1-1", "--ticks", 1, "--mods", mod).exit_code == 0


def as_macos_packs(path):
    """Decomposed UTF-8 names without the flag that says so, and a twin of each file."""
    files = under("kitchen", LEEK) | under("__MACOSX/kitchen", {"plants/._leek.toml": b"\0\5"})
    zipped(path, {name.replace("é", "@@@"): each for name, each in files.items()} | {"kitchen/.DS_Store": ""})
    path.write_bytes(path.read_bytes().replace(b"@@@", unicodedata.normalize("NFD", "é").encode()))


PACKERS = {
    "plain": lambda path: zipped(path, LEEK),
    "wrapped": lambda path: zipped(path, {"kitchen/": "", **under("kitchen", LEEK)}),
    "wrapped twice": lambda path: zipped(path, under("kitchen-main/kitchen", LEEK)),
    "macOS": as_macos_packs,
    "PowerShell": lambda path: zipped(
        path, {name.replace("/", "\\"): each for name, each in under("kitchen", LEEK).items()}
    ),
}


@pytest.mark.parametrize("packer", PACKERS)
def test_a_zip_is_a_mod_however_it_was_packed(tmp_path, packer):
    PACKERS[packer](path := tmp_path / "kitchen.ZIP")
    assert verdicts(path) == {"kitchen": None}
    assert costs("--mods", path)["leek"] == 7


def test_a_mistake_in_a_zip_is_named_by_its_place_there(tmp_path):
    path = zipped(tmp_path / "pack.zip", {"kitchen/plants/leek.toml": VARIANT + "\ncots = 1"})
    result = pvz("almanac", "--mods", path)
    place = path / "kitchen" / "plants" / "leek.toml"
    assert result.exit_code == 2
    assert result.stderr == f"pvz: {place}: cots: unknown key 'cots'; did you mean 'cost'? (line 3)\n"


@pytest.mark.parametrize(
    ("files", "fields", "said"),
    [
        ({"../out.toml": ""}, {}, "leads outside"),
        ({"a\\..\\..\\out.toml": ""}, {}, "leads outside"),
        ({"OUT/out.toml": ""}, {}, "leads outside"),
        ({"C:out.toml": ""}, {}, "leads outside"),
        ({"art/nul.png": ""}, {}, "Windows"),
        ({"art": ".."}, {"external_attr": (stat.S_IFLNK | 0o777) << 16}, "is a link"),
        ({"plants/a.toml": "", "Plants/A.toml": ""}, {}, "twice"),
        ({"plants": "", "plants/a.toml": ""}, {}, "cannot unpack"),
        ({"a.png": ""}, {"compress_type": zipfile.ZIP_BZIP2}, "unusual"),
        ({"a/" * 20 + "b": ""}, {}, "too deep"),
        ({"a.png": bytes(2**21)}, {"compress_type": zipfile.ZIP_DEFLATED}, "at most 1 MiB"),
        ({"holiday.png": ""}, {}, "no mod in it"),
        ({"plants/a.toml": VARIANT + 'art = "../../pack.zip"'}, {}, "outside the mod"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_and_writes_nothing_outside(tmp_path, monkeypatch, files, fields, said):
    monkeypatch.setattr(archive, "MAX_BYTES", 2**20)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    files = {name.replace("OUT", tmp_path.as_posix()): each for name, each in files.items()}
    error = verdicts(zipped(tmp_path / "pack.zip", files, **fields))["pack"]
    assert said in error and "pack.zip" in error
    assert not list(tmp_path.rglob("out.toml"))


def test_a_zip_that_is_cut_short_or_damaged_is_refused(tmp_path):
    whole = zipped(tmp_path / "a.zip", LEEK).read_bytes()
    files = {"a.zip": whole[:-30], "b.zip": whole.replace(b"cost = 7", b"cost = 8")}
    errors = verdicts(write(tmp_path, files))
    assert ["not a whole zip" in errors[name] for name in "ab"] == [True, True]


def test_a_mod_is_packed_installed_replaced_and_removed_and_nothing_is_lost(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data, mod = ("--data-dir", tmp_path / "data"), write(tmp_path / "kitchen", LEEK | {".git/HEAD": ""})
    assert pvz("plugins", "pack", mod, *data).exit_code == 0
    first = (tmp_path / "kitchen.zip").read_bytes()
    assert pvz("plugins", "install", "kitchen.zip", *data).exit_code == 0
    assert pvz("plugins", "pack", tmp_path / "data/mods/kitchen", *data).exit_code == 0
    assert (tmp_path / "kitchen.zip").read_bytes() == first and b".git" not in first

    write(mod, {"plants/leek.toml": VARIANT + "cost = -1"})
    for command in ("pack", "install"):
        assert "cost: should be from 0" in pvz("plugins", command, mod, *data).stderr
    assert costs(*data)["leek"] == 7 and (tmp_path / "kitchen.zip").read_bytes() == first

    write(mod, {"plants/leek.toml": VARIANT + "cost = 8"})
    assert pvz("plugins", "install", mod, *data).exit_code == 0
    assert costs(*data)["leek"] == 8
    assert "did you mean 'kitchen'" in pvz("plugins", "remove", "kichen", *data).stderr
    assert pvz("plugins", "remove", "kitchen", *data).exit_code == 0
    assert not list((tmp_path / "data/mods").iterdir())
    kept = sorted((tmp_path / "data/removed_mods").rglob("leek.toml"))
    assert ["cost = 7" in kept[0].read_text("utf-8"), "cost = 8" in kept[1].read_text("utf-8")] == [
        True,
        True,
    ]


def test_packing_never_writes_over_another_file(tmp_path):
    out = zipped(tmp_path / "photos.zip", {"holiday.png": ""})
    before = out.read_bytes()
    assert pvz("plugins", "pack", EXAMPLES / "long_summer", "--out", out).exit_code == 2
    assert out.read_bytes() == before


def test_a_mod_that_would_stop_an_installed_one_is_not_installed(tmp_path):
    write(tmp_path, {"data/mods/z/plants/wall_nut.toml": "cost = 1", "a/plants/wall_nut.toml": "cost = 2"})
    result = pvz("plugins", "install", tmp_path / "a", "--data-dir", tmp_path / "data")
    assert result.exit_code == 2 and "both 'a' and 'z' change it" in result.stderr
    assert [each.name for each in (tmp_path / "data/mods").iterdir()] == ["z"]


BASE = {"mod.toml": "version = 1.10", "plants/leek.toml": VARIANT, "plants/wall_nut.toml": "cost = 1"}
PATCH = {"plants/big_leek.toml": 'like = "leek"', "plants/wall_nut.toml": "cost = 2"}


@pytest.mark.parametrize(
    "requires",
    ['"z-base"', '["Z Base >= 1.9, < 2", "pvz >= 0.2", "plants"]', "{ z_base = 1.2 }", '["middle"]'],
)
def test_a_mod_loads_after_what_it_requires_and_may_override_it(tmp_path, requires):
    files = under("z_base", BASE) | under("a", PATCH | {"mod.toml": f"requires = {requires}"})
    write(tmp_path, files | {"middle/mod.toml": 'requires = ["z_base"]'})
    assert next(iter(verdicts(tmp_path))) == "z_base"
    assert costs("--mods", tmp_path)["wall_nut"] == 2
    listed = pvz("plugins", "list", "--mods", tmp_path).stdout
    assert "overrides the cost that 'z_base' gives plant wall_nut" in listed and "z_base 1.10" in listed


@pytest.mark.parametrize(
    ("requires", "disabled", "said"),
    [
        ('["z_base >= 2"]', (), "'z_base' should be >= 2, but is 1.10"),
        ('["pvz >= 99"]', (), "'pvz' should be >= 99"),
        ('["z_bsae"]', (), "did you mean 'z_base'"),
        ('["z_base"]', ("z_base",), "'z_base' is switched off"),
        ('["z_base => 1"]', (), "is not a range of versions"),
        ('["a"]', (), "require each other"),
        ("[3]", (), "3 is not a name"),
    ],
)
def test_a_requirement_that_is_not_met_leaves_only_that_mod_out(tmp_path, requires, disabled, said):
    write(tmp_path, under("z_base", BASE) | {"a/mod.toml": f'about = "x"\nrequires = {requires}'})
    errors = verdicts(tmp_path, disabled=disabled)
    assert said in errors["a"] and "mod.toml: requires: " in errors["a"] and errors["a"].endswith("(line 2)")
    assert errors["z_base"] is None
