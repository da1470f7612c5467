#include "logic/rules.h"

#include "data/schema.h"
#include "logic/machines.h"

enum { MOST_WATCHING = 31 };

typedef struct rule {
    wu_cue cue;
    wu_variant when, test;
    wu_list run;
} rule;

static void check_rule(wu_reader *reader, const wu_node *node, void *value) {
    rule *rule = value;
    if (!rule->cue.on == !rule->when.type)
        wu_error(
            reader->problems, wu_node_place(node), "bad-rule",
            "a rule has either \"on\" or \"when\"; give exactly one, and any further condition as \"test\"");
    else wu_check_cue(reader, node, &rule->cue);
}

static const wu_field rule_fields[] = {
    WU_CUE_FIELDS,
    WU_FIELD_OF(rule, when, &wu_condition_type,
                .help = "In place of an event: it goes off each time that this becomes true."),
    WU_FIELD_OF(rule, test, &wu_condition_type, .help = "Only if this holds."),
    WU_FIELD_OF(rule, run, &wu_actions_type, .required = true, .help = "What it does."),
};
static const wu_type rule_type = {WU_STRUCT("rule", rule, rule_fields), .check = check_rule,
                                  .help =
                                      "Runs actions on an event, or when a condition turns true."};

static bool read_rules(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_list *rules = value;
    if (!wu_read_appending(reader, node, type, value)) return false;
    int watching = 0;
    for (int i = 0; i < rules->count; i++) watching += !((const rule *)rules->items)[i].cue.on;
    return watching <= MOST_WATCHING ||
           wu_error(
               reader->problems, wu_node_place(node), "too-large",
               "%d rules with \"when\" are over one entity's limit of %d; give some to another",
               watching, MOST_WATCHING);
}

static json_t *write_rules(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_list_kind.write(registry, type, value);
}

// For those of a child that is yet to be made. As below, what they say does not count.
static uint64_t hash_rules(wu_registry *registry, const wu_type *type, const void *value) {
    return (uint64_t)((const wu_list *)value)->count;
}

static const wu_kind rules_kind = {
    read_rules,     write_rules, hash_rules, "a list, in [ ]", .schema = wu_list_schema,
    .appends = true};
const wu_type wu_rules_type = {.kind = &rules_kind, .size = sizeof(wu_list), .item = &rule_type};

// The rules themselves are not hashed: only what they do can change a game's course.
static const wu_component rules_component = {{.name = "rules", .size = sizeof(wu_list)},
                                             .derived = true};

typedef struct {
    int32_t holding;
} watching;

static const wu_field watching_fields[] = {
    WU_FIELD(watching, holding, .state = true,
             .help = "A bit for each that held in the last tick."),
};
static const wu_component watching_component = {
    {WU_STRUCT("watching", watching, watching_fields),
     .help = "What an entity's rules with \"when\" remember."},
    .engine_only = true,
};

void wu_give_rules(wu_world *world, wu_entity entity, wu_list rules) {
    if (rules.count) wu_attach(world, entity, &rules_component, &rules);
    for (int i = 0; i < rules.count; i++)
        if (!((const rule *)rules.items)[i].cue.on)
            wu_attach(world, entity, &watching_component, NULL);
}

static wu_list rules_of(const wu_world *world, wu_entity entity) {
    const wu_list *rules = wu_get(world, entity, &rules_component);
    return rules ? *rules : (wu_list){0};
}

static void watch(wu_world *world, wu_entity self) {
    wu_list rules = rules_of(world, self);
    for (int i = 0, number = 0; i < rules.count; i++) {
        const rule *rule = (const struct rule *)rules.items + i;
        if (rule->cue.on) continue;
        wu_cast cast = {self, self};
        bool holds = wu_holds(world, &cast, rule->when);
        watching *state = wu_get(world, self, &watching_component);
        if (!state) return;
        int32_t bit = 1 << number++;
        bool held = state->holding & bit;
        state->holding = holds ? state->holding | bit : state->holding & ~bit;
        if (holds && !held && wu_holds(world, &cast, rule->test)) wu_run(world, &cast, rule->run);
    }
}

static void answer(wu_world *world, wu_entity self, const wu_event *event) {
    wu_list rules = rules_of(world, self);
    for (int i = 0; i < rules.count; i++) {
        const rule *rule = (const struct rule *)rules.items + i;
        if (rule->cue.on != event->name || !wu_alive(world, self)) continue;
        wu_cast cast = wu_cast_for(self, event);
        if (wu_cue_fits(world, &rule->cue, &cast) && wu_holds(world, &cast, rule->test))
            wu_run(world, &cast, rule->run);
    }
    wu_machines_hear(world, self, event);
}

static const wu_component listener_component = {{.name = "listener", .size = sizeof(wu_listener *)},
                                                .derived = true};

void wu_listen(wu_world *world, wu_listener *listener) {
    wu_add(world, wu_game_entity(world), &listener_component, &listener);
}

static const wu_component first_listener_component = {
    {.name = "first_listener", .size = sizeof(wu_listener *)}, .derived = true};

void wu_listen_first(wu_world *world, wu_listener *listener) {
    wu_add(world, wu_game_entity(world), &first_listener_component, &listener);
}

static void answer_events(wu_world *world) {
    wu_entity scene = wu_scene_entity(world), game = wu_game_entity(world);
    for (wu_event event; wu_take_event(world, &event);) {
        wu_listener **first = wu_get(world, game, &first_listener_component);
        if (first) (*first)(world, &event);
        if (!wu_same(event.entity, scene) && !wu_same(event.entity, game))
            answer(world, event.entity, &event);
        answer(world, scene, &event);
        answer(world, game, &event);
        wu_listener **listener = wu_get(world, game, &listener_component);
        if (listener) (*listener)(world, &event);
    }
}

void wu_follow_rules(wu_world *world) {
    wu_find_changes(world);
    answer_events(world);
    WU_EACH (it, world, &watching_component)
        if (wu_is_running(world, it.entity)) watch(world, it.entity);
    answer_events(world);
}

void wu_add_rules(wu_registry *registry) {
    static const wu_system system = {"rules",          WU_PHASE_REACT,
                                     wu_follow_rules,  .resume = wu_find_changes,
                                     .unpaused = true, .essential = true};
    wu_add_component(registry, &rules_component);
    wu_add_component(registry, &watching_component);
    wu_add_component(registry, &listener_component);
    wu_add_component(registry, &first_listener_component);
    wu_add_system(registry, &system);
}
