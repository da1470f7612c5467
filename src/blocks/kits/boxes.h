// The collision boxes of meshes. Every box here is a wu_piece, whose top may be a ramp.
#ifndef WU_BLOCKS_KITS_BOXES_H
#define WU_BLOCKS_KITS_BOXES_H

#include "blocks/kits/figure.h"
#include "collide/piece.h"

typedef WU_ARRAY(wu_piece) wu_boxes;

// A solid, to the millimetre. One with no thickness gets a little, beneath and behind.
wu_piece wu_piece_around(const wu_extent *extent);
wu_fixed wu_to_millimetre(float metres);

// Adds a box for each of a figure's meshes, or a ramp for one that is a wedge. A mesh of many
// triangles is no plain shape, and is fitted.
void wu_add_node_boxes(wu_boxes *boxes, const wu_figure *colliders, float detail);

// Adds boxes that follow a figure's surface to within about `detail` metres. A large figure gets
// less detail along x and z.
void wu_add_fitted_boxes(wu_boxes *boxes, const wu_figure *figure, float detail);

// Makes one of any two that are alike and together fill a box.
void wu_merge_boxes(wu_boxes *boxes);

#endif
