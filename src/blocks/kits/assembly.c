// Makes an assembly of a layout, and says what is wrong with the layout as a whole.
#include "blocks/kits/layout.h"

#include "assets/archive/cooked.h"
#include "base/sort.h"
#include "collide/height_map.h"

#include <math.h>
#include <stdlib.h>

// What a prop covers, to the centimetre.
typedef struct {
    int64_t edges[6];
    int prop;
} footprint;

static int compare_footprints(const void *one, const void *other) {
    const footprint *a = one, *b = other;
    for (int i = 0; i < 6; i++)
        if (a->edges[i] != b->edges[i]) return wu_sign(a->edges[i] - b->edges[i]);
    return 0;
}

// Two slabs that cover the same share their faces. Anything thicker may be two halves of a whole.
static bool would_flicker(const wu_layout *layout, int first, int second) {
    const wu_prop *a = &layout->props.items[first], *b = &layout->props.items[second];
    bool same = layout->provenances.items[first].piece == layout->provenances.items[second].piece;
    for (int i = 0; i < 9; i++)
        same &= fabsf(a->turned.rows[i / 3][i % 3] - b->turned.rows[i / 3][i % 3]) < 0.001f;
    wu_box box = wu_box_of_prop(a);
    int thin = 0;
    for (int axis = 0; axis < WU_AXES; axis++)
        thin += wu_box_side(&box, axis) <= layout->kit->source.grid.axis[axis] / 4;
    return same || (thin == 1 && !layout->provenances.items[first].piece->source->free);
}

void wu_report_duplicates(const wu_layout *layout) {
    int count = layout->props.count, last = -1;
    if (count < 2 || wu_archive_of(layout->loader->reader.catalogue)) return; // that was checked
    footprint *prints = wu_alloc(sizeof *prints * count);
    for (int i = 0; i < count; i++) {
        wu_box box = wu_box_of_prop(&layout->props.items[i]);
        prints[i].prop = i;
        for (int j = 0; j < 6; j++)
            prints[i].edges[j] =
                wu_round((j < 3 ? box.min : box.max).axis[j % 3] * 100 + WU_ONE / 8);
    }
    wu_sort(prints, count, sizeof *prints, compare_footprints, NULL);
    int *twins = wu_alloc(sizeof *twins * count); // by prop: an earlier one, from 1
    for (int i = 1; i < count; i++)
        for (int j = i - 1; j >= 0 && j >= i - 8 && !compare_footprints(&prints[i], &prints[j]);
             j--)
            if (would_flicker(layout, prints[j].prop, prints[i].prop))
                twins[prints[i].prop] = prints[j].prop + 1;
    for (int i = 0; i < count; i++) {
        const wu_provenance *own = &layout->provenances.items[i];
        if (!twins[i] || own->placement == last) continue;
        const wu_provenance *twin = &layout->provenances.items[twins[i] - 1];
        wu_node item = wu_item(&layout->list, last = own->placement);
        wu_node earlier = wu_item(&layout->list, twin->placement);
        wu_warn(
            layout->loader->reader.problems, wu_node_place(&item), "duplicate-piece",
            "\"%s\" at %s lies in the same place as \"%s\" from line %d, and their faces would flicker; remove one, or leave a gap in the fill",
            own->piece->name, wu_text_of_vec(layout->props.items[i].at).text, twin->piece->name,
            wu_node_place(&earlier).line);
    }
    free(twins);
    free(prints);
}

bool wu_can_merge(const wu_layout *layout, const wu_node *node) {
    wu_node merge = wu_member(node, "merge");
    return wu_vertices_in(layout->props.items, layout->props.count) <= WU_MOST_VERTICES ||
           wu_error(
               layout->loader->reader.problems, wu_node_place(&merge), "too-large",
               "merged, these pieces are over the limit of %d vertices; remove \"merge\", and their copies will share meshes",
               WU_MOST_VERTICES);
}

static wu_vec size_of(const wu_layout *layout, const wu_kit_piece *piece) {
    const wu_piece_source *source = piece->source;
    wu_vec grid = layout->kit->source.grid, size = grid;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed unit = grid.axis[axis], side = wu_box_side(&layout->cells, axis);
        if (source->cells.count) size.axis[axis] *= ((const int32_t *)source->cells.items)[axis];
        else if (side > 0 && !source->model)
            size.axis[axis] *= wu_clamp((side + unit / 2) / unit, 1, 1000);
    }
    return size;
}

