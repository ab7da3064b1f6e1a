"""The values that an SVG element's properties may have, from its attributes and from style sheets."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

# Each property with every value that it may have. There are several where a selector may or may not apply.
Style = dict[str, list[str]]

_COMMENT = re.compile(r"(?s)/\*.*?(\*/|$)")
_SIMPLE = re.compile(r"[.#]?[\w-]+|\*")


def local(name: str) -> str:
    """A tag or an attribute without its namespace."""
    return name.rpartition("}")[2]


class Styles:
    """Selectors are matched by one word of their last step, so a rule may count where it does not apply."""

    def __init__(self, root: Element) -> None:
        self.rules = 0
        self.loosest = 0  # the most steps of one selector that may match any ancestor
        self._rules: dict[str, list[tuple[bool, dict[str, str]]]] = defaultdict(list)
        self._styles: dict[Element, tuple[Style, set[str]]] = {}
        text = "".join(each.text or "" for each in root.iter() if local(each.tag) == "style")
        for rule in _COMMENT.sub("", text).split("}"):
            selectors, _, block = rule.rpartition("{")
            declared = _declarations(block)
            for selector in filter(None, map(str.strip, selectors.split(","))):
                self.rules += 1
                self.loosest = max(self.loosest, len(re.sub(r"\s*([>+])\s*", r"\1", selector).split()) - 1)
                last = re.split(r"[\s>+]", re.sub(r"\[[^][]*\]|:[\w-]+", "", selector))[-1]
                word = (_SIMPLE.findall(last) or ["*"])[-1]
                self._rules[word].append((word == selector, declared))

    def of(self, element: Element, inherited: Style) -> Style:
        """The element's own values, with those of `inherited` that it does not surely replace."""
        if element not in self._styles:
            self._styles[element] = self._own(element)
        own, sure = self._styles[element]
        return own | {
            name: list(dict.fromkeys([*values, *own.get(name, ())]))
            for name, values in inherited.items()
            if name not in sure
        }

    def _own(self, element: Element) -> tuple[Style, set[str]]:
        classes = (f".{name}" for name in element.get("class", "").split())
        words = {"*", local(element.tag), f"#{element.get('id')}", *classes}
        attributes = {local(name): value for name, value in element.items()}
        rules = [rule for word in sorted(words) for rule in self._rules.get(word, ())]
        style: Style = defaultdict(list)
        sure = set()
        for applies, declared in (
            (True, attributes),
            *rules,
            (True, _declarations(element.get("style", ""))),
        ):
            for name, value in declared.items():
                style[name].append(value)
                if applies and value.strip() != "inherit":
                    sure.add(name)
        return dict(style), sure


def _declarations(block: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in _COMMENT.sub("", block).split(";"))
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}
