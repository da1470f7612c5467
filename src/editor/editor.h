// The editor is a shell and its parts. The shell has the window, the tabs, the menus, the selection
// and the project that is derived from the drafts; parts add views, panes and commands to it.
//
// A part is one line in parts.def and a function `editor_add_NAME`. All that it registers must
// outlive the editor. It changes the game only through the workspace. A step ends by itself as soon
// as no drag or field is active; one that a command makes bears the command's name, and
// wu_label_step names any other.
#ifndef WU_EDITOR_EDITOR_H
#define WU_EDITOR_EDITOR_H

#include "editor/toolkit.h"
#include "play/devices.h"
#include "play/project.h"
#include "tools/workspace/workspace.h"
#include "world/draw_list.h"

typedef struct wu_editor wu_editor;
typedef struct editor_tab editor_tab;
typedef struct editor_command editor_command;

// Values in one draft, which need not be the tab's. The pointers follow them through insertions,
// removals and undoing. Each tab has its own.
typedef struct {
    wu_draft *draft; // the tab's while nothing is selected; NULL if there is none
    WU_ARRAY(char *) pointers;
    int64_t revision; // rises whenever it changes
} editor_selection;

// What one part does for the others. Each may be NULL.
typedef struct {
    // Draws the property grid of one value, where the next control would go.
    void (*properties)(wu_editor *editor, wu_draft *draft, const char *pointer);
    // Unfolds the grid down to a value, and scrolls there.
    void (*reveal)(wu_editor *editor, wu_draft *draft, const char *pointer);
    // A small picture of an asset; NULL if there is none, or none yet.
    const gui_picture *(*thumbnail)(wu_editor *editor, const char *path);
} editor_hooks;

struct wu_editor {
    const char *folder;
    void (*add_blocks)(wu_registry *registry);
    wu_workspace *workspace;
    // Over the unsaved drafts. Never NULL, but its `settings` are if game.json is broken. Between
    // frames it may give way to a new one: `generation` then rises, and all that pointed into the
    // old one is stale, unless that is held.
    wu_project *project;
    int64_t generation;
    wu_paths files;       // all of the game's, sorted, with unsaved new ones; as old as `project`
    wu_problems problems; // what `check` last found; paths are assets' keys
    editor_tab *tab;      // the one in front, or NULL
    editor_selection selection;
    editor_hooks hooks;
    wu_arena frame; // freed after each frame
    struct editor_shell *shell;
};

// ---- Parts

// A view of a world, as other parts see it: in a scene's own units and axes.
typedef struct editor_viewport {
    gui_canvas canvas;
    wu_draft *draft;
    bool is_3d;
    void *context;
    // False if it is behind the eye.
    bool (*to_screen)(const struct editor_viewport *viewport, const double place[3], wu_pair *at);
    // What is under a point; false if nothing is.
    bool (*to_world)(const struct editor_viewport *viewport, wu_pair at, double place[3]);
} editor_viewport;

// All but the name is optional.
typedef struct {
    const char *name;
    size_t size; // of its state, which starts zeroed
    void (*update)(wu_editor *editor,
                   void *state); // in each frame, before the panes; for popups too
    void (*close)(wu_editor *editor, void *state);
    // Draws over a viewport. True takes this frame's mouse from the view's own tools.
    bool (*over_viewport)(wu_editor *editor, void *state, const editor_viewport *viewport);
} editor_part;

// Both give its state.
void *editor_add_part(wu_editor *editor, const editor_part *part);
void *editor_state(const wu_editor *editor, const editor_part *part);
// A view calls this inside its canvas, after drawing the world. True if a part took the mouse.
bool editor_offer_viewport(wu_editor *editor, const editor_viewport *viewport);

// ---- Commands: in the palette, and in a menu, on a key and on the toolbar if they say so

struct editor_command {
    const char *name;     // "Add state"
    const char *menu;     // "File", "Edit", "View", or one of your own
    const char *shortcut; // as for gui_pressed
    const char *help;
    void (*run)(wu_editor *editor, const editor_command *command);
    bool (*enabled)(wu_editor *editor, const editor_command *command); // NULL: always
    bool (*checked)(wu_editor *editor, const editor_command *command); // for a tool or a switch
    const char *icon;  // a symbol of DejaVu Sans, or a word, for the toolbar
    bool starts_group; // has a line before it
    int argument;      // these two are for `run`
    void *context;
};

