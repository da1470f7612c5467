// Something to talk to, read or open. Of those that a player is near and facing, the nearest shows
// its prompt and hears the button.
#include "blocks/story/interactable.h"

#include "blocks/steering/facing.h"
#include "blocks/stock.h"
#include "blocks/view/projection.h"
#include "blocks/view/sprite.h"
#include "collide/box.h"
#include "logic/texts.h"
#include "world/draw_shapes.h"
#include "world/frame.h"
#include "world/hearing.h"
#include "world/lens.h"

#include <stdlib.h>

const char wu_interacted_event[] = "interacted";

typedef struct {
    wu_fixed reach;
    bool needs_facing, enabled, offered;
    int32_t action, player, depth;
    wu_name who, prompt;
    wu_variant test;
    wu_pair prompt_offset;
} interactable;

static const wu_field interactable_fields[] = {
    WU_FIELD(interactable, reach, .initial = "10", .in_3d = "0.8", .range = {0, 1e6}, .unit = "px",
             .help = "The widest gap between its box and the player's."),
    WU_FIELD(interactable, needs_facing, .initial = "true",
             .help = "The player must look toward it, or overlap it."),
    WU_FIELD(interactable, enabled, .initial = "true", .help = "Whether it can be used."),
    WU_FIELD_OF(interactable, test, &wu_condition_type,
                .help = "It can be used only while this holds; the player is \"other\"."),
    WU_FIELD_OF(interactable, action, &wu_input_action_type, .initial = "\"confirm\"",
                .help = "The input action that uses it."),
    WU_FIELD_OF(interactable, prompt, &wu_text_type, .help = "Shown after the action's button."),
    WU_FIELD(interactable, prompt_offset, .unit = "px", .help = "From just above it."),
    WU_FIELD(interactable, depth, .initial = "100", .help = "Of the prompt; higher is in front."),
    WU_FIELD_OF(interactable, who, &wu_target_type, .initial = "\"player\"",
                .help = "The entity that can use it."),
    WU_FIELD(interactable, player, .initial = "1", .range = {1, WU_PLAYERS}, .at_most = "players",
             .help = "Whose input it hears."),
    WU_FIELD(interactable, offered, .state = true, .help = "It is the one that would be used now."),
};
static const wu_component interactable_component = {
    {WU_STRUCT("interactable", interactable, interactable_fields), .short_for = "prompt",
     .help = "Shows a prompt while the player is near and facing it, and raises \"interacted\"."},
};

static wu_box box_or_point(const wu_world *world, wu_entity entity) {
    wu_box box;
    if (!wu_box_of(world, entity, &box)) box.min = box.max = wu_middle_of(world, entity);
    return box;
}

// Boxes that touch lie to a side of each other; a point on a box's edge lies in it.
static bool is_within_reach(const wu_world *world, wu_entity entity, const interactable *thing,
                            wu_entity who) {
    wu_box own = box_or_point(world, who), other = box_or_point(world, entity);
    wu_vec gap = {0}, facing = wu_nearest_of_eight(wu_facing_of(world, who));
    int toward = 0, sides = 0;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed after = other.min.axis[axis] - own.max.axis[axis];
        wu_fixed before = own.min.axis[axis] - other.max.axis[axis];
        gap.axis[axis] = wu_max(wu_max(after, before), 0);
        if (gap.axis[axis] > thing->reach) return false;
        bool is_thin = !wu_box_side(&other, axis) || !wu_box_side(&own, axis);
        int side = (after >= is_thin) - (before >= is_thin);
        if (axis == WU_Y && wu_is_3d(world)) continue; // nobody looks up or down there
        toward += side * wu_sign(facing.axis[axis]);
        sides += side != 0;
    }
    return wu_vec_length(gap) <= thing->reach && (!thing->needs_facing || !sides || toward > 0);
}

typedef struct {
    wu_entity entity, who;
    wu_fixed distance;
} offer;

static void consider(wu_world *world, wu_entity entity, interactable thing, offer *nearest) {
    wu_entity who = wu_target(world, &(wu_cast){entity, entity}, thing.who);
    if (!thing.enabled || !wu_alive(world, who) || !is_within_reach(world, entity, &thing, who))
        return;
    wu_fixed distance = wu_vec_length(wu_way_between(world, who, entity));
    if ((!nearest->entity.generation || distance < nearest->distance) &&
        wu_holds(world, &(wu_cast){entity, entity, who}, thing.test))
        *nearest = (offer){entity, who, distance};
}

