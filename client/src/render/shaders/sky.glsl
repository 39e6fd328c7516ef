// A gradient, the sun, flat clouds with shaded undersides, stars and an aurora.

#ifdef FRAGMENT

uniform sampler2D grain;
uniform vec3 skylight, zenith, horizon, aurora;
uniform float clouds, stars;
out vec4 colour;

float cloudiness(vec2 place) {
    vec4 noise = texture(grain, place) - 0.5;
    // Folding the finer noise at zero gives a cloud its billows.
    return 0.45 * noise.r + 0.7 * noise.g + 0.55 * abs(noise.b) + 0.35 * abs(noise.a);
}

float star(vec3 ray) {
    vec3 place = ray * 70.0, cell = floor(place);
    uvec3 bits = uvec3(ivec3(cell) + 99) * uvec3(0x9e3779b9u, 0x85ebca6bu, 0xc2b2ae35u);
    uint hash = (bits.x ^ bits.y ^ bits.z) * 0x27d4eb2fu;
    float size = float(hash >> 24) / 255.0;
    vec3 centre = cell + 0.25 + 0.5 * vec3(uvec3(hash >> 6, hash >> 12, hash >> 18) & 63u) / 63.0;
    return size * size * smoothstep(0.2, 0.06, distance(place, centre));
}

// Curtains with a sharp hem, which fade upwards and change colour as they do.
vec3 curtains(vec3 ray) {
    vec4 noise = textureLod(grain, normalize(ray.xz + 1e-5) * 0.22 + time * 0.002, 0.0) - 0.5;
    vec2 above = ray.y - vec2(0.2, 0.36) - vec2(0.3 * noise.r + 0.1 * noise.b, 0.3 * noise.g - 0.2 * noise.r);
    vec2 glow = smoothstep(0.0, 0.012, above) * exp(-max(above, 0.0) * (9.0 + 12.0 * noise.a)) * smoothstep(1.0, 0.7, ray.y);
    return aurora * (glow.x + 0.5 * glow.y) + aurora.ggg * vec3(0.3, 0.0, 0.6) * dot(glow, max(above, 0.0)) * 5.0;
}

void main() {
    vec3 ray = normalize(ray_through(uv));
    float height = max(ray.y, 0.0);
    vec3 sky = mix(horizon, zenith, min(1.25 * height / (height + 0.25), 1.0));

    float sunward = dot(ray, to_sun), haze = max(sunward * 6.0 - 5.0, 0.0);
    sky += sunlight * (0.25 * haze * haze * haze + 0.2 * band(0.9965, sunward) + 3.0 * band(0.9985, sunward));
#ifdef NIGHT
    sky += stars * star(ray) * smoothstep(0.02, 0.25, height) + curtains(ray);
#endif
#ifdef CLOUDS
    vec2 place = ray.xz / (height + 0.42) * 0.3 + time * 0.0012;
    float edge = 0.5 - 0.7 * clouds, cloud = band(edge, cloudiness(place) - 0.4 * max(1.0 - height * 9.0, 0.0));
    // A cloud is shaded where more of it lies above.
    float underside = band(edge + 0.06, cloudiness(place - ray.xz * 0.035));
    sky = mix(sky, mix(skylight + sunlight * 1.1, mix(horizon, skylight + sunlight, 0.25), underside), cloud * 0.95);
#endif
    // Fog is a layer, which is deepest towards the horizon.
    sky = fogged(sky, (height + 0.002) / 18.0);
    colour = vec4(sky * mix(1.0, ink_at(uv, 0.0), clearness(1.0 / 70.0)), 1.0);
}

#endif
