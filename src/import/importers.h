// Readers of other programs' files. A shipped game has none of them.
#ifndef WU_IMPORT_IMPORTERS_H
#define WU_IMPORT_IMPORTERS_H

#include "data/registry.h"
#include "windup/game.h"

void wu_add_tiled_kinds(wu_registry *registry);
void wu_add_ldtk_kind(wu_registry *registry);
void wu_add_gltf_kind(wu_registry *registry);
void wu_add_vox_kind(wu_registry *registry);
void wu_add_aseprite_kind(wu_registry *registry);

#endif
