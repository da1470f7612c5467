// Palettes as files give them.
#ifndef WU_BLOCKS_VIEW_PALETTE_H
#define WU_BLOCKS_VIEW_PALETTE_H

#include "assets/catalogue.h"
#include "assets/look.h"
#include "windup/world.h"

// Written as the path of a .palette.json or as a list of colours.
typedef struct {
    const wu_asset *file;
    wu_list own;
} wu_shades;

// Palettes by slot, written as an object. It lies in its component, so that an action can change
// it. One palette in place of the object is kept under the name WU_EVERY_SLOT.
typedef struct {
    struct {
        wu_name name;
        wu_shades shades;
    } items[WU_MOST_PALETTES];
    int count;
} wu_slots;

#define WU_EVERY_SLOT "*"

extern const wu_type wu_shades_type, wu_color_list_type;
// The first brings its names into being, and the second only uses them.
extern const wu_type wu_slots_type, wu_scheme_type;

// From dark to light; empty if it has not been given.
wu_list wu_colors_of(const wu_shades *shades);
// False if the name is new and there is no room for it.
bool wu_fill_slot(wu_slots *slots, wu_name name, wu_shades shades);
// Reports a list that has too few or too many colours, or one that is not opaque.
bool wu_expect_shades(wu_reader *reader, const wu_node *node, wu_list colors);

// JSON of a "palettes" component that gives another world the colours that this one shows now.
json_t *wu_palettes_in_use(const wu_world *world);

#endif
