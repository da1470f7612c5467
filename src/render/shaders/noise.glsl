// Noise for a game's shaders, which know these without wu_. It is hashed in whole numbers, so every
// driver shows the same.
const uvec3 WU_PRIMES = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

// The four corners of a square, before they are stirred.
uvec4 wu_corners(vec2 cell) {
    uvec2 first = uvec2(ivec2(cell)) * WU_PRIMES.xy, next = first + WU_PRIMES.xy;
    return uvec4(first.x, next.x, first.x, next.x) ^ uvec4(first.yy, next.yy);
}

ivec4 wu_stirred(uvec4 bits) {
    return ivec4(((bits ^ (bits >> 15u)) * 0x2c1b3c6du) >> 8u);
}

float wu_between(vec4 corners, vec2 share) {
    vec2 sides = mix(corners.xz, corners.yw, share.x);
    return mix(sides.x, sides.y, share.y);
}

float wu_value_noise(vec2 place) {
    vec2 cell = floor(place), share = place - cell;
    return wu_between(vec4(wu_stirred(wu_corners(cell))), share * share * (3.0 - 2.0 * share)) / 16777215.0;
}

float wu_value_noise(vec3 place) {
    vec3 cell = floor(place), share = place - cell;
    share *= share * (3.0 - 2.0 * share);
    uvec4 corners = wu_corners(cell.xy);
    uint level = uint(int(cell.z)) * WU_PRIMES.z;
    vec4 values = mix(vec4(wu_stirred(corners ^ level)), vec4(wu_stirred(corners ^ (level + WU_PRIMES.z))), share.z);
    return wu_between(values, share.xy) / 16777215.0;
}

// How high each corner's slope has risen by this place.
vec4 wu_slopes(uvec4 corners, vec3 within) {
    ivec4 bits = wu_stirred(corners);
    return ((vec4(bits >> 16) - 127.5) * (within.x - vec4(0.0, 1.0, 0.0, 1.0)) +
            (vec4((bits >> 8) & 255) - 127.5) * (within.y - vec4(0.0, 0.0, 1.0, 1.0)) +
            (vec4(bits & 255) - 127.5) * within.z) / 127.5;
}

float wu_gradient_noise(vec2 place) {
    vec2 cell = floor(place), within = place - cell;
    vec2 share = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    return clamp(1.4 * wu_between(wu_slopes(wu_corners(cell), vec3(within, 0.0)), share), -1.0, 1.0);
}

float wu_gradient_noise(vec3 place) {
    vec3 cell = floor(place), within = place - cell;
    vec3 share = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    uvec4 corners = wu_corners(cell.xy);
    uint level = uint(int(cell.z)) * WU_PRIMES.z;
    vec4 values = mix(wu_slopes(corners ^ level, within),
                      wu_slopes(corners ^ (level + WU_PRIMES.z), within - vec3(0.0, 0.0, 1.0)), share.z);
    return clamp(1.4 * wu_between(values, share.xy), -1.0, 1.0);
}

// Each octave is turned against the last, so that their grids do not line up.
float wu_fbm(vec2 place, int octaves) {
    float sum = 0.0, whole = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++, weight *= 0.5) {
        sum += weight * wu_value_noise(place);
        whole += weight;
        place = mat2(1.6, 1.2, -1.2, 1.6) * place + 7.3;
    }
    return sum / max(whole, 1.0);
}

float wu_fbm(vec3 place, int octaves) {
    float sum = 0.0, whole = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++, weight *= 0.5) {
        sum += weight * wu_value_noise(place);
        whole += weight;
        place = mat3(0.0, 1.6, 1.2, -1.6, 0.72, -0.96, -1.2, -0.96, 1.28) * place + 7.3;
    }
    return sum / max(whole, 1.0);
}
