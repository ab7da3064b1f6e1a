"""Follows one game for its feats, and keeps their notes for as long as it may be resumed."""

from collections.abc import Sequence
from dataclasses import replace

from pvz.game import Achievement, Event, PlayerData, Profile, World

MOST_NOTES = 200  # of one feat in one game
MOST_GAMES = 30

Note = tuple[int, int]  # the tick at which it was made, and its value


class Notebook(PlayerData):
    id = "achievements"
    # By game, the latest last, and then by achievement.
    games: tuple[tuple[str, dict[str, tuple[Note, ...]]], ...] = ()


class Referee:
    def __init__(self, profile: Profile, world: World, open_to_earn: Sequence[Achievement]) -> None:
        self._profile, self._world, self._game = profile, world, f"{world.level.id} {world.seed}"
        self._feats = {each: each.feat for each in open_to_earn if each.feat}
        stored = dict(profile.data(Notebook).games).get(self._game, {})
        # After a crash the save is older than the notes, and what followed it never happened.
        self._notes = {
            name: tuple(note for note in notes if note[0] <= world.tick and world.tick)
            for name, notes in stored.items()
        }
        self._stored = stored

    def judge(self, events: Sequence[Event]) -> list[Achievement]:
        """Those that this frame has earned."""
        world, earned = self._world, []
        for achievement, feat in self._feats.items():
            before = self._notes.get(achievement.id, ())
            values = [value for _, value in before]
            if feat(world, events, values):
                earned.append(achievement)
            elif added := [(world.tick, value) for value in values[len(before) :]]:
                self._notes[achievement.id] = (*before, *added)[-MOST_NOTES:]
        for achievement in earned:
            del self._feats[achievement]
            self._notes.pop(achievement.id, None)
        if (notes := {} if world.outcome else self._notes) != self._stored:
            self._store(dict(notes))
        return earned

    def _store(self, notes: dict[str, tuple[Note, ...]]) -> None:
        self._stored, game = notes, self._game

        def edit(book: Notebook) -> Notebook:
            others = tuple(entry for entry in book.games if entry[0] != game)
            return replace(book, games=(*others, (game, notes))[-MOST_GAMES:] if notes else others)

        self._profile.change(Notebook, edit)
