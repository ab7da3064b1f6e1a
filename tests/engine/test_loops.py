"""The C loops against their numpy twins, on seeded random input."""

import inspect
import random
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

from pvz.backends.gl.device import Texture
from pvz.backends.gl.programs import Level
from pvz.backends.sprites.paint import Paint
from pvz.backends.sprites.quads import Quads
from pvz.backends.sprites.runs import plan_runs
from pvz.backends.sprites.streams import VertexStream
from pvz.backends.textures.regions import TEXTURE
from pvz.core import (
    Camera,
    Frame,
    Layout,
    Material,
    PvzError,
    RenderQueue,
    Shader,
    cells,
    compiled,
    open_renderer,
)
from pvz.core.images import Images, premultiplied
from support.loops import needs_c, without_c
from support.odd import odd_value
from support.pictures import queue_of, random_sprite, solid
from support.sanitizers import run_sanitized

pytestmark = needs_c
MATERIALS = [Material(Shader()), Material(Shader())]
# For each argument: its width, its range, and whether it is whole.
ARGUMENTS = {
    "rotation": (0, -720, 720, False),
    "scale": (0, -3, 3, False),
    "anchor": (2, -1, 2, False),
    "color": (4, 0, 1, False),
    "grey": (0, 0, 1, False),
    "flash": (0, 0, 1, False),
    "clip": (4, 0, 100, False),
    "blend": (0, 0, 3, True),
    "layer": (0, 0, 3, True),
    "z": (0, -2, 2, False),
}


def written(chance, shape, low, high, whole):
    """Random numbers in one of the many forms that users give them in."""
    values = np.random.default_rng(chance.getrandbits(32)).uniform(low, high, shape)
    types = ["i8", "i4", "i2"] + ["u1", "u2", "u4", "u8", "?"] * (low >= 0) + ["f4", "f8"] * 4 * (not whole)
    values = np.asarray(values).astype(chance.choice(types))
    if not shape:
        return chance.choice([values.item(), values.item(), values[()], values])
    packed = np.zeros(shape, [("pad", "u1"), ("value", values.dtype)])
    packed["value"] = values
    forms = [values, values[::-1], np.asfortranarray(values), packed["value"], values.tolist(), list(values)]
    return chance.choice([*forms, tuple(values.tolist()), np.broadcast_to(values[:1], shape)])


def random_call(chance):
    count = chance.choice([None, None, 1, 2, 3, 4, 9, 100])
    each = () if count is None else (count,)
    style = {}
    for name in chance.sample(list(ARGUMENTS), chance.randrange(5)):
        width, low, high, whole = ARGUMENTS[name]
        width = chance.choice([0, 2]) if name == "scale" else width
        high = chance.choice([1, 3, 30, 255]) if name == "color" else high
        shape = chance.choice([(), each, each, (1,)]) + (width,) * bool(width)
        style[name] = written(chance, shape, low, high, whole)
    if chance.random() < 0.1:
        style["material"] = chance.choice(MATERIALS)
    if chance.random() < 0.2:
        style[chance.choice(list(ARGUMENTS))] = odd_value(chance)
    placed = [
        written(chance, chance.choice([(), each]), 1, 99, True),
        written(chance, (*each, 2), -9, 9, False),
    ]
    if chance.random() < 0.1:
        placed[chance.randrange(2)] = odd_value(chance)
    return "sprite" if count is None else "sprites", placed, style


def filled(calls):
    queue, errors = RenderQueue(), []
    for method, placed, style in calls:
        try:
            getattr(queue, method)(*placed, **style)
        except PvzError as error:
            errors.append(str(error))
    table, interface_start = queue._ordered(), queue._snapshot()[2]
    table = np.array(cells.deepened(table, cells.CLIPPED))
    facts = errors, interface_start, table[cells.IMAGE].tolist(), list(queue._materials)
    return facts, np.delete(table, cells.IMAGE, 0).view(np.float32)


def test_both_fill_a_queue_alike_and_refuse_the_same():
    for seed in range(250):
        chance = random.Random(seed)
        calls = [random_call(chance) for _ in range(chance.randint(1, 8))]
        facts, floats = filled(calls)
        with without_c():
            expected_facts, expected_floats = filled(calls)
        assert facts == expected_facts, seed
        np.testing.assert_allclose(floats, expected_floats, rtol=1e-5, atol=2e-4, err_msg=str(seed))


def test_the_usual_forms_never_reach_the_general_path(monkeypatch):
    monkeypatch.setattr(RenderQueue, "_commit", None)
    monkeypatch.setattr(RenderQueue, "_add_quickly", None)
    queue, points = RenderQueue(), np.ones((5, 2))
    queue.sprite(np.int64(1), points[0], rotation=np.float32(3), scale=(1, 2), color=(255, 0, 0, 255), z=0.5)
    queue.sprites([1] * 5, points.tolist(), scale=(1, 2), layer=np.ones(5, "u1"), z=points[:, 1], grey=True)
    queue.sprites(1, points, color=np.full((5, 4), 200, "u1"), clip=(0, 0, 9, 9), material=MATERIALS[0])
    assert len(queue) == 11


