"""Python's start in the page: the site's program, or with `?conform=BACKEND` the conformance suite."""

import gc
import importlib
import json
import os
import runpy
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import pvz_page as page

from pvz.backends.browser.platform import Browser
from pvz.core import PvzError, platform
from pvz.core.backend import identify_backend
from pvz.core.plugins import Plugins, describe_error


def steps(start: str, search: str) -> Iterator[float]:
    """Yields the share that is done, whenever the page may draw its progress bar."""
    try:
        yield from _steps(json.loads(start), dict(parse_qsl(search.lstrip("?"))))
    except (Exception, SystemExit) as error:
        traceback.print_exception(error)
        page.fail(describe_error(error))


def _steps(start: dict[str, Any], query: dict[str, str]) -> Iterator[float]:
    browser = Browser()
    platform.install(browser)  # art and sound may be loaded before anything chooses a platform
    if "conform" in query:
        yield from _conform(query["conform"], query.get("only", "").replace(",", " ").split())
        return
    gc.disable()  # modules and content last for good
    for done, module in enumerate(start["imports"], 1):
        yield done / (len(start["imports"]) + 1)
        importlib.import_module(module)
    yield 0.9
    if "program" in start:
        gc.enable()
        _run_program(Path(start["program"]))
    else:
        importlib.import_module(start["module"]).start(browser, start["arguments"], query)
        gc.enable()


def _run_program(path: Path) -> None:
    os.chdir(path.parent)
    sys.path.insert(0, str(path.parent))
    sys.argv = [path.name]
    runpy.run_path(str(path), run_name="__main__")
    if not page.running():
        raise PvzError(f"{path.name} ended without calling `run`, so it has no frames to show")


def _conform(backend: str, only: list[str]) -> Iterator[float]:
    from pvz.core import conformance

    lines = []
    for result in conformance.run(Plugins({"pvz_register_backends": identify_backend}), backend, only):
        status = "failed" if result.failure else "skipped" if result.skipped else "passed"
        lines.append(f"{status:<8}{result.name}" + (f": {result.failure}" if result.failure else ""))
        yield 1 - 0.9 ** len(lines)
    page.finish("\n".join(lines))
