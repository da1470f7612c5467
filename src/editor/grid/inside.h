#ifndef WU_EDITOR_GRID_INSIDE_H
#define WU_EDITOR_GRID_INSIDE_H

#include "editor/grid/grid.h"
#include "tools/inspect/slots.h"

enum { INDENT = 9 };

typedef struct {
    json_t *folds;     // what the user has opened or closed, by file and pointer
    json_t *faults;    // by file: its problems by pointer
    uint64_t problems; // a hash of those that `faults` was made from
    wu_draft *shown;   // what the pane last showed
    json_t *pointers;
    bool was_typing, waited;
    int frames_to_reveal;
    wu_buffer revealed; // a file and a pointer
    bool must_scroll;
    double revealed_at;
    char search[80];
    int chosen; // among what the search finds
} grid_state;

// One grid while it is drawn. Its edits wait until the end, as slots point into the draft.
typedef struct {
    wu_editor *editor;
    grid_state *state;
    wu_inspection inspection;
    wu_draft *draft;          // or else
    const editor_value *live; // this
    const char *name;
    const wu_slot *root;
    WU_ARRAY(const wu_slot *) peers; // the other selected things
    const char *const *hidden;
    json_t *faults;
    WU_ARRAY(wu_alteration) edits;
    const char *renamed, *new_key;
    bool read_only;
    int depth;
    float left, middle, right; // where labels start, where controls do, and where they end
} grid;

extern const editor_part grid_part;

// ---- edits.c. These take over the value, and do the same to the peers.

void grid_set(grid *grid, const wu_slot *slot, json_t *value); // NULL reverts
void grid_set_exactly(grid *grid, const wu_slot *slot, json_t *value);
void grid_set_axis(grid *grid, const wu_slot *slot, int axis, double number);
void grid_append(grid *grid, const wu_slot *list, json_t *value);
// -1 removes it; with `keeps` it is copied there.
void grid_move_item(grid *grid, const wu_slot *item, int to, bool keeps);
void grid_apply_edits(grid *grid);
// The same place in another selected thing; NULL if that has none.
const wu_slot *grid_peer(const grid *grid, int index, const wu_slot *slot);
bool grid_is_mixed(const grid *grid, const wu_slot *slot);

// ---- rows.c, groups.c, fields.c and menus.c

void grid_row(grid *grid, const wu_slot *slot);
// The rows of all that is within it.
void grid_rows_within(grid *grid, const wu_slot *slot);
// What stands in a row's second column, for a value with parts and for one without.
void grid_group_control(grid *grid, const wu_slot *slot, float width);
// Of a component; the second is the inside of a popup, and turns it into the one that is chosen.
bool grid_can_convert(const grid *grid, const wu_slot *slot);
void grid_choose_component(grid *grid, const wu_slot *slot);
void grid_field(grid *grid, const wu_slot *slot, float width);
void grid_json_field(grid *grid, const wu_slot *slot);
// On the row's label, which is the last control; and behind the button that switches forms.
void grid_menu(grid *grid, const wu_slot *slot);
void grid_form_items(grid *grid, const wu_slot *slot);

// `what` tells apart several folds of one slot.
bool grid_is_open(const grid *grid, const wu_slot *slot, const char *what, bool at_first);
void grid_fold(grid *grid, const char *pointer, const char *what, bool open);
// The rest of the revealed pointer, if that leads through the slot; else NULL.
const char *grid_way_on(const grid *grid, const wu_slot *slot);
// On one line, in the frame's arena.
const char *grid_text_of(const grid *grid, const json_t *json);
bool grid_is_removed(const wu_slot *slot);

// ---- pickers.c

// Inside a popup: a search over an object of helps by name. Gives the name that is chosen.
enum { GRID_OF_ASSETS = 1, GRID_TAKES_ANY = 2 };
const char *grid_search(wu_editor *editor, json_t *offers, int flags);

#endif
