#include "world/world.h"

#include "base/text.h"

void wu_describe_entity(const wu_world *world, wu_entity entity, wu_buffer *text) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    if (wu_same(entity, wu_game_entity(world))) wu_buffer_format(text, "the game");
    else if (wu_same(entity, wu_scene_entity(world))) wu_buffer_format(text, "the scene");
    else if (identity)
        wu_buffer_format(text, "entity %u \"%s\"", entity.generation,
                         identity->name ? identity->name : identity->id);
    else
        wu_buffer_format(text, "entity %u%s", entity.generation,
                         wu_alive(world, entity) ? "" : " (despawned)");
}
