// What the parts of the kernel share. A frame is cut into bands of rows, which threads take in turn; a
// sprite's part of a band is cut into tiles; and a tile is drawn row by row, several pixels at once.
//
// A pixel is four bytes with premultiplied alpha last. Only `Scene.bgra` knows the order of the others.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define X86
#elif defined(__aarch64__) || defined(_M_ARM64)
#define ARM
#else
#error "the software backend needs a 64-bit x86 or Arm processor"
#endif

#ifdef _MSC_VER
#define ALWAYS_INLINE static __forceinline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high) // NaN gives `low`

enum {
    MAX_SIDE = 32000,  // coordinates fit in 16 bits
    MAX_LANES = 8,     // pixels in the widest vector
    BAND_ROWS = 64,    // a band stays in the cache while all its sprites are drawn
    TILE_WIDTH = 256,  // steps of 16.16 bits stay true this far
    BORDER = 2,        // texels round a texture: one for the filter, and one for rounding
    WEIGHTS = 128,     // steps from one texel to the next that the filter tells apart
    MOST_SQUEEZED = 2, // rows of texels to a row of pixels, up to which filtering every row pays
    SLABS = 4,
};

// A pixel is covered if the point this far right of and below its centre is. Edges often lie on centres, and
// there the rounding of floats would let two neighbours both take a pixel, or both leave it.
#define NUDGE (1.0 / 1024)

enum { BLEND_NORMAL, BLEND_ADD, BLEND_MULTIPLY };

typedef struct {
    int16_t left, top, right, bottom;
} Box;

static inline bool is_empty(Box box) { return (box.left >= box.right) | (box.top >= box.bottom); }

static inline Box overlap(Box a, Box b) {
    return (Box){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right), MIN(a.bottom, b.bottom)};
}

// The part of an image that is not clear, inside a border that makes clamping free.
typedef struct {
    int image_width, image_height;
    double unit;       // the size of its pixels
    int width, height; // of `texels`
    int left, top;     // where they start in the image
    bool opaque, nearest;
    // The octagon outside which the image draws nothing: bounds on u, v, u + v and u - v, in its pixels.
    float low[SLABS], high[SLABS];
    uint32_t texels[]; // and MAX_LANES more, so that a vector can be loaded at any of them
} Texture;

Texture *new_texture(const uint8_t *straight_rgba, int width, int height, double density, bool bgra);
size_t texture_bytes(const Texture *texture);

// Each row is followed by MAX_LANES spare pixels, so that a vector can be written at any pixel.
typedef struct {
    uint32_t *pixels;
    int width, height, stride;
} Canvas;

Texture *copy_canvas(Canvas canvas, double density);

typedef struct {
    float x, y;
} Pair;

// A frame's arrays, as docs/backends.md describes them. The last three are NULL if no sprite uses them.
typedef struct {
    size_t count;
    double scale_x, scale_y;
    bool bgra;
    const int64_t *ids;
    const Pair *pose, *anchors, *tints, *styles, *clips;
} Scene;

// How a tile gets its texels, and what it does to their colour, each from the cheapest up.
typedef enum {
    ALIGNED, // moved by whole pixels
    SHIFTED, // moved by any distance
    SCALED,  // also stretched or flipped
    WARPED,  // also turned or skewed
} Sampling;
typedef enum { PLAIN, TINTED, MIXED } Shading;

// Each channel is scaled by its `own` factor. If MIXED, red, green and blue then gain the sum of the old
// channels times `shared`, which is how grey and flash work, and all are multiplied by `gain`.
typedef struct {
    Shading shading;
    bool multiplies;
    int16_t own[4], shared[4]; // of 32768
    int16_t gain;              // a power of two that brings a bright colour's factors within 1
} Paint;

// A quantity that is linear over a plane.
typedef struct {
    double at_origin, across, down;
} Ramp;

// A piece of one sprite. Its x and y count from `origin`, which does not depend on what is being redrawn.
typedef struct {
    const Texture *texture;
    const Paint *paint;
    Sampling sampling;
    uint32_t *origin;
    int stride;
    Box box; // what to draw
    // Where in the texture pixel (0, 0) samples, and the steps for x and y: 16.16 bits, modulo 2^32.
    uint32_t u, v, u_across, v_across, u_down, v_down;
    Ramp exact_u, exact_v; // the same for a nearest texture, from its corner: an error would change texels
    // If WARPED, row y covers each x from every `starts + y * slopes` up to any `stops + y * slopes`.
    float starts[SLABS], stops[SLABS], slopes[SLABS];
} Tile;

typedef void DrawTile(const Tile *tile);
DrawTile draw_tile_avx2, draw_tile_sse2, draw_tile_neon;
bool has_avx2(void);

// One of a scene's sprites that is to be drawn.
typedef struct {
    const Texture *texture;
    size_t index;
} Sprite;

// From an image's pixels to the canvas's.
typedef struct {
    Ramp x, y;
    double determinant;
} Transform;

Transform sprite_transform(const Scene *scene, Sprite sprite);
Box sprite_bounds(const Scene *scene, Sprite sprite);
bool sprite_is_solid(const Scene *scene, Sprite sprite); // whether it hides all within its bounds
void sprite_paint(const Scene *scene, Sprite sprite, Paint *paint);

// The patch is covered with its ground, and then the sprites are drawn in it.
typedef struct {
    Canvas canvas;
    Box patch;
    const uint32_t *ground; // laid out as the canvas is; NULL for `ground_color`
    uint32_t ground_color;
    Scene scene;
    Sprite *sprites;
    size_t count;
    DrawTile *draw_tile;
    int threads;
} Job;

void draw_sprite(const Job *job, Sprite sprite, Box in_band);
// Needs the GIL, and releases it meanwhile. False without memory.
bool run_job(const Job *job);

// Calls `task` with each number below `count`, on up to `threads` threads.
// Needs the GIL, and releases it meanwhile.
typedef void Task(void *context, int number);
void share_out(Task *task, void *context, int count, int threads);
enum { MAX_THREADS = 16 };
