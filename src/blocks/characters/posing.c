// From a playback to where bones are. A bone and a whole skeleton go through the same arithmetic,
// so what is attached stays exactly on what is drawn.
#include "blocks/characters/playback.h"

#include <stdlib.h>
#include <string.h>

enum { SHEETS = 5, FEW_NODES = 24 };

// Works on some of a skeleton's nodes, each of which comes after its parent.
typedef struct {
    wu_rig rig;
    const int32_t *nodes; // in rising order; NULL for all
    int count;
    wu_pose *spare; // SHEETS times `count`
} poser;

static int node_at(const poser *poser, int row) {
    return poser->nodes ? poser->nodes[row] : row;
}

static wu_pose *sheet(const poser *poser, int number) {
    return poser->spare + (ptrdiff_t)number * poser->count;
}

static void rest(const poser *poser, wu_pose *poses) {
    for (int i = 0; i < poser->count; i++)
        poses[i] = poser->rig.skeleton->nodes[node_at(poser, i)].rest;
}

static void sample(const poser *poser, const wu_motion *motion, wu_fixed time, wu_fixed length,
                   wu_pose *poses) {
    float seconds = (float)((double)time / (double)length * motion->seconds);
    rest(poser, poses);
    if (!poser->nodes) wu_sample_motion(motion, seconds, poses);
    for (int i = 0; poser->nodes && i < motion->channel_count; i++) {
        int32_t node = motion->channels[i].node;
        int row = 0;
        while (row < poser->count - 1 && poser->nodes[row] < node) row++;
        if (poser->nodes[row] != node) continue;
        wu_channel channel = motion->channels[i];
        channel.node = row;
        wu_sample_motion(&(wu_motion){.channels = &channel, .channel_count = 1}, seconds, poses);
    }
}

// Rotations are mixed along their chord, which needs no sine and is as good for a blend.
static void mix_one(wu_pose *pose, const wu_pose *other, float share) {
    wu_quaternion a = pose->rotation, b = other->rotation;
    float own = 1 - share;
    float its = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -share : share;
    pose->rotation =
        wu_unit_rotation((wu_quaternion){a.x * own + b.x * its, a.y * own + b.y * its,
                                         a.z * own + b.z * its, a.w * own + b.w * its});
    pose->translation = wu_point_mix(pose->translation, other->translation, share);
    pose->scale = wu_point_mix(pose->scale, other->scale, share);
}

static void mix(const poser *poser, wu_pose *poses, const wu_pose *others, wu_fixed share) {
    if (share == WU_ONE) memcpy(poses, others, sizeof *poses * (size_t)poser->count);
    for (int i = 0; share > 0 && share < WU_ONE && i < poser->count; i++)
        mix_one(&poses[i], &others[i], (float)share / WU_ONE);
}

static void pose_blend(const poser *poser, const wu_motion_take *take, const wu_graph_state *state,
                       wu_fixed speed, wu_pose *poses) {
    wu_gait_mix blend = wu_blend_at(poser->rig, state, speed);
    wu_fixed cycle = wu_whole(WU_TICK_RATE);
    wu_pose *other = sheet(poser, 0);
    if (blend.moving) {
        bool is_fast = blend.share == WU_ONE;
        sample(poser, is_fast ? blend.faster : blend.slower, take->cycle, cycle, poses);
        if (blend.share && !is_fast) sample(poser, blend.faster, take->cycle, cycle, other);
        if (!is_fast) mix(poser, poses, other, blend.share);
    }
    if (blend.moving == WU_ONE) return;
    sample(poser, blend.still, take->time, wu_max(wu_motion_ticks(blend.still->seconds), WU_ONE),
           other);
    mix(poser, poses, other, WU_ONE - blend.moving);
}

static wu_fixed eased(wu_fixed weight) {
    return wu_multiply(wu_multiply(weight, weight), 3 * WU_ONE - 2 * weight);
}

