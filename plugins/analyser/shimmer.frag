uniform float phase;

vec4 shade(vec2 uv) {
    return pvz_sample(uv) * (0.8 + 0.2 * sin(phase + 6.0 * uv.x));
}
