#include "logic/listings.h"

#include "data/renames.h"

#include <stdlib.h>

void wu_add_listing(wu_registry *registry, const wu_listing *listing) {
    wu_register(registry, "listing", listing->name, listing);
}

static void put(wu_listed *rows, const char *name, wu_value value) {
    *WU_PUSH(&rows->values) =
        (wu_memo){wu_present_flag(rows->registry, wu_intern(rows->registry, name)), value};
}

void wu_list_row(wu_listed *rows, const char *key) {
    *WU_PUSH(&rows->starts) = rows->values.count;
    wu_list_text(rows, "key", key);
}

void wu_list_text(wu_listed *rows, const char *name, const char *text) {
    put(rows, name, (wu_value){WU_TEXT, .text = wu_intern(rows->registry, text)});
}

void wu_list_number(wu_listed *rows, const char *name, double number) {
    put(rows, name, (wu_value){WU_NUMBER, .number = number});
}

void wu_list_flag(wu_listed *rows, const char *name, bool truth) {
    put(rows, name, (wu_value){WU_BOOL, .truth = truth});
}

static const char *next_word(const char *at) {
    at += strcspn(at, " ");
    return at + strspn(at, " ");
}

bool wu_is_row_value(const char *values, const char *name) {
    for (const char *at = values; name && *at; at = next_word(at))
        if (strcspn(at, " ") == strlen(name) && strncmp(at, name, strlen(name)) == 0) return true;
    return wu_equal(name, "key");
}

void wu_mention_row_value(wu_registry *registry, const char *values, wu_name name, wu_place place) {
    if (wu_is_row_value(values, name)) return;
    wu_note_mention(registry, WU_ROW_VALUE_NAMES, name, place);
    // So that they can be suggested.
    wu_arena scratch = {0};
    for (const char *at = values; *at; at = next_word(at))
        wu_declare(registry, WU_ROW_VALUE_NAMES,
                   wu_intern(registry, wu_arena_text(&scratch, at, strcspn(at, " "))));
    wu_arena_free(&scratch);
}

void wu_listed_free(wu_listed *rows) {
    free(rows->values.items);
    free(rows->starts.items);
    *rows = (wu_listed){rows->registry};
}
