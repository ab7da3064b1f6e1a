"""The analyser's way into the four built-in backends."""

import time
from time import process_time
from typing import cast

from pvz.backends.base import GLBackend
from pvz.backends.batched import Batched
from pvz.backends.diagnostics.clocks import Clock, clock_for
from pvz.backends.diagnostics.recorder import Recorder
from pvz.backends.diagnostics.shadow import Shadow, Wording
from pvz.backends.diagnostics.tracer import BatchTracer, Tracer
from pvz.backends.gl.device import Device, Program, Texture
from pvz.backends.sprites.runs import Run
from pvz.backends.sprites.streams import Stream
from pvz.backends.textures import regions
from pvz.core import Frame, FrameStats
from pvz.core.cells import Pixels
from pvz.core.diagnostics.probe import Page, Probe, Recording, Trace
from pvz.core.images import Box

thread_time = getattr(time, "thread_time", process_time)  # a browser has one thread, and no such clock


class GLProbe(Probe):
    backend: GLBackend

    def __init__(self, backend: GLBackend) -> None:
        super().__init__(backend)
        self._tracer: BatchTracer | None = None
        self._calls_driver = "null" not in backend.target.overrides
        self._clock: Clock = clock_for(backend.surface.device)

    def draw(self, frame: Frame) -> tuple[FrameStats, float, float | None]:
        self._tracer = BatchTracer(frame) if self.backend.painter.observer else None
        if not self._calls_driver:
            return super().draw(frame)
        self.backend.surface.activate()
        self._clock.start()
        own, everyone = thread_time(), process_time()
        try:
            stats, ms, _ = super().draw(frame)
            own, everyone = 1000 * (thread_time() - own), 1000 * (process_time() - everyone)
            # Time off the processor is the rasteriser's only as far as its threads ran meanwhile.
            asleep_ms = max(0, min(ms - own, everyone - own))
        finally:
            gpu_ms = self._clock.stop(wait=False)
        if self._clock.blocks_calls and gpu_ms is not None:
            return stats, ms - asleep_ms, gpu_ms + asleep_ms
        return stats, ms, gpu_ms

    def follow(self, wanted: bool) -> None:
        batches = isinstance(self.backend, Batched)
        self.backend.painter.observer = self._observe if wanted and batches else None

    def trace(self, frame: Frame) -> Trace:
        return self._tracer.trace(self._dirty()) if self._tracer else super().trace(frame)

    def record(self, frame: Frame) -> Recording:
        backend, state = self.backend, self.backend.state
        if not self._calls_driver:
            self.follow(False)
            return Recording(backend.draw(frame), super().trace(frame))
        self.follow(True)
        self._tracer = BatchTracer(frame) if backend.painter.observer else None
        tracer = self._tracer or Tracer(frame, super().trace(frame))
        backend._prepare()
        shadow, device = Shadow(), state.device
        state.replay(cast(Device, shadow))
        recorder = Recorder(device, shadow, self._clock, tracer)
        state.device = recorder.as_device()
        try:
            stats = backend.draw(frame)
        finally:
            state.device = device
            self.follow(False)
        recorder.put_into(Wording(self._names()))
        trace = tracer.trace(self._dirty())
        return Recording(stats, trace, self._clock.about, recorder.steps, recorder.calls, recorder.grounds)

    def pages(self) -> list[Page]:
        store, images = self.backend.textures, self.backend.target.images
        parts: dict[int, dict[tuple[int, int], Pixels]] = {index: {} for index in store.textures}
        for slot, id in store._known.items():
            if id in images and id not in store.canvases:
                image, facts = images.stored(id), store.table[:, slot].tolist()
                index, at = int(facts[regions.TEXTURE].real), facts[regions.UV_LOW]
                width, height = store.textures[index].size
                low = facts[regions.CORNER] * image.density
                high = low + facts[regions.EXTENT] * image.density
                part = image.pixels[round(low.imag) : round(high.imag), round(low.real) : round(high.real)]
                parts[index][round(at.real * width), round(at.imag * height)] = part
        names = self._names()
        return [Page(names[each], each.size, parts[index]) for index, each in store.textures.items()]

    def close(self) -> None:
        self.follow(False)
        self.backend.surface.activate()
        self._clock.close()

    def _dirty(self) -> list[Box] | None:
        patches = self.backend.patches if isinstance(self.backend, Batched) else None
        return None if patches is None else [patch.box for patch in patches]

    def _observe(self, stream: Stream, run: Run) -> None:
        if self._tracer:
            # A dirty rectangle is the only scissor, and its patch is the source of the quads.
            patches = cast(Batched, self.backend).patches or ()
            own = (patch.box for patch in patches if stream.quads and patch.sprites is stream.quads.kept)
            self._tracer.observe(stream, run, next(own, None))

    def _names(self) -> dict[Program | Texture, str]:
        store, images = self.backend.textures, self.backend.target.images
        names: dict[Program | Texture, str] = {
            texture: f"atlas page {index}" for index, texture in store.textures.items()
        }
        for slot, id in store._known.items():
            if id in images and store.table[regions.UV_LOW, slot].real == 0:  # on a page, it has padding
                names[store.textures[int(store.table[regions.TEXTURE, slot].real)]] = images.name(id)
        for texture in store.textures.values():
            if texture.alpha:
                names[texture.alpha] = f"alpha of {names[texture]}"
        for variant, program in self.backend.painter.programs._built.items():
            traits = [variant.level.name.lower(), *(["instanced"] if variant.whole_quads else [])]
            traits += [f"{variant.pages} textures"] if variant.pages > 1 else []
            traits += ["camera"] if variant.viewed else []
            traits += [source.file for source in (variant.vertex, variant.fragment) if source]
            names[program] = f"sprite [{', '.join(traits)}]"
        return names
