// Takes an entity away after a time. It goes only after the tick's rules, so that its own can
// answer "expired" with a last puff of smoke.
#include "blocks/combat/combat.h"
#include "blocks/stock.h"

static const char expired_event[] = "expired";

typedef struct {
    wu_fixed seconds;
    int32_t age;
    bool over;
} lifetime;

static const wu_field lifetime_fields[] = {
    WU_FIELD(lifetime, seconds, .initial = "5", .range = {0, 1e6}, .unit = "s",
             .help = "How long it lives; at least one tick."),
    WU_FIELD(lifetime, age, .state = true, .range = {0, 1e9}, .unit = "ticks",
             .help = "How long it has lived."),
    WU_FIELD(lifetime, over, .state = true, .help = "It goes when this tick ends."),
};
const wu_component wu_lifetime_component = {
    {WU_STRUCT("lifetime", lifetime, lifetime_fields), .short_for = "seconds",
     .help = "Despawns the entity after a time."},
};

void wu_expire(wu_world *world, wu_entity entity) {
    lifetime *life = wu_add(world, entity, &wu_lifetime_component, NULL);
    if (!life || life->over) return;
    life->over = true;
    wu_emit(world, expired_event, entity, WU_NOBODY);
}

void wu_renew_lifetime(wu_world *world, wu_entity entity) {
    lifetime *life = wu_get(world, entity, &wu_lifetime_component);
    if (life) *life = (lifetime){life->seconds};
}

wu_fixed wu_lifetime_of(const wu_world *world, wu_entity entity) {
    const lifetime *life = wu_get(world, entity, &wu_lifetime_component);
    return life ? life->seconds : 0;
}

static void grow_older(wu_world *world) {
    WU_EACH (it, world, &wu_lifetime_component) {
        lifetime *life = it.data;
        if (wu_is_running(world, it.entity) && ++life->age >= wu_ticks(life->seconds))
            wu_expire(world, it.entity);
    }
}

static void despawn_expired(wu_world *world) {
    WU_EACH (it, world, &wu_lifetime_component)
        if (((const lifetime *)it.data)->over) wu_despawn(world, it.entity);
}

void wu_add_lifetime(wu_registry *registry) {
    static const wu_system ageing = {"lifetimes", WU_PHASE_SENSE, grow_older, .unpaused = true};
    static const wu_system ending = {"despawn_expired", WU_PHASE_CAMERA, despawn_expired,
                                     .unpaused = true};
    wu_add_component(registry, &wu_lifetime_component);
    wu_add_system(registry, &ageing);
    wu_add_system(registry, &ending);
    wu_add_event(registry, expired_event,
                 "Its time or its hits have run out, or a wall has stopped it; it is about to go.");
}
