// Decides what each layer of a character plays: what was asked for, else what a condition or a
// machine's state calls for, else what the body is doing.
#include "blocks/characters/playback.h"
#include "blocks/stock.h"
#include "logic/machines.h"
#include "windup/combat.h"
#include "windup/physics.h"

// One who runs into a cutscene is still sliding as its first motion is asked for.
enum { TICKS_TO_STOP = 20 };

// One character, for the length of one decision.
typedef struct {
    wu_world *world;
    wu_entity entity;
    const wu_character *character;
    wu_playback *playback;
    const wu_body *body; // or NULL
    wu_rig rig;
} actor;

static bool find_actor(wu_world *world, wu_entity entity, actor *actor) {
    wu_playback *playback = wu_get(world, entity, &wu_playback_component);
    const wu_character *character =
        playback ? wu_get(world, entity, &wu_character_component) : NULL;
    if (!character) return false;
    actor->world = world;
    actor->entity = entity;
    actor->character = character;
    actor->playback = playback;
    actor->body = wu_get(world, entity, &wu_body_component);
    actor->rig = wu_rig_of(character);
    return true;
}

static bool is_moving(const actor *actor) {
    return actor->body && actor->body->motion != WU_IDLE;
}

static bool is_spoilt(const actor *actor, const wu_graph_state *state) {
    return state->still && is_moving(actor);
}

static bool is_called_for(const actor *actor, const wu_graph_state *state, bool has_machines) {
    bool called = !state->during.count;
    for (int i = 0; has_machines && !called && i < state->during.count; i++)
        called = wu_is_in_state(actor->world, actor->entity, NULL,
                                ((const wu_name *)state->during.items)[i]);
    return called && !is_spoilt(actor, state) &&
           wu_holds(actor->world, &(wu_cast){actor->entity, actor->entity}, state->when);
}

// By layer, the first of those with the highest priority.
static void find_called(const actor *actor, const wu_graph_state *called[WU_MOTION_LAYERS]) {
    const wu_graph_state *const *states = actor->rig.graph->watching.items;
    bool has_machines = wu_get(actor->world, actor->entity, &wu_machines_component) != NULL;
    for (int i = 0; i < actor->rig.graph->watching.count; i++) {
        const wu_graph_state *state = states[i], *rival = called[state->layer];
        if ((!rival || state->priority > rival->priority) &&
            is_called_for(actor, state, has_machines) && wu_act_of(actor->rig, state).state)
            called[state->layer] = state;
    }
}

static wu_name state_for_body(const actor *actor) {
    const wu_graph *graph = actor->rig.graph;
    const wu_graph_state *state = graph->by_body[actor->body ? actor->body->motion : WU_IDLE];
    if (state && state != graph->states && wu_act_of(actor->rig, state).state) return state->name;
    return graph->states[0].name;
}

static bool outranks(const wu_graph_state *state, const wu_graph_state *other) {
    return state && state->priority > other->priority;
}

static bool is_over(const actor *actor, const wu_motion_layer *layer,
                    const wu_graph_state *const *called) {
    const wu_motion_take *take = wu_present_take(layer);
    const wu_graph_state *state = take ? wu_act_named(actor->rig, take->name).state : NULL;
    return !state || (take->ended && take->ends == WU_RETURNS) ||
           (!layer->grace && is_spoilt(actor, state)) || outranks(called[0], state) ||
           outranks(called[state->layer], state) ||
           (layer->machine &&
            !wu_is_in_state(actor->world, actor->entity, layer->machine, layer->machine_state));
}

// It was asked for, and so played once; but chosen, it would repeat.
static bool should_loop(const actor *actor, const wu_motion_take *take) {
    wu_act act =
        take && take->ends != WU_LOOPS ? wu_act_named(actor->rig, take->name) : (wu_act){0};
    return act.motion && (act.state->ends ? act.state->ends == WU_LOOPS : act.motion->loops);
}

// One who is dead as it is placed lies there already, and does not fall once more.
static void skip_to_end(const actor *actor, const wu_graph_state *state) {
    wu_takes *takes = &actor->playback->now.layers[0].takes;
    wu_motion_take take = takes->items[takes->count - 1];
    if (take.name != state->name || take.ends != WU_HOLDS) return;
    take.time = wu_act_length(wu_act_of(actor->rig, state));
    take.weight = WU_ONE;
    take.begun = true;
    *takes = (wu_takes){{take}, 1};
    actor->playback->before = actor->playback->now;
}

static void choose(const actor *actor) {
    const wu_motion_layer *whole = &actor->playback->now.layers[0];
    bool is_new = whole->takes.count == 1 && !whole->takes.items[0].begun && !whole->asked;
    const wu_graph_state *called[WU_MOTION_LAYERS] = {0};
    find_called(actor, called);
    for (int i = 0; i < WU_MOTION_LAYERS; i++) {
        wu_motion_layer *layer = &actor->playback->now.layers[i];
        if (layer->grace) layer->grace = is_moving(actor) ? layer->grace - 1 : 0;
        if (layer->asked && !is_over(actor, layer, called)) continue;
        bool was_asked = layer->asked;
        layer->asked = false;
        layer->machine = layer->machine_state = NULL;
        wu_name wanted = called[i] && !outranks(called[0], called[i]) ? called[i]->name
                         : i                                          ? NULL
                                                                      : state_for_body(actor);
        const wu_motion_take *take = wu_present_take(layer);
        if ((take ? take->name : NULL) != wanted || (was_asked && should_loop(actor, take)))
            wu_cross_fade(layer, actor->rig, &(wu_motion_order){wanted, WU_ONE, -WU_ONE});
    }
    if (is_new && called[0] && called[0]->when.type) skip_to_end(actor, called[0]);
}

