"""Says what bounds a scene, from the time that each override takes off its frame."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from pvz.core import Renderer, Unsupported
from pvz.core.backend import OVERRIDES
from pvz.game.benchmark import Timing, compare
from pvz.game.rules.catalogue import Catalogue
from pvz.game.scenes import Scene
from pvz.game.scripts import Script

AS_IT_IS = ""
CLOSE = 0.8  # a second cost that is this near the first is named with it


@dataclass(frozen=True)
class Limit:
    title: str
    side: str
    evidence: str
    remedy: str


LIMITS = {
    "rules": Limit(
        "the rules",
        "CPU",
        "timed directly",
        "Profile the rules alone: python -m cProfile -s tottime -m pvz sim LEVEL",
    ),
    "views": Limit(
        "the views",
        "CPU",
        "filling the queue, timed directly",
        "Fill the queue with a few calls of queue.sprites on arrays, not with a call for each sprite.",
    ),
    "submission": Limit(
        "call submission",
        "CPU",
        "drawing that is left with a 1x1 scissor",
        "Make fewer draws, or if there are few, fewer sprites. `pvz capture` says what breaks each batch.",
    ),
    "fill": Limit(
        "fill",
        "GPU",
        "saved by a 1x1 scissor, but not by 2x2 textures",
        "Draw fewer pixels. `pvz capture` maps the overdraw, and ranks the images by what they fill.",
    ),
    "textures": Limit(
        "texture bandwidth",
        "GPU",
        "saved by 2x2 textures",
        "Add images at about the size that they are drawn at. `pvz capture` names those that are shrunk.",
    ),
    "backend": Limit(
        "the backend",
        "CPU or GPU",
        "timed directly; it has no override modes to say more",
        "Profile the backend's draw, or compare it with a built-in one.",
    ),
}


def modes_of(renderer: Renderer) -> list[str]:
    """The overrides that its backend has, after none at all."""
    try:
        renderer.switch(overrides=["null"])
    except Unsupported:
        return [AS_IT_IS]
    renderer.switch(overrides=[])
    return [AS_IT_IS, *OVERRIDES]


def diagnose(
    scene: Scene | Script,
    content: Catalogue,
    opener: Callable[..., Renderer],
    modes: list[str],
    frames: int,
    progress: Callable[[int], object],
) -> dict[str, Any]:
    """`opener` gives a renderer with an override."""

    def watched(mode: str, **options: Any) -> Renderer:
        renderer = opener(mode, **options)
        renderer.diagnostics.watch()
        return renderer

    timings = compare(scene, content, {mode: partial(watched, mode) for mode in modes}, frames, progress)
    return {"scene": scene.id} | verdict(timings)


def verdict(timings: dict[str, Timing]) -> dict[str, Any]:
    whole = timings[AS_IT_IS]
    # Only the drawing is compared, so that noise in heavy rules cannot pass for an override's gain.
    drawing = {mode: timing.parts["drawing"] for mode, timing in timings.items()}
    costs = {"rules": whole.parts["rules"], "views": whole.parts["views"]}
    if len(timings) == 1:
        costs["backend"] = drawing[AS_IT_IS]
    else:
        pixels = max(0, drawing[AS_IT_IS] - drawing["scissor"])
        textures = min(pixels, max(0, drawing[AS_IT_IS] - drawing["textures"]))
        costs |= {"submission": drawing[AS_IT_IS] - pixels, "fill": pixels - textures, "textures": textures}
    first, second = sorted(costs, key=costs.__getitem__, reverse=True)[:2]
    return {
        "verdict": first,
        "close_second": second if costs[second] > CLOSE * costs[first] else None,
        "remedy": LIMITS[first].remedy,
        "median_ms": whole.median_ms,
        "costs_ms": costs,
        "drawing_ms": {mode or "none": ms for mode, ms in drawing.items()},
        "sprites": whole.stats.sprites,
        "draw_calls": whole.stats.draw_calls,
    }


def in_words(result: dict[str, Any]) -> str:
    limit, costs, drawing = LIMITS[result["verdict"]], result["costs_ms"], result["drawing_ms"]
    second = f", and nearly as much by {LIMITS[close].title}" if (close := result["close_second"]) else ""
    draws = result["draw_calls"]
    lines = [
        f"{result['scene']} is bound by {limit.title} ({limit.side}){second}.",
        f"  A frame takes {result['median_ms']:.2f} ms:"
        f" {result['sprites']:,} sprites in {draws:,} draw{'s' * (draws != 1)}.",
        "",
    ]
    for name, ms in costs.items():
        share = ms / sum(costs.values())
        bar = "#" * round(20 * share)
        lines.append(
            f"  {LIMITS[name].title:<18}{ms:8.2f} ms {share:4.0%}  {bar:<20}  {LIMITS[name].evidence}"
        )
    if len(drawing) > 1:
        lines += ["", f"  {'drawing as it is':<18}{drawing['none']:8.2f} ms"]
        for mode, title in OVERRIDES.items():
            lines.append(f"  {title:<18}{drawing[mode]:8.2f} ms {drawing[mode] / drawing['none'] - 1:+5.0%}")
    return "\n".join([*lines, "", f"  {limit.remedy}"])
