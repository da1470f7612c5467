#include "blocks/space/atmosphere.h"

#include "assets/catalogue.h"
#include "blocks/stock.h"
#include "logic/actions.h"
#include "world/frame.h"
#include "world/orientation.h"

#include <string.h>

static const wu_type atmosphere_file_type = {WU_ASSET("atmosphere")};
static const wu_type cubemap_type = {WU_ASSET("cubemap")};

// clang-format off
#define LOOK_FIELDS \
    WU_FIELD(wu_atmosphere, sun_color, .initial = "\"#fff4e0\"", .help = "Of the sun's light."), \
    WU_FIELD(wu_atmosphere, sun_strength, .initial = "1.5", .range = {0, 100}, \
             .help = "0 is no sun, as indoors."), \
    WU_FIELD(wu_atmosphere, sun_direction, .initial = "[0.48, 0.8, 0.36]", .range = {-1e4, 1e4}, \
             .help = "Toward the sun; its length does not count."), \
    WU_FIELD(wu_atmosphere, shadow_distance, .initial = "40", .range = {0, 1000}, .unit = "m", \
             .help = "How far from the eye the sun casts shadows. Nearer is sharper; 0 is none."), \
    WU_FIELD(wu_atmosphere, ambient, .initial = "\"#a2adc4\"", \
             .help = "The light that comes from everywhere, on what faces up."), \
    WU_FIELD(wu_atmosphere, ambient_below, \
             .help = "The same on what faces down. Without one, it is half of the ambient."), \
    WU_FIELD(wu_atmosphere, ambient_strength, .initial = "1", .range = {0, 100}, \
             .help = "Multiplies both."), \
    WU_FIELD(wu_atmosphere, sky, .initial = "\"#6999e1\"", .help = "Straight up."), \
    WU_FIELD(wu_atmosphere, horizon, .initial = "\"#cedff1\"", .help = "The sky, level."), \
    WU_FIELD(wu_atmosphere, ground, .initial = "\"#7c818b\"", .help = "The sky, straight down."), \
    WU_FIELD(wu_atmosphere, fog, .help = "Its colour. Without one, it is the horizon's."), \
    WU_FIELD(wu_atmosphere, fog_start, .range = {0, 1e4}, .unit = "m", \
             .help = "What is nearer is clear."), \
    WU_FIELD(wu_atmosphere, fog_density, .range = {0, 10}, .unit = "1/m", \
             .help = "At 0.05, half of a colour is lost in 14 m. 0 is no fog."), \
    WU_FIELD(wu_atmosphere, exposure, .initial = "1", .range = {0, 100}, \
             .help = "Multiplies all light."), \
    WU_FIELD(wu_atmosphere, bloom, .initial = "1", .range = {0, 16}, \
             .help = "How much what shines glows."), \
    WU_FIELD(wu_atmosphere, occlusion, .initial = "1", .range = {0, 4}, \
             .help = "How dark corners are."), \
    WU_FIELD_OF(wu_atmosphere, cubemap, &cubemap_type, \
                .help = "A .cubemap.json for what reflects. Without one, the sky is mirrored.")
// clang-format on

static const wu_field atmosphere_fields[] = {
    WU_FIELD_OF(wu_atmosphere, extends, &atmosphere_file_type,
                .help = "An .atmosphere.json that gives all fields that are left out here."),
    LOOK_FIELDS,
};

// One bit for each of the fields that the object has.
static uint32_t fields_given(const wu_node *node) {
    uint32_t given = 0;
    for (int i = 1; i < WU_COUNT(atmosphere_fields); i++)
        if (wu_member(node, atmosphere_fields[i].name).json) given |= 1U << i;
    return given;
}

static wu_atmosphere laid_over(wu_atmosphere base, const wu_atmosphere *own, uint32_t given) {
    if (own->extends) base = *(const wu_atmosphere *)own->extends->data;
    for (int i = 1; i < WU_COUNT(atmosphere_fields); i++) {
        const wu_field *field = &atmosphere_fields[i];
        if (given >> i & 1)
            memcpy((char *)&base + field->offset, (const char *)own + field->offset,
                   field->type->size);
    }
    return base;
}

static void check_sun(wu_reader *reader, const wu_node *node, const wu_atmosphere *atmosphere) {
    wu_node direction = wu_member(node, "sun_direction");
    if (direction.json && !wu_vec_length(atmosphere->sun_direction))
        wu_error(reader->problems, wu_node_place(&direction), "out-of-range",
                 "this points nowhere; for no sun, set \"sun_strength\" to 0");
    else if (direction.json && atmosphere->sun_direction.y < 0)
        wu_warn(
            reader->problems, wu_node_place(&direction), "sun-below",
            "this points toward the sun, which then shines up from under the ground; make y greater than 0");
}

