// A .machine.json as nodes and edges, with all that it inherits, and the edits that a graph's
// editor makes to it. It is read from drafts, not compiled, so a broken machine can be shown too.
// A .quest.json is the same, with stages for states.
#ifndef WU_TOOLS_GRAPHS_MACHINE_GRAPH_H
#define WU_TOOLS_GRAPHS_MACHINE_GRAPH_H

#include "tools/graphs/briefs.h"
#include "tools/workspace/workspace.h"

enum { WU_STATE_PHASES = 3, WU_MOST_MACHINE_FILES = 16 };

extern const char *const wu_state_phases[WU_STATE_PHASES];
extern const char wu_any_state[]; // the name of the node that `from_any` leads from

typedef struct {
    const char *name, *pointer, *list; // `list` points to its transitions
    json_t *state;                     // the keys of all files, laid over each other
    wu_draft *base;                    // the file that it is inherited from, or NULL
    bool is_own;                       // this file has it, or overrides some of it
    bool is_any, is_missing;           // one that is missing is only named by a transition
    bool is_placed;
    wu_pair at;
} wu_graph_node;

typedef struct {
    int from, to;
    int order, rivals; // among those of its node, from 0; and how many those are
    json_t *json;
    bool is_inherited; // or given by a parameter
    wu_draft *draft;   // a base only for an inherited one from any state, which has no override
    const char *pointer;
    int index; // in that draft's list
} wu_graph_edge;

// It is a copy, and stays as it was when the drafts change.
typedef struct {
    wu_workspace *workspace;
    wu_draft *files[WU_MOST_MACHINE_FILES]; // the machine's own, and then its bases
    int file_count;
    bool is_quest;
    const char *table; // "/states", or a quest's "/stages"
    json_t *parameters;
    WU_ARRAY(wu_graph_node) nodes;
    WU_ARRAY(wu_graph_edge) edges;
    int start; // -1 if there is none
    wu_arena arena;
} wu_machine_graph;

// Frees what the graph had, so it must be zeroed at first.
void wu_read_graph(wu_machine_graph *graph, wu_workspace *workspace, wu_draft *draft);
void wu_free_graph(wu_machine_graph *graph);
// -1 if there is none.
int wu_find_node(const wu_machine_graph *graph, const char *name);

// Read the graph again after any of these. The pointers that they give lie in its arena.

void wu_place_state(wu_machine_graph *graph, const char *name, wu_pair at);
// `wanted`, or that with the first number that is free.
const char *wu_fresh_state_name(wu_machine_graph *graph, const char *wanted);
// Takes over `state`.
const char *wu_add_state(wu_machine_graph *graph, const char *name, json_t *state, wu_pair at);
void wu_set_start(wu_machine_graph *graph, int node);
// Copies its inherited transitions into this file, as any edit of one does.
void wu_override_transitions(wu_machine_graph *graph, int node);
const char *wu_add_transition(wu_machine_graph *graph, int from, int to);
// These two give where it is afterwards, or NULL if it cannot be changed here.
const char *wu_reconnect(wu_machine_graph *graph, int edge, int from, int to);
const char *wu_reorder_transition(wu_machine_graph *graph, int edge, int by);
// Each list has a flag for each node or edge. A state takes along the transitions to it; one that
// overrides goes back to what it inherits. Returns how many were left, because they are inherited.
int wu_remove_from_graph(wu_machine_graph *graph, const bool *nodes, const bool *edges);

// Those states with the transitions among them, their places and the parameters that they use.
json_t *wu_copy_states(const wu_machine_graph *graph, const bool *nodes);
// With their top left corner at `at`. Gives a list of the new states' pointers.
json_t *wu_paste_states(wu_machine_graph *graph, const json_t *copied, wu_pair at);

// Why the state cannot have that name, or NULL if it can. `node` is -1 for a new one.
const char *wu_why_not_named(const wu_machine_graph *graph, int node, const char *name);
// One of `files` that extends the machine and has a state of that name, or NULL.
const char *wu_heir_with_state(const wu_machine_graph *graph, const char *name, wu_paths files);
// Also in the machines that extend it, and in whatever else of `files` surely means this state.
// Returns a file that may still mean it, such as a script, or NULL.
const char *wu_rename_state(wu_machine_graph *graph, int node, const char *name, wu_paths files);

#endif
