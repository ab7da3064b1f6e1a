// Reads numbers, lists, tuples and arrays of any common type without making an array of them first.
#include "loops.h"

// Each type of item that is read: its letter here, and its C type.
#define TYPES(CASE)                                                                                          \
    CASE('f', float)                                                                                         \
    CASE('d', double)                                                                                        \
    CASE('b', int8_t)                                                                                        \
    CASE('B', uint8_t)                                                                                       \
    CASE('h', int16_t)                                                                                       \
    CASE('H', uint16_t)                                                                                      \
    CASE('i', int32_t)                                                                                       \
    CASE('I', uint32_t)                                                                                      \
    CASE('q', int64_t)                                                                                       \
    CASE('Q', uint64_t)

static bool declined(void) {
    PyErr_Clear();
    return false;
}

// Gives the letter of the items' type, or 0 with nothing to release.
static char open_array(PyObject *given, Py_buffer *view, bool whole) {
    view->obj = NULL;
    if (PyBytes_Check(given) || !PyObject_CheckBuffer(given) ||
        PyObject_GetBuffer(given, view, PyBUF_RECORDS_RO) < 0)
        return declined();
    const char *format = view->format + (view->format[0] == '=');
    Py_ssize_t size = view->itemsize;
    int power = size == 1 ? 0 : size == 2 ? 1 : size == 4 ? 2 : 3;
    if (format[0] && !format[1] && view->ndim <= 2 && (!view->ndim || view->strides)) {
        if (!whole && (format[0] == 'f' || format[0] == 'd'))
            return format[0];
        if (strchr("bhilq", format[0]))
            return "bhiq"[power];
        if (strchr("?BHILQ", format[0]))
            return "BHIQ"[power];
    }
    PyBuffer_Release(view);
    return 0;
}

static inline void convert(char type, const char *from, Py_ssize_t step, Py_ssize_t count, double *to) {
#define CASE(letter, Item)                                                                                   \
    case letter:                                                                                             \
        for (Py_ssize_t at = 0; at < count; at++) {                                                          \
            Item item;                                                                                       \
            memcpy(&item, from + at * step, sizeof item);                                                    \
            to[at] = (double)item;                                                                           \
        }                                                                                                    \
        break;
    switch (type) { TYPES(CASE) }
#undef CASE
}

static inline void convert_pairs(char type, const char *from, Py_ssize_t step, Py_ssize_t inner,
                                 Py_ssize_t count, Pair *to) {
#define CASE(letter, Item)                                                                                   \
    case letter:                                                                                             \
        for (Py_ssize_t at = 0; at < count; at++) {                                                          \
            Item x, y;                                                                                       \
            memcpy(&x, from + at * step, sizeof x);                                                          \
            memcpy(&y, from + at * step + inner, sizeof y);                                                  \
            to[at] = (Pair){(float)x, (float)y};                                                             \
        }                                                                                                    \
        break;
    switch (type) { TYPES(CASE) }
#undef CASE
}

// Here and below, the usual layouts are spelt out, since only a constant step is vectorised.
WIDE static void copy_array(char type, const char *from, Py_ssize_t step, Py_ssize_t count, double *to) {
    if (type == 'd' && step == 8)
        memcpy(to, from, count * sizeof *to);
    else if (type == 'f' && step == 4)
        convert('f', from, 4, count, to);
    else
        convert(type, from, step, count, to);
}

WIDE static void copy_array_pairs(char type, const char *from, const Py_ssize_t *steps, Py_ssize_t count,
                                  Pair *to) {
    Py_ssize_t step = steps[0], inner = steps[1];
    if (type == 'f' && inner == 4 && step == 8)
        memcpy(to, from, count * sizeof *to);
    else if (type == 'f' && inner == 4)
        convert_pairs('f', from, step, 4, count, to);
    else if (type == 'd' && inner == 8 && step == 16)
        convert_pairs('d', from, 16, 8, count, to);
    else if (type == 'd' && inner == 8)
        convert_pairs('d', from, step, 8, count, to);
    else
        convert_pairs(type, from, step, inner, count, to);
}

// One of numpy's scalars if `width` is 0, or else an array of that length.
static bool read_array(PyObject *given, Py_ssize_t width, bool whole, double *numbers) {
    Py_buffer view;
    char type = open_array(given, &view, whole);
    bool fits = type && (width ? view.ndim == 1 && view.shape[0] == width : view.ndim == 0);
    if (fits)
        convert(type, view.buf, width ? view.strides[0] : 0, width ? width : 1, numbers);
    PyBuffer_Release(&view);
    return fits;
}

static inline bool read_scalar(PyObject *given, bool whole, double *number) {
    if (PyFloat_CheckExact(given) || (!PyLong_CheckExact(given) && PyFloat_Check(given))) {
        *number = PyFloat_AsDouble(given);
        return !whole;
    }
    if (!PyLong_CheckExact(given) && !PyLong_Check(given))
        return read_array(given, 0, whole, number);
    int overflow;
    *number = (double)PyLong_AsLongLongAndOverflow(given, &overflow);
    if (overflow && !whole)
        *number = PyLong_AsDouble(given);
    return !overflow || (!whole && (!PyErr_Occurred() || declined()));
}

bool read_number(PyObject *given, double *number) { return read_scalar(given, false, number); }

bool read_whole(PyObject *given, double *number) { return read_scalar(given, true, number); }

static inline bool is_sequence(PyObject *given) {
    return PyTuple_CheckExact(given) || PyList_CheckExact(given) || PyTuple_Check(given);
}

