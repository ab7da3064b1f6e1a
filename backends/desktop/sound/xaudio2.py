"""Sound through XAudio2 2.9, which Windows has had since 10. It follows the default device by itself."""

import ctypes
import struct
import sys
from ctypes import POINTER, byref, c_float, c_int32, c_uint32, c_void_p
from typing import Any

from pvz.backends.desktop.sound.reconnecting import Connect
from pvz.core.sound.output import Channel, Samples, SoundOutput

assert sys.platform == "win32"

# Places in the method tables of IXAudio2 and of its voices, from xaudio2.h.
RELEASE, REGISTER_FOR_CALLBACKS, CREATE_SOURCE_VOICE, CREATE_MASTERING_VOICE = 2, 3, 5, 7
SET_VOLUME, DESTROY_VOICE, START, SUBMIT_SOURCE_BUFFER, SET_FREQUENCY_RATIO = 12, 18, 19, 21, 26
END_OF_STREAM, LOOP_INFINITE, ANY_PROCESSOR, GAME_EFFECTS = 0x40, 255, 0xFFFFFFFF, 6

# Every voice has this WAVEFORMATEX, 16-bit stereo, and reaches its own rate as a ratio.
RATE = 48_000
FORMAT = struct.pack("<HHIIHHH", 1, 2, RATE, RATE * 4, 4, 16, 0)


class _Buffer(ctypes.Structure):
    _layout_, _pack_ = "ms", 1
    _fields_ = (
        ("flags", c_uint32),
        ("bytes", c_uint32),
        ("data", c_void_p),
        ("play_begin", c_uint32),
        ("play_length", c_uint32),
        ("loop_begin", c_uint32),
        ("loop_length", c_uint32),
        ("loop_count", c_uint32),
        ("context", c_void_p),
    )


def _call(this: c_void_p, method: int, *arguments: Any) -> bool:
    """Call a method, and say whether it succeeded. A plain int is passed as 32 bits."""
    table = ctypes.cast(this, POINTER(POINTER(c_void_p)))[0]
    kinds = [
        c_uint32 if isinstance(each, int) else c_float if isinstance(each, float) else c_void_p
        for each in arguments
    ]
    return bool(ctypes.WINFUNCTYPE(c_int32, c_void_p, *kinds)(table[method])(this, *arguments) >= 0)


def load() -> Connect:
    library = ctypes.WinDLL("xaudio2_9")
    # COM for every thread, without choosing an apartment for the window's.
    ctypes.WinDLL("ole32").CoIncrementMTAUsage(byref(c_void_p()))

    def connect() -> SoundOutput | None:
        engine, master = c_void_p(), c_void_p()
        if library.XAudio2Create(byref(engine), 0, c_uint32(ANY_PROCESSOR)) < 0:
            return None
        if not _call(engine, CREATE_MASTERING_VOICE, byref(master), 2, 0, 0, None, None, GAME_EFFECTS):
            _call(engine, RELEASE)
            return None
        return _Engine(engine, master)

    return connect


class _Engine(SoundOutput):
    def __init__(self, engine: c_void_p, master: c_void_p) -> None:
        self._engine, self._master = engine, master
        self._failed = False
        # An IXAudio2EngineCallback. Its first two methods run round every pass of the mixing thread, which
        # must never wait for the interpreter: they are a C function that does nothing.
        nothing = ctypes.WinDLL("kernel32").GetCurrentProcessId
        self._on_error = ctypes.WINFUNCTYPE(None, c_void_p, c_int32)(self._fail)
        methods = (ctypes.cast(each, c_void_p) for each in (nothing, nothing, self._on_error))
        self._listener = ctypes.pointer((c_void_p * 3)(*methods))
        if ctypes.sizeof(c_void_p) == 8:  # on 32 bits, that function would leave its argument on the stack
            _call(engine, REGISTER_FOR_CALLBACKS, byref(self._listener))

    def ready(self) -> bool:
        return not self._failed

    def start(self, frames: Samples, rate: float, *, gain: float, loop: bool, first: int) -> Channel:
        voice, ratio = c_void_p(), rate / RATE
        buffer = _Buffer(END_OF_STREAM, frames.nbytes, frames.ctypes.data, first, len(frames) - first)
        if loop:
            buffer.loop_length, buffer.loop_count = len(frames), LOOP_INFINITE
        highest = max(ratio, 1.0)
        if _call(self._engine, CREATE_SOURCE_VOICE, byref(voice), FORMAT, 0, highest, None, None, None):
            _call(voice, SET_FREQUENCY_RATIO, ratio, 0)
            _call(voice, SET_VOLUME, float(gain), 0)
            _call(voice, SUBMIT_SOURCE_BUFFER, byref(buffer), None)
            _call(voice, START, 0, 0)
        else:
            self._failed = True
        return _Voice(voice, frames)

    def close(self) -> None:
        _call(self._master, DESTROY_VOICE)
        _call(self._engine, RELEASE)

    def _fail(self, _this: int, _error: int) -> None:
        self._failed = True


class _Voice(Channel):
    def __init__(self, voice: c_void_p, frames: Samples) -> None:
        self._voice = voice
        self._frames = frames  # XAudio2 reads them where they are

    def set_gain(self, gain: float) -> None:
        if self._voice:
            _call(self._voice, SET_VOLUME, float(gain), 0)

    def stop(self) -> None:
        if self._voice:
            _call(self._voice, DESTROY_VOICE)
