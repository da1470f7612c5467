// Poses a character and draws its parts. Only those in view are posed.
#include "blocks/characters/playback.h"
#include "blocks/items/items.h"
#include "blocks/space/likeness.h"
#include "blocks/stock.h"
#include "blocks/view/sprite.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const wu_character *character;
    const wu_inventory *inventory; // whose equipment shows, or NULL
    const wu_motions *before, *now;
    wu_color flash;
} figure;

typedef struct {
    const figure *figure;
    wu_draw_space *space;
    wu_affine place;
    int views;
    wu_name slot;             // of the part that is being drawn
    const wu_item_file *item; // that it belongs to, or NULL
    wu_variant shader;
} dresser;

// An item's own colour comes first, then that for the slot, then that for the whole.
static const wu_material *dress(const void *context, const wu_material *own, wu_finish *finish) {
    const dresser *dresser = context;
    const wu_dyes *dyes = &dresser->figure->character->colors;
    const wu_color *color = NULL;
    for (const wu_dye *dye = dyes->items; dye < dyes->items + dyes->count; dye++)
        if (dye->material == own->name && (dye->slot ? dye->slot == dresser->slot : !color))
            color = &dye->color;
    for (int i = 0; dresser->item && i < dresser->item->colors.count; i++) {
        const wu_entry *entry = (const wu_entry *)dresser->item->colors.items + i;
        if (entry->key == own->name) color = entry->value;
    }
    if (dresser->shader.type) own = wu_shaded(dresser->space, own, dresser->shader);
    return color ? wu_recolored(dresser->space, own, *color) : own;
}

// By node, for the caller to free; or NULL if nothing is hidden.
static bool *hidden_nodes(const wu_model *model, wu_list names) {
    bool *hidden = names.count ? wu_alloc((size_t)model->node_count + 1) : NULL;
    for (int i = 0; hidden && i < model->node_count; i++) {
        const wu_model_node *node = &model->nodes[i];
        hidden[i] = node->parent >= 0 && hidden[node->parent];
        for (int j = 0; j < names.count; j++)
            hidden[i] |= node->name && node->name == ((const wu_name *)names.items)[j];
    }
    return hidden;
}

static void draw_posed(const dresser *dresser, const wu_model *model, const wu_affine *places) {
    const wu_character *character = dresser->figure->character;
    bool *hidden = hidden_nodes(model, character->hidden);
    wu_finish finish = {character->tint, dresser->figure->flash, character->emission,
                        character->cel};
    wu_draw_model(dresser->space, model, places, &dresser->place, finish,
                  &(wu_dressing){dresser, dress, hidden}, dresser->views);
    free(hidden);
}

// A node with a bone's name is where that bone is. Any other keeps its place in its parent.
static void draw_part(const dresser *dresser, const wu_model *part, const wu_affine *bones) {
    const wu_model *skeleton = dresser->figure->character->skeleton->data;
    wu_affine *places = wu_alloc(sizeof *places * (size_t)(part->node_count + 1));
    for (int i = 0; i < part->node_count; i++) {
        const wu_model_node *node = &part->nodes[i];
        int bone = node->name ? wu_node_named(skeleton, node->name) : -1;
        places[i] = bone >= 0 ? bones[bone] : wu_affine_of(&node->rest);
        if (bone < 0 && node->parent >= 0)
            places[i] = wu_affine_times(&places[node->parent], &places[i]);
    }
    draw_posed(dresser, part, places);
    free(places);
}

static void draw_parts(dresser *dresser, const wu_affine *bones) {
    const wu_inventory *inventory = dresser->figure->inventory;
    wu_outfit outfit = wu_own_outfit(dresser->figure->character);
    for (int i = 0; inventory && i < inventory->stacks.count; i++) {
        const wu_stack *stack = &inventory->stacks.items[i];
        if (stack->equipped && stack->item->part)
            wu_wear(&outfit, (wu_worn){stack->item->slot, stack->item->part});
    }
    for (const wu_worn *worn = outfit.items; worn < outfit.items + outfit.count; worn++) {
        dresser->slot = worn->slot;
        dresser->item = inventory ? wu_item_in_slot(inventory, worn->slot) : NULL;
        if (worn->model) draw_part(dresser, worn->model->data, bones);
    }
}

// With room for limbs that swing and for what they hold.
static wu_extent reach_of(const wu_model *skeleton) {
    wu_extent extent = skeleton->extent;
    wu_extend(&extent, wu_point_of(0, 0, 0));
    for (int i = 0; i < skeleton->node_count; i++)
        wu_extend(&extent, wu_translation_of(&skeleton->rest[i]));
    float room = fmaxf(2 * wu_point_length(wu_point_subtract(extent.max, extent.min)), 2);
    wu_point margin = wu_point_of(room, room, room);
    return (wu_extent){wu_point_subtract(extent.min, margin), wu_point_add(extent.max, margin)};
}

