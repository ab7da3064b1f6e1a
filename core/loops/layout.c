// Where a frame's sprites fall.
#include "loops.h"

LOOP(slots) {
    enum { IDS, SLOT_OF, TABLES };
    Table given[TABLES];
    if (!read_tables(given, args, nargs, "8" INDEX) ||
        !require(given[IDS].rows == 1 && given[SLOT_OF].rows == 1))
        return close_tables(given, TABLES);
    Py_ssize_t count = given[IDS].columns, at;
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, count * sizeof(Py_ssize_t));
    if (!bytes)
        return close_tables(given, TABLES);
    const uint64_t *ids = row_of(given + IDS, 0), known = given[SLOT_OF].columns;
    const Py_ssize_t *slot_of = row_of(given + SLOT_OF, 0);
    Py_ssize_t *found = (Py_ssize_t *)PyBytes_AsString(bytes);
    for (at = 0; at < count && ids[at] < known && slot_of[ids[at]] >= 0; at++)
        found[at] = slot_of[ids[at]];
    if (at == count)
        return hand_back(bytes, given, TABLES);
    Py_DECREF(bytes);
    return close_tables(given, TABLES);
}

LOOP(quads) {
    enum { POSE, ANCHORS, SIZES, CORNERS, EXTENTS, SLOTS, TABLES };
    Table given[TABLES];
    if (!read_tables(given, args, nargs, "88888" INDEX))
        return close_tables(given, TABLES);
    Py_ssize_t count = given[POSE].columns, known = given[SIZES].columns;
    PyObject *bytes;
    if (!has_shape(given + POSE, 3, count) || !has_shape(given + ANCHORS, 1, count) ||
        !has_shape(given + SLOTS, 1, count) || !has_shape(given + SIZES, 1, known) ||
        !has_shape(given + CORNERS, 1, known) || !has_shape(given + EXTENTS, 1, known) ||
        !(bytes = PyBytes_FromStringAndSize(NULL, 3 * count * sizeof(Pair))))
        return close_tables(given, TABLES);
    const Pair *positions = row_of(given + POSE, POSITION), *xs = row_of(given + POSE, AXIS_X);
    const Pair *ys = row_of(given + POSE, AXIS_Y), *anchors = row_of(given + ANCHORS, 0);
    const Pair *sizes = row_of(given + SIZES, 0), *corners = row_of(given + CORNERS, 0);
    const Pair *extents = row_of(given + EXTENTS, 0);
    const size_t *slots = row_of(given + SLOTS, 0);
    Pair *firsts = (Pair *)PyBytes_AsString(bytes), *across = firsts + count, *down = across + count;
    for (Py_ssize_t at = 0; at < count && require(slots[at] < (size_t)known); at++) {
        Pair size = sizes[slots[at]], corner = corners[slots[at]], extent = extents[slots[at]];
        Pair x = xs[at], y = ys[at], position = positions[at];
        float left = corner.x - anchors[at].x * size.x, top = corner.y - anchors[at].y * size.y;
        firsts[at] = (Pair){y.x * top + x.x * left + position.x, y.y * top + x.y * left + position.y};
        across[at] = (Pair){x.x * extent.x, x.y * extent.x};
        down[at] = (Pair){y.x * extent.y, y.y * extent.y};
    }
    return hand_back(bytes, given, TABLES);
}

// Both give `second` if either is a NaN, as one instruction does.
static inline float lesser(float first, float second) { return first < second ? first : second; }
static inline float greater(float first, float second) { return first > second ? first : second; }

static void span(const float *restrict corner, const float *restrict across, const float *restrict down,
                 float *restrict low, float *restrict high, Py_ssize_t count, float scale, float side) {
    for (Py_ssize_t at = 0; at < count; at++) {
        float first = across[2 * at], second = down[2 * at], both = first + second;
        low[at] = greater((lesser(lesser(first, second), lesser(0, both)) + corner[2 * at]) * scale, 0);
        high[at] = lesser((greater(greater(first, second), greater(0, both)) + corner[2 * at]) * scale, side);
    }
}

