#include "logic/brushes.h"

#include "assets/rows.h"
#include "logic/tileset.h"

typedef struct {
    wu_list rows;
    int32_t way;
    wu_name joins;
} brush;

static void check_brush(wu_reader *reader, const wu_node *node, void *value) {
    const brush *brush = value;
    bool is_block = brush->rows.count == 3;
    for (int y = 0; y < brush->rows.count; y++)
        is_block &= wu_count_characters(((const wu_name *)brush->rows.items)[y]) == 3;
    if (brush->way == WU_BRUSH_EDGES && !is_block)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "a brush with edges is a block of 3 by 3 tiles; give it three rows of three");
}

const wu_type wu_brush_way_type = {WU_ENUM("stamp", "scatter", "edges")};

static const wu_field brush_fields[] = {
    WU_FIELD_OF(brush, rows, &wu_name_list_type, .required = true,
                .help = "Characters of the tileset. A dot leaves a cell as it is."),
    WU_FIELD_OF(
        brush, way, &wu_brush_way_type,
        .help =
            "A stamp is laid whole; scatter picks one tile for each cell; edges takes the corner, side or middle that fits."),
    WU_FIELD(brush, joins, .help = "With edges: other tiles that it runs on into."),
};
static const wu_type brush_type = {WU_STRUCT("brush", brush, brush_fields), .short_for = "rows",
                                   .check = check_brush, .help = "Tiles to paint with."};

typedef struct {
    const wu_asset *tileset;
    wu_list brushes;
} brush_set;

static void expect_tiles(wu_reader *reader, const wu_node *row, const wu_tileset *tileset) {
    const char *text = json_string_value(row->json);
    for (int x = 0; text && *text; x++)
        wu_next_symbol(reader, row, x, &text, tileset->symbols, "tileset");
}

static void check_set(wu_reader *reader, const wu_node *node, void *value) {
    const brush_set *set = value;
    wu_node all = wu_member(node, "brushes");
    for (int i = 0; set->tileset && i < set->brushes.count; i++) {
        wu_node one = wu_member(&all, ((const wu_entry *)set->brushes.items)[i].key);
        wu_node rows = wu_length(&one) ? one : wu_member(&one, "rows");
        wu_node joins = wu_member(&one, "joins");
        expect_tiles(reader, &joins, set->tileset->data);
        for (int y = 0; y < wu_length(&rows); y++) {
            wu_node row = wu_item(&rows, y);
            expect_tiles(reader, &row, set->tileset->data);
        }
    }
}

static const wu_type tileset_type = {WU_ASSET("tileset")};
static const wu_type brushes_type = {WU_TABLE(&brush_type)};

static const wu_field set_fields[] = {
    WU_FIELD_OF(brush_set, tileset, &tileset_type, .required = true,
                .help = "The editor offers the brushes in the scenes that have it."),
    WU_FIELD_OF(brush_set, brushes, &brushes_type, .help = "By name."),
};
static const wu_type set_type = {WU_STRUCT("brushes", brush_set, set_fields), .check = check_set,
                                 .help = "Groups of tiles that the editor paints with."};

static const void *load_brushes(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &set_type, &root);
}

void wu_add_brushes(wu_registry *registry) {
    static const wu_asset_kind kind = {"brushes",           "brushes",
                                       {WU_BRUSHES_SUFFIX}, .load = load_brushes,
                                       .type = &set_type,   .stands_alone = true};
    wu_add_asset_kind(registry, &kind);
}
