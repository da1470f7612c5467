// The blocks that every game has. Each is one file, and one line of stock.def.
#ifndef WU_BLOCKS_STOCK_H
#define WU_BLOCKS_STOCK_H

#include "windup/types.h"

#define BLOCK(name) void wu_add_##name(wu_registry *registry);
#include "blocks/stock.def"
#undef BLOCK

void wu_add_stock_blocks(wu_registry *registry);

#endif
