// What `windup info` says of a generator.
#ifndef WU_BLOCKS_LAND_MAKING_FACTS_H
#define WU_BLOCKS_LAND_MAKING_FACTS_H

#include "data/document.h"

void wu_describe_generator(const void *data, json_t *facts);

#endif
