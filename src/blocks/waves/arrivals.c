// One spawn of a wave, from its warning to its death.
#include "blocks/stock.h"
#include "blocks/waves/waves.h"
#include "logic/prefab.h"
#include "windup/combat.h"
#include "world/requests.h"

#include <stdlib.h>

static const char warned_event[] = "spawn_warned", spawned_event[] = "wave_spawned";
static const char growth[] = "growth";

enum { TRIES = 16, LAST_TRIES = 256 };

typedef struct {
    wu_entity spawner;
} member;

static const wu_field member_fields[] = {
    WU_FIELD(member, spawner, .state = true, .help = "Whose it is."),
};
static const wu_component member_component = {
    {WU_STRUCT("wave_member", member, member_fields),
     .help = "It counts among a spawner's living, until it is dead or gone."},
};

typedef struct {
    wu_entity spawner;
    const wu_asset *waves;
    int32_t wave, group, ticks;
    wu_roll roll;
} arrival;

static const wu_type waves_type = {WU_REFERENCE("waves")};

static const wu_field arrival_fields[] = {
    WU_FIELD(arrival, spawner, .state = true, .help = "Who has sent for it."),
    WU_FIELD_OF(arrival, waves, &waves_type, .state = true, .help = "From which file."),
    WU_FIELD(arrival, wave, .state = true, .help = "The wave's number."),
    WU_FIELD(arrival, group, .state = true, .help = "The group's, from 0."),
    WU_FIELD(arrival, ticks, .state = true, .unit = "ticks", .help = "Until it comes."),
    WU_FIELD_OF(arrival, roll, &wu_roll_type, .state = true, .help = "If the group has a table."),
};
static const wu_component arrival_component = {
    {WU_STRUCT("wave_arrival", arrival, arrival_fields),
     .help = "A spawn that has been warned of will take this entity's place."},
    .engine_only = true,
};

int wu_count_living(const wu_world *world, wu_entity spawner) {
    const wu_pool *healths = wu_pool_of(world, &wu_health_component);
    int count = 0;
    WU_EACH (it, world, &member_component) {
        const wu_health *health = wu_pool_get(healths, it.entity);
        count += wu_same(((const member *)it.data)->spawner, spawner) && !(health && health->dead);
    }
    return count;
}

int wu_count_arrivals(const wu_world *world, wu_entity spawner) {
    int count = 0;
    WU_EACH (it, world, &arrival_component)
        count += wu_same(((const arrival *)it.data)->spawner, spawner);
    return count;
}

void wu_cancel_arrivals(wu_world *world, wu_entity spawner) {
    WU_EACH (it, world, &arrival_component)
        if (wu_same(((const arrival *)it.data)->spawner, spawner)) wu_despawn(world, it.entity);
}

static wu_entity make(wu_world *world, const wu_cast *cast, const wu_asset *prefab, wu_vec place,
                      const wu_blackboard *values) {
    wu_entity entity = wu_spawn(world, place);
    wu_apply_prefab_with(world, entity, prefab->data, NULL, values);
    wu_build(world, entity, prefab->data, cast);
    return entity;
}

static void grow(wu_world *world, const wu_cast *cast, wu_list stats, int round) {
    for (int i = 0; round && i < stats.count; i++) {
        const wu_entry *pair = (const wu_entry *)stats.items + i;
        wu_modifier more = {pair->key, growth, .percent = *(const double *)pair->value * round,
                            .times = 1};
        wu_modify(world, cast->self, cast->other, more, (wu_stacking){WU_STACKS});
    }
}

static void arrive(wu_world *world, const arrival *coming, wu_vec place) {
    const wu_waves_file *file = coming->waves ? coming->waves->data : NULL;
    wu_wave_turn turn = file ? wu_wave_numbered(file, coming->wave) : (wu_wave_turn){0};
    // An edit may have taken its group away.
    if (!turn.wave || coming->group < 0 || coming->group >= turn.wave->groups.count) return;
    const wu_wave_group *group = (const wu_wave_group *)turn.wave->groups.items + coming->group;
    wu_cast cast = {coming->spawner, coming->spawner};
    wu_blackboard values = {0};
    for (int i = 0; i < group->blackboard.count; i++) {
        const wu_entry *pair = (const wu_entry *)group->blackboard.items + i;
        *WU_PUSH(&values) = (wu_memo){pair->key, wu_evaluate(world, &cast, pair->value)};
    }
    wu_entity entity = group->prefab ? make(world, &cast, group->prefab, place, &values)
                                     : wu_take_roll(world, &cast, &coming->roll, place, &values);
    free(values.items);
    if (!wu_add(world, entity, &member_component, &(member){coming->spawner})) return;
    const wu_cast own = {entity, entity, coming->spawner};
    grow(world, &own, file->repeat.stats, turn.round);
    const wu_list lists[] = {file->each, turn.wave->each, group->each};
    for (int i = 0; i < WU_COUNT(lists); i++) {
        wu_cast afresh = own;
        wu_run_within(world, &cast, &afresh, lists[i]);
    }
    wu_emit_event(world, (wu_event){spawned_event, coming->spawner, entity, coming->roll.pick.entry,
                                    wu_whole(coming->wave)});
}

