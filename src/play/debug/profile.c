#include "play/debug/profile.h"

#include <stdlib.h>

enum { TICKS_AVERAGED = 30 };

static void system_ran(void *context, const wu_system *system) {
    wu_profile *profile = context;
    if (!system->step) return;
    double seconds = profile->clock() - profile->since;
    int index = 0;
    while (index < profile->times.count && profile->times.items[index].system != system) index++;
    if (index == profile->times.count)
        *WU_PUSH(&profile->times) = (wu_system_time){system, seconds};
    wu_system_time *time = &profile->times.items[index];
    time->seconds += (seconds - time->seconds) / TICKS_AVERAGED;
    profile->since = profile->clock();
}

const wu_step_observer *wu_profile_tick(wu_profile *profile, double (*clock)(void)) {
    profile->observer = (wu_step_observer){profile, system_ran};
    profile->clock = clock;
    profile->since = clock();
    return &profile->observer;
}

void wu_profile_free(wu_profile *profile) {
    free(profile->times.items);
    *profile = (wu_profile){0};
}