// A list ends with one that has no name.
void editor_add_commands(wu_editor *editor, const editor_command *commands);
void editor_remove_commands(wu_editor *editor, const editor_command *commands);
// Whether a part has added one of that name; views' own do not count.
bool editor_has_command(const wu_editor *editor, const char *name);
// Runs it at the start of the next frame, if it is there and enabled.
void editor_run(wu_editor *editor, const char *name);
// For a context menu, or a pane.
void editor_menu_item(wu_editor *editor, const char *name);
void editor_command_button(wu_editor *editor, const char *name);

// ---- Panes. Those of one area are its tabs.

typedef enum {
    EDITOR_LEFT,        // outlines
    EDITOR_LOWER_LEFT,  // assets
    EDITOR_RIGHT,       // properties
    EDITOR_LOWER_RIGHT, // palettes
    EDITOR_BOTTOM,      // problems, timelines
    EDITOR_AREAS
} editor_area;

typedef struct editor_pane {
    const char *name;
    editor_area area;
    const char *help;
    void (*draw)(wu_editor *editor, const struct editor_pane *pane);
    bool (*shown)(wu_editor *editor, const struct editor_pane *pane); // NULL: always
    void *context;
} editor_pane;

// A list ends with one that has no name.
void editor_add_panes(wu_editor *editor, const editor_pane *panes);
void editor_remove_panes(wu_editor *editor, const editor_pane *panes);
void editor_show_pane(wu_editor *editor, const char *name);

// ---- Views, which are shown in the middle as tabs

// All but `name` and `draw` is optional.
typedef struct {
    const char *name; // "2D scene"
    // How well it suits a file: 0 not at all, 1 as a last resort, 10 as made for it. `family` is ""
    // for a file that is no asset.
    int (*suits)(wu_editor *editor, wu_draft *draft, const char *family);
    size_t size; // of a tab's state, which starts zeroed
    void (*open)(wu_editor *editor, editor_tab *tab);
    void (*close)(wu_editor *editor, editor_tab *tab);
    void (*draw)(wu_editor *editor, editor_tab *tab);
    // These are there while one of its tabs is in front, so they may use editor->tab->state.
    const editor_command *commands;
    const editor_pane *panes;
    // Without these, the selected values are copied as a list, pasted after the last one that is
    // selected, and removed. Cut is copy and remove; duplicate is copy and paste.
    json_t *(*copy)(wu_editor *editor, editor_tab *tab); // NULL if there is nothing to copy
    void (*paste)(wu_editor *editor, editor_tab *tab, const json_t *copied); // it may be anything
    void (*duplicate)(wu_editor *editor, editor_tab *tab);
    void (*remove)(wu_editor *editor, editor_tab *tab);
    void (*select_all)(wu_editor *editor, editor_tab *tab);
    // Selects what holds this value of the tab's draft, and brings it into sight.
    void (*reveal)(wu_editor *editor, editor_tab *tab, const char *pointer);
    // The same by line and column, for a view of text.
    void (*reveal_place)(wu_editor *editor, editor_tab *tab, int line, int column);
    // It keeps up with its own draft by wu_change_number, so those edits need not renew the project
    // while it is in front, if that is slow.
    bool follows_changes;
} editor_view;

struct editor_tab {
    wu_draft *draft; // NULL for a tab that shows no file, such as a running game
    const editor_view *view;
    void *state;
    json_t *memory; // an object that is kept for the next time: a camera, a zoom
};

