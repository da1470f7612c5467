#include "play/residents.h"

#include "script/script.h"
#include "world/state.h"

// A scene's handle alone does not count, or every door would keep what lies behind it.
static void count_scene(wu_census *census, const wu_asset *scene) {
    if (scene) wu_count_references(census, (const void *)&scene->data, sizeof scene->data);
}

static wu_census *census_of(const wu_world *world) {
    wu_census *census = wu_begin_census(wu_world_registry(world)->catalogue);
    wu_visit_world(world, wu_count_references, census);
    count_scene(census, wu_scene_asset(world));
    count_scene(census, wu_requested_scene(world));
    return census;
}

wu_holding wu_hold_assets_of(const wu_world *world) {
    if (!wu_world_registry(world)->catalogue) return (wu_holding){0};
    return wu_hold_counted(census_of(world));
}

void wu_free_unused_assets(wu_world *world) {
    wu_script_collect_garbage(world);
    wu_wipe_leftovers(world);
    wu_forget_mentions(wu_world_registry(world));
    wu_sweep_uncounted(census_of(world));
}
