// Renames a state. Its machine's own files name it for certain. A condition or a rule elsewhere
// names it for certain only if no other machine has a state of that name.
#include "tools/graphs/machine_graph.h"

#include <stdlib.h>

typedef struct {
    wu_workspace *workspace;
    wu_arena *arena;
    const char *old, *new;
    json_t *family;     // as keys, the paths of the machine and of those that extend it
    json_t *parameters; // as keys, those that stand for states
    bool is_unique;
    const char *quest; // its short name, if it is a quest's stage that is renamed
    wu_draft *draft;   // that is being mended
    const char *doubtful;
} renaming;

const char *wu_why_not_named(const wu_machine_graph *graph, int node, const char *name) {
    int other = wu_find_node(graph, name);
    if (node >= 0 && graph->nodes.items[node].base)
        return "It is inherited; rename it in the machine that it comes from.";
    if (!*name || name[0] == '@' || wu_equal(name, "note") || wu_equal(name, wu_any_state))
        return "A state's name cannot be empty, \"note\" or \"*\", nor start with \"@\".";
    if (other >= 0 && other != node && !graph->nodes.items[other].is_missing)
        return "Another state has that name.";
    return NULL;
}

// A name, or a list of them.
static void mend(renaming *renaming, const char *pointer, bool is_sure) {
    json_t *value = wu_value_at(renaming->draft->root, pointer);
    for (int i = 0; i < (int)json_array_size(value); i++)
        mend(renaming, wu_pointer_to_item(renaming->arena, pointer, i), is_sure);
    if (!wu_equal(json_string_value(value), renaming->old)) return;
    if (!is_sure ||
        !wu_edit_set(renaming->workspace, renaming->draft, pointer, json_string(renaming->new)))
        renaming->doubtful = renaming->draft->path;
}

static void mend_key(renaming *renaming, const char *pointer, const char *key, bool is_sure) {
    mend(renaming, wu_pointer_to_key(renaming->arena, pointer, key), is_sure);
}

static void mend_parameters(renaming *renaming, const char *pointer, bool is_sure) {
    const char *key;
    json_t *unused;
    json_object_foreach (renaming->parameters, key, unused)
        mend_key(renaming, wu_pointer_to_key(renaming->arena, pointer, "parameters"), key, is_sure);
}

static void mend_mentions(renaming *renaming, json_t *value, const char *pointer) {
    bool is_own = json_object_get(renaming->family, renaming->draft->path) &&
                  !json_object_get(value, "target") && !json_object_get(value, "machine") &&
                  !json_object_get(value, "from");
    bool is_sure = renaming->is_unique || is_own;
    const char *machine = wu_text_in(value, "machine"), *key;
    if (renaming->quest) {
        const char *quest = wu_text_in(value, "quest");
        if (wu_equal(quest, renaming->quest) || (quest && json_object_get(renaming->family, quest)))
            mend_key(renaming, pointer, "stage", true);
    } else if (wu_equal(wu_text_in(value, "is"), "in_state") ||
               wu_equal(wu_text_in(value, "do"), "set_state")) {
        mend_key(renaming, pointer, "state", is_sure);
    } else if (wu_equal(wu_text_in(value, "on"), "state_entered")) {
        mend_key(renaming, pointer, "detail", is_sure);
    } else if (json_object_get(value, "during")) {
        mend_key(renaming, pointer, "during", is_sure);
    } else if (strstr(pointer, "/machines/") &&
               (!machine || json_object_get(renaming->family, machine))) {
        mend_key(renaming, pointer, "state", is_sure || machine);
        mend_parameters(renaming, pointer, is_sure || machine);
    }
    json_t *member;
    json_object_foreach (value, key, member)
        if (json_is_object(member) || json_is_array(member))
            mend_mentions(renaming, member, wu_pointer_to_key(renaming->arena, pointer, key));
    for (int i = 0; i < (int)json_array_size(value); i++)
        mend_mentions(renaming, json_array_get(value, i),
                      wu_pointer_to_item(renaming->arena, pointer, i));
}

