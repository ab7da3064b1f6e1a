// Every sprite of every backend goes through this pair of shaders, written in GLSL ES 1.00.
// The preamble (backends/gl/programs.py) adapts them to the context and defines what a draw needs:
// INSTANCED, PAGES, and each of TINTED, EFFECTS, CLIPPED and MATERIAL, which imply those before them.

uniform vec2 pvz_units;

#ifdef INSTANCED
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
#ifdef INSTANCED
    vec2 position = pvz_origin_across.xy + pvz_origin_across.zw * pvz_corner.x + pvz_down * pvz_corner.y;
#ifdef MATERIAL
    vec2 uv = pvz_corner;
#else
    vec2 uv = mix(pvz_uv_rectangle.xy, pvz_uv_rectangle.zw, pvz_corner);
#endif
#else
    vec2 position = pvz_position_uv.xy;
    vec2 uv = pvz_position_uv.zw;
#endif

#ifdef MATERIAL
    pvz_uv = uv;
    pvz_region = pvz_region_in;
    pvz_limits = vec4(pvz_strip_page(pvz_limits_in.x), pvz_limits_in.yzw);
#else
    pvz_uv = vec2(pvz_strip_page(uv.x), uv.y);
#endif
#ifdef CUSTOM_VERTEX
    position = place(position, uv);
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
