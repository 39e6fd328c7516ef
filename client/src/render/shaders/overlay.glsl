// The HUD's triangles, placed in pixels from the top left.

between vec2 atlas_place;
between vec4 own_colour;

#ifdef VERTEX

uniform vec2 screen_size;
in vec2 position, uv;
in vec4 tint;

void main() {
    atlas_place = uv;
    own_colour = tint;
    gl_Position = vec4((position / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

#else

uniform sampler2D atlas;
out vec4 colour;

void main() {
    colour = own_colour * texture(atlas, atlas_place);
}

#endif
