// The engine's loops over sprites. The parts are in the folder `loops`.
#include "loops/loops.h"

bool require(bool sound) {
    if (!sound && !PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "the arguments do not fit each other");
    return sound;
}

bool open_table(Table *table, PyObject *array, Py_ssize_t size, bool writable) {
    Py_buffer *view = &table->view;
    view->obj = NULL;
    if (PyObject_GetBuffer(array, view, writable ? PyBUF_STRIDED : PyBUF_STRIDED_RO) < 0 ||
        !require((view->ndim == 1 || view->ndim == 2) && view->itemsize == size))
        return false;
    table->rows = view->ndim == 2 ? view->shape[0] : 1;
    table->pitch = view->strides[0];
    table->columns = view->shape[view->ndim - 1];
    return require(table->columns < 2 || view->strides[view->ndim - 1] == size);
}

#define METHOD(name)                                                                                         \
    { #name, FUNCTION(name), METH_FASTCALL, NULL }
static PyMethodDef methods[] = {METHOD(sort), METHOD(pose), METHOD(place_nodes), {0}};
static PyModuleDef_Slot slots[] = {{Py_mod_exec, add_filler}, {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_loops", .m_methods = methods,
                                 .m_slots = slots};

PyMODINIT_FUNC PyInit__loops(void) { return PyModuleDef_Init(&definition); }
