// A game's languages: the tables in its folder texts/, over Windup's own in stock/texts/. They are
// loaded when the game opens, and all that is here lies in the registry's arena.
#ifndef WU_ASSETS_LANGUAGES_H
#define WU_ASSETS_LANGUAGES_H

#include "assets/text_table.h"
#include "assets/typeface.h"

typedef struct {
    const char *code, *name, *file; // `name` may be NULL
    const wu_asset *font;           // or NULL
    wu_extra_faces faces;
    // Where a key is looked for, in order. Those after `own_count` are in another language.
    const wu_text_table **tables;
    int own_count, table_count;
} wu_language;

typedef struct wu_text_use {
    const char *text;
    wu_place place;
    bool in_script;
    struct wu_text_use *next;
} wu_text_use;

typedef struct wu_languages {
    wu_language *items; // the game's first, then the others by code
    int count;
    wu_language stock_only; // for a game that has none
    const wu_asset **tables;
    int table_count;
    bool is_checking;  // set before any file is read
    wu_text_use *uses; // only then: each text that a file gives, the last first
} wu_languages;

// Gives the registry its `languages`, with none in it yet.
void wu_add_languages(wu_registry *registry);
// `first` is the game's first language; if it is NULL, that is English if the game has it.
bool wu_load_languages(wu_registry *registry, const char *first, wu_problems *problems);

// The one that best serves a reader of `code`, which may be NULL. Never NULL.
const wu_language *wu_language_for(const wu_languages *languages, const char *code);
// NULL if no table has the key. `table` gets the one that does, unless it is NULL.
const wu_phrase *wu_find_phrase(const wu_language *language, const char *key,
                                const wu_text_table **table);

// Keeps a text for `check` to look at.
void wu_note_text(wu_registry *registry, const char *text, wu_place place, bool in_script);

#endif
