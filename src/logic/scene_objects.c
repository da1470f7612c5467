// A map's objects as entities: the class names a prefab, and the properties override its fields.
#include "logic/scene_parts.h"
#include "logic/texts.h"

#include "assets/renames_file.h"
#include "base/maths.h"
#include "data/former_names.h"
#include "logic/blackboard.h"
#include "logic/field_path.h"
#include "logic/prefab_checks.h"

#include <stdlib.h>

typedef struct {
    wu_loader *loader;
    wu_paths assets;
    const wu_map_object *object;
    wu_placement placed;
} placing;

static const char suffix[] = ".prefab.json";

// prefabs/CLASS.prefab.json, or else the first file of that name anywhere in the game.
static const char *prefab_for(placing *placing, const char *class_name) {
    wu_arena *scratch = placing->loader->scratch;
    if (wu_ends_with(class_name, suffix)) return class_name;
    const char *usual = wu_arena_format(scratch, "prefabs/%s%s", class_name, suffix), *found = NULL;
    for (int i = 0; i < placing->assets.count; i++) {
        const char *path = placing->assets.items[i];
        if (wu_equal(path, usual)) return path;
        if (!found && wu_equal(wu_path_name(path), wu_path_name(usual))) found = path;
    }
    wu_registry *registry = placing->loader->reader.registry;
    for (int i = 0; !found && registry->renames && i < placing->assets.count; i++) {
        const char *path = placing->assets.items[i];
        if (wu_ends_with(path, suffix) &&
            wu_was_called(wu_former_stems(registry, path), class_name))
            found = path;
    }
    if (found) return found;
    wu_guess guess = {.word = class_name};
    for (int i = 0; i < placing->assets.count; i++) {
        const char *name = wu_path_name(placing->assets.items[i]);
        if (wu_ends_with(name, suffix))
            wu_guess_offer(&guess, wu_arena_text(scratch, name, strlen(name) - strlen(suffix)));
    }
    wu_warn(placing->loader->reader.problems, placing->object->place, "unknown-class",
            "the class \"%s\" names no prefab, so no entity is placed; %s", class_name,
            guess.best ? wu_guess_advice(&guess, "") : wu_arena_format(scratch, "add %s", usual));
    return NULL;
}

// A name with no dot must be a field of just one of the prefab's components.
static const char *full_name(const placing *placing, const wu_property *property) {
    if (strchr(property->name, '.')) return property->name;
    wu_list parts = placing->placed.prefab.parts;
    wu_guess guess = {.word = property->name};
    const wu_blackboard *board = wu_part_of(&placing->placed.prefab, &wu_blackboard_component);
    for (int i = 0; board && i < board->count; i++) wu_guess_offer(&guess, board->items[i].name);
    const char *found = NULL;
    int matches = 0;
    for (int i = 0; i < parts.count; i++) {
        const wu_type *type = &((const wu_part *)parts.items)[i].component->type;
        for (int j = 0; j < type->field_count; j++) wu_guess_offer(&guess, type->fields[j].name);
        if (!wu_field_named(type, property->name)) continue;
        found = wu_arena_format(placing->loader->scratch, "%s.%s", type->name, property->name);
        matches++;
    }
    wu_problems *problems = placing->loader->reader.problems;
    if (matches > 1)
        wu_error(problems, property->place, "conflict",
                 "%d components have a field \"%s\"; say which, as in \"%s\"", matches,
                 property->name, found);
    else if (!matches)
        wu_warn(problems, property->place, "unknown-key",
                "\"%s\" is no field of %s, and is not used; %s", property->name,
                placing->placed.prefab.base->path,
                guess.best ? wu_guess_advice(&guess, "") : "write component.field");
    return matches == 1 ? found : NULL;
}

// A map editor has no vectors or lists, so a text may hold one as JSON.
static json_t *json_of(const wu_property *property, const wu_field *field) {
    if (property->sort == WU_PROPERTY_BOOL) return json_boolean(property->number != 0);
    if (property->sort == WU_PROPERTY_NUMBER) return wu_json_number(property->number);
    const char *text = property->text ? property->text : "";
    bool is_json = wu_is_number(field->type) || field->type == &wu_bool_type ||
                   ((text[0] == '[' || text[0] == '{') && field->type != &wu_name_type &&
                    field->type != &wu_text_type);
    json_t *json = is_json ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    return json ? json : json_string(text);
}

// A property sets a value that the prefab's blackboard has, or any one as "blackboard.name".
static bool set_on_blackboard(placing *placing, const wu_property *property) {
    static const char prefix[] = "blackboard.";
    wu_reader *reader = &placing->loader->reader;
    wu_prefab *prefab = &placing->placed.prefab;
    const wu_component *component = &wu_blackboard_component;
    bool explicit = strncmp(property->name, prefix, strlen(prefix)) == 0;
    const char *key = property->name + (explicit ? strlen(prefix) : 0);
    const wu_value *old =
        wu_value_on(wu_part_of(prefab, component),
                    wu_present_flag(reader->registry, wu_interned(reader->registry, key)));
    if (!explicit && !old) return false;
    bool is_text = !old || old->sort == WU_TEXT;
    wu_field like = {.type = is_text ? &wu_name_type : &wu_number_type};
    wu_document document = {.place = property->place,
                            .root = json_pack("{so}", key, json_of(property, &like))};
    wu_node root = wu_root(&document);
    wu_read(reader, &root, &component->type, wu_own_part(reader, &prefab->parts, component));
    wu_document_free(&document);
    return true;
}

