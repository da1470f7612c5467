// What the toolkit's C, which has the window, shares with its C++, which has Dear ImGui. Like that
// library's own state, there is one of it in a process.
#ifndef WU_EDITOR_TOOLKIT_INSIDE_H
#define WU_EDITOR_TOOLKIT_INSIDE_H

#include "editor/toolkit/host.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GUI_KEYS = 512, GUI_TYPING_CURSOR = GUI_DIAGONAL + 1, GUI_CURSORS };

// One frame's input. It has at most one press or release, so none is lost however slow frames are.
typedef struct {
    wu_pair size; // in points
    float scale, seconds;
    wu_pair at, moved, wheel;
    bool buttons[3], control, shift, alt;
    bool keys[GUI_KEYS]; // by scancode
    int32_t pressed;     // the keycode of a key that has gone down or repeats; or 0
    char typed[64];
    bool is_watched, is_lent;
    bool forgets_clicks; // so that the next is no double click
} gui_input;

extern gui_input gui_now;

void gui_open_widgets(void);
void gui_close_widgets(void);
void gui_begin_widgets(void);
// Gives the cursor to show.
int gui_end_widgets(bool draws);
// Dear ImGui's keys in the order of its ImGuiKey, as scancodes.
int gui_scancode_of(int key_number);

void gui_begin_report(void);
void gui_enter_scope(const char *name);
void gui_leave_scope(void);
void gui_report_place(gui_box box, const char *label, bool is_on_top);
void gui_write_report(const char *path, int64_t frame, int64_t events, int64_t marks);
void gui_free_report(void);

#ifdef __cplusplus
}
#endif

#endif
