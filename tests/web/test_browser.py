"""The site in Chromium. Starting Python there takes seconds, so each tab serves several tests, in order."""

import io
import json
import math
import os
import queue
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import sync_playwright

from pvz.core import Art, Text, load_image
from pvz.core.images import Images
from pvz.game import Content, cli
from pvz.game.languages.shelf import Shelf
from pvz.game.storage import Store
from pvz.game.web.words import WORDS
from support.browsing import FIND_APP, PATIENCE_MS, PHONE, WEBGL_1, Tab, files_in, launch_chromium, serving
from support.fonts import pixel_font
from support.systems import skip_unless_linux

ROOT = Path(__file__).parents[2]
FOLDER = "games/pvz/"
IN_PLAY = "app.screens and app.screens[-1].id == 'play' and not app._next and app.fade == 0"
SPIES = """
window.voices = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...given) {
  voices.push({ loop: this.loop, peak: this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b)) });
  return start.apply(this, given);
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
NO_NETWORK = 'user_pref("network.dns.disabled", true); user_pref("termsofuse.bypassNotification", true);'
VERDICT = f"""{FIND_APP}
verdict = ""
if {IN_PLAY}:
    colourful = app.renderer.read_pixels()[..., :3].std() > 20
    verdict = f"{{app.renderer.backend}} {{colourful}} {{len(app.profile.saved_games()) == 1}}"
verdict
"""
REPORTER = f"""<script>setInterval(() => {{
  const {{ backend, stopped }} = document.body.dataset;
  const text = stopped === "" ? document.body.innerText : backend && pyodide.runPython({json.dumps(VERDICT)});
  if (text) fetch(`report/${{encodeURIComponent(text)}}`);
}}, 1000)</script>"""
PROGRAM = """
import builtins
from pathlib import Path

from bubbles import Bubbles
from pvz.core import load_image, load_sound, run

HERE = Path(__file__).parent
PICTURES = {kind: load_image(HERE / f"art/noise.{kind}") for kind in ("png", "webp", "jpg")}
CLIP = load_sound("beep.wav")


class Watched(Bubbles):
    def __init__(self, renderer):
        super().__init__(renderer)
        self.events = []
        builtins.program = self
        self.pictures, self.clip = PICTURES, CLIP

    def handle(self, event):
        self.events.append(event)
        super().handle(event)


run(Watched, (800, 600), fit="expand")
"""


def pvz(*arguments):
    result = CliRunner().invoke(cli.main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def browser():
    skip_unless_linux("Chromium")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    """The files that are served, with the game in a sub-folder; the address; and the site's folder."""
    out = tmp_path_factory.mktemp("game") / "site"
    pvz("web", "--out", out, "--mods", ROOT / "examples/long_summer")
    files = files_in(out, FOLDER)
    with serving(files) as address:
        yield files, address, out


@pytest.fixture(scope="module")
def phone(browser, host):
    context = browser.new_context(**PHONE)
    context.asked = []
    context.on("request", lambda request: context.asked.append(request))
    yield context
    context.close()


@pytest.fixture(scope="module")
def game(phone, host):
    tab = Tab(phone, f"{host[1]}{FOLDER}?level=allotment&seed=1", SPIES)
    tab.backend = tab.start_game()
    tab.until(IN_PLAY)
    tab.python("match = app.screens[0].match; world = match.world; match.delay = 0")
    return tab


def spoken(code, text):
    return Shelf(Content().plugins.all).choose([code]).say(text)


