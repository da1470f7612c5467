// A game's shader is also a type of component, whose fields are the shader's uniforms. So files,
// `set`, `tween`, Lua and `check` treat its parameters as they do any other field.
#ifndef WU_WORLD_SHADER_H
#define WU_WORLD_SHADER_H

#include "windup/world.h"

#define WU_SHADER_FAMILY "shader"        // in the registry
#define WU_VOLUME_FAMILY "volume shader" // the game's volumes again, and the stock ones

enum { WU_MOST_PARAMETERS = 32, WU_MOST_SAMPLERS = 8, WU_MOST_VOLUME_NUMBERS = 32 };

typedef enum { WU_NO_VOLUME, WU_BALL, WU_DOME, WU_DISC, WU_BEAM } wu_volume_shape;

typedef enum {
    WU_UNIFORM_FLOAT,
    WU_UNIFORM_INT,
    WU_UNIFORM_BOOL,
    WU_UNIFORM_PAIR,
    WU_UNIFORM_RGB,
    WU_UNIFORM_RGBA,
    WU_UNIFORM_PALETTE,
    WU_UNIFORM_TARGET,
    WU_UNIFORM_IMAGE,
} wu_uniform_sort;

typedef union {
    float number;
    int32_t whole;
    bool truth;
    wu_pair pair;
    wu_color color;
    wu_name name;
    const wu_asset *sheet;
} wu_uniform;

// How many it has, unless it is a sampler or a palette.
static inline int wu_numbers_in(wu_uniform_sort sort) {
    return sort == WU_UNIFORM_RGBA   ? 4
           : sort == WU_UNIFORM_RGB  ? 3
           : sort == WU_UNIFORM_PAIR ? 2
                                     : 1;
}

// The component's data, unless it is a volume.
typedef struct {
    wu_name layer;
    int32_t depth;
    bool screen, enabled;
    wu_uniform values[];
} wu_shading;

typedef struct {
    wu_component component;
    const char *file, *source;
    uint64_t key; // a hash of the source, under which the renderer keeps its program
    struct {
        const char *name;
        wu_uniform_sort sort;
    } parameters[WU_MOST_PARAMETERS];
    int parameter_count;
    bool has_vertex, has_surface; // the functions of one for materials, which has no "effect"
    wu_volume_shape shape;        // of one that has a "volume" in place of all those
} wu_shader;

static inline bool wu_is_for_materials(const wu_shader *shader) {
    return shader->has_vertex || shader->has_surface;
}

#endif