LOOP(bounds) {
    enum { OUT, QUADS, TABLES, SCALE = TABLES, SIZE, ARGUMENTS };
    Table given[TABLES];
    double scale[2], size[2];
    if (open_tables(given, args, nargs, "48") && has_shape(given + OUT, 4, given[QUADS].columns) &&
        require(nargs == ARGUMENTS && given[QUADS].rows == 3 && read_vector(args[SCALE], 2, scale) &&
                read_vector(args[SIZE], 2, size)))
        for (int axis = 0; axis < 2 && given[OUT].columns; axis++)
            span((float *)row_of(given + QUADS, 0) + axis, (float *)row_of(given + QUADS, 1) + axis,
                 (float *)row_of(given + QUADS, 2) + axis, row_of(given + OUT, axis),
                 row_of(given + OUT, axis + 2), given[OUT].columns, (float)scale[axis], (float)size[axis]);
    return close_tables(given, TABLES);
}

static inline Pair turned(Pair point, Pair turn) { return mapped(point, turn, (Pair){-turn.y, turn.x}); }

// Makes one axis longer by `overlap` over the image's side, and moves the position to keep the middle.
static inline void grow(Pair *position, Pair *axis, float overlap, float share, float lever) {
    float step = overlap / greater(sqrtf(axis->x * axis->x + axis->y * axis->y), 1e-15f);
    position->x += axis->x * step * lever, position->y += axis->y * step * lever;
    axis->x += axis->x * step * share, axis->y += axis->y * step * share;
}

LOOP(through) {
    enum { OUT, POSE, NUMBERS, VIEWS, GROWTH, TABLES, OVERLAP = TABLES, ARGUMENTS };
    Table given[TABLES];
    double overlap;
    if (!require(nargs == ARGUMENTS && read_number(args[OVERLAP], &overlap)))
        return NULL;
    int tables = args[GROWTH] == Py_None ? GROWTH : TABLES;
    if (!open_tables(given, args, nargs, tables == TABLES ? "88888" : "8888"))
        return close_tables(given, tables);
    Py_ssize_t count = given[OUT].columns, last = given[VIEWS].columns - 1;
    if (!has_shape(given + OUT, 3, count) || !has_shape(given + POSE, 3, count) ||
        !has_shape(given + NUMBERS, 1, count) || !require(given[VIEWS].rows == 3 && last >= 0) ||
        (tables == TABLES && !has_shape(given + GROWTH, 2, count)))
        return close_tables(given, tables);
    const int64_t *numbers = row_of(given + NUMBERS, 0);
    const Pair *from[3], *views[3], *growth[2] = {0};
    Pair *to[3];
    for (int row = 0; row < 3; row++) {
        from[row] = row_of(given + POSE, row), views[row] = row_of(given + VIEWS, row);
        to[row] = row_of(given + OUT, row);
    }
    if (tables == TABLES)
        growth[0] = row_of(given + GROWTH, 0), growth[1] = row_of(given + GROWTH, 1);
    for (Py_ssize_t at = 0; at < count; at++) {
        int64_t number = numbers[at] < 0 ? 0 : numbers[at] > last ? last : numbers[at];
        Pair eye = views[0][number], turn = views[1][number], offset = views[2][number];
        Pair position = turned((Pair){from[POSITION][at].x - eye.x, from[POSITION][at].y - eye.y}, turn);
        Pair across = turned(from[AXIS_X][at], turn), down = turned(from[AXIS_Y][at], turn);
        position.x += offset.x, position.y += offset.y;
        if (growth[0] && growth[0][at].x != 0) {
            grow(&position, &across, (float)overlap, growth[0][at].x, growth[1][at].x);
            grow(&position, &down, (float)overlap, growth[0][at].y, growth[1][at].y);
        }
        to[POSITION][at] = position, to[AXIS_X][at] = across, to[AXIS_Y][at] = down;
    }
    return close_tables(given, tables);
}
