"""Writes docs/reference/ from the source: every public name, with its signature and meaning.

A meaning is a docstring, or the comment beside or above a field. Run this after changing a public name.
"""

import ast
import io
import re
import sys
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "docs" / "reference"
PAGES = {"core": "pvz.core", "game": "pvz.game", "ui": "pvz.game.ui", "testing": "pvz.game.testing"}
# What most programs and plugins need, in the order in which they meet it.
FIRST_TIER = {
    "pvz.core": "run Program open_renderer Renderer RenderQueue load_image Node "
    "KeyEvent PointerEvent hookimpl",
    "pvz.game": "PlantKind Shooter ZombieKind ProjectileKind art_file Plant Zombie World LevelFile Part "
    "Status LevelWidget",
    "pvz.game.ui": "Button Dialog",
    "pvz.game.testing": "Game",
}
# Classes that are reached only through a member of another, and what of each is public.
REACHED = {
    "pvz.core": {"pvz.core.images.Images": ""},
    "pvz.game": {
        "pvz.game.app.languages.Languages": "",
        "pvz.game.app.modding.Mods": "",
        "pvz.game.audio.system.Audio": "play music pause",
        "pvz.game.languages.language.Language": "code name say",
        "pvz.game.rules.rng.Rng": "between chance pick weighted",
        "pvz.game.rules.state.Progress": "",
        "pvz.game.storage.settings.Settings": "",
        "pvz.game.storage.store.Store": "folder profiles create_profile choose_profile rename_profile "
        "delete_profile",
        "pvz.game.view.camera.Camera": "zoom focus scenery board",
        "pvz.game.view.world_view.WorldView": "painters camera repaint",
    },
}
# The engine or the game makes these and hands them over, so their constructors are private.
HANDED_OVER = {
    *("Diagnostics", "Frame", "Images", "Registry", "Renderer", "Target", "App", "Audio", "Camera"),
    *(
        "Catalogue",
        "Language",
        "Languages",
        "Match",
        "Playback",
        "Profile",
        "Run",
        "Store",
        "World",
        "WorldView",
    ),
}


@dataclass
class Entry:
    name: str
    signature: str
    meaning: str
    place: str  # file and line
    members: list["Entry"] = field(default_factory=list)


