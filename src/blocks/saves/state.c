// From the running game to a save, and from a save, or from nothing, to a running game.
#include "blocks/saves/inside.h"

#include "assets/substitutes.h"
#include "logic/blackboard.h"
#include "logic/ledger.h"
#include "logic/persistent.h"
#include "logic/records.h"
#include "logic/tenants.h"
#include "script/script.h"
#include "world/options.h"
#include "world/orientation.h"

#include <stdlib.h>

static json_t *record_game(const wu_world *world) {
    const wu_saves_desc *desc = &wu_vault_of(world)->desc;
    json_t *record = json_object(), *value;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "component", &i));) {
        const wu_component *component = entry->item;
        if (!component->setting && !component->unsaved && component != &wu_transform_component)
            wu_record_part(world, wu_game_entity(world), desc->game, component, NULL, record);
    }
    json_t *board = json_object_get(record, wu_blackboard_component.type.name);
    const char *name;
    void *next;
    json_object_foreach_safe(board, next, name, value) {
        if (wu_is_preference(desc->plan, name)) json_object_del(board, name);
    }
    if (json_is_object(board) && !json_object_size(board))
        json_object_del(record, wu_blackboard_component.type.name);
    return record;
}

static json_t *summarise(const wu_world *world, wu_list names) {
    json_t *summary = json_object();
    for (int i = 0; i < names.count; i++) {
        wu_name name = ((const wu_name *)names.items)[i];
        wu_value value = wu_recall_nearest(world, wu_scene_entity(world), name);
        if (value.sort && value.sort != WU_ENTITY)
            json_object_set_new(summary, name,
                                wu_write(wu_world_registry(world), &wu_value_type, &value));
    }
    return summary;
}

// The play time is in whole seconds, so that saving just after a load gives the same file.
json_t *wu_make_save(wu_world *world, const wu_vec *place, wu_entity marker) {
    const wu_vault *vault = wu_vault_of(world);
    const wu_save_plan *plan = vault->desc.plan;
    wu_entity entity = wu_find_name(world, plan->player);
    const wu_transform *player = wu_get(world, entity, &wu_transform_component);
    const wu_orientation *turned = wu_get(world, marker, &wu_orientation_component);
    if (!turned) turned = wu_get(world, entity, &wu_orientation_component);
    if (player && !place) place = &player->position;
    wu_note_persistent(world);
    json_t *save = json_pack(
        "{sisIsossso*so*so*soso}", "version", (int)plan->version, "play_time",
        (json_int_t)((wu_tick(world) - vault->began) / WU_TICK_RATE), "summary",
        summarise(world, plan->summary), "scene", wu_scene_asset(world)->path, "player",
        place ? wu_write(wu_world_registry(world), &wu_vec_type, place) : NULL, "turn",
        turned ? json_real(wu_to_double(turned->turn)) : NULL, "travellers",
        wu_list_travellers(world), "game", record_game(world), "scenes", wu_ledger_json(world));
    wu_name_chunks(vault, save);
    return wu_stamp_stored(world, save);
}

static void give_game_its_parts(wu_world *world) {
    wu_apply_prefab(world, wu_game_entity(world), wu_vault_of(world)->desc.game, NULL);
    wu_add(world, wu_game_entity(world), &wu_options_component, NULL);
}

static void build_game(wu_world *world) {
    wu_begin_setup(world, WU_GAME_HOME);
    wu_build(world, wu_game_entity(world), wu_vault_of(world)->desc.game, NULL);
    wu_respawn_persistent(world);
    wu_end_setup(world);
}

static void switch_on(wu_world *world) {
    give_game_its_parts(world);
    wu_restore_preferences(world);
    wu_settle_preferences(world);
    build_game(world);
}

void wu_set_up_game(wu_world *world, const wu_saves_desc *desc, const wu_world *after) {
    if (wu_open_vault(world, desc, after)) switch_on(world);
}

typedef WU_ARRAY(wu_memo) memos;

static void note_values(const wu_world *world, wu_list names, memos *kept) {
    for (int i = 0; i < names.count; i++) {
        wu_name name = ((const wu_name *)names.items)[i];
        *WU_PUSH(kept) = (wu_memo){name, wu_recall(world, wu_game_entity(world), name)};
    }
}

static void put_values_back(wu_world *world, const memos *kept) {
    for (int i = 0; i < kept->count; i++)
        wu_remember(world, wu_game_entity(world), kept->items[i].name, kept->items[i].value);
}

// Leaves an empty scene, and a game entity with at most its settings.
static void clear_world(wu_world *world, const wu_asset *scene, wu_piece chunks,
                        bool settings_too) {
    wu_begin_setup(world, WU_GAME_HOME);
    WU_EACH (it, world, &wu_transform_component)
        if (!wu_same(it.entity, wu_game_entity(world)) &&
            !wu_same(it.entity, wu_scene_entity(world)))
            wu_despawn(world, it.entity);
    wu_begin_scene(world, scene, NULL);
    wu_remove(world, wu_game_entity(world), &wu_script_component);
    wu_script_start_afresh(world);
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), "component", &i));) {
        const wu_component *component = entry->item;
        if (settings_too || !component->setting) wu_remove(world, wu_game_entity(world), component);
    }
    wu_end_setup(world);
    wu_vault_of(world)->chunks = chunks;
    // What was stopped may have asked for more.
    wu_travel(world, NULL, NULL, NULL);
    wu_vault_of(world)->waiting_count = 0;
    wu_vault_of(world)->departure = (wu_departure){WU_STAY};
}

