#include "blocks/space/lamp.h"

#include "base/hash.h"
#include "blocks/stock.h"

#include <math.h>

static const wu_field lamp_fields[] = {
    WU_FIELD(wu_lamp, color, .initial = "\"#fff\"", .help = "Of its light."),
    WU_FIELD(wu_lamp, strength, .initial = "2", .range = {0, 1000},
             .help = "At 1, a white wall beside it shows in the lamp's own colour."),
    WU_FIELD(wu_lamp, range, .initial = "8", .range = {0, 1000}, .unit = "m",
             .help = "Nothing further away is lit."),
    WU_FIELD(wu_lamp, flicker, .range = {0, 1}, .help = "The share by which its strength wavers."),
    WU_FIELD(wu_lamp, offset, .range = {-1e4, 1e4}, .unit = "m",
             .help = "From the entity, and it turns with that."),
    WU_FIELD(wu_lamp, on, .initial = "true", .help = "Whether it shines."),
};
const wu_component wu_lamp_component = {
    {WU_STRUCT("lamp", wu_lamp, lamp_fields), .short_for = "color",
     .help = "Lights what is around it in 3D. It casts no shadows."},
};

static double smooth_noise(uint64_t seed, double beats) {
    double beat = floor(beats), share = beats - beat, ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = (double)(wu_hash_mix(seed, (uint64_t)(int64_t)beat + (uint64_t)i) & 255) / 255;
    return ends[0] + (ends[1] - ends[0]) * share * share * (3 - 2 * share);
}

// A slow swell with a quick tremble on it, out of step with that of other seeds.
float wu_flicker(uint64_t seed, double milliseconds) {
    seed = wu_hash_mix(1, seed);
    milliseconds += (double)(seed & 1023);
    return (float)(0.6 * smooth_noise(seed, milliseconds / 230) +
                   0.4 * smooth_noise(~seed, milliseconds / 70));
}

void wu_draw_lamp(wu_frame *frame, const wu_lamp *lamp, const wu_stance *stance) {
    if (!lamp->on || lamp->strength <= 0) return;
    float strength = lamp->strength;
    if (lamp->flicker > 0)
        strength *= 1 - lamp->flicker * wu_flicker(stance->seed, frame->milliseconds);
    wu_draw_light(&frame->list->space,
                  (wu_point_light){wu_moved_by(&stance->place, wu_to_point(lamp->offset)),
                                   wu_linear_light(lamp->color, strength), lamp->range});
}

static void draw_lamp(wu_frame *frame, const void *value, const wu_stance *stance) {
    wu_draw_lamp(frame, value, stance);
}

static const wu_likeness likeness = {&wu_lamp_component, draw_lamp};

static void draw_lamps(const wu_world *world, wu_frame *frame) {
    wu_draw_likenesses(world, frame, &likeness);
}

void wu_add_lamp(wu_registry *registry) {
    static const wu_system system = {"lamps", WU_PHASE_ANIMATE, .draw = draw_lamps};
    wu_add_component(registry, &wu_lamp_component);
    wu_add_likeness(registry, &likeness);
    wu_add_system(registry, &system);
}
