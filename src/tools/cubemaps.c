// Each ray takes the lights' direct light, with shadows, and one bounce of all else.
#include "tools/cubemaps.h"

#include "base/hash.h"
#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

enum { RAYS_A_SIDE = 2, BOUNCES = 8, WAYS = 256 };

static const float far_away = 1e9f, skin = 0.002f;

typedef struct {
    wu_extent box;
    wu_point middle, color, glow;
    float radius; // of a sphere; 0 for a box
    bool bulb;    // it is only seen, and stops no light
} thing;

typedef struct {
    wu_point at, color;
    float range;  // of a lamp
    float area;   // of a glowing thing, which lights as a point does
    int of_thing; // which does not shade its own light; or -1
} light;

typedef struct {
    WU_ARRAY(thing) things;
    WU_ARRAY(light) lights;
    wu_point ambient, sky, horizon, ground, sun, toward_sun;
    wu_point ways[WAYS]; // evenly over a sphere
} stage;

typedef struct {
    const thing *thing; // or NULL
    float distance;
    wu_point normal;
} hit;

static wu_point linear(wu_color color, float strength) {
    wu_point light = wu_point_of(color.r, color.g, color.b);
    for (int i = 0; i < 3; i++) {
        double value = light.axis[i] / 255.0;
        light.axis[i] =
            (float)(value <= 0.04045 ? value / 12.92 : wu_pow((value + 0.055) / 1.055, 2.4));
    }
    return wu_point_times(light, strength);
}

// What is too bright goes toward white, and keeps some of its hue.
static wu_color encoded(wu_point light) {
    float over = fmaxf(fmaxf(light.x, fmaxf(light.y, light.z)), 1);
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++) {
        double value = light.axis[i] / over;
        value += (1 - value) * (1 - 1 / over) / 2;
        value = value <= 0.0031308 ? value * 12.92 : 1.055 * wu_pow(value, 1 / 2.4) - 0.055;
        bytes[i] = (uint8_t)floor(value * 255 + 0.5);
    }
    return (wu_color){bytes[0], bytes[1], bytes[2], 255};
}

static wu_point product(wu_point a, wu_point b) {
    return wu_point_of(a.x * b.x, a.y * b.y, a.z * b.z);
}

static void add_thing(stage *stage, wu_point from, wu_point to, const wu_traced_thing *given) {
    thing made = {WU_NO_EXTENT, wu_point_mix(from, to, 0.5f), linear(given->color, 1),
                  linear(given->color, given->emission), given->radius};
    wu_extend(&made.box, from);
    wu_extend(&made.box, to);
    wu_point size = wu_point_subtract(made.box.max, made.box.min);
    if (given->emission > 0)
        *WU_PUSH(&stage->lights) =
            (light){made.middle, made.glow, .of_thing = stage->things.count,
                    .area = (size.x * size.y + size.y * size.z + size.z * size.x) / 2};
    *WU_PUSH(&stage->things) = made;
}

// It is grown a little, so that a panel in a wall's plane shows in front of the wall.
static void add_centred(stage *stage, const wu_traced_thing *given) {
    wu_point half = wu_point_times(wu_to_point(given->size), 0.5f), at = wu_to_point(given->at);
    for (int axis = 0; axis < 3; axis++) half.axis[axis] += given->radius + 0.02f;
    add_thing(stage, wu_point_subtract(at, half), wu_point_add(at, half), given);
}

static void add_room(stage *stage, const wu_traced_room *room) {
    wu_point size = wu_to_point(room->size);
    for (int side = 0; room->size.x && side < 6; side++) {
        int axis = side / 2;
        wu_point from = wu_point_of(-size.x / 2, 0, -size.z / 2), to = wu_point_add(from, size);
        if (side % 2) from.axis[axis] = to.axis[axis];
        to.axis[axis] = from.axis[axis] + (side % 2 ? 0.1f : -0.1f);
        wu_color color = axis != 1 ? room->walls : side % 2 ? room->ceiling : room->floor;
        if (color.a) add_thing(stage, from, to, &(wu_traced_thing){.color = color});
    }
}

static void add_lamp(stage *stage, const wu_traced_light *given) {
    wu_point at = wu_to_point(given->at), color = linear(given->color, given->strength);
    *WU_PUSH(&stage->lights) = (light){at, color, given->range, .of_thing = -1};
    if (given->radius > 0)
        *WU_PUSH(&stage->things) = (thing){
            .middle = at, .glow = wu_point_times(color, 2), .radius = given->radius, .bulb = true};
}

