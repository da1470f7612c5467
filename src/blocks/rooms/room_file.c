// Reads a *.room.json.
#include "blocks/rooms/room_source.h"

#include "data/schema.h"
#include "logic/action_review.h"
#include "logic/prefab_checks.h"
#include "logic/scene.h"
#include "logic/texts.h"

#include <stdlib.h>

#define PLACE .range = {-1e6, 1e6}, .unit = "m"

typedef struct {
    wu_vec from, to;
    wu_list open;
    wu_place place;
} box_source;

static void check_box(wu_reader *reader, const wu_node *node, void *value) {
    box_source *box = value;
    box->place = wu_kept_place(reader, node);
    if (box->from.x >= box->to.x || box->from.y >= box->to.y || box->from.z >= box->to.z)
        wu_error(reader->problems, box->place, "empty-box",
                 "this box holds nothing; make \"to\" greater than \"from\" in x, y and z");
}

static const wu_field box_fields[] = {
    WU_FIELD(box_source, from, PLACE, .help = "Its least corner."),
    WU_FIELD(box_source, to, PLACE, .required = true, .help = "Its greatest corner."),
    WU_FIELD_OF(box_source, open, &wu_sides_type, .help = "Where it is open to the sky."),
};
static const wu_type box_type = {WU_STRUCT("room_box", box_source, box_fields), .short_for = "to",
                                 .check = check_box, .help = "A part of a room's shape."};

static void check_access(wu_reader *reader, const wu_node *node, void *value) {
    wu_access_source *access = value;
    access->place = wu_kept_place(reader, node);
    access->names_piece = wu_member(node, "piece").json != NULL;
    if (!wu_member(node, "to").json) access->to = access->at;
}

static const wu_field access_fields[] = {
    WU_FIELD(wu_access_source, at, PLACE, .required = true,
             .help = "A cell of the room, as a piece in it would be placed."),
    WU_FIELD(wu_access_source, to, PLACE, .help = "It takes in all cells up to this one."),
    WU_FIELD_OF(wu_access_source, side, &wu_side_type, .required = true,
                .help = "The way out. North is -z, and east is +x."),
    WU_FIELD(wu_access_source, piece,
             .help = "What stands in it, in place of the lining's doorway; null for nothing."),
    WU_FIELD(wu_access_source, outside, .help = "It is meant to join no other room."),
};
static const wu_type access_type = {WU_STRUCT("access", wu_access_source, access_fields),
                                    .check = check_access,
                                    .help = "An opening in a room's wall, floor or ceiling."};

const wu_type wu_room_file_type = {WU_ASSET("room")};

// `value` is the whole source, of which the base is the first member.
static bool read_base(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_asset *base = NULL;
    if (!wu_read(reader, node, &wu_room_file_type, &base)) return false;
    if (base) memcpy(value, ((const wu_room_file *)base->data)->source, sizeof(wu_room_source));
    return true;
}

static json_t *write_base(wu_registry *registry, const wu_type *type, const void *value) {
    return json_null();
}

static const wu_kind base_kind = {read_base, write_base, .looks = "a file's path in quotes",
                                  .schema = wu_path_schema};
static const wu_type base_type = {.kind = &base_kind, .size = sizeof(wu_asset *), .family = "room"};
static const wu_type shape_type = {WU_LIST(&box_type)};
static const wu_type accesses_type = {WU_LIST(&access_type)};
static const wu_type entities_type = {
    .kind = &wu_growing_list_kind, .size = sizeof(wu_list), .item = &wu_placement_type};

static const wu_field room_fields[] = {
    WU_PREFAB_FIELD("extends", base, &base_type, "The room that it starts from."),
    WU_FIELD_OF(wu_room_source, title, &wu_text_type, .help = "What players know it as."),
    WU_FIELD(wu_room_source, color, .help = "On a \"room_map\"; else that of the map's style."),
    WU_FIELD_OF(wu_room_source, shape, &shape_type,
                .help = "Boxes on the kit's grid. Without any, it is only a base for others."),
    WU_FIELD_OF(wu_room_source, open, &wu_sides_type, .help = "Where it is open to the sky."),
    WU_FIELD_OF(wu_room_source, accesses, &accesses_type, .help = "Its openings."),
    WU_ASSEMBLY_FIELDS(wu_room_source, parts),
    WU_FIELD_OF(wu_room_source, lining, &wu_lining_type,
                .help = "The kit's pieces that are laid round its shape."),
    WU_FIELD_OF(wu_room_source, entities, &entities_type,
                .help = "They live while it is active. These come after the inherited ones."),
    WU_PREFAB_FIELD("components", parts, &wu_parts_type, "Of the room's own entity."),
    WU_PREFAB_FIELD("build", build, &wu_build_type, "Actions that run when it becomes active."),
    WU_PREFAB_FIELD("rules", rules, &wu_rules_type, "Its rules, after the inherited ones."),
    WU_FIELD_OF(wu_room_source, enter, &wu_build_type,
                .help = "Actions that run when the hero comes in, after the inherited ones."),
};
static const wu_type room_type = {WU_STRUCT("room", wu_room_source, room_fields),
                                  .check = wu_check_placed,
                                  .help = "A part of a seamless world, for a plan to place."};

