// Lays floors, walls, ceilings and posts round a room's shape. It writes the placements that an
// author would, and the kit makes an assembly of them.
#include "assets/archive/cooked.h"
#include "blocks/kits/cooked_kits.h"
#include "blocks/kits/kit.h"
#include "blocks/rooms/cells.h"
#include "blocks/rooms/room_source.h"

static const wu_field pattern_fields[] = {
    WU_FIELD(wu_lining_pattern, piece, .required = true,
             .help = "It is placed and turned as the wall, floor or ceiling there is."),
    WU_FIELD(wu_lining_pattern, every, .initial = "3", .range = {1, 1000}, .unit = "cells",
             .help = "How far apart. They are centred on each straight stretch."),
    WU_FIELD(wu_lining_pattern, shift, .range = {-1000, 1000}, .unit = "cells",
             .help = "Moves them along from there."),
    WU_FIELD_OF(wu_lining_pattern, sides, &wu_sides_type,
                .initial = "[\"west\", \"east\", \"north\", \"south\"]", .help = "Where."),
    WU_FIELD_OF(wu_lining_pattern, storeys, &wu_int_list_type, .initial = "[0]", .range = {0, 1000},
                .help = "On walls: how high above the floor, from 0."),
    WU_FIELD(wu_lining_pattern, replaces, .help = "It stands in place of the plain piece."),
    WU_FIELD(wu_lining_pattern, see_through,
             .help = "It replaces the plain piece, and the outside shows through it."),
};
static const wu_type pattern_type = {WU_STRUCT("lining_pattern", wu_lining_pattern, pattern_fields),
                                     .short_for = "piece",
                                     .help = "A piece that a lining repeats, such as a torch."};
static const wu_type patterns_type = {WU_LIST(&pattern_type)};

static void note_place(wu_reader *reader, const wu_node *node, void *value) {
    ((wu_lining *)value)->place = wu_kept_place(reader, node);
}

static const wu_field lining_fields[] = {
    WU_FIELD(wu_lining, floor, .help = "Under each cell that has none of the room's below it."),
    WU_FIELD(wu_lining, wall, .help = "Along the room's edge."),
    WU_FIELD_OF(wu_lining, upper_walls, &wu_name_list_type,
                .help = "For each storey above the lowest; the last serves all higher ones."),
    WU_FIELD(wu_lining, ceiling, .help = "Over each cell that has none of the room's above it."),
    WU_FIELD(wu_lining, post,
             .help = "Where a corner juts in, and beside an access in which nothing stands."),
    WU_FIELD(
        wu_lining, lintel,
        .help =
            "Under a wall that stands on nothing. Without one, the kit's \"lintel\", or a low copy of the wall."),
    WU_FIELD(wu_lining, doorway, .help = "In each access of one cell in a wall."),
    WU_FIELD(wu_lining, railing, .help = "Where the floor ends at an open side."),
    WU_FIELD_OF(wu_lining, patterns, &patterns_type,
                .help = "Where several fall on one place, the first has it."),
};
const wu_type wu_lining_type = {WU_STRUCT("lining", wu_lining, lining_fields), .check = note_place,
                                .help = "Pieces by name. Nothing is laid for one left out."};

typedef struct {
    const wu_lining *lining;
    wu_room_cells cells;
    wu_accesses *accesses;
    json_t *pieces;
    wu_name lintel;
} laying;

// In the order of the turns that bring a wall there.
static const wu_side walls[4] = {WU_NORTHWARD, WU_WESTWARD, WU_SOUTHWARD, WU_EASTWARD};

static int quarters_for(wu_side side) {
    for (int i = 0; i < 4; i++)
        if (walls[i] == side) return i;
    return 0;
}

static wu_vec pivot_of(wu_box box) {
    return wu_vec_of(wu_box_middle(&box, WU_X), box.min.y, wu_box_middle(&box, WU_Z));
}

// The shape is on the grid already, and a wide piece may stand in the middle of any access.
static json_t *put(laying *lay, wu_name piece, wu_vec at, int quarters) {
    if (!piece) return NULL;
    json_t *placed =
        json_pack("{sss[fff]sisb}", "piece", piece, "at", wu_to_double(at.x), wu_to_double(at.y),
                  wu_to_double(at.z), "turn", 90 * quarters, "free", true);
    json_array_append_new(lay->pieces, placed);
    return placed;
}