static void override(placing *placing, const wu_property *property) {
    wu_reader *reader = &placing->loader->reader;
    if (property->name && set_on_blackboard(placing, property)) return;
    const char *name = property->name ? full_name(placing, property) : NULL;
    wu_field_path path;
    if (!name || !wu_find_field(reader, property->place, name, &path)) return;
    if (path.component->engine_only) {
        wu_error(reader->problems, property->place, "unknown-block",
                 "only the engine sets \"%s\"; remove this property", name);
        return;
    }
    char *value = wu_own_part(reader, &placing->placed.prefab.parts, path.component);
    wu_document document = {.place = property->place, .root = json_object()};
    json_object_set_new(document.root, path.field.name, json_of(property, &path.field));
    wu_node root = wu_root(&document), node = wu_member(&root, path.field.name);
    wu_read_field(reader, &node, &path.field, value + path.field.offset);
    wu_document_free(&document);
}

static void fit(placing *placing) {
    const wu_map_object *object = placing->object;
    bool sized = object->sort != WU_OBJECT_TILE && object->width > 0 && object->height > 0;
    wu_list parts = placing->placed.prefab.parts;
    for (int i = 0; i < parts.count; i++) {
        const wu_component *component = ((const wu_part *)parts.items)[i].component;
        for (int j = 0; j < component->type.field_count; j++) {
            const wu_field *field = &component->type.fields[j];
            bool is_size = field->type == &wu_vec_type;
            if (!field->fitted || (is_size ? !sized : !object->points.count)) continue;
            char *value =
                wu_own_part(&placing->loader->reader, &placing->placed.prefab.parts, component);
            if (is_size)
                *(wu_vec *)(value + field->offset) = wu_vec_of(object->width, object->height, 0);
            else *(wu_list *)(value + field->offset) = object->points;
        }
    }
}

// Fields that must agree are checked once all of them have their values.
static void check_parts(placing *placing) {
    wu_document document = {.place = placing->object->place, .root = json_object()};
    wu_node root = wu_root(&document);
    wu_list parts = placing->placed.prefab.parts;
    for (int i = 0; i < parts.count; i++) {
        const wu_part *part = (const wu_part *)parts.items + i;
        if (part->component->type.check &&
            part->value != wu_part_of(placing->placed.prefab.base->data, part->component))
            part->component->type.check(&placing->loader->reader, &root, (void *)part->value);
    }
    const wu_prefab *base = placing->placed.prefab.base->data;
    wu_check_roles(&placing->loader->reader, &root, &placing->placed.prefab, base);
    wu_check_placed(&placing->loader->reader, &root, &placing->placed.prefab);
    wu_document_free(&document);
}

wu_vec wu_object_base(const wu_map_layer *layer, const wu_map_object *object) {
    double right = wu_to_double(object->width) / 2, down = wu_to_double(object->height);
    if (object->points.count) right = down = 0;
    double sine = wu_sine(object->degrees), cosine = wu_cosine(object->degrees);
    return wu_vec_of(layer->offset_x + object->x + wu_from_double(right * cosine - down * sine),
                     layer->offset_y + object->y + wu_from_double(right * sine + down * cosine), 0);
}

static bool place(placing *placing, const wu_map_layer *layer) {
    wu_reader *reader = &placing->loader->reader;
    const wu_map_object *object = placing->object;
    const char *path = object->class_name ? prefab_for(placing, object->class_name) : NULL;
    const wu_asset *base =
        path ? wu_load(reader->catalogue, path, "prefab", object->place, reader->problems) : NULL;
    if (!base) return false;
    placing->placed =
        (wu_placement){*(const wu_prefab *)base->data, object->id, wu_object_base(layer, object)};
    placing->placed.prefab.base = base;
    if (object->name) placing->placed.prefab.name = object->name;
    fit(placing);
    int errors = reader->problems->errors;
    for (int i = 0; i < object->properties.count; i++)
        override(placing, &object->properties.items[i]);
    if (reader->problems->errors == errors) check_parts(placing);
    return true;
}

// An object that has become an entity collides only as its prefab says.
static void drop_shapes(wu_arena *arena, wu_map_layer *layer, const bool *taken) {
    wu_map_shape *kept = WU_NEW(arena, wu_map_shape, layer->shape_count);
    int count = 0;
    for (int i = 0; i < layer->shape_count; i++)
        if (!taken[layer->shapes[i].object]) kept[count++] = layer->shapes[i];
    layer->shapes = kept;
    layer->shape_count = count;
}

void wu_place_objects(wu_loader *loader, wu_scene *scene, wu_placements *placements) {
    wu_arena *arena = loader->reader.arena;
    placing placing = {loader, wu_catalogue_list(loader->reader.catalogue, loader->scratch)};
    wu_map *map = wu_arena_copy(arena, scene->map, sizeof *map);
    wu_map_layer *layers = wu_arena_copy(arena, map->layers, sizeof *layers * map->layer_count);
    int objects = 0;
    for (int i = 0; i < map->layer_count; i++) objects += layers[i].object_count;
    bool *taken = WU_NEW(arena, bool, objects);
    scene->taken = taken;
    scene->map = map;
    map->layers = layers;
    for (wu_map_layer *layer = layers; layer < layers + map->layer_count; layer++) {
        for (int i = 0; i < layer->object_count; i++) {
            placing.object = &layer->objects[i];
            // One that becomes no entity still marks a place.
            wu_declare(loader->reader.registry, "entity", placing.object->name);
            wu_declare(loader->reader.registry, "entity", placing.object->id);
            taken[i] = place(&placing, layer);
            if (taken[i]) *WU_PUSH(placements) = placing.placed;
        }
        drop_shapes(arena, layer, taken);
        taken += layer->object_count;
    }
}
