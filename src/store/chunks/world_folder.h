// The world files in a folder of saves: SLOT.world.sqlite beside each SLOT.save.json that has
// chunks.
//
// A save's chunks are added first, beside those of the saves before it. Then the save is written,
// which names them, and only then are those dropped that no file names any more. So whichever save
// the store finds after a crash, its chunks are there.
//
// The tables that a run began with are kept until it ends, since a rewind, a checkpoint or a
// recording may still read them. While another copy of the game runs, nothing is dropped at all.
#ifndef WU_STORE_CHUNKS_WORLD_FOLDER_H
#define WU_STORE_CHUNKS_WORLD_FOLDER_H

#include "store/chunks/world_file.h"

typedef struct wu_world_folder wu_world_folder;

// It touches no file yet. `path` must outlive it. Saves are given by their files' names.
wu_world_folder *wu_open_world_folder(const char *path);
// Also removes the world files of slots that this run has emptied.
void wu_close_world_folder(wu_world_folder *folder);

// As the run opens, for each save that has chunks. Warns unless they are there and sound.
wu_store_outcome wu_open_saved_chunks(wu_world_folder *folder, const char *save, uint64_t root,
                                      wu_problems *problems);
// Reads those, on the game's thread.
wu_piece_source wu_saved_pieces(wu_world_folder *folder);

// These two come before and after the save is written or deleted. One other thread may call them.
wu_store_outcome wu_write_saved_chunks(wu_world_folder *folder, const char *save,
                                       const wu_scratch_log *log, wu_piece root,
                                       wu_problems *problems);
void wu_thin_saved_chunks(wu_world_folder *folder, const char *save);

#endif
