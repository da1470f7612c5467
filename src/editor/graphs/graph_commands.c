#include "editor/graphs/graph_view.h"

#include <math.h>
#include <stdio.h>

static graph_view *view_of(wu_editor *editor) {
    graph_refresh(editor, editor->tab);
    return editor->tab->state;
}

void graph_select_result(wu_editor *editor, graph_view *view, const char *pointer) {
    if (pointer) editor_select(editor, view->graph.files[0], pointer);
    else
        editor_notice(
            editor, GUI_WARNING,
            "That needs a sound state at each end, and a transition from any state must be this file's own.");
}

static wu_pair on_grid(float x, float y) {
    return (wu_pair){roundf(x / GRAPH_GRID) * GRAPH_GRID, roundf(y / GRAPH_GRID) * GRAPH_GRID};
}

// Under the menu or the mouse, or else in the middle; but not on a state.
static wu_pair free_place(const graph_view *view) {
    wu_pair at = view->has_menu ? view->menu_at : view->mouse;
    if (!gui_is_in(view->box, graph_to_screen(view, at)))
        at = (wu_pair){view->corner.x + view->box.width / view->zoom / 2,
                       view->corner.y + view->box.height / view->zoom / 2};
    for (int i = 0; i < view->diagram.box_count; i++) {
        wu_frame_box card = {at.x - CARD_WIDTH / 2.0F, at.y - TITLE_HEIGHT, CARD_WIDTH,
                             2 * TITLE_HEIGHT};
        if (wu_shared_area(card, view->diagram.boxes[i], GRAPH_GRID) == 0) continue;
        at.y += 2 * GRAPH_GRID;
        i = -1;
    }
    return at;
}

void graph_begin_rename(graph_view *view, const char *name) {
    if (strlen(name) >= sizeof view->renamed) return;
    snprintf(view->renamed, sizeof view->renamed, "%s", name);
    snprintf(view->typed, sizeof view->typed, "%s", name);
    view->frames_renaming = 0;
}

void graph_finish_rename(wu_editor *editor, graph_view *view) {
    int node = wu_find_node(&view->graph, view->renamed);
    bool is_same = wu_equal(view->renamed, view->typed);
    view->renamed[0] = 0;
    if (node < 0 || is_same) return;
    const char *why_not = wu_why_not_named(&view->graph, node, view->typed);
    const char *heir =
        why_not ? NULL : wu_heir_with_state(&view->graph, view->typed, editor->files);
    if (heir)
        why_not = wu_arena_format(&editor->frame,
                                  "%s extends this machine, and has a state of that name.", heir);
    if (why_not) {
        editor_notice(editor, GUI_WARNING, "%s", why_not);
        return;
    }
    bool was_selected = graph_node_is_selected(editor, view, node);
    wu_label_step(editor->workspace, "Rename state");
    const char *doubtful = wu_rename_state(&view->graph, node, view->typed, editor->files);
    if (doubtful)
        editor_notice(editor, GUI_WARNING, "%s still says \"%s\"; see whether it means this state.",
                      doubtful, view->graph.nodes.items[node].name);
    editor_update_selection(editor);
    if (was_selected)
        graph_select_result(editor, view,
                            wu_pointer_to_key(&editor->frame, view->graph.table, view->typed));
}

void graph_add_state(wu_editor *editor, graph_view *view, wu_pair at, int from) {
    wu_machine_graph *graph = &view->graph;
    if (graph->files[0]->read_only) return;
    const char *name = wu_arena_format(
        &editor->frame, "%s", wu_fresh_state_name(graph, graph->is_quest ? "stage" : "state"));
    wu_label_step(editor->workspace, "Add state");
    graph_pin(view, false);
    const char *source =
        from < 0 ? NULL : wu_arena_format(&editor->frame, "%s", graph->nodes.items[from].name);
    wu_add_state(graph, name, json_object(),
                 on_grid(at.x - CARD_WIDTH / 2.0F, at.y - TITLE_HEIGHT));
    view_of(editor);
    int to = wu_find_node(graph, name);
    if (to < 0) return;
    from = wu_find_node(graph, source);
    if (from >= 0) wu_add_transition(graph, from, to);
    graph_select_result(editor, view, graph->nodes.items[to].pointer);
    graph_begin_rename(view, name);
}

