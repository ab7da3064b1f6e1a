// Every sprite of every backend goes through this pair of shaders, written in GLSL ES 1.00.
// The preamble (backends/gl/programs.py) adapts them to the context and defines what a draw needs:
// WHOLE_QUADS, SNAPPED, VIEWED, PAGES, and each of TINTED, EFFECTS, CLIPPED and MATERIAL,
// which imply those before them.

uniform vec2 pvz_units;
#ifdef CUSTOM_VERTEX
uniform vec2 pvz_origin;  // the view's top left corner, from which a frame's positions count
#endif

#ifdef VIEWED
// A camera, as core/camera.py's View. Its sprites stay in the world's units, so moving it uploads nothing.
uniform vec4 pvz_eye_offset;
uniform vec2 pvz_turn;
vec2 pvz_turned(vec2 edge) { return edge.x * pvz_turn + edge.y * vec2(-pvz_turn.y, pvz_turn.x); }
vec2 pvz_viewed(vec2 point) { return pvz_turned(point - pvz_eye_offset.xy) + pvz_eye_offset.zw; }
#else
#define pvz_turned(edge) edge
#define pvz_viewed(point) point
#endif

#ifdef WHOLE_QUADS
attribute vec2 pvz_corner;
attribute vec4 pvz_origin_across;
attribute vec2 pvz_down;
#ifndef MATERIAL
attribute vec4 pvz_uv_rectangle;
#endif
#else
attribute vec4 pvz_position_uv;
#endif
varying vec2 pvz_uv;

#if PAGES > 1
varying float pvz_page;
#endif
#ifdef TINTED
attribute vec4 pvz_tint_in;
varying vec4 pvz_tint;
#endif
#ifdef EFFECTS
attribute vec2 pvz_effects_in;
varying vec2 pvz_effects;
#endif
#ifdef CLIPPED
attribute vec4 pvz_clip;
varying vec4 pvz_margins;
#endif
#ifdef MATERIAL
attribute vec4 pvz_region_in;
attribute vec4 pvz_limits_in;
varying vec4 pvz_region;
varying vec4 pvz_limits;
#endif

// CUSTOM

#ifdef SNAPPED
// A driver may round corners to 1/16 pixel, which moves edges across pixel centres and shifts the image.
// So each corner is put on that grid here, and is given the coordinates that the image really has there.
uniform vec2 pvz_pixels;
varying vec2 pvz_within;  // from 0 to 1 inside the quad

// Moves `position` to the grid, and returns where that is in the quad.
vec2 pvz_snap(inout vec2 position) {
    vec2 scale = pvz_pixels / pvz_units;
    vec2 origin = pvz_viewed(pvz_origin_across.xy) * scale;
    vec2 across = pvz_turned(pvz_origin_across.zw) * scale, down = pvz_turned(pvz_down) * scale;
    float area = across.x * down.y - across.y * down.x;
    pvz_within = vec2(0.5);
    if (area == 0.0) {
        position = vec2(0.0);
        return pvz_corner;
    }
    mat2 into_quad = mat2(down.y, -across.y, -down.x, across.x) / area;
    vec2 pixel;
    if ((across.y == 0.0 && down.x == 0.0) || (across.x == 0.0 && down.y == 0.0)) {
        // Exactly the pixels whose centres it covers.
        pixel = clamp(ceil(position * scale - 0.5), vec2(0.0), pvz_pixels);
    } else {
        // An eighth of a pixel more on each side, which the fragment shader takes off again.
        vec2 grown = pvz_corner + (pvz_corner - 0.5) * vec2(length(down), length(across)) / abs(4.0 * area);
        pixel = floor((origin + across * grown.x + down * grown.y) * 16.0 + 0.5) / 16.0;
        // The nudge gives a centre that lies on a shared edge to just one of the two quads.
        pvz_within = into_quad * (pixel - origin + vec2(0.002, 0.0007));
    }
    position = pixel / scale;
    return into_quad * (pixel - origin);
}
#endif

// A texture coordinate carries its page: u + 2 * page.
float pvz_strip_page(float u) {
#if PAGES > 1
    pvz_page = floor(u * 0.5 + 0.25);
    return u - 2.0 * pvz_page;
#else
    return u;
#endif
}

void main() {
#ifdef WHOLE_QUADS
    vec2 position = pvz_origin_across.xy + pvz_origin_across.zw * pvz_corner.x + pvz_down * pvz_corner.y;
#ifdef SNAPPED
    position = pvz_viewed(position);
    vec2 uv = pvz_snap(position);
#else
    vec2 uv = pvz_corner;
#endif
#else
    vec2 position = pvz_position_uv.xy;
    vec2 uv = pvz_position_uv.zw;
#endif

#if defined(MATERIAL)
    pvz_uv = uv;
    pvz_region = pvz_region_in;
    pvz_limits = vec4(pvz_strip_page(pvz_limits_in.x), pvz_limits_in.yzw);
#elif defined(WHOLE_QUADS)
    vec4 rectangle = pvz_uv_rectangle;
    rectangle.xz = vec2(pvz_strip_page(rectangle.x), pvz_strip_page(rectangle.z));
    pvz_uv = mix(rectangle.xy, rectangle.zw, uv);
#else
    pvz_uv = vec2(pvz_strip_page(uv.x), uv.y);
#endif
#if defined(CUSTOM_VERTEX) && defined(VIEWED)
    position = place(position, uv);
#elif defined(CUSTOM_VERTEX)
    position = place(position + pvz_origin, uv) - pvz_origin;
#endif
#ifndef SNAPPED
    position = pvz_viewed(position);
#endif
#ifdef TINTED
    pvz_tint = pvz_tint_in;
#endif
#ifdef EFFECTS
    pvz_effects = pvz_effects_in;
#endif
#ifdef CLIPPED
    pvz_margins = vec4(position - pvz_clip.xy, pvz_clip.zw - position);
#endif
    gl_Position = vec4(position * vec2(2.0, -2.0) / pvz_units + vec2(-1.0, 1.0), 0.0, 1.0);
}
