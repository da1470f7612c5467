// What stands in for each family of assets and blocks, in a game with broken data.
#ifndef WU_PLAY_STOCK_SUBSTITUTES_H
#define WU_PLAY_STOCK_SUBSTITUTES_H

#include "data/registry.h"

void wu_add_stock_substitutes(wu_registry *registry);

#endif