static bool *selected_nodes(wu_editor *editor, const graph_view *view) {
    bool *nodes = WU_NEW(&editor->frame, bool, view->graph.nodes.count);
    for (int i = 0; i < view->graph.nodes.count; i++)
        nodes[i] = graph_node_is_selected(editor, view, i);
    return nodes;
}

json_t *graph_copy(wu_editor *editor, editor_tab *tab) {
    graph_view *view = view_of(editor);
    json_t *copied = wu_copy_states(&view->graph, selected_nodes(editor, view));
    int edge = graph_selected_edge(editor, view);
    return copied || edge < 0 ? copied
                              : json_pack("{so}", "transition",
                                          json_deep_copy(view->graph.edges.items[edge].json));
}

// Into the state that is selected, or beside the transition that is.
static void paste_transition(wu_editor *editor, graph_view *view, const json_t *transition) {
    int from = graph_selected_node(editor, view), edge = graph_selected_edge(editor, view);
    if (from < 0 && edge >= 0) from = view->graph.edges.items[edge].from;
    if (from < 0) {
        editor_notice(editor, GUI_WARNING,
                      "Select the state that the transition should lead from.");
        return;
    }
    graph_pin(view, false);
    const char *pointer = wu_add_transition(&view->graph, from, (int)wu_max(view->graph.start, 0));
    if (pointer)
        wu_edit_set(editor->workspace, view->graph.files[0], pointer, json_deep_copy(transition));
    graph_select_result(editor, view, pointer);
}

void graph_paste(wu_editor *editor, editor_tab *tab, const json_t *copied) {
    graph_view *view = view_of(editor);
    if (json_is_object(json_object_get(copied, "transition")))
        paste_transition(editor, view, json_object_get(copied, "transition"));
    if (!json_object_size(json_object_get(copied, "states"))) return;
    wu_pair at = free_place(view);
    graph_pin(view, false);
    json_t *pointers = wu_paste_states(&view->graph, copied,
                                       on_grid(at.x - CARD_WIDTH / 2.0F, at.y - TITLE_HEIGHT));
    editor_select(editor, tab->draft, NULL);
    for (size_t i = 0; i < json_array_size(pointers); i++)
        editor_select_too(editor, tab->draft, json_string_value(json_array_get(pointers, i)));
    json_decref(pointers);
}

void graph_remove(wu_editor *editor, editor_tab *tab) {
    graph_view *view = view_of(editor);
    bool *edges = WU_NEW(&editor->frame, bool, view->graph.edges.count),
         *nodes = selected_nodes(editor, view), any = false;
    for (int i = 0; i < view->graph.edges.count; i++) {
        edges[i] = graph_edge_is_selected(editor, view, i);
        any |= edges[i] && view->graph.edges.items[i].draft == tab->draft;
    }
    for (int i = 0; i < view->graph.nodes.count; i++)
        any |= nodes[i] && view->graph.nodes.items[i].is_own && !view->graph.nodes.items[i].is_any;
    if (any) graph_pin(view, false);
    if (wu_remove_from_graph(&view->graph, nodes, edges))
        editor_notice(editor, GUI_WARNING,
                      "What is inherited can only be deleted in the machine that it comes from.");
    editor_select(editor, tab->draft, NULL);
}

static bool has_state(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    int node = graph_selected_node(editor, view);
    return node >= 0 && !view->graph.nodes.items[node].is_any &&
           !view->graph.nodes.items[node].is_missing;
}

// A quest always starts in its first stage.
static bool can_start(wu_editor *editor, const editor_command *command) {
    return has_state(editor, command) && !((graph_view *)editor->tab->state)->graph.is_quest;
}

static bool has_selection(wu_editor *editor, const editor_command *command) {
    return editor->selection.pointers.count > 0;
}

static bool has_base(wu_editor *editor, const editor_command *command) {
    return ((graph_view *)editor->tab->state)->graph.file_count > 1;
}

