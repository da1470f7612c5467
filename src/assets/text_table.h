// A .texts.json file: some of what a game says, in the language that its path names.
#ifndef WU_ASSETS_TEXT_TABLE_H
#define WU_ASSETS_TEXT_TABLE_H

#include "assets/catalogue.h"
#include "assets/plurals.h"

#define WU_TEXTS_FOLDER "texts/"
#define WU_TEXTS_SUFFIX ".texts.json"

typedef struct {
    const char *key;                    // with dots for nesting
    const char *forms[WU_PLURAL_FORMS]; // a text with no plural has only WU_PLURAL_OTHER
    const char *by;                     // the value that chooses among them; else NULL
    wu_place place;                     // its line is known only to `check`
} wu_phrase;

typedef struct {
    const char *language;
    wu_name name;
    const wu_asset *font;
    const wu_phrase *phrases; // by key
    int phrase_count;
    const char *file;
    bool is_stock;
} wu_text_table;

extern const wu_asset_kind wu_text_table_kind;

// The code that a table's path gives: "ru" for texts/ru.texts.json, texts/ru.story.texts.json and
// texts/ru/story.texts.json. NULL if there is none.
const char *wu_language_of_path(wu_arena *arena, const char *path);

// NULL if the table lacks the key.
const wu_phrase *wu_phrase_in(const wu_text_table *table, const char *key);

// A key called "note" is a text like any other, but need not be translated unless it is used.
static inline bool wu_is_translators_note(const char *key) {
    return wu_equal(key, "note") || wu_ends_with(key, ".note");
}

#endif
