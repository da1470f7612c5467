// Turns cubes into the faces that show of them.
#ifndef WU_BLOCKS_LAND_DRAWING_FACES_H
#define WU_BLOCKS_LAND_DRAWING_FACES_H

#include "blocks/land/drawing/coats.h"
#include "blocks/land/land.h"

enum { WU_PADDED_SIDE = WU_LAND_SIDE + 2 };

// How high a liquid stands in a cube that has none above it.
#define WU_LIQUID_LEVEL 0.875f

// 16 x 16 x 16 cubes, and one more all round. Its mesh follows from these bytes and the coats.
typedef struct {
    wu_cube cells[WU_PADDED_SIDE][WU_PADDED_SIDE][WU_PADDED_SIDE]; // by y, z and x
    // What is higher is cut away. In metres above the parcel's bottom, by z and x.
    float ceilings[WU_PADDED_SIDE][WU_PADDED_SIDE];
    int32_t corner[3]; // within WU_PLOT_PERIOD, for the choice of variants
    float corner_shade;
} wu_parcel;

// The cubes of one kind that give light near each other, as one lamp.
typedef struct {
    wu_point at; // in the parcel
    wu_cube cube;
    int count, block;
} wu_glow;

typedef WU_ARRAY(wu_glow) wu_glows;

// Faces as they are made. Zeroed, it is ready, and it can be used again and again.
typedef struct {
    WU_ARRAY(wu_plot_vertex) groups[WU_PLOT_GROUPS];
} wu_face_pile;

// `glows` may be NULL.
void wu_pile_parcel(wu_face_pile *pile, const wu_coats *coats, const wu_parcel *parcel,
                    wu_glows *glows);
// In place of that, for the sun's shadows: casters.c has it.
void wu_pile_casters(wu_face_pile *pile, const wu_coats *coats, const wu_parcel *parcel);
// A part of those: the cubes whose holes let the sun through.
void wu_pile_grilles(wu_face_pile *pile, const wu_coats *coats, const wu_parcel *parcel);
// One cube that fills the metre from the origin.
void wu_pile_cube(wu_face_pile *pile, const wu_coat *coat);
// Empties the pile. The mesh's vertices are the caller's to free.
wu_plot_mesh wu_take_pile(wu_face_pile *pile, uint64_t key);
void wu_free_pile(wu_face_pile *pile);

#endif
