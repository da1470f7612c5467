// Puts the game's shaders to work. Those of single entities are found by wu_dress.
#include "blocks/stock.h"
#include "world/frame.h"
#include "world/world.h"

#include <math.h>

static void use_shader(wu_draw_list *list, const wu_shader *shader, const wu_shading *values) {
    wu_effect effect = {shader, values};
    if (values->layer) {
        *WU_PUSH(&list->effects.of_layers) = effect;
    } else if (values->screen) {
        effect.from_target = true;
        wu_draw_style style = {.depth = values->depth,
                               .order = -INFINITY,
                               .effect = wu_effect_number(&list->effects, effect)};
        if (style.effect) wu_cover_screen(list, &style, WU_WHITE);
    }
}

static void gather_shaders(const wu_world *world, wu_frame *frame) {
    wu_draw_effects *effects = &frame->list->effects;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), WU_SHADER_FAMILY, &i));) {
        const wu_shader *shader = entry->item;
        if (shader->shape) continue;
        bool used = false;
        WU_EACH (it, world, &shader->component) {
            if (!((const wu_shading *)it.data)->enabled) continue;
            use_shader(frame->list, shader, it.data);
            used = true;
        }
        if (used) *WU_PUSH(&effects->shaders) = shader;
        effects->on |= used && !wu_is_for_materials(shader);
    }
}

void wu_add_shaders(wu_registry *registry) {
    static const wu_system system = {"shaders", WU_PHASE_CONTROL, .draw = gather_shaders};
    wu_add_system(registry, &system);
}
