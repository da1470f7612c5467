// Entities as a map's objects, and their fields as properties.
#include "import/ldtk/import.h"
#include "windup/world.h"

#include <stdlib.h>

// One field that is being read.
typedef struct {
    wu_ldtk_import *import;
    const wu_ldtk_layer *layer;
    const char *type;
    double from_x, from_y; // what its points count from
} field;

// NULL for a value that is not set.
static json_t *plain_value(const field *of, const wu_node *node) {
    wu_ldtk_import *import = of->import;
    const char *text = json_string_value(node->json);
    if (json_object_get(node->json, "cx")) {
        int grid = of->layer->grid;
        double x = of->layer->x + (wu_ldtk_pixels(import, node, "cx") + 0.5) * grid;
        double y = of->layer->y + (wu_ldtk_pixels(import, node, "cy") + 1.0) * grid;
        return json_pack("[oo]", wu_json_number(x - of->from_x), wu_json_number(y - of->from_y));
    }
    if (json_object_get(node->json, "entityIid"))
        return json_string(wu_ldtk_text(import, node, "entityIid"));
    if (text && strstr(of->type, "Enum."))
        return json_string(wu_ldtk_plain_name(import->scratch, text));
    if (text && strstr(of->type, "FilePath"))
        return json_string(wu_path_join(import->scratch, import->folder, text));
    if (text && strstr(of->type, "Color")) return json_sprintf("%sff", text);
    return json_is_null(node->json) ? NULL : json_incref(node->json);
}

// A list of points is a path, which starts at the entity and counts from it.
static json_t *list_value(field of, const wu_node *list, const wu_map_object *object) {
    if (!wu_length(list)) return NULL;
    json_t *values = wu_equal(of.type, "Array<Point>") ? json_pack("[[ii]]", 0, 0) : json_array();
    of.from_x = wu_to_double(object->x + object->width / 2);
    of.from_y = wu_to_double(object->y + object->height);
    for (int i = 0; i < wu_length(list); i++) {
        wu_node item = wu_item(list, i);
        json_array_append_new(values, plain_value(&of, &item));
    }
    return values;
}

// LDtk allows no dot in a name, so "health_max" stands for "health.max" if there is such a field.
static wu_name property_name(wu_ldtk_import *import, const char *identifier) {
    const char *name = wu_ldtk_plain_name(import->scratch, identifier);
    const wu_registered *entry;
    for (int i = 0; strchr(name, '_') &&
                    (entry = wu_next(import->loader->reader.registry, "component", &i));) {
        const wu_type *type = &((const wu_component *)entry->item)->type;
        size_t length = strlen(type->name);
        if (strncmp(name, type->name, length) == 0 && name[length] == '_' &&
            wu_field_named(type, name + length + 1))
            return wu_ldtk_intern(
                import, wu_arena_format(import->scratch, "%s.%s", type->name, name + length + 1));
    }
    return wu_ldtk_intern(import, name);
}

static void set_value(wu_ldtk_import *import, wu_property *property, const json_t *value) {
    wu_buffer text = {0};
    if (json_is_string(value)) wu_buffer_format(&text, "%s", json_string_value(value));
    else wu_json_write(&text, value, 0);
    while (!json_is_string(value) && text.length && text.bytes[text.length - 1] == '\n')
        text.length--;
    property->text = wu_arena_text(import->arena, text.bytes ? text.bytes : "", text.length);
    property->number = json_is_true(value) ? 1 : json_number_value(value);
    if (json_is_boolean(value)) property->sort = WU_PROPERTY_BOOL;
    if (json_is_number(value)) property->sort = WU_PROPERTY_NUMBER;
    free(text.bytes);
}

static void read_fields(wu_ldtk_import *import, const wu_ldtk_layer *layer, const wu_node *entity,
                        wu_map_object *object) {
    wu_node fields = wu_ldtk_list(import, entity, "fieldInstances", WU_LDTK_MOST_ITEMS);
    wu_property *properties = WU_NEW(import->arena, wu_property, wu_length(&fields));
    object->properties.items = properties;
    for (int i = 0; i < wu_length(&fields) && wu_ldtk_work(import, 64); i++) {
        wu_node item = wu_item(&fields, i), node = wu_member(&item, "__value");
        field of = {import, layer, wu_ldtk_text(import, &item, "__type")};
        wu_name name = property_name(import, wu_ldtk_text(import, &item, "__identifier"));
        json_t *value =
            json_is_array(node.json) ? list_value(of, &node, object) : plain_value(&of, &node);
        if (wu_equal(name, "name") && json_is_string(value)) {
            object->name = wu_ldtk_intern(import, json_string_value(value));
        } else if (name && value) {
            wu_property *property = &properties[object->properties.count++];
            *property = (wu_property){.name = name, .place = wu_node_place(&node)};
            set_value(import, property, value);
        }
        json_decref(value);
    }
}

