#include "platform/threads.h"

#include <SDL.h>

// What a main thread has on Linux. The limits on how deeply files may nest count on it.
enum { STACK_SIZE = 8 << 20 };

static void *start(int (*work)(void *context), void *context) {
    return SDL_CreateThreadWithStackSize(work, "windup", STACK_SIZE, context);
}

static void join(void *thread) {
    SDL_WaitThread(thread, NULL);
}

const wu_threads wu_system_threads = {start, join};
