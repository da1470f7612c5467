#include "play/tweak.h"

#include "data/former_names.h"

#include <stdlib.h>

wu_entity wu_entity_numbered(const wu_world *world, uint32_t number) {
    WU_EACH (it, world, &wu_transform_component)
        if (it.entity.generation == number) return it.entity;
    return WU_NOBODY;
}

static wu_entity entity_for(void *world, uint32_t number) {
    return wu_entity_numbered(world, number);
}

static wu_entity entity_called(const wu_world *world, const json_t *who) {
    const char *name = json_string_value(who);
    if (!name) return wu_entity_numbered(world, (uint32_t)json_integer_value(who));
    if (wu_equal(name, "game")) return wu_game_entity(world);
    return wu_equal(name, "scene") ? wu_scene_entity(world) : wu_find(world, name);
}

// A name outlasts edits to the scene, which a number does not.
static json_t *what_to_call(const wu_world *world, wu_entity entity) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    const char *names[] = {"game", "scene",
                           identity && wu_equal(identity->name, "player") ? "player" : NULL,
                           identity ? identity->id : NULL};
    for (int i = 0; i < WU_COUNT(names); i++) {
        json_t *name = names[i] ? json_string(names[i]) : NULL;
        if (name && wu_same(entity_called(world, name), entity)) return name;
        json_decref(name);
    }
    return json_integer(entity.generation);
}

// A type's `check` may fill in what a file leaves out. So of a struct only the fields that were
// named are taken, as by the action `set`.
static void take_named(const wu_type *type, const json_t *change, char *data, const char *copy) {
    bool by_field = type->kind == &wu_struct_kind && json_is_object(change);
    if (!by_field) memcpy(data, copy, type->size);
    for (int i = 0; by_field && i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        if (wu_key_of_field(change, field))
            memcpy(data + field->offset, copy + field->offset, field->type->size);
    }
}

static bool set_component(wu_world *world, wu_entity entity, const wu_node *node,
                          wu_problems *problems) {
    wu_registry *registry = wu_world_registry(world);
    wu_entity_numbers numbers = {world, entity_for};
    wu_reader reader = {registry,
                        &registry->arena,
                        problems,
                        registry->catalogue,
                        .entities = &numbers,
                        .amendment = node->json};
    const wu_type *type = wu_expect_type(&reader, (wu_place){0}, "component", node->key);
    if (!type) return false;
    const wu_component *component = (const wu_component *)type;
    void *data = wu_get(world, entity, component);
    if (!data)
        return wu_error(problems, (wu_place){0}, "bad-tweak", "that entity has no %s", type->name);
    void *copy = memcpy(wu_alloc(type->size + 1), data, type->size);
    bool read = wu_read(&reader, node, type, copy) && wu_load_referred(reader.catalogue, problems);
    if (read && component == &wu_transform_component)
        wu_teleport(world, entity, ((const wu_transform *)copy)->position);
    else if (read) take_named(type, node->json, data, copy);
    if (read && component->changed) component->changed(world, entity);
    if (!read) wu_forget_failures(reader.catalogue);
    free(copy);
    return read;
}

static bool set_components(wu_world *world, wu_entity entity, json_t *components,
                           wu_problems *problems) {
    wu_document document = {.root = json_incref(components)};
    wu_node root = wu_root(&document);
    bool well = true;
    const char *name;
    json_t *unused;
    json_object_foreach (components, name, unused) {
        wu_node member = wu_member(&root, name);
        well &= set_component(world, entity, &member, problems);
    }
    wu_document_free(&document);
    return well;
}

bool wu_obey_tweak(wu_world *world, const char *line, wu_problems *problems) {
    size_t length = strcspn(line, "\n");
    json_error_t error;
    json_t *who = json_loadb(line, length, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    json_t *components =
        who ? json_loadb(line + error.position, length - (size_t)error.position, 0, NULL) : NULL;
    wu_entity entity = entity_called(world, who);
    bool well = false;
    if (!json_is_object(components))
        wu_error(problems, (wu_place){0}, "bad-tweak",
                 "this cannot be read; write it as in `set \"player\" {\"health\": {\"max\": 9}}`");
    else if (!wu_alive(world, entity))
        wu_error(problems, (wu_place){0}, "bad-tweak", "there is no entity %.*s now",
                 error.position, line);
    else well = set_components(world, entity, components, problems);
    json_decref(who);
    json_decref(components);
    return well;
}

bool wu_play_tweak(wu_play *play, wu_entity entity, const char *component, const json_t *change,
                   wu_buffer *reply) {
    json_t *who = what_to_call(play->game->world, entity);
    json_t *components = json_pack("{so}", component, json_deep_copy(change));
    wu_buffer line = {0};
    wu_json_write(&line, who, 0);
    wu_buffer_format(&line, " ");
    wu_json_write(&line, components, 0);
    bool well = wu_play_order(play, WU_TWEAK_PREFIX, line.bytes, reply);
    // One that was refused has changed nothing, and need not be replayed.
    if (!well && !wu_world_failure(play->game->world))
        wu_journal_cut(&play->journal, play->journal.length, --play->asides_passed);
    free(line.bytes);
    json_decref(components);
    json_decref(who);
    return well;
}
