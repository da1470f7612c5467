// What a mesh's surface is like. Models hold their own, and a *.material.json can stand in for any.
#ifndef WU_ASSETS_MATERIAL_H
#define WU_ASSETS_MATERIAL_H

#include "assets/image.h"
#include "windup/types.h"

#define WU_MATERIAL_SHADER_FAMILY "material shader" // in the registry

typedef struct {
    wu_name name;
    wu_color color; // sRGB, as are textures and the colours of vertices; all three multiply
    float emission; // it shines in its own colour, by so much
    float reflection;
    float cutoff; // above 0, what has less alpha is left out
    bool cel, transparent, double_sided;
    bool crisp;              // its texture is not filtered
    bool clamped;            // nor repeated
    const wu_image *texture; // or NULL
    wu_variant shader; // its type is a wu_shader's, and its data a wu_shading; see world/shader.h
} wu_material;

extern const wu_type wu_material_type, wu_material_shader_type;

#endif
