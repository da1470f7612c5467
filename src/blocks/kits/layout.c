#include "blocks/kits/setting.h"

#include "base/hash.h"
#include "blocks/kits/bitmap.h"
#include "blocks/kits/legend.h"
#include "logic/turning.h"

#include <stdlib.h>

static void turn_setting(wu_setting *where, wu_fixed degrees, wu_point scale) {
    wu_affine own = wu_turned_and_scaled(degrees, scale);
    where->turned = wu_affine_times(&where->turned, &own);
    where->turn += degrees;
}

static void lay_piece(wu_layout *layout, const wu_kit_piece *piece, wu_setting where, bool apart);
static void lay_placement(wu_layout *layout, const wu_kit_placement *placed,
                          const wu_setting *outer);

static void lay_variant(wu_layout *layout, const wu_kit_piece *piece, wu_setting where) {
    const wu_piece_variant *variant = piece->source->variants.items;
    int64_t total = 0;
    for (int i = 0; i < piece->source->variants.count; i++) total += variant[i].weight;
    if (!total) return;
    where.key = wu_hash_mix(where.key, wu_hash_text(piece->name));
    for (int64_t roll = (int64_t)(where.key % (uint64_t)total); roll >= variant->weight; variant++)
        roll -= variant->weight;
    turn_setting(&where, variant->turn, wu_point_of(1, 1, 1));
    if (variant->piece)
        lay_piece(layout, wu_kit_piece_named(layout->kit, variant->piece), where, false);
}

// `apart` is for the piece that is being tried: messages point into it, and its meshes are not
// merged.
static void lay_piece(wu_layout *layout, const wu_kit_piece *piece, wu_setting where, bool apart) {
    const wu_piece_source *source = piece->source;
    if (source->merge) where.key = 0; // its meshes were chosen once for all places
    if (source->merge && !apart) {
        wu_lay_prop(layout, piece, &piece->merged, &where);
        where.merged = true;
    }
    where.tint = wu_tinted(where.tint, source->tint);
    where.free |= source->free || !wu_is_square(&where);
    bool own_cells = source->model || piece->boxes.count || source->cells.count;
    if (own_cells && !source->free && !apart) wu_keep_to_grid(layout, piece, &where);
    where.free |= own_cells;
    wu_lay_prop(layout, piece, &piece->figure, &where);
    wu_lay_boxes(layout, piece, &where);
    if (where.is.visible) wu_lay_ornaments(layout, source, &where);
    wu_recoloring colors = {source->colors, where.colors};
    if (colors.colors.count) where.colors = &colors;
    for (int i = 0; i < source->pieces.count; i++) {
        if (apart) {
            layout->placement = i;
            layout->said_angle = layout->said_grid = false;
        }
        lay_placement(layout, (const wu_kit_placement *)source->pieces.items + i, &where);
    }
    lay_variant(layout, piece, where);
}

static void apply_layer(wu_layout *layout, wu_name name, wu_setting *where) {
    for (int i = 0; name && i < layout->layers.count; i++) {
        const wu_entry *entry = (const wu_entry *)layout->layers.items + i;
        const wu_piece_layer *layer = entry->value;
        if (entry->key != name) continue;
        layout->used[i] = true;
        where->is.visible &= layer->visible;
        where->is.solid &= layer->solid;
        where->is.spawns &= layer->spawns;
    }
}

// All but its place.
static wu_setting setting_for(wu_layout *layout, const wu_kit_placement *placed,
                              const wu_setting *outer) {
    wu_setting where = *outer;
    wu_point scale = wu_to_point(placed->scale);
    bool tilted = placed->tilt || placed->roll;
    turn_setting(&where, placed->entity.turn, tilted ? wu_point_of(1, 1, 1) : scale);
    if (tilted) {
        wu_point angles = wu_to_point(wu_vec_of(placed->tilt, 0, placed->roll));
        wu_affine own =
            wu_affine_of(&(wu_pose){.rotation = wu_rotation_of(angles), .scale = scale});
        where.turned = wu_affine_times(&where.turned, &own);
    }
    where.tilted |= tilted;
    where.free |= placed->free || placed->scatter || (placed->on_terrain && layout->terrain) ||
                  scale.x != 1 || scale.z != 1;
    where.tint = wu_tinted(where.tint, placed->tint);
    where.is.solid &= placed->solid;
    if (placed->piece && placed->entity.id)
        where.prefix = wu_prefixed_id(layout, outer->prefix, placed->entity.id);
    apply_layer(layout, placed->layer, &where);
    return where;
}

