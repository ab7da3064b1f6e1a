// Writes sprites into a queue's table. Whatever is unusual or wrong is declined, and left to Python.
#include "loops.h"
#include <structmember.h>

#define LARGEST 3e38f // these two as in arguments.py
#define BRIGHTEST 16
#define MOST_WHOLE 9e15 // a double holds every whole number up to here

// The arguments of RenderQueue.sprite and RenderQueue.sprites, in their order.
enum { IMAGES, POSITIONS, ROTATION, SCALE, ANCHORS, COLOR, GREY, FLASH, CLIP, BLEND, LAYER_GIVEN, Z_GIVEN };
enum { MATERIAL = Z_GIVEN + 1, ARGUMENTS };
enum { ONE, MANY };
static PyObject *keywords[2][ARGUMENTS];

// The base of RenderQueue.
typedef struct {
    PyObject_HEAD Table table;
    Py_ssize_t count, depth;
} Filler;

// The columns that are being written.
typedef struct {
    const Table *table;
    Py_ssize_t start, count, depth;
    double material;
} Span;

void fill_defaults(const Table *table, Py_ssize_t first_row, Py_ssize_t depth, Py_ssize_t start,
                   Py_ssize_t count) {
    for (Py_ssize_t row = first_row; row < depth; row++) {
        float value = row < TINTED ? 1 : row < STYLED ? 0 : row == CLIP_LOW ? -FAR_EDGE : FAR_EDGE;
        Pair *cells = (Pair *)row_of(table, row) + start;
        for (Py_ssize_t at = 0; at < count; at++)
            cells[at] = (Pair){value, value};
    }
}

static inline void *cells_of(const Span *span, int row) {
    return (Pair *)row_of(span->table, row) + span->start;
}

// Goes down to at least `depth`, and gives the new sprites defaults in the rows that they do not use.
static void deepen(Span *span, Py_ssize_t depth) {
    fill_defaults(span->table, span->depth, depth, 0, span->start);
    span->depth = depth > span->depth ? depth : span->depth;
    fill_defaults(span->table, depth, span->depth, span->start, span->count);
}

static bool pairs_within(const Pair *pairs, Py_ssize_t count, float limit) {
    const float *numbers = (const float *)pairs;
    int beyond = 0;
    for (Py_ssize_t at = 0; at < 2 * count; at++)
        beyond |= !(fabsf(numbers[at]) <= limit);
    return !beyond;
}

static bool numbers_within(const double *numbers, Py_ssize_t count, float low, float high) {
    int beyond = 0;
    for (Py_ssize_t at = 0; at < count; at++) // as floats, twice as many fit a vector
        beyond |= !((float)numbers[at] >= low) | !((float)numbers[at] <= high);
    return !beyond;
}

// The plain cases of arguments.colors.
static bool settle_colors(Pair *first, Pair *second, Py_ssize_t count) {
    if (pairs_within(first, count, 1) && pairs_within(second, count, 1))
        return true;
    int bright = 0, dense = 0, negative = 0;
    for (Py_ssize_t at = 0; at < count; at++) {
        bright |= (first[at].x > BRIGHTEST) | (first[at].y > BRIGHTEST) | (second[at].x > BRIGHTEST);
        dense |= second[at].y > 1;
        negative |= (first[at].x < 0) | (first[at].y < 0) | (second[at].x < 0) | (second[at].y < 0);
    }
    if (bright != dense || negative || !pairs_within(first, count, 255) || !pairs_within(second, count, 255))
        return false;
    for (Py_ssize_t at = 0; bright && at < count; at++) {
        first[at] = (Pair){first[at].x / 255, first[at].y / 255};
        second[at] = (Pair){second[at].x / 255, second[at].y / 255};
    }
    return true;
}

static bool is_white(const double *color) {
    return color[0] == 1 && color[1] == 1 && color[2] == 1 && color[3] == 1;
}

static inline void put(const Span *span, int row, double x, double y) {
    *(Pair *)cells_of(span, row) = (Pair){(float)x, (float)y};
}

