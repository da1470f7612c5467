// A point of light in 3D. Entities have one as a component, and a kit's pieces may hold several.
#ifndef WU_BLOCKS_SPACE_LAMP_H
#define WU_BLOCKS_SPACE_LAMP_H

#include "blocks/space/likeness.h"

typedef struct {
    wu_color color;
    float strength, range, flicker;
    wu_vec offset;
    bool on;
} wu_lamp;

extern const wu_component wu_lamp_component;
#define wu_lamp_type (wu_lamp_component.type) // for a field that holds one

// Lamps with the same seed flicker alike.
void wu_draw_lamp(wu_frame *frame, const wu_lamp *lamp, const wu_stance *stance);

// From 0 to 1. It follows from the time alone, so it looks the same after a rewind.
float wu_flicker(uint64_t seed, double milliseconds);

#endif
