// A folder of JSON files that survive a crash, a full disk and a second copy of the game.
//
// Each file has a "format" and a "checksum". A write goes to NAME.part and is flushed; then NAME
// becomes NAME.previous, and NAME.part becomes NAME. A reader that finds NAME missing or damaged
// takes NAME.previous, so at every moment it gets the old or the new content, whole. Nothing here
// keeps state, so any thread may call it.
#ifndef WU_STORE_STORE_H
#define WU_STORE_STORE_H

#include "data/document.h"

#include <sys/types.h>

enum { WU_STORE_FORMAT = 1 };

// As in POSIX. Tests replace them, to make each fail in turn.
typedef struct wu_file_calls {
    int (*open)(const char *path, int flags);
    ssize_t (*read)(int file, void *bytes, size_t size);
    ssize_t (*write)(int file, const void *bytes, size_t size);
    int (*sync)(int file);
    int (*close)(int file);
    int (*rename)(const char *from, const char *to);
    int (*remove)(const char *path);
    int (*lock)(int file); // until the file is closed
} wu_file_calls;

extern const wu_file_calls wu_system_calls;

// Each gives 0, or the errno of the first call that failed.
int wu_write_flushed(const wu_file_calls *calls, const char *path, wu_bytes bytes);
int wu_flush_folder(const wu_file_calls *calls, const char *folder);

typedef struct {
    const char *folder;
    int version; // the game's; a file with a higher "version" is never changed
    const wu_file_calls *calls;
} wu_store;

typedef enum {
    WU_STORE_WELL,
    WU_STORE_MISSING,
    WU_STORE_RECOVERED, // the file is damaged or missing, and the previous one was read
    WU_STORE_DAMAGED,
    WU_STORE_WORLD_DAMAGED, // the file is sound, but the one with its chunks is not
    WU_STORE_NEWER,
    WU_STORE_UNREADABLE,
    WU_STORE_FULL,
    WU_STORE_UNWRITABLE,
    WU_STORE_OUTCOMES
} wu_store_outcome;

// "damaged", "newer", ...
extern const char *const wu_store_outcome_names[WU_STORE_OUTCOMES];

// These three warn of all outcomes but the first two.

// `content` is the caller's, and is NULL unless something could be read. It changes no file.
wu_store_outcome wu_store_read(const wu_store *store, const char *name, json_t **content,
                               wu_problems *problems);
// `text` is a JSON object. A damaged file that it replaces is kept as NAME.damaged-N.
wu_store_outcome wu_store_write(const wu_store *store, const char *name, const char *text,
                                wu_problems *problems);
wu_store_outcome wu_store_delete(const wu_store *store, const char *name, wu_problems *problems);

// The names that end in `suffix`, from the one that was written longest ago.
wu_paths wu_store_list(const wu_store *store, const char *suffix, wu_arena *arena);

// A file's text from its content, and the reverse: well, damaged or newer.
void wu_seal(wu_buffer *text, json_t *content);
wu_store_outcome wu_unseal(const char *bytes, size_t size, json_t **content);

#endif