void editor_add_view(wu_editor *editor, const editor_view *view);
// Brings a file's tab to the front, in the view that suits it best. NULL if none does.
editor_tab *editor_open(wu_editor *editor, const char *path);
// The same in this view. `path` may be NULL.
editor_tab *editor_open_with(wu_editor *editor, const char *path, const editor_view *view);
// After this frame. The draft keeps its unsaved changes.
void editor_close_tab(wu_editor *editor, editor_tab *tab);
editor_tab *editor_tab_number(const wu_editor *editor, int index); // NULL past the last
// Opens the file, and shows the value in its view and in the property grid.
void editor_reveal(wu_editor *editor, const char *path, const char *pointer);
// The same for a problem's place, whose path may start with the game's folder.
void editor_reveal_place(wu_editor *editor, wu_place place);
// A problem's path as an asset's key.
const char *editor_key_of(const wu_editor *editor, const char *path);
// For moving files on disk. Save first: false if that fails, of which the user is told. Afterwards
// drafts and tabs follow, and nothing can be undone. `key_after` gives `key` itself if it stays.
bool editor_save_all(wu_editor *editor);
void editor_follow_move(wu_editor *editor,
                        const char *(*key_after)(void *context, wu_arena *arena, const char *key),
                        void *context);
// An object that is kept in .windup/ from one day to the next.
json_t *editor_memory(wu_editor *editor, const char *name);

// ---- The selection

void editor_select(wu_editor *editor, wu_draft *draft, const char *pointer); // only it; NULL: none
void editor_select_too(wu_editor *editor, wu_draft *draft, const char *pointer);
void editor_deselect(wu_editor *editor, const char *pointer);
bool editor_is_selected(wu_editor *editor, const wu_draft *draft, const char *pointer);
// It is brought up to date in each frame; this does so at once, after edits of your own.
void editor_update_selection(wu_editor *editor);

// ---- The derived project

// Keeps a project open after it has given way. NULL is passed over.
wu_project *editor_hold(wu_project *project);
void editor_release(wu_project *project);
// Renews it now if any draft has changed, however slow that is. The old one lasts out the frame.
void editor_renew(wu_editor *editor);

// The last version of an asset that loaded. Zeroed, it has none.
typedef struct {
    const wu_asset *asset; // whole; or NULL
    wu_project *project;   // which it lies in, held
    bool is_stale;         // the newest version has errors
    int64_t generation;
} editor_derived;

// Call it in each frame, always with one path. True if `asset` is a new one; the one before it
// lasts out the frame.
bool editor_derive(wu_editor *editor, editor_derived *derived, const char *path);
void editor_drop_derived(editor_derived *derived);

// ---- Pictures, by the game's own renderer, of finished lists

// For a viewport, in each frame: fills the box with the list. One in 2D is stretched from its own
// size; one in 3D is drawn at the box's. Frames that nobody will see cost nothing.
void editor_show_list(wu_editor *editor, gui_picture *picture, const wu_draw_list *list,
                      gui_box box);
// For a picture to keep, at the list's own size.
bool editor_render(wu_editor *editor, gui_picture *picture, const wu_draw_list *list);
bool editor_render_image(wu_editor *editor, gui_picture *picture, const wu_image *image);
void editor_free_picture(wu_editor *editor, gui_picture *picture);
struct wu_renderer *editor_renderer(const wu_editor *editor); // to read pixels back

// Until the next frame, keys, controllers and the mouse go to a game that is shown at `screen`. Of
// the shortcuts, only those with Ctrl or a function key still work.
void editor_lend_input(wu_editor *editor, wu_devices *devices, gui_box screen);
// Before their bindings are freed. The devices themselves must last as long as the editor, since
// they go on hearing of controllers that are plugged in.
void editor_take_input_back(wu_editor *editor);

// ---- Talking to the user

// A hint in the status line, for this frame.
WU_PRINTF(2) void editor_status(wu_editor *editor, const char *format, ...);
// Shown for a few seconds. The shade is GUI_TEXT, GUI_GOOD, GUI_WARNING or GUI_ERROR.
WU_PRINTF(3) void editor_notice(wu_editor *editor, gui_shade shade, const char *format, ...);
// Shows each as a notice, and empties the list.
void editor_report(wu_editor *editor, wu_problems *problems);

// The texts are copied. Enter is the first button; Escape is "Cancel", if there is one of that
// name.
typedef struct {
    const char *title, *text;
    const char *buttons[4];
    const char *typed; // if not NULL, there is a field that starts with this
    void (*answer)(wu_editor *editor, int button, const char *typed, void *context);
    void *context;
} editor_question;

void editor_ask(wu_editor *editor, const editor_question *question);

// Whether each word that was typed is in the text, in any letter case: for search fields.
bool editor_matches(const char *text, const char *typed);

#endif
