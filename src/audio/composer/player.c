// Plays a score. All its memory is taken when it is opened.
#include "audio/composer/music.h"
#include "audio/composer/room.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = WU_SCORE_BLOCK, MOST_VOICES = 48, FADE_BLOCKS = 1024 };

typedef struct {
    wu_sounding sounding;
    bool is_on;
    float left, right, echo, reverb;
} voice;

typedef struct {
    const wu_composition *music;
    bool loops;
    int block, next_note, unread; // `unread` counts the last of `frames`
    float frames[BLOCK * 2];
    voice voices[MOST_VOICES];
    wu_room room;
    wu_arena arena;
} player;

void wu_start_part(const wu_composition *music, wu_sounding *sounding, wu_score_note note) {
    const wu_band_part *part = &music->band.parts[note.part];
    note.pitch += part->octave * 12;
    wu_start_note(sounding, note.part == WU_DRUMS ? NULL : &music->instruments[note.part],
                  part->kit, &note);
}

// One that is free, or else the one that has died away most.
static voice *spare_voice(player *self) {
    voice *faintest = self->voices;
    for (voice *each = self->voices; each < self->voices + MOST_VOICES; each++) {
        if (!each->is_on) return each;
        if (each->sounding.tail < faintest->sounding.tail) faintest = each;
    }
    return faintest;
}

// Chords are spread from low on the left to high on the right, and a kit as it stands.
static float place_of(const wu_score_note *note) {
    static const float drums[WU_DRUM_SOUNDS] = {0, -0.05F, 0.3F, 0.3F, -0.3F, 0.25F, -0.35F};
    if (note->part == WU_DRUMS) return drums[note->pitch];
    return note->part == WU_CHORDS || note->part == WU_PAD ? (float)(note->pitch - 60) * 0.04F : 0;
}

static void start(player *self, const wu_score_note *note) {
    static const float echoes[WU_PARTS] = {1, 0.7F, 0.25F},
                       reverbs[WU_PARTS] = {1, 1, 1, 1.2F, 0.2F, 0.5F};
    float gain = self->music->gains[note->part];
    if (gain <= 0) return;
    float pan = fmaxf(-1, fminf(self->music->band.parts[note->part].pan + place_of(note), 1));
    voice *voice = spare_voice(self);
    wu_start_part(self->music, &voice->sounding, *note);
    voice->is_on = true;
    voice->left = gain * sqrtf(1 - pan);
    voice->right = gain * sqrtf(1 + pan);
    voice->echo = gain * echoes[note->part];
    voice->reverb = gain * reverbs[note->part];
}

// Leaves all but a rare peak alone, and bends that so that it never reaches 1.
static float soften(float sample) {
    const float knee = 0.7F, room = 0.28F;
    float over = fabsf(sample) - knee;
    return over <= 0 ? sample : copysignf(knee + room * over / (room + over), sample);
}

static bool play_block(player *self) {
    const wu_score *score = &self->music->score;
    int left = (int)(self->music->sound.frames / BLOCK) - self->block;
    if (!left) return false;
    if (self->loops && self->block == score->blocks) self->block = self->next_note = 0;
    while (self->next_note < score->notes.count &&
           score->notes.items[self->next_note].block == self->block)
        start(self, &score->notes.items[self->next_note++]);
    float frames[BLOCK * 2] = {0}, echo[BLOCK] = {0}, reverb[BLOCK] = {0}, samples[BLOCK];
    for (voice *each = self->voices; each < self->voices + MOST_VOICES; each++) {
        if (!each->is_on) continue;
        each->is_on = wu_sound_note(&each->sounding, &self->music->sines, samples);
        for (int i = 0; i < BLOCK; i++) {
            frames[i * 2] += samples[i] * each->left;
            frames[i * 2 + 1] += samples[i] * each->right;
            echo[i] += samples[i] * each->echo;
            reverb[i] += samples[i] * each->reverb;
        }
    }
    wu_add_echo(&self->room, echo, frames);
    wu_add_reverb(&self->room, reverb, frames);
    float fade = fminf((float)left / FADE_BLOCKS, 1);
    for (int i = 0; i < BLOCK * 2; i++) self->frames[i] = soften(frames[i]) * fade;
    self->block++;
    self->unread = BLOCK;
    return true;
}

static int read_music(void *state, float *frames, int count) {
    player *self = state;
    int done = 0;
    while (done < count && (self->unread || play_block(self))) {
        int some = (int)wu_min(self->unread, count - done);
        memcpy(frames + done * 2, self->frames + (BLOCK - self->unread) * 2,
               sizeof *frames * 2 * (size_t)some);
        self->unread -= some;
        done += some;
    }
    return done;
}

static void close_music(void *state) {
    player *self = state;
    wu_arena_free(&self->arena);
    free(self);
}

wu_stream wu_open_music(wu_sound *sound, bool loops) {
    player *self = wu_alloc(sizeof *self);
    self->music = (const wu_composition *)sound;
    self->loops = loops;
    wu_build_room(&self->room, &self->arena, &self->music->band, &self->music->score.mood);
    return (wu_stream){self, read_music, close_music};
}
