// The commands of the 3D view, and its row of controls.
#include "editor/solid/inside.h"

static const double steps[] = {0, 2, 1, 0.5, 0.25, 0.1, 0.01};
static const char *const step_names[] = {"Kit's grid", "2 m",   "1 m",    "0.5 m",
                                         "0.25 m",     "0.1 m", "0.01 m", NULL};

static solid_tab *front(wu_editor *editor) {
    return solid_catch_up(editor, solid_front(editor));
}

static bool has_selection(wu_editor *editor, const editor_command *command) {
    return front(editor)->selected.count > 0;
}

static bool can_turn(wu_editor *editor, const editor_command *command) {
    return front(editor)->brush.placement || has_selection(editor, command);
}

static bool is_selecting(wu_editor *editor, const editor_command *command) {
    return !solid_front(editor)->brush.placement && !solid_front(editor)->scene.tool;
}

static void put_away(wu_editor *editor, const editor_command *command) {
    solid_tab *tab = front(editor);
    if (tab->is_dragging || tab->scene.view.held.name) {
        wu_problems problems = {0};
        wu_cancel_step(editor->workspace, &problems);
        editor_report(editor, &problems);
        tab->is_dragging = tab->is_boxing = tab->moves_pivot = false;
        tab->scene.view.held.name = 0;
    } else if (is_selecting(editor, command)) {
        editor_select(editor, tab->scene.draft, NULL);
    }
    solid_take_brush(tab, NULL);
    tab->scene.tool = NULL;
}

static void turn(wu_editor *editor, const editor_command *command) {
    solid_tab *tab = front(editor);
    if (tab->brush.placement) {
        tab->brush.degrees = (tab->brush.degrees / 90 + 4 + wu_sign(command->argument)) % 4 * 90;
        solid_forget_ghost(tab);
    } else if (!wu_turn_exhibits(tab->scene.diorama, &tab->selected, command->argument)) {
        editor_notice(editor, GUI_WARNING, "Fills, and whatever is solid, turn by quarters only.");
    }
    solid_keep_selection(editor, tab);
}

enum { LEFT, RIGHT, AWAY, CLOSER, UP, DOWN };

// Along the axis that is nearest to that way on the screen.
static void nudge(wu_editor *editor, const editor_command *command) {
    solid_tab *tab = front(editor);
    int way = command->argument;
    wu_point right = tab->scene.view.eye.right;
    wu_point along = way <= RIGHT ? right : wu_point_of(-right.z, 0, right.x);
    int axis = way >= UP ? WU_Y : fabsf(along.x) > fabsf(along.z) ? WU_X : WU_Z;
    bool is_forward = way >= UP ? way == UP : (along.axis[axis] > 0) == way % 2;
    wu_vec by = {0}, step = wu_step_of_exhibits(tab->scene.diorama, &tab->selected, tab->step);
    by.axis[axis] = is_forward ? step.axis[axis] : -step.axis[axis];
    wu_move_exhibits(tab->scene.diorama, &tab->selected, by);
    solid_keep_selection(editor, tab);
}

static void climb(wu_editor *editor, const editor_command *command) {
    solid_tab *tab = front(editor);
    wu_fixed half = tab->scene.diorama->kit->source.grid.y / 2;
    tab->scene.view.ground = wu_snapped(tab->scene.view.ground + command->argument * half, half);
}

static int step_number(const solid_tab *tab) {
    for (int i = 0; i < WU_COUNT(steps); i++)
        if (wu_from_double(steps[i]) == tab->step) return i;
    return 0;
}

static void change_step(wu_editor *editor, const editor_command *command) {
    solid_tab *tab = front(editor);
    tab->step = wu_from_double(
        steps[wu_clamp(step_number(tab) + command->argument, 0, WU_COUNT(steps) - 1)]);
}

static void flip(wu_editor *editor, const editor_command *command) {
    front(editor)->switches[command->argument] ^= true;
}

static bool is_on(wu_editor *editor, const editor_command *command) {
    return solid_front(editor)->switches[command->argument];
}

static void frame(wu_editor *editor, const editor_command *command) {
    solid_tab *tab = front(editor);
    if (command->argument) solid_frame_box(&tab->scene.view, wu_diorama_bounds(tab->scene.diorama));
    else tab->wants_framing = true;
}

