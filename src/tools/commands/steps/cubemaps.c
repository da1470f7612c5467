// Traces each *.cubemap.json to the picture beside it.
#include "tools/cubemaps.h"
#include "tools/commands/job.h"

typedef struct {
    wu_name source;
} tracing;

typedef struct {
    const wu_cubemap_file *file;
    const char *picture;
} cubemap_task;

static bool is_cubemap(const char *path) {
    return wu_ends_with(path, ".cubemap.json");
}

static bool trace(wu_job *job, const void *data) {
    const cubemap_task *task = data;
    wu_image cross = wu_trace_cubemap(&job->arena, task->file);
    return wu_job_write_picture(job, task->picture, &cross);
}

// The picture carries a stamp of its description, so it is known to be fresh even with no record.
static bool trace_if_stale(wu_job *job, const char *path) {
    const char *title = wu_job_text(job, "trace %s", path);
    // An earlier step may be about to write the file.
    if (job->desc->dry_run && job->made &&
        (json_object_get(job->awaited, path) || !wu_has_file(job->project->catalogue, path)))
        return wu_do_task(job, &(wu_task){title, trace});
    const wu_asset *asset = wu_job_load(job, path, "cubemap");
    if (!asset) return false;
    cubemap_task task = {asset->data, wu_job_ending(job, path, NULL, ".png")};
    if (task.file->tracing != WU_TRACED || job->desc->force)
        return wu_do_task(job, &(wu_task){title, trace, &task, task.picture,
                                          wu_digest_of(task.file->stamp).text, .adopts = true});
    wu_job_say(job, "%s: up to date", title);
    job->fresh++;
    return true;
}

static bool run_cubemaps(wu_job *job, const void *data) {
    wu_paths sources = wu_job_sources(job, ((const tracing *)data)->source, is_cubemap);
    bool is_well = true;
    for (int i = 0; i < sources.count; i++) is_well &= trace_if_stale(job, sources.items[i]);
    return is_well;
}

static const wu_field tracing_fields[] = {
    WU_FIELD_OF(tracing, source, &wu_path_type,
                .help = "A file, or a folder of them. Without it, all in the game."),
};

const wu_step wu_cubemaps_step = {{WU_STRUCT("cubemaps", tracing, tracing_fields),
                                   .help = "Ray-traces each .cubemap.json to a PNG beside it."},
                                  run_cubemaps};
