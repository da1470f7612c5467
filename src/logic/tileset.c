#include "logic/tileset.h"

#include "assets/clips.h"
#include "assets/rows.h"
#include "logic/tile_pictures.h"
#include "world/looks.h"

typedef struct {
    const wu_asset *sheet;
    wu_name clip, material;
    wu_list variants;
    wu_tiling_source tiling;
    bool flip_x, flip_y, solid, one_way, ladder;
    wu_list box, ramp;
    wu_placement entity;
    wu_look look;
} tile_source;

static void check_tile(wu_reader *reader, const wu_node *node, void *value) {
    if (!json_is_object(node->json)) return;
    const tile_source *tile = value;
    if (tile->tiling.pieces.count &&
        (tile->clip || tile->variants.count || tile->flip_x || tile->flip_y))
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "a tile with \"tiling\" shows its pieces; leave out its clip, variants and flips");
    wu_expect_numbers(reader, node, "box", 4, "[x, y, width, height]");
    wu_expect_numbers(reader, node, "ramp", 2, "the floor's height at the left and at the right");
}

static const wu_field tile_fields[] = {
    WU_FIELD(tile_source, clip, .help = "The frame or clip of the sheet that it shows."),
    WU_FIELD_OF(tile_source, sheet, &wu_sheet_asset_type,
                .help = "Where its pictures are; else in the tileset's sheet."),
    WU_VARIANTS_FIELD(tile_source),
    WU_FIELD_OF(tile_source, tiling, &wu_tiling_type,
                .help = "In place of a clip: pictures that follow its neighbours or its links."),
    WU_FIELD(tile_source, flip_x, .help = "Mirrors it, with its box or ramp, from left to right."),
    WU_FIELD(tile_source, flip_y, .help = "Turns it upside down."),
    WU_FIELD_OF(tile_source, look, &wu_look_component.type, .help = "Laid over its layer's."),
    WU_FIELD(tile_source, solid, .help = "Bodies cannot enter it."),
    WU_FIELD(tile_source, one_way, .help = "It is solid from above only."),
    WU_FIELD(tile_source, ladder, .help = "It can be climbed."),
    WU_FIELD(tile_source, material, .help = "What a body on it is told that it stands on."),
    WU_FIELD_OF(tile_source, box, &wu_int_list_type, .range = {0, 4096}, .unit = "px",
                .help = "The x, y, width and height of the part that collides; else all of it."),
    WU_FIELD_OF(tile_source, ramp, &wu_int_list_type, .range = {0, 4096}, .unit = "px",
                .help = "Makes it a solid slope: the floor's height at its left and right edges."),
    WU_FIELD_OF(tile_source, entity, &wu_placement_type,
                .help = "An entity to place on the cell's base; its \"at\" counts from there."),
};
static const wu_type tile_type = {WU_STRUCT("tile", tile_source, tile_fields), .short_for = "clip",
                                  .check = check_tile, .help = "What one character stands for."};
static const wu_type tiles_type = {WU_TABLE(&tile_type)};

typedef struct {
    const wu_asset *sheet;
    wu_list size, tiles;
} tileset_source;

static void check_tileset(wu_reader *reader, const wu_node *node, void *value) {
    wu_node tiles = wu_member(node, "tiles");
    wu_expect_numbers(reader, node, "size", 2, "[width, height]");
    wu_expect_characters(reader, &tiles, ((const tileset_source *)value)->tiles);
}

static const wu_field tileset_fields[] = {
    WU_FIELD_OF(tileset_source, sheet, &wu_sheet_asset_type,
                .help = "Where the tiles' frames are."),
    WU_FIELD_OF(tileset_source, size, &wu_int_list_type, .initial = "[16, 16]", .range = {1, 4096},
                .unit = "px", .help = "The width and height of a cell."),
    WU_FIELD_OF(tileset_source, tiles, &tiles_type, .required = true,
                .help = "By character. A dot or a space is an empty cell."),
};
static const wu_type tileset_type = {WU_STRUCT("tileset", tileset_source, tileset_fields),
                                     .check = check_tileset,
                                     .help = "What the characters in a scene's rows stand for."};