static bool is_on_grid(wu_vec place, wu_vec grid) {
    return place.x % grid.x == 0 && place.y % grid.y == 0 && place.z % grid.z == 0;
}

static bool take_shape(wu_loader *loader, const wu_room_source *source, wu_room_file *room) {
    wu_problems *problems = loader->reader.problems;
    wu_room_box *boxes = WU_NEW(loader->reader.arena, wu_room_box, source->shape.count);
    room->shape = (wu_list){boxes, source->shape.count};
    bool fits = true;
    for (int i = 0; i < source->shape.count; i++) {
        const box_source *box = (const box_source *)source->shape.items + i;
        boxes[i] = (wu_room_box){{box->from, box->to},
                                 wu_set_of_sides(box->open) | wu_set_of_sides(source->open),
                                 box->place};
        room->bounds = wu_box_around(i ? &room->bounds : &boxes[i].box, &boxes[i].box);
        if (!is_on_grid(box->from, room->grid) || !is_on_grid(box->to, room->grid))
            fits = wu_error(problems, box->place, "off-grid",
                            "this box is off the kit's grid; use multiples of [%g, %g, %g]",
                            wu_to_double(room->grid.x), wu_to_double(room->grid.y),
                            wu_to_double(room->grid.z));
    }
    double cells = 1;
    for (int axis = 0; axis < WU_AXES; axis++)
        cells *= (double)wu_box_side(&room->bounds, axis) / (double)room->grid.axis[axis];
    if (cells <= WU_MOST_ROOM_CELLS) return fits;
    return wu_error(problems, room->place, "too-large",
                    "this shape spans over the limit of %d cells; split the room",
                    WU_MOST_ROOM_CELLS);
}

static wu_access access_from(const wu_access_source *source, wu_vec grid) {
    wu_box cells;
    for (int axis = 0; axis < WU_AXES; axis++) {
        wu_fixed at = source->at.axis[axis], to = source->to.axis[axis], side = grid.axis[axis];
        cells.min.axis[axis] = wu_divide_down(wu_min(at, to), side) * side;
        cells.max.axis[axis] = (wu_divide_down(wu_max(at, to), side) + 1) * side;
    }
    wu_side side = (wu_side)source->side;
    return (wu_access){wu_face_of_box(cells, side), side, source->outside, -1, source->place};
}

static void take_placements(wu_loader *loader, const wu_node *root, const wu_room_source *source,
                            wu_room_file *room) {
    const wu_list parts[] = {room->lining.placements, room->furniture.placements, source->entities};
    wu_placement *all = WU_NEW(loader->reader.arena, wu_placement,
                               parts[0].count + parts[1].count + parts[2].count);
    int count = 0;
    for (int i = 0; i < WU_COUNT(parts); i++)
        for (int j = 0; j < parts[i].count; j++)
            all[count++] = ((const wu_placement *)parts[i].items)[j];
    wu_node entities = wu_member(root, "entities");
    wu_give_ids(loader, &entities, true, all, count);
    room->placements = (wu_list){all, count};
}

static const void *load_room(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    const wu_room_source *source = wu_load_described(loader, &room_type, &root);
    if (!source) return NULL;
    int errors = reader->problems->errors;
    wu_node shape = wu_member(&root, "shape");
    wu_room_file *room = WU_NEW(reader->arena, wu_room_file, 1);
    *room = (wu_room_file){source->title,          .prefab = source->prefab,
                           .enter = source->enter, .place = wu_kept_place(reader, &shape),
                           .color = source->color, .source = source};
    if (!wu_build_assembly(loader, &root, &source->parts, &room->furniture)) return NULL;
    room->grid = room->furniture.grid;
    if (source->shape.count && take_shape(loader, source, room)) {
        wu_accesses accesses = {0};
        for (int i = 0; i < source->accesses.count; i++)
            *WU_PUSH(&accesses) =
                access_from((const wu_access_source *)source->accesses.items + i, room->grid);
        wu_line_room(loader, source, room, &accesses);
        room->accesses = (wu_list){WU_KEEP(reader->arena, &accesses), accesses.count};
    }
    take_placements(loader, &root, source, room);
    return reader->problems->errors == errors ? room : NULL;
}

static void describe_room(const void *data, json_t *facts) {
    const wu_room_file *room = data;
    json_object_update_new(facts, json_pack("{ss?sisisi}", "title", room->title, "boxes",
                                            room->shape.count, "accesses", room->accesses.count,
                                            "entities", room->placements.count));
}

static void review_room(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_room_file *room = data;
    wu_review_actions(&room->prefab, registry, problems);
    for (int i = 0; i < room->placements.count; i++)
        wu_review_actions(&((const wu_placement *)room->placements.items)[i].prefab, registry,
                          problems);
}

void wu_add_room_files(wu_registry *registry) {
    static const wu_asset_kind kind = {"room",
                                       "room",
                                       {".room.json"},
                                       .load = load_room,
                                       .describe = describe_room,
                                       .review = review_room,
                                       .type = &room_type};
    wu_add_asset_kind(registry, &kind);
}