@pytest.mark.parametrize(
    ("method", "twin", "image", "position", "place"),
    [
        ("sprite", "_declined_one", "image", "position", (1, 2)),
        ("sprites", "_declined_many", "images", "positions", [(1, 2)]),
    ],
)
def test_both_take_the_same_arguments(method, twin, image, position, place):
    queue = RenderQueue()
    add = getattr(queue, method)
    assert inspect.signature(add) == inspect.Signature(
        each.replace(annotation=each.empty)
        for each in inspect.signature(getattr(queue, twin)).parameters.values()
    )
    add(**{position: place, image: 1, "".join("rotation"): 5})
    for placed, named in (
        ([1], {}),
        ([1, place, 5], {}),
        ([1, place], {image: 1}),
        ([1, place], {"size": 1}),
    ):
        with pytest.raises(TypeError):
            add(*placed, **named)
    assert len(queue) == 1


def test_turns_are_accurate_and_exact_at_right_angles():
    degrees = np.r_[np.arange(-720, 721, 90), np.random.default_rng(0).uniform(-1e6, 1e6, 5000)]
    queue = RenderQueue()
    queue.sprites(1, np.zeros((len(degrees), 2)), rotation=degrees)
    turns, expected = queue._ordered()[cells.AXIS_X].view(cells.POINT), np.exp(1j * np.radians(degrees))
    assert abs(turns - expected).max() < 2e-7
    assert (turns[:17] == expected[:17].round()).all()


@pytest.mark.parametrize("count", [0, 1, 2, 24, 25, 700, 5000])
def test_both_sort_stably_by_layer_and_z(count):
    chance = np.random.default_rng(count)
    spreads = [
        chance.uniform(0, 600, count),
        chance.integers(-3, 3, count) * chance.choice([-1.0, 1.0], count),
        chance.normal(size=count) * 10.0 ** chance.integers(-320, 300, count),
        np.where(chance.random(count) < 0.01, 1e30, 1 + chance.integers(99, size=count) * 2.0**-52),
        (2 ** chance.uniform(0, 62, count)).astype(np.uint64).view(float),
        np.arange(count, 0, -1.0),
        np.zeros(count),
        chance.integers(9, size=count).repeat(chance.integers(1, 30, count))[:count],
    ]
    for z in spreads:
        for layers in (
            np.ones(count, int),
            chance.integers(3, size=count),
            np.arange(count) * 3 // max(count, 1),
            np.arange(count) // 11 % 3,
        ):
            queue = RenderQueue()
            queue.sprites(np.arange(count), np.zeros((count, 2)), layer=layers, z=z)
            with without_c():
                expected = queue._snapshot()
            assert queue._snapshot() == queue._snapshot(*expected[:2]) == expected
            assert (queue._ordered()[cells.IMAGE] == np.lexsort([z, layers])).all()


def test_both_add_ready_cells_under_cameras_alike_and_refuse_the_same():
    def filled_from_cells(seed):
        chance, queue, errors = random.Random(seed), RenderQueue(), []
        styles = [{}, {"color": (1, 0, 0, 1)}, {"grey": 0.5}, {"clip": (0, 0, 4, 4)}]
        for _ in range(12):
            own, count = RenderQueue(), chance.choice([0, 1, 7, 90])
            own.sprites(np.arange(count), np.full((count, 2), chance.randrange(9)), **chance.choice(styles))
            layer, z = chance.choice([0, 1, 2, 2, 3, 1.5]), chance.choice([0, 1, -2.5, np.float32(1), np.nan])
            with queue.through(Camera((9, 9))) if chance.random() < 0.5 else nullcontext():
                try:
                    queue._add_table(own._ordered(), layer, z)
                except PvzError as error:
                    errors.append(str(error))
        pose, looks, interface_start = queue._snapshot()
        assert queue._snapshot(pose[::-1], looks[::-1]) == (pose, looks, interface_start)
        return errors, interface_start, cells.deepened(queue._ordered(), cells.CLIPPED).tolist()

    for seed in range(20):
        with without_c():
            expected = filled_from_cells(seed)
        assert filled_from_cells(seed) == expected, seed


