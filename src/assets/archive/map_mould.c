// A map as importers make one. What only a scene's own tileset or a running game gives is not here.
#include "assets/archive/mould.h"

#include "assets/map.h"

#define FIXED .range = {-0x1p48, 0x1p48}
#define CELLS .range = {-(1 << 28), 1 << 28}
#define PIXELS .range = {-1e9, 1e9}

static const char *check_property(const void *value) {
    const wu_property *property = value;
    return property->sort == WU_PROPERTY_TEXT && !property->text ? "a property has no text" : NULL;
}

static const wu_mould_field property_fields[] = {
    WU_MEMBER(wu_property, name, WU_A_NAME),
    WU_MEMBER(wu_property, sort, WU_INTS, .range = {WU_PROPERTY_TEXT, WU_PROPERTY_BOOL}),
    WU_MEMBER(wu_property, text, WU_A_TEXT, .optional = true),
    WU_MEMBER(wu_property, number, WU_DOUBLES, .range = {-1.7e308, 1.7e308}),
    WU_MEMBER(wu_property, place, WU_A_STRUCT, &wu_place_mould),
};
static const wu_mould property_mould = {WU_MOULD("property", wu_property, property_fields),
                                        .check = check_property};

static const wu_mould_field surface_fields[] = {
    WU_MEMBER(wu_surface, solid, WU_BOOLS),
    WU_MEMBER(wu_surface, one_way, WU_BOOLS),
    WU_MEMBER(wu_surface, ladder, WU_BOOLS),
    WU_MEMBER(wu_surface, material, WU_A_NAME, .optional = true),
};
static const wu_mould surface_mould = {WU_MOULD("surface", wu_surface, surface_fields)};

static const wu_mould_field look_fields[] = {
    WU_MEMBER(wu_look, palette, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_look, target, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_look, blend, WU_INTS, .range = {WU_BLEND_NORMAL, WU_BLEND_GLAZE}),
    WU_MEMBER(wu_look, shade, WU_INTS, .range = {-1000, 1000}),
    WU_MEMBER(wu_look, glows, WU_BOOLS),
};
static const wu_mould look_mould = {WU_MOULD("look", wu_look, look_fields)};

static const char *check_shape(const void *value) {
    const wu_map_shape *shape = value;
    return shape->width > 0 && shape->height > 0 ? NULL : "a shape is empty";
}

static const wu_mould_field shape_fields[] = {
    WU_MEMBER(wu_map_shape, x, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_shape, y, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_shape, width, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_shape, height, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_shape, sunk_left, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_shape, sunk_right, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_shape, surface, WU_A_STRUCT, &surface_mould),
    WU_MEMBER(wu_map_shape, object, WU_INTS, .range = {0, INT32_MAX}),
};
static const wu_mould shape_mould = {WU_MOULD("shape", wu_map_shape, shape_fields),
                                     .check = check_shape};

static const wu_mould_field frame_fields[] = {
    WU_MEMBER(wu_tile_frame, tile, WU_UINTS),
    WU_MEMBER(wu_tile_frame, milliseconds, WU_INTS, .range = {0, INT32_MAX}),
};
static const wu_mould frame_mould = {WU_MOULD("tile's frame", wu_tile_frame, frame_fields)};

static const wu_mould_field tile_fields[] = {
    WU_POINTER(wu_tile, image, &wu_image_mould, .optional = true),
    WU_MEMBER(wu_tile, source, WU_INTS, CELLS),
    WU_MEMBER(wu_tile, width, WU_FLOATS, PIXELS),
    WU_MEMBER(wu_tile, height, WU_FLOATS, PIXELS),
    WU_MEMBER(wu_tile, offset_x, WU_FLOATS, PIXELS),
    WU_MEMBER(wu_tile, offset_y, WU_FLOATS, PIXELS),
    WU_COUNTED(wu_tile, frames, frame_count, &frame_mould),
    WU_COUNTED(wu_tile, shapes, shape_count, &shape_mould),
    WU_MEMBER(wu_tile, surface, WU_A_STRUCT, &surface_mould),
    WU_POINTER(wu_tile, look, &look_mould, .optional = true),
    {"tiling", offsetof(wu_tile, tiling), sizeof(void *), WU_NEVER_MADE},
    {"variants", offsetof(wu_tile, variants), sizeof(void *), WU_NEVER_MADE},
    WU_MEMBER(wu_tile, variant_count, WU_NEVER_MADE),
    WU_MEMBER(wu_tile, flips, WU_NEVER_MADE),
    WU_MEMBER(wu_tile, name, WU_A_NAME, .optional = true),
};
static const wu_mould tile_mould = {WU_MOULD("tile", wu_tile, tile_fields)};

