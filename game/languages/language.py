"""Says English words in another language."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from string import ascii_lowercase

from pvz.game.languages.po import Entry
from pvz.game.words import Phrase, Verbatim, filled, phrase

# Translators: the name of your language, in your language.
OWN_NAME = phrase("English")
# Translators: this number as your language writes it. All numbers follow it.
SAMPLE_NUMBER = phrase("12,345.6")


class Language:
    """With no entries it is English, which is also what any language falls back on."""

    def __init__(self, code: str = "en", entries: Mapping[str, Entry] | None = None) -> None:
        self.code = code  # such as "de" or "pt_BR"
        self._entries = entries or {}
        self._marks: dict[int, str] = {}
        if marks := re.fullmatch(r"12(\D?)345(\D)6", self.say(SAMPLE_NUMBER)):
            self._marks = {ord(","): marks[1], ord("."): marks[2]}

    @property
    def name(self) -> str:
        """As its speakers write it."""
        return Verbatim(self.say(OWN_NAME) if OWN_NAME in self._entries or self.code == "en" else self.code)

    def say(self, text: str) -> str:
        """The translation of a `phrase`, or of any text that a catalogue has. It is itself `verbatim`."""
        if not self._entries or type(text) is Verbatim or not isinstance(text, str):
            return text
        if isinstance(text, Phrase):
            entry = self._entries.get(text.source)
            count = text.values.get("count")
            template = entry.form(count) if entry and not (entry.rule and count is None) else text.template
            return Verbatim(filled(template, text.values, self.say, self._marks))
        if entry := self._entries.get(text):
            return Verbatim(entry.forms[0])
        # A save holds plain text, so its "Round 3" finds "Round {number}".
        if (number := re.search(r"\d+", text)) and (
            entry := self._entries.get(text.replace(number[0], "{number}", 1))
        ):
            return Verbatim(entry.forms[0].replace("{number}", number[0]))
        return Verbatim(text)

    @cached_property
    def letters(self) -> str:
        """The commonest, which are worth loading ahead."""
        text = "".join(re.sub(r"{\w+}", "", entry.forms[0]) for entry in self._entries.values())
        commonest = Counter(filter(str.isalpha, text)).most_common(30)
        return "".join(letter for letter, _ in commonest) or ascii_lowercase
