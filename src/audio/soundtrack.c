#include "audio/soundtrack_parts.h"

#include "base/maths.h"
#include "world/clock.h"
#include "world/hearing.h"
#include "world/requests.h"

#include <stdlib.h>

#define SHORT_SOUND 0.5 // seconds; in a pause it rings out, since its stub would only puzzle later
#define QUICK_FADE 0.03

enum { LONGEST_LEAD = WU_MIXER_RATE / 4 };

wu_soundtrack *wu_soundtrack_open(wu_mixer *mixer) {
    wu_soundtrack *track = wu_alloc(sizeof *track);
    track->mixer = mixer;
    return track;
}

void wu_soundtrack_close(wu_soundtrack *track) {
    free(track);
}

static wu_voice_mix mix_of(const wu_soundtrack *track, const wu_sound_cue *cue) {
    const wu_fader *fader = &track->desk.faders[cue->fader];
    return (wu_voice_mix){cue->volume * cue->bearing.gain * fader->gain, cue->bearing.pan,
                          cue->pitch * cue->detuning,
                          track->paused && cue->pausable && fader->pauses};
}

wu_sound_cue *wu_start_cue(wu_soundtrack *track, wu_sound *sound, wu_sound_cue cue, bool loops,
                           double fade_in) {
    wu_voice_desc desc = {sound, mix_of(track, &cue), loops, (int)cue.role, fade_in};
    cue.version = sound->version;
    cue.voice = wu_mixer_start(track->mixer, &desc);
    if (!cue.voice.serial) return NULL;
    track->cues[cue.voice.slot] = cue;
    return &track->cues[cue.voice.slot];
}

void wu_stop_cue(wu_soundtrack *track, wu_sound_cue *cue, double seconds) {
    cue->stopped = true;
    wu_mixer_stop(track->mixer, cue->voice, seconds);
}

float wu_detuning(wu_soundtrack *track, double semitones) {
    double roll = (double)wu_random_below(&track->random, 2001) / 1000 - 1;
    return (float)wu_pow(2, roll * semitones / 12);
}

const wu_ears *wu_ears_now(wu_soundtrack *track, const wu_world *world) {
    if (!track->has_ears) track->ears = wu_ears_of(world);
    track->has_ears = true;
    return &track->ears;
}

static bool is_single(const wu_sound_cue *cue) {
    return cue->voice.serial && cue->role <= WU_UI_CUE;
}

static wu_sound *pick(wu_soundtrack *track, const wu_sound_request *request) {
    wu_sound *sound = wu_sound_of(request->sound);
    if (!sound || !request->first || request->sound == request->otherwise) return sound;
    uint64_t list = wu_hash_text(request->first->path);
    uint64_t *last = &track->last_picks[list % WU_COUNT(track->last_picks)];
    if (*last == sound->version) sound = wu_sound_of(request->otherwise);
    if (sound) *last = sound->version;
    return sound;
}

static void play(wu_soundtrack *track, const wu_sound_request *request) {
    wu_sound *sound = pick(track, request);
    if (!sound) return;
    const wu_voicing *voicing = &request->voicing;
    int fader = wu_fader_of(&track->desk, voicing->bus);
    // One that starts in a pause belongs to whatever has caused the pause.
    wu_sound_cue cue = {
        .role = track->desk.faders[fader].pauses ? WU_SINGLE_CUE : WU_UI_CUE,
        .pausable =
            !track->paused && (double)sound->frames / sound->rate / voicing->pitch > SHORT_SOUND,
        .fader = fader,
        .volume = (float)voicing->volume,
        .pitch = (float)voicing->pitch,
        .detuning = wu_detuning(track, voicing->pitch_variation),
        .entity = request->at,
        .reach = voicing->reach,
        .bearing = request->bearing,
    };
    wu_start_cue(track, sound, cue, false, 0);
}

static void stop_singles(wu_soundtrack *track, wu_sound_stop stop) {
    int fader = wu_fader_of(&track->desk, stop.bus);
    for (wu_sound_cue *cue = track->cues; cue < track->cues + WU_VOICE_SLOTS; cue++)
        if (is_single(cue) && (!stop.bus || cue->fader == fader))
            wu_stop_cue(track, cue, stop.seconds);
}

// The world asks for a sound again in one tick only if it is louder the second time.
static bool is_outdone(const wu_sound_request *sound, const wu_request *later, int count) {
    for (int i = 0; i < count; i++) {
        wu_sound_request other;
        memcpy(&other, later[i].data, sizeof other);
        if (later[i].kind == wu_play_sound_request && wu_is_same_sound(sound, &other)) return true;
    }
    return false;
}

