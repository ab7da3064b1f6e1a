"""What goes into a site, and how it reaches its folder. No browser is needed."""

import errno
import hashlib
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from pvz.backends.headless import Headless
from pvz.core import PvzError
from pvz.game import cli
from pvz.game.web import apps, packages, parts
from pvz.game.web.program import Usage
from pvz.game.web.publishing import write_site
from support.browsing import files_in

PAGE = b'<script id="site" type="application/json">'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def site(version):
    return {f"files/{version * 16}-files.pack": b"code", "index.html": PAGE + version.encode()}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(parts.platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    return tmp_path / "cache"


def test_a_program_ships_what_it_names_and_nothing_else(tmp_path):
    used = {
        "main.py": 'import helper, json\nload("map.tmx"), load(f"art/hero{n}.png"), glob("*.ogg")',
        "helper.py": 'def later():\n    import PIL\n    return HERE / "levels", ".env", "", "../up.png", "."',
        "map.tmx": '<map><tileset source="sets/ground.tsx"/></map>',
        "sets/ground.tsx": '<tileset><image source="../ground tiles.png"/></tileset>',
        **dict.fromkeys(
            ["ground tiles.png", "art/hero1.png", "theme.ogg", "levels/one.txt", "notes.txt"], ""
        ),
    }
    unused = dict.fromkeys(
        [".env", "keys.json", "other.py", "levels/.secret", "photos/me.png", "../up.png"], ""
    )
    write(tmp_path / "game", used | unused)
    usage = Usage(tmp_path / "game/main.py", [tmp_path / "game/notes.txt"])
    assert {file.relative_to(usage.folder).as_posix() for file in usage.files} == used.keys()
    assert usage.modules == {"PIL": False}


@pytest.mark.parametrize(
    ("source", "hangs"),
    [("while True: renderer.submit(queue)", True), ("core.run(Game)", False), ("import start", False)],
)
def test_a_program_with_a_loop_of_its_own_is_told_before_it_is_published(tmp_path, capsys, source, hangs):
    write(tmp_path, {"main.py": source, "start.py": "from pvz.core import run as go\ngo(Game)"})
    Usage(tmp_path / "main.py")
    assert ("never calls `run`" in capsys.readouterr().err) == hangs


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import PIL", "pillow, which has no build"),
        ("import nonesuch", "not installed"),
        ("def", "not valid Python"),
    ],
)
def test_a_program_that_cannot_run_in_a_browser_is_refused(tmp_path, source, words):
    write(tmp_path, {"main.py": source})
    result = CliRunner().invoke(cli.main, ["web", str(tmp_path / "main.py"), "--out", str(tmp_path / "site")])
    assert result.exit_code == 2
    assert words in result.stderr
    assert not (tmp_path / "site").exists()


def test_an_installed_plugin_comes_with_what_it_requires(tmp_path, monkeypatch):
    for name, needs in {
        "lamp": "Requires-Dist: wick\n",
        "wick": "",
        "laser": "Requires-Dist: pillow\n",
    }.items():
        info = f"{name}-1.dist-info"
        write(tmp_path, {f"{name}/__init__.py": "", f"{name}/art.svg": "", f"{info}/top_level.txt": name})
        write(
            tmp_path,
            {f"{info}/METADATA": f"Name: {name}\nVersion: 1\n{needs}", f"{info}/direct_url.json": "{}"},
        )
    write(tmp_path, {"lamp-1.dist-info/entry_points.txt": "[pvz]\nlamp = lamp\n"})
    monkeypatch.syspath_prepend(tmp_path)
    packages._providers.cache_clear()
    files = packages.installed_files(packages.closure("lamp"), (), ["lamp"])
    packages._providers.cache_clear()
    names = {name.removeprefix(packages.SITE_PACKAGES) for name in files}
    assert {"lamp/__init__.py", "lamp/art.svg", "wick/__init__.py"} <= names
    assert "lamp-1.dist-info/direct_url.json" not in names
    assert b"lamp = lamp" in files[f"{packages.SITE_PACKAGES}lamp-1.dist-info/entry_points.txt"]
    with pytest.raises(PvzError, match="pillow, which has no build for browsers"):
        packages.closure("laser")


