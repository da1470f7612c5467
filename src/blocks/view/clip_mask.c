#include "blocks/view/clip_mask.h"

#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "blocks/view/projection.h"
#include "logic/actions.h"
#include "world/lens.h"

#define AREA_FIELDS(sized)                                                                         \
    WU_FIELD(wu_clip_area, corner, .range = {-1e9, 1e9}, .unit = "px",                             \
             .help = "The rectangle's top left."),                                                 \
        WU_FIELD(wu_clip_area, size, .range = {0, 1e9}, .unit = "px", .required = (sized),         \
                 .help = "Its width and height."),                                                 \
        WU_FIELD(wu_clip_area, outside,                                                            \
                 .help = "Shows what is outside it, and hides what is within.")

static const wu_field area_fields[] = {AREA_FIELDS(true)};
const wu_type wu_clip_area_type = {WU_STRUCT("clip_area", wu_clip_area, area_fields),
                                   .help = "A rectangle to clip to."};

typedef struct {
    wu_clip_area area; // first, so that it has the same fields
    wu_name from;
    bool enabled;
} clip_mask;

static const wu_field mask_fields[] = {
    AREA_FIELDS(false),
    WU_FIELD_OF(clip_mask, from, &wu_target_type,
                .help = "The entity from which the corner is measured; else the world's origin."),
    WU_FIELD(clip_mask, enabled, .initial = "true", .help = "Whether it clips."),
};
static const wu_component mask_component = {
    {WU_STRUCT("clip_mask", clip_mask, mask_fields),
     .help =
         "Clips the sprite, shape, line, text, shadow, reflection and light of the entity and its children to a rectangle in the world."},
};

typedef struct {
    wu_vec offset;
    bool visible;
} twin;

static const wu_field twin_fields[] = {
    WU_FIELD(twin, offset, .range = {-1e6, 1e6}, .unit = "px", .help = "From the entity."),
    WU_FIELD(twin, visible, .initial = "true", .help = "Whether it is drawn."),
};
static const wu_component twin_component = {
    {WU_STRUCT("twin", twin, twin_fields),
     .help = "Draws the entity and its children a second time, within the same clip mask."},
};

void wu_clip_to(const wu_frame *frame, const wu_clip_area *area, bool in_world) {
    int edges[2][2];
    for (int axis = 0; axis < 2; axis++)
        for (int end = 0; end < 2; end++) {
            int64_t at = wu_round(area->corner.axis[axis] + end * area->size.axis[axis]);
            edges[axis][end] =
                (int)wu_clamp(in_world ? wu_on_screen(frame, axis, at) : at, 0,
                              axis ? frame->list->screen_height : frame->list->screen_width);
        }
    wu_rect on_screen = {edges[0][0], edges[1][0], edges[0][1] - edges[0][0],
                         edges[1][1] - edges[1][0]};
    wu_set_mask(frame->list, (wu_mask){on_screen, area->outside});
}

bool wu_any_masks_or_twins(const wu_world *world) {
    return wu_pool_of(world, &mask_component)->count || wu_pool_of(world, &twin_component)->count;
}

// The entity itself or its nearest ancestor that has the component, or nobody.
static wu_entity holder_of(const wu_world *world, wu_entity entity, const wu_component *component) {
    while (entity.generation && !wu_get(world, entity, component))
        entity = wu_parent_of(world, entity);
    return entity;
}

static void apply_mask(const wu_world *world, const wu_frame *frame, wu_entity holder) {
    const clip_mask *mask = wu_get(world, holder, &mask_component);
    if (!mask || !mask->enabled) return;
    wu_clip_area area = mask->area;
    const wu_transform *from = wu_get(
        world, wu_target(world, &(wu_cast){holder, holder}, mask->from), &wu_transform_component);
    for (int axis = 0; from && axis < 2; axis++)
        area.corner.axis[axis] += wu_whole(wu_pixel_of(frame, from, axis));
    wu_clip_to(frame, &area, true);
}

int wu_begin_entity(const wu_world *world, const wu_frame *frame, wu_entity entity, bool in_world,
                    wu_pair places[2]) {
    if (in_world && frame->outlook.eye.on) {
        wu_draw_in_world(frame->list, false);
        return wu_shown_in_3d(world, frame, entity, places);
    }
    wu_draw_in_world(frame->list, in_world);
    places[0] = wu_screen_place(in_world ? frame : &(wu_frame){.between = frame->between},
                                wu_get(world, entity, &wu_transform_component));
    if (!wu_any_masks_or_twins(world)) return 1;
    apply_mask(world, frame, holder_of(world, entity, &mask_component));
    const twin *twin = wu_get(world, holder_of(world, entity, &twin_component), &twin_component);
    if (!twin || !twin->visible || !(twin->offset.x | twin->offset.y)) return 1;
    places[1] = (wu_pair){places[0].x + (float)wu_round(twin->offset.x),
                          places[0].y + (float)wu_round(twin->offset.y)};
    return 2;
}

void wu_add_clip_mask(wu_registry *registry) {
    wu_add_component(registry, &mask_component);
    wu_add_component(registry, &twin_component);
}
