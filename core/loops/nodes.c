// Copies the sprites of a scene graph's nodes into their parent's table, in the parent's coordinates.
#include "loops.h"

enum { SPRITES, START, AT, ROTATION, SCALE, OPACITY, CLIP, FIELDS }; // of a Placement

static bool place(const Table *whole, const Table *part, PyObject *placement) {
    double at[2], degrees, scale[2], opacity;
    Py_ssize_t start = PyLong_AsSsize_t(PyTuple_GetItem(placement, START)), count = part->columns;
    if (!require(start >= 0 && count <= whole->columns - start && part->rows >= PLAIN &&
                 read_vector(PyTuple_GetItem(placement, AT), 2, at) &&
                 read_number(PyTuple_GetItem(placement, ROTATION), &degrees) && isfinite(degrees) &&
                 read_scale(PyTuple_GetItem(placement, SCALE), scale) &&
                 read_number(PyTuple_GetItem(placement, OPACITY), &opacity)))
        return false;
    if (!count)
        return true;
    if (!require(part->rows <= whole->rows && (opacity >= 1 || whole->rows >= TINTED)))
        return false;
    Pair turn = direction(fabs(degrees) < MOST_DEGREES ? degrees : fmod(degrees, 360));
    Pair across = {(float)(turn.x * scale[0]), (float)(turn.y * scale[0])};
    Pair down = {(float)(-turn.y * scale[1]), (float)(turn.x * scale[1])};
    for (int row = POSITION; row < part->rows; row++) {
        const Pair *from = row_of(part, row);
        Pair *to = (Pair *)row_of(whole, row) + start;
        Pair offset = row == POSITION ? (Pair){(float)at[0], (float)at[1]} : (Pair){0, 0};
        if (row >= IMAGE)
            memcpy(to, from, count * sizeof *to);
        for (Py_ssize_t column = 0; row < IMAGE && column < count; column++) {
            Pair point = mapped(from[column], across, down);
            to[column] = (Pair){point.x + offset.x, point.y + offset.y};
        }
    }
    fill_defaults(whole, part->rows, whole->rows, start, count);
    for (Py_ssize_t column = 0; opacity < 1 && column < count; column++)
        ((Pair *)row_of(whole, BLUE_ALPHA))[start + column].y *= (float)opacity;
    return true;
}

LOOP(place_nodes) {
    Table whole = {0};
    bool sound =
        require(nargs == 2 && PyList_Check(args[1])) && open_table(&whole, args[0], sizeof(Pair), true);
    for (Py_ssize_t at = 0; sound && at < PyList_Size(args[1]); at++) {
        PyObject *placement = PyList_GetItem(args[1], at);
        Table part = {0};
        sound = require(PyTuple_Check(placement) && PyTuple_Size(placement) == FIELDS) &&
                open_table(&part, PyTuple_GetItem(placement, SPRITES), sizeof(Pair), false) &&
                place(&whole, &part, placement);
        close_table(&part);
    }
    close_table(&whole);
    return sound ? Py_NewRef(Py_None) : NULL;
}
