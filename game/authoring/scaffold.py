"""Writes a new plugin's package from the templates beside this file."""

import re
import shlex
import shutil
from pathlib import Path
from string import Template

from pvz.core.errors import PvzError
from pvz.game.content import Content
from pvz.game.rules.bounds import to_id

TEMPLATES = Path(__file__).with_name("templates")
# Marks a template that tools would otherwise take for one of this project's own files.
_SUFFIX = ".txt"
MAX_NAME = 60


def write_plugin(folder: Path, sort: str) -> str:
    """Make `folder`, which must not exist, and say what to do next."""
    words = _words(folder.name, sort)
    try:
        folder.mkdir()
    except FileExistsError:
        raise PvzError(f"{folder} already exists, and is left as it is; choose another name") from None
    except OSError as error:
        raise PvzError(f"cannot make {folder}: {error.strerror}") from None
    try:
        for group in (TEMPLATES / "common", TEMPLATES / sort):
            for template in sorted(path for path in group.rglob("*.*") if path.is_file()):
                name = template.relative_to(group).as_posix().removesuffix(_SUFFIX)
                file = folder / name.replace("ID", words["id"])
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(Template(template.read_text("utf-8")).substitute(words), "utf-8")
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise PvzError(f"cannot write {folder}: {error.strerror}") from None
    see = f"pvz --backend {words['id']}" if sort == "backend" else f"pvz --level {words['id']}_demo"
    steps = [f"cd {shlex.quote(str(folder))}", 'pip install -e ".[test]"', "pytest", see]
    return "\n  ".join([f"Wrote {folder}, which adds the {sort} {words['id']}. Next:", *steps])


def _words(typed: str, sort: str) -> dict[str, str]:
    name = to_id(typed)
    if len(name) > MAX_NAME or not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        raise PvzError(
            f"{typed!r:.80} cannot be a plugin's name; use up to {MAX_NAME} letters a to z, digits and "
            "hyphens, starting with a letter, such as spring-onion"
        )
    for plugin in Content().plugins.all:
        if plugin.name == name or (sort, name) in plugin.added or ("level", f"{name}_demo") in plugin.added:
            raise PvzError(f"the name {name!r} is taken by the plugin {plugin.name!r}; choose another")
    if name in ("auto", "engine"):  # the automatic backend, and pvz-engine itself
        raise PvzError(f"the name {name!r} is taken by pvz itself; choose another")
    title = name.replace("_", " ").title()
    package = f"pvz-{name.replace('_', '-')}"
    return {"id": name, "title": title, "camel": title.replace(" ", ""), "package": package, "sort": sort}
