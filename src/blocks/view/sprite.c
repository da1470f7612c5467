#include "blocks/view/sprite.h"

#include "base/maths.h"
#include "blocks/stock.h"
#include "blocks/view/clip_mask.h"
#include "blocks/view/overlay.h"
#include "collide/box.h"
#include "world/frame.h"
#include "world/looks.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>

static void check_sprite(wu_reader *reader, const wu_node *node, void *value) {
    const wu_sprite *sprite = value;
    wu_node clip = wu_member(node, "clip");
    if (sprite->sheet && sprite->clip) wu_expect_clip(reader, &clip, sprite->sheet, sprite->clip);
}

static const wu_field sprite_fields[] = {
    WU_FIELD_OF(wu_sprite, sheet, &wu_sheet_asset_type,
                .help = "An image, a .sheet.json or a .pixels.json."),
    WU_FIELD(wu_sprite, clip, .help = "A clip or frame of the sheet; else its first frame."),
    WU_FIELD(wu_sprite, offset, .unit = "px", .help = "From the entity to the frame's pivot."),
    WU_FIELD(wu_sprite, scale, .initial = "[1, 1]", .help = "About the pivot."),
    WU_FIELD(wu_sprite, degrees, .help = "Turns it clockwise about the pivot."),
    WU_FIELD(wu_sprite, flip_x, .help = "Mirrors it from left to right."),
    WU_FIELD(wu_sprite, flip_y, .help = "Turns it upside down, where it stands."),
    WU_FIELD(wu_sprite, tint, .initial = "\"#fff\"", .help = "Multiplies its colours and alpha."),
    WU_FIELD(wu_sprite, additive, .help = "Adds its light to what is behind it."),
    WU_FIELD(wu_sprite, depth, .help = "Higher is in front."),
    WU_FIELD(wu_sprite, visible, .initial = "true",
             .help = "A hidden sprite still plays its clip."),
};
const wu_component wu_sprite_component = {
    {WU_STRUCT("sprite", wu_sprite, sprite_fields), .check = check_sprite,
     .help = "Shows a frame or plays a clip of a sheet."},
    .start = wu_follow_clip,
    .changed = wu_follow_clip,
};

// Turns an upright quad about the origin.
static wu_quad turned(wu_quad upright, float degrees) {
    float sine = (float)wu_sine(degrees), cosine = (float)wu_cosine(degrees);
    wu_quad quad = upright;
    quad.x = upright.x * cosine - upright.y * sine;
    quad.y = upright.x * sine + upright.y * cosine;
    quad.across_x = upright.across_x * cosine;
    quad.across_y = upright.across_x * sine;
    quad.down_x = -upright.down_y * sine;
    quad.down_y = upright.down_y * cosine;
    return quad;
}

const wu_component wu_blinked_component = {{"blinked", .kind = &wu_struct_kind, .size = 1},
                                           .derived = true};

// A frame of odd width has no middle to mirror about, so with the usual pivot it is mirrored within
// its own box, and does not hop by a pixel as it turns round.
WU_HOT wu_quad quad_of(const wu_sprite *sprite, float x, float y) {
    const wu_sheet_frame *frame = sprite->frame;
    wu_rect source = frame->source;
    float width = (float)source.width * sprite->scale.x,
          height = (float)source.height * sprite->scale.y;
    float left = (float)-frame->pivot_x * sprite->scale.x,
          top = (float)-frame->pivot_y * sprite->scale.y;
    if (sprite->flip_x) {
        bool centred = frame->pivot_x == source.width / 2;
        left = centred ? left + width : -left;
        width = -width;
    }
    if (sprite->flip_y) top += height, height = -height;
    wu_quad quad = {
        .x = left,
        .y = top,
        .across_x = width,
        .down_y = height,
        .left = (uint16_t)source.x,
        .top = (uint16_t)source.y,
        .width = (uint16_t)source.width,
        .height = (uint16_t)source.height,
        .color = sprite->tint,
    };
    if (sprite->degrees != 0) quad = turned(quad, sprite->degrees);
    quad.x += x + sprite->offset.x;
    quad.y += y + sprite->offset.y;
    return quad;
}

