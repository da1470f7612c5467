#include "tools/sprites/portrait.h"

#include "base/maths.h"

#include <math.h>

bool wu_find_performance(const wu_character *character, wu_name name, wu_arena *arena,
                         wu_performance *performance) {
    wu_act act = wu_act_named(wu_rig_of(character), name);
    if (!act.motion) return false;
    double length = wu_to_double(wu_act_length(act)) / WU_TICK_RATE;
    double rate = wu_to_double(wu_multiply(act.state->rate, character->rate));
    if (rate < 0.01) rate = 1;
    int own = act.motion->event_count, count = own + act.state->marks.count;
    wu_motion_event *events = WU_NEW(arena, wu_motion_event, count + 1);
    double stretch = act.motion->seconds > 0 ? length / act.motion->seconds : 0;
    for (int i = 0; i < count; i++) {
        events[i] = i < own ? act.motion->events[i]
                            : ((const wu_motion_event *)act.state->marks.items)[i - own];
        events[i].seconds =
            (float)(fmin(events[i].seconds * (i < own ? stretch : 1), length) / rate);
    }
    bool loops = act.state->ends ? act.state->ends == WU_LOOPS : act.motion->loops;
    *performance = (wu_performance){name, length / rate, loops, {events, count}, act, rate};
    return true;
}

static bool has_state_for(wu_rig rig, const wu_motion *motion) {
    for (int i = 0; i < rig.graph->state_count; i++)
        if (wu_act_of(rig, &rig.graph->states[i]).motion == motion) return true;
    return false;
}

wu_list wu_list_performances(const wu_character *character, wu_arena *arena) {
    wu_rig rig = wu_rig_of(character);
    wu_name *names = WU_NEW(arena, wu_name, rig.skeleton->motion_count + rig.graph->state_count);
    int count = 0;
    for (int i = 0; i < rig.skeleton->motion_count; i++) {
        const wu_motion *motion = &rig.skeleton->motions[i];
        if (wu_act_named(rig, motion->name).motion == motion && !has_state_for(rig, motion))
            names[count++] = motion->name;
    }
    for (int i = 0; i < rig.graph->state_count; i++)
        if (wu_act_of(rig, &rig.graph->states[i]).motion)
            names[count++] = rig.graph->states[i].name;
    return (wu_list){(const void *)names, count};
}

void wu_draw_portrait(wu_draw_list *list, const wu_character *character,
                      const wu_performance *performance, double seconds, double turn) {
    wu_motions moment = {0};
    if (performance) {
        wu_fixed time = wu_from_double(seconds * performance->rate * WU_TICK_RATE);
        time = wu_clamp(time, 0, wu_act_length(performance->act));
        moment.layers[0].takes =
            (wu_takes){{{performance->name, .time = time, .weight = WU_ONE}}, 1};
    }
    wu_quaternion rotation = {0, (float)wu_sine(turn / 2), 0, (float)wu_cosine(turn / 2)};
    wu_point feet = wu_from_eye(&list->space, (wu_vec){0});
    wu_affine place = wu_affine_of(&(wu_pose){feet, rotation, wu_point_of(1, 1, 1)});
    wu_draw_character_at(&(wu_frame){list, WU_ONE}, character, &moment, &place);
}