// It comes before the controllers, so that a button that also jumps does not.
static void offer_nearest(wu_world *world) {
    offer nearest[WU_PLAYERS] = {0};
    WU_EACH (it, world, &interactable_component) {
        interactable *thing = it.data;
        thing->offered = false;
        if (!wu_input_holder(world).generation)
            consider(world, it.entity, *thing,
                     &nearest[wu_clamp(thing->player, 1, WU_PLAYERS) - 1]);
    }
    for (int player = 0; player < WU_PLAYERS; player++) {
        if (!nearest[player].entity.generation) continue;
        interactable *thing = wu_get(world, nearest[player].entity, &interactable_component);
        if (!thing) continue;
        thing->offered = !wu_pressed(world, player, thing->action);
        if (thing->offered) continue;
        wu_use_up_presses(world, player);
        wu_emit(world, wu_interacted_event, nearest[player].entity, nearest[player].who);
    }
}

// How far above its place an entity's picture or box ends.
static float height_of(const wu_world *world, wu_entity entity, const wu_transform *transform) {
    const wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    if (sprite && sprite->frame) return -wu_sprite_quad(sprite, 0, 0).y;
    return (float)wu_floor(transform->position.y - box_or_point(world, entity).min.y);
}

// In 3D it is no higher than a head, since the top of a door may be far out of the picture.
static bool find_prompt_place(const wu_world *world, const wu_frame *frame, wu_entity entity,
                              wu_pair offset, wu_pair *at) {
    const wu_transform *transform = wu_get(world, entity, &wu_transform_component);
    if (!frame->outlook.eye.on) {
        *at = wu_screen_place(frame, transform);
        at->y -= height_of(world, entity, transform);
        *at = wu_zoomed(frame->list, (wu_pair){at->x + offset.x, at->y + offset.y});
        return true;
    }
    wu_box box = box_or_point(world, entity);
    wu_vec top = wu_middle_of_box(&box);
    top.y = wu_min(box.max.y + WU_ONE / 8, box.min.y + WU_ONE * 7 / 4);
    wu_vec lag = wu_vec_subtract(wu_drawn_position(frame, transform), transform->position);
    if (!wu_pixel_in_3d(world, &frame->outlook.eye, wu_vec_add(top, lag), at)) return false;
    *at = (wu_pair){at->x + offset.x, at->y + offset.y};
    return true;
}

void wu_draw_use_prompt(const wu_world *world, wu_frame *frame, wu_entity entity,
                        wu_use_prompt prompt) {
    wu_pair at;
    if (!find_prompt_place(world, frame, entity, prompt.offset, &at)) return;
    wu_draw_in_world(frame->list, false);
    char button[96];
    snprintf(button, sizeof button, "{prompt:%s}%s",
             wu_word_at(wu_world_registry(world), "input action", prompt.action),
             prompt.text ? " " : "");
    wu_buffer markup = {0};
    wu_text_markup(world, entity, button, &markup);
    wu_text_markup(world, entity, prompt.text, &markup);
    wu_text_style text = wu_text_style_for(world, NULL);
    text.outline = (wu_color){0, 0, 0, 255};
    text.scale = (int)wu_max(frame->list->height / 240, 1);
    text.milliseconds = frame->milliseconds;
    wu_text_size size = wu_measure_text(&text, markup.bytes);
    int64_t x = wu_nearest_pixel(at.x) - size.width / 2, y = wu_nearest_pixel(at.y);
    wu_draw_text(frame->list, &(wu_draw_style){.depth = prompt.depth}, &text,
                 (float)wu_clamp(x, 1, frame->list->width - size.width - 1),
                 (float)wu_max(y - size.height - 2, 1), markup.bytes);
    free(markup.bytes);
}

static void draw_prompts(const wu_world *world, wu_frame *frame) {
    WU_EACH (it, world, &interactable_component) {
        const interactable *thing = it.data;
        if (thing->offered && !wu_input_holder(world).generation)
            wu_draw_use_prompt(
                world, frame, it.entity,
                (wu_use_prompt){thing->action, thing->prompt, thing->prompt_offset, thing->depth});
    }
}

void wu_add_interactable(wu_registry *registry) {
    static const wu_system system = {"interactables", WU_PHASE_CONTROL, offer_nearest,
                                     .draw = draw_prompts};
    wu_add_component(registry, &interactable_component);
    wu_add_system(registry, &system);
    wu_add_event(registry, wu_interacted_event, "The other party has used it.");
}