static void serve_requests(wu_soundtrack *track, const wu_world *world, bool muted) {
    int count;
    const wu_request *requests = wu_requests(world, &count);
    for (int i = 0; i < count; i++) {
        if (requests[i].kind == wu_stop_sounds_request) {
            wu_sound_stop stop;
            memcpy(&stop, requests[i].data, sizeof stop);
            stop_singles(track, stop);
        } else if (requests[i].kind == wu_play_sound_request && !muted) {
            wu_sound_request sound;
            memcpy(&sound, requests[i].data, sizeof sound);
            if (!is_outdone(&sound, requests + i + 1, count - i - 1)) play(track, &sound);
        }
    }
}

static void follow_music(wu_soundtrack *track, const wu_world *world, bool jumped) {
    wu_music music = wu_music_of(world);
    wu_sound *sound = wu_sound_of(music.piece);
    wu_sound_cue *playing = &track->cues[track->music.voice.slot];
    if (!wu_mixer_is_playing(track->mixer, track->music.voice)) playing = NULL;
    if (sound && sound->version == track->music.version && music.take == track->music.take &&
        music.loops == track->music.loops) {
        if (playing) playing->volume = (float)music.volume;
        return;
    }
    double crossfade = jumped ? QUICK_FADE : music.crossfade;
    if (playing) wu_stop_cue(track, playing, crossfade);
    track->music.voice = (wu_voice){0};
    track->music.version = 0;
    if (!sound) return;
    wu_sound_cue cue = {.role = WU_MUSIC_CUE,
                        .pausable = true,
                        .fader = wu_fader_of(&track->desk, "music"),
                        .volume = (float)music.volume,
                        .pitch = 1,
                        .detuning = 1,
                        .bearing = {1, 0}};
    playing = wu_start_cue(track, sound, cue, music.loops, playing ? crossfade : music.fade_in);
    if (!playing) return; // until the next tick
    track->music.voice = playing->voice;
    track->music.version = sound->version;
    track->music.take = music.take;
    track->music.loops = music.loops;
}

// The mixer's time counts for half as much again, so that clocks that drift never matter.
static bool runs_ahead(wu_soundtrack *track) {
    uint32_t clock = wu_mixer_clock(track->mixer);
    int64_t played = (int64_t)(uint32_t)(clock - track->clock) * 3 / 2;
    track->clock = clock;
    if (wu_mixer_is_used(track->mixer))
        track->lead = wu_clamp(track->lead + WU_FRAMES_IN_A_TICK - played, 0, LONGEST_LEAD * 2);
    return track->lead > LONGEST_LEAD;
}

// Forgets the cues that have ended, and returns which faders the others sound through.
static uint32_t review_cues(wu_soundtrack *track, const wu_world *world, bool jumped) {
    bool moved_on = !wu_same(track->scene, wu_scene_entity(world));
    uint32_t sounding = 0;
    for (wu_sound_cue *cue = track->cues; cue < track->cues + WU_VOICE_SLOTS; cue++) {
        if (cue->voice.serial && !wu_mixer_is_playing(track->mixer, cue->voice))
            cue->voice = (wu_voice){0};
        if (!cue->voice.serial) continue;
        bool paused = mix_of(track, cue).paused;
        if (is_single(cue) && (jumped || (moved_on && paused))) wu_stop_cue(track, cue, QUICK_FADE);
        if (is_single(cue) && cue->entity.generation)
            wu_bearing_of(world, wu_ears_now(track, world), cue->entity, cue->reach, &cue->bearing);
        if (!paused && !cue->stopped) sounding |= 1U << cue->fader;
    }
    return sounding;
}

void wu_soundtrack_follow(wu_soundtrack *track, const wu_world *world, bool muted) {
    bool jumped = wu_tick(world) != track->tick + 1;
    track->has_ears = false;
    wu_mixer_tidy(track->mixer);
    wu_desk_follow(&track->desk, world, review_cues(track, world, jumped), jumped);
    track->tick = wu_tick(world);
    track->scene = wu_scene_entity(world);
    track->paused = wu_is_paused(world);
    follow_music(track, world, jumped);
    wu_follow_sources(track, world);
    serve_requests(track, world, runs_ahead(track) || wu_is_hurried(world) || muted);
    for (const wu_sound_cue *cue = track->cues; cue < track->cues + WU_VOICE_SLOTS; cue++)
        if (cue->voice.serial) wu_mixer_adjust(track->mixer, cue->voice, mix_of(track, cue));
}
