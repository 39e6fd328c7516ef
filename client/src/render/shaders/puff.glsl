// A particle: a lumpy ball of smoke or fire, a shard, a streak or a bubble.

between vec2 corner;
flat between vec3 own_colour, own_glow;
flat between vec3 look; // the heat, the spin and the shape

#ifdef VERTEX

in vec3 position, colour, glow, traits;
in vec2 place;

void main() {
    corner = place;
    own_colour = colour;
    own_glow = glow;
    look = traits;
    gl_Position = world_to_clip * vec4(position, 1.0);
}

#else

const float PUFF = 0.0, CHIP = 1.0, BUBBLE = 3.0;

void main() {
    // The corners come turned by the spin. The fifth power of a direction has five lobes.
    vec2 way = normalize(corner + 1e-6);
    float lobes = abs(way.x * (5.0 + way.x * way.x * (16.0 * way.x * way.x - 20.0)));
    vec2 across = corner / (look.z == PUFF ? 0.86 + 0.14 * sqrt(lobes) : 1.0);
    float middle = 1.0 - dot(across, across);
    float shard = min(0.45 - abs(corner.y) - 0.3 * corner.x, 0.8 - abs(corner.x) - 0.4 * corner.y);

    vec2 turn = vec2(cos(look.y), sin(look.y));
    vec2 upright = look.z == CHIP ? turn * sign(corner.y + 0.3 * corner.x) * 0.6 : mat2(turn, -turn.y, turn.x) * across;
    vec3 normal = view_right * upright.x + view_up * upright.y - view_forward * sqrt(max(1.0 - dot(upright, upright), 0.0));

    float heat = look.x * (0.55 + 0.75 * middle), fire = band(0.16, heat);
    vec3 glow = mix(own_glow, vec3(1.3, 0.13, 0.015), fire);
    glow = mix(glow, vec3(2.4, 0.7, 0.04), band(0.42, heat));
    glow = mix(glow, vec3(3.6, 2.5, 0.7), band(0.78, heat));
    put(vec4(own_colour * (1.0 - fire), 1.0), eye, normalize(normal + vec3(0.0, 0.45, 0.0) + 0.3 * to_sun), 0.0, glow, 1.0);

    bool is_hollow = look.z == BUBBLE && middle > 0.24 && distance(upright, vec2(-0.35, 0.38)) > 0.22;
    if ((look.z == CHIP ? shard : middle) < 0.0 || is_hollow) discard;
}

#endif
