// The grid's entrances, what it remembers between frames, and the pane that shows the selection.
#include "editor/grid/inside.h"

#include "base/hash.h"
#include "data/document.h"
#include "editor/parts.h"

#include <math.h>
#include <stdlib.h>

static void close_part(wu_editor *editor, void *data) {
    grid_state *state = data;
    json_decref(state->folds);
    json_decref(state->faults);
    json_decref(state->pointers);
    free(state->revealed.bytes);
}

// A revealed value may have no row, and must not go on opening what leads to it.
static void update(wu_editor *editor, void *data) {
    grid_state *state = data;
    if (!state->must_scroll) return;
    state->must_scroll = state->frames_to_reveal-- > 0;
    gui_wake_in(0);
}

const editor_part grid_part = {"grid", sizeof(grid_state), update, close_part};

static const char *fold_key(const grid *grid, const char *pointer, const char *what) {
    return wu_arena_format(&grid->editor->frame, "%s#%s#%s", grid->name, pointer, what);
}

bool grid_is_open(const grid *grid, const wu_slot *slot, const char *what, bool at_first) {
    json_t *fold = json_object_get(grid->state->folds, fold_key(grid, slot->pointer, what));
    // Once open it stays so, or it would close under the hand that reverts its last value.
    if (!fold && at_first)
        json_object_set_new(grid->state->folds, fold_key(grid, slot->pointer, what), json_true());
    return fold ? json_is_true(fold) : at_first;
}

void grid_fold(grid *grid, const char *pointer, const char *what, bool open) {
    json_object_set_new(grid->state->folds, fold_key(grid, pointer, what), json_boolean(open));
    gui_wake_in(0);
}

const char *grid_way_on(const grid *grid, const wu_slot *slot) {
    const char *way = grid->state->revealed.bytes;
    size_t name = strlen(grid->name), length = strlen(slot->pointer);
    if (!way || strncmp(way, grid->name, name) != 0 ||
        strncmp(way + name, slot->pointer, length) != 0)
        return NULL;
    way += name + length;
    return !*way || *way == '/' ? way : NULL;
}

const char *grid_text_of(const grid *grid, const json_t *json) {
    wu_buffer text = {0};
    wu_json_write(&text, json, 0);
    return wu_arena_adopt(&grid->editor->frame, text.bytes, text.length + 1);
}

// Each problem by its pointer. What holds one has an entry with no message.
static json_t *faults_of(wu_editor *editor, grid_state *state, wu_draft *draft) {
    uint64_t hash = (uint64_t)editor->generation;
    for (int i = 0; i < editor->problems.count; i++) {
        const wu_problem *problem = &editor->problems.items[i];
        hash = wu_hash_mix(hash, wu_hash_text(problem->message) +
                                     (uint64_t)problem->place.line * 1000 +
                                     (uint64_t)problem->place.column);
    }
    if (hash != state->problems) json_object_clear(state->faults);
    state->problems = hash;
    json_t *faults = json_object_get(state->faults, draft->path);
    if (faults) return faults;
    json_object_set_new(state->faults, draft->path, faults = json_object());
    for (int i = 0; i < editor->problems.count; i++) {
        const wu_problem *problem = &editor->problems.items[i];
        if (!wu_equal(problem->place.path, draft->path)) continue;
        const char *found =
            wu_pointer_at_place(&editor->frame, draft, problem->place.line, problem->place.column);
        char *pointer = wu_arena_format(&editor->frame, "%s", found ? found : "");
        json_object_set_new(
            faults, pointer,
            json_pack("{sssb}", "message", problem->message, "warning", problem->warning));
        for (char *end; (end = strrchr(pointer, '/'));) {
            *end = 0;
            if (!json_object_get(faults, pointer))
                json_object_set_new(faults, pointer,
                                    json_pack("{sb}", "warning", problem->warning));
        }
    }
    return faults;
}

static void draw(grid *grid, bool as_row) {
    gui_box room = gui_room();
    const wu_slot *root = grid->root;
    grid->left = room.x + 4;
    grid->right = room.x + fmaxf(room.width, 180);
    grid->middle = grid->left + fminf(floorf((grid->right - grid->left) * 0.44F), 220);
    gui_move_to((wu_pair){grid->left, room.y});
    if (as_row || root->is_wrong || root->form.shape < WU_AS_LIST) {
        grid_row(grid, root);
    } else {
        json_t *fault = json_object_get(json_object_get(grid->faults, root->pointer), "message");
        if (fault) gui_wrapped_text(GUI_ERROR, "%s", json_string_value(fault));
        bool adds_last = root->form.shape != WU_AS_VARIANT;
        if (adds_last) grid_rows_within(grid, root);
        gui_begin_disabled(grid->read_only);
        if (root->form.shape != WU_AS_STRUCT)
            grid_group_control(grid, root, grid->right - gui_room().x);
        gui_end_disabled();
        if (!adds_last) grid_rows_within(grid, root);
    }
    gui_move_to((wu_pair){room.x, gui_room().y});
    gui_space(1, 1);
    grid_apply_edits(grid);
    free((void *)grid->peers.items);
}

