// Keeps a hitbox on for just as long as a window of a character's motion is open. It is set in each
// tick from what is playing, so however an attack ends, its hitbox goes off.
#include "blocks/characters/playback.h"
#include "blocks/combat/combat.h"
#include "blocks/effects/parent.h"
#include "blocks/stock.h"

typedef struct {
    wu_name name, target;
} window;

static const wu_component window_component;

static bool is_open_for(const wu_world *world, wu_entity entity, wu_name name) {
    return wu_window_is_open(world, wu_nearest_with(world, entity, &wu_character_component), name);
}

bool wu_waits_for_window(const wu_world *world, wu_entity entity) {
    const window *own = wu_get(world, entity, &window_component);
    return own && !is_open_for(world, entity, own->name);
}

static void follow_window(wu_world *world, wu_entity entity) {
    const window *own = wu_get(world, entity, &window_component);
    wu_hitbox *hitbox = wu_get(world, entity, &wu_hitbox_component);
    if (hitbox) hitbox->active = is_open_for(world, entity, own->name);
}

static const wu_field window_fields[] = {
    WU_FIELD_OF(window, name, &wu_window_mention_type, .initial = "\"hit\"",
                .help = "As the states of the graph call it."),
};
static const wu_component window_component = {
    {WU_STRUCT("motion_window", window, window_fields), .short_for = "name",
     .help =
         "Its hitbox is active only while its character, or its parent's, has this window open."},
    .needs = {&wu_hitbox_component},
    .start = follow_window,
};

static void follow_windows(wu_world *world) {
    WU_EACH (it, world, &window_component) follow_window(world, it.entity);
}

static const wu_field test_fields[] = {
    WU_FIELD_OF(window, name, &wu_window_mention_type, .required = true,
                .help = "As the states of the graph call it."),
    WU_TARGET_FIELD(window, "self"),
};

static bool is_in_window(wu_world *world, const wu_cast *cast, const void *data) {
    const window *test = data;
    return is_open_for(world, wu_target(world, cast, test->target), test->name);
}

void wu_add_motion_window(wu_registry *registry) {
    static const wu_system system = {"motion_windows", WU_PHASE_SENSE, follow_windows,
                                     .unpaused = true};
    static const wu_condition condition = {
        {WU_STRUCT("in_window", window, test_fields),
         .help = "A window is open in what a character, or the target's parent, is playing."},
        is_in_window};
    wu_add_component(registry, &window_component);
    wu_add_system(registry, &system);
    wu_add_condition(registry, &condition);
}
