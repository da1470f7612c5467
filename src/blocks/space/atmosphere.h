// A 3D scene's light, sky and fog.
#ifndef WU_BLOCKS_SPACE_ATMOSPHERE_H
#define WU_BLOCKS_SPACE_ATMOSPHERE_H

#include "windup/world.h"
#include "world/draw_space.h"

typedef struct {
    const wu_asset *extends; // NULL again, once it has been laid beneath the rest
    wu_color sun_color;
    float sun_strength;
    wu_vec sun_direction;
    float shadow_distance;
    wu_color ambient, ambient_below;
    float ambient_strength;
    wu_color sky, horizon, ground, fog;
    float fog_start, fog_density, exposure, bloom, occlusion;
    const wu_asset *cubemap;
} wu_atmosphere;

// On the scene. During a blend it holds what the blend leads to.
extern const wu_component wu_atmosphere_component;

// NULL if it mirrors the sky.
const wu_cubemap *wu_cubemap_of(const wu_atmosphere *atmosphere);

#endif
