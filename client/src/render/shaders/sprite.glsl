// A square that faces the camera and just holds a sphere.

between vec2 corner;
flat between vec3 own_colour, centre;
flat between vec2 look; // heat and seed

#ifdef VERTEX

in vec4 sphere;
in vec3 tint;
in float heat, seed;

void place_sprite() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    own_colour = tint;
    centre = sphere.xyz;
    look = vec2(heat, seed);
    // It shrinks away as the camera comes close, rather than fill the picture.
    float range = distance(eye, centre);
    float radius = sphere.w * smoothstep(1.0, 5.0, range - sphere.w);
    // It stands at the front of its sphere, so that the ground does not cut it in half.
    vec3 front = centre + (eye - centre) / max(range, 0.01) * radius * 0.7;
    gl_Position = world_to_clip * vec4(front + (view_right * corner.x + view_up * corner.y) * radius, 1.0);
}

#endif
