// The listing "saves": the slots that game.json names, and then any other that holds something.
#include "blocks/saves/inside.h"

#include "logic/listings.h"
#include "logic/records.h"

static void list_summary(wu_listed *rows, wu_list names, const json_t *summary) {
    for (int i = 0; i < names.count; i++) {
        wu_name name = ((const wu_name *)names.items)[i];
        const json_t *value = name ? json_object_get(summary, name) : NULL;
        if (json_is_number(value)) wu_list_number(rows, name, json_number_value(value));
        else if (json_is_boolean(value)) wu_list_flag(rows, name, json_is_true(value));
        else if (name)
            wu_list_text(rows, name, json_is_string(value) ? json_string_value(value) : "");
    }
}

static void list_slot(const wu_world *world, const char *slot, wu_listed *rows) {
    const wu_stored_file *file = wu_find_slot(world, slot);
    wu_store_outcome problem = file ? file->problem : WU_STORE_WELL;
    json_t *save = wu_stored_content(file);
    int seconds =
        (int)wu_clamp(json_integer_value(json_object_get(save, "play_time")), 0, INT32_MAX);
    char time[32] = "", problem_key[32] = "";
    if (save)
        snprintf(time, sizeof time, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    if (problem)
        snprintf(problem_key, sizeof problem_key, "save.%s", wu_store_outcome_names[problem]);
    wu_list_row(rows, slot);
    wu_list_text(rows, "slot", slot);
    wu_list_flag(rows, "empty", !save && !problem);
    wu_list_flag(rows, "loadable", save != NULL);
    wu_list_flag(rows, "latest", wu_equal(wu_latest_slot(world).text, slot));
    wu_list_number(rows, "play_time", seconds);
    wu_list_text(rows, "time", time);
    wu_list_text(rows, "problem", problem_key);
    list_summary(rows, wu_vault_of(world)->desc.plan->summary, json_object_get(save, "summary"));
    json_decref(save);
}

static void list_saves(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const wu_vault *vault = wu_vault_of(world);
    if (!vault) return;
    const wu_name *named = vault->desc.plan->slots.items;
    json_t *others = json_object(), *unused;
    for (int i = 0; i < vault->files.count; i++) {
        const wu_stored_file *file = &vault->files.items[i];
        wu_slot_name slot = wu_slot_of(file);
        if (slot.text[0] && (file->text || file->problem))
            json_object_set_new(others, slot.text, json_null());
    }
    for (int i = 0; i < vault->desc.plan->slots.count; i++) {
        list_slot(world, named[i], rows);
        json_object_del(others, named[i]);
    }
    others = wu_sort_members(others);
    const char *slot;
    json_object_foreach (others, slot, unused) list_slot(world, slot, rows);
    json_decref(others);
}

void wu_add_saves_listing(wu_registry *registry) {
    static const wu_listing listing = {
        "saves",
        "The save slots: slot, empty, loadable, latest, play_time in seconds, time as 1:02:03, problem (a text's key), and the values of the game's summary, such as place.",
        &wu_vault_component, list_saves, "slot empty loadable latest play_time time problem"};
    wu_add_listing(registry, &listing);
}
