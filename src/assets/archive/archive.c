#include "assets/archive/archive.h"

#include "base/hash.h"

#include <errno.h>
#include <stdlib.h>
#include <zstd.h>

#define ADVICE "get or cook the archive again"

enum { SMALLEST_RECORD = 2 + 4 * 4 };

struct wu_archive {
    wu_arena arena;
    const char *path;
    wu_bytes memory;
    FILE *file;
    int64_t start; // in the file or the memory
    int format;
    wu_archive_entry *entries;
    int count;
    ZSTD_DCtx *inflater;
};

static int64_t size_of_file(FILE *file) {
    return fseeko(file, 0, SEEK_END) == 0 ? (int64_t)ftello(file) : -1;
}

static bool fetch(const wu_archive *archive, int64_t offset, void *bytes, size_t size) {
    if (offset < 0) return false;
    if (archive->file)
        return fseeko(archive->file, (off_t)offset, SEEK_SET) == 0 &&
               fread(bytes, 1, size, archive->file) == size;
    if ((uint64_t)offset + size > archive->memory.size) return false;
    memcpy(bytes, archive->memory.bytes + offset, size);
    return true;
}

static bool has_mark_at(const wu_archive *archive, int64_t offset) {
    char mark[WU_ARCHIVE_MARK_SIZE];
    return fetch(archive, offset, mark, sizeof mark) && !memcmp(mark, WU_ARCHIVE_MARK, sizeof mark);
}

bool wu_is_archive(const char *path) {
    if (!wu_is_file(path)) return false;
    if (wu_ends_with(path, WU_ARCHIVE_SUFFIX)) return true;
    wu_archive archive = {.file = fopen(path, "rb")};
    if (!archive.file) return false;
    bool marked = has_mark_at(&archive, 0) ||
                  has_mark_at(&archive, size_of_file(archive.file) - WU_ARCHIVE_MARK_SIZE);
    fclose(archive.file);
    return marked;
}

// NULL unless it has the size that the index gives, and matches its checksum.
static char *inflate_entry(wu_archive *archive, const wu_archive_entry *entry, wu_arena *arena) {
    char *packed = wu_realloc(NULL, entry->packed_size), *bytes = NULL;
    if (fetch(archive, archive->start + entry->offset, packed, entry->packed_size) &&
        ZSTD_getFrameContentSize(packed, entry->packed_size) == entry->size) {
        bytes = wu_arena_take(arena, (size_t)entry->size + 1);
        bytes[entry->size] = 0;
        if (ZSTD_decompressDCtx(archive->inflater, bytes, entry->size, packed,
                                entry->packed_size) != entry->size)
            bytes = NULL;
    }
    free(packed);
    return bytes;
}

typedef struct {
    const char *at, *end; // a zero lies at the end
    bool ran_out;
} cursor;

static uint32_t take_number(cursor *from) {
    from->ran_out |= from->end - from->at < 4;
    uint32_t number = 0;
    for (int i = 0; i < 4 && !from->ran_out; i++) number |= (uint32_t)(uint8_t)*from->at++ << 8 * i;
    return number;
}

static const char *take_text(cursor *from) {
    const char *text = from->at;
    from->at += strlen(text);
    from->ran_out |= from->at == from->end;
    from->at += from->at < from->end;
    return text;
}

static bool take_entry(wu_archive *archive, cursor *from, wu_archive_entry *entry) {
    entry->key = take_text(from);
    entry->part = take_text(from);
    entry->is_stock = take_number(from) & 1;
    entry->packed_size = take_number(from);
    entry->size = take_number(from);
    uint32_t needs = take_number(from);
    if (needs > (size_t)(from->end - from->at)) return false;
    entry->needs = (wu_paths){WU_NEW(&archive->arena, const char *, needs), (int)needs};
    for (uint32_t i = 0; i < needs; i++) entry->needs.items[i] = take_text(from);
    return !from->ran_out && entry->key[0] && entry->size <= WU_LARGEST_ENTRY;
}

// The entries lie end to end, from the mark to the index.
static bool read_index(wu_archive *archive, const wu_archive_entry *index) {
    const char *bytes = inflate_entry(archive, index, &archive->arena);
    if (!bytes) return false;
    cursor from = {bytes, bytes + index->size};
    uint32_t count = take_number(&from), offset = WU_ARCHIVE_MARK_SIZE;
    if (count > index->size / SMALLEST_RECORD) return false;
    archive->entries = WU_NEW(&archive->arena, wu_archive_entry, count);
    for (; archive->count < (int)count; archive->count++) {
        wu_archive_entry *entry = &archive->entries[archive->count];
        if (!take_entry(archive, &from, entry) || entry->packed_size > index->offset - offset ||
            (archive->count && wu_compare_entries(entry - 1, entry) >= 0))
            return false;
        entry->offset = offset;
        offset += entry->packed_size;
    }
    return offset == index->offset && !from.ran_out;
}

