"""A drawing that would crash or hang the rasteriser is refused before it gets there."""

import base64
import re
from pathlib import Path

import pytest

import pvz.game.ui
import pvz.plugins
from pvz.core import Art, PvzError, load_image
from pvz.core.art.native import NativeRasteriser
from pvz.core.art.svg import Drawing
from pvz.core.art.svg_cost import MAX_STEPS
from pvz.core.images import Images
from support.art import svg, write

VIEW = 'viewBox="0 0 400 400"'


def square(attributes=""):
    return f'<rect width="400" height="400" {attributes}/>'


def ring(tag, link, count=3, own=""):
    """Each of them holds a square that refers to the next."""
    parts = (
        f'<{tag} id="r{n}" {own}>{square(link.format(f"url(#r{(n + 1) % count})"))}</{tag}>'
        for n in range(count)
    )
    return "".join(parts) + square(link.format("url(#r0)"))


def tower(tag, child, copies, levels, own=""):
    """Each level holds copies of the one below."""
    rest = (
        f'<{tag} id="t{n}" {own}>{child.format(f"#t{n - 1}") * copies}</{tag}>' for n in range(1, levels + 1)
    )
    return f'<defs><{tag} id="t0" {own}>{square()}</{tag}>{"".join(rest)}</defs>' + child.format(
        f"#t{levels}"
    )


def filtered(primitives, region=""):
    return f'<filter id="f" {region}>{primitives}</filter>' + square('filter="url(#f)"')


def within(body):
    data = base64.b64encode(svg(body, VIEW).encode()).decode()
    return f'<image width="400" height="400" href="data:image/svg+xml;base64,{data}"/>'


TILE = 'width="1" height="1"'
ZIGZAG = "M0 0" + "L400 400 0 1" * 300
COSTLY = {
    "masks in a ring": (ring("mask", 'mask="{}"'), "r0 > r1 > r2 > r0"),
    "clips in a ring": (ring("clipPath", 'clip-path="{}"'), "each other"),
    "patterns in a ring": (ring("pattern", 'fill="{}"', own=TILE), "each other"),
    "a ring in styles": (ring("mask", 'style="mask : {}"'), "each other"),
    "a ring in a style sheet": (
        "<style>"
        + "".join(f"#m{n} > rect {{ mask: url('#m{(n + 1) % 3}') }}" for n in range(3))
        + "</style>"
        + "".join(f'<mask id="m{n}">{square()}</mask>' for n in range(3))
        + square('mask="url(#m0)"'),
        "each other",
    ),
    "a mask and a pattern": (
        '<mask id="m">' + square('fill="url(#p)"') + f'</mask><pattern id="p" {TILE}>'
        + square('mask="url(#m)"') + "</pattern>" + square('mask="url(#m)"'),
        "each other",
    ),
    "a pattern that inherits itself": (
        f'<g fill="url(#p)"><pattern id="p" {TILE}>{square()}</pattern>{square()}</g>',
        "each other",
    ),
    "gradients that build on each other": (
        "".join(f'<linearGradient id="{a}" href="#{b}"/>' for a, b in ("ab", "bc", "cb"))
        + square('fill="url(#a)"'),
        "each other",
    ),
    "a ring within a picture": (within(ring("mask", 'mask="{}"')), "each other"),
    "a ring behind comments": (ring("mask", 'style="/* a */mask:{}"'), "each other"),
    "a ring of ids with spaces": (
        re.sub(r"url\(#r(.)\)", r"url('#r \1')", ring("mask", 'mask="{}"')).replace('id="r', 'id="r '),
        "each other",
    ),
    "a ring of uses": ('<g id="a"><use href="#b"/></g><g id="b"><use href="#a"/></g>', "each other"),
    "octaves behind a prefix": (
        filtered('<feTurbulence xmlns:l="http://www.w3.org/1999/xlink" l:numOctaves="100000000"/>'),
        "numOctaves has a prefix",
    ),
    "a vast arc": ('<path d="M0 0A1e30 1e30 0 1 1 5 5" stroke="red"/>', "larger than the limit"),
    "a tile in ems": ('<pattern font-size="9999" width="20em" height="20em"/>', "in units"),
    "a long chain": (tower("mask", '<rect width="1" height="1" mask="url({})"/>', 1, 2000), "deep"),
    "copies of copies": (tower("g", '<use href="{}"/>', 10, 9), "counting every copy"),
    "patterns of patterns": (tower("pattern", square('fill="url({})"'), 10, 6, TILE), "its patterns"),
    "markers of markers": (
        tower("marker", '<path d="M0 0' + "h1" * 99 + '" marker-mid="url({})"/>', 1, 4),
        "too long",
    ),
    "octaves": (filtered('<feTurbulence numOctaves="100000000"/>'), "feTurbulence"),
    "morphology": (filtered('<feMorphology radius="200"/>'), "feMorphology"),
    "a kernel": (filtered(f'<feConvolveMatrix order="200" kernelMatrix="{"1 " * 40_000}"/>'), "feConvolve"),
    "many primitives": (filtered('<feGaussianBlur stdDeviation="1"/>' * 1000), "feGaussianBlur"),
    "many filter functions": (square(f'filter="{"blur(1px) " * 1000}"'), "its filters"),
    "a huge region": (filtered("<feFlood/>", 'width="1000" height="100000%"'), "region of a filter"),
    "a huge tile": (
        f'<pattern id="p" {TILE} patternTransform="scale(500)">{square()}</pattern>'
        + square('fill="url(#p)"'),
        "tile of a pattern",
    ),
    "dashes": (f'<g stroke-dasharray=".01"><path stroke="red" d="{ZIGZAG}"/></g>', "dashes"),
    "crossings": (f'<path d="{ZIGZAG * 100}"/>', "outlines"),
    "text": (f"<text>{'a' * 1_000_000}</text>", "its text"),
    "selectors": (f"<style>x {'g ' * 20} {{ fill: red }}</style>{'<g>' * 60}{'</g>' * 60}", "style sheet"),
}  # fmt: skip


