// Draws a job band by band. No two bands share a pixel, so their threads need no lock.

#include <stdlib.h>
#include <string.h>

#include "kernel.h"

// In pixels drawn: what waking a thread and setting up a sprite cost. And how many are copied for one.
enum { PIXELS_A_THREAD = 100000, PIXELS_A_SPRITE = 100, PIXELS_A_COPY = 4 };

typedef struct {
    const Job *job;
    Box *bounds; // of each sprite; all zero unless it reaches into the patch
} Work;

static int area(Box box) { return is_empty(box) ? 0 : (box.right - box.left) * (box.bottom - box.top); }

static void lay_ground(const Job *job, Box box) {
    size_t width = (size_t)(box.right - box.left);
    uint32_t color = job->ground_color;
    for (int y = box.top; y < box.bottom; y++) {
        size_t offset = (size_t)y * job->canvas.stride + box.left;
        uint32_t *row = job->canvas.pixels + offset;
        if (job->ground)
            memmove(row, job->ground + offset, width * sizeof *row);
        else if (y > box.top) // the C library has wider stores than this file is compiled for
            memcpy(row, row - job->canvas.stride, width * sizeof *row);
        else
            for (size_t x = 0; x < width; x++)
                row[x] = color;
    }
}

static void draw_band(void *context, int number) {
    const Job *job = ((Work *)context)->job;
    const Box *bounds = ((Work *)context)->bounds;
    int top = (job->patch.top / BAND_ROWS + number) * BAND_ROWS;
    Box band = {0, (int16_t)top, (int16_t)job->canvas.width, (int16_t)(top + BAND_ROWS)},
        part = overlap(band, job->patch);
    if (!job->count || area(overlap(bounds[0], part)) < area(part) ||
        !sprite_is_solid(&job->scene, job->sprites[0]))
        lay_ground(job, part);

    enum { SIFTED = 256 };
    for (size_t first = 0; first < job->count; first += SIFTED) {
        size_t found[SIFTED], count = 0;
        for (size_t at = first; at < MIN(first + SIFTED, job->count); at++) { // a branch would be a guess
            found[count] = at;
            count += (bounds[at].top < part.bottom) & (bounds[at].bottom > part.top);
        }
        for (size_t at = 0; at < count; at++)
            draw_sprite(job, job->sprites[found[at]], overlap(bounds[found[at]], band));
    }
}

bool run_job(const Job *job) {
    if (is_empty(job->patch))
        return true;
    Work work = {job, malloc((job->count + 1) * sizeof(Box))};
    if (!work.bounds)
        return false;
    int64_t effort = area(job->patch) / PIXELS_A_COPY;
    for (size_t at = 0; at < job->count; at++) {
        Box bounds = sprite_bounds(&job->scene, job->sprites[at]);
        int pixels = area(overlap(bounds, job->patch));
        work.bounds[at] = pixels ? bounds : (Box){0};
        effort += pixels ? pixels + PIXELS_A_SPRITE : 0;
    }
    int bands = (job->patch.bottom - 1) / BAND_ROWS - job->patch.top / BAND_ROWS + 1;
    share_out(draw_band, &work, bands, (int)CLAMP(effort / PIXELS_A_THREAD, 1, job->threads));
    free(work.bounds);
    return true;
}
