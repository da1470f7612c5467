// Tilesets: the tiles of all of them become one array, into which cells are indices.
#include "base/sort.h"
#include "import/tiled/import.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_FRAME = 1 << 30 };

// One tileset that is being read.
typedef struct {
    wu_tiled_import *import;
    const wu_tiled_element *element;
    wu_tiled_tileset *tileset;
    bool has_parts; // its tiles may show a part of their image
    bool fits_grid, keeps_aspect;
    int offset_x, offset_y;
} reading;

static int compare_ids(const void *first, const void *second) {
    int a = *(const int *)first, b = *(const int *)second;
    return (a > b) - (a < b);
}

// Among the map's tiles; 0 if the tileset has no such tile.
static int index_of(const wu_tiled_tileset *tileset, int id) {
    if (id < tileset->grid_count) return tileset->base + id;
    const int *found =
        bsearch(&id, tileset->ids, (size_t)tileset->id_count, sizeof id, compare_ids);
    return found ? tileset->base + tileset->grid_count + (int)(found - tileset->ids) : 0;
}

static bool make_room(const reading *set, int64_t count) {
    return set->import->tiles.count + count <= WU_TILED_MOST_TILES ||
           wu_tiled_too_large(set->import, set->element->place, WU_TILED_MOST_TILES,
                              "tiles in its tilesets", "check the tiles' size, or use fewer");
}

static wu_tile tile_showing(const reading *set, const wu_image *image, wu_rect source) {
    double width = source.width, height = source.height, scale_x = 1, scale_y = 1;
    double spare_x = 0, spare_y = 0;
    if (set->fits_grid) {
        const wu_map *map = set->import->map;
        scale_x = map->tile_width / width;
        scale_y = map->tile_height / height;
        if (set->keeps_aspect) scale_x = scale_y = fmin(scale_x, scale_y);
        spare_x = map->tile_width - width * scale_x;
        spare_y = map->tile_height - height * scale_y;
    }
    return (wu_tile){.image = image,
                     .source = source,
                     .width = (float)(width * scale_x),
                     .height = (float)(height * scale_y),
                     .offset_x = (float)(set->offset_x * scale_x + spare_x / 2),
                     .offset_y = (float)(set->offset_y * scale_y - spare_y / 2)};
}

static void cut_image(const reading *set, const wu_image *image) {
    const wu_tiled_element *element = set->element;
    if (!wu_tiled_require(element, "tilewidth") || !wu_tiled_require(element, "tileheight")) return;
    int width = wu_tiled_whole(element, "tilewidth", 0, 1, WU_LARGEST_IMAGE_SIDE);
    int height = wu_tiled_whole(element, "tileheight", 0, 1, WU_LARGEST_IMAGE_SIDE);
    int margin = wu_tiled_whole(element, "margin", 0, 0, WU_LARGEST_IMAGE_SIDE);
    int spacing = wu_tiled_whole(element, "spacing", 0, 0, WU_LARGEST_IMAGE_SIDE);
    if (!width || !height) return;
    int columns = (int)wu_max(image->width - margin + spacing, 0) / (width + spacing);
    int rows = (int)wu_max(image->height - margin + spacing, 0) / (height + spacing);
    int stated = wu_tiled_whole(element, "columns", 0, 0, INT32_MAX);
    if (stated && stated != columns)
        wu_warn(set->import->problems, wu_tiled_place(element, "columns"), "image-changed",
                "the image is %d tiles wide, not %d, so cells may show other tiles than they did; "
                "open the map in Tiled and let it adjust them",
                columns, stated);
    if (!make_room(set, (int64_t)columns * rows)) return;
    set->tileset->grid_count = columns * rows;
    for (int i = 0; i < columns * rows; i++) {
        wu_rect source = {margin + i % columns * (width + spacing),
                          margin + i / columns * (height + spacing), width, height};
        *WU_PUSH(&set->import->tiles) = tile_showing(set, image, source);
    }
}

static int id_of(const wu_tiled_element *tile, const char *key) {
    return wu_tiled_require(tile, key) ? wu_tiled_whole(tile, key, 0, 0, WU_TILED_ID_BITS) : 0;
}

// The ids in a collection of images may have gaps of any size.
static bool add_listed_tiles(const reading *set) {
    wu_tiled_tileset *tileset = set->tileset;
    int *ids = WU_NEW(set->import->scratch, int, wu_tiled_count(set->element, "tile"));
    int count = 0;
    WU_TILED_EACH (tile, set->element, "tile") {
        ids[count] = id_of(tile, "id");
        count += ids[count] >= tileset->grid_count;
    }
    if (!make_room(set, count)) return false;
    wu_sort(ids, count, sizeof *ids, compare_ids, NULL);
    for (int i = 0; i < count; i++) {
        if (i && ids[i] == ids[tileset->id_count - 1]) continue;
        ids[tileset->id_count++] = ids[i];
        *WU_PUSH(&set->import->tiles) = (wu_tile){0};
    }
    tileset->ids = ids;
    return true;
}

