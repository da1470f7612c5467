// Named streams of random numbers. Each is only a count of how many have been taken, so that what
// one gives never depends on what the others, or the world's own, have given.
#include "blocks/stock.h"
#include "blocks/tables/tables.h"
#include "data/renaming.h"
#include "world/state.h"

typedef struct {
    int32_t seed;
    wu_blackboard drawn;
} streams;

static const wu_field streams_fields[] = {
    WU_FIELD(streams, seed, .range = {0, INT32_MAX}, .help = "Of them all; 0 is the world's."),
    WU_FIELD_OF(streams, drawn, &wu_blackboard_component.type, .state = true,
                .help = "How many numbers each has given."),
};

static void free_counts(wu_world *world, wu_entity entity);

static const wu_component streams_component = {
    {WU_STRUCT("streams", streams, streams_fields),
     .help = "How far the random streams of tables and waves have come; the first draw adds it."},
    .game_only = true,
    .stop = free_counts,
};

static void free_counts(wu_world *world, wu_entity entity) {
    streams *all = wu_get(world, entity, &streams_component);
    if (all->drawn.capacity) wu_world_resize(world, all->drawn.items, 0);
    all->drawn = (wu_blackboard){0};
}

wu_name wu_own_stream(const wu_loader *loader) {
    wu_registry *registry = loader->reader.registry;
    return wu_intern(registry, wu_oldest_text(registry, WU_PLAIN_TEXT, loader->path));
}

uint64_t wu_next_in_stream(wu_world *world, wu_name stream) {
    streams *all = wu_add(world, wu_game_entity(world), &streams_component, NULL);
    if (!all) return 0;
    wu_blackboard own =
        all->drawn.capacity ? all->drawn : (wu_blackboard){.count = all->drawn.count};
    if (!WU_WORLD_RESERVE(world, &own, own.count + 1) || !own.items) return 0;
    for (int i = 0; !all->drawn.capacity && i < own.count; i++) own.items[i] = all->drawn.items[i];
    int at = 0;
    while (at < own.count && own.items[at].name != stream) at++;
    int64_t drawn =
        at < own.count ? wu_floor(wu_from_double(wu_value_as_number(own.items[at].value))) : 0;
    own.items[at] = (wu_memo){stream, {WU_NUMBER, .number = (double)(drawn + 1)}};
    own.count += at == own.count;
    all->drawn = own;
    uint64_t seed = all->seed ? (uint64_t)all->seed : wu_world_seed(world);
    return wu_random_next(&(wu_random){wu_hash_mix(wu_hash_text(stream), seed), (uint64_t)drawn});
}

typedef struct {
    wu_source seed;
} seeding;

static const wu_field seeding_fields[] = {
    WU_FIELD_OF(seeding, seed, &wu_number_source_type, .range = {0, INT32_MAX},
                .help = "A whole number; 0 is the world's seed."),
};

static void run_seed(wu_world *world, wu_cast *cast, const void *data) {
    double seed = wu_evaluate_number(world, cast, &((const seeding *)data)->seed);
    wu_remove(world, wu_game_entity(world), &streams_component);
    wu_add(world, wu_game_entity(world), &streams_component,
           &(streams){(int32_t)(wu_floor(wu_from_double(seed)) & INT32_MAX)});
}

void wu_add_streams(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("seed_streams", seeding, seeding_fields),
         .help = "Starts the streams of all tables and waves afresh, as for a new run."},
        run_seed};
    wu_add_component(registry, &streams_component);
    wu_add_action(registry, &action);
}
