"""The start of a script that opens a real window, and acts on it from outside."""

PRELUDE = """
    import subprocess, sys, time
    import numpy as np
    from PIL import ImageGrab
    from pvz.backends.desktop import x11
    from pvz.core import *
    from support.pictures import *
    from support.pictures import BACKENDS, picture
    from support.reference import rasterise

    def xdotool(renderer, words, until):
        '''Act on the window, and gather events until one satisfies `until`.'''
        window = x11.handles(renderer._display.surface._window)[1].value
        subprocess.run(["xdotool", *words.format(window).split()], check=True)
        events, deadline = [], time.monotonic() + 20
        while not any(map(until, events)):
            assert time.monotonic() < deadline, events
            events += renderer.events(wait=0.1)
        return events

    def resize(renderer, width, height):
        is_resize = lambda event: isinstance(event, ResizeEvent)
        return xdotool(renderer, f"windowmove {{0}} 0 0 windowsize {{0}} {width} {height}", is_resize)

    def on_screen(renderer, width, height):
        renderer.present()
        renderer.finish()
        renderer.events(wait=0.1)
        return np.asarray(ImageGrab.grab((0, 0, width, height)).convert("RGBA"))

    def scene(renderer):
        random = np.random.default_rng(0)
        images = {renderer.images.add(p, density=d): (p, d) for p, d in random_images(random)}
        return images, [random_sprite(random, list(images), (160, 120)) for _ in range(40)]
"""