// Components that broken data has made unknown wait in the ledger, until a load knows them again.
static void restore_game(wu_world *world, json_t *saved, const char *whose) {
    static const char key[] = "(unknown)";
    json_t *record = wu_ledger_entry(world, WU_GAME_HOME, key);
    if (record) json_object_update(record, saved);
    else record = json_incref(saved);
    wu_restore_record(world, wu_game_entity(world), wu_vault_of(world)->desc.game, record, whose);
    wu_set_ledger_entry(world, WU_GAME_HOME, key, wu_unknown_parts(world, record));
    json_decref(record);
}

// The game is built as a new one, and the save is laid over that: so `build` can hand out a first
// sword without undoing progress.
static void begin_again(wu_world *world, const wu_asset *scene, json_t *save, wu_list carried,
                        const char *whose) {
    const wu_saves_desc *desc = &wu_vault_of(world)->desc;
    memos kept = {0};
    note_values(world, desc->plan->profile, &kept);
    note_values(world, desc->plan->settings, &kept);
    note_values(world, carried, &kept);
    clear_world(world, scene, wu_chunks_named_by(wu_vault_of(world), save), false);
    give_game_its_parts(world);
    put_values_back(world, &kept);
    wu_fill_ledger(world, json_object_get(save, "scenes"));
    build_game(world);
    restore_game(world, json_object_get(save, "game"), whose);
    put_values_back(world, &kept);
    free(kept.items);
}

// The scene that is left is the empty one of clear_world, and has nothing to add to the ledger.
static void enter(wu_world *world, const wu_asset *scene) {
    wu_begin_setup(world, scene->path);
    wu_enter_scene(world, scene);
}

static const wu_asset *load_scene(wu_world *world, const char *path, const char *whose) {
    wu_catalogue *catalogue = wu_world_registry(world)->catalogue;
    wu_problems problems = {0};
    wu_forget_failures(catalogue); // so that each attempt says what is wrong
    const wu_asset *scene =
        wu_refer(catalogue, path ? path : "", "scene", (wu_place){0}, &problems);
    if (scene && !wu_load_whole(catalogue, scene, &problems)) scene = NULL;
    wu_report_misfits(world, whose, &problems);
    if (!scene) wu_raise_save_problem(world, "misfit");
    return scene;
}

static bool read_place(wu_world *world, json_t *place, const char *whose, wu_vec *at) {
    wu_problems misfits = {0};
    wu_reader reader = {wu_world_registry(world), NULL, &misfits};
    wu_document document = {.root = place};
    wu_node node = wu_root(&document);
    const wu_field field = {"player", .type = &wu_vec_type};
    node.key = field.name;
    bool read = place && wu_read_field(&reader, &node, &field, at);
    wu_report_misfits(world, whose, &misfits);
    return read;
}

bool wu_resume_save(wu_world *world, json_t *save, wu_list carried, const char *whose) {
    const wu_asset *scene =
        load_scene(world, json_string_value(json_object_get(save, "scene")), whose);
    if (!scene) return false;
    if (wu_is_substitute(scene)) {
        wu_refuse_save(world, "misfit", whose, "its scene is missing or broken; mend that first");
        return false;
    }
    begin_again(world, scene, save, carried, whose);
    wu_bring_travellers(world, json_object_get(save, "travellers"), whose);
    wu_name player = wu_vault_of(world)->desc.plan->player;
    wu_vec at = {0};
    bool has_place = read_place(world, json_object_get(save, "player"), whose, &at);
    if (has_place) wu_expect_start(world, player, at);
    enter(world, scene);
    if (has_place) wu_teleport(world, wu_find_name(world, player), at);
    const json_t *turn = json_object_get(save, "turn");
    if (json_is_number(turn))
        wu_cut_to_turn(world, wu_find_name(world, player),
                       wu_wrapped_degrees(wu_from_double(json_number_value(turn))));
    return true;
}

bool wu_start_afresh(wu_world *world, const wu_asset *scene, bool switched_on) {
    wu_vault *vault = wu_vault_of(world);
    scene = load_scene(world, (scene ? scene : vault->desc.first_scene)->path, "a new game");
    if (!scene) return false;
    if (switched_on) {
        clear_world(world, scene, (wu_piece){0}, true);
        switch_on(world);
    } else {
        begin_again(world, scene, NULL, (wu_list){0}, "a new game");
    }
    vault->began = wu_tick(world);
    wu_set_checkpoint(world, NULL);
    enter(world, scene);
    return true;
}
