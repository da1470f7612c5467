// The world's copy of the stored files.
#include "blocks/saves/inside.h"

#include "logic/ledger.h"
#include "logic/records.h"
#include "world/requests.h"

#include <stdlib.h>

const char wu_store_request[] = "store", wu_quit_request[] = "quit";
static const char problem_event[] = "save_problem";

static const wu_field vault_fields[] = {
    WU_FIELD(wu_vault, changes, .state = true, .help = "How often what it holds has changed."),
};
const wu_component wu_vault_component = {{WU_STRUCT("stored", wu_vault, vault_fields)},
                                         .derived = true};

wu_vault *wu_vault_of(const wu_world *world) {
    return wu_get(world, wu_game_entity(world), &wu_vault_component);
}

wu_stored_file *wu_find_stored(const wu_world *world, const char *name) {
    const wu_vault *vault = wu_vault_of(world);
    for (int i = 0; vault && i < vault->files.count; i++)
        if (wu_equal(vault->files.items[i].name, name)) return &vault->files.items[i];
    return NULL;
}

wu_stored_file *wu_find_slot(const wu_world *world, const char *slot) {
    char name[WU_STORED_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s" WU_SAVE_SUFFIX, WU_LONGEST_SLOT, slot);
    return wu_find_stored(world, name);
}

wu_slot_name wu_slot_of(const wu_stored_file *file) {
    wu_slot_name slot = {0};
    size_t length = strcspn(file->name, ".");
    if (wu_equal(file->name + length, WU_SAVE_SUFFIX) && wu_is_slot_name(file->name, length))
        memcpy(slot.text, file->name, length);
    return slot;
}

wu_slot_name wu_latest_slot(const wu_world *world) {
    const wu_vault *vault = wu_vault_of(world);
    wu_slot_name slot = {0};
    for (int i = vault ? vault->files.count - 1 : -1; i >= 0 && !slot.text[0]; i--)
        if (vault->files.items[i].text) slot = wu_slot_of(&vault->files.items[i]);
    return slot;
}

json_t *wu_stored_content(const wu_stored_file *file) {
    return file && file->text ? json_loads(file->text, 0, NULL) : NULL;
}

const char *wu_stored_text(const wu_world *world, const char *name) {
    const wu_stored_file *file = wu_find_stored(world, name);
    return file ? file->text : NULL;
}

bool wu_stored_was_loaded(const wu_world *world, const char *name) {
    const wu_stored_file *file = wu_find_stored(world, name);
    return file && file->was_loaded;
}

// NULL if the world is full.
static wu_stored_file *make_newest(wu_world *world, const char *name) {
    wu_vault *vault = wu_vault_of(world);
    if (!WU_WORLD_RESERVE(world, &vault->files, vault->files.count + 1)) return NULL;
    wu_stored_file *old = wu_find_stored(world, name), file = {0};
    wu_stored_file *last = vault->files.items + vault->files.count - (old != NULL);
    if (old) {
        file = *old;
        memmove(old, old + 1, sizeof *old * (size_t)(last - old));
    } else {
        snprintf(file.name, sizeof file.name, "%s", name);
        vault->files.count++;
    }
    vault->changes++;
    *last = file;
    return last;
}

void wu_raise_save_problem(wu_world *world, const char *what) {
    char key[40];
    snprintf(key, sizeof key, "save.%s", what);
    wu_emit_event(world, (wu_event){problem_event, wu_game_entity(world),
                                    .detail = wu_intern(wu_world_registry(world), key)});
}

void wu_refuse_save(wu_world *world, const char *what, const char *whose, const char *why) {
    wu_problems problems = {0};
    wu_error(&problems, (wu_place){0}, "save-refused", "%s", why);
    wu_report_misfits(world, whose, &problems);
    wu_raise_save_problem(world, what);
}

bool wu_store_file(wu_world *world, const char *name, const json_t *content) {
    static const char *const refusals[WU_STORE_OUTCOMES] = {
        [WU_STORE_WORLD_DAMAGED] = "has a damaged world file, and is left as it is",
        [WU_STORE_NEWER] = "is from a newer version, and is left as it is",
        [WU_STORE_UNREADABLE] = "could not be read, and is left as it is",
    };
    wu_stored_file *file = wu_find_stored(world, name);
    if (file && refusals[file->problem]) {
        wu_refuse_save(world, wu_store_outcome_names[file->problem], name, refusals[file->problem]);
        return false;
    }
    file = make_newest(world, name);
    if (!file) return false;
    wu_set_world_json(world, &file->text, content);
    file->chunks = wu_chunks_named_by(wu_vault_of(world), content);
    file->problem = WU_STORE_WELL;
    wu_ask_for(world, wu_store_request, file->name, sizeof file->name);
    return true;
}

bool wu_store_slot(wu_world *world, const char *slot, const json_t *content) {
    char name[WU_STORED_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s" WU_SAVE_SUFFIX, WU_LONGEST_SLOT, slot);
    return wu_store_file(world, name, content);
}

static wu_store_outcome outcome_named(const char *name) {
    for (int i = 0; i < WU_STORE_OUTCOMES; i++)
        if (wu_equal(wu_store_outcome_names[i], name)) return (wu_store_outcome)i;
    return WU_STORE_WELL;
}

static void take_content(wu_world *world, wu_stored_file *file, const json_t *content) {
    wu_buffer text = {0};
    wu_json_write(&text, content, 0);
    wu_keep_in_present_names(world, &file->text, text.bytes);
    file->chunks = wu_chunks_named_by(wu_vault_of(world), content);
    free(text.bytes);
}

static void take_files(wu_world *world, const wu_saves_desc *desc) {
    json_t *files = desc->stored ? json_loads(desc->stored, 0, NULL) : NULL, *content;
    const char *name;
    json_object_foreach (files, name, content) {
        wu_stored_file *file = make_newest(world, name);
        if (!file) break;
        file->problem = outcome_named(json_string_value(json_object_get(content, "problem")));
        json_object_del(content, "problem");
        if (json_integer_value(json_object_get(content, "version")) > desc->plan->version)
            file->problem = WU_STORE_NEWER;
        else if (json_object_size(content)) take_content(world, file, content);
    }
    json_decref(files);
}

static void take_over(wu_world *world, wu_vault *vault, const wu_vault *old) {
    for (int i = 0; i < old->files.count; i++) {
        wu_stored_file *file = make_newest(world, old->files.items[i].name);
        if (!file) return;
        *file = old->files.items[i];
        file->text = NULL;
        wu_keep_in_present_names(world, &file->text, old->files.items[i].text);
    }
    wu_keep_in_present_names(world, &vault->checkpoint, old->checkpoint);
    vault->chunks = old->chunks;
    vault->checkpoint_chunks = old->checkpoint_chunks;
    vault->slot = old->slot;
    vault->began = old->began;
    vault->is_off = old->is_off;
    memcpy(vault->waiting, old->waiting, sizeof old->waiting);
    vault->waiting_count = vault->waiting_before_reload = old->waiting_count;
}

wu_vault *wu_open_vault(wu_world *world, const wu_saves_desc *desc, const wu_world *after) {
    wu_vault *vault = wu_add(world, wu_game_entity(world), &wu_vault_component, NULL);
    if (!vault) return NULL;
    vault->desc = *desc;
    if (after && wu_vault_of(after)) take_over(world, vault, wu_vault_of(after));
    else take_files(world, desc);
    return vault;
}

void wu_announce_stored(wu_world *world) {
    const wu_vault *vault = wu_vault_of(world);
    for (int i = 0; vault && i < vault->files.count; i++) {
        wu_store_outcome problem = vault->files.items[i].problem;
        if (problem == WU_STORE_RECOVERED || problem == WU_STORE_DAMAGED ||
            problem == WU_STORE_WORLD_DAMAGED)
            wu_raise_save_problem(world, wu_store_outcome_names[problem]);
    }
}

typedef struct {
    wu_name file, problem;
} failure;

static const wu_field failure_fields[] = {
    WU_FIELD(failure, file, .required = true, .help = "Its name, such as \"1.save.json\"."),
    WU_FIELD(failure, problem, .initial = "\"unwritable\"",
             .help = "Or \"full\", \"world_damaged\", \"newer\" or \"unreadable\"."),
};

// The world's copy stays, so the player can still go back to it in this run.
static void hear_failure(wu_world *world, const void *data) {
    const failure *failed = data;
    wu_stored_file *file = wu_find_stored(world, failed->file);
    wu_store_outcome outcome = outcome_named(failed->problem);
    if (file) {
        file->problem = outcome == WU_STORE_FULL ? WU_STORE_FULL : WU_STORE_UNWRITABLE;
        wu_vault_of(world)->changes++;
    }
    wu_raise_save_problem(world, wu_store_outcome_names[outcome ? outcome : WU_STORE_UNWRITABLE]);
}

static void hear_full_disk(wu_world *world, const void *data) {
    wu_raise_save_problem(world, "no_room");
}

// A reload runs `build` lists again, and what those ask for has been done already.
static void forget_repeats(wu_world *world) {
    wu_vault *vault = wu_vault_of(world);
    if (!vault) return;
    vault->waiting_count = vault->waiting_before_reload;
    vault->departure = (wu_departure){WU_STAY};
}

void wu_add_vault(wu_registry *registry) {
    static const wu_answer answer = {
        {WU_STRUCT("save_failed", failure, failure_fields), .help = "A file was not written."},
        hear_failure};
    static const wu_answer full_disk = {
        {.name = "disk_full",
         .kind = &wu_struct_kind,
         .size = 1,
         .help = "Changed chunks of land cannot be written, and are kept in memory meanwhile."},
        hear_full_disk};
    static const wu_system system = {"saves", WU_PHASE_CAMERA, .resume = forget_repeats,
                                     .essential = true};
    wu_add_component(registry, &wu_vault_component);
    wu_add_answer(registry, &answer);
    wu_add_answer(registry, &full_disk);
    wu_add_system(registry, &system);
    wu_add_event(
        registry, problem_event,
        "On the game: saving or loading went wrong. The detail is the key of a text for the player.");
}