static void set_stage(stage *stage, const wu_cubemap_file *file) {
    stage->ambient = linear(file->ambient, 1);
    stage->sky = linear(file->sky, 1);
    stage->horizon = linear(file->horizon, 1);
    stage->ground = linear(file->ground, 1);
    stage->sun = linear(file->sun_color, file->sun_strength);
    stage->toward_sun = wu_unit(wu_to_point(file->sun_direction));
    add_room(stage, &file->room);
    const wu_traced_thing *boxes = file->boxes.items, *spheres = file->spheres.items,
                          *panels = file->panels.items;
    for (int i = 0; i < file->boxes.count; i++)
        add_thing(stage, wu_to_point(boxes[i].from), wu_to_point(boxes[i].to), &boxes[i]);
    for (int i = 0; i < file->spheres.count; i++) add_centred(stage, &spheres[i]);
    for (int i = 0; i < file->panels.count; i++) add_centred(stage, &panels[i]);
    for (int i = 0; i < file->lights.count; i++)
        add_lamp(stage, (const wu_traced_light *)file->lights.items + i);
    for (int i = 0; i < WAYS; i++) {
        double y = 1 - (2.0 * i + 1) / WAYS, aside = sqrt(1 - y * y), degrees = i * 137.50776;
        stage->ways[i] = wu_point_of((float)(aside * wu_sine(degrees)), (float)y,
                                     (float)(aside * wu_cosine(degrees)));
    }
}

static void meet_sphere(const thing *thing, wu_point from, wu_point way, hit *nearest) {
    wu_point gap = wu_point_subtract(thing->middle, from);
    float along = wu_dot(gap, way);
    float within = thing->radius * thing->radius - wu_dot(gap, gap) + along * along;
    if (within <= 0) return;
    float distance = along - sqrtf(within);
    if (distance > 0 && distance < nearest->distance)
        *nearest =
            (hit){thing, distance, wu_unit(wu_point_subtract(wu_point_times(way, distance), gap))};
}

static void meet_box(const thing *thing, wu_point from, wu_point inverse, hit *nearest) {
    float enters = 0, leaves = nearest->distance;
    int side = -1;
    for (int axis = 0; axis < 3; axis++) {
        float a = (thing->box.min.axis[axis] - from.axis[axis]) * inverse.axis[axis];
        float b = (thing->box.max.axis[axis] - from.axis[axis]) * inverse.axis[axis];
        float first = a < b ? a : b, last = a < b ? b : a;
        if (first > enters) enters = first, side = axis;
        if (last < leaves) leaves = last;
    }
    if (side < 0 || enters > leaves) return;
    *nearest = (hit){thing, enters};
    nearest->normal.axis[side] = inverse.axis[side] > 0 ? -1 : 1;
}

enum { SEES_BULBS = -2, SKIPS_NOTHING = -1 };

static hit cast(const stage *stage, wu_point from, wu_point way, float most, int skipped) {
    hit nearest = {.distance = most};
    wu_point inverse;
    for (int axis = 0; axis < 3; axis++)
        inverse.axis[axis] = fabsf(way.axis[axis]) > 1e-9f ? 1 / way.axis[axis] : far_away;
    for (int i = 0; i < stage->things.count; i++) {
        const thing *thing = &stage->things.items[i];
        if (i == skipped || (thing->bulb && skipped != SEES_BULBS)) continue;
        if (thing->radius > 0) meet_sphere(thing, from, way, &nearest);
        else meet_box(thing, from, inverse, &nearest);
    }
    return nearest;
}

static wu_point sky_at(const stage *stage, wu_point way) {
    return wu_point_mix(stage->horizon, way.y > 0 ? stage->sky : stage->ground,
                        sqrtf(fabsf(way.y)));
}

static float reach_of(const light *light, float distance) {
    if (light->range <= 0) return light->area / (3.14159f * distance * distance + light->area);
    float left = fmaxf(1 - distance / light->range, 0);
    return left * left;
}

static wu_point direct_light(const stage *stage, wu_point at, wu_point normal) {
    wu_point sum = {0};
    float facing = wu_dot(normal, stage->toward_sun);
    if (facing > 0 && !cast(stage, at, stage->toward_sun, far_away, SKIPS_NOTHING).thing)
        sum = wu_point_times(stage->sun, facing);
    for (int i = 0; i < stage->lights.count; i++) {
        const light *light = &stage->lights.items[i];
        wu_point gap = wu_point_subtract(light->at, at), way = wu_unit(gap);
        float distance = wu_dot(gap, way), share = wu_dot(normal, way) * reach_of(light, distance);
        if (share > 0.002f && !cast(stage, at, way, distance, light->of_thing).thing)
            sum = wu_point_add(sum, wu_point_times(light->color, share));
    }
    return sum;
}

