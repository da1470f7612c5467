// The overview of a plan.
#ifndef WU_EDITOR_PLANS_PLAN_VIEW_H
#define WU_EDITOR_PLANS_PLAN_VIEW_H

#include "editor/solid/viewport.h"
#include "tools/plans/plans.h"

typedef enum { PLAN_SELECT, PLAN_ROOM, PLAN_DOORWAY, PLAN_SPLIT } plan_tool;

typedef struct {
    wu_box box;
    int room;
    bool is_gap; // else an overlap
} plan_fault;

typedef struct {
    solid_viewport view;
    editor_derived derived;
    const wu_plan *plan; // the last that loaded, or NULL
    WU_ARRAY(plan_fault) faults;
    bool framed, furnished, whole; // `whole` shows the rooms of every storey
    plan_tool tool;
    int storeys; // of a new room

    // What a drag has come to. The drafts change only as it ends.
    enum { PLAN_RESTING, PLAN_MOVING, PLAN_RESIZING, PLAN_DRAWING } drag;
    wu_vec from, by;
    wu_box box;
    int box_number;
    int listed; // the room that the list last scrolled to
} plan_tab;

void plan_find_faults(plan_tab *tab);
bool plan_shows(const plan_tab *tab, const wu_box *box);
bool plan_is_selected(wu_editor *editor, const wu_room *room);
// The nth that is selected, or NULL.
const wu_room *plan_selected(const wu_editor *editor, const plan_tab *tab, int number);
// That of the selected room's kit, or else the first's.
wu_vec plan_cell(const wu_editor *editor, const plan_tab *tab);

void plan_draw_meshes(plan_tab *tab);
void plan_draw_lines(wu_editor *editor, const plan_tab *tab);
void plan_use_tool(wu_editor *editor, plan_tab *tab);

// For one change. Its plan is NULL, after a notice, if the plan has errors.
wu_replanning plan_begin_change(wu_editor *editor, plan_tab *tab, const char *label);
// Tells why it was refused, or else selects the plan's last room if asked to.
void plan_end_change(wu_editor *editor, const wu_replanning *work, bool done, bool select_last);

// commands.c
extern const editor_command plan_commands[];
void plan_frame(plan_tab *tab, const wu_room *room); // NULL is all

#endif
