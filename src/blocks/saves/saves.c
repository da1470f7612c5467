// The actions and conditions of saving. They only ask: all is done when the tick has ended.
#include "blocks/saves/inside.h"

#include "blocks/stock.h"
#include "logic/persistent.h"
#include "logic/scene.h"
#include "logic/source.h"
#include "world/requests.h"

const char wu_saved_event[] = "saved", wu_loaded_event[] = "loaded",
           wu_checkpoint_event[] = "checkpoint_set", wu_returned_event[] = "returned";

typedef struct {
    wu_source slot;
    wu_name at;
    const wu_asset *scene;
    wu_list carry;
} asking;

#define SLOT_FIELD(...) WU_FIELD_OF(asking, slot, &wu_source_type, __VA_ARGS__)
#define PLACE_FIELD                                                                                \
    WU_FIELD_OF(asking, at, &wu_target_type,                                                       \
                .help = "An entity or map object where the player will be; else where they are.")

// False if it can be no slot's name. Nothing at all gives the empty name.
static bool slot_from(const wu_world *world, wu_value value, wu_slot_name *slot) {
    char scratch[32];
    const char *text = value.sort ? wu_show_value(world, value, scratch) : "";
    *slot = (wu_slot_name){0};
    if (!wu_is_slot_name(text, strlen(text))) return !value.sort;
    memcpy(slot->text, text, strlen(text));
    return true;
}

static void check_slot(wu_reader *reader, const wu_node *node, void *value) {
    const wu_source *source = &((const asking *)value)->slot;
    wu_node slot = wu_member(node, "slot");
    if (source->sort == WU_FROM_CONSTANT && !slot_from(NULL, source->constant, &(wu_slot_name){0}))
        wu_error(reader->problems, wu_node_place(&slot), "bad-name",
                 "this cannot name a slot; use up to %d small letters, digits, - and _",
                 WU_LONGEST_SLOT);
}

// A source that holds nothing is a mistake, and must not stand for some other slot.
static bool find_slot(wu_world *world, const wu_cast *cast, const asking *asked,
                      wu_slot_name *slot) {
    wu_value value = wu_evaluate(world, cast, &asked->slot);
    return wu_vault_of(world) && slot_from(world, value, slot) &&
           (value.sort || asked->slot.sort <= WU_FROM_CONSTANT);
}

static bool expect_slot(wu_world *world, const wu_cast *cast, const asking *asked,
                        wu_slot_name *slot) {
    if (find_slot(world, cast, asked, slot)) return true;
    wu_refuse_save(world, "bad_name", "a slot's name",
                   "is missing or unfit; use up to 32 small letters, digits, - and _");
    return false;
}

static wu_slot_name usual_slot(const wu_vault *vault) {
    wu_slot_name slot = vault->slot;
    wu_list slots = vault->desc.plan->slots;
    if (!slot.text[0])
        snprintf(slot.text, sizeof slot.text, "%s",
                 slots.count ? *(const wu_name *)slots.items : "1");
    return slot;
}

// One that is asked for again, as in each tick of a cutscene, is made once.
static void ask_for_save(wu_world *world, const wu_cast *cast, wu_name at, wu_waiting_save save) {
    wu_vault *vault = wu_vault_of(world);
    if (at && wu_find_place(world, cast, at, &save.place))
        save.scene = wu_scene_entity(world).generation;
    if (save.scene) save.marker = wu_target(world, cast, at);
    int index = 0;
    while (index < vault->waiting_count &&
           !(wu_equal(vault->waiting[index].slot.text, save.slot.text) &&
             vault->waiting[index].is_checkpoint == save.is_checkpoint))
        index++;
    if (index == WU_MOST_WAITING_SAVES) {
        wu_refuse_save(world, "unwritable", save.slot.text, "too many saves are waiting at once");
        return;
    }
    if (!vault->waiting_count) vault->told_of_waiting = false;
    vault->waiting[index] = save;
    vault->waiting_count += index == vault->waiting_count;
}

static const wu_field save_fields[] = {
    SLOT_FIELD(.help = "Which; else the one last saved, loaded or begun; else the first."),
    PLACE_FIELD,
};

