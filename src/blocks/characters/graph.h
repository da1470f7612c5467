// A .graph.json: which of a skeleton's motions a character plays, and when. It names motions and
// bones, and holds none, so one graph serves any skeleton that has those names.
#ifndef WU_BLOCKS_CHARACTERS_GRAPH_H
#define WU_BLOCKS_CHARACTERS_GRAPH_H

#include "assets/catalogue.h"
#include "assets/model.h"

enum { WU_MOTION_LAYERS = 3, WU_MOST_WINDOWS = 16, WU_MOST_BODY_MOTIONS = 32 };
enum { WU_ENDS_AS_USUAL, WU_RETURNS, WU_HOLDS, WU_LOOPS };

typedef struct {
    wu_name motion;
    wu_fixed speed;
} wu_gait;

typedef struct {
    wu_name name, motion, layer_name;
    wu_list blend; // wu_gait, by rising speed
    double seconds;
    wu_fixed rate, fade; // a fade below 0 is the graph's
    int32_t ends, priority;
    bool still;
    wu_variant when;
    wu_list body, during, on;
    wu_list events, windows; // tables of lists of times
    wu_place place;

    int layer;     // 0 is the whole body
    wu_list marks; // its events as wu_motion_event, by time
} wu_graph_state;

typedef struct {
    const wu_asset *base;
    wu_fixed fade;
    wu_list layers, synonyms, table;
    wu_place layers_place;

    const wu_graph_state *states;
    int state_count;
    wu_list watching; // const wu_graph_state *: those with `when` or `during`
    wu_list hearing;  // those with `on`
    const wu_graph_state *by_body[WU_MOST_BODY_MOTIONS];
} wu_graph;

typedef struct {
    const wu_model *skeleton;
    const wu_graph *graph;
} wu_rig;

// What a name plays. A motion that has no state gets a plain one, and a blend has no `motion`.
typedef struct {
    const wu_graph_state *state; // NULL if the rig cannot play it
    const wu_motion *motion;
} wu_act;

// A blend at one speed. Either `still` or both of the others may be NULL.
typedef struct {
    const wu_motion *still, *slower, *faster;
    wu_fixed moving; // the share of those two, against `still`
    wu_fixed share;  // of the faster, among them
    wu_fixed cycles; // a second, so that the feet keep to the ground
} wu_gait_mix;

extern const wu_type wu_graph_asset_type, wu_ending_type, wu_window_mention_type;

// By its name or a synonym; NULL if the skeleton has neither.
const wu_motion *wu_rig_motion(wu_rig rig, wu_name name);
wu_act wu_act_of(wu_rig rig, const wu_graph_state *state);
wu_act wu_act_named(wu_rig rig, wu_name name);
wu_gait_mix wu_blend_at(wu_rig rig, const wu_graph_state *state, wu_fixed speed);
// The node from which a layer above 0 moves the skeleton, or -1.
int wu_layer_root(wu_rig rig, int layer);
// "did you mean ...?"
const char *wu_motion_advice(wu_guess *guess, wu_rig rig);

// A time in fixed-point ticks, in which it adds up exactly. It is rounded to 1/256 of a tick, so
// that 0.1 s is six ticks however it was stored.
static inline wu_fixed wu_motion_ticks(double seconds) {
    return wu_round(wu_from_double(seconds * WU_TICK_RATE) * 256) * 256;
}

// At least one tick.
static inline wu_fixed wu_act_length(wu_act act) {
    return wu_max(
        wu_motion_ticks(act.state->seconds > 0 ? act.state->seconds : act.motion->seconds), WU_ONE);
}

#endif
