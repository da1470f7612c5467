#include "blocks/kits/cooked_kits.h"

#include "assets/archive/cooked.h"
#include "blocks/kits/stored_assembly.h"

#define ANYWHERE .range = {-(double)WU_FARTHEST, (double)WU_FARTHEST}
#define INDEX .range = {0, INT32_MAX}

static const char *check_box(const void *value) {
    const wu_piece *piece = value;
    bool sound = piece->ramp_axis != WU_Y;
    for (int axis = 0; axis < WU_AXES; axis++) sound &= wu_box_side(&piece->box, axis) >= 0;
    return sound ? NULL : "a box is inside out";
}

static const wu_mould_field box_fields[] = {
    WU_MEMBER(wu_piece, box, WU_LONGS, ANYWHERE),
    WU_MEMBER(wu_piece, sunk, WU_LONGS, ANYWHERE),
    WU_MEMBER(wu_piece, moved, WU_NEVER_MADE),
    WU_MEMBER(wu_piece, material, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_piece, entity, WU_NEVER_MADE),
    WU_MEMBER(wu_piece, layers, WU_UINTS),
    WU_MEMBER(wu_piece, sorts, WU_UINTS),
    WU_MEMBER(wu_piece, ramp_axis, WU_INTS, .range = {WU_X, WU_Z}),
    WU_MEMBER(wu_piece, order, WU_INTS),
    {"heights", offsetof(wu_piece, heights), sizeof(void *), WU_NEVER_MADE},
};
static const wu_mould box_mould = {WU_MOULD("box", wu_piece, box_fields), .check = check_box};
static const wu_mould_field boxes_fields[] = {WU_COUNTED(wu_list, items, count, &box_mould)};
static const wu_mould boxes_mould = {WU_MOULD("piece", wu_list, boxes_fields)};
static const wu_mould_field pieces_fields[] = {WU_COUNTED(wu_list, items, count, &boxes_mould)};
static const wu_mould pieces_mould = {WU_MOULD("kit", wu_list, pieces_fields)};

const wu_list *wu_take_cooked_boxes(wu_loader *loader, const wu_kit *kit) {
    wu_list pieces;
    return wu_take_cooked(loader, "boxes", &pieces_mould, &pieces) && pieces.count == kit->count
               ? pieces.items
               : NULL;
}

void wu_offer_cooked_boxes(wu_loader *loader, const wu_kit *kit) {
    wu_list *boxes = WU_NEW(loader->scratch, wu_list, kit->count);
    for (int i = 0; i < kit->count; i++) boxes[i] = kit->pieces[i].boxes;
    wu_offer_cooked(loader, "boxes", &pieces_mould, &(wu_list){boxes, kit->count});
}

static const wu_mould_field paint_fields[] = {
    WU_MEMBER(wu_stored_paint, part, WU_INTS, INDEX),
    WU_MEMBER(wu_stored_paint, color, WU_BYTES),
    WU_MEMBER(wu_stored_paint, transparent, WU_BOOLS),
};
static const wu_mould paint_mould = {WU_MOULD("paint", wu_stored_paint, paint_fields)};

static const wu_mould_field figure_fields[] = {
    WU_MEMBER(wu_stored_figure, piece, WU_A_NAME),
    WU_MEMBER(wu_stored_figure, merged, WU_BOOLS),
    WU_COUNTED(wu_stored_figure, paints, paint_count, &paint_mould),
};
static const wu_mould figure_mould = {WU_MOULD("figure", wu_stored_figure, figure_fields)};

static const wu_mould_field prop_fields[] = {
    WU_MEMBER(wu_stored_prop, at, WU_LONGS, ANYWHERE),
    WU_MEMBER(wu_stored_prop, turned, WU_FLOATS, .range = {-1e13, 1e13}),
    WU_MEMBER(wu_stored_prop, tint, WU_BYTES),
    WU_MEMBER(wu_stored_prop, figure, WU_INTS, INDEX),
};
static const wu_mould prop_mould = {WU_MOULD("prop", wu_stored_prop, prop_fields)};

static const wu_mould_field ornament_fields[] = {
    WU_MEMBER(wu_stored_ornament, piece, WU_A_NAME),
    WU_MEMBER(wu_stored_ornament, is_lamp, WU_BOOLS),
    WU_MEMBER(wu_stored_ornament, index, WU_INTS, INDEX),
    WU_MEMBER(wu_stored_ornament, at, WU_LONGS, ANYWHERE),
    WU_MEMBER(wu_stored_ornament, turned, WU_FLOATS, .range = {-1e13, 1e13}),
    WU_MEMBER(wu_stored_ornament, reach, WU_LONGS, ANYWHERE),
};
static const wu_mould ornament_mould = {WU_MOULD("ornament", wu_stored_ornament, ornament_fields)};

static const wu_mould_field node_fields[] = {{"box", 0, sizeof(wu_box), WU_LONGS}};
static const wu_mould node_mould = {WU_MOULD("group", wu_box, node_fields)};

static int64_t nodes_in(const void *value) {
    return 2 * (int64_t)((const wu_scenery_groups *)value)->first_leaf;
}

static const char *check_groups(const void *value) {
    const wu_scenery_groups *groups = value;
    if (groups->count && !groups->first_leaf) return "its pieces are in no group";
    for (int i = 1; i < 2 * groups->first_leaf; i++) {
        const wu_box *box = &groups->nodes[i];
        for (int axis = 0; axis < WU_AXES && box->min.x <= box->max.x; axis++)
            if (wu_min(box->min.axis[axis], box->max.axis[axis]) < -WU_FARTHEST ||
                wu_max(box->min.axis[axis], box->max.axis[axis]) > WU_FARTHEST)
                return "a group is out of the world";
    }
    return NULL;
}

static const wu_mould_field groups_fields[] = {
    WU_POINTER(wu_scenery_groups, nodes, &node_mould, .length = nodes_in),
    WU_MEMBER(wu_scenery_groups, first_leaf, WU_INTS, .range = {0, WU_MOST_PLACED}),
    WU_MEMBER(wu_scenery_groups, each, WU_INTS, .range = {0, 256}),
    WU_MEMBER(wu_scenery_groups, count, WU_INTS, INDEX),
};
static const wu_mould groups_mould = {WU_MOULD("tree", wu_scenery_groups, groups_fields),
                                      .check = check_groups};

static const wu_mould_field assembly_fields[] = {
    WU_MEMBER(wu_stored_assembly, kit, WU_A_NAME),
    WU_COUNTED(wu_stored_assembly, boxes.items, boxes.count, &box_mould),
    WU_MEMBER(wu_stored_assembly, bounds, WU_LONGS, ANYWHERE),
    WU_MEMBER(wu_stored_assembly, lit, WU_LONGS, ANYWHERE),
    WU_COUNTED(wu_stored_assembly, figures, figure_count, &figure_mould),
    WU_POINTER(wu_stored_assembly, props, &prop_mould,
               .count_at = offsetof(wu_stored_assembly, prop_groups.count) + 1),
    WU_POINTER(wu_stored_assembly, ornaments, &ornament_mould,
               .count_at = offsetof(wu_stored_assembly, ornament_groups.count) + 1),
    WU_MEMBER(wu_stored_assembly, prop_groups, WU_A_STRUCT, &groups_mould),
    WU_MEMBER(wu_stored_assembly, ornament_groups, WU_A_STRUCT, &groups_mould),
};
const wu_mould wu_assembly_mould = {WU_MOULD("assembly", wu_stored_assembly, assembly_fields)};
