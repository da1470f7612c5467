// What a frame holds beside its quads: palettes, darkness, off-screen targets and a game's shaders.
// A frame that has none of them is drawn in one plain pass.
#ifndef WU_WORLD_DRAW_EFFECTS_H
#define WU_WORLD_DRAW_EFFECTS_H

#include "assets/look.h"
#include "base/memory.h"
#include "world/shader.h"

// A style's `target` is one of these, or a number that wu_target_number gave.
enum { WU_ON_SCREEN, WU_LIGHT_MAP, WU_FIRST_TARGET, WU_MOST_TARGETS = WU_FIRST_TARGET + 16 };
// What is at this depth or above is out of the dark, unless the scene says otherwise.
enum { WU_UNLIT_DEPTH = 100 };

typedef struct {
    wu_name name;
    wu_list colors; // wu_color, from dark to light
    wu_list keys;   // the colours in art that stand for its shades
} wu_palette;

// How a batch gets its colours, where that is not from its image alone.
typedef struct {
    const wu_shader *shader;  // or NULL
    const wu_shading *values; // in the world, so a list is good only until the next tick
    bool from_target;         // its picture is `source`, which may be the screen so far
    uint8_t source;
} wu_effect;

typedef struct {
    bool on;
    int64_t left, top; // the world's pixel at the screen's top left
    double seconds;

    wu_palette palettes[WU_MOST_PALETTES]; // the first is the default
    int palette_count;                     // 0 in full colour
    float dither;

    float darkness;
    wu_color dark_color;
    int32_t unlit_depth;

    wu_name targets[WU_MOST_TARGETS]; // NULL for one that holds a layer on its way to a shader
    int target_count;
    bool lacks_targets;                  // one more was asked for than there can be
    WU_ARRAY(const wu_shader *) shaders; // those that some entity has
    WU_ARRAY(wu_effect) of_layers, of_batches;
} wu_draw_effects;

// -1 if the frame has none of that name.
int wu_palette_number(const wu_draw_effects *effects, wu_name name);
// Adds the target if it is new, and always if it has no name. WU_ON_SCREEN if there are too many.
uint8_t wu_target_number(wu_draw_effects *effects, wu_name name);
// For a style's `effect`. 0, which is none, if there are too many.
uint16_t wu_effect_number(wu_draw_effects *effects, wu_effect effect);

#endif
