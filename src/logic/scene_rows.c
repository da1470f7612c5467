// A scene's own layers: rows of characters, or one picture.
#include "logic/scene_parts.h"

#include "assets/clips.h"
#include "assets/rows.h"
#include "assets/tiling.h"
#include "world/looks.h"

typedef struct {
    wu_name name;
    wu_list rows, links, size;
    const wu_asset *image;
    int32_t depth;
    wu_pair parallax;
    wu_vec offset;
    wu_color tint;
    wu_look look;
    bool visible, sort_by_y, repeat_x, repeat_y;
} layer_source;

static void check_layer(wu_reader *reader, const wu_node *node, void *value) {
    const layer_source *layer = value;
    if (json_is_object(node->json)) wu_expect_numbers(reader, node, "size", 2, "[columns, rows]");
    if (layer->image && layer->rows.count)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this layer has both \"rows\" and an \"image\"; make two layers of it");
}

static const wu_type layer_name_type = {WU_DECLARATION(WU_LAYER_NAMES)};

static const wu_field layer_fields[] = {
    WU_FIELD_OF(layer_source, name, &layer_name_type,
                .help = "What actions, scripts, shaders and saved games call it."),
    WU_FIELD_OF(layer_source, rows, &wu_name_list_type,
                .help =
                    "Its cells, as characters of the scene's tileset. Rows may differ in length."),
    WU_FIELD_OF(
        layer_source, links, &wu_name_list_type,
        .help = "Rows of box-drawing characters; else tiles with links join all of their like."),
    WU_FIELD_OF(
        layer_source, size, &wu_int_list_type, .range = {1, UINT16_MAX},
        .help = "Its least columns and rows. With neither this nor rows, it is the scene's size."),
    WU_FIELD_OF(layer_source, image, &wu_sheet_asset_type,
                .help = "One picture, in place of rows."),
    WU_FIELD(layer_source, repeat_x, .help = "Repeats the picture to the left and right."),
    WU_FIELD(layer_source, repeat_y, .help = "Repeats the picture up and down."),
    WU_FIELD(layer_source, depth, .initial = "-1",
             .help = "Higher is in front, and sprites are at 0. At one depth, later is in front."),
    WU_FIELD(
        layer_source, parallax, .initial = "[1, 1]", .range = {-100, 100},
        .help =
            "How it follows the world: 1 fully, 0 not at all. It lies at its offset while the middle of the screen is on the origin."),
    WU_FIELD(layer_source, offset, .range = {-1e7, 1e7}, .unit = "px", .help = "Moves all of it."),
    WU_FIELD(layer_source, tint, .initial = "\"#fff\"", .help = "Multiplies its colours."),
    WU_FIELD_OF(layer_source, look, &wu_look_component.type, .help = "Its palette and blend."),
    WU_FIELD(layer_source, visible, .initial = "true", .help = "A hidden layer still collides."),
    WU_FIELD(layer_source, sort_by_y, .help = "Draws its rows in among the sprites of its depth."),
};
static const wu_type layer_type = {WU_STRUCT("layer", layer_source, layer_fields),
                                   .short_for = "rows", .check = check_layer,
                                   .help = "A layer of tiles, or a picture."};
const wu_type wu_row_layers_type = {WU_LIST(&layer_type)};

static void read_links(wu_reader *reader, const wu_node *rows, const wu_map_layer *layer,
                       uint32_t *cells) {
    for (int y = 0; y < wu_length(rows); y++) {
        wu_node row = wu_item(rows, y);
        const char *text = json_string_value(row.json);
        for (int x = 0; text && *text; x++) {
            uint32_t links;
            bool known = wu_next_links(&text, &links);
            bool has_tile = wu_layer_has(layer, x, y) && wu_own_cell(layer, x, y);
            if (known && has_tile) cells[y * layer->area.width + x] |= links;
            if (known && (has_tile || !links)) continue;
            wu_place place = wu_node_place(&row);
            place.column += 1 + x;
            wu_error(reader->problems, place, "unknown-symbol", "%s",
                     known ? "an empty cell cannot have links; put a tile there, or leave a dot"
                           : "this shows no links; use a dot or one of ╵╶╷╴│─└┌┐┘├┬┤┴┼");
        }
    }
}

static void link_the_like(const wu_tileset *tileset, const wu_map_layer *layer, uint32_t *cells) {
    for (int y = 0; y < layer->area.height; y++)
        for (int x = 0; x < layer->area.width; x++) {
            uint32_t *cell = &cells[y * layer->area.width + x];
            const wu_tiling *tiling = tileset->tiles[*cell & WU_TILE_BITS].tiling;
            for (int side = 0; tiling && tiling->by == WU_BY_LINKS && side < WU_SIDES; side++) {
                struct wu_offset by = wu_neighbour_offsets[side];
                if (!wu_layer_has(layer, x + by.x, y + by.y)) continue;
                uint32_t *other = &cell[by.y * layer->area.width + by.x];
                if (!wu_joins(tiling, *other)) continue;
                *cell |= wu_link_bit(side);
                *other |= wu_link_bit((side + 2) % WU_SIDES);
            }
        }
}

