// The scene's layers. Hiding and locking are the editor's own, and leave the file alone.
#include "editor/flat/flat.h"

static const char entities_key[] = "(entities)";

static json_t *own_layers(const flat_view *view) {
    return json_object_get(view->draft->root, "layers");
}

// A Tiled map's layers come before the scene's own.
static int count_foreign(const flat_view *view) {
    return (int)wu_max(0, view->stage.map.layer_count - (int)json_array_size(own_layers(view)));
}

json_t *flat_layer_source(const flat_view *view) {
    return view->layer < 0 ? NULL : json_array_get(own_layers(view), (size_t)view->layer);
}

const wu_map_layer *flat_layer(const flat_view *view) {
    int index = count_foreign(view) + view->layer;
    return view->layer >= 0 && index < view->stage.map.layer_count ? &view->stage.layers[index]
                                                                   : NULL;
}

wu_pair flat_layer_origin(const flat_view *view) {
    const wu_map_layer *layer = flat_layer(view);
    if (!layer || layer->sort != WU_LAYER_TILES) return (wu_pair){0};
    return (wu_pair){
        (float)(wu_to_double(layer->offset_x) + (1 - layer->parallax_x) * view->middle.x),
        (float)(wu_to_double(layer->offset_y) + (1 - layer->parallax_y) * view->middle.y)};
}

static const char *title_of(const flat_view *view, int index) {
    const json_t *source = json_array_get(own_layers(view), (size_t)(index - count_foreign(view)));
    const char *image = json_string_value(json_object_get(source, "image"));
    if (view->stage.layers[index].name) return view->stage.layers[index].name;
    if (!image) return wu_arena_format(&view->editor->frame, "layer %d", index + 1);
    return wu_arena_text(&view->editor->frame, wu_path_name(image),
                         strcspn(wu_path_name(image), "."));
}

static bool is_marked(const flat_view *view, const char *mark, const char *title) {
    return json_is_true(json_object_get(json_object_get(view->memory, mark), title));
}

static void toggle(flat_view *view, const char *mark, const char *title) {
    if (!json_is_object(json_object_get(view->memory, mark)))
        json_object_set_new(view->memory, mark, json_object());
    json_t *marked = json_object_get(view->memory, mark);
    if (json_object_del(marked, title) != 0) json_object_set_new(marked, title, json_true());
    flat_apply_layers(view);
}

bool flat_entities_are_locked(const flat_view *view) {
    return is_marked(view, "locked", entities_key);
}

// At first, the one with most tiles.
static int fullest_layer(const flat_view *view) {
    int best = -1, most = -1;
    for (int i = count_foreign(view); i < view->stage.map.layer_count; i++) {
        const wu_map_layer *layer = &view->stage.layers[i];
        int count = 0;
        for (int j = 0; layer->cells && j < layer->area.width * layer->area.height; j++)
            count += layer->cells[j] != 0;
        if (layer->sort == WU_LAYER_TILES && count > most)
            best = i - count_foreign(view), most = count;
    }
    return best;
}

void flat_apply_layers(flat_view *view) {
    for (int i = 0; i < view->stage.map.layer_count; i++)
        view->stage.layers[i].visible = view->stage.scene->map->layers[i].visible &&
                                        !is_marked(view, "hidden", title_of(view, i));
    if (!flat_layer(view)) view->layer = fullest_layer(view);
}

const char *flat_why_not_paint(const flat_view *view) {
    const wu_map_layer *layer = flat_layer(view);
    if (json_object_get(view->draft->root, "map"))
        return "These tiles belong to a map: paint them in its own editor. Entities can be placed.";
    if (!flat_tileset(view)) return "The scene has no tileset that loads; choose one under Tiles.";
    if (!layer) return "There is no layer to paint on; add one under Layers.";
    if (layer->sort != WU_LAYER_TILES) return "This layer is a picture; choose one with tiles.";
    const char *title = title_of(view, count_foreign(view) + view->layer);
    if (is_marked(view, "locked", title)) return "This layer is locked; unlock it under Layers.";
    if (is_marked(view, "hidden", title)) return "This layer is hidden; show it under Layers.";
    return NULL;
}

static bool is_name_taken(const flat_view *view, const char *name) {
    for (int i = 0; i < view->stage.map.layer_count; i++)
        if (wu_equal(view->stage.layers[i].name, name)) return true;
    return false;
}

// Just in front of the chosen one.
void flat_add_layer(flat_view *view) {
    const char *name;
    int number = 0,
        index = view->layer < 0 ? (int)json_array_size(own_layers(view)) : view->layer + 1;
    do name = wu_arena_format(&view->editor->frame, "layer_%d", ++number);
    while (is_name_taken(view, name));
    json_t *layer = json_pack("{ssso*}", "name", name, "depth",
                              json_deep_copy(json_object_get(flat_layer_source(view), "depth")));
    if (wu_edit_insert(view->editor->workspace, view->draft, "/layers", index, layer))
        view->layer = index;
}

// Depth goes before order, so the listing goes by both.
static bool is_before(const flat_view *view, int a, int b) {
    int first = view->stage.layers[a].depth, second = view->stage.layers[b].depth;
    return first != second ? first < second : a < b;
}

// The layer that is drawn next after this one, or with `by` -1 before it; -1 if there is none.
// From -1 it gives the first one that way.
static int next_layer(const flat_view *view, int from, int by) {
    int best = -1;
    for (int i = 0; i < view->stage.map.layer_count; i++)
        if (i != from && (from < 0 || is_before(view, from, i) == (by > 0)) &&
            (best < 0 || is_before(view, i, best) == (by > 0)))
            best = i;
    return best;
}

