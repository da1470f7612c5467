#include "assets/shapes/text_model.h"

#include "assets/shapes/source.h"

typedef struct {
    wu_model model; // first, so that the asset is a model
    const wu_model_source *source;
} text_model;

int wu_index_of_key(wu_list table, const char *key) {
    for (int i = 0; key && i < table.count; i++)
        if (wu_equal(((const wu_entry *)table.items)[i].key, key)) return i;
    return -1;
}

static void report_unknown(wu_reader *reader, wu_place place, wu_list table, const char *key,
                           const char *what) {
    wu_guess guess = {.word = key};
    for (int i = 0; i < table.count; i++)
        wu_guess_offer(&guess, ((const wu_entry *)table.items)[i].key);
    wu_error(reader->problems, place, "unknown-name", "\"%s\" is not %s; %s", key, what,
             wu_guess_advice(&guess, "add it"));
}

static void check_materials(wu_reader *reader, const wu_node *owner, wu_list materials) {
    wu_node shapes = wu_member(owner, "shapes");
    for (int i = 0; i < wu_length(&shapes); i++) {
        wu_node shape = wu_item(&shapes, i), material = wu_member(&shape, "material");
        const char *name = json_string_value(material.json);
        if (name && name[0] && wu_index_of_key(materials, name) < 0)
            report_unknown(reader, wu_node_place(&material), materials, name,
                           "one of this model's \"materials\"");
        check_materials(reader, &shape, materials);
    }
}

static void check_tracks(wu_reader *reader, const wu_node *animation, wu_list nodes) {
    wu_node tracks = wu_member(animation, "nodes");
    const char *name;
    json_t *json;
    json_object_foreach (tracks.json, name, json) {
        wu_node track = wu_member(&tracks, name);
        if (!wu_equal(name, "note") && wu_index_of_key(nodes, name) < 0)
            report_unknown(reader, wu_key_place(&track), nodes, name,
                           "one of this model's \"nodes\"");
    }
}

static void check_model(wu_reader *reader, const wu_node *root, void *value) {
    const wu_model_source *source = value;
    wu_node nodes = wu_member(root, "nodes"), animations = wu_member(root, "animations");
    if (source->nodes.count > WU_MOST_TEXT_NODES) {
        wu_error(reader->problems, wu_node_place(&nodes), "too-large",
                 "there are %d nodes; use at most %d", source->nodes.count, WU_MOST_TEXT_NODES);
        return;
    }
    check_materials(reader, root, source->materials);
    for (int i = 0; i < source->nodes.count; i++) {
        const wu_entry *entry = (const wu_entry *)source->nodes.items + i;
        wu_node node = wu_member(&nodes, entry->key), place = wu_member(&node, "parent");
        wu_name parent = ((const wu_node_source *)entry->value)->parent;
        wu_list earlier = {source->nodes.items, i};
        if (parent && wu_index_of_key(earlier, parent) < 0)
            report_unknown(reader, wu_node_place(&place), earlier, parent, "a node above this one");
        check_materials(reader, &node, source->materials);
    }
    for (int i = 0; i < source->animations.count; i++) {
        wu_name name = ((const wu_entry *)source->animations.items)[i].key;
        wu_node animation = wu_member(&animations, name);
        check_tracks(reader, &animation, source->nodes);
    }
}

// The rest of the file is then read over all that the other one says.
static bool read_base(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_asset *base = NULL;
    if (!wu_read(reader, node, &wu_model_type, (void *)&base)) return false;
    if (!base) return true;
    if (wu_kind_of(reader->catalogue, base->path) != &wu_text_model_kind)
        return wu_error(reader->problems, wu_node_place(node), "wrong-type",
                        "only a *.model.json can be extended; \"include\" this one in a shape");
    wu_model_source *source = value;
    *source = *((const text_model *)base->data)->source;
    source->extends = base;
    return true;
}

static json_t *write_base(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &wu_model_type, value);
}

static const wu_kind base_kind = {
    read_base, write_base, NULL, "the path of a model",
    .fixed_schema = "{\"title\": \"path of a model\", \"type\": [\"string\", \"null\"]}"};
static const wu_type base_type = {.kind = &base_kind, .size = sizeof(const wu_asset *)};

static const wu_field node_fields[] = {
    WU_FIELD(wu_node_source, parent, .help = "A node above it in the file, which it follows."),
    WU_FIELD(wu_node_source, pivot, .range = {-10000, 10000}, .unit = "m",
             .help = "The point that it turns about. Its shapes and children stay in place."),
    WU_FIELD(wu_node_source, at, .range = {-10000, 10000}, .unit = "m",
             .help = "Moves it, with its pivot, shapes and children."),
    WU_FIELD(wu_node_source, rotate, .range = {-3600, 3600}, .unit = "degrees",
             .help = "About x, y and z, at rest."),
    WU_FIELD_OF(wu_node_source, scale, &wu_spread_type, .initial = "1", .range = {-1000, 1000},
                .help = "Multiplies its size, at rest."),
    WU_FIELD_OF(wu_node_source, shapes, &wu_shapes_type, .help = "Without any, it is a bone."),
    WU_FIELD(wu_node_source, collides,
             .help = "Its shapes make a collision box, and are not drawn."),
};
static const wu_type node_type = {WU_STRUCT("model node", wu_node_source, node_fields),
                                  .help = "A part of a model that can move."};
static const wu_type nodes_type = {WU_TABLE(&node_type)};
static const wu_type materials_type = {WU_TABLE(&wu_material_type)};

static const wu_field model_fields[] = {
    WU_FIELD_OF(wu_model_source, extends, &base_type, .help = "A model that this one adds to."),
    WU_FIELD_OF(wu_model_source, materials, &materials_type, .help = "By name."),
    WU_FIELD_OF(wu_model_source, shapes, &wu_shapes_type, .help = "Those that belong to no node."),
    WU_FIELD_OF(wu_model_source, nodes, &nodes_type, .help = "Parts that can move, by name."),
    WU_FIELD_OF(wu_model_source, animations, &wu_animations_type, .help = "By name."),
};
static const wu_type model_type = {WU_STRUCT("text model", wu_model_source, model_fields),
                                   .check = check_model, .help = "A 3D model, written as text."};

static const void *load_model(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    text_model *it = WU_NEW(reader->arena, text_model, 1);
    it->source = wu_load_described(loader, &model_type, &root);
    wu_place file = {loader->file};
    if (!it->source || !wu_build_nodes(reader, file, it->source, &it->model) ||
        !wu_build_motions(reader, file, it->source, &it->model))
        return NULL;
    wu_finish_model(reader->arena, &it->model);
    return it;
}

const wu_asset_kind wu_text_model_kind = {
    "text model",       "model", {".model.json"}, .load = load_model, .describe = wu_describe_model,
    .type = &model_type};
