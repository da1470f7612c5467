// Renames an asset or a folder: works out all that must change with it, as one transaction.
#ifndef WU_TOOLS_REFERENCES_MOVE_H
#define WU_TOOLS_REFERENCES_MOVE_H

#include "store/transaction.h"
#include "tools/references/references.h"

typedef struct {
    const char *from, *to;
} wu_moved_file;

typedef struct {
    const char *file; // from the current folder
    wu_place place;   // with a key
    const char *written;
    const char *text; // what will stand there; or of a doubt, what the user should know
} wu_move_note;

typedef WU_ARRAY(wu_move_note) wu_move_notes;

// Its texts lie in the arenas of the games' references.
typedef struct {
    const char *from, *to, *root;
    bool is_folder;
    bool is_whole_folder; // no pack or game keeps other files under that name
    WU_ARRAY(wu_moved_file) files;
    wu_move_notes changes, doubts;
    wu_transaction transaction;
} wu_move;

// The first game has the file, and the others may share a pack with it. `from` and `to` are keys,
// or both paths from the current folder. False if it is refused. Free the move even then.
bool wu_prepare_move(wu_move *move, wu_references *games, int count, const char *from,
                     const char *to, wu_problems *problems);
bool wu_carry_out_move(const wu_move *move, wu_references *games, int count,
                       const wu_file_calls *calls, wu_problems *problems);
void wu_free_move(wu_move *move);

// The key that a file has afterwards; `key` itself if it stays.
const char *wu_key_after(const wu_move *move, wu_arena *arena, const char *key);

// The first half of wu_prepare_move: which files move, and whether they may.
bool wu_choose_moved_files(wu_move *move, wu_references *games, int count, const char *from,
                           const char *to, wu_problems *problems);
bool wu_game_mounts(wu_references *game, const char *root);

#endif
