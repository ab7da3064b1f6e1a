"""The suite that tells whether a backend draws the picture that a queue defines. `pvz conform` runs it."""

import traceback
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from pvz.core.cells import Pixels
from pvz.core.conformance.checks import CHECKS, FEATURES
from pvz.core.conformance.pictures import WrongPicture
from pvz.core.conformance.trial import SIZE, Trial
from pvz.core.errors import PvzError, unknown_name
from pvz.core.plugins import Plugins
from pvz.core.renderer import Renderer

__all__ = ["CHECKS", "Result", "run"]


@dataclass(frozen=True)
class Result:
    name: str
    rule: str
    failure: str | None = None
    skipped: bool = False  # it is for a feature that the backend does not declare
    pictures: tuple[Pixels, Pixels] | None = None  # drawn and expected


def run(plugins: Plugins, backend: str, only: Collection[str] = (), **options: Any) -> Iterator[Result]:
    """Each check, or those named in `only`, on a new instance of the backend.

    `options` are as for `open_renderer`. Raises `Unsupported` if the backend cannot start here.
    """
    checks = {check.__name__: check for check in CHECKS}
    for name in sorted(set(only) - checks.keys()):
        raise PvzError(unknown_name("check", name, checks))
    for name in only or checks:
        check = checks[name]
        rule = check.__doc__ or ""
        renderer = Renderer(plugins, SIZE, backend, headless=True, strict=True, **options)
        try:
            with renderer:
                skipped = check in FEATURES and FEATURES[check] not in renderer.features
                if not skipped:
                    check(Trial(renderer))
            result = Result(name, rule, skipped=skipped)
        except WrongPicture as error:
            result = Result(name, rule, str(error), pictures=error.pictures)
        except Exception as error:  # a backend in the making may fail in any way
            place = traceback.extract_tb(error.__traceback__)[-1]
            result = Result(name, rule, f"{type(error).__name__}: {error} ({place.filename}:{place.lineno})")
        yield result
