// What the parts of pvz.core._loops share. _loops.pyi says what each function does.
#pragma once

#include "tables.h"

// The rows of a table, as in cells.py. The second list is the depths.
enum { POSITION, AXIS_X, AXIS_Y, IMAGE, ANCHOR, RED_GREEN, BLUE_ALPHA, EFFECTS, STYLE, CLIP_LOW, CLIP_HIGH };
enum { PLAIN = 5, TINTED = 7, STYLED = 9, CLIPPED = 11 };
enum { Z = CLIPPED, LAYER, QUEUED };
enum { BLENDS = 3, LAYERS = 3, INTERFACE = 2 };
#define FAR_EDGE 1e9f

void fill_defaults(const Table *table, Py_ssize_t first_row, Py_ssize_t depth, Py_ssize_t start,
                   Py_ssize_t count);

// The readers of what callers pass give false, and raise nothing, for whatever they do not understand.
bool read_number(PyObject *given, double *number);
bool read_whole(PyObject *given, double *number);
bool read_vector(PyObject *given, Py_ssize_t width, double *numbers);
bool read_scale(PyObject *given, double *factors);

// An argument that is one value, or one for each sprite.
typedef struct {
    PyObject *items; // a list or a tuple
    Py_buffer view;  // or else an array, if `view.obj` is set
    char type;
    int dimensions;
    bool each, whole;
    Py_ssize_t count, length, width;
    double one[4];
} Values;

// With a `width` of 0, a pair for each sprite is taken as well as a number, and `width` then says which.
bool open_values(Values *values, PyObject *given, Py_ssize_t count, Py_ssize_t width, bool whole);
static inline void repeat_value(Values *values, double one, Py_ssize_t count, Py_ssize_t width) {
    values->count = count, values->width = width, values->each = false;
    values->one[0] = values->one[1] = values->one[2] = values->one[3] = one;
}
bool copy_numbers(const Values *values, double *numbers);
// Fills `second` too if the width is 4.
bool copy_pairs(const Values *values, Pair *first, Pair *second);

#define MOST_DEGREES 1e9

// The cosine and sine, exact at quarter turns. It has no branch or call, so loops over it are vectorised.
static inline Pair direction(double degrees) {
    int32_t quarters = (int32_t)(degrees * (1.0 / 90) + copysign(0.5, degrees));
    float r = (float)(degrees - 90.0 * quarters) * 0.017453292519943295f, q = r * r;
    float sine = r + r * q * (-1.0f / 6 + q * (1.0f / 120 + q * (-1.0f / 5040 + q * (1.0f / 362880))));
    float cosine = 1 + q * (-0.5f + q * (1.0f / 24 + q * (-1.0f / 720 + q * (1.0f / 40320))));
    float half = (float)(1 - (quarters & 2)), odd = (float)(quarters & 1), even = 1 - odd;
    return (Pair){half * (even * cosine - odd * sine), half * (even * sine + odd * cosine)};
}

static inline Pair mapped(Pair point, Pair across, Pair down) {
    return (Pair){point.x * across.x + point.y * down.x, point.x * across.y + point.y * down.y};
}

int add_filler(PyObject *module);

LOOP(snapshot);
LOOP(ordered);
LOOP(pose);
LOOP(drift);
LOOP(place_nodes);
LOOP(slots);
LOOP(quads);
LOOP(bounds);
LOOP(through);
LOOP(premultiply);
