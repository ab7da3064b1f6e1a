"""What the elements of an SVG refer to and inherit, as resvg resolves it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element

from pvz.core.art.svg_styles import Style, Styles, local

MAX_DEPTH = 120
_URL = re.compile(r"""url\(\s*(?:'\s*#([^']*)|"\s*#([^"]*)|#([^\s)]*))""")
MARKERS = ("marker", "marker-start", "marker-mid", "marker-end")
_INHERITED = ("fill", "stroke", "stroke-width", "stroke-dasharray", "font-size", *MARKERS)
# resvg reads such as xlink:width as the plain attribute. These are the ones that the standards have.
_STRAY = re.compile(
    r"\{http://www.w3.org/(2000/svg|1999/xlink|XML/1998/namespace)}"
    r"(?!(href|type|role|arcrole|title|show|actuate|space|lang|base)$)"
)


class TooCostly(ValueError):
    """Says what in the drawing is to blame."""


class Document:
    """Raises `TooCostly` for what would make an estimate of its cost wrong."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.styles = Styles(root)
        self.parents = {child: parent for parent in root.iter() for child in parent}
        named = [(each.get("id"), each) for each in root.iter() if each.get("id")]
        # Of two with one id, resvg's `use` takes the first, and all else the last.
        self.first, self.last = dict(reversed(named)), dict(named)
        self.trail: list[tuple[str, Element]] = []  # the references being followed
        self._refuse_ems()
        if stray := next((name for each in root.iter() for name in each.attrib if _STRAY.match(name)), None):
            raise TooCostly(f"the attribute {local(stray):.40} has a prefix; remove that")

    @contextmanager
    def following(self, link: str, target: Element) -> Iterator[bool]:
        """False for a loop that resvg mends: one of a single sort of `link`, through one element or two.

        A `use` may only lead straight back to itself.
        """
        places = [place for place, (_, each) in enumerate(self.trail) if each is target]
        loop = [name for name, _ in self.trail[places[-1] + 1 :]] + [link] if places else []
        links = Counter(loop) if set(loop) <= {"use"} else Counter(name for name in loop if name != "use")
        # A `use` may come back to its own element by way of a clip; that loop is found at the clip.
        is_loop = bool(places) and (link != "use" or set(links) == {"use"})
        if is_loop and not (link and set(links) == {link} and links[link] <= (1 if link == "use" else 2)):
            names = [each.get("id", "") for _, each in self.trail[places[-1] :]] + [target.get("id", "")]
            raise TooCostly(f"these refer to each other without end: {' > '.join(names):.200}")
        self.trail.append((link, target))
        yield not is_loop
        self.trail.pop()

    def chain(self, element: Element) -> list[Element]:
        """A gradient, pattern or filter, and those that it builds on."""
        chain = [element]
        while (more := self.linked(chain[-1], self.last)) and more[0] not in (element, chain[-1]):
            if more[0] in chain:
                raise TooCostly(
                    f"these refer to each other without end: {more[0].get('id')!s:.80} and others"
                )
            chain.append(more[0])
            if len(chain) > MAX_DEPTH:
                raise TooCostly(f"more than the limit of {MAX_DEPTH} elements build on each other")
        return chain

    def linked(self, element: Element, ids: dict[str | None, Element]) -> list[Element]:
        links = (value.strip() for name, value in element.items() if local(name) == "href")
        return [ids[name] for link in links if link[:1] == "#" and (name := link[1:]) in ids]

    def named(self, style: Style, name: str) -> list[Element]:
        found = ("".join(each).strip() for value in style.get(name, ()) for each in _URL.findall(value))
        return [self.last[each] for each in found if each in self.last]

    def ancestors(self, element: Element) -> list[Element]:
        found = [element]
        while found[-1] in self.parents:
            found.append(self.parents[found[-1]])
        return found[:0:-1]

    def inherited_by(self, element: Element) -> Style:
        style: Style = {}
        for ancestor in self.ancestors(element):
            style = heritable(self.styles.of(ancestor, style))
        return style

    def _refuse_ems(self) -> None:
        """An em is taken to be 16 units, which holds only while nothing sets a font."""
        others = self.root.iterfind(".//*")
        sizes = " ".join(
            each.get(name, "") for each in others for name in ("width", "height", "r", "rx", "ry")
        )
        if re.search(r"[\d.]e[mx]", sizes) and any(
            name.startswith("font") for each in self.root.iter() for name in self.styles.of(each, {})
        ):
            raise TooCostly("a shape's size depends on a font; give it in units, not in em or ex")


def heritable(style: Style) -> Style:
    return {name: style[name] for name in _INHERITED if name in style}
