// Whom an action is aimed at, and where that is.
#include "logic/actions.h"

#include "data/schema.h"
#include "logic/blackboard.h"
#include "logic/tenants.h"
#include "world/orientation.h"

enum { SELF, OTHER, SENDER, SCENE, GAME, ROLES };
static const char roles[ROLES][8] = {"self", "other", "sender", "scene", "game"};

static const wu_type name_type = {WU_MENTION("entity")};

// The name on the blackboard that a target such as "$prey" stands for.
static wu_name key_of(const wu_registry *registry, wu_name target) {
    for (int i = 0; i < registry->stand_ins.count; i++)
        if (registry->stand_ins.items[i].key == target) return registry->stand_ins.items[i].value;
    return NULL;
}

static bool read_target(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *text = json_string_value(node->json);
    if (!text && !json_is_null(node->json)) return wu_wrong_type(reader, node, type);
    if (!text || text[0] != '$') return wu_read(reader, node, &name_type, value);
    wu_registry *registry = reader->registry;
    wu_name target = wu_intern(registry, text), key = wu_intern(registry, text + 1);
    if (!key) return wu_wrong_type(reader, node, type);
    if (!key_of(registry, target)) *WU_PUSH(&registry->stand_ins) = (wu_entry){target, key};
    wu_note_mention(registry, wu_key_mention_type.family, key, wu_node_place(node));
    *(wu_name *)value = target;
    return true;
}

static json_t *target_schema(wu_schema *schema, const wu_type *type) {
    json_t *json = wu_schema_of(schema, &name_type);
    json_object_set_new(json, "title", json_string("target"));
    return json;
}

static const wu_kind target_kind = {read_target, wu_write_name, wu_hash_name,
                                    "a target in quotes, such as \"self\" or \"player\"",
                                    .schema = target_schema};
const wu_type wu_target_type = {.kind = &target_kind, .size = sizeof(wu_name), .family = "entity"};

// A text on the blackboard, which is all that a file can put there, counts as a name.
static wu_value resolve(const wu_world *world, const wu_cast *cast, wu_name target) {
    if (cast->scope.generation) {
        wu_value member = wu_recall(world, cast->scope, target);
        if (member.sort == WU_ENTITY && wu_alive(world, member.entity)) return member;
    }
    if (!target || target[0] != '$') return (wu_value){WU_TEXT, .text = target};
    return wu_recall_nearest(world, cast->self, key_of(wu_world_registry(world), target));
}

wu_entity wu_target(const wu_world *world, const wu_cast *cast, wu_name target) {
    if (target == roles[SELF]) return cast->self;
    if (target == roles[OTHER]) return cast->other;
    if (target == roles[SENDER]) return cast->sender;
    if (target == roles[SCENE]) return wu_scene_entity(world);
    if (target == roles[GAME]) return wu_game_entity(world);
    wu_value value = resolve(world, cast, target);
    if (value.sort == WU_TEXT) return wu_find_from(world, cast->self, value.text);
    return value.sort == WU_ENTITY ? value.entity : WU_NOBODY;
}

wu_name wu_target_name(const wu_world *world, const wu_cast *cast, wu_name target) {
    wu_value value = resolve(world, cast, target);
    return value.sort == WU_TEXT ? value.text : NULL;
}

static bool find_marker(const wu_map *map, wu_name name, wu_vec *place) {
    for (int index = 0; map && name && index < map->layer_count; index++) {
        const wu_map_layer *layer = &map->layers[index];
        for (int i = 0; i < layer->object_count; i++) {
            if (layer->objects[i].name != name && layer->objects[i].id != name) continue;
            *place = wu_object_base(layer, &layer->objects[i]);
            return true;
        }
    }
    return false;
}

bool wu_find_place(const wu_world *world, const wu_cast *cast, wu_name target, wu_vec *place) {
    const wu_transform *transform =
        wu_get(world, wu_target(world, cast, target), &wu_transform_component);
    if (transform) {
        *place = transform->position;
        return true;
    }
    wu_name name = wu_target_name(world, cast, target);
    const wu_placement *absent = wu_find_absentee(world, cast->self, name);
    if (absent) *place = absent->at;
    return absent || find_marker(wu_scene_map(world), name, place);
}

bool wu_find_turn(const wu_world *world, const wu_cast *cast, wu_name target, wu_fixed *turn) {
    wu_entity entity = wu_target(world, cast, target);
    const wu_placement *absent =
        entity.generation
            ? NULL
            : wu_find_absentee(world, cast->self, wu_target_name(world, cast, target));
    const wu_orientation *orientation = absent
                                            ? wu_part_of(&absent->prefab, &wu_orientation_component)
                                            : wu_get(world, entity, &wu_orientation_component);
    if (orientation) *turn = orientation->turn;
    return orientation != NULL;
}

void wu_add_targets(wu_registry *registry) {
    for (int i = 0; i < ROLES; i++) {
        wu_intern_static(registry, roles[i]);
        wu_register(registry, "entity", roles[i], NULL);
    }
}