// Returns how many there are in all. A row is a fill of one axis with a step along any.
static int64_t plan_copies(const wu_layout *layout, const wu_kit_placement *placed,
                           const wu_kit_piece *piece, int64_t counts[3], wu_vec steps[3]) {
    wu_vec size = piece ? piece->size : layout->kit->source.grid;
    for (int axis = 0; axis < WU_AXES; axis++)
        size.axis[axis] = wu_multiply(size.axis[axis], placed->scale.axis[axis]);
    if (wu_quarters_in(placed->entity.turn) % 2) size = wu_vec_of(size.z, size.y, size.x);
    int64_t total = 1;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed way = placed->to.axis[axis] - placed->entity.at.axis[axis];
        wu_fixed step = wu_abs(placed->step.axis[axis]);
        if (!step) step = wu_max(size.axis[axis], 1);
        steps[axis] = (wu_vec){0};
        steps[axis].axis[axis] = wu_sign(way) * step;
        counts[axis] = placed->fills ? (wu_abs(way) + step / 100) / step + 1 : 1;
        if (!placed->fills && !axis) {
            counts[axis] = placed->repeat;
            steps[axis] = placed->step;
        }
        total = wu_min(total * wu_min(counts[axis], WU_MOST_PLACED + 1), WU_MOST_PLACED + 1);
    }
    return total;
}

// `piece` is NULL for a marker.
static void lay_copies(wu_layout *layout, const wu_kit_placement *placed, const wu_kit_piece *piece,
                       const wu_setting *outer) {
    int64_t counts[3];
    wu_vec steps[3];
    int64_t total = plan_copies(layout, placed, piece, counts, steps);
    layout->placed += wu_max(total, 1);
    wu_setting where = setting_for(layout, placed, outer);
    wu_recoloring colors = {placed->colors, outer->colors};
    if (colors.colors.count) where.colors = &colors;
    for (int64_t i = 0; i < total && layout->placed <= WU_MOST_PLACED; i++) {
        int64_t indices[3] = {i % counts[0], i / counts[0] / counts[2], i / counts[0] % counts[2]};
        wu_vec at = placed->entity.at;
        where.key = outer->key;
        for (int axis = 0; axis < WU_AXES; axis++) {
            for (int j = 0; j < WU_AXES; j++) at.axis[axis] += indices[j] * steps[j].axis[axis];
            where.key = wu_hash_mix(where.key, (uint64_t)at.axis[axis]);
        }
        where.key = wu_hash_mix(where.key, (uint64_t)wu_quarters_in(placed->entity.turn));
        where.at = wu_place_within(outer, at);
        if (placed->on_terrain) where.at.y += wu_terrain_under(layout, where.at);
        if (piece) lay_piece(layout, piece, where, false);
        else wu_lay_marker(layout, &placed->entity, &where);
    }
}

static void lay_placement(wu_layout *layout, const wu_kit_placement *placed,
                          const wu_setting *outer) {
    lay_copies(layout, placed, wu_kit_piece_named(layout->kit, placed->piece), outer);
}

// What all the cells of voxels or of a bitmap share.
static wu_setting setting_of_cells(wu_layout *layout, const wu_kit_placement *placed,
                                   const wu_setting *outer, const wu_recoloring *colors) {
    wu_setting whole = setting_for(layout, placed, outer);
    if (colors->colors.count) whole.colors = colors;
    whole.at = wu_place_within(outer, placed->entity.at);
    whole.prefix = wu_prefixed_id(layout, outer->prefix, placed->entity.id);
    return whole;
}

static void lay_voxels(wu_layout *layout, const wu_kit_placement *placed, const wu_node *node,
                       const wu_setting *outer) {
    const wu_kit_placement *by_color[WU_VOXEL_COLORS];
    if (!wu_apply_legend(layout->loader->reader.problems, layout->kit, placed, node, by_color))
        return;
    const wu_voxels *voxels = ((const wu_model *)placed->voxels->data)->voxels;
    wu_recoloring colors = {placed->colors, outer->colors};
    wu_setting whole = setting_of_cells(layout, placed, outer, &colors);
    for (int i = 0; i < voxels->count && layout->placed <= WU_MOST_PLACED; i++) {
        const wu_voxel *cell = &voxels->cells[i];
        if (!by_color[cell->color]) continue;
        wu_setting where = whole;
        wu_vec at;
        for (int axis = 0; axis < WU_AXES; axis++) {
            wu_fixed side = wu_abs(placed->step.axis[axis]);
            if (!side) side = layout->kit->source.grid.axis[axis];
            int64_t most = WU_FARTHEST / wu_max(side, 1);
            at.axis[axis] =
                wu_clamp(cell->at[axis], -most, most) * side + (axis == WU_Y ? 0 : side / 2);
            where.key = wu_hash_mix(where.key, (uint64_t)at.axis[axis]);
        }
        where.at = wu_place_within(&whole, at);
        lay_placement(layout, by_color[cell->color], &where);
    }
}

