// How an orbit camera is turned: by the player, by a lock, and by drifting after its subject.
#include "blocks/hero/orbit_camera.h"

#include "blocks/iso/iso.h"
#include "blocks/space/viewpoint.h"
#include "blocks/stock.h"
#include "blocks/story/cutscene.h"
#include "blocks/view/camera_zone.h"
#include "world/options.h"

#define PITCH .range = {-85, 85}, .unit = "degrees"
#define FIELD(...) WU_FIELD(wu_orbit_camera, __VA_ARGS__)
static const wu_field camera_fields[] = {
    WU_FIELD_OF(wu_orbit_camera, follow, &wu_target_type, .initial = "\"self\"",
                .help = "Whom it follows."),
    WU_PLAYER_FIELD(wu_orbit_camera),
    FIELD(distance, .initial = "5", .range = {0, 1000}, .unit = "m",
          .help = "How far back it is where there is room."),
    FIELD(height, .initial = "1.15", .range = {0, 1000}, .unit = "m",
          .help = "Of the point that it turns about, above the feet."),
    FIELD(rest_pitch, .initial = "18", PITCH, .help = "How far down it looks when left alone."),
    FIELD(least_pitch, .initial = "-40", PITCH, .help = "The farthest up that it can look."),
    FIELD(most_pitch, .initial = "70", PITCH, .help = "The farthest down."),
    FIELD(field_of_view, .initial = "55", .range = {10, 120}, .unit = "degrees",
          .help = "From the screen's bottom to its top."),
    FIELD(farthest, .initial = "400", .range = {1, 1e4}, .unit = "m",
          .help = "Nothing beyond is drawn."),
    FIELD(smoothing, .initial = "0.07", .range = {0, 10}, .unit = "s",
          .help = "Roughly how far it lags, and twice that up and down; 0 is rigid."),
    FIELD(return_time, .initial = "0.4", .range = {0, 10}, .unit = "s",
          .help = "Roughly how long it takes to go back out after a wall."),
    WU_FIELD_OF(wu_orbit_camera, mask, &wu_layers_type, .initial = "[\"world\"]",
                .help = "The layers whose solids it stays out of."),
    FIELD(thin, .initial = "0.75", .range = {0, 100}, .unit = "m",
          .help = "It passes through a solid that stands free and is no wider than this."),
    FIELD(
        hide_within, .initial = "0.45", .range = {0, 100}, .unit = "m",
        .help =
            "Whom it follows fades over the last metre before this, but for their shadow; 0 is never."),
    FIELD(see_through, .initial = "true",
          .help = "What hides whom it follows is seen through, where it does."),
    FIELD(look_speed, .initial = "190", .range = {0, 1e4}, .unit = "degrees/s",
          .help = "How fast a stick or a key turns it."),
    FIELD(mouse_speed, .initial = "0.15", .range = {0, 10}, .unit = "degrees",
          .help = "For each count of the mouse. At 0 the mouse stays free."),
    FIELD(
        drift, .initial = "0.7", .range = {0, 4},
        .help =
            "How strongly it comes round behind a runner, unless the mouse turned it last; 0 is never."),
    FIELD(drift_after, .initial = "0.8", .range = {0, 600}, .unit = "s",
          .help = "How long it must have been left alone for that."),
    FIELD(turn, .state = true, .range = {-1e6, 1e6}, .unit = "degrees",
          .help = "Which way it looks: at 0 along +z, and at 90 along +x."),
    FIELD(pitch, .state = true, PITCH, .help = "How far down it looks."),
    FIELD(placed, .state = true, .help = "Without this it cuts to behind whom it follows."),
    FIELD(swinging, .state = true, .help = "It is swinging round to there."),
    FIELD(looking, .state = true, .range = {-1, 1}, .help = "The stick's tilt, smoothed."),
    FIELD(unheard, .state = true, .range = {-1e7, 1e7},
          .help = "How the mouse has moved since the world last ran."),
    FIELD(left_alone, .state = true, .range = {0, 1e6}, .unit = "ticks",
          .help = "Since the player last turned it."),
    FIELD(by_mouse, .state = true, .help = "That was with the mouse."),
};
const wu_component wu_orbit_camera_component = {
    {WU_STRUCT("orbit_camera", wu_orbit_camera, camera_fields),
     .help = "Follows an entity in 3D, turns as the player looks, and stays out of walls."},
};

// So that the hero does not hide what it is locked on to.
static const wu_fixed over_the_shoulder = 26 * WU_ONE;

static wu_entity subject_of(const wu_world *world, wu_entity entity,
                            const wu_orbit_camera *camera) {
    return wu_target(world, &(wu_cast){entity, entity}, camera->follow);
}

