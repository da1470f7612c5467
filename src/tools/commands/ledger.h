// .made.json, which records what each task read and wrote, by the hashes of their contents. It
// belongs in version control, so that a fresh copy of the game knows what is up to date.
//
//     {"format": 1, "tasks": {TITLE: {"command": NAME, "recipe": HASH,
//                                     "read": {PATH: HASH}, "wrote": {PATH: HASH}}}}
//
// A path that was read may also be "FOLDER/*ENDING", for the names of such files, or WU_WHOLE_GAME.
// While files are being replaced, their new hashes stand in a list "unfinished".
#ifndef WU_TOOLS_COMMANDS_LEDGER_H
#define WU_TOOLS_COMMANDS_LEDGER_H

#include "assets/catalogue.h"

#define WU_LEDGER_FILE ".made.json"
#define WU_WHOLE_GAME "**"

// An empty text stands for a file that is not there.
typedef struct {
    char text[17];
} wu_digest;

wu_digest wu_digest_of(uint64_t hash);
// Of any size. The line ends of a text do not count, since version control may change them.
wu_digest wu_digest_of_file(const char *file);
wu_digest wu_digest_of_bytes(wu_bytes contents);
// `outputs` is an object, whose keys are left out of WU_WHOLE_GAME.
wu_digest wu_digest_of_input(const wu_catalogue *catalogue, const char *path,
                             const json_t *outputs);

// An empty one if there is no file; NULL after an error.
json_t *wu_read_ledger(const char *folder, wu_problems *problems);
wu_bytes wu_ledger_text(wu_arena *arena, const json_t *ledger);
bool wu_write_ledger(const char *folder, const json_t *ledger, wu_problems *problems);

// The first that a task's record has read and that differs now, or NULL.
const char *wu_changed_input(const wu_catalogue *catalogue, json_t *record, bool counts_gone);
// Whether some task wrote these contents, under any name; and anything under this name.
bool wu_was_made(json_t *ledger, wu_digest digest);
bool wu_is_on_record(json_t *ledger, const char *path);
// Takes over the record. Its outputs are no other task's any more.
void wu_enter_record(json_t *ledger, const char *title, json_t *record);

#endif
