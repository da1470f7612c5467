// The frame loop. It knows nothing of games: it gathers input, calls `step` sixty times for each
// second of game time, and shows what `draw` gives as often as the display can. The caller owns the
// loop itself, because on the web the browser does:
//
//     while (wu_app_frame(app)) {}
#ifndef WU_APP_APP_H
#define WU_APP_APP_H

#include "play/bindings.h"
#include "world/draw_list.h"

typedef struct wu_app wu_app;

typedef struct {
    void *context; // for `step` and `draw`
    const char *title;
    int width, height;           // of the game's screen
    const wu_controls *controls; // its lists must outlive the app; NULL gives the stock bindings
    double speed;                // 0 counts as 1
    bool lockstep;               // one tick for each frame, with no waiting and no vsync
    bool (*step)(void *context, const wu_input *live); // false ends the app
    // Begins and finishes the list.
    void (*draw)(void *context, wu_fixed between, wu_draw_list *list);
} wu_app_desc;

// `problems` must outlive the app: a frame that cannot be drawn is reported there too.
wu_app *wu_app_open(const wu_app_desc *desc, wu_problems *problems);
// False once `step` has ended it, the player or a signal has closed it, or drawing has failed.
bool wu_app_frame(wu_app *app);
// 0 pauses. A speed that the machine cannot reach runs as fast as it can.
void wu_app_set_speed(wu_app *app, double speed);
void wu_app_close(wu_app *app);

// Draws a finished list at 1:1. It needs no display, and no app may be open.
bool wu_render_picture(const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                       wu_problems *problems);

#endif
