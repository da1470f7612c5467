// A command is a list of offline steps in a *.command.json, which make files of a game from its
// other files. A step is a described type, as an action is, and a game's C may add its own:
//
//     typedef struct { wu_name source, to; } copying;
//     static const wu_field copying_fields[] = {
//         WU_FIELD_OF(copying, source, &wu_path_type, .required = true, .help = "What is copied."),
//         WU_FIELD_OF(copying, to, &wu_path_type, .required = true, .help = "The copy."),
//     };
//     static bool make_copy(wu_job *job, const void *data) {
//         const copying *step = data;
//         size_t size;
//         const char *bytes = wu_job_read(job, step->source, &size);
//         return bytes && wu_job_write(job, step->to, bytes, size);
//     }
//     static bool run_copy(wu_job *job, const void *data) {
//         const char *title = wu_job_text(job, "copy to %s", ((const copying *)data)->to);
//         return wu_do_task(job, &(wu_task){title, make_copy, data});
//     }
//     static const wu_step copy_step = {
//         {WU_STRUCT("copy", copying, copying_fields), .help = "Copies a file."}, run_copy};
//
// What a task reads and writes through its job is recorded. From that follow skipping it while it
// is up to date, --dry-run, and the refusal to write over what somebody has made by hand.
#ifndef WINDUP_COMMANDS_H
#define WINDUP_COMMANDS_H

#include "windup/types.h"

typedef struct wu_job wu_job;

// `run` is called in a dry run too, so it leaves all work to tasks. False stops the command.
typedef struct {
    wu_type type;
    bool (*run)(wu_job *job, const void *data);
} wu_step;

// It is not copied.
void wu_add_step(wu_registry *registry, const wu_step *step);

// For a `wu_name`: a path within the game, which need not be there until the step runs.
extern const wu_type wu_path_type;

typedef struct {
    const char *title; // "convert a.blend to a.glb"; it tells this task from all others
    bool (*make)(wu_job *job, const void *data);
    const void *data;
    // The rest is optional.
    const char *output; // its main one, so that a refusal to write there comes before the work
    const char *recipe; // all that the result depends on but files; else it is the step's fields
    bool adopts; // outputs that are on no record are probably its own: it sets them aside and goes
                 // on
} wu_task;

// Makes it unless it is up to date. Its files are written only if it succeeds, and one that writes
// none runs every time.
bool wu_do_task(wu_job *job, const wu_task *task);

// These report what goes wrong. What they give lasts until the end of the task.
const char *wu_job_read(wu_job *job, const char *path, size_t *size); // followed by a zero
const wu_asset *wu_job_load(wu_job *job, const char *path, const char *family);
bool wu_job_write(wu_job *job, const char *path, const void *bytes, size_t size);

// A text that lasts until the end of the step.
WU_PRINTF(2) const char *wu_job_text(wu_job *job, const char *format, ...);
// A line of progress.
WU_PRINTF(2) void wu_job_say(wu_job *job, const char *format, ...);
// An error in a file, or with NULL in the step. It returns false.
WU_PRINTF(3) bool wu_job_fail(wu_job *job, const char *path, const char *format, ...);

#endif
