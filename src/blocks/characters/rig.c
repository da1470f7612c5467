// What a graph's names mean on one skeleton. Nothing is remembered, so either can be swapped or
// reloaded at any time.
#include "blocks/characters/graph.h"

static wu_list synonyms_of(const wu_graph *graph, wu_name name) {
    const wu_entry *entries = graph->synonyms.items;
    for (int i = 0; i < graph->synonyms.count; i++)
        if (entries[i].key == name) return *(const wu_list *)entries[i].value;
    return (wu_list){0};
}

const wu_motion *wu_rig_motion(wu_rig rig, wu_name name) {
    const wu_motion *motion = name ? wu_motion_named(rig.skeleton, name) : NULL;
    wu_list others = motion ? (wu_list){0} : synonyms_of(rig.graph, name);
    for (int i = 0; !motion && i < others.count; i++)
        motion = wu_motion_named(rig.skeleton, ((const wu_name *)others.items)[i]);
    return motion;
}

int wu_layer_root(wu_rig rig, int layer) {
    if (layer > rig.graph->layers.count) return -1;
    wu_name name = *(const wu_name *)((const wu_entry *)rig.graph->layers.items)[layer - 1].value;
    int node = wu_node_named(rig.skeleton, name);
    wu_list others = node >= 0 ? (wu_list){0} : synonyms_of(rig.graph, name);
    for (int i = 0; node < 0 && i < others.count; i++)
        node = wu_node_named(rig.skeleton, ((const wu_name *)others.items)[i]);
    return node;
}

wu_act wu_act_of(wu_rig rig, const wu_graph_state *state) {
    if (!state) return (wu_act){0};
    for (int i = 0; i < state->blend.count; i++)
        if (wu_rig_motion(rig, ((const wu_gait *)state->blend.items)[i].motion))
            return (wu_act){state};
    const wu_motion *motion = wu_rig_motion(rig, state->motion);
    return (wu_act){motion ? state : NULL, motion};
}

wu_act wu_act_named(wu_rig rig, wu_name name) {
    static const wu_graph_state plain = {.rate = WU_ONE, .fade = -WU_ONE};
    if (!name) return (wu_act){0};
    for (int i = 0; i < rig.graph->state_count; i++)
        if (rig.graph->states[i].name == name) return wu_act_of(rig, &rig.graph->states[i]);
    const wu_motion *motion = wu_rig_motion(rig, name);
    return (wu_act){motion ? &plain : NULL, motion};
}

// How far one cycle carries it.
static double stride_of(const wu_motion *motion, wu_fixed speed) {
    return wu_to_double(speed) * (motion->seconds > 0.01f ? motion->seconds : 0.01f);
}

wu_gait_mix wu_blend_at(wu_rig rig, const wu_graph_state *state, wu_fixed speed) {
    wu_gait_mix blend = {0};
    wu_fixed low = 0, high = 0;
    for (int i = 0; i < state->blend.count && (!high || high < speed); i++) {
        const wu_gait *gait = (const wu_gait *)state->blend.items + i;
        const wu_motion *motion = wu_rig_motion(rig, gait->motion);
        if (motion && !gait->speed) blend.still = motion;
        if (!motion || !gait->speed) continue;
        blend.slower = high ? blend.faster : motion;
        low = high ? high : gait->speed;
        blend.faster = motion;
        high = gait->speed;
    }
    if (!high) return blend;
    blend.moving = blend.still ? wu_min(wu_divide(speed, low), WU_ONE) : WU_ONE;
    blend.share = high > low ? wu_clamp(wu_divide(speed - low, high - low), 0, WU_ONE) : 0;
    double share = wu_to_double(blend.share);
    double stride =
        stride_of(blend.slower, low) * (1 - share) + stride_of(blend.faster, high) * share;
    // Mixed with standing, its steps get shorter and no slower.
    wu_fixed pace = blend.still && speed ? wu_max(speed, low) : speed;
    blend.cycles = wu_min(wu_from_double(wu_to_double(pace) / stride), wu_whole(WU_TICK_RATE));
    return blend;
}

const char *wu_motion_advice(wu_guess *guess, wu_rig rig) {
    for (int i = 0; i < rig.graph->state_count; i++)
        if (wu_act_of(rig, &rig.graph->states[i]).state)
            wu_guess_offer(guess, rig.graph->states[i].name);
    for (int i = 0; i < rig.skeleton->motion_count; i++)
        if (rig.skeleton->motions[i].name) wu_guess_offer(guess, rig.skeleton->motions[i].name);
    return wu_guess_advice(guess, "it has none");
}
