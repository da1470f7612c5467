// A drop shadow darkens what lies under an entity. Where several overlap, only the darkest counts.
#include "blocks/space/blob.h"
#include "blocks/stock.h"
#include "blocks/view/clip_mask.h"
#include "blocks/view/overlay.h"
#include "blocks/view/sprite.h"
#include "world/draw_shapes.h"
#include "world/frame.h"
#include "world/orientation.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    int32_t form, shades, depth;
    wu_pair size, offset;
    float height, lean, opacity, radius, reach;
    wu_fixed ground;
    bool flat, visible;
} shadow;

enum { ELLIPSE, SILHOUETTE };
static const wu_type form_type = {WU_ENUM("ellipse", "silhouette")};

static const wu_field shadow_fields[] = {
    WU_FIELD_OF(shadow, form, &form_type, .help = "A silhouette is that of the entity's sprite."),
    WU_FIELD(
        shadow, size, .initial = "[12, 4]", .in_3d = "0", .uniform = true, .range = {0, 1e4},
        .unit = "px",
        .help =
            "Of an ellipse, whose middle is at the entity. In 3D it is along x and z, and fits the entity's box at 0."),
    WU_FIELD(shadow, offset, .range = {-1e6, 1e6}, .unit = "px", .help = "Moves it."),
    WU_FIELD(shadow, height, .initial = "1", .range = {-16, 16},
             .help = "Multiplies a silhouette's; below 0 it falls down the screen."),
    WU_FIELD(shadow, lean, .range = {-16, 16},
             .help = "How far right a silhouette goes for each pixel of the sprite's height."),
    WU_FIELD(shadow, shades, .initial = "1", .range = {0, WU_MOST_SHADES - 1},
             .help = "With palettes: how many shades darker it makes things."),
    WU_FIELD(shadow, opacity, .initial = "0.35", .range = {0, 1},
             .help = "In full colour: how much darker."),
    WU_FIELD(shadow, depth, .help = "It falls on all that is below this depth."),
    WU_FIELD(shadow, radius, .range = {0, 1e4}, .unit = "m",
             .help = "In 3D: that of the thing which casts it, in place of a size."),
    WU_FIELD(shadow, reach, .initial = "16", .range = {0.25, 1e4}, .unit = "m",
             .help =
                 "In 3D: it shrinks and pales as the entity rises, and is gone at this height."),
    WU_FIELD(shadow, flat,
             .help =
                 "In 3D: it lies on a level floor and looks for no solid, so thousands are cheap."),
    WU_FIELD(shadow, ground, .range = {-1e7, 1e7}, .unit = "m", .help = "The y of that floor."),
    WU_FIELD(shadow, visible, .initial = "true",
             .help = "Whether it is drawn. Switch it off for what glows."),
};
static const wu_component shadow_component = {
    {WU_STRUCT("shadow", shadow, shadow_fields), .help = "Darkens the ground under an entity."},
};

static void find_footings(wu_world *world) {
    if (!wu_pool_of(world, &shadow_component)->count || !wu_is_3d(world)) return;
    WU_EACH (it, world, &shadow_component) {
        const shadow *own = it.data;
        if (own->visible && !own->flat) wu_find_footing(world, it.entity, own->reach);
    }
}

static void draw_blobs(const wu_world *world, wu_frame *frame) {
    WU_EACH (it, world, &shadow_component) {
        const shadow *own = it.data;
        if (!own->visible || wu_is_hidden(world, it.entity)) continue;
        wu_draw_blob(world, frame, it.entity,
                     &(wu_blob){own->size, own->offset, own->radius, own->reach, own->opacity,
                                own->flat, own->ground});
    }
}

static void draw_shadows(const wu_world *world, wu_frame *frame) {
    wu_draw_list *list = frame->list;
    if (!wu_pool_of(world, &shadow_component)->count) return;
    if (list->space.eye.on) {
        draw_blobs(world, frame);
        return;
    }
    wu_overlays overlays = wu_gather_overlays(world);
    WU_EACH (it, world, &shadow_component) {
        const shadow *shadow = it.data;
        if (!shadow->visible || wu_is_hidden(world, it.entity)) continue;
        list->effects.on = true;
        long strength =
            list->effects.palette_count ? shadow->shades : lroundf(shadow->opacity * 100);
        wu_draw_style style = {.depth = shadow->depth,
                               .order = -INFINITY,
                               .look = {.blend = WU_BLEND_SHADOW, .shade = (int8_t)strength}};
        wu_pair places[2];
        for (int i = 0, count = wu_begin_entity(world, frame, it.entity, true, places); i < count;
             i++) {
            wu_pair at = {places[i].x + shadow->offset.x, places[i].y + shadow->offset.y};
            if (shadow->form == SILHOUETTE)
                wu_draw_cast(world, list, &overlays, it.entity,
                             (wu_casting){at, shadow->height, shadow->lean}, style);
            else
                wu_draw_ellipse(list, &style, at.x - shadow->size.x / 2, at.y - shadow->size.y / 2,
                                shadow->size.x, shadow->size.y, 0, WU_WHITE);
        }
    }
    free(overlays.items);
}

void wu_add_shadow(wu_registry *registry) {
    static const wu_system system = {"shadows", WU_PHASE_CONTROL, .draw = draw_shadows};
    wu_add_component(registry, &shadow_component);
    static const wu_system footings = {"footings", WU_PHASE_CAMERA, find_footings, .unpaused = true,
                                       .begin = find_footings};
    wu_add_component(registry, &wu_footing_component);
    wu_add_system(registry, &system);
    wu_add_system(registry, &footings);
}
