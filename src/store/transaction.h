// Changes to several files, carried out all or nothing, even if the process is killed.
//
// New contents are first written to hidden files. All else is renames, which a journal in the
// game's .windup/transaction/ lists, and which wu_settle_around takes back if they were broken off.
#ifndef WU_STORE_TRANSACTION_H
#define WU_STORE_TRANSACTION_H

#include "store/store.h"

typedef struct {
    enum { WU_WRITING, WU_REMOVING, WU_MOVING } sort;
    const char *file, *to;
    wu_bytes bytes;
} wu_file_change;

// Zeroed, it is empty. Paths count from the current folder, and are copied, as are bytes.
typedef struct {
    wu_arena arena;
    WU_ARRAY(wu_file_change) changes;
} wu_transaction;

// Writes and removals come before all moves, so they name files as those are called now. A later
// write to a file takes the place of an earlier one. Folders are made as needed.
void wu_plan_write(wu_transaction *transaction, const char *file, wu_bytes bytes);
void wu_plan_removal(wu_transaction *transaction, const char *file);
// A file or a folder. Nothing may be at `to` by then, unless only the letter case differs.
void wu_plan_move(wu_transaction *transaction, const char *from, const char *to);

// A line for each change, for --dry-run.
void wu_describe_transaction(const wu_transaction *transaction, wu_buffer *text);

// `games` are the folders of all games that are touched, at least one. If this fails, nothing has
// changed; or else it says so, and the next wu_settle_around in any of them sees to that.
bool wu_commit(const wu_transaction *transaction, wu_paths games, const wu_file_calls *calls,
               wu_problems *problems);
void wu_free_transaction(wu_transaction *transaction);

// Undoes or finishes what was broken off in the game at or above `path`, with a warning. It waits
// for another process's commit, but must not run during one of this process's.
bool wu_settle_around(const char *path, const wu_file_calls *calls, wu_problems *problems);

#endif
