// Where a frame's sprites fall.
#include "loops.h"

LOOP(quads) {
    enum { OUT, POSE, ANCHORS, SIZES, CORNERS, EXTENTS, SLOTS, TABLES };
    Table given[TABLES];
    if (!open_tables(given, args, nargs, sizeof(Py_ssize_t) == 8 ? "8888888" : "8888884"))
        return close_tables(given, TABLES);
    Py_ssize_t count = given[OUT].columns, known = given[SIZES].columns;
    if (!has_shape(given + OUT, 3, count) || !has_shape(given + POSE, 3, count) ||
        !has_shape(given + ANCHORS, 1, count) || !has_shape(given + SLOTS, 1, count) ||
        !has_shape(given + SIZES, 1, known) || !has_shape(given + CORNERS, 1, known) ||
        !has_shape(given + EXTENTS, 1, known))
        return close_tables(given, TABLES);
    const Pair *positions = row_of(given + POSE, POSITION), *xs = row_of(given + POSE, AXIS_X);
    const Pair *ys = row_of(given + POSE, AXIS_Y), *anchors = row_of(given + ANCHORS, 0);
    const Pair *sizes = row_of(given + SIZES, 0), *corners = row_of(given + CORNERS, 0);
    const Pair *extents = row_of(given + EXTENTS, 0);
    const size_t *slots = row_of(given + SLOTS, 0);
    Pair *firsts = row_of(given + OUT, 0), *across = row_of(given + OUT, 1), *down = row_of(given + OUT, 2);
    for (Py_ssize_t at = 0; at < count && require(slots[at] < (size_t)known); at++) {
        Pair size = sizes[slots[at]], corner = corners[slots[at]], extent = extents[slots[at]];
        Pair x = xs[at], y = ys[at], position = positions[at];
        float left = corner.x - anchors[at].x * size.x, top = corner.y - anchors[at].y * size.y;
        firsts[at] = (Pair){y.x * top + x.x * left + position.x, y.y * top + x.y * left + position.y};
        across[at] = (Pair){x.x * extent.x, x.y * extent.x};
        down[at] = (Pair){y.x * extent.y, y.y * extent.y};
    }
    return close_tables(given, TABLES);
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
