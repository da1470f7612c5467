// What a user may write by hand: a motif, whole tunes, their progressions and a form.
#include "audio/composer/score.h"

#include <stdlib.h>

#define BETWEEN_WORDS " ,|\t\n"

static bool parse_word(const char *word, size_t length, int *item) {
    if (length == 1 && (*word == '-' || *word == '.')) {
        *item = *word == '-' ? WU_HOLD : WU_REST;
        return true;
    }
    int low = *word == '_';
    if (length > 2 || strspn(word + low, "0123456789") != length - low) return false;
    int degree = (int)strtol(word + low, NULL, 10) * (length > (size_t)low);
    *item = degree - 1 - 7 * low;
    return degree >= 1 && degree <= (low ? 7 : 10);
}

wu_degrees wu_parse_degrees(const char *text) {
    wu_degrees degrees = {0};
    while (text && *(text += strspn(text, BETWEEN_WORDS))) {
        size_t length = strcspn(text, BETWEEN_WORDS);
        int item = 0;
        if (!parse_word(text, length, &item) && !degrees.fault) degrees.fault = text;
        if (degrees.count < WU_COUNT(degrees.items)) degrees.items[degrees.count] = item;
        degrees.count++;
        text += length;
    }
    return degrees;
}

wu_degrees wu_motif_of(const wu_commission *piece) {
    wu_degrees motif = wu_parse_degrees(piece->motif ? piece->motif : piece->theme);
    int two_bars = wu_metres[piece->mood.metre].steps; // a step is half an eighth
    motif.count = (int)wu_min(motif.count, two_bars);
    return motif;
}

const char *wu_written_tune(const wu_commission *piece, char letter) {
    return letter == 'A' ? piece->theme : letter == 'B' ? piece->contrast : NULL;
}

const char *wu_written_chords(const wu_commission *piece, char letter) {
    return letter == 'B' ? piece->contrast_progression : letter == 'C' ? NULL : piece->progression;
}

static wu_place place_of(const wu_node *node, const char *key) {
    wu_node member = wu_member(node, key);
    return wu_node_place(&member);
}

static void check_tune(wu_problems *problems, wu_place place, const char *text, int metre,
                       bool is_whole) {
    wu_degrees tune = wu_parse_degrees(text);
    int bar = wu_metres[metre].steps / 2, notes = 0;
    int most = bar * (is_whole ? WU_SECTION_BARS : 2);
    for (int i = 0; i < tune.count && i < bar; i++) notes += tune.items[i] < WU_HOLD;
    if (tune.fault)
        wu_error(problems, place, "bad-notation",
                 "\"%.*s\" is not a note; write 1 to 10, _1 to _7 for the octave below, - to hold "
                 "or . to rest, with spaces between",
                 (int)strcspn(tune.fault, BETWEEN_WORDS), tune.fault);
    else if (tune.count > most)
        wu_error(problems, place, "too-large",
                 "this has %d eighths, and %s bars of %s have %d; shorten it", tune.count,
                 is_whole ? "eight" : "two", wu_metre_type.choices[metre], most);
    else if (!notes || tune.items[0] == WU_HOLD)
        wu_error(problems, place, "bad-notation",
                 "a tune needs a note in its first bar, and before any -; write one such as "
                 "\"1 2 3 - 5 -\"");
}

static void check_progression(wu_problems *problems, wu_place place, const char *text) {
    wu_degrees chords = wu_parse_degrees(text);
    bool good = !chords.fault && chords.count >= 1 && chords.count <= WU_SECTION_BARS;
    for (int i = 0; good && i < chords.count; i++)
        good = (chords.items[i] >= 0 && chords.items[i] < 7) || (i && chords.items[i] == WU_HOLD);
    if (!good)
        wu_error(problems, place, "bad-notation",
                 "write one to %d chords, each a degree from 1 to 7, such as \"1 6 4 5\"",
                 WU_SECTION_BARS);
}

void wu_check_notation(wu_reader *reader, const wu_node *node, void *piece) {
    const wu_commission *self = piece;
    const char *form = self->form;
    wu_problems *problems = reader->problems;
    int metre = self->mood.metre;
    if (self->motif) check_tune(problems, place_of(node, "motif"), self->motif, metre, false);
    if (self->theme) check_tune(problems, place_of(node, "theme"), self->theme, metre, true);
    if (self->contrast)
        check_tune(problems, place_of(node, "contrast"), self->contrast, metre, true);
    if (self->progression)
        check_progression(problems, place_of(node, "progression"), self->progression);
    if (self->contrast_progression)
        check_progression(problems, place_of(node, "contrast_progression"),
                          self->contrast_progression);
    if (form && (form[strspn(form, "IABC")] || strlen(form) > WU_MOST_SECTIONS))
        wu_error(reader->problems, place_of(node, "form"), "bad-notation",
                 "write up to %d of the letters I, A, B and C, such as \"IAABA\"",
                 WU_MOST_SECTIONS);
}
