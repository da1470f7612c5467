#include "tools/graphs/machine_graph.h"

#include <math.h>
#include <stdlib.h>

const char *const wu_state_phases[WU_STATE_PHASES] = {"enter", "tick", "leave"};
const char wu_any_state[] = "*";

static const double farthest = 1e6;

static void release(void *json) {
    json_decref(json);
}

static json_t *kept(wu_machine_graph *graph, json_t *json) {
    wu_arena_defer(&graph->arena, release, json);
    return json;
}

int wu_find_node(const wu_machine_graph *graph, const char *name) {
    for (int i = 0; i < graph->nodes.count; i++)
        if (wu_equal(graph->nodes.items[i].name, name)) return i;
    return -1;
}

static int add_node(wu_machine_graph *graph, const char *name) {
    const char *pointer = wu_pointer_to_key(&graph->arena, graph->table, name);
    *WU_PUSH(&graph->nodes) = (wu_graph_node){
        wu_arena_format(&graph->arena, "%s", name), pointer,
        wu_pointer_to_key(&graph->arena, pointer, "transitions"), kept(graph, json_object())};
    return graph->nodes.count - 1;
}

static void find_files(wu_machine_graph *graph, wu_draft *draft) {
    while (graph->file_count < WU_MOST_MACHINE_FILES) {
        for (int i = 0; i < graph->file_count; i++)
            if (graph->files[i] == draft) return;
        graph->files[graph->file_count++] = draft;
        const char *base = wu_text_in(draft->root, "extends");
        if (!base || !wu_ends_with(base, ".machine.json")) return;
        draft = wu_draft_of(graph->workspace, base);
    }
}

static void read_states(wu_machine_graph *graph, wu_draft *file, json_t *root) {
    const char *name;
    json_t *state;
    json_object_foreach (wu_value_at(root, graph->table), name, state) {
        if (wu_equal(name, "note")) continue;
        int index = wu_find_node(graph, name);
        if (index < 0) index = add_node(graph, name);
        wu_graph_node *node = &graph->nodes.items[index];
        json_object_update(node->state, wu_resolved(graph->parameters, state));
        if (file == graph->files[0]) node->is_own = true;
        else if (!node->base) node->base = file;
    }
}

static void add_edges(wu_machine_graph *graph, int from, wu_draft *draft, json_t *list,
                      bool is_inherited) {
    list = wu_resolved(graph->parameters, list);
    for (int i = 0; i < (int)json_array_size(list); i++) {
        json_t *json = wu_resolved(graph->parameters, json_array_get(list, i));
        const char *name =
            json_string_value(wu_resolved(graph->parameters, json_object_get(json, "to")));
        if (!name || !*name) name = "?";
        int to = wu_find_node(graph, name);
        if (to < 0) {
            to = add_node(graph, name);
            graph->nodes.items[to].is_missing = true;
        }
        *WU_PUSH(&graph->edges) = (wu_graph_edge){
            from,
            to,
            .json = json,
            .is_inherited = is_inherited,
            .draft = draft,
            .pointer = wu_pointer_to_item(&graph->arena, graph->nodes.items[from].list, i),
            .index = i};
    }
}

static void read_edges(wu_machine_graph *graph, json_t *const *roots) {
    int states = graph->nodes.count, any = add_node(graph, wu_any_state);
    wu_graph_node *node = &graph->nodes.items[any];
    node->is_any = node->is_own = true;
    node->pointer = node->list = "/from_any";
    for (int i = graph->file_count - 1; i >= 0; i--)
        add_edges(graph, any, graph->files[i], json_object_get(roots[i], "from_any"), i > 0);
    for (int i = 0; i < states; i++) {
        node = &graph->nodes.items[i];
        add_edges(graph, i, graph->files[0], json_object_get(node->state, "transitions"),
                  !json_is_array(wu_value_at(roots[0], node->list)));
    }
    for (int first = 0, end = 0; first < graph->edges.count; first = end) {
        wu_graph_edge *edges = graph->edges.items;
        while (end < graph->edges.count && edges[end].from == edges[first].from) end++;
        for (int i = first; i < end; i++) {
            edges[i].order = i - first;
            edges[i].rivals = end - first;
        }
    }
}

static void read_places(wu_machine_graph *graph, const json_t *layout) {
    for (int i = 0; i < graph->nodes.count; i++) {
        wu_graph_node *node = &graph->nodes.items[i];
        const json_t *at = json_object_get(layout, node->name);
        double x = json_number_value(json_array_get(at, 0)),
               y = json_number_value(json_array_get(at, 1));
        if (json_array_size(at) != 2 || fabs(x) > farthest || fabs(y) > farthest) continue;
        node->is_placed = true;
        node->at = (wu_pair){(float)x, (float)y};
    }
}

void wu_read_graph(wu_machine_graph *graph, wu_workspace *workspace, wu_draft *draft) {
    wu_free_graph(graph);
    graph->workspace = workspace;
    graph->is_quest = wu_ends_with(draft->path, ".quest.json");
    graph->table = graph->is_quest ? "/stages" : "/states";
    graph->parameters = kept(graph, json_object());
    find_files(graph, draft);
    json_t *roots[WU_MOST_MACHINE_FILES] = {0}, *start = NULL;
    for (int i = graph->file_count - 1; i >= 0; i--) {
        roots[i] = kept(graph, json_deep_copy(graph->files[i]->root));
        json_object_update(graph->parameters, json_object_get(roots[i], "parameters"));
        if (json_object_get(roots[i], "start")) start = json_object_get(roots[i], "start");
    }
    for (int i = graph->file_count - 1; i >= 0; i--) read_states(graph, graph->files[i], roots[i]);
    graph->start = graph->nodes.count ? 0 : -1;
    if (start)
        graph->start =
            wu_find_node(graph, json_string_value(wu_resolved(graph->parameters, start)));
    read_edges(graph, roots);
    for (int i = graph->file_count - 1; i >= 0; i--)
        read_places(graph, json_object_get(roots[i], "layout"));
}

void wu_free_graph(wu_machine_graph *graph) {
    free(graph->nodes.items);
    free(graph->edges.items);
    wu_arena_free(&graph->arena);
    *graph = (wu_machine_graph){0};
}
