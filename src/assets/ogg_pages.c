// RFC 3533 describes the pages.
#include "assets/ogg_pages.h"

enum { FLAGS = 5, POSITION = 6, SERIAL = 14, SEQUENCE = 18, CHECKSUM = 22, SEGMENTS = 26 };
enum { HEADER = 27, IS_LAST = 4, SLICES = 8 };

// The remainder for a byte that 0 to 7 more follow, which lets a step take eight.
typedef struct {
    uint32_t of[SLICES][256];
} remainders;

static void work_out(remainders *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t rest = byte << 24;
        for (int slice = 0; slice < SLICES; slice++) {
            for (int bit = 0; bit < 8; bit++) rest = rest << 1 ^ (rest >> 31) * 0x04C11DB7U;
            table->of[slice][byte] = rest;
        }
    }
}

static uint32_t sum_up(const remainders *table, uint32_t sum, const uint8_t *at, size_t size) {
    const uint32_t(*of)[256] = table->of;
    for (; size >= SLICES; size -= SLICES, at += SLICES)
        sum = of[7][at[0] ^ sum >> 24] ^ of[6][at[1] ^ (sum >> 16 & 255)] ^
              of[5][at[2] ^ (sum >> 8 & 255)] ^ of[4][at[3] ^ (sum & 255)] ^ of[3][at[4]] ^
              of[2][at[5]] ^ of[1][at[6]] ^ of[0][at[7]];
    for (; size; size--) sum = sum << 8 ^ of[0][*at++ ^ sum >> 24];
    return sum;
}

static uint64_t number_at(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    while (size--) number = number << 8 | bytes[size];
    return number;
}

static bool is_intact(const remainders *table, const uint8_t *page, size_t size) {
    uint32_t sum = sum_up(table, 0, page, CHECKSUM);
    sum = sum_up(table, sum, (const uint8_t[4]){0}, 4);
    return sum_up(table, sum, page + SEGMENTS, size - SEGMENTS) == number_at(page + CHECKSUM, 4);
}

// 0 if the file ends within it.
static size_t page_size(const uint8_t *page, size_t left) {
    if (left < HEADER || left < (size_t)HEADER + page[SEGMENTS]) return 0;
    size_t size = HEADER + page[SEGMENTS];
    for (int i = 0; i < page[SEGMENTS]; i++) size += page[HEADER + i];
    return size <= left ? size : 0;
}

static int64_t refuse(wu_loader *loader, const char *why) {
    wu_error(loader->reader.problems, (wu_place){.path = loader->file}, "bad-sound",
             "%s; export it again as Ogg Vorbis", why);
    return 0;
}

int64_t wu_check_ogg_pages(wu_loader *loader, wu_bytes *file) {
    if (strncmp(file->bytes, "OggS", 4) != 0)
        return wu_wrong_sound_format(loader, *file, "Ogg Vorbis");
    remainders table;
    work_out(&table);
    const uint8_t *first = (const uint8_t *)file->bytes;
    size_t at = 0, size;
    int64_t frames = 0;
    bool ended = false;
    for (uint64_t count = 0; !ended && (size = page_size(first + at, file->size - at)); count++) {
        const uint8_t *page = first + at;
        bool intact = is_intact(&table, page, size);
        if (intact && memcmp(page + SERIAL, first + SERIAL, 4) != 0)
            return refuse(loader, "holds several streams, such as a video and its sound");
        if (!intact || number_at(page + SEQUENCE, 4) != number_at(first + SEQUENCE, 4) + count)
            return refuse(loader, wu_arena_format(loader->scratch, "is damaged near byte %zu", at));
        frames = wu_max(frames, (int64_t)number_at(page + POSITION, 8));
        ended = page[FLAGS] & IS_LAST;
        at += size;
    }
    if (!frames) return refuse(loader, "holds no sound, or is cut off before it");
    if (frames > INT32_MAX) return refuse(loader, "says that it lasts for many hours");
    wu_place place = {.path = loader->file};
    // Some encoders mark no page as the last, so only half a page shows that something is missing.
    if (!ended && at < file->size)
        wu_warn(loader->reader.problems, place, "cut-off",
                "is cut off, and will play only as far as byte %zu; export it again", at);
    else if (strncmp(file->bytes + at, "OggS", 4) == 0)
        wu_warn(loader->reader.problems, place, "chained",
                "is several files in a row, of which only the first will play; export them as one");
    file->size = at;
    return frames;
}