def test_a_librarys_manual_is_not_shipped():
    assert sum(map(len, packages.installed_files(["uniseg"], (), ()).values())) < 400_000


def test_of_a_folder_with_mods_only_the_mods_are_shipped(tmp_path):
    write(tmp_path, {"mine/plants/sunflower.toml": "cost = 5", "mine/.git/config": "", "diary.txt": ""})
    assert apps._mod_files(tmp_path) == [tmp_path / "mine/plants/sunflower.toml"]


def test_a_part_is_checked_and_cached(tmp_path, cache, monkeypatch):
    wheel = tmp_path / "lamp-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("lamp-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: lamp\nVersion: 1\n")
        archive.writestr("lamp-1.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", wheel.parent.as_uri())
    part, said = parts.Part("lamp", "1", hashlib.sha256(wheel.read_bytes()).hexdigest()), []
    with pytest.raises(PvzError, match="SHA-256 differs"):
        parts.files_of(part._replace(sha256="0" * 64), print)
    assert not cache.exists()
    assert parts.files_of(part, said.append) == parts.files_of(part, said.append)
    assert said == ["Fetching lamp 1 with pip"]
    wheel.unlink()
    (cache / "web/lamp").write_bytes((cache / "web/lamp").read_bytes()[:-1])
    with pytest.raises(PvzError, match=r"cannot fetch lamp(.|\n)*No matching distribution"):
        parts.files_of(part, print)


def test_a_missing_tool_is_named_and_leaves_no_site(tmp_path, cache, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write(tmp_path, {"main.py": ""})
    result = CliRunner().invoke(cli.main, ["web", str(tmp_path / "main.py"), "--out", str(tmp_path / "site")])
    assert result.exit_code == 2
    assert "needs npm" in result.stderr
    assert not (tmp_path / "site").exists()


def test_a_new_site_replaces_an_old_one_and_keeps_the_users_files(tmp_path):
    write_site(site("a"), tmp_path / "site")
    write(tmp_path / "site", {"CNAME": "", "files/manual.pdf": ""})
    write_site(site("b"), tmp_path / "site")
    assert files_in(tmp_path / "site") == site("b") | {"CNAME": b"", "files/manual.pdf": b""}


def test_somebody_elses_page_is_not_replaced(tmp_path):
    write(tmp_path, {"index.html": "my blog"})
    with pytest.raises(PvzError, match="is not from `pvz web`"):
        write_site(site("a"), tmp_path)
    assert files_in(tmp_path) == {"index.html": b"my blog"}


def test_a_full_disk_leaves_things_as_they_were(tmp_path, monkeypatch):
    def write_bytes(path, data, write=Path.write_bytes):
        if path.name == "index.html":
            raise OSError(errno.ENOSPC, "No space left")
        write(path, data)

    write_site(site("a"), tmp_path / "old")
    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    for name in ("old", "new"):
        with pytest.raises(PvzError, match="No space left"):
            write_site(site("b"), tmp_path / name)
    assert files_in(tmp_path) == {f"old/{name}": data for name, data in site("a").items()}


def test_the_desktop_offers_a_file_without_replacing_one(tmp_path, monkeypatch):
    monkeypatch.setattr(parts.platformdirs, "user_downloads_path", lambda: tmp_path)
    assert [Headless().offer_file("a.zip", data).name for data in (b"1", b"2")] == ["a.zip", "a (2).zip"]
    assert files_in(tmp_path) == {"a.zip": b"1", "a (2).zip": b"2"}


def test_the_desktops_languages_follow_the_environment(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de_AT.UTF-8@euro:C:zh")
    assert Headless().languages() == ["de-AT", "zh"]