static wu_point place_of(const hit *hit, wu_point from, wu_point way) {
    return wu_point_add(wu_point_add(from, wu_point_times(way, hit->distance)),
                        wu_point_times(hit->normal, skin));
}

static bool shines(const thing *thing) {
    return wu_dot(thing->glow, thing->glow) > 0;
}

// Ambient light fades where things are close together, which darkens the corners.
static wu_point bounced_light(const stage *stage, wu_point at, wu_point normal, uint64_t seed) {
    wu_point sum = {0};
    for (int i = 0; i < BOUNCES; i++) {
        wu_point aside = stage->ways[(seed + (uint64_t)i * (WAYS / BOUNCES + 1)) % WAYS];
        wu_point way = wu_unit(wu_point_add(normal, wu_point_times(aside, 0.99f)));
        hit next = cast(stage, at, way, far_away, SKIPS_NOTHING);
        sum = wu_point_add(sum, wu_point_times(stage->ambient, fminf(0.3f + next.distance / 2, 1)));
        if (next.thing && shines(next.thing)) continue; // that is direct light
        wu_point light = next.thing
                             ? product(next.thing->color,
                                       direct_light(stage, place_of(&next, at, way), next.normal))
                             : sky_at(stage, way);
        sum = wu_point_add(sum, wu_point_times(light, 0.6f));
    }
    return wu_point_times(sum, 1.f / BOUNCES);
}

static wu_point seen(const stage *stage, wu_point eye, wu_point way, uint64_t seed) {
    hit first = cast(stage, eye, way, far_away, SEES_BULBS);
    if (!first.thing) {
        float near_sun = fmaxf(wu_dot(way, stage->toward_sun) - 0.97f, 0) / 0.03f;
        return wu_point_add(sky_at(stage, way),
                            wu_point_times(stage->sun, 3 * near_sun * near_sun * near_sun));
    }
    if (shines(first.thing)) return first.thing->glow;
    wu_point at = place_of(&first, eye, way);
    return product(first.thing->color, wu_point_add(direct_light(stage, at, first.normal),
                                                    bounced_light(stage, at, first.normal, seed)));
}

// From -1 to 1, to the right and down, as OpenGL lays its faces.
static wu_point way_through(int face, float right, float down) {
    const wu_point ways[6] = {{{1, -down, -right}}, {{-1, -down, right}}, {{right, 1, down}},
                              {{right, -1, -down}}, {{right, -down, 1}},  {{-right, -down, -1}}};
    return wu_unit(ways[face]);
}

static wu_color trace_pixel(const stage *stage, const wu_cubemap_file *file, int face, int x,
                            int y) {
    enum { RAYS = RAYS_A_SIDE * RAYS_A_SIDE };
    uint64_t seed = wu_hash_mix(wu_hash_mix(face, x), y) % WAYS;
    float fine = (float)file->size * RAYS_A_SIDE;
    wu_point sum = {0};
    for (int i = 0; i < RAYS; i++) {
        int column = x * RAYS_A_SIDE + i % RAYS_A_SIDE, row = y * RAYS_A_SIDE + i / RAYS_A_SIDE;
        wu_point way =
            way_through(face, (float)(2 * column + 1) / fine - 1, (float)(2 * row + 1) / fine - 1);
        sum = wu_point_add(sum,
                           seen(stage, wu_to_point(file->eye), way, seed + (uint64_t)i * BOUNCES));
    }
    return encoded(wu_point_times(sum, 1.f / RAYS));
}

wu_image wu_trace_cubemap(wu_arena *arena, const wu_cubemap_file *file) {
    stage stage = {0};
    set_stage(&stage, file);
    int side = file->size;
    wu_color *cross = WU_NEW(arena, wu_color, 12 * side * side);
    for (int face = 0; face < 6; face++) {
        wu_rect place = wu_face_in_cross(face, side);
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++)
                cross[(place.y + y) * 4 * side + place.x + x] =
                    trace_pixel(&stage, file, face, x, y);
    }
    wu_stamp_cross(cross, side, file->stamp);
    free(stage.things.items);
    free(stage.lights.items);
    return wu_image_of(4 * side, 3 * side, cross);
}
