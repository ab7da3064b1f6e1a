"""The scene graph, against the same sprites placed by hand."""

import numpy as np
import pytest

from pvz.core import Frame, Node, PvzError, RenderQueue, placing
from pvz.core.images import Images
from support.loops import each_path  # noqa: F401
from support.pictures import solid

RESHAPING = ["visible", "z", "clip", "parent"]
IMAGES = Images()
IDS = [IMAGES.add(solid((0, 0, 0), 10)) for _ in range(40)]


def sprite(queue, image, position=(0, 0)):
    queue.sprite(image, position, anchor=(0, 0))


def showing(image, **options):
    node = Node(**options)
    node.paint(sprite, image)
    return node


def frame_of(root):
    queue = RenderQueue()
    root.draw(queue)
    return Frame(queue, IMAGES, (500, 500), (500, 500), None)


def matrix(node):
    angle = np.radians(node.rotation)
    linear = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]) * node.scale
    return np.vstack([np.column_stack([linear, node.position]), [0, 0, 1]])


def clipped(boxes, node, above):
    """Boxes in a node's coordinates, cut by its clip and taken to its parent's."""
    for image, transform, opacity, box in boxes:
        if node.clip:
            box = node.clip if box is None else (*np.fmax(box, node.clip)[:2], *np.fmin(box, node.clip)[2:])
        if box is not None:
            corners = (above @ [[box[0], box[2]] * 2, np.repeat(box[1::2], 2), [1] * 4])[:2]
            empty = box[0] >= box[2] or box[1] >= box[3]
            box = (*corners.min(1), *(corners.min(1) if empty else corners.max(1)))
        yield image, above @ transform, opacity * node.opacity, box


@pytest.mark.parametrize("reach", [2, 40], ids=["wide", "deep"])
def test_random_edits_match_a_fresh_walk_of_the_tree(reach):
    random = np.random.default_rng(5)
    nodes = [showing(image) for image in IDS]
    shown, children = [[image] for image in IDS], [[] for _ in IDS]

    def adopt(at):
        for siblings in children:
            siblings[:] = [each for each in siblings if each != at]
        parent = random.integers(min(at, reach))
        nodes[parent].add(nodes[at])
        children[parent].append(at)

    def walk(at):
        node, ordered = nodes[at], sorted(children[at], key=lambda child: nodes[child].z)
        parts = [each for child in ordered if nodes[child].z < 0 for each in walk(child)]
        parts += [(image, np.eye(3), 1, None) for image in shown[at]]
        parts += [each for child in ordered if nodes[child].z >= 0 for each in walk(child)]
        return list(clipped(parts, node, matrix(node))) if node.visible and node.opacity else []

    def edit(at, name):
        if name == "parent":
            return at and adopt(at)
        if name == "paint":
            shown[at] = random.choice(IDS, random.choice([0, 1, 1, 1, 3])).tolist()
            return nodes[at].paint(lambda queue: [sprite(queue, image) for image in shown[at]])
        values = {
            "position": random.uniform(-50, 50, 2),
            "rotation": random.uniform(-180, 180),
            "scale": [1, 0.9, tuple(random.uniform(0.5, 1.5, 2))][random.integers(3)],
            "opacity": random.choice([0, 0.4, 0.6, 0.8, 1, 1]),
            "visible": random.uniform() < 0.8,
            "z": int(random.integers(-2, 3)),
            "clip": None if random.uniform() < 0.7 else (-40, -30, *random.uniform(0, 90, 2)),
        }
        return setattr(nodes[at], name, values[name])

    for at in range(1, len(IDS)):
        adopt(at)
    for _ in range(120):
        name = random.choice(["position", "rotation", "scale", "opacity", "paint"] * 2 + RESHAPING)
        for at in random.integers(len(IDS), size=random.choice([1, 1, 20])):
            edit(at, name if at or name in ("position", "rotation") else "paint")
        top, queue = random.choice([0, 0, 0, 1, 5]), RenderQueue()
        nodes[top].draw(queue)
        frame, expected = Frame(queue, IMAGES, (500, 500), (500, 500), None), walk(top)
        assert frame.images.tolist() == [each[0] for each in expected]
        if expected:
            _, transforms, opacities, boxes = zip(*expected, strict=True)
            np.testing.assert_allclose(frame.transforms, np.array(transforms)[:, :2], atol=1e-2)
            np.testing.assert_allclose(frame.colors[:, 3], opacities, atol=1e-5)
            boxes = np.clip([box or (0, 0, 500, 500) for box in boxes], 0, 500)
            np.testing.assert_allclose(frame.clips, boxes, atol=0.51)


def test_only_the_nodes_that_changed_are_placed_again(monkeypatch):
    root = Node()
    still, moving = root.add(Node((5, 5))), root.add(showing(1))
    leaf = still.add(showing(2, position=(7, 7)))
    frame_of(root)
    placed, place = [], placing.place
    monkeypatch.setattr(placing, "place", lambda table, nodes: placed.extend(nodes) or place(table, nodes))
    moving.position, still.position, leaf.opacity = (1, 1), [5, 5], 1
    frame_of(root)
    still.position = (6, 6)
    frame_of(root)
    assert [position for _, _, position, *_ in placed] == [(1, 1), (6, 6)]


def test_a_painter_runs_whenever_an_input_is_an_array():
    node, position = Node(), np.zeros(2)
    for x in (1, 2):
        position[0] = x
        node.paint(sprite, 1, position)
        assert frame_of(node).transforms[0, 0, 2] == x


def test_a_painter_runs_only_when_its_inputs_change():
    calls, node = [], Node()

    def painter(queue, image):
        calls.append(image)
        sprite(queue, image)

    for image in (1, 1, 2, 2):
        node.paint(painter, image)
        assert frame_of(node).images.tolist() == [image]
    node.repaint()
    assert calls == [1, 2, 2]


def test_clips_move_with_their_node_and_intersect():
    root = Node((100, 100), scale=2, clip=(0, 0, 50, 50))
    root.add(showing(1, position=(40, 0), clip=(0, 5, 30, 20)))
    root.add(showing(2, position=(60, 0), clip=(0, 0, 10, 10)))
    root.add(showing(3))
    inner, outside, plain = frame_of(root).clips.tolist()
    assert inner == [180, 110, 200, 140] and plain == [100, 100, 200, 200]
    assert outside[0] == outside[2]


def test_a_screen_point_is_found_in_a_nodes_coordinates():
    child = Node((100, 0), rotation=90).add(Node((10, 0), scale=(2, 4)))
    assert child.to_local((92, 16)) == pytest.approx((3, 2))


def test_moving_a_node_takes_it_from_its_old_parent():
    first, second, child = Node(), Node(), showing(1)
    first.add(child)
    assert len(frame_of(first)) == 1
    second.add(child)
    assert (len(frame_of(first)), len(frame_of(second))) == (0, 1)


def test_faults_are_refused():
    root = Node()
    with pytest.raises(PvzError, match="ancestors"):
        root.add(Node()).add(root)
    with pytest.raises(PvzError, match="position"):
        root.position = (float("nan"), 0)


def test_numpy_values_are_kept_as_plain_ones():
    node = Node(np.array([200, 100], np.uint8), scale=np.float32(2), rotation=np.uint8(90))
    node.scale = (1, 2)
    assert node.to_local((200, 110)) == pytest.approx((10, 0))
    node.rotation = np.array(0.0)
    assert node.to_local((200, 110)) == pytest.approx((0, 5))
