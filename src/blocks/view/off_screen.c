// An off-screen target is a clear picture the size of the screen, which lasts for one frame.
#include "blocks/stock.h"
#include "blocks/view/clip_mask.h"
#include "blocks/view/overlay.h"
#include "world/frame.h"
#include "world/lens.h"
#include "world/looks.h"

#include <stdlib.h>

typedef struct {
    wu_name target;
    wu_pair offset;
    float height;
    bool visible;
} reflection;

static const wu_type new_name_type = {WU_DECLARATION(WU_TARGET_NAMES)};

static const wu_field reflection_fields[] = {
    WU_FIELD_OF(reflection, target, &new_name_type, .initial = "\"reflections\"",
                .help = "The off-screen target that it is drawn into."),
    WU_FIELD(reflection, offset, .range = {-1e6, 1e6}, .unit = "px", .help = "Moves it."),
    WU_FIELD(reflection, height, .initial = "-1", .range = {-16, 16},
             .help = "Multiplies the sprite's; 1 makes an upright copy."),
    WU_FIELD(reflection, visible, .initial = "true", .help = "Whether it is drawn."),
};
static const wu_component reflection_component = {
    {WU_STRUCT("reflection", reflection, reflection_fields),
     .help =
         "Draws the entity's sprite again, upside down at its feet, into an off-screen target."},
};

typedef struct {
    wu_name name;
    wu_color tint;
    int32_t depth;
    bool additive, visible;
} shown_target;

static const wu_type name_type = {WU_MENTION(WU_TARGET_NAMES)};

static const wu_field shown_fields[] = {
    WU_FIELD_OF(shown_target, name, &name_type, .help = "Which target."),
    WU_FIELD(shown_target, tint, .initial = "\"#fff\"",
             .help = "Multiplies its colours and alpha."),
    WU_FIELD(shown_target, additive, .help = "Adds its light to what is behind it."),
    WU_FIELD(shown_target, depth, .help = "Higher is in front."),
    WU_FIELD(shown_target, visible, .initial = "true", .help = "Whether it is drawn."),
};
static const wu_component shown_component = {
    {WU_STRUCT("shown_target", shown_target, shown_fields), .short_for = "name",
     .help = "Shows an off-screen target over the whole screen, by the entity's look and shader."},
};

static void draw_reflection(const wu_world *world, wu_frame *frame, wu_entity entity,
                            const reflection *mirror, const wu_overlays *overlays) {
    const wu_sprite *sprite = wu_get(world, entity, &wu_sprite_component);
    if (!mirror->visible || !mirror->target || !sprite || !sprite->visible || !sprite->frame ||
        wu_get(world, entity, &wu_blinked_component))
        return;
    uint8_t target = wu_target_number(&frame->list->effects, mirror->target);
    if (target == WU_ON_SCREEN) return;
    wu_pair places[2];
    for (int i = 0, count = wu_begin_entity(world, frame, entity, true, places); i < count; i++) {
        wu_pair at = places[i];
        wu_draw_style style = {NULL, sprite->depth, at.y, sprite->additive, target};
        wu_casting how = {{at.x + mirror->offset.x, at.y + mirror->offset.y}, mirror->height};
        wu_draw_cast(world, frame->list, overlays, entity, how, style);
    }
}

static void show_target(const wu_world *world, wu_draw_list *list, wu_entity entity,
                        const shown_target *shown) {
    wu_draw_effects *effects = &list->effects;
    if (!shown->visible || !shown->name) return;
    uint8_t source = wu_target_number(effects, shown->name);
    wu_draw_style style = {.depth = shown->depth, .additive = shown->additive};
    wu_dress(world, entity, list, &style);
    if (!style.effect) style.effect = wu_effect_number(effects, (wu_effect){0});
    if (source == WU_ON_SCREEN || !style.effect) return;
    effects->of_batches.items[style.effect - 1].from_target = true;
    effects->of_batches.items[style.effect - 1].source = source;
    wu_cover_screen(list, &style, shown->tint);
}

static void draw_targets(const wu_world *world, wu_frame *frame) {
    wu_overlays overlays = {0};
    if (wu_pool_of(world, &reflection_component)->count) overlays = wu_gather_overlays(world);
    WU_EACH (it, world, &reflection_component)
        draw_reflection(world, frame, it.entity, it.data, &overlays);
    free(overlays.items);
    wu_draw_in_world(frame->list, false);
    WU_EACH (it, world, &shown_component) show_target(world, frame->list, it.entity, it.data);
}

void wu_add_off_screen(wu_registry *registry) {
    static const wu_system system = {"off_screen", WU_PHASE_ANIMATE, .draw = draw_targets};
    wu_add_component(registry, &reflection_component);
    wu_add_component(registry, &shown_component);
    wu_add_system(registry, &system);
}