def picture(tab):
    return np.asarray(Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")).astype(int)


def choose_file(tab, path):
    with tab.page.expect_file_chooser() as chooser:
        tab.python("app.renderer.platform.ask_for_file(['.zip'])")
    chooser.value.set_files(path)


def assert_alike(first, second, share=0.999, within=3):
    assert first.std() > 20
    assert (np.abs(first.astype(int) - second).max(axis=2) <= within).mean() >= share


def test_a_mods_level_starts_on_webgl_2_and_asks_only_for_the_sites_own_files(game, phone, host):
    assert game.backend == "instanced"
    assert "WebGL 2" in game.value("app.renderer._gl.describe()['driver']['version']")
    own = [each for each in phone.asked if not each.service_worker and not each.url.startswith("blob:")]
    assert all(each.url.startswith(host[1] + FOLDER) for each in own)
    assert not [each.url for each in own if "later.bin" in each.url], "play waits for a rare module"
    assert not game.errors
    assert not [line for line in game.said if line.startswith(("pvz:", "WebGL:"))]


def test_the_offer_of_full_screen_covers_no_button_and_goes_at_the_first_tap(game):
    offer = game.page.evaluate("""() => {
      const button = document.getElementById("fullscreen");
      button.hidden = false;
      const { x, y } = button.getBoundingClientRect();
      canvas.dispatchEvent(new PointerEvent("pointerup"));
      return { x, y, gone: button.hidden };
    }""")
    boxes = game.value("[each.area_on_screen() for each in app.screens[0].shown() if each.shortcut]")
    assert len(boxes) > 2 and offer["gone"]
    for _, _, right, bottom in boxes:
        x, y = game.at(right, bottom)
        assert x < offer["x"] or y < offer["y"]


def test_two_taps_plant_and_start_the_sound(game):
    assert game.page.evaluate("voices") == []
    game.python(
        "card = next(w for w in app.screens[0].shown() if getattr(w, 'card', None) is world.cards[2])"
    )
    game.until("not match.waiting and world.cards[2].wait == 0 and card.on_screen()[1] > 0")
    game.tap(*game.value("card.on_screen()"))
    game.tap(400, game.value("world.stage.cell_top(2, 4)") + 40)
    assert ["sunflower", 2] in game.value("[(each.kind.id, each.row) for each in world.plants]")
    game.python("app.push('pause', match=match); app.audio.pause(False); from pvz.game.audio import bank")
    game.python("bank.render = None; app.audio.music('day')")  # all must come ready-made
    game.wait("voices.some((voice) => voice.loop)")
    assert 0.1 < game.page.evaluate("voices.find((voice) => voice.loop).peak") <= 1
    game.until("app.audio._bank.takes(app.audio._cues.answer('reward', None, {}))")
    game.python("app.pop(); app.audio.play('reward')")
    game.frames()
    assert game.page.evaluate("voices.findLast((voice) => !voice.loop).peak") > 0.01
    assert not [line for line in game.said if "synthesise" in line]


def test_the_canvas_follows_a_turn_of_the_phone(game):
    width, height = PHONE["viewport"].values()
    for size in [height, width], [width, height]:
        game.page.set_viewport_size({"width": size[0], "height": size[1]})
        game.until(f"app.renderer._display.surface.size == {tuple(size)}")
        assert game.page.evaluate("[canvas.width, canvas.height]") == size
    game.until("not app.kit.resizing")


def test_hiding_the_tab_pauses_and_saves(game):
    game.frames(3)
    game.page.evaluate("hide(true)")
    assert game.value("app.screens[-1].id") == "pause"
    assert game.value("[each.tick for each in app.profile.saved_games()]") == [game.value("world.tick")]
    game.page.evaluate("hide(false)")


def test_a_lost_context_is_rebuilt_and_every_backend_draws_the_same(game):
    game.python("app._update = lambda seconds: None; app.wake(99)")
    game.frames(2)
    before = picture(game)
    game.page.evaluate("""async () => {
      const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      const event = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve));
      await Promise.all([event("webglcontextlost"), loser.loseContext()]);
      await turn();
      await Promise.all([event("webglcontextrestored"), loser.restoreContext()]);
    }""")
    game.frames(2)
    assert_alike(picture(game), before)
    for backend in ("naive", "cached", "batched", "instanced"):
        game.python(f"app.renderer.switch('{backend}')")
        game.frames()
        assert game.page.get_attribute("body", "data-backend") == backend
        assert_alike(picture(game), before, share=0.99)
    game.python("del app._update")


def test_the_analysers_overlay_shows(game):
    before = picture(game)
    game.page.keyboard.press("F3")
    game.until("len(app.renderer.diagnostics.samples) > 3")
    assert game.value("app.renderer.diagnostics.samples[-1].stats.draw_calls") > 0
    assert (np.abs(picture(game) - before).max(axis=2) > 10).mean() > 0.02
    game.page.keyboard.press("F3")
    game.frames()


def test_a_cutscene_is_drawn(game):
    game.python("app.push('cutscene', cutscene=app.content.find('cutscene', 'hello'))")
    game.until("app.screens[-1].id == 'cutscene'")
    game.frames()
    assert (np.abs(picture(game) - (255, 246, 216)).max(axis=2) < 4).mean() > 0.1  # the speech bubble
    game.python("app.pop()")


def test_a_language_is_fetched_when_chosen_and_the_page_follows_and_remembers_it(game, phone, host):
    game.python("app.change_settings(language='zh')")
    game.frames()
    assert game.value("app.kit.say('Options')") == spoken("zh", "Options") != "Options"
    assert game.page.get_attribute("html", "lang") == "zh"
    later = Tab(phone, host[1] + FOLDER, "delete window.WebAssembly")
    assert spoken("zh", WORDS["no_webassembly"]) in later.stopped()
    later.page.close()
    game.python("app.change_settings(language='auto')")
    assert (game.value("app.kit.language.code"), game.page.get_attribute("html", "lang")) == ("en", "en")


def test_every_level_is_there_and_the_garden_opens(game):
    levels = Content(mods=[ROOT / "examples/long_summer"]).playable()
    assert game.value("[each.id for each in app.content.playable()]") == [each.id for each in levels]
    game.python("app.push('garden')")
    game.until("app.screens[-1].id == 'garden'")
    game.frames()
    assert not game.stopped()
    game.python("app.pop()")


@pytest.mark.parametrize(("level", "ticks"), [("3-7", 5000), ("mini-11", 1500), ("vases-1", 1500)])
def test_the_rules_give_the_desktops_events_and_hash(game, level, ticks):
    arguments = ["sim", level, "--bot", "--seed", "3", "--ticks", str(ticks)]
    game.python(f"""
        import contextlib, io
        from pvz.game.cli import sim
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            sim.command.main({arguments[1:]}, standalone_mode=False)
    """)
    assert game.value("printed.getvalue()") == pvz(*arguments)


def test_art_is_drawn_as_on_the_desktop_by_either_means(game):
    code = """
from pathlib import Path
import pvz.plugins.stages
from pvz.core import Loading
from pvz.core.art.sources import Region

made = []
def make(density):
    pool = Path(pvz.plugins.stages.__file__).parent / "art/pool.svg"
    made.extend((yield from Region(pool, (100, 500, 700, 600), 1).rasters(density)).values())
Loading(make(0.3)).finish()
later = Loading(make(0.77))
"""
    exec(code, desktop := {})
    desktop["later"].finish()
    game.python(code)
    game.until("later.advance(0)")
    for ours, theirs in zip(
        game.value("[each.pixels.tolist() for each in made]"), desktop["made"], strict=True
    ):
        assert_alike(np.array(ours), theirs.pixels, share=0.97, within=24)


def test_text_is_the_desktops_in_any_script_and_in_a_pixel_font(game, tmp_path):
    font = pixel_font(tmp_path / "dots.otf")
    game.python(
        f"font = '/tmp/dots.otf'; import pathlib; pathlib.Path(font).write_bytes({font.read_bytes()!r})"
    )
    code = """
from pvz.core import Art, RenderQueue, Text
from pvz.core.images import Images

images, queue, words = Images(), RenderQueue(), "AV Größe, мир! 僵尸来了。喆 שלום"
smooth = Text(Art(images, 1.5))
smooth.draw(queue, words, (0, 0), outline=(0, 0, 0, 1))
Text(Art(images), font, filter="nearest").draw(queue, "FX", (0, 0), size=8)
inks = [int(alpha) for image in images for alpha in images[image][..., 3].flat]
layout = [smooth.wrap(words, width=60), list(smooth.measure(words, width=60))]
"""
    exec(code, desktop := {"font": font})
    game.python(code)
    assert game.value("layout") == desktop["layout"]
    assert np.abs(np.subtract(game.value("inks"), desktop["inks"])).max() <= 1


def test_a_name_is_typed_on_a_phones_keyboard(game):
    game.python("app.push('name')")
    game.until("app.screens[-1].id == 'name' and app.now > 0")
    game.frames(3)
    assert game.page.evaluate("document.activeElement.id") == "text"
    game.page.keyboard.insert_text("Zoe")  # as such a keyboard does, with no keys
    game.frames()
    game.page.fill("#text", "Zoë 豆")  # and as it corrects a word
    game.frames(2)
    assert game.value("app.screens[-1]._name") == "Zoë 豆"
    game.python("app.pop()")
    assert game.page.is_hidden("#text")


def test_progress_goes_to_the_desktop_and_comes_from_it(game, tmp_path):
    with game.page.expect_download() as download:
        game.python("app.renderer.platform.offer_file('progress.zip', app.store.export())")
    pvz("data", "import", download.value.path(), "--data-dir", tmp_path)
    with Store(tmp_path) as store:
        content = Content(mods=[ROOT / "examples/long_summer"])
        run = store.profile.resume(content, store.profile.saved_games()[0])
        assert run.world.tick == game.value("world.tick")
        run.close()
        store.rename_profile(store.profile, "Ada")
    pvz("data", "export", tmp_path / "back.zip", "--data-dir", tmp_path)
    game.python("app.push('options')")
    choose_file(game, tmp_path / "back.zip")
    game.until("'Ada' in [each.name for each in app.store.profiles()]")
    game.python("app.pop()")


def test_a_chosen_zip_installs_its_mod(game, tmp_path):
    with zipfile.ZipFile(tmp_path / "cheap.zip", "w") as archive:
        archive.writestr("plants/sunflower.toml", "cost = 5")
    choose_file(game, tmp_path / "cheap.zip")
    game.until("any(app.store.folder.glob('mods/cheap*'))")


def test_full_storage_is_told_and_changes_nothing(game):
    game.python("storage = app.store._storage; storage.write({'a': b'old'}); import os")
    with pytest.raises(Exception, match="storage for this site is full"):
        game.python("storage.write({'a': b'new', 'b': os.urandom(6_000_000)})")
    assert game.value("storage.read('a').decode(), storage.read('b')") == ["old", None]
    game.page.evaluate("""() => {
      for (let size = 1 << 23; size; size >>= 1) {
        try { localStorage[`junk${size}`] = "x".repeat(size) } catch {}
      }
    }""")
    game.python("app.store.create_profile('Late')")
    assert "is full" in game.value("app.store.take_notices()")[0]
    game.page.evaluate(
        "Object.keys(localStorage).forEach((key) => /^junk/.test(key) && delete localStorage[key])"
    )
    game.python("app.store.choose_profile(match.run._profile)")


def test_a_second_tab_sees_a_claim_until_its_holder_is_killed(game, phone, host):
    files, address, _ = host
    files[f"{FOLDER}bare.html"] = b'<p id="canvas"><p id="safe-area"><p id="fullscreen">'
    cover = game.page.evaluate("cover.site.page")
    claim = f"""async () => {{
      window.cover = {{ words: {{}}, element: (id) => document.getElementById(id) }};
      const storage = await import("./{cover}/storage.js"), keeping = await import("./{cover}/keeping.js");
      await storage.openStorage(await keeping.openArchive());
      storage.writeBlobs("theirs", "1 x");
      return [storage.claim("wanted"), storage.claim("held")];
    }}"""
    game.python("held = storage.claim('held')")
    other = Tab(phone, f"{address}{FOLDER}bare.html")
    assert other.page.evaluate(claim) == [True, False]
    game.until("storage.read('theirs') and not storage.claim('wanted')")
    other.page.close(run_before_unload=False)
    game.until("storage.claim('wanted')")


def watch_and_export_the_replay(tab, file):
    def tap(condition):
        found = f"next(each for each in app.screens[-1].shown() if {condition})"
        tab.tap(*tab.value(f"{found}.on_screen()"))

    tab.python("run.close(); app.show('replays')")
    tab.until(IN_PLAY.replace("play", "replays"))
    tap("hasattr(each, 'kept') and each.kept.level == 'allotment'")
    tab.until(IN_PLAY.replace("play", "replay"))
    with tab.page.expect_download() as download:
        tap("getattr(each, 'icon', '') == 'export'")
    download.value.save_as(file)
    assert '"end"' in pvz("replay", file, "--check", "--mods", ROOT / "examples/long_summer")


def test_the_page_and_the_game_speak_the_browsers_language_unless_the_address_names_one(browser, host):
    with browser.new_context(**PHONE, locale="de-AT") as context:
        tab = Tab(context, f"{host[1]}{FOLDER}?language=ru", "delete window.WebAssembly")
        assert spoken("ru", WORDS["no_webassembly"]) in tab.stopped()
        fetched = []
        context.on("request", lambda each: each.service_worker or fetched.append(each.url))
        tab = Tab(context, host[1] + FOLDER)
        assert tab.page.text_content("#message") in [
            spoken("de", WORDS[name]) for name in ("loading", "starting")
        ]
        tab.start_game()
        assert tab.value("app.kit.say('Options')") == spoken("de", "Options") != "Options"
        assert sum("later.bin" in url for url in fetched) == 1, "it waits for more than its catalogues"


def test_a_killed_game_goes_on_offline_after_an_update_on_webgl_1(game, phone, host, tmp_path):
    files, address, _ = host
    game.python("""
        from pvz.game.rules.snapshot import state_hash
        storage.write({"replays/old.json": b"kept"})
        match.run.save()
    """)
    game.page.evaluate("hide(true)")
    state = game.value("state_hash(world)")
    game.wait("navigator.serviceWorker.controller")

    version = game.page.evaluate("cover.site.version")
    for name in ("index.html", "worker.js"):
        files[FOLDER + name] = files[FOLDER + name].replace(version.encode(), b"the-next-version")
    for name in [name for name in files if name.startswith(f"{FOLDER}files/")]:
        files[f"aside/{name}"] = files.pop(name)  # what has not changed must not be fetched again
    game.page.evaluate("""async () => {
      const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
      await (await navigator.serviceWorker.ready).update();
      await changed;
    }""")
    game.page.close(run_before_unload=False)
    page = files.pop(f"{FOLDER}index.html")
    phone.set_offline(True)

    tab = Tab(phone, f"{address}{FOLDER}?backend=instanced", WEBGL_1)
    assert tab.start_game() == "batched"
    assert tab.page.evaluate("cover.site.version") == "the-next-version"
    assert tab.value("app.store._storage.read('replays/old.json').decode()") == "kept"
    assert not tab.page.evaluate("Object.keys(localStorage).some((key) => key.includes('replays/'))")
    assert tab.value("app.content.plants['sunflower'].cost") == 5
    tab.python("""
        from pvz.game.rules.snapshot import state_hash
        (saved,) = app.profile.saved_games()
        run = app.profile.resume(app.content, saved)
        import unittest, numpy.fft  # these are fetched only now
    """)
    assert tab.value("state_hash(run.world), run._file.path == saved.path") == [state, True]
    assert tab.value("numpy.fft.fft([1, 1]).real.tolist()") == [2, 0]
    tab.python("app.show('play', world=run.world)")
    tab.until(IN_PLAY)
    assert picture(tab).std() > 20
    watch_and_export_the_replay(tab, tmp_path / "replay.json")
    assert not tab.errors
    tab.page.close()
    files[f"{FOLDER}index.html"] = page
    files |= {name.removeprefix("aside/"): data for name, data in files.items()}


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("delete window.WebAssembly", "needs WebAssembly"),
        ("HTMLCanvasElement.prototype.getContext = () => null", "needs WebGL"),
        ("window.fetch = async () => new Response('', { status: 404 })", r"could not be loaded(.|\n)*404"),
    ],
)
def test_the_page_says_why_it_cannot_start(browser, host, script, words):
    with browser.new_context() as context:
        tab = Tab(context, host[1] + FOLDER, script)
        tab.wait("false")
        assert re.search(words, tab.stopped())


