// Drawing an assembly. What lies close together forms a group, and groups form a tree, so that
// whatever is out of view is left out whole, at a cost that hardly grows with its size.
#include "blocks/kits/scenery.h"

#include "base/hash.h"

#include <stdlib.h>

// Powers of two.
enum { GROUP_SIZE = 16, MERGED_GROUP_SIZE = 128 };

// The top of a broad phase over the items' boxes. Returns them in the order of its leaves.
static void *grouped(wu_arena *arena, const void *items, size_t size, const wu_piece *boxes,
                     wu_scenery_groups *tree) {
    wu_tree whole;
    void *memory = wu_alloc(wu_tree_size(tree->count));
    wu_build_tree(&whole, boxes, tree->count, memory);
    char *sorted = wu_arena_alloc(arena, size * tree->count);
    for (int i = 0; i < tree->count; i++)
        memcpy(sorted + size * i, (const char *)items + size * whole.piece_at[i], size);
    tree->first_leaf = (int)wu_max(whole.first_leaf / tree->each, 1);
    tree->nodes = wu_arena_copy(arena, whole.nodes, sizeof(wu_box) * 2 * tree->first_leaf);
    free(memory);
    return sorted;
}

static void merge_groups(const wu_layout *layout, struct wu_scenery_parts *parts) {
    wu_scenery_groups *tree = &parts->prop_groups;
    int count = (tree->count + tree->each - 1) / tree->each;
    wu_prop *props = WU_NEW(layout->arena, wu_prop, count);
    wu_figure *figures = WU_NEW(layout->arena, wu_figure, count);
    for (int i = 0; i < count; i++) {
        int first = i * tree->each;
        const wu_prop *group = parts->props + first;
        figures[i] = wu_merged_figure(layout->arena, layout->loader->reader.registry, group,
                                      (int)wu_min(tree->each, tree->count - first), group->at);
        props[i] = (wu_prop){&figures[i], group->at, WU_UNMOVED, WU_WHITE};
    }
    parts->props = props;
    tree->each = 1;
    tree->count = count;
}

const struct wu_scenery_parts *wu_group_scenery(const wu_layout *layout, bool merge,
                                                wu_box *bounds) {
    int props = layout->props.count, ornaments = layout->ornaments.count;
    if (!props && !ornaments) return NULL;
    struct wu_scenery_parts *parts = WU_NEW(layout->arena, struct wu_scenery_parts, 1);
    parts->prop_groups =
        (wu_scenery_groups){.each = merge ? MERGED_GROUP_SIZE : GROUP_SIZE, .count = props};
    parts->ornament_groups = (wu_scenery_groups){.each = GROUP_SIZE, .count = ornaments};
    wu_piece *boxes = wu_alloc(sizeof *boxes * wu_max(props, ornaments));
    for (int i = 0; i < props; i++) boxes[i].box = wu_box_of_prop(&layout->props.items[i]);
    if (props) {
        parts->props = grouped(layout->arena, layout->props.items, sizeof(wu_prop), boxes,
                               &parts->prop_groups);
        *bounds = wu_box_around(bounds, &parts->prop_groups.nodes[1]);
    }
    for (int i = 0; i < ornaments; i++) boxes[i].box = layout->ornaments.items[i].reach;
    if (ornaments)
        parts->ornaments = grouped(layout->arena, layout->ornaments.items, sizeof(wu_ornament),
                                   boxes, &parts->ornament_groups);
    free(boxes);
    if (merge && props) merge_groups(layout, parts);
    return parts;
}

wu_list wu_props_of(const wu_assembly *assembly) {
    const struct wu_scenery_parts *parts = assembly->scenery;
    return parts ? (wu_list){parts->props, parts->prop_groups.count} : (wu_list){0};
}

wu_list wu_ornaments_of(const wu_assembly *assembly) {
    const struct wu_scenery_parts *parts = assembly->scenery;
    return parts ? (wu_list){parts->ornaments, parts->ornament_groups.count} : (wu_list){0};
}

