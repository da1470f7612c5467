#include "audio/composer/room.h"

#include "assets/sound.h"
#include "base/maths.h"

// Keeps what dies away from becoming numbers so small that they are slow to multiply.
#define FLOOR 1e-15F

static wu_delay new_delay(wu_arena *arena, int length, float kept) {
    return (wu_delay){WU_NEW(arena, float, length), length, .kept = kept};
}

void wu_build_room(wu_room *room, wu_arena *arena, const wu_band *band, const wu_music_mood *mood) {
    // Primes, so that no two ring together.
    static const int lines[] = {1087, 1283, 1511, 1777, 2053, 2381, 2707, 3067};
    static const int diffusers[] = {149, 367, 557};
    // Three sixteenths fall between the notes; a swung or compound beat echoes on its own grid.
    int steps = mood->swing > 0 || mood->metre == WU_SIX_EIGHT ? 4 : 3;
    int echo = (int)(wu_step_seconds(mood) * steps * WU_MIXER_RATE);
    *room = (wu_room){.echo = band->echo * 0.6F};
    for (int side = 0; side < 2; side++) room->echoes[side] = new_delay(arena, echo, 0.45F);
    for (int i = 0; i < WU_ROOM_DIFFUSERS; i++)
        room->diffusers[i] = new_delay(arena, diffusers[i], 0.6F);
    for (int i = 0; i < WU_ROOM_LINES; i++) {
        double kept = wu_pow(0.001, lines[i] / ((double)band->room * WU_MIXER_RATE));
        room->lines[i] = new_delay(arena, lines[i], (float)kept);
    }
    // A longer room gathers more sound, so it is given less.
    double kept = room->lines[WU_ROOM_LINES / 2].kept;
    room->reverb = (float)(band->reverb * 0.6 * wu_pow(1 - kept * kept, 0.5));
}

static inline void put(wu_delay *delay, float sample) {
    delay->samples[delay->at] = sample;
    if (++delay->at == delay->length) delay->at = 0;
}

// What comes out of it now, a little duller than it went in.
static inline float dulled(wu_delay *delay, float pull) {
    return delay->smooth += (delay->samples[delay->at] - delay->smooth) * pull;
}

void wu_add_echo(wu_room *room, const float *sent, float *frames) {
    wu_delay *left = &room->echoes[0], *right = &room->echoes[1];
    for (int i = 0; i < WU_SCORE_BLOCK && room->echo > 0; i++) {
        float first = dulled(left, 0.35F), second = dulled(right, 0.35F);
        put(left, sent[i] * room->echo + second * left->kept + FLOOR);
        put(right, first * right->kept);
        frames[i * 2] += first;
        frames[i * 2 + 1] += second + first * 0.3F;
    }
}

// A feedback delay network: each line hears all the others, through a Householder reflection.
void wu_add_reverb(wu_room *room, const float *sent, float *frames) {
    for (int i = 0; i < WU_SCORE_BLOCK && room->reverb > 0; i++) {
        room->rumble += (sent[i] + FLOOR - room->rumble) * 0.025F; // low notes would turn to mud
        float input = (sent[i] - room->rumble) * room->reverb, heard[WU_ROOM_LINES], sum = 0;
        for (int d = 0; d < WU_ROOM_DIFFUSERS; d++) {
            wu_delay *diffuser = &room->diffusers[d];
            float old = diffuser->samples[diffuser->at], fresh = input + old * diffuser->kept;
            put(diffuser, fresh);
            input = old - fresh * diffuser->kept;
        }
        for (int l = 0; l < WU_ROOM_LINES; l++)
            sum += heard[l] = dulled(&room->lines[l], 0.65F) * room->lines[l].kept;
        for (int l = 0; l < WU_ROOM_LINES; l++)
            put(&room->lines[l],
                heard[l] - sum * (2.0F / WU_ROOM_LINES) + (l % 3 ? input : -input));
        frames[i * 2] += heard[0] - heard[2] + heard[5] - heard[7];
        frames[i * 2 + 1] += heard[1] - heard[3] + heard[4] - heard[6];
    }
}
