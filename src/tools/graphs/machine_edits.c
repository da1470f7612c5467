#include "tools/graphs/machine_graph.h"

#include <ctype.h>
#include <math.h>

static void set(wu_machine_graph *graph, const char *pointer, json_t *value) {
    wu_edit_set(graph->workspace, graph->files[0], pointer, value);
}

static json_t *own_value(const wu_machine_graph *graph, const char *pointer) {
    return wu_value_at(graph->files[0]->root, pointer);
}

static void drop(wu_machine_graph *graph, const char *pointer) {
    wu_edit_remove(graph->workspace, graph->files[0], pointer);
}

void wu_place_state(wu_machine_graph *graph, const char *name, wu_pair at) {
    set(graph, wu_pointer_to_key(&graph->arena, "/layout", name),
        json_pack("[ii]", (int)lroundf(at.x), (int)lroundf(at.y)));
}

const char *wu_fresh_state_name(wu_machine_graph *graph, const char *wanted) {
    int stem = (int)strlen(wanted);
    while (stem > 1 && isdigit((unsigned char)wanted[stem - 1])) stem--;
    stem -= stem > 1 && wanted[stem - 1] == '_';
    const char *name = wanted;
    for (int number = 2;
         wu_why_not_named(graph, -1, name) || json_object_get(own_value(graph, graph->table), name);
         number++)
        name =
            wu_arena_format(&graph->arena, "%.*s_%d", wanted[0] == '@' ? 0 : stem, wanted, number);
    return name;
}

const char *wu_add_state(wu_machine_graph *graph, const char *name, json_t *state, wu_pair at) {
    const char *pointer = wu_pointer_to_key(&graph->arena, graph->table, name);
    set(graph, pointer, state);
    wu_place_state(graph, name, at);
    return pointer;
}

void wu_set_start(wu_machine_graph *graph, int node) {
    json_t *inherited = NULL;
    for (int i = 1; i < graph->file_count && !inherited; i++)
        inherited = json_object_get(graph->files[i]->root, "start");
    const char *name = graph->nodes.items[node].name;
    if (inherited ? wu_equal(json_string_value(inherited), name) : node == 0) drop(graph, "/start");
    else set(graph, "/start", json_string(name));
}

void wu_override_transitions(wu_machine_graph *graph, int node) {
    const wu_graph_node *from = &graph->nodes.items[node];
    json_t *own = own_value(graph, from->list);
    json_t *list = wu_resolved(graph->parameters,
                               from->is_any ? own : json_object_get(from->state, "transitions"));
    if (!json_is_array(own) && json_array_size(list)) set(graph, from->list, json_deep_copy(list));
}

static const char *append(wu_machine_graph *graph, int from, json_t *transition) {
    const char *list = graph->nodes.items[from].list;
    wu_override_transitions(graph, from);
    int index = (int)json_array_size(own_value(graph, list));
    if (!wu_edit_insert(graph->workspace, graph->files[0], list, -1, transition)) return NULL;
    return wu_pointer_to_item(&graph->arena, list, index);
}

static bool can_join(const wu_machine_graph *graph, int from, int to) {
    return !graph->nodes.items[from].is_missing && !graph->nodes.items[to].is_any;
}

const char *wu_add_transition(wu_machine_graph *graph, int from, int to) {
    if (!can_join(graph, from, to)) return NULL;
    // With nothing to wait for, it would be taken at once.
    const char *name = graph->nodes.items[to].name;
    return append(graph, from,
                  graph->is_quest ? json_pack("{ssss}", "on", "interacted", "to", name)
                                  : json_pack("{siss}", "after", 1, "to", name));
}

static void remove_edge(wu_machine_graph *graph, const wu_graph_edge *edge) {
    const wu_graph_node *from = &graph->nodes.items[edge->from];
    wu_override_transitions(graph, edge->from);
    drop(graph, edge->pointer);
    // An empty list still overrides an inherited one.
    if (!from->base && !json_array_size(own_value(graph, from->list))) drop(graph, from->list);
}

const char *wu_reconnect(wu_machine_graph *graph, int edge, int from, int to) {
    const wu_graph_edge *old = &graph->edges.items[edge];
    if (from == old->from && to == old->to) return old->pointer;
    if (old->draft != graph->files[0] || !can_join(graph, from, to) || !json_is_object(old->json))
        return NULL;
    json_t *changed = json_deep_copy(old->json);
    if (to != old->to) json_object_set_new(changed, "to", json_string(graph->nodes.items[to].name));
    if (from == old->from) {
        wu_override_transitions(graph, from);
        set(graph, old->pointer, changed);
        return old->pointer;
    }
    json_object_del(changed, "except");
    remove_edge(graph, old);
    return append(graph, from, changed);
}

const char *wu_reorder_transition(wu_machine_graph *graph, int edge, int by) {
    const wu_graph_edge *old = &graph->edges.items[edge];
    if (old->draft != graph->files[0] || old->index + by < 0 || old->order + by >= old->rivals)
        return NULL;
    const char *list = graph->nodes.items[old->from].list;
    wu_override_transitions(graph, old->from);
    wu_edit_move(graph->workspace, graph->files[0], list, old->index, old->index + by);
    return wu_pointer_to_item(&graph->arena, list, old->index + by);
}

static void strike_from(wu_machine_graph *graph, const char *list, const char *name) {
    for (int i = (int)json_array_size(own_value(graph, list)) - 1; i >= 0; i--)
        if (wu_equal(json_string_value(json_array_get(own_value(graph, list), i)), name))
            drop(graph, wu_pointer_to_item(&graph->arena, list, i));
}

