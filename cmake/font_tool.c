// Turns a 6x12 font in X11's PCF format into the table that src/assets/pixel_font.h declares, and
// a TrueType font into a string, which compiles far sooner than a list of numbers.
// usage: font_tool PIXELS.pcf.gz SANS.ttf OUTPUT.c
#include "assets/pixel_font.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum { METRICS = 1 << 2, BITMAPS = 1 << 3, ENCODINGS = 1 << 5 };
enum { PADDING = 3, BIG_BYTES = 1 << 2, BIG_BITS = 1 << 3, SHORT_METRICS = 1 << 8 };
enum { LARGEST_FILE = 1 << 20, NO_GLYPH = 0xFFFF, BASELINE = 10 };

// A part of the file, and the format that says how its numbers are stored.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint32_t format;
} table;

static _Noreturn void refuse(const char *why) {
    fprintf(stderr, "font_tool: %s; point WINDUP_FONT at Terminus's ter-u12n_unicode.pcf.gz\n",
            why);
    exit(1);
}

static uint32_t number(const table *from, size_t at, int size) {
    if (at + size > from->size) refuse("the font is cut short");
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | from->bytes[at + (from->format & BIG_BYTES ? i : size - 1 - i)];
    return value;
}

static table find_table(const table *file, uint32_t type) {
    for (size_t i = 0; i < number(file, 4, 4); i++) {
        if (number(file, 8 + i * 16, 4) != type) continue;
        size_t at = number(file, 8 + i * 16 + 12, 4);
        uint32_t format = number(file, at, 4);
        return (table){file->bytes + at, file->size - at, format};
    }
    refuse("the font lacks a table");
}

static void write_glyph(FILE *to, const table *metrics, const table *bitmaps, size_t glyph) {
    int left = (int)number(metrics, 6 + glyph * 5, 1) - 128;
    int ascent = (int)number(metrics, 6 + glyph * 5 + 3, 1) - 128;
    int descent = (int)number(metrics, 6 + glyph * 5 + 4, 1) - 128;
    if (number(metrics, 6 + glyph * 5 + 2, 1) != 128 + WU_GLYPH_WIDTH || left < 0 ||
        left > WU_GLYPH_WIDTH || ascent > BASELINE || descent > WU_GLYPH_HEIGHT - BASELINE)
        refuse("the font is not 6x12");
    size_t first = 8 + (size_t)number(bitmaps, 4, 4) * 4 + 16 + number(bitmaps, 8 + glyph * 4, 4);
    size_t stride = (size_t)1 << (bitmaps->format & PADDING);
    for (int y = 0; y < WU_GLYPH_HEIGHT; y++) {
        int row = y - (BASELINE - ascent);
        bool inked = row >= 0 && row < ascent + descent;
        uint32_t bits = inked ? number(bitmaps, first + row * stride, 1) : 0;
        fprintf(to, "%u,", bits >> (8 - WU_GLYPH_WIDTH + left));
    }
}

static void write_font(FILE *to, const table *file) {
    table metrics = find_table(file, METRICS), bitmaps = find_table(file, BITMAPS);
    table encodings = find_table(file, ENCODINGS);
    if (!(metrics.format & SHORT_METRICS) || !(bitmaps.format & BIG_BITS) ||
        !(bitmaps.format & BIG_BYTES))
        refuse("the font's bits are in an unusual order");
    fputs("#include \"assets/pixel_font.h\"\nconst wu_glyph wu_font_glyphs[] = {\n", to);
    size_t at = 14;
    for (uint32_t high = number(&encodings, 8, 2); high <= number(&encodings, 10, 2); high++)
        for (uint32_t low = number(&encodings, 4, 2); low <= number(&encodings, 6, 2); low++) {
            uint32_t glyph = number(&encodings, at, 2);
            at += 2;
            if (glyph == NO_GLYPH) continue;
            fprintf(to, "{%u,{", high << 8 | low);
            write_glyph(to, &metrics, &bitmaps, glyph);
            fputs("}},\n", to);
        }
    fputs("};\nconst int wu_font_glyph_count = WU_COUNT(wu_font_glyphs);\n", to);
}

static bool write_sans(FILE *to, const char *path) {
    FILE *from = fopen(path, "rb");
    if (!from) return false;
    fputs("const char wu_sans_file[] = \"", to);
    for (int byte, written = 1; (byte = fgetc(from)) != EOF; written++)
        fprintf(to, "\\%o%s", (unsigned)byte, written % 1024 ? "" : "\"\n\"");
    fputs("\";\nconst size_t wu_sans_file_size = sizeof wu_sans_file - 1;\n", to);
    bool whole = !ferror(from);
    return fclose(from) == 0 && whole;
}

int main(int count, char **arguments) {
    static uint8_t bytes[LARGEST_FILE];
    if (count != 4) refuse("give two fonts and the file to write");
    gzFile from = gzopen(arguments[1], "rb");
    int size = from ? gzread(from, bytes, sizeof bytes) : 0;
    gzclose(from);
    if (size <= 0) refuse("the font cannot be read");
    FILE *to = fopen(arguments[3], "w");
    if (to) write_font(to, &(table){bytes, (size_t)size, 0});
    bool has_sans = to && write_sans(to, arguments[2]);
    if (to && fclose(to) == 0 && has_sans) return 0;
    perror(arguments[to && !has_sans ? 2 : 3]);
    return 1;
}
