"""The two panels: the figures, and the keys with the switches."""

from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from pvz.core import Renderer
from pvz.plugins.analyser.pen import BAD, DIM, GOOD, GROUND, INK, TRACK, WARNING, Color, Pen

LEFT, TOP, WIDTH, HEIGHT = 6, 96, 232, 208
INNER, EDGE, MIDDLE = LEFT + 8, LEFT + WIDTH - 8, LEFT + WIDTH // 2
LINE = 15
SWITCHES_TOP = TOP + HEIGHT + 4 + 6 * LINE + 12
AVERAGED, GRAPHED = 30, 72  # frames
BUDGET_MS = 1000 / 60

PARTS: dict[str, tuple[str, Color]] = {
    "rules": ("rules", (0.71, 0.55, 1, 1)),
    "views": ("views", (0.35, 0.81, 0.63, 1)),
    "backend": ("backend", (0.35, 0.64, 1, 1)),
    "gpu": ("GPU", (0.94, 0.55, 0.29, 1)),
    "present": ("present", (0.62, 0.65, 0.73, 1)),
}


def one_percent_low(intervals_ms: list[float]) -> float:
    """The frame rate of the slowest hundredth of the frames."""
    return 1000 / fmean(sorted(intervals_ms)[-max(1, len(intervals_ms) // 100) :])


def figures(pen: Pen, renderer: Renderer) -> None:
    pen.box(LEFT, TOP, WIDTH, HEIGHT, GROUND)
    pen.words(renderer.backend[:16], EDGE, TOP + 5, WARNING, "right")
    pen.words("F2 keys", EDGE, TOP + HEIGHT - 19, DIM, "right")
    samples = list(renderer.diagnostics.samples)[1:]  # the first has no frame before it
    if not samples:
        return
    intervals, recent = [sample.interval_ms for sample in samples], samples[-AVERAGED:]
    pen.words(f"{1000 / fmean(intervals[-AVERAGED:]):.0f} fps", INNER, TOP + 5, size=24)
    pen.words(f"1% low {one_percent_low(intervals):.0f}", EDGE, TOP + 20, DIM, "right")
    _graph(pen, np.array(intervals[-GRAPHED:]), TOP + 39)

    known = [part for part in PARTS if part != "gpu" or part in recent[-1].ms]
    split = {part: fmean(sample.ms.get(part, 0) for sample in recent) for part in known}
    x: float = INNER
    for line, (part, (label, color)) in enumerate(PARTS.items()):
        width = (EDGE - INNER) * split.get(part, 0) / sum(split.values())
        pen.box(x, TOP + 85, width, 6, color)
        x += width
        _pair(pen, label, f"{split[part]:.1f}" if part in split else "-", INNER, MIDDLE - 12, line, color)
    _pair(pen, "ms in all", f"{sum(split.values()):.1f}", INNER, MIDDLE - 12, len(PARTS), DIM)

    stats = samples[-1].stats
    counts = {
        "sprites": f"{stats.sprites:,}",
        "draws": f"{stats.draw_calls:,}",
        "binds": f"{stats.texture_binds:,}",
        "states": f"{stats.state_changes:,}",
        "uploads": _bytes(stats.uploaded_bytes),
        "textures": _bytes(renderer.texture_use().bytes),
    }
    for line, (label, count) in enumerate(counts.items()):
        _pair(pen, label, count, MIDDLE - 2, EDGE, line, DIM)
    changes = [renderer.diagnostics.OVERRIDES[name] for name in sorted(renderer.overrides)]
    changes += [f"{len(renderer.off)} off"] if renderer.off else []
    pen.words(", ".join(changes), INNER, TOP + HEIGHT - 19, BAD)


def switch_place(number: int) -> tuple[float, float]:
    return (INNER, MIDDLE)[number % 2], SWITCHES_TOP + number // 2 * LINE


def controls_bottom(renderer: Renderer) -> float:
    return switch_place(len(renderer.diagnostics.OPTIMISATIONS) - 1)[1] + 4 * LINE


def controls(pen: Pen, renderer: Renderer, view: str, chosen: str) -> None:
    diagnostics, top = renderer.diagnostics, TOP + HEIGHT + 4
    pen.box(LEFT, top, WIDTH, controls_bottom(renderer) - top, GROUND)
    keys = {
        "F3": ("display", "on"),
        "F4": ("backend", renderer.backend[:16]),
        "F5": ("view", view),
        "F6": ("override", ", ".join(diagnostics.OVERRIDES[name] for name in renderer.overrides) or "none"),
        "F12": ("capture the frame", ""),
        "F7": ("choose, F8 switch, or click:", ""),
    }
    for line, (key, (what, value)) in enumerate(keys.items()):
        y: float = top + 6 + line * LINE
        pen.words(key, INNER, y, WARNING)
        pen.words(what, INNER + 30, y, DIM)
        pen.words(value, EDGE, y, INK, "right")
    for number, name in enumerate(diagnostics.OPTIMISATIONS):
        (x, y), on = switch_place(number), name not in renderer.off
        if name == chosen:
            pen.box(x - 3, y, MIDDLE - INNER, LINE, TRACK)
        pen.box(x, y + 4, 8, 8, GOOD if on else BAD)
        pen.words(name if on else f"{name}: off", x + 13, y, INK if on else BAD)
    about = diagnostics.OPTIMISATIONS[chosen]
    pen.words(about, INNER, controls_bottom(renderer) - 2.5 * LINE, DIM, width=EDGE - INNER)


def _pair(pen: Pen, label: str, value: str, left: float, right: float, line: int, color: Color) -> None:
    y = TOP + 96 + line * LINE
    pen.words(label, left, y, color)
    pen.words(value, right, y, INK, "right")


def _graph(pen: Pen, intervals: NDArray[np.float64], top: float, height: int = 40) -> None:
    """A bar for each frame, under a line at a 60th of a second."""
    ceiling = 2 * BUDGET_MS * max(1, np.ceil(np.median(intervals) / BUDGET_MS / 1.5))
    heights, pitch = height * np.minimum(intervals / ceiling, 1), (EDGE - INNER) / GRAPHED
    lefts = EDGE - pitch * np.arange(len(intervals), 0, -1)
    lateness = np.searchsorted([1.1 * BUDGET_MS, 2.1 * BUDGET_MS], intervals)
    pen.boxes(
        np.column_stack([lefts, top + height - heights]),
        np.column_stack([np.full(len(lefts), pitch - 1), heights]),
        color=np.array([GOOD, WARNING, BAD])[lateness],
    )
    pen.box(INNER, round(top + height * (1 - BUDGET_MS / ceiling)), EDGE - INNER, 1, DIM)


def _bytes(count: int) -> str:
    return f"{count / 2**20:.0f} MiB" if count >= 10 * 2**20 else f"{count / 2**10:,.0f} KiB"
