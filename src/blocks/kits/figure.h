// A figure is meshes that hold still against each other: what a piece looks like, or many pieces
// that were merged.
#ifndef WU_BLOCKS_KITS_FIGURE_H
#define WU_BLOCKS_KITS_FIGURE_H

#include "assets/model.h"
#include "data/registry.h"

typedef struct {
    const wu_mesh *mesh; // never skinned
    const wu_material *material;
    wu_affine place;
    bool shadow;
} wu_figure_part;

typedef struct {
    const wu_figure_part *parts;
    int count;
    wu_extent extent;
} wu_figure;

// A figure at a place.
typedef struct {
    const wu_figure *figure;
    wu_vec at;
    wu_affine turned; // has no translation
    wu_color tint;
} wu_prop;

// The meshes of the nodes that are `taken`, at rest and moved by `place`. Either those
// that are drawn, or those that are collision nodes.
wu_figure wu_figure_of(wu_arena *arena, const wu_model *model, const bool *taken,
                       const wu_affine *place, bool colliding);

// `colors` is a table, by the names of materials.
wu_figure wu_recolored_figure(wu_arena *arena, const wu_figure *figure, wu_list colors);

// One mesh for each sort of surface, about `origin`. Colours and tints go into the vertices.
wu_figure wu_merged_figure(wu_arena *arena, wu_registry *registry, const wu_prop *props, int count,
                           wu_vec origin);
int64_t wu_vertices_in(const wu_prop *props, int count);

// Around all that is drawn of it.
wu_box wu_box_of_prop(const wu_prop *prop);
wu_color wu_tinted(wu_color color, wu_color tint);

#endif
