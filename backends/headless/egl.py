"""A context that needs no display: an EGL pbuffer, on a GPU if there is one."""

from collections.abc import Iterator
from ctypes import POINTER, byref, c_char_p, c_int, c_uint, c_void_p
from functools import cache
from typing import Any

from pvz.backends.gl.context import VERSIONS, Context
from pvz.backends.gl.pyopengl import PLATFORM, bare_function
from pvz.core.errors import Unsupported
from pvz.core.surface import NoGL, Surface

# From the Khronos EGL registry.
_NONE, _EXTENSIONS, _WIDTH, _HEIGHT = 0x3038, 0x3055, 0x3057, 0x3056
_SURFACE_TYPE, _PBUFFER_BIT, _RENDERABLE_TYPE, _ES2_BIT, _DESKTOP_BIT = 0x3033, 1, 0x3040, 4, 8
_CHANNEL_SIZES = 0x3024, 0x3023, 0x3022, 0x3021
_ES_API, _DESKTOP_API = 0x30A0, 0x30A2
_MAJOR, _MINOR, _PROFILE, _CORE_BIT = 0x3098, 0x30FB, 0x30FD, 1
_DEVICE_PLATFORM, _SURFACELESS_PLATFORM = 0x313F, 0x31DD


class PbufferContext(Context):
    keeps_pixels = True  # swapping a pbuffer has no effect

    def __init__(self, surface: Surface, flavour: str) -> None:
        super().__init__(surface, flavour)
        width, height = surface.size
        self._display = _display()
        self._api = _ES_API if flavour == "es2" else _DESKTOP_API
        self._context = self._pbuffer = None
        try:
            _check(_egl("eglBindAPI")(self._api), "this API is not offered")
            config = self._config(_ES2_BIT if flavour == "es2" else _DESKTOP_BIT)
            major, minor = VERSIONS[flavour]
            wanted = {_MAJOR: major} | ({_MINOR: minor} if minor else {})
            wanted |= {_PROFILE: _CORE_BIT} if flavour == "core" else {}
            self._context = _egl("eglCreateContext")(self._display, config, None, _list(wanted))
            _check(self._context, "this version is not offered")
            shape = _list({_WIDTH: width, _HEIGHT: height})
            self._pbuffer = _egl("eglCreatePbufferSurface")(self._display, config, shape)
            _check(self._pbuffer, f"no room for a picture of {width}x{height}")
            self.make_current()
        except Unsupported:
            self.close()
            raise

    def make_current(self) -> None:
        _egl("eglBindAPI")(self._api)
        current = _egl("eglMakeCurrent")(self._display, self._pbuffer, self._pbuffer, self._context)
        _check(current, "the context cannot be made current")

    def release(self) -> None:
        _egl("eglMakeCurrent")(self._display, None, None, None)

    def swap(self) -> None:
        _egl("eglSwapBuffers")(self._display, self._pbuffer)
        # That swap need not flush, so frames would pile up in the driver. Making a context current must.
        self.make_current()

    def close(self) -> None:
        self.release()
        if self._pbuffer:
            _egl("eglDestroySurface")(self._display, self._pbuffer)
        if self._context:
            _egl("eglDestroyContext")(self._display, self._context)

    def _config(self, api_bit: int) -> int:
        wanted = {_SURFACE_TYPE: _PBUFFER_BIT, _RENDERABLE_TYPE: api_bit} | dict.fromkeys(_CHANNEL_SIZES, 8)
        configs, count, bits = (c_void_p * 128)(), c_int(), c_int()
        _egl("eglChooseConfig")(self._display, _list(wanted), configs, len(configs), byref(count))
        for config in configs[: count.value]:  # deeper colour sorts first, and would round differently
            _egl("eglGetConfigAttrib")(self._display, config, _CHANNEL_SIZES[0], byref(bits))
            if bits.value == 8:
                return int(config or 0)
        raise Unsupported("no 8-bit RGBA configuration")


# Result first. PyOpenGL's own EGL bindings raise or not by a global flag, and this must always check.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "eglBindAPI": (c_uint, c_uint),
    "eglChooseConfig": (c_uint, c_void_p, c_void_p, c_void_p, c_int, c_void_p),
    "eglCreateContext": (c_void_p, c_void_p, c_void_p, c_void_p, c_void_p),
    "eglCreatePbufferSurface": (c_void_p, c_void_p, c_void_p, c_void_p),
    "eglDestroyContext": (c_uint, c_void_p, c_void_p),
    "eglDestroySurface": (c_uint, c_void_p, c_void_p),
    "eglGetConfigAttrib": (c_uint, c_void_p, c_void_p, c_int, c_void_p),
    "eglGetDisplay": (c_void_p, c_void_p),
    "eglGetError": (c_int,),
    "eglGetPlatformDisplay": (c_void_p, c_uint, c_void_p, c_void_p),
    "eglInitialize": (c_uint, c_void_p, c_void_p, c_void_p),
    "eglMakeCurrent": (c_uint, c_void_p, c_void_p, c_void_p, c_void_p),
    "eglQueryString": (c_char_p, c_void_p, c_int),
    "eglSwapBuffers": (c_uint, c_void_p, c_void_p),
}


@cache
def _egl(name: str) -> Any:
    function = PLATFORM.EGL[name]
    function.restype, *function.argtypes = _SIGNATURES[name]
    return function


@cache
def _display() -> int:
    """Shared by every context, and never terminated: that would end them all."""
    if PLATFORM.EGL is None:
        raise NoGL("found no EGL library")
    for display in _candidate_displays():
        if display and _egl("eglInitialize")(display, None, None):
            return display
    raise NoGL("found an EGL library, but no driver behind it")


def _candidate_displays() -> Iterator[int]:
    extensions = (_egl("eglQueryString")(None, _EXTENSIONS) or b"").decode().split()
    devices, count = (c_void_p * 16)(), c_int()
    if "EGL_EXT_platform_device" in extensions:
        query = bare_function(
            "eglQueryDevicesEXT", c_int, POINTER(c_void_p), POINTER(c_int), library=PLATFORM.EGL
        )
        query(len(devices), devices, count)
    # Mesa always lists its software device last, and reaches the same one without a surface.
    surfaceless = "EGL_MESA_platform_surfaceless" in extensions
    listed = devices[: count.value]
    for device in listed[:-1] if surfaceless else listed:
        yield _egl("eglGetPlatformDisplay")(_DEVICE_PLATFORM, device, None)
    if surfaceless:
        yield _egl("eglGetPlatformDisplay")(_SURFACELESS_PLATFORM, None, None)
    yield _egl("eglGetDisplay")(None)


def _list(attributes: dict[int, int]) -> Any:
    flat = [number for pair in attributes.items() for number in pair] + [_NONE]
    return (c_int * len(flat))(*flat)


def _check(result: object, problem: str) -> None:
    if not result:
        raise Unsupported(f"{problem} (EGL error {_egl('eglGetError')():#x})")
