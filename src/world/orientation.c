#include "world/orientation.h"

#include "base/maths.h"
#include "world/frame.h"
#include "world/world.h"

static wu_vec angles_of(const wu_orientation *orientation) {
    return wu_vec_of(orientation->tilt, orientation->turn, orientation->roll);
}

static void hold_still(wu_world *world, wu_entity entity) {
    wu_orientation *orientation = wu_get(world, entity, &wu_orientation_component);
    orientation->previous = angles_of(orientation);
}

#define ANGLE .range = {-1e6, 1e6}, .unit = "degrees"
static const wu_field orientation_fields[] = {
    WU_FIELD(wu_orientation, turn, ANGLE, .help = "About y: at 0 it faces +z, and at 90 +x."),
    WU_FIELD(wu_orientation, tilt, ANGLE, .help = "About its own x: its front goes down."),
    WU_FIELD(wu_orientation, roll, ANGLE, .help = "About its own z."),
    WU_FIELD(wu_orientation, spin, .range = {-1e4, 1e4}, .unit = "degrees/s",
             .help = "Is added to the tilt, the turn and the roll, in that order."),
};
const wu_component wu_orientation_component = {
    {WU_STRUCT("orientation", wu_orientation, orientation_fields), .short_for = "turn",
     .help = "Which way an entity is turned in 3D. Its boxes do not turn with it."},
    .start = hold_still,
};

const wu_component wu_mounted_component = {{.name = "mounted", .size = sizeof(wu_mounted)},
                                           .derived = true};

static void spin(wu_world *world) {
    WU_EACH (it, world, &wu_orientation_component) {
        wu_orientation *orientation = it.data;
        if (!wu_is_running(world, it.entity)) continue;
        orientation->previous = angles_of(orientation);
        orientation->sag_before = orientation->sag;
        orientation->sag = orientation->sag * 3 / 4;
        wu_fixed *angles[3] = {&orientation->tilt, &orientation->turn, &orientation->roll};
        for (int axis = 0; axis < 3; axis++)
            if (orientation->spin.axis[axis])
                *angles[axis] =
                    wu_wrapped_degrees(*angles[axis] + wu_per_tick(orientation->spin.axis[axis]));
    }
}

void wu_add_orientation(wu_registry *registry) {
    static const wu_system system = {"orientation", WU_PHASE_CONTROL, spin, .unpaused = true,
                                     .essential = true};
    wu_add_component(registry, &wu_orientation_component);
    wu_add_component(registry, &wu_mounted_component);
    wu_add_system(registry, &system);
}

bool wu_is_3d(const wu_world *world) {
    return wu_environment_of(world)->up != WU_UP_IS_MINUS_Y;
}

wu_fixed wu_turn_of(const wu_world *world, wu_entity entity) {
    const wu_orientation *orientation = wu_get(world, entity, &wu_orientation_component);
    return orientation ? orientation->turn : 0;
}

void wu_set_turn(wu_world *world, wu_entity entity, wu_fixed degrees) {
    wu_orientation *orientation =
        wu_add(world, entity, &wu_orientation_component, &(wu_orientation){.turn = degrees});
    if (orientation) orientation->turn = degrees;
}

void wu_cut_to_turn(wu_world *world, wu_entity entity, wu_fixed degrees) {
    wu_set_turn(world, entity, degrees);
    wu_orientation *orientation = wu_get(world, entity, &wu_orientation_component);
    if (orientation) orientation->previous.y = degrees;
}

wu_fixed wu_wrapped_degrees(wu_fixed degrees) {
    return degrees - wu_divide_down(degrees + wu_whole(180), wu_whole(360)) * wu_whole(360);
}

wu_fixed wu_turn_toward(wu_vec way) {
    return wu_from_double(wu_atan2((double)way.x, (double)way.z) * (180 / 3.14159265358979323846));
}

wu_vec wu_turned(wu_vec vec, wu_fixed degrees) {
    if (!degrees) return vec;
    double sine = wu_sine(wu_to_double(degrees)), cosine = wu_cosine(wu_to_double(degrees));
    double x = wu_to_double(vec.x), z = wu_to_double(vec.z);
    return wu_vec_of(wu_from_double(x * cosine + z * sine), vec.y,
                     wu_from_double(z * cosine - x * sine));
}

wu_vec wu_drawn_position(const wu_frame *frame, const wu_transform *transform) {
    wu_vec at = transform->previous;
    for (int axis = 0; axis < 3; axis++)
        at.axis[axis] +=
            wu_multiply(transform->position.axis[axis] - at.axis[axis], frame->between);
    return at;
}

wu_quaternion wu_drawn_rotation(const wu_world *world, const wu_frame *frame, wu_entity entity) {
    const wu_orientation *orientation = wu_get(world, entity, &wu_orientation_component);
    if (!orientation) return WU_UNTURNED;
    wu_vec at = orientation->previous, now = angles_of(orientation);
    for (int axis = 0; axis < 3; axis++)
        at.axis[axis] +=
            wu_multiply(wu_wrapped_degrees(now.axis[axis] - at.axis[axis]), frame->between);
    return wu_rotation_of(wu_to_point(at));
}

wu_affine wu_drawn_place(const wu_world *world, const wu_frame *frame, wu_entity entity) {
    const wu_mounted *mounted = wu_get(world, entity, &wu_mounted_component);
    wu_affine place;
    if (mounted && mounted->place(world, frame, entity, &place)) return place;
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    wu_pose pose = WU_AT_REST;
    const wu_orientation *own = wu_get(world, entity, &wu_orientation_component);
    wu_vec at = wu_drawn_position(frame, transform);
    if (own) at.y -= own->sag_before + wu_multiply(own->sag - own->sag_before, frame->between);
    pose.translation = wu_from_eye(&frame->list->space, at);
    pose.rotation = wu_drawn_rotation(world, frame, entity);
    return wu_affine_of(&pose);
}
