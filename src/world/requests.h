// The world's two doors to what lies outside it.
//
// A tick only asks for a sound, a rumble or a write to disk. The run's services carry that out
// between ticks, and nobody does when the tick is simulated again. What they have to say comes back
// as an answer, which is input like any other: it is journalled, and is a line of the replay.
#ifndef WU_WORLD_REQUESTS_H
#define WU_WORLD_REQUESTS_H

#include "windup/problems.h"
#include "windup/world.h"

enum { WU_REQUEST_SIZE = 96, WU_MOST_REQUESTS = 1024 };

typedef struct {
    const char *kind; // a static text, compared by address, which tells what `data` holds
    _Alignas(8) char data[WU_REQUEST_SIZE];
} wu_request;

// Copies at most WU_REQUEST_SIZE bytes. Those over the tick's limit are dropped.
void wu_ask_for(wu_world *world, const char *kind, const void *data, size_t size);
// Those of the last tick, and any that were made before it and after the one before.
const wu_request *wu_requests(const wu_world *world, int *count);
// The game calls this after each tick, so that the next one forgets them.
void wu_hand_over_requests(wu_world *world);

// `data` may not outlast the call; the lists and texts in it do.
typedef struct {
    wu_type type;
    void (*hear)(wu_world *world, const void *data);
} wu_answer;

void wu_add_answer(wu_registry *registry, const wu_answer *answer);
// Hears one line: the answer's name, and then its fields as a JSON object if it has any.
bool wu_hear_answer(wu_world *world, const char *line, wu_problems *problems);

#endif
