// How much work a 3D frame is given. The player chooses, and "auto" is left to the machine: what
// that is shows only in the draw list, so the simulation never learns of it.
#include "blocks/stock.h"
#include "world/frame.h"
#include "world/orientation.h"
#include "world/world.h"

#include <math.h>

enum { AUTO, OFF, ON };
enum { MOST_SOFTWARE_PIXELS = 640 * 360 };

typedef struct {
    int32_t preset; // AUTO, or a wu_quality_preset plus 1
    double scale;
    int32_t shadows, occlusion, bloom, antialiasing, reflections;
} quality;

static const wu_type preset_type = {WU_ENUM("auto", "low", "medium", "high")};
static const wu_type effect_type = {WU_ENUM("auto", "off", "on")};

static const wu_field quality_fields[] = {
    WU_FIELD_OF(quality, preset, &preset_type,
                .help = "\"auto\" is high, but low in a window that has no graphics card."),
    WU_FIELD(quality, scale, .range = {0, 1},
             .help = "The share of the window's width and height at which 3D is drawn. 0 is all "
                     "of it, unless \"auto\" finds no graphics card."),
    WU_FIELD_OF(quality, shadows, &effect_type, .help = "The sun's. Every preset has them."),
    WU_FIELD_OF(quality, occlusion, &effect_type, .help = "Dark corners; in the high preset."),
    WU_FIELD_OF(quality, bloom, &effect_type, .help = "The glow of what shines; from medium up."),
    WU_FIELD_OF(quality, antialiasing, &effect_type, .help = "Smooth edges; from medium up."),
    WU_FIELD_OF(quality, reflections, &effect_type, .help = "Every preset has them."),
};
static const wu_component quality_component = {
    {WU_STRUCT("quality", quality, quality_fields), .short_for = "preset",
     .help = "The player's choices for 3D. A 3D game has it, and offers it among its options."},
    .game_only = true,
    .setting = true,
};

static const int shadow_sizes[] = {768, 1024, 2048}; // by preset

static bool is_on(int32_t choice, bool in_preset) {
    return choice == AUTO ? in_preset : choice == ON;
}

static float scale_of(const quality *chosen, bool modest, wu_rect area) {
    if (chosen->scale > 0) return fmaxf((float)chosen->scale, 0.1f);
    float pixels = (float)area.width * (float)area.height;
    return modest && pixels > MOST_SOFTWARE_PIXELS ? sqrtf(MOST_SOFTWARE_PIXELS / pixels) : 1;
}

static void aim(const wu_world *world, wu_frame *frame) {
    const quality *own = wu_get(world, wu_game_entity(world), &quality_component);
    wu_display display = frame->list ? frame->list->space.display : (wu_display){0};
    quality chosen = own ? *own : (quality){0};
    if (display.insists) chosen = (quality){(int32_t)display.preset + 1};
    bool modest = chosen.preset == AUTO && display.software;
    wu_quality_preset preset = chosen.preset != AUTO ? (wu_quality_preset)(chosen.preset - 1)
                               : modest              ? WU_LOW_QUALITY
                                                     : WU_HIGH_QUALITY;
    frame->outlook.quality = (wu_quality){
        .preset = preset,
        .scale = scale_of(&chosen, modest, display.area),
        .shadow_size = chosen.shadows == OFF ? 0 : shadow_sizes[preset],
        .occlusion = is_on(chosen.occlusion, preset == WU_HIGH_QUALITY),
        .bloom = is_on(chosen.bloom, preset != WU_LOW_QUALITY),
        .antialiasing = is_on(chosen.antialiasing, preset != WU_LOW_QUALITY),
        .reflections = is_on(chosen.reflections, true),
    };
}

// A setting at its defaults is in no hash.
static void offer_choices(wu_world *world) {
    if (wu_world_registry(world)->units == WU_IN_METRES || wu_is_3d(world))
        wu_add(world, wu_game_entity(world), &quality_component, NULL);
}

void wu_add_quality(wu_registry *registry) {
    static const wu_system system = {"quality", WU_PHASE_CAMERA,  offer_choices,
                                     aim,       .unpaused = true, .begin = offer_choices};
    wu_add_component(registry, &quality_component);
    wu_add_system(registry, &system);
}
