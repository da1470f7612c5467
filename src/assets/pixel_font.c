#include "assets/pixel_font.h"

#include <stdlib.h>

enum { SPACE_WIDTH = 3, X_HEIGHT_ROW = 4, LAST_ROW = WU_GLYPH_BASELINE - 1 };

// Signs for menus and buttons, which Terminus lacks or has to squeeze into its cell, and two
// letters that it gives the shape of "u".
static const struct {
    uint_least16_t characters[3];
    int top;
    const char *rows;
} signs[] = {
    {u"и", 4, "#...# #..## #.#.# #.#.# ##..# #...#"},
    {u"й", 1, ".#.#. ..#.. ..... #...# #..## #.#.# #.#.# ##..# #...#"},
    {u"↑", 2, "..#.. .###. #.#.# ..#.. ..#.. ..#.. ..#.. ..#.."},
    {u"↓", 2, "..#.. ..#.. ..#.. ..#.. ..#.. #.#.# .###. ..#.."},
    {u"←", 4, "..#.... .#..... ####### .#..... ..#...."},
    {u"→", 4, "....#.. .....#. ####### .....#. ....#.."},
    {u"▶►", 3, "#... ##.. ###. #### ###. ##.. #..."},
    {u"◀◄", 3, "...# ..## .### #### .### ..## ...#"},
    {u"▲", 4, "...#... ..###.. .#####. #######"},
    {u"▼", 5, "####### .#####. ..###.. ...#..."},
    {u"♥❤", 3, ".##.##. ####### ####### ####### .#####. ..###.. ...#..."},
    {u"♡", 3, ".##.##. #..#..# #.....# #.....# .#...#. ..#.#.. ...#..."},
    {u"★", 3, "...#... ..###.. ####### .#####. ..###.. .##.##. .#...#."},
    {u"☆", 3, "...#... ..#.#.. ###.### .#...#. .#.#.#. .##.##. .#...#."},
    {u"✓✔", 4, "......# .....## #...##. ##.##.. .###... ..#...."},
    {u"✕✗", 3, "#....# .#..#. ..##.. ..##.. .#..#. #....#"},
    {u"○", 3, ".####. #....# #....# #....# #....# .####."},
    {u"●", 3, ".####. ###### ###### ###### ###### .####."},
    {u"□", 3, "###### #....# #....# #....# #....# ######"},
    {u"■", 3, "###### ###### ###### ###### ###### ######"},
    {u"△", 3, "...#... ..#.#.. ..#.#.. .#...#. .#...#. #######"},
    {u"☰", 3, "###### ...... ###### ...... ######"},
    {u"—", 6, "########"},
};

static bool is_among(uint32_t character, const uint_least16_t *characters) {
    while (*characters && *characters != character) characters++;
    return *characters;
}

static bool draw_sign(uint32_t character, wu_pixel_letter *letter) {
    for (int i = 0; character > 0x400 && i < WU_COUNT(signs); i++) {
        if (!is_among(character, signs[i].characters)) continue;
        int x = 0, y = signs[i].top;
        for (const char *dot = signs[i].rows; *dot; dot++) {
            if (*dot == '#') letter->rows[y] |= (uint8_t)(0x80 >> x);
            x = *dot == ' ' ? 0 : x + 1;
            y += *dot == ' ';
        }
        letter->advance = x + 1;
        return true;
    }
    return false;
}

// Takes off the serifs and long arms with which narrow letters fill a cell.
static void slim(uint32_t character, uint8_t rows[WU_GLYPH_HEIGHT]) {
    enum { STEM = 0x20, TAIL = 0x10, FIFTH_COLUMN = 0x08 };
    if (is_among(character, u"iìíîïĩīĭįıǐії")) rows[X_HEIGHT_ROW] = rows[LAST_ROW] = STEM;
    if (is_among(character, u"lĺļľł")) {
        rows[2] &= (uint8_t) ~(STEM << 1);
        rows[LAST_ROW] = TAIL;
    }
    if (is_among(character, u"rŕŗř")) rows[X_HEIGHT_ROW] &= (uint8_t)~FIFTH_COLUMN;
    if (is_among(character, u"tţťțŧ")) rows[LAST_ROW] = TAIL;
    if (is_among(character, u"jј")) {
        rows[X_HEIGHT_ROW] = rows[WU_GLYPH_BASELINE] = FIFTH_COLUMN;
        rows[WU_GLYPH_BASELINE + 1] = STEM | TAIL;
    }
}

static void trim(wu_pixel_letter *letter) {
    unsigned columns = 0;
    for (int y = 0; y < WU_GLYPH_HEIGHT; y++) columns |= letter->rows[y];
    letter->advance = SPACE_WIDTH;
    if (!columns) return;
    int first = 0, last = 7;
    while (!(columns & 0x80U >> first)) first++;
    while (!(columns & 0x80U >> last)) last--;
    letter->left = -first;
    letter->advance = last - first + 2;
}

static int compare_glyph(const void *wanted, const void *glyph) {
    uint32_t a = *(const uint32_t *)wanted, b = ((const wu_glyph *)glyph)->character;
    return (a > b) - (a < b);
}

bool wu_pixel_letter_of(uint32_t character, bool mono, wu_pixel_letter *letter) {
    *letter = (wu_pixel_letter){0};
    if (!mono && draw_sign(character, letter)) return true;
    const wu_glyph *glyph = bsearch(&character, wu_font_glyphs, (size_t)wu_font_glyph_count,
                                    sizeof(wu_glyph), compare_glyph);
    if (!glyph) return false;
    for (int y = 0; y < WU_GLYPH_HEIGHT; y++)
        letter->rows[y] = (uint8_t)(glyph->rows[y] << (8 - WU_GLYPH_WIDTH));
    bool is_accent = character >= 0x300 && character < 0x370;
    letter->left = is_accent ? -WU_GLYPH_WIDTH : 0;
    letter->advance = is_accent ? 0 : WU_GLYPH_WIDTH;
    // Digits keep one width, so that a counter holds still, and lines and blocks still join.
    bool keeps_cell =
        (character >= '0' && character <= '9') || (character >= 0x2500 && character < 0x25A0);
    if (mono || is_accent || keeps_cell) return true;
    slim(character, letter->rows);
    trim(letter);
    return true;
}