@pytest.mark.parametrize("name", COSTLY)
def test_it_is_refused_with_the_cause_and_never_drawn(tmp_path, monkeypatch, name):
    monkeypatch.delattr(NativeRasteriser, "svg")
    body, cause = COSTLY[name]
    with pytest.raises(PvzError, match=rf"bad\.svg cannot be drawn: .*{cause}"):
        Art(Images()).picture(write(tmp_path / "bad.svg", svg(body, VIEW)))


def test_load_image_refuses_it_too(tmp_path):
    with pytest.raises(PvzError, match="each other"):
        load_image(write(tmp_path / "bad.svg", svg(ring("mask", 'mask="{}"'), VIEW)))


def test_each_group_of_a_huge_drawing_counts(tmp_path):
    groups = "".join(f'<g id="g{n}"/>' for n in range(100))
    with pytest.raises(PvzError, match="times its top-level groups"):
        Drawing(write(tmp_path / "a.svg", svg(groups, 'viewBox="0 0 8000 8000"'))).cost(split=True)


ORDINARY = {
    "a shape that clips itself": '<clipPath id="c"><use href="#s"/></clipPath>'
    + square('id="s" clip-path="url(#c)"')
    + '<use href="#s"/>',
    "two masks, which resvg parts": ring("mask", 'fill="white" mask="{}"', 2),
    "a group that uses itself": f'<g id="a">{square()}<use href="#a"/></g>',
    "paper grain": filtered(
        '<feTurbulence baseFrequency=".8" numOctaves="4"/><feGaussianBlur stdDeviation="1"/>'
    ),
    "a filled pattern on the root's own fill": f'<g fill="url(#p)"><pattern id="p" {TILE}>'
    + square('fill="red"')
    + f"</pattern>{square()}</g>",
    "a hidden layer": f'<g style="display:none">{COSTLY["morphology"][0]}</g>{square()}',
    "a traced picture": "".join(
        f'<path d="m{n % 400} {n // 2}c1 2 3 4 5 0a2 2 0 11.5.5z"/>' for n in range(800)
    ),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_what_editors_export_is_drawn(tmp_path, name):
    path = write(tmp_path / "a.svg", svg(ORDINARY[name], VIEW))
    assert Drawing(path).cost(split=False).steps < MAX_STEPS / 20
    assert load_image(path)[..., 3].any()


def test_what_is_too_costly_only_in_a_large_window_is_drawn_less_finely(tmp_path, monkeypatch):
    path = write(tmp_path / "a.svg", svg(filtered('<feMorphology radius="2"/>'), 'viewBox="0 0 40 40"'))
    monkeypatch.setattr("pvz.core.art.svg_cost.MAX_STEPS", 2 * Drawing(path).cost(split=False).steps)
    images = Images()
    picture = Art(images, scale=4).picture(path)
    assert (picture.width, images[picture.image].shape[1]) == (40, 40)


def test_the_games_heaviest_art_is_within_the_limits():
    paths = sorted(Path(pvz.plugins.__file__).parent.rglob("*.svg"), key=lambda path: path.stat().st_size)
    for path in [*paths[-6:], *Path(pvz.game.ui.__file__).parent.rglob("*.svg")]:
        assert Drawing(path).cost(split=path.with_suffix(".toml").exists()).steps < MAX_STEPS, path
