// Lays quads out for a GPU buffer. _packing.pyi says what each function does.
#include "../../core/loops/tables.h"

enum { UV_LOW, UV_HIGH, TINT, EFFECTS = TINT + 2, MOST_ROWS = 11 }; // of the paint, as in paint.py

enum { BLEND_ADD = 1, BLEND_MULTIPLY };

static inline float unit(float value) {
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static LOOP(look_up) {
    enum { PAINT, REGIONS, SLOTS, TABLES, MOST = TABLES, TEXTURE = TINT, MOST_TEXTURES = 63 };
    Table given[TABLES];
    if (!open_tables(given, args, nargs, "88" INDEX) || !has_shape(given + SLOTS, 1, given[PAINT].columns) ||
        !require(nargs > MOST && given[PAINT].rows >= TINT && given[REGIONS].rows > TEXTURE))
        return close_tables(given, TABLES);
    const Pair *lows = row_of(given + REGIONS, UV_LOW), *highs = row_of(given + REGIONS, UV_HIGH);
    const Pair *textures = row_of(given + REGIONS, TEXTURE);
    const size_t *slots = row_of(given + SLOTS, 0);
    Py_ssize_t count = given[PAINT].columns, pages = 0, at;
    bool present[MOST_TEXTURES] = {0};
    for (at = 0; at < count && slots[at] < (size_t)given[REGIONS].columns; at++) {
        float texture = textures[slots[at]].x;
        if (!(texture >= 0 && texture < MOST_TEXTURES))
            break;
        present[(int)texture] = true;
    }
    char used[MOST_TEXTURES];
    float shifts[MOST_TEXTURES];
    for (int texture = 0; texture < MOST_TEXTURES; texture++)
        if (present[texture])
            shifts[texture] = (float)(2 * pages), used[pages++] = (char)texture;
    if (at < count || pages > PyLong_AsSsize_t(args[MOST]))
        pages = 0;
    Pair *low = row_of(given + PAINT, UV_LOW), *high = row_of(given + PAINT, UV_HIGH);
    for (at = 0; pages && at < count; at++) {
        Pair first = lows[slots[at]], last = highs[slots[at]];
        float shift = shifts[(int)textures[slots[at]].x];
        low[at] = (Pair){first.x + shift, first.y};
        high[at] = (Pair){last.x + shift, last.y};
    }
    return hand_back(PyErr_Occurred() ? NULL : PyBytes_FromStringAndSize(used, pages), given, TABLES);
}

WIDE static LOOP(fold_tints) {
    enum { PAINT, TINTS, STYLES, TABLES };
    Table given[TABLES];
    int tables = nargs > STYLES && args[STYLES] != Py_None ? TABLES : STYLES, has_effects = 0, multiplies = 0;
    if (!open_tables(given, args, nargs, tables == TABLES ? "888" : "88") ||
        !require(given[PAINT].rows > EFFECTS) || !has_shape(given + TINTS, 2, given[PAINT].columns) ||
        !has_shape(given + tables - 1, 2, given[PAINT].columns))
        return close_tables(given, tables);
    Py_ssize_t count = given[PAINT].columns;
    const Pair *red_green = row_of(given + TINTS, 0), *blue_alpha = row_of(given + TINTS, 1);
    Pair *first = row_of(given + PAINT, TINT), *second = row_of(given + PAINT, TINT + 1);
    if (tables == STYLES)
        for (Py_ssize_t at = 0; at < count; at++) {
            float opacity = unit(blue_alpha[at].y);
            first[at] = (Pair){red_green[at].x * opacity, red_green[at].y * opacity};
            second[at] = (Pair){blue_alpha[at].x * opacity, opacity};
        }
    else {
        const Pair *asked = row_of(given + STYLES, 0), *styles = row_of(given + STYLES, 1);
        Pair *effects = row_of(given + PAINT, EFFECTS);
        for (Py_ssize_t at = 0; at < count; at++) {
            float opacity = unit(blue_alpha[at].y), flash = unit(asked[at].y) * opacity,
                  strength = opacity - flash;
            has_effects |= (asked[at].x != 0) | (asked[at].y != 0),
                multiplies |= styles[at].x == BLEND_MULTIPLY;
            effects[at] = (Pair){unit(asked[at].x), flash};
            first[at] = (Pair){red_green[at].x * strength, red_green[at].y * strength};
            second[at] = (Pair){blue_alpha[at].x * strength, styles[at].x == BLEND_ADD ? 0 : opacity};
        }
    }
    return hand_back(PyTuple_Pack(2, has_effects ? Py_True : Py_False, multiplies ? Py_True : Py_False),
                     given, tables);
}

enum { RECORDS, SHAPE, PAINT, TABLES };

// Lists the rows of the shape, then those of the paint.
static bool open_rows(Table *given, const Pair **rows, PyObject *const *args, Py_ssize_t nargs) {
    if (!open_tables(given, args, nargs, "888") || !has_shape(given + SHAPE, 3, given[RECORDS].rows) ||
        !require(given[PAINT].rows <= MOST_ROWS && given[PAINT].columns == given[RECORDS].rows))
        return false;
    for (int row = 0; row < 3 + given[PAINT].rows; row++)
        rows[row] = row < 3 ? row_of(given + SHAPE, row) : row_of(given + PAINT, row - 3);
    return true;
}

static inline void interleave(const Table *records, const Pair *const *rows, Py_ssize_t cells) {
    char *record = records->view.buf;
    for (Py_ssize_t at = 0, count = records->rows, pitch = records->pitch; at < count; at++, record += pitch)
        for (int cell = 0; cell < cells; cell++)
            ((Pair *)record)[cell] = rows[cell][at];
}

static LOOP(write_instances) {
    Table given[TABLES];
    const Pair *rows[3 + MOST_ROWS];
    if (open_rows(given, rows, args, nargs) && require(3 + given[PAINT].rows <= given[RECORDS].columns))
        switch (given[PAINT].rows) { // a constant unrolls the loop over the cells
        case 0:
            interleave(given + RECORDS, rows, 3);
            break;
        case TINT:
            interleave(given + RECORDS, rows, 3 + TINT);
            break;
        case EFFECTS:
            interleave(given + RECORDS, rows, 3 + EFFECTS);
            break;
        default:
            interleave(given + RECORDS, rows, 3 + given[PAINT].rows);
        }
    return close_tables(given, TABLES);
}

static LOOP(write_vertices) {
    Table given[TABLES];
    const Pair *rows[3 + MOST_ROWS], **paint = rows + 3;
    if (!open_rows(given, rows, args, nargs))
        return close_tables(given, TABLES);
    Py_ssize_t width = given[RECORDS].columns / 4, depth = given[PAINT].rows;
    if (!require(width >= TINT && (depth == 0 || depth == width)))
        return close_tables(given, TABLES);
    for (Py_ssize_t at = 0; at < given[RECORDS].rows; at++) {
        Pair *vertices = row_of(given + RECORDS, at), corner = rows[0][at], across = rows[1][at];
        Pair lower = {corner.x + rows[2][at].x, corner.y + rows[2][at].y};
        vertices[0] = corner;
        vertices[width] = (Pair){corner.x + across.x, corner.y + across.y};
        vertices[2 * width] = lower;
        vertices[3 * width] = (Pair){lower.x + across.x, lower.y + across.y};
        if (!depth)
            continue;
        Pair low = paint[UV_LOW][at], high = paint[UV_HIGH][at];
        vertices[1] = low;
        vertices[width + 1] = (Pair){high.x, low.y};
        vertices[2 * width + 1] = (Pair){low.x, high.y};
        vertices[3 * width + 1] = high;
        for (Py_ssize_t cell = TINT; cell < depth; cell++)
            for (int vertex = 0; vertex < 4; vertex++)
                vertices[vertex * width + cell] = paint[cell][at];
    }
    return close_tables(given, TABLES);
}

static PyMethodDef methods[] = {
    METHOD(look_up), METHOD(fold_tints), METHOD(write_instances), METHOD(write_vertices), {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_packing", .m_methods = methods};

PyMODINIT_FUNC PyInit__packing(void) { return PyModuleDef_Init(&definition); }
