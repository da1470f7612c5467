// The list of problems. `check` runs on a thread, with a project of its own, when edits have
// paused.
#include "editor/parts.h"
#include "editor/shell/shell.h"
#include "platform/threads.h"
#include "tools/check.h"
#include "world/shader.h"

#include <stdatomic.h>

typedef struct shell_check {
    const char *folder;
    void (*add_blocks)(wu_registry *registry);
    json_t *drafts;
    wu_project project;
    wu_problems problems;
    void *thread;
    atomic_bool is_done;
} shell_check;

static int check(void *context) {
    shell_check *job = context;
    if (wu_project_open_over(&job->project, job->folder, job->drafts, job->add_blocks,
                             &job->problems))
        wu_check(&job->project, &job->problems);
    atomic_store(&job->is_done, true);
    return 0;
}

const char *editor_key_of(const wu_editor *editor, const char *path) {
    if (!path) return "";
    wu_paths roots = wu_roots(editor->project->catalogue);
    for (int i = roots.count - 1; i >= 0; i--) {
        const char *key = wu_path_within(roots.items[i], path);
        if (key && key[0] && strncmp(key, "../", 3) != 0) return key;
    }
    return path;
}

static void take_problems(wu_editor *editor, shell_check *job) {
    const wu_registered *shader;
    for (int i = 0; (shader = wu_next(&job->project.registry, WU_SHADER_FAMILY, &i));)
        wu_renderer_check(editor->shell->renderer, shader->item, &job->problems);
    wu_problems_free(&editor->problems);
    for (int warnings = 0; warnings < 2; warnings++)
        for (int i = 0; i < job->problems.count; i++) {
            wu_problem found = job->problems.items[i];
            if (found.warning != warnings) continue;
            found.place.path = editor_key_of(editor, found.place.path);
            if (warnings) wu_warn(&editor->problems, found.place, found.id, "%s", found.message);
            else
                wu_error_with_details(&editor->problems, found.place, found.id, found.message,
                                      found.details);
        }
}

void shell_stop_checking(wu_editor *editor) {
    shell_check *job = editor->shell->checking.running;
    if (!job) return;
    if (job->thread) wu_system_threads.join(job->thread);
    wu_project_close(&job->project);
    wu_problems_free(&job->problems);
    json_decref(job->drafts);
    free(job);
    editor->shell->checking.running = NULL;
}

bool shell_has_checked(wu_editor *editor) {
    const shell_checking *checking = &editor->shell->checking;
    return checking->has_run && !checking->running &&
           checking->folder == editor->shell->renewal.folder &&
           checking->changes == wu_change_count(editor->workspace);
}

bool shell_follow_problems(wu_editor *editor) {
    shell_checking *checking = &editor->shell->checking;
    if (gui_has_control_held()) return false;
    if (checking->running) {
        if (!atomic_load(&checking->running->is_done)) return false;
        take_problems(editor, checking->running);
        shell_stop_checking(editor);
        return true;
    }
    if (shell_has_checked(editor) || gui_seconds() - editor->shell->changed_at < 0.4) return false;
    shell_check *job = wu_alloc(sizeof *job);
    job->folder = editor->folder;
    job->add_blocks = editor->add_blocks;
    job->drafts = json_deep_copy(wu_unsaved_texts(editor->workspace));
    *checking = (shell_checking){job, wu_change_count(editor->workspace),
                                 editor->shell->renewal.folder, true};
    job->thread = wu_system_threads.start(check, job);
    if (!job->thread) check(job);
    return false;
}

static int count_warnings(const wu_problems *problems) {
    int warnings = 0;
    for (int i = 0; i < problems->count; i++) warnings += problems->items[i].warning;
    return warnings;
}

static void publish_problems(wu_editor *editor) {
    const wu_problem *all = editor->problems.items;
    const char *files = all->place.path;
    for (int i = 1; i < editor->problems.count; i++)
        if (!strstr(files, all[i].place.path))
            files = wu_arena_format(&editor->frame, "%s %s", files, all[i].place.path);
    gui_publish("first problem", "%s", all->message);
    gui_publish("problem files", "%s", files);
}

