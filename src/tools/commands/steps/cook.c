// What `windup cook` does, as a step that is skipped while no file of the game has changed.
#include "tools/cook/cook.h"
#include "tools/commands/job.h"

typedef struct {
    wu_name to;
} cooking;

static bool cook(wu_job *job, const void *data) {
    const char *staged = wu_job_stage(job, ((const cooking *)data)->to, false);
    if (!staged) return false;
    wu_job_depend(job, WU_WHOLE_GAME);
    return wu_cook(job->desc->folder, staged, job->desc->add_blocks, job->problems);
}

static bool run_cook(wu_job *job, const void *data) {
    const char *to = ((const cooking *)data)->to;
    if (!to) return wu_job_fail(job, NULL, "the archive has no name; give a \"to\"");
    return wu_do_task(job, &(wu_task){wu_job_text(job, "cook %s", to), cook, data, to, WU_VERSION});
}

static const wu_field cooking_fields[] = {
    WU_FIELD_OF(cooking, to, &wu_path_type, .initial = "\"build/game.windup\"",
                .help = "The archive."),
};

const wu_step wu_cook_step = {{WU_STRUCT("cook", cooking, cooking_fields),
                               .help = "Checks the game, and puts it all in one archive."},
                              run_cook};
