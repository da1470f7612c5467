#include "editor/graphs/graph_view.h"

#include <math.h>

enum { REACH = 8 }; // on the screen

static gui_box box_of(wu_frame_box box) {
    return (gui_box){box.x, box.y, box.width, box.height};
}

static bool is_near(const graph_view *view, wu_pair at) {
    return hypotf(at.x - view->mouse.x, at.y - view->mouse.y) * view->zoom < REACH;
}

static graph_hit hit_node(const graph_view *view) {
    for (int i = view->diagram.box_count - 1; i >= 0; i--) {
        gui_box box = box_of(view->diagram.boxes[i]);
        if (!gui_is_in(ink_grown(box, REACH / view->zoom), view->mouse)) continue;
        if (!gui_is_in(ink_grown(box, -3), view->mouse)) return (graph_hit){ON_RIM, i, -1};
        return (graph_hit){view->mouse.y < box.y + TITLE_HEIGHT ? ON_TITLE : ON_BODY, i, -1};
    }
    return (graph_hit){ON_NOTHING, -1, -1};
}

static graph_hit hit_anything(wu_editor *editor, const graph_view *view) {
    const wu_arrow *arrows = view->diagram.arrows;
    for (int i = view->diagram.arrow_count - 1; i >= 0; i--) {
        if (is_near(view, arrows[i].points[WU_CURVE_POINTS - 1]))
            return (graph_hit){ON_HEAD, -1, i};
        if (is_near(view, arrows[i].points[0]) && graph_edge_is_selected(editor, view, i))
            return (graph_hit){ON_TAIL, -1, i};
        if (gui_is_in(box_of(arrows[i].label), view->mouse)) return (graph_hit){ON_EDGE, -1, i};
    }
    graph_hit hit = hit_node(view);
    for (int i = 0; i < view->diagram.arrow_count && hit.part == ON_NOTHING; i++)
        if (wu_distance_to_arrow(&arrows[i], view->mouse) * view->zoom < REACH)
            hit = (graph_hit){ON_EDGE, -1, i};
    return hit;
}

static void pan_and_zoom(graph_view *view, const gui_mouse *mouse) {
    wu_pair in = {mouse->at.x - view->box.x, mouse->at.y - view->box.y};
    if (mouse->dragging[GUI_MIDDLE] || mouse->dragging[GUI_RIGHT] ||
        (mouse->down[GUI_LEFT] && gui_held("Space"))) {
        view->corner.x -= mouse->moved.x / view->zoom;
        view->corner.y -= mouse->moved.y / view->zoom;
        gui_set_cursor(GUI_MOVE);
    }
    view->mouse = (wu_pair){view->corner.x + in.x / view->zoom, view->corner.y + in.y / view->zoom};
    if (mouse->wheel.y == 0) return;
    view->zoom = fminf(2, fmaxf(0.1F, view->zoom * powf(1.15F, mouse->wheel.y)));
    view->corner = (wu_pair){view->mouse.x - in.x / view->zoom, view->mouse.y - in.y / view->zoom};
}

static void select_hit(wu_editor *editor, const graph_view *view, graph_hit hit, bool toggles,
                       bool alone) {
    wu_draft *draft =
        hit.edge >= 0 ? view->graph.edges.items[hit.edge].draft : view->graph.files[0];
    const char *pointer = hit.node >= 0 ? view->graph.nodes.items[hit.node].pointer : NULL;
    if (hit.edge >= 0) pointer = view->graph.edges.items[hit.edge].pointer;
    bool was = pointer && editor_is_selected(editor, draft, pointer);
    if (toggles && was) editor_deselect(editor, pointer);
    else if (toggles && pointer) editor_select_too(editor, draft, pointer);
    else if (!toggles && (!was || alone)) editor_select(editor, draft, pointer);
}

static void press(wu_editor *editor, graph_view *view, const gui_mouse *mouse) {
    graph_hit hit = view->hovered;
    select_hit(editor, view, hit, mouse->control || mouse->shift, false);
    view->held = hit;
    view->held_at = view->mouse;
    view->is_holding = true;
    if (hit.node >= 0)
        view->grip = (wu_pair){view->mouse.x - view->diagram.boxes[hit.node].x,
                               view->mouse.y - view->diagram.boxes[hit.node].y};
}

static void double_click(wu_editor *editor, graph_view *view) {
    graph_hit hit = view->hovered;
    const wu_graph_node *node = hit.node >= 0 ? &view->graph.nodes.items[hit.node] : NULL;
    if (hit.part == ON_NOTHING) graph_add_state(editor, view, view->mouse, -1);
    else if (node && node->is_missing)
        graph_select_result(editor, view,
                            wu_add_state(&view->graph, node->name, json_object(), node->at));
    else if (node && hit.part == ON_TITLE && !node->is_any && !node->base)
        graph_begin_rename(view, node->name);
    else view->wants_grid = true;
}

