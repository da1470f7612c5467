// Layers, with their groups flattened into them, and the depth at which each is drawn.
#include "import/tiled/import.h"

#include <math.h>

enum { MOST_DEPTH = 1000000, MOST_PARALLAX = 1000 };

static bool is_named_solid(const char *name) {
    static const char *const names[] = {"solid", "collision", "collisions", "walls"};
    for (int i = 0; i < WU_COUNT(names); i++)
        if (wu_equal_any_case(name, names[i])) return true;
    return false;
}

static uint8_t dimmed(uint8_t channel, double by) {
    return (uint8_t)(channel * by + 0.5);
}

static wu_fixed offset_of(const wu_tiled_element *element, const char *key, const char *old_key) {
    // An image layer's place was its "x" and "y" before Tiled 0.15.
    if (!wu_tiled_find(element, key) && wu_equal(element->name, "imagelayer")) key = old_key;
    return wu_from_double(
        wu_tiled_number(element, key, 0, -WU_TILED_MOST_OFFSET, WU_TILED_MOST_OFFSET));
}

static void read_looks(const wu_tiled_element *element, wu_map_layer *layer) {
    wu_color tint = wu_tiled_color(element, "tintcolor", WU_WHITE);
    double opacity = wu_tiled_number(element, "opacity", 1, 0, 1);
    layer->tint = (wu_color){
        dimmed(layer->tint.r, tint.r / 255.0), dimmed(layer->tint.g, tint.g / 255.0),
        dimmed(layer->tint.b, tint.b / 255.0), dimmed(layer->tint.a, tint.a / 255.0 * opacity)};
    layer->visible &= wu_tiled_flag(element, "visible", true);
    layer->offset_x += offset_of(element, "offsetx", "x");
    layer->offset_y += offset_of(element, "offsety", "y");
    layer->parallax_x *= wu_tiled_number(element, "parallaxx", 1, -MOST_PARALLAX, MOST_PARALLAX);
    layer->parallax_y *= wu_tiled_number(element, "parallaxy", 1, -MOST_PARALLAX, MOST_PARALLAX);
    if (!wu_equal(wu_tiled_text(element, "mode", "normal"), "normal"))
        wu_warn(element->file->problems, wu_tiled_place(element, "mode"), "unsupported",
                "a layer's blend mode is not drawn; use opacity and tint instead");
}

static void read_meaning(wu_tiled_import *import, const wu_tiled_element *element,
                         wu_tiled_layer *read) {
    wu_map_layer *layer = &read->layer;
    wu_properties properties = wu_tiled_properties(import, element, (wu_properties){0});
    layer->name = wu_tiled_intern(import, wu_tiled_text(element, "name", ""));
    layer->surface.solid |= is_named_solid(layer->name) && !wu_tiled_collides(layer->surface);
    layer->surface = wu_tiled_surface(import, properties, layer->surface);
    layer->look = wu_tiled_look(import, properties, layer->look);
    wu_declare(import->loader->reader.registry, WU_LAYER_NAMES, layer->name);
    layer->sort_by_y = wu_tiled_switch(import, properties, "sort_by_y", layer->sort_by_y);
    const wu_property *depth = wu_tiled_property(properties, "depth");
    if (!depth) return;
    if (depth->sort == WU_PROPERTY_NUMBER && fabs(depth->number) <= MOST_DEPTH &&
        depth->number == floor(depth->number)) {
        layer->depth = (int)depth->number;
        read->has_depth = true;
    } else {
        wu_warn(import->problems, depth->place, "wrong-type",
                "the depth \"%.*s\" is ignored; make it an int from %d to %d",
                WU_TILED_BRIEF(depth->text), -MOST_DEPTH, MOST_DEPTH);
    }
}

static void read_image_layer(wu_tiled_import *import, const wu_tiled_element *element,
                             wu_map_layer *layer) {
    layer->repeat_x = wu_tiled_flag(element, "repeatx", false);
    layer->repeat_y = wu_tiled_flag(element, "repeaty", false);
    const wu_image *image = wu_tiled_image(import, element);
    if (image)
        layer->image =
            wu_tiled_widen(import, image, layer->repeat_x, layer->repeat_y, element->place);
}

static void read_group(wu_tiled_import *import, const wu_tiled_element *group,
                       const wu_tiled_layer *around) {
    for (const wu_tiled_element *element = group->first; element && !import->exhausted;
         element = element->next) {
        if (wu_equal(element->name, "tileset") || wu_equal(element->name, "property")) continue;
        wu_tiled_layer read = *around;
        read_looks(element, &read.layer);
        read_meaning(import, element, &read);
        if (wu_equal(element->name, "group")) {
            read_group(import, element, &read);
            continue;
        }
        if (wu_equal(element->name, "layer")) {
            read.layer.sort = WU_LAYER_TILES;
            wu_tiled_read_cells(import, element, &read.layer);
        } else if (wu_equal(element->name, "objectgroup")) {
            read.layer.sort = WU_LAYER_OBJECTS;
            wu_tiled_read_objects(import, element, &read.layer);
        } else {
            read.layer.sort = WU_LAYER_IMAGE;
            read_image_layer(import, element, &read.layer);
        }
        *WU_PUSH(&import->layers) = read;
        if (import->layers.count > WU_TILED_MOST_LAYERS)
            wu_tiled_too_large(import, element->place, WU_TILED_MOST_LAYERS, "layers",
                               "merge some");
    }
}

static bool holds_entities(const wu_map_layer *layer) {
    for (int i = 0; i < layer->object_count; i++)
        if (wu_tiled_is_entity(&layer->objects[i])) return true;
    return false;
}

void wu_tiled_read_layers(wu_tiled_import *import) {
    wu_tiled_layer outermost = {
        {.visible = true, .tint = WU_WHITE, .parallax_x = 1, .parallax_y = 1}};
    read_group(import, import->root, &outermost);

    // Sprites are at depth 0, which is given to the first layer in which they are placed.
    int count = import->layers.count, sprites = 0;
    while (sprites < count && !holds_entities(&import->layers.items[sprites].layer)) sprites++;
    wu_map_layer *layers = WU_NEW(import->arena, wu_map_layer, count);
    for (int i = 0; i < count; i++) {
        layers[i] = import->layers.items[i].layer;
        if (!import->layers.items[i].has_depth)
            layers[i].depth = layers[i].sort_by_y ? 0 : i - sprites;
    }
    import->map->layers = layers;
    import->map->layer_count = count;
}
