// Objects: each takes what it does not say from its template, and then from its tile.
#include "base/sort.h"
#include "import/tiled/import.h"

#include <stdlib.h>

typedef struct {
    const wu_tiled_element *object;
    wu_tiled_palette palette;
} blueprint;

// An object's element, and its template if it has one.
typedef struct {
    const wu_tiled_element *own, *base;
    const wu_tiled_palette *base_palette;
} sources;

static sources sources_of(wu_tiled_import *import, const wu_tiled_element *element) {
    sources from = {element};
    if (!wu_tiled_spend(import, 1, element->place) || !wu_tiled_text(element, "template", "")[0])
        return from;
    wu_tiled_external *file = wu_tiled_follow(import, element, "template", "template");
    if (file->root) {
        // Taken first, so that a tileset whose shapes name this same template ends the circle.
        const wu_tiled_element *root = file->root;
        file->root = NULL;
        blueprint read = {wu_tiled_child(root, "object"), wu_tiled_read_palette(import, root)};
        if (read.object) file->result = wu_arena_copy(import->scratch, &read, sizeof read);
        else
            wu_error(import->problems, root->place, "missing-key",
                     "this template has no object; save it again from Tiled");
    }
    const blueprint *base = file->result;
    if (base && wu_tiled_spend(import, (int64_t)base->object->file->size / 128, element->place))
        from = (sources){element, base->object, &base->palette};
    return from;
}

static const wu_tiled_element *source_of(sources from, const char *key) {
    return wu_tiled_find(from.own, key) || !from.base ? from.own : from.base;
}

static wu_fixed read_length(const wu_tiled_element *element, const char *key) {
    return wu_from_double(wu_tiled_number(element, key, 0, -WU_TILED_FARTHEST, WU_TILED_FARTHEST));
}

static void read_corners(wu_tiled_import *import, const wu_tiled_element *element, const char *name,
                         wu_map_object *object) {
    int count = wu_tiled_count(element, name);
    if (!wu_tiled_spend(import, count, object->place)) return;
    wu_vec *corners = WU_NEW(import->arena, wu_vec, count);
    object->points = (wu_list){corners, count};
    WU_TILED_EACH (corner, element, name) {
        *corners++ = wu_vec_of(read_length(corner, "x"), read_length(corner, "y"), 0);
    }
}

static void read_text(wu_tiled_import *import, const wu_tiled_element *element,
                      wu_map_object *object) {
    static const char *const across[] = {"left", "center", "right", "justify", NULL};
    static const char *const down[] = {"top", "center", "bottom", NULL};
    const char *words = wu_tiled_text(element, "text", "");
    object->text = wu_arena_text(import->arena, words, strlen(words));
    object->text_color = wu_tiled_color(element, "color", (wu_color){0, 0, 0, 255});
    object->text_height = wu_tiled_whole(element, "pixelsize", 16, 1, 1024);
    object->text_across = wu_tiled_choice(element, "halign", across) % 3; // justified is left
    object->text_down = wu_tiled_choice(element, "valign", down);
    object->text_wraps = wu_tiled_flag(element, "wrap", false);
}

// False if the element names no shape, which makes a rectangle unless its template does.
static bool read_shape(wu_tiled_import *import, const wu_tiled_element *element,
                       wu_map_object *object) {
    const wu_tiled_element *text = wu_tiled_child(element, "text");
    if (wu_tiled_child(element, "polygon")) {
        object->sort = WU_OBJECT_POLYGON;
        read_corners(import, element, "polygon", object);
    } else if (wu_tiled_child(element, "polyline")) {
        object->sort = WU_OBJECT_POLYLINE;
        read_corners(import, element, "polyline", object);
    } else if (text) {
        object->sort = WU_OBJECT_TEXT;
        read_text(import, text, object);
    } else if (wu_tiled_flag(element, "point", false)) {
        object->sort = WU_OBJECT_POINT;
    } else if (wu_tiled_flag(element, "ellipse", false) ||
               wu_tiled_flag(element, "capsule", false)) {
        object->sort = WU_OBJECT_ELLIPSE;
    }
    return object->sort != WU_OBJECT_RECTANGLE;
}

