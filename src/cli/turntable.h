// Shows something in 3D from all sides: in a window in which the eye orbits it, or as a picture.
#ifndef WU_CLI_TURNTABLE_H
#define WU_CLI_TURNTABLE_H

#include "cli/cli.h"
#include "windup/world.h"

typedef struct {
    void *context;
    wu_extent extent; // around the origin of the world
    double tilt;      // how far down the eye looks at first, in degrees; 0 for the usual
    // The list's space is begun, and is finished afterwards.
    void (*draw)(void *context, wu_draw_list *list);
    // Optional: a tick in the window. `pressed` has a bit for each action that has just gone down.
    void (*step)(void *context, uint32_t pressed);
    // In place of `draw`, for what has its own light and air: begins and finishes the list too.
    void (*draw_whole)(void *context, const wu_eye *eye, wu_rect size, wu_draw_list *list);
    bool head_on; // it is first seen from the front
} cli_exhibit;

// Heeds --screenshot, --turn and --tilt.
void cli_turntable(cli_call *call, const cli_exhibit *exhibit);

// Draws the edges of a box, in the world, over all else.
void cli_outline(wu_draw_list *list, const wu_affine *place, const wu_extent *box, wu_color color);

// Heeds --animation and --frame too.
void cli_view_model(cli_call *call, const wu_model *model, uint64_t frame);
// Heeds --piece too.
void cli_view_kit(cli_call *call, wu_catalogue *catalogue, const wu_asset *asset);
// A scene in 3D, as it starts.
void cli_view_space(cli_call *call, wu_world *world);

#endif
