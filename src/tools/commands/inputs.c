// What a task reads.
#include "tools/commands/job.h"
#include "tools/process.h"

const char *wu_job_file(wu_job *job, const char *path) {
    return wu_path_join(&job->texts, job->desc->folder, path);
}

const char *wu_job_ending(wu_job *job, const char *path, const char *old, const char *ending) {
    const char *dot = strrchr(wu_path_name(path), '.');
    size_t length = old && wu_ends_with(path, old) ? strlen(path) - strlen(old)
                    : dot                          ? (size_t)(dot - path)
                                                   : strlen(path);
    return wu_job_text(job, "%.*s%s", (int)length, path, ending);
}

const char *wu_job_path_fault(wu_job *job, const char *path) {
    const char *fault = wu_path_fault(path);
    wu_arena scratch = {0};
    const char *root = wu_root_holding(job->project->catalogue, path);
    for (; !fault && path[0]; path = wu_path_folder(&scratch, path))
        if (wu_is_link(wu_path_join(&scratch, job->desc->folder, path)) ||
            wu_is_link(wu_path_join(&scratch, root, path)))
            fault = "is reached by a link, which may lead out of the game; use a real folder";
    wu_arena_free(&scratch);
    return fault;
}

wu_paths wu_job_sources(wu_job *job, const char *source, bool (*fits)(const char *path)) {
    if (source && !wu_is_folder(wu_job_file(job, source)))
        return (wu_paths){wu_arena_copy(&job->texts, (const void *)&source, sizeof source), 1};
    const char *folder = source ? source : "";
    wu_paths files = wu_list_files(&job->texts, wu_job_file(job, folder)), found = {files.items};
    for (int i = 0; i < files.count; i++) {
        const char *path = wu_path_join(&job->texts, folder, files.items[i]);
        const char *fault = wu_path_fault(path);
        if (fits(path) && fault) wu_job_fail(job, path, "this name %s", fault);
        else if (fits(path)) found.items[found.count++] = path;
    }
    if (!found.count)
        wu_job_say(job, "%s: %s has no such files", job->step.type->name,
                   source ? source : "the game");
    return found;
}

// The hash is of what the work will see, so an edit made meanwhile still counts as a change.
void wu_job_depend(wu_job *job, const char *path) {
    if (!job->inputs || json_object_get(job->inputs, path)) return;
    json_t *outputs = json_object();
    for (int i = 0; i < job->outputs.count; i++)
        json_object_set_new(outputs, job->outputs.items[i].path, json_true());
    wu_digest digest = wu_digest_of_input(job->project->catalogue, path, outputs);
    json_object_set_new(job->inputs, path, json_string(digest.text));
    json_decref(outputs);
}

const char *wu_job_read(wu_job *job, const char *path, size_t *size) {
    const wu_output *own = wu_job_output(job, path);
    wu_bytes read = {0};
    if (!own) wu_job_depend(job, path);
    if (own) wu_read_file(&job->arena, own->staged, &read, job->problems);
    else if (wu_expect_file(job->project->catalogue, path, job->place, job->problems))
        wu_read_game_file(job->project->catalogue, &job->arena, path, &read, job->problems);
    *size = read.size;
    return read.bytes;
}

static void close_project(void *project) {
    wu_project_close(project);
}

wu_project *wu_job_open(wu_job *job) {
    wu_project *project = WU_NEW(&job->arena, wu_project, 1);
    wu_open_for_commands(project, job->desc, job->problems);
    wu_arena_defer(&job->arena, close_project, project);
    json_object_clear(wu_noted_files(project->catalogue));
    return project;
}

void wu_job_depend_on(wu_job *job, const wu_project *project) {
    const char *path;
    json_t *unused;
    json_object_foreach (wu_noted_files(project->catalogue), path, unused) wu_job_depend(job, path);
}

// Most assets need nothing of game.json, and then they neither depend on it nor suffer its errors.
const wu_asset *wu_job_load(wu_job *job, const char *path, const char *family) {
    wu_problems unheard = {0};
    wu_project *project = wu_job_open(job);
    const wu_asset *asset = wu_load(project->catalogue, path, family, job->place, &unheard);
    if (!asset) {
        project = wu_job_open(job);
        wu_project_load_settings(project, &unheard);
        wu_forget_failures(project->catalogue);
        asset = wu_load(project->catalogue, path, family, job->place, job->problems);
    }
    wu_problems_free(&unheard);
    wu_job_depend_on(job, project);
    job->loaded = project;
    return asset;
}
