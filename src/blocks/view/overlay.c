// All of the following is done as it is drawn, so an overlay is never a tick behind its parent.
#include "blocks/view/overlay.h"

#include "base/maths.h"
#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "logic/records.h"
#include "world/looks.h"

#include <stdlib.h>

enum { LEAST_OPAQUE = 128 };

typedef struct {
    wu_name slot;
    int32_t order;
    bool masked, put_on;
} overlay;

#define ORDER_FIELD(owner)                                                                         \
    WU_FIELD(owner, order, .help = "Higher is in front; below 0 it is under the parent's sprite.")
#define MASKED_FIELD(owner)                                                                        \
    WU_FIELD(owner, masked,                                                                        \
             .help = "Its picture repeats, and shows only where the parent's is opaque.")

static const wu_field overlay_fields[] = {
    WU_FIELD(overlay, slot, .help = "What \"set_overlay\" and \"has_overlay\" call it."),
    ORDER_FIELD(overlay),
    MASKED_FIELD(overlay),
    WU_FIELD(overlay, put_on, .state = true,
             .help = "It came from \"set_overlay\" or \"overlays\", and can be saved."),
};
static const wu_component overlay_component = {
    {WU_STRUCT("overlay", overlay, overlay_fields), .short_for = "slot",
     .help =
         "Draws a child's sprite with its parent's. With no clip of its own it shows the same frame."},
    .needs = {&wu_sprite_component},
};

typedef struct wu_worn {
    wu_entity parent, entity;
    const overlay *overlay;
} worn;

static int compare_worn(const void *first, const void *second) {
    const worn *a = first, *b = second;
    int order = wu_sign((int64_t)a->parent.generation - b->parent.generation);
    if (!order) order = wu_sign((int64_t)a->overlay->order - b->overlay->order);
    return order ? order : wu_sign((int64_t)a->entity.generation - b->entity.generation);
}

wu_overlays wu_gather_overlays(const wu_world *world) {
    int most = wu_pool_of(world, &overlay_component)->count;
    if (!most) return (wu_overlays){0};
    wu_overlays all = {wu_alloc(sizeof(worn) * (size_t)most)};
    WU_EACH (it, world, &overlay_component)
        all.items[all.count++] = (worn){wu_parent_of(world, it.entity), it.entity, it.data};
    qsort(all.items, (size_t)all.count, sizeof(worn), compare_worn);
    return all;
}

// The frame with the name of the parent's, or with its number if it has no name; or NULL.
static const wu_sheet_frame *frame_like(const wu_sprite *parent, const wu_sheet *sheet) {
    ptrdiff_t index = parent->frame - ((const wu_sheet *)parent->sheet->data)->frames;
    wu_name name = parent->frame->name;
    if (index < sheet->frame_count && (!name || wu_equal(sheet->frames[index].name, name)))
        return &sheet->frames[index];
    for (int i = 0; name && i < sheet->frame_count; i++)
        if (wu_equal(sheet->frames[i].name, name)) return &sheet->frames[i];
    return NULL;
}

static int wrapped(int64_t at, int length) {
    return (int)(at - wu_divide_down(at, length) * length);
}

// One quad for each run of opaque pixels in the parent's frame, cut from the parent's own quad.
// That asks nothing of the renderer, so palettes and shaders treat it as any other sprite.
static void draw_masked(wu_draw_list *list, const wu_draw_style *style, const wu_sprite *parent,
                        wu_quad whole, const wu_sheet_frame *picture, wu_pair offset) {
    const wu_image *image = &((const wu_sheet *)parent->sheet->data)->image;
    wu_rect mask = parent->frame->source, source = picture->source;
    int64_t shift_x =
        picture->pivot_x - parent->frame->pivot_x - wu_round(wu_from_double(offset.x));
    int64_t shift_y =
        picture->pivot_y - parent->frame->pivot_y - wu_round(wu_from_double(offset.y));
    wu_pair across = {whole.across_x / (float)mask.width, whole.across_y / (float)mask.width};
    wu_pair down = {whole.down_x / (float)mask.height, whole.down_y / (float)mask.height};
    for (int y = 0; y < mask.height; y++) {
        const wu_color *row = image->pixels + (ptrdiff_t)(mask.y + y) * image->width + mask.x;
        for (int x = 0, length; x < mask.width; x += length ? length : 1) {
            int left = wrapped(x + shift_x, source.width);
            length = 0;
            while (x + length < mask.width && left + length < source.width &&
                   row[x + length].a >= LEAST_OPAQUE)
                length++;
            if (!length) continue;
            *wu_draw_quad(list, style) = (wu_quad){
                .x = whole.x + across.x * (float)x + down.x * (float)y,
                .y = whole.y + across.y * (float)x + down.y * (float)y,
                .across_x = across.x * (float)length,
                .across_y = across.y * (float)length,
                .down_x = down.x,
                .down_y = down.y,
                .left = (uint16_t)(source.x + left),
                .top = (uint16_t)(source.y + wrapped(y + shift_y, source.height)),
                .width = (uint16_t)length,
                .height = 1,
                .color = whole.color,
            };
        }
    }
}

