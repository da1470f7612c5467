#include "blocks/stock.h"

#include "data/registry.h"

void wu_add_stock_blocks(wu_registry *registry) {
    // Stock fields cost a game the search for what to keep only once one of its files has their
    // component.
    bool had_persistent_fields = registry->has_persistent_fields;
#define BLOCK(name) wu_add_##name(registry);
#include "blocks/stock.def"
#undef BLOCK
    registry->has_persistent_fields = had_persistent_fields;
}
