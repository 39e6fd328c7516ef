// A Gaussian blur along one axis.

#ifdef FRAGMENT

uniform sampler2D picture;
uniform vec2 stride;
out vec4 colour;

vec4 pair(float steps) {
    return texture(picture, uv + stride * steps) + texture(picture, uv - stride * steps);
}

void main() {
    colour = 0.33 * pair(0.5) + 0.17 * pair(1.6);
}

#endif
