// A screen is a modal widget with a focus. Screens lie on one another in the order of their
// opening, and each keeps its own focus for when it is on top again.
#ifndef WU_BLOCKS_UI_SCREEN_H
#define WU_BLOCKS_UI_SCREEN_H

#include "blocks/ui/widget.h"
#include "logic/blackboard.h"

typedef struct {
    wu_name first;
    bool closes, covers, pausable;
    wu_entity focus;
    int32_t repeats, repeat_in; // 1 + the direction that is held, and ticks

    // These follow from the layout or the pointer, and have no fields.
    int rank;           // of the focus among those that can have it, for when it goes
    wu_entity revealed; // the focus, once it has been scrolled to
    wu_entity pressed;
    int pointer[2], pressed_at[2];
    bool pointed, dragging;
} wu_screen_state;

extern const wu_component wu_screen_component;

// Spawns a prefab as a screen, with these values on its blackboard, and builds it. `cause` may be
// NULL. Unless the prefab has a "modal" of its own, it pauses the world.
wu_entity wu_open_screen(wu_world *world, const wu_asset *prefab, const wu_memo *values, int count,
                         const wu_cast *cause);
void wu_close_screen(wu_world *world, wu_entity screen);

// The newest; and the newest that hides those beneath it. Or nobody.
wu_entity wu_top_screen(const wu_world *world);
wu_entity wu_covering_screen(const wu_world *world);

// That of the top screen, or nobody.
wu_entity wu_focus(const wu_world *world);
void wu_set_focus(wu_world *world, wu_entity widget);

// Brings new bindings and lists, and the focus, up to date now and not at the tick's end.
void wu_settle_widgets(wu_world *world);

// Any player may work a screen.
bool wu_anyone_pressed(const wu_world *world, int action);
// The direction that is held on the top screen must be pressed anew.
void wu_stop_repeating(wu_world *world);

#endif
