// LDtk puts any number of tiles at any pixel, and a map has one in each cell. So a tile that is off
// the grid becomes a tile with an offset, and a stack of them becomes several layers.
#include "assets/sheet.h"
#include "assets/substitutes.h"
#include "import/ldtk/import.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_STAMPS = 1 << 22, LARGEST_SUBSTITUTE = 4096 };

const wu_image *wu_ldtk_image(wu_ldtk_import *import, const wu_node *parent, const char *key,
                              wu_rect *frame) {
    const char *path = wu_ldtk_text(import, parent, key);
    if (!path[0] || !wu_ldtk_is_well(import)) return NULL;
    wu_node node = wu_member(parent, key);
    wu_catalogue *catalogue = import->loader->reader.catalogue;
    path = wu_path_join(import->scratch, import->folder, path);
    if (!wu_kind_of(catalogue, path)) {
        wu_warn(import->problems, wu_node_place(&node), "unsupported",
                "\"%s\" is no picture that Windup reads, so it is not drawn; use a PNG", path);
        return NULL;
    }
    const wu_asset *asset =
        wu_load(catalogue, path, "sheet", wu_node_place(&node), import->problems);
    if (!asset) return NULL;
    const wu_sheet *sheet = asset->data;
    *frame = sheet->frames[0].source;
    if (!wu_is_substitute(asset)) return &sheet->image;
    json_int_t width = json_integer_value(json_object_get(parent->json, "pxWid"));
    json_int_t height = json_integer_value(json_object_get(parent->json, "pxHei"));
    if (wu_min(width, height) < 1 || wu_max(width, height) > LARGEST_SUBSTITUTE)
        return &sheet->image;
    *frame = (wu_rect){0, 0, (int)width, (int)height};
    wu_color *pixels = WU_NEW(import->arena, wu_color, frame->width * frame->height);
    wu_repeat_image(&sheet->image, pixels, frame->width, frame->height);
    wu_image repeated = wu_image_of(frame->width, frame->height, pixels);
    return wu_arena_copy(import->arena, &repeated, sizeof repeated);
}

static const wu_image *keep_image(wu_ldtk_import *import, wu_rect size, const wu_color *pixels) {
    wu_image image = wu_image_of(size.width, size.height, pixels);
    return wu_arena_copy(import->arena, &image, sizeof image);
}

const wu_image *wu_ldtk_swatch(wu_ldtk_import *import, wu_color color) {
    return keep_image(import, (wu_rect){0, 0, 1, 1},
                      wu_arena_copy(import->arena, &color, sizeof color));
}

static json_t *surface_of(json_t *surfaces, const json_t *id) {
    char key[32];
    snprintf(key, sizeof key, "%lld", (long long)json_integer_value(id));
    if (!json_object_get(surfaces, key)) json_object_set_new(surfaces, key, json_object());
    return json_object_get(surfaces, key);
}

static void free_json(void *json) {
    json_decref(json);
}

// A tile's properties are the enum values that it is tagged with, and its custom data as JSON.
static json_t *read_surfaces(wu_ldtk_import *import, const wu_node *definition) {
    json_t *surfaces = json_object(), *item, *id;
    wu_arena_defer(import->scratch, free_json, surfaces);
    size_t i, j;
    json_array_foreach (json_object_get(definition->json, "enumTags"), i, item) {
        const char *tag = json_string_value(json_object_get(item, "enumValueId"));
        if (!tag || strlen(tag) > strlen("one_way")) continue;
        tag = wu_ldtk_plain_name(import->scratch, tag);
        json_array_foreach (json_object_get(item, "tileIds"), j, id)
            json_object_set_new(surface_of(surfaces, id), tag, json_true());
    }
    json_array_foreach (json_object_get(definition->json, "customData"), i, item) {
        const char *text = json_string_value(json_object_get(item, "data"));
        json_t *data = text ? json_loads(text, 0, NULL) : NULL;
        json_object_update(surface_of(surfaces, json_object_get(item, "tileId")), data);
        json_decref(data);
    }
    return surfaces;
}

const wu_ldtk_tileset *wu_ldtk_tileset_of(wu_ldtk_import *import, const json_t *uid) {
    wu_node definition = wu_ldtk_definition(import, "tilesets", uid);
    if (!definition.json) return NULL;
    wu_ldtk_tileset *tileset = &import->tilesets[definition.index];
    if (tileset->size) return tileset;
    tileset->size =
        (int)wu_ldtk_number(import, &definition, "tileGridSize", 0, 1, WU_LDTK_LARGEST_GRID);
    tileset->image = wu_ldtk_image(import, &definition, "relPath", &tileset->frame);
    tileset->surfaces = read_surfaces(import, &definition);
    return tileset;
}

