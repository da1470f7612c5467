// Evens out loudness without playing the piece: a typical note of each part is sounded, and stands
// for all the others. So any instrument can take any part.
#include "audio/composer/music.h"

#include <math.h>
#include <stdlib.h>

#define LOUDNESS 0.1 // the root of the mean square of a whole piece

// The same for each part, in the bars where it plays, as a share of the melody's.
static const double shares[WU_PARTS] = {1, 0.5, 0.52, 0.36, 0.72, 0};
#define DRUM_GAIN 3.4 // drums are given no share, since fewer strokes should not be louder

enum { LONGEST_TRIAL = 1400 }; // blocks

// The sum of its squares, over the frames of a block.
static double energy_of(const wu_composition *music, wu_sounding *trial, wu_score_note note) {
    double energy = 0;
    float samples[WU_SCORE_BLOCK];
    wu_start_part(music, trial, note);
    for (int block = 0; block < LONGEST_TRIAL && wu_sound_note(trial, &music->sines, samples);
         block++)
        for (int i = 0; i < WU_SCORE_BLOCK; i++) energy += samples[i] * samples[i];
    return energy / WU_SCORE_BLOCK;
}

// Of a part's notes, or of one drum's. Marks the bars that they are in.
static double total_energy(const wu_composition *music, wu_sounding *trial, int part, int drum,
                           bool *bars) {
    const wu_score *score = &music->score;
    double forces = 0;
    int count = 0, pitches = 0, blocks = 0;
    for (int i = 0; i < score->notes.count; i++) {
        const wu_score_note *note = &score->notes.items[i];
        if (note->part != part || (part == WU_DRUMS && note->pitch != drum)) continue;
        count++;
        forces += note->force * note->force;
        pitches += note->pitch;
        blocks += note->blocks;
        bars[note->step / score->metre.steps] = true;
    }
    if (!count) return 0;
    wu_score_note typical = {part, pitches / count, .force = 1, .blocks = blocks / count};
    double beyond =
        music->instruments[part].sustain > 0 ? (double)typical.blocks / LONGEST_TRIAL : 1;
    return forces * energy_of(music, trial, typical) * fmax(beyond, 1);
}

void wu_balance_music(wu_composition *music, float volume) {
    const wu_score *score = &music->score;
    wu_sounding *trial = wu_alloc(sizeof *trial);
    double total = 0, gains[WU_PARTS] = {0};
    for (int part = 0; part < WU_PARTS; part++) {
        if (!wu_part_plays(&music->band, part)) continue;
        bool bars[WU_COUNT(score->bars)] = {0};
        double energy = 0, blocks = 0;
        for (int drum = 0; drum < (part == WU_DRUMS ? WU_DRUM_SOUNDS : 1); drum++)
            energy += total_energy(music, trial, part, drum, bars);
        for (int bar = 0; bar < score->bar_count; bar++)
            if (bars[bar]) blocks += (double)score->blocks / score->bar_count;
        if (energy < 1e-6) continue;
        gains[part] = part == WU_DRUMS ? DRUM_GAIN : shares[part] * sqrt(blocks / energy);
        gains[part] *= music->band.parts[part].volume;
        total += gains[part] * gains[part] * energy / score->blocks;
    }
    free(trial);
    const wu_band *band = &music->band;
    total *= 1 + 0.12 * band->echo * band->echo + 0.8 * band->reverb * band->reverb;
    // A thin band is not raised all the way, or its few notes would be too loud.
    double master = volume * LOUDNESS / sqrt(fmax(total, 1));
    for (int part = 0; part < WU_PARTS; part++) music->gains[part] = (float)(gains[part] * master);
}
