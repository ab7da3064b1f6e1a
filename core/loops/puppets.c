// Turns characters into the sprites of their visible parts. The records are those of art/posing.py.
#include "loops.h"

#define FAINTEST (1.0f / 512)

typedef struct {
    int64_t first_pose, steps, first_part, parts, parts_a_step, loop;
    double rate;
} Clip;

typedef struct {
    int64_t image;
    Pair anchor;
    int64_t tested, needed, add;
} Part;

typedef struct {
    Pair at, across, down, opacity;
} Pose;

typedef struct {
    double seconds;
    int64_t clip, flags;
    double z;
    Pair position;
    float layer, rotation;
    Pair scale, red_green, blue_alpha, effects;
} Actor;

typedef struct {
    Table sprites, clips, parts, poses, actors, boxes;
} Tables;

static inline Pair between(Pair from, Pair to, float part) {
    return (Pair){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
}

// Gives the count of sprites with this actor's, or -1 if a record points outside a table.
static Py_ssize_t add_actor(const Tables *tables, Py_ssize_t index, Py_ssize_t count) {
    const Actor *actor = (const Actor *)tables->actors.view.buf + index;
    if (actor->clip < 0 || actor->clip >= tables->clips.columns || !isfinite(actor->rotation))
        return -1;
    const Clip *clip = (const Clip *)tables->clips.view.buf + actor->clip;
    double steps = (double)clip->steps, progress = actor->seconds * clip->rate;
    if (clip->loop) {
        progress = fmod(progress, steps);
        progress += progress < 0 ? steps : 0;
    }
    progress = progress > 0 ? fmin(progress, steps) : 0;
    int64_t step = progress < steps ? (int64_t)progress : clip->steps - 1;
    int64_t first_part = clip->first_part + step * clip->parts_a_step;
    int64_t first_pose = clip->first_pose + step * clip->parts;
    if (first_part < 0 || first_part + clip->parts > tables->parts.columns || first_pose < 0 ||
        first_pose + 2 * clip->parts > tables->poses.rows || count + clip->parts > tables->sprites.columns)
        return -1;

    const Part *part = (const Part *)tables->parts.view.buf + first_part;
    const Pose *now = (const Pose *)tables->poses.view.buf + first_pose, *next = now + clip->parts;
    float late = (float)(progress - (double)step);
    Pair turn = direction(fmod(actor->rotation, 360));
    Pair across = {turn.x * actor->scale.x, turn.y * actor->scale.x};
    Pair down = {-turn.y * actor->scale.y, turn.x * actor->scale.y};
    Pair *rows[QUEUED];
    for (int row = 0; row < QUEUED; row++)
        rows[row] = row_of(&tables->sprites, row);
    Py_ssize_t start = count;
    for (int64_t left = clip->parts; left > 0; left--, part++, now++, next++) {
        if ((actor->flags & part->tested) != part->needed)
            continue;
        float opacity = between(now->opacity, next->opacity, late).x;
        if (!(opacity > FAINTEST))
            continue;
        Pair at = mapped(between(now->at, next->at, late), across, down);
        rows[POSITION][count] = (Pair){at.x + actor->position.x, at.y + actor->position.y};
        rows[AXIS_X][count] = mapped(between(now->across, next->across, late), across, down);
        rows[AXIS_Y][count] = mapped(between(now->down, next->down, late), across, down);
        ((int64_t *)rows[IMAGE])[count] = part->image;
        rows[ANCHOR][count] = part->anchor;
        rows[BLUE_ALPHA][count] = (Pair){actor->blue_alpha.x, actor->blue_alpha.y * opacity};
        rows[STYLE][count++] = (Pair){(float)part->add, 0};
    }
    for (Py_ssize_t column = start; column < count; column++) {
        rows[RED_GREEN][column] = actor->red_green;
        rows[EFFECTS][column] = actor->effects;
        ((double *)rows[Z])[column] = actor->z;
        ((double *)rows[LAYER])[column] = actor->layer;
        for (int edge = 0; edge < tables->boxes.rows; edge++)
            rows[CLIP_LOW + edge][column] = ((const Pair *)row_of(&tables->boxes, edge))[index];
    }
    return count;
}

LOOP(pose) {
    Tables tables = {0};
    bool sound = require(nargs == 6) && open_table(&tables.sprites, args[0], sizeof(Pair), true) &&
                 open_table(&tables.clips, args[1], sizeof(Clip), false) &&
                 open_table(&tables.parts, args[2], sizeof(Part), false) &&
                 open_table(&tables.poses, args[3], sizeof(Pair), false) &&
                 open_table(&tables.actors, args[4], sizeof(Actor), false) &&
                 (args[5] == Py_None ||
                  (open_table(&tables.boxes, args[5], sizeof(Pair), false) &&
                   require(tables.boxes.rows == 2 && tables.boxes.columns == tables.actors.columns))) &&
                 require(tables.sprites.rows == QUEUED && tables.clips.rows == 1 && tables.parts.rows == 1 &&
                         tables.actors.rows == 1 && tables.poses.columns == 4 &&
                         PyBuffer_IsContiguous(&tables.poses.view, 'C'));
    Py_ssize_t count = 0;
    for (Py_ssize_t index = 0; sound && index < tables.actors.columns; index++)
        sound = require((count = add_actor(&tables, index, count)) >= 0);
    Table *opened[] = {&tables.sprites, &tables.clips,  &tables.parts,
                       &tables.poses,   &tables.actors, &tables.boxes};
    for (size_t at = 0; at < sizeof opened / sizeof *opened; at++)
        close_table(opened[at]);
    return sound ? PyLong_FromSsize_t(count) : NULL;
}
