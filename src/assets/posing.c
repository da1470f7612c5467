// From a model's animations to where its nodes are.
#include "assets/model.h"

#include <string.h>

void wu_rest_poses(const wu_model *model, wu_pose *poses) {
    for (int i = 0; i < model->node_count; i++) poses[i] = model->nodes[i].rest;
}

// The last key that is not after the time, or else the first.
static int key_at(const wu_channel *channel, float seconds) {
    int low = 0, high = channel->count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (channel->times[middle] <= seconds) low = middle;
        else high = middle - 1;
    }
    return low;
}

static wu_quaternion as_rotation(const float *values) {
    return (wu_quaternion){values[0], values[1], values[2], values[3]};
}

static void sample_channel(const wu_channel *channel, float seconds, float out[4]) {
    int key = key_at(channel, seconds), width = channel->target == WU_ROTATES ? 4 : 3;
    bool cubic = channel->interpolation == WU_CUBIC;
    ptrdiff_t stride = cubic ? 3 * width : width;
    const float *from = channel->values + key * stride + (cubic ? width : 0);
    memcpy(out, from, sizeof(float) * width);
    if (channel->interpolation == WU_STEPPED || key == channel->count - 1 ||
        seconds <= channel->times[key])
        return;
    const float *to = from + stride;
    float span = channel->times[key + 1] - channel->times[key];
    float t = (seconds - channel->times[key]) / span, square = t * t, cube = square * t;
    if (!cubic && width == 4) {
        wu_quaternion mixed = wu_rotation_mix(as_rotation(from), as_rotation(to), t);
        memcpy(out, &mixed, sizeof mixed);
        return;
    }
    for (int i = 0; i < width; i++)
        out[i] = cubic ? (2 * cube - 3 * square + 1) * from[i] + (3 * square - 2 * cube) * to[i] +
                             span * ((cube - 2 * square + t) * from[i + width] +
                                     (cube - square) * to[i - width])
                       : from[i] + (to[i] - from[i]) * t;
}

void wu_sample_motion(const wu_motion *motion, float seconds, wu_pose *poses) {
    for (int i = 0; i < motion->channel_count; i++) {
        const wu_channel *channel = &motion->channels[i];
        wu_pose *pose = &poses[channel->node];
        float value[4] = {0};
        sample_channel(channel, seconds, value);
        wu_point point = wu_point_of(value[0], value[1], value[2]);
        if (channel->target == WU_ROTATES) pose->rotation = wu_unit_rotation(as_rotation(value));
        else if (channel->target == WU_MOVES) pose->translation = point;
        else pose->scale = point;
    }
}

void wu_place_nodes(const wu_model *model, const wu_pose *poses, wu_affine *places) {
    for (int i = 0; i < model->node_count; i++) {
        int parent = model->nodes[i].parent;
        places[i] = wu_affine_of(&poses[i]);
        if (parent >= 0) places[i] = wu_affine_times(&places[parent], &places[i]);
    }
}