static const wu_mould_field point_fields[] = {WU_MEMBER(wu_vec, axis, WU_LONGS, FIXED)};
static const wu_mould point_mould = {WU_MOULD("point", wu_vec, point_fields)};

static const wu_mould_field object_fields[] = {
    WU_MEMBER(wu_map_object, id, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_map_object, name, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_map_object, class_name, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_map_object, sort, WU_INTS, .range = {WU_OBJECT_RECTANGLE, WU_OBJECT_TEXT}),
    WU_MEMBER(wu_map_object, x, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_object, y, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_object, width, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_object, height, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_object, degrees, WU_DOUBLES, PIXELS),
    WU_MEMBER(wu_map_object, visible, WU_BOOLS),
    WU_MEMBER(wu_map_object, cell, WU_UINTS),
    WU_POINTER(wu_map_object, look, &look_mould, .optional = true),
    WU_COUNTED(wu_map_object, points.items, points.count, &point_mould),
    WU_MEMBER(wu_map_object, text, WU_A_TEXT, .optional = true),
    WU_MEMBER(wu_map_object, text_color, WU_BYTES),
    WU_MEMBER(wu_map_object, text_height, WU_INTS, .range = {0, 1e6}),
    WU_MEMBER(wu_map_object, text_across, WU_INTS, .range = {0, 2}),
    WU_MEMBER(wu_map_object, text_down, WU_INTS, .range = {0, 2}),
    WU_MEMBER(wu_map_object, text_wraps, WU_BOOLS),
    WU_COUNTED(wu_map_object, properties.items, properties.count, &property_mould),
    WU_MEMBER(wu_map_object, place, WU_A_STRUCT, &wu_place_mould),
};
static const wu_mould object_mould = {WU_MOULD("map's object", wu_map_object, object_fields)};

static int64_t cells_in(const void *value) {
    const wu_map_layer *layer = value;
    return (int64_t)layer->area.width * layer->area.height;
}

static const char *check_layer(const void *value) {
    const wu_map_layer *layer = value;
    if (layer->area.width < 0 || layer->area.height < 0) return "a layer is inside out";
    for (int i = 0; layer->draw_order && i < layer->object_count; i++)
        if (layer->draw_order[i] < 0 || layer->draw_order[i] >= layer->object_count)
            return "a layer draws an object that it lacks";
    for (int i = 0; i < layer->shape_count; i++)
        if (layer->shapes[i].object >= layer->object_count) return "a shape is of no object";
    return NULL;
}

static const wu_mould_field layer_fields[] = {
    WU_MEMBER(wu_map_layer, name, WU_A_NAME, .optional = true),
    WU_MEMBER(wu_map_layer, sort, WU_INTS, .range = {WU_LAYER_TILES, WU_LAYER_IMAGE}),
    WU_MEMBER(wu_map_layer, depth, WU_INTS, PIXELS),
    WU_MEMBER(wu_map_layer, visible, WU_BOOLS),
    WU_MEMBER(wu_map_layer, sort_by_y, WU_BOOLS),
    WU_MEMBER(wu_map_layer, tint, WU_BYTES),
    WU_MEMBER(wu_map_layer, offset_x, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_layer, offset_y, WU_LONGS, FIXED),
    WU_MEMBER(wu_map_layer, parallax_x, WU_DOUBLES, PIXELS),
    WU_MEMBER(wu_map_layer, parallax_y, WU_DOUBLES, PIXELS),
    WU_MEMBER(wu_map_layer, surface, WU_A_STRUCT, &surface_mould),
    WU_MEMBER(wu_map_layer, look, WU_A_STRUCT, &look_mould),
    WU_MEMBER(wu_map_layer, area, WU_INTS, CELLS),
    WU_POINTER(wu_map_layer, cells, &wu_uint_mould, .length = cells_in, .optional = true),
    {"chunks", offsetof(wu_map_layer, chunks), sizeof(void *), WU_NEVER_MADE},
    WU_COUNTED(wu_map_layer, objects, object_count, &object_mould),
    WU_POINTER(wu_map_layer, draw_order, &wu_int_mould, .optional = true,
               .count_at = offsetof(wu_map_layer, object_count) + 1),
    WU_COUNTED(wu_map_layer, shapes, shape_count, &shape_mould),
    WU_POINTER(wu_map_layer, image, &wu_image_mould, .optional = true),
    WU_MEMBER(wu_map_layer, repeat_x, WU_BOOLS),
    WU_MEMBER(wu_map_layer, repeat_y, WU_BOOLS),
};
static const wu_mould layer_mould = {WU_MOULD("layer", wu_map_layer, layer_fields),
                                     .check = check_layer};