static bool read_footer(wu_archive *archive, int64_t end, wu_problems *problems) {
    enum { CHECKED = 16, LEAST = WU_ARCHIVE_MARK_SIZE + WU_ARCHIVE_FOOTER_SIZE };
    wu_place place = {archive->path};
    char footer[WU_ARCHIVE_FOOTER_SIZE];
    if (!has_mark_at(archive, end - WU_ARCHIVE_MARK_SIZE) ||
        !fetch(archive, end - WU_ARCHIVE_FOOTER_SIZE, footer, sizeof footer))
        return has_mark_at(archive, 0)
                   ? wu_error(problems, place, "archive-damaged",
                              "is cut short, or has something after its end; " ADVICE)
                   : wu_error(problems, place, "not-an-archive",
                              "is not a cooked game; make one with `windup cook`");
    cursor from = {footer, footer + sizeof footer};
    wu_archive_entry index = {0};
    index.packed_size = take_number(&from);
    index.size = take_number(&from);
    uint32_t size = take_number(&from), format = take_number(&from);
    bool whole = take_number(&from) == (uint32_t)wu_hash_bytes(footer, CHECKED);
    if (whole && format > WU_ARCHIVE_FORMAT)
        return wu_error(problems, place, "newer-format",
                        "is in format %u, and this Windup reads up to %d; use a newer Windup",
                        (unsigned)format, WU_ARCHIVE_FORMAT);
    archive->format = (int)format;
    archive->start = end - size;
    index.offset = size - WU_ARCHIVE_FOOTER_SIZE - index.packed_size;
    whole = whole && size >= LEAST && size <= WU_LARGEST_ARCHIVE &&
            index.packed_size <= size - LEAST && index.size <= WU_LARGEST_FILE &&
            has_mark_at(archive, archive->start) && read_index(archive, &index);
    return whole || wu_error(problems, place, "archive-damaged", "has a damaged index; " ADVICE);
}

wu_archive *wu_archive_open(const char *path, wu_bytes memory, wu_problems *problems) {
    wu_archive *archive = wu_alloc(sizeof *archive);
    archive->path = wu_arena_format(&archive->arena, "%s", path);
    archive->memory = memory;
    archive->inflater = ZSTD_createDCtx();
    if (!archive->inflater) abort();
    if (!memory.bytes && !(archive->file = fopen(path, "rb")))
        wu_error(problems, (wu_place){path}, "unreadable", "cannot be read: %s", strerror(errno));
    else if (read_footer(archive,
                         archive->file ? size_of_file(archive->file) : (int64_t)memory.size,
                         problems))
        return archive;
    wu_archive_close(archive);
    return NULL;
}

void wu_archive_close(wu_archive *archive) {
    if (!archive) return;
    if (archive->file) fclose(archive->file);
    ZSTD_freeDCtx(archive->inflater);
    wu_arena_free(&archive->arena);
    free(archive);
}

wu_bytes wu_archive_memory(const wu_archive *archive) {
    return archive ? archive->memory : (wu_bytes){0};
}

int wu_archive_format(const wu_archive *archive) {
    return archive->format;
}

wu_list wu_archive_entries(const wu_archive *archive) {
    return (wu_list){archive->entries, archive->count};
}

int wu_compare_entries(const void *first, const void *second) {
    const wu_archive_entry *a = first, *b = second;
    int order = strcmp(a->key, b->key);
    return order                        ? order
           : a->is_stock != b->is_stock ? a->is_stock - b->is_stock
                                        : strcmp(a->part, b->part);
}

const wu_archive_entry *wu_first_entry(const wu_archive *archive, const char *key) {
    int low = 0;
    for (int high = archive->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (strcmp(archive->entries[middle].key, key) < 0) low = middle + 1;
        else high = middle;
    }
    return low < archive->count && wu_equal(archive->entries[low].key, key) ? &archive->entries[low]
                                                                            : NULL;
}

const wu_archive_entry *wu_archive_entry_for(const wu_archive *archive, const char *key,
                                             bool is_stock, const char *part) {
    for (const wu_archive_entry *entry = wu_first_entry(archive, key);
         entry && entry < archive->entries + archive->count && wu_equal(entry->key, key); entry++)
        if (entry->is_stock == is_stock && wu_equal(entry->part, part)) return entry;
    return NULL;
}

bool wu_archive_read(wu_archive *archive, const wu_archive_entry *entry, wu_arena *arena,
                     wu_bytes *read, wu_problems *problems) {
    *read = (wu_bytes){inflate_entry(archive, entry, arena), entry->size};
    return read->bytes ||
           wu_entry_is_damaged(archive, entry, "it does not match its checksum", problems);
}

bool wu_entry_is_damaged(const wu_archive *archive, const wu_archive_entry *entry,
                         const char *fault, wu_problems *problems) {
    return wu_error(problems, (wu_place){archive->path}, "archive-damaged",
                    "what it holds of \"%s\" is damaged: %s; " ADVICE, entry->key, fault);
}
