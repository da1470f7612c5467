// The little that a user may write by hand: a motif, a progression and a form.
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
        if (degrees.count < WU_MOTIF_EIGHTHS) degrees.items[degrees.count] = item;
        degrees.count++;
        text += length;
    }
    return degrees;
}

static wu_place place_of(const wu_node *node, const char *key) {
    wu_node member = wu_member(node, key);
    return wu_node_place(&member);
}

static void check_motif(wu_problems *problems, const wu_node *node, const wu_commission *piece) {
    wu_degrees motif = wu_parse_degrees(piece->motif);
    int bar = wu_metres[piece->mood.metre].steps / 2, notes = 0;
    for (int i = 0; i < motif.count && i < bar; i++) notes += motif.items[i] < WU_HOLD;
    if (motif.fault)
        wu_error(problems, place_of(node, "motif"), "bad-notation",
                 "\"%.*s\" is not a note; write 1 to 10, _1 to _7 for the octave below, - to hold "
                 "or . to rest, with spaces between",
                 (int)strcspn(motif.fault, BETWEEN_WORDS), motif.fault);
    else if (motif.count > bar * 2)
        wu_error(problems, place_of(node, "motif"), "too-large",
                 "this has %d eighths, and two bars of %s have %d; shorten it", motif.count,
                 wu_metre_type.choices[piece->mood.metre], bar * 2);
    else if (!notes || motif.items[0] == WU_HOLD)
        wu_error(problems, place_of(node, "motif"), "bad-notation",
                 "a motif needs a note in its first bar, and before any -; write one such as "
                 "\"1 2 3 - 5 -\"");
}

static void check_progression(wu_problems *problems, const wu_node *node,
                              const wu_commission *piece) {
    wu_degrees chords = wu_parse_degrees(piece->progression);
    bool good = !chords.fault && chords.count >= 1 && chords.count <= WU_SECTION_BARS;
    for (int i = 0; good && i < chords.count; i++)
        good = (chords.items[i] >= 0 && chords.items[i] < 7) || (i && chords.items[i] == WU_HOLD);
    if (!good)
        wu_error(problems, place_of(node, "progression"), "bad-notation",
                 "write one to %d chords, each a degree from 1 to 7, such as \"1 6 4 5\"",
                 WU_SECTION_BARS);
}

void wu_check_notation(wu_reader *reader, const wu_node *node, void *piece) {
    const wu_commission *self = piece;
    const char *form = self->form;
    if (self->motif) check_motif(reader->problems, node, self);
    if (self->progression) check_progression(reader->problems, node, self);
    if (form && (form[strspn(form, "IABC")] || strlen(form) > WU_MOST_SECTIONS))
        wu_error(reader->problems, place_of(node, "form"), "bad-notation",
                 "write up to %d of the letters I, A, B and C, such as \"IAABA\"",
                 WU_MOST_SECTIONS);
}
