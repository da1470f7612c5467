// From the machine's drafts to what is drawn: a card for each state, and a label for each
// transition.
#include "editor/graphs/graph_view.h"

#include <math.h>
#include <stdlib.h>

enum { LABEL_WIDTH = 122, ANY_WIDTH = 110, MARGIN = 24 };

static void write_card(graph_view *view, int index) {
    wu_machine_graph *graph = &view->graph;
    const wu_graph_node *node = &graph->nodes.items[index];
    json_t *lists[WU_STATE_PHASES];
    int sizes[WU_STATE_PHASES], shown[WU_STATE_PHASES] = {0}, left = CARD_LINES;
    for (int i = 0; i < WU_STATE_PHASES; i++) {
        json_t *given = json_object_get(node->state, wu_state_phases[i]);
        lists[i] = wu_resolved(graph->parameters, given);
        if (!json_array_size(lists[i])) lists[i] = given; // an empty parameter shows its name
        sizes[i] = json_is_string(lists[i]) ? 1 : (int)json_array_size(lists[i]);
    }
    for (int turn = 0; turn < CARD_LINES * WU_STATE_PHASES && left; turn++) {
        if (shown[turn % WU_STATE_PHASES] == sizes[turn % WU_STATE_PHASES]) continue;
        shown[turn % WU_STATE_PHASES]++;
        left--;
    }
    graph_card *card = &view->cards[index];
    const json_t *own = wu_value_at(graph->files[0]->root, node->pointer);
    for (int phase = 0; phase < WU_STATE_PHASES; phase++) {
        for (int i = 0; i < shown[phase]; i++) {
            json_t *action =
                json_is_string(lists[phase]) ? lists[phase] : json_array_get(lists[phase], i);
            int more = i + 1 == shown[phase] ? sizes[phase] - shown[phase] : 0;
            const char *text = wu_brief(
                &graph->arena, json_object_get(action, "run") ? NULL : graph->parameters, action);
            card->lines[card->count++] = (card_line){
                ink_fit(&graph->arena, text, (CARD_WIDTH - (more ? 54.0F : 28.0F)) / small_print),
                phase, more, i == 0, !json_object_get(own, wu_state_phases[phase])};
        }
    }
    view->diagram.boxes[index] = (wu_frame_box){
        .width = node->is_any ? ANY_WIDTH : CARD_WIDTH,
        .height =
            (float)(TITLE_HEIGHT + (node->is_any ? 4 : wu_max(card->count, 1) * CARD_LINE + 8))};
}

// A long line is broken once, at a space.
static void add_label_line(wu_arena *arena, graph_label *label, const char *line, bool may_break) {
    if (label->count == LABEL_LINES) return;
    const char *fitted = ink_fit(arena, line, LABEL_WIDTH / small_print),
               *space = strrchr(fitted, ' ');
    if (fitted != line && may_break && space && space - fitted > 3) {
        label->lines[label->count++] = wu_arena_text(arena, line, (size_t)(space - fitted));
        add_label_line(arena, label, line + (space - fitted) + 1, false);
    } else {
        label->lines[label->count++] = fitted;
    }
}

static void write_label(graph_view *view, int index) {
    wu_arena *arena = &view->graph.arena;
    const wu_graph_edge *edge = &view->graph.edges.items[index];
    graph_label *label = &view->labels[index];
    for (const char *rest = wu_brief_transition(arena, view->graph.parameters, edge->json);
         *rest;) {
        size_t length = strcspn(rest, "\n");
        add_label_line(arena, label, wu_arena_text(arena, rest, length), true);
        rest += length + (rest[length] != 0);
    }
    const char *run = wu_brief(arena, view->graph.parameters, json_object_get(edge->json, "run"));
    if (*run) add_label_line(arena, label, wu_arena_format(arena, "▸ %s", run), false);
    float width = 0;
    for (int i = 0; i < label->count; i++)
        width = fmaxf(width, gui_text_size(label->lines[i]).x * small_print);
    view->diagram.arrows[index] =
        (wu_arrow){edge->from,
                   edge->to,
                   {.width = width + 10 + (edge->rivals > 1 ? BADGE_WIDTH : 0),
                    .height = (float)(label->count * LABEL_LINE + 4)}};
}

static void lay_out(graph_view *view) {
    wu_diagram *diagram = &view->diagram;
    uint64_t shape = (uint64_t)diagram->box_count * 1009 + (uint64_t)(view->graph.start + 2);
    for (int i = 0; i < diagram->arrow_count; i++)
        shape = (shape * 1009 + (uint64_t)diagram->arrows[i].from) * 1009 +
                (uint64_t)diagram->arrows[i].to;
    if (shape != view->shape) {
        view->shape = shape;
        view->cells = wu_realloc(view->cells, sizeof *view->cells * (size_t)diagram->box_count);
        wu_find_cells(diagram, (int)wu_max(view->graph.start, 0), view->cells);
    }
    wu_place_in_cells(diagram, view->cells);
}

static bool is_covered(const graph_view *view, int index) {
    for (int i = 0; i < view->diagram.box_count; i++)
        if (i != index &&
            wu_shared_area(view->diagram.boxes[index], view->diagram.boxes[i], 50) > 0)
            return true;
    return false;
}

