// An assembly is pieces of a kit, put together and worked out once: what there is to collide with,
// to draw and to spawn. It never changes, and lies outside the world. A scene has one, and so has
// each room.
#ifndef WU_BLOCKS_KITS_ASSEMBLY_H
#define WU_BLOCKS_KITS_ASSEMBLY_H

#include "collide/tree.h"
#include "logic/assembly_source.h"
#include "world/draw_space.h"

// A place, and quarter turns about y, from 0 to 3.
typedef struct {
    wu_vec at;
    int quarters;
} wu_site;

wu_vec wu_sited_place(wu_site site, wu_vec place);
wu_box wu_sited_box(wu_site site, wu_box box);
wu_piece wu_sited_piece(wu_site site, wu_piece piece);
// Moves and turns an entity, with its boxes and whatever else of it has a direction.
wu_placement wu_sited_placement(wu_reader *reader, wu_site site, const wu_placement *placement);

// Where bitmaps lie, with a margin, and the least of their steps; which is 0 if there are none.
typedef struct {
    wu_box area;
    wu_fixed step;
} wu_painted;

struct wu_assembly {
    wu_list boxes;      // wu_piece, merged where they can be
    wu_list placements; // wu_placement: what its markers spawn, with no ids but those given
    wu_box bounds;      // of all that it draws or collides with
    wu_box lit;         // as far as its lamps reach; empty if it has none
    wu_vec grid;        // its kit's
    const struct wu_scenery_parts *scenery; // its meshes and lamps, in groups that are culled whole
    // Only a scene's has these.
    const struct wu_terrain_file *terrain; // or NULL
    wu_piece ground;                       // that is the terrain
    wu_painted painted;
};

// `node` is the object that `source` was read from. False after reporting what is wrong.
bool wu_build_assembly(wu_loader *loader, const wu_node *node, const wu_assembly_source *source,
                       wu_assembly *assembly);

// `views` are those of world/draw_space.h. Lamps shine if WU_SEEN is among them.
void wu_draw_assembly(wu_frame *frame, const wu_assembly *assembly, wu_site site, int views);
void wu_draw_assembly_lamps(wu_frame *frame, const wu_assembly *assembly, wu_site site);

// NULL if the scene places no pieces of its own.
const wu_assembly *wu_scene_assembly(const wu_world *world);

// Gives the pieces their orders, and a tree in the arena.
wu_tree wu_tree_over(wu_arena *arena, wu_piece *pieces, int count);

#endif
