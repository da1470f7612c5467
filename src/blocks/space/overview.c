// A 3D scene with no camera is seen from above: its player if it has one, or else all of it.
#include "blocks/space/model.h"
#include "blocks/stock.h"
#include "world/orientation.h"
#include "world/world.h"

#include <math.h>

static wu_extent extent_of_models(const wu_world *world) {
    wu_extent whole = WU_NO_EXTENT;
    WU_EACH (it, world, &wu_model_component) {
        const wu_shown_model *shown = it.data;
        if (!shown->model || !shown->visible) continue;
        const wu_extent *own = &((const wu_model *)shown->model->data)->extent;
        if (wu_is_empty_extent(own)) continue;
        const wu_transform *transform = wu_get(world, it.entity, &wu_transform_component);
        wu_affine place =
            wu_affine_of(&(wu_pose){wu_to_point(wu_vec_add(transform->position, shown->offset)),
                                    WU_UNTURNED, wu_to_point(shown->scale)});
        wu_extent moved = wu_extent_by(&place, own);
        wu_join_extents(&whole, &moved);
    }
    return whole;
}

static void aim(const wu_world *world, wu_frame *frame) {
    wu_eye *eye = &frame->outlook.eye;
    if (eye->on || !wu_is_3d(world)) return;
    const wu_transform *player = wu_get(world, wu_find(world, "player"), &wu_transform_component);
    wu_extent whole = player ? WU_NO_EXTENT : extent_of_models(world);
    wu_vec middle = player ? wu_drawn_position(frame, player) : (wu_vec){0};
    float distance = 10;
    if (!wu_is_empty_extent(&whole)) {
        middle = wu_from_point(wu_point_mix(whole.min, whole.max, 0.5f));
        distance = fmaxf(1.15f * wu_point_length(wu_point_subtract(whole.max, whole.min)), 1);
    }
    wu_point forward = wu_unit(wu_point_of(player ? 0 : -0.45f, -0.55f, -1));
    wu_aim_eye(eye, wu_vec_subtract(middle, wu_from_point(wu_point_times(forward, distance))),
               forward, eye->field_of_view);
    eye->farthest = fmaxf(eye->farthest, 2 * distance);
}

void wu_add_overview(wu_registry *registry) {
    static const wu_system system = {"overview", WU_PHASE_CAMERA, .aim = aim};
    wu_add_system(registry, &system);
}