static void lay_pixel(wu_layout *layout, const wu_bitmap *bitmap, const wu_bitmap_sign *sign,
                      wu_vec at, wu_setting where, bool on_terrain) {
    wu_kit_placement placed = sign->placed;
    where.key = wu_hash_mix(wu_hash_mix(where.key, (uint64_t)at.x), (uint64_t)at.z);
    for (int axis = WU_X; axis <= WU_Z; axis += WU_Z) {
        wu_fixed share = (wu_fixed)(wu_hash_mix(where.key, (uint64_t)axis) % WU_ONE) - WU_ONE / 2;
        at.axis[axis] += wu_multiply(bitmap->step.axis[axis], wu_multiply(share, placed.scatter));
    }
    where.at = wu_place_within(&where, at);
    placed.on_terrain = on_terrain;
    if (placed.is_cube && on_terrain && !placed.entity.at.y) { // no daylight shows under it
        wu_fixed dip =
            wu_terrain_dip(layout, wu_place_within(&where, placed.entity.at), bitmap->step);
        placed.entity.at.y -= dip;
        placed.scale.y += dip;
    }
    lay_copies(layout, &placed, sign->piece, &where);
}

static void note_painted(wu_painted *painted, const wu_bitmap *bitmap, const wu_setting *whole) {
    const int margin = 8;
    wu_vec step = bitmap->step;
    wu_fixed least = wu_min(step.x, step.z);
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 ? bitmap->picture.width + margin : -margin;
        int z = corner / 2 ? bitmap->picture.height + margin : -margin;
        wu_vec at = wu_place_within(whole, wu_vec_of(x * step.x, 0, z * step.z));
        wu_box dot = {at, wu_vec_add(at, wu_vec_of(1, 1, 1))};
        *painted = painted->step ? (wu_painted){wu_box_around(&painted->area, &dot),
                                                wu_min(painted->step, least)}
                                 : (wu_painted){dot, least};
    }
}

static void lay_bitmap(wu_layout *layout, const wu_kit_placement *placed, const wu_node *node,
                       const wu_setting *outer) {
    wu_bitmap bitmap;
    if (!wu_read_bitmap(layout, placed, node, &bitmap)) return;
    wu_recoloring colors = {placed->colors, outer->colors};
    wu_setting whole = setting_of_cells(layout, placed, outer, &colors);
    note_painted(&layout->painted, &bitmap, &whole);
    for (int z = 0; z < bitmap.picture.height; z++)
        for (int x = 0; x < bitmap.picture.width && layout->placed <= WU_MOST_PLACED; x++) {
            const wu_bitmap_sign *sign = wu_sign_at(&bitmap, x, z);
            wu_vec at = wu_vec_of(x * bitmap.step.x, 0, z * bitmap.step.z);
            if (sign) lay_pixel(layout, &bitmap, sign, at, whole, placed->on_terrain);
        }
}

static wu_setting origin_setting(uint64_t key) {
    return (wu_setting){
        .turned = WU_UNMOVED, .key = key, .tint = WU_WHITE, .is = {true, true, true}};
}

static bool is_within_limit(wu_layout *layout) {
    wu_node item = wu_item(&layout->list, layout->placement);
    return layout->placed <= WU_MOST_PLACED ||
           wu_error(
               layout->loader->reader.problems, wu_node_place(&item), "too-large",
               "this brings it over the limit of %d pieces, boxes and lamps; place fewer or larger ones",
               WU_MOST_PLACED);
}

void wu_lay_out_pieces(wu_layout *layout, const wu_assembly_source *source) {
    wu_problems *problems = layout->loader->reader.problems;
    wu_setting origin = origin_setting((uint64_t)source->seed);
    layout->layers = source->layers;
    layout->used = WU_NEW(layout->loader->scratch, bool, source->layers.count);
    if (!wu_find_terrain(layout, source->pieces)) return;
    for (int i = 0; i < source->pieces.count; i++) {
        const wu_kit_placement *placed = (const wu_kit_placement *)source->pieces.items + i;
        wu_node item = wu_item(&layout->list, i);
        const wu_kit_piece *piece =
            placed->piece ? wu_expect_piece(problems, layout->kit, placed->piece, &item) : NULL;
        if (placed->piece && !piece) continue;
        if (placed->colors.count) wu_expect_materials(problems, layout->kit, piece, &item);
        layout->placement = i;
        layout->said_angle = layout->said_grid = false;
        if (placed->voxels) lay_voxels(layout, placed, &item, &origin);
        else if (placed->bitmap) lay_bitmap(layout, placed, &item, &origin);
        else if (!placed->terrain) lay_placement(layout, placed, &origin);
        if (!is_within_limit(layout)) return;
    }
}

void wu_lay_out_piece(wu_layout *layout, const wu_kit_piece *piece) {
    wu_setting origin = origin_setting(0);
    origin.free = true;
    lay_piece(layout, piece, origin, true);
    is_within_limit(layout);
}

wu_layout wu_begin_layout(wu_loader *loader, const wu_kit *kit, const wu_node *node) {
    return (wu_layout){loader,
                       kit,
                       .arena = loader->reader.arena,
                       .list = wu_member(node, "pieces"),
                       .recolorings = json_object(),
                       .cells = WU_NO_BOUNDS};
}

void wu_end_layout(wu_layout *layout) {
    json_decref(layout->recolorings);
    free((void *)layout->figures.items);
    free(layout->props.items);
    free(layout->provenances.items);
    free(layout->ornaments.items);
    free(layout->markers.items);
    free(layout->boxes.items);
}
