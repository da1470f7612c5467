// Carries out, between ticks, what the actions have asked for.
#include "blocks/saves/inside.h"

#include "logic/ledger.h"
#include "logic/records.h"
#include "logic/scene.h"
#include "world/hearing.h"
#include "world/requests.h"

enum { TICKS_BETWEEN_LOOKS = 30 };

// Whatever opens over a pause is one more menu.
bool wu_cutscene_runs(const wu_world *world) {
    wu_each oldest = {.pool = wu_pool_of(world, &wu_modal_component)};
    return wu_each_next(&oldest) && !((const wu_modal *)oldest.data)->pauses;
}

// One that itself leaves the game is over. A player who leaves by a menu breaks it off half done.
static bool cutscene_holds_saves(const wu_world *world, wu_departure to) {
    if (!wu_cutscene_runs(world)) return false;
    if (to.sort != WU_QUIT && to.sort != WU_NEW_GAME) return true;
    for (wu_each it = {wu_pool_of(world, &wu_modal_component)}; wu_each_next(&it);)
        if (((const wu_modal *)it.data)->pauses) return true;
    return false;
}

bool wu_save_waits(const wu_world *world) {
    const wu_vault *vault = wu_vault_of(world);
    for (int i = 0; vault && i < vault->waiting_count; i++)
        if (vault->waiting[i].slot.text[0]) return true;
    return false;
}

bool wu_save_waits_untold(const wu_world *world) {
    return wu_save_waits(world) && !wu_vault_of(world)->told_of_waiting;
}

static void tell(wu_world *world, const char *event, const char *slot) {
    wu_emit_event(world, (wu_event){event, wu_game_entity(world),
                                    .detail = wu_intern(wu_world_registry(world), slot)});
}

static void save(wu_world *world, wu_vault *vault, const wu_waiting_save *asked) {
    bool has_place = asked->scene == wu_scene_entity(world).generation;
    wu_collect_chunks(world);
    if (wu_world_failure(world)) return;
    json_t *content = wu_make_save(world, has_place ? &asked->place : NULL, asked->marker);
    if (asked->is_checkpoint) {
        wu_set_checkpoint(world, content);
        vault->changes++;
        tell(world, wu_checkpoint_event, NULL);
    }
    if (asked->slot.text[0] && wu_store_slot(world, asked->slot.text, content)) {
        if (!asked->is_checkpoint) vault->slot = asked->slot;
        tell(world, wu_saved_event, asked->slot.text);
    }
    json_decref(content);
}

// The latest that is there but cannot be loaded, so that the player can be told why.
static wu_slot_name latest_refused_slot(const wu_vault *vault) {
    wu_slot_name slot = {0};
    for (int i = vault->files.count - 1; i >= 0 && !slot.text[0]; i--)
        if (vault->files.items[i].problem) slot = wu_slot_of(&vault->files.items[i]);
    return slot;
}

static void load(wu_world *world, wu_vault *vault, wu_slot_name slot) {
    if (!slot.text[0]) slot = wu_latest_slot(world);
    if (!slot.text[0]) slot = latest_refused_slot(vault);
    wu_stored_file *file = wu_find_slot(world, slot.text);
    if (!file || !file->text) {
        bool explained = file && file->problem && file->problem <= WU_STORE_UNREADABLE;
        wu_raise_save_problem(world,
                              wu_store_outcome_names[explained ? file->problem : WU_STORE_MISSING]);
        return;
    }
    file->was_loaded = true;
    wu_stored_file found = *file;
    wu_problems problems = {0};
    json_t *content = wu_migrate_save(world, wu_stored_content(file), &problems);
    wu_report_misfits(world, found.name, &problems);
    wu_give_present_types(world, content);
    if (!content) wu_raise_save_problem(world, "misfit");
    if (content && wu_resume_save(world, content, (wu_list){0}, found.name)) {
        json_int_t seconds = json_integer_value(json_object_get(content, "play_time"));
        vault->began = wu_tick(world) - wu_clamp(seconds, 0, INT32_MAX) * WU_TICK_RATE;
        vault->slot = slot;
        wu_set_checkpoint(world, content);
        tell(world, wu_loaded_event, slot.text);
        if (found.problem == WU_STORE_RECOVERED) wu_raise_save_problem(world, "recovered");
    }
    json_decref(content);
}

