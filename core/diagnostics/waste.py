"""Ranks what a frame could have done without, by an estimate of its time."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from pvz.core.cells import Array
from pvz.core.diagnostics.probe import Call, Reason, Step

SHRUNK = 2  # an image is read wastefully once it is drawn at under a half of its size
FAIR_DEPTH = 2  # a background, and something on it
NAMED = 3  # the worst offenders of each kind

Facts = dict[str, Any]


def ranked(facts: Facts, steps: list[Step], calls: list[Call], depths: Array) -> list[Facts]:
    """The kinds overlap, so their times do not add up. Without a recording they have none."""
    typical = facts["frame_ms"]
    # Being recorded slows a frame, so its times are scaled to those of the frames before, if known.
    steady_ms = sum(call.ms for call in calls if not call.work)
    call_scale = min(1, typical.get("backend", steady_ms) / steady_ms) if steady_ms else 0
    gpu_ms = sum(step.gpu_ms for step in steps)
    pixel_ms = min(gpu_ms, typical.get("gpu", gpu_ms)) / max(1, facts["filled_pixels"])
    found = [
        *_broken_batches(facts, steps, call_scale),
        *_needless_calls(calls, call_scale),
        *_needless_pixels(facts, depths, pixel_ms),
    ]
    return sorted(found, key=lambda item: (-item["ms"], -item["amount"]))


def _item(kind: str, amount: int, ms: float, what: str, remedy: str, where: Counter[str]) -> Facts:
    return {
        "kind": kind,
        "amount": amount,
        "ms": round(ms, 3),
        "what": what,
        "remedy": remedy,
        "worst": [name for name, share in where.most_common(NAMED) if share],
    }


def _broken_batches(facts: Facts, steps: list[Step], scale: float) -> Iterator[Facts]:
    broken: dict[Reason, list[Facts]] = {}
    for draw in facts["draws"]:
        if (reason := steps[draw["step"]].reason) and reason.avoidable:
            broken.setdefault(reason, []).append(draw)
    for reason, draws in broken.items():
        ms = scale * sum(call.ms for draw in draws for call in steps[draw["step"]].calls if not call.work)
        what = f"{len(draws):,} extra draw{'s' * (len(draws) > 1)}. {reason.text}"
        where = Counter(draw["first_sprite"]["image"] for draw in draws if draw["first_sprite"])
        yield _item(reason.cause, len(draws), ms, what, reason.remedy, where) | {"step": draws[0]["step"]}


def _needless_calls(calls: list[Call], scale: float) -> Iterator[Facts]:
    kinds = {
        "redundant_calls": (
            [call for call in calls if call.redundant],
            "Calls that set what was already set",
            "Use a backend with a state cache: any but naive.",
        ),
        "texture_uploads": (
            [call for call in calls if call.work == "upload"],
            "Calls that upload textures",
            "Add images while a level loads, and keep them. Only a first frame should upload any.",
        ),
        "shader_compilation": (
            [call for call in calls if call.work == "compile"],
            "Calls that compile shaders",
            "None needed in a first frame. Otherwise draw each material once while a level loads.",
        ),
    }
    for kind, (own, what, remedy) in kinds.items():
        if own:
            amount, ms = sum(call.times for call in own), sum(call.ms for call in own)
            where = Counter(call.text.partition("(")[0] for call in own)
            yield _item(
                kind, amount, ms * (1 if own[0].work else scale), f"{what}: {amount:,}.", remedy, where
            )


def _needless_pixels(facts: Facts, depths: Array, pixel_ms: float) -> Iterator[Facts]:
    def by_image(key: str) -> Counter[str]:
        shares = Counter[str]()
        for image in facts["images"]:
            shares[image["name"]] += image[key]
        return shares

    clear, shrunk = by_image("clear_pixels"), by_image("shrunk_pixels")
    kinds = {
        "overdraw": (
            int(np.maximum(depths - FAIR_DEPTH, 0).sum()),
            f"are drawn over pixels already drawn twice; the deepest pile is {depths.max():,} quads",
            "Use fewer or smaller sprites where they pile up, and merge layers that never move apart.",
            by_image("pixels"),
        ),
        "clear_pixels": (
            clear.total(),
            "are wholly transparent, and cost as much as any",
            "Split thin or hollow shapes into pieces, and use a backend that trims: batched or instanced.",
            clear,
        ),
        "shrunk_images": (
            shrunk.total(),
            "come from images drawn at under half their size, which defeats the texture cache",
            "Scale those images down before adding them.",
            shrunk,
        ),
    }
    for kind, (pixels, what, remedy, where) in kinds.items():
        share = pixels / max(1, facts["filled_pixels"])
        if share >= 0.01:
            what = f"{pixels:,} pixels, {share:.0%} of those filled, {what}."
            yield _item(kind, pixels, pixels * pixel_ms, what, remedy, where)
