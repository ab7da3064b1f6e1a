"""Two ways to time the GPU. Their calls are in no frame's stats."""

from collections import deque
from ctypes import byref, c_int, c_uint, c_uint64, c_void_p
from time import perf_counter

from pvz.backends.gl.device import Device

# From ARB_timer_query and EXT_disjoint_timer_query, which agree.
_TIME_ELAPSED, _RESULT, _RESULT_AVAILABLE, _GPU_DISJOINT = 0x88BF, 0x8866, 0x8867, 0x8FBB


class Clock:
    """Times the wait for one pixel to be read back, which comes after all earlier drawing."""

    blocks_calls = False  # the driver also does the GPU's work while a call waits for it

    def __init__(self, device: Device, why: str, blocks_calls: bool = False) -> None:
        self._device, self.blocks_calls = device, blocks_calls
        self.about = f"{why}, so GPU time is the wait, by the wall clock, until a pixel can be read back."

    def start(self) -> None:
        pass

    def stop(self, wait: bool) -> float | None:
        """Milliseconds of the work since `start`; without `wait`, of the latest work that is known."""
        started = perf_counter()
        self._device.read((0, 0, 1, 1))
        took = perf_counter() - started
        self._device.take_stats()
        return 1000 * took

    def close(self) -> None:
        pass


class Timers(Clock):
    def __init__(self, es: bool) -> None:
        from pvz.backends.gl.pyopengl import PLATFORM, bare_function  # a browser has no PyOpenGL

        self.about = "GPU time is from the driver's timer queries."
        self._es, library, suffix = es, PLATFORM.GLES2 if es else PLATFORM.GL, "EXT" if es else ""
        signatures = {
            "glGenQueries": (c_int, c_void_p),
            "glDeleteQueries": (c_int, c_void_p),
            "glBeginQuery": (c_uint, c_uint),
            "glEndQuery": (c_uint,),
            "glGetQueryObjectui64v": (c_uint, c_uint, c_void_p),
        }
        self._create, self._delete, self._begin, self._end, self._get = (
            bare_function(name + suffix, *arguments, library=library)
            for name, arguments in signatures.items()
        )
        self._get_integer = bare_function("glGetIntegerv", c_uint, c_void_p, library=library)
        self._pending: deque[c_uint] = deque()
        self._latest: float | None = None

    def start(self) -> None:
        self._pending.append(query := c_uint())
        self._create(1, byref(query))
        self._begin(_TIME_ELAPSED, query)

    def stop(self, wait: bool) -> float | None:
        self._end(_TIME_ELAPSED)
        while self._pending and (wait or self._ask(_RESULT_AVAILABLE)):
            nanoseconds, disturbed = self._ask(_RESULT), c_int()
            self._delete(1, byref(self._pending.popleft()))
            if self._es:
                self._get_integer(_GPU_DISJOINT, byref(disturbed))
            self._latest = None if disturbed.value else nanoseconds / 1e6
        return self._latest

    def close(self) -> None:
        while self._pending:
            self._delete(1, byref(self._pending.pop()))

    def _ask(self, what: int) -> int:
        answer = c_uint64()
        self._get(self._pending[0], what, byref(answer))
        return answer.value


def clock_for(device: Device) -> Clock:
    found = device.capabilities
    if "llvmpipe" in found.renderer:  # on Mesa 22.3, they gave 25 ms for a frame that took 550
        return Clock(device, "llvmpipe's timer queries miss most of the work", blocks_calls=True)
    if found.es:
        offered = "GL_EXT_disjoint_timer_query" in found.extensions
    else:
        offered = found.version >= (3, 3) or "GL_ARB_timer_query" in found.extensions
    return Timers(found.es) if offered else Clock(device, "This driver has no timer queries")
