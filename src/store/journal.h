// What a transaction keeps on the disk, for transaction.c and settling.c alone.
//
// The journal is one JSON object, whose file is named for its stage, so that a rename changes that:
//   "staging"  hidden files are being written, and nothing else has changed;
//   "moving"   some of its renames may be done;
//   "done"     all are, and only hidden files are left to remove.
// Another game that it touches has a file "link", with the path to the first.
#ifndef WU_STORE_JOURNAL_H
#define WU_STORE_JOURNAL_H

#include "store/transaction.h"

#define WU_JOURNAL_FOLDER ".windup/transaction"
#define WU_HIDDEN_PREFIX ".windup-"

typedef struct {
    const char *game; // real
    const wu_file_calls *calls;
    wu_problems *problems;
    // Paths in it count from the game's folder.
    //   "renames"  [from, to], and for a new content its hash
    //   "hidden"   files to remove at the end
    //   "folders"  made for it
    //   "links"    the other games
    //   "home"     which folder on which machine wrote it
    json_t *root;
    int lock;
    wu_arena arena;
} wu_file_journal;

// Takes the game's lock. Close it even if this fails.
bool wu_open_file_journal(wu_file_journal *journal, const char *game);
void wu_close_file_journal(wu_file_journal *journal);

// From the current folder.
const char *wu_journal_path(wu_file_journal *journal, const char *path);
const char *wu_stage_path(wu_file_journal *journal, const char *stage);
const char *wu_journal_home(wu_file_journal *journal);
const char *wu_content_mark(wu_arena *arena, wu_bytes bytes);

// These report what fails.
bool wu_journal_write(wu_file_journal *journal, const char *file, wu_bytes bytes);
bool wu_journal_rename(wu_file_journal *journal, const char *from, const char *to);
// Flushes the folders of all renames, and then names the journal anew.
bool wu_enter_stage(wu_file_journal *journal, const char *from, const char *to);

// Takes the journal on the disk, if there is one, to its end. Sets `was_done` if it went forward.
bool wu_settle_journal(wu_file_journal *journal, bool *was_there, bool *was_done);
// A link that leads nowhere counts.
bool wu_is_anything(const char *path);

#endif
