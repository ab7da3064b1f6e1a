// The kernel's face to Python. It checks every size, so that no argument can reach outside an array.

#include <Python.h>
#include <stdlib.h>
#include <string.h>

#include "kernel/kernel.h"

static const char TEXTURE[] = "texture";

static struct {
    const char *name;
    DrawTile *draw_tile;
} instruction_sets[2]; // that this processor has, the fastest first
static int instruction_set_count;

static void free_texture(PyObject *capsule) { free(PyCapsule_GetPointer(capsule, TEXTURE)); }

static bool is_picture(const Py_buffer *view, int width, int height, int spare) {
    if (0 < width && width <= MAX_SIDE && 0 < height && height <= MAX_SIDE &&
        view->len == (int64_t)(width + spare) * height * 4)
        return true;
    PyErr_Format(PyExc_ValueError, "these are not the pixels of a picture of %dx%d", width, height);
    return false;
}

static PyObject *capsule_of(Texture *made, bool nearest) {
    if (!made)
        return PyErr_NoMemory();
    made->nearest = nearest;
    PyObject *capsule = PyCapsule_New(made, TEXTURE, free_texture);
    if (!capsule)
        free(made);
    return capsule;
}

static PyObject *texture(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer pixels;
    int width, height, bgra, nearest = 0;
    double density;
    if (!PyArg_ParseTuple(arguments, "y*(ii)dp|p", &pixels, &width, &height, &density, &bgra, &nearest))
        return NULL;
    PyObject *capsule = NULL;
    if (is_picture(&pixels, width, height, 0))
        capsule = capsule_of(new_texture(pixels.buf, width, height, density, bgra), nearest);
    PyBuffer_Release(&pixels);
    return capsule;
}

static PyObject *canvas_texture(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer pixels;
    int width, height, nearest;
    double density;
    if (!PyArg_ParseTuple(arguments, "y*(ii)dp", &pixels, &width, &height, &density, &nearest))
        return NULL;
    PyObject *capsule = NULL;
    if (is_picture(&pixels, width, height, MAX_LANES))
        capsule =
            capsule_of(copy_canvas((Canvas){pixels.buf, width, height, width + MAX_LANES}, density), nearest);
    PyBuffer_Release(&pixels);
    return capsule;
}

static PyObject *size_of(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const Texture *held = PyCapsule_GetPointer(capsule, TEXTURE);
    return held ? PyLong_FromSize_t(texture_bytes(held)) : NULL;
}

// Asks `store` for each sprite's texture, seldom twice for one, and keeps them alive in `held`.
static bool look_up(const Job *job, const int64_t *chosen, PyObject *store, PyObject *held) {
    enum { REMEMBERED = 1024 };
    struct {
        int64_t id;
        const Texture *texture;
    } recent[REMEMBERED] = {{0}}, *entry;
    for (size_t at = 0; at < job->count; at++) {
        if ((uint64_t)chosen[at] >= job->scene.count) {
            PyErr_Format(PyExc_ValueError, "the frame has no sprite %lld", (long long)chosen[at]);
            return false;
        }
        int64_t image = job->scene.ids[chosen[at]];
        entry = &recent[(uint64_t)image % REMEMBERED];
        if (!entry->texture || entry->id != image) {
            PyObject *id = PyLong_FromLongLong(entry->id = image);
            PyObject *capsule = id ? PyObject_GetItem(store, id) : NULL;
            bool kept = capsule && PyList_Append(held, capsule) == 0;
            entry->texture = kept ? PyCapsule_GetPointer(capsule, TEXTURE) : NULL;
            Py_XDECREF(id);
            Py_XDECREF(capsule);
            if (!entry->texture)
                return false;
        }
        job->sprites[at] = (Sprite){entry->texture, (size_t)chosen[at]};
    }
    return true;
}

enum { IDS, POSE, ANCHORS, TINTS, STYLES, CLIPS, ARRAYS };

