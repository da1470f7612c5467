// The cells of a tile layer, from each of Tiled's encodings and compressions.
#include "import/tiled/import.h"

#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CSV, BASE64 };
enum { PLAIN, GZIP, ZLIB, ZSTD };
enum { CHUNK_SIDE = 16 }; // Tiled counts a layer's extent in such squares

static const char *const encodings[] = {"csv", "base64", NULL};
static const char *const compressions[] = {"", "gzip", "zlib", "zstd", NULL};
static const char *const blanks = " \t\n\r";

// A whole layer, or one chunk of it.
typedef struct {
    const wu_tiled_element *element;
    wu_rect area;
    uint32_t *cells;
} block;

static int64_t size_of(wu_rect area) {
    return (int64_t)area.width * area.height;
}

static wu_place place_within(const wu_tiled_value *data, const char *at) {
    wu_place place = wu_place_in(data->place.path, data->text, (size_t)(at - data->text));
    if (place.line == 1) place.column += data->place.column - 1;
    place.line += data->place.line - 1;
    return place;
}

// The decoders give how many cells there were, any number above the block's size if there were too
// many, or -1 after an error.
static int64_t decode_csv(const block *into, const wu_tiled_value *data) {
    int64_t count = 0;
    for (const char *at = data->text; *(at += strspn(at, blanks)); count++) {
        const char *start = at;
        double number = wu_tiled_parse_number(&at);
        at += strspn(at, blanks);
        if (!wu_tiled_is_cell(number)) {
            wu_tiled_bad_cell(into->element->file, place_within(data, start));
            return -1;
        }
        if (*at && *at != ',') {
            wu_error(into->element->file->problems, place_within(data, at), "bad-cell",
                     "a comma is missing between two cells; put one before this");
            return -1;
        }
        at += *at == ',';
        if (count == size_of(into->area)) return count + 1;
        into->cells[count] = (uint32_t)number;
    }
    return count;
}

static int base64_digit(char character) {
    if (character >= 'A' && character <= 'Z') return character - 'A';
    if (character >= 'a' && character <= 'z') return character - 'a' + 26;
    if (character >= '0' && character <= '9') return character - '0' + 52;
    return character == '+' ? 62 : character == '/' ? 63 : -1;
}

static bool decode_base64(const wu_tiled_file *file, const wu_tiled_value *data, wu_bytes *read) {
    uint8_t *bytes = wu_arena_alloc(file->arena, strlen(data->text));
    *read = (wu_bytes){(const char *)bytes, 0};
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *at = data->text; *at; at++) {
        int digit = base64_digit(*at);
        if (digit < 0 && (*at == '=' || strchr(blanks, *at))) continue;
        if (digit < 0)
            return wu_error(file->problems, place_within(data, at), "bad-data",
                            "this character is not base64; save the map again from Tiled");
        bits = bits << 6 | (uint32_t)digit;
        if ((bit_count += 6) >= 8) bytes[read->size++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    return true;
}

// Never writes more than `room`, so a small file cannot unpack to a huge one. Gives the size, more
// than `room` if that was too little, or -1 for damaged data.
static int64_t unpack(int compression, wu_bytes from, void *to, size_t room) {
    if (compression == PLAIN) {
        memcpy(to, from.bytes, from.size < room ? from.size : room);
        return (int64_t)from.size;
    }
    if (compression == ZSTD) {
        size_t size = ZSTD_decompress(to, room, from.bytes, from.size);
        if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return (int64_t)room + 1;
        return ZSTD_isError(size) ? -1 : (int64_t)size;
    }
    z_stream stream = {.next_in = (const Bytef *)from.bytes,
                       .avail_in = (uInt)from.size,
                       .next_out = to,
                       .avail_out = (uInt)room};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) return -1; // 32: with either header
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END) return (int64_t)stream.total_out;
    return status == Z_BUF_ERROR && !stream.avail_out && stream.avail_in ? (int64_t)room + 1 : -1;
}