static void draw_draft(wu_editor *editor, wu_draft *draft, const char *const *pointers, int count,
                       const char *const *hidden, bool as_row) {
    if (!draft || !draft->root) return;
    grid grid = {editor,
                 editor_state(editor, &grid_part),
                 {&editor->frame, editor->project, editor->workspace},
                 draft,
                 .name = draft->path,
                 .hidden = hidden,
                 .read_only = draft->read_only};
    const wu_slot *file = wu_slot_of_draft(&grid.inspection, draft);
    grid.root = wu_slot_at(file, pointers[0]);
    if (!grid.root) return;
    for (int i = 1; i < count; i++) {
        const wu_slot *peer = wu_slot_at(file, pointers[i]);
        if (peer && peer->members.type == grid.root->members.type) *WU_PUSH(&grid.peers) = peer;
    }
    if (count > 1) gui_shaded_text(GUI_DIM, "Editing %d together", grid.peers.count + 1);
    grid.faults = faults_of(editor, grid.state, draft);
    draw(&grid, as_row);
}

void editor_grid_without(wu_editor *editor, wu_draft *draft, const char *pointer,
                         const char *const *hidden) {
    draw_draft(editor, draft, &pointer, 1, hidden, false);
}

void editor_grid(wu_editor *editor, wu_draft *draft, const char *pointer) {
    editor_grid_without(editor, draft, pointer, NULL);
}

void editor_grid_row(wu_editor *editor, wu_draft *draft, const char *pointer) {
    draw_draft(editor, draft, &pointer, 1, NULL, true);
}

void editor_grid_of_value(wu_editor *editor, const editor_value *value) {
    grid grid = {editor,
                 editor_state(editor, &grid_part),
                 {&editor->frame, value->project ? value->project : editor->project},
                 .live = value,
                 .name = value->name ? value->name : "",
                 .read_only = !value->changed};
    grid.root = wu_slot_of_value(&grid.inspection, value->type, value->value);
    draw(&grid, false);
}

static void reveal(wu_editor *editor, wu_draft *draft, const char *pointer) {
    grid_state *state = editor_state(editor, &grid_part);
    if (!draft || !pointer) return;
    state->revealed.length = 0;
    wu_buffer_format(&state->revealed, "%s%s", draft->path, pointer);
    state->must_scroll = true;
    state->frames_to_reveal = 5;
    editor_show_pane(editor, "Properties");
}

void editor_note_read_only(wu_editor *editor, wu_draft *draft) {
    if (!draft->read_only) return;
    const wu_embedded *stock = wu_stock_file(editor->project->catalogue, draft->path);
    gui_wrapped_text(GUI_DIM, stock ? "This is a stock file."
                                    : "This file is only shown, and never written.");
    if (!stock) return;
    if (gui_button("Make my own copy"))
        wu_edit_text(editor->workspace, draft,
                     wu_arena_text(&editor->frame, (const char *)stock->bytes, stock->size));
    gui_tip("The game then uses your copy in its place, and you can edit that");
}

// A click on something else ends the typing in a field, and what was typed is still meant for
// the thing that was selected before.
static void follow_selection(wu_editor *editor, grid_state *state) {
    const editor_selection *selection = &editor->selection;
    bool waits = state->was_typing && gui_mouse_now().pressed[GUI_LEFT];
    bool is_late = state->waited;
    state->waited = waits;
    state->was_typing = gui_is_typing();
    if (waits || is_late) {
        gui_wake_in(0);
        return;
    }
    state->shown = selection->draft;
    json_array_clear(state->pointers);
    for (int i = 0; i < selection->pointers.count; i++)
        json_array_append_new(state->pointers, json_string(selection->pointers.items[i]));
}

static void draw_pane(wu_editor *editor, const editor_pane *pane) {
    grid_state *state = editor_state(editor, &grid_part);
    follow_selection(editor, state);
    wu_draft *draft = state->shown;
    if (!draft || !draft->root) {
        gui_wrapped_text(GUI_DIM,
                         "Open a file or select something, and its properties are shown here.");
        return;
    }
    int count = (int)json_array_size(state->pointers);
    const char **pointers = WU_NEW(&editor->frame, const char *, count + 1);
    pointers[0] = "";
    for (int i = 0; i < count; i++)
        pointers[i] = json_string_value(json_array_get(state->pointers, (size_t)i));
    gui_shaded_text(GUI_DIM, "%s%s", wu_path_name(draft->path), count == 1 ? pointers[0] : "");
    gui_tip(draft->path);
    editor_note_read_only(editor, draft);
    draw_draft(editor, draft, pointers, count ? count : 1, NULL, false);
}

void editor_add_grid(wu_editor *editor) {
    static const editor_pane panes[] = {{"Properties", EDITOR_RIGHT,
                                         "The fields of what is selected, or of the whole file.",
                                         draw_pane},
                                        {0}};
    grid_state *state = editor_add_part(editor, &grid_part);
    state->pointers = json_array();
    state->folds = json_object();
    state->faults = json_object();
    editor_add_panes(editor, panes);
    editor->hooks.properties = editor_grid;
    editor->hooks.reveal = reveal;
}
