// What the files of this folder share: each file's text, cut into the literals that may name
// things.
#ifndef WU_TOOLS_REFERENCES_INSIDE_H
#define WU_TOOLS_REFERENCES_INSIDE_H

#include "data/witness.h"
#include "script/review/tokens.h"
#include "tools/references/references.h"

typedef enum {
    WU_IN_BYTES,
    WU_IN_PROSE,
    WU_IN_JSON,
    WU_IN_XML,
    WU_IN_LUA,
    WU_IN_REPLAY,
    WU_IN_WAVEFRONT
} wu_syntax;

// A text in quotes. In Lua every token is one, so that the two lists have the same numbers.
typedef struct {
    size_t at, start, end; // where its opening quote is, and what lies between the quotes
    const char *text;      // without escapes
    const char *label;     // the key or attribute that it is the value of, or ""
    int group;
    char quote;           // 0 for a bare word
    bool is_key, claimed; // claimed: a reader has said what it is
} wu_literal;

// An object or an element.
typedef struct {
    const char *label; // the key that it, or its list, stands under; an element's tag
    const char *type;  // what its "type" or "__type" says
    int parent;        // -1 for the first, which stands for the file
} wu_group;

typedef struct {
    const char *key;
    wu_syntax syntax;
    bool is_foreign; // another tool's, whose paths count from the file
    bool is_read;    // it loaded with no error
    wu_bytes text;
    WU_ARRAY(size_t) lines; // where each starts
    WU_ARRAY(wu_literal) literals;
    WU_ARRAY(wu_group) groups;
    wu_asset script; // for Lua, whether or not it compiles
    wu_tokens tokens;
} wu_source_file;

struct wu_sources {
    wu_source_file *items; // as `files`
    json_t *by_key, *by_file;
    json_t *flags;         // every one that is named for sure
    json_t *indirections;  // for each "$key" in data, the keys that it stands under
    json_t *functions;     // that scripts define
    json_t *former_fields; // for each former name of a block's field, its block and present name
};

// sources.c
void wu_read_sources(wu_references *all);
void wu_free_sources(wu_references *all);
// NULL if the game has no such file.
wu_source_file *wu_source_named(const wu_references *all, const char *key);
size_t wu_offset_of(const wu_source_file *source, wu_place place);
wu_place wu_place_of_offset(const wu_source_file *source, size_t offset);
// The first that ends at or after this offset; or the count.
int wu_literal_from(const wu_source_file *source, size_t offset);
// The JSON in a .glb; empty if that is damaged.
enum { WU_GLB_HEADER = 20 };
wu_bytes wu_json_in_glb(wu_bytes file);

// literals.c
void wu_find_literals(wu_source_file *source, wu_arena *arena);

// references.c
// Where the file is that has or had this key; or NULL.
const char *wu_present_key_in(wu_references *all, const char *key);
bool wu_is_game_folder(const wu_references *all, const char *key);
// These fill in the place, and copy the texts.
void wu_add_reference(wu_references *all, const wu_source_file *source, wu_reference reference);
// With all of the literal as its span.
void wu_add_literal(wu_references *all, const wu_source_file *source, const wu_literal *literal,
                    wu_reference reference);
// With the first whole `reference.written` from `from` on. False if there is none.
bool wu_add_word(wu_references *all, const wu_source_file *source, const wu_literal *literal,
                 size_t from, wu_reference reference);

// heard.c: a witness for a `wu_references`.
void wu_hear_reference(void *context, const wu_sighting *sighting);

// in_data.c
void wu_search_blackboards(wu_references *all, const wu_source_file *source);
void wu_search_data(wu_references *all, wu_source_file *source);
void wu_search_replay(wu_references *all, wu_source_file *source);
void wu_search_remarks(wu_references *all, const wu_source_file *source);
// What any text may hold, in data or in Lua: a key, placeholders, a short name or a flag.
bool wu_search_for_key(wu_references *all, const wu_source_file *source, const wu_literal *literal);
void wu_search_for_names(wu_references *all, const wu_source_file *source,
                         const wu_literal *literal);

// in_maps.c. False if the literal is neither a path from the file nor a class.
bool wu_search_foreign(wu_references *all, const wu_source_file *source, const wu_literal *literal);
// The prefab that a map's class gives, if the file `without` were not there; or NULL.
const char *wu_prefab_of_class(const wu_references *all, const char *name, const char *without);

// in_modellers.c
void wu_search_wavefront(wu_references *all, const wu_source_file *source);
void wu_search_conversions(wu_references *all);

// in_lua.c and in_calls.c
void wu_search_lua(wu_references *all, wu_source_file *source);
void wu_prepare_calls(wu_references *all);
void wu_search_calls(wu_references *all, wu_source_file *source, int index);

#endif