static void go_back(wu_world *world, const wu_vault *vault, wu_list carried) {
    if (!vault->checkpoint) return;
    json_t *content = json_loads(vault->checkpoint, 0, NULL);
    if (wu_resume_save(world, content, carried, "the checkpoint"))
        tell(world, wu_returned_event, NULL);
    json_decref(content);
}

static void depart(wu_world *world, wu_vault *vault, wu_departure to) {
    bool save_waited = wu_save_waits(world);
    if (to.sort == WU_LOAD) load(world, vault, to.slot);
    if (to.sort == WU_RETURN) go_back(world, vault, to.carried);
    if (to.sort == WU_NEW_GAME && wu_start_afresh(world, to.scene, false)) vault->slot = to.slot;
    if (save_waited && !wu_save_waits(world)) wu_raise_save_problem(world, "dropped");
    if (to.sort != WU_QUIT) return;
    vault->waiting_count = 0;
    if (save_waited)
        wu_refuse_save(
            world, "dropped", "quit",
            "a save that still waited for a cutscene is dropped; offer saving only while `can_save` holds");
    wu_store_preferences(world, true);
    vault->is_off = true;
    wu_ask_for(world, wu_quit_request, NULL, 0);
}

static json_t *content_to_resume(const wu_world *world, const wu_vault *vault) {
    wu_departure to = vault->departure;
    if (to.sort == WU_RETURN) return json_loads(vault->checkpoint, 0, NULL);
    if (!to.slot.text[0]) to.slot = wu_latest_slot(world);
    const wu_stored_file *file = wu_find_slot(world, to.slot.text);
    return file && file->text ? wu_stored_content(file) : NULL;
}

const wu_asset *wu_saves_destination(const wu_world *world) {
    const wu_vault *vault = wu_vault_of(world);
    if (!vault || !vault->departure.sort || vault->departure.sort == WU_QUIT) return NULL;
    if (vault->departure.sort == WU_NEW_GAME)
        return vault->departure.scene ? vault->departure.scene : vault->desc.first_scene;
    json_t *content = content_to_resume(world, vault);
    const char *path = json_string_value(json_object_get(content, "scene"));
    wu_problems told_later = {0};
    const wu_asset *scene = path ? wu_refer(wu_world_registry(world)->catalogue, path, "scene",
                                            (wu_place){0}, &told_later)
                                 : NULL;
    wu_problems_free(&told_later);
    json_decref(content);
    return scene;
}

void wu_end_saves_tick(wu_world *world) {
    wu_vault *vault = wu_vault_of(world);
    if (!vault || wu_world_failure(world)) return;
    // A save that is asked for along with a change of scene is of the new scene.
    if (vault->waiting_count && !cutscene_holds_saves(world, vault->departure) &&
        !wu_requested_scene(world)) {
        for (int i = 0; i < vault->waiting_count; i++) save(world, vault, &vault->waiting[i]);
        vault->waiting_count = 0;
    }
    if (wu_tick(world) % TICKS_BETWEEN_LOOKS == 0) wu_store_preferences(world, false);
    if (!vault->departure.sort) return;
    wu_departure to = vault->departure;
    vault->departure = (wu_departure){WU_STAY};
    depart(world, vault, to);
}

void wu_begin_saves_tick(wu_world *world) {
    wu_vault *vault = wu_vault_of(world);
    if (!vault || !vault->is_off || wu_world_failure(world)) return;
    wu_store_preferences(world, true);
    vault->is_off = false;
    vault->slot = (wu_slot_name){0};
    wu_start_afresh(world, NULL, true);
}