bool wu_ldtk_crop(wu_rect frame, const double *part, wu_rect *source) {
    int left = (int)floor(part[0] + 0.5), top = (int)floor(part[1] + 0.5);
    // A tileset's last row and column may be cut short.
    int right = (int)wu_min((int64_t)floor(part[0] + part[2] + 0.5), frame.width);
    int bottom = (int)wu_min((int64_t)floor(part[1] + part[3] + 0.5), frame.height);
    *source = (wu_rect){frame.x + left, frame.y + top, right - left, bottom - top};
    return left >= 0 && top >= 0 && right > left && bottom > top;
}

static uint32_t add_tile(wu_ldtk_import *import, wu_tile tile) {
    int64_t count = import->tiles.count;
    if (!wu_ldtk_spend(import, &count, 1, WU_LDTK_MOST_TILES, "different tiles")) return 0;
    *WU_PUSH(&import->tiles) = tile;
    return (uint32_t)import->tiles.count - 1;
}

static void fade(wu_ldtk_import *import, wu_tile *tile, uint8_t alpha) {
    wu_rect from = tile->source;
    int count = from.width * from.height;
    if (!wu_ldtk_spend(import, &import->pixels, count, WU_MOST_PIXELS, "pixels in faded tiles"))
        return;
    wu_color *pixels = WU_NEW(import->arena, wu_color, count);
    for (int i = 0; i < count; i++) {
        int at = (from.y + i / from.width) * tile->image->width + from.x + i % from.width;
        pixels[i] = tile->image->pixels[at];
        pixels[i].a = (uint8_t)((pixels[i].a * alpha + 127) / 255);
    }
    tile->image = keep_image(import, from, pixels);
    tile->source.x = tile->source.y = 0;
}

// The stamp's place is from the corner of its cell. One of no size is as large as its picture.
static wu_tile tile_for(wu_ldtk_import *import, const wu_ldtk_stamp *stamp) {
    int grid = import->map->tile_height;
    bool stretched = stamp->size && stamp->source.width * stamp->source.height <= 1;
    int width = stretched ? stamp->size : stamp->source.width;
    int height = stretched ? stamp->size : stamp->source.height;
    wu_tile tile = {stamp->image,
                    stamp->source,
                    (float)width,
                    (float)height,
                    (float)stamp->x,
                    stamp->size ? (float)(stamp->y + height - grid) : 0,
                    .surface = stamp->surface};
    if (tile.image && stamp->alpha < 255) fade(import, &tile, stamp->alpha);
    bool collides = tile.surface.solid || tile.surface.one_way || tile.surface.ladder;
    if (!collides || (!stamp->x && !stamp->y && stamp->size == grid)) return tile;
    // Shapes flip with their cell, and this one must stay where it is.
    int x = stamp->flips & WU_FLIP_X ? grid - stamp->x - stamp->size : stamp->x;
    int y = stamp->flips & WU_FLIP_Y ? grid - stamp->y - stamp->size : stamp->y;
    wu_map_shape shape = {wu_whole(x), wu_whole(y), wu_whole(stamp->size), wu_whole(stamp->size),
                          .surface = tile.surface};
    tile.shapes = wu_arena_copy(import->arena, &shape, sizeof shape);
    tile.shape_count = 1;
    return tile;
}

static uint32_t number_of(wu_ldtk_import *import, const wu_ldtk_stamp *stamp) {
    char key[256];
    wu_surface surface = stamp->surface;
    snprintf(key, sizeof key, "%llx %d %d %d %d %d %d %d %d %x %d%d%d %p",
             (unsigned long long)(stamp->image ? stamp->image->key : 0), stamp->source.x,
             stamp->source.y, stamp->source.width, stamp->source.height, stamp->x, stamp->y,
             stamp->size, stamp->alpha, stamp->flips, surface.solid, surface.one_way,
             surface.ladder, (const void *)surface.material);
    const json_t *known = json_object_get(import->known_tiles, key);
    if (known) return (uint32_t)json_integer_value(known);
    uint32_t number = add_tile(import, tile_for(import, stamp));
    json_object_set_new(import->known_tiles, key, json_integer(number));
    return number;
}

uint32_t wu_ldtk_picture(wu_ldtk_import *import, const wu_image *image, wu_rect source) {
    return number_of(import, &(wu_ldtk_stamp){image, source, .alpha = 255});
}

