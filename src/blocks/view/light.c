// A scene's darkness, and the lights that lift it.
#include "base/hash.h"
#include "base/maths.h"
#include "blocks/stock.h"
#include "blocks/view/clip_mask.h"
#include "world/frame.h"
#include "world/world.h"

#include <math.h>

typedef struct {
    float darkness;
    wu_color color;
    int32_t depth;
} lighting;

static const wu_field lighting_fields[] = {
    WU_FIELD(lighting, darkness, .range = {0, 1},
             .help = "Where no light falls. With palettes it is rounded to whole shades."),
    WU_FIELD(lighting, color, .initial = "\"#000\"",
             .help = "In full colour: what white becomes when the darkness is 1."),
    WU_FIELD(lighting, depth, .initial = "100",
             .help = "What is at this depth or above is not darkened."),
};
static const wu_component lighting_component = {
    {WU_STRUCT("lighting", lighting, lighting_fields), .short_for = "darkness",
     .help = "How dark a scene is. It belongs in the scene's own \"components\"."},
    .scene_only = true,
};

typedef struct {
    float radius, strength, softness, flicker, degrees, spread;
    wu_pair offset;
    wu_color color;
    bool on;
} light;

static const wu_field light_fields[] = {
    WU_FIELD(light, radius, .initial = "48", .range = {0, 1e4}, .unit = "px",
             .help = "How far it reaches."),
    WU_FIELD(light, strength, .initial = "1", .range = {0, 16},
             .help = "The share of the darkness that it lifts at its middle."),
    WU_FIELD(light, softness, .initial = "0.6", .range = {0, 1},
             .help = "The share of the radius over which it dies away."),
    WU_FIELD(light, color, .initial = "\"#fff\"",
             .help = "With palettes, only how bright this is counts."),
    WU_FIELD(light, flicker, .range = {0, 1}, .help = "The share by which its radius wavers."),
    WU_FIELD(light, offset, .range = {-1e6, 1e6}, .unit = "px", .help = "From the entity."),
    WU_FIELD(light, spread, .initial = "360", .range = {0, 360}, .unit = "degrees",
             .help = "The whole width of its cone."),
    WU_FIELD(light, degrees, .range = {-1e6, 1e6},
             .help = "Which way the cone points, clockwise from the right."),
    WU_FIELD(light, on, .initial = "true", .help = "Whether it shines."),
};
static const wu_component light_component = {
    {WU_STRUCT("light", light, light_fields), .help = "Lifts the scene's darkness around it."},
};

// From 0 to 1. It follows from the time alone, so it looks the same after a rewind.
static double waver(wu_entity entity, double milliseconds) {
    enum { MILLISECONDS_A_BEAT = 110 };
    double beats = milliseconds / MILLISECONDS_A_BEAT, beat = floor(beats), ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = (double)(wu_hash_mix(wu_hash_mix(0, entity.generation),
                                       (uint64_t)(int64_t)beat + (uint64_t)i) &
                           255) /
                  255;
    return ends[0] + (ends[1] - ends[0]) * (beats - beat);
}

// A light is a square about its middle, whose `across` edge leads the way that it points.
// light.fragment.glsl reads its other values from the quad's source and alpha.
static void draw_light(wu_draw_list *list, const light *light, wu_pair at, float radius) {
    enum { SIDE = 4096, STRENGTH_UNIT = 1000, SPREAD_UNIT = 100 };
    static const wu_draw_style style = {.target = WU_LIGHT_MAP, .look.blend = WU_BLEND_LIGHT};
    if (at.x < -radius || at.y < -radius || at.x > (float)list->width + radius ||
        at.y > (float)list->height + radius)
        return;
    float x = radius * (float)wu_cosine(light->degrees),
          y = radius * (float)wu_sine(light->degrees);
    *wu_draw_quad(list, &style) = (wu_quad){
        .x = at.x - x + y,
        .y = at.y - y - x,
        .across_x = 2 * x,
        .across_y = 2 * y,
        .down_x = -2 * y,
        .down_y = 2 * x,
        .left = (uint16_t)(light->strength * STRENGTH_UNIT * (float)light->color.a / 255),
        .top = (uint16_t)(light->spread * SPREAD_UNIT),
        .width = SIDE,
        .height = SIDE,
        .color = {light->color.r, light->color.g, light->color.b, (uint8_t)(light->softness * 255)},
    };
}

static void draw_lights(const wu_world *world, wu_frame *frame) {
    const lighting *scene = wu_get(world, wu_scene_entity(world), &lighting_component);
    if (!scene || scene->darkness <= 0) return;
    wu_draw_effects *effects = &frame->list->effects;
    effects->on = true;
    effects->darkness = scene->darkness;
    effects->dark_color = scene->color;
    effects->unlit_depth = scene->depth;
    WU_EACH (it, world, &light_component) {
        const light *light = it.data;
        if (!light->on) continue;
        wu_pair places[2];
        for (int i = 0, count = wu_begin_entity(world, frame, it.entity, true, places); i < count;
             i++) {
            wu_pair at = places[i];
            float shrunk = light->flicker * (float)waver(it.entity, frame->milliseconds);
            draw_light(frame->list, light,
                       (wu_pair){at.x + light->offset.x, at.y + light->offset.y},
                       light->radius * (1 - shrunk));
        }
    }
}

void wu_add_light(wu_registry *registry) {
    static const wu_system system = {"lights", WU_PHASE_CONTROL, .draw = draw_lights};
    wu_add_component(registry, &lighting_component);
    wu_add_component(registry, &light_component);
    wu_add_system(registry, &system);
}
