"""The manual's examples run as they are printed, and its links lead somewhere.

The tutorials, and the examples of rules, levels and stories, are followed beside the tests of their subjects.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import ModuleType, SimpleNamespace

import numpy as np
import platformdirs
import pytest

import pvz.core
from pvz.core import Art, Material, Puppets, RenderQueue, Shader, Text, load_image, open_renderer
from pvz.game import Content
from pvz.game.storage.store import Store, data_folder
from pvz.game.testing import Player
from support.modding import EXAMPLES, png, write
from support.processes import script
from support.saving import pvz as command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOLLOWED_ELSEWHERE = ("tutorial", "making-a-game", "rules")
ASSETS = EXAMPLES / "platformer" / "assets"


def blocks(page, language):
    text = next(each for each in PAGES if each.stem == page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def write_named(page, language):
    """The blocks that start with their file's name."""
    return write(Path(), {text.split()[1]: text for text in blocks(page, language)})


def run_commands(page, only=""):
    """Those that would open a window draw two frames without one."""
    printed = []
    for line in "".join(blocks(page, "sh")).splitlines():
        words = shlex.split(line.partition("|")[0], comments=True)
        if words[0] == "pvz" and only in line:
            plays = words[1].startswith("--") or (words[1] == "replay" and "--check" not in words)
            done = command(*words[1:], *["--platform", "headless", "--frames", "2"] * plays)
            assert done.exit_code == 0, f"{line}\n{done.output}"
            printed.append(done.stdout)
    return printed


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ASSETS, tmp_path / "mine"))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")
    write(Path(), {"pea.png": png(), "coin.png": png(64, 16)})


