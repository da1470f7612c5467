// The visitor that puts described JSON into the names of another time: forward, for a save or a
// running game that has missed some renames; or back to the oldest names, for the state hash.
//
// Structs, lists, tables and variants need no code. A kind that writes names in a way of its own
// has a `rename`. In all else, texts that are paths of files are followed.
#ifndef WU_DATA_RENAMING_H
#define WU_DATA_RENAMING_H

#include "data/kind.h"
#include "data/renames.h"

enum { WU_MOST_RENAME_LISTS = 65 };

#define WU_SHORT_NAMED "family with short names" // in the registry: "item", "quest"

struct wu_renaming {
    wu_registry *registry;
    bool back;
    bool types_too; // and fields. Readers know their former names, so a save need not lose them.
    uint64_t seen[WU_MOST_RENAME_LISTS]; // going forward: the last mark of each list that is done
    int seen_count;
};

// Which renames a game knows, to be stored with what it writes. NULL if it has none.
json_t *wu_renames_stamp(const wu_registry *registry);
// `stamp` may be NULL, for what was written before any rename.
wu_renaming wu_renaming_since(wu_registry *registry, const json_t *stamp);
wu_renaming wu_renaming_to_oldest(wu_registry *registry);

// A new reference. `type` may be NULL for JSON that nothing describes, and the JSON need not fit
// it.
json_t *wu_renamed(const wu_renaming *how, const wu_type *type, json_t *json);
// The same for an object of components by name.
json_t *wu_renamed_components(const wu_renaming *how, json_t *json);

typedef enum {
    WU_PLAIN_TEXT, // a path, or words with placeholders
    WU_FLAG_NAME,
    WU_TEXT_VALUE, // plain text, or else perhaps a flag's name or an asset's short name
} wu_text_sort;

// The text itself, or one that the registry keeps. Going forward only paths and flags' names
// change, since a word that merely looks like a former name must stay as it is.
const char *wu_renamed_text(const wu_renaming *how, wu_text_sort sort, const char *text);
const char *wu_renamed_flag(const wu_renaming *how, const char *name);
const char *wu_renamed_short_name(const wu_renaming *how, const char *family, const char *name);
// "health.max", "blackboard.open" or "solid".
const char *wu_renamed_part(const wu_renaming *how, const char *text);

// For kinds: an object with new keys, whose values are of the type `item`.
typedef const char *wu_key_renamer(const wu_renaming *how, const char *key);
json_t *wu_renamed_table(const wu_renaming *how, wu_key_renamer *rename_key, const wu_type *item,
                         json_t *json);
// A `rename` for a kind that is written as wu_renamed_part's text.
json_t *wu_rename_part(const wu_renaming *how, const wu_type *type, json_t *json);

const char *wu_oldest_text(wu_registry *registry, wu_text_sort sort, const char *text);
// The same for an event's detail, which may also be a component's name.
const char *wu_oldest_detail(wu_registry *registry, const char *detail);
// Which sort of text a type holds, or a table's keys are. Its `family` says if they are flags.
wu_text_sort wu_text_sort_of(const wu_type *type);
// A `wu_name` that is a WU_TEXT_VALUE.
extern const wu_type wu_any_name_type;

// The hash that the JSON's text had before any rename. It takes over the JSON.
uint64_t wu_hash_as_oldest(wu_registry *registry, const wu_type *type, json_t *json);

#endif
