// Writes sprites into a queue's table. Whatever is unusual or wrong is declined, and left to Python.
#include "filling.h"

#define MOST_WHOLE 9e15 // a double holds every whole number up to here

void fill_defaults(const Table *table, Py_ssize_t first_row, Py_ssize_t depth, Py_ssize_t start,
                   Py_ssize_t count) {
    for (Py_ssize_t row = first_row; row < depth; row++) {
        float value = row < TINTED ? 1 : row < STYLED ? 0 : row == CLIP_LOW ? -FAR_EDGE : FAR_EDGE;
        Pair *cells = (Pair *)row_of(table, row) + start;
        for (Py_ssize_t at = 0; at < count; at++)
            cells[at] = (Pair){value, value};
    }
}

void deepen(Span *span, Py_ssize_t depth) {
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

bool write_one(Span *span, PyObject *const *args) {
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

WIDE static bool write_values(Span *span, PyObject *const *args, Values *given) {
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

bool write_many(Span *span, PyObject *const *args) {
    Values given[MATERIAL];
    for (int at = 0; at < MATERIAL; at++)
        given[at].view.obj = NULL;
    bool written = write_values(span, args, given);
    for (int at = 0; at < MATERIAL; at++)
        if (given[at].view.obj)
            PyBuffer_Release(&given[at].view);
    return written;
}
