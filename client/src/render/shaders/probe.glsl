// A white ball in the light of one baked cell.

between vec2 corner;
flat between vec3 centre;

#ifdef VERTEX

in vec3 position, colour;
in vec2 place;

void main() {
    corner = place;
    centre = colour;
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

uniform vec3 skylight;
out vec4 shown;

void main() {
    float middle = 1.0 - dot(corner, corner);
    if (middle < 0.0) discard;
    vec3 normal = view_right * corner.x + view_up * corner.y - view_forward * sqrt(middle);
    shown = vec4(baked_light(centre, normal, vec3(0.0), skylight), 1.0);
}

#endif
