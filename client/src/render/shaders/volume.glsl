// Reads the baked light, as `bake/volume.rs` packs and samples it.

uniform usampler3D volume_cells;
uniform int volume_count;
// Columns: the low corner; cells to a metre; cells; and the fade's two ends, the opacity, the first cell.
uniform mat4 volumes[16];

vec3 unpacked_light(uint bits) {
    return vec3(ivec3(uvec3(bits, bits >> 9, bits >> 18) & 511u)) * uintBitsToFloat(((bits >> 27) + 99u) << 23);
}

// How far short of its nearest wall a point is, at this offset from a cell.
float wall_gap(uvec4 walls, vec3 offset) {
    ivec4 bits = ivec4(walls);
    vec4 along = (vec4(bits & 255) - 128.0) * offset.x + (vec4(bits >> 8 & 255) - 128.0) * offset.y + (vec4(bits >> 16 & 255) - 128.0) * offset.z;
    vec4 gaps = vec4(bits >> 24 & 255) / 128.0 - along / 127.0;
    return min(min(gaps.x, gaps.y), min(gaps.z, gaps.w));
}

// Blends the three faces that `normal` turns towards, of the eight cells around `place`.
vec3 volume_light(int first, ivec3 cells, vec3 place, vec3 normal) {
    vec3 within = clamp(place, vec3(0.0), vec3(cells - 1)), squares = normal * normal;
    vec4 sum = vec4(0.0);
    for (int index = 0; index < 8; index++) {
        ivec3 step = ivec3(index, index >> 1, index >> 2) & 1, corner = min(ivec3(within) + step, cells - 1);
        int number = first + corner.x + cells.x * (corner.y + cells.y * corner.z);
        ivec3 texel = ivec3((number & 63) * 3, number >> 6 & 255, number >> 14);
        uvec4 along = texelFetch(volume_cells, texel, 0), against = texelFetch(volume_cells, texel + ivec3(1, 0, 0), 0);
        vec3 nearness = abs(vec3(1 - step) - fract(within));
        float weight = nearness.x * nearness.y * nearness.z * uintBitsToFloat(along.w);
        float gap = wall_gap(texelFetch(volume_cells, texel + ivec3(2, 0, 0), 0), place - vec3(corner));
        weight *= clamp(gap * 5.0, 0.02, 1.0) * exp2(clamp(gap * 300.0, -25.0, 0.0));
        vec3 light = unpacked_light(normal.x > 0.0 ? along.x : against.x) * squares.x
                   + unpacked_light(normal.y > 0.0 ? along.y : against.y) * squares.y
                   + unpacked_light(normal.z > 0.0 ? along.z : against.z) * squares.z;
        sum += vec4(light, 1.0) * weight;
    }
    return sum.rgb / sum.a;
}

// The light is read `lift` away from `position`, in cells, to be clear of the surface itself.
vec3 baked_light(vec3 position, vec3 normal, vec3 lift, vec3 sky) {
    vec3 sum = vec3(0.0);
    float left = 1.0;
    int next = 0;
    // Finding the volume first keeps neighbouring pixels in step for the costly part.
    do {
        mat4 volume;
        vec3 place;
        float cover = 0.0;
        for (; next < volume_count && cover == 0.0; next++) {
            volume = volumes[next];
            place = (position - volume[0].xyz) * volume[1].xyz + lift;
            vec3 beyond = abs(place - volume[2].xyz / 2.0) - volume[2].xyz / 2.0;
            cover = clamp((volume[3].y - max(beyond.x, max(beyond.y, beyond.z))) / (volume[3].y - volume[3].x), 0.0, 1.0) * volume[3].z;
        }
        if (cover == 0.0) break;
        sum += left * cover * volume_light(int(volume[3].w), ivec3(volume[2].xyz), place - 0.5, normal);
        left *= 1.0 - cover;
    } while (left > 0.0 && next < volume_count);
    return sum + left * sky;
}

