from dataclasses import replace

import numpy as np
import pytest

from pvz.core import Blend, Burst, Particles, RenderQueue
from pvz.core.art.particles import MAX_PARTICLES
from support.art import block, frame_of, save, svg, write
from support.loops import each_path, needs_c, without_c  # noqa: F401
from support.pictures import solid


@pytest.fixture
def burst(tmp_path):
    return Burst(write(tmp_path / "a.svg", svg(block("dot"))), "dot", life=(2, 2))


@pytest.fixture
def at(images):
    def draw(particles, now):
        particles.draw(queue := RenderQueue(), now)
        return frame_of(queue, images)

    return draw


def centres(frame):
    return frame.transforms @ (6, 6, 1)


def test_a_particle_follows_its_formula(art, burst, at):
    particles = Particles(art)
    thrown = replace(burst, count=1, speed=(10, 10), heading=(0, 0), gravity=8, end_scale=3, blend=Blend.ADD)
    particles.emit(thrown, (5, 7), now=100)
    particles.emit(replace(thrown, heading=(90, 90), gravity=0, drag=2), (0, 0), now=100)
    frame = at(particles, 101)
    np.testing.assert_allclose(centres(frame), [(15, 11), (0, 5 * (1 - np.exp(-2)))], atol=0.01)
    np.testing.assert_allclose(frame.transforms[0, :, :2], 2 * np.eye(2))
    assert (frame.colors[0].tolist(), frame.blends.tolist()) == ([1, 1, 1, 0.75], [1, 1])


def test_they_show_only_while_they_live(art, burst, at):
    particles = Particles(art)
    particles.emit(burst, (0, 0), now=1)
    particles.emit(replace(burst, count=0), (0, 0), now=1)
    particles.emit(replace(burst, life=(0, 0)), (0, 0), now=1)
    assert [len(at(particles, now)) for now in (0, 1, 2.9, 3)] == [0, 10, 10, 0]
    assert not len(particles)


def test_a_seed_repeats_and_a_burst_starts_within_its_radius(art, burst, at):
    def start(seed):
        particles = Particles(art, seed)
        particles.emit(replace(burst, count=200, radius=9), (0, 0), now=0)
        return centres(at(particles, 0))

    assert np.array_equal(start(1), start(1)) and not np.array_equal(start(1), start(2))
    assert 8.5 < np.hypot(*start(1).T).max() <= 9.001


def test_the_oldest_make_way(art, burst, at):
    particles = Particles(art)
    particles.emit(burst, (0, 0), now=0)
    particles.emit(replace(burst, count=MAX_PARTICLES), (50, 50), now=0)
    assert len(particles) == MAX_PARTICLES
    assert (centres(at(particles, 0)) == 50).all()


def test_ended_bursts_do_not_bring_their_art_back(tmp_path, art, images, burst, at):
    particles = Particles(art)
    particles.emit(burst, (0, 0), now=0)
    particles.emit(Burst(save(tmp_path / "b.png", solid((1, 2, 3), 4)), life=(9, 9)), (0, 0), now=0)
    assert (len(at(particles, 1)), len(images)) == (20, 2)
    art.clear()
    assert (len(at(particles, 5)), len(images)) == (10, 1)


@needs_c
def test_c_and_numpy_agree_on_random_bursts(art, burst, at):
    chance, particles = np.random.default_rng(1), Particles(art)
    for _ in range(40):
        pairs = {name: tuple(chance.uniform(-300, 300, 2)) for name in ("speed", "heading", "spin", "scale")}
        numbers = {name: chance.uniform(-9, 9) for name in ("radius", "gravity", "drag", "end_scale")}
        kind = replace(burst, **pairs, **numbers, color=tuple(chance.random(4)), blend=chance.integers(2))
        particles.emit(kind, tuple(chance.uniform(0, 800, 2)), chance.uniform(0, 4), chance.uniform(0, 9))
    ours = at(particles, 3)
    with without_c():
        twin = at(particles, 3)
    assert 50 < len(ours) < 300
    for field in ("images", "transforms", "colors", "blends"):
        np.testing.assert_allclose(getattr(ours, field), getattr(twin, field), rtol=1e-4, atol=0.01)
