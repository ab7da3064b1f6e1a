"""Which way each character runs: Unicode's bidirectional algorithm (UAX #9), without embeddings or isolates.

Comments name its rules.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

_TYPES = {"L", "R", "AL", "EN", "ES", "ET", "AN", "CS", "NSM", "ON", "WS"}
_SIDES = {"L": "L", "R": "R", "EN": "R", "AN": "R"}  # as a neighbour of neutral characters
_DEEPEST_BRACKETS = 63


def levels(text: str) -> list[int]:
    """The level of each character of a paragraph. Odd ones run right to left."""
    given = [] if text.isascii() else [unicodedata.bidirectional(each) or "L" for each in text]
    if not {"R", "AL", "AN"}.intersection(given):
        return [0] * len(text)
    base = int(next((each for each in given if each in ("L", "R", "AL")), "L") != "L")  # P2
    kept = [index for index, each in enumerate(given) if each in _TYPES]  # X9
    edge = "LR"[base]
    types = _weak([given[index] for index in kept], edge)
    for pair in _bracket_pairs([text[index] for index in kept], types):
        if side := _side_of_brackets(types, *pair, edge):
            for at in pair:
                types[at] = side
                while (at := at + 1) < len(kept) and given[kept[at]] == "NSM":
                    types[at] = side
    sides = [edge, *(_SIDES.get(each) for each in types), edge]
    for start, end in _spans([side is None for side in sides[1:-1]]):  # N1, N2
        types[start:end] = [(sides[start] == sides[end + 1] and sides[start]) or edge] * (end - start)
    resolved = dict(zip(kept, types, strict=True))
    found = [base]
    for index in range(len(text)):  # I1, I2
        kind = resolved.get(index)
        found.append(found[-1] if kind is None else 1 if kind == "R" else 2 * base if kind == "L" else 2)
    return found[1:]


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of a line's runs, from left to right (L2)."""
    order = list(range(len(levels)))
    for lowest in range(max(levels, default=0), 0, -1):
        for start, end in _spans([level >= lowest for level in levels]):
            order[start:end] = order[start:end][::-1]
    return order


def _weak(given: list[str], edge: str) -> list[str]:
    types, previous, strong = [], edge, edge
    for kind in given:  # W1 to W3
        previous = previous if kind == "NSM" else kind
        strong = previous if previous in ("L", "R", "AL") else strong
        types.append("AN" if (previous, strong) == ("EN", "AL") else "R" if previous == "AL" else previous)
    for at in range(1, len(types) - 1):  # W4
        if " ".join(types[at - 1 : at + 2]) in ("EN ES EN", "EN CS EN", "AN CS AN"):
            types[at] = types[at - 1]
    for start, end in _spans([kind == "ET" for kind in types]):  # W5
        if "EN" in types[max(start - 1, 0) : end + 1]:
            types[start:end] = ["EN"] * (end - start)
    strong = edge
    for at, kind in enumerate(types):  # W7
        strong = kind if kind in ("L", "R") else strong
        if (kind, strong) == ("EN", "L"):
            types[at] = "L"
    return types


def _bracket_pairs(characters: list[str], types: list[str]) -> list[tuple[int, int]]:
    """BD16. Unicode names the two of a pair alike, but for their side."""
    waiting: list[tuple[str, int]] = []
    pairs = []
    for at, character in enumerate(characters):
        if types[at] != "ON" or not unicodedata.mirrored(character):
            continue
        category, name = unicodedata.category(character), unicodedata.name(character)
        if category == "Ps":
            if len(waiting) == _DEEPEST_BRACKETS:
                return []
            waiting.append((name.replace("LEFT", "RIGHT"), at))
        elif category == "Pe" and (depths := [n for n, (closer, _) in enumerate(waiting) if closer == name]):
            pairs.append((waiting[depths[-1]][1], at))
            del waiting[depths[-1] :]
    return sorted(pairs)


def _side_of_brackets(types: list[str], opening: int, closing: int, edge: str) -> str | None:
    """N0."""
    inside = {_SIDES[each] for each in types[opening:closing] if each in _SIDES}
    if not inside:
        return None
    before = (_SIDES[types[at]] for at in range(opening, -1, -1) if types[at] in _SIDES)
    return edge if edge in inside else next(before, edge)


def _spans(flags: list[bool]) -> Iterator[tuple[int, int]]:
    start = 0
    for flag, run in groupby(flags):
        end = start + len(list(run))
        if flag:
            yield start, end
        start = end
