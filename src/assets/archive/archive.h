// The container of a cooked game: named entries, each compressed and with a checksum, and an index
// of them. It is found from its end, so it may follow anything else in a file. docs/cooking.md
// gives the layout.
#ifndef WU_ASSETS_ARCHIVE_ARCHIVE_H
#define WU_ASSETS_ARCHIVE_ARCHIVE_H

#include "base/files.h"
#include "base/text.h"

#define WU_ARCHIVE_SUFFIX ".windup"
#define WU_ARCHIVE_MARK "Windup\x1A\n"

enum { WU_ARCHIVE_FORMAT = 1, WU_ARCHIVE_MARK_SIZE = 8, WU_ARCHIVE_FOOTER_SIZE = 28 };
enum { WU_LARGEST_ARCHIVE = INT32_MAX, WU_LARGEST_ENTRY = 1 << 29 };

typedef struct {
    const char *key;  // of the file that it was made from
    const char *part; // which of the things that were made from it; see cooked.h
    bool is_stock;
    wu_paths needs; // the keys of the assets that loading it loads
    uint32_t offset, packed_size, size;
} wu_archive_entry;

typedef struct wu_archive wu_archive;

// Whether a file is meant to be one, by its name, its start or its end.
bool wu_is_archive(const char *path);

// With `memory`, which must outlive it, the path is only for messages. NULL after an error.
wu_archive *wu_archive_open(const char *path, wu_bytes memory, wu_problems *problems);
void wu_archive_close(wu_archive *archive);
wu_bytes wu_archive_memory(const wu_archive *archive);
int wu_archive_format(const wu_archive *archive);

// Of wu_archive_entry, in the order of wu_compare_entries: by key, the game's own before stock
// ones, and by part.
wu_list wu_archive_entries(const wu_archive *archive);
int wu_compare_entries(const void *first, const void *second);
// The first entry with this key; and the one part among those with it and `is_stock`. Or NULL.
const wu_archive_entry *wu_first_entry(const wu_archive *archive, const char *key);
const wu_archive_entry *wu_archive_entry_for(const wu_archive *archive, const char *key,
                                             bool is_stock, const char *part);

// What is read is aligned for any type.
bool wu_archive_read(wu_archive *archive, const wu_archive_entry *entry, wu_arena *arena,
                     wu_bytes *read, wu_problems *problems);
// Reports what is wrong with an entry's contents. Returns false.
bool wu_entry_is_damaged(const wu_archive *archive, const wu_archive_entry *entry,
                         const char *fault, wu_problems *problems);

// For writing one. The entry's offset and sizes are not looked at.
typedef struct {
    wu_archive_entry entry;
    wu_bytes contents;
} wu_archive_item;

// Sorts the items, and adds their archive to the buffer. `path` is for messages.
bool wu_write_archive(wu_archive_item *items, int count, wu_buffer *archive, const char *path,
                      wu_problems *problems);

#endif
