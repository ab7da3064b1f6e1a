"""Chooses the sound that answers a cue."""

import random
from collections.abc import Iterable, Mapping
from typing import Any

from pvz.game.audio.sound import Sound
from pvz.game.rules.entity import Entity

Conditions = frozenset[tuple[str, str]]


class Cues:
    """The sound that names the subject's kind wins, then the one with most conditions, then any of equals."""

    def __init__(self, sounds: Iterable[Sound], rng: random.Random) -> None:
        self._rng = rng
        found: dict[str, dict[Conditions, list[Sound]]] = {}
        for sound in sounds:
            for cue in sound.on.split(","):
                name, *words = cue.split()
                conditions = frozenset(word.partition("=")[::2] for word in words)
                found.setdefault(name, {}).setdefault(conditions, []).append(sound)
        self._answers = {
            name: sorted(answers.items(), key=lambda answer: _precision(answer[0]), reverse=True)
            for name, answers in found.items()
        }

    def answer(self, name: str, subject: Entity | None, data: Mapping[str, Any]) -> Sound | None:
        for conditions, sounds in self._answers.get(name, ()):
            for key, value in conditions:
                if not _holds(key, value, subject, data):
                    break
            else:
                return sounds[0] if len(sounds) == 1 else self._rng.choice(sounds)
        return None


def _precision(conditions: Conditions) -> tuple[bool, int]:
    return any(key == "kind" for key, _ in conditions), len(conditions)


def _holds(key: str, value: str, subject: Entity | None, data: Mapping[str, Any]) -> bool:
    if key in data:
        return str(data[key]) == value
    if subject is None:
        return False
    if key == "kind":
        return subject.kind.id == value
    if key == "trait":
        return value in subject.kind.traits
    return key == "flag" and value in subject.flags
