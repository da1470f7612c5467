// Health, and the damage and healing that change it. What follows death is left to rules.
#include "blocks/combat/combat.h"
#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "blocks/view/sprite.h"
#include "data/kind.h"
#include "logic/persistent.h"

enum { BLINK_TICKS = 4 };

// The share of a blow that gets through any armour, so that enough of it is not invulnerability.
#define LEAST_THROUGH_ARMOUR (WU_ONE / 4)

const char wu_damaged_event[] = "damaged", wu_healed_event[] = "healed", wu_died_event[] = "died";

const wu_type wu_damage_type_type = {WU_DECLARATION("damage type")};
static const wu_type resistances_type = {WU_TABLE(&wu_fixed_type)};

static void check_health(wu_reader *reader, const wu_node *node, void *value) {
    wu_node resistances = wu_member(node, "resistances");
    wu_list table = ((const wu_health *)value)->resistances;
    for (int i = 0; resistances.json && i < table.count; i++) {
        wu_name type = ((const wu_entry *)table.items)[i].key;
        wu_node key = wu_member(&resistances, type);
        if (key.json) wu_note_mention(reader->registry, "damage type", type, wu_key_place(&key));
    }
}

static void note_death(wu_world *world, wu_health *health, wu_event cause) {
    bool was_dead = health->dead;
    health->dead = health->current <= 0;
    cause.name = wu_died_event;
    if (health->dead && !was_dead) wu_emit_event(world, cause);
}

// Restored health is left alone until `build` and a script's start have given it its maximum.
static void start_health(wu_world *world, wu_entity entity) {
    wu_health *health = wu_get(world, entity, &wu_health_component);
    bool is_restored = health->current && wu_was_restored(world, entity);
    health->settles_at = is_restored ? wu_tick(world) + 2 : 0;
    if (!is_restored && (health->current > health->max || (!health->current && !health->dead)))
        health->current = health->max;
    health->known_max = health->max;
}

// What was unhurt stays so when its maximum changes, as when `build` makes an enemy tougher.
static void follow_change(wu_world *world, wu_entity entity) {
    wu_health *health = wu_get(world, entity, &wu_health_component);
    if (wu_tick(world) >= health->settles_at &&
        (health->current > health->max || health->current == health->known_max))
        health->current = health->max;
    health->known_max = health->max;
    note_death(world, health, (wu_event){.entity = entity});
}

static void stop_blinking(wu_world *world, wu_entity entity) {
    wu_remove(world, entity, &wu_blinked_component);
}

static const wu_field health_fields[] = {
    WU_FIELD(wu_health, max, .initial = "1", .range = {0.001, 1e9},
             .help = "The most that it can have."),
    WU_FIELD(wu_health, current, .range = {0, 1e9},
             .help = "What it has left; it starts full unless this is given."),
    WU_FIELD(wu_health, invulnerable_time, .range = {0, 3600}, .unit = "s",
             .help = "How long after damage it takes no more."),
    WU_FIELD(wu_health, blinks, .initial = "true",
             .help = "Whether its sprite or shape blinks in that time."),
    WU_FIELD(wu_health, invulnerable, .help = "It takes no damage while this is set."),
    WU_FIELD_OF(wu_health, resistances, &resistances_type, .range = {-100, 1},
                .help = "By type, the share of damage that it is spared; below 0 it takes more."),
    WU_FIELD(wu_health, armour, .range = {-1e7, 1e7},
             .help = "Taken off each blow after its resistances, down to a quarter of it; below 0 "
                     "it is added."),
    WU_FIELD(wu_health, invulnerable_left, .state = true, .range = {0, 1e9}, .unit = "ticks",
             .help = "How much longer it takes no damage."),
    WU_FIELD(wu_health, dead, .state = true, .help = "It has no health left."),
};
const wu_component wu_health_component = {
    {WU_STRUCT("health", wu_health, health_fields), .check = check_health, .short_for = "max",
     .help = "Takes damage, and dies when none is left."},
    .start = start_health,
    .changed = follow_change,
    .stop = stop_blinking,
};

wu_fixed wu_after_resistance(const wu_health *health, const wu_blow *blow) {
    const wu_entry *entries = health->resistances.items;
    wu_fixed amount = blow->amount;
    for (int i = 0; i < health->resistances.count; i++)
        if (entries[i].key == blow->type)
            amount = wu_multiply(blow->amount, WU_ONE - *(const wu_fixed *)entries[i].value);
    if (amount <= 0) return amount;
    return wu_max(amount - health->armour, wu_multiply(amount, LEAST_THROUGH_ARMOUR));
}

bool wu_is_living(const wu_world *world, wu_entity entity) {
    const wu_health *health = wu_get(world, entity, &wu_health_component);
    return health ? !health->dead : wu_alive(world, entity);
}

