// Notes what a solid surface is like, for the passes that light it. `surfaces.glsl` reads this back.

#ifdef FRAGMENT

layout(location = 0) out float shape_out;
layout(location = 1) out vec4 albedo_out;
layout(location = 2) out vec4 normal_out;
layout(location = 3) out vec4 glow_out;

// `albedo` has its reflection mixed in. Parts are numbered as `ink.glsl` says.
void put(vec4 albedo, vec3 position, vec3 normal, float reflectivity, vec3 glow, float part) {
#ifdef LIGHT_ALONE
    albedo.rgb = vec3(0.5);
#endif
    shape_out = uintBitsToFloat(floatBitsToUint(gl_FragCoord.w) & ~255u | uint(part));
    albedo_out = vec4(sqrt(albedo.rgb * 0.25), 1.0);
    normal_out = vec4(normal * 0.5 + 0.5, reflectivity);
    glow_out = vec4(sqrt(glow / max(max(glow.r, glow.g), max(glow.b, 16.0))), sun_bands(normal));
}

#endif
