"""The user's fonts, and the engine's."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from fontTools.ttLib import TTCollection, TTFont

from pvz.core import Art, PvzError, RenderQueue, Text, open_renderer
from pvz.core.art import rasteriser
from support.art import frame_of
from support.fonts import bitmap, pixel_font
from support.processes import script

SHIPPED = Path(rasteriser.FONT).parent
DRAWERS = [
    ("software", "auto"),
    ("naive", "gl21"),
    ("cached", "es2"),
    ("batched", "es2"),
    ("instanced", "core"),
]


@pytest.fixture(scope="module")
def dots(tmp_path_factory):
    return pixel_font(tmp_path_factory.mktemp("fonts") / "Döts 8.ttf")


@pytest.fixture
def screen():
    with open_renderer((32, 48), backend="software", headless=True) as renderer:
        yield renderer


def two_lines(scale):
    """ "FX\\nX" at (2, 3), in a picture of 16 by 24."""
    expected = np.zeros((24, 16), bool)
    for letter, left, top in (("F", 2, 4), ("X", 6, 4), ("X", 2, 12)):
        expected[top : top + 5, left : left + 3] = bitmap(letter)
    return 255 * expected.repeat(scale, 0).repeat(scale, 1)


@pytest.mark.parametrize(("backend", "gl"), DRAWERS)
def test_a_pixel_font_is_exact_on_every_backend(dots, queue, backend, gl):
    with open_renderer(
        (16, 24), backend=backend, gl=gl, headless=True, strict=True, window=(80, 120)
    ) as renderer:
        text = Text(Art(renderer.images, renderer.scale), dots, filter="nearest")
        text.draw(queue, "FX\nX", (2.3, 2.6), size=8)
        renderer.draw(queue)
        assert np.array_equal(renderer.read_pixels()[..., 0], two_lines(5))


@pytest.mark.parametrize("name", ["a.otf", "a.ttc", "A.TTF"])
def test_every_format_at_twice_its_size(screen, queue, tmp_path, name):
    path = pixel_font(tmp_path / name)
    if name == "a.ttc":
        (collection := TTCollection()).fonts.append(TTFont(path))
        collection.save(path := tmp_path / "all.ttc")
    text = Text(Art(screen.images), str(path), filter="nearest")
    text.draw(queue, "FX\nX", (4, 6), size=16)
    assert text.measure("FX\nX", 16) == (16, 32)
    screen.draw(queue)
    assert np.array_equal(screen.read_pixels()[..., 0], two_lines(2))


def test_a_pixel_fonts_outline_is_a_pixel_all_round(screen, queue, dots):
    Text(Art(screen.images), dots, filter="nearest").draw(queue, "X", (2, 1), size=8, outline=(1, 0, 0, 1))
    screen.draw(queue)
    red, green, *_ = np.moveaxis(screen.read_pixels()[:9, :7], 2, 0)
    assert np.array_equal(red, np.pad(np.full((7, 5), 255), 1))
    assert np.array_equal(green, np.pad(255 * bitmap("X"), 2))


def test_what_a_font_lacks_comes_from_the_next(art, dots):
    comfortaa = SHIPPED / "Comfortaa-Bold.ttf"
    assert Text(art, dots).measure("Fa", 8)[0] == pytest.approx(4 + Text(art).measure("a", 8)[0])
    second = Text(art, comfortaa).measure("a", 8)[0]
    assert Text(art, [dots, comfortaa]).measure("Fa", 8)[0] == pytest.approx(4 + second)


def test_a_font_that_was_saved_again_is_read_again(art, tmp_path):
    path = pixel_font(tmp_path / "a.ttf")
    assert Text(art, path).measure("X", 8)[0] == 4
    path.write_bytes(Path(rasteriser.FONT).read_bytes())
    assert Text(art, path).measure("X", 8)[0] == Text(art).measure("X", 8)[0] != 4


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: b"", "not TrueType or OpenType"),
        (lambda data: b"<!doctype html>", "not TrueType or OpenType"),
        (lambda data: b"wOF2" + data, "WOFF"),
        (lambda data: b"PK\3\4" + data, "unpack it"),
        (lambda data: b'info face="Dots"', "bitmap font"),
        (lambda data: data[:30], "cut short"),
        (lambda data: data[:-20], "cut short"),
        (lambda data: data.replace(b"glyf", b"EBDT"), "only bitmaps"),
        (lambda data: data.replace(b"cmap", b"lost"), "damaged"),
        (lambda data: data.replace(b"loca", b"lost"), "damaged"),
        (lambda data: data[:200] + bytes(len(data)), "damaged"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(art, dots, tmp_path, change, words):
    (path := tmp_path / "bad.ttf").write_bytes(change(dots.read_bytes()))
    with pytest.raises(PvzError, match=f"{re.escape(str(path))}.*{words}"):
        Text(art, path)


def test_bad_arguments(art, tmp_path):
    with pytest.raises(PvzError, match=r"cannot read .*absent\.ttf"):
        Text(art, tmp_path / "absent.ttf")
    with pytest.raises(PvzError, match="'nearest'"):
        Text(art, filter="neares")


def test_a_font_with_random_damage_draws_or_is_refused(art, dots, tmp_path):
    chance, outcomes = random.Random(1), set()
    for _ in range(150):
        data = bytearray(dots.read_bytes())
        for _ in range(4):
            data[chance.randrange(len(data))] = chance.randrange(256)
        (path := tmp_path / "worn.ttf").write_bytes(data)
        try:
            Text(art, path).draw(RenderQueue(), "FX X", (0, 0), outline=(0, 0, 0, 1), width=20)
            outcomes.add("drawn")
        except PvzError:
            outcomes.add("refused")
    assert outcomes == {"drawn", "refused"}


def test_the_engines_fonts_cover_five_languages_and_names_in_their_scripts(art):
    latin = "ÄÖÜäöüßẞ„“¿¡ÁÉÍÑÓÚáéíñóú«»…€ŁąćęńśźżčřšžğİışőűțễÅø"
    cyrillic, han = (map(chr, range(*ends)) for ends in ((0x400, 0x460), (0x4E00, 0x9FA6, 7)))
    assert (
        Text(art).missing("".join((latin, *cyrillic, "№", *han, "喆玥堃\uff0c。、《》\uff01\uff1f·—"))) == ""
    )
    assert Text(art).missing("a한\U0010fffd한ᚠ") == "한\U0010fffdᚠ"


def test_no_glyph_is_blank_or_cut_off(art, images, queue):
    Text(art).draw(queue, "jÅ&ЖщЙ僵蝙喆שلا★", (0, 0), size=31, outline=(0, 0, 0, 1))
    for image in frame_of(queue, images, (900, 100)).images:
        alpha = images[image][..., 3]
        assert alpha.max() == 255 and alpha.sum() == alpha[1:-1, 1:-1].sum()


def test_nothing_is_loaded_before_it_is_needed():
    script("""
        import sys
        from pvz.core import Art, Text
        from pvz.core.images import Images

        opened = []
        sys.addaudithook(lambda event, given: event == "open" and opened.append(str(given[0])))
        fonts = lambda: [path[-10:] for path in opened if path.endswith((".ttf", ".otf"))]
        assert "uharfbuzz" not in sys.modules
        text = Text(Art(Images()))
        assert len(text.wrap("Grüße, señor! It's plain.", width=80)) == 3
        assert fonts() == ["egular.ttf"] and not {"uniseg", "PIL"} & set(sys.modules)
        text.measure("僵尸")
        assert fonts() == ["egular.ttf", "common.otf"]
    """)