void shell_draw_problem_counts(wu_editor *editor) {
    int warnings = count_warnings(&editor->problems), errors = editor->problems.count - warnings;
    bool is_fresh = shell_has_checked(editor);
    const char *text = editor->problems.count
                           ? wu_arena_format(&editor->frame, "✖ %d   ⚠ %d", errors, warnings)
                       : is_fresh ? "✔ No problems"
                                  : "Checking…";
    gui_push_text_color(gui_color(errors     ? GUI_ERROR
                                  : warnings ? GUI_WARNING
                                  : is_fresh ? GUI_GOOD
                                             : GUI_DIM));
    if (gui_tool(text, "problem counts", false)) editor_show_pane(editor, "Problems");
    gui_pop_text_color();
    gui_tip("The errors and warnings that `windup check` finds, with your unsaved changes.");
    if (is_fresh) gui_publish("problems", "%d errors, %d warnings", errors, warnings);
    if (is_fresh && editor->problems.count && gui_is_watched()) publish_problems(editor);
}

static void draw_problem(wu_editor *editor, const wu_problem *problem, int index) {
    wu_place place = problem->place;
    const char *where =
        place.line ? wu_arena_format(&editor->frame, "%s:%d", place.path, place.line) : place.path;
    gui_box row = gui_room();
    if (gui_selectable(wu_arena_format(&editor->frame, "##problem %d", index + 1), false))
        editor_reveal_place(editor, place);
    gui_tip(wu_arena_format(&editor->frame, "%s%s%s", problem->message,
                            problem->details ? "\n" : "",
                            problem->details ? problem->details : ""));
    gui_draw_text((wu_pair){row.x, row.y}, gui_color(problem->warning ? GUI_WARNING : GUI_ERROR), 1,
                  problem->warning ? "⚠" : "✖");
    gui_draw_text((wu_pair){row.x + 20, row.y}, gui_color(GUI_DIM), 1, where);
    gui_draw_text((wu_pair){row.x + 32 + gui_text_size(where).x, row.y}, gui_color(GUI_TEXT), 1,
                  problem->message);
}

static void draw_problems(wu_editor *editor, const editor_pane *pane) {
    if (!editor->problems.count)
        gui_shaded_text(GUI_DIM, shell_has_checked(editor)
                                     ? "Nothing is wrong with the game's files."
                                     : "Checking…");
    gui_rows rows = gui_begin_rows(editor->problems.count, 0);
    for (int i = rows.first; i < rows.end; i++) draw_problem(editor, &editor->problems.items[i], i);
    gui_end_rows(rows);
}

static bool has_problems(wu_editor *editor, const editor_command *command) {
    return editor->problems.count > 0;
}

static const editor_part problem_list = {"problems", sizeof(int)};

static void go_to_next(wu_editor *editor, const editor_command *command) {
    int *next = editor_state(editor, &problem_list);
    const wu_problem *problem = &editor->problems.items[*next % editor->problems.count];
    *next = *next % editor->problems.count + 1;
    editor_reveal_place(editor, problem->place);
    editor_notice(editor, problem->warning ? GUI_WARNING : GUI_ERROR, "%s", problem->message);
}

void editor_add_problem_list(wu_editor *editor) {
    static const editor_pane panes[] = {
        {"Problems", EDITOR_BOTTOM,
         "All that is wrong with the game's files. Click one to go there.", draw_problems},
        {0}};
    static const editor_command commands[] = {{"Go to next problem", "View", "F4",
                                               "Shows the field that the next problem is about.",
                                               go_to_next, has_problems, .starts_group = true},
                                              {0}};
    editor_add_part(editor, &problem_list);
    editor_add_panes(editor, panes);
    editor_add_commands(editor, commands);
}