@pytest.fixture(scope="module")
def program(browser, host, tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    for name in ("bubbles.py", "bubbles.svg"):
        shutil.copy(ROOT / "examples" / name, folder)
    (folder / "main.py").write_text(PROGRAM)
    (folder / "art").mkdir()
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (6, 9, 3), np.uint8)).resize((27, 18))
    for kind in ("png", "webp", "jpg"):
        noise.save(folder / f"art/noise.{kind}", subsampling=0)
    soundfile.write(folder / "beep.wav", np.arange(-300, 0, dtype=np.int16).reshape(-1, 2), 22_050)
    pvz("web", folder / "main.py", "--out", folder / "site")
    host[0].update(files_in(folder / "site", "program/"))
    with browser.new_context(
        viewport={"width": 200, "height": 150}, device_scale_factor=2, has_touch=True
    ) as context:
        tab = Tab(context, f"{host[1]}program/", WEBGL_1, "window.instancing = true")
        tab.backend, tab.folder = tab.start(), folder
        yield tab


def test_a_program_runs_with_its_files_at_the_screens_density(program):
    assert program.backend == "instanced"
    assert program.value("program.renderer._display.surface.size, program.renderer.pixel_ratio") == [
        [400, 300],
        2,
    ]
    for kind, within in {"png": 0, "webp": 0, "jpg": 4}.items():
        pixels = np.array(program.value(f"program.pictures['{kind}'].tolist()"))
        assert_alike(pixels, load_image(program.folder / f"art/noise.{kind}"), 1, within)
    assert program.value("program.clip.rate, program.clip.samples.ravel().tolist()") == [
        22_050,
        [*range(-300, 0)],
    ]
    x, y = min(program.value("program.places.tolist()"), key=lambda at: math.dist(at, (400, 300)))
    program.page.mouse.click(x / 4, y / 4)
    program.frames()
    assert program.page.title() == "1 popped"


