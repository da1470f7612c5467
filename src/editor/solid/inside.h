// What the files of the 3D view share.
#ifndef WU_EDITOR_SOLID_INSIDE_H
#define WU_EDITOR_SOLID_INSIDE_H

#include "editor/solid/addons.h"
#include "tools/diorama/arranging.h"

typedef struct {
    char *name;        // as it is shown
    json_t *placement; // at the origin
    bool is_entity, is_tried, is_blank;
    gui_picture picture;
} solid_swatch;

// The switches that a tab remembers.
typedef enum {
    SOLID_CUT_CEILINGS,
    SOLID_CUT_WALLS,
    SOLID_CUT_STOREYS,
    SOLID_OWN_LIGHT,
    SOLID_BOXES,
    SOLID_ICONS,
    SOLID_GRID,
    SOLID_SWITCHES
} solid_switch;

typedef struct {
    solid_scene scene;
    json_t *memory;
    wu_project *project;         // the diorama's, held
    int64_t generation, changes; // of the editor, when a new project was last considered
    bool wants_project, wants_framing, was_drawn;
    bool switches[SOLID_SWITCHES];
    wu_fixed step; // 0 is the kit's grid

    wu_exhibit_numbers selected;
    int64_t selected_revision, selected_changes;
    wu_diorama_hit hit; // under the mouse
    bool is_boxing, is_dragging, is_carrying;
    wu_vec grabbed, moved; // of a drag
    bool has_cursor;
    wu_vec cursor; // where the mouse last pointed

    struct {
        json_t *placement; // at the origin; NULL while the tool is to select
        int degrees;
        wu_mounting mounting;
        bool is_filling;
        wu_vec anchor;
        json_t *shown;     // the ghost's
        wu_exhibit *ghost; // NULL if the mouse is away
        wu_exhibit *plain; // one at the origin, turned
    } brush;

    WU_ARRAY(solid_swatch) swatches;
    const wu_kit *swatch_kit;
    char search[64], filter[64];
    bool reveals_row;

    int box; // of a kit's piece: the one with handles, or -1 for the pivot
    bool moves_pivot;
    wu_vec new_pivot;
} solid_tab;

extern const editor_view solid_view;
extern const editor_command solid_commands[];

static inline solid_tab *solid_front(wu_editor *editor) {
    return editor->tab->state;
}

// tab.c
int solid_suits(wu_editor *editor, wu_draft *draft, const char *family);
void solid_open_tab(wu_editor *editor, editor_tab *shell_tab);
void solid_close_tab(wu_editor *editor, editor_tab *shell_tab);
void solid_remember(const solid_tab *tab);
// Brings the diorama and `selected` up to date; call it before using either.
solid_tab *solid_catch_up(wu_editor *editor, solid_tab *tab);
void solid_show_piece(wu_editor *editor, solid_tab *tab, const char *name);
bool solid_is_prefab_in_3d(wu_editor *editor, const char *path);

// selecting.c. It frees the numbers.
void solid_select(wu_editor *editor, solid_tab *tab, wu_exhibit_numbers numbers);
// After an edit of the selected: of thousands, the shell cannot follow it, and selects nothing.
void solid_keep_selection(wu_editor *editor, solid_tab *tab);
bool solid_can_select(const solid_tab *tab, const wu_exhibit *exhibit);
void solid_use_selector(wu_editor *editor, solid_tab *tab);
void solid_context_menu(wu_editor *editor, solid_tab *tab);

// overlays.c
void solid_draw_overlays(wu_editor *editor, solid_tab *tab);
void solid_draw_slope(const solid_viewport *view, const wu_piece *box); // if it is a ramp
wu_exhibit_number solid_icon_under_mouse(const solid_tab *tab);
const char *solid_name_of(wu_arena *arena, const json_t *placement);

// brush.c. It copies the placement; NULL puts the brush away.
void solid_take_brush(solid_tab *tab, const json_t *placement);
void solid_forget_ghost(solid_tab *tab);
void solid_aim_brush(solid_tab *tab);
void solid_use_brush(wu_editor *editor, solid_tab *tab);
void solid_take_drops(wu_editor *editor, solid_tab *tab);

// clipboard.c
json_t *solid_copy(wu_editor *editor, editor_tab *shell_tab);
void solid_paste(wu_editor *editor, editor_tab *shell_tab, const json_t *copied);
void solid_duplicate(wu_editor *editor, editor_tab *shell_tab);
void solid_remove(wu_editor *editor, editor_tab *shell_tab);
void solid_select_all(wu_editor *editor, editor_tab *shell_tab);

// The panes, and commands.c
void solid_draw_palette(wu_editor *editor, const editor_pane *pane);
void solid_empty_palette(wu_editor *editor, solid_tab *tab);
void solid_draw_contents(wu_editor *editor, const editor_pane *pane);
void solid_draw_toolbar(wu_editor *editor, solid_tab *tab);

// kit.c
void solid_select_piece(wu_editor *editor, const solid_tab *tab); // for the property grid
void solid_draw_kit(wu_editor *editor, const editor_pane *pane);
void solid_use_piece_handles(wu_editor *editor, solid_tab *tab);

#endif
