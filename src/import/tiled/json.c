// Builds the tree from Tiled's JSON.
#include "data/document.h"
#include "import/tiled/tree.h"

#include <math.h>
#include <stdlib.h>

// The keys that hold other elements, and what those are called.
static const struct {
    const char *key, *element;
    bool list;
} holders[] = {
    {"layers", "layer", true},
    {"tilesets", "tileset", true},
    {"tiles", "tile", true},
    {"animation", "frame", true},
    {"chunks", "chunk", true},
    {"objects", "object", true},
    {"polygon", "polygon", true},
    {"polyline", "polyline", true},
    {"properties", "property", true},
    {"tileoffset", "tileoffset", false},
    {"objectgroup", "objectgroup", false},
    {"text", "text", false},
    {"tileset", "tileset", false},
    {"object", "object", false},
};

static void read_members(wu_tiled_element *element, const wu_node *node);

static void wrong_type(const wu_tiled_file *file, const wu_node *node, const char *what,
                       const char *wanted) {
    wu_error(file->problems, wu_node_place(node), "wrong-type", "\"%s\" cannot be %s; use %s", what,
             wu_json_sort(node->json), wanted);
}

static void set_value(wu_tiled_element *element, const char *key, const wu_node *node) {
    const char *text = json_string_value(node->json);
    wu_buffer written = {0};
    if (json_is_number(node->json) || json_is_boolean(node->json)) {
        wu_json_write(&written, node->json, 0);
        written.bytes[strcspn(written.bytes, "\n")] = 0;
        text = written.bytes;
    }
    wu_tiled_set(element, key, text, wu_node_place(node));
    free(written.bytes);
}

// Properties as {"name": value}: the members of a class, and all properties before Tiled 1.2.
static void read_bare_properties(wu_tiled_element *parent, const wu_node *object) {
    const char *name;
    json_t *json;
    json_object_foreach (object->json, name, json) {
        wu_node value = wu_member(object, name);
        wu_place place = wu_key_place(&value);
        wu_tiled_element *property = wu_tiled_add(parent->file, parent, "property", place);
        if (!property) return;
        const char *type = json_is_object(json)    ? "class"
                           : json_is_array(json)   ? "list"
                           : json_is_number(json)  ? "float"
                           : json_is_boolean(json) ? "bool"
                                                   : "string";
        wu_tiled_set(property, "name", name, place);
        wu_tiled_set(property, "type", type, place);
        if (json_is_object(json)) read_bare_properties(property, &value);
        else set_value(property, "value", &value);
    }
}

// Before Tiled 1.2, "tiles" and "tileproperties" were objects with the tiles' ids for keys.
static void read_tiles_by_id(wu_tiled_element *tileset, const wu_node *object, bool properties) {
    const char *id;
    json_t *json;
    json_object_foreach (object->json, id, json) {
        wu_node node = wu_member(object, id);
        wu_tiled_element *tile = wu_tiled_add(tileset->file, tileset, "tile", wu_key_place(&node));
        if (!tile) return;
        wu_tiled_set(tile, "id", id, tile->place);
        if (!json_is_object(json)) wrong_type(tileset->file, &node, "tile", "an object");
        else if (properties) read_bare_properties(tile, &node);
        else read_members(tile, &node);
    }
}

static void read_cells(wu_tiled_element *element, const wu_node *list) {
    int count = wu_length(list);
    uint32_t *cells = WU_NEW(element->file->arena, uint32_t, count);
    for (int i = 0; i < count; i++) {
        wu_node item = wu_item(list, i);
        double number = json_is_number(item.json) ? json_number_value(item.json) : NAN;
        if (!wu_tiled_is_cell(number)) {
            wu_tiled_bad_cell(element->file, wu_node_place(&item));
            return;
        }
        cells[i] = (uint32_t)number;
    }
    element->cells = cells;
    element->cell_count = count;
}

static const char *layer_name(wu_tiled_file *file, const wu_node *layer) {
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    wu_node type = wu_member(layer, "type");
    wu_tiled_element probe = {.name = "layer", .file = file, .place = wu_node_place(layer)};
    if (type.json) set_value(&probe, "type", &type);
    int errors = file->problems->errors, choice = wu_tiled_choice(&probe, "type", types);
    if (!wu_tiled_require(&probe, "type") || file->problems->errors != errors) return NULL;
    return choice ? types[choice] : "layer";
}

static void read_child(wu_tiled_element *parent, const char *name, const wu_node *node) {
    if (!json_is_object(node->json)) {
        wrong_type(parent->file, node, name, "an object, in { }");
        return;
    }
    if (wu_equal(name, "layer")) name = layer_name(parent->file, node);
    if (!name) return;
    wu_tiled_element *child = wu_tiled_add(parent->file, parent, name, wu_node_place(node));
    if (child) read_members(child, node);
}

static void read_member(wu_tiled_element *element, const char *key, const wu_node *node) {
    int holder = 0;
    while (holder < WU_COUNT(holders) && !wu_equal(holders[holder].key, key)) holder++;
    bool object = json_is_object(node->json), list = json_is_array(node->json);
    if (object && (wu_equal(key, "properties") || wu_equal(key, "value")))
        read_bare_properties(element, node);
    else if (object && (wu_equal(key, "tiles") || wu_equal(key, "tileproperties")))
        read_tiles_by_id(element, node, wu_equal(key, "tileproperties"));
    else if (list && wu_equal(key, "data")) read_cells(element, node);
    else if (holder == WU_COUNT(holders) || wu_equal(element->name, "text"))
        set_value(element, key, node);
    else if (!holders[holder].list) read_child(element, holders[holder].element, node);
    else if (!list) wrong_type(element->file, node, key, "a list, in [ ]");
    else
        for (int i = 0; i < wu_length(node); i++) {
            wu_node item = wu_item(node, i);
            read_child(element, holders[holder].element, &item);
        }
}

static void read_members(wu_tiled_element *element, const wu_node *node) {
    const char *word;
    json_t *json;
    json_object_foreach (node->json, word, json) {
        wu_node member = wu_member(node, word);
        const char *key = wu_tiled_known(element->file, element->name, word, wu_key_place(&member));
        if (key && !json_is_null(json)) read_member(element, key, &member);
    }
}

const wu_tiled_element *wu_tiled_parse_json(wu_tiled_file *file, const char *text,
                                            const char *root) {
    wu_document document;
    if (!wu_document_parse(&document, file->path, text, file->problems)) return NULL;
    int errors = file->problems->errors;
    wu_node node = wu_root(&document);
    const char *type = json_string_value(json_object_get(node.json, "type"));
    wu_tiled_element *element = NULL;
    if (!json_is_object(node.json) || (type && !wu_equal(type, root))) {
        wu_error(file->problems, wu_node_place(&node), "wrong-file",
                 "this file holds no %s; name a %s that Tiled saved", root, root);
    } else {
        element = wu_tiled_add(file, NULL, root, wu_node_place(&node));
        read_members(element, &node);
    }
    wu_document_free(&document);
    return file->problems->errors == errors ? element : NULL;
}
