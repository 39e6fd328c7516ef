// A material's textures, and what it reflects.

between vec3 world_position, world_normal;
between vec4 tint_here;
between vec2 colour_uv, normal_uv, emission_uv;

#ifdef VERTEX

uniform mat3 colour_placing, normal_placing, emission_placing;
uniform bool colour_set, normal_set, emission_set;
uniform vec2 slide;

vec2 placed(vec4 uvs, mat3 placing, bool is_second_set) {
    return (placing * vec3((is_second_set ? uvs.zw : uvs.xy) + slide, 1.0)).xy;
}

void place_textures(vec4 uvs) {
    colour_uv = placed(uvs, colour_placing, colour_set);
    normal_uv = placed(uvs, normal_placing, normal_set);
    emission_uv = placed(uvs, emission_placing, emission_set);
}

#else

uniform float cutoff, normal_strength;
uniform sampler2D colour_map, normal_map, emission_map, sphere_map;
uniform samplerCube first_cube, second_cube;
uniform vec2 cube_shares;

// One picture can serve as colour and as data, so it is decoded from sRGB here.
vec4 decoded(vec4 texel) {
    return vec4(texel.rgb * (texel.rgb * (texel.rgb * 0.305 + 0.682) + 0.013), texel.a);
}

vec4 own_colour() {
    vec4 colour = tint_here;
#ifdef COLOUR_MAP
    colour *= decoded(texture(colour_map, colour_uv));
#endif
    return colour;
}

vec3 own_glow(vec3 emission) {
#ifdef EMISSION_MAP
    emission *= decoded(texture(emission_map, emission_uv)).rgb;
#elif !defined(GLOWS)
    emission = vec3(0.0);
#endif
    return emission;
}

vec3 own_normal() {
    vec3 along_x = dFdx(world_position), along_y = dFdy(world_position);
    vec3 normal = world_normal;
#ifdef DOUBLE_SIDED
    normal = gl_FrontFacing ? normal : -normal;
#endif
#ifdef FACETS
    normal = dot(normal, normal) == 0.0 ? cross(along_x, along_y) : normal;
#endif
    normal = normalize(normal);
#ifdef NORMAL_MAP
    // The texture's axes in the world are found from how both change across the screen, so a model
    // needs no tangents.
    vec2 uv = normal_uv;
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec3 across_x = cross(along_y, normal), across_y = cross(normal, along_x);
    vec3 right = across_x * dFdx(uv.x) + across_y * dFdy(uv.x);
    vec3 down = across_x * dFdx(uv.y) + across_y * dFdy(uv.y);
    float size = inversesqrt(max(max(dot(right, right), dot(down, down)), 1e-30));
    normal = normalize((right * bump.x - down * bump.y) * size * normal_strength + normal * max(bump.z, 0.05));
#endif
    return normal;
}

// In these pictures white is four times the light that reaches the surface.
vec3 surroundings(vec3 ray, float roughness) {
#ifdef SPHERE_MAP
    vec3 on_ball = normalize(vec3(dot(ray, view_right), -dot(ray, view_up), 1.0001 - dot(ray, view_forward)));
    return 4.0 * decoded(textureLod(sphere_map, on_ball.xy * 0.49 + 0.5, 4.0 * roughness)).rgb;
#else
    vec4 seen = textureLod(first_cube, ray, 5.0 * roughness) * cube_shares.x;
#ifdef SECOND_CUBE
    seen += textureLod(second_cube, ray, 5.0 * roughness) * cube_shares.y;
#endif
    return 4.0 * decoded(seen + 0.537 * (1.0 - cube_shares.x - cube_shares.y)).rgb;
#endif
}

// The reflection takes the place of some of the colour, so that whatever light arrives scales both,
// and nothing shines in the dark. `gloss` is the roughness, the metalness and the reflectivity.
vec3 reflecting(vec3 albedo, vec3 normal, vec3 gloss) {
#ifdef REFLECTS
    vec3 to_eye = normalize(eye - world_position);
    float slant = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), polish = 1.0 - gloss.x;
    float grazing = 0.7 * polish * polish * (slant * slant) * (slant * slant) * min(gloss.z * 10.0, 1.0);
    vec3 seen = surroundings(reflect(-to_eye, normal), gloss.x) * mix(vec3(1.0), albedo, gloss.y * (1.0 - grazing));
    albedo = mix(albedo, seen, mix(gloss.z, 1.0, grazing));
#endif
    return albedo;
}

void cut_out(float alpha) {
#ifdef CUT_OUT
    if (alpha < cutoff) discard;
#endif
}

#endif