def test_a_program_without_text_fetches_harfbuzz_only_if_it_comes_to_need_it(program):
    assert re.search(r'later\.bin":\{[^}]*/_harfbuzz', (program.folder / "site/index.html").read_text())
    program.python("from pvz.core import Art, Text; text = Text(Art(program.renderer.images))")
    assert program.value("text.measure('AV')[0]") == Text(Art(Images())).measure("AV")[0]


def test_fingers_keys_and_gamepads_arrive_as_the_desktops_events(program):
    def events(*fields):
        program.frames()
        found = program.value(
            f"[[getattr(e, f) for f in {fields}] for e in program.events if hasattr(e, '{fields[0]}')]"
        )
        program.python("program.events.clear()")
        return found

    events("key")
    touch = program.page.context.new_cdp_session(program.page)
    fingers = [{"x": 10, "y": 100, "id": 7}, {"x": 50, "y": 120, "id": 9}]
    for kind, points in ("touchStart", fingers[:1]), ("touchStart", fingers), ("touchEnd", []):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touches = events("kind", "action", "id", "position")
    assert touches[:2] == [["touch", "press", 1, [40, 400]], ["touch", "press", 2, [200, 480]]]
    assert sorted(each[1:3] for each in touches[2:]) == [["release", 1], ["release", 2]]

    for key in ("Shift+Digit1", "a", "ArrowLeft", "Space", "'"):
        program.page.keyboard.press(key)
    program.page.keyboard.down("Escape")
    program.page.evaluate("dispatchEvent(new Event('blur'))")
    keys = events("key", "pressed")
    names = ["lshift", "1", "a", "left", "space", "apostrophe", "escape"]
    assert [name for name, pressed in keys if pressed] == names
    assert sorted(name for name, pressed in keys if not pressed) == sorted(names)

    pad = {"index": 0, "connected": True, "axes": [0.05, -1], "buttons": [{"value": 1}]}
    program.page.evaluate(
        f"navigator.getGamepads = () => [{json.dumps(pad)}]; dispatchEvent(new Event('gamepadconnected'))"
    )
    assert events("control", "action", "value") == [
        ["", "connect", 0],
        ["south", "press", 1],
        ["left_y", "move", -1],
    ]
    program.page.evaluate("navigator.getGamepads = () => [null]")
    assert events("control", "action") == [["south", "release"], ["left_y", "move"], ["", "disconnect"]]