static void give_surface(wu_reader *reader, const wu_node *node, const wu_tileset *tileset,
                         const tile_source *source, wu_tile *tile) {
    bool shaped = source->box.count || source->ramp.count;
    tile->surface = (wu_surface){source->solid || (shaped && !source->one_way && !source->ladder),
                                 source->one_way, source->ladder, source->material};
    if (!shaped) return;
    const int32_t whole[] = {0, 0, tileset->width, tileset->height};
    const int32_t *box = source->box.count ? source->box.items : whole;
    const int32_t flat[] = {box[3], box[3]}, *ramp = source->ramp.count ? source->ramp.items : flat;
    if (!box[2] || !box[3] || box[0] + box[2] > whole[2] || box[1] + box[3] > whole[3] ||
        wu_max(ramp[0], ramp[1]) > box[3])
        wu_error(reader->problems, wu_node_place(node), "out-of-range",
                 "this tile's box or ramp does not fit; keep it within %d x %d pixels", whole[2],
                 whole[3]);
    wu_map_shape shape = {wu_whole(box[0]), wu_whole(box[1]),           wu_whole(box[2]),
                          wu_whole(box[3]), wu_whole(box[3] - ramp[0]), wu_whole(box[3] - ramp[1]),
                          tile->surface};
    tile->shapes = wu_arena_copy(reader->arena, &shape, sizeof shape);
    tile->shape_count = 1;
}

static const void *load_tileset(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    const tileset_source *source = wu_load_described(loader, &tileset_type, &root);
    if (!source) return NULL;
    int count = source->tiles.count, errors = reader->problems->errors;
    const int32_t *size = source->size.items;
    uint32_t *cells = WU_NEW(reader->arena, uint32_t, count);
    wu_tileset *tileset = WU_NEW(reader->arena, wu_tileset, 1);
    *tileset = (wu_tileset){size[0], size[1], .symbols = source->tiles, .cells = cells,
                            .entities = WU_NEW(reader->arena, const wu_placement *, count)};
    wu_tile_array tiles = {0};
    for (int i = 0; i <= count; i++) *WU_PUSH(&tiles) = (wu_tile){0};
    wu_node table = wu_member(&root, "tiles");
    wu_declare(reader->registry, WU_TILE_NAMES, wu_intern(reader->registry, "."));
    wu_declare(reader->registry, WU_TILE_NAMES, wu_intern(reader->registry, " "));
    for (int i = 0; i < count; i++) {
        const wu_entry *entry = (const wu_entry *)source->tiles.items + i;
        wu_declare(reader->registry, WU_TILE_NAMES, entry->key);
        const tile_source *from = entry->value;
        wu_node node = wu_member(&table, entry->key);
        wu_tile_maker maker = {reader, tileset, &tiles, from->sheet ? from->sheet : source->sheet};
        int first_picture = tiles.count;
        wu_tile tile = wu_picture_tile(&maker, &node, from->clip, from->variants);
        wu_node tiling = wu_member(&node, "tiling");
        if (tiling.json) tile.tiling = wu_make_tiling(&maker, &tiling, &from->tiling, i);
        tile.flips = (from->flip_x ? WU_FLIP_X : 0) | (from->flip_y ? WU_FLIP_Y : 0);
        give_surface(reader, &node, tileset, from, &tile);
        if (!wu_look_is_plain(&from->look)) tile.look = &from->look;
        for (int j = first_picture; j < tiles.count; j++) tiles.items[j].look = tile.look;
        if (json_object_get(node.json, "entity")) tileset->entities[i] = &from->entity;
        if (!tileset->entities[i] || tile.image || tile.tiling || from->solid || from->one_way ||
            from->ladder) {
            cells[i] = (uint32_t)(i + 1) | tile.flips;
            tile.name = entry->key;
        }
        tiles.items[i + 1] = tile;
    }
    tileset->tile_count = tiles.count;
    tileset->tiles = WU_KEEP(reader->arena, &tiles);
    return reader->problems->errors == errors ? tileset : NULL;
}

static void describe_tileset(const void *data, json_t *facts) {
    const wu_tileset *tileset = data;
    json_object_update_new(facts, json_pack("{sisisi}", "tile_width", tileset->width, "tile_height",
                                            tileset->height, "tiles", tileset->symbols.count));
}

void wu_add_tilesets(wu_registry *registry) {
    static const wu_asset_kind kind = {"tileset",
                                       "tileset",
                                       {".tileset.json"},
                                       .load = load_tileset,
                                       .describe = describe_tileset,
                                       .type = &tileset_type};
    wu_add_asset_kind(registry, &kind);
}
