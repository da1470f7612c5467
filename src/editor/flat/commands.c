// The commands of the 2D view.
#include "editor/flat/flat.h"

enum { LEFT, RIGHT, UP, DOWN, BY_CELL };

static bool in_scene(wu_editor *editor, const editor_command *command) {
    const flat_view *view = flat_view_of(editor);
    return !view->is_prefab && view->stage.world && !view->draft->read_only;
}

static bool has_layer(wu_editor *editor, const editor_command *command) {
    return in_scene(editor, command) && flat_layer(flat_view_of(editor));
}

static bool has_brush(wu_editor *editor, const editor_command *command) {
    return flat_view_of(editor)->brush.cells.width && flat_tileset(flat_view_of(editor));
}

static bool has_selection(wu_editor *editor, const editor_command *command) {
    return in_scene(editor, command) && flat_selection_bounds(flat_view_of(editor)).width > 0;
}

static bool is_tool(wu_editor *editor, const editor_command *command) {
    return (int)flat_view_of(editor)->tool == command->argument;
}

static void take_tool(wu_editor *editor, const editor_command *command) {
    flat_view *view = flat_view_of(editor);
    const wu_tileset *tileset = flat_tileset(view);
    flat_tool tool = command->argument;
    bool uses_tiles = (tool >= FLAT_BRUSH && tool <= FLAT_FILL) || tool == FLAT_REPEAT;
    if (uses_tiles && !view->brush.cells.width && tileset && tileset->symbols.count) {
        wu_cells first = wu_cut_cells(&(wu_cells){0}, (wu_rect){0, 0, 1, 1});
        first.items[0] = flat_character_of(tileset, 0);
        flat_take_brush(view, (wu_brush){first});
    }
    view->tool = tool;
    if (uses_tiles || tool == FLAT_PLACE)
        editor_show_pane(editor, uses_tiles ? "Tiles" : "Prefabs");
}

static bool is_shown(wu_editor *editor, const editor_command *command) {
    return flat_view_of(editor)->shown[command->argument];
}

static void show(wu_editor *editor, const editor_command *command) {
    flat_view_of(editor)->shown[command->argument] = !is_shown(editor, command);
}

static void zoom(wu_editor *editor, const editor_command *command) {
    flat_view *view = flat_view_of(editor);
    if (view->zoom > 0) flat_zoom_by(view, command->argument, view->middle);
}

static void look(wu_editor *editor, const editor_command *command) {
    flat_view *view = flat_view_of(editor);
    gui_box box = flat_selection_bounds(view);
    if (!view->stage.world) return;
    flat_look_at(view, command->argument && box.width > 0
                           ? (gui_box){box.x - 64, box.y - 48, box.width + 128, box.height + 96}
                           : flat_whole(view));
}

static void nudge(wu_editor *editor, const editor_command *command) {
    static const wu_pair ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    flat_view *view = flat_view_of(editor);
    wu_pair way = ways[command->argument % BY_CELL];
    wu_pair step = command->argument >= BY_CELL ? flat_cell_size(view) : (wu_pair){1, 1};
    flat_catch_up(view);
    flat_move_selection(view, (wu_pair){way.x * step.x, way.y * step.y});
}

static void open_prefab(wu_editor *editor, const editor_command *command) {
    flat_view *view = flat_view_of(editor);
    const flat_thing *thing = flat_thing_at(view, view->cursor, false);
    for (int i = 0; i < view->stage.thing_count; i++)
        if (flat_is_selected(view, &view->stage.things[i])) thing = &view->stage.things[i];
    const wu_asset *base = thing ? thing->placed->prefab.base : NULL;
    if (base) editor_open(editor, base->path);
    else editor_notice(editor, GUI_WARNING, "Select an entity that has a prefab.");
}

static void merge(wu_editor *editor, const editor_command *command) {
    wu_draft *draft = editor->tab->draft;
    const json_t *entities = json_object_get(draft->root, "entities");
    for (int i = (int)json_array_size(entities); i--;) {
        if (!editor_is_selected(editor, draft, wu_pointer_to_item(&editor->frame, "/entities", i)))
            continue;
        wu_merge_placed(editor->workspace, draft, i);
        editor_update_selection(editor);
    }
}

static void add_layer(wu_editor *editor, const editor_command *command) {
    flat_add_layer(flat_view_of(editor));
}

