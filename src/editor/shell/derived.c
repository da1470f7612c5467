// The project that is opened over the drafts, and when it is renewed.
#include "editor/shell/shell.h"

#include "assets/packs.h"
#include "assets/substitutes.h"
#include "base/hash.h"

// Seconds. A renewal that takes longer waits until the drag is over.
static const double cheap = 0.02, between_looks = 0.4;

typedef struct {
    wu_project project; // first, so that a project's address is this one's
    int holds;
    wu_arena arena;
} held_project;

wu_project *editor_hold(wu_project *project) {
    if (project) ((held_project *)project)->holds++;
    return project;
}

void editor_release(wu_project *project) {
    held_project *held = (held_project *)project;
    if (!held || --held->holds) return;
    wu_project_close(project);
    wu_arena_free(&held->arena);
    free(held);
}

static void release_later(wu_editor *editor, wu_project *project) {
    if (project) *WU_PUSH(&editor->shell->renewal.parting) = project;
}

void shell_release_parting(wu_editor *editor) {
    shell_renewal *renewal = &editor->shell->renewal;
    while (renewal->parting.count) editor_release(renewal->parting.items[--renewal->parting.count]);
}

void editor_renew(wu_editor *editor) {
    shell_renewal *renewal = &editor->shell->renewal;
    int64_t changes = wu_change_count(editor->workspace);
    if (editor->project && changes == renewal->changes && !renewal->folder_moved) return;
    renewal->changes = changes;
    renewal->folder_moved = false;
    renewal->began = gui_seconds();
    held_project *held = wu_alloc(sizeof *held);
    held->holds = 1;
    const json_t *unsaved = wu_unsaved_texts(editor->workspace);
    wu_problems unheard = {0}; // the list of problems has them
    // Without the game's own types, all that does not use them can still be shown.
    wu_project_open_over(&held->project, editor->folder, unsaved, editor->add_blocks, &unheard);
    wu_allow_substitutes(held->project.catalogue, WU_SUBSTITUTE_SEEN);
    wu_project_load_settings(&held->project, &unheard);
    wu_problems_free(&unheard);
    release_later(editor, editor->project);
    editor->project = &held->project;
    editor->files = wu_files_under(held->project.catalogue, &held->arena, "");
    wu_use_roots(editor->workspace, wu_roots(held->project.catalogue));
    editor->generation++;
}

static bool is_followed_by_the_view(wu_editor *editor) {
    const editor_tab *tab = editor->tab;
    if (!tab || !tab->view->follows_changes || editor->shell->renewal.folder_moved) return false;
    for (int64_t i = editor->shell->renewal.changes; i < wu_change_count(editor->workspace); i++) {
        const wu_change *change = wu_change_number(editor->workspace, i);
        if (!change) return gui_is_busy();
        if (change->draft != tab->draft || !change->pointer[0]) return false;
    }
    return true;
}

bool shell_follow_drafts(wu_editor *editor) {
    int64_t generation = editor->generation;
    bool is_slow = editor->shell->renewal.cost > cheap;
    if (is_slow && (gui_has_control_held() || is_followed_by_the_view(editor))) return false;
    double pause = editor->shell->changed_at + 0.4 - gui_seconds();
    if (is_slow && gui_is_typing() && pause > 0) gui_wake_in(pause);
    else editor_renew(editor);
    return editor->generation != generation;
}

static uint64_t hash_folder(const wu_editor *editor) {
    wu_arena arena = {0};
    wu_paths files = wu_files_among(&arena, wu_find_roots(&arena, editor->folder, NULL), "");
    uint64_t hash = 1;
    for (int i = 0; i < files.count; i++)
        hash = hash * 1099511628211U +
               (wu_hash_text(files.items[i]) ^
                wu_file_stamp(wu_workspace_file(editor->workspace, &arena, files.items[i])));
    wu_arena_free(&arena);
    return hash;
}

void shell_accept_folder(wu_editor *editor) {
    editor->shell->renewal.folder = hash_folder(editor);
}

// Reloading is a step of its own, so it waits for the end of a drag.
bool shell_watch_folder(wu_editor *editor) {
    shell_renewal *renewal = &editor->shell->renewal;
    if (gui_seconds() - renewal->looked_at < between_looks || gui_has_control_held()) return false;
    uint64_t before = renewal->folder;
    shell_accept_folder(editor);
    renewal->looked_at = gui_seconds();
    if (renewal->folder == before) return false;
    renewal->folder_moved = true;
    int64_t changes = wu_change_count(editor->workspace);
    if (wu_look_outside(editor->workspace) && wu_change_count(editor->workspace) != changes)
        editor_notice(editor, GUI_TEXT, "Reloaded what has changed outside the editor.");
    return true;
}

bool editor_derive(wu_editor *editor, editor_derived *derived, const char *path) {
    if (derived->generation == editor->generation) return false;
    derived->generation = editor->generation;
    wu_catalogue *catalogue = editor->project->catalogue;
    wu_problems unheard = {0}; // the list of problems has them
    const wu_asset *asset = wu_load(catalogue, path, NULL, (wu_place){0}, &unheard);
    derived->is_stale =
        !asset || wu_is_substitute(asset) || !wu_load_whole(catalogue, asset, &unheard);
    wu_problems_free(&unheard);
    if (derived->is_stale) return false;
    release_later(editor, derived->project);
    derived->project = editor_hold(editor->project);
    derived->asset = asset;
    return true;
}

void editor_drop_derived(editor_derived *derived) {
    editor_release(derived->project);
    *derived = (editor_derived){0};
}