// All as the file has it, which for a tile or an isometric map is not yet as wu_map_object does.
static wu_map_object read_object(wu_tiled_import *import, sources from,
                                 const wu_tiled_legacy *of_tile) {
    wu_map_object object = {.place = from.own->place};
    object.name = wu_tiled_intern(import, wu_tiled_text(from.own, "name", ""));
    if (!object.name) object.name = wu_tiled_intern(import, wu_tiled_text(from.base, "name", ""));
    object.class_name = wu_tiled_class(import, from.own);
    if (!object.class_name) object.class_name = wu_tiled_class(import, from.base);
    if (!object.class_name && of_tile) object.class_name = of_tile->class_name;
    if (of_tile) object.properties = of_tile->properties;
    object.properties = wu_tiled_properties(import, from.base, object.properties);
    object.properties = wu_tiled_properties(import, from.own, object.properties);
    wu_tiled_spend(import, object.properties.count, object.place);

    object.x = read_length(from.own, "x");
    object.y = read_length(from.own, "y");
    object.width = read_length(source_of(from, "width"), "width");
    object.height = read_length(source_of(from, "height"), "height");
    object.degrees = wu_tiled_number(source_of(from, "rotation"), "rotation", 0, -1e6, 1e6);
    object.visible = wu_tiled_flag(source_of(from, "visible"), "visible", true);
    if (!read_shape(import, from.own, &object)) read_shape(import, from.base, &object);
    return object;
}

wu_map_object wu_tiled_read_figure(wu_tiled_import *import, const wu_tiled_element *element) {
    // A template may name a tileset, whose shapes may name a template, and so on.
    if (import->nesting == WU_TILED_DEEPEST)
        wu_tiled_too_large(import, element->place, WU_TILED_DEEPEST,
                           "templates and tilesets within each other", "detach some templates");
    import->nesting++;
    sources from = sources_of(import, element);
    import->nesting--;
    return read_object(import, from, NULL);
}

// Objects of an isometric map are measured along its two axes, with a tile's height to a cell.
static wu_vec projected(const wu_map *map, wu_fixed x, wu_fixed y) {
    double across = wu_to_double(x - y) * map->tile_width / map->tile_height / 2;
    return wu_vec_of(wu_from_double(across), (x + y) / 2, 0);
}

static void move_origin(wu_map_object *object, wu_vec by) {
    by = wu_tiled_turn(by, object->degrees);
    object->x += by.x;
    object->y += by.y;
}

static void project(wu_tiled_import *import, wu_map_object *object) {
    const wu_map *map = import->map;
    wu_vec origin = projected(map, object->x, object->y);
    object->x = origin.x + wu_whole((int64_t)map->height * map->tile_width / 2);
    object->y = origin.y;
    wu_vec *points = (wu_vec *)object->points.items;
    for (int i = 0; i < object->points.count; i++)
        points[i] = projected(map, points[i].x, points[i].y);
    if (object->sort != WU_OBJECT_RECTANGLE && object->sort != WU_OBJECT_ELLIPSE) return;
    // What is a diamond in the picture becomes the box around it.
    wu_fixed left = projected(map, 0, object->height).x, right = projected(map, object->width, 0).x;
    object->height = projected(map, object->width, object->height).y;
    object->width = right - left;
    move_origin(object, wu_vec_of(left, 0, 0));
}

// The tileset of the object's tile; NULL if it shows none.
static const wu_tiled_tileset *read_cell(wu_tiled_import *import, sources from, uint32_t *cell) {
    const wu_tiled_element *element = source_of(from, "gid");
    const wu_tiled_palette *palette = element == from.own ? &import->palette : from.base_palette;
    const wu_tiled_value *id = wu_tiled_find(element, "gid");
    const wu_tiled_tileset *tileset = NULL;
    if (!id) return NULL;
    if (!wu_tiled_is_cell(id->number)) {
        wu_tiled_bad_cell(element->file, id->place);
        return NULL;
    }
    *cell = (uint32_t)id->number;
    if (wu_tiled_resolve(palette, cell, &tileset)) return tileset;
    wu_tiled_no_such_tile(import, palette, *cell, "the object", id->place);
    return NULL;
}