static bool can_reorder(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    int index = graph_selected_edge(editor, view);
    if (index < 0) return false;
    const wu_graph_edge *edge = &view->graph.edges.items[index];
    return edge->draft == editor->tab->draft && edge->index + command->argument >= 0 &&
           edge->order + command->argument < edge->rivals;
}

// The selected state, or the one that the selected transition leads from.
static int node_in_question(wu_editor *editor, const graph_view *view) {
    int edge = graph_selected_edge(editor, view);
    return edge >= 0 ? view->graph.edges.items[edge].from : graph_selected_node(editor, view);
}

static bool can_override(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    int node = node_in_question(editor, view);
    for (int i = 0; i < view->graph.edges.count; i++)
        if (view->graph.edges.items[i].from == node && !view->graph.nodes.items[node].is_any)
            return view->graph.edges.items[i].is_inherited;
    return false;
}

static bool can_revert(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    int node = node_in_question(editor, view);
    return node >= 0 && view->graph.nodes.items[node].base && view->graph.nodes.items[node].is_own;
}

static void add_state(wu_editor *editor, const editor_command *command) {
    graph_view *view = view_of(editor);
    graph_add_state(editor, view, free_place(view), -1);
}

static void rename_state(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    graph_begin_rename(view, view->graph.nodes.items[graph_selected_node(editor, view)].name);
}

static void start_here(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    graph_pin(view, false);
    wu_set_start(&view->graph, graph_selected_node(editor, view));
}

static void edit_in_place(wu_editor *editor, const editor_command *command) {
    view_of(editor)->wants_grid = true;
}

static void reorder(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    graph_pin(view, false);
    graph_select_result(
        editor, view,
        wu_reorder_transition(&view->graph, graph_selected_edge(editor, view), command->argument));
}

static void override(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    wu_override_transitions(&view->graph, node_in_question(editor, view));
}

static void revert(wu_editor *editor, const editor_command *command) {
    graph_view *view = editor->tab->state;
    wu_edit_remove(editor->workspace, editor->tab->draft,
                   view->graph.nodes.items[node_in_question(editor, view)].pointer);
}

static void open_base(wu_editor *editor, const editor_command *command) {
    editor_open(editor, ((graph_view *)editor->tab->state)->graph.files[1]->path);
}

static void lay_out(wu_editor *editor, const editor_command *command) {
    graph_pin(view_of(editor), true);
    graph_frame(editor, view_of(editor), false);
}

static void frame(wu_editor *editor, const editor_command *command) {
    graph_frame(editor, view_of(editor), command->argument);
}

const editor_command graph_commands[] = {
    {"Add state", "Graph", "N", "Adds a state under the mouse. A double click does too.", add_state,
     .icon = "✚ State"},
    {"Rename state", "Graph", "F2", "Renames the state, and all that names it.", rename_state,
     has_state},
    {"Start in this state", "Graph", "S", "Makes it the state that the machine starts in.",
     start_here, can_start},
    {"Edit in place", "Graph", "Enter", "Shows its actions and conditions on the spot.",
     edit_in_place, has_selection},
    {"Try transition earlier", "Graph", "[", "The first open transition wins.", reorder,
     can_reorder, .starts_group = true, .argument = -1},
    {"Try transition later", "Graph", "]", "The first open transition wins.", reorder, can_reorder,
     .argument = 1},
    {"Override transitions", "Graph", NULL,
     "Copies the state's inherited transitions into this file.", override, can_override,
     .starts_group = true},
    {"Revert state", "Graph", NULL, "Removes all that this file says of an inherited state.",
     revert, can_revert},
    {"Open base machine", "Graph", NULL, "Opens the machine that this one extends.", open_base,
     has_base, .icon = "↑ Base"},
    {"Lay out", "Graph", "L", "Arranges all states afresh.", lay_out, .icon = "Lay out",
     .starts_group = true},
    {"Frame selection", "View", "F", "Brings what is selected into sight, or else everything.",
     frame, .argument = true},
    {"Frame all", "View", "Home", "Brings the whole machine into sight.", frame, .icon = "Frame"},
    {0},
};
