// Whether a task has to run, and what it says as it does.
#include "base/hash.h"
#include "tools/commands/job.h"

#define FORMATTED(arena, text)                                                                     \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *const text = wu_arena_vformat(arena, format, arguments);                           \
    va_end(arguments)

const char *wu_job_text(wu_job *job, const char *format, ...) {
    FORMATTED(&job->texts, text);
    return text;
}

void wu_job_say(wu_job *job, const char *format, ...) {
    wu_arena scratch = {0};
    FORMATTED(&scratch, line);
    if (job->desc->progress)
        job->desc->progress(wu_arena_format(&scratch, "[%d/%d] %s", job->number, job->count, line));
    wu_arena_free(&scratch);
}

void wu_job_result(wu_job *job, const char *format, ...) {
    FORMATTED(&job->texts, line);
    if (job->desc->result) job->desc->result(line);
}

bool wu_job_fail(wu_job *job, const char *path, const char *format, ...) {
    FORMATTED(&job->texts, message);
    wu_place place = job->place;
    if (path) place = (wu_place){wu_file_of(job->project->catalogue, &job->texts, path)};
    return wu_error(job->problems, place, "failed-step", "%s", message);
}

static wu_digest recipe_of(wu_job *job, const wu_task *task) {
    uint64_t hash = task->recipe ? wu_hash_text(task->recipe)
                                 : wu_hash(&job->project->registry, job->step.type, job->step.data);
    return wu_digest_of(wu_hash_mix(wu_hash_text(job->step.type->name), hash));
}

static bool covers(const char *input, const char *path) {
    const char *name = wu_path_name(input);
    if (name[0] != '*') return wu_equal(input, path);
    return wu_equal(input, WU_WHOLE_GAME) ||
           (!strncmp(input, path, (size_t)(name - input)) && wu_ends_with(path, name + 1));
}

static const char *awaited_input(wu_job *job, json_t *record) {
    const char *path, *input;
    json_t *unused;
    json_object_foreach (job->awaited, path, unused)
        json_object_foreach (json_object_get(record, "read"), input, unused)
            if (covers(input, path)) return path;
    return NULL;
}

// NULL if it is up to date.
static const char *reason_to_run(wu_job *job, json_t *record, wu_digest recipe) {
    if (!record) return "";
    if (job->desc->force) return " (forced)";
    if (!wu_equal(json_string_value(json_object_get(record, "recipe")), recipe.text))
        return " (its settings have changed)";
    const char *path = awaited_input(job, record);
    if (path) return wu_job_text(job, " (if %s changes)", path);
    path = wu_changed_input(job->project->catalogue, record, true);
    if (path)
        return wu_job_text(job, " (%s has changed)",
                           wu_equal(path, WU_WHOLE_GAME) ? "the game" : path);
    json_t *digest;
    json_object_foreach (json_object_get(record, "wrote"), path, digest) {
        wu_digest now = wu_digest_of_file(wu_job_file(job, path));
        if (!now.text[0]) return wu_job_text(job, " (%s is missing)", path);
        if (wu_equal(now.text, json_string_value(digest))) continue;
        if (wu_was_made(job->ledger, now)) return wu_job_text(job, " (%s is another's)", path);
        wu_warn(job->problems, (wu_place){wu_job_file(job, path)}, "edited-file",
                "was edited after a command made it, and is left so; --force makes it anew");
    }
    return NULL;
}

static void await_outputs(wu_job *job, const wu_task *task, json_t *record) {
    if (task->output) json_object_set_new(job->awaited, task->output, json_true());
    if (record) json_object_update(job->awaited, json_object_get(record, "wrote"));
}

static bool make(wu_job *job, const wu_task *task, wu_digest recipe) {
    int errors = job->problems->errors;
    job->inputs = json_object();
    bool is_made = task->make(job, task->data) && job->problems->errors == errors &&
                   wu_commit_task(job, task, recipe);
    json_decref(job->inputs);
    job->inputs = NULL;
    job->outputs.count = 0;
    return is_made;
}

bool wu_do_task(wu_job *job, const wu_task *task) {
    json_t *record = json_object_get(json_object_get(job->ledger, "tasks"), task->title);
    json_object_set_new(job->titles, task->title, json_true());
    wu_digest recipe = recipe_of(job, task);
    const char *reason = reason_to_run(job, record, recipe);
    bool is_well = !reason || !task->output || wu_may_replace(job, task, task->output);
    if (!reason) {
        wu_job_say(job, "%s: up to date", task->title);
        job->fresh++;
    } else if (is_well && job->desc->dry_run) {
        wu_job_result(job, "Would %s%s", task->title, reason);
        await_outputs(job, task, record);
    } else if (is_well) {
        wu_job_say(job, "%s%s", task->title, reason);
        is_well = make(job, task, recipe);
    }
    job->made += reason && is_well;
    wu_arena_free(&job->arena);
    return is_well;
}
