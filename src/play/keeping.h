// Where the recordings go that nobody gave a path: the last run, a failed one, and new tests.
#ifndef WU_PLAY_KEEPING_H
#define WU_PLAY_KEEPING_H

#include "play/play.h"

// Makes a folder for them. Git is told to pass over a game's .windup folder.
bool wu_make_keeping_folder(const char *folder, wu_problems *problems);

// Writes the run so far as NAME.replay in the game's hidden .windup folder; for a bare map, or if
// that cannot be written, in the user's state folder, which a headless run leaves alone. The desc's
// `save_folder` stands in for both. Gives the path, or NULL.
const char *wu_keep_run(const wu_play *play, const char *name, wu_arena *arena,
                        wu_problems *problems);

// Writes it to the game's tests folder, under a name that is not taken. NULL after saying why not.
const char *wu_keep_as_test(const wu_play *play, wu_arena *arena, wu_problems *problems);

#endif