bool wu_try_assembly(wu_loader *loader, const wu_kit *kit, wu_kit_piece *piece,
                     const wu_node *node) {
    int errors = loader->reader.problems->errors;
    wu_layout layout = wu_begin_layout(loader, kit, node);
    layout.arena = loader->scratch;
    wu_lay_out_piece(&layout, piece);
    piece->size = size_of(&layout, piece);
    if (loader->reader.problems->errors == errors && layout.list.json)
        wu_report_duplicates(&layout);
    for (int i = 0; i < wu_length(&layout.list); i++) {
        wu_node item = wu_item(&layout.list, i);
        wu_name name = ((const wu_kit_placement *)piece->source->pieces.items)[i].piece;
        wu_expect_materials(loader->reader.problems, kit, wu_kit_piece_named(kit, name), &item);
    }
    if (piece->source->merge && wu_can_merge(&layout, node))
        piece->merged = wu_merged_figure(loader->reader.arena, loader->reader.registry,
                                         layout.props.items, layout.props.count, (wu_vec){0});
    wu_end_layout(&layout);
    return loader->reader.problems->errors == errors;
}

static void report_unused_layers(const wu_layout *layout, const wu_node *node) {
    wu_node layers = wu_member(node, "piece_layers");
    for (int i = 0; i < layout->layers.count; i++) {
        wu_node layer = wu_member(&layers, ((const wu_entry *)layout->layers.items)[i].key);
        if (!layout->used[i] && layer.json)
            wu_warn(layout->loader->reader.problems, wu_key_place(&layer), "unknown-layer",
                    "no placement is in the layer \"%s\"; check its spelling, or remove it",
                    layer.key);
    }
}

// Markers need no kit. NULL after an error.
static const wu_kit *kit_for(wu_loader *loader, const wu_node *node,
                             const wu_assembly_source *source) {
    static const wu_kit none = {.source.grid = {{2 * WU_ONE, 3 * WU_ONE, 2 * WU_ONE}}};
    const wu_asset *kit = source->kit;
    for (int i = 0; !kit && i < source->pieces.count; i++) {
        const wu_kit_placement *placed = (const wu_kit_placement *)source->pieces.items + i;
        if (!placed->piece && !placed->voxels && !placed->bitmap) continue;
        kit = wu_load(loader->reader.catalogue, WU_STARTER_KIT, "kit", wu_node_place(node),
                      loader->reader.problems);
        if (!kit) return NULL;
    }
    return kit ? kit->data : &none;
}

static wu_list kept(wu_arena *arena, const void *items, int count, size_t size) {
    return (wu_list){count ? wu_arena_copy(arena, items, size * count) : NULL, count};
}

static void finish_assembly(wu_layout *layout, bool merge, wu_assembly *assembly) {
    wu_box bounds = layout->terrain ? wu_bounds_of_ground(&layout->ground) : WU_NO_BOUNDS;
    assembly->terrain = layout->terrain;
    assembly->ground = layout->ground;
    assembly->painted = layout->painted;
    wu_merge_boxes(&layout->boxes);
    for (int i = 0; i < layout->boxes.count; i++)
        bounds = wu_box_around(&bounds, &layout->boxes.items[i].box);
    assembly->scenery = wu_group_scenery(layout, merge, &bounds);
    assembly->boxes =
        kept(layout->arena, layout->boxes.items, layout->boxes.count, sizeof(wu_piece));
    assembly->placements =
        kept(layout->arena, layout->markers.items, layout->markers.count, sizeof(wu_placement));
    if (bounds.min.x <= bounds.max.x) assembly->bounds = bounds;
    for (int i = 0; i < layout->ornaments.count; i++) {
        const wu_box *reach = &layout->ornaments.items[i].reach;
        assembly->lit = wu_box_around(i ? &assembly->lit : reach, reach);
    }
}

bool wu_build_assembly(wu_loader *loader, const wu_node *node, const wu_assembly_source *source,
                       wu_assembly *assembly) {
    wu_problems *problems = loader->reader.problems;
    int errors = problems->errors;
    const wu_kit *kit = kit_for(loader, node, source);
    *assembly = (wu_assembly){0};
    if (!kit) return false;
    assembly->grid = kit->source.grid;
    wu_layout layout = wu_begin_layout(loader, kit, node);
    wu_lay_out_pieces(&layout, source);
    bool built = problems->errors == errors && (!source->merge || wu_can_merge(&layout, node));
    if (built) {
        wu_report_duplicates(&layout);
        report_unused_layers(&layout, node);
        finish_assembly(&layout, source->merge, assembly);
    }
    wu_end_layout(&layout);
    return built;
}
