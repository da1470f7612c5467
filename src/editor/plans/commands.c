// The commands of the overview of a plan.
#include "editor/plans/plan_view.h"
#include "editor/references/references.h"

static plan_tab *tab_of(const wu_editor *editor) {
    return editor->tab->state;
}

static void take_tool(wu_editor *editor, const editor_command *command) {
    tab_of(editor)->tool = (plan_tool)command->argument;
    tab_of(editor)->drag = PLAN_RESTING;
}

static bool has_tool(wu_editor *editor, const editor_command *command) {
    return (int)tab_of(editor)->tool == command->argument;
}

// The argument is one less than the number that it needs.
static bool has_selected(wu_editor *editor, const editor_command *command) {
    return plan_selected(editor, tab_of(editor), command->argument);
}

static json_t *entry_of(const wu_editor *editor, const wu_room *room) {
    return json_array_get(json_object_get(editor->tab->draft->root, "rooms"), (size_t)room->index);
}

static void open_room(wu_editor *editor, const editor_command *command) {
    const char *path = json_string_value(
        json_object_get(entry_of(editor, plan_selected(editor, tab_of(editor), 0)), "file"));
    if (path) editor_open(editor, path);
}

static wu_draft *file_of(wu_editor *editor, const wu_room *room) {
    return wu_draft_of(editor->workspace,
                       json_string_value(json_object_get(entry_of(editor, room), "file")));
}

static void close_if_gone(wu_editor *editor, const wu_draft *draft) {
    editor_tab *tab;
    for (int i = 0; !draft->exists && (tab = editor_tab_number(editor, i)); i++)
        if (tab->draft == draft) editor_close_tab(editor, tab);
}

static void merge(wu_editor *editor, const editor_command *command) {
    plan_tab *tab = tab_of(editor);
    wu_replanning work = plan_begin_change(editor, tab, command->name);
    const wu_room *other = work.plan ? plan_selected(editor, tab, 1) : NULL;
    if (!other) return;
    const wu_draft *file = file_of(editor, other);
    plan_end_change(editor, &work, wu_merge_rooms(&work, plan_selected(editor, tab, 0), other),
                    false);
    close_if_gone(editor, file);
}

// Its file keeps its name if any other than the plan names it.
static void answer_name(wu_editor *editor, int button, const char *typed, void *context) {
    if (button || !editor->tab || editor->tab->state != context) return;
    wu_replanning work = plan_begin_change(editor, context, "Rename room");
    const wu_room *room = work.plan ? plan_selected(editor, context, 0) : NULL;
    if (!room) return;
    const wu_draft *file = file_of(editor, room);
    bool is_shared = references_to_file(editor, file->path).count > 1;
    plan_end_change(editor, &work, wu_rename_room(&work, room, typed, !is_shared), false);
    close_if_gone(editor, file);
}

static void ask_name(wu_editor *editor, const editor_command *command) {
    editor_ask(
        editor,
        &(editor_question){
            command->name,
            "Its new id. Its file and the plan's other rooms follow; Lua and prefabs do not.",
            {"Rename", "Cancel"},
            plan_selected(editor, tab_of(editor), 0)->id,
            answer_name,
            tab_of(editor)});
}

// About its middle, as nearly as the plan's grid allows.
static void turn(wu_editor *editor, const editor_command *command) {
    plan_tab *tab = tab_of(editor);
    wu_replanning work = plan_begin_change(editor, tab, command->name);
    const wu_room *room = work.plan ? plan_selected(editor, tab, 0) : NULL;
    if (!room) return;
    wu_site site = {room->site.at, (room->site.quarters + 1) % 4};
    wu_box turned = wu_sited_box(site, room->file->bounds);
    wu_vec by = {0};
    for (int axis = WU_X; axis <= WU_Z; axis += 2)
        by.axis[axis] =
            wu_snapped(wu_box_middle(&room->bounds, axis) - wu_box_middle(&turned, axis),
                       work.plan->grid.axis[axis]);
    wu_move_room(&work, room, by, false);
    const char *pointer = wu_arena_format(&editor->frame, "/rooms/%d/turn", room->index);
    if (site.quarters)
        wu_edit_set(work.workspace, work.draft, pointer,
                    json_integer((json_int_t)90 * site.quarters));
    else wu_edit_remove(work.workspace, work.draft, pointer);
}

static void climb(wu_editor *editor, const editor_command *command) {
    tab_of(editor)->view.ground += command->argument * plan_cell(editor, tab_of(editor)).y;
}

void plan_frame(plan_tab *tab, const wu_room *room) {
    wu_box box =
        room ? room->bounds
             : (wu_box){wu_vec_of(0, 0, 0), wu_vec_of(wu_whole(18), wu_whole(3), wu_whole(18))};
    for (int i = 0; !room && tab->plan && i < tab->plan->room_count; i++)
        box = wu_box_around(i ? &box : &tab->plan->rooms[0].bounds, &tab->plan->rooms[i].bounds);
    solid_frame_box(&tab->view, box);
    if (!room && tab->plan && tab->plan->room_count > 4)
        tab->view.distance *= 0.62f; // a large plan never fills the corners of its box
    if (room) tab->view.ground = room->bounds.min.y;
}

static void frame(wu_editor *editor, const editor_command *command) {
    plan_frame(tab_of(editor), command->argument ? NULL : plan_selected(editor, tab_of(editor), 0));
}

static void look_down(wu_editor *editor, const editor_command *command) {
    solid_look_down(&tab_of(editor)->view);
}

const editor_command plan_commands[] = {
    {"Select rooms", "Rooms", "Escape", "Selects, moves and resizes rooms.", take_tool,
     .checked = has_tool, .icon = "Select", .argument = PLAN_SELECT},
    {"Draw a room", "Rooms", "N", "Makes a room from two corners.", take_tool, .checked = has_tool,
     .icon = "Room", .argument = PLAN_ROOM},
    {"Open a doorway", "Rooms", "J", "Opens or closes a wall between two rooms.", take_tool,
     .checked = has_tool, .icon = "Doorway", .argument = PLAN_DOORWAY},
    {"Split a room", "Rooms", "K", "Cuts a room in two, with all that is in it.", take_tool,
     .checked = has_tool, .icon = "Split", .argument = PLAN_SPLIT},
    {"Merge rooms", "Rooms", "M", "The second selected room goes into the first.", merge,
     has_selected, .starts_group = true, .argument = 1},
    {"Turn room", "Rooms", "R", "By a quarter.", turn, has_selected},
    {"Rename room", "Rooms", "F2", "Gives it, and its file, another name.", ask_name, has_selected},
    {"Open room", "Rooms", "Enter", "Opens its file, to furnish it.", open_room, has_selected},
    {"Storey up", "Rooms", "PageUp", "Work a storey higher.", climb, .starts_group = true,
     .argument = 1},
    {"Storey down", "Rooms", "PageDown", "Work a storey lower.", climb, .argument = -1},
    {"Frame selection", "View", "F", "Goes to the selected room and its storey.", frame},
    {"Frame all", "View", "Home", "Moves the eye so that every room shows.", frame, .argument = 1},
    {"Look from above", "View", "O", "Or from the usual angle again.", look_down},
    {0},
};