static bool write_one(Span *span, PyObject *const *args) {
    double image, at[2], degrees = 0, scale[2] = {1, 1}, anchor[2] = {0.5, 0.5}, color[4] = {1, 1, 1, 1};
    double grey = 0, flash = 0, clip[4], blend = 0, layer = 1, z = 0;
    bool clipped = args[CLIP] && args[CLIP] != Py_None;
    if (!read_whole(args[IMAGES], &image) || !read_vector(args[POSITIONS], 2, at) ||
        (args[ROTATION] && !read_number(args[ROTATION], &degrees)) ||
        (args[SCALE] && !read_scale(args[SCALE], scale)) ||
        (args[ANCHORS] && !read_vector(args[ANCHORS], 2, anchor)) ||
        (args[COLOR] && !read_vector(args[COLOR], 4, color)) ||
        (args[GREY] && !read_number(args[GREY], &grey)) ||
        (args[FLASH] && !read_number(args[FLASH], &flash)) ||
        (clipped && !(read_vector(args[CLIP], 4, clip) && numbers_within(clip, 4, -FAR_EDGE, FAR_EDGE))) ||
        (args[BLEND] && !read_whole(args[BLEND], &blend)) ||
        (args[LAYER_GIVEN] && !read_whole(args[LAYER_GIVEN], &layer)) ||
        (args[Z_GIVEN] && !read_number(args[Z_GIVEN], &z)) || (args[MATERIAL] && args[MATERIAL] != Py_None))
        return false;
    double sum = fabs(at[0]) + fabs(at[1]) + fabs(scale[0]) + fabs(scale[1]) + fabs(anchor[0]) +
                 fabs(anchor[1]) + fabs(grey) + fabs(flash) + fabs(z);
    if (!(sum < LARGEST && fabs(degrees) < MOST_DEGREES && fabs(image) < MOST_WHOLE && blend >= 0 &&
          blend < BLENDS && layer >= 0 && layer < LAYERS))
        return false;
    bool styled = grey != 0 || flash != 0 || blend != 0;
    int depth = clipped ? CLIPPED : styled ? STYLED : is_white(color) ? PLAIN : TINTED;
    deepen(span, depth);
    Pair turn = degrees == 0 ? (Pair){1, 0} : direction(degrees);
    put(span, POSITION, at[0], at[1]);
    put(span, AXIS_X, turn.x * scale[0], turn.y * scale[0]);
    put(span, AXIS_Y, 0 - turn.y * scale[1], turn.x * scale[1]);
    put(span, ANCHOR, anchor[0], anchor[1]);
    *(int64_t *)cells_of(span, IMAGE) = (int64_t)image;
    *(double *)cells_of(span, Z) = z;
    *(double *)cells_of(span, LAYER) = layer;
    if (depth >= STYLED) {
        put(span, EFFECTS, grey, flash);
        put(span, STYLE, blend, 0);
    }
    if (clipped) {
        put(span, CLIP_LOW, clip[0], clip[1]);
        put(span, CLIP_HIGH, clip[2], clip[3]);
    }
    if (depth == PLAIN)
        return true;
    put(span, RED_GREEN, color[0], color[1]);
    put(span, BLUE_ALPHA, color[2], color[3]);
    return settle_colors(cells_of(span, RED_GREEN), cells_of(span, BLUE_ALPHA), 1);
}

static bool take_numbers(const Values *values, double *numbers, float low, float high) {
    return copy_numbers(values, numbers) &&
           numbers_within(numbers, values->each ? values->count : 1, low, high);
}

static bool take_pairs(const Values *values, Pair *first, Pair *second, float limit) {
    Py_ssize_t distinct = values->each ? values->count : 1;
    return copy_pairs(values, first, second) && pairs_within(first, distinct, limit) &&
           (!second || pairs_within(second, distinct, limit));
}

// Until they are written themselves, the rows Z and LAYER hold numbers on their way to other rows.
static bool write_images(const Span *span, const Values *images) {
    int64_t *ids = cells_of(span, IMAGE);
    double *numbers = cells_of(span, Z);
    if (images->each && !images->items && images->type == 'q' && images->view.strides[0] == sizeof *ids) {
        memcpy(ids, images->view.buf, span->count * sizeof *ids);
        return true;
    }
    if (!take_numbers(images, numbers, -MOST_WHOLE, MOST_WHOLE))
        return false;
    for (Py_ssize_t at = 0; at < span->count; at++)
        ids[at] = (int64_t)numbers[at];
    return true;
}

WIDE static void write_directions(Pair *restrict across, const double *restrict degrees, Py_ssize_t count) {
    for (Py_ssize_t at = 0; at < count; at++)
        across[at] = direction(degrees[at]);
}

static bool write_axes(const Span *span, const Values *rotation, const Values *scale) {
    Py_ssize_t count = span->count;
    Pair *across = cells_of(span, AXIS_X), *down = cells_of(span, AXIS_Y);
    double *numbers = cells_of(span, Z);
    if (!take_numbers(rotation, numbers, -MOST_DEGREES, MOST_DEGREES))
        return false;
    Pair first = direction(numbers[0]);
    if (rotation->each)
        write_directions(across, numbers, count);
    else
        for (Py_ssize_t at = 0; at < count; at++)
            across[at] = first;
    if (scale->width == 1 && !scale->each && scale->one[0] == 1) {
        for (Py_ssize_t at = 0; at < count; at++)
            down[at] = (Pair){0 - across[at].y, across[at].x};
        return true;
    }
    if (scale->width == 2 ? !take_pairs(scale, down, NULL, LARGEST)
                          : !take_numbers(scale, numbers, -LARGEST, LARGEST))
        return false;
    for (Py_ssize_t at = 0; scale->width == 1 && at < count; at++)
        down[at] = (Pair){(float)numbers[at], (float)numbers[at]};
    for (Py_ssize_t at = 0; at < count; at++) {
        Pair turn = across[at], factors = down[at];
        across[at] = (Pair){turn.x * factors.x, turn.y * factors.x};
        down[at] = (Pair){0 - turn.y * factors.y, turn.x * factors.y};
    }
    return true;
}

