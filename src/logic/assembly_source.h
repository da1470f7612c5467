// The keys with which a scene or a room places a kit's pieces. Kits are blocks, which lie above
// this folder, so a scene reaches them through the registry.
#ifndef WU_LOGIC_ASSEMBLY_SOURCE_H
#define WU_LOGIC_ASSEMBLY_SOURCE_H

#include "logic/prefab.h"

typedef struct {
    bool visible, solid, spawns;
} wu_piece_layer;

// What a file says.
typedef struct {
    const wu_asset *kit;
    wu_list pieces;
    wu_list layers; // a table of wu_piece_layer
    int32_t seed;
    bool merge;
} wu_assembly_source;

extern const wu_type wu_kit_type, wu_kit_placements_type, wu_piece_layers_type;

// For a struct whose member of this name is a wu_assembly_source.
// clang-format off
#define WU_ASSEMBLY_FIELDS(owner, member) \
    {"kit", offsetof(owner, member.kit), &wu_kit_type, \
     .help = "Where its pieces come from; else the starter kit."}, \
    {"pieces", offsetof(owner, member.pieces), &wu_kit_placements_type, \
     .help = "Pieces, assemblies and markers, at their places."}, \
    {"piece_layers", offsetof(owner, member.layers), &wu_piece_layers_type, \
     .help = "What becomes of the pieces of each layer."}, \
    {"piece_seed", offsetof(owner, member.seed), &wu_int_type, \
     .help = "Another number chooses other variants."}, \
    {"merge", offsetof(owner, member.merge), &wu_bool_type, \
     .help = "Joins the meshes of pieces that lie close together."}
// clang-format on

typedef struct wu_assembly wu_assembly;

typedef struct {
    const wu_type *placements_type;
    // NULL after reporting why not. `markers` gets the wu_placement of each entity to spawn.
    const wu_assembly *(*build)(wu_loader *loader, const wu_node *root,
                                const wu_assembly_source *source, wu_list *markers);
} wu_assembler;

// It is not copied.
void wu_set_assembler(wu_registry *registry, const wu_assembler *assembler);
const wu_assembler *wu_assembler_of(const wu_registry *registry);

#endif
