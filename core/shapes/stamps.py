"""The white images that shapes are drawn with. Each lasts while it is in use, or a queue or a node has it."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from time import monotonic
from weakref import WeakKeyDictionary, WeakValueDictionary, finalize

import numpy as np

from pvz.core.cells import Array
from pvz.core.images import Images
from pvz.core.queue import RenderQueue

IDLE_SECONDS = 1.0  # after which one that nothing holds may make way
MOST_BYTES = 32 * 2**20  # of those that are kept though nothing holds them


class _Stamp:
    def __init__(self, image: int, size: int) -> None:
        self.image, self.bytes, self.used = image, size, 0.0


class _Stamps:
    def __init__(self) -> None:
        self.recent: OrderedDict[Hashable, _Stamp] = OrderedDict()  # the least recent first
        self._alive: WeakValueDictionary[Hashable, _Stamp] = WeakValueDictionary()
        self._bytes = 0
        self._dead: list[int] = []  # the collector may run at any time, but images go only between frames

    def admit(self, images: Images, key: Hashable, covered: Callable[[], Array]) -> _Stamp:
        """Make the stamp a recent one, and free what that displaces."""
        found = self._alive.get(key)
        if found is None or found.image not in images:
            alpha = covered()
            pixels = np.full((*alpha.shape, 4), 255, np.uint8)
            pixels[..., 3] = alpha.clip(0, 1) * 255 + 0.5
            found = self._alive[key] = _Stamp(images.add(pixels, name="shape"), pixels.nbytes)
            finalize(found, self._dead.append, found.image)
        self._forget(key)
        stale = monotonic() - IDLE_SECONDS
        while self.recent and (self._bytes > MOST_BYTES or next(iter(self.recent.values())).used < stale):
            self._forget(next(iter(self.recent)))
        while self._dead:
            if (image := self._dead.pop()) in images:
                images.remove(image)
        self.recent[key] = found
        self._bytes += found.bytes
        return found

    def _forget(self, key: Hashable) -> None:
        if key in self.recent:
            self._bytes -= self.recent.pop(key).bytes


_stamps: WeakKeyDictionary[Images, _Stamps] = WeakKeyDictionary()


def stamp(images: Images, queue: RenderQueue, covered: Callable[..., Array], *shape: Hashable) -> int:
    """The id of an image whose alpha is `covered(*shape)`, good for as long as `queue` is not cleared."""
    stamps, key = _stamps.get(images) or _stamps.setdefault(images, _Stamps()), (covered, shape)
    found = stamps.recent.get(key)
    if found is None or images._slot_of[found.image] < 0:
        found = stamps.admit(images, key, lambda: covered(*shape))
    stamps.recent.move_to_end(key)
    found.used = monotonic()
    queue._stamps.add(found)
    return found.image
