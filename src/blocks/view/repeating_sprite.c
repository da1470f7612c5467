// One picture, repeated over a rectangle: a fence, a wall or a pool is then one entity.
#include "blocks/stock.h"
#include "blocks/view/clip_mask.h"
#include "blocks/view/sprite.h"
#include "world/looks.h"
#include "world/world.h"

#include <math.h>

typedef struct {
    const wu_asset *sheet;
    wu_name clip;
    wu_vec size, offset;
    wu_color tint;
    int32_t depth;
    bool visible;
} repeating;

static void check_repeating(wu_reader *reader, const wu_node *node, void *value) {
    const repeating *own = value;
    wu_node clip = wu_member(node, "clip");
    if (own->sheet && own->clip) wu_expect_clip(reader, &clip, own->sheet, own->clip);
}

static const wu_field repeating_fields[] = {
    WU_FIELD_OF(repeating, sheet, &wu_sheet_asset_type,
                .help = "An image, a .sheet.json or a .pixels.json."),
    WU_FIELD(repeating, clip, .help = "A frame, or a clip to loop; else the first frame."),
    WU_FIELD(repeating, size, .initial = "[16, 16]", .range = {0, 1e6}, .unit = "px",
             .fitted = true, .help = "What it covers. The last column and row are cut to fit."),
    WU_FIELD(repeating, offset, .range = {-1e6, 1e6}, .unit = "px",
             .help = "From the entity to the middle of the rectangle's base."),
    WU_FIELD(repeating, tint, .initial = "\"#fff\"", .help = "Multiplies its colours and alpha."),
    WU_FIELD(repeating, depth, .help = "Higher is in front."),
    WU_FIELD(repeating, visible, .initial = "true", .help = "Whether it is drawn."),
};
static const wu_component repeating_component = {
    {WU_STRUCT("repeating_sprite", repeating, repeating_fields), .check = check_repeating,
     .help = "Fills a rectangle with copies of one picture, from its top left corner."},
};

static wu_rect picture_now(const repeating *own, double milliseconds) {
    const wu_sheet *sheet = own->sheet->data;
    const wu_clip *clip = own->clip ? wu_clip_named(sheet, own->clip) : NULL;
    if (!clip) return sheet->frames[0].source;
    wu_fixed length = wu_max(clip->steps[clip->step_count - 1].ends, 1);
    wu_fixed time = wu_from_double(milliseconds / 1000) % length;
    int step = 0;
    while (step < clip->step_count - 1 && time >= clip->steps[step].ends) step++;
    return sheet->frames[clip->steps[step].frame].source;
}

// Only the copies that are in view are gone through.
static void draw_copies(wu_draw_list *list, const wu_draw_style *style, const repeating *own,
                        wu_rect source, int64_t left, int64_t top) {
    int64_t width = wu_round(own->size.x), height = wu_round(own->size.y);
    if (source.width <= 0 || source.height <= 0) return;
    for (int64_t y = wu_max(-top, 0) / source.height * source.height;
         y < wu_min(height, list->height - top); y += source.height)
        for (int64_t x = wu_max(-left, 0) / source.width * source.width;
             x < wu_min(width, list->width - left); x += source.width) {
            uint16_t across = (uint16_t)wu_min(source.width, width - x);
            uint16_t down = (uint16_t)wu_min(source.height, height - y);
            *wu_draw_quad(list, style) = (wu_quad){
                .x = (float)(left + x),
                .y = (float)(top + y),
                .across_x = across,
                .down_y = down,
                .left = (uint16_t)source.x,
                .top = (uint16_t)source.y,
                .width = across,
                .height = down,
                .color = own->tint,
            };
        }
}

static void draw_repeating(const wu_world *world, wu_frame *frame) {
    WU_EACH (it, world, &repeating_component) {
        const repeating *own = it.data;
        if (!own->visible || !own->sheet || wu_get(world, it.entity, &wu_blinked_component))
            continue;
        wu_pair places[2];
        for (int i = 0, count = wu_begin_entity(world, frame, it.entity, true, places); i < count;
             i++) {
            wu_draw_style style = {&((const wu_sheet *)own->sheet->data)->image, own->depth,
                                   wu_environment_of(world)->sort_by_y ? places[i].y : 0};
            wu_dress(world, it.entity, frame->list, &style);
            draw_copies(frame->list, &style, own, picture_now(own, frame->milliseconds),
                        llroundf(places[i].x) + wu_floor(own->offset.x - own->size.x / 2),
                        llroundf(places[i].y) + wu_floor(own->offset.y - own->size.y));
        }
    }
}

void wu_add_repeating_sprite(wu_registry *registry) {
    static const wu_system system = {"repeating_sprites", WU_PHASE_ANIMATE, .draw = draw_repeating};
    wu_add_component(registry, &repeating_component);
    wu_add_system(registry, &system);
}