bool wu_damage(wu_world *world, wu_entity victim, wu_entity attacker, const wu_blow *blow,
               wu_vec away) {
    wu_health *health = wu_get(world, victim, &wu_health_component);
    if (!health || health->dead || health->invulnerable || health->invulnerable_left) return false;
    wu_fixed amount = wu_after_resistance(health, blow);
    if (amount > 0) {
        wu_event event = {wu_damaged_event, victim, attacker, blow->type, amount};
        health->current = wu_max(health->current - amount, 0);
        health->invulnerable_left = (int32_t)wu_ticks(health->invulnerable_time);
        wu_emit_event(world, event);
        note_death(world, health, event);
    }
    // A blow with no damage is a shove; one that was resisted in full is nothing.
    if (amount > 0 || !blow->amount)
        wu_knock_back(world, victim, away, blow->knockback, blow->lift);
    return true;
}

void wu_heal(wu_world *world, wu_entity entity, wu_entity healer, wu_fixed amount) {
    wu_health *health = wu_get(world, entity, &wu_health_component);
    amount = health ? wu_min(amount, health->max - health->current) : 0;
    if (amount <= 0) return;
    health->current += amount;
    health->dead = false;
    wu_emit_event(world, (wu_event){wu_healed_event, entity, healer, NULL, amount});
}

static void wear_off_invulnerability(wu_world *world) {
    WU_EACH (it, world, &wu_blinked_component) stop_blinking(world, it.entity);
    WU_EACH (it, world, &wu_health_component) {
        wu_health *health = it.data;
        if (health->settles_at && wu_tick(world) >= health->settles_at) {
            health->current = wu_min(health->current, health->max);
            health->settles_at = 0;
        }
        if (!health->invulnerable_left) continue;
        if (--health->invulnerable_left / BLINK_TICKS % 2 && health->blinks)
            wu_add(world, it.entity, &wu_blinked_component, NULL);
    }
}

typedef struct {
    wu_blow blow;
    wu_name target;
} harm;

static const wu_field harm_fields[] = {WU_BLOW_FIELDS("amount"), WU_TARGET_FIELD(harm, "self")};

static void run_damage(wu_world *world, wu_cast *cast, const void *data) {
    const harm *harm = data;
    wu_entity victim = wu_target(world, cast, harm->target);
    wu_entity attacker = wu_same(victim, cast->self) ? cast->other : cast->self;
    bool throws = harm->blow.knockback || harm->blow.lift;
    wu_damage(world, victim, attacker, &harm->blow,
              throws ? wu_way_between(world, attacker, victim) : (wu_vec){0});
}

typedef struct {
    wu_fixed amount;
    wu_name target;
} cure;

static const wu_field cure_fields[] = {
    WU_FIELD(cure, amount, .initial = "1000000000", .range = {0, 1e9},
             .help = "How much; all, if this is left out."),
    WU_TARGET_FIELD(cure, "self"),
};

static void run_heal(wu_world *world, wu_cast *cast, const void *data) {
    const cure *cure = data;
    wu_heal(world, wu_target(world, cast, cure->target), cast->self, cure->amount);
}

typedef struct {
    wu_fixed at_least, at_most;
    bool as_share;
    wu_name target;
} checkup;

static const wu_field checkup_fields[] = {
    WU_FIELD(checkup, at_least, .range = {0, 1e9}, .help = "The least that passes."),
    WU_FIELD(checkup, at_most, .initial = "1000000000", .range = {0, 1e9},
             .help = "The most that passes."),
    WU_FIELD(checkup, as_share, .help = "Those two are shares of its maximum, from 0 to 1."),
    WU_TARGET_FIELD(checkup, "self"),
};

static bool health_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const checkup *test = data;
    const wu_health *health =
        wu_get(world, wu_target(world, cast, test->target), &wu_health_component);
    if (!health) return false;
    wu_fixed value = health->current;
    if (test->as_share)
        value = wu_from_double((double)health->current / (double)wu_max(health->max, 1));
    return value >= test->at_least && value <= test->at_most;
}

void wu_add_health(wu_registry *registry) {
    static const wu_system system = {"invulnerability", WU_PHASE_CONTROL, wear_off_invulnerability};
    static const wu_action actions[] = {
        {{WU_STRUCT("damage", harm, harm_fields),
          .help = "Takes health. The attacker is self, or the other party if self is the target."},
         run_damage},
        {{WU_STRUCT("heal", cure, cure_fields), .help = "Gives health, to the dead too."},
         run_heal},
    };
    static const wu_condition condition = {{WU_STRUCT("health", checkup, checkup_fields),
                                            .help = "The target has health, within bounds."},
                                           health_holds,
                                           &wu_health_component};
    wu_add_component(registry, &wu_health_component);
    wu_add_system(registry, &system);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_condition(registry, &condition);
    wu_add_event(registry, wu_damaged_event,
                 "It has lost an amount of health to the other party; the detail is the type.");
    wu_add_event(registry, wu_healed_event, "The other party has given it an amount of health.");
    wu_add_event(
        registry, wu_died_event,
        "It has lost the last of its health; party, detail and amount are the last blow's.");
}