static wu_orbit_camera *camera_of(const wu_world *world, int player) {
    if (wu_iso_subject(world).generation) return NULL; // that one is looked through
    WU_EACH (it, world, &wu_orbit_camera_component)
        if (wu_player_from_zero(((const wu_orbit_camera *)it.data)->player) == player)
            return it.data;
    return NULL;
}

wu_entity wu_orbit_subject(const wu_world *world) {
    wu_each first = {wu_pool_of(world, &wu_orbit_camera_component)};
    return wu_each_next(&first) ? subject_of(world, first.entity, first.data) : WU_NOBODY;
}

wu_fixed wu_view_turn(const wu_world *world, int player) {
    const wu_orbit_camera *camera = camera_of(world, player);
    if (camera && camera->placed && !wu_viewpoint_in_use(world).generation) return camera->turn;
    wu_eye eye = wu_steady_eye(world);
    // From straight above, the top of the screen is ahead.
    wu_point ahead = wu_cross(wu_point_of(0, 1, 0), eye.right);
    return eye.on ? wu_turn_toward(wu_from_point(ahead)) : wu_whole(180);
}

void wu_swing_camera_behind(wu_world *world, int player) {
    wu_orbit_camera *camera = camera_of(world, player);
    if (camera) camera->swinging = true;
}

bool wu_wants_mouse(const wu_world *world) {
    const wu_orbit_camera *camera = camera_of(world, 0);
    wu_entity holder = wu_input_holder(world);
    return camera && camera->mouse_speed && wu_is_3d(world) &&
           (!holder.generation || wu_get(world, holder, &wu_cutscene_component));
}

static void hear_mouse(const wu_world *world, wu_orbit_camera *camera) {
    if (camera->player > 1 || wu_input_holder(world).generation) return;
    const wu_input *input = wu_input_now(world);
    wu_vec moved = wu_vec_of(wu_whole(input->mouse_x), wu_whole(input->mouse_y), 0);
    camera->unheard = wu_within(wu_vec_add(camera->unheard, moved), wu_whole(1000000));
}

// Half of it is squared, for fine aim near the middle.
static wu_fixed tilt_of(const wu_world *world, int player, const char *less, const char *more) {
    wu_fixed tilt =
        wu_axis(world, player, wu_action_named(world, less), wu_action_named(world, more));
    return (tilt + wu_multiply(tilt, wu_abs(tilt))) / 2;
}

static void look(const wu_world *world, wu_orbit_camera *camera) {
    int player = wu_player_from_zero(camera->player);
    wu_vec tilt = wu_vec_of(tilt_of(world, player, "look_left", "look_right"),
                            tilt_of(world, player, "look_up", "look_down"), 0);
    for (int axis = 0; axis < 2; axis++)
        camera->looking.axis[axis] = wu_approach(camera->looking.axis[axis], tilt.axis[axis],
                                                 WU_ONE / (tilt.axis[axis] ? 6 : 3));
    wu_vec stick = wu_scaled(camera->looking, wu_to_double(camera->look_speed) / WU_TICK_RATE);
    wu_vec mouse = wu_scaled(camera->unheard, wu_to_double(camera->mouse_speed));
    stick.y = stick.y * 3 / 5;
    if (wu_vec_is_zero(stick) && wu_vec_is_zero(mouse)) return;
    const wu_options *options = wu_options_of(world);
    wu_vec by = wu_scaled(wu_vec_add(stick, mouse), options->look_speed);
    camera->turn -= options->invert_x ? -by.x : by.x;
    camera->pitch += options->invert_y ? -by.y : by.y;
    camera->by_mouse = wu_vec_is_zero(stick);
    camera->left_alone = 0;
    camera->swinging = false;
}

// Returns how far there was to go.
static wu_fixed ease_toward(wu_orbit_camera *camera, wu_fixed turn, int ticks) {
    wu_fixed left = wu_wrapped_degrees(turn - camera->turn);
    camera->turn += wu_clamp(left / ticks, -wu_whole(12), wu_whole(12));
    camera->pitch += (camera->rest_pitch - camera->pitch) / ticks;
    return wu_abs(left);
}

// It keeps to the shoulder that it is nearer, and is slower at close quarters, where the way to the
// other swings about.
static void frame_lock(wu_orbit_camera *camera, wu_vec way) {
    wu_fixed toward = wu_turn_toward(way);
    int side = wu_wrapped_degrees(camera->turn - toward) < 0 ? -1 : 1;
    ease_toward(camera, toward + side * over_the_shoulder, wu_vec_length(way) < WU_ONE ? 30 : 9);
    camera->looking = (wu_vec){0};
    camera->swinging = false;
}

