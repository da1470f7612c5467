// Where living entities are in the game's picture.
#include "editor/play/inside.h"

#include "blocks/characters/character.h"
#include "blocks/space/model.h"
#include "blocks/view/sprite.h"
#include "windup/physics.h"
#include "world/orientation.h"

static void add_corners(wu_extent *extent, const wu_extent *box) {
    wu_extend(extent, box->min);
    wu_extend(extent, box->max);
}

// From its position: what is drawn of it, or else its box.
static wu_extent extent_of(const wu_world *world, wu_entity entity, wu_vec position) {
    wu_extent extent = WU_NO_EXTENT;
    const wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    const wu_shown_model *model = wu_get(world, entity, &wu_model_component);
    const wu_character *character = wu_get(world, entity, &wu_character_component);
    wu_box box;
    if (sprite && sprite->frame && !wu_is_3d(world)) {
        wu_quad quad = wu_sprite_quad(sprite, 0, 0);
        for (int i = 0; i < 4; i++) {
            float across = (float)(i & 1), down = (float)(i >> 1);
            wu_extend(&extent,
                      wu_point_of(quad.x + across * quad.across_x + down * quad.down_x,
                                  quad.y + across * quad.across_y + down * quad.down_y, 0));
        }
    } else if (wu_box_of(world, entity, &box)) {
        wu_extend(&extent, wu_to_point(wu_vec_subtract(box.min, position)));
        wu_extend(&extent, wu_to_point(wu_vec_subtract(box.max, position)));
    } else if (model && model->model &&
               !wu_is_empty_extent(&((const wu_model *)model->model->data)->extent)) {
        add_corners(&extent, &((const wu_model *)model->model->data)->extent);
    } else if (character) {
        float scale = (float)wu_to_double(character->scale);
        wu_extend(&extent, wu_point_times(wu_point_of(-0.3F, 0, -0.3F), scale));
        wu_extend(&extent, wu_point_times(wu_point_of(0.3F, 1.2F, 0.3F), scale));
    }
    return extent;
}

static bool share_of_screen(const wu_frame *frame, wu_rect size, wu_vec position, wu_point offset,
                            wu_pair *shares) {
    const wu_eye *eye = &frame->outlook.eye;
    if (eye->on)
        return wu_project_place(
            eye, (float)size.width / (float)size.height,
            wu_point_add(wu_to_point(wu_vec_subtract(position, eye->position)), offset), shares);
    double x = wu_to_double(position.x - wu_whole(frame->left)) + offset.x - frame->inset.x;
    double y = wu_to_double(position.y - wu_whole(frame->top)) + offset.y - frame->inset.y;
    *shares =
        (wu_pair){(float)(x * frame->zoom / size.width), (float)(y * frame->zoom / size.height)};
    return true;
}

bool play_box_on_screen(const wu_frame *frame, const wu_world *world, wu_entity entity,
                        gui_box screen, gui_box *box) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (!transform) return false;
    wu_extent own = extent_of(world, entity, transform->position), seen = WU_NO_EXTENT;
    if (wu_is_empty_extent(&own)) return false;
    for (int corner = 0; corner < 8; corner++) {
        wu_point offset;
        wu_pair shares;
        for (int axis = 0; axis < 3; axis++)
            offset.axis[axis] = (corner >> axis & 1 ? own.max : own.min).axis[axis];
        if (!share_of_screen(frame, wu_screen(world), wu_drawn_position(frame, transform), offset,
                             &shares))
            return false;
        wu_extend(&seen, wu_point_of(shares.x * screen.width, shares.y * screen.height, 0));
    }
    *box = (gui_box){screen.x + seen.min.x, screen.y + seen.min.y, seen.max.x - seen.min.x,
                     seen.max.y - seen.min.y};
    return true;
}

// The smallest wins, so that a zone does not hide what stands in it. In 3D, so does the nearest.
wu_entity play_pick(const wu_frame *frame, const wu_world *world, gui_box screen, wu_pair at) {
    wu_entity best = WU_NOBODY;
    double least = HUGE_VAL;
    WU_EACH (it, world, &wu_transform_component) {
        gui_box box;
        if (!play_box_on_screen(frame, world, it.entity, screen, &box) || !gui_is_in(box, at))
            continue;
        wu_vec way =
            wu_vec_subtract(((const wu_transform *)it.data)->position, frame->outlook.eye.position);
        const wu_eye *eye = &frame->outlook.eye;
        double far = eye->on ? wu_point_length(wu_to_point(way)) : 1;
        if (eye->span > 0) far = wu_dot(wu_to_point(way), eye->forward) - eye->nearest;
        double size = (double)box.width * box.height * pow(far, 4);
        if (size < least) least = size, best = it.entity;
    }
    return best;
}