WU_HOT bool may_be_seen(const wu_quad *quad, float width, float height) {
    float reach_x = fabsf(quad->across_x) + fabsf(quad->down_x);
    float reach_y = fabsf(quad->across_y) + fabsf(quad->down_y);
    return quad->x > -reach_x && quad->x < width + reach_x && quad->y > -reach_y &&
           quad->y < height + reach_y;
}

wu_quad wu_sprite_quad(const wu_sprite *sprite, float x, float y) {
    return quad_of(sprite, x, y);
}

// It is compiled twice, so that a frame without effects or overlays does not ask about them for
// each sprite.
WU_HOT void draw_one(const wu_world *world, wu_draw_list *list, const wu_overlays *overlays,
                     wu_entity entity, const wu_sprite *sprite, wu_pair at, bool sort_by_y,
                     wu_pair room) {
    wu_quad quad = quad_of(sprite, at.x, at.y);
    wu_draw_style style = {&((const wu_sheet *)sprite->sheet->data)->image, sprite->depth,
                           sort_by_y ? at.y : 0, sprite->additive};
    if (overlays && overlays->count && wu_draw_overlaid(world, list, overlays, entity, at, style))
        return;
    if (!may_be_seen(&quad, room.x, room.y)) return;
    if (overlays) wu_dress(world, entity, list, &style);
    *wu_draw_quad(list, &style) = quad;
}

WU_HOT void draw_each(const wu_world *world, wu_frame *frame, const wu_overlays *overlays,
                      bool masked) {
    const wu_pool *transforms = wu_pool_of(world, &wu_transform_component);
    const wu_pool *blinked = wu_pool_of(world, &wu_blinked_component);
    bool sort_by_y = wu_environment_of(world)->sort_by_y;
    wu_pair room = {(float)frame->list->width, (float)frame->list->height};
    WU_EACH (it, world, &wu_sprite_component) {
        const wu_sprite *sprite = it.data;
        if (!sprite->visible || !sprite->frame || wu_pool_get(blinked, it.entity)) continue;
        if (!masked) {
            wu_pair at = wu_screen_place(frame, wu_pool_get(transforms, it.entity));
            draw_one(world, frame->list, overlays, it.entity, sprite, at, sort_by_y, room);
            continue;
        }
        wu_pair places[2];
        for (int i = 0, count = wu_begin_entity(world, frame, it.entity, true, places); i < count;
             i++)
            draw_one(world, frame->list, overlays, it.entity, sprite, places[i], sort_by_y, room);
    }
}

static void draw_sprites(const wu_world *world, wu_frame *frame) {
    wu_overlays overlays = wu_gather_overlays(world);
    bool masked = wu_any_masks_or_twins(world);
    if (frame->list->effects.on || overlays.count || masked)
        draw_each(world, frame, &overlays, masked);
    else draw_each(world, frame, NULL, false);
    free(overlays.items);
}

void wu_draw_sprite_of(const wu_world *world, wu_frame *frame, wu_entity entity, wu_pair offset,
                       const int32_t *depth) {
    const wu_sprite *own = wu_get(world, entity, &wu_sprite_component);
    if (!own || !own->frame || wu_get(world, entity, &wu_blinked_component)) return;
    wu_sprite sprite = *own;
    if (depth) sprite.depth = *depth;
    wu_overlays overlays = wu_gather_overlays(world);
    wu_pair at = wu_screen_place(frame, wu_get(world, entity, &wu_transform_component));
    draw_one(world, frame->list, &overlays, entity, &sprite,
             (wu_pair){at.x + offset.x, at.y + offset.y}, wu_environment_of(world)->sort_by_y,
             (wu_pair){(float)frame->list->width, (float)frame->list->height});
    free(overlays.items);
}

void wu_add_sprite(wu_registry *registry) {
    static const wu_system system = {"sprites", WU_PHASE_ANIMATE, .draw = draw_sprites};
    wu_add_component(registry, &wu_sprite_component);
    wu_add_component(registry, &wu_blinked_component);
    wu_add_system(registry, &system);
}
