// A *.material.json, which can stand in for any of a model's own materials.
#include "assets/catalogue.h"
#include "assets/material.h"
#include "blocks/stock.h"

static const void *load_material(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &wu_material_type, &root);
}

void wu_add_material_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"material",
                                       "material",
                                       {".material.json"},
                                       .load = load_material,
                                       .type = &wu_material_type};
    wu_add_asset_kind(registry, &kind);
}
