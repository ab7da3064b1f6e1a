// A stable sort by layer and z, in linear time: each pass deals the keys into buckets over their own range.
#include "loops.h"

#define FEW 24       // keys, which are left to insertion
#define MOST_BITS 12 // of a bucket's number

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

// Sorts all but stretches of FEW. Each level takes at least 6 bits off the range, so there are at most 11.
static void deal(Entry *entries, Entry *spare, Py_ssize_t count, uint32_t *ends) {
    uint64_t low = UINT64_MAX, high = 0;
    for (Py_ssize_t at = 0; at < count; at++) {
        low = entries[at].key < low ? entries[at].key : low;
        high = entries[at].key > high ? entries[at].key : high;
    }
    if (count <= FEW || low == high)
        return;
    int bits = 6, shift = 0;
    while (bits < MOST_BITS && (1 << bits) < 2 * count)
        bits++;
    while ((high - low) >> shift >> bits)
        shift++;
    size_t buckets = (size_t)((high - low) >> shift) + 1;
    memset(ends, 0, buckets * sizeof *ends);
    for (Py_ssize_t at = 0; at < count; at++)
        ends[(entries[at].key - low) >> shift]++;
    uint32_t total = 0, most = 0;
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        uint32_t size = ends[bucket];
        ends[bucket] = total;
        total += size;
        most = size > most ? size : most;
    }
    for (Py_ssize_t at = 0; at < count; at++)
        spare[ends[(entries[at].key - low) >> shift]++] = entries[at];
    memcpy(entries, spare, count * sizeof *entries);
    uint32_t start = 0;
    for (size_t bucket = 0; most > FEW && bucket < buckets; start = ends[bucket++])
        if (ends[bucket] - start > FEW)
            deal(entries + start, spare, ends[bucket] - start, ends + buckets);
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

static PyObject *sorted_indices(const double *z, const double *layers, Py_ssize_t count) {
    Entry *entries = PyMem_Malloc(2 * count * sizeof(Entry) + (11 * sizeof(uint32_t) << MOST_BITS));
    if (!entries)
        return PyErr_NoMemory();
    Py_ssize_t start = 0;
    for (int layer = 0; layer < LAYERS; layer++) {
        Py_ssize_t stop = start;
        for (Py_ssize_t at = 0; at < count; at++) { // without a branch, which layers at random would defeat
            entries[stop] = (Entry){key_of(z[at]), at};
            stop += layers[at] == layer;
        }
        deal(entries + start, entries + count, stop - start, (uint32_t *)(entries + 2 * count));
        insert(entries + start, stop - start);
        start = stop;
    }
    PyObject *result = require(start == count) ? PyBytes_FromStringAndSize(NULL, count * sizeof start) : NULL;
    Py_ssize_t *indices = result ? (Py_ssize_t *)PyBytes_AsString(result) : NULL;
    for (Py_ssize_t at = 0; indices && at < count; at++)
        indices[at] = entries[at].index;
    PyMem_Free(entries);
    return result;
}

LOOP(sort) {
    Table keys = {0};
    PyObject *result = NULL;
    if (require(nargs == 1) && open_table(&keys, args[0], sizeof(double), false) &&
        require(keys.rows == 2 && keys.columns < INT32_MAX)) {
        const double *z = row_of(&keys, 0), *layers = row_of(&keys, 1);
        Py_ssize_t count = keys.columns, at = 1;
        while (at < count &&
               (layers[at] == layers[at - 1] ? z[at] >= z[at - 1] : layers[at] > layers[at - 1]))
            at++;
        result = at >= count ? Py_NewRef(Py_None) : sorted_indices(z, layers, count);
    }
    close_table(&keys);
    return result;
}
