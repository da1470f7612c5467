// Every place in a game's files that names an asset, a type of block, a field or a flag.
//
// The game is loaded as `check` loads it, with a witness that hears of each name that a reader
// looks up, so no block needs code of its own here. Lua and other tools' files are searched for
// texts as well. A game with errors gives what can be found.
//
//     wu_references all;
//     wu_find_references(&all, folder, NULL, add_blocks);
//     for (int i = 0; i < all.count; i++)
//         if (all.items[i].sure && wu_equal(all.items[i].name, "gate_open"))
//             *WU_PUSH(&changes) = (wu_respelling){&all.items[i], "gate_raised"};
//     wu_respell(&all, changes.items, changes.count, &files, problems);
#ifndef WU_TOOLS_REFERENCES_REFERENCES_H
#define WU_TOOLS_REFERENCES_REFERENCES_H

#include "data/renames.h"
#include "play/project.h"

typedef enum {
    WU_TO_FILE,   // `name` is its key, whether or not it is there
    WU_TO_FOLDER, // or to any files whose keys start with `name`
    WU_TO_TYPE,   // `family` is "component", "action", "condition", ...
    WU_TO_FIELD,  // `family` is the name of the type that has it
    WU_TO_FLAG,   // any value on a blackboard
} wu_reference_sort;

typedef enum {
    WU_AS_NAME,          // as `name` is, or was
    WU_AS_RELATIVE_PATH, // from the folder of the file that it is in
    WU_AS_URI,           // the same, with percent signs
    WU_AS_SHORT_NAME,    // "coin" for items/coin.item.json
    WU_AS_MODULE,        // "scripts.util" for scripts/util.lua
    WU_AS_STEM,          // a map's class for a prefab, or a shader's name: no folder and no ending
    WU_AS_PICTURE_NAME,  // "title" for a test's picture, tests/title.png
    WU_AS_REMARK,        // a key in a note, a comment or a README
    WU_AS_BEGINNING,     // Lua joins more to it as it runs
    WU_AS_NOTHING,       // the file needs it by convention, as a cubemap does its picture
    WU_AS_LINK,          // a modeller's file has its path, where only the modeller can change it
    WU_AS_ORIGIN,        // the file was converted from it
} wu_reference_form;

typedef struct {
    wu_reference_sort sort;
    wu_reference_form form;
    const char *name; // the present one, where a former one is written
    const char *family;
    const char *written; // what the span says, without escapes
    wu_place place;      // of the span; the path is a key, and "" stands for the engine
    // The span, in bytes of the text that wu_read_game_text gives. It holds the name alone: no
    // quotes, and only "max" of "health.max". It is empty where there is nothing to rewrite.
    size_t start, end;
    bool sure;          // else it only looks like one: show it, and leave it alone
    const char *ending; // of WU_TO_FOLDER: how those keys end, or ""
} wu_reference;

typedef struct {
    wu_reference *items; // by file and place; none lies in a stock file that the game lacks
    int count, capacity;
    wu_project project;
    wu_paths files;       // the keys of all in the game and its packs, assets or not
    wu_problems problems; // those that loading met
    wu_arena arena;
    struct wu_sources *sources;
} wu_references;

// `drafts` may be NULL. `all` must stay where it is until it is freed.
void wu_find_references(wu_references *all, const char *folder, const json_t *drafts,
                        void (*add_blocks)(wu_registry *));
void wu_free_references(wu_references *all);

bool wu_is_game_file(const wu_references *all, const char *key);
// Whether it names that file, or is the beginning of a path that may.
bool wu_may_lead_to(const wu_reference *reference, const char *key);

// What a reference to a file must say if that file's key is `key`, and the key of the file that it
// stands in is `from`. NULL if its form cannot say that.
const char *wu_spell_reference(wu_references *all, const wu_reference *reference, const char *key,
                               const char *from);

typedef struct {
    const wu_reference *reference;
    const char *text; // for its span; it is escaped as the file needs
} wu_respelling;

typedef struct {
    const char *key;
    wu_bytes bytes;
} wu_respelt_file;

typedef struct {
    wu_respelt_file *items;
    int count;
} wu_respelt_files;

// The files that these changes touch, as they would be, in the arena of `all`. No other byte
// differs, whatever the encoding and the line ends. Nothing is written.
bool wu_respell(wu_references *all, const wu_respelling *changes, int count,
                wu_respelt_files *files, wu_problems *problems);

#endif
