"""Marks the words that a player sees. They stay English until they are drawn, so rules know no language."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple


class Phrase(str):
    """English text that remembers what it was made from, so that it can be made again in another language."""

    source: str  # its entry in the catalogues
    template: str  # in English
    values: dict[str, Any]  # of the placeholders

    def __str__(self) -> str:
        """Itself, so that it outlasts being the message of an error."""
        return self


class Verbatim(str):
    """Text that is never looked up."""


class _Number(NamedTuple):
    value: float
    marks: Mapping[int, str]

    def __format__(self, spec: str) -> str:
        usual = "," if isinstance(self.value, int) else ",g"
        return format(self.value, spec or usual).translate(self.marks)


def filled(
    template: str, values: Mapping[str, Any], say: Callable[[str], str], marks: Mapping[int, str]
) -> str:
    """`say` translates the values that are words, and `marks` the commas and points of numbers."""
    if not values:
        return template
    return template.format_map(
        {
            name: _Number(each, marks) if type(each) in (int, float) else say(each)
            for name, each in values.items()
        }
    )


def _made(source: str, template: str, values: dict[str, Any]) -> str:
    made = Phrase(filled(template, values, lambda value: value, {}))
    made.source, made.template, made.values = source, template, values
    return made


def phrase(template: str, /, **values: Any) -> str:
    """A whole sentence or label for the player: `phrase("Plant it on a {plant}", plant=kind.name)`."""
    return _made(template, template, values)


def plural(one: str, many: str, count: int, /, **values: Any) -> str:
    """The same for words that depend on a number: `plural("{count} wave", "{count} waves", waves)`."""
    return _made(one, one if count == 1 else many, {"count": count, **values})


def joined(separator: str, parts: Iterable[str]) -> str:
    """`separator.join(parts)`, but each part is still translated. Empty ones are left out."""
    values = {f"part{place}": part for place, part in enumerate(parts) if part}
    template = separator.replace("{", "{{").replace("}", "}}").join(f"{{{name}}}" for name in values)
    return _made(template, template, values)


def verbatim(text: str) -> str:
    """Text to show as it is in every language, such as a name that the player typed."""
    return Verbatim(text)


def standing_for(source: str, english: str) -> str:
    """English that is spelt differently from its entry in the catalogues, as a name in mid-sentence is."""
    return _made(source, english, {})