static bool has(unsigned set, wu_side side) {
    return set >> side & 1;
}

static int storey_of(const laying *lay, wu_spot spot) {
    int storey = 0;
    for (; !wu_is_room_edge(&lay->cells, spot, WU_DOWNWARD); spot.axis[WU_Y]--) storey++;
    return storey;
}

// How many more cells have this edge, going one way.
static int stretch(const laying *lay, wu_spot spot, wu_side edge, wu_side way) {
    int count = -1;
    for (; wu_is_room_edge(&lay->cells, spot, edge); spot = wu_spot_beside(spot, way)) count++;
    return count;
}

static bool is_in_step(const laying *lay, const wu_lining_pattern *pattern, wu_spot spot,
                       wu_side edge, wu_side back) {
    if (wu_axis_of_side(edge) == wu_axis_of_side(back)) return true;
    int before = stretch(lay, spot, edge, back);
    int spare = (before + stretch(lay, spot, edge, wu_opposite_side(back))) % pattern->every;
    return (before - spare / 2 - pattern->shift) % pattern->every == 0;
}

static const wu_lining_pattern *pattern_at(const laying *lay, wu_spot spot, wu_side side) {
    for (int i = 0; i < lay->lining->patterns.count; i++) {
        const wu_lining_pattern *pattern =
            (const wu_lining_pattern *)lay->lining->patterns.items + i;
        bool is_level = wu_axis_of_side(side) == WU_Y;
        for (int j = 0; j < pattern->storeys.count; j++)
            is_level |= ((const int32_t *)pattern->storeys.items)[j] == storey_of(lay, spot);
        if (is_level && has(wu_set_of_sides(pattern->sides), side) &&
            is_in_step(lay, pattern, spot, side, WU_WESTWARD) &&
            is_in_step(lay, pattern, spot, side, WU_NORTHWARD))
            return pattern;
    }
    return NULL;
}

static wu_name plain_piece(const laying *lay, wu_spot spot, wu_side side) {
    const wu_lining *lining = lay->lining;
    if (side == WU_DOWNWARD) return lining->floor;
    if (side == WU_UPWARD) return lining->ceiling;
    int upper = (int)wu_min(storey_of(lay, spot), lining->upper_walls.count);
    return upper ? ((const wu_name *)lining->upper_walls.items)[upper - 1] : lining->wall;
}

static bool is_closed(const laying *lay, wu_spot spot, wu_side side) {
    wu_room_cell cell = wu_room_cell_at(&lay->cells, spot);
    return wu_is_room_edge(&lay->cells, spot, side) && !has(cell.open | cell.pierced, side);
}

// A ceiling ends below the top of its cell, to leave room for a floor above. Wherever that slit
// would show, a lintel covers it; in a kit with none, the top sixth of a wall does.
static void put_lintel(laying *lay, wu_spot spot, wu_side side, bool recessed) {
    wu_vec grid = lay->cells.grid, at = pivot_of(wu_box_of_spot(&lay->cells, spot));
    int axis = wu_axis_of_side(side);
    if (recessed) at.axis[axis] += wu_direction_of_side(side) * grid.axis[axis] * 15 / 128;
    if (recessed) at.y -= grid.y / 128;
    if (!lay->lintel) at.y += grid.y - grid.y / 6;
    json_t *placed =
        put(lay, lay->lintel ? lay->lintel : lay->lining->wall, at, quarters_for(side));
    if (placed && !lay->lintel)
        json_object_set_new(placed, "scale", json_pack("[ifi]", 1, 1.0 / 6, 1));
    if (placed && recessed) json_object_set_new(placed, "solid", json_false());
}