static wu_rect part_of(const reading *set, const wu_tiled_element *tile, const wu_image *image) {
    wu_rect part = {0, 0, image->width, image->height};
    if (!wu_tiled_find(tile, "width") && !wu_tiled_find(tile, "height")) return part;
    if (!set->has_parts) {
        wu_warn(set->import->problems, set->element->place, "old-format",
                "tiles here name a part of their image, which this file's format version does not "
                "have, so they show all of it; save the file again with Tiled 1.9 or later");
        return part;
    }
    part.x = wu_tiled_whole(tile, "x", 0, 0, image->width - 1);
    part.y = wu_tiled_whole(tile, "y", 0, 0, image->height - 1);
    part.width = wu_tiled_whole(tile, "width", image->width - part.x, 1, image->width - part.x);
    part.height = wu_tiled_whole(tile, "height", image->height - part.y, 1, image->height - part.y);
    return part;
}

static void read_animation(const reading *set, const wu_tiled_element *element, wu_tile *tile) {
    int count = wu_tiled_count(element, "frame");
    if (!count) return;
    wu_tile_frame *frames = WU_NEW(set->import->arena, wu_tile_frame, count);
    tile->frames = frames;
    tile->frame_count = count;
    WU_TILED_EACH (frame, element, "frame") {
        int id = id_of(frame, "tileid"), index = index_of(set->tileset, id);
        if (!index)
            wu_error(set->import->problems, wu_tiled_place(frame, "tileid"), "no-such-tile",
                     "the tileset has no tile %d; choose another for this frame", id);
        *frames++ = (wu_tile_frame){(uint32_t)index,
                                    wu_tiled_whole(frame, "duration", 0, 0, LONGEST_FRAME)};
    }
}

// Tiled measures a tile's shapes on its picture, and wu_tile from its cell.
static void move_to_cell(const reading *set, const wu_tile *tile, wu_map_shape *shape) {
    double scale_x = tile->image ? tile->width / (double)tile->source.width : 1;
    double scale_y = tile->image ? tile->height / (double)tile->source.height : 1;
    double top = tile->image ? set->import->map->tile_height - (double)tile->height : 0;
    shape->x = wu_from_double(wu_to_double(shape->x) * scale_x + tile->offset_x);
    shape->y = wu_from_double(wu_to_double(shape->y) * scale_y + tile->offset_y + top);
    shape->width = wu_from_double(wu_to_double(shape->width) * scale_x);
    shape->height = wu_from_double(wu_to_double(shape->height) * scale_y);
    shape->sunk_left = wu_from_double(wu_to_double(shape->sunk_left) * scale_y);
    shape->sunk_right = wu_from_double(wu_to_double(shape->sunk_right) * scale_y);
}

static void read_collision(const reading *set, const wu_tiled_element *group, wu_properties of_tile,
                           wu_tile *tile) {
    wu_tiled_import *import = set->import;
    wu_surface usual = wu_tiled_surface(import, of_tile, (wu_surface){.solid = true});
    wu_tiled_shapes shapes = {0};
    WU_TILED_EACH (element, group, "object") {
        if (import->exhausted) break;
        wu_map_object figure = wu_tiled_read_figure(import, element);
        wu_surface surface = wu_tiled_surface(import, figure.properties, usual);
        if (wu_tiled_collides(surface)) wu_tiled_add_shapes(import, &figure, surface, &shapes);
    }
    for (int i = 0; i < shapes.count; i++) move_to_cell(set, tile, &shapes.items[i]);
    tile->shape_count = shapes.count;
    tile->shapes = WU_KEEP(import->arena, &shapes);
}

static void read_tile(const reading *set, const wu_tiled_element *element) {
    wu_tiled_import *import = set->import;
    int index = index_of(set->tileset, id_of(element, "id"));
    wu_tile tile = import->tiles.items[index];
    const wu_image *image = wu_tiled_image(import, element);
    if (image) tile = tile_showing(set, image, part_of(set, element, image));

    // Old JSON files describe one tile in two places.
    const wu_tiled_legacy **slot = &set->tileset->legacies[index - set->tileset->base];
    wu_tiled_legacy legacy = *slot ? **slot : (wu_tiled_legacy){0};
    wu_name class_name = wu_tiled_class(import, element);
    if (class_name) legacy.class_name = class_name;
    legacy.properties = wu_tiled_properties(import, element, legacy.properties);
    *slot = wu_arena_copy(import->scratch, &legacy, sizeof legacy);

    tile.surface = wu_tiled_surface(import, legacy.properties, (wu_surface){0});
    wu_look look = wu_tiled_look(import, legacy.properties, (wu_look){0});
    if (!wu_look_is_plain(&look)) tile.look = wu_arena_copy(import->arena, &look, sizeof look);
    read_animation(set, element, &tile);
    const wu_tiled_element *group = wu_tiled_child(element, "objectgroup");
    if (group) read_collision(set, group, legacy.properties, &tile);
    import->tiles.items[index] = tile;
}

// A file is read as the Tiled of its format version reads it. One that states none is taken as new.
static bool is_older_than(const wu_tiled_element *element, long major, long minor) {
    char *end;
    const char *version = wu_tiled_text(element, "version", "");
    long its_major = strtol(version, &end, 10);
    if (end == version) return false;
    long its_minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    return its_major < major || (its_major == major && its_minor < minor);
}

