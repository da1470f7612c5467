// Keeps a child on one of its parent's bones.
#include "blocks/characters/playback.h"
#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "logic/action_review.h"
#include "world/frame.h"
#include "world/orientation.h"

#include <stdlib.h>

typedef struct {
    wu_name name;
    wu_vec offset, turn;
    bool placed;
    wu_place place;
} bone;

static const wu_component bone_component;

// From the child to its parent. False if that is no character, or has no such bone.
static bool find_seat(const wu_world *world, wu_entity parent, const bone *bone, wu_fixed between,
                      wu_affine *seat) {
    const wu_character *character = wu_get(world, parent, &wu_character_component);
    const wu_playback *playback = wu_get(world, parent, &wu_playback_component);
    int node = character && playback ? wu_node_named(character->skeleton->data, bone->name) : -1;
    if (node < 0) return false;
    wu_affine skeleton = wu_skeleton_place(character);
    wu_affine joint =
        wu_pose_bone(wu_rig_of(character), &playback->before, &playback->now, between, node);
    *seat = wu_affine_times(&skeleton, &joint);
    return true;
}

static bool drawn_on_bone(const wu_world *world, const wu_frame *frame, wu_entity entity,
                          wu_affine *place) {
    const bone *own = wu_get(world, entity, &bone_component);
    wu_entity parent = wu_parent_of(world, entity);
    wu_affine seat;
    if (!own || !find_seat(world, parent, own, frame->between, &seat)) return false;
    wu_affine above = wu_drawn_place(world, frame, parent);
    wu_affine within = wu_affine_of(&(wu_pose){
        wu_to_point(own->offset), wu_rotation_of(wu_to_point(own->turn)), wu_point_of(1, 1, 1)});
    seat = wu_affine_times(&seat, &within);
    *place = wu_affine_times(&above, &seat);
    return true;
}

static void mount(wu_world *world, wu_entity entity) {
    wu_add(world, entity, &wu_mounted_component, &(wu_mounted){drawn_on_bone});
}

static void dismount(wu_world *world, wu_entity entity) {
    wu_remove(world, entity, &wu_mounted_component);
}

static void note_place(wu_reader *reader, const wu_node *node, void *value) {
    ((bone *)value)->place = wu_kept_place(reader, node);
}

static const wu_field bone_fields[] = {
    WU_FIELD(bone, name, .initial = "\"hand_r\"", .help = "A node of the parent's skeleton."),
    WU_FIELD(bone, offset, .range = {-1000, 1000}, .unit = "m", .help = "Along the bone's axes."),
    WU_FIELD(bone, turn, .range = {-360, 360}, .unit = "degrees",
             .help = "Turns what it shows about the bone's x, y and z."),
    WU_FIELD(bone, placed, .state = true, .help = "It was put on the bone in the last tick."),
};
static const wu_component bone_component = {
    {WU_STRUCT("bone", bone, bone_fields), .short_for = "name", .check = note_place,
     .help = "Keeps a character's child on one of its bones."},
    .start = mount,
    .stop = dismount,
};

static void fail_for_bone(wu_world *world, wu_entity entity, const bone *bone) {
    const wu_character *character =
        wu_get(world, wu_parent_of(world, entity), &wu_character_component);
    if (!character) return;
    wu_problems problems = {0};
    wu_buffer who = {0};
    wu_describe_entity(world, entity, &who);
    wu_review_bone(character, bone->name, (wu_place){0}, &problems);
    if (problems.count) wu_fail(world, "%s: %s", who.bytes, problems.items[0].message);
    wu_problems_free(&problems);
    free(who.bytes);
}

static wu_vec turned_as(const wu_world *world, wu_entity entity, wu_point offset) {
    const wu_orientation *angles = wu_get(world, entity, &wu_orientation_component);
    if (!angles) return wu_from_point(offset);
    if (!angles->tilt && !angles->roll) return wu_turned(wu_from_point(offset), angles->turn);
    wu_pose pose = WU_AT_REST;
    pose.rotation =
        wu_rotation_of(wu_to_point(wu_vec_of(angles->tilt, angles->turn, angles->roll)));
    wu_affine turning = wu_affine_of(&pose);
    return wu_from_point(wu_turned_by(&turning, offset));
}

static bool find_offset(const wu_world *world, wu_entity parent, const bone *bone, wu_fixed between,
                        wu_vec *offset) {
    wu_affine seat;
    if (!find_seat(world, parent, bone, between, &seat)) return false;
    *offset = turned_as(world, parent, wu_moved_by(&seat, wu_to_point(bone->offset)));
    return true;
}

// Its last place is where the bone was, so that a hitbox is swept along the swing.
static void follow_bone(wu_world *world, wu_entity entity, bone *bone) {
    wu_entity parent = wu_parent_of(world, entity);
    wu_parent *link = wu_get(world, entity, &wu_parent_component);
    wu_vec offset;
    if (!find_offset(world, parent, bone, WU_ONE, &offset)) {
        fail_for_bone(world, entity, bone);
        return;
    }
    if (!bone->placed) find_offset(world, parent, bone, 0, &link->offset);
    const wu_transform *above = wu_get(world, parent, &wu_transform_component);
    *(wu_transform *)wu_get(world, entity, &wu_transform_component) = (wu_transform){
        wu_vec_add(above->position, offset), wu_vec_add(above->previous, link->offset)};
    link->offset = offset;
    link->mirrors = false;
    bone->placed = true;
    wu_set_turn(world, entity, wu_turn_of(world, parent));
}

// Most bones carry a weapon's hitbox, whose place counts only while it is on.
static void follow_bones(wu_world *world) {
    WU_EACH (it, world, &bone_component) {
        if (!wu_is_running(world, it.entity)) continue;
        if (wu_waits_for_window(world, it.entity)) ((bone *)it.data)->placed = false;
        else follow_bone(world, it.entity, it.data);
    }
}

void wu_review_bones(const wu_prefab *self, const wu_registry *registry, wu_problems *problems) {
    const wu_character *character = wu_part_of(self, &wu_character_component);
    const wu_list *children = wu_part_of(self, wu_lookup(registry, "component", "children"));
    for (int i = 0; children && i < children->count; i++) {
        const bone *own =
            wu_part_of(&((const wu_placement *)children->items)[i].prefab, &bone_component);
        if (own) wu_review_bone(character, own->name, own->place, problems);
    }
}

void wu_add_bone(wu_registry *registry) {
    static const wu_system system = {"bones", WU_PHASE_SENSE, follow_bones, .unpaused = true,
                                     .begin = follow_bones};
    wu_add_component(registry, &bone_component);
    wu_add_system(registry, &system);
}
