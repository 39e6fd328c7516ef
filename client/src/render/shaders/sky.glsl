// A gradient, the sun, and flat clouds with shaded undersides.

#ifdef FRAGMENT

uniform sampler2D grain;
out vec4 colour;

float cloudiness(vec2 place) {
    vec4 noise = textureLod(grain, place, 0.0);
    // Folding the finer noise at zero gives a cloud its billows.
    return 0.6 * noise.r + 0.7 * noise.g + 0.35 * abs(noise.b) + 0.25 * abs(noise.a);
}

void main() {
    vec2 across = (uv * 2.0 - 1.0) * view_extent;
    vec3 ray = normalize(view_forward + view_right * across.x + view_up * across.y);
    float height = max(ray.y, 0.0);
    vec3 sky = mix(zenith, horizon, exp(-height * 5.0));

    float sunward = dot(ray, to_sun);
    sky += sunlight * (0.25 * pow(max(sunward, 0.0), 24.0) + 0.2 * band(0.9965, sunward) + 3.0 * band(0.9985, sunward));

    vec2 place = ray.xz / (height + 0.3) * 0.17 + time * 0.0012;
    float cloud = band(0.22, cloudiness(place) - 0.3 * exp(-height * 16.0));
    // A cloud is shaded where more of it lies above.
    float underside = band(0.27, cloudiness(place - ray.xz * 0.03));
    vec3 vapour = mix(skylight + sunlight * 1.1, mix(horizon, skylight, 0.2), underside);
    colour = vec4(mix(sky, vapour, cloud * 0.92), 1.0);
}

#endif
