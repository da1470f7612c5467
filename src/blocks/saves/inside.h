// What the files of this folder share.
#ifndef WU_BLOCKS_SAVES_INSIDE_H
#define WU_BLOCKS_SAVES_INSIDE_H

#include "blocks/saves/chunks.h"
#include "store/store.h"

enum { WU_MOST_WAITING_SAVES = 16, WU_PREFERENCE_FILES = 2 };

// Names are held whole, so that a hot reload can copy them.
typedef struct {
    char text[WU_LONGEST_SLOT + 1];
} wu_slot_name;

typedef struct {
    char name[WU_STORED_NAME_SIZE];
    char *text; // or NULL
    wu_store_outcome problem;
    bool was_loaded;
    wu_piece chunks;
} wu_stored_file;

typedef struct {
    wu_slot_name slot; // empty for a checkpoint alone
    bool is_checkpoint;
    uint32_t scene; // the number of the scene entity in which `place` lies, or 0
    wu_vec place;
    wu_entity marker; // what lies there, whose turn the player is to have
} wu_waiting_save;

// Where the game goes when this tick ends.
typedef struct {
    enum { WU_STAY, WU_LOAD, WU_RETURN, WU_NEW_GAME, WU_QUIT } sort;
    wu_slot_name slot;
    const wu_asset *scene; // of a new game
    wu_list carried;       // names of values that a return leaves as they are
} wu_departure;

// On the game entity. The hash leaves it out: what is stored counts once it has been loaded.
typedef struct {
    int32_t changes; // for those that show the listing
    wu_saves_desc desc;
    WU_ARRAY(wu_stored_file) files; // oldest first
    char *checkpoint;
    wu_piece chunks, checkpoint_chunks; // the roots of their tables; the first is the present one
    wu_slot_name slot;                  // the one that was last used
    int64_t began;                      // the tick at which the play time would have been 0

    wu_waiting_save waiting[WU_MOST_WAITING_SAVES];
    int waiting_count, waiting_before_reload;
    wu_departure departure;
    bool is_off;
    bool told_of_waiting; // the player, who was about to close the window

    struct {
        uint64_t stored, seen; // hashes of its content
        int restless_looks;
    } preferences[WU_PREFERENCE_FILES];
} wu_vault;

extern const wu_component wu_vault_component;
extern const char wu_saved_event[], wu_loaded_event[], wu_checkpoint_event[], wu_returned_event[];

// vault.c
void wu_add_vault(wu_registry *registry);
// Only the game entity has one, so it never moves. NULL in a world that is no game's.
wu_vault *wu_vault_of(const wu_world *world);
wu_vault *wu_open_vault(wu_world *world, const wu_saves_desc *desc, const wu_world *after);
wu_stored_file *wu_find_stored(const wu_world *world, const char *name);
wu_stored_file *wu_find_slot(const wu_world *world, const char *slot);
// Empty unless the file is a save.
wu_slot_name wu_slot_of(const wu_stored_file *file);
// Empty if nothing can be loaded.
wu_slot_name wu_latest_slot(const wu_world *world);
json_t *wu_stored_content(const wu_stored_file *file);
// Makes it the newest file, or deletes it if `content` is NULL. False if it must be left alone.
bool wu_store_file(wu_world *world, const char *name, const json_t *content);
bool wu_store_slot(wu_world *world, const char *slot, const json_t *content);
// Raises "save_problem" with the text key "save.WHAT".
void wu_raise_save_problem(wu_world *world, const char *what);
// The same, and a line for the game's maker.
void wu_refuse_save(wu_world *world, const char *what, const char *whose, const char *why);

// preferences.c
bool wu_is_preference(const wu_save_plan *plan, const char *value_name);
void wu_restore_preferences(wu_world *world);
// Takes the present values as those that are stored.
void wu_settle_preferences(wu_world *world);
// Stores those that have changed: at once, or else when they have come to rest.
void wu_store_preferences(wu_world *world, bool at_once);

// state.c
// `place` is the player's, or NULL for where they stand.
json_t *wu_make_save(wu_world *world, const wu_vec *place, wu_entity marker);
// False, with the game as it was, if it cannot be done.
bool wu_resume_save(wu_world *world, json_t *save, wu_list carried, const char *whose);
// As after switching on; or else keeping the settings and the profile as they are.
bool wu_start_afresh(wu_world *world, const wu_asset *scene, bool switched_on);

// chunks.c
void wu_collect_chunks(wu_world *world);
// Notes the present table in a save, and finds the one that a save names.
void wu_name_chunks(const wu_vault *vault, json_t *save);
wu_piece wu_chunks_named_by(const wu_vault *vault, const json_t *save);
// With its chunks. NULL leaves none.
void wu_set_checkpoint(wu_world *world, const json_t *save);

// travellers.c. The list is NULL if it would be empty.
json_t *wu_list_travellers(const wu_world *world);
void wu_bring_travellers(wu_world *world, json_t *list, const char *whose);

// migrate.c: the save at the game's version, or NULL. It takes over `save`.
json_t *wu_migrate_save(wu_world *world, json_t *save, wu_problems *problems);

// renamed.c
// Notes in it which renames the game knows, and gives it back.
json_t *wu_stamp_stored(const wu_world *world, json_t *content);
// As wu_set_world_text, for a stored file's text that may have missed some renames.
void wu_keep_in_present_names(wu_world *world, char **place, const char *text);
// That leaves types and fields as they were, for migrations. This comes after those.
void wu_give_present_types(wu_world *world, json_t *save);

// ticks.c
bool wu_cutscene_runs(const wu_world *world);

// listing.c
void wu_add_saves_listing(wu_registry *registry);

#endif