static void tell_of(wu_world *world, const arrival *coming, wu_place_fault fault) {
    static const char *const reasons[] = {
        [WU_PLACE_IS_TOO_NEAR] = "keeps its \"distance\", so they come nearer; lessen that",
        [WU_PLACE_IS_OUTSIDE] = "is \"within\" its bounds, so they are left out; widen those",
        [WU_PLACE_IS_SOLID] = "is clear of solids, so they are left out; move or widen it",
        [WU_PLACE_IS_NOWHERE] =
            "can be found, so they are left out; name in \"about\" or \"at\" something that is there",
    };
    wu_warn_in_play(world, "no-place", "%s: no place for group %d of wave %d %s",
                    coming->waves->path, (int)coming->group + 1, (int)coming->wave, reasons[fault]);
}

bool wu_send_for(wu_world *world, wu_entity spawner, const wu_asset *waves, int number, int index,
                 bool cannot_wait) {
    const wu_waves_file *file = waves->data;
    const wu_wave_group *group =
        (const wu_wave_group *)wu_wave_numbered(file, number).wave->groups.items + index;
    arrival coming = {spawner, waves, number, index, (int32_t)wu_ticks(file->warning)};
    wu_cast cast = {spawner, spawner};
    const wu_asset *prefab = group->prefab;
    if (group->table && wu_draw_rolls(world, &cast, &(wu_draw_desc){group->table}, &coming.roll, 1))
        prefab = wu_entry_of(&coming.roll.pick)->prefab;
    if (!prefab) {
        wu_take_roll(world, &cast, &coming.roll, (wu_vec){0}, NULL);
        return true;
    }
    wu_random random = {wu_next_in_stream(world, file->stream)};
    wu_vec place = {0};
    wu_place_fault fault =
        wu_find_spawn_place(world, spawner, group->place.is_given ? &group->place : &file->place,
                            prefab, &random, cannot_wait ? LAST_TRIES : TRIES, &place);
    if (fault != WU_PLACE_WILL_DO) {
        if (!cannot_wait) return false;
        tell_of(world, &coming, fault);
        // One that the player could not reach would stall the wave just as well.
        if (fault != WU_PLACE_IS_TOO_NEAR) return true;
    }
    if (!coming.ticks) {
        arrive(world, &coming, place);
        return true;
    }
    wu_entity marker =
        file->marker ? make(world, &cast, file->marker, place, NULL) : wu_spawn(world, place);
    wu_add(world, marker, &arrival_component, &coming);
    wu_emit_event(world,
                  (wu_event){warned_event, spawner, marker, coming.roll.pick.entry, file->warning});
    return true;
}

void wu_bring_arrivals(wu_world *world) {
    WU_EACH (it, world, &arrival_component) {
        arrival *kept = it.data;
        bool is_wanted = wu_alive(world, kept->spawner);
        if (is_wanted && --kept->ticks > 0) continue;
        arrival coming = *kept;
        wu_vec place =
            ((const wu_transform *)wu_get(world, it.entity, &wu_transform_component))->position;
        wu_despawn(world, it.entity);
        if (is_wanted) arrive(world, &coming, place);
    }
}

void wu_add_arrivals(wu_registry *registry) {
    wu_intern_static(registry, growth);
    wu_add_component(registry, &member_component);
    wu_add_component(registry, &arrival_component);
    wu_add_event(registry, warned_event,
                 "The spawner will spawn where the other party is, in the amount of seconds.");
    wu_add_event(registry, spawned_event,
                 "The spawner has made the other party, in the wave whose number is the amount.");
}
