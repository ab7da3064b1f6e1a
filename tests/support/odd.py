"""Values of every shape and type, to try where a call expects another."""

from fractions import Fraction

import numpy as np

NAN, INF = float("nan"), float("inf")
ATOMS = [None, True, 0, 1, -1, 2, 0.5, 255, 2**70, 1e300, NAN, INF, 1j, Fraction(1, 2), "", "12", b"12", ...]
ATOMS += [np.float16(2), np.uint8(200), np.float32(NAN), np.str_("1"), {1, 2}, {0: 1, 1: 2}, range(2), len]
SHAPES = [(), (0,), (1,), (2,), (3,), (4,), (0, 2), (1, 2), (2, 2), (3, 2), (2, 3), (1, 4), (3, 4), (3, 1, 2)]
TYPES = ["f2", "f4", ">f8", "i1", "u8", "?", "c8", "U1", "O", "M8[s]", "f4,f4"]


def odd_value(chance, depth=0):
    kind = chance.randrange(4 if depth < 2 else 1)
    if kind == 0:
        return chance.choice(ATOMS)
    if kind == 1:
        return np.ones(chance.choice(SHAPES), chance.choice(TYPES))
    plain = [1, 0.5, 0, 1][: chance.randint(1, 4)]
    plain[chance.randrange(len(plain))] = odd_value(chance, depth + 1)
    return plain if kind == 2 else tuple(plain)
