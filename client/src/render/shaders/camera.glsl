// The view, and the cel shading of the sun. All light is linear.

uniform mat4 world_to_clip;
uniform vec3 eye, view_forward, view_right, view_up, to_sun;
uniform vec2 view_extent;
uniform float time;

// From the eye through a place in the view, and one metre deep.
vec3 ray_through(vec2 uv) {
    vec2 across = (uv * 2.0 - 1.0) * view_extent;
    return view_forward + view_right * across.x + view_up * across.y;
}

#ifdef FRAGMENT

// 0 below `edge` and 1 above it, blended over about a pixel.
float band(float edge, float value) {
    return clamp((value - edge) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

// Only the sun is cut into bands, since bands would lose the colour of bounced light.
float sun_bands(vec3 normal) {
    #ifdef SUNLESS
    return 0.0;
#endif
    float facing = dot(normal, to_sun);
    vec3 steps = clamp((facing - vec3(0.14, 0.44, 0.74)) / max(fwidth(facing), 1e-5) + 0.5, 0.0, 1.0);
    return dot(steps, vec3(0.42, 0.27, 0.2));
}

#endif