static void run_save(wu_world *world, wu_cast *cast, const void *data) {
    const asking *asked = data;
    wu_waiting_save save = {0};
    if (!expect_slot(world, cast, asked, &save.slot)) return;
    if (!save.slot.text[0]) save.slot = usual_slot(wu_vault_of(world));
    ask_for_save(world, cast, asked->at, save);
}

static const wu_field checkpoint_fields[] = {
    SLOT_FIELD(.help = "Also saves there, as in \"auto\"."),
    PLACE_FIELD,
};

static void run_checkpoint(wu_world *world, wu_cast *cast, const void *data) {
    const asking *asked = data;
    wu_waiting_save save = {.is_checkpoint = true};
    if (expect_slot(world, cast, asked, &save.slot)) ask_for_save(world, cast, asked->at, save);
}

static const wu_field load_fields[] = {SLOT_FIELD(.help = "Which; else the latest.")};

static void run_load(wu_world *world, wu_cast *cast, const void *data) {
    wu_departure to = {WU_LOAD};
    if (expect_slot(world, cast, data, &to.slot)) wu_vault_of(world)->departure = to;
}

static const wu_field delete_fields[] = {SLOT_FIELD(.required = true, .help = "Which.")};

static void run_delete(wu_world *world, wu_cast *cast, const void *data) {
    wu_slot_name slot;
    if (!expect_slot(world, cast, data, &slot)) return;
    wu_vault *vault = wu_vault_of(world);
    // With no slot, a waiting save is at most a checkpoint.
    for (int i = 0; i < vault->waiting_count; i++)
        if (wu_equal(vault->waiting[i].slot.text, slot.text))
            vault->waiting[i].slot = (wu_slot_name){0};
    if (wu_find_slot(world, slot.text)) wu_store_slot(world, slot.text, NULL);
}

static const wu_type values_type = {WU_LIST(&wu_key_mention_type)};

static const wu_field return_fields[] = {
    WU_FIELD_OF(asking, carry, &values_type,
                .help = "Values of the game that stay as they are now, such as lives."),
};

static void run_return(wu_world *world, wu_cast *cast, const void *data) {
    wu_vault *vault = wu_vault_of(world);
    bool one_waits = false; // and is set as this tick ends, before the return
    for (int i = 0; vault && i < vault->waiting_count; i++)
        one_waits |= vault->waiting[i].is_checkpoint && !wu_cutscene_runs(world) &&
                     !wu_requested_scene(world);
    if (vault && (vault->checkpoint || one_waits))
        vault->departure = (wu_departure){WU_RETURN, .carried = ((const asking *)data)->carry};
    else wu_travel(world, wu_scene_asset(world), NULL, NULL);
}

static const wu_field new_game_fields[] = {
    WU_FIELD_OF(asking, scene, &wu_scene_reference_type, .help = "Where; else the first scene."),
    SLOT_FIELD(.help = "Where `save` will go from now on."),
};

static void run_new_game(wu_world *world, wu_cast *cast, const void *data) {
    wu_departure to = {WU_NEW_GAME, .scene = ((const asking *)data)->scene};
    if (expect_slot(world, cast, data, &to.slot)) wu_vault_of(world)->departure = to;
}

void wu_ask_for_new_game(wu_world *world, const wu_asset *scene) {
    if (wu_vault_of(world))
        wu_vault_of(world)->departure = (wu_departure){WU_NEW_GAME, .scene = scene};
}

static void run_quit(wu_world *world, wu_cast *cast, const void *data) {
    if (wu_vault_of(world)) wu_vault_of(world)->departure = (wu_departure){WU_QUIT};
}

static const wu_field forget_fields[] = {
    WU_FIELD_OF(asking, scene, &wu_scene_reference_type, .help = "Which; else this one."),
};

static void run_forget(wu_world *world, wu_cast *cast, const void *data) {
    const wu_asset *scene = ((const asking *)data)->scene;
    if (!scene) scene = wu_scene_asset(world);
    if (scene) wu_forget_scene(world, scene->path);
}

static const wu_field has_save_fields[] = {SLOT_FIELD(.help = "Which; else any.")};

