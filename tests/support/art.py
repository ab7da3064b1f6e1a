"""Art made on the spot: SVG files, rigs, and sheets in every format."""

import json
import plistlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pvz.core import Frame
from support.reference import rasterise_frame

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="other projects' files are not in ../shared")

FORMATS = ("hash.json", "array.json", "phaser.json", "two.plist", "three.plist", "starling.xml")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def save(path, pixels):
    Image.fromarray(pixels).save(path)
    return path


def svg(body, attributes='viewBox="0 0 40 40"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>'


def block(name, x=0, y=0, side=10, fill="red"):
    return f'<g id="{name}"><rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}"/></g>'


def rig(folder, toml, *groups, name="rig"):
    if groups:
        write(folder / f"{name}.svg", svg("".join(each if "<" in each else block(each) for each in groups)))
    return write(folder / f"{name}.toml", toml)


def frame_of(queue, images, size=(100, 100)):
    return Frame(queue, images, size, size, None)


def drawn(queue, images, size=(100, 100)):
    return rasterise_frame(size, images, frame_of(queue, images, size))


def random_frames(seed, count=6):
    """Noise, off centre in a clear margin."""
    random = np.random.default_rng(seed)
    return {
        f"walk {number}.png": np.pad(
            random.integers(1, 256, (*random.integers(1, 12, 2), 4), np.uint8),
            (*random.integers(0, 6, (2, 2)), (0, 0)),
        )
        for number in range(count)
    }


def pack(path, frames, **meta):
    """Write a sheet in the format that `path` is named for. All are trimmed, and every second is turned."""
    page, x, places = Image.new("RGBA", (64 * len(frames), 64)), 1, {}
    for number, (name, pixels) in enumerate(frames.items()):
        box = Image.fromarray(pixels).getbbox()
        kept, turned = Image.fromarray(pixels).crop(box), number % 2 == 1
        page.paste(kept.transpose(Image.Transpose.ROTATE_270) if turned else kept, (x, 2))
        places[name] = (x, 2, *kept.size, turned, *box[:2], *pixels.shape[1::-1])
        x += max(kept.size)
    page.save(path.with_suffix(".png"))
    image = path.with_suffix(".png").name
    if path.suffix == ".xml":
        rows = "".join(_starling(name, *place) for name, place in places.items())
        return write(path, f'<TextureAtlas imagePath="{image}">{rows}</TextureAtlas>')
    if path.suffix == ".plist":
        format = 3 if path.stem == "three" else 2
        entries = {name: _cocos(format, *place) for name, place in places.items()}
        metadata = {"format": format, "textureFileName": image} | meta
        path.write_bytes(plistlib.dumps({"frames": entries, "metadata": metadata}))
        return path
    entries = {name: _packer(*place) for name, place in places.items()}
    listed = [{"filename": name} | entry for name, entry in entries.items()]
    if path.stem == "phaser":
        return write(path, json.dumps({"textures": [{"image": image, "frames": listed}], "meta": meta}))
    content = {"frames": listed if path.stem == "array" else entries, "meta": {"image": image} | meta}
    return write(path, json.dumps(content))


def edit_json(path, change):
    content = json.loads(path.read_text())
    change(content)
    return write(path, json.dumps(content))


def _packer(x, y, w, h, turned, left, top, width, height):
    return {
        "frame": {"x": x, "y": y, "w": w, "h": h},
        "rotated": turned,
        "trimmed": True,
        "spriteSourceSize": {"x": left, "y": top, "w": w, "h": h},
        "sourceSize": {"w": width, "h": height},
    }


def _cocos(format, x, y, w, h, turned, left, top, width, height):
    box, source = f"{{{{{x}, {y}}}, {{{w}, {h}}}}}", f"{{{width},{height}}}"
    offset = f"{{{left + w / 2 - width / 2},{height / 2 - top - h / 2}}}"
    if format == 2:
        return {"frame": box, "rotated": turned, "offset": offset, "sourceSize": source}
    return {"textureRect": box, "textureRotated": turned, "spriteOffset": offset, "spriteSourceSize": source}


def _starling(name, x, y, w, h, turned, left, top, width, height):
    size = f'width="{h}" height="{w}" rotated="true"' if turned else f'width="{w}" height="{h}"'
    frame = f'frameX="{-left}" frameY="{-top}" frameWidth="{width}" frameHeight="{height}"'
    return f'<SubTexture name="{name}" x="{x}" y="{y}" {size} {frame}/>'