static wu_name read_id(wu_tiled_import *import, const wu_tiled_element *element) {
    int id = wu_tiled_whole(element, "id", 0, 0, INT32_MAX);
    char text[32];
    if (id) snprintf(text, sizeof text, "%d", id);
    else snprintf(text, sizeof text, "unnumbered %d", ++import->unnumbered_objects);
    return wu_tiled_intern(import, text);
}

static wu_map_object read_placed(wu_tiled_import *import, const wu_tiled_element *element,
                                 wu_fixed *anchor_y) {
    sources from = sources_of(import, element);
    uint32_t cell = 0;
    const wu_tiled_tileset *tileset = read_cell(import, from, &cell);
    int index = (int)(cell & WU_TILED_ID_BITS);
    wu_map_object object =
        read_object(import, from, tileset ? tileset->legacies[index - tileset->base] : NULL);
    object.id = read_id(import, element);
    if (tileset) object.sort = WU_OBJECT_TILE;
    if (import->map->orientation == WU_ISOMETRIC) project(import, &object);
    *anchor_y = object.y;
    if (!tileset) return object;
    object.cell = cell;
    // The properties of one with a class are its prefab's to read.
    wu_look look = {0};
    if (!object.class_name) look = wu_tiled_look(import, object.properties, look);
    if (!wu_look_is_plain(&look)) object.look = wu_arena_copy(import->arena, &look, sizeof look);
    if (!object.width) object.width = wu_whole(import->tiles.items[index].source.width);
    if (!object.height) object.height = wu_whole(import->tiles.items[index].source.height);
    move_origin(&object,
                wu_vec_of(wu_from_double(-wu_to_double(object.width) * tileset->anchor_x),
                          wu_from_double(-wu_to_double(object.height) * tileset->anchor_y), 0));
    return object;
}

static void add_collision(wu_tiled_import *import, const wu_map_object *object, wu_surface of_layer,
                          wu_tiled_shapes *shapes) {
    bool is_start = wu_equal_any_case(object->name, "player") ||
                    wu_equal_any_case(object->class_name, "player");
    if (is_start || object->sort == WU_OBJECT_TEXT) return;
    wu_surface surface = wu_tiled_surface(import, object->properties, of_layer);
    bool has_shapes = import->tiles.items[object->cell & WU_TILED_ID_BITS].shape_count;
    if (has_shapes && wu_tiled_switch(import, object->properties, "solid", true))
        wu_tiled_add_tile_shapes(import, object, surface, shapes);
    else if (wu_tiled_collides(surface)) wu_tiled_add_shapes(import, object, surface, shapes);
}

typedef struct {
    wu_fixed y;
    int index;
} standing;

static int compare_standings(const void *first, const void *second) {
    return wu_sign(((const standing *)first)->y - ((const standing *)second)->y);
}

static const int *order_by_y(wu_arena *arena, standing *standings, int count) {
    wu_sort(standings, count, sizeof *standings, compare_standings, NULL);
    int *order = WU_NEW(arena, int, count);
    for (int i = 0; i < count; i++) order[i] = standings[i].index;
    return order;
}

void wu_tiled_read_objects(wu_tiled_import *import, const wu_tiled_element *element,
                           wu_map_layer *layer) {
    static const char *const orders[] = {"topdown", "index", NULL};
    int count = wu_tiled_count(element, "object");
    wu_map_object *objects = WU_NEW(import->arena, wu_map_object, count);
    standing *standings = WU_NEW(import->scratch, standing, count);
    wu_tiled_shapes shapes = {0};
    WU_TILED_EACH (child, element, "object") {
        if (import->exhausted) break;
        int index = layer->object_count++;
        standings[index].index = index;
        objects[index] = read_placed(import, child, &standings[index].y);
        int first = shapes.count;
        add_collision(import, &objects[index], layer->surface, &shapes);
        for (int i = first; i < shapes.count; i++) shapes.items[i].object = index;
    }
    layer->objects = objects;
    layer->shape_count = shapes.count;
    layer->shapes = WU_KEEP(import->arena, &shapes);
    if (wu_tiled_choice(element, "draworder", orders) == 0)
        layer->draw_order = order_by_y(import->arena, standings, count);
}