// As on a leash: only a move across the view turns it, so running at the camera does not.
static void drift(const wu_world *world, wu_orbit_camera *camera, wu_entity target) {
    const wu_body *body = wu_get(world, target, &wu_body_component);
    int64_t alone = camera->left_alone - wu_ticks(camera->drift_after);
    if (!body || !camera->drift || camera->by_mouse || alone <= 0) return;
    wu_vec seen = wu_within(wu_turned(wu_level(body->velocity), -camera->turn), wu_whole(8));
    double strength = wu_to_double(camera->drift) * (double)wu_min(alone, 30) / 30;
    // A radian a second is near enough to a degree a tick.
    camera->turn += (wu_fixed)((double)seen.x * strength / (wu_to_double(camera->distance) + 1));
    camera->pitch += (wu_fixed)((double)(camera->rest_pitch - camera->pitch) * strength *
                                wu_to_double(wu_vec_length(seen)) / 400);
}

static void turn_camera(const wu_world *world, wu_orbit_camera *camera, wu_entity target) {
    wu_entity locked = wu_locked_target(world, target);
    camera->left_alone += camera->left_alone < 1000000;
    if (locked.generation) {
        frame_lock(camera, wu_level(wu_way_between(world, target, locked)));
    } else {
        look(world, camera);
        if (camera->swinging)
            camera->swinging = ease_toward(camera, wu_turn_of(world, target), 5) > WU_ONE;
        else drift(world, camera, target);
    }
    camera->unheard = (wu_vec){0};
    camera->turn = wu_wrapped_degrees(camera->turn);
    camera->pitch = wu_clamp(camera->pitch, camera->least_pitch, camera->most_pitch);
}

static void place_at(wu_orbit_camera *camera, wu_fixed turn) {
    if (camera->placed) return;
    camera->turn = turn;
    camera->pitch = camera->rest_pitch;
    camera->placed = true;
}

static void follow(wu_world *world, wu_entity entity, wu_orbit_camera *camera) {
    wu_entity target = subject_of(world, entity, camera);
    const wu_transform *seen = wu_get(world, target, &wu_transform_component);
    camera->before = camera->now;
    if (!seen) return;
    bool cut = !camera->placed || !camera->target.generation ||
               (wu_same(target, camera->target) &&
                !wu_vec_is_zero(wu_vec_subtract(seen->previous, camera->last_seen)));
    // In its first tick the player may have steered already, by the view of the frame before.
    const wu_orientation *turned = wu_get(world, target, &wu_orientation_component);
    place_at(camera,
             turned && !camera->target.generation ? turned->previous.y : wu_turn_of(world, target));
    turn_camera(world, camera, target);
    if (wu_same(target, wu_orbit_subject(world))) wu_ease_zones(world, target, cut);
    wu_pose_orbit(world, wu_physics_now(world), camera, target, cut);
    camera->last_seen = seen->position;
    camera->target = target;
}

static void move_cameras(wu_world *world) {
    WU_EACH (it, world, &wu_orbit_camera_component) {
        if (!wu_is_3d(world)) return;
        hear_mouse(world, it.data);
        if (wu_world_runs(world)) follow(world, it.entity, it.data);
    }
}

// A frame may come before the first tick, and drawing cannot make the collision space.
static void find_walls(wu_world *world) {
    if (wu_pool_of(world, &wu_orbit_camera_component)->count) wu_physics_now(world);
}

// A camera is not placed for good until its first tick, since a save may yet move its subject.
static void aim(const wu_world *world, wu_frame *frame) {
    wu_each first = {wu_pool_of(world, &wu_orbit_camera_component)};
    if (!wu_each_next(&first) || !wu_is_3d(world)) return;
    wu_orbit_camera camera = *(const wu_orbit_camera *)first.data;
    if (!camera.target.generation) {
        camera.target = subject_of(world, first.entity, &camera);
        if (!wu_alive(world, camera.target)) return;
        place_at(&camera, wu_turn_of(world, camera.target));
        wu_pose_orbit(world, wu_get(world, wu_scene_entity(world), &wu_physics_component), &camera,
                      camera.target, true);
    }
    wu_aim_orbit(world, &camera, frame);
}

void wu_add_orbit_camera(wu_registry *registry) {
    static const wu_system system = {
        "orbit_cameras",      WU_PHASE_CAMERA,  move_cameras,       aim,
        .resume = find_walls, .unpaused = true, .begin = find_walls};
    wu_add_component(registry, &wu_orbit_camera_component);
    wu_add_system(registry, &system);
}
