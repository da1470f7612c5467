// Opens a command out into a flat list of steps, and runs those.
#include "tools/commands/job.h"
#include "tools/process.h"

#include <stdlib.h>

enum { MOST_STEPS = 10000 };

typedef struct {
    wu_variant step;
    const char *command;
    wu_place place;
} planned_step;

typedef struct {
    WU_ARRAY(planned_step) steps;
    int visited;
    wu_paths files;
    wu_arena arena;
} plan;

// A cycle has been refused as the files loaded.
static bool add_steps(wu_job *job, plan *plan, const wu_asset *asset) {
    const wu_command *command = asset->data;
    const char *name = wu_command_name(&plan->arena, plan->files, asset->path);
    for (int i = 0; i < command->steps.count; i++) {
        wu_variant step = ((const wu_variant *)command->steps.items)[i];
        const wu_asset *inner = wu_inner_command(step);
        if (++plan->visited > MOST_STEPS)
            return wu_error(job->problems, command->places[i], "too-large",
                            "this is over the limit of %d steps; run fewer at once", MOST_STEPS);
        if (inner && !add_steps(job, plan, inner)) return false;
        if (!inner && ((const wu_step *)step.type)->run)
            *WU_PUSH(&plan->steps) = (planned_step){step, name, command->places[i]};
    }
    return true;
}

static bool make_plan(wu_job *job, plan *plan, const wu_command_entry *command) {
    wu_project *project = job->project;
    if (!command->path) {
        const wu_type *type = wu_lookup(&project->registry, WU_STEP_FAMILY, command->name);
        *WU_PUSH(&plan->steps) = (planned_step){
            {type, wu_initial(&project->registry, type)}, command->name, {job->desc->folder}};
        return true;
    }
    plan->files = wu_command_files(project->catalogue, &plan->arena);
    const wu_asset *asset =
        wu_load(project->catalogue, command->path, "command", (wu_place){0}, job->problems);
    return asset && add_steps(job, plan, asset);
}

// It may hold what a command that was stopped has left.
static void empty_work_folder(wu_job *job) {
    const char *folder = wu_job_file(job, WU_WORK_FOLDER);
    wu_paths names = wu_list_folder(&job->texts, folder);
    for (int i = 0; i < names.count && !job->desc->dry_run && !wu_is_link(folder); i++)
        remove(wu_path_join(&job->texts, folder, names.items[i]));
}

// Below 0 after an error.
static int take_lock(wu_job *job) {
    if (!wu_make_folder(wu_job_file(job, WU_WORK_FOLDER), job->problems)) return WU_LOCK_FAILED;
    const char *file = wu_job_file(job, WU_WORK_FOLDER ".lock");
    int lock = wu_take_lock(file);
    if (lock == WU_LOCK_IS_TAKEN)
        wu_error(job->problems, (wu_place){job->desc->folder}, "busy",
                 "another command is running in this game; wait for it, or stop it");
    else if (lock < 0)
        wu_error(job->problems, (wu_place){file}, "unwritable",
                 "cannot be written; check its folder's permissions");
    return lock;
}

static bool run_steps(wu_job *job, const plan *plan) {
    bool is_well = true;
    job->count = plan->steps.count;
    for (job->number = 1; is_well && job->number <= job->count; job->number++) {
        const planned_step *next = &plan->steps.items[job->number - 1];
        job->step = next->step;
        job->command = next->command;
        job->place = next->place;
        int errors = job->problems->errors;
        is_well = ((const wu_step *)next->step.type)->run(job, next->step.data) &&
                  job->problems->errors == errors;
        if (!is_well && job->problems->errors == errors)
            wu_job_fail(job, NULL, "the step \"%s\" failed", next->step.type->name);
        empty_work_folder(job);
        wu_arena_free(&job->arena);
        wu_arena_free(&job->texts);
    }
    wu_job_result(
        job, "%d %s, %d up to date%s", job->made, job->desc->dry_run ? "to do" : "done", job->fresh,
        is_well ? "" : wu_job_text(job, "; step %d of %d failed", job->number - 1, job->count));
    return is_well;
}

static bool is_planned(const plan *plan, const char *command) {
    for (int i = 0; i < plan->steps.count; i++)
        if (wu_equal(plan->steps.items[i].command, command)) return true;
    return false;
}

// What a command no longer makes can never be out of date. It is still known not to be the user's.
static bool retire_tasks(wu_job *job, const plan *plan) {
    bool has_any = false;
    const char *title;
    json_t *record;
    json_object_foreach (json_object_get(job->ledger, "tasks"), title, record) {
        json_t *read = json_object_get(record, "read");
        if (json_object_get(job->titles, title) || !json_object_size(read) ||
            !is_planned(plan, json_string_value(json_object_get(record, "command"))))
            continue;
        json_object_clear(read);
        json_object_del(record, "recipe");
        has_any = true;
    }
    return !has_any || wu_write_ledger(job->desc->folder, job->ledger, job->problems);
}

bool wu_open_for_commands(wu_project *project, const wu_job_desc *desc, wu_problems *problems) {
    wu_problems unheard = {0};
    wu_project_open(project, desc->folder, desc->add_blocks, &unheard);
    bool is_usable = true;
    for (int i = 0; i < unheard.count; i++)
        if (wu_equal(unheard.items[i].id, "bad-block") && !unheard.items[i].place.path[0])
            is_usable =
                wu_error(problems, (wu_place){0}, "bad-block", "%s", unheard.items[i].message);
    wu_problems_free(&unheard);
    wu_forget_failures(project->catalogue);
    return is_usable;
}

bool wu_run_command(wu_project *project, const wu_command_entry *command, const wu_job_desc *desc,
                    wu_problems *problems) {
    wu_job job = {desc, project, problems, .awaited = json_object(), .titles = json_object()};
    plan plan = {0};
    bool has_plan = make_plan(&job, &plan, command);
    int lock = has_plan && !desc->dry_run ? take_lock(&job) : WU_LOCK_FAILED;
    if (has_plan && (desc->dry_run || lock >= 0))
        job.ledger = wu_read_ledger(desc->folder, problems);
    if (job.ledger) empty_work_folder(&job);
    bool is_done =
        job.ledger && run_steps(&job, &plan) && (desc->dry_run || retire_tasks(&job, &plan));
    wu_let_go_of_lock(lock);
    json_decref(job.ledger);
    json_decref(job.awaited);
    json_decref(job.titles);
    free(job.outputs.items);
    wu_arena_free(&job.texts);
    wu_arena_free(&job.arena);
    free(plan.steps.items);
    wu_arena_free(&plan.arena);
    return is_done;
}
