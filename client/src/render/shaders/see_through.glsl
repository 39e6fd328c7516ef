// Lights a see-through surface at once, since the passes that light solid ones cannot see it.

#ifdef FRAGMENT

const int MAX_LIGHTS = 32;
uniform int light_count;
uniform mat4 lights[MAX_LIGHTS]; // columns: the position and reach; the colour; the beam

out vec4 colour;

void put(vec4 albedo, vec3 position, vec3 normal, float reflectivity, vec3 glow, float part) {
    vec3 light = light_around(position, normal) + sunlight * sun_bands(normal) * sun_visibility(position, normal);
    for (int index = 0; index < light_count; index++) {
        light += lights[index][1].rgb * lamp_strength(lights[index][0], lights[index][2].xyz, position, normal, reflectivity);
    }
    colour = vec4(fogged(albedo.rgb * light + glow, gl_FragCoord.w), albedo.a);
}

#endif
