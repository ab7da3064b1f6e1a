"""The planner, with no backend: it follows the costs that it is given, and its plans give right pictures."""

from dataclasses import replace

import numpy as np
import pytest

from pvz.core import Costs, Frame, Layer, Layout, Planner
from pvz.core.images import Images
from support.pictures import disc, gradient, queue_of, random_images, random_sprite, solid
from support.reference import paint

SIZE = (80, 60)
DEAR = Costs(pixel=5000, copy=500, sprite=50_000)
FREE = Costs(pixel=0, copy=0, sprite=0)


class Film:
    """Frames that follow each other, as a renderer's do."""

    def __init__(self, costs=DEAR, **options):
        self.images, self.planner, self.frame = Images(), Planner(costs, **options), None
        self.dot, self.wall = self.images.add(disc(6)), self.images.add(solid((200, 0, 0), 30))

    def plan(self, sprites, **options):
        self.frame = Frame(queue_of(sprites), self.images, SIZE, SIZE, self.frame)
        return self.planner.plan(self.frame, **options)

    def dots(self, count, **style):
        places = np.random.default_rng(count).uniform(4, 56, (count, 2))
        return [{"image": self.dot, "position": place, **style} for place in places]

    def mover(self, frame):
        return {"image": self.dot, "position": (70, 10 + frame % 40)}

    def draw(self, canvas, box, sprites):
        frame, own = self.frame, np.zeros_like(canvas)
        for at in sprites:
            style = frame.colors[at], frame.greys[at], frame.flashes[at], frame.blends[at], frame.clips[at]
            paint(own, self.images[int(frame.images[at])], frame.transforms[at], *style)
        canvas[box[1] : box[3], box[0] : box[2]] = own[box[1] : box[3], box[0] : box[2]]


@pytest.mark.parametrize("seed", range(3))
def test_patches_bring_the_last_picture_up_to_date(seed):
    random, film = np.random.default_rng(seed), Film()
    ids = [film.images.add(pixels, density=2 * density) for pixels, density in random_images(random)]
    sprites = [random_sprite(random, ids, SIZE, 0.15) for _ in range(25)]
    canvas, whole, partial = np.zeros((60, 80, 3)), np.zeros((60, 80, 3)), 0
    for _ in range(15):
        at = random.integers(len(sprites))
        sprites[at : at + random.integers(2)] = [random_sprite(random, ids, SIZE)][: random.integers(2)]
        plan = film.plan(sprites)
        for patch in plan.patches:
            film.draw(canvas, *patch)
        film.draw(whole, (0, 0, *SIZE), range(len(sprites)))
        assert np.array_equal(canvas, whole)
        partial += plan.partial
    assert partial > 7


def test_where_drawing_is_free_nothing_is_worked_out_but_a_repeat_is_still_skipped():
    film = Film(FREE, layers=True)
    still = [*film.dots(50), {"image": film.dot, "position": (-50, 0)}]
    for frame in range(5):
        plan = film.plan([*still, film.mover(frame)])
        assert not (plan.partial or plan.layers or len(plan.culled)) and "bounds" not in vars(plan.layout)
    assert film.plan([*still, film.mover(4)]).patches == []


@pytest.mark.parametrize(("count", "worth_it"), [(2, False), (100, True)])
def test_a_picture_is_kept_at_the_cost_of_a_copy_only_if_that_is_cheaper(count, worth_it):
    film = Film(keeps_pixels=False)
    plans = [film.plan([*film.dots(count), film.mover(frame)]) for frame in range(4)]
    assert plans[-1].keep == plans[-1].partial == worth_it


@pytest.mark.parametrize(("copy", "layers"), [(500, [(0, 100)]), (5000, [])])
def test_a_layer_must_cost_less_than_its_sprites(copy, layers):
    film = Film(replace(DEAR, copy=copy), layers=True)
    still = film.dots(100, layer=Layer.BACKGROUND)
    plans = [film.plan([*still, film.mover(frame)]) for frame in range(6)]
    assert [(layer.start, layer.stop) for layer in plans[-1].layers] == layers
    assert [layer.picture for layer in plans[-1].layers] == [layer.picture for layer in plans[-2].layers]


def test_a_layer_that_gets_covered_is_given_up():
    film = Film(layers=True)
    still, cover = film.dots(100), {"image": film.wall, "position": (30, 30), "scale": 2.1}
    assert [film.plan([*still, film.mover(frame)]) for frame in range(6)][-1].layers
    assert not [film.plan([*still, film.mover(frame), cover]) for frame in range(6)][-1].layers


def test_a_fruitless_search_becomes_rare_and_starts_again_when_it_would_pay():
    film = Film(Costs(pixel=7, copy=3, sprite=1700), layers=True)
    plans = [film.plan(film.dots(200, rotation=frame)) for frame in range(120)]
    assert sum("bounds" in vars(plan.layout) for plan in plans[:16]) == 16
    assert sum("bounds" in vars(plan.layout) for plan in plans[20:]) < 35
    plans = [film.plan(film.dots(200, rotation=frame, anchor=(99, 99))) for frame in range(40)]
    assert [len(plan.culled) for plan in plans[-10:]] == [200] * 10


def test_all_is_drawn_after_a_frame_that_failed_or_was_not_planned_or_was_lost():
    film = Film()
    sprites = film.dots(30)
    assert [film.plan(sprites).partial for _ in range(2)] == [False, True]
    assert not film.plan(sprites, kept=False).partial
    film.frame = None
    assert not film.plan(sprites).partial
    film.frame = Frame(queue_of([]), film.images, SIZE, SIZE, film.frame)
    assert not film.plan(sprites).partial


@pytest.mark.parametrize(
    ("style", "covers", "aligned"),
    [
        ({}, True, True),
        ({"scale": 1.5}, True, False),
        ({"position": (41, 30)}, False, True),
        ({"position": (40.5, 30)}, False, False),
        ({"clip": (0, 0, 50, 60)}, False, True),
        ({"rotation": 1}, None, None),
        ({"color": (1, 1, 1, 0.99)}, None, None),
        ({"blend": 1}, None, None),
    ],
)
def test_the_ground_is_the_first_visible_sprite_if_it_is_opaque(style, covers, aligned):
    film = Film()
    image = film.images.add(gradient(np.random.default_rng(0), *SIZE, opaque=True))
    unseen = {"image": film.wall, "position": (-99, 0)}
    ground = film.plan([unseen, {"image": image, "position": (40, 30), **style}]).ground
    assert (ground and (ground.sprite, ground.covers_screen, ground.aligned)) == (
        None if covers is None else (1, covers, aligned)
    )


def test_bounds_are_in_pixels_round_what_shows():
    images = Images()
    dot = images.add(np.pad(solid((9, 9, 9), 4), ((3, 3), (5, 1), (0, 0))), density=2)
    frame = Frame(
        queue_of([{"image": dot, "position": (10, 20), "anchor": (0, 0)}]), images, SIZE, (160, 120), None
    )
    assert Layout(frame).bounds.T.tolist() == [[24, 42, 30, 48]]
    assert Layout(frame, trim=False).bounds.T.tolist() == [[20, 40, 30, 50]]