static int64_t decode_binary(const block *into, const wu_tiled_value *data, int compression) {
    wu_bytes packed;
    if (!decode_base64(into->element->file, data, &packed)) return -1;
    int64_t room = size_of(into->area) * 4;
    int64_t size = unpack(compression, packed, into->cells, (size_t)room);
    if (size < 0) {
        wu_error(into->element->file->problems, data->place, "bad-data",
                 "the cells are damaged, or not compressed with %s; save the map again from Tiled",
                 compressions[compression]);
        return -1;
    }
    if (size > room) return size;
    for (int64_t i = 0; i < size / 4; i++) {
        const uint8_t *bytes = (const uint8_t *)&into->cells[i];
        into->cells[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return size / 4;
}

static bool decode(wu_tiled_import *import, const wu_tiled_element *layer, const block *into) {
    const wu_tiled_element *element = into->element;
    int errors = import->problems->errors;
    int encoding = wu_tiled_choice(layer, "encoding", encodings);
    int compression = wu_tiled_choice(layer, "compression", compressions);
    const wu_tiled_value *data =
        wu_tiled_text(element, "data", NULL) ? wu_tiled_find(element, "data") : NULL;
    if (import->problems->errors != errors) return false;
    int64_t count = element->cell_count, size = size_of(into->area);
    if (element->cells) memcpy(into->cells, element->cells, (size_t)wu_min(count, size) * 4);
    else if (data && encoding == CSV) count = decode_csv(into, data);
    else if (data) count = decode_binary(into, data, compression);
    if (count < 0 || count == size) return count == size;
    return wu_error(import->problems, wu_tiled_place(element, "data"), "cell-count",
                    "this %s is %d by %d, which makes %lld cells, but it holds %s; mend its "
                    "size or its data",
                    element->name, into->area.width, into->area.height, (long long)size,
                    count > size ? "more" : wu_arena_format(import->scratch, "%d", (int)count));
}

static bool resolve(wu_tiled_import *import, const block *in) {
    for (int i = 0; i < size_of(in->area); i++) {
        const wu_tiled_tileset *tileset;
        if (!in->cells[i] || wu_tiled_resolve(&import->palette, &in->cells[i], &tileset)) continue;
        const char *user =
            wu_arena_format(import->scratch, "the cell at %d, %d", in->area.x + i % in->area.width,
                            in->area.y + i / in->area.width);
        return wu_tiled_no_such_tile(import, &import->palette, in->cells[i], user,
                                     wu_tiled_place(in->element, "data"));
    }
    return true;
}

static bool spend_cells(wu_tiled_import *import, wu_rect area, wu_place place, const char *advice) {
    import->cells += size_of(area);
    return import->cells <= WU_MOST_CELLS ||
           wu_tiled_too_large(import, place, WU_MOST_CELLS, "cells in all its layers", advice);
}

static bool read_block(wu_tiled_import *import, const wu_tiled_element *layer,
                       const wu_tiled_element *element, wu_arena *arena, block *read) {
    const wu_map *map = import->map;
    int errors = import->problems->errors;
    int most_x = WU_TILED_FARTHEST / 2 / map->tile_width;
    int most_y = WU_TILED_FARTHEST / 2 / map->tile_height;
    *read = (block){element};
    read->area.x = wu_tiled_whole(element, "x", 0, -most_x, most_x);
    read->area.y = wu_tiled_whole(element, "y", 0, -most_y, most_y);
    read->area.width = wu_tiled_whole(element, "width", map->width, 0, most_x);
    read->area.height = wu_tiled_whole(element, "height", map->height, 0, most_y);
    if (import->problems->errors != errors ||
        !spend_cells(import, read->area, element->place, "make it smaller, or split it"))
        return false;
    read->cells = WU_NEW(arena, uint32_t, size_of(read->area));
    return decode(import, layer, read) && resolve(import, read);
}

// The least area of whole squares that holds every cell that is not empty.
static wu_rect extent_of(const block *chunks, int count) {
    int64_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
    for (const block *chunk = chunks; chunk < chunks + count; chunk++)
        for (int i = 0; i < size_of(chunk->area); i++) {
            if (!chunk->cells[i]) continue;
            int64_t x = wu_divide_down(chunk->area.x + i % chunk->area.width, CHUNK_SIDE);
            int64_t y = wu_divide_down(chunk->area.y + i / chunk->area.width, CHUNK_SIDE);
            left = wu_min(left, x);
            top = wu_min(top, y);
            right = wu_max(right, x + 1);
            bottom = wu_max(bottom, y + 1);
        }
    if (left > right) return (wu_rect){0};
    return (wu_rect){(int)left * CHUNK_SIDE, (int)top * CHUNK_SIDE,
                     (int)(right - left) * CHUNK_SIDE, (int)(bottom - top) * CHUNK_SIDE};
}

static void read_chunks(wu_tiled_import *import, const wu_tiled_element *element,
                        wu_map_layer *layer) {
    block *chunks = WU_NEW(import->scratch, block, wu_tiled_count(element, "chunk"));
    int count = 0;
    int64_t before = import->cells;
    WU_TILED_EACH (chunk, element, "chunk") {
        if (!read_block(import, element, chunk, import->scratch, &chunks[count++])) return;
    }
    wu_rect area = extent_of(chunks, count);
    // The layer costs the larger of its chunks and its extent, not both.
    import->cells -= wu_min(import->cells - before, size_of(area));
    if (!spend_cells(import, area, element->place,
                     "the empty ones between far-apart parts count too, so move those closer"))
        return;
    uint32_t *cells = WU_NEW(import->arena, uint32_t, size_of(area));
    for (const block *chunk = chunks; chunk < chunks + count; chunk++)
        for (int i = 0; i < size_of(chunk->area); i++) {
            int x = chunk->area.x + i % chunk->area.width - area.x;
            int y = chunk->area.y + i / chunk->area.width - area.y;
            if (chunk->cells[i]) cells[y * area.width + x] = chunk->cells[i];
        }
    layer->area = area;
    layer->cells = cells;
}

void wu_tiled_read_cells(wu_tiled_import *import, const wu_tiled_element *element,
                         wu_map_layer *layer) {
    const char *data = wu_tiled_text(element, "data", "");
    bool has_data = element->cell_count || data[strspn(data, blanks)];
    block whole;
    if (wu_tiled_child(element, "chunk") || (import->map->infinite && !has_data)) {
        read_chunks(import, element, layer);
    } else if (read_block(import, element, element, import->arena, &whole)) {
        layer->area = whole.area;
        layer->cells = whole.cells;
    }
}
