// Turns particles into sprites. The columns are those of art/drifting.py.
#include "loops.h"

typedef struct {
    double radius_squared, bearing, speed, heading, life, spin, scale, angle;
    double x, y, born, z, picture, gravity, drag, growth, blend, color[4], color_change[4];
} Particle;

static inline Pair towards(double degrees) {
    return direction(fabs(degrees) < MOST_DEGREES ? degrees : isfinite(degrees) ? fmod(degrees, 360) : 0);
}

static void put(const Table *sprites, Py_ssize_t column, const Particle *own, double age) {
    double spent = age / own->life, size = own->scale * (1 + own->growth * spent);
    double away = sqrt(own->radius_squared), coasted = -expm1(-own->drag * age) / own->drag * own->speed;
    Pair bearing = towards(own->bearing), heading = towards(own->heading);
    Pair turn = towards(own->angle + own->spin * age);
    float color[4];
    for (int channel = 0; channel < 4; channel++)
        color[channel] = (float)(own->color[channel] + own->color_change[channel] * spent * spent);
    double x = own->x + away * bearing.x + coasted * heading.x;
    double y = own->y + away * bearing.y + coasted * heading.y + 0.5 * own->gravity * age * age;
    Pair across = {(float)(turn.x * size), (float)(turn.y * size)};
    Pair cells[STYLED] = {
        [POSITION] = {(float)x, (float)y},  [AXIS_X] = across,
        [AXIS_Y] = {-across.y, across.x},   [ANCHOR] = {0.5f, 0.5f},
        [RED_GREEN] = {color[0], color[1]}, [BLUE_ALPHA] = {color[2], color[3]},
        [STYLE] = {(float)own->blend, 0},
    };
    for (int row = 0; row < STYLED; row++)
        ((Pair *)row_of(sprites, row))[column] = cells[row];
    ((double *)row_of(sprites, Z))[column] = own->z;
}

LOOP(drift) {
    Table sprites = {0}, live = {0}, images = {0};
    double now = 0, layer = 0;
    bool sound = require(nargs == 5) && open_table(&sprites, args[0], sizeof(Pair), true) &&
                 open_table(&live, args[1], sizeof(double), false) &&
                 open_table(&images, args[2], sizeof(int64_t), false) &&
                 require(read_number(args[3], &now) && read_whole(args[4], &layer) &&
                         sprites.rows == QUEUED && live.rows <= sprites.columns &&
                         live.columns == sizeof(Particle) / sizeof(double) && images.rows == 1);
    Py_ssize_t count = 0;
    for (Py_ssize_t index = 0; sound && index < live.rows; index++) {
        const Particle *own = row_of(&live, index);
        sound = require(own->picture >= 0 && own->picture < (double)images.columns);
        if (sound && own->born <= now) {
            put(&sprites, count, own, now - own->born);
            ((int64_t *)row_of(&sprites, IMAGE))[count] =
                ((int64_t *)images.view.buf)[(Py_ssize_t)own->picture];
            ((double *)row_of(&sprites, LAYER))[count++] = layer;
        }
    }
    close_table(&sprites);
    close_table(&live);
    close_table(&images);
    return sound ? PyLong_FromSsize_t(count) : NULL;
}
