"""What a program can ask of a map, and what it is told about a faulty one."""

import base64
import re
import zlib

import pytest

from pvz.core import PvzError, TileMap
from support.art import edit_json, write


def edited(path, old, new):
    text, count = re.subn(old, new, path.read_text(encoding="utf-8"), count=1, flags=re.DOTALL)
    assert count
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_objects_templates_and_properties(samples, renderer, suffix):
    level = TileMap(renderer.images, samples / f"orthogonal{suffix}")
    assert (level.size, level.tile_size, level.bounds) == ((7, 6), (8, 8), (0, 0, 56, 48))
    assert level.layer("upper/trees").groups == ("upper",) and not level.layer("hidden").visible
    wall, _, chest, big, _, door, polygon, point, ellipse, line = level.objects
    assert (wall.kind, wall.box, wall.properties) == ("wall", (8, 16, 16, 24), {"solid": True, "worth": 3})
    assert wall.tile is level.tiles[2] and wall.tile.shapes[0].box == (1, 2, 7, 5)
    assert (chest.name, chest.kind, chest.box) == ("chest", "loot", (37, 28, 43, 32))
    assert (big.name, big.size, big.properties) == ("big", (12, 8), {"gold": 9, "locked": True})
    assert (door.kind, door.shape, door.box, door.centre) == ("exit", "rectangle", (4, 20, 10, 24), (7, 22))
    assert door.properties == {
        "to": samples / "sets/one.png",
        "key": chest.id,
        "tint": (1, 0, 0, 128 / 255),
        "none": "",
        "speed": 1.5,
        "says": "a\né",
    }
    assert polygon.points == ((1, 2), (5, 2), (1, -1)) and point.position == (3, 4)
    assert [each.shape for each in (point, ellipse, line)] == ["point", "ellipse", "polyline"]


def test_properties_of_a_class_and_lists(samples, renderer):
    nested = """<properties><property name="a" type="class"><properties>
        <property name="b" type="int" value="2"/></properties></property>
        <property name="unset" type="color" value=""/>
        <property name="c" type="list"><item type="float" value="1.5"/></property></properties><tileset"""
    level = TileMap(renderer.images, edited(samples / "left-up.tmx", "<tileset", nested))
    assert level.properties == {"a": {"b": 2}, "unset": None, "c": [1.5]}


@pytest.mark.parametrize("name", ["orthogonal", "isometric", "staggered", "hexagonal", "infinite"])
def test_each_cell_is_found_under_its_middle(samples, renderer, name):
    level = TileMap(renderer.images, samples / f"{name}.tmx")
    ground = level.layer("ground")
    for cell in [(column, row) for column in range(-5, 8) for row in range(-5, 7)]:
        middle = ground._lattice.corners(*cell) + complex(*level.tile_size) / 2
        for way in 0, 2.9, -2.9, 1.4j, -1.4j:
            assert ground.cell_at(((middle + way).real, (middle + way).imag)) == cell
    assert (ground[-1, -1] is not None) == (name == "infinite") and ground.tile_at((1e9, 0)) is None
    if name == "infinite":
        assert level.bounds == (-32, -32, 64, 32)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", [".tmx", ".tmj"])
def test_a_map_as_windows_saves_it(samples, renderer, suffix, encoding):
    path = edited(samples / f"orthogonal{suffix}", r"sets\\?/small", r"Sets\\\\Small")
    text = path.read_text(encoding="utf-8").replace(' encoding="UTF-8"', "")
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert TileMap(renderer.images, path).objects[5].properties["says"] == "a\né"


def test_what_is_not_supported_is_named(samples, renderer, capsys):
    path = edited(samples / "orthogonal.tmx", "<point/>", "<text>hello</text>")
    edited(
        edited(path, "<ellipse/>", "<capsule/>"), 'name="ground"', 'name="ground" mode="screen" wobble="1"'
    )
    assert TileMap(renderer.images, path).objects[7].text == "hello"
    said = capsys.readouterr().err
    assert all(words in said for words in ("text objects", "'capsule'", "blend mode 'screen'", "'wobble'"))


BOMB = base64.b64encode(zlib.compress(bytes(10**7))).decode()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"orthogonal"', '"oblique"', "orientation 'oblique' is not supported"),
        ('"gzip"', '"zstd"', "zstd compression is not supported"),
        ('"gzip">.*</data>', f'"zlib">{BOMB}</data>', "more tiles where 42 belong"),
        ('"gzip">.*</data>', '"zlib">AAAA</data>', "layer 'ground' is malformed"),
        ("<data.*</data>", f'<data encoding="csv">{"99," * 42}</data>', "tile 99 is in no tileset"),
        ('(name="ground") width="7"', r'\1 width="99999999"', "limit of 67,108,864 cells"),
        ("small.tsx", "gone.tsx", "cannot read .*gone.tsx"),
        ("tall.png", "gone.png", "cannot read .*gone.png"),
        ('<image source="sets/tall.png"[^>]*', '<image format="png"><data/></image', "embedded images"),
        ('tilewidth="8"', 'tilewidth="0"', "its tiles are 0x8"),
        ("</map>", "", "not valid XML"),
        ("<map.*", "<tileset/>", "holds a tileset, not a Tiled map"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_map_is_explained_and_leaves_nothing(samples, renderer, old, new, words):
    with pytest.raises(PvzError, match=words):
        TileMap(renderer.images, edited(samples / "left-up.tmx", old, new))
    assert not len(renderer.images)


@pytest.mark.filterwarnings("error")
def test_no_value_of_a_wrong_sort_gives_a_traceback(samples, renderer):
    path = samples / "orthogonal.tmj"
    text = path.read_text(encoding="utf-8")
    places = list(re.finditer(r'(?<=":)("[^"]*"|[\w.-]+)', text))
    for at, place in enumerate(places[::2]):
        wrong = ("null", '"x"', "-1", "[]", "1e99", "NaN", "{}")[at % 7]
        path.write_text(text[: place.start()] + wrong + text[place.end() :], encoding="utf-8")
        try:
            level = TileMap(renderer.images, path)
        except PvzError as error:
            assert str(samples) in str(error)
        else:
            level.close()
    for other in "[]", "3", "", "{}", "[" * 9999:
        with pytest.raises(PvzError, match=r"other\.json"):
            TileMap(renderer.images, write(samples / "other.json", other))


def test_misuse_is_explained(samples, renderer):
    path = edit_json(samples / "left-up.tmj", lambda map: map["layers"].extend(map["layers"][:]))
    level, other = (TileMap(renderer.images, path) for _ in range(2))
    with pytest.raises(PvzError, match="names 2 layers"):
        level.layer("ground")
    for cell, tile, words in (
        ((7, 0), None, "no cell"),
        ((0.5, 0), None, "tile_at"),
        ((0, 0), other.tiles[1], "another"),
    ):
        with pytest.raises(PvzError, match=words):
            level.layers[0][cell] = tile


def test_whole_numbers_may_have_a_point(samples, renderer):
    path = samples / "orthogonal.tmj"
    plain = TileMap(renderer.images, path)
    path.write_text(re.sub(r'(":\d+)(?=,|\n)', r"\1.0", path.read_text(encoding="utf-8")), encoding="utf-8")
    assert [each.box for each in TileMap(renderer.images, path).objects] == [
        each.box for each in plain.objects
    ]
