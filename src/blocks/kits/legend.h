// A placement's "legend" says which piece or marker each colour of its "voxels" stands for.
#ifndef WU_BLOCKS_KITS_LEGEND_H
#define WU_BLOCKS_KITS_LEGEND_H

#include "blocks/kits/kit.h"

// For the check of a placement that has voxels.
void wu_check_legend(wu_reader *reader, const wu_node *node, const wu_kit_placement *placed);

// Fills in the placement for each colour, or NULL. False after naming a piece that the kit lacks.
bool wu_apply_legend(wu_problems *problems, const wu_kit *kit, const wu_kit_placement *placed,
                     const wu_node *node, const wu_kit_placement *by_color[WU_VOXEL_COLORS]);

#endif