static uint8_t multiplied(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

// One sprite that is being drawn with all that it wears.
typedef struct {
    const wu_world *world;
    wu_draw_list *list;
    wu_entity entity;
    wu_pair at;
    bool is_cast;
} wearer;

// A shadow takes nothing from a look, and a reflection all but the target.
static void dress(const wearer *who, wu_entity entity, wu_draw_style *style) {
    if (style->look.blend == WU_BLEND_SHADOW) return;
    uint8_t target = style->target;
    wu_dress(who->world, entity, who->list, style);
    if (who->is_cast) style->target = target;
}

static void draw_worn(const wearer *who, const worn *worn, const wu_sprite *parent,
                      wu_draw_style style) {
    const wu_world *world = who->world;
    wu_draw_list *list = who->list;
    wu_pair at = who->at;
    const wu_sprite *own = wu_get(world, worn->entity, &wu_sprite_component);
    if (!own || !own->visible || !own->frame || wu_get(world, worn->entity, &wu_blinked_component))
        return;
    const wu_sheet *sheet = own->sheet->data;
    const wu_sheet_frame *frame = own->clip ? own->frame : frame_like(parent, sheet);
    style.image = &sheet->image;
    style.additive |= own->additive;
    dress(who, worn->entity, &style);
    wu_sprite shown = *parent;
    wu_color a = parent->tint, b = own->tint;
    shown.tint = (wu_color){multiplied(a.r, b.r), multiplied(a.g, b.g), multiplied(a.b, b.b),
                            multiplied(a.a, b.a)};
    if (worn->overlay->masked) {
        draw_masked(list, &style, parent, wu_sprite_quad(&shown, at.x, at.y),
                    frame ? frame : own->frame, own->offset);
    } else if (frame) {
        shown.frame = frame;
        shown.offset.x += parent->flip_x ? -own->offset.x : own->offset.x;
        shown.offset.y += own->offset.y;
        *wu_draw_quad(list, &style) = wu_sprite_quad(&shown, at.x, at.y);
    }
}

// Those of one parent.
static wu_overlays worn_by(const wu_overlays *overlays, wu_entity entity) {
    int first = 0, count = 0;
    for (int high = overlays->count; first < high;) {
        int middle = first + (high - first) / 2;
        if (overlays->items[middle].parent.generation < entity.generation) first = middle + 1;
        else high = middle;
    }
    while (first + count < overlays->count &&
           wu_same(overlays->items[first + count].parent, entity))
        count++;
    return (wu_overlays){count ? overlays->items + first : NULL, count};
}

static void draw_wearer(const wearer *who, wu_overlays own, wu_draw_style style) {
    const wu_sprite *sprite = wu_get(who->world, who->entity, &wu_sprite_component);
    int next = 0;
    dress(who, who->entity, &style);
    for (; next < own.count && own.items[next].overlay->order < 0; next++)
        draw_worn(who, &own.items[next], sprite, style);
    *wu_draw_quad(who->list, &style) = wu_sprite_quad(sprite, who->at.x, who->at.y);
    for (; next < own.count; next++) draw_worn(who, &own.items[next], sprite, style);
}

bool wu_draw_overlaid(const wu_world *world, wu_draw_list *list, const wu_overlays *overlays,
                      wu_entity entity, wu_pair at, wu_draw_style style) {
    if (wu_get(world, entity, &overlay_component) && wu_parent_of(world, entity).generation)
        return true;
    wu_overlays own = worn_by(overlays, entity);
    if (own.count) draw_wearer(&(wearer){world, list, entity, at}, own, style);
    return own.count;
}

void wu_draw_cast(const wu_world *world, wu_draw_list *list, const wu_overlays *overlays,
                  wu_entity entity, wu_casting how, wu_draw_style style) {
    const wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    if (!sprite || !sprite->visible || !sprite->frame) return;
    style.image = &((const wu_sheet *)sprite->sheet->data)->image;
    int first = list->quads.count;
    draw_wearer(&(wearer){world, list, entity, .is_cast = true}, worn_by(overlays, entity), style);
    for (int i = first; i < list->quads.count; i++) {
        wu_quad *quad = &list->quads.items[i];
        quad->x += how.at.x - quad->y * how.lean;
        quad->y = how.at.y + quad->y * how.height;
        quad->across_x -= quad->across_y * how.lean;
        quad->across_y *= how.height;
        quad->down_x -= quad->down_y * how.lean;
        quad->down_y *= how.height;
        if (style.look.blend == WU_BLEND_SHADOW) quad->color = WU_WHITE;
    }
}

typedef struct {
    wu_name slot, clip, target;
    const wu_asset *prefab, *sheet;
    int32_t order;
    bool masked;
} dressing;

static void check_dressing(wu_reader *reader, const wu_node *node, void *value) {
    const dressing *order = value;
    wu_node clip = wu_member(node, "clip");
    if (order->sheet && order->clip) wu_expect_clip(reader, &clip, order->sheet, order->clip);
}

#define SLOT_FIELD WU_FIELD(dressing, slot, .required = true, .help = "Any name, such as \"hat\".")

static const wu_type prefab_type = {WU_ASSET("prefab")};
static const wu_field dressing_fields[] = {
    SLOT_FIELD,
    WU_FIELD_OF(dressing, sheet, &wu_sheet_asset_type, .help = "Its pictures."),
    WU_FIELD_OF(dressing, prefab, &prefab_type,
                .help = "What it starts from, for more than a sheet."),
    WU_FIELD(dressing, clip,
             .help = "A clip or frame to show; else it follows the target's frame."),
    ORDER_FIELD(dressing),
    MASKED_FIELD(dressing),
    WU_TARGET_FIELD(dressing, "self"), // last, since "overlays" has all but this
};
static const wu_field slot_fields[] = {SLOT_FIELD, WU_TARGET_FIELD(dressing, "self")};

static wu_entity in_slot(const wu_world *world, wu_entity parent, wu_name slot) {
    WU_EACH (it, world, &overlay_component)
        if (wu_equal(((const overlay *)it.data)->slot, slot) && parent.generation &&
            wu_same(wu_parent_of(world, it.entity), parent))
            return it.entity;
    return WU_NOBODY;
}

static void wear(wu_world *world, wu_entity parent, const dressing *order, const wu_cast *cast) {
    wu_despawn(world, in_slot(world, parent, order->slot));
    if (!order->prefab && !order->sheet) return;
    const wu_prefab *prefab = order->prefab ? order->prefab->data : &(const wu_prefab){0};
    wu_entity child = wu_spawn_child(world, parent, prefab, (wu_vec){0});
    wu_sprite *sprite = wu_add(world, child, &wu_sprite_component, NULL);
    if (!sprite) return;
    if (order->sheet) sprite->sheet = order->sheet;
    if (order->clip) sprite->clip = order->clip;
    wu_follow_clip(world, child);
    overlay *own = wu_add(world, child, &overlay_component, NULL);
    if (!own) return;
    *own = (overlay){order->slot, order->order ? order->order : own->order,
                     order->masked || own->masked, .put_on = true};
    wu_build(world, child, prefab, cast);
}

static void run_set_overlay(wu_world *world, wu_cast *cast, const void *data) {
    const dressing *order = data;
    wear(world, wu_target(world, cast, order->target), order, cast);
}

static void wear_all(wu_world *world, wu_entity entity);

static const wu_type outfit_type = {"worn overlay",
                                    "One of an entity's \"overlays\".",
                                    .kind = &wu_struct_kind,
                                    .size = sizeof(dressing),
                                    .fields = dressing_fields,
                                    .field_count = WU_COUNT(dressing_fields) - 1,
                                    .check = check_dressing};
static const wu_component overlays_component = {
    {"overlays",
     "The overlays that it starts with. In \"persistent\", it keeps those that are set in play.",
     WU_LIST(&outfit_type)},
    .start = wear_all,
};

static void wear_all(wu_world *world, wu_entity entity) {
    wu_list all = *(const wu_list *)wu_get(world, entity, &overlays_component);
    wu_remove(world, entity, &overlays_component); // the children themselves are the state now
    for (int i = 0; i < all.count && wu_alive(world, entity); i++)
        wear(world, entity, (const dressing *)all.items + i, &(wu_cast){entity});
}

static json_t *record_overlays(const wu_world *world, wu_entity entity) {
    wu_overlays all = wu_gather_overlays(world), own = worn_by(&all, entity);
    json_t *list = json_array();
    for (int i = 0; i < own.count; i++) {
        const overlay *item = own.items[i].overlay;
        const wu_sprite *sprite = wu_get(world, own.items[i].entity, &wu_sprite_component);
        const wu_name *prefab = wu_get(world, own.items[i].entity, &wu_origin_component);
        if (!item->put_on || !sprite) continue;
        json_array_append_new(
            list,
            json_pack("{ssss*ss*ss*sisb}", "slot", item->slot ? item->slot : "", "prefab",
                      prefab ? *prefab : NULL, "sheet", sprite->sheet ? sprite->sheet->path : NULL,
                      "clip", sprite->clip, "order", item->order, "masked", item->masked));
    }
    free(all.items);
    return list;
}

static bool has_overlay(wu_world *world, const wu_cast *cast, const void *data) {
    const dressing *asked = data;
    return in_slot(world, wu_target(world, cast, asked->target), asked->slot).generation;
}

void wu_add_overlay(wu_registry *registry) {
    static const wu_action action = {
        {WU_STRUCT("set_overlay", dressing, dressing_fields), .short_for = "slot",
         .check = check_dressing,
         .help =
             "Replaces the overlay in one of the target's slots; with no sheet or prefab, removes it."},
        run_set_overlay};
    static const wu_condition condition = {{WU_STRUCT("has_overlay", dressing, slot_fields),
                                            .short_for = "slot",
                                            .help = "The target has an overlay in this slot."},
                                           has_overlay};
    static const wu_part_recorder recorder = {record_overlays};
    wu_add_component(registry, &overlay_component);
    wu_add_component(registry, &overlays_component);
    wu_add_part_recorder(registry, &overlays_component, &recorder);
    wu_add_action(registry, &action);
    wu_add_condition(registry, &condition);
}