void wu_ldtk_stamp_on(wu_ldtk_import *import, wu_ldtk_pile *pile, wu_ldtk_stamp stamp) {
    int grid = import->map->tile_width;
    wu_rect cells = {(int)wu_divide_down(stamp.x, grid), (int)wu_divide_down(stamp.y, grid)};
    stamp.x -= cells.x * grid;
    stamp.y -= cells.y * grid;
    cells.width = (stamp.x + stamp.size - 1) / grid + 1;
    cells.height = (stamp.y + stamp.size - 1) / grid + 1;
    int64_t count = pile->count;
    if (wu_ldtk_work(import, (int64_t)cells.width * cells.height) &&
        wu_ldtk_spend(import, &count, 1, MOST_STAMPS, "tiles in one layer"))
        *WU_PUSH(pile) = (wu_ldtk_placed){cells, number_of(import, &stamp) | stamp.flips};
}

static wu_rect around(wu_rect a, wu_rect b) {
    if (!a.width) return b;
    int x = (int)wu_min(a.x, b.x), y = (int)wu_min(a.y, b.y);
    return (wu_rect){x, y, (int)wu_max(a.x + a.width, b.x + b.width) - x,
                     (int)wu_max(a.y + a.height, b.y + b.height) - y};
}

static bool spend_cells(wu_ldtk_import *import, int64_t *sum, wu_rect area) {
    return wu_ldtk_spend(import, sum, (int64_t)area.width * area.height, WU_MOST_CELLS, "cells");
}

// Lays each tile on top of all earlier ones that it touches. Gives the height of the pile.
static int stack(wu_ldtk_pile *pile, wu_rect area) {
    int *heights = wu_alloc(sizeof *heights * area.width * area.height), highest = 1;
    for (int i = 0; i < pile->count; i++) {
        wu_ldtk_placed *placed = &pile->items[i];
        wu_rect cells = placed->cells;
        int *corner = &heights[(cells.y - area.y) * area.width + cells.x - area.x];
        for (int j = 0; j < cells.width * cells.height; j++)
            placed->height =
                (int)wu_max(placed->height, corner[j / cells.width * area.width + j % cells.width]);
        for (int j = 0; j < cells.width * cells.height; j++)
            corner[j / cells.width * area.width + j % cells.width] = placed->height + 1;
        highest = (int)wu_max(highest, placed->height + 1);
    }
    free(heights);
    return highest;
}

static void fill(wu_ldtk_import *import, const wu_ldtk_pile *pile, wu_map_layer *layers,
                 int count) {
    uint32_t **cells = WU_NEW(import->scratch, uint32_t *, count);
    for (int i = 0; i < pile->count; i++) {
        wu_rect *area = &layers[pile->items[i].height].area;
        *area = around(*area, pile->items[i].cells);
    }
    for (int i = 0; i < count; i++) {
        if (!spend_cells(import, &import->cells, layers[i].area)) return;
        cells[i] = WU_NEW(import->arena, uint32_t, layers[i].area.width * layers[i].area.height);
        layers[i].cells = cells[i];
    }
    for (int i = 0; i < pile->count; i++) {
        const wu_ldtk_placed *placed = &pile->items[i];
        wu_rect area = layers[placed->height].area;
        cells[placed->height][(placed->cells.y - area.y) * area.width + placed->cells.x - area.x] =
            placed->cell;
    }
}

void wu_ldtk_spread(wu_ldtk_import *import, wu_ldtk_pile *pile, wu_map_layer like) {
    wu_rect whole = {0, 0, import->map->width, import->map->height}, area = whole;
    for (int i = 0; i < pile->count; i++) area = around(area, pile->items[i].cells);
    int64_t cells = import->cells, layers = import->layers.count;
    int first = import->layers.count;
    int count = spend_cells(import, &cells, area) ? stack(pile, area) : 0;
    if (wu_ldtk_spend(import, &layers, count, WU_LDTK_MOST_ITEMS, "layers and stacked tiles")) {
        for (int i = 0; i < count; i++) {
            wu_map_layer *layer = WU_PUSH(&import->layers);
            *layer = like;
            if (!i) layer->area = whole;
            else
                layer->name =
                    wu_ldtk_intern(import, wu_arena_format(import->scratch, "%.200s %d",
                                                           like.name ? like.name : "", i + 1));
        }
        fill(import, pile, import->layers.items + first, count);
    }
    free(pile->items);
}
