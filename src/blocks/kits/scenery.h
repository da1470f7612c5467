// What an assembly draws, for the files that make and store it.
#ifndef WU_BLOCKS_KITS_SCENERY_H
#define WU_BLOCKS_KITS_SCENERY_H

#include "blocks/kits/layout.h"

// Node 1 is the root, and node n has 2n and 2n + 1 under it. A leaf has `each` items in a row.
typedef struct {
    const wu_box *nodes;
    int first_leaf, each, count;
} wu_scenery_groups;

struct wu_scenery_parts {
    const wu_prop *props;
    const wu_ornament *ornaments;
    wu_scenery_groups prop_groups, ornament_groups;
};

#endif