static bool has_linked_tiles(const wu_tileset *tileset) {
    for (int i = 1; i <= tileset->symbols.count; i++)
        if (tileset->tiles[i].tiling && tileset->tiles[i].tiling->by == WU_BY_LINKS) return true;
    return false;
}

static void fill_layer(wu_reader *reader, const wu_node *rows, const wu_node *links,
                       const wu_tileset *tileset, wu_map_layer *layer, wu_placements *placements) {
    uint32_t *cells = WU_NEW(reader->arena, uint32_t, layer->area.width * layer->area.height);
    for (int y = 0; y < wu_length(rows); y++) {
        wu_node row = wu_item(rows, y);
        const char *text = json_string_value(row.json);
        for (int x = 0; text && *text; x++) {
            int symbol = wu_next_symbol(reader, &row, x, &text, tileset->symbols, "tileset");
            if (symbol < 0) continue;
            cells[y * layer->area.width + x] = tileset->cells[symbol];
            if (!tileset->entities[symbol] || placements->count > WU_MOST_ENTITIES) continue;
            wu_placement placed = *tileset->entities[symbol];
            placed.at.x += layer->offset_x + wu_whole(tileset->width) * (2 * x + 1) / 2;
            placed.at.y += layer->offset_y + wu_whole(tileset->height) * (y + 1);
            *WU_PUSH(placements) = placed;
        }
    }
    layer->cells = cells;
    if (links->json) read_links(reader, links, layer, cells);
    else if (has_linked_tiles(tileset)) link_the_like(tileset, layer, cells);
}

static wu_map_layer empty_layer(const layer_source *source) {
    wu_map_layer layer = {
        .name = source->name,
        .sort = source->image ? WU_LAYER_IMAGE : WU_LAYER_TILES,
        .depth = source->depth,
        .visible = source->visible,
        .sort_by_y = source->sort_by_y,
        .tint = source->tint,
        .look = source->look,
        .offset_x = source->offset.x,
        .offset_y = source->offset.y,
        .parallax_x = source->parallax.x,
        .parallax_y = source->parallax.y,
        .area = {.height = source->rows.count},
        .image = source->image ? &((const wu_sheet *)source->image->data)->image : NULL,
        .repeat_x = source->repeat_x,
        .repeat_y = source->repeat_y,
    };
    for (int y = 0; y < source->rows.count; y++)
        layer.area.width = (int)wu_max(
            layer.area.width, wu_count_characters(((const wu_name *)source->rows.items)[y]));
    const int32_t *size = source->size.items;
    if (source->size.count == 2) {
        layer.area.width = (int)wu_max(layer.area.width, size[0]);
        layer.area.height = (int)wu_max(layer.area.height, size[1]);
    }
    return layer;
}

void wu_size_empty_layer(wu_map_layer *layer, const wu_map *map) {
    if (layer->sort == WU_LAYER_TILES && !layer->area.height)
        layer->area = (wu_rect){0, 0, map->width, map->height};
}

const wu_map *wu_map_from_rows(wu_reader *reader, const wu_node *node, wu_list layers,
                               const wu_tileset *tileset, wu_placements *placements) {
    static const wu_tile no_tile = {0};
    wu_map_layer *made = WU_NEW(reader->arena, wu_map_layer, layers.count);
    wu_map map = {
        .tile_width = tileset ? tileset->width : 16,
        .tile_height = tileset ? tileset->height : 16,
        .tiles = tileset ? tileset->tiles : &no_tile,
        .tile_count = tileset ? tileset->tile_count : 1,
        .layers = made,
        .layer_count = layers.count,
    };
    int64_t cells = 0;
    for (int i = 0; i < layers.count; i++) {
        wu_node item = wu_item(node, i), rows = wu_length(&item) ? item : wu_member(&item, "rows");
        wu_node links = wu_member(&item, "links");
        wu_rect area = (made[i] = empty_layer((const layer_source *)layers.items + i)).area;
        map.width = (int)wu_max(map.width, area.width);
        map.height = (int)wu_max(map.height, area.height);
        cells += (int64_t)area.width * area.height;
        if (cells > WU_MOST_CELLS || wu_max(area.width, area.height) > UINT16_MAX)
            wu_error(reader->problems, wu_node_place(&rows), "too-large",
                     "this is over the limit of %d cells a side or %d in a scene; split the scene",
                     UINT16_MAX, WU_MOST_CELLS);
        else if (!wu_length(&rows) && !links.json) continue;
        else if (tileset) fill_layer(reader, &rows, &links, tileset, &made[i], placements);
        else
            wu_error(reader->problems, wu_node_place(&rows), "missing-key",
                     "nothing says what these characters stand for; give the scene a \"tileset\"");
    }
    for (int i = 0; i < layers.count; i++) wu_size_empty_layer(&made[i], &map);
    return wu_arena_copy(reader->arena, &map, sizeof map);
}
