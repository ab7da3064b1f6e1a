"""One recorded frame: its facts as plain data, and its report."""

from collections import Counter
from dataclasses import asdict
from functools import cached_property
from os import PathLike
from statistics import median
from typing import TYPE_CHECKING, Any

import numpy as np

from pvz.core.cells import Array
from pvz.core.diagnostics import coverage, report, waste
from pvz.core.diagnostics.probe import Call, Recording, Step
from pvz.core.frame import Frame

if TYPE_CHECKING:
    from pvz.core.renderer import Renderer

TYPICAL_OF = 20  # frames before the capture


class Capture:
    """Made by `renderer.diagnostics.capture`. It stays valid whatever the renderer does next."""

    def __init__(self, title: str, renderer: "Renderer", frame: Frame, recording: Recording) -> None:
        self.stats = recording.stats
        self.pixels = renderer.read_pixels()
        self._recording, self._ids = recording, frame.images
        self._images = {id: renderer.images.stored(id) for id in np.unique(frame.images).tolist()}
        self._names = {id: renderer.images.name(id) for id in self._images}
        self._pages = renderer.diagnostics.pages()
        self._filled = coverage.filled(recording.trace)
        self._depths = coverage.depths(recording.trace)
        self._texels = np.abs(np.linalg.det(frame.transforms[..., :2]))  # each sprite's pixels to a texel
        samples = list(renderer.diagnostics.samples)[-TYPICAL_OF:] if renderer.diagnostics.watching else []
        parts = dict.fromkeys(name for sample in samples for name in sample.ms)
        self._heading = {
            "title": title,
            "backend": renderer.backend,
            "gl": renderer.gl,
            "driver": renderer._gl.describe()["driver"]["renderer"] if renderer._gl else None,
            "size": list(frame.size),
            "off": sorted(renderer.off),
            "overrides": sorted(renderer.overrides),
            **asdict(recording.stats),
            "texture_bytes": renderer.texture_use().bytes,
            "frame_ms": {name: _ms(median(each.ms.get(name, 0) for each in samples)) for name in parts},
        }

    @cached_property
    def facts(self) -> dict[str, Any]:
        """What `pvz capture --json` prints."""
        recording, steps = self._recording, self._recording.steps or []
        draws = [(at, step) for at, step in enumerate(steps) if step.reason]
        calls = [call for step in steps for call in step.calls] + recording.last_calls
        facts = self._heading | {
            "recorded": recording.steps is not None,
            "timing": recording.timing or "This backend records no calls, so there are no draws to list.",
            "redundant_calls": sum(call.times for call in calls if call.redundant),
            "filled_pixels": int(self._filled.sum()),
            "overdraw": round(float(self._depths.mean()), 3),
            "dirty_rectangles": recording.trace.dirty,
            "draws": [self._draw(number, at, step) for number, (at, step) in enumerate(draws)],
            "clears": [_step(at, step) for at, step in enumerate(steps) if not step.reason],
            "last_calls": list(map(_call, recording.last_calls)),
            "images": self._image_facts(),
            "textures": [
                {"name": page.name, "size": list(page.size), "occupancy": round(page.occupancy, 3)}
                for page in self._pages
            ],
        }
        return facts | {"waste": waste.ranked(facts, steps, calls, self._depths)}

    def save(self, path: str | PathLike[str], beside: "Capture | str | PathLike[str] | None" = None) -> None:
        """Write the report, comparing with another capture or an earlier report if it is `beside` one."""
        other = beside._packed() if isinstance(beside, Capture) else beside and report.read(beside)
        report.write(path, [self._packed(), *([other] if other else [])])

    def _packed(self) -> Any:
        thumbnails = [self._images[image["id"]].pixels for image in self.facts["images"]]
        pictures = report.Pictures(self.pixels, coverage.heat_map(self._depths), thumbnails, self._pages)
        return report.pack(self.facts, self._recording, self._ids, self._filled, pictures)

    def _draw(self, number: int, at: int, step: Step) -> dict[str, Any]:
        assert step.reason
        own = slice(*self._recording.trace.draws.searchsorted([number, number + 1]))
        sprites = self._recording.trace.sprites[own]
        sprites = sprites[sprites >= 0]
        names = [self._names[id] for id in self._ids[sprites].tolist()]
        return _step(at, step) | {
            "sprites": len(sprites),
            "reason": step.reason.text,
            "cause": step.reason.cause,
            "remedy": step.reason.remedy,
            "first_sprite": {"index": int(sprites[0]), "image": names[0]} if names else None,
            "images": dict(Counter(names)),
            "textures": step.textures,
            "shader": step.shader,
            "pixels": int(self._filled[own].sum()),
        }

    def _image_facts(self) -> list[dict[str, Any]]:
        """For each image in the frame, those that fill most first."""
        trace, ids = self._recording.trace, np.array(list(self._images), np.int64)
        real = trace.sprites >= 0
        sprites, filled = trace.sprites[real], self._filled[real]
        areas = np.abs((trace.quads[1].conj() * trace.quads[2]).imag)[real]
        which = ids.searchsorted(self._ids[sprites])

        def totals(weights: Array) -> list[int]:
            return [round(total) for total in np.bincount(which, weights, len(ids)).tolist()]

        # Quads may be trimmed, so what is clear is the quad less the texels that show.
        showing = np.array([np.count_nonzero(image.pixels[..., 3]) for image in self._images.values()])
        clear = np.clip(1 - showing[which] * self._texels[sprites] / np.maximum(areas, 1e-9), 0, 1)
        columns = zip(
            self._images.values(),
            np.bincount(ids.searchsorted(self._ids), minlength=len(ids)).tolist(),
            totals(filled),
            totals(filled * clear),
            totals(filled * (self._texels[sprites] < 1 / waste.SHRUNK**2)),
            strict=True,
        )
        images = [
            {
                "id": image.id,
                "name": self._names[image.id],
                "size": list(image.pixels.shape[1::-1]),
                "sprites": count,
                "pixels": pixels,
                "clear_pixels": clear_pixels,
                "shrunk_pixels": shrunk,
            }
            for image, count, pixels, clear_pixels, shrunk in columns
        ]
        return sorted(images, key=lambda image: -image["pixels"])


def _step(at: int, step: Step) -> dict[str, Any]:
    return {
        "step": at,
        "target": step.target,
        "state": step.state,
        "cpu_ms": _ms(sum(call.ms for call in step.calls)),
        "gpu_ms": _ms(step.gpu_ms),
        "calls": list(map(_call, step.calls)),
    }


def _call(call: Call) -> dict[str, Any]:
    return {"call": call.text, "count": call.times, "redundant": call.redundant}


def _ms(ms: float) -> float:
    return round(ms, 4)
