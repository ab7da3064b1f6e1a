// A stable sort by layer and z, in linear time: keys are dealt by the top bits of their own range.
#include "loops.h"

#define FEW 24       // keys, which are left to insertion
#define MOST_BITS 11 // of a digit
#define BLOCK 256
#define VIEW_SHIFT 48 // as in viewing.py

// A sprite's index in the low half, and the two digits that it is being dealt by in the high half.
typedef uint64_t Entry;

// A whole number that is ordered as `z` is.
static inline uint64_t key_of(double z) {
    uint64_t bits;
    z += 0.0; // -0 and 0 are one depth
    memcpy(&bits, &z, sizeof bits);
    return bits ^ ((0 - (bits >> 63)) | (uint64_t)1 << 63);
}

static void insert(Entry *entries, Py_ssize_t count, const double *z) {
    for (Py_ssize_t next = 1; next < count; next++) {
        Entry entry = entries[next];
        Py_ssize_t at = next;
        for (; at && z[(uint32_t)entries[at - 1]] > z[(uint32_t)entry]; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

// Each level takes two digits off the range of the keys, so there are at most six.
static void deal(Entry *entries, Entry *spare, Py_ssize_t count, const double *z, uint32_t *ends) {
    if (count <= FEW) {
        insert(entries, count, z);
        return;
    }
    uint64_t low = UINT64_MAX, high = 0;
    for (Py_ssize_t at = 0; at < count; at++) {
        uint64_t key = spare[at] = key_of(z[(uint32_t)entries[at]]);
        low = key < low ? key : low;
        high = key > high ? key : high;
    }
    if (low == high)
        return;
    int bits = 6, shift = 0;
    while (bits < MOST_BITS && (1 << bits) < count)
        bits++;
    while ((high - low) >> shift >> 2 * bits)
        shift++;
    uint32_t digits = 1u << bits, *upper_ends = ends + digits, total = 0, upper_total = 0;
    memset(ends, 0, 2 * digits * sizeof *ends);
    for (Py_ssize_t at = 0; at < count; at++) {
        uint64_t top = (spare[at] - low) >> shift, lower = top & (digits - 1), upper = top >> bits;
        entries[at] = upper << 48 | lower << 32 | (uint32_t)entries[at];
        ends[lower]++, upper_ends[upper]++;
    }
    for (uint32_t digit = 0; digit < digits; digit++) {
        uint32_t size = ends[digit], upper_size = upper_ends[digit];
        ends[digit] = total, upper_ends[digit] = upper_total;
        total += size, upper_total += upper_size;
    }
    for (Py_ssize_t at = 0; at < count; at++)
        spare[ends[(uint16_t)(entries[at] >> 32)]++] = entries[at];
    for (Py_ssize_t at = 0; at < count; at++)
        entries[upper_ends[spare[at] >> 48]++] = spare[at];
    for (Py_ssize_t start = 0, stop; shift && start < count; start = stop) {
        for (stop = start + 1; stop < count && entries[stop] >> 32 == entries[start] >> 32;)
            stop++;
        if (stop - start > 1)
            deal(entries + start, spare, stop - start, z, ends);
    }
}

static bool in_order(const double *z, const double *layers, Py_ssize_t count) {
    for (Py_ssize_t start = 0; start + 1 < count; start += BLOCK) {
        Py_ssize_t size = count - 1 - start < BLOCK ? count - 1 - start : BLOCK;
        // A block at one place is the usual case, and memcmp is the quickest to tell.
        if (!memcmp(z + start, z + start + 1, size * sizeof *z) &&
            !memcmp(layers + start, layers + start + 1, size * sizeof *layers))
            continue;
        for (Py_ssize_t at = start; at < start + size; at++)
            if (layers[at + 1] == layers[at] ? z[at + 1] < z[at] : layers[at + 1] < layers[at])
                return false;
    }
    return true;
}

// Lists the sprites layer by layer, and notes where each layer ends.
WIDE static void by_layer(Entry *entries, const double *layers, Py_ssize_t count, Py_ssize_t *stops) {
    Py_ssize_t back = 0, front = 0, falls = 0;
    for (Py_ssize_t at = 0; at < count; at++)
        back += layers[at]<1, front += layers[at]> 1;
    for (Py_ssize_t at = 1; at < count; at++)
        falls += layers[at] < layers[at - 1];
    Py_ssize_t next[LAYERS] = {0, back, count - front};
    stops[0] = next[1], stops[1] = next[2], stops[2] = count;
    if (falls)
        for (Py_ssize_t at = 0; at < count; at++)
            entries[next[1 + (layers[at] > 1) - (layers[at] < 1)]++] = (Entry)at;
    else
        for (Py_ssize_t at = 0; at < count; at++)
            entries[at] = (Entry)at;
}

// Gives the sprites in drawing order, for the caller to free, or raises.
static Entry *sort(const double *z, const double *layers, Py_ssize_t count) {
    Entry *entries = PyMem_Malloc(2 * count * sizeof(Entry) + (2 * sizeof(uint32_t) << MOST_BITS));
    if (!entries)
        return (Entry *)PyErr_NoMemory();
    Py_ssize_t stops[LAYERS];
    by_layer(entries, layers, count, stops);
    for (Py_ssize_t layer = 0, start = 0; layer < LAYERS; start = stops[layer++])
        deal(entries + start, entries + count, stops[layer] - start, z, (uint32_t *)(entries + 2 * count));
    return entries;
}

static inline bool starts_run(const double *z, const double *layers, Py_ssize_t at) {
    return (z[at] != z[at - 1]) | (layers[at] != layers[at - 1]);
}

WIDE static Py_ssize_t count_runs(const double *z, const double *layers, Py_ssize_t count) {
    Py_ssize_t runs = 1;
    for (Py_ssize_t at = 1; at < count; at++)
        runs += starts_run(z, layers, at);
    return runs;
}

// The same, by sorting runs of sprites that share their keys, as the parts of a character or a text do.
static Entry *sort_runs(const double *z, const double *layers, Py_ssize_t count, Py_ssize_t runs) {
    Entry *entries = PyMem_Malloc((count + 3 * runs + 1) * sizeof(Entry));
    if (!entries)
        return (Entry *)PyErr_NoMemory();
    Entry *firsts = entries + count;
    double *own_z = (double *)(firsts + runs + 1), *own_layers = own_z + runs;
    firsts[0] = 0;
    for (Py_ssize_t at = 1, run = 1; at < count; at++)
        firsts[run] = (Entry)at, run += starts_run(z, layers, at);
    firsts[runs] = (Entry)count;
    for (Py_ssize_t run = 0; run < runs; run++)
        own_z[run] = z[firsts[run]], own_layers[run] = layers[firsts[run]];
    Entry *order = sort(own_z, own_layers, runs), *next = entries;
    if (!order) {
        PyMem_Free(entries);
        return NULL;
    }
    for (Py_ssize_t at = 0; at < runs; at++)
        for (Entry *run = firsts + (uint32_t)order[at], sprite = run[0], stop = run[1]; sprite < stop;)
            *next++ = sprite++;
    PyMem_Free(order);
    return entries;
}

// Sets `order` to NULL if the sprites are in order as submitted.
static bool arrange(const double *z, const double *layers, Py_ssize_t count, Entry **order) {
    *order = NULL;
    if (in_order(z, layers, count))
        return true;
    if (!require(count < INT32_MAX / 64))
        return false;
    Py_ssize_t runs = count_runs(z, layers, count);
    return (*order = runs < count / 3 ? sort_runs(z, layers, count, runs) : sort(z, layers, count));
}

static bool repeats(const Table *table, Py_ssize_t first, Py_ssize_t last, Py_ssize_t count,
                    PyObject *bytes) {
    Py_ssize_t size = count * sizeof(uint64_t);
    bool same = PyBytes_Size(bytes) == (last - first) * size;
    for (Py_ssize_t row = first; same && row < last; row++)
        same = !memcmp(row_of(table, row), PyBytes_AsString(bytes) + (row - first) * size, size);
    return same;
}

// Four at a time, which takes a third less.
static void gather(uint64_t *restrict to, const uint64_t *restrict from, const Entry *restrict order,
                   Py_ssize_t count) {
    Py_ssize_t at = 0;
    for (; at + 4 <= count; at += 4)
        for (int step = 0; step < 4; step++)
            to[at + step] = from[(uint32_t)order[at + step]];
    for (; at < count; at++)
        to[at] = from[(uint32_t)order[at]];
}

// Some rows in drawing order: `earlier` itself, if they are seen to equal it.
static PyObject *packed(const Table *table, Py_ssize_t first, Py_ssize_t last, Py_ssize_t count,
                        const Entry *order, PyObject *earlier) {
    if (!order && earlier && repeats(table, first, last, count, earlier))
        return Py_NewRef(earlier);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (last - first) * count * sizeof(uint64_t));
    for (Py_ssize_t row = first; bytes && row < last; row++) {
        const uint64_t *from = row_of(table, row);
        uint64_t *to = (uint64_t *)PyBytes_AsString(bytes) + (row - first) * count;
        // Anchors, axes and opacities are often the same for all, and then need no gathering.
        if (!order || !memcmp(from, from + 1, (count - 1) * sizeof *from))
            memcpy(to, from, count * sizeof *to);
        else
            gather(to, from, order, count);
    }
    return bytes;
}

// Adds `step` times the number of its view to each sprite's id.
static bool number_views(uint64_t *ids, Py_ssize_t count, PyObject *cuts, uint64_t step) {
    for (Py_ssize_t cut = PyList_Size(cuts), stop = count, start, number; cut--; stop = start) {
        PyObject *pair = PyList_GetItem(cuts, cut);
        if (!require(PyTuple_Check(pair) && Py_SIZE(pair) == 2))
            return false;
        start = PyLong_AsSsize_t(PyTuple_GetItem(pair, 0));
        number = PyLong_AsSsize_t(PyTuple_GetItem(pair, 1));
        if (!require(start >= 0 && start <= stop && number >= 0))
            return false;
        for (Py_ssize_t at = start; number && at < stop; at++)
            ids[at] += step * number;
    }
    return true;
}

enum { TABLE, COUNT, DEPTH, CUTS, LAST_POSE, LAST_LOOKS, ARGUMENTS };

// Reads the first three arguments, and finds the order. Close the table and free the order either way.
static bool open_queue(PyObject *const *args, Table *table, Py_ssize_t *count, Py_ssize_t *depth,
                       Entry **order) {
    *count = PyLong_AsSsize_t(args[COUNT]), *depth = PyLong_AsSsize_t(args[DEPTH]);
    return require(*count >= 0 && *depth >= PLAIN && *depth <= CLIPPED) &&
           open_table(table, args[TABLE], sizeof(Pair), true) &&
           require(table->rows == QUEUED && *count <= table->columns) &&
           arrange(row_of(table, Z), row_of(table, LAYER), *count, order);
}

LOOP(ordered) {
    Table table = {0};
    Entry *order = NULL;
    PyObject *result = NULL;
    Py_ssize_t count, depth;
    if (require(nargs == CUTS) && open_queue(args, &table, &count, &depth, &order))
        result = packed(&table, POSITION, depth, count, order, NULL);
    PyMem_Free(order);
    close_table(&table);
    return result;
}

LOOP(snapshot) {
    const uint64_t view = (uint64_t)1 << VIEW_SHIFT;
    Table table = {0};
    Entry *order = NULL;
    PyObject *result = NULL;
    Py_ssize_t count, depth;
    if (require(nargs == ARGUMENTS && PyList_Check(args[CUTS]) && PyBytes_Check(args[LAST_POSE]) &&
                PyBytes_Check(args[LAST_LOOKS])) &&
        open_queue(args, &table, &count, &depth, &order) &&
        number_views(row_of(&table, IMAGE), count, args[CUTS], view)) {
        const double *layers = row_of(&table, LAYER);
        Py_ssize_t before = count;
        while (before && layers[order ? (uint32_t)order[before - 1] : before - 1] == INTERFACE)
            before--;
        PyObject *pose = packed(&table, POSITION, IMAGE, count, order, args[LAST_POSE]);
        PyObject *looks = pose ? packed(&table, IMAGE, depth, count, order, args[LAST_LOOKS]) : NULL;
        number_views(row_of(&table, IMAGE), count, args[CUTS], 0 - view);
        result = Py_BuildValue("NNn", pose, looks, before);
    }
    PyMem_Free(order);
    close_table(&table);
    return result;
}