// They go under walls that stand on nothing, and round a hole in a ceiling, where they keep back.
static void lay_lintels(laying *lay, wu_spot spot) {
    const wu_room_cells *cells = &lay->cells;
    wu_spot above = wu_spot_beside(spot, WU_UPWARD);
    wu_room_cell own = wu_room_cell_at(cells, spot), upper = wu_room_cell_at(cells, above);
    for (int i = 0; i < 4; i++) {
        wu_side side = walls[i];
        bool is_gap = !wu_is_room_edge(cells, spot, side) || has(own.bare & ~upper.bare, side);
        if (is_gap && wu_is_room_edge(cells, above, side) && !has(upper.open, side))
            put_lintel(lay, spot, side, false);
        else if (has(own.pierced, WU_UPWARD) &&
                 is_closed(lay, wu_spot_beside(spot, side), WU_UPWARD))
            put_lintel(lay, spot, side, true);
        if (has(own.pierced, WU_DOWNWARD) && wu_is_room_edge(cells, spot, side) &&
            !has(own.open | own.bare, side))
            put_lintel(lay, wu_spot_beside(spot, WU_DOWNWARD), side, false);
    }
}

static void lay_edge(laying *lay, wu_spot spot, wu_side side) {
    wu_room_cell cell = wu_room_cell_at(&lay->cells, spot);
    wu_box box = wu_box_of_spot(&lay->cells, spot);
    if (has(cell.pierced, side)) return;
    if (has(cell.open, side)) {
        if (wu_axis_of_side(side) != WU_Y && is_closed(lay, spot, WU_DOWNWARD))
            put(lay, lay->lining->railing, pivot_of(box), quarters_for(side));
        return;
    }
    const wu_lining_pattern *pattern = pattern_at(lay, spot, side);
    if (pattern) put(lay, pattern->piece, pivot_of(box), quarters_for(side));
    if (pattern && pattern->see_through)
        *WU_PUSH(lay->accesses) =
            (wu_access){wu_face_of_box(box, side), side, true, -1, lay->lining->place};
    else if (!pattern || !pattern->replaces)
        put(lay, plain_piece(lay, spot, side), pivot_of(box), quarters_for(side));
}

// Walls stand inside their cells, so where a corner juts in, two of them leave a notch in a third.
static bool has_notch(const laying *lay, wu_spot spot, wu_side first, wu_side second) {
    const wu_room_cells *cells = &lay->cells;
    wu_spot one = wu_spot_beside(spot, first), other = wu_spot_beside(spot, second);
    return wu_is_room_edge(cells, one, second) && wu_is_room_edge(cells, other, first) &&
           !has(wu_room_cell_at(cells, one).open, second) &&
           !has(wu_room_cell_at(cells, other).open, first);
}

static bool ends_at_gap(const laying *lay, wu_spot spot, wu_side wall, wu_side toward) {
    return is_closed(lay, spot, wall) &&
           has(wu_room_cell_at(&lay->cells, wu_spot_beside(spot, toward)).bare, wall);
}

static void lay_posts(laying *lay, wu_spot spot) {
    for (int i = 0; i < 4; i++) {
        wu_side one = walls[i], other = walls[(i + 1) % 4];
        if (has_notch(lay, spot, one, other) || ends_at_gap(lay, spot, one, other) ||
            ends_at_gap(lay, spot, other, one))
            put(lay, lay->lining->post, pivot_of(wu_box_of_spot(&lay->cells, spot)), i);
    }
}

static bool lay_access(laying *lay, const wu_access_source *source, const wu_access *access,
                       wu_problems *problems) {
    int axis = wu_axis_of_side(access->side);
    wu_vec grid = lay->cells.grid, at = pivot_of(access->face);
    bool is_door = axis != WU_Y && wu_box_side(&access->face, WU_Y) == grid.y &&
                   wu_box_side(&access->face, WU_Z - axis) == grid.axis[WU_Z - axis];
    wu_name piece = source->names_piece || !is_door ? source->piece : lay->lining->doorway;
    if (axis != WU_Y) at.axis[axis] -= wu_direction_of_side(access->side) * grid.axis[axis] / 2;
    if (access->side == WU_UPWARD) at.y -= grid.y;
    put(lay, piece, at, quarters_for(access->side));
    return wu_pierce_room(&lay->cells, access, !piece) ||
           wu_error(
               problems, access->place, "stray-access",
               "this access is not all on the room's %s edge, or lies on another access; name cells inside the room that have none of it beyond them",
               wu_side_name(access->side));
}

