// Waves of spawns. docs/waves.md is the manual.
//
// When each spawn of a wave is due follows from the file alone, so a spawner keeps only a clock and
// how many of that tick's it has made. At its cap, or for a while with no place to put one, the
// clock stands.
#ifndef WU_BLOCKS_WAVES_H
#define WU_BLOCKS_WAVES_H

#include "blocks/tables/tables.h"

enum { WU_MOST_IN_A_GROUP = 100000 };
enum { WU_ENDS_CLEARED, WU_ENDS_TIMED, WU_ENDS_EITHER };

typedef struct {
    bool is_given;
    wu_name about, away_from;
    wu_vec offset;
    wu_pair ring, area, within;
    wu_list points, at;
    wu_fixed distance;
} wu_spawn_place;

typedef struct {
    const wu_asset *prefab, *table;
    int32_t count, batch;
    wu_fixed after, every, over;
    wu_spawn_place place;
    wu_list blackboard, each;
    wu_place table_place; // in its file
} wu_wave_group;

typedef struct {
    wu_name name;
    wu_list groups, each, run;
    int32_t ends;
    wu_fixed seconds, pause; // a pause below 0 is the file's
} wu_wave;

typedef struct {
    int32_t from, rounds;
    double count;
    wu_list stats; // a table of doubles
} wu_wave_repeat;

typedef struct {
    wu_list waves, each;
    wu_spawn_place place;
    wu_fixed pause, warning;
    const wu_asset *marker;
    int32_t most_alive;
    bool holds;
    wu_wave_repeat repeat; // with `from` at 0, there is none
    wu_name stream;
} wu_waves_file;

typedef struct {
    const wu_wave *wave; // NULL past the last
    int round;           // 0 until they repeat
} wu_wave_turn;

// Numbers count from 1, and go on through the repeats.
wu_wave_turn wu_wave_numbered(const wu_waves_file *file, int number);
// 0 if there is no end to them.
int wu_count_waves(const wu_waves_file *file);
int wu_group_count(const wu_waves_file *file, const wu_wave_group *group, int round, double scale);
// How many of those are due by the end of this tick of the wave, which counts from 0.
int wu_count_due(const wu_wave_group *group, int count, int64_t tick);

// What a place may fail by, from the least grave on.
typedef enum {
    WU_PLACE_WILL_DO,
    WU_PLACE_IS_TOO_NEAR,
    WU_PLACE_IS_OUTSIDE,
    WU_PLACE_IS_SOLID,
    WU_PLACE_IS_NOWHERE, // and nothing was found
} wu_place_fault;

// Finds the best place of so many tries, and says what is wrong with it.
wu_place_fault wu_find_spawn_place(wu_world *world, wu_entity spawner, const wu_spawn_place *place,
                                   const wu_asset *prefab, wu_random *random, int tries,
                                   wu_vec *found);

extern const wu_type wu_spawn_place_type;

// Warns of a group's next spawn, or makes it at once. False if it has to wait for a place.
// One that `cannot_wait` takes the best that there is or is left out, and the game's maker is told.
bool wu_send_for(wu_world *world, wu_entity spawner, const wu_asset *waves, int number, int group,
                 bool cannot_wait);
// Lets warnings run down.
void wu_bring_arrivals(wu_world *world);
void wu_cancel_arrivals(wu_world *world, wu_entity spawner);
int wu_count_arrivals(const wu_world *world, wu_entity spawner);
int wu_count_living(const wu_world *world, wu_entity spawner);

#endif
