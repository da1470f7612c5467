// The frame loop. It knows nothing of games: it gathers input, calls `step` sixty times for each
// second of game time, and shows what `draw` gives as often as the display can. The caller owns the
// loop itself, because on the web the browser does:
//
//     while (wu_app_frame(app)) {}
#ifndef WU_APP_APP_H
#define WU_APP_APP_H

#include "audio/mixer.h"
#include "platform/window.h"
#include "world/draw_list.h"
#include "world/render_counts.h"

typedef struct wu_app wu_app;

// What a debugger needs of the loop. Each is given the app's context.
typedef struct {
    void (*begin_frame)(void *context, double seconds); // after the keys, before the ticks
    wu_key_filter keys;
    // Adds to a list that has the window's own size in pixels; the game is at `screen` in it.
    void (*draw_over)(void *context, wu_rect screen, wu_fixed between, wu_draw_list *list);
} wu_app_tools;

typedef struct {
    const char *title;
    int width, height;
    const wu_controls *controls;
} wu_app_game;

typedef struct {
    void *context; // for `step` and `draw`
    const char *title;
    int width, height;           // of the game's screen
    const wu_controls *controls; // its lists must outlive the app; NULL gives the stock bindings
    double speed;                // 0 counts as 1
    bool lockstep;               // one tick for each frame, with no waiting and no vsync
    bool keeps_escape;           // as a key like any other; else it ends the app
    bool (*step)(void *context, const wu_input *live); // false ends the app
    bool (*is_hurried)(void *context); // optional: while it is, ticks run as fast as they can
    // Optional: asked when the player closes the window, which stays if it returns true.
    bool (*minds_closing)(void *context);
    // Begins and finishes the list.
    void (*draw)(void *context, wu_fixed between, wu_draw_list *list);
    // Optional: the same, for what stays up while shaders are built. False if it drew nothing.
    bool (*draw_wait)(void *context, wu_draw_list *list);
    const wu_app_tools *tools; // or NULL
} wu_app_desc;

// `problems` must outlive the app: a frame that cannot be drawn is reported there too.
wu_app *wu_app_open(const wu_app_desc *desc, wu_problems *problems);
// False once `step` has ended it, the player or a signal has closed it, or drawing has failed.
bool wu_app_frame(wu_app *app);
// For wu_device_service.
wu_devices *wu_app_devices(wu_app *app);
wu_display *wu_app_display(wu_app *app);
// 0 pauses. A speed that the machine cannot reach runs as fast as it can.
void wu_app_set_speed(wu_app *app, double speed);
// After a reload, and before the old game's controls would be used again.
void wu_app_set_game(wu_app *app, wu_app_game game);
// What this plays is heard. The sound device is opened only once it has a voice.
wu_mixer *wu_app_mixer(wu_app *app);
// Of the frame that was last shown.
wu_render_counts wu_app_counts(const wu_app *app);
void wu_app_close(wu_app *app);

// Draws finished lists at 1:1. It needs no display, and no app may be open. It starts as {0}, and
// keeps its graphics open from the first picture on, since opening them takes longer than drawing.
typedef struct {
    struct wu_window *window;
    struct wu_renderer *renderer;
    int scale; // of the pictures' sides; 0 counts as 1
} wu_darkroom;

bool wu_darkroom_picture(wu_darkroom *room, const wu_draw_list *list, wu_arena *arena,
                         wu_image *picture, wu_problems *problems);
void wu_darkroom_close(wu_darkroom *room);
// The same for one picture.
bool wu_render_picture(const wu_draw_list *list, wu_arena *arena, wu_image *picture,
                       wu_problems *problems);
// Has the graphics driver judge a game's shaders, in the same way. Without one, it only warns.
void wu_check_shaders(const wu_registry *registry, wu_problems *problems);

#endif
