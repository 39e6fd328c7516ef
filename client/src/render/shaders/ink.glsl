// Outlines. They are found in the picture, so they have one width on every shape: a hull scaled up
// behind a model has none at all around the tip of a barrel.
//
// Part 0 is the sky, 1 is particles, 2 to 127 are the map's materials, and the rest are figures.

#ifdef FRAGMENT

uniform float line_width;

// The ink here, from the shapes one line's width to each side.
float ink_between(float here, vec2 there) {
    int own = part_of(here);
    ivec2 others = ivec2(part_of(there.x), part_of(there.y));

    // A line lies on whichever side of a figure's edge is farther away, or is not a figure at all.
    float nearer = own > 127 || own == 1 ? here : 0.0;
    bool is_outline = others.x > 127 && others.x != own && there.x > nearer || others.y > 127 && others.y != own && there.y > nearer;

    // One over the depth changes evenly across any flat surface, so what is left over is a step or a crease.
    float nearest = max(there.x, there.y), bend = there.x + there.y - 2.0 * here;
    bool is_edge = bend > 0.06 * nearest || others.x != own && abs(bend) > 0.006 * nearest;
    bool is_map = (own | others.x | others.y) < 128 && own != 1 && others.x != 1 && others.y != 1;

    // Far things get paler lines, or they would be nothing but line.
    return is_outline ? 0.5 + nearest * 30.0 : is_edge && is_map ? min(0.5 + nearest * 12.0, 0.85) : 0.0;
}

float ink_along(vec2 place, float here, vec2 offset) {
    return ink_between(here, vec2(shape_at(place + offset * pixel_size), shape_at(place - offset * pixel_size)));
}

// It multiplies what is under it, so that a line never shows in the dark.
float ink_at(vec2 place, float here) {
    float ink = max(ink_along(place, here, vec2(line_width, 0.0)), ink_along(place, here, vec2(0.0, line_width)));
#ifdef ROUND_LINES
    float slanted = floor(line_width * 0.7 + 0.5);
    ink = max(ink, max(ink_along(place, here, vec2(slanted)), ink_along(place, here, vec2(slanted, -slanted))));
#endif
    return 1.0 - 0.97 * min(ink, 1.0);
}

#endif