typedef struct drawing {
    wu_frame *frame;
    const struct wu_scenery_parts *parts;
    wu_site site;
    wu_affine turned; // by the site
    const wu_scenery_groups *tree;
    void (*draw)(const struct drawing *drawing, int item, int views);
} drawing;

static wu_affine place_of(const drawing *drawing, wu_vec at, const wu_affine *turned) {
    wu_affine place = drawing->site.quarters ? wu_affine_times(&drawing->turned, turned) : *turned;
    wu_point from_eye =
        wu_from_eye(&drawing->frame->list->space, wu_sited_place(drawing->site, at));
    for (int axis = 0; axis < 3; axis++) place.rows[axis][3] = from_eye.axis[axis];
    return place;
}

static void draw_prop(const drawing *drawing, int item, int views) {
    const wu_prop *prop = &drawing->parts->props[item];
    wu_affine place = place_of(drawing, prop->at, &prop->turned);
    for (int i = 0; i < prop->figure->count; i++) {
        const wu_figure_part *part = &prop->figure->parts[i];
        wu_instance instance = {wu_affine_times(&place, &part->place), {prop->tint}, -1};
        wu_draw_mesh(&drawing->frame->list->space, part->mesh, part->material, &instance,
                     part->shadow ? views : views & ~WU_CASTS);
    }
}

static void draw_ornament(const drawing *drawing, int item, int views) {
    const wu_ornament *ornament = &drawing->parts->ornaments[item];
    wu_vec at = wu_sited_place(drawing->site, ornament->at);
    uint64_t seed = wu_hash_mix(wu_hash_mix((uint64_t)at.x, (uint64_t)at.y), (uint64_t)at.z);
    wu_stance stance = {place_of(drawing, ornament->at, &ornament->turned), views, seed};
    ornament->likeness->draw(drawing->frame, ornament->value, &stance);
}

static void draw_node(const drawing *drawing, int node, int views) {
    const wu_scenery_groups *tree = drawing->tree;
    const wu_draw_space *space = &drawing->frame->list->space;
    if (tree->nodes[node].min.x > tree->nodes[node].max.x) return;
    wu_box box = wu_sited_box(drawing->site, tree->nodes[node]);
    views = wu_views_of(
        space, &(wu_extent){wu_from_eye(space, box.min), wu_from_eye(space, box.max)}, views);
    if (!views) return;
    if (node < tree->first_leaf) {
        draw_node(drawing, 2 * node, views);
        draw_node(drawing, 2 * node + 1, views);
        return;
    }
    int first = (node - tree->first_leaf) * tree->each;
    for (int i = first; i < first + tree->each && i < tree->count; i++)
        drawing->draw(drawing, i, views);
}

static drawing drawing_of(wu_frame *frame, const wu_assembly *assembly, wu_site site) {
    return (drawing){frame, assembly->scenery, site,
                     wu_turned_and_scaled(wu_whole(90) * site.quarters, wu_point_of(1, 1, 1))};
}

void wu_draw_assembly_lamps(wu_frame *frame, const wu_assembly *assembly, wu_site site) {
    if (!assembly->scenery || !assembly->scenery->ornaments) return;
    drawing drawing = drawing_of(frame, assembly, site);
    drawing.tree = &assembly->scenery->ornament_groups;
    drawing.draw = draw_ornament;
    draw_node(&drawing, 1, WU_SEEN);
}

void wu_draw_assembly(wu_frame *frame, const wu_assembly *assembly, wu_site site, int views) {
    if (!assembly->scenery) return;
    drawing drawing = drawing_of(frame, assembly, site);
    drawing.tree = &assembly->scenery->prop_groups;
    drawing.draw = draw_prop;
    if (assembly->scenery->props) draw_node(&drawing, 1, views);
    if (views & WU_SEEN) wu_draw_assembly_lamps(frame, assembly, site);
}