static bool write_styles(const Span *span, const Values *given) {
    Pair *effects = cells_of(span, EFFECTS), *styles = cells_of(span, STYLE);
    double *first = cells_of(span, Z), *second = cells_of(span, LAYER);
    if (!take_numbers(given + GREY, first, -LARGEST, LARGEST) ||
        !take_numbers(given + FLASH, second, -LARGEST, LARGEST))
        return false;
    for (Py_ssize_t at = 0; at < span->count; at++)
        effects[at] = (Pair){(float)first[at], (float)second[at]};
    if (!take_numbers(given + BLEND, first, 0, BLENDS - 1))
        return false;
    for (Py_ssize_t at = 0; at < span->count; at++)
        styles[at] = (Pair){(float)first[at], (float)span->material};
    return true;
}

static bool is_set(const Values *values) { return values->each || values->one[0] != 0; }

WIDE static bool write_many(Span *span, PyObject *const *args, Values *given) {
    static const int widths[MATERIAL] = {1, 2, 1, 0, 2, 4, 1, 1, 4, 1, 1, 1};
    static const double defaults[MATERIAL] = {[SCALE] = 1, [ANCHORS] = 0.5, [COLOR] = 1, [LAYER_GIVEN] = 1};
    bool clipped = args[CLIP] && args[CLIP] != Py_None;
    for (int at = IMAGES; at < MATERIAL; at++) {
        if (at == CLIP ? !clipped : !args[at]) {
            repeat_value(given + at, defaults[at], span->count, widths[at] ? widths[at] : 1);
            continue;
        }
        bool whole = at == IMAGES || at == BLEND || at == LAYER_GIVEN;
        bool axes = at == SCALE && PyTuple_Check(args[at]) && Py_SIZE(args[at]) == 2;
        if (!open_values(given + at, args[at], span->count, axes ? 2 : widths[at], whole))
            return false;
        if (axes && span->count == 2 && given[at].dimensions == 1) // ambiguous
            return false;
    }
    bool styled =
        is_set(given + GREY) || is_set(given + FLASH) || is_set(given + BLEND) || span->material != 0;
    bool white = !given[COLOR].each && is_white(given[COLOR].one);
    int depth = clipped ? CLIPPED : styled ? STYLED : white ? PLAIN : TINTED;
    deepen(span, depth);
    Pair *red_green = cells_of(span, RED_GREEN), *blue_alpha = cells_of(span, BLUE_ALPHA);
    return given[POSITIONS].dimensions == 2 &&
           take_pairs(given + POSITIONS, cells_of(span, POSITION), NULL, LARGEST) &&
           write_images(span, given + IMAGES) && write_axes(span, given + ROTATION, given + SCALE) &&
           take_pairs(given + ANCHORS, cells_of(span, ANCHOR), NULL, LARGEST) &&
           (depth < TINTED || (copy_pairs(given + COLOR, red_green, blue_alpha) &&
                               settle_colors(red_green, blue_alpha, span->count))) &&
           (depth < STYLED || write_styles(span, given)) &&
           (!clipped ||
            take_pairs(given + CLIP, cells_of(span, CLIP_LOW), cells_of(span, CLIP_HIGH), FAR_EDGE)) &&
           take_numbers(given + LAYER_GIVEN, cells_of(span, LAYER), 0, LAYERS - 1) &&
           take_numbers(given + Z_GIVEN, cells_of(span, Z), -LARGEST, LARGEST);
}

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

// Puts a call's arguments in their order. One that was left out is NULL.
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

static bool add_many(Filler *self, PyObject *const *args, Py_ssize_t count, double material) {
    Span span;
    if (!begin(&span, self, count))
        return false;
    span.material = material;
    Values given[MATERIAL];
    for (int at = 0; at < MATERIAL; at++)
        given[at].view.obj = NULL;
    bool added = write_many(&span, args, given);
    for (int at = 0; at < MATERIAL; at++)
        if (given[at].view.obj)
            PyBuffer_Release(&given[at].view);
    if (added)
        commit(self, &span);
    return added;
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
    if ((count > filler->table.columns - filler->count &&
         !ask(self, "_grow", PyLong_FromSsize_t(count), NULL)) ||
        (material && !ask(self, "_index_of", Py_NewRef(material), &number)))
        return NULL;
    if (!add_many(filler, given, count, number))
        return call_declined(self, "_declined_many", args, nargs, names);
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
    static const char *const names[ARGUMENTS] = {[ROTATION] = "rotation",
                                                 "scale",
                                                 "anchor",
                                                 "color",
                                                 "grey",
                                                 "flash",
                                                 "clip",
                                                 "blend",
                                                 "layer",
                                                 "z",
                                                 "material"};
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
                      PyUnicode_InternFromString(at < ROTATION ? placed[kind][at] : names[at])))
                return -1;
    PyObject *type = PyType_FromSpec(&spec);
    int status = PyModule_AddObjectRef(module, "Filler", type);
    Py_XDECREF(type);
    return status;
}
