#include "blocks/space/likeness.h"

#include "base/hash.h"
#include "blocks/effects/parent.h"
#include "blocks/view/sprite.h"
#include "world/orientation.h"
#include "world/world.h"

uint64_t wu_seed_of_id(wu_name id) {
    return wu_hash_text(id);
}

static wu_variant shader_of(const wu_world *world, const wu_draw_effects *effects,
                            wu_entity entity) {
    for (int i = 0; i < effects->shaders.count; i++) {
        const wu_shader *shader = effects->shaders.items[i];
        const wu_shading *values = wu_get(world, entity, &shader->component);
        if (values && values->enabled && wu_is_for_materials(shader))
            return (wu_variant){&shader->component.type, values};
    }
    return (wu_variant){0};
}

wu_stance wu_stance_of(const wu_world *world, const wu_frame *frame, wu_entity entity) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    int views = frame->views_of ? frame->views_of(frame, entity) : WU_ALL_VIEWS;
    if (frame->subject_fade > 0 && wu_same(wu_root_of(world, entity), frame->subject))
        views = frame->subject_fade < 1 ? views | WU_FADES : views & WU_CASTS;
    return (wu_stance){wu_drawn_place(world, frame, entity),
                       views,
                       identity && identity->id ? wu_seed_of_id(identity->id) : entity.generation,
                       shader_of(world, &frame->list->effects, entity),
                       world,
                       entity};
}

void wu_draw_likenesses(const wu_world *world, wu_frame *frame, const wu_likeness *likeness) {
    if (!frame->list->space.eye.on) return;
    const wu_pool *blinked = wu_pool_of(world, &wu_blinked_component);
    WU_EACH (it, world, likeness->component) {
        if (likeness->blinks && wu_pool_get(blinked, it.entity)) continue;
        wu_stance stance = wu_stance_of(world, frame, it.entity);
        likeness->draw(frame, it.data, &stance);
    }
}
