// A stable sort by layer and z, in linear time: keys are dealt by the top bits of their own range.
#include "loops.h"

#define FEW 24       // keys, which are left to insertion
#define MOST_BITS 11 // of a digit
#define BLOCK 256

typedef struct {
    uint64_t key;
    Py_ssize_t index;
} Entry;

// A whole number that is ordered as `z` is.
static inline uint64_t key_of(double z) {
    uint64_t bits;
    z += 0.0; // -0 and 0 are one depth
    memcpy(&bits, &z, sizeof bits);
    return bits ^ ((0 - (bits >> 63)) | (uint64_t)1 << 63);
}

// Sorts all but stretches of FEW. Each level takes two digits off the range, so there are at most six.
static void deal(Entry *entries, Entry *spare, Py_ssize_t count, uint32_t *ends) {
    uint64_t low = UINT64_MAX, high = 0;
    for (Py_ssize_t at = 0; at < count; at++) {
        low = entries[at].key < low ? entries[at].key : low;
        high = entries[at].key > high ? entries[at].key : high;
    }
    if (count <= FEW || low == high)
        return;
    int bits = 6, shift = 0;
    while (bits < MOST_BITS && (1 << bits) < count)
        bits++;
    while ((high - low) >> shift >> 2 * bits)
        shift++;
    uint32_t digits = 1u << bits, *upper_ends = ends + digits, total = 0, upper_total = 0;
    memset(ends, 0, 2 * digits * sizeof *ends);
    for (Py_ssize_t at = 0; at < count; at++) {
        uint64_t top = (entries[at].key - low) >> shift;
        ends[top & (digits - 1)]++, upper_ends[top >> bits]++;
    }
    for (uint32_t digit = 0; digit < digits; digit++) {
        uint32_t size = ends[digit], upper_size = upper_ends[digit];
        ends[digit] = total, upper_ends[digit] = upper_total;
        total += size, upper_total += upper_size;
    }
    for (Py_ssize_t at = 0; at < count; at++)
        spare[ends[(entries[at].key - low) >> shift & (digits - 1)]++] = entries[at];
    for (Py_ssize_t at = 0; at < count; at++)
        entries[upper_ends[(spare[at].key - low) >> shift >> bits]++] = spare[at];
    for (Py_ssize_t start = 0, stop; shift && start + FEW < count; start = stop) {
        uint64_t top = (entries[start].key - low) >> shift;
        stop = start + 1;
        if ((entries[start + FEW].key - low) >> shift != top)
            continue;
        while (stop < count && (entries[stop].key - low) >> shift == top)
            stop++;
        deal(entries + start, spare, stop - start, ends);
    }
}

static void insert(Entry *entries, Py_ssize_t count) {
    for (Py_ssize_t next = 1; next < count; next++) {
        Entry entry = entries[next];
        Py_ssize_t at = next;
        for (; at && entries[at - 1].key > entry.key; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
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

// Sets `order` to the sprites in drawing order, for the caller to free, or to NULL if that is as submitted.
static bool arrange(const double *z, const double *layers, Py_ssize_t count, Entry **order) {
    Py_ssize_t at, start = 0;
    *order = NULL;
    if (in_order(z, layers, count))
        return true;
    if (!require(count < INT32_MAX / 64))
        return false;
    Entry *entries = *order = PyMem_Malloc(2 * count * sizeof(Entry) + (2 * sizeof(uint32_t) << MOST_BITS));
    if (!entries)
        return PyErr_NoMemory();
    for (int layer = 0; layer < LAYERS && start < count; layer++) {
        Py_ssize_t stop = start;
        for (at = 0; at < count && layers[at] != layer;)
            at++;
        for (; at < count; at++) { // without a branch, which layers at random would defeat
            entries[stop] = (Entry){key_of(z[at]), at};
            stop += layers[at] == layer;
        }
        deal(entries + start, entries + count, stop - start, (uint32_t *)(entries + 2 * count));
        insert(entries + start, stop - start);
        start = stop;
    }
    return require(start == count);
}

static PyObject *packed(const Table *table, Py_ssize_t first, Py_ssize_t last, Py_ssize_t count,
                        const Entry *order) {
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (last - first) * count * sizeof(uint64_t));
    for (Py_ssize_t row = first; bytes && row < last; row++) {
        const uint64_t *from = row_of(table, row);
        uint64_t *to = (uint64_t *)PyBytes_AsString(bytes) + (row - first) * count;
        if (!order)
            memcpy(to, from, count * sizeof *to);
        for (Py_ssize_t at = 0; order && at < count; at++)
            to[at] = from[order[at].index];
    }
    return bytes;
}

static bool repeats(const Table *table, Py_ssize_t depth, Py_ssize_t count, PyObject *looks) {
    Py_ssize_t size = count * sizeof(uint64_t);
    bool same = PyBytes_Size(looks) == (depth - IMAGE) * size;
    for (Py_ssize_t row = IMAGE; same && row < depth; row++)
        same = !memcmp(row_of(table, row), PyBytes_AsString(looks) + (row - IMAGE) * size, size);
    return same;
}

LOOP(snapshot) {
    Table table = {0};
    Entry *order = NULL;
    PyObject *result = NULL;
    if (!require(nargs == 4 && PyBytes_Check(args[3])))
        return NULL;
    Py_ssize_t count = PyLong_AsSsize_t(args[1]), depth = PyLong_AsSsize_t(args[2]);
    if (require(count >= 0 && depth >= PLAIN && depth <= CLIPPED) &&
        open_table(&table, args[0], sizeof(Pair), false) &&
        require(table.rows == QUEUED && count <= table.columns) &&
        arrange(row_of(&table, Z), row_of(&table, LAYER), count, &order)) {
        const double *layers = row_of(&table, LAYER);
        Py_ssize_t before = count;
        while (before && layers[order ? order[before - 1].index : before - 1] == INTERFACE)
            before--;
        PyObject *pose = packed(&table, POSITION, IMAGE, count, order);
        bool same = !order && repeats(&table, depth, count, args[3]);
        if (pose)
            result = Py_BuildValue(
                "NNn", pose, same ? Py_NewRef(args[3]) : packed(&table, IMAGE, depth, count, order), before);
    }
    PyMem_Free(order);
    close_table(&table);
    return result;
}