// It takes the depth of the layer that it passes, and the place beyond it.
void flat_move_layer(flat_view *view, int by) {
    wu_workspace *workspace = view->editor->workspace;
    int foreign = count_foreign(view);
    int other = flat_layer(view) ? next_layer(view, foreign + view->layer, by) - foreign : -1;
    if (other < 0) return;
    const json_t *depth = json_object_get(json_array_get(own_layers(view), (size_t)other), "depth");
    const char *pointer = wu_pointer_to_item(&view->editor->frame, "/layers", view->layer);
    const char *own = wu_pointer_to_key(&view->editor->frame, pointer, "depth");
    if (depth && json_is_array(flat_layer_source(view)))
        wu_edit_set(workspace, view->draft, pointer,
                    json_pack("{so}", "rows", json_deep_copy(flat_layer_source(view))));
    if (depth) wu_edit_set(workspace, view->draft, own, json_deep_copy(depth));
    else wu_edit_remove(workspace, view->draft, own);
    if ((other - view->layer) * by > 0 &&
        wu_edit_move(workspace, view->draft, "/layers", view->layer, other))
        view->layer = other;
}

void flat_choose_layer(flat_view *view) {
    int foreign = count_foreign(view);
    if (!flat_layer(view) || !flat_tileset(view)) return;
    gui_same_line();
    gui_shaded_text(GUI_DIM, "Layer");
    gui_same_line();
    gui_next_width(130);
    if (gui_begin_combo("##Layer", title_of(view, foreign + view->layer))) {
        for (int i = -1; (i = next_layer(view, i, -1)) >= 0;) {
            const char *label =
                wu_arena_format(&view->editor->frame, "%s##%d", title_of(view, i), i);
            if (view->stage.layers[i].sort == WU_LAYER_TILES &&
                gui_selectable(label, i == foreign + view->layer))
                view->layer = i - foreign;
        }
        gui_end_combo();
    }
    gui_tip("The layer that is painted.");
}

static void draw_lock(flat_view *view, const char *title) {
    bool is_locked = is_marked(view, "locked", title);
    if (gui_tool(" ", "Lock", is_locked)) toggle(view, "locked", title);
    gui_box box = gui_last_box();
    wu_pair at = {box.x + box.width / 2, box.y + box.height / 2};
    wu_color color = is_locked ? gui_color(GUI_TEXT) : flat_faint(gui_color(GUI_DIM), 130);
    gui_draw_box((gui_box){at.x - (is_locked ? 3.5f : 0), at.y - 6.5f, 7, 9}, color, 3, 1.5f);
    gui_fill_box((gui_box){at.x - 5, at.y - 1, 10, 7}, color, 1);
    gui_tip("Locks it against changes in the view.");
    gui_same_line();
    gui_align_to_controls();
}

static void draw_row(flat_view *view, int index) {
    wu_editor *editor = view->editor;
    const char *title = title_of(view, index);
    const wu_map_layer *layer = &view->stage.layers[index];
    int own = index - count_foreign(view);
    gui_push_id(title);
    gui_push_number(index);
    if (gui_tool(is_marked(view, "hidden", title) ? "○" : "◉", "Hide", false))
        toggle(view, "hidden", title);
    gui_tip("Hides or shows it here. The game still draws it.");
    gui_same_line();
    draw_lock(view, title);
    gui_push_text_color(gui_color(own < 0 || layer->sort != WU_LAYER_TILES ? GUI_DIM : GUI_TEXT));
    if (gui_selectable(title, own >= 0 && own == view->layer) && own >= 0) {
        view->layer = own;
        editor_select(editor, view->draft, wu_pointer_to_item(&editor->frame, "/layers", own));
    }
    gui_pop_text_color();
    gui_tip(wu_arena_format(&editor->frame, "%s, at depth %d.",
                            own < 0        ? "The map's own"
                            : layer->image ? "A picture"
                                           : "Tiles",
                            layer->depth));
    gui_pop_id();
    gui_pop_id();
}

static void draw_entities_row(flat_view *view) {
    gui_push_id("Entities");
    gui_begin_disabled(true);
    gui_tool("◆", "Sprites", false);
    gui_end_disabled();
    gui_same_line();
    draw_lock(view, entities_key);
    gui_shaded_text(GUI_DIM, "entities");
    gui_tip("Sprites are at depth 0, unless they say otherwise.");
    gui_pop_id();
}

void flat_draw_layers(wu_editor *editor, const editor_pane *pane) {
    static const struct {
        const char *icon, *command, *help;
    } buttons[] = {{"+", "Add layer", "Adds a layer in front of the chosen one."},
                   {"−", "Remove layer", "Removes the chosen layer."},
                   {"↑", "Raise layer", "Brings the chosen layer forward."},
                   {"↓", "Lower layer", "Sends the chosen layer back."}};
    flat_view *view = flat_view_of(editor);
    flat_catch_up(view);
    for (int i = 0; i < WU_COUNT(buttons); i++) {
        if (i) gui_same_line();
        if (gui_tool(buttons[i].icon, buttons[i].command, false))
            editor_run(editor, buttons[i].command);
        gui_tip(buttons[i].help);
    }
    gui_separator();
    int index = next_layer(view, -1, -1);
    for (; index >= 0 && view->stage.layers[index].depth > 0; index = next_layer(view, index, -1))
        draw_row(view, index);
    draw_entities_row(view);
    for (; index >= 0; index = next_layer(view, index, -1)) draw_row(view, index);
}
