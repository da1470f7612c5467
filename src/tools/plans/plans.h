// Changes to a plan and its rooms' files, given in the scene's coordinates. Each goes by a loaded
// plan that must agree with the drafts, so load it again before the next. A room file that is
// placed more than once is copied before it is changed.
#ifndef WU_TOOLS_PLANS_PLANS_H
#define WU_TOOLS_PLANS_PLANS_H

#include "blocks/rooms/plan.h"
#include "tools/workspace/workspace.h"

// Those below that return false have changed nothing, and leave the reason in `refusal`.
typedef struct {
    wu_workspace *workspace;
    wu_draft *draft;
    const wu_plan *plan;
    const wu_registry *registry;
    wu_arena *arena;
    const char *refusal;
} wu_replanning;

// It becomes the plan's last, with the kit, lining and air of `like`, or else the starter kit's.
bool wu_add_room(wu_replanning *work, wu_box box, const wu_room *like);
// With `keeps_joins`, the accesses that it is joined to go along, where their own rooms let them.
void wu_move_room(wu_replanning *work, const wu_room *room, wu_vec by, bool keeps_joins);
// Accesses in a face that moves go with it.
bool wu_resize_room(wu_replanning *work, const wu_room *room, int box_number, wu_box box);
// Gives its shape one more box.
bool wu_extend_room(wu_replanning *work, const wu_room *room, wu_box box);
// Gives it another id, also where the plan's rooms name it or its entities. With `moves_file`, a
// file that was named after it is renamed too.
bool wu_rename_room(wu_replanning *work, const wu_room *room, const char *id, bool moves_file);

// The face of the cell at a place that is nearest to it and is a wall of the room; or, if `level`
// is set, the cell's floor. False if there is none.
bool wu_edge_near(const wu_plan *plan, const wu_room *room, wu_vec place, bool level,
                  wu_access *edge);
// Opens such a face, on both of its sides; or closes the access that is there.
bool wu_toggle_access(wu_replanning *work, const wu_room *room, const wu_access *edge);

// What lies at or beyond `at` on the axis becomes the plan's last room, joined by an open access.
bool wu_split_room(wu_replanning *work, const wu_room *room, int axis, wu_fixed at);
// The other's shape, contents and accesses go into the first, and its file is deleted.
bool wu_merge_rooms(wu_replanning *work, const wu_room *room, const wu_room *other);

#endif