def test_the_conformance_checks_pass_on_webgl(program):
    program.page.goto(f"{program.page.url}?conform=instanced")
    program.wait("false")
    results = program.page.inner_text("#details").splitlines()
    assert len(results) > 20
    assert [line for line in results if not line.startswith("passed")] == []


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
def test_it_plays_in_firefox(host, xvfb, tmp_path):
    """Playwright drives only its own build of Firefox, so here the page reports by asking for a file."""
    reports = queue.SimpleQueue()

    class Listening(dict):
        def __contains__(self, name):
            if name.startswith("report/"):
                reports.put(unquote(name.removeprefix("report/")))
            return super().__contains__(name)

    files = Listening(files_in(host[2]))
    files["index.html"] += REPORTER.encode()
    with serving(files) as address:
        command = [FIREFOX, "--no-remote", "--profile", tmp_path, "--width=500", "--height=400"]
        environment = os.environ | {"DISPLAY": xvfb, "HOME": str(tmp_path)}
        (tmp_path / "user.js").write_text(NO_NETWORK)
        with subprocess.Popen(
            [*command, f"{address}?level=3-1".replace("localhost", "127.0.0.1")], env=environment
        ) as firefox:
            try:
                assert reports.get(timeout=PATIENCE_MS / 1000) == "instanced True True"
            finally:
                firefox.terminate()
