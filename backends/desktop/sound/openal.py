"""Sound through OpenAL Soft on Linux, and Apple's OpenAL on macOS. Both follow the default device."""

import contextlib
import ctypes
import os
import sys
from ctypes import byref, c_float, c_int, c_uint, c_void_p
from pathlib import Path

from pvz.backends.desktop.sound.reconnecting import Connect
from pvz.core.sound.output import Channel, Samples, SoundOutput

LIBRARY = (
    "/System/Library/Frameworks/OpenAL.framework/OpenAL" if sys.platform == "darwin" else "libopenal.so.1"
)

AL_LOOPING, AL_BUFFER, AL_GAIN, AL_SAMPLE_OFFSET, AL_FORMAT_STEREO16 = 0x1007, 0x1009, 0x100A, 0x1025, 0x1103
# Extensions. Where one is missing, using it sets an error flag and does nothing else.
AL_DIRECT_CHANNELS_SOFT, ALC_OUTPUT_LIMITER_SOFT, ALC_CONNECTED = 0x1033, 0x199A, 0x313


def load() -> Connect:
    os.environ.setdefault("ALSOFT_LOGLEVEL", "0")
    os.environ.setdefault(
        "ALSOFT_CONF", str(Path(__file__).with_name("alsoft.conf"))
    )  # beside the user's own
    al = ctypes.CDLL(LIBRARY)
    al.alcOpenDevice.restype = al.alcCreateContext.restype = al.alcGetCurrentContext.restype = c_void_p
    al.alcIsExtensionPresent.restype = ctypes.c_bool
    with contextlib.suppress(OSError):
        # ALSA prints a page whenever it finds no card. Any C function that does nothing will do instead.
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)

    def connect() -> SoundOutput | None:
        device = c_void_p(al.alcOpenDevice(None))
        if not device:
            return None
        has_limiter = al.alcIsExtensionPresent(device, b"ALC_SOFT_output_limiter")
        attributes = (c_int * 3)(ALC_OUTPUT_LIMITER_SOFT, 1, 0) if has_limiter else None
        context = c_void_p(al.alcCreateContext(device, attributes))
        if not context:
            al.alcCloseDevice(device)
            return None
        return _Device(al, device, context)

    return connect


class _Device(SoundOutput):
    def __init__(self, al: ctypes.CDLL, device: c_void_p, context: c_void_p) -> None:
        self._al, self._device, self._context = al, device, context
        self._can_be_lost = al.alcIsExtensionPresent(device, b"ALC_EXT_disconnect")

    def current(self) -> ctypes.CDLL:
        """The library, aimed at this device: a program may have opened another."""
        if self._al.alcGetCurrentContext() != self._context.value:
            self._al.alcMakeContextCurrent(self._context)
        return self._al

    def ready(self) -> bool:
        connected = c_int(1)
        if self._can_be_lost:
            self._al.alcGetIntegerv(self._device, ALC_CONNECTED, 1, byref(connected))
        return bool(connected.value)

    def start(self, frames: Samples, rate: float, *, gain: float, loop: bool, first: int) -> Channel:
        al, buffer, source = self.current(), c_uint(), c_uint()
        al.alGenBuffers(1, byref(buffer))
        al.alBufferData(buffer, AL_FORMAT_STEREO16, c_void_p(frames.ctypes.data), frames.nbytes, round(rate))
        al.alGenSources(1, byref(source))
        al.alSourcei(source, AL_BUFFER, buffer)
        al.alSourcei(source, AL_DIRECT_CHANNELS_SOFT, 1)  # left is left, with no model of a head
        al.alSourcei(source, AL_LOOPING, int(loop))
        al.alSourcei(source, AL_SAMPLE_OFFSET, first)
        al.alSourcef(source, AL_GAIN, c_float(gain))
        al.alSourcePlay(source)
        return _Source(self, source, buffer)

    def close(self) -> None:
        if self._al.alcGetCurrentContext() == self._context.value:
            self._al.alcMakeContextCurrent(None)
        self._al.alcDestroyContext(self._context)
        self._al.alcCloseDevice(self._device)


class _Source(Channel):
    def __init__(self, device: _Device, source: c_uint, buffer: c_uint) -> None:
        self._device, self._source, self._buffer = device, source, buffer

    def set_gain(self, gain: float) -> None:
        self._device.current().alSourcef(self._source, AL_GAIN, c_float(gain))

    def stop(self) -> None:
        al = self._device.current()
        al.alSourceStop(self._source)
        al.alSourcei(self._source, AL_BUFFER, 0)
        al.alDeleteSources(1, byref(self._source))
        al.alDeleteBuffers(1, byref(self._buffer))
