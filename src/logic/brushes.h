// A .brushes.json keeps groups of tiles for the editor to paint with. A game never reads one.
#ifndef WU_LOGIC_BRUSHES_H
#define WU_LOGIC_BRUSHES_H

#include "windup/types.h"

#define WU_BRUSHES_SUFFIX ".brushes.json"

typedef enum { WU_BRUSH_STAMP, WU_BRUSH_SCATTER, WU_BRUSH_EDGES, WU_BRUSH_WAYS } wu_brush_way;

extern const wu_type wu_brush_way_type;

void wu_add_brushes(wu_registry *registry);

#endif
