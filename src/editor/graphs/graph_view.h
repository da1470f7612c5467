// The view of a state machine, for the files of this folder. Places are on the graph's own plane,
// unless they say that they are on the screen.
#ifndef WU_EDITOR_GRAPHS_GRAPH_VIEW_H
#define WU_EDITOR_GRAPHS_GRAPH_VIEW_H

#include "editor/editor.h"
#include "editor/graphs/ink.h"
#include "tools/graphs/diagram.h"
#include "tools/graphs/machine_graph.h"

enum {
    CARD_WIDTH = 190,
    TITLE_HEIGHT = 26,
    CARD_LINE = 15,
    CARD_LINES = 4,
    LABEL_LINE = 15,
    LABEL_LINES = 4,
    BADGE_WIDTH = 16,
    GRAPH_GRID = 10
};
static const float small_print = 0.87F;

typedef struct {
    const char *text;
    int phase, more; // `more` of that phase's actions are left out after it
    bool is_first, is_inherited;
} card_line;

typedef struct {
    card_line lines[CARD_LINES];
    int count;
} graph_card;

typedef struct {
    const char *lines[LABEL_LINES];
    int count;
} graph_label;

typedef enum { ON_NOTHING, ON_TITLE, ON_BODY, ON_RIM, ON_EDGE, ON_TAIL, ON_HEAD } graph_part;

typedef struct {
    graph_part part;
    int node, edge; // -1 if it is none
} graph_hit;

typedef struct {
    wu_machine_graph graph;
    wu_diagram diagram; // a box and a card for each node, an arrow and a label for each edge
    graph_card *cards;
    graph_label *labels;
    int64_t revision;
    uint64_t shape; // for which the cells were found
    wu_berth *cells;

    gui_box box; // on the screen
    wu_pair corner, mouse;
    float zoom; // 0 until it has been framed

    graph_hit hovered, held;
    bool is_holding, is_dragging;
    wu_pair held_at, grip; // the grip is from the held node's corner
    wu_pair menu_at;
    bool has_menu, wants_grid;

    char renamed[128], typed[128]; // the first is "" while no state is being renamed
    int frames_renaming;

    int live_node, live_edge; // -1 for none
    int *crowds;              // for each node, how many running machines are in it
    float live_seconds;       // in that state
} graph_view;

// ---- graph_cards.c

// Reads the machine again if it or a base has changed.
void graph_refresh(wu_editor *editor, editor_tab *tab);
// Writes down where all nodes are, so that an edit does not make them jump. With `afresh`, they are
// laid out first.
void graph_pin(graph_view *view, bool afresh);
void graph_frame(wu_editor *editor, graph_view *view, bool only_selected);
bool graph_node_is_selected(wu_editor *editor, const graph_view *view, int node);
bool graph_edge_is_selected(wu_editor *editor, const graph_view *view, int edge);
// The first that is selected, or -1.
int graph_selected_node(wu_editor *editor, const graph_view *view);
int graph_selected_edge(wu_editor *editor, const graph_view *view);

static inline wu_pair graph_to_screen(const graph_view *view, wu_pair at) {
    return (wu_pair){view->box.x + (at.x - view->corner.x) * view->zoom,
                     view->box.y + (at.y - view->corner.y) * view->zoom};
}

static inline gui_box graph_box_on_screen(const graph_view *view, wu_frame_box box) {
    wu_pair at = graph_to_screen(view, (wu_pair){box.x, box.y});
    return (gui_box){at.x, at.y, box.width * view->zoom, box.height * view->zoom};
}

// ---- The others

void graph_draw(wu_editor *editor, const graph_view *view);
const char *graph_tip(wu_editor *editor, const graph_view *view);
void graph_follow_mouse(wu_editor *editor, graph_view *view, const gui_canvas *canvas);
void graph_follow_game(wu_editor *editor, graph_view *view);

extern const editor_command graph_commands[];
// Its middle is at `at`. If `from` is not -1, a transition leads to it from that node.
void graph_add_state(wu_editor *editor, graph_view *view, wu_pair at, int from);
void graph_begin_rename(graph_view *view, const char *name);
void graph_finish_rename(wu_editor *editor, graph_view *view);
// After an edit that gave this pointer, which is NULL if it could not be made.
void graph_select_result(wu_editor *editor, graph_view *view, const char *pointer);
json_t *graph_copy(wu_editor *editor, editor_tab *tab);
void graph_paste(wu_editor *editor, editor_tab *tab, const json_t *copied);
void graph_remove(wu_editor *editor, editor_tab *tab);

#endif