static void look_down(wu_editor *editor, const editor_command *command) {
    solid_look_down(&front(editor)->scene.view);
}

static json_t *first_selected(solid_tab *tab) {
    json_t *list =
        wu_copy_exhibits(tab->scene.diorama, &(wu_exhibit_numbers){tab->selected.items, 1});
    json_t *first = json_incref(json_array_get(list, 0));
    json_decref(list);
    return first;
}

static void take_as_brush(wu_editor *editor, const editor_command *command) {
    static const char *const own[] = {"at", "to", "repeat", "step", "turn", "free", "name"};
    solid_tab *tab = front(editor);
    json_t *placement = first_selected(tab);
    double degrees = fmod(json_number_value(json_object_get(placement, "turn")), 360);
    for (int i = 0; i < WU_COUNT(own); i++) json_object_del(placement, own[i]);
    solid_take_brush(tab, placement);
    tab->brush.degrees = ((int)degrees + 360) % 360;
    json_decref(placement);
}

static void open_definition(wu_editor *editor, const editor_command *command) {
    solid_tab *tab = front(editor);
    json_t *placement = first_selected(tab);
    const char *piece = json_string_value(json_object_get(placement, "piece"));
    const char *prefab = json_string_value(json_object_get(placement, "prefab"));
    const char *kit = tab->scene.diorama->kit_path;
    if (piece && kit)
        editor_reveal(editor, wu_arena_format(&editor->frame, "%s", kit),
                      wu_pointer_to_key(&editor->frame, "/pieces", piece));
    else if (prefab) editor_open(editor, prefab);
    json_decref(placement);
}

static void answer_layer(wu_editor *editor, int button, const char *typed, void *context) {
    if (button || !solid_scene_in_front(editor)) return;
    solid_tab *tab = front(editor);
    wu_put_in_layer(tab->scene.diorama, &tab->selected, typed);
    wu_end_step(editor->workspace, "Move to layer");
}

static void ask_layer(wu_editor *editor, const editor_command *command) {
    editor_ask(editor,
               &(editor_question){"Move to layer",
                                  "The layer's name, or nothing for none. Entities have no layers.",
                                  {"Move", "Cancel"},
                                  "",
                                  answer_layer});
}

static void answer_assembly(wu_editor *editor, int button, const char *typed, void *context) {
    if (button || !solid_scene_in_front(editor)) return;
    solid_tab *tab = front(editor);
    const char *refusal = wu_make_assembly(tab->scene.diorama, &tab->selected, typed);
    if (refusal) {
        editor_notice(editor, GUI_WARNING, "%s", refusal);
        return;
    }
    wu_end_step(editor->workspace, "Make assembly");
    const wu_diorama *diorama = front(editor)->scene.diorama;
    wu_exhibit_numbers made = {0};
    *WU_PUSH(&made) =
        (wu_exhibit_number){WU_PIECE_LIST, diorama->exhibits[WU_PIECE_LIST].count - 1};
    editor_notice(editor, GUI_GOOD, "\"%s\" is now a piece of %s.", typed,
                  diorama->kit_path ? diorama->kit_path : "the kit");
    solid_select(editor, tab, made);
}

static void ask_assembly(wu_editor *editor, const editor_command *command) {
    editor_ask(editor,
               &(editor_question){"Make assembly",
                                  "The selection becomes one piece of the kit, by this name.",
                                  {"Make", "Cancel"},
                                  "",
                                  answer_assembly});
}

#define NUDGE(name, key, way)                                                                      \
    { name, "Arrange", key, "By one step of the grid.", nudge, has_selection, .argument = (way) }
#define SWITCH(name, key, help, which)                                                             \
    { name, "View", key, help, flip, NULL, is_on, .argument = (which) }

