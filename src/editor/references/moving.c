// The dialog that renames a file or folder. Its preview is worked out over the drafts; the move
// itself is `windup mv`'s, on disk, once all of them are saved.
#include "editor/references/references.h"

#include "editor/assets/assets.h"
#include "tools/references/move.h"

#define TITLE "Rename or move"

typedef struct {
    char from[LONGEST_PATH], to[LONGEST_PATH];
    bool is_wanted, is_confirmed;
    // The preview, and what it was made for.
    char previewed[LONGEST_PATH];
    int64_t number;
    wu_move move;
    wu_problems refusal;
} moving;

static void forget_preview(wu_editor *editor, void *state) {
    moving *dialog = state;
    wu_free_move(&dialog->move);
    wu_problems_free(&dialog->refusal);
    dialog->number = 0;
}

static const char *key_after(void *move, wu_arena *arena, const char *key) {
    return wu_key_after(move, arena, key);
}

static void follow_in_browser(wu_editor *editor, const wu_move *move) {
    asset_browser *browser = editor_state(editor, &assets_part);
    snprintf(browser->chosen, sizeof browser->chosen, "%s", move->is_folder ? "" : move->to);
    snprintf(browser->folder, sizeof browser->folder, "%s",
             wu_path_folder(&editor->frame, move->to));
}

static void carry_out(wu_editor *editor, const moving *dialog) {
    if (!editor_save_all(editor)) return;
    wu_references all;
    wu_find_references(&all, editor->folder, NULL, editor->add_blocks);
    wu_move move;
    wu_problems problems = {0};
    if (wu_prepare_move(&move, &all, 1, dialog->from, dialog->to, &problems) &&
        wu_carry_out_move(&move, &all, 1, &wu_system_calls, &problems)) {
        editor_follow_move(editor, key_after, &move);
        follow_in_browser(editor, &move);
        editor_notice(editor, GUI_GOOD, "Moved %s to %s, and mended %d reference%s.", move.from,
                      move.to, move.changes.count, move.changes.count == 1 ? "" : "s");
    }
    editor_report(editor, &problems);
    wu_free_move(&move);
    wu_free_references(&all);
}

static void draw_note(wu_editor *editor, const wu_move_note *note, bool is_doubt) {
    const char *place = note->place.line ? wu_arena_format(&editor->frame, "%s:%d",
                                                           note->place.path, note->place.line)
                                         : note->place.path;
    gui_shaded_text(is_doubt ? GUI_WARNING : GUI_DIM, "%s%s", is_doubt ? "⚠ " : "", place);
    gui_same_line();
    if (is_doubt) gui_text("%s", note->text);
    else gui_text("%s  →  %s", note->written, note->text);
}

static void draw_preview(wu_editor *editor, const wu_move *move) {
    int files = move->files.count, changes = move->changes.count, doubts = move->doubts.count;
    gui_text("%d file%s will move, and %d reference%s will change.", files, files == 1 ? "" : "s",
             changes, changes == 1 ? "" : "s");
    if (doubts) {
        gui_same_line();
        gui_shaded_text(GUI_WARNING, "%d more %s left for you to look at.", doubts,
                        doubts == 1 ? "is" : "are");
    }
    gui_publish("move", "%d files, %d changes, %d doubts", files, changes, doubts);
    if (!gui_begin_region("changes", 0, 0, GUI_SCROLL_ACROSS)) return;
    for (int i = 0; i < doubts; i++) draw_note(editor, &move->doubts.items[i], true);
    for (int i = 0; i < changes; i++) draw_note(editor, &move->changes.items[i], false);
    gui_end_region();
}

