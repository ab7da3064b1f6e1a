// Arrays as C sees them, for every module whose loops work on rows of cells.
#pragma once

#include <Python.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Also compiled for AVX2, with all that it calls, where the loader can choose. Both round alike.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WIDE __attribute__((target_clones("avx2", "default"), flatten))
#else
#define WIDE
#endif

typedef struct {
    float x, y;
} Pair;

// An array whose rows are each contiguous. One of one dimension has one row.
typedef struct {
    Py_buffer view;
    Py_ssize_t rows, columns, pitch;
} Table;

// Raises ValueError unless `sound`.
static inline bool require(bool sound) {
    if (!sound && !PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "the arguments do not fit each other");
    return sound;
}

// Takes an array with items of `size` bytes, or raises. Close it either way.
static inline bool open_table(Table *table, PyObject *array, Py_ssize_t size, bool writable) {
    Py_buffer *view = &table->view;
    view->obj = NULL;
    if (PyObject_GetBuffer(array, view, writable ? PyBUF_STRIDED : PyBUF_STRIDED_RO) < 0 ||
        !require((view->ndim == 1 || view->ndim == 2) && view->itemsize == size))
        return false;
    table->rows = view->ndim == 2 ? view->shape[0] : 1;
    table->columns = view->shape[view->ndim - 1];
    table->pitch = view->strides[0];
    return require(table->columns < 2 || view->strides[view->ndim - 1] == size);
}

static inline void close_table(Table *table) { PyBuffer_Release(&table->view); }

// Opens an argument for each digit of `sizes`, which is the size of its items.
static inline bool open_some(Table *tables, PyObject *const *args, Py_ssize_t nargs, const char *sizes,
                             int written) {
    bool sound = require(nargs >= (Py_ssize_t)strlen(sizes));
    for (int at = 0; sizes[at]; at++) {
        tables[at].view.obj = NULL;
        sound = sound && open_table(tables + at, args[at], sizes[at] - '0', at < written);
    }
    return sound;
}
#define open_tables(...) open_some(__VA_ARGS__, 1) // the first is written to
#define read_tables(...) open_some(__VA_ARGS__, 0)
#define INDEX Py_STRINGIFY(SIZEOF_SIZE_T) // the digit of an array of indices

// What a function that opened tables returns: None, or NULL if it has raised.
static inline PyObject *close_tables(Table *tables, int count) {
    while (count--)
        close_table(tables + count);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

// The same for one that has a `result`.
static inline PyObject *hand_back(PyObject *result, Table *tables, int count) {
    Py_XDECREF(close_tables(tables, count));
    if (PyErr_Occurred())
        Py_CLEAR(result);
    return result;
}

static inline void *row_of(const Table *table, Py_ssize_t row) {
    return (char *)table->view.buf + row * table->pitch;
}

static inline bool has_shape(const Table *table, Py_ssize_t rows, Py_ssize_t columns) {
    return require(table->rows == rows && table->columns == columns);
}

#define FUNCTION(name) (PyCFunction)(void (*)(void)) name
#define METHOD(name)                                                                                         \
    { #name, FUNCTION(name), METH_FASTCALL, NULL }
#define LOOP(name) PyObject *name(PyObject *Py_UNUSED(module), PyObject *const *args, Py_ssize_t nargs)