void wu_choose_motions(wu_world *world, wu_entity entity) {
    actor actor;
    if (find_actor(world, entity, &actor)) choose(&actor);
}

void wu_begin_playback(wu_world *world, wu_entity entity) {
    actor actor;
    if (wu_get(world, entity, &wu_playback_component)) return;
    wu_add(world, entity, &wu_playback_component, NULL);
    if (!find_actor(world, entity, &actor)) return;
    wu_motion_layer *whole = &actor.playback->now.layers[0];
    wu_cross_fade(whole, actor.rig, &(wu_motion_order){state_for_body(&actor), WU_ONE, 0});
    whole->takes.items[0].weight = WU_ONE;
    actor.playback->before = actor.playback->now;
}

static const wu_graph_state *present_state(const actor *actor, int layer) {
    const wu_motion_take *take = wu_present_take(&actor->playback->now.layers[layer]);
    return take ? wu_act_named(actor->rig, take->name).state : NULL;
}

// What was asked of the whole body also ends what was asked of its layers.
static void start_asked(const actor *actor, const wu_graph_state *state,
                        const wu_motion_order *order) {
    wu_motion_layer *layers = actor->playback->now.layers, *layer = &layers[state->layer];
    for (int i = 1; !state->layer && i < WU_MOTION_LAYERS; i++) {
        if (!layers[i].asked || outranks(present_state(actor, i), state)) continue;
        layers[i].asked = false;
        layers[i].windows = 0;
    }
    layer->asked = true;
    wu_cross_fade(layer, actor->rig, order);
    layer->grace = is_spoilt(actor, state) ? TICKS_TO_STOP : 0;
    layer->machine = order->machine;
    layer->machine_state = order->machine_state;
}

bool wu_order_motion(wu_world *world, wu_entity entity, const wu_motion_order *order) {
    actor actor;
    if (!find_actor(world, entity, &actor)) return true;
    const wu_graph_state *state = wu_act_named(actor.rig, order->name).state;
    if (!state) return false;
    const wu_graph_state *called[WU_MOTION_LAYERS] = {0};
    find_called(&actor, called);
    if (!outranks(called[0], state) && !outranks(called[state->layer], state))
        start_asked(&actor, state, order);
    return true;
}

// By the body's own velocity, so that riding a lift is not walking.
static wu_fixed ground_speed(const actor *actor) {
    const wu_transform *transform = wu_get(actor->world, actor->entity, &wu_transform_component);
    wu_vec way = actor->body ? actor->body->velocity
                             : wu_vec_subtract(transform->position, transform->previous);
    if (!way.x && !way.z) return 0;
    way.y = 0;
    wu_fixed speed = wu_min(wu_vec_length(way), wu_whole(100)) * (actor->body ? 1 : WU_TICK_RATE);
    return wu_min(wu_divide(speed, actor->character->scale), wu_whole(1000));
}

static void play_motions(wu_world *world) {
    WU_EACH (it, world, &wu_playback_component) {
        actor actor;
        if (!wu_is_running(world, it.entity) || !find_actor(world, it.entity, &actor)) continue;
        wu_playback *playback = it.data;
        playback->before = playback->now;
        playback->flash_left -= playback->flash_left > 0;
        wu_fixed speed = ground_speed(&actor), gap = wu_abs(speed - playback->now.speed);
        playback->now.speed = wu_approach(playback->now.speed, speed, gap / 4 + WU_ONE / 16);
        choose(&actor);
        wu_advance_motions(world, it.entity, actor.character, &playback->now);
    }
}

// An event gives way to what a rule has asked for in answer to it, and to any higher priority but
// that of a state which only follows the body.
static bool may_interrupt(const actor *actor, const wu_graph_state *state, int layer) {
    const wu_motion_layer *own = &actor->playback->now.layers[layer];
    const wu_graph_state *present = present_state(actor, layer);
    if (!present) return true;
    if (own->asked && !wu_present_take(own)->begun) return false;
    bool follows_body = !own->asked && !present->when.type && !present->during.count;
    return follows_body || !outranks(present, state);
}

static void hear(const actor *actor, wu_name event) {
    const wu_graph_state *const *states = actor->rig.graph->hearing.items;
    if (event == wu_damaged_event) actor->playback->flash_left = WU_FLASH_TICKS;
    for (int i = 0; i < actor->rig.graph->hearing.count; i++)
        for (int j = 0; j < states[i]->on.count; j++)
            if (((const wu_name *)states[i]->on.items)[j] == event &&
                !is_spoilt(actor, states[i]) && may_interrupt(actor, states[i], states[i]->layer))
                wu_order_motion(actor->world, actor->entity,
                                &(wu_motion_order){states[i]->name, WU_ONE, -WU_ONE});
}

static void answer_events(wu_world *world) {
    if (!wu_pool_of(world, &wu_playback_component)->count) return;
    int count;
    wu_events(world, &count);
    for (int i = 0, unused; i < count; i++) {
        wu_event event = wu_events(world, &unused)[i];
        actor actor;
        if (find_actor(world, event.entity, &actor)) hear(&actor, event.name);
    }
}

void wu_add_choosing(wu_registry *registry) {
    // Motions move on before hits are found, so that a window and its hitbox agree in each tick.
    static const wu_system early = {"motions", WU_PHASE_SENSE, play_motions, .unpaused = true};
    static const wu_system late = {"motions_on_events", WU_PHASE_CAMERA, answer_events,
                                   .unpaused = true};
    wu_add_event(registry, wu_motion_ended_event,
                 "A character's motion has played to its end. The detail is its name.");
    wu_add_event(registry, "step", "A character's foot has come down. The detail is the state.");
    wu_add_system(registry, &early);
    wu_add_system(registry, &late);
}
