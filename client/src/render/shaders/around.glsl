// A box on the screen that covers a sphere, for what spreads around a point.

between vec2 corner;
flat between vec4 own_sphere;
flat between vec3 own_colour, own_beam;

#ifdef VERTEX

in vec4 sphere, corners;
in vec3 colour, beam;
in float depth;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    own_sphere = sphere;
    own_colour = colour;
    own_beam = beam;
    gl_Position = vec4(mix(corners.xy, corners.zw, corner), depth, 1.0);
}

#endif