def test_both_take_sprites_through_views_alike():
    chance, images = np.random.default_rng(0), Images()
    ids = [images.add(solid((9, 9, 9), 7, 3), filter=each) for each in ("nearest", "linear")]
    queue = queue_of([random_sprite(chance, ids, (9, 9), 0.5) for _ in range(30)])
    with queue.through(Camera((9, 9), (2.5, 1), zoom=0.7, rotation=50)):
        queue.sprites(ids * 9, chance.uniform(0, 9, (18, 2)), anchor=(3, -2), scale=[0, 1, 2] * 6)
    found = Frame(queue, images, (9, 9), (1, 1), None).pose
    with without_c():
        np.testing.assert_allclose(found, Frame(queue, images, (9, 9), (1, 1), None).pose, atol=1e-5)


def laid_out(renderer, queue, trim):
    """The quads, their bounds, and the records of each kind of stream."""
    backend, frame = renderer._backend, Frame(queue, renderer.images, (100, 100), (150, 125), None)
    layout, paint = (
        Layout(frame, trim),
        Paint(frame, backend.textures, Level.PLAIN if trim else Level.EFFECTS),
    )
    arrays = [layout.quads.view(np.float32), layout.bounds]
    for stream in (VertexStream(backend.state), backend.new_stream(static=True)):
        moved = layout.quads.copy()
        moved[0, len(frame) // 2 :] += 1
        for shape in (layout.quads, moved):
            stream.load(Quads(shape, paint.table, paint.level, []))
            arrays.append(stream._records.view(np.float32).copy())
        backend.state.delete(stream.buffer)
    return arrays


@pytest.mark.filterwarnings("ignore:(overflow|invalid value) encountered")
def test_both_lay_out_the_same_vertices():
    chance = np.random.default_rng(0)
    with open_renderer((100, 100), headless=True, backend="instanced") as renderer:
        pictures = [np.pad(solid((9, 9, 9), side), ((side, 0), (1, 3), (0, 0))) for side in range(1, 6)]
        ids = [renderer.images.add(each, density=2) for each in pictures]
        for turn in range(60):
            count = chance.choice([0, 1, 7, 40])
            queue = queue_of([random_sprite(chance, ids, (100, 100), turn % 4 / 10) for _ in range(count)])
            queue.sprites(ids[0], [(3, 4)] * (turn % 3), scale=2e38, rotation=turn % 2 * 30)
            renderer.draw(RenderQueue())
            found = laid_out(renderer, queue, turn % 5 > 0)
            with without_c():
                for actual, expected in zip(found, laid_out(renderer, queue, turn % 5 > 0), strict=True):
                    np.testing.assert_array_equal(actual, expected)


@pytest.mark.parametrize("most", [1, 2, 8])
def test_both_give_the_same_vertices_their_pages(most):
    chance, images = np.random.default_rng(most), Images()
    ids = [images.add(solid((9, 9, 9), 1)) for _ in range(6)]
    table = chance.random((7, 12), np.float32).view(cells.POINT)
    table[TEXTURE] = 5, 0, 2, 2, 70, 5
    regions = SimpleNamespace(table=table, textures={index: Texture((1, 1)) for index in (0, 2, 5, 70)})

    def planned(frame):
        paint = Paint(frame, regions, Level.PLAIN, most)
        return plan_runs(paint, regions.textures, most, None), paint.table.tolist()

    for count in chance.integers(6, size=40):
        queue = RenderQueue()
        queue.sprites(chance.choice(ids, count), np.zeros((count, 2)))
        frame = Frame(queue, images, (9, 9), (9, 9), None)
        with without_c():
            expected = planned(frame)
        assert planned(frame) == expected


def test_both_premultiply_every_level_alike():
    level, alpha = np.meshgrid(*[np.arange(256, dtype=np.uint8)] * 2)
    pixels = np.dstack([level, ~level, level * 7, alpha])
    for part in (pixels, pixels[3:200:2, 5:36], pixels[:1, :1]):
        with without_c():
            expected = premultiplied(part)
        np.testing.assert_array_equal(premultiplied(part), expected)


def test_tables_that_do_not_fit_are_refused():
    table, pose = np.zeros((cells.PLAIN, 4), cells.CELL), ((0, 0), 0, 1, 1, None)
    for part, start in ((table, 1), (table, -1), (table[:3], 0), (cells.deepened(table, cells.TINTED), 0)):
        with pytest.raises(ValueError, match="do not fit"):
            compiled.loops.place_nodes(table, [(part, start, *pose)])
    one = table[0, :1]
    with pytest.raises(ValueError, match="do not fit"):
        compiled.loops.quads(table[:3], table[0], one, one, one, np.arange(4))


@pytest.mark.parametrize(
    ("module", "tests"),
    [
        ("pvz.core._loops", "loops or c-wide or ((puppets or particles) and not numpy)"),
        ("pvz.backends.sprites._packing", "same_vertices"),
    ],
)
def test_under_the_sanitizers(module, tests):
    art = "tests/art/test_puppets.py", "tests/art/test_particles.py"
    run_sanitized(module, __file__, "tests/engine/test_scene.py", *art, "-k", tests)
