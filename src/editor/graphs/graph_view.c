#include "editor/graphs/graph_view.h"

#include "editor/parts.h"

#include <stdlib.h>

static const char edit_popup[] = "Edit in place";

static void show_name_field(wu_editor *editor, graph_view *view) {
    int node = view->renamed[0] ? wu_find_node(&view->graph, view->renamed) : -1;
    if (node < 0 || (gui_mouse_now().down[GUI_LEFT] && !view->frames_renaming)) return;
    gui_box box = graph_box_on_screen(view, view->diagram.boxes[node]);
    gui_move_to((wu_pair){box.x + 2, box.y + 2});
    gui_next_width(box.width > 120 ? box.width - 4 : 120);
    if (!view->frames_renaming++) gui_focus_next();
    bool entered = gui_text_field("##State's name", view->typed, sizeof view->typed, NULL,
                                  GUI_ON_ENTER | GUI_SELECT_ALL);
    // The field gets the keyboard a frame or two after it has asked.
    if (view->frames_renaming < 4) gui_wake_in(0);
    if (entered || (view->frames_renaming >= 4 && !gui_is_active()))
        graph_finish_rename(editor, view);
    else if (gui_is_active()) gui_publish("renaming", "%s", view->renamed);
}

static void show_menu(wu_editor *editor, graph_view *view) {
    static const char *const for_nothing[] = {"Add state", "Paste", "Lay out", "Frame all", NULL};
    static const char *const for_states[] = {"Edit in place",
                                             "Rename state",
                                             "Start in this state",
                                             "Override transitions",
                                             "Revert state",
                                             "Copy",
                                             "Duplicate",
                                             "Delete",
                                             NULL};
    static const char *const for_edges[] = {"Edit in place",
                                            "Try transition earlier",
                                            "Try transition later",
                                            "Override transitions",
                                            "Copy",
                                            "Delete",
                                            NULL};
    view->has_menu = gui_begin_popup("Graph menu");
    if (!view->has_menu) return;
    const char *const *names = graph_selected_edge(editor, view) >= 0 ? for_edges : for_nothing;
    if (graph_selected_node(editor, view) >= 0) names = for_states;
    for (; *names; names++) editor_menu_item(editor, *names);
    gui_end_popup();
}

static void show_grid(wu_editor *editor, graph_view *view) {
    if (view->wants_grid && !gui_mouse_now().down[GUI_LEFT]) {
        view->wants_grid = false;
        if (editor->hooks.properties) gui_open_popup(edit_popup);
    }
    if (!gui_begin_popup(edit_popup)) return;
    if (!editor->selection.pointers.count || !editor->hooks.properties) {
        gui_close_popup();
    } else if (gui_begin_region("Fields", 440, 400, 0)) {
        const char *pointer = editor->selection.pointers.items[0];
        gui_shaded_text(GUI_DIM, "%s %s", wu_path_name(editor->selection.draft->path), pointer);
        editor->hooks.properties(editor, editor->selection.draft,
                                 wu_arena_format(&editor->frame, "%s", pointer));
        gui_end_region();
    }
    gui_end_popup();
}

static void draw_view(wu_editor *editor, editor_tab *tab) {
    graph_view *view = tab->state;
    graph_refresh(editor, tab);
    gui_canvas canvas = gui_begin_canvas("Diagram", 0, 0);
    view->box = canvas.box;
    if (view->zoom == 0) graph_frame(editor, view, false);
    graph_follow_mouse(editor, view, &canvas);
    graph_refresh(editor, tab);
    graph_follow_game(editor, view);
    graph_draw(editor, view);
    if (!tab->draft->root)
        gui_draw_text((wu_pair){view->box.x + 12, view->box.y + 10}, gui_color(GUI_ERROR), 1,
                      "This file is not JSON. Mend it as text.");
    gui_publish("states", "%d", view->graph.nodes.count - 1);
    gui_publish("transitions", "%d", view->graph.edges.count);
    show_name_field(editor, view);
    show_menu(editor, view);
    show_grid(editor, view);
    gui_end_canvas();
    if (!gui_is_busy()) gui_tip(graph_tip(editor, view));
}

static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    return (wu_equal(family, "machine") || wu_equal(family, "quest")) && draft->root ? 10 : 0;
}

static void close_view(wu_editor *editor, editor_tab *tab) {
    graph_view *view = tab->state;
    wu_free_graph(&view->graph);
    free(view->cells);
}

static void select_all(wu_editor *editor, editor_tab *tab) {
    const wu_machine_graph *graph = &((graph_view *)tab->state)->graph;
    editor_select(editor, tab->draft, NULL);
    for (int i = 0; i < graph->nodes.count; i++)
        editor_select_too(editor, tab->draft, graph->nodes.items[i].pointer);
}

static bool holds(const char *outer, const char *pointer) {
    size_t length = strlen(outer);
    return strncmp(outer, pointer, length) == 0 && (!pointer[length] || pointer[length] == '/');
}

static void reveal(wu_editor *editor, editor_tab *tab, const char *pointer) {
    graph_view *view = tab->state;
    graph_refresh(editor, tab);
    const char *found = NULL;
    for (int i = 0; i < view->graph.nodes.count; i++)
        if (holds(view->graph.nodes.items[i].pointer, pointer))
            found = view->graph.nodes.items[i].pointer;
    for (int i = 0; i < view->graph.edges.count; i++)
        if (holds(view->graph.edges.items[i].pointer, pointer))
            found = view->graph.edges.items[i].pointer;
    editor_select(editor, tab->draft, found);
    if (view->zoom > 0) graph_frame(editor, view, true);
}

void editor_add_machine_graphs(wu_editor *editor) {
    static const editor_view view = {"Graph",
                                     suits,
                                     sizeof(graph_view),
                                     .close = close_view,
                                     .draw = draw_view,
                                     .commands = graph_commands,
                                     .copy = graph_copy,
                                     .paste = graph_paste,
                                     .remove = graph_remove,
                                     .select_all = select_all,
                                     .reveal = reveal};
    editor_add_view(editor, &view);
}
