// Small characters whose motions are easy to work out by hand.
#ifndef WU_TESTS_FIGURES_H
#define WU_TESTS_FIGURES_H

#include "support/logic.h"

#include "blocks/characters/playback.h"
#include "windup/physics.h"

#define RIG "'skeleton': 'rig.model.json', 'graph': 'rig.graph.json'"
#define FLOATING_BODY "'body': {'size': [0.6, 1.2, 0.6], 'gravity_scale': 0}"
#define HOLD(node, x, y, z) "'" node "': {'move': [[0, " #x ", " #y ", " #z "]]}"

// clang-format off
static inline void put_rig(const char *states) {
    put_json("rig.model.json",
        "{'nodes': {'hips': {'pivot': [0, 1, 0]}, 'leg': {'parent': 'hips', 'pivot': [0, 0.5, 0]},"
        " 'chest': {'parent': 'hips', 'pivot': [0, 2, 0]},"
        " 'hand': {'parent': 'chest', 'pivot': [0, 2, 1]}}, 'animations': {"
        " 'idle': {'loops': true, 'seconds': 1, 'nodes': {" HOLD("leg", 0, 0, 0) "}},"
        " 'walk': {'loops': true, 'seconds': 1, 'nodes': {" HOLD("leg", 1, 0, 0) "},"
        "  'events': {'step': [0.1, 0.6]}},"
        " 'run': {'loops': true, 'seconds': 0.5, 'nodes': {" HOLD("leg", 3, 0, 0) "},"
        "  'events': {'step': [0.2, 0.45]}},"
        " 'left': {'seconds': 1, 'nodes': {" HOLD("hand", 4, 0, 0) ", " HOLD("leg", 0, 0, 5) "}},"
        " 'right': {'seconds': 1, 'nodes': {" HOLD("hand", -4, 0, 0) "}},"
        " 'swing': {'nodes': {'chest': {'rotate': [[0, 0, 0, 0], [0.5, 0, 90, 0]]}},"
        "  'events': {'whoosh': [0, 0.25, 0.5]}}}}");
    put_json("rig.graph.json",
        "{'fade': 0, 'layers': {'upper': 'chest'}, 'states': {'move': {'blend': ['idle',"
        " {'motion': 'walk', 'speed': 1}, {'motion': 'run', 'speed': 4}]}%s%s}}",
        states[0] ? ", " : "", states);
}
// clang-format on

// The entity "a" has these components, and the children "hand" and "leg" on those bones.
static inline void open_figure(const char *components, const char *others) {
    open_scene("{'extends': 'stock/3d/scene.prefab.json', 'entities': [{'name': 'a', 'components':"
               " {'character': {" RIG "}, " FLOATING_BODY ", 'children': ["
               "{'name': 'hand', 'components': {'bone': 'hand'}},"
               "{'name': 'leg', 'components': {'bone': 'leg'}}]%s%s}}%s%s]}",
               components[0] ? ", " : "", components, others[0] ? ", " : "", others);
}

static inline const char *state_on(const char *name, int layer) {
    const wu_playback *playback = component_of(name, &wu_playback_component);
    const wu_motion_take *take = wu_present_take(&playback->now.layers[layer]);
    return take ? take->name : "";
}

// Along one axis, from "a".
static inline double place_of(const char *name, int axis) {
    return wu_to_double(position_of(name).axis[axis] - position_of("a").axis[axis]);
}

static inline void set_speed(double speed) {
    ((wu_body *)component_of("a", &wu_body_component))->velocity.z = wu_from_double(speed);
}

#endif
