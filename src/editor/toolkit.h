// The editor's widgets. Dear ImGui lies behind this header, and nothing else in the project sees
// it.
//
// They are immediate: a call draws a control and returns whether the user has just changed it. The
// text after "##" in a label is not shown, and tells controls apart. Lengths are points, which the
// toolkit scales for dense displays; places are from the window's top left corner. Call an `end`
// function only if its `begin` returned true. Frames are made only when something happens, so
// whatever moves by itself must call gui_wake_in.
#ifndef WU_EDITOR_TOOLKIT_H
#define WU_EDITOR_TOOLKIT_H

#ifdef __cplusplus
extern "C" {
#endif

#include "base/text.h"

typedef struct {
    float x, y, width, height;
} gui_box;

static inline bool gui_is_in(gui_box box, wu_pair at) {
    return at.x >= box.x && at.y >= box.y && at.x < box.x + box.width && at.y < box.y + box.height;
}

typedef enum {
    GUI_TEXT,
    GUI_DIM, // hints, and inherited values
    GUI_ACCENT,
    GUI_GOOD,
    GUI_WARNING,
    GUI_ERROR,
    GUI_PANEL,
    GUI_CANVAS, // behind a viewport or a graph
    GUI_RAISED, // a button, or a node
    GUI_LINE,
    GUI_SELECTION,
} gui_shade;

wu_color gui_color(gui_shade shade);

// ---- Time

double gui_seconds(void);
float gui_frame_seconds(void); // since the frame before, and at most a tenth
// Asks for another frame, at the latest after so long.
void gui_wake_in(double seconds);
// False in a frame that only takes input, and that nobody will see.
bool gui_is_shown(void);

// ---- Layout. A width or height of 0 takes the usual or the rest; below 0, the rest less that.

void gui_same_line(void);
void gui_same_line_at(float x); // from the pane's left edge
// The same, if something of that width still fits on the line.
void gui_same_line_if_fits(float width);
void gui_space(float width, float height);
void gui_separator(void);
void gui_indent(float by); // below 0 goes back
void gui_next_width(float width);
void gui_align_to_controls(void); // before text that shares a line with them
gui_box gui_room(void);           // from where the next control goes to the pane's far corner
void gui_move_to(wu_pair at);
float gui_row_height(void); // of a button or a field
wu_pair gui_text_size(const char *text);
void gui_begin_group(void); // what is in it counts as one control
void gui_end_group(void);
void gui_begin_disabled(bool disabled);
void gui_end_disabled(void);
// Controls of one label need different ids. Tests see the path: "Properties/health/max".
void gui_push_id(const char *id);
void gui_push_number(int id);
void gui_pop_id(void);
void gui_push_text_color(wu_color color);
void gui_pop_text_color(void);
typedef enum { GUI_PLAIN_FONT, GUI_BOLD_FONT, GUI_FIXED_FONT } gui_font;
void gui_push_font(gui_font font);
void gui_pop_font(void);

enum { GUI_BORDER = 1, GUI_PADDED = 2, GUI_NO_SCROLL = 4, GUI_SCROLL_ACROSS = 8 };
// A part of a pane that scrolls by itself.
bool gui_begin_region(const char *id, float width, float height, int flags);
void gui_end_region(void);
void gui_scroll_here(void);   // to the last control
void gui_keep_in_sight(void); // scrolls no more than the last control needs
float gui_scroll(void);
void gui_set_scroll(float y);

// For long lists of rows that are `height` apart: draw only those from `first` to before `end`.
typedef struct {
    int first, end;
    float bottom;
} gui_rows;
gui_rows gui_begin_rows(int count, float height); // a height of 0 is gui_selectable's
void gui_end_rows(gui_rows rows);

// Columns can be resized. `widths` may be NULL; 0 or less in it is a share of the rest, by its
// size. `titles` may be NULL too.
bool gui_begin_table(const char *id, int columns, const char *const *titles, const float *widths);
void gui_next_row(void); // and its first cell
void gui_next_cell(void);
void gui_end_table(void);

bool gui_begin_tabs(const char *id);
// With `closed` it has a cross, which sets that. `choose` brings it to the front.
bool gui_begin_tab(const char *label, bool choose, bool unsaved, bool *closed);
void gui_end_tab(void);
void gui_end_tabs(void);

// ---- Controls

WU_PRINTF(1) void gui_text(const char *format, ...);
WU_PRINTF(2) void gui_shaded_text(gui_shade shade, const char *format, ...);
WU_PRINTF(2) void gui_wrapped_text(gui_shade shade, const char *format, ...);
void gui_heading(const char *text);

bool gui_button(const char *label);
bool gui_wide_button(const char *label, float width, bool is_main);
bool gui_small_button(const char *label);
// A flat button that shows `icon`, such as "▶", and is lit while `on`. `name` is for tests.
bool gui_tool(const char *icon, const char *name, bool on);
bool gui_checkbox(const char *label, bool *value);
bool gui_radio(const char *label, bool on);
// A row of a list. In a popup, a click on it closes that.
bool gui_selectable(const char *label, bool selected);
// The same over all of a table's row, with room for other controls on it.
bool gui_selectable_row(const char *label, bool selected);
void gui_progress(float share, const char *text);

// Drag to change it; click to type. It is a field of the width that gui_next_width gave.
typedef struct {
    double least, most; // both 0 allow any
    double speed;       // for each point dragged; 0 picks one
    bool whole;
    const char *unit;
} gui_range;
bool gui_number(const char *label, double *value, gui_range range);
bool gui_numbers(const char *label, double *values, int count, gui_range range); // x, y, z, w
bool gui_slider(const char *label, double *value, gui_range range);
bool gui_color_field(const char *label, wu_color *color, bool has_alpha);
bool gui_swatch(const char *label, wu_color color, float side, bool selected);

enum { GUI_ON_ENTER = 1, GUI_READ_ONLY = 2, GUI_SELECT_ALL = 4 };
// True for each change, or with GUI_ON_ENTER only for that key. `hint` may be NULL.
bool gui_text_field(const char *label, char *text, size_t size, const char *hint, int flags);
// Shows `text`, and gives the new one once, when the user has finished with it; else NULL. That is
// good until the next frame.
const char *gui_edit_text(const char *label, const char *text, const char *hint);
// Many lines, in a buffer that grows.
bool gui_text_area(const char *label, wu_buffer *text, float width, float height, int flags);
// Gives the next text area the keyboard, with these bytes selected and in sight.
void gui_select_text_next(int from, int to);

bool gui_begin_combo(const char *label, const char *shown);
void gui_end_combo(void);
bool gui_choice(const char *label, int *index, const char *const *choices); // ended by NULL

enum { GUI_OPEN_AT_FIRST = 1, GUI_LEAF = 2, GUI_SELECTED = 4, GUI_FRAMED = 8, GUI_BY_ARROW = 16 };
// True while it is open, and then what follows is indented, under its id, until gui_end_tree.
bool gui_begin_tree(const char *label, int flags);
void gui_end_tree(void);
void gui_open_next(bool open);

// ---- About the last control

void gui_tip(const char *text); // NULL is none
bool gui_begin_tip(void);
void gui_end_tip(void);
bool gui_is_hovered(void);
bool gui_is_active(void); // held, or being typed in
bool gui_was_clicked(int button);
bool gui_was_double_clicked(void);
bool gui_was_activated(void);
bool gui_was_let_go(void);
bool gui_is_in_sight(void);
gui_box gui_last_box(void);
void gui_focus_next(void); // gives the next field the keyboard

// Dragging carries a text of some sort: "asset" is an asset's path.
void gui_drag_source(const char *sort, const char *text, const char *shown);
// The text, in the frame in which it is dropped on the last control; else NULL.
const char *gui_drop_target(const char *sort);
// The text while it is dragged anywhere, for a preview.
const char *gui_dragged(const char *sort);

// ---- Popups and menus

void gui_open_popup(const char *id);
bool gui_begin_popup(const char *id);
// Opens on a right click on the last control.
bool gui_begin_context_menu(const char *id);
// In the middle of the window, and nothing else can be used. Open it by its title.
bool gui_begin_dialog(const char *title, float width);
void gui_end_popup(void); // for all three
void gui_close_popup(void);
bool gui_is_appearing(void); // in the first frame of the popup or region
bool gui_has_popup(void);
bool gui_begin_menu(const char *label);
void gui_end_menu(void);
bool gui_menu_item(const char *label, const char *shortcut, bool checked, bool enabled);

// ---- Mouse and keys

enum { GUI_LEFT, GUI_RIGHT, GUI_MIDDLE };

typedef struct {
    wu_pair at, moved;
    wu_pair wheel; // notches; y is up
    bool down[3], pressed[3], released[3], double_clicked;
    bool dragging[3]; // down, and has moved since; also in the frame of its release
    wu_pair pressed_at[3];
    bool control, shift, alt;
} gui_mouse;

gui_mouse gui_mouse_now(void);

// An area to draw on, which takes the mouse. Its `mouse` has only the presses and the wheel that
// happened over it, and follows a drag that began there to its end. Controls may be put on top.
typedef struct {
    gui_box box;
    bool hovered, active;
    gui_mouse mouse;
} gui_canvas;

gui_canvas gui_begin_canvas(const char *name, float width, float height); // always end it
void gui_end_canvas(void); // it is then the last control, for drops and menus

// By names such as "Ctrl+Shift+S", "Delete", "F5", "Left" or "[". The modifiers must match. False
// while a field has the keyboard, except for gui_pressed_anywhere. Prefer a command's shortcut.
bool gui_pressed(const char *shortcut);
bool gui_pressed_anywhere(const char *shortcut);
bool gui_held(const char *key); // by its place on a US keyboard: "W", "Space"
bool gui_is_typing(void);
bool gui_is_busy(void); // a control is held or typed in, or a mouse button is down

typedef enum { GUI_ARROW, GUI_HAND, GUI_MOVE, GUI_ACROSS, GUI_UP_DOWN, GUI_DIAGONAL } gui_cursor;
void gui_set_cursor(gui_cursor cursor); // for this frame
// For this frame, hides the mouse and keeps it in place; `moved` goes on.
void gui_capture_mouse(void);

const char *gui_clipboard(void); // good until the next call
void gui_set_clipboard(const char *text);

// ---- Free drawing, clipped to the pane or canvas

void gui_draw_line(wu_pair from, wu_pair to, wu_color color, float thickness);
void gui_draw_lines(const wu_pair *points, int count, bool closed, wu_color color, float thickness);
void gui_draw_curve(wu_pair from, wu_pair pull, wu_pair other_pull, wu_pair to, wu_color color,
                    float thickness);
void gui_draw_arrow(wu_pair from, wu_pair to, wu_color color, float thickness);
void gui_draw_box(gui_box box, wu_color color, float rounding, float thickness);
void gui_fill_box(gui_box box, wu_color color, float rounding);
void gui_draw_circle(wu_pair middle, float radius, wu_color color, float thickness);
void gui_fill_circle(wu_pair middle, float radius, wu_color color);
void gui_fill_convex(const wu_pair *points, int count, wu_color color);
void gui_draw_text(wu_pair at, wu_color color, float scale, const char *text); // 1 is the usual
void gui_push_clip(gui_box box);
void gui_pop_clip(void);

// ---- Pictures; editor.h makes them of draw lists

// Zeroed, it is empty.
typedef struct {
    unsigned texture;
    int width, height; // in pixels
} gui_picture;

float gui_scale(void); // pixels for each point
void gui_draw_picture(const gui_picture *picture, gui_box to, wu_color tint);
void gui_draw_part(const gui_picture *picture, gui_box pixels, gui_box to, wu_color tint);
// These fit it into the size, and keep its shape.
void gui_image(const gui_picture *picture, float width, float height);
bool gui_image_button(const char *name, const gui_picture *picture, float side, bool selected);

// ---- For tests: see tests/support/editor.sh. Controls are published by their labels already.

bool gui_is_watched(void); // else the next three do nothing
void gui_name_last(const char *name);
WU_PRINTF(2) void gui_name_place(gui_box box, const char *format, ...);
WU_PRINTF(2) void gui_publish(const char *fact, const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
