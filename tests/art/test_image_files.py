import base64
import gzip
import json
import os
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from pvz.core import PvzError, load_image
from support.art import SAMPLES, block, needs_samples, save, svg, write
from support.pictures import gradient, solid
from support.systems import needs_pipes

RED = [255, 0, 0, 255]


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(row=b"\x80", size=(1, 1), depth=8, color=0, extra=b""):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, color, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", zlib.compress(b"\0" + row)) + chunk(b"IEND")


def loaded(path, data):
    path.write_bytes(data)
    return load_image(path)


@needs_samples
def test_all_of_pngsuite():
    expected = json.loads(gzip.decompress((SAMPLES / "pngsuite" / "expected_rgba8.json.gz").read_bytes()))
    assert len(expected) > 150
    for name, values in expected.items():
        right = np.reshape(values, (-1, 4))
        error = abs(load_image(SAMPLES / "pngsuite" / name).reshape(-1, 4) - right)
        error[right[:, 3] == 0, :3] = 0
        assert error.max() <= 2, name


@pytest.mark.parametrize(
    ("depth", "color", "row", "key", "expected"),
    [
        (16, 0, "8001 8002", "8001", [[128, 128, 128, 0], [128, 128, 128, 255]]),
        (16, 2, "1001 2002 3003 1001 2002 3004", "1001 2002 3003", [[16, 32, 48, 0], [16, 32, 48, 255]]),
        (4, 0, "5f", "0005", [[85, 85, 85, 0], [255, 255, 255, 255]]),
        (2, 0, "b0", "0002", [[170, 170, 170, 0], [255, 255, 255, 255]]),
    ],
)
def test_a_clear_colour_is_matched_at_the_files_own_depth(tmp_path, depth, color, row, key, expected):
    data = png(bytes.fromhex(row), (2, 1), depth, color, chunk(b"tRNS", bytes.fromhex(key)))
    assert loaded(tmp_path / "a.png", data)[0].tolist() == expected


# The faults of PngSuite's x*.png files, and files cut short.
CORRUPT = {
    "signature": b"\x09" + png()[1:],
    "added_cr": png().replace(b"\n", b"\r\n"),
    "lost_cr": png().replace(b"\r", b"\n"),
    "header_checksum": png()[:29] + b"CSUM" + png()[33:],
    "data_checksum": png()[:-16] + b"CSUM" + png()[-12:],
    "no_data": png()[:33] + chunk(b"IEND"),
    **{f"color_{color}": png(color=color) for color in (1, 9)},
    **{f"depth_{depth}": png(color=2, depth=depth) for depth in (0, 3, 99)},
    "cut_short": png()[:44],
    "empty": b"",
}


@pytest.mark.parametrize("fault", CORRUPT)
def test_a_corrupt_png_is_refused_by_name(tmp_path, fault):
    assert loaded(tmp_path / "good.png", png()).tolist() == [[[128, 128, 128, 255]]]
    with pytest.raises(PvzError, match=rf"{fault}\.png.*damaged"):
        loaded(tmp_path / f"{fault}.png", CORRUPT[fault])


@pytest.mark.parametrize("size", [(16385, 1), (9000, 9000), (12000, 12000), (10**6, 10**6)])
def test_a_huge_image_is_refused_from_its_header(tmp_path, size, recwarn):
    with pytest.raises(PvzError, match=r"huge\.png.*limit"):
        loaded(tmp_path / "huge.png", png(size=size))
    assert not recwarn.list


@needs_pipes
def test_what_is_no_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    for path in (tmp_path / "gone.png", tmp_path / "pipe.png", tmp_path):
        with pytest.raises(PvzError, match=f"cannot read {path}"):
            load_image(path)


@pytest.mark.parametrize(
    ("name", "mode", "tolerance"),
    [("a.jpg", "RGB", 4), ("a.JPEG", "CMYK", 4), ("a.webp", "RGBA", 0), ("a.bmp", "RGB", 0)],
)
def test_other_formats(tmp_path, name, mode, tolerance):
    pixels = gradient(np.random.default_rng(1), 40, 30, opaque=mode != "RGBA")
    Image.fromarray(pixels).convert(mode).save(tmp_path / name, quality=100, subsampling=0, lossless=True)
    assert abs(load_image(str(tmp_path / name)).astype(int) - pixels).max() <= tolerance


def test_a_photograph_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (8, 4)).save(tmp_path / "a.jpg", exif=exif)
    assert load_image(tmp_path / "a.jpg").shape == (8, 4, 4)


@pytest.mark.parametrize(
    ("attributes", "shape"),
    [
        ('viewBox="0,0,20,10"', (10, 20)),
        ('width="20px" height="10"', (10, 20)),
        ('viewBox="0 0 20 10" width="25.4mm" height="0.5in"', (48, 96)),
        ('viewBox="0 0 20 10" width="60"', (30, 60)),
        ('viewBox="0 0 20 10" width="100%" height="100%"', (10, 20)),
    ],
)
def test_an_svg_has_the_size_that_a_browser_gives_it(tmp_path, attributes, shape):
    pixels = load_image(write(tmp_path / "a.svg", svg(block("half"), attributes)))
    assert pixels.shape[:2] == shape
    assert (pixels[:, : shape[1] // 2] == RED).all()
    assert not pixels[:, shape[1] // 2 :].any()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_svg_as_editors_save_it(tmp_path, encoding):
    text = f'<svg viewBox="0 0 10 10">\r\n{block("é")}</svg>'
    assert (loaded(tmp_path / "a.SVG", text.encode(encoding)) == RED).all()


def test_text_in_a_missing_font_still_shows(tmp_path):
    text = '<text y="30" font-size="30" font-family="No Such Font">W</text>'
    assert (load_image(write(tmp_path / "a.svg", svg(text)))[..., 3] == 255).sum() > 50


def test_an_svg_shows_linked_and_embedded_pictures(tmp_path):
    data = base64.encodebytes(save(tmp_path / "a b.png", solid(RED, 4)).read_bytes()).decode()
    write(tmp_path / "in" / "inner.svg", svg(block("all", side=40)))
    for link in ("a%20b.png", "in/inner.svg", f"data:image/png;base64,{data}"):
        body = f'<image xmlns:x="http://www.w3.org/1999/xlink" x:href="{link}" width="40" height="40"/>'
        assert (load_image(write(tmp_path / "a.svg", svg(body)))[5:35, 5:35] == RED).all(), link


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<svg", "not valid XML"),
        ("<html/>", "not SVG"),
        (svg("", ""), "needs a viewBox"),
        (svg("", 'viewBox="0 0 nan 4"'), "needs a viewBox"),
        (svg("", 'viewBox="0 0 4 4" width="1e9"'), "limit is 8192"),
        (svg("<g>" * 50_000 + "</g>" * 50_000), "limit is 100 levels"),
        (svg('<image href="bad.svg"/>'), "within pictures"),
        (svg('<image href="https://example.invalid/a.png"/>'), "save that picture"),
        (svg(f'<image href="data:;base64,{base64.b64encode(png(size=(99999, 1))).decode()}"/>'), "limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_svg_is_refused_by_name(tmp_path, text, words):
    with pytest.raises(PvzError, match=rf"bad\.svg.*{words}"):
        load_image(write(tmp_path / "bad.svg", text))