static void check_atmosphere(wu_reader *reader, const wu_node *node, void *value) {
    wu_atmosphere *own = value;
    check_sun(reader, node, own);
    *own = laid_over(*own, own, fields_given(node));
}

static void take_base(wu_world *world, wu_entity entity) {
    wu_atmosphere *own = wu_get(world, entity, &wu_atmosphere_component);
    *own = laid_over(*own, own, 0);
}

const wu_component wu_atmosphere_component = {
    {WU_STRUCT("atmosphere", wu_atmosphere, atmosphere_fields), .short_for = "extends",
     .check = check_atmosphere, .help = "A 3D scene's sun, ambient light, sky and fog."},
    .scene_only = true,
    .changed = take_base,
};

static const void *load_atmosphere(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &wu_atmosphere_component.type, &root);
}

// One that has not been traced yet has no pixels.
const wu_cubemap *wu_cubemap_of(const wu_atmosphere *atmosphere) {
    const wu_cubemap *cubemap = atmosphere->cubemap ? atmosphere->cubemap->data : NULL;
    return cubemap && cubemap->faces[0].pixels ? cubemap : NULL;
}

static wu_air air_of(const wu_atmosphere *own) {
    wu_point above = wu_linear_light(own->ambient, own->ambient_strength);
    wu_point toward = wu_to_point(own->sun_direction);
    return (wu_air){
        .sun = wu_linear_light(own->sun_color, own->sun_strength),
        .toward_sun = wu_point_length(toward) > 0 ? wu_unit(toward) : wu_point_of(0, 1, 0),
        .shadow_distance = own->shadow_distance,
        .above = above,
        .below = own->ambient_below.a ? wu_linear_light(own->ambient_below, own->ambient_strength)
                                      : wu_point_times(above, 0.5f),
        .zenith = wu_linear_light(own->sky, 1),
        .horizon = wu_linear_light(own->horizon, 1),
        .nadir = wu_linear_light(own->ground, 1),
        .fog = wu_linear_light(own->fog.a ? own->fog : own->horizon, 1),
        .fog_start = own->fog_start,
        .fog_density = own->fog_density,
        .exposure = own->exposure,
        .bloom = own->bloom,
        .occlusion = own->occlusion,
        .cubemaps = {wu_cubemap_of(own)},
    };
}

// What the scene looked like as a blend began. It is only for show.
typedef struct {
    wu_air from;
    int64_t begins, ticks;
} blending;

static const wu_component blending_component = {
    {"blending", .kind = &wu_struct_kind, .size = sizeof(blending)}, .derived = true};

static float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

// A frame has room for two. Of three, the fainter of the old ones goes.
static void mix_cubemaps(wu_air *air, const wu_air *from, const wu_cubemap *to, float share) {
    int old = from->cubemaps[0] == to || (from->cubemaps[1] != to && from->cubemap_share > 0.5f);
    float left = old ? from->cubemap_share : 1 - from->cubemap_share;
    if (from->cubemaps[!old] != to) left = 1;
    air->cubemaps[0] = from->cubemaps[old];
    air->cubemaps[1] = to;
    air->cubemap_share = 1 - left * (1 - share);
}

static bool has_sun(const wu_air *air) {
    return wu_point_length(air->sun) > 0;
}

// A sun that only fades in or out stays where it is, and so do its shadows.
static wu_air mix_air(const wu_air *from, const wu_air *to, float share) {
    float swing = !has_sun(from) ? 1 : has_sun(to) ? share : 0;
    wu_point toward = wu_point_mix(from->toward_sun, to->toward_sun, swing);
    wu_air air = {
        .sun = wu_point_mix(from->sun, to->sun, share),
        .toward_sun = wu_point_length(toward) > 1e-4f ? wu_unit(toward) : to->toward_sun,
        .shadow_distance = mix(from->shadow_distance, to->shadow_distance, swing),
        .above = wu_point_mix(from->above, to->above, share),
        .below = wu_point_mix(from->below, to->below, share),
        .zenith = wu_point_mix(from->zenith, to->zenith, share),
        .horizon = wu_point_mix(from->horizon, to->horizon, share),
        .nadir = wu_point_mix(from->nadir, to->nadir, share),
        .fog = wu_point_mix(from->fog, to->fog, share),
        .fog_start = mix(from->fog_start, to->fog_start, share),
        .fog_density = mix(from->fog_density, to->fog_density, share),
        .exposure = mix(from->exposure, to->exposure, share),
        .bloom = mix(from->bloom, to->bloom, share),
        .occlusion = mix(from->occlusion, to->occlusion, share),
    };
    mix_cubemaps(&air, from, to->cubemaps[0], share);
    return air;
}

static const wu_atmosphere *atmosphere_of(const wu_world *world) {
    const wu_atmosphere *own = wu_get(world, wu_scene_entity(world), &wu_atmosphere_component);
    return own ? own : wu_initial(wu_world_registry(world), &wu_atmosphere_component.type);
}

