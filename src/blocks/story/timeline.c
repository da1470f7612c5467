// Plays a .cutscene.json. Its roles are kept on the blackboard of the cutscene's entity, which is
// the scope of all that its keys run.
#include "blocks/stock.h"
#include "blocks/story/cutscene_file.h"
#include "logic/errands.h"
#include "logic/prefab.h"
#include "world/hearing.h"

typedef struct {
    const wu_asset *file;
    wu_entity other;
    int32_t time;
} timeline;

static void dismiss_cast(wu_world *world, wu_entity entity);

static const wu_type file_type = {WU_REFERENCE("cutscene")};

static const wu_field timeline_fields[] = {
    WU_FIELD_OF(timeline, file, &file_type, .state = true, .help = "What it plays."),
    WU_FIELD(timeline, other, .state = true, .help = "The other party of what started it."),
    WU_FIELD(timeline, time, .state = true, .range = {0, 2e9}, .unit = "ticks",
             .help = "How far it has come."),
};
static const wu_component timeline_component = {
    {WU_STRUCT("timeline", timeline, timeline_fields), .help = "A cutscene file that is playing."},
    .needs = {&wu_cutscene_component},
    .engine_only = true,
    .stop = dismiss_cast,
};

static void dismiss_cast(wu_world *world, wu_entity entity) {
    const wu_asset *asset = ((const timeline *)wu_get(world, entity, &timeline_component))->file;
    const wu_cutscene_file *file = asset ? asset->data : NULL;
    for (int i = 0; file && i < file->cast.count; i++) {
        const wu_entry *entry = (const wu_entry *)file->cast.items + i;
        const wu_role *role = entry->value;
        wu_value member = wu_recall(world, entity, entry->key);
        if (role->prefab && !role->stays && member.sort == WU_ENTITY)
            wu_despawn(world, member.entity);
    }
}

static wu_entity spawn_member(wu_world *world, const wu_cast *cast, wu_name name,
                              const wu_role *role, wu_vec place) {
    wu_entity member = wu_spawn(world, place);
    wu_prefab prefab = *(const wu_prefab *)role->prefab->data;
    if (!prefab.name) prefab.name = name;
    wu_apply_prefab(world, member, &prefab, NULL);
    wu_build(world, member, &prefab, cast);
    return member;
}

static void fill_role(wu_world *world, const wu_cast *cast, const wu_asset *asset,
                      const wu_entry *entry) {
    const wu_role *role = entry->value;
    wu_vec place = {0};
    if (role->at && !wu_find_place(world, cast, role->at, &place))
        wu_fail(
            world,
            "%s: there is no place \"%s\" for the role \"%s\"; give that name to an entity or a map object",
            asset->path, role->at, entry->key);
    wu_entity member = role->prefab ? spawn_member(world, cast, entry->key, role, place)
                                    : wu_target(world, cast, role->entity);
    if (!role->prefab && !wu_alive(world, member))
        wu_fail(
            world,
            "%s: there is no \"%s\" to play the role \"%s\"; place it, or give the role a \"prefab\"",
            asset->path, role->entity, entry->key);
    if (!role->prefab && role->at) wu_teleport(world, member, place);
    wu_remember(world, cast->scope, entry->key, (wu_value){WU_ENTITY, .entity = member});
}

// Keys that have no member of the cast left to run them still run, as the cutscene's own.
static void run_key(wu_world *world, wu_cast cast, const wu_timed_action *key) {
    wu_entity who = wu_target(world, &cast, key->who);
    cast.self = wu_alive(world, who) ? who : cast.scope;
    wu_run(world, &cast, (wu_list){&key->action, 1});
}

static void advance(wu_world *world, wu_entity entity, timeline *playing, wu_entity owner) {
    const wu_cutscene_file *file = playing->file ? playing->file->data : NULL;
    int32_t now = playing->time++;
    wu_cast cast = {owner, owner, playing->other, .scope = entity};
    ((wu_cutscene *)wu_get(world, entity, &wu_cutscene_component))->lasts =
        file && now < file->ticks;
    for (int i = 0; file && i < file->actions.count && wu_alive(world, entity); i++) {
        const wu_timed_action *key = (const wu_timed_action *)file->actions.items + i;
        if (key->tick == now) run_key(world, cast, key);
    }
}

// The scene and the game run on in a pause, but their cutscenes must not do so under a menu.
static bool is_due(const wu_world *world, wu_entity owner) {
    const wu_modal *holder = wu_get(world, wu_input_holder(world), &wu_modal_component);
    return wu_is_running(world, owner) && !(holder && holder->pauses);
}

static void advance_timelines(wu_world *world) {
    WU_EACH (it, world, &timeline_component) {
        const wu_errand *errand = wu_running_errand(world, it.entity);
        if (errand && !errand->on_hold && is_due(world, errand->owner))
            advance(world, it.entity, it.data, errand->owner);
    }
}

typedef struct {
    const wu_asset *cutscene;
} order;

static const wu_field order_fields[] = {
    WU_FIELD_OF(order, cutscene, &file_type, .required = true, .help = "A .cutscene.json."),
};

void wu_play_cutscene(wu_world *world, wu_cast *cast, const wu_asset *asset) {
    const wu_cutscene_file *file = asset->data;
    wu_cast inner = *cast;
    inner.scope = wu_begin_cutscene(world, cast, true, (wu_cutscene){file->style, .lasts = true});
    if (!wu_add(world, inner.scope, &timeline_component, &(timeline){asset, cast->other})) return;
    for (int i = 0; i < file->cast.count; i++)
        fill_role(world, &inner, asset, (const wu_entry *)file->cast.items + i);
}

static void run_play(wu_world *world, wu_cast *cast, const void *data) {
    wu_play_cutscene(world, cast, ((const order *)data)->cutscene);
}

int32_t wu_cutscene_progress(const wu_world *world, const wu_asset *asset) {
    WU_EACH (it, world, &timeline_component) {
        const timeline *playing = it.data;
        if (playing->file == asset && wu_running_errand(world, it.entity)) return playing->time;
    }
    return -1;
}

void wu_add_timeline(wu_registry *registry) {
    static const wu_system system = {"timelines", WU_PHASE_CONTROL, advance_timelines,
                                     .unpaused = true, .essential = true};
    static const wu_action action = {{WU_STRUCT("play_cutscene", order, order_fields),
                                      .help = "Plays a cutscene's file, and waits for its end."},
                                     run_play};
    wu_add_cutscene_files(registry);
    wu_add_component(registry, &timeline_component);
    wu_add_system(registry, &system);
    wu_add_action(registry, &action);
}