static void move_states(wu_editor *editor, graph_view *view, bool freely) {
    const wu_graph_node *nodes = view->graph.nodes.items;
    float step = freely ? 1 : GRAPH_GRID;
    wu_pair by = {
        roundf((view->mouse.x - view->grip.x) / step) * step - nodes[view->held.node].at.x,
        roundf((view->mouse.y - view->grip.y) / step) * step - nodes[view->held.node].at.y};
    if (by.x == 0 && by.y == 0) return;
    wu_label_step(editor->workspace, "Move states");
    for (int i = 0; i < view->graph.nodes.count; i++)
        if (graph_node_is_selected(editor, view, i) && !nodes[i].is_missing)
            wu_place_state(&view->graph, nodes[i].name,
                           (wu_pair){nodes[i].at.x + by.x, nodes[i].at.y + by.y});
}

static void select_in_box(wu_editor *editor, const graph_view *view) {
    gui_box box = ink_box_between(view->held_at, view->mouse);
    for (int i = 0; i < view->diagram.box_count; i++)
        if (ink_touches(box, box_of(view->diagram.boxes[i])))
            editor_select_too(editor, view->graph.files[0], view->graph.nodes.items[i].pointer);
    for (int i = 0; i < view->diagram.arrow_count && !editor->selection.pointers.count; i++)
        if (ink_touches(box, box_of(view->diagram.arrows[i].label)))
            editor_select_too(editor, view->graph.edges.items[i].draft,
                              view->graph.edges.items[i].pointer);
}

static void let_go(wu_editor *editor, graph_view *view) {
    graph_hit held = view->held;
    int over = view->hovered.node;
    if (held.part == ON_NOTHING) select_in_box(editor, view);
    if (!gui_is_in(view->box, graph_to_screen(view, view->mouse))) return;
    if (held.part == ON_RIM && over < 0) {
        graph_add_state(editor, view, view->mouse, held.node);
    } else if (held.part == ON_RIM && !view->graph.nodes.items[over].is_any) {
        wu_label_step(editor->workspace, "Add transition");
        graph_pin(view, false);
        graph_select_result(editor, view, wu_add_transition(&view->graph, held.node, over));
    } else if ((held.part == ON_HEAD || held.part == ON_TAIL) && over >= 0) {
        const wu_graph_edge *edge = &view->graph.edges.items[held.edge];
        int from = held.part == ON_TAIL ? over : edge->from,
            to = held.part == ON_HEAD ? over : edge->to;
        if (from == edge->from && to == edge->to) return;
        wu_label_step(editor->workspace, "Reconnect transition");
        const char *pointer = wu_reconnect(&view->graph, held.edge, from, to);
        if (pointer) graph_pin(view, false);
        graph_select_result(editor, view, pointer);
    }
}

static void hint(wu_editor *editor, const graph_view *view) {
    static const char *const hints[] = {
        [ON_NOTHING] =
            "Double-click to add a state. Drag to select; drag with the right button to pan.",
        [ON_TITLE] = "Drag to move it, with Alt off the grid. Double-click to rename it.",
        [ON_BODY] = "Drag to move it, with Alt off the grid. Double-click to edit its actions.",
        [ON_RIM] = "Drag to a state for a transition, or to nothing for a new state too.",
        [ON_EDGE] =
            "Double-click to edit it. Its number is its turn among the state's transitions.",
        [ON_TAIL] = "Drag to the state that it should lead from.",
        [ON_HEAD] = "Drag to the state that it should lead to."};
    graph_part part = view->is_holding ? view->held.part : view->hovered.part;
    editor_status(editor, "%s", hints[part]);
    if (part == ON_RIM || part == ON_HEAD || part == ON_TAIL) gui_set_cursor(GUI_HAND);
}

void graph_follow_mouse(wu_editor *editor, graph_view *view, const gui_canvas *canvas) {
    const gui_mouse *mouse = &canvas->mouse;
    pan_and_zoom(view, mouse);
    view->hovered = (graph_hit){ON_NOTHING, -1, -1};
    if (view->is_holding) view->hovered = hit_node(view);
    else if (canvas->hovered) view->hovered = hit_anything(editor, view);
    if (canvas->hovered) hint(editor, view);
    if (mouse->released[GUI_RIGHT] && !mouse->dragging[GUI_RIGHT]) {
        select_hit(editor, view, view->hovered, false, false);
        view->menu_at = view->mouse;
        view->has_menu = true;
        gui_open_popup("Graph menu");
    }
    if (mouse->double_clicked && mouse->pressed[GUI_LEFT] && !mouse->control && !mouse->shift &&
        view->hovered.part != ON_RIM)
        double_click(editor, view);
    else if (mouse->pressed[GUI_LEFT] && !gui_held("Space")) press(editor, view, mouse);
    if (!view->is_holding) return;
    view->is_dragging = mouse->dragging[GUI_LEFT];
    if (gui_pressed("Escape")) {
        wu_problems problems = {0};
        wu_cancel_step(editor->workspace, &problems);
        editor_report(editor, &problems);
        view->is_holding = view->is_dragging = false;
        return;
    }
    if (view->is_dragging && (view->held.part == ON_TITLE || view->held.part == ON_BODY))
        move_states(editor, view, mouse->alt);
    if (mouse->down[GUI_LEFT]) return;
    if (view->is_dragging) let_go(editor, view);
    else if (!mouse->control && !mouse->shift) select_hit(editor, view, view->held, false, true);
    view->is_holding = view->is_dragging = false;
}
