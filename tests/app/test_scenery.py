"""Views larger than the screen: what fills them, what it costs, and who walks in from their edge."""

from dataclasses import replace

import numpy as np
import pytest

from pvz.core import RenderQueue, open_renderer
from pvz.game import Kit, World, level_loading, paint_stage
from pvz.game.view.kit import corners_of
from pvz.game.view.street import remoteness
from pvz.game.view.world_view import WorldView
from support.art import save, svg, write
from support.pictures import solid

RED, BLUE = (255, 0, 0), (0, 0, 255)


def expanded(*window):
    return open_renderer((800, 600), backend="batched", headless=True, fit="expand", window=window)


def picture(renderer, stage, kit=None):
    paint_stage(queue := RenderQueue(), kit or Kit(renderer), stage)
    renderer.draw(queue)
    return renderer.read_pixels()[..., :3]


def pixels_in(renderer):
    return sum(renderer.images[each].size // 4 for each in renderer.images)


def test_every_stage_fills_an_ultrawide_and_a_tall_view_by_itself(content):
    with expanded(430, 180) as renderer:
        kit = Kit(renderer)
        for stage in content.stages.values():
            left, top, right, bottom = kit.art.bounds(stage.art)
            assert left <= kit.view[0] < -316 and right >= kit.view[2] and top <= -80 and bottom >= 680
            small = renderer.images[kit.art.picture(stage.art, zoom=0.25).image]
            assert small[..., 3].min() > 200, stage.id


def test_a_window_pays_only_for_what_it_shows(content):
    paid = []
    for width in (400, 533, 711):
        with expanded(width, 300) as renderer:
            assert picture(renderer, content.stages["roof"]).max(axis=2).min() > 30
            paid.append(pixels_in(renderer) / (800 * 600))
    assert paid[0] == 1 and 1.33 < paid[1] < 1.4 and 1.77 < paid[2] < 1.9


@pytest.mark.parametrize("size", [(800, 600), (1600, 1200), (400, 300)])
def test_a_picture_of_the_screens_shape_fills_it_and_is_hedged(content, tmp_path, size):
    pixels = solid(RED, *size)
    pixels[size[1] // 2 :, size[0] // 2 :, :3] = BLUE
    stage = replace(content.stages["day"], art=save(tmp_path / "a.png", pixels))
    for window in ((700, 300), (400, 500)):
        with expanded(*window) as renderer:
            shown = picture(renderer, stage).astype(int)
        x, y = (window[0] - 400) // 2, (window[1] - 300) // 2
        lawn = shown[y + 20 : y + 280, x + 20 : x + 380]
        assert (lawn[:128] == RED).all() and (lawn[132:, 182:] == BLUE).all()
        hedge = np.ones(shown.shape[:2], bool)
        hedge[y : y + 300, x : x + 400] = False
        assert shown[hedge][:, 1].min() > 10 and len(np.unique(shown[hedge], axis=0)) > 500


@pytest.mark.parametrize("kind", ["bitmap", "drawing", "drawing about the screen"])
def test_a_wide_picture_is_centred(content, tmp_path, kind):
    pixels, left = solid(BLUE, 700, 300), -300 if "screen" in kind else 0
    pixels[:, 150:550, :3] = RED
    shapes = (
        f'<path d="M{left} 0h1400v600h-1400" fill="blue"/><path d="M{left + 300} 0h800v600h-800" fill="red"/>'
    )
    drawing = write(tmp_path / "a.svg", svg(shapes, f'viewBox="{left} 0 1400 600"'))
    art = save(tmp_path / "a.png", pixels) if kind == "bitmap" else drawing
    with expanded(700, 300) as renderer:
        shown = picture(renderer, replace(content.stages["day"], art=art))
    assert (
        (shown[:, 152:548] == RED).all() and (shown[:, :148] == BLUE).all() and (shown[:, 552:] == BLUE).all()
    )


def test_a_view_widens_once_its_scenery_is_ready(content, monkeypatch):
    with expanded(400, 300) as renderer:
        kit, stage = Kit(renderer), content.stages["roof"]
        picture(renderer, stage, kit)
        monkeypatch.setattr(type(renderer), "view", (-100, 0, 900, 600))
        monkeypatch.setattr("pvz.game.view.kit.RESIZE_SECONDS", 0)
        assert (kit._rescale(), kit.resizing, kit.view) == (False, True, (0, 0, 800, 600))
        while not kit._rescale():
            assert kit.resizing
        ready = set(renderer.images)
        paint_stage(queue := RenderQueue(), kit, stage)
        assert (kit.view, kit.resizing, set(renderer.images)) == (renderer.view, False, ready)
        assert corners_of(queue, renderer.images)[:, 0].min() <= -100


def test_a_level_loaded_in_steps_needs_nothing_more(renderer, content):
    kit, world = Kit(renderer), World.start(content, content.level("1-2"))
    loading, bar = level_loading(kit, world), []
    while not loading.advance(0):
        bar.append(loading.progress)
    assert bar == sorted(bar) and len(set(bar)) > 20 and loading.progress == 1
    ready = set(renderer.images)
    WorldView(kit, world).update(0)
    late = {renderer.images.name(each) for each in set(renderer.images) - ready}
    assert not late


def test_a_zombie_walks_in_from_the_edge_of_the_view(content, level_file):
    world = World.start(content, content.level(level_file("mowers = false\nsky_sun = false")))
    with expanded(711, 300) as renderer:
        view, zombie, fronts = WorldView(Kit(renderer), world), world.spawn("basic", 2), []
        while zombie.x > 700:
            view.remember()
            world.step()
            view.update(1)
            view.camera.board.draw(queue := RenderQueue())
            fronts.append((corners_of(queue, renderer.images)[:, 0].min(), zombie.x))
        drawn, ruled = np.transpose(fronts)
        assert drawn[0] > renderer.view[2] and abs(np.diff(drawn)).max() < 4
        assert 0 < drawn[-1] - ruled[-1] < 60


def test_every_kind_of_zombie_is_in_its_true_place_on_the_lawn(content, level_file):
    for kind in content.zombies.values():
        world = World.start(content, content.level(level_file("mowers = false\nsky_sun = false")))
        zombie = world.spawn(kind.id, 2)
        while remoteness(zombie) and not zombie.gone and world.tick < 1500:
            world.step()
        assert zombie.gone or not remoteness(zombie), kind.id
