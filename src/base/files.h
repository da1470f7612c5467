// Files and paths. Paths use "/" on every system. Results lie in the arena that is passed in.
#ifndef WU_BASE_FILES_H
#define WU_BASE_FILES_H

#include "base/memory.h"
#include "windup/problems.h"

enum { WU_LARGEST_FILE = 64 << 20 };

// Followed by a zero that `size` leaves out.
typedef struct {
    const char *bytes;
    size_t size;
} wu_bytes;

bool wu_read_file(wu_arena *arena, const char *path, wu_bytes *read, wu_problems *problems);

// Gives UTF-8 with "\n" line ends and no byte order mark, from UTF-8 or UTF-16 with any line ends.
bool wu_read_text(wu_arena *arena, const char *path, wu_bytes *read, wu_problems *problems);

// Where a position in such a text is.
wu_place wu_place_in(const char *path, const char *text, size_t offset);

// Writes beside `path`, flushes, then renames: the old file stays whole until the new one is.
bool wu_write_file(const char *path, const void *bytes, size_t size, wu_problems *problems);

bool wu_is_file(const char *path);
bool wu_is_folder(const char *path);
bool wu_is_same_file(const char *a, const char *b);
// A number that changes when a file or folder does. 0 if there is none.
uint64_t wu_file_stamp(const char *path);
// Makes the folders above it too.
bool wu_make_folder(const char *path, wu_problems *problems);

typedef struct {
    const char **items;
    int count;
} wu_paths;

// The names in a folder, sorted by their bytes.
wu_paths wu_list_folder(wu_arena *arena, const char *folder);
// The files under a folder, relative to it and sorted. Leaves out names that start with a dot.
wu_paths wu_list_files(wu_arena *arena, const char *folder);

// `path` as seen from `folder`, with backslashes turned, and "." and ".." worked out. The current
// folder is "".
const char *wu_path_join(wu_arena *arena, const char *folder, const char *path);
const char *wu_path_folder(wu_arena *arena, const char *path);
const char *wu_path_name(const char *path);
bool wu_path_is_absolute(const char *path);
// From the root, with links followed as far as it exists.
const char *wu_real_path(wu_arena *arena, const char *path);
// The rest of `path` if it is `folder` or lies in it; else NULL. Both must be written alike.
const char *wu_path_within(const char *folder, const char *path);
// The way from `folder` to `path`, with ".." as needed. Both must be tidy, and start from one place
// that neither leads out of.
const char *wu_path_between(wu_arena *arena, const char *folder, const char *path);

#endif