static void remove_layer(wu_editor *editor, const editor_command *command) {
    flat_view *view = flat_view_of(editor);
    wu_edit_remove(editor->workspace, view->draft,
                   wu_pointer_to_item(&editor->frame, "/layers", view->layer));
    view->layer = -1;
}

static void move_layer(wu_editor *editor, const editor_command *command) {
    flat_move_layer(flat_view_of(editor), command->argument);
}

static void keep_brush(wu_editor *editor, const editor_command *command) {
    flat_save_brush(flat_view_of(editor));
}

#define TOOL(name, key, its_icon, tool, help)                                                      \
    {                                                                                              \
        name, "Tools", key, help, take_tool, in_scene, is_tool, its_icon,                          \
            (tool) == FLAT_SELECT || (tool) == FLAT_PLACE, tool                                    \
    }
#define SWITCH(name, key, its_icon, which, help)                                                   \
    { name, "View", key, help, show, NULL, is_shown, its_icon, (which) == FLAT_GRID, which }
#define NUDGE(name, key, way)                                                                      \
    { "Nudge " name, NULL, key, "Moves the selection.", nudge, has_selection, .argument = (way) }

const editor_command flat_commands[] = {
    TOOL("Select", "V", "➤", FLAT_SELECT, "Picks and moves entities, and drags their handles."),
    TOOL("Brush", "B", "✎", FLAT_BRUSH, "Paints tiles. The rows grow as needed."),
    TOOL("Rectangle", "R", "▬", FLAT_RECTANGLE, "Paints tiles from one corner to another."),
    TOOL("Fill", "G", "◩", FLAT_FILL, "Paints all of the like cells that touch."),
    TOOL("Eraser", "E", "⌫", FLAT_ERASER, "Empties cells."),
    TOOL("Picker", "I", "◎", FLAT_PICKER, "Takes a tile, or an area, as the brush."),
    TOOL("Place prefab", "P", "✚", FLAT_PLACE, "Places the prefab that is chosen under Prefabs."),
    TOOL("Collider", "C", "▢", FLAT_COLLIDER, "Draws a solid. Like ones that touch are merged."),
    TOOL("Ground material", "M", "▨", FLAT_GROUND, "Draws an area that footsteps hear."),
    TOOL("Repeating sprite", "T", "☷", FLAT_REPEAT, "Repeats the chosen tile, as one entity."),

    SWITCH("Show grid", "Shift+G", "▦", FLAT_GRID, "The cells of the chosen layer."),
    SWITCH("Show boxes", "Shift+B", "◇", FLAT_BOXES, "Zones, paths, links and markers."),
    SWITCH("Show screen", "Shift+S", "▭", FLAT_SCREEN, "What the game shows as the scene starts."),
    SWITCH("Show darkness", "Shift+D", "☾", FLAT_DARKNESS, "The scene's darkness and lights."),
    {"Zoom in", "View", "=", "The wheel zooms too.", zoom, .argument = 1},
    {"Zoom out", "View", "-", "The wheel zooms too.", zoom, .argument = -1},
    {"Show all", "View", "Home", "Fits the whole scene into the view.", look},
    {"Show selection", "View", "F", "Brings the selection to the middle.", look, .argument = 1},

    {"Add layer", "Scene", NULL, "Adds one in front of the chosen one.", add_layer, in_scene},
    {"Remove layer", "Scene", NULL, "Removes the chosen layer.", remove_layer, has_layer},
    {"Raise layer", "Scene", NULL, "Brings it forward.", move_layer, has_layer, .argument = 1},
    {"Lower layer", "Scene", NULL, "Sends it back.", move_layer, has_layer, .argument = -1},
    {"Keep brush", "Scene", NULL, "Keeps it under a name, beside the tileset.", keep_brush,
     has_brush, .starts_group = true},
    {"Merge boxes", "Scene", NULL, "Joins the selected boxes to like ones that they touch.", merge,
     has_selection},
    {"Open prefab", "Scene", NULL, "Opens the selected entity's prefab.", open_prefab, in_scene},

    NUDGE("left", "Left", LEFT),
    NUDGE("right", "Right", RIGHT),
    NUDGE("up", "Up", UP),
    NUDGE("down", "Down", DOWN),
    NUDGE("left by a cell", "Shift+Left", BY_CELL + LEFT),
    NUDGE("right by a cell", "Shift+Right", BY_CELL + RIGHT),
    NUDGE("up by a cell", "Shift+Up", BY_CELL + UP),
    NUDGE("down by a cell", "Shift+Down", BY_CELL + DOWN),
    {0},
};