static bool read_scene(Scene *scene, const Py_buffer *arrays) {
    static const size_t rows[ARRAYS] = {1, 3, 1, 2, 2, 2};
    scene->count = (size_t)arrays[IDS].len / sizeof(int64_t);
    for (int at = 0; at < ARRAYS; at++)
        if ((arrays[at].buf || at < TINTS) &&
            (size_t)arrays[at].len != rows[at] * scene->count * sizeof(Pair)) {
            PyErr_Format(PyExc_ValueError, "array %d must have %zu rows of 8 bytes a sprite", at, rows[at]);
            return false;
        }
    scene->ids = arrays[IDS].buf, scene->pose = arrays[POSE].buf, scene->anchors = arrays[ANCHORS].buf;
    scene->tints = arrays[TINTS].buf, scene->styles = arrays[STYLES].buf, scene->clips = arrays[CLIPS].buf;
    return true;
}

static void run(Job *job, const Py_buffer *chosen, PyObject *store) {
    PyObject *held = PyList_New(0);
    job->count = (size_t)chosen->len / sizeof(int64_t);
    job->sprites = malloc((job->count + 1) * sizeof(Sprite));
    if (!held || !job->sprites || (look_up(job, chosen->buf, store, held) && !run_job(job)))
        PyErr_NoMemory();
    free(job->sprites);
    Py_XDECREF(held);
}

static DrawTile *instruction_set(const char *name) {
    for (int at = 0; at < instruction_set_count; at++)
        if (!strcmp(instruction_sets[at].name, name))
            return instruction_sets[at].draw_tile;
    PyErr_Format(PyExc_ValueError, "this processor has no instruction set %s", name);
    return NULL;
}

static PyObject *draw(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Job job;
    Box patch;
    Py_buffer pixels, ground, chosen, arrays[ARRAYS];
    PyObject *store;
    const char *instructions;
    int width, height, bgra;
    if (!PyArg_ParseTuple(arguments, "w*(ii)p(hhhh)z*I(y*y*y*z*z*z*)(dd)y*Osi", &pixels, &width, &height,
                          &bgra, &patch.left, &patch.top, &patch.right, &patch.bottom, &ground,
                          &job.ground_color, &arrays[IDS], &arrays[POSE], &arrays[ANCHORS], &arrays[TINTS],
                          &arrays[STYLES], &arrays[CLIPS], &job.scene.scale_x, &job.scene.scale_y, &chosen,
                          &store, &instructions, &job.threads))
        return NULL;
    if (is_picture(&pixels, width, height, MAX_LANES) &&
        (!ground.buf || is_picture(&ground, width, height, MAX_LANES)) && read_scene(&job.scene, arrays) &&
        (job.draw_tile = instruction_set(instructions))) {
        job.canvas = (Canvas){pixels.buf, width, height, width + MAX_LANES};
        job.patch = overlap(patch, (Box){0, 0, (int16_t)width, (int16_t)height});
        job.ground = ground.buf, job.scene.bgra = bgra, job.threads = CLAMP(job.threads, 1, MAX_THREADS);
        run(&job, &chosen, store);
    }
    PyBuffer_Release(&pixels);
    PyBuffer_Release(&ground);
    PyBuffer_Release(&chosen);
    for (int at = 0; at < ARRAYS; at++)
        PyBuffer_Release(&arrays[at]);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static void offer(const char *name, DrawTile *draw_tile) {
    instruction_sets[instruction_set_count].name = name;
    instruction_sets[instruction_set_count++].draw_tile = draw_tile;
}

static PyObject *list_instruction_sets(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(none)) {
    return Py_BuildValue(instruction_set_count == 2 ? "[ss]" : "[s]", instruction_sets[0].name,
                         instruction_sets[1].name);
}

static PyMethodDef functions[] = {
    {"texture", texture, METH_VARARGS, NULL},
    {"canvas_texture", canvas_texture, METH_VARARGS, NULL},
    {"size_of", size_of, METH_O, NULL},
    {"draw", draw, METH_VARARGS, NULL},
    {"instruction_sets", list_instruction_sets, METH_NOARGS, NULL},
    {0},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_size = -1, .m_methods = functions};

PyMODINIT_FUNC PyInit__kernel(void) {
    instruction_set_count = 0;
#ifdef X86
    if (has_avx2())
        offer("avx2", draw_tile_avx2);
    offer("sse2", draw_tile_sse2);
#else
    offer("neon", draw_tile_neon);
#endif
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddIntConstant(module, "SPARE", MAX_LANES) < 0)
        Py_CLEAR(module);
    return module;
}
