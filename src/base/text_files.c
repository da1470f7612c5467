// Whatever editor saved a text file, its readers see UTF-8 with "\n" line ends.
#include "base/files.h"
#include "base/text.h"

#include <stdlib.h>

wu_place wu_place_in(const char *path, const char *text, size_t offset) {
    wu_place place = {path, 1, 1};
    for (size_t i = 0; i < offset && text[i]; i++) {
        if (text[i] == '\n') place = (wu_place){path, place.line + 1, 1};
        else place.column += (text[i] & 0xC0) != 0x80;
    }
    return place;
}

// A broken pair comes out as a lone surrogate, which the check for UTF-8 then reports in place.
static void decode_utf16(wu_buffer *text, const uint8_t *bytes, size_t size, int high) {
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + high] << 8 | bytes[i + !high];
        if ((unit & 0xFC00) == 0xD800 && i + 3 < size && (bytes[i + 2 + high] & 0xFC) == 0xDC) {
            i += 2;
            unit =
                0x10000 + ((unit & 0x3FF) << 10 | (bytes[i + high] & 3U) << 8 | bytes[i + !high]);
        }
        wu_buffer_add_character(text, unit);
    }
    wu_buffer_add(text, "", size % 2);
}

static size_t tidy_line_ends(char *text, size_t length) {
    size_t kept = 0;
    for (size_t i = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < length; i++) {
        if (text[i] != '\r') text[kept++] = text[i];
        else if (text[i + 1] != '\n') text[kept++] = '\n';
    }
    text[kept] = 0;
    return kept;
}

bool wu_read_text(wu_arena *arena, const char *path, wu_bytes *read, wu_problems *problems) {
    if (!wu_read_file(arena, path, read, problems)) return false;
    const uint8_t *bytes = (const uint8_t *)read->bytes;
    // Without a byte order mark, UTF-16 shows by the zero half of its first ASCII character.
    bool little = read->size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || !bytes[1]);
    bool big = read->size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || !bytes[0]);
    if (little != big) {
        wu_buffer decoded = {0};
        decode_utf16(&decoded, bytes, read->size, little);
        *read =
            (wu_bytes){wu_arena_adopt(arena, decoded.bytes, decoded.length + 1), decoded.length};
    }
    read->size = tidy_line_ends((char *)read->bytes, read->size);

    for (const char *at = read->bytes; at < read->bytes + read->size;) {
        size_t offset = (size_t)(at - read->bytes);
        uint32_t character = wu_next_character(&at);
        if (character == 0 || character == WU_NOT_UTF8)
            return wu_error(problems, wu_place_in(path, read->bytes, offset), "bad-encoding",
                            "byte 0x%02X is not UTF-8 text; save the file as UTF-8",
                            (uint8_t)read->bytes[offset]);
    }
    return true;
}
