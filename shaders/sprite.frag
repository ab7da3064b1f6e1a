// See sprite.vert. Colours are premultiplied throughout, so an additive sprite is one whose alpha is 0.

#ifdef GL_ES
// mediump is off by a texel or two on a page of 2048.
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif

varying vec2 pvz_uv;
#if PAGES > 1
varying float pvz_page;
#endif
#ifdef TINTED
varying vec4 pvz_tint;
#endif
#ifdef EFFECTS
varying vec2 pvz_effects;  // grey, and flash times opacity
#endif
#ifdef CLIPPED
varying vec4 pvz_margins;  // to each edge of the clip rectangle; negative outside it
#endif
#ifdef SNAPPED
varying vec2 pvz_within;
#endif

#ifdef SPLIT_ALPHA
#define PAGE(colour, alpha) uniform sampler2D colour; uniform sampler2D alpha;
#define FETCH(colour, alpha) vec4(texture2D(colour, at).rgb, texture2D(alpha, at).g)
#else
#define PAGE(colour, alpha) uniform sampler2D colour;
#define FETCH(colour, alpha) texture2D(colour, at)
#endif

// ES 2.0 cannot index an array of samplers by a varying, so the pages are spelt out.
PAGE(pvz_page0, pvz_alpha0)
#if PAGES > 1
PAGE(pvz_page1, pvz_alpha1)
#endif
#if PAGES > 2
PAGE(pvz_page2, pvz_alpha2)
#endif
#if PAGES > 3
PAGE(pvz_page3, pvz_alpha3)
#endif
#if PAGES > 4
PAGE(pvz_page4, pvz_alpha4)
#endif
#if PAGES > 5
PAGE(pvz_page5, pvz_alpha5)
#endif
#if PAGES > 6
PAGE(pvz_page6, pvz_alpha6)
#endif
#if PAGES > 7
PAGE(pvz_page7, pvz_alpha7)
#endif

vec4 pvz_fetch(vec2 at) {
#if PAGES > 7
    if (pvz_page > 6.5) return FETCH(pvz_page7, pvz_alpha7);
#endif
#if PAGES > 6
    if (pvz_page > 5.5) return FETCH(pvz_page6, pvz_alpha6);
#endif
#if PAGES > 5
    if (pvz_page > 4.5) return FETCH(pvz_page5, pvz_alpha5);
#endif
#if PAGES > 4
    if (pvz_page > 3.5) return FETCH(pvz_page4, pvz_alpha4);
#endif
#if PAGES > 3
    if (pvz_page > 2.5) return FETCH(pvz_page3, pvz_alpha3);
#endif
#if PAGES > 2
    if (pvz_page > 1.5) return FETCH(pvz_page2, pvz_alpha2);
#endif
#if PAGES > 1
    if (pvz_page > 0.5) return FETCH(pvz_page1, pvz_alpha1);
#endif
    return FETCH(pvz_page0, pvz_alpha0);
}

vec4 pvz_texel(vec2 at) {
    vec4 texel = pvz_fetch(at);
#ifdef COMPRESSED
    // Colour that leaked past its alpha would glow.
    texel.rgb = min(texel.rgb, texel.a);
#endif
    return texel;
}

#ifdef MATERIAL
varying vec4 pvz_region;  // the untrimmed image's corner and size on its page
varying vec4 pvz_limits;  // the centres of the outermost texels that are stored

vec4 pvz_sample(vec2 uv) {
    return pvz_texel(clamp(pvz_region.xy + uv * pvz_region.zw, pvz_limits.xy, pvz_limits.zw));
}
#endif

// CUSTOM

void main() {
#if defined(CUSTOM_FRAGMENT)
    vec4 texel = shade(pvz_uv);
#elif defined(MATERIAL)
    vec4 texel = pvz_sample(pvz_uv);
#else
    vec4 texel = pvz_texel(pvz_uv);
#endif
    vec4 colour = texel;
#ifdef TINTED
    colour *= pvz_tint;
#endif
#ifdef EFFECTS
    // The tint has already faded the colour by the flash.
    float luma = dot(colour.rgb, vec3(0.299, 0.587, 0.114));
    colour.rgb = mix(colour.rgb, vec3(luma), pvz_effects.x) + texel.a * pvz_effects.y;
#endif
#ifdef CLIPPED
    vec2 margins = min(pvz_margins.xy, pvz_margins.zw);
    colour *= step(0.0, min(margins.x, margins.y));
#endif
#ifdef SNAPPED
    vec2 inside = step(0.0, pvz_within) - step(1.0, pvz_within);
    colour *= inside.x * inside.y;
#endif
    pvz_output = colour;
}
