// Which entities outlive their scene.
#include "world/inside.h"

enum { LONGEST_CHAIN = 40 };

static wu_entity owner_in(const wu_component *component, const char *data) {
    for (int i = 0; i < component->type.field_count; i++) {
        const wu_field *field = &component->type.fields[i];
        if (field->type == &wu_entity_type) return *(const wu_entity *)(data + field->offset);
    }
    return WU_NOBODY;
}

// The game's children last, but its waits and tweens end with the scene that they began in.
static wu_entity owner_of(const wu_world *world, wu_entity entity) {
    for (int i = 0; i < world->belonging_count; i++) {
        const wu_component *component = world->components[world->belonging[i]];
        const char *data = wu_pool_get(&world->pools[world->belonging[i]], entity);
        if (!data) continue;
        wu_entity owner = owner_in(component, data);
        return component->engine_only && wu_same(owner, world->game_entity) ? WU_NOBODY : owner;
    }
    return WU_NOBODY;
}

bool wu_lasts(const wu_world *world, wu_entity entity) {
    for (int depth = 0; depth < LONGEST_CHAIN && entity.generation; depth++) {
        if (wu_same(entity, world->scene_entity)) return false;
        if (wu_same(entity, world->game_entity) || wu_get(world, entity, &wu_lasting_component))
            return true;
        entity = owner_of(world, entity);
    }
    return false;
}