const editor_command solid_commands[] = {
    {"Select tool", "Arrange", "Escape", "Puts away the tool in hand, or else selects nothing.",
     put_away, NULL, is_selecting},
    {"Place more of this", "Arrange", "I", "Takes what is selected as the brush.", take_as_brush,
     has_selection},
    {"Turn left", "Arrange", "R", "By a quarter.", turn, can_turn, .starts_group = true,
     .argument = 90},
    {"Turn right", "Arrange", "Shift+R", "By a quarter.", turn, can_turn, .argument = -90},
    {"Turn left a little", "Arrange", "T", "By 15 degrees, if it is not solid.", turn,
     has_selection, .argument = 15},
    {"Turn right a little", "Arrange", "Shift+T", "By 15 degrees, if it is not solid.", turn,
     has_selection, .argument = -15},
    NUDGE("Move left", "Left", LEFT),
    NUDGE("Move right", "Right", RIGHT),
    NUDGE("Move away", "Up", AWAY),
    NUDGE("Move closer", "Down", CLOSER),
    NUDGE("Raise", "Shift+Up", UP),
    NUDGE("Lower", "Shift+Down", DOWN),
    {"Move to layer", "Arrange", "L", "Puts the selected pieces in a layer.", ask_layer,
     has_selection, .starts_group = true},
    {"Make assembly", "Arrange", "Ctrl+G", "Turns the selection into one piece of the game's kit.",
     ask_assembly, has_selection},
    {"Open definition", "Arrange", NULL, "Opens the selected piece in its kit, or the prefab.",
     open_definition, has_selection},
    {"Finer grid", "Arrange", "[", "Things go by smaller steps.", change_step, .starts_group = true,
     .argument = 1},
    {"Coarser grid", "Arrange", "]", "Things go by larger steps.", change_step, .argument = -1},
    {"Ground up", "Arrange", "PageUp", "Work half a storey higher.", climb, .argument = 1},
    {"Ground down", "Arrange", "PageDown", "Work half a storey lower.", climb, .argument = -1},
    {"Frame selection", "View", "F", "Moves the eye so that it fills the view.", frame,
     .starts_group = true},
    {"Frame all", "View", "Home", "Moves the eye so that everything shows.", frame, .argument = 1},
    {"Look from above", "View", "O", "Or from the usual angle again.", look_down},
    SWITCH("Cut away ceilings", "1", "Those that the eye is above.", SOLID_CUT_CEILINGS),
    SWITCH("Cut away near walls", "2", "Those that the eye is outside of.", SOLID_CUT_WALLS),
    SWITCH("Cut away upper storeys", "3", "All above the one at the ground.", SOLID_CUT_STOREYS),
    SWITCH("Own light", "4", "The game's atmosphere, in place of a working light.",
           SOLID_OWN_LIGHT),
    SWITCH("Show boxes", "5", "What collides, and triggers.", SOLID_BOXES),
    SWITCH("Show icons", "6", "Of lights and of markers that have no mesh.", SOLID_ICONS),
    SWITCH("Show grid", "G", "The ground that pieces are placed on.", SOLID_GRID),
    {0},
};

static void tool(wu_editor *editor, const char *label, const char *name) {
    const editor_command *command = solid_commands;
    while (!wu_equal(command->name, name)) command++;
    if (command != solid_commands) gui_same_line_if_fits(gui_text_size(label).x + 20);
    if (gui_tool(label, name, command->checked && command->checked(editor, command)))
        editor_run(editor, name);
    gui_tip(wu_arena_format(&editor->frame, "%s (%s)\n%s", name, command->shortcut, command->help));
}

void solid_draw_toolbar(wu_editor *editor, solid_tab *tab) {
    tool(editor, "Select", "Select tool");
    if (tab->scene.diorama->sort != WU_OF_PREFAB) {
        int step = step_number(tab);
        gui_same_line_if_fits(100);
        gui_next_width(100);
        if (gui_choice("##Step", &step, step_names)) tab->step = wu_from_double(steps[step]);
        gui_tip(
            "The size of the grid ([ and ]). A piece that leaves the kit's is marked \"free\".");
        double ground = wu_to_double(tab->scene.view.ground);
        gui_same_line_if_fits(70);
        gui_next_width(70);
        if (gui_number("##Ground", &ground, (gui_range){-1e6, 1e6, 0.05, .unit = "m"}))
            tab->scene.view.ground = wu_snapped(wu_from_double(ground),
                                                tab->step ? tab->step : tab->scene.view.grid.y / 2);
        gui_tip("The height of the ground that pieces are placed on (Page Up and Page Down).");
        tool(editor, "Ceilings", "Cut away ceilings");
        tool(editor, "Walls", "Cut away near walls");
        tool(editor, "Storeys", "Cut away upper storeys");
    }
    tool(editor, "Light", "Own light");
    tool(editor, "Boxes", "Show boxes");
}
