"""Finds the files that a program uses. A site is public, so what it does not name stays at home."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from pvz.core.errors import PvzError, warn
from pvz.core.files import read_bytes
from pvz.game.web.packages import files_under, is_litter

MAX_FILES, MAX_BYTES = 10_000, 256 * 2**20
# Kinds of file that name others, and kinds that a pattern such as "*.png" is trusted to pick.
_LINKING = (
    ".tmx",
    ".tsx",
    ".tx",
    ".tmj",
    ".tsj",
    ".tj",
    ".json",
    ".xml",
    ".plist",
    ".atlas",
    ".svg",
    ".toml",
)
_ART = ".png .jpg .jpeg .gif .bmp .webp .svg .wav .ogg .ttf .otf .tmx .tmj .atlas .vert .frag .glsl"
_NAMES = re.compile(r"""[^"'<>\r\n]{1,250}\.\w{1,5}(?=["'<\r\n]|$)""")


class Usage:
    """`files` are of the program's folder. `modules` are from elsewhere, each with whether it must load."""

    def __init__(self, program: Path, more: Iterable[Path] = ()) -> None:
        self.folder = program.resolve().parent
        self.files: dict[Path, bytes] = {}
        self.modules: dict[str, bool] = {}
        self._size, self._names_run = 0, False
        self._add(self.folder / program.resolve().name)
        for path in more:
            if not path.resolve().is_relative_to(self.folder):
                raise PvzError(f"{path} is outside {self.folder}; move it beside the program")
            self._add(path.resolve())
        if not self._names_run:
            warn(f"{program} never calls `run`; a page cannot show a program that has a loop of its own")

    def _add(self, path: Path) -> None:
        if path.is_dir():
            for file in files_under(path):
                self._add(file)
        elif path.is_file() and path not in self.files:
            self.files[path] = data = read_bytes(path, MAX_BYTES)
            self._size += len(data)
            if len(self.files) > MAX_FILES or self._size > MAX_BYTES:
                raise PvzError(f"with {path}, the program passes {MAX_FILES:,} files or {MAX_BYTES:,} bytes")
            if path.suffix == ".py" or len(self.files) == 1:
                self._follow_code(path, data)
            elif path.suffix.lower() in _LINKING:
                for name in _NAMES.findall(data.decode(errors="ignore")):
                    self._follow_name(path.parent, name.strip())

    def _follow_code(self, path: Path, source: bytes) -> None:
        try:
            tree = ast.parse(source, path)
        except (SyntaxError, ValueError) as error:
            raise PvzError(f"{path} is not valid Python: {error}") from None
        guarded = {each for node in ast.walk(tree) if _may_not_run(node) for each in ast.walk(node)}
        for node in ast.walk(tree):
            self._names_run |= any(getattr(node, field, None) == "run" for field in ("id", "attr", "name"))
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                for folder in {path.parent, self.folder}:
                    self._follow_name(folder, node.value)
            for module in _imported(node):
                top = module.partition(".")[0]
                if local := [
                    each for each in (self.folder / f"{top}.py", self.folder / top) if _is_code(each)
                ]:
                    self._add(local[0])
                elif top not in sys.stdlib_module_names:
                    self.modules[module] = self.modules.get(module) or node not in guarded

    def _follow_name(self, folder: Path, name: str) -> None:
        """A file, a folder, or the end of an f-string or a pattern, such as ".png"."""
        if not re.fullmatch(r"[^\0\n:]{1,250}", name):
            return
        name = name.replace("\\", "/")
        paths = [folder / name.lstrip("/")]
        if name.lower().endswith(tuple(_ART.split())) and not paths[0].exists():
            paths += folder.glob("*" + re.split(r"[*?\]}%/]d?s?", name)[-1].replace("[", "?"))
        if (parent := PurePosixPath(name).parent).name and not paths[0].exists():
            paths.append(folder / parent)  # the start of f"art/hero{number}.png"
        for path in paths:
            if self._is_inside(path := path.resolve()):
                self._add(path)

    def _is_inside(self, path: Path) -> bool:
        steps = [each for each in (path, *path.parents) if self.folder in each.parents]
        return bool(steps) and path.exists() and not any(map(is_litter, steps))


def _is_code(path: Path) -> bool:
    return path.is_file() if path.suffix == ".py" else any(path.glob("*.py"))


def _may_not_run(node: ast.AST) -> bool:
    return isinstance(node, ast.Try | ast.If | ast.FunctionDef)


def _imported(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