static void draw_figure(wu_frame *frame, const figure *figure, const wu_stance *stance) {
    const wu_character *character = figure->character;
    if (!character->visible) return;
    wu_rig rig = wu_rig_of(character);
    wu_affine within = wu_skeleton_place(character);
    dresser dresser = {figure, &frame->list->space, wu_affine_times(&stance->place, &within),
                       .shader = stance->shader};
    wu_extent reach = reach_of(rig.skeleton);
    reach = wu_extent_by(&dresser.place, &reach);
    dresser.views = wu_views_of(dresser.space, &reach,
                                character->shadow ? stance->views : stance->views & ~WU_CASTS);
    if (!dresser.views) return;
    wu_affine *bones = wu_alloc(sizeof *bones * (size_t)(rig.skeleton->node_count + 1));
    wu_pose_skeleton(rig, figure->before, figure->now,
                     figure->before == figure->now ? WU_ONE : frame->between, bones);
    draw_posed(&dresser, rig.skeleton, bones);
    draw_parts(&dresser, bones);
    free(bones);
}

void wu_draw_character_at(wu_frame *frame, const wu_character *character, const wu_motions *moment,
                          const wu_affine *place) {
    draw_figure(frame, &(figure){character, NULL, moment, moment, character->flash},
                &(wu_stance){*place, WU_ALL_VIEWS});
}

// A stand-in has no ticks. It plays what it chose by the clock, or is at the end of what holds.
static void draw_stand_in(wu_frame *frame, const void *value, const wu_stance *stance) {
    const wu_character *character = value;
    if (!character->skeleton || !character->graph) return;
    wu_rig rig = wu_rig_of(character);
    const wu_playback *playback = wu_get(stance->world, stance->entity, &wu_playback_component);
    const wu_motion_take *take = playback ? wu_present_take(&playback->now.layers[0]) : NULL;
    if (take && take->ends == WU_RETURNS) take = NULL;
    wu_name name = take ? take->name : rig.graph->states[0].name;
    wu_act act = wu_act_named(rig, name);
    const wu_motion *still = act.state && !act.motion ? wu_blend_at(rig, act.state, 0).still : NULL;
    wu_fixed length = act.motion ? wu_act_length(act) : still ? wu_motion_ticks(still->seconds) : 0;
    wu_fixed time = wu_from_double(frame->milliseconds / 1000 * WU_TICK_RATE) % wu_max(length, 1);
    if (take && take->ends == WU_HOLDS) time = length;
    wu_motions moment = {0};
    moment.layers[0].takes = (wu_takes){{{name, .time = time, .weight = WU_ONE}}, 1};
    draw_figure(frame, &(figure){character, NULL, &moment, &moment, character->flash}, stance);
}

// Enemies use the game's inventory too, and should not all be seen in the player's armour.
static const wu_inventory *shown_inventory(const wu_world *world, wu_entity entity,
                                           const wu_character *character) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    bool is_own = wu_get(world, entity, &wu_inventory_component) ||
                  (identity && wu_equal(identity->name, "player"));
    bool shows =
        character->equipment == WU_WEARS_IF_OWN ? is_own : character->equipment == WU_WEARS_ALWAYS;
    return shows ? wu_inventory_for(world, entity) : NULL;
}

static void draw_characters(const wu_world *world, wu_frame *frame) {
    if (!frame->list->space.eye.on) return;
    WU_EACH (it, world, &wu_character_component) {
        const wu_character *character = it.data;
        const wu_playback *playback = wu_get(world, it.entity, &wu_playback_component);
        if (!playback) continue;
        if (!playback->flash_left && wu_get(world, it.entity, &wu_blinked_component)) continue;
        figure figure = {character, shown_inventory(world, it.entity, character), &playback->before,
                         &playback->now, character->hurt_flash};
        figure.flash.a = (uint8_t)(figure.flash.a * playback->flash_left / WU_FLASH_TICKS);
        if (figure.flash.a <= character->flash.a) figure.flash = character->flash;
        wu_stance stance = wu_stance_of(world, frame, it.entity);
        draw_figure(frame, &figure, &stance);
    }
}

void wu_add_draw_character(wu_registry *registry) {
    static const wu_likeness likeness = {&wu_character_component, draw_stand_in,
                                         .stand_in = wu_choose_motions};
    static const wu_system system = {"characters", WU_PHASE_ANIMATE, .draw = draw_characters};
    wu_add_likeness(registry, &likeness);
    wu_add_system(registry, &system);
}
