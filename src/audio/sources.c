// Gives voices to the loudest of the world's sound sources.
#include "audio/soundtrack_parts.h"

#include <math.h>

enum { MOST_HEARD = 12 };

typedef struct {
    const wu_sound_source *source;
    wu_sound *sound;
    wu_entity entity;
    wu_bearing bearing;
    float loudness;
    wu_sound_cue *cue;
} candidate;

static bool is_source(const wu_sound_cue *cue) {
    return cue->voice.serial && cue->role == WU_SOURCE_CUE && !cue->stopped;
}

// Returns how many, with the loudest first. Of equals, the oldest stays ahead.
static int find_loudest(wu_soundtrack *track, const wu_world *world, candidate *heard) {
    int count = 0;
    for (wu_each it = {wu_pool_of(world, &wu_sound_source_component)}; wu_each_next(&it);) {
        const wu_sound_source *source = it.data;
        candidate next = {source, wu_sound_of(source->sound), it.entity, {1, 0}};
        if (!next.sound || !source->playing) continue;
        if (source->placed)
            wu_bearing_of(world, wu_ears_now(track, world), it.entity, source->voicing.reach,
                          &next.bearing);
        if (next.bearing.gain == 0) continue;
        next.loudness = (float)source->voicing.volume * next.bearing.gain;
        int at = count;
        for (; at > 0 && heard[at - 1].loudness < next.loudness; at--) heard[at] = heard[at - 1];
        heard[at] = next;
        count += count < MOST_HEARD;
    }
    return count;
}

// Ten torches that start together crackle in step, and would add up to far more than ten do.
static float share_of(const candidate *one, const candidate *heard, int count) {
    float sum = 0, power = 0;
    for (int i = 0; i < count; i++) {
        if (heard[i].sound != one->sound) continue;
        sum += heard[i].loudness;
        power += heard[i].loudness * heard[i].loudness;
    }
    return sum > 0 ? sqrtf(power) / sum : 1;
}

static void claim_cue(wu_soundtrack *track, candidate *one, bool *claimed, bool only_its_own) {
    for (int i = 0; i < WU_VOICE_SLOTS && !one->cue; i++) {
        wu_sound_cue *cue = &track->cues[i];
        if (claimed[i] || !is_source(cue) || cue->version != one->sound->version) continue;
        if (only_its_own && !wu_same(cue->entity, one->entity)) continue;
        claimed[i] = true;
        one->cue = cue;
    }
}

void wu_follow_sources(wu_soundtrack *track, const wu_world *world) {
    candidate heard[MOST_HEARD + 1];
    bool claimed[WU_VOICE_SLOTS] = {false};
    int count = find_loudest(track, world, heard);
    for (int i = 0; i < count; i++) claim_cue(track, &heard[i], claimed, true);
    // The wind of one scene goes on as the wind of the next.
    for (int i = 0; i < count; i++) claim_cue(track, &heard[i], claimed, false);
    for (int i = 0; i < WU_VOICE_SLOTS; i++)
        if (is_source(&track->cues[i]) && !claimed[i])
            wu_stop_cue(track, &track->cues[i], track->cues[i].fade);
    for (const candidate *one = heard; one < heard + count; one++) {
        const wu_voicing *voicing = &one->source->voicing;
        wu_sound_cue cue = one->cue ? *one->cue : (wu_sound_cue){.role = WU_SOURCE_CUE};
        if (!one->cue) cue.detuning = wu_detuning(track, voicing->pitch_variation);
        cue.pausable =
            !wu_is_unpaused(world, one->entity) || wu_same(one->entity, wu_scene_entity(world));
        cue.fader = wu_fader_of(&track->desk, voicing->bus);
        cue.volume = (float)voicing->volume * share_of(one, heard, count);
        cue.pitch = (float)voicing->pitch;
        cue.entity = one->entity;
        cue.bearing = one->bearing;
        cue.fade = one->source->fade;
        if (one->cue) *one->cue = cue;
        else wu_start_cue(track, one->sound, cue, true, cue.fade);
    }
}