static void read_anchor(const reading *set) {
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    enum { BOTTOM_LEFT = 6, BOTTOM = 7 };
    int spot = wu_tiled_choice(set->element, "objectalignment", alignments) - 1;
    if (spot < 0) spot = set->import->map->orientation == WU_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    int column = spot % 3, row = spot / 3;
    set->tileset->anchor_x = column / 2.0;
    set->tileset->anchor_y = row / 2.0;
}

// `root` is that of the file which holds it.
static const wu_tiled_tileset *read_tileset(wu_tiled_import *import,
                                            const wu_tiled_element *element,
                                            const wu_tiled_element *root) {
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    int errors = import->problems->errors, most = WU_LARGEST_IMAGE_SIDE;
    wu_tiled_tileset *tileset = WU_NEW(import->scratch, wu_tiled_tileset, 1);
    tileset->name = wu_tiled_text(element, "name", "");
    tileset->base = import->tiles.count;
    const wu_tiled_element *offset = wu_tiled_child(element, "tileoffset");
    reading set = {import, element, tileset, !is_older_than(root, 1, 9)};
    set.fits_grid = wu_tiled_choice(element, "tilerendersize", sizes);
    set.keeps_aspect = wu_tiled_choice(element, "fillmode", fills);
    set.offset_x = wu_tiled_whole(offset, "x", 0, -most, most);
    set.offset_y = wu_tiled_whole(offset, "y", 0, -most, most);
    read_anchor(&set);

    const wu_image *image = wu_tiled_image(import, element);
    if (image) cut_image(&set, image);
    // Without its image, every use of the tileset would be an error of its own.
    if (import->problems->errors != errors || !add_listed_tiles(&set)) return NULL;
    tileset->legacies =
        WU_NEW(import->scratch, const wu_tiled_legacy *, tileset->grid_count + tileset->id_count);
    WU_TILED_EACH (tile, element, "tile") {
        if (!import->exhausted) read_tile(&set, tile);
    }
    return tileset;
}

static int compare_ranges(const void *first, const void *second) {
    uint32_t a = ((const struct wu_tiled_range *)first)->first;
    uint32_t b = ((const struct wu_tiled_range *)second)->first;
    return (a > b) - (a < b);
}

wu_tiled_palette wu_tiled_read_palette(wu_tiled_import *import, const wu_tiled_element *parent) {
    wu_tiled_palette palette = {
        WU_NEW(import->scratch, struct wu_tiled_range, wu_tiled_count(parent, "tileset"))};
    WU_TILED_EACH (element, parent, "tileset") {
        if (!wu_tiled_spend(import, 256, element->place)) break;
        struct wu_tiled_range *range = &palette.ranges[palette.count++];
        wu_tiled_require(element, "firstgid");
        range->first = (uint32_t)wu_tiled_whole(element, "firstgid", 1, 1, WU_TILED_ID_BITS);
        if (!wu_tiled_find(element, "source")) {
            range->tileset = read_tileset(import, element, parent);
            continue;
        }
        wu_tiled_external *file = wu_tiled_follow(import, element, "source", "tileset");
        if (file->root) file->result = read_tileset(import, file->root, file->root);
        file->root = NULL;
        range->tileset = file->result;
    }
    wu_sort(palette.ranges, palette.count, sizeof *palette.ranges, compare_ranges, NULL);
    return palette;
}

static const struct wu_tiled_range *range_of(const wu_tiled_palette *palette, uint32_t id) {
    int low = 0, high = palette->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (palette->ranges[middle].first <= id) low = middle + 1;
        else high = middle;
    }
    return low ? &palette->ranges[low - 1] : NULL;
}

bool wu_tiled_resolve(const wu_tiled_palette *palette, uint32_t *cell,
                      const wu_tiled_tileset **tileset) {
    uint32_t id = *cell & WU_TILED_ID_BITS;
    const struct wu_tiled_range *range = range_of(palette, id);
    *tileset = range ? range->tileset : NULL;
    int index = *tileset ? index_of(*tileset, (int)(id - range->first)) : 0;
    if (id && (!range || (*tileset && !index))) return false;
    *cell = index ? (*cell & ~WU_TILED_ID_BITS) | (uint32_t)index : 0;
    return true;
}

bool wu_tiled_no_such_tile(wu_tiled_import *import, const wu_tiled_palette *palette, uint32_t id,
                           const char *user, wu_place place) {
    id &= WU_TILED_ID_BITS;
    const struct wu_tiled_range *range = range_of(palette, id);
    if (!range || !range->tileset)
        return wu_error(import->problems, place, "no-such-tile",
                        "%s shows tile %u, which is in no tileset; add the tileset to the map",
                        user, id);
    return wu_error(import->problems, place, "no-such-tile",
                    "%s shows tile %u, but the tileset \"%s\", whose %d tiles start at %u, has no "
                    "such tile; erase it in Tiled, or restore the tile",
                    user, id, range->tileset->name,
                    range->tileset->grid_count + range->tileset->id_count, range->first);
}
