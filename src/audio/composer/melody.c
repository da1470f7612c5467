// Sets each section's tune in the score: who plays it, how loudly, and with what ornaments.
#include "audio/composer/phrase.h"

#include <stdlib.h>

enum { LOWEST_MIDDLE = 67 };

// A passing note in a third, or a neighbour between two that are the same; else the slot's own.
static int ornament(const wu_line_note *slot, int peak) {
    const wu_line_note *next = slot + 1;
    int move = next->degree - slot->degree;
    if (slot->steps < 4 || slot->step + slot->steps != next->step ||
        !wu_in_chord(slot->root, slot->degree) || !wu_in_chord(next->root, next->degree))
        return slot->degree;
    if (abs(move) == 2) return slot->degree + move / 2;
    if (abs(move) == 1 && slot->steps > 4 && wu_in_chord(slot->root, slot->degree + move * 2) &&
        slot->degree + move * 2 < peak)
        return slot->degree + move * 2;
    return move ? slot->degree : slot->degree + (slot->degree + 1 < peak ? 1 : -1);
}

static void set_section(wu_score *score, const wu_commission *piece, const wu_section *section,
                        int part) {
    wu_melody_line line;
    wu_write_phrase(score, piece, section, &line);
    int peak = line.slots[0].degree, start = section->first_bar * score->metre.steps;
    for (int i = 0; i < line.count; i++) peak = (int)wu_max(peak, line.slots[i].degree);
    for (int i = 0; i < line.count; i++) {
        const wu_line_note *slot = &line.slots[i];
        int step = start + slot->step, extra = slot->degree;
        // A line swells as it climbs.
        float force = (float)(0.9 + 0.2 * section->energy) - 0.025F * (float)(peak - slot->degree);
        wu_score_note note = {part, wu_pitch_at(score, step, slot->degree), step, slot->steps,
                              force};
        bool is_adorned = section->take % 2 == 1 && slot->step >= score->metre.steps;
        if (is_adorned && i + 1 < line.count) extra = ornament(slot, peak);
        if (extra != slot->degree) note.steps -= 2;
        wu_add_note(score, note);
        if (extra == slot->degree) continue;
        step += note.steps;
        wu_add_note(score,
                    (wu_score_note){part, wu_pitch_at(score, step, extra), step, 2, force * 0.9F});
    }
}

void wu_write_melody(wu_score *score, const wu_commission *piece) {
    int centre = wu_semitones(WU_MAJOR, 0, wu_theme_centre(score, piece));
    score->middle = LOWEST_MIDDLE + (score->mood.key + centre + 120 - LOWEST_MIDDLE) % 12;
    score->home = score->middle - centre;
    // The ear is given a rest from the leading instrument.
    int relief = wu_part_plays(&piece->band, WU_COUNTERMELODY) ? WU_COUNTERMELODY : WU_MELODY;
    for (int i = 0; i < score->section_count; i++) {
        const wu_section *section = &score->sections[i];
        if (section->letter != 'I')
            set_section(score, piece, section, section->letter == 'C' ? relief : WU_MELODY);
    }
}
