#include "audio/desk.h"

#include "base/hash.h"
#include "world/options.h"

#include <math.h>

#define DUCKING_DOWN 0.2 // of the way that is left, in each tick
#define DUCKING_UP 0.05

int wu_fader_of(const wu_desk *desk, const char *bus) {
    uint64_t name = wu_hash_text(bus);
    for (int i = 0; i < desk->count; i++)
        if (desk->faders[i].name == name) return i;
    return 0;
}

static double ducking_of(const wu_mixing *mixing, int count, uint32_t sounding, wu_name name) {
    const wu_entry *buses = mixing->buses.items;
    double least = 1;
    for (int i = 0; i < count; i++) {
        wu_list ducks = ((const wu_bus *)buses[i].value)->ducks;
        for (int j = 0; j < ducks.count && sounding >> i & 1; j++) {
            const wu_entry *duck = (const wu_entry *)ducks.items + j;
            if (duck->key == name) least = fmin(least, *(const double *)duck->value);
        }
    }
    return least;
}

static void fade(wu_fader *fader, const wu_mixing *mixing, wu_name name, bool at_once) {
    wu_bus_fade wanted = {.volume = 1};
    for (int i = 0; i < WU_MOST_BUSES; i++)
        if (mixing->fades[i].bus == name) wanted = mixing->fades[i];
    if (wanted.volume != fader->fade_to) fader->fade_from = fader->fade;
    fader->fade_to = wanted.volume;
    double step = fabs(fader->fade_to - fader->fade_from) / fmax(wanted.seconds * WU_TICK_RATE, 1);
    fader->fade += fmax(-step, fmin(fader->fade_to - fader->fade, step));
    if (at_once) fader->fade = fader->fade_to;
}

void wu_desk_follow(wu_desk *desk, const wu_world *world, uint32_t sounding, bool at_once) {
    const wu_mixing *mixing = wu_mixing_of(world);
    const wu_options *options = wu_options_of(world);
    desk->count = (int)wu_min(mixing->buses.count, WU_MOST_BUSES);
    for (int i = 0; i < desk->count; i++) {
        const wu_entry *entry = (const wu_entry *)mixing->buses.items + i;
        const wu_bus *bus = entry->value;
        wu_fader *fader = &desk->faders[i];
        uint64_t name = wu_hash_text(entry->key);
        if (fader->name != name) *fader = (wu_fader){name, 1, 1, 1, 1};
        fade(fader, mixing, entry->key, at_once);
        double way = ducking_of(mixing, desk->count, sounding, entry->key) - fader->ducking;
        fader->ducking += fabs(way) < 1e-4 ? way : way * (way < 0 ? DUCKING_DOWN : DUCKING_UP);
        // Squared, a slider at half seems about half as loud.
        double chosen =
            options->volume *
            (bus->slider == WU_MUSIC_SLIDER ? options->music_volume : options->effects_volume);
        fader->gain = (float)(chosen * chosen * bus->volume * fader->fade * fader->ducking);
        fader->pauses = bus->pauses;
    }
}
