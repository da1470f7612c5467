// Looks at inventories and quests as saves and screens do.
#ifndef WU_TESTS_ITEMS_H
#define WU_TESTS_ITEMS_H

#include "support/play.h"

#include "logic/listings.h"
#include "logic/texts.h"
#include "script/script.h"

static inline const char *kept_text(wu_buffer text) {
    wu_buffer_add(&text, "", 0);
    return wu_arena_adopt(&test_arena, text.bytes, text.length + 1);
}

// What the console answers, or its error.
static inline const char *console(const char *line) {
    wu_buffer answer = {0};
    wu_script_evaluate(world, line, &answer);
    return kept_text(answer);
}

static inline void must_run(const char *line) {
    wu_buffer answer = {0};
    bool well = wu_script_evaluate(world, line, &answer);
    const char *text = kept_text(answer);
    if (!well) fail_msg("%s: %s", line, text);
}

#define assert_says(line, expected) assert_string_equal(console(line), expected)

static inline void assert_complains(const char *line, const char *part) {
    const char *answer = console(line);
    if (!strstr(answer, part)) fail_msg("%s gave: %s", line, answer);
}

static inline const char *shown(const char *text) {
    wu_buffer markup = {0};
    wu_text_markup(world, WU_NOBODY, text, &markup);
    return kept_text(markup);
}

// One value of each of the game's rows, each followed by a space.
static inline const char *column(const char *listing_name, const char *name) {
    wu_listed rows = {wu_world_registry(world)};
    const wu_listing *listing = wu_lookup(rows.registry, "listing", listing_name);
    listing->list(world, wu_game_entity(world), &rows);
    wu_buffer text = {0};
    char scratch[32];
    for (int i = 0; i < rows.values.count; i++)
        if (wu_equal(rows.values.items[i].name, name))
            wu_buffer_format(&text, "%s ",
                             wu_show_value(world, rows.values.items[i].value, scratch));
    wu_listed_free(&rows);
    return kept_text(text);
}

static inline const wu_component *component_named(const char *name) {
    return wu_lookup(wu_world_registry(world), "component", name);
}

static inline const char *saved(const char *name) {
    const wu_component *component = component_named(name);
    json_t *json = wu_write(wu_world_registry(world), &component->type,
                            wu_get(world, wu_game_entity(world), component));
    wu_buffer text = {0};
    wu_json_write(&text, json, 0);
    json_decref(json);
    return kept_text(text);
}

static inline uint64_t hash_of(const char *name) {
    const wu_component *component = component_named(name);
    return wu_hash(wu_world_registry(world), &component->type,
                   wu_get(world, wu_game_entity(world), component));
}

// What is read is freed at once, so the world must have made it its own.
static inline bool restore(const char *name, const char *text) {
    const wu_component *component = component_named(name);
    wu_registry *registry = wu_world_registry(world);
    wu_arena arena = {0};
    wu_reader reader = {registry, &arena, &test_problems, registry->catalogue};
    wu_document document = {0};
    assert_true(wu_document_parse(&document, "save.json", text, &test_problems));
    wu_node root = wu_root(&document);
    void *value = wu_fresh(&reader, &component->type);
    bool read = wu_read(&reader, &root, &component->type, value) &&
                wu_load_referred(registry->catalogue, &test_problems);
    if (read) wu_remove(world, wu_game_entity(world), component);
    if (read) wu_add(world, wu_game_entity(world), component, value);
    wu_document_free(&document);
    wu_arena_free(&arena);
    return read;
}

#endif
