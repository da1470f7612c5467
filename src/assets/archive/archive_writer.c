#include "assets/archive/archive.h"

#include "base/hash.h"
#include "base/sort.h"

#include <stdlib.h>
#include <zstd.h>

enum { LEVEL = 7 }; // the highest take ten times as long, to save a tenth

static void put_number(wu_buffer *to, size_t number) {
    for (int i = 0; i < 4; i++) wu_buffer_add(to, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

static void put_text(wu_buffer *to, const char *text) {
    wu_buffer_add(to, text, strlen(text) + 1);
}

// Returns the size that it takes.
static size_t put_deflated(wu_buffer *to, ZSTD_CCtx *deflater, wu_bytes contents) {
    size_t room = ZSTD_compressBound(contents.size);
    char *packed = wu_realloc(NULL, room);
    size_t size = ZSTD_compress2(deflater, packed, room, contents.bytes, contents.size);
    if (ZSTD_isError(size)) abort(); // with that much room, only memory can run out
    wu_buffer_add(to, packed, size);
    free(packed);
    return size;
}

static void put_record(wu_buffer *index, const wu_archive_item *item, size_t packed_size) {
    put_text(index, item->entry.key);
    put_text(index, item->entry.part);
    put_number(index, item->entry.is_stock);
    put_number(index, packed_size);
    put_number(index, item->contents.size);
    put_number(index, (size_t)item->entry.needs.count);
    for (int i = 0; i < item->entry.needs.count; i++) put_text(index, item->entry.needs.items[i]);
}

static void put_end(wu_buffer *archive, size_t start, ZSTD_CCtx *deflater, const wu_buffer *index) {
    size_t packed_size = put_deflated(archive, deflater, (wu_bytes){index->bytes, index->length});
    size_t footer = archive->length;
    put_number(archive, packed_size);
    put_number(archive, index->length);
    put_number(archive, footer - start + WU_ARCHIVE_FOOTER_SIZE);
    put_number(archive, WU_ARCHIVE_FORMAT);
    put_number(archive, (uint32_t)wu_hash_bytes(archive->bytes + footer, archive->length - footer));
    wu_buffer_add(archive, WU_ARCHIVE_MARK, WU_ARCHIVE_MARK_SIZE);
}

bool wu_write_archive(wu_archive_item *items, int count, wu_buffer *archive, const char *path,
                      wu_problems *problems) {
    for (int i = 0; i < count; i++)
        if (items[i].contents.size > WU_LARGEST_ENTRY)
            return wu_error(problems, (wu_place){path}, "too-large",
                            "\"%s\" comes to over the limit of %d MB; split it", items[i].entry.key,
                            WU_LARGEST_ENTRY >> 20);
    wu_sort(items, count, sizeof *items, wu_compare_entries, NULL);
    ZSTD_CCtx *deflater = ZSTD_createCCtx();
    if (!deflater) abort();
    ZSTD_CCtx_setParameter(deflater, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(deflater, ZSTD_c_checksumFlag, 1);
    size_t start = archive->length;
    wu_buffer index = {0};
    wu_buffer_add(archive, WU_ARCHIVE_MARK, WU_ARCHIVE_MARK_SIZE);
    put_number(&index, (size_t)count);
    for (int i = 0; i < count; i++)
        put_record(&index, &items[i], put_deflated(archive, deflater, items[i].contents));
    put_end(archive, start, deflater, &index);
    free(index.bytes);
    ZSTD_freeCCtx(deflater);
    return archive->length - start <= WU_LARGEST_ARCHIVE ||
           wu_error(problems, (wu_place){path}, "too-large",
                    "would be over the limit of 2 GB; make sounds or pictures smaller");
}