static void pose_layer(const poser *poser, const wu_takes *takes, wu_fixed speed,
                       const wu_pose *below, wu_pose *poses) {
    wu_pose *own = sheet(poser, 1);
    mix(poser, poses, below, WU_ONE);
    for (const wu_motion_take *take = takes->items; take < takes->items + takes->count; take++) {
        if (!take->weight) continue;
        wu_act act = wu_act_named(poser->rig, take->name);
        if (act.motion) sample(poser, act.motion, take->time, wu_act_length(act), own);
        else if (act.state) pose_blend(poser, take, act.state, speed, own);
        mix(poser, poses, act.state ? own : below, eased(take->weight));
    }
}

static bool lies_within(const wu_model *model, int node, int root) {
    while (node > root) node = model->nodes[node].parent;
    return node == root;
}

static void pose_moment(const poser *poser, const wu_motions *moment, wu_pose *poses) {
    wu_pose *layered = sheet(poser, 2);
    rest(poser, layered);
    pose_layer(poser, &moment->layers[0].takes, moment->speed, layered, poses);
    for (int layer = 1; layer < WU_MOTION_LAYERS; layer++) {
        int root = moment->layers[layer].takes.count ? wu_layer_root(poser->rig, layer) : -1;
        if (root < 0) continue;
        pose_layer(poser, &moment->layers[layer].takes, moment->speed, poses, layered);
        for (int i = 0; i < poser->count; i++)
            if (lies_within(poser->rig.skeleton, node_at(poser, i), root)) poses[i] = layered[i];
    }
}

static const wu_pose *pose_between(const poser *poser, const wu_motions *before,
                                   const wu_motions *now, wu_fixed between) {
    wu_pose *poses = sheet(poser, 3), *earlier = sheet(poser, 4);
    pose_moment(poser, now, poses);
    if (between >= WU_ONE) return poses;
    pose_moment(poser, before, earlier);
    mix(poser, poses, earlier, WU_ONE - between);
    return poses;
}

void wu_pose_skeleton(wu_rig rig, const wu_motions *before, const wu_motions *now, wu_fixed between,
                      wu_affine *places) {
    int count = rig.skeleton->node_count;
    poser poser = {rig, NULL, count, wu_alloc(sizeof(wu_pose) * SHEETS * (size_t)(count + 1))};
    wu_place_nodes(rig.skeleton, pose_between(&poser, before, now, between), places);
    free(poser.spare);
}

wu_affine wu_pose_bone(wu_rig rig, const wu_motions *before, const wu_motions *now,
                       wu_fixed between, int node) {
    const wu_model_node *all = rig.skeleton->nodes;
    int count = 1;
    for (int above = all[node].parent; above >= 0; above = all[above].parent) count++;
    int32_t few_nodes[FEW_NODES];
    wu_pose few_poses[SHEETS * FEW_NODES];
    bool is_deep = count > FEW_NODES;
    int32_t *nodes = is_deep ? wu_alloc(sizeof *nodes * (size_t)count) : few_nodes;
    poser poser = {rig, nodes, count,
                   is_deep ? wu_alloc(sizeof(wu_pose) * SHEETS * (size_t)count) : few_poses};
    for (int row = count - 1; row >= 0; row--, node = all[node].parent) nodes[row] = node;
    const wu_pose *poses = pose_between(&poser, before, now, between);
    wu_affine place = wu_affine_of(&poses[0]);
    for (int row = 1; row < count; row++) {
        wu_affine own = wu_affine_of(&poses[row]);
        place = wu_affine_times(&place, &own);
    }
    if (is_deep) {
        free(nodes);
        free(poser.spare);
    }
    return place;
}

wu_affine wu_skeleton_place(const wu_character *character) {
    float scale = (float)character->scale / WU_ONE;
    return wu_affine_of(
        &(wu_pose){wu_to_point(character->offset), WU_UNTURNED, wu_point_of(scale, scale, scale)});
}
