"""Real windows under Xvfb. Each runs in a process of its own, since SDL keeps its first display."""

import pytest
from click.testing import CliRunner

from pvz.core import load_image
from pvz.game.cli import main
from support.pictures import FLAVOURS
from support.processes import BARE, NO_DRIVER, new_display, pvz, python, script
from support.windows import PRELUDE


@pytest.mark.parametrize("gl", FLAVOURS)
def test_every_backend_fills_a_resized_window_between_bars(xvfb, gl):
    body = """
    with open_renderer((160, 120), gl=sys.argv[1], strict=True, vsync=False) as renderer:
        images, sprites = scene(renderer)
        assert ResizeEvent((320, 240)) in resize(renderer, 400, 240)
        for backend in BACKENDS:
            renderer.switch(backend)
            for frame in range(3):
                sprites[0]["position"] = (40.3 + frame, 50.1)
                renderer.draw(queue_of(sprites))
                before, shown = renderer.read_pixels(), on_screen(renderer, 400, 240)
                expected = rasterise((160, 120), images, sprites, ratio=2)
                for pixels in before, shown[:, 40:360], renderer.read_pixels():
                    assert_same(pixels, expected)
                assert not shown[:, :40, :3].any() and not shown[:, 360:, :3].any()
    """
    script(PRELUDE + body, gl, DISPLAY=xvfb)


def test_sprites_edge_to_edge_show_no_seam_at_any_density(xvfb):
    body = """
    with open_renderer((400, 300), vsync=False) as renderer:
        white = renderer.images.add(solid((255, 255, 255), 100))
        tiles = [{"image": white, "position": (x, y)} for x in (50, 150, 250, 350) for y in (50, 150, 250)]
        for size in (800, 600), (500, 375):
            resize(renderer, *size)
            pixels = picture(renderer, tiles)
            assert pixels.shape[1::-1] == size and pixels.min() == 255 and renderer.scale == size[0] / 400
    """
    script(PRELUDE + body, DISPLAY=xvfb)


@pytest.mark.parametrize("threaded", ["", "threaded"])
def test_input_arrives_in_units_and_fullscreen_comes_and_goes(xvfb, threaded):
    body = """
    with open_renderer((800, 600), vsync=False, threaded=bool(sys.argv[1])) as renderer:
        sprites = [{"image": renderer.images.add(solid((0, 0, 255), 800, 600)), "position": (400, 300)}]
        renderer.submit(queue_of(sprites))
        renderer.fullscreen = True
        renderer.events(wait=0.2)
        renderer.submit(queue_of(sprites))
        assert renderer.read_pixels().shape == (1080, 1440, 4)

        def click(x, y):
            released = lambda event: getattr(event, "action", "") == "release"
            events = xdotool(renderer, f"mousemove {x} {y} click 1", released)
            return next(event for event in events if getattr(event, "action", "") == "press")

        corner = click(240 + 72, 144)
        assert corner.button == "left" and 40 < corner.position[0] < 40.6 and 80 < corner.position[1] < 80.6
        assert click(239, 500).position[0] < 0 and click(1680, 500).position[0] > 800
        typed = xdotool(renderer, "windowfocus {0} key Escape Return shift+a", lambda e: e == TextEvent("A"))
        pressed = [event for event in typed if isinstance(event, KeyEvent) and event.pressed]
        assert [event.key for event in pressed] == ["escape", "enter", "lshift", "a"]
        assert "shift" in pressed[-1].modifiers and CloseEvent() not in typed

        renderer.fullscreen = False
        renderer.events(wait=0.2)
        for _ in range(3):
            renderer.submit(queue_of(sprites))
        assert (renderer.read_pixels() == np.full((600, 800, 4), (0, 0, 255, 255))).all()
    """
    script(PRELUDE + body, threaded, DISPLAY=xvfb)


def test_windows_and_headless_renderers_reopen_and_coexist(xvfb):
    body = """
    for gl in "gl21", "es2", "auto":
        window, headless = (open_renderer((160, 120), gl=gl, headless=hidden) for hidden in (False, True))
        with window, headless:
            assert window.backend == "batched"
            assert_same(picture(window, scene(window)[1]), picture(headless, scene(headless)[1]))
    """
    script(PRELUDE + body, DISPLAY=xvfb, **BARE)


def test_a_hidden_window_stands_in_where_there_is_no_egl(xvfb):
    body = """
    from pvz.backends.headless import surface
    from pvz.game.cli import main

    surface.HAS_EGL = False
    main(["conform", "instanced", "--only", "commands,resizing,reading_back,motion"])
    """
    assert "4 passed" in script(PRELUDE + body, DISPLAY=xvfb).stdout


def test_reading_a_presented_frame_does_not_run_its_commands_again(xvfb):
    body = """
    with open_renderer((160, 120), window=(200, 120), vsync=False) as renderer:
        images, sprites = scene(renderer)
        for backend in BACKENDS:
            renderer.switch(backend)
            queue, calls = queue_of(sprites), []
            queue.command(lambda: calls.append(1))
            renderer.draw(queue)
            for pixels in on_screen(renderer, 200, 120)[:, 20:180], renderer.read_pixels():
                assert_same(pixels, rasterise((160, 120), images, sprites))
            assert calls == [1]
    """
    script(PRELUDE + body, DISPLAY=xvfb)


