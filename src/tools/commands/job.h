// A running command, as the stock steps and the runner's own files see it.
#ifndef WU_TOOLS_COMMANDS_JOB_H
#define WU_TOOLS_COMMANDS_JOB_H

#include "tools/commands/commands.h"
#include "tools/commands/ledger.h"

#define WU_WORK_FOLDER ".windup/making"

// A *.command.json.
typedef struct {
    wu_name help;
    wu_list steps;          // wu_variant
    const wu_place *places; // by step
} wu_command;

// The command that a step runs, or NULL for any other sort of step.
const wu_asset *wu_inner_command(wu_variant step);

// A file of a task waits in the work folder until the task has succeeded.
typedef struct {
    const char *path, *staged;
    bool is_edit; // of one of the user's files, which stays theirs
} wu_output;

struct wu_job {
    const wu_job_desc *desc;
    wu_project *project; // which holds the commands; use its catalogue only to reach files
    wu_problems *problems;
    json_t *ledger;
    json_t *awaited; // in a dry run, its keys are the files that would have been written
    json_t *titles;  // its keys are those of the tasks so far
    int made, fresh, work_files;

    // Of the step.
    wu_variant step;
    const char *command;
    wu_place place;
    int number, count;
    wu_arena texts;

    // Of the task.
    json_t *inputs;
    wu_project *loaded; // in which wu_job_load last loaded an asset
    WU_ARRAY(wu_output) outputs;
    wu_arena arena;
};

// Why a step may not name this path, or NULL if it may. It must have been tidied by wu_path_join.
const char *wu_path_fault(const char *path);
// For a step's `check`: an error if that path is given, and ends otherwise.
void wu_expect_ending(wu_reader *reader, const wu_node *step, const char *key, const char *ending);
// As wu_path_fault, with links on the way to it too.
const char *wu_job_path_fault(wu_job *job, const char *path);
// In the game's own folder, from the current one.
const char *wu_job_file(wu_job *job, const char *path);
// `path` with its ending replaced: that which is given, or else all from its last dot.
const char *wu_job_ending(wu_job *job, const char *path, const char *old, const char *ending);

// That file; or all that fit in that folder, or with NULL in the game's own folder.
wu_paths wu_job_sources(wu_job *job, const char *source, bool (*fits)(const char *path));
// Makes the task depend on a file as it is now, or on whatever else ledger.h allows.
void wu_job_depend(wu_job *job, const char *path);
// The game as it is now, for this task. wu_job_depend_on notes all the files that it has read.
wu_project *wu_job_open(wu_job *job);
void wu_job_depend_on(wu_job *job, const wu_project *project);

// A new name in the work folder.
const char *wu_job_work_file(wu_job *job, const char *ending);
// The file in which an output is to be put; NULL after an error.
const char *wu_job_stage(wu_job *job, const char *path, bool is_edit);
// NULL unless the task has written there.
const wu_output *wu_job_output(const wu_job *job, const char *path);
bool wu_job_write_picture(wu_job *job, const char *path, const wu_image *picture);
// It frees the JSON.
bool wu_job_write_json(wu_job *job, const char *path, json_t *json, int open_levels);

// False, with an error, if that would lose somebody's work.
bool wu_may_replace(wu_job *job, const wu_task *task, const char *path);
// Moves the outputs into the game, and enters the task in the ledger.
bool wu_commit_task(wu_job *job, const wu_task *task, wu_digest recipe);
WU_PRINTF(2) void wu_job_result(wu_job *job, const char *format, ...);

extern const wu_step wu_convert_step, wu_split_step, wu_merge_step, wu_cubemaps_step,
    wu_sprites_step, wu_music_step, wu_script_step, wu_check_step, wu_cook_step;

#endif
