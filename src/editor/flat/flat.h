// The view of a 2D scene or prefab. Other parts add tools, overlays and handles to it through
// editor_part's `over_viewport`, which also tells them where the cursor is in the world.
#ifndef WU_EDITOR_FLAT_FLAT_H
#define WU_EDITOR_FLAT_FLAT_H

#include "editor/flat/stage.h"
#include "tools/scenes/painting.h"
#include "tools/scenes/placing.h"

typedef enum {
    FLAT_SELECT,
    FLAT_BRUSH,
    FLAT_RECTANGLE,
    FLAT_FILL,
    FLAT_ERASER,
    FLAT_PICKER,
    FLAT_PLACE,
    FLAT_COLLIDER,
    FLAT_GROUND,
    FLAT_REPEAT,
} flat_tool;

typedef enum { FLAT_GRID, FLAT_BOXES, FLAT_SCREEN, FLAT_DARKNESS, FLAT_SWITCHES } flat_switch;

// What the mouse is in the middle of.
typedef struct {
    enum {
        FLAT_IDLE,
        FLAT_MOVING,
        FLAT_BANDING,
        FLAT_HANDLING,
        FLAT_PAINTING,
        FLAT_PICKING,
        FLAT_DRAWING,
    } sort;
    int button;
    wu_pair from, done;     // in the world; and how much of a move has been made
    wu_rect first, last;    // cells
    int mark, part, joined; // of a handle; the last has a bit for each box that goes along
    gui_box box;            // as it was
} flat_drag;

// Each of a tileset's characters as the game draws it, all in one picture.
typedef struct {
    gui_picture picture;
    WU_ARRAY(gui_box) parts, cells; // by symbol: all of it, and its cell
    int64_t generation;
    const wu_tileset *tileset; // only to compare
} flat_swatches;

typedef struct {
    wu_editor *editor;
    wu_draft *draft;
    json_t *memory;
    bool is_prefab;

    flat_stage stage;
    int64_t revision, generation; // of which the stage was made
    bool is_stale;                // the newest draft could not be shown
    wu_draw_list list;
    gui_picture picture;

    gui_canvas canvas;
    wu_pair middle, cursor; // in the world
    float zoom;             // 0 until it is first drawn
    bool shown[FLAT_SWITCHES];
    int snapping; // steps to a cell, as a power of two; the last choice is a pixel

    flat_tool tool;
    flat_drag drag;
    int layer; // among the scene's own; -1 if it has none to paint on
    wu_brush brush;
    flat_swatches swatches;
    char prefab[256], search[64], material[64];
    bool one_way;
} flat_view;

static inline flat_view *flat_view_of(const wu_editor *editor) {
    return editor->tab->state;
}

// ---- camera.c

wu_pair flat_to_screen(const flat_view *view, wu_pair place);
wu_pair flat_to_world(const flat_view *view, wu_pair at);
gui_box flat_on_screen(const flat_view *view, gui_box box);
void flat_steer(flat_view *view);
void flat_zoom_by(flat_view *view, int steps, wu_pair about);
void flat_look_at(flat_view *view, gui_box box);
gui_box flat_whole(const flat_view *view);
wu_pair flat_cell_size(const flat_view *view);
// To the grid, or while Ctrl is held to a pixel.
wu_pair flat_snapped(const flat_view *view, wu_pair place);
extern const char *const flat_snappings[];

// ---- view.c

flat_view *flat_view_in_front(const wu_editor *editor); // or NULL
// Makes the stage anew, if the draft or the project has changed.
void flat_catch_up(flat_view *view);
const wu_tileset *flat_tileset(const flat_view *view); // or NULL

// ---- overlays.c

void flat_draw_overlays(flat_view *view);
void flat_draw_label(wu_pair at, wu_color color, const char *text);
wu_color flat_color_of(const wu_component *component);
wu_color flat_faint(wu_color color, int alpha);
// The next thing with this name or id, from `*from` on; or NULL.
const flat_thing *flat_next_named(const flat_view *view, wu_name name, int *from);
const char *flat_title_of(wu_arena *arena, const flat_thing *thing);

// ---- selecting.c

// NULL for one that cannot be edited here.
const char *flat_pointer_of(const flat_view *view, const flat_thing *thing);
bool flat_is_selected(const flat_view *view, const flat_thing *thing);
// With `inside`, the middle of an unseen box counts too, and not only its border.
const flat_thing *flat_thing_at(const flat_view *view, wu_pair place, bool inside);
gui_box flat_selection_bounds(const flat_view *view);
void flat_move_selection(flat_view *view, wu_pair by);
void flat_use_select(flat_view *view);
// Selects the entities from this index on.
void flat_select_from(flat_view *view, int first);

// ---- clipboard.c

json_t *flat_copy(wu_editor *editor, editor_tab *tab);
void flat_paste(wu_editor *editor, editor_tab *tab, const json_t *copied);
void flat_duplicate(wu_editor *editor, editor_tab *tab);
void flat_remove(wu_editor *editor, editor_tab *tab);
void flat_select_all(wu_editor *editor, editor_tab *tab);

// ---- handles.c: true if they have the mouse

bool flat_use_handles(flat_view *view, bool has_mouse);

// ---- tile_tools.c and entity_tools.c

void flat_use_tile_tool(flat_view *view);
void flat_use_entity_tool(flat_view *view);
// The prefab that a click or a drop would place, or NULL.
const wu_prefab *flat_prefab_in_hand(flat_view *view);
void flat_place_prefab(flat_view *view, const char *path);

// ---- layers.c

void flat_draw_layers(wu_editor *editor, const editor_pane *pane);
void flat_choose_layer(flat_view *view);
void flat_add_layer(flat_view *view);
void flat_move_layer(flat_view *view, int by);
// Hides what the user has hidden, and keeps `layer` on one that is there.
void flat_apply_layers(flat_view *view);
json_t *flat_layer_source(const flat_view *view);
const wu_map_layer *flat_layer(const flat_view *view); // or NULL
wu_pair flat_layer_origin(const flat_view *view);
// Why the layer cannot be painted; NULL if it can.
const char *flat_why_not_paint(const flat_view *view);
bool flat_entities_are_locked(const flat_view *view);

// ---- swatches.c, palettes.c and brush_sets.c

void flat_update_swatches(flat_view *view);
void flat_free_swatches(flat_view *view);
// Draws a tile with its cell in this box of the screen.
void flat_draw_tile(const flat_view *view, uint32_t character, gui_box cell, wu_color tint);
// Takes over the cells, and goes to a tool that paints.
void flat_take_brush(flat_view *view, wu_brush brush);
void flat_draw_tiles(wu_editor *editor, const editor_pane *pane);
void flat_draw_prefabs(wu_editor *editor, const editor_pane *pane);
void flat_draw_brush_sets(flat_view *view);
void flat_save_brush(flat_view *view);

extern const editor_command flat_commands[];

#endif
