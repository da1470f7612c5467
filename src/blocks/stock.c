#include "blocks/stock.h"

void wu_add_stock_blocks(wu_registry *registry) {
#define BLOCK(name) wu_add_##name(registry);
#include "blocks/stock.def"
#undef BLOCK
}
