"""Chooses a backend, and says in one line why any was passed over."""

from collections.abc import Mapping

import numpy as np

from pvz.core.backend import Backend, Target
from pvz.core.errors import PvzError, Unsupported, unknown_name, warn
from pvz.core.frame import Frame
from pvz.core.queue import RenderQueue

AUTOMATIC = ("instanced", "batched", "cached", "naive")
DRAWS_NOTHING = "its test draw came back wrong"
_TEST_IMAGE = 0
_TEST_COLOR = (40, 200, 120, 255)


def check_name(name: str, backends: Mapping[str, type[Backend]]) -> None:
    if name != "auto" and name not in backends:
        raise PvzError(unknown_name("backend", name, ["auto", *backends]))


def select(name: str, backends: Mapping[str, type[Backend]], target: Target, strict: bool) -> Backend:
    check_name(name, backends)
    refusals: dict[str, str] = {}
    if name != "auto":
        try:
            return start(backends[name], target)
        except Unsupported as error:
            if strict:
                raise Unsupported(f"backend {name!r} cannot run: {error}") from None
            refusals[name] = str(error)

    target._surface()  # with no GL at all, its one message is worth more than four refusals
    for candidate in AUTOMATIC:
        if candidate in refusals or candidate not in backends:
            continue
        try:
            backend = _start_tested(backends[candidate], target)
        except Unsupported as error:
            refusals[candidate] = str(error)
            continue
        _report(refusals, candidate)
        return backend

    blind = [candidate for candidate, reason in refusals.items() if reason == DRAWS_NOTHING]
    if not blind:
        reasons = "; ".join(f"{candidate}: {reason}" for candidate, reason in refusals.items())
        raise Unsupported(f"no backend can run ({reasons or 'none is installed'}); see `pvz doctor`")
    # When all fail alike, the fault is in the driver or in reading back, not in the choice.
    _report({name: reason for name, reason in refusals.items() if name not in blind}, blind[0])
    warn(f"no backend's test draw came back right, so the picture may be blank; keeping {blind[0]!r}")
    return start(backends[blind[0]], target)


def start(backend: type[Backend], target: Target) -> Backend:
    try:
        return backend(target)
    except PvzError:
        raise
    except Exception as error:  # a plugin's fault must not take the others down
        raise Unsupported(f"it failed to start with {type(error).__name__}: {error}") from error


def passes_test_draw(backend: Backend, target: Target) -> bool:
    """Two sprites, because a driver that only pretends to instance can still draw the first."""
    target.images._store(_TEST_IMAGE, np.full((2, 2, 4), _TEST_COLOR, np.uint8), 1)
    try:
        queue = RenderQueue()
        queue.sprites(_TEST_IMAGE, [(0, 0), (2, 0)], anchor=(0, 0))
        backend.draw(Frame(queue, target.images, target.size, target.size, None))
        return bool(np.abs(backend.read_pixels()[:2, :4].astype(int) - _TEST_COLOR).max() <= 8)
    finally:
        target.images.remove(_TEST_IMAGE)


def _start_tested(backend_class: type[Backend], target: Target) -> Backend:
    """Shaders compile at the first draw, so the test draw can be refused as well as come back wrong."""
    backend = start(backend_class, target)
    try:
        if not passes_test_draw(backend, target):
            raise Unsupported(DRAWS_NOTHING)
    except BaseException:
        backend.close()
        raise
    return backend


def _report(refusals: Mapping[str, str], chosen: str) -> None:
    for name, reason in refusals.items():
        warn(f"backend {name!r} cannot run ({reason}); using {chosen!r}")
