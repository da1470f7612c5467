// Actions on the world's clock: pausing, hit-stop and slow motion. Each takes hold in the next
// tick.
#include "blocks/stock.h"
#include "logic/actions.h"
#include "world/clock.h"

static wu_clock *clock_of(wu_world *world) {
    return wu_add(world, wu_scene_entity(world), &wu_clock_component, NULL);
}

static void run_pause(wu_world *world, wu_cast *cast, const void *data) {
    wu_clock *clock = clock_of(world);
    if (clock) clock->paused = true;
}

static void run_resume(wu_world *world, wu_cast *cast, const void *data) {
    wu_clock *clock = wu_get(world, wu_scene_entity(world), &wu_clock_component);
    if (clock) clock->paused = false;
}

static bool is_paused(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_is_paused(world);
}

typedef struct {
    wu_fixed seconds, speed;
} spell;

static const wu_field stop_fields[] = {
    WU_FIELD(spell, seconds, .initial = "0.05", .range = {0, 60}, .unit = "s", .help = "How long."),
};

static void run_hit_stop(wu_world *world, wu_cast *cast, const void *data) {
    wu_clock *clock = clock_of(world);
    int64_t ticks = wu_ticks(((const spell *)data)->seconds);
    if (clock) clock->stop_left = (int32_t)wu_max(clock->stop_left, ticks);
}

static const wu_field slow_fields[] = {
    WU_FIELD(spell, speed, .initial = "0.25", .range = {0, 1}, .help = "1 is the usual speed."),
    WU_FIELD(spell, seconds, .initial = "1", .range = {0, 1e6}, .unit = "s",
             .help = "How long, in the player's time."),
};

static void run_slow_motion(wu_world *world, wu_cast *cast, const void *data) {
    const spell *slow = data;
    wu_clock *clock = clock_of(world);
    if (!clock) return;
    clock->slow_left = (int32_t)wu_ticks(slow->seconds);
    clock->slow_speed = clock->slow_left ? slow->speed : 0;
}

void wu_add_pacing(wu_registry *registry) {
    static const wu_action actions[] = {
        {{"pause", "Stops the world, but for the scene, the game and what is \"unpaused\".",
          .kind = &wu_struct_kind, .size = 1},
         run_pause},
        {{"resume", "Ends a pause.", .kind = &wu_struct_kind, .size = 1}, run_resume},
        {{WU_STRUCT("hit_stop", spell, stop_fields),
          .help = "Stops the world for a moment. Of two at once, the longer counts."},
         run_hit_stop},
        {{WU_STRUCT("slow_motion", spell, slow_fields),
          .help = "Slows the world for a while, in place of any earlier slow motion."},
         run_slow_motion},
    };
    static const wu_condition paused = {{"paused",
                                         "The world is paused, by \"pause\" or by a screen.",
                                         .kind = &wu_struct_kind, .size = 1},
                                        is_paused};
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_condition(registry, &paused);
}
