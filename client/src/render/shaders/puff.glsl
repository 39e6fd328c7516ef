// A lumpy ball of smoke or dust in two tones, or of fire in three.

flat between vec3 shade_light, sun_light;

#ifdef VERTEX

void main() {
    place_sprite();
    vec3 shown = normalize(normalize(eye - centre) + vec3(0.0, 0.6, 0.0));
    shade_light = baked_light(centre, shown, vec3(0.0, 0.2, 0.0), skylight) * 1.25 + nearby_light(centre, shown) * 0.5;
    sun_light = sunlight * 0.7 * sun_visibility(centre + to_sun * sphere.w, to_sun);
}

#else

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 shape;

void main() {
    float angle = atan(corner.y, corner.x) + look.y * 6.283;
    vec2 across = corner / (0.86 + 0.14 * abs(sin(angle * 2.5)));
    float middle = 1.0 - dot(across, across);
    vec3 normal = view_right * across.x + view_up * across.y - view_forward * sqrt(max(middle, 0.0));
    float sun = band(0.0, dot(normal, to_sun) + 0.3 * normal.y);
    vec3 smoke = plain_if_asked(own_colour) * (shade_light + sun_light * sun);

    float heat = look.x * (0.55 + 0.75 * middle);
    vec3 lit = mix(smoke, vec3(1.3, 0.16, 0.02), band(0.16, heat));
    lit = mix(lit, vec3(2.0, 0.62, 0.04), band(0.42, heat));
    lit = mix(lit, vec3(2.6, 2.0, 0.6), band(0.78, heat));
    if (middle < 0.0) discard;
    colour = vec4(hazed(lit, centre), 1.0);
    shape = shape_of(-1.0);
}

#endif
