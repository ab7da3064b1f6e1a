"""Shapes against their geometry, and the life of their images."""

import numpy as np
import pytest

from pvz.core import Camera, Node, PvzError, RenderQueue, Shapes, open_renderer
from pvz.core.shapes import stamps
from support.pictures import solid

SIZE, CENTRE = (120, 100), 60.3 + 49.8j
Y, X = np.indices(SIZE[::-1]) + 0.5
POINTS = X + 1j * Y - CENTRE
STAR = 45 * np.exp(0.8j * np.pi * np.arange(5))


@pytest.fixture(scope="module", params=["software", "batched"])
def renderer(request):
    with open_renderer(SIZE, backend=request.param, headless=True, strict=True) as opened:
        yield opened


def drawn(renderer, name, *arguments, zoom=1, **options):
    """The share of each pixel that the shape covers, about CENTRE. It is half clear, to show overlaps."""
    queue = RenderQueue()
    with queue.through(Camera(SIZE, ((60 - CENTRE.real) / zoom, (50 - CENTRE.imag) / zoom), zoom=zoom)):
        getattr(Shapes(renderer), name)(queue, *arguments, color=(1, 1, 1, 0.5), **options)
    renderer.draw(queue)
    return renderer.read_pixels()[..., 0] / 127.5


def assert_covers(found, depth, area):
    """`depth` is how far inside the shape each pixel's centre is."""
    assert np.abs(found - (depth > 0))[np.abs(depth) > 1.3].max() < 0.02
    assert np.abs(found - (depth + 0.5).clip(0, 1)).max() < 0.4
    assert found.sum() == pytest.approx(area, rel=0.07)  # at 45 degrees, centres fall unevenly on a hairline


def box_depth(width, height, degrees):
    turned = POINTS * np.exp(-1j * np.radians(degrees))
    return np.minimum(width / 2 - np.abs(turned.real), height / 2 - np.abs(turned.imag))


def hollowed(depth, outline):
    return np.minimum(depth, outline - depth) if outline else depth


@pytest.mark.parametrize("outline", [0, 1, 2.4, 9])
@pytest.mark.parametrize(("degrees", "zoom"), [(0, 1), (23, 1), (45, 10), (100, 0.1)])
def test_a_rectangle_and_a_circle_are_smooth_at_any_zoom(renderer, outline, degrees, zoom):
    style = {"zoom": zoom, "outline": outline / zoom}
    found = drawn(renderer, "rectangle", np.array([-35, -20, 35, 20]) / zoom, rotation=degrees, **style)
    hole = (70 - 2 * outline) * (40 - 2 * outline) if outline else 0
    assert_covers(found, hollowed(box_depth(70, 40, degrees), outline), 70 * 40 - hole)
    radius = 13 + degrees / 3
    found, hole = (
        drawn(renderer, "circle", (0, 0), radius / zoom, **style),
        radius - outline if outline else 0,
    )
    assert_covers(found, hollowed(radius - np.abs(POINTS), outline), np.pi * (radius**2 - hole**2))


@pytest.mark.parametrize("width", [0.3, 1, 1.6, 5, 12])
def test_a_line_has_its_width(renderer, width):
    found = drawn(renderer, "line", (-40, -30), (40, 30), width=width)
    assert found.sum() == pytest.approx(100 * width, rel=0.04)
    assert not found[box_depth(100, width, np.degrees(np.arctan2(3, 4))) < -1.2].any()


def test_a_polygon_that_crosses_itself_is_filled_once_and_outlined_once(renderer):
    points, turned = STAR.view(float).reshape(-1, 2), POINTS[..., None] * np.exp(-0.5j) - STAR
    along = np.roll(STAR, -1) - STAR
    distance = np.abs(turned - (turned / along).real.clip(0, 1) * along).min(axis=2)
    found = drawn(renderer, "polygon", points, rotation=np.degrees(0.5), outline=5)
    assert_covers(found, 2.5 - distance, (distance < 2.5).sum())
    inside = np.abs(np.angle(np.roll(turned, 1, axis=2) / turned).sum(axis=2)) > 1
    found = drawn(renderer, "polygon", points, rotation=np.degrees(0.5))
    assert np.abs(found - inside)[distance > 1.3].max() < 0.02
    assert found.sum() == pytest.approx(inside.sum(), rel=0.01)


def test_edges_on_whole_pixels_are_sharp_and_all_shares_a_draw_with_sprites(renderer):
    queue, shapes, expected = RenderQueue(), Shapes(renderer), np.zeros(SIZE[::-1])
    shapes.rectangle(queue, (10, 10, 40, 30), outline=2)
    queue.sprite(renderer.images.add(solid((255, 0, 0), 2)), (1, 1))
    shapes.line(queue, (50, 5.5), (90, 5.5))
    shapes.polygon(queue, [(60, 40), (20, 40), (20, 70), (60, 70)])
    shapes.circle(queue, (5, 5), 0)
    shapes.line(queue, (5, 5), (5, 5))
    expected[10:30, 10:40] = expected[:2, :2] = expected[5, 50:90] = expected[40:70, 20:60] = 255
    expected[12:28, 12:38] = 0
    assert renderer.draw(queue).draw_calls == 1
    assert np.abs(renderer.read_pixels()[..., 0] - expected).max() <= 1


def test_images_of_past_shapes_are_freed_unless_a_node_or_a_queue_has_them(renderer, monkeypatch):
    monkeypatch.setattr(stamps, "IDLE_SECONDS", -1)
    shapes, node, kept = Shapes(renderer), Node(), RenderQueue()
    node.paint(shapes.polygon, [(0, 0), (31, 0), (0, 31)])
    shapes.polygon(kept, [(50, 50), (83, 50), (50, 83)])
    before = len(renderer.images)
    for side in range(5, 30):
        shapes.polygon(RenderQueue(), [(0, 0), (side, 0), (0, side)])
    assert len(renderer.images) <= before + 1
    node.draw(kept)
    renderer.draw(kept)
    assert renderer.read_pixels()[[5, 55], [5, 55], 0].all()


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("radius", lambda shapes, queue: shapes.circle(queue, (0, 0), -1)),
        ("box", lambda shapes, queue: shapes.rectangle(queue, (0, 0, 5))),
        ("points", lambda shapes, queue: shapes.polygon(queue, [(0, 0), (1, 1)])),
        (
            "points",
            lambda shapes, queue: shapes.polygon(queue, [(at / 9, at % 2 * 900) for at in range(9000)]),
        ),
        ("end", lambda shapes, queue: shapes.line(queue, (0, 0), (np.nan, 1))),
        ("colour", lambda shapes, queue: shapes.line(queue, (0, 0), (1, 1), colour=(1, 1, 1, 1))),
        ("queue", lambda shapes, queue: shapes.circle((0, 0), (0, 0), 4)),
    ],
)
def test_a_faulty_argument_is_named_and_adds_nothing(renderer, name, call):
    queue = RenderQueue()
    with pytest.raises(PvzError, match=name):
        call(Shapes(renderer), queue)
    assert not len(queue)