// Returns whether the move can be made.
static bool draw_outcome(wu_editor *editor, moving *dialog) {
    editor_references found = references_now(editor);
    bool is_new = dialog->to[0] && !wu_equal(dialog->from, dialog->to);
    if (!is_new || !found.is_fresh) {
        gui_shaded_text(GUI_DIM,
                        is_new ? "Looking for what names it…" : "What will change is shown here.");
        return false;
    }
    if (dialog->number != found.number || !wu_equal(dialog->previewed, dialog->to)) {
        forget_preview(editor, dialog);
        dialog->number = found.number;
        memcpy(dialog->previewed, dialog->to, sizeof dialog->to);
        wu_prepare_move(&dialog->move, found.all, 1, dialog->from, dialog->to, &dialog->refusal);
    }
    if (dialog->refusal.count) {
        const wu_problem *why = dialog->refusal.items;
        gui_wrapped_text(GUI_ERROR, "%s: %s", editor_key_of(editor, why->place.path), why->message);
        gui_publish("move", "refused: %s", why->id);
        return false;
    }
    if (found.all->problems.errors)
        gui_shaded_text(GUI_WARNING, "The game has errors, so some references may be missed.");
    draw_preview(editor, &dialog->move);
    return true;
}

static bool draw_buttons(wu_editor *editor, moving *dialog, bool is_possible) {
    const char *label =
        json_object_size(wu_unsaved_texts(editor->workspace)) ? "Save all and move" : "Move it";
    gui_align_to_controls();
    gui_shaded_text(GUI_DIM,
                    "This empties the list of steps to undo. To take it back, move it again.");
    gui_box room = gui_room();
    gui_move_to((wu_pair){room.x + room.width - 240, gui_last_box().y});
    gui_begin_disabled(!is_possible);
    dialog->is_confirmed =
        (gui_wide_button(label, 150, true) || gui_pressed_anywhere("Enter")) && is_possible;
    gui_end_disabled();
    gui_same_line();
    return gui_wide_button("Cancel", 84, false) || gui_pressed_anywhere("Escape") ||
           dialog->is_confirmed;
}

static void update(wu_editor *editor, void *state) {
    moving *dialog = state;
    if (dialog->is_confirmed) carry_out(editor, dialog); // a frame after the dialog has closed
    dialog->is_confirmed = false;
    bool is_opening = dialog->is_wanted;
    if (is_opening) gui_open_popup(TITLE);
    dialog->is_wanted = false;
    if (!gui_begin_dialog(TITLE, 780)) return;
    gui_text("The new path of %s:", dialog->from);
    if (gui_is_appearing()) gui_focus_next();
    gui_next_width(0);
    gui_text_field("##new path", dialog->to, sizeof dialog->to, NULL, 0);
    bool is_possible = false;
    if (gui_begin_region("preview", 0, 260, GUI_BORDER | GUI_PADDED)) {
        is_possible = draw_outcome(editor, dialog);
        gui_end_region();
    }
    if (draw_buttons(editor, dialog, is_possible && !is_opening)) {
        gui_close_popup();
        gui_wake_in(0);
    }
    gui_end_popup();
}

static const editor_part moving_part = {"moving", sizeof(moving), update, forget_preview};

void references_offer_move(wu_editor *editor, const char *from, const char *to) {
    moving *dialog = editor_state(editor, &moving_part);
    forget_preview(editor, dialog);
    snprintf(dialog->from, sizeof dialog->from, "%s", from);
    snprintf(dialog->to, sizeof dialog->to, "%s", to);
    dialog->is_wanted = true;
    gui_wake_in(0);
}

static bool has_own_file(wu_editor *editor, const editor_command *command) {
    const char *path = references_chosen_file(editor);
    return path && !wu_stock_file(editor->project->catalogue, path);
}

static void offer(wu_editor *editor, const editor_command *command) {
    references_offer_move(editor, references_chosen_file(editor), references_chosen_file(editor));
}

void references_add_moving(wu_editor *editor) {
    static const editor_command commands[] = {
        {"Rename or move the asset", "Assets",
         .help = "Gives the chosen file another path, and mends all that names it.", .run = offer,
         .enabled = has_own_file},
        {0}};
    editor_add_part(editor, &moving_part);
    editor_add_commands(editor, commands);
}
