// The engine's loops over sprites. The parts are in the folder `loops`.
#include "loops/loops.h"

static PyMethodDef methods[] = {METHOD(snapshot),
                                METHOD(ordered),
                                METHOD(slots),
                                METHOD(premultiply),
                                METHOD(quads),
                                METHOD(bounds),
                                METHOD(through),
                                METHOD(pose),
                                METHOD(drift),
                                METHOD(place_nodes),
                                {0}};
static PyModuleDef_Slot steps[] = {{Py_mod_exec, add_filler}, {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_loops", .m_methods = methods,
                                 .m_slots = steps};

PyMODINIT_FUNC PyInit__loops(void) { return PyModuleDef_Init(&definition); }
