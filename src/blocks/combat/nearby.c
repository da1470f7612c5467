// Searches from data: a condition, and actions that pick one, visit all, or damage all.
#include "blocks/combat/search.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "logic/blackboard.h"

#include <stdlib.h>

typedef struct {
    wu_blow blow;
    wu_search search;
    wu_name who, near, except, remember_as;
    wu_fixed length, falloff;
    int32_t at_least;
    wu_list run;
} inquiry;

#define INQUIRY_FIELDS                                                                             \
    WU_SEARCH_FIELDS(inquiry), WU_WHO_FIELD(inquiry),                                              \
        WU_FIELD_OF(inquiry, near, &wu_target_type,                                                \
                    .help = "About whose middle; else about that of the one who asks."),           \
        WU_FIELD(inquiry, length, .range = {0, 1e7}, .unit = "px",                                 \
                 .help = "Makes it a beam, from there along that one's facing."),                  \
        WU_FIELD_OF(inquiry, except, &wu_target_type, .help = "One to pass over.")

static bool is_excepted(const wu_world *world, const void *context, wu_entity entity) {
    return wu_same(*(const wu_entity *)context, entity);
}

// False if there is no place to search about.
static bool prepare(const wu_world *world, const wu_cast *cast, const inquiry *ask,
                    wu_search *search, wu_entity *excepted) {
    *search = ask->search;
    search->who = wu_target(world, cast, ask->who);
    wu_entity near = ask->near ? wu_target(world, cast, ask->near) : search->who;
    search->from = wu_middle_of(world, near);
    if (ask->length) search->by = wu_with_length(wu_facing_of(world, near), ask->length);
    *excepted = ask->except ? wu_target(world, cast, ask->except) : WU_NOBODY;
    search->spares = is_excepted;
    search->context = excepted;
    return wu_alive(world, near);
}

static wu_findings inquire(wu_world *world, const wu_cast *cast, const inquiry *ask, int most) {
    wu_search search;
    wu_entity excepted;
    if (!prepare(world, cast, ask, &search, &excepted)) return (wu_findings){0};
    search.most = most;
    return wu_search_for(world, &search);
}

static const wu_field nearby_fields[] = {
    INQUIRY_FIELDS,
    WU_FIELD(inquiry, at_least, .initial = "1", .range = {1, 1e6}, .help = "How many it takes."),
};

static bool are_nearby(wu_world *world, const wu_cast *cast, const void *data) {
    const inquiry *ask = data;
    wu_findings found = inquire(world, cast, ask, ask->at_least);
    free(found.items);
    return found.count >= ask->at_least;
}

static const wu_field pick_fields[] = {
    INQUIRY_FIELDS,
    WU_FIELD_OF(inquiry, remember_as, &wu_key_declaration_type, .required = true,
                .help = "Keeps the first on self's blackboard under this name, or forgets it."),
};

static void run_pick(wu_world *world, wu_cast *cast, const void *data) {
    const inquiry *ask = data;
    wu_findings found = inquire(world, cast, ask, 1);
    wu_value value = {WU_NOTHING};
    if (found.count) value = (wu_value){WU_ENTITY, .entity = found.items[0].entity};
    wu_remember(world, cast->self, ask->remember_as, value);
    free(found.items);
}

static const wu_field visit_fields[] = {
    INQUIRY_FIELDS,
    WU_MOST_FOUND_FIELD(inquiry),
    WU_FIELD_OF(inquiry, run, &wu_actions_type, .required = true,
                .help = "Runs for each of them in turn, who is then \"other\"."),
};

static void run_for_each(wu_world *world, wu_cast *cast, const void *data) {
    const inquiry *ask = data;
    wu_findings found = inquire(world, cast, ask, ask->search.most);
    for (int i = 0; i < found.count && !wu_world_failure(world); i++) {
        wu_cast own = *cast;
        own.other = found.items[i].entity;
        if (wu_alive(world, own.other)) wu_run_within(world, cast, &own, ask->run);
    }
    free(found.items);
}

static const wu_field blast_fields[] = {WU_BLOW_FIELDS("amount"), WU_FALLOFF_FIELD(inquiry),
                                        INQUIRY_FIELDS, WU_MOST_FOUND_FIELD(inquiry)};

static void run_damage_area(wu_world *world, wu_cast *cast, const void *data) {
    const inquiry *ask = data;
    wu_search search;
    wu_entity excepted;
    if (prepare(world, cast, ask, &search, &excepted))
        free(wu_damage_area(world, &search, ask->blow, ask->falloff).items);
}

void wu_add_nearby(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("pick_nearby", inquiry, pick_fields),
          .help = "Remembers the nearest or the most hurt of those who have a hurtbox nearby."},
         run_pick},
        {{WU_STRUCT("for_each_nearby", inquiry, visit_fields),
          .help = "Runs actions for each of those who have a hurtbox nearby."},
         run_for_each},
        {{WU_STRUCT("damage_area", inquiry, blast_fields),
          .help = "Takes health from all who have a hurtbox in a circle or a beam."},
         run_damage_area},
    };
    static const wu_condition condition = {
        {WU_STRUCT("nearby", inquiry, nearby_fields), .help = "Some have a hurtbox nearby."},
        are_nearby};
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_condition(registry, &condition);
}
