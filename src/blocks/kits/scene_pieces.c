// A scene's own "pieces": they are built as it loads, drawn, and collided with.
#include "blocks/kits/kit.h"

#include "blocks/kits/assembly.h"
#include "blocks/physics/physics.h"
#include "blocks/stock.h"
#include "blocks/terrain/terrain_file.h"
#include "collide/columns.h"
#include "logic/scene.h"
#include "world/frame.h"

typedef struct {
    wu_assembly assembly;
    wu_tree tree;
    wu_tree ground; // over the terrain's one piece
} scene_pieces;

static const wu_assembly *build(wu_loader *loader, const wu_node *root,
                                const wu_assembly_source *source, wu_list *markers) {
    wu_arena *arena = loader->reader.arena;
    scene_pieces *built = WU_NEW(arena, scene_pieces, 1);
    wu_assembly *assembly = &built->assembly;
    if (!wu_build_assembly(loader, root, source, assembly)) return NULL;
    built->tree = wu_tree_over(arena, (wu_piece *)assembly->boxes.items, assembly->boxes.count);
    if (assembly->painted.step)
        wu_add_columns(arena, &built->tree, assembly->painted.area, 2 * assembly->painted.step);
    if (assembly->terrain)
        wu_build_tree(&built->ground, &assembly->ground, 1, wu_arena_alloc(arena, wu_tree_size(1)));
    *markers = assembly->placements;
    return assembly;
}

const wu_assembly *wu_scene_assembly(const wu_world *world) {
    const wu_asset *scene = wu_scene_asset(world);
    return scene && scene->data ? ((const wu_scene *)scene->data)->assembly : NULL;
}

static const wu_tree *tree_of(const wu_world *world) {
    const scene_pieces *built = (const scene_pieces *)wu_scene_assembly(world);
    return built ? &built->tree : NULL;
}

static const wu_tree *ground_of(const wu_world *world) {
    const scene_pieces *built = (const scene_pieces *)wu_scene_assembly(world);
    return built ? &built->ground : NULL;
}

static void draw_pieces(const wu_world *world, wu_frame *frame) {
    const wu_assembly *assembly = wu_scene_assembly(world);
    if (!assembly) return;
    wu_draw_assembly(frame, assembly, (wu_site){0}, WU_ALL_VIEWS);
    if (assembly->terrain)
        wu_draw_terrain(&frame->list->space, assembly->terrain,
                        wu_bounds_of_ground(&assembly->ground).min);
}

void wu_add_scene_pieces(wu_registry *registry) {
    static const wu_assembler assembler = {&wu_kit_placement_list_type, build};
    static const wu_fixture fixture = {"pieces", tree_of}, ground = {"terrain", ground_of};
    static const wu_system system = {"pieces", WU_PHASE_ANIMATE, .draw = draw_pieces};
    wu_set_assembler(registry, &assembler);
    wu_add_fixture(registry, &fixture);
    wu_add_fixture(registry, &ground);
    wu_add_system(registry, &system);
}