def test_with_no_display_the_error_gives_a_command_that_works():
    done = python("-c", "import pvz.core; pvz.core.open_renderer((8, 8))")
    assert "no display" in done.stderr and "pvz render garden" in done.stderr


def test_a_backend_without_gl_is_shown_in_the_window(xvfb):
    body = """
    from engine.test_selection import Plain, with_backend

    with with_backend(Plain, size=(160, 120), headless=False) as renderer:
        images, sprites = scene(renderer)
        resize(renderer, 400, 240)
        renderer.draw(queue_of(sprites))
        assert_same(on_screen(renderer, 400, 240)[:, 40:360], rasterise((160, 120), images, sprites, ratio=2))
    """
    script(PRELUDE + body, DISPLAY=xvfb)


def test_a_window_that_opens_under_the_pointer_has_not_lost_the_focus():
    body = """
    with open_renderer((800, 600), vsync=False) as renderer:
        events = xdotool(renderer, "sleep 0.3", lambda event: event == WindowEvent("focused"))
        assert WindowEvent("unfocused") not in events
    """
    with new_display("800x600") as display:  # only on a fresh server does the focus follow the pointer
        script(PRELUDE + body, DISPLAY=display)


def test_software_shows_only_what_changed_and_loads_no_gl(xvfb):
    body = """
    with open_renderer((160, 120), backend="software", window=(400, 240)) as renderer:
        images, sprites = scene(renderer)
        for frame in range(4):
            sprites[0]["position"] = (40.3 + 9 * frame, 50.1)
            renderer.draw(queue_of(sprites))
            shown = on_screen(renderer, 400, 240)
            assert (shown[:, 40:360] == renderer.read_pixels()).all() and not shown[:, :40, :3].any()
        assert renderer.gl is None and "libGL" not in open("/proc/self/maps").read()
        for backend in "instanced", "software", "batched":  # the window gains a context on the way
            renderer.switch(backend)
            renderer.events(wait=0.1)
            sprites[1]["position"] = (len(backend) * 10, 30)
            renderer.draw(queue_of(sprites))
            expected = rasterise((160, 120), images, sprites, ratio=2)
            assert_same(on_screen(renderer, 400, 240)[:, 40:360], expected)
    """
    script(PRELUDE + body, DISPLAY=xvfb)


def test_pixels_go_through_a_gpu_that_is_open_and_notes_lie_over_them_either_way(xvfb):
    body = """
    for gpu in False, True:
        with open_renderer((160, 120), needs=(), vsync=False) as renderer:
            assert renderer.backend == "software"
            renderer._display.gl.software = not gpu
            renderer.events()
            images, sprites = scene(renderer)
            notes, veil = RenderQueue(), renderer.diagnostics.images.add(solid((255, 0, 0), 40))
            notes.sprite(veil, (20, 20), color=(1, 1, 1, 0.5))
            renderer.diagnostics.watch()
            renderer.diagnostics.annotate(notes)
            renderer.draw(queue_of(sprites))
            plain = renderer.read_pixels()
            expected = plain.copy()
            expected[:40, :40] = (plain[:40, :40] + np.array([255, 0, 0, 255])) / 2
            assert_same(on_screen(renderer, 160, 120), expected)
            renderer.diagnostics.watch(False)
            renderer.draw(queue_of(sprites))
            assert_same(on_screen(renderer, 160, 120), plain)
            for x in 30, 45, 60:
                sprites[0]["position"] = (x, 30)
                renderer.draw(queue_of(sprites))
                assert (on_screen(renderer, 160, 120) == renderer.read_pixels()).all()
            assert (renderer._display.gl.swaps > 0) == gpu
    """
    script(PRELUDE + body, DISPLAY=xvfb)


def test_with_no_gl_the_game_plays_in_a_window_of_the_size_asked(tmp_path):
    options = "--frames", 20, "--window", "900x600", "--screenshot", tmp_path / "a.png"
    with new_display("900x600", "-extension", "GLX") as display:
        done = pvz(*options, DISPLAY=display, **NO_DRIVER)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 0 and "no usable OpenGL" in line and line.endswith("using 'software'")
    pixels = load_image(tmp_path / "a.png")
    assert pixels.shape == (600, 900, 4) and pixels[:, 50:850].std() > 30


def test_a_broken_driver_is_survived(xvfb):
    source = "from pvz.core import *; print(open_renderer((8, 8), needs=()).backend)"
    assert script(source, DISPLAY=xvfb, LIBGL_DRIVERS_PATH="/nonexistent").stdout == "software\n"


@pytest.mark.parametrize("size", ["1600", "0x600", "800x600x2", "99999x10"])
def test_a_bad_window_size_is_refused(size):
    result = CliRunner().invoke(main, ["--window", size])
    assert result.exit_code == 2 and "such as 1600x720" in result.output
