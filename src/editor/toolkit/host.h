// What only the shell needs of the toolkit: the window, its frames and its fixed parts.
#ifndef WU_EDITOR_TOOLKIT_HOST_H
#define WU_EDITOR_TOOLKIT_HOST_H

#include "editor/toolkit.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int width, height;  // in points; 0 suits the display
    float scale;        // 0 follows the display
    const char *report; // a file that tells tests what is on the screen; or NULL
} gui_desc;

// A process has one at a time.
bool gui_open(const gui_desc *desc, wu_problems *problems);
void gui_close(void);
void gui_set_title(const char *title);
void gui_set_scale(float scale); // from the next frame on
wu_pair gui_window_size(void);

typedef enum { GUI_GO_ON, GUI_CLOSED_BY_HAND, GUI_TOLD_TO_END } gui_request;

// Waits until a frame is due, for at most so long. False if none is.
bool gui_wait(double seconds);
gui_request gui_begin_frame(void);
// Nothing has happened since the last frame that was shown, but that the mouse has moved.
bool gui_is_only_hovering(void);
// What is on the screen is not final: another frame follows at once, and tests wait for it.
void gui_unsettle(void);
// If the frame is shown, the window must have been cleared.
void gui_end_frame(void);
void gui_window_pixels(int *width, int *height);
double gui_idle_seconds(void); // since a key or a button was used

// `devices` is a wu_devices, or NULL.
void gui_lend_input(void *devices, gui_box screen);
bool gui_is_lent(void);
// Keeps this frame's key from all that ask after this.
void gui_take_key(void);

bool gui_begin_menu_bar(void);
void gui_end_menu_bar(void);
void gui_divider(void); // upright, in a row of tools
// A bar to drag; gives how far it should move along its short side.
float gui_splitter(const char *name, gui_box box);
// A popup that hangs from the window's top.
bool gui_begin_sheet(const char *id, float width);
// A box over everything, which takes no keys. Its lower right corner is at `corner`.
bool gui_begin_note(const char *id, wu_pair corner, float width);
void gui_end_note(void);
// Takes the keyboard from any field, which thereby finishes.
void gui_leave_field(void);
bool gui_has_left_field(void);   // in this frame
bool gui_has_control_held(void); // one that is no text field, or a mouse button

#ifdef __cplusplus
}
#endif

#endif
