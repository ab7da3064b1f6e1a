"""Our backends have no advantage over anyone's: all that they use of the core is public, and read-only."""

import ast
from pathlib import Path

import numpy as np
import pytest

from pvz.core import Costs, Frame, Planner, RenderQueue
from pvz.core.images import Images
from support.pictures import solid

ROOT = Path(__file__).parents[2]


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def private_members(tree):
    """The private names that a module or a class defines or assigns."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.Attribute | ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.attr if isinstance(node, ast.Attribute) else node.id)
    return set(filter(is_private, names))


CORE = [ast.parse(file.read_text("utf-8")) for file in (ROOT / "core").rglob("*.py")]
CORE_MEMBERS = set().union(*map(private_members, CORE))
CORE_CLASSES = [node for tree in CORE for node in tree.body if isinstance(node, ast.ClassDef)]


def trespasses(source):
    """Private members of the core that the source reaches through an object, an import or a base class."""
    tree, found, imported = ast.parse(source), set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pvz.core"):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) not in ("self", "cls"):
            found.add(node.attr)
    found -= {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}  # its own methods
    for own in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        used = private_members(own) | {node.attr for node in ast.walk(own) if isinstance(node, ast.Attribute)}
        for base in CORE_CLASSES:
            if base.name in imported and base.name in map(ast.unparse, own.bases):
                found |= used & private_members(base)
    return (found | imported) & CORE_MEMBERS


def test_no_backend_reads_a_private_member_of_the_core():
    files = [*(ROOT / "backends").rglob("*.py"), *(ROOT / "examples/soft_backend").glob("*.py")]
    found = {file.name: names for file in files if (names := trespasses(file.read_text("utf-8")))}
    assert len(files) > 30 and not found


@pytest.mark.parametrize(
    "source",
    [
        "frame._pose_data",
        "self.target.images._slots",
        "from pvz.core.frame import _serials",
        "from pvz.core import Planner\nclass Mine(Planner):\n    def plan(self): return self._last",
    ],
)
def test_the_check_sees_each_way_in(source):
    assert trespasses(source)


def arrays_in(thing, seen):
    """Each array among the public attributes of `thing`, and of the core's objects that those lead to."""
    for name in dir(thing):
        value = None if name.startswith("_") else getattr(thing, name)
        if isinstance(value, np.ndarray):
            yield name, value
        elif type(value).__module__.startswith("pvz.core") and all(value is not other for other in seen):
            seen.append(value)
            yield from arrays_in(value, seen)


def test_no_array_of_a_frame_or_its_layout_can_be_written():
    images, queue = Images(), RenderQueue()
    queue.sprite(images.add(solid((1, 2, 3), 4)), (5, 5), grey=1, clip=(0, 0, 6, 6))
    plan = Planner(Costs(pixel=1, copy=1, sprite=1)).plan(Frame(queue, images, (8, 8), (8, 8), None))
    arrays = dict(arrays_in(plan.layout, []))
    assert {"bounds", "pose", "transforms", "tints", "sizes", "boxes"} <= arrays.keys()
    assert [name for name, array in arrays.items() if array.flags.writeable] == []
