"""Chooses a backend, and says in one line why any was passed over."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pvz.core import arguments
from pvz.core.backend import Backend, Feature, Target
from pvz.core.errors import PvzError, Unsupported, unknown_name, warn
from pvz.core.frame import Frame
from pvz.core.queue import RenderQueue
from pvz.core.surface import NoGL

AUTOMATIC = ("instanced", "batched", "cached", "naive")
SOFTWARE = "software"
DRAWS_NOTHING = "its test draw came back wrong"
_TEST_IMAGE = 0
_TEST_COLOR = (40, 200, 120, 255)


@dataclass(frozen=True)
class Wish:
    backend: str = "auto"
    needs: frozenset[Feature] | None = None  # None is all of them from `auto`, and none from a named backend
    strict: bool = False
    prefers_gl: bool = False  # even where the driver draws in software
    insists_on_gl: bool = False


def check_name(name: str, backends: Mapping[str, type[Backend]]) -> None:
    if arguments.instance("backend", name, str) != "auto" and name not in backends:
        raise PvzError(unknown_name("backend", name, ["auto", *backends]))


def select(wish: Wish, backends: Mapping[str, type[Backend]], target: Target) -> Backend:
    check_name(wish.backend, backends)
    refusals: dict[str, str] = {}
    if wish.backend != "auto":
        try:
            if lacking := _lacking(backends[wish.backend], wish.needs or frozenset()):
                raise Unsupported(lacking)
            return start(backends[wish.backend], target)
        except Unsupported as error:
            if wish.strict:
                raise Unsupported(f"backend {wish.backend!r} cannot run: {error}") from None
            refusals[wish.backend] = str(error)

    needs = frozenset(Feature) if wish.needs is None else wish.needs
    able = [name for name in backends if name not in refusals and not _lacking(backends[name], needs)]
    with_gl = [name for name in AUTOMATIC if name in able]
    without = [SOFTWARE] if SOFTWARE in able and not wish.insists_on_gl else []
    try:
        gl = target.open_gl()
    except NoGL as error:
        if wish.needs is None:
            hint = "A program that uses no custom shaders or commands can pass needs=() instead."
            raise NoGL(f"{error}\n{hint}") from None
        return _without_gl(error, backends[SOFTWARE] if without else None, target)
    free_choice = wish.backend == "auto" and not (wish.prefers_gl or gl.null)
    # A driver that draws in software does the same work as our own backend, but for any shader.
    order = (without + with_gl if gl.software else with_gl + without) if free_choice else with_gl
    for candidate in order:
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
        none = Unsupported(f"no backend can run ({reasons or 'none is installed'}); see `pvz doctor`")
        return _without_gl(none, backends[SOFTWARE] if without and not free_choice else None, target)
    # When all fail alike, the fault is in the driver or in reading back, not in the choice.
    _report({name: reason for name, reason in refusals.items() if name not in blind}, blind[0])
    warn(f"no backend's test draw came back right, so the picture may be blank; keeping {blind[0]!r}")
    return start(backends[blind[0]], target)


def start(backend: type[Backend], target: Target) -> Backend:
    try:
        return backend(target)
    except PvzError:
        raise
    except (Exception, SystemExit) as error:  # a plugin's fault must not take the others down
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


def _lacking(backend: type[Backend], needs: frozenset[Feature]) -> str:
    missing = sorted(needs - backend.features)
    return f"it does not support {' or '.join(missing)}" if missing else ""


def _without_gl(error: Unsupported, software: type[Backend] | None, target: Target) -> Backend:
    """With no GL at all, its one message is worth more than four refusals."""
    if software is None:
        raise error
    try:
        backend = start(software, target)
    except Unsupported as refusal:
        raise Unsupported(f"{error}\nNor can the backend {SOFTWARE!r} run: {refusal}") from None
    warn(f"{str(error).splitlines()[0]}; using {SOFTWARE!r}")
    return backend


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


def require(backend: Backend, feature: Feature) -> None:
    if feature not in backend.features:
        raise Unsupported(f"backend {backend.name!r} does not support {feature}")


def drawable(backend: Backend, frame: Frame) -> Frame:
    """`frame`, unless it uses a feature that `backend` lacks."""
    if frame.materials:
        require(backend, Feature.MATERIALS)
    if frame.commands:
        require(backend, Feature.COMMANDS)
    if Feature.NEAREST not in backend.features and frame.looks._nearest is not None:
        require(backend, Feature.NEAREST)
    if Feature.MULTIPLY not in backend.features and frame.looks._multiplies:
        require(backend, Feature.MULTIPLY)
    return frame
