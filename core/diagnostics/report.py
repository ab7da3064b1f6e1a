"""Packs captures into one HTML file, which `page/report.js` unpacks."""

import base64
import io
import json
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from pvz.core.cells import Array, Pixels
from pvz.core.diagnostics.coverage import HEAT
from pvz.core.diagnostics.probe import Page, Recording
from pvz.core.errors import PvzError
from pvz.core.folder import write_file

FORMAT = 1
SHEET_WIDTH, SHEET_HEIGHT = 2048, 4096
LOSSLESS_PIXELS = 2_500_000  # past this many, the pictures of steps are lossy
THUMBNAIL, PAGE_PREVIEW, MAX_PAGES = 40, 512, 12
MAX_BYTES = 2**30
_OPENING, _CLOSING = '<script id="captures" type="application/json">', "</script>"
# Thousands of draws say the same few things, so each value of these is stored once.
_SHARED = ("target", "state", "reason", "cause", "remedy", "textures", "shader")


class Pictures(NamedTuple):
    final: Pixels
    heat: Pixels
    thumbnails: list[Pixels]  # in the order of the facts' images
    pages: list[Page]


def pack(facts: dict[str, Any], recording: Recording, ids: Array, filled: Array, pictures: Pictures) -> Any:
    values: dict[str, int] = {}

    def shared(value: object) -> int:
        return values.setdefault(json.dumps(value), len(values))

    steps, trace = recording.steps or [], recording.trace
    patches = [step.pixels for step in steps]
    lossy = sum(patch.size // 4 for patch in patches if patch is not None) > LOSSLESS_PIXELS
    sheets, places = _sheets(patches, lossy)
    packed = [
        {
            "shared": [shared(own.get(key)) for key in _SHARED],
            "calls": list(map(shared, own["calls"])),
            "cpu": own["cpu_ms"],
            "gpu": own["gpu_ms"],
            "box": step.box,
            "patch": place,
        }
        for own, step, place in zip(
            sorted(facts["draws"] + facts["clears"], key=lambda own: own["step"]), steps, places, strict=True
        )
    ]
    rank = {image["id"]: at for at, image in enumerate(facts["images"])} | {-1: -1}
    thumbnails, thumbnail_places = _sheets([_fitted(each, THUMBNAIL) for each in pictures.thumbnails], False)
    return {
        "format": FORMAT,
        "facts": {key: value for key, value in facts.items() if key not in ("draws", "clears")},
        "keys": _SHARED,
        "values": list(map(json.loads, values)),
        "steps": packed,
        "lossy": lossy,
        "sheets": sheets,
        "grounds": {name: _address(ground) for name, ground in recording.grounds.items()},
        "quads": {
            "shapes": np.round(np.ascontiguousarray(trace.quads.T, complex).view(float), 1).ravel().tolist(),
            "draws": trace.draws.tolist(),
            "sprites": trace.sprites.tolist(),
            "images": [rank[id] for id in np.append(ids, -1)[trace.sprites].tolist()],
            "pixels": filled.tolist(),
        },
        "final": _address(pictures.final),
        "heat": _address(pictures.heat),
        "heatColours": HEAT,
        "thumbnails": {"sheets": thumbnails, "places": thumbnail_places},
        "pages": [
            _address(_fitted(page.pixels(), PAGE_PREVIEW), True) for page in pictures.pages[:MAX_PAGES]
        ],
    }


def write(path: str | PathLike[str], captures: list[Any]) -> None:
    folder = files("pvz.core.diagnostics").joinpath("page")
    style, *scripts = (
        folder.joinpath(name).read_text("utf-8")
        for name in ("report.css", "data.js", "stage.js", "report.js")
    )
    # With no "<" in it, nothing in the data can end its element or open a comment.
    data = json.dumps(captures, separators=(",", ":")).replace("<", "\\u003c")
    parts = f"<style>{style}</style>\n{_OPENING}{data}{_CLOSING}\n<script>{''.join(scripts)}</script>"
    page = folder.joinpath("report.html").read_text("utf-8")
    write_file(Path(path), page.replace("<!-- parts -->", parts).encode())


def read(path: str | PathLike[str]) -> Any:
    """The first capture of a report, still packed."""
    try:
        with Path(path).open(encoding="utf-8") as file:
            capture = json.loads(file.read(MAX_BYTES).partition(_OPENING)[2].partition(_CLOSING)[0])[0]
        if capture["format"] == FORMAT:
            return capture
    except OSError as error:
        raise PvzError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise PvzError(f"{path} is not a report of this version; make one with `pvz capture SCENE --out F.html`")


def _sheets(pictures: list[Any], lossy: bool) -> tuple[list[str], list[Any]]:
    """Pictures in rows on a few sheets, and for each its sheet, left, top, width and height."""
    width = max([SHEET_WIDTH, *(picture.shape[1] for picture in pictures if picture is not None)])
    places: list[Any] = []
    heights = [0]
    left = top = 0
    for picture in pictures:
        if picture is None:
            places.append(None)
            continue
        if left + picture.shape[1] > width:
            left, top = 0, heights[-1]
        if top and top + len(picture) > SHEET_HEIGHT:
            left = top = 0
            heights.append(0)
        places.append((len(heights) - 1, left, top, picture.shape[1], len(picture)))
        left, heights[-1] = left + picture.shape[1], max(heights[-1], top + len(picture))
    sheets = [np.full((max(1, height), width, 4), (0, 0, 0, 255), np.uint8) for height in heights]
    for picture, place in zip(pictures, places, strict=True):
        if place:
            sheet, left, top, across, down = place
            sheets[sheet][top : top + down, left : left + across] = picture
    return [_address(sheet, lossy) for sheet in sheets], places


def _fitted(pixels: Pixels, side: int) -> Pixels:
    image = Image.fromarray(pixels)
    image.thumbnail((side, side))
    return np.asarray(image)


def _address(pixels: Pixels, lossy: bool = False) -> str:
    data, image = io.BytesIO(), Image.fromarray(pixels)
    if lossy:
        image.save(data, "WEBP", quality=90, method=1)
    else:
        image.save(data, "PNG", compress_level=3)
    return f"data:image/{'webp' if lossy else 'png'};base64,{base64.b64encode(data.getvalue()).decode()}"
