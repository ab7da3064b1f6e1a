"""A mod's art reads nothing outside the mod's folder."""

import base64

import pytest

from pvz.core import PvzError, load_image
from pvz.core.files import confine
from support.art import block, edit_json, pack, random_frames, rig, save, svg, write
from support.pictures import solid
from support.systems import link

FRAMES = random_frames(0, 2)


def linking(tag, address):
    return svg(f'<g id="a"><filter id="f"><{tag} href="{address}" width="9" height="9"/></filter></g>')


def embedding(text):
    return linking("image", "data:image/svg+xml;base64," + base64.b64encode(text.encode()).decode())


def relinked(path, suffix, target):
    link(path.with_suffix(suffix), target)
    return path


def renamed(path, image):
    return write(path, path.read_text().replace(path.with_suffix(".png").name, image))


WAYS_OUT = {
    "base": lambda mod: rig(mod, 'base = "../out.toml"'),
    "absolute base": lambda mod: rig(mod, f'base = "{mod.parent.as_posix()}/out.toml"'),
    "sheet": lambda mod: rig(mod, r"sheet = '..\out.json'"),
    "linked rig": lambda mod: link(mod / "a.png", "../out.png"),
    "linked drawing": lambda mod: relinked(rig(mod, ""), ".svg", "../out.svg"),
    "linked folder": lambda mod: link(mod / "art", "..") / "out.toml",
    "linked image": lambda mod: relinked(pack(mod / "a.json", FRAMES), ".png", "../out.png"),
    "json image": lambda mod: renamed(pack(mod / "a.json", FRAMES), "../out.png"),
    "plist image": lambda mod: renamed(pack(mod / "a.plist", FRAMES), "../out.png"),
    "xml image": lambda mod: renamed(pack(mod / "a.xml", FRAMES), "../out.png"),
    "page": lambda mod: pack(mod / "a.json", FRAMES, related_multi_packs=["../out.json"]),
    "svg image": lambda mod: write(mod / "a.svg", linking("image", "%2e%2e/out.png")),
    "svg file address": lambda mod: write(mod / "a.svg", linking("image", (mod.parent / "out.png").as_uri())),
    "svg filter": lambda mod: write(mod / "a.svg", linking("feImage", f"{mod.parent}/out.png")),
    "svg in svg": lambda mod: write(mod / "a.svg", embedding(linking("image", "../out.png"))),
}


@pytest.fixture
def mod(tmp_path):
    rig(tmp_path, "", "a", name="out")
    pack(tmp_path / "out.json", FRAMES)
    (tmp_path / "mod").mkdir()
    return tmp_path / "mod"


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize("confined", [False, True])
def test_only_a_confined_folder_refuses_a_way_out(mod, puppets, way, confined):
    path = WAYS_OUT[way](mod)
    if confined:
        confine(mod)
        with pytest.raises(PvzError, match="outside the mod's folder"):
            puppets.clip(path)
    else:
        assert puppets.clip(path) == 0


def test_a_mod_reads_its_own_files_through_a_link_to_it(mod, puppets):
    confine(link(mod.parent / "alias", mod))
    rig(mod / "bodies", "", block("a"), name="body")
    pack(mod / "sheet.json", FRAMES)
    edit_json(mod / "sheet.json", lambda sheet: sheet["meta"].update(image="bodies/../sheet.png"))
    variant = rig(mod.parent / "alias" / "art", 'base = "../bodies/body.toml"')
    assert [puppets.clip(variant), puppets.clip(mod / "sheet.json")] == [0, 1]


def test_a_mod_may_dress_a_body_of_the_games_own(mod, puppets):
    confine(mod)
    assert "walk" in puppets.durations(rig(mod, 'base = "pvz:plugins/zombies/art/basic.toml"'))
    with pytest.raises(PvzError, match="not under pvz:plugins/"):
        puppets.durations(rig(mod, 'base = "pvz:plugins/../pyproject.toml"', name="other"))


def test_a_link_is_never_taken_from_the_working_folder(mod, monkeypatch):
    monkeypatch.chdir(save(mod.parent / "here.png", solid((1, 2, 3), 2)).parent)
    with pytest.raises(PvzError, match=r"mod.here\.png"):
        load_image(write(mod / "a.svg", linking("image", "here.png")))
