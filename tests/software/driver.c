// Runs the kernel with no Python, so that an emulator can: scenes on standard input, and pictures out.

#include <stdio.h>
#include <stdlib.h>

#include "kernel.h"

void share_out(Task *task, void *context, int count, int threads) {
    for (int number = 0; number < count; number++)
        task(context, number);
}

static void *take(size_t bytes) {
    void *data = malloc(bytes);
    if (fread(data, 1, bytes, stdin) != bytes)
        exit(0);
    return data;
}

static int number(void) { return *(int *)take(sizeof(int)); }

int main(void) {
    for (;;) {
        int width = number(), height = number(), images = number(), count = number(), nearest = number();
        Texture **textures = malloc(images * sizeof *textures);
        for (int id = 0; id < images; id++) {
            int across = number(), down = number();
            textures[id] = new_texture(take(4 * across * down), across, down, 1, false);
            textures[id]->nearest = nearest;
        }
        Job job = {.canvas = {calloc(height, 4 * (width + MAX_LANES)), width, height, width + MAX_LANES},
                   .patch = {0, 0, width, height},
                   .ground_color = 0xFF000000,
                   .sprites = malloc(count * sizeof(Sprite)),
                   .count = count,
                   .draw_tile = draw_tile_neon,
                   .threads = 1};
        Scene *scene = &job.scene;
        scene->count = count, scene->scale_x = scene->scale_y = 1;
        scene->ids = take(8 * count), scene->pose = take(24 * count), scene->anchors = take(8 * count);
        scene->tints = take(16 * count), scene->styles = take(16 * count), scene->clips = take(16 * count);
        for (int index = 0; index < count; index++)
            job.sprites[index] = (Sprite){textures[scene->ids[index]], index};
        run_job(&job);
        for (int y = 0; y < height; y++)
            fwrite(job.canvas.pixels + y * job.canvas.stride, 4, width, stdout);
    }
}
