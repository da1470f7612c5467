#include "world/draw_effects.h"

int wu_palette_number(const wu_draw_effects *effects, wu_name name) {
    for (int i = 0; i < effects->palette_count; i++)
        if (effects->palettes[i].name == name) return i;
    return -1;
}

uint8_t wu_target_number(wu_draw_effects *effects, wu_name name) {
    for (int i = WU_FIRST_TARGET; name && i < effects->target_count; i++)
        if (effects->targets[i] == name) return (uint8_t)i;
    effects->lacks_targets = effects->target_count == WU_MOST_TARGETS;
    if (effects->lacks_targets) return WU_ON_SCREEN;
    effects->on = true;
    effects->targets[effects->target_count] = name;
    return (uint8_t)effects->target_count++;
}

uint16_t wu_effect_number(wu_draw_effects *effects, wu_effect effect) {
    if (effects->of_batches.count == UINT16_MAX) return 0;
    effects->on = true;
    *WU_PUSH(&effects->of_batches) = effect;
    return (uint16_t)effects->of_batches.count;
}
