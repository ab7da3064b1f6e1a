// The base of RenderQueue: the calls that add sprites, taken without entering Python.
#include "filling.h"
#include <structmember.h>

enum { ONE, MANY };
static PyObject *keywords[2][ARGUMENTS];

typedef struct {
    PyObject_HEAD Table table;
    Py_ssize_t count, depth;
} Filler;

static bool begin(Span *span, const Filler *self, Py_ssize_t count) {
    *span = (Span){&self->table, self->count, count, self->depth, 0};
    return self->table.view.obj && count > 0 && self->count >= 0 &&
           count <= self->table.columns - self->count && self->depth >= PLAIN && self->depth <= CLIPPED;
}

static void commit(Filler *self, const Span *span) { self->count += span->count, self->depth = span->depth; }

static PyObject *call_declined(PyObject *self, const char *name, PyObject *const *args, Py_ssize_t nargs,
                               PyObject *names) {
    PyObject *method = PyObject_GetAttrString(self, name), *result = NULL;
    PyObject *placed = method ? PyTuple_New(nargs) : NULL, *named = placed ? PyDict_New() : NULL;
    bool sound = named;
    for (Py_ssize_t at = 0; sound && at < nargs; at++)
        sound = !PyTuple_SetItem(placed, at, Py_NewRef(args[at]));
    for (Py_ssize_t at = 0; sound && names && at < Py_SIZE(names); at++)
        sound = !PyDict_SetItem(named, PyTuple_GetItem(names, at), args[nargs + at]);
    if (sound)
        result = PyObject_Call(method, placed, named);
    Py_XDECREF(method), Py_XDECREF(placed), Py_XDECREF(named);
    return result;
}

// Puts a call's arguments in their order.
static bool match(PyObject **given, PyObject *const *known, PyObject *const *args, Py_ssize_t nargs,
                  PyObject *names) {
    if (nargs > 2)
        return false;
    for (Py_ssize_t at = 0; at < nargs; at++)
        given[at] = args[at];
    for (Py_ssize_t at = 0; names && at < Py_SIZE(names); at++) {
        PyObject *name = PyTuple_GetItem(names, at);
        Py_ssize_t place = nargs;
        while (place < ARGUMENTS && known[place] != name)
            place++;
        if (place == ARGUMENTS)
            return false;
        given[place] = args[nargs + at];
    }
    return given[IMAGES] && given[POSITIONS];
}

static PyObject *sprite(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *names) {
    PyObject *given[ARGUMENTS] = {0};
    Span span;
    if (!match(given, keywords[ONE], args, nargs, names) || !begin(&span, (Filler *)self, 1) ||
        !write_one(&span, given))
        return call_declined(self, "_declined_one", args, nargs, names);
    commit((Filler *)self, &span);
    Py_RETURN_NONE;
}

// Calls a method of the queue, and gives the whole number that it returns, if any.
static bool ask(PyObject *self, const char *name, PyObject *argument, double *number) {
    PyObject *result = argument ? PyObject_CallMethod(self, name, "(N)", argument) : NULL;
    bool answered = result && (!number || require(read_whole(result, number)));
    Py_XDECREF(result);
    return answered;
}

static PyObject *sprites(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *names) {
    Filler *filler = (Filler *)self;
    PyObject *given[ARGUMENTS] = {0};
    Py_ssize_t count = match(given, keywords[MANY], args, nargs, names) ? PyObject_Size(given[POSITIONS]) : 0;
    if (count < 0)
        PyErr_Clear(); // Python says what is wrong
    PyObject *material = given[MATERIAL] == Py_None ? NULL : given[MATERIAL];
    double number = 0;
    Span span;
    if ((count > filler->table.columns - filler->count &&
         !ask(self, "_grow", PyLong_FromSsize_t(count), NULL)) ||
        (material && !ask(self, "_index_of", Py_NewRef(material), &number)))
        return NULL;
    bool fits = begin(&span, filler, count);
    span.material = number;
    if (!fits || !write_many(&span, given))
        return call_declined(self, "_declined_many", args, nargs, names);
    commit(filler, &span);
    return material && !ask(self, "_use", Py_NewRef(material), NULL) ? NULL : Py_NewRef(Py_None);
}