static bool has_save(wu_world *world, const wu_cast *cast, const void *data) {
    wu_slot_name slot;
    if (!find_slot(world, cast, data, &slot)) return false;
    const wu_stored_file *file =
        wu_find_slot(world, slot.text[0] ? slot.text : wu_latest_slot(world).text);
    return file && file->text;
}

static bool has_checkpoint(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_vault_of(world) && wu_vault_of(world)->checkpoint;
}

static bool can_save(wu_world *world, const wu_cast *cast, const void *data) {
    return !wu_cutscene_runs(world);
}

static bool save_waits(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_save_waits(world);
}

typedef struct {
    wu_name target;
} aimed;

static const wu_field aimed_fields[] = {WU_TARGET_FIELD(aimed, "self")};

static bool is_restored(wu_world *world, const wu_cast *cast, const void *data) {
    return wu_was_restored(world, wu_target(world, cast, ((const aimed *)data)->target));
}

static void hear_restart(wu_world *world, const void *data) {
    if (wu_vault_of(world)) wu_vault_of(world)->is_off = true;
}

static void hear_closing(wu_world *world, const void *data) {
    if (!wu_save_waits(world)) return;
    wu_vault_of(world)->told_of_waiting = true;
    wu_raise_save_problem(world, "waiting");
}

#define PLAIN(its_name) .name = (its_name), .kind = &wu_struct_kind, .size = 1
#define ASKING(name, fields) WU_STRUCT(name, asking, fields), .check = check_slot

static const wu_action actions[] = {
    {{ASKING("save", save_fields), .help = "Saves when this tick, or a running cutscene, ends."},
     run_save},
    {{ASKING("load", load_fields), .help = "Goes on from a save when this tick ends."}, run_load},
    {{ASKING("delete_save", delete_fields), .help = "Empties a slot."}, run_delete},
    {{ASKING("checkpoint", checkpoint_fields), .help = "Like `save`, but kept in memory."},
     run_checkpoint},
    {{ASKING("return_to_checkpoint", return_fields),
      .help = "Goes back to the last checkpoint or load; with neither, enters the scene again."},
     run_return},
    {{ASKING("new_game", new_game_fields),
      .help = "Starts afresh when this tick ends, keeping the profile and the settings."},
     run_new_game},
    {{PLAIN("quit"),
      .help = "Ends the run. In a test, or a replay that goes on, the game starts again."},
     run_quit},
    {{ASKING("forget_scene", forget_fields),
      .help = "Drops what a scene's persistent entities have left, so that it starts afresh."},
     run_forget},
};

static const wu_condition conditions[] = {
    {{ASKING("has_save", has_save_fields), .help = "A slot holds a save that can be loaded."},
     has_save},
    {{PLAIN("has_checkpoint"), .help = "There is a checkpoint to return to."}, has_checkpoint},
    {{PLAIN("can_save"), .help = "No cutscene runs, so a save would not have to wait."}, can_save},
    {{PLAIN("save_waits"), .help = "A save has been asked for, and is not made yet."}, save_waits},
    {{WU_STRUCT("restored", aimed, aimed_fields),
      .help = "The target was made with persistent values from an earlier visit."},
     is_restored},
};

void wu_add_saves(wu_registry *registry) {
    static const wu_answer restart = {
        {PLAIN("restart"), .help = "The game was closed, and is opened again."}, hear_restart};
    static const wu_answer closing = {
        {PLAIN("closing"), .help = "The player tried to close the window while a save waited."},
        hear_closing};
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    for (int i = 0; i < WU_COUNT(conditions); i++) wu_add_condition(registry, &conditions[i]);
    wu_add_answer(registry, &restart);
    wu_add_answer(registry, &closing);
    wu_add_event(registry, wu_saved_event, "On the game: the slot that the detail names is saved.");
    wu_add_event(registry, wu_loaded_event,
                 "On the game: the slot that the detail names is loaded.");
    wu_add_event(registry, wu_checkpoint_event, "On the game: a checkpoint has been set.");
    wu_add_event(registry, wu_returned_event, "On the game: it is back at the checkpoint.");
    wu_add_vault(registry);
    wu_add_saves_listing(registry);
}
