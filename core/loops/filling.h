// What filling.c offers to filler.c.
#pragma once

#include "loops.h"

#define LARGEST 3e38f // these two as in arguments.py
#define BRIGHTEST 16

// The arguments of RenderQueue.sprite and RenderQueue.sprites, in their order.
enum { IMAGES, POSITIONS, ROTATION, SCALE, ANCHORS, COLOR, GREY, FLASH, CLIP, BLEND, LAYER_GIVEN, Z_GIVEN };
enum { MATERIAL = Z_GIVEN + 1, ARGUMENTS };

// The columns that are being written.
typedef struct {
    const Table *table;
    Py_ssize_t start, count, depth;
    double material;
} Span;

static inline void *cells_of(const Span *span, int row) {
    return (Pair *)row_of(span->table, row) + span->start;
}

// Goes down to at least `depth`, and gives the new sprites defaults in the rows that they do not use.
void deepen(Span *span, Py_ssize_t depth);
// An argument that was left out is NULL.
bool write_one(Span *span, PyObject *const *args);
bool write_many(Span *span, PyObject *const *args);
