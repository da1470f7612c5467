// Which state the running game's entities are in.
#include "editor/graphs/graph_view.h"

#include "editor/play/play.h"
#include "logic/machines.h"

// The machine itself, or one that extends it and so has its states.
static bool is_kin(wu_editor *editor, const graph_view *view, const char *path) {
    for (int i = 0; path && i < WU_MOST_MACHINE_FILES; i++) {
        if (wu_equal(path, view->graph.files[0]->path)) return true;
        path = wu_text_in(wu_draft_of(editor->workspace, path)->root, "extends");
    }
    return false;
}

static void light_up(graph_view *view, const wu_machine *machine, const wu_machine_run *run,
                     int node) {
    view->live_node = node;
    view->live_seconds = (float)wu_max(run->ticks, 0) / WU_TICK_RATE;
    int left = wu_find_node(&view->graph, machine->states[run->left].name), number = 0;
    for (int i = 0; i < view->graph.edges.count && run->way; i++) {
        const wu_graph_edge *edge = &view->graph.edges.items[i];
        if (edge->from != left && !view->graph.nodes.items[edge->from].is_any) continue;
        if (++number == run->way && edge->to == node) view->live_edge = i;
    }
}

void graph_follow_game(wu_editor *editor, graph_view *view) {
    view->live_node = view->live_edge = -1;
    memset(view->crowds, 0, sizeof *view->crowds * (size_t)view->graph.nodes.count);
    const wu_world *world = editor_running_world(editor);
    if (!world) return;
    bool found_selected = false, was_kin = false;
    const wu_machine *last = NULL;
    WU_EACH (it, world, &wu_machines_component) {
        const wu_machines *all = it.data;
        for (int i = 0; i < all->count; i++) {
            const wu_machine *machine = all->slots[i].machine;
            if (machine != last) was_kin = is_kin(editor, view, (last = machine)->path);
            int node =
                was_kin ? wu_find_node(&view->graph, machine->states[all->runs[i].state].name) : -1;
            if (node < 0) continue;
            view->crowds[node]++;
            bool is_selected = wu_same(it.entity, editor_live_entity(editor));
            // With none of them selected, the first stands for all.
            if (found_selected || (view->live_node >= 0 && !is_selected)) continue;
            found_selected = is_selected;
            view->live_edge = -1;
            light_up(view, machine, &all->runs[i], node);
        }
    }
    if (view->live_node >= 0)
        gui_publish("live state", "%s", view->graph.nodes.items[view->live_node].name);
    if (view->live_edge >= 0)
        gui_publish("live transition", "%s", view->graph.edges.items[view->live_edge].pointer);
}