static bool is_tile(const wu_map *map, uint32_t cell) {
    return (cell & ~WU_FLIP_BITS) < (uint32_t)map->tile_count;
}

// So that every pixel's place is an int.
static bool is_within_reach(const wu_map *map, wu_rect area) {
    return (wu_abs(area.x) + area.width) * map->tile_width <= 1 << 30 &&
           (wu_abs(area.y) + area.height) * map->tile_height <= 1 << 30;
}

static const char *check_map(const void *value) {
    const wu_map *map = value;
    bool known = map->tile_count > 0;
    bool fits = is_within_reach(map, (wu_rect){0, 0, map->width, map->height});
    for (const wu_tile *tile = map->tiles; tile < map->tiles + map->tile_count; tile++)
        for (int i = 0; i < tile->frame_count; i++)
            known &= tile->frames[i].tile < (uint32_t)map->tile_count;
    for (const wu_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        fits &= is_within_reach(map, layer->area) && cells_in(layer) <= WU_MOST_CELLS;
        for (int64_t i = 0; layer->cells && i < cells_in(layer); i++)
            known &= is_tile(map, layer->cells[i]);
        for (int i = 0; i < layer->object_count; i++) known &= is_tile(map, layer->objects[i].cell);
    }
    return !fits ? "it is too large" : known ? NULL : "it shows a tile that it lacks";
}

static const wu_mould_field map_fields[] = {
    WU_MEMBER(wu_map, orientation, WU_INTS, .range = {WU_ORTHOGONAL, WU_HEXAGONAL}),
    WU_MEMBER(wu_map, width, WU_INTS, .range = {0, 1 << 28}),
    WU_MEMBER(wu_map, height, WU_INTS, .range = {0, 1 << 28}),
    WU_MEMBER(wu_map, tile_width, WU_INTS, .range = {1, WU_LARGEST_IMAGE_SIDE}),
    WU_MEMBER(wu_map, tile_height, WU_INTS, .range = {1, WU_LARGEST_IMAGE_SIDE}),
    WU_MEMBER(wu_map, infinite, WU_BOOLS),
    WU_MEMBER(wu_map, draws_leftward, WU_BOOLS),
    WU_MEMBER(wu_map, draws_upward, WU_BOOLS),
    WU_MEMBER(wu_map, stagger_x, WU_BOOLS),
    WU_MEMBER(wu_map, stagger_even, WU_BOOLS),
    WU_MEMBER(wu_map, hex_side, WU_INTS, .range = {0, WU_LARGEST_IMAGE_SIDE}),
    WU_MEMBER(wu_map, parallax_origin_x, WU_LONGS, FIXED),
    WU_MEMBER(wu_map, parallax_origin_y, WU_LONGS, FIXED),
    WU_MEMBER(wu_map, background, WU_BYTES),
    WU_COUNTED(wu_map, tiles, tile_count, &tile_mould),
    WU_COUNTED(wu_map, layers, layer_count, &layer_mould),
};
const wu_mould wu_map_mould = {WU_MOULD("map", wu_map, map_fields), .check = check_map};
