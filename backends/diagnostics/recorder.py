"""A device that logs every operation, and times and reads back each draw and clear."""

from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

from pvz.backends.diagnostics.clocks import Clock
from pvz.backends.diagnostics.reasons import Circumstances, reason_between
from pvz.backends.diagnostics.shadow import Shadow, Wording
from pvz.backends.diagnostics.tap import Tap
from pvz.backends.diagnostics.tracer import Tracer
from pvz.backends.gl.device import Device, Program, Texture
from pvz.core.backend import FrameStats
from pvz.core.cells import Pixels
from pvz.core.diagnostics.probe import Call, Step
from pvz.core.images import Box, unpremultiplied

MAX_KEPT_PIXELS = 64_000_000  # later steps are recorded without their pictures
_WORK = {"fill_texture": "upload", "patch_texture": "upload", "create_program": "compile"}


class Recorder(Tap):
    def __init__(self, device: Device, shadow: Shadow, clock: Clock, tracer: Tracer) -> None:
        super().__init__(device)
        self.steps: list[Step] = []
        self.calls: list[Call] = []  # since the last step
        self.grounds: dict[str, Pixels] = {}
        self._shadow, self._clock, self._tracer = shadow, clock, tracer
        self._operations: list[tuple[str, tuple[Any, ...]]] = []  # one for each call
        self._resources: list[tuple[Step, Program, list[Texture]]] = []
        self._counted: list[FrameStats] = []
        self._before: Circumstances | None = None
        self._after_command = False
        self._kept_pixels = 0
        self._targets: set[str] = set()
        device.take_stats()

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._device, name)
        vars(self)[name] = partial(self._log, name, found) if callable(found) else found
        return vars(self)[name]

    def take_stats(self) -> FrameStats:
        counted, self._counted = self._counted, []
        return FrameStats(*(sum(getattr(each, name) for each in counted) for name in FrameStats.__slots__))

    def put_into(self, words: Wording) -> None:
        """Name things once the frame is over: a texture is filled before it is known what it holds."""
        texts = (words.of_call(*operation) for operation in self._operations)
        for calls in (*(step.calls for step in self.steps), self.calls):
            calls[:] = [call._replace(text=next(texts)) for call in calls]
        for step, program, textures in self._resources:
            step.shader, step.textures = words.of(program), list(map(words.of, textures))

    def clear(self) -> None:
        step = Step(None, [], self._target(), self._scissor(), self._state())
        self._take(step, "clear")

    def draw(self, first_quad: int, quads: int) -> None:
        self._take(self._plan(quads), "draw", first_quad, quads)

    def draw_instances(self, count: int) -> None:
        self._take(self._plan(count), "draw_instances", count)

    def _log(self, operation: str, function: Callable[..., Any], *arguments: Any) -> Any:
        started = perf_counter()
        result = function(*arguments)
        ms = 1000 * (perf_counter() - started)
        self._counted.append(stats := self._device.take_stats())
        redundant = self._shadow.note(operation, arguments)
        self._after_command |= operation == "reset"  # which is how a backend takes the context back
        if stats.driver_calls:
            self._operations.append((operation, arguments))
            self.calls.append(Call(operation, stats.driver_calls, redundant, ms, _WORK.get(operation, "")))
        return result

    def _plan(self, quads: int) -> Step:
        get, scissor = self._shadow.get, self._scissor()
        drawn = self._tracer.advance(quads)
        now = Circumstances(
            drawn.setup,
            get("bind_framebuffer"),
            scissor,
            drawn.copies,
            self._after_command,
            drawn.continues_run,
            drawn.is_backdrop,
        )
        reason, self._before = reason_between(self._before, now), now
        program = get("use_program")
        values = {name: get("set_uniform", program, name) for name in sorted(program.uniforms)}
        textures = [get("bind_texture", unit) for unit in values.values() if isinstance(unit, int)]
        state = self._state() | {
            "blending": bool(get("enable_blending")),
            "filter": "nearest" if drawn.setup and drawn.setup.nearest else "linear",
            "uniforms": {name: value for name, value in values.items() if not name.startswith("pvz_")},
        }
        box = self._whole() if self._after_command else _within(drawn.box, scissor)
        self._after_command = False
        step = Step(reason, [], self._target(), box, state)
        self._resources.append((step, program, textures))
        return step

    def _take(self, step: Step, operation: str, *arguments: int) -> None:
        if step.target not in self._targets and step.box != self._whole():
            self.grounds[step.target] = self._read(self._whole())
        self._targets.add(step.target)
        self._clock.start()
        self._log(operation, getattr(self._device, operation), *arguments)
        step.gpu_ms = self._clock.stop(wait=True) or 0
        left, top, right, bottom = step.box
        self._kept_pixels += (right - left) * (bottom - top)
        if right > left and bottom > top and self._kept_pixels <= MAX_KEPT_PIXELS:
            step.pixels = self._read(step.box)
        step.calls, self.calls = self.calls, []
        self.steps.append(step)

    def _target(self) -> str:
        framebuffer = self._shadow.get("bind_framebuffer")
        return str(framebuffer.texture.holds) if framebuffer else "screen"

    def _state(self) -> dict[str, Any]:
        scissoring = self._shadow.get("enable_scissor")
        return {
            "viewport": self._shadow.get("set_viewport"),
            "scissor": self._scissor() if scissoring else None,
        }

    def _whole(self) -> Box:
        _, _, width, height = self._shadow.get("set_viewport")
        return 0, 0, width, height

    def _scissor(self) -> Box:
        if not self._shadow.get("enable_scissor"):
            return self._whole()
        (x, y, width, height), viewport = self._shadow.get("set_scissor"), self._shadow.get("set_viewport")
        left, bottom = x - viewport[0], viewport[3] - (y - viewport[1])
        return left, bottom - height, left + width, bottom

    def _read(self, box: Box) -> Pixels:
        (left, top, right, bottom), (x, y, _, height) = box, self._shadow.get("set_viewport")
        pixels = self._device.read((x + left, y + height - bottom, right - left, bottom - top))[::-1].copy()
        self._device.take_stats()
        if self._shadow.get("bind_framebuffer"):
            return unpremultiplied(pixels)
        pixels[..., 3] = 255
        return pixels


def _within(box: Box, limits: Box) -> Box:
    left, right = (min(max(edge, limits[0]), limits[2]) for edge in box[0::2])
    top, bottom = (min(max(edge, limits[1]), limits[3]) for edge in box[1::2])
    return left, top, right, bottom
