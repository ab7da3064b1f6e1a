"""Marks the words that a player sees. They stay English until they are drawn, so rules know no language."""

from typing import Any, Self


class Phrase(str):
    """English text that remembers what it was made from, so that it can be made again in another language."""

    forms: tuple[str, ...]  # its template, or those for one and for many
    values: dict[str, Any]  # of the placeholders

    @classmethod
    def _of(cls, template: str, forms: tuple[str, ...], values: dict[str, Any]) -> Self:
        made = cls(template.format_map(values) if values else template)
        made.forms, made.values = forms, values
        return made


def phrase(template: str, /, **values: Any) -> str:
    """A whole sentence or label for the player: `phrase("Plant it on a {plant}", plant=kind.name)`."""
    return Phrase._of(template, (template,), values)


def plural(one: str, many: str, count: int, /, **values: Any) -> str:
    """The same for words that depend on a number: `plural("{count} wave", "{count} waves", waves)`."""
    return Phrase._of(one if count == 1 else many, (one, many), {"count": count, **values})