def anchors(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere_and_every_page_and_picture_is_linked():
    linked, broken = set(), []
    for page in PAGES:
        text = re.sub(r"```.*?```|`[^`\n]*`", "code", page.read_text("utf-8"), flags=re.S)
        for name, _, anchor in (each.partition("#") for each in re.findall(r"\]\((?!http)([^)]+)\)", text)):
            linked.add(target := (page.parent / name).resolve() if name else page)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
    assert {each for each in (ROOT / "docs").rglob("*") if each.is_file()} - linked == set()


def surroundings(renderer):
    """What the fragments take for granted."""
    art, image = Art(renderer.images), renderer.images.add(load_image("pea.png"))
    write(Path(), {"sky.svg": (EXAMPLES / "bubbles.svg").read_bytes(), "hero.toml": 'sheet = "hero.json"'})
    write(
        Path(),
        dict(zip(("ripple.frag", "sway.vert"), blocks("engine", "glsl")[0].split("\n\n"), strict=True)),
    )
    shutil.copy("dusk.ogg", "theme.ogg")
    return {
        **{name: getattr(pvz.core, name) for name in pvz.core.__all__},
        **dict.fromkeys(("glow", "hill", "tiles", "pond", "drop", "leaf"), image),
        **dict.fromkeys(("torches", "hills", "places", "drops", "leaves"), ((40, 40), (90, 60), (400, 300))),
        **{"x": 80, "y": 176, "seconds": 1.5, "sun": 50, "pixels": load_image("pea.png")},
        **{"renderer": renderer, "queue": RenderQueue(), "lamps": RenderQueue(), "art": art},
        **{"text": Text(art), "puppets": Puppets(art), "draw_bar": print, "json": json},
        "hero": SimpleNamespace(x=300, y=200),
        "shimmer": Material(Shader(fragment="ripple.frag"), time=0),
        "run": partial(pvz.core.run, frames=3, headless=True),
    }


def picture(renderer, queue):
    renderer.draw(queue)
    return renderer.read_pixels()


def examples(registering):
    found = (
        pytest.param(text, id=f"{page.stem}-{place}")
        for page in PAGES
        if page.stem not in (*FOLLOWED_ELSEWHERE, "backends", "platforms") and page.parent.name != "reference"
        for place, text in enumerate(blocks(page.stem, "python"), 1)
        if ("pvz.game" in text) == registering
    )
    return list(found)


@pytest.mark.parametrize("text", examples(registering=False))
def test_an_example_of_the_engine(text, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    with open_renderer((800, 600), headless=True) as renderer:
        names = surroundings(renderer) | {"subprocess": subprocess}
        monkeypatch.setattr(pvz.core, "run", names["run"])
        if "open_mixer" in text:  # OpenAL reads its settings once a process, and other tests give it theirs
            assert script(text, ALSOFT_DRIVERS="null").stderr == ""
            return
        if "check_output" in text:  # it holds only once the page's remedy is applied
            with pytest.raises(AssertionError, match="material"):
                exec(text, names)
            return
        names["queue"].sprite(names["glow"], (400, 300), z=-1)  # for light to fall on
        before = picture(renderer, names["queue"])
        exec(text, names)
        if len(names["queue"]) > 1 and names["renderer"] is renderer:
            assert not np.array_equal(picture(renderer, names["queue"]), before)


@pytest.mark.parametrize("text", examples(registering=True))
def test_an_example_of_a_plugin(text):
    module = ModuleType("example")
    exec(text, vars(module))
    defined = [each for each in vars(module).values() if getattr(each, "__module__", "") == "example"]
    content = Content({"example": module})
    assert not content.plugins.all[-1].error
    with Player(content=content) as player:
        if "hookimpl" in text:
            assert content.plugins.all[-1].added
            player.play("1-1")
            player.press("b")
            assert player.draw().sprites
        elif "PlayerData" in text:
            module.pot(player.app.player(), "garlic")
            assert player.app.profile.data(module.WindowBox).pots == ("garlic",)
        elif "Tune" in text:
            assert module.SWAMP.seconds == pytest.approx(9.6)
        else:
            assert defined[0](id="soup", name="Soup", needs=("garlic",)).minutes == 5


def test_the_backends_skeleton_and_its_planner():
    skeleton, planning = blocks("backends", "python")
    module = ModuleType("mine")
    exec(skeleton, vars(module))
    assert "mine" in Content({"mine": module}).all("backend")
    with open_renderer((80, 60), headless=True, needs=()) as renderer:
        queue = RenderQueue()
        queue.sprite(renderer.images.add(load_image("pea.png")), (40, 30))
        frame = pvz.core.Frame(queue, renderer.images, (80, 60), (80, 60), None)
        names = vars(pvz.core) | {
            "self": SimpleNamespace(),
            "target": SimpleNamespace(off=()),
            "frame": frame,
        }
        exec(planning, names)
        assert (tuple(names["box"]), list(names["sprites"])) == ((0, 0, 80, 60), [0])


def test_the_platform_for_a_framebuffer_shows_a_frame_and_its_loop_returns(tmp_path):
    kiosk, calling = blocks("platforms", "python")
    device = write(tmp_path, {"fb0": bytes(480 * 800 * 4)}) / "fb0"
    names, waiting = {}, []
    exec(kiosk.replace("/dev/fb0", device.as_posix()), names)
    exec(calling, own := {"call_before_the_next_refresh": waiting.append})
    names["Kiosk"].run = own["run"]
    program = {}
    exec(blocks("engine", "python")[1].partition("\nrun(")[0], program)
    pvz.core.run(program["Drift"], (800, 600), needs=(), platform=names["Kiosk"](), frames=3)
    turns = 0
    while waiting:
        turns += 1
        waiting.pop()(1 / 60)
    assert (
        turns >= 3
        and (np.fromfile(device, np.uint8).reshape(-1, 4)[:, :3] == (255, 0, 255)).all(axis=1).any()
    )


def test_the_commands_on_saves():
    with Store(data_folder(None)) as store:
        store.create_profile("Ada")
    *_, checked, _, _, _ = printed = run_commands("saves")
    assert len(printed) == 6 and checked.splitlines()[-1] == printed[1].splitlines()[-1]


def test_the_commands_on_the_daily_level():
    assert json.loads(run_commands("modes")[-1].splitlines()[-2])["event"] == "score"


def test_the_mod():
    write_named("mods", "toml")
    write(Path("my_mod"), {"art/wizard.toml": 'base = "pvz:plugins/zombies/art/basic.toml"'})
    write(Path("my_mod"), {"levels/my_level.toml": 'like = "1-1"'})
    assert command("plugins", "install", EXAMPLES / "long_summer").exit_code == 0
    assert "no findings" in run_commands("mods")[0]
    assert '"swift_pea": {"cost": 150' in command("almanac", "--json", "--mods", "my_mod").stdout


def test_the_catalogues():
    write_named("languages", "po")
    write(Path(), {"my_mod/plants/quick_pea.toml": 'like = "peashooter"'})
    own, whole, almanac = run_commands("languages")
    assert "1 of 1 entries" in own and "fr.po" in whole and "Pea cannon" in almanac


def test_the_rigs_and_their_previews():
    rig, beetle = blocks("art", "toml")
    parts = "".join(
        f'<g id="{name}"><rect width="9" height="9"/></g>' for name in ("stem", "head", "eyelids", "crack")
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 80">{parts}</svg>'
    sheet = Path("hero.json").read_text().replace('"run"', '"crawl"')
    write(Path("art"), {"sprout.toml": rig, "sprout.svg": svg, "beetle.toml": beetle, "beetle.json": sheet})
    shutil.copy("hero.png", "art")
    assert command("preview", "art/sprout.toml", "--out", "sprout.png").exit_code == 0
    run_commands("art", only="--out ")
    assert all(load_image(name).std() > 5 for name in ("sprout.png", "sheet.png", "a.gif", "cast.png"))
