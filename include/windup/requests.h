// The world's two doors to what lies outside it.
//
// A tick only asks for a sound, a rumble or a write to disk. The host carries that out between
// ticks, and nobody does when the tick is simulated again. What it has to say comes back as an
// answer, which is input like any other: `windup run` makes each a line of the replay.
#ifndef WINDUP_REQUESTS_H
#define WINDUP_REQUESTS_H

#include "windup/problems.h"
#include "windup/world.h"

enum { WU_REQUEST_SIZE = 96, WU_MOST_REQUESTS = 1024 };

typedef struct {
    const char *kind; // a static text, compared by address, which tells what `data` holds
    union {
        char data[WU_REQUEST_SIZE];
        int64_t alignment;
    };
} wu_request;

// Copies at most WU_REQUEST_SIZE bytes. Those over the tick's limit are dropped.
void wu_ask_for(wu_world *world, const char *kind, const void *data, size_t size);
// Those of the last tick, and any that were made before it and after the one before.
const wu_request *wu_requests(const wu_world *world, int *count);

// `data` may not outlast the call; the lists and texts in it do.
typedef struct {
    wu_type type;
    void (*hear)(wu_world *world, const void *data);
} wu_answer;

// It is not copied, so make it static.
void wu_add_answer(wu_registry *registry, const wu_answer *answer);
// Between two ticks, hears one line: the answer's name, and then its fields as a JSON object if it
// has any. A host that steps the game itself must keep these with its inputs, to replay them.
bool wu_hear_answer(wu_world *world, const char *line, wu_problems *problems);

// For a field that holds a `const wu_asset *`.
extern const wu_type wu_sound_type;
// Asks for a sound as it is, on the bus "ui", which no pause holds up. NULL plays nothing.
void wu_play_sound(wu_world *world, const wu_asset *sound);

#endif