static PyObject *add_cells(PyObject *self, PyObject *const *args, Py_ssize_t nargs) {
    Table given = {0};
    Span span;
    double layer, z;
    bool added = require(nargs == 3) && open_table(&given, args[0], sizeof(Pair), false) &&
                 require(given.rows >= PLAIN && given.rows <= CLIPPED) && read_whole(args[1], &layer) &&
                 layer >= 0 && layer < LAYERS && read_number(args[2], &z) && fabs(z) < LARGEST &&
                 (!given.columns || begin(&span, (Filler *)self, given.columns));
    if (added && given.columns) {
        deepen(&span, given.rows);
        for (int row = 0; row < given.rows; row++)
            memcpy(cells_of(&span, row), row_of(&given, row), span.count * sizeof(Pair));
        double *depths = cells_of(&span, Z), *layers = cells_of(&span, LAYER);
        for (Py_ssize_t at = 0; at < span.count; at++)
            depths[at] = z, layers[at] = layer;
        commit((Filler *)self, &span);
    }
    close_table(&given);
    return PyErr_Occurred() ? NULL : PyBool_FromLong(added);
}

static PyObject *hold(PyObject *self, PyObject *array) {
    Table *table = &((Filler *)self)->table;
    close_table(table);
    if (open_table(table, array, sizeof(Pair), true) && require(table->rows == QUEUED))
        Py_RETURN_NONE;
    close_table(table);
    return NULL;
}

static void destroy(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    close_table(&((Filler *)self)->table);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

#define STYLE_SIGNATURE                                                                                      \
    "*, rotation=0, scale=1, anchor=(0.5, 0.5), color=(1, 1, 1, 1), grey=0, flash=0, clip=None, blend=0,"    \
    " layer=1, z=0, material=None)\n--\n\n"

int add_filler(PyObject *module) {
    static const char *const placed[2][ROTATION] = {{"image", "position"}, {"images", "positions"}};
    static const char *const styles[ARGUMENTS - ROTATION] = {
        "rotation", "scale", "anchor", "color", "grey", "flash", "clip", "blend", "layer", "z", "material"};
    static PyMethodDef methods[] = {
        {"sprite", FUNCTION(sprite), METH_FASTCALL | METH_KEYWORDS,
         "sprite($self, /, image, position, " STYLE_SIGNATURE
         "Add one sprite, with its `anchor` (a fraction of the image) at `position`."},
        {"sprites", FUNCTION(sprites), METH_FASTCALL | METH_KEYWORDS,
         "sprites($self, /, images, positions, " STYLE_SIGNATURE
         "Add a sprite at each of `positions`. Every other argument is one value, or one for each."},
        {"_add_cells", FUNCTION(add_cells), METH_FASTCALL, NULL},
        {"_hold", hold, METH_O, NULL},
        {0},
    };
    static PyMemberDef members[] = {
        {"_count", T_PYSSIZET, offsetof(Filler, count), 0, NULL},
        {"_depth", T_PYSSIZET, offsetof(Filler, depth), 0, NULL},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_methods, methods}, {Py_tp_members, members}, {Py_tp_dealloc, destroy}, {0}};
    static PyType_Spec spec = {"pvz.core._loops.Filler", sizeof(Filler), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    for (int kind = ONE; kind <= MANY; kind++)
        for (int at = 0; at < ARGUMENTS; at++)
            if (!(keywords[kind][at] =
                      PyUnicode_InternFromString(at < ROTATION ? placed[kind][at] : styles[at - ROTATION])))
                return -1;
    PyObject *type = PyType_FromSpec(&spec);
    int status = PyModule_AddObjectRef(module, "Filler", type);
    Py_XDECREF(type);
    return status;
}
