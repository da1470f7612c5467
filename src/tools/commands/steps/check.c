// What `windup check` does, as a step that stops a playlist at an error.
#include "tools/check.h"
#include "tools/commands/job.h"

typedef struct {
    bool strict;
} checking;

static bool check(wu_job *job, const void *data) {
    const wu_job_desc *desc = job->desc;
    wu_project project;
    wu_problems found = {0};
    if (wu_project_open(&project, desc->folder, desc->add_blocks, &found)) {
        wu_check(&project, &found);
        if (desc->check_shaders) desc->check_shaders(&project.registry, &found);
    }
    wu_project_close(&project);
    for (int i = 0; i < found.count; i++) {
        const wu_problem *each = &found.items[i];
        if (each->warning && !((const checking *)data)->strict)
            wu_warn(job->problems, each->place, each->id, "%s", each->message);
        else
            wu_error_with_details(job->problems, each->place, each->id, each->message,
                                  each->details);
    }
    bool is_sound = !found.errors;
    wu_problems_free(&found);
    return is_sound;
}

static bool run_check(wu_job *job, const void *data) {
    return wu_do_task(job, &(wu_task){"check the game", check, data});
}

static const wu_field checking_fields[] = {
    WU_FIELD(checking, strict, .help = "A warning fails it too."),
};

const wu_step wu_check_step = {{WU_STRUCT("check", checking, checking_fields),
                                .help = "Reports every problem in the game's data."},
                               run_check};