static bool build(wu_loader *loader, const wu_room_source *source, json_t *pieces,
                  wu_room_file *room) {
    wu_place place = source->lining.place.path ? source->lining.place : room->place;
    wu_document document = {.place = place, .root = json_pack("{sO}", "pieces", pieces)};
    wu_node root = wu_root(&document), list = wu_member(&root, "pieces");
    wu_assembly_source parts = source->parts;
    parts.pieces = (wu_list){0};
    bool built = wu_read(&loader->reader, &list, &wu_kit_placements_type, &parts.pieces) &&
                 wu_build_assembly(loader, &root, &parts, &room->lining);
    wu_document_free(&document);
    return built;
}

static wu_name lintel_for(wu_loader *loader, const wu_room_source *source) {
    if (source->lining.lintel) return source->lining.lintel;
    wu_name usual = wu_intern(loader->reader.registry, "lintel");
    const wu_asset *kit = source->parts.kit; // without one, it is the starter kit
    return !kit || wu_kit_piece_named(kit->data, usual) ? usual : NULL;
}

static const char *check_window(const void *value) {
    const wu_access *window = value;
    bool sound = true;
    for (int axis = 0; axis < WU_AXES; axis++)
        sound &=
            wu_sign(wu_box_side(&window->face, axis)) == (axis != wu_axis_of_side(window->side));
    return sound ? NULL : "a window is not flat";
}

static const wu_mould_field window_fields[] = {
    WU_MEMBER(wu_access, face, WU_LONGS, .range = {-0x1p40, 0x1p40}),
    WU_MEMBER(wu_access, side, WU_INTS, .range = {WU_WESTWARD, WU_SOUTHWARD}),
    WU_MEMBER(wu_access, outside, WU_BOOLS),
    WU_MEMBER(wu_access, leads_to, WU_INTS, .range = {-1, -1}),
    WU_MEMBER(wu_access, place, WU_A_STRUCT, &wu_place_mould),
};
static const wu_mould window_mould = {WU_MOULD("window", wu_access, window_fields),
                                      .check = check_window};
static const wu_mould_field windows_fields[] = {WU_COUNTED(wu_list, items, count, &window_mould)};
static const wu_mould windows_mould = {WU_MOULD("room", wu_list, windows_fields)};

static bool take_cooked(wu_loader *loader, wu_room_file *room, wu_accesses *accesses) {
    wu_list windows;
    if (!wu_take_cooked_assembly(loader, "lining", &room->lining)) return false;
    wu_take_cooked(loader, "windows", &windows_mould, &windows);
    for (int i = 0; i < windows.count; i++)
        *WU_PUSH(accesses) = ((const wu_access *)windows.items)[i];
    return true;
}

static void offer_cooked(wu_loader *loader, const wu_room_source *source, const wu_room_file *room,
                         const wu_accesses *accesses) {
    int own = source->accesses.count;
    wu_offer_cooked_assembly(loader, "lining", source->parts.kit, &room->lining);
    if (accesses->count > own)
        wu_offer_cooked(loader, "windows", &windows_mould,
                        &(wu_list){accesses->items + own, accesses->count - own});
}

bool wu_line_room(wu_loader *loader, const wu_room_source *source, wu_room_file *room,
                  wu_accesses *accesses) {
    if (take_cooked(loader, room, accesses)) return true;
    laying lay = {&source->lining, wu_cells_of_room(loader->scratch, room), accesses, json_array()};
    lay.lintel = lintel_for(loader, source);
    bool fits = true;
    for (int i = 0; i < source->accesses.count; i++)
        fits &= lay_access(&lay, (const wu_access_source *)source->accesses.items + i,
                           &accesses->items[i], loader->reader.problems);
    for (wu_spot spot = {{-1}}; fits && wu_next_spot(&lay.cells, &spot);) {
        if (!wu_room_cell_at(&lay.cells, spot).inside) continue;
        for (int side = 0; side < WU_BOX_SIDES; side++)
            if (wu_is_room_edge(&lay.cells, spot, (wu_side)side))
                lay_edge(&lay, spot, (wu_side)side);
        lay_posts(&lay, spot);
        if (source->lining.wall) lay_lintels(&lay, spot);
    }
    fits = fits && build(loader, source, lay.pieces, room);
    if (fits) offer_cooked(loader, source, room, accesses);
    json_decref(lay.pieces);
    return fits;
}