class Module:
    def __init__(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        self.path, self.tree, self.lines = path, ast.parse(text), text.splitlines()
        tokens = tokenize.generate_tokens(io.StringIO(text).readline)
        comments = {each.start[0]: each.string for each in tokens if each.type == tokenize.COMMENT}
        self.comments = {
            line: re.sub(r"^# ?(noqa.*|type:.*|fmt:.*)?", "", each) for line, each in comments.items()
        }

    def place(self, node: ast.stmt) -> str:
        return f"{self.path.relative_to(ROOT).as_posix()}:{node.lineno}"

    def comment(self, node: ast.stmt) -> str:
        """The one beside a statement, or else the one that heads its run of lines."""
        beside = (self.comments.get(line) for line in range(node.lineno, (node.end_lineno or 0) + 1))
        if found := next(filter(None, beside), None):
            return found
        line, above = node.lineno - 1, []
        while re.match(r"\s*[\w., ]+[:=][^#]*[^:#]$", self.lines[line - 1]) and line not in self.comments:
            line -= 1
        while self.lines[line - 1].lstrip().startswith("#"):
            above.insert(0, self.comments[line])
            line -= 1
        return " ".join(above)


@cache
def module(name: str) -> Module | None:
    path = ROOT.joinpath(*name.split(".")[1:])
    file = next((each for each in (path / "__init__.py", path.with_suffix(".py")) if each.is_file()), None)
    return Module(file) if file and name.startswith("pvz.") else None


def assigned(node: ast.stmt, owner: str = "") -> list[str]:
    """The names that a statement assigns to; with `owner`, the attributes of that."""
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return []
    words = [ast.unparse(each) for target in targets for each in getattr(target, "elts", [target])]
    return [found[1] for word in words if (found := re.fullmatch(rf"{owner}(\w+)", word))]


def definition(home: Module, name: str) -> tuple[Module, ast.stmt] | None:
    """Where a name of a module is defined, following its imports."""
    for node in home.tree.body:
        if name == getattr(node, "name", None) or name in assigned(node):
            return home, node
    for node in ast.walk(home.tree):
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            source = module(node.module or "")
            return definition(source, name) if source and source is not home else None
    return None


def exported(home: Module) -> list[str]:
    if found := definition(home, "__all__"):
        return ast.literal_eval(found[1].value)
    names = (name for node in home.tree.body for name in [getattr(node, "name", "_"), *assigned(node)])
    return [name for name in names if not name.startswith("_")]


@cache
def all_public() -> set[str]:
    return {name for page in PAGES.values() for name in exported(module(page))}


def prose(node: ast.AST) -> str:
    paragraphs = (ast.get_docstring(node) or "").split("\n\n")
    return "\n\n".join(" ".join(each.split()) for each in paragraphs)


def bare(hint: ast.expr) -> str:
    """A type without the checks that annotate it."""

    class Strip(ast.NodeTransformer):
        def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
            is_annotated = ast.unparse(node.value) == "Annotated"
            return self.visit(node.slice.elts[0]) if is_annotated else self.generic_visit(node)

    return ast.unparse(Strip().visit(ast.parse(ast.unparse(hint))))


def call(name: str, node: ast.FunctionDef) -> str:
    returns = ast.unparse(node.returns).strip("'") if node.returns else "None"
    if any(ast.unparse(each).endswith("property") for each in node.decorator_list):
        return f"{name}: {returns}"
    arguments = re.sub(r"^(self|cls)\b(, )?", "", ast.unparse(node.args))
    arguments = re.sub(r"(?<=[\w\]'])=", " = ", arguments)
    return f"{name}({arguments})" + (f" -> {returns}" if returns != "None" else "")


def value(name: str, node: ast.stmt, with_value: bool) -> str:
    words = f"{name}: {bare(node.annotation)}" if isinstance(node, ast.AnnAssign) else name
    shown = ast.unparse(node.value) if with_value and node.value and len(assigned(node)) == 1 else ""
    if found := re.fullmatch(r"field\(.*?default(_factory)?=(?:lambda: )?(.*?)(, \w+=\w+)*\)", shown):
        shown = found[2] + "()" * bool(found[1] and found[2].isidentifier())
    return f"{words} = {shown}" if shown and len(shown) <= 80 and not shown.startswith("field(") else words


def members(home: Module, cls: ast.ClassDef) -> dict[str, Entry]:
    """Its own, and those of its private bases."""
    found: dict[str, Entry] = {}
    for base_home, base in bases(home, cls):
        if base.name not in all_public():
            found |= members(base_home, base)

    def add(name: str, signature: str, meaning: str, node: ast.stmt) -> None:
        if not name.startswith(("_", "model_")) and (
            name not in found or (meaning and not found[name].meaning)
        ):
            found[name] = Entry(name, signature, meaning, home.place(node))

    for node in cls.body:
        if isinstance(node, ast.FunctionDef):
            add(node.name, call(node.name, node), prose(node), node)
        for name in assigned(node):
            add(name, value(name, node, True), home.comment(node), node)
    for method in (node for node in cls.body if isinstance(node, ast.FunctionDef)):
        for node in (each for each in ast.walk(method) if isinstance(each, ast.stmt)):
            for name in assigned(node, r"self\."):
                add(name, value(name, node, False), home.comment(node), node)
    return found


def bases(home: Module, cls: ast.ClassDef) -> list[tuple[Module, ast.ClassDef]]:
    found = (definition(home, ast.unparse(base)) for base in cls.bases)
    return [each for each in found if each and isinstance(each[1], ast.ClassDef)]


def inherited(home: Module, cls: ast.ClassDef) -> set[str]:
    names: set[str] = set()
    for base_home, base in bases(home, cls):
        names |= inherited(base_home, base) | set(
            members(base_home, base) if base.name in all_public() else ()
        )
    return names


def class_entry(home: Module, cls: ast.ClassDef, only: str = "") -> Entry:
    known = inherited(home, cls)
    own = [each for each in members(home, cls).values() if each.name not in known]
    start = next((node for node in cls.body if getattr(node, "name", "") == "__init__"), None)
    signature = call(cls.name, start) if start and cls.name not in HANDED_OVER else cls.name
    parents = [f"`{name}`" for name in sorted(public_bases(home, cls))]
    meaning = prose(cls) and " ".join([prose(cls), *([f"Base: {', '.join(parents)}."] if parents else [])])
    shown = [each for each in own if not only or each.name in only.split()]
    return Entry(cls.name, f"class {signature}", meaning, home.place(cls), shown)


def public_bases(home: Module, cls: ast.ClassDef) -> Iterator[str]:
    for base_home, base in bases(home, cls):
        yield from [base.name] if base.name in all_public() else public_bases(base_home, base)


def entry(page: str, name: str, only: str = "") -> Entry:
    if inner := module(f"{page}.{name}") if not definition(module(page), name) else None:
        parts = [entry(f"{page}.{name}", each) for each in exported(inner)]
        return Entry(name, f"module {name}", prose(inner.tree), inner.place(inner.tree.body[0]), parts)
    home, node = definition(module(page), name)
    if isinstance(node, ast.ClassDef):
        return class_entry(home, node, only)
    if isinstance(node, ast.FunctionDef):
        return Entry(name, call(name, node), prose(node), home.place(node))
    return Entry(name, value(name, node, True), home.comment(node), home.place(node))


def entries(page: str) -> list[Entry]:
    reached = [entry(*path.rsplit(".", 1), only) for path, only in REACHED.get(page, {}).items()]
    own = [entry(page, name) for name in exported(module(page))]
    return sorted({each.name: each for each in (*own, *reached)}.values(), key=lambda each: each.name.lower())


def unexplained() -> list[str]:
    """The public names that the source gives no meaning for."""
    found = [(each, each.name) for page in PAGES.values() for each in entries(page)]
    found += [(member, f"{name}.{member.name}") for each, name in found for member in each.members]
    return [f"{each.place}: {name}" for each, name in found if not each.meaning]


def section(each: Entry) -> str:
    lines = [f"### {each.name}", "", f"`{each.signature}`", "", each.meaning, ""]
    for meaning, alike in groupby(each.members, key=lambda member: " ".join(member.meaning.split())):
        lines.append(f"- {', '.join(f'`{member.signature}`' for member in alike)}: {meaning}")
    return "\n".join(lines).rstrip() + "\n"


def text_of(page: str) -> str:
    known = {each.name: each for each in entries(page)}
    first = [known.pop(name) for name in FIRST_TIER[page].split()]
    return "\n".join(
        [
            f"# {page}\n\n{prose(module(page).tree)}\n",
            "`python scripts/reference.py` writes this page from the source.\n",
            "## First tier\n\nThese cover most uses: " + ", ".join(map(link, first)) + ".\n",
            *map(section, first),
            "## The rest\n\n" + ", ".join(map(link, known.values())) + ".\n",
            *map(section, known.values()),
        ]
    )


def link(each: Entry) -> str:
    return f"[{each.name}](#{each.name.lower()})"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for stem, name in PAGES.items():
        (FOLDER / f"{stem}.md").write_text(text_of(name), encoding="utf-8", newline="\n")
    if lacking := unexplained():
        sys.exit("\n".join([*lacking, "Give each of these a docstring or a comment, or make it private."]))