// A borrowed reference, or NULL past the end. An exporter of a buffer may run code that shortens a list.
static inline PyObject *item_of(PyObject *items, Py_ssize_t at) {
    if (at >= Py_SIZE(items))
        return NULL;
    return PyList_CheckExact(items) ? PyList_GetItem(items, at) : PyTuple_GetItem(items, at);
}

static inline bool read_items(PyObject *items, Py_ssize_t count, bool whole, double *numbers) {
    for (Py_ssize_t at = 0; at < count; at++) {
        PyObject *item = item_of(items, at);
        if (item && PyFloat_CheckExact(item) && !whole) {
            numbers[at] = PyFloat_AsDouble(item);
            continue;
        }
        Py_XINCREF(item);
        bool read = item && read_scalar(item, whole, numbers + at);
        Py_XDECREF(item);
        if (!read)
            return false;
    }
    return true;
}

// The commonest item of a list of points. It runs no other code, so it need hold no reference.
static inline bool read_two_floats(PyObject *item, Pair *pair) {
    if (!item || !is_sequence(item) || Py_SIZE(item) != 2)
        return false;
    PyObject *x = item_of(item, 0), *y = item_of(item, 1);
    if (!PyFloat_CheckExact(x) || !PyFloat_CheckExact(y))
        return false;
    *pair = (Pair){(float)PyFloat_AsDouble(x), (float)PyFloat_AsDouble(y)};
    return true;
}

bool read_vector(PyObject *given, Py_ssize_t width, double *numbers) {
    if (!is_sequence(given))
        return read_array(given, width, false, numbers);
    return Py_SIZE(given) == width && read_items(given, width, false, numbers);
}

bool read_scale(PyObject *given, double *factors) {
    if (is_sequence(given) || !read_number(given, factors))
        return read_vector(given, 2, factors);
    factors[1] = factors[0];
    return true;
}

static bool read_row(const Values *values, Py_ssize_t at, double *numbers) {
    PyObject *item = item_of(values->items, at);
    Py_XINCREF(item);
    bool read = item && read_vector(item, values->width, numbers);
    Py_XDECREF(item);
    return read;
}

// Whether a contiguous array repeats its first row throughout. If not, memcmp stops almost at once.
static bool is_constant(const Py_buffer *view) {
    Py_ssize_t row = view->len / view->shape[0];
    return PyBuffer_IsContiguous(view, 'C') && !memcmp(view->buf, (char *)view->buf + row, view->len - row);
}

bool open_values(Values *values, PyObject *given, Py_ssize_t count, Py_ssize_t width, bool whole) {
    Py_buffer *view = &values->view;
    values->count = count, values->whole = whole, values->each = false, values->items = NULL;
    if (PyFloat_CheckExact(given) || PyLong_Check(given)) {
        values->width = 1, values->dimensions = 0;
        return width <= 1 && read_scalar(given, whole, values->one);
    }
    if (is_sequence(given)) {
        values->items = given, values->length = Py_SIZE(given);
        values->dimensions = read_items(given, 1, false, values->one) ? 1 : 2;
    } else if ((values->type = open_array(given, view, whole))) {
        values->dimensions = view->ndim, values->length = view->ndim ? view->shape[0] : 1;
    } else
        return false;
    values->width = width = width ? width : values->dimensions == 2 ? 2 : 1;
    if (values->dimensions == 2 ? width == 1 || (view->obj && view->shape[1] != width)
                                : width > 1 && values->length != width)
        return false;
    if (values->length > 1 && (width == 1 || values->dimensions == 2)) {
        if (values->length != count)
            return false;
        if ((values->each = values->items || !is_constant(view)))
            return true;
    }
    if (values->items)
        return values->dimensions == 2 ? read_row(values, 0, values->one)
                                       : read_items(given, width, whole, values->one);
    if (values->length)
        convert(values->type, view->buf, view->ndim ? view->strides[view->ndim - 1] : 0, width, values->one);
    return values->length > 0;
}

bool copy_numbers(const Values *values, double *numbers) {
    double one = values->one[0];
    if (!values->each)
        for (Py_ssize_t at = 0; at < values->count; at++)
            numbers[at] = one;
    else if (values->items)
        return read_items(values->items, values->count, values->whole, numbers);
    else
        copy_array(values->type, values->view.buf, values->view.strides[0], values->count, numbers);
    return true;
}

bool copy_pairs(const Values *values, Pair *first, Pair *second) {
    Py_ssize_t count = values->count;
    if (values->each && values->items) {
        for (Py_ssize_t at = 0; at < count; at++) {
            double numbers[4];
            if (!second && read_two_floats(item_of(values->items, at), first + at))
                continue;
            if (!read_row(values, at, numbers))
                return false;
            first[at] = (Pair){(float)numbers[0], (float)numbers[1]};
            if (second)
                second[at] = (Pair){(float)numbers[2], (float)numbers[3]};
        }
        return true;
    }
    for (int part = 0; part < values->width; part += 2) {
        Pair *row = part ? second : first;
        if (values->each) {
            const Py_ssize_t *steps = values->view.strides;
            copy_array_pairs(values->type, (char *)values->view.buf + part * steps[1], steps, count, row);
            continue;
        }
        Pair one = {(float)values->one[part], (float)values->one[part + 1]};
        for (Py_ssize_t at = 0; at < count; at++)
            row[at] = one;
    }
    return true;
}
