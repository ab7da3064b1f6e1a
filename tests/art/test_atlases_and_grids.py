"""libGDX atlases, and pictures cut by a grid."""

import numpy as np
import pytest
from PIL import Image

from pvz.core import PvzError, load_grid, load_sheet
from support.art import edit_json, pack, random_frames, write

OLD_PAGE = "\n{}\nsize: 99,64\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\n"
OLD = "walk\n  rotate: {}\n  xy: 1, 2\n  size: {}, {}\n"
OLD += "  orig: {width}, {height}\n  offset: {}, {}\n  index: {}\n"
NEW = "walk\nrotate:{}\nbounds:1,2,{},{}\noffsets:{},{},{width},{height}\nindex:{}\n"
FORMS = {
    "old": (OLD_PAGE, OLD),
    "oldest": ("\n{}\nformat: RGBA8888\n", OLD),
    "new": ("\n{}\nsize:99,64\n", NEW),
}


def atlas(folder, frames, form="new"):
    """A page for each frame. All are trimmed, and every second is turned anticlockwise."""
    text = ""
    for index, pixels in enumerate(frames):
        whole, page, turned = Image.fromarray(pixels), Image.new("RGBA", (99, 64)), index % 2 == 1
        kept, (left, _, _, bottom) = whole.crop(whole.getbbox()), whole.getbbox()
        page.paste(kept.transpose(Image.Transpose.ROTATE_90) if turned else kept, (1, 2))
        page.save(folder / f"page {index}.png")
        place = str(turned).lower(), *kept.size, left, whole.height - bottom, index
        text += FORMS[form][0].format(f"page {index}.png")
        text += FORMS[form][1].format(*place, width=whole.width, height=whole.height)
    return write(folder / "pack.atlas", text)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_atlas_gives_back_what_was_packed(tmp_path, form, newline, capsys):
    frames = list(random_frames(3).values())
    path = atlas(tmp_path, frames, form)
    path.write_text(path.read_text(), encoding="utf-8-sig", newline=newline)
    found = load_sheet(path)
    assert list(found) == [f"walk_{index}" for index in range(len(frames))] and not capsys.readouterr().err
    for pixels, right in zip(found.values(), frames, strict=True):
        np.testing.assert_array_equal(pixels, right, strict=True)


def test_premultiplied_pages_and_the_first_of_a_name(tmp_path):
    Image.fromarray(np.uint8([[[64, 0, 0, 128], [9, 9, 9, 255]]])).save(tmp_path / "a.png")
    path = write(tmp_path / "a.atlas", "a.png\npma: true\ndot\nbounds: 0,0,1,1\ndot\nbounds: 1,0,1,1")
    assert load_sheet(path)["dot"].tolist() == [[[128, 0, 0, 128]]]


def test_what_is_not_supported_is_named(tmp_path, capsys):
    path = atlas(tmp_path, random_frames(0, 1).values())
    load_sheet(write(path, path.read_text().replace("size:", "repeat:x\nsize:") + "split:1,1,1,1\nhot:1\n"))
    assert "nine-patch splits, repeating textures, the field 'hot'" in capsys.readouterr().err
    load_sheet(pack(tmp_path / "hash.json", random_frames(0), slices=[{"name": "feet"}]))
    assert "left out: slices" in capsys.readouterr().err
    path = pack(tmp_path / "array.json", random_frames(0))
    load_sheet(edit_json(path, lambda content: content["frames"][0].update(borders={"left": 1})))
    assert "nine-patch" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("rotate:false", "rotate:270", "pack the atlas as rectangles"),
        ("bounds:1,2,", "bounds:1,", "line 4: 'walk' is malformed"),
        ("bounds", "bonds", "lacks 'xy'"),
        ("bounds:1,", "bounds:99,", "lies outside"),
        ("walk", "\nwalk", "a blank line starts a page"),
        ("page 0", "gone", "gone.png is missing"),
    ],
)
def test_a_faulty_atlas_is_explained(tmp_path, old, new, words):
    path = atlas(tmp_path, random_frames(0, 1).values())
    with pytest.raises(PvzError, match=words):
        load_sheet(write(path, path.read_text().replace(old, new)))


@pytest.mark.parametrize(("margin", "spacing", "far"), [(0, 0, 0), (2, 1, 2), (3, 0, 0), (1, 5, 6)])
def test_a_grid_is_cut_row_by_row(tmp_path, margin, spacing, far, capsys):
    frames = np.random.default_rng(0).integers(1, 256, (6, 7, 9, 4), np.uint8)
    page = Image.new("RGBA", (margin + 27 + 2 * spacing + far, margin + 14 + spacing + far))
    for index, frame in enumerate(frames):
        corner = margin + index % 3 * (9 + spacing), margin + index // 3 * (7 + spacing)
        page.paste(Image.fromarray(frame), corner)
    page.save(tmp_path / "a.png")
    assert np.array_equal(load_grid(tmp_path / "a.png", (9, 7), margin=margin, spacing=spacing), frames)
    assert not capsys.readouterr().err


def test_a_grid_that_does_not_fit_is_reported(tmp_path, capsys):
    Image.new("RGBA", (300, 300), "red").save(path := tmp_path / "a.png")
    assert len(load_grid(path, (128, 100))) == 6 and "leave out some of it" in capsys.readouterr().err
    for size, words in (
        ((301, 1), "too small"),
        ((0, 1), "size must be whole"),
        ((1, 1), "limit"),
        (8, "pair"),
    ):
        with pytest.raises(PvzError, match=words):
            load_grid(path, size)
