// Turns looks and shaders into styles. Whatever draws for an entity calls wu_dress, and that is all
// it need know of palettes, darkness, targets and shaders.
#ifndef WU_WORLD_LOOKS_H
#define WU_WORLD_LOOKS_H

#include "world/draw_list.h"

// Its data is a wu_look, and its type serves for fields that hold one.
extern const wu_component wu_look_component;

// Lays what the look sets over the style.
void wu_apply_look(wu_draw_list *list, const wu_look *look, wu_draw_style *style);

// The same for an entity's look and shader. It has nothing to do unless `list->effects.on`.
void wu_dress(const wu_world *world, wu_entity entity, wu_draw_list *list, wu_draw_style *style);

// The style of a map's layer. If the layer has a shader, this adds the quad that shows the result,
// and the style leads to a target of the layer's own. One picture cannot lie both before and behind
// a sprite, so a layer that is sorted by y has each quad shaded by itself instead.
wu_draw_style wu_begin_layer(wu_draw_list *list, wu_name name, int32_t depth, const wu_look *look,
                             bool is_sorted);

#endif
