"""The scene graph, against the same sprites placed by hand."""

import numpy as np
import pytest

from pvz.core import Frame, Node, PvzError, RenderQueue
from pvz.core.images import Images
from support.pictures import solid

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


def test_random_edits_match_a_fresh_walk_of_the_tree():
    random = np.random.default_rng(5)
    nodes = {image: showing(image) for image in IDS}
    children = {image: [] for image in IDS}
    for at, image in enumerate(IDS[1:], 1):
        parent = IDS[random.integers(at)]
        nodes[parent].add(nodes[image])
        children[parent].append(image)

    def walk(image, above, opacity):
        node = nodes[image]
        if node.visible:
            own = above @ matrix(node), opacity * node.opacity
            ordered = sorted(children[image], key=lambda child: nodes[child].z)
            yield from (each for child in ordered if nodes[child].z < 0 for each in walk(child, *own))
            yield image, own[0][:2], own[1]
            yield from (each for child in ordered if nodes[child].z >= 0 for each in walk(child, *own))

    for _ in range(200):
        edits = {
            "position": random.uniform(-50, 50, 2),
            "rotation": random.uniform(-180, 180),
            "scale": tuple(random.uniform(0.5, 1.5, 2)),
            "opacity": random.uniform(0.3, 1),
            "visible": bool(random.uniform() < 0.8),
            "z": int(random.integers(-2, 3)),
        }
        name = random.choice(list(edits))
        setattr(nodes[random.choice(IDS[1:])], name, edits[name])
        images, transforms, opacities = zip(*walk(IDS[0], np.eye(3), 1), strict=True)
        frame = frame_of(nodes[IDS[0]])
        assert frame.images.tolist() == list(images)
        np.testing.assert_allclose(frame.transforms, transforms, atol=1e-2)
        np.testing.assert_allclose(frame.colors[:, 3], opacities, atol=1e-5)


def test_unchanged_subtrees_are_not_recomputed(monkeypatch):
    root = Node()
    still, moving = root.add(Node((5, 5))), root.add(showing(1))
    leaf = still.add(showing(2))
    frame_of(root)
    placed, place = [], Node._place
    monkeypatch.setattr(Node, "_place", lambda node, table: placed.append(node) or place(node, table))
    moving.position, still.position, leaf.opacity = (1, 1), [5, 5], 1
    frame_of(root)
    assert placed == [moving, root]
    still.position = (6, 6)
    frame_of(root)
    assert leaf not in placed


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