static uint32_t read_picture(wu_ldtk_import *import, const wu_node *entity) {
    wu_node tile = wu_member(entity, "__tile");
    const wu_ldtk_tileset *tileset =
        wu_ldtk_tileset_of(import, json_object_get(tile.json, "tilesetUid"));
    if (!tileset || !tileset->image) return 0;
    static const char *const keys[] = {"x", "y", "w", "h"};
    double part[4];
    for (int i = 0; i < WU_COUNT(keys); i++) part[i] = wu_ldtk_pixels(import, &tile, keys[i]);
    if (json_object_get(tile.json, "srcRect")) wu_ldtk_numbers(import, &tile, "srcRect", 4, part);
    wu_rect source;
    if (!wu_ldtk_crop(tileset->frame, part, &source)) return 0;
    return wu_ldtk_picture(import, tileset->image, source);
}

// Older versions leave the size and the pivot to the definition.
static void read_box(wu_ldtk_import *import, const wu_ldtk_layer *layer, const wu_node *entity,
                     wu_map_object *object) {
    wu_node kind = wu_ldtk_definition(import, "entities", json_object_get(entity->json, "defUid"));
    const wu_node *sized = json_object_get(entity->json, "width") ? entity : &kind;
    double width = wu_ldtk_number(import, sized, "width", layer->grid, 0, WU_LDTK_FARTHEST);
    double height = wu_ldtk_number(import, sized, "height", layer->grid, 0, WU_LDTK_FARTHEST);
    double at[2];
    wu_ldtk_numbers(import, entity, "px", 2, at);
    at[0] -= width * wu_ldtk_number(import, &kind, "pivotX", 0, -16, 16);
    at[1] -= height * wu_ldtk_number(import, &kind, "pivotY", 0, -16, 16);
    object->x = wu_from_double(layer->x + at[0]);
    object->y = wu_from_double(layer->y + at[1]);
    object->width = wu_from_double(width);
    object->height = wu_from_double(height);
    // Only a size that was chosen in the level replaces the prefab's, which a tile's never does.
    bool resizable = json_is_true(json_object_get(kind.json, "resizableX")) ||
                     json_is_true(json_object_get(kind.json, "resizableY"));
    object->sort = resizable ? WU_OBJECT_RECTANGLE : WU_OBJECT_TILE;
}

void wu_ldtk_read_entities(wu_ldtk_import *import, const wu_ldtk_layer *layer,
                           wu_ldtk_objects *objects) {
    wu_node entities = wu_ldtk_list(import, &layer->node, "entityInstances", WU_LDTK_MOST_TILES);
    for (int i = 0; i < wu_length(&entities) && wu_ldtk_work(import, 256); i++) {
        wu_node entity = wu_item(&entities, i);
        const char *id = wu_ldtk_text(import, &entity, "iid");
        if (!id[0])
            id = wu_arena_format(import->scratch, "%s-%s-%d",
                                 wu_ldtk_text(import, &layer->level->node, "identifier"),
                                 wu_ldtk_text(import, &layer->node, "__identifier"), i + 1);
        const char *kind =
            wu_ldtk_plain_name(import->scratch, wu_ldtk_text(import, &entity, "__identifier"));
        if (wu_equal(kind, "player_start")) kind = "player";
        wu_map_object object = {.id = wu_ldtk_intern(import, id),
                                .class_name = wu_ldtk_intern(import, kind),
                                .visible = !wu_equal(kind, "player"), // a hero stands there
                                .cell = read_picture(import, &entity),
                                .place = wu_node_place(&entity)};
        read_box(import, layer, &entity, &object);
        read_fields(import, layer, &entity, &object);
        *WU_PUSH(objects) = object;
    }
}
