"""A device in front of another."""

from typing import Any, cast

from pvz.backends.gl.device import Device


class Tap:
    """Passes on whatever a subclass does not define."""

    def __init__(self, device: Device) -> None:
        self._device = device

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(self._device, name)  # kept, so that a call costs no more
        return found

    @property
    def user(self) -> object:
        return self._device.user

    @user.setter
    def user(self, user: object) -> None:
        self._device.user = user

    def as_device(self) -> Device:
        return cast(Device, self)