static wu_air air_at(const wu_world *world, double tick) {
    wu_air to = air_of(atmosphere_of(world));
    const blending *blend = wu_get(world, wu_scene_entity(world), &blending_component);
    if (!blend || !blend->ticks || tick >= (double)(blend->begins + blend->ticks)) return to;
    float share = (float)((tick - (double)blend->begins) / (double)blend->ticks);
    return mix_air(&blend->from, &to, share > 0 ? share * share * (3 - 2 * share) : 0);
}

// A scene has a `blending` from the end of its first tick. Until then nobody has seen it, and a
// blend takes no time: rooms and rules that start with the scene give it its first look.
static void blend_to(wu_world *world, const wu_atmosphere *to, wu_fixed seconds) {
    wu_atmosphere wanted = *to;
    blending *blend = wu_get(world, wu_scene_entity(world), &blending_component);
    int64_t now = wu_tick(world);
    if (blend) *blend = (blending){air_at(world, (double)now), now, wu_ticks(seconds)};
    wu_atmosphere *own = wu_add(world, wu_scene_entity(world), &wu_atmosphere_component, NULL);
    if (own) *own = wanted;
}

static void allow_blends(wu_world *world) {
    if (wu_is_3d(world)) wu_add(world, wu_scene_entity(world), &blending_component, NULL);
}

static void aim(const wu_world *world, wu_frame *frame) {
    if (wu_is_3d(world))
        frame->outlook.air =
            air_at(world, (double)wu_tick(world) - 1 + wu_to_double(frame->between));
}

typedef struct {
    wu_atmosphere fields; // first, so that LOOK_FIELDS fit
    wu_fixed seconds;
    uint32_t given;
} blend;

static const wu_field blend_fields[] = {
    {"to", offsetof(wu_atmosphere, extends), &atmosphere_file_type,
     .help = "An .atmosphere.json. Without one, fields that are left out stay as they are."},
    WU_FIELD(blend, seconds, .initial = "1", .range = {0, 3600}, .unit = "s",
             .help = "How long it takes; no time at all as a scene begins."),
    LOOK_FIELDS,
};

static void check_blend(wu_reader *reader, const wu_node *node, void *value) {
    blend *blend = value;
    check_sun(reader, node, &blend->fields);
    blend->given = fields_given(node);
}

// The file that the last blend led to, so that an edit of it shows at once.
typedef struct {
    const wu_asset *file;
    int32_t changed;
} blended;

static const wu_field blended_fields[] = {
    WU_FIELD_OF(blended, file, &atmosphere_file_type, .state = true, .help = "Its path."),
    WU_FIELD(blended, changed, .state = true,
             .help = "One bit for each field that blends have laid over it."),
};
static const wu_component blended_component = {
    {WU_STRUCT("blended_atmosphere", blended, blended_fields),
     .help = "The file that the scene's atmosphere was last blended to."},
    .engine_only = true,
};

static void follow_edits(wu_world *world) {
    const blended *last = wu_get(world, wu_scene_entity(world), &blended_component);
    wu_atmosphere *own = wu_get(world, wu_scene_entity(world), &wu_atmosphere_component);
    if (!last || !last->file || !own) return;
    own->extends = last->file;
    *own = laid_over(*own, own, (uint32_t)last->changed);
}

static void run_blend(wu_world *world, wu_cast *cast, const void *data) {
    const blend *blend = data;
    wu_atmosphere to = laid_over(*atmosphere_of(world), &blend->fields, blend->given);
    blend_to(world, &to, blend->seconds);
    blended *last = wu_add(world, wu_scene_entity(world), &blended_component, NULL);
    if (last && blend->fields.extends) *last = (blended){blend->fields.extends};
    if (last) last->changed |= (int32_t)blend->given;
}

void wu_add_atmosphere(wu_registry *registry) {
    static const wu_system system = {"atmosphere", WU_PHASE_CAMERA,        allow_blends,
                                     aim,          .resume = follow_edits, .unpaused = true};
    static const wu_asset_kind kind = {"atmosphere",
                                       "atmosphere",
                                       {".atmosphere.json"},
                                       .load = load_atmosphere,
                                       .type = &wu_atmosphere_component.type};
    static const wu_action action = {
        {WU_STRUCT("blend_atmosphere", blend, blend_fields), .check = check_blend,
         .help = "Leads the scene's atmosphere to another, from however it looks now."},
        run_blend};
    wu_add_component(registry, &wu_atmosphere_component);
    wu_add_component(registry, &blending_component);
    wu_add_component(registry, &blended_component);
    wu_add_asset_kind(registry, &kind);
    wu_add_action(registry, &action);
    wu_add_system(registry, &system);
}
