// Loops over an image's pixels.
#include "loops.h"

// As in images.py, red and blue are multiplied together.
WIDE static void premultiply_row(uint32_t *restrict to, const uint32_t *restrict from, Py_ssize_t count) {
    for (Py_ssize_t at = 0; at < count; at++) {
        uint32_t word = from[at], alpha = word >> 24;
        uint32_t red_blue = (word & 0xFF00FF) * alpha + 0x800080, green = (word >> 8 & 0xFF) * alpha + 0x80;
        red_blue += red_blue >> 8 & 0xFF00FF;
        green += green >> 8;
        to[at] = (red_blue >> 8 & 0xFF00FF) | (green & 0xFF00) | alpha << 24;
    }
}

LOOP(premultiply) {
    enum { OUT, WORDS, TABLES };
    Table given[TABLES];
    if (open_tables(given, args, nargs, "44") && has_shape(given + WORDS, 1, given[OUT].columns) &&
        require(given[OUT].rows == 1))
        premultiply_row(row_of(given + OUT, 0), row_of(given + WORDS, 0), given[OUT].columns);
    return close_tables(given, TABLES);
}
