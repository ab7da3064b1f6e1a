"""Huge frames in motion are drawn a part at a time."""

import numpy as np
import pytest

from pvz.backends.sprites import parts
from pvz.core import open_renderer
from support.pictures import queue_of, random_sprite, solid

SIZE = 80, 60


@pytest.mark.parametrize("backend", ["batched", "instanced"])
def test_parts_give_the_whole_picture_and_a_still_frame_is_cached_again(monkeypatch, backend):
    for name, value in (("PART", 16), ("HUGE", 40), ("SAMPLE_EVERY", 3)):
        monkeypatch.setattr(parts, name, value)
    random = np.random.default_rng(0)
    with (
        open_renderer(SIZE, headless=True, backend=backend) as renderer,
        open_renderer(SIZE, headless=True, backend="naive") as plain,
    ):
        for each in (renderer, plain):
            ids = [each.images.add(solid((200, 40 * side, 0, 150), 3 * side)) for side in range(1, 5)]
        few, first, second = ([random_sprite(random, ids, SIZE) for _ in range(n)] for n in (9, 70, 70))
        draws = []
        for sprites in (few, few, first, few, second, first, first, first, few):
            draws.append(renderer.draw(queue_of(sprites)).draw_calls)
            plain.draw(queue_of(sprites))
            gaps = np.abs(renderer.read_pixels().astype(int) - plain.read_pixels()).max(axis=2)
            assert np.mean(gaps <= 3) >= 0.999
    assert [count == 5 for count in draws[2:7]] == [True, False, True, True, False] and draws[7] == 0