static void place_cards(graph_view *view) {
    wu_graph_node *nodes = view->graph.nodes.items;
    wu_frame_box *boxes = view->diagram.boxes;
    int count = view->diagram.box_count, placed = 0;
    for (int i = 0; i < count; i++) placed += nodes[i].is_placed;
    if (placed < count) lay_out(view);
    for (int i = 0; i < count; i++)
        if (nodes[i].is_placed)
            boxes[i] =
                (wu_frame_box){nodes[i].at.x, nodes[i].at.y, boxes[i].width, boxes[i].height};
    for (int i = 0; i < count; i++) {
        // Newcomers to a machine that a person has arranged keep out of the way.
        while (!nodes[i].is_placed && placed * 2 > count && is_covered(view, i))
            boxes[i].y += 4 * GRAPH_GRID;
        nodes[i].at = (wu_pair){boxes[i].x, boxes[i].y};
    }
}

static int64_t revision_of(const wu_machine_graph *graph) {
    int64_t sum = 0;
    for (int i = 0; i < graph->file_count; i++) sum += graph->files[i]->revision;
    return sum;
}

void graph_refresh(wu_editor *editor, editor_tab *tab) {
    graph_view *view = tab->state;
    wu_machine_graph *graph = &view->graph;
    if (graph->file_count && view->revision == revision_of(graph)) return;
    int nodes = graph->nodes.count, edges = graph->edges.count;
    wu_read_graph(graph, editor->workspace, tab->draft);
    view->revision = revision_of(graph);
    if (nodes != graph->nodes.count || edges != graph->edges.count) {
        view->is_holding = view->is_dragging = false;
        view->hovered = view->held = (graph_hit){ON_NOTHING, -1, -1};
    }
    nodes = graph->nodes.count;
    edges = graph->edges.count;
    view->diagram = (wu_diagram){WU_NEW(&graph->arena, wu_frame_box, nodes),
                                 WU_NEW(&graph->arena, wu_arrow, edges), nodes, edges};
    view->cards = WU_NEW(&graph->arena, graph_card, nodes);
    view->crowds = WU_NEW(&graph->arena, int, nodes);
    view->labels = WU_NEW(&graph->arena, graph_label, edges);
    for (int i = 0; i < nodes; i++) write_card(view, i);
    for (int i = 0; i < edges; i++) write_label(view, i);
    place_cards(view);
    wu_route_arrows(&view->diagram);
}

void graph_pin(graph_view *view, bool afresh) {
    if (afresh) lay_out(view);
    for (int i = 0; i < view->graph.nodes.count; i++) {
        const wu_graph_node *node = &view->graph.nodes.items[i];
        wu_pair at = {view->diagram.boxes[i].x, view->diagram.boxes[i].y};
        if (!node->is_missing && (!node->is_placed || at.x != node->at.x || at.y != node->at.y))
            wu_place_state(&view->graph, node->name, at);
    }
}

bool graph_node_is_selected(wu_editor *editor, const graph_view *view, int node) {
    return editor_is_selected(editor, view->graph.files[0], view->graph.nodes.items[node].pointer);
}

bool graph_edge_is_selected(wu_editor *editor, const graph_view *view, int edge) {
    return editor_is_selected(editor, view->graph.edges.items[edge].draft,
                              view->graph.edges.items[edge].pointer);
}

int graph_selected_node(wu_editor *editor, const graph_view *view) {
    for (int i = 0; i < view->graph.nodes.count; i++)
        if (graph_node_is_selected(editor, view, i)) return i;
    return -1;
}

int graph_selected_edge(wu_editor *editor, const graph_view *view) {
    for (int i = 0; i < view->graph.edges.count; i++)
        if (graph_edge_is_selected(editor, view, i)) return i;
    return -1;
}

static void take_in(wu_pair corners[2], wu_frame_box box) {
    corners[0] = (wu_pair){fminf(corners[0].x, box.x), fminf(corners[0].y, box.y)};
    corners[1] =
        (wu_pair){fmaxf(corners[1].x, box.x + box.width), fmaxf(corners[1].y, box.y + box.height)};
}

void graph_frame(wu_editor *editor, graph_view *view, bool only_selected) {
    wu_pair corners[2] = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    only_selected &=
        graph_selected_node(editor, view) >= 0 || graph_selected_edge(editor, view) >= 0;
    for (int i = 0; i < view->diagram.box_count; i++)
        if (!only_selected || graph_node_is_selected(editor, view, i))
            take_in(corners, view->diagram.boxes[i]);
    for (int i = 0; i < view->diagram.arrow_count; i++)
        if (!only_selected || graph_edge_is_selected(editor, view, i))
            take_in(corners, view->diagram.arrows[i].label);
    gui_box all = ink_grown(ink_box_between(corners[0], corners[1]), MARGIN);
    view->zoom =
        fmaxf(0.1F, fminf(1, fminf(view->box.width / all.width, view->box.height / all.height)));
    view->corner = (wu_pair){roundf(all.x + (all.width - view->box.width / view->zoom) / 2),
                             roundf(all.y + (all.height - view->box.height / view->zoom) / 2)};
}
