// A white ball in the light of one baked cell.

#ifdef VERTEX

void main() {
    place_sprite();
}

#else

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 shape;

void main() {
    float middle = 1.0 - dot(corner, corner);
    if (middle < 0.0) discard;
    vec3 normal = view_right * corner.x + view_up * corner.y - view_forward * sqrt(middle);
    colour = vec4(baked_light(centre, normal, vec3(0.0), skylight), 1.0);
    shape = shape_of(-1.0);
}

#endif
