// All that one game knows by name: its blocks by family, its interned names, and the words that its
// game.json declares. There is no global table, so two games can be open at once.
#ifndef WU_DATA_REGISTRY_H
#define WU_DATA_REGISTRY_H

#include "base/text.h"
#include "windup/problems.h"
#include "windup/types.h"

enum { WU_MOST_WORDS = 32 };

typedef struct {
    const char *family; // "component", "system", "event", "asset", "action", ...
    wu_name name;
    const void *item; // what this is depends on the family; for blocks it starts with a wu_type
    int next;         // of its family, counting entries from 1; or 0
} wu_registered;

typedef struct {
    const char *name;
    int first, last; // entries, counted from 1
} wu_family;

typedef struct {
    const wu_type *type;
    const void *value;
} wu_initial_value;

typedef struct {
    const char *family;
    wu_name name;
    wu_place place;
} wu_mention;

// What a file gave a field that has an `at_most`.
typedef struct {
    const char *setting;
    int32_t value;
    wu_place place;
} wu_demand;

// Unsaid, they are pixels.
typedef enum { WU_UNITS_UNSAID, WU_IN_PIXELS, WU_IN_METRES } wu_units;

struct wu_registry {
    wu_arena arena;
    WU_ARRAY(wu_registered) entries;
    WU_ARRAY(wu_family) families;
    WU_ARRAY(wu_initial_value) initials;
    WU_ARRAY(wu_mention) declared, mentioned;
    WU_ARRAY(wu_demand) demands;
    WU_ARRAY(wu_entry) stand_ins; // each target such as "$prey", and the name that it stands for
    wu_name *names;               // an open-addressed set
    size_t name_count, name_slots;
    struct wu_catalogue *catalogue; // the game's assets, for what is read while it runs
    struct wu_languages *languages; // its tables of texts
    struct wu_renames *renames;     // NULL if it has none
    bool has_former_names;          // those, or any `formerly`
    struct wu_witness *witness;     // optional: see witness.h
    wu_problems *excused;           // while blocks may be substituted: see unknown_blocks.h
    wu_units units;                 // which of its defaults a field has
    bool has_persistent_fields;     // in any component, stock ones that no file names apart
    const char *mistake;            // the first thing that was registered wrongly
};

void wu_registry_free(wu_registry *registry);

// "" and NULL give NULL.
wu_name wu_intern(wu_registry *registry, const char *text);
// The same without adding: NULL for a text that has not been interned.
wu_name wu_interned(const wu_registry *registry, const char *text);
// Makes a static text the one that wu_intern returns for it, so that C can compare by address.
void wu_intern_static(wu_registry *registry, const char *text);

void wu_register(wu_registry *registry, const char *family, const char *name, const void *item);
const void *wu_lookup(const wu_registry *registry, const char *family, const char *name);

// A family's entries in the order of registration: for (int i = 0; (entry = wu_next(r, f, &i));)
const wu_registered *wu_next(const wu_registry *registry, const char *family, int *cursor);
// The same order by number, for families of words: -1 and NULL where there is none.
int wu_word_index(const wu_registry *registry, const char *family, const char *word);
wu_name wu_word_at(const wu_registry *registry, const char *family, int index);

// Files make up names for events, entities and counters as they go. Once all files are read, a
// name that was mentioned but never declared or registered is probably misspelt, and is warned of.
void wu_declare(wu_registry *registry, const char *family, wu_name name);
bool wu_is_declared(const wu_registry *registry, const char *family, wu_name name);
void wu_note_mention(wu_registry *registry, const char *family, wu_name name, wu_place place);
void wu_check_mentions(wu_registry *registry, wu_problems *problems);

// The settings may not have been read yet, so these too are looked at once all files are.
void wu_note_demand(wu_registry *registry, wu_demand demand);

// A running game has no use for these notes, and would gather them anew with every load.
void wu_forget_mentions(wu_registry *registry);

// Offers all of a family's names.
void wu_guess_in(wu_guess *guess, const wu_registry *registry, const char *family);

#endif