static void note_parameter(renaming *renaming, const json_t *value) {
    const char *text = json_string_value(value);
    if (text && text[0] == '@') json_object_set_new(renaming->parameters, text + 1, json_true());
}

static void mend_machine(renaming *renaming, const wu_machine_graph *graph) {
    wu_draft *draft = renaming->draft = graph->files[0];
    json_object_set_new(renaming->family, draft->path, json_true());
    for (int i = 0; i < graph->file_count; i++)
        note_parameter(renaming, json_object_get(graph->files[i]->root, "start"));
    for (int i = 0; i < graph->edges.count; i++) {
        const wu_graph_edge *edge = &graph->edges.items[i];
        note_parameter(renaming, json_object_get(edge->json, "to"));
        note_parameter(renaming, json_object_get(edge->json, "except"));
        if (edge->is_inherited) continue;
        mend_key(renaming, edge->pointer, "to", true);
        mend_key(renaming, edge->pointer, "except", true);
    }
    mend(renaming, "/start", true);
    mend_parameters(renaming, "", true);
    wu_edit_rename(renaming->workspace, draft,
                   wu_pointer_to_key(renaming->arena, graph->table, renaming->old), renaming->new);
    wu_edit_rename(renaming->workspace, draft,
                   wu_pointer_to_key(renaming->arena, "/layout", renaming->old), renaming->new);
}

static bool extends(const wu_machine_graph *heir, const wu_machine_graph *base) {
    for (int i = 1; i < heir->file_count; i++)
        if (heir->files[i] == base->files[0]) return true;
    return false;
}

const char *wu_heir_with_state(const wu_machine_graph *graph, const char *name, wu_paths files) {
    wu_machine_graph other = {0};
    const char *found = NULL;
    for (int i = 0; i < files.count && !found; i++) {
        if (!wu_ends_with(files.items[i], ".machine.json")) continue;
        wu_read_graph(&other, graph->workspace, wu_draft_of(graph->workspace, files.items[i]));
        int node = wu_find_node(&other, name);
        if (extends(&other, graph) && node >= 0 && !other.nodes.items[node].is_missing)
            found = files.items[i];
    }
    wu_free_graph(&other);
    return found;
}

static void mend_family(renaming *renaming, const wu_machine_graph *graph, wu_paths files) {
    mend_machine(renaming, graph);
    wu_machine_graph other = {0};
    for (int i = 0; i < files.count; i++) {
        if (!wu_ends_with(files.items[i], ".machine.json") ||
            wu_equal(files.items[i], graph->files[0]->path))
            continue;
        wu_read_graph(&other, graph->workspace, wu_draft_of(graph->workspace, files.items[i]));
        if (extends(&other, graph)) mend_machine(renaming, &other);
        else if (wu_find_node(&other, renaming->old) >= 0) renaming->is_unique = false;
    }
    wu_free_graph(&other);
}

const char *wu_rename_state(wu_machine_graph *graph, int node, const char *name, wu_paths files) {
    renaming renaming = {
        graph->workspace, &graph->arena, graph->nodes.items[node].name, name, json_object(),
        json_object(),    true};
    const char *file = wu_path_name(graph->files[0]->path);
    if (graph->is_quest) renaming.quest = wu_arena_text(&graph->arena, file, strcspn(file, "."));
    mend_family(&renaming, graph, files);
    const char *quoted = wu_arena_format(&graph->arena, "\"%s\"", renaming.old);
    for (int i = 0; i < files.count; i++) {
        bool is_script = wu_ends_with(files.items[i], ".lua");
        if (!is_script && !wu_ends_with(files.items[i], ".json")) continue;
        renaming.draft = wu_draft_of(graph->workspace, files.items[i]);
        const char *text = wu_draft_text(renaming.draft);
        if (!text || !strstr(text, quoted)) continue;
        if (is_script) renaming.doubtful = renaming.draft->path;
        else mend_mentions(&renaming, renaming.draft->root, "");
    }
    json_decref(renaming.family);
    json_decref(renaming.parameters);
    return renaming.doubtful;
}
