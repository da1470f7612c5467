#include "import/importers.h"

void wu_add_importers(wu_registry *registry) {
    wu_add_tiled_kinds(registry);
    wu_add_ldtk_kind(registry);
    wu_add_gltf_kind(registry);
    wu_add_vox_kind(registry);
    wu_add_aseprite_kind(registry);
}