static void forget_state(wu_machine_graph *graph, const char *name) {
    wu_arena *arena = &graph->arena;
    drop(graph, wu_pointer_to_key(arena, "/layout", name));
    if (wu_equal(json_string_value(own_value(graph, "/start")), name)) drop(graph, "/start");
    for (int i = 0; i < graph->edges.count; i++) {
        const wu_graph_edge *edge = &graph->edges.items[i];
        const char *except = wu_text_in(edge->json, "except");
        if (except && except[0] == '@')
            strike_from(graph, wu_pointer_to_key(arena, "/parameters", except + 1), name);
        strike_from(graph, wu_pointer_to_key(arena, edge->pointer, "except"), name);
    }
}

int wu_remove_from_graph(wu_machine_graph *graph, const bool *nodes, const bool *edges) {
    const wu_graph_node *all = graph->nodes.items;
    int left = 0;
    for (int i = 0; i < graph->nodes.count; i++)
        if (nodes[i] && !all[i].base && !all[i].is_any) forget_state(graph, all[i].name);
    for (int i = graph->edges.count - 1; i >= 0; i--) {
        const wu_graph_edge *edge = &graph->edges.items[i];
        if (!edges[i] && !(nodes[edge->to] && !all[edge->to].base)) continue;
        if (edge->draft == graph->files[0]) remove_edge(graph, edge);
        else left++;
    }
    for (int i = 0; i < graph->nodes.count; i++) {
        if (!nodes[i] || all[i].is_any) continue;
        if (all[i].is_own) drop(graph, all[i].pointer);
        else left += all[i].base != NULL;
    }
    return left;
}

static void copy_parameters(const json_t *all, json_t *value, json_t *used) {
    json_t *meant = wu_resolved(all, value), *member;
    if (meant != value)
        json_object_set_new(used, json_string_value(value) + 1, json_deep_copy(meant));
    const char *key;
    json_object_foreach (value, key, member) copy_parameters(all, member, used);
    for (size_t i = 0; i < json_array_size(value); i++)
        copy_parameters(all, json_array_get(value, i), used);
}

json_t *wu_copy_states(const wu_machine_graph *graph, const bool *nodes) {
    json_t *states = json_object(), *layout = json_object(), *parameters = json_object();
    for (int i = 0; i < graph->nodes.count; i++) {
        const wu_graph_node *node = &graph->nodes.items[i];
        if (!nodes[i] || node->is_any || node->is_missing) continue;
        json_object_set_new(states, node->name, json_deep_copy(node->state));
        json_object_set_new(layout, node->name,
                            json_pack("[ii]", (int)node->at.x, (int)node->at.y));
    }
    copy_parameters(graph->parameters, states, parameters);
    json_t *copied =
        json_pack("{sososo}", "states", states, "layout", layout, "parameters", parameters);
    if (json_object_size(states)) return copied;
    json_decref(copied);
    return NULL;
}

// Transitions follow the states that came along, and go if they would lead nowhere.
static void redirect(const wu_machine_graph *graph, json_t *state, const json_t *names) {
    json_t *list = json_object_get(state, "transitions");
    for (int i = (int)json_array_size(list) - 1; i >= 0; i--) {
        const char *to = wu_text_in(json_array_get(list, i), "to");
        if (!to || to[0] == '@') continue;
        if (wu_text_in(names, to))
            json_object_set_new(json_array_get(list, i), "to", json_string(wu_text_in(names, to)));
        else if (wu_find_node(graph, to) < 0) json_array_remove(list, i);
    }
    if (json_is_array(list) && !json_array_size(list)) json_object_del(state, "transitions");
}

static wu_pair copied_place(const json_t *copied, const char *name) {
    const json_t *at = json_object_get(json_object_get(copied, "layout"), name);
    return (wu_pair){(float)fmod(json_number_value(json_array_get(at, 0)), 1e6),
                     (float)fmod(json_number_value(json_array_get(at, 1)), 1e6)};
}

json_t *wu_paste_states(wu_machine_graph *graph, const json_t *copied, wu_pair at) {
    json_t *states = json_object_get(copied, "states"), *names = json_object(),
           *pointers = json_array(), *value;
    wu_pair corner = {INFINITY, INFINITY};
    const char *key;
    json_object_foreach (states, key, value) {
        wu_pair place = copied_place(copied, key);
        corner = (wu_pair){fminf(corner.x, place.x), fminf(corner.y, place.y)};
    }
    json_object_foreach (states, key, value) {
        const char *name = wu_fresh_state_name(graph, key);
        wu_pair place = copied_place(copied, key);
        place = (wu_pair){at.x + place.x - corner.x, at.y + place.y - corner.y};
        json_array_append_new(pointers,
                              json_string(wu_add_state(graph, name, json_object(), place)));
        json_object_set_new(names, key, json_string(name));
    }
    json_object_foreach (states, key, value) {
        json_t *state = json_deep_copy(value);
        redirect(graph, state, names);
        set(graph, wu_pointer_to_key(&graph->arena, graph->table, wu_text_in(names, key)), state);
    }
    json_object_foreach (json_object_get(copied, "parameters"), key, value)
        if (!json_object_get(graph->parameters, key))
            set(graph, wu_pointer_to_key(&graph->arena, "/parameters", key), json_deep_copy(value));
    json_decref(names);
    return pointers;
}
