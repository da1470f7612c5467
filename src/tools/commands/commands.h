// Finding and running a game's commands. windup/commands.h tells what a step is, and
// docs/commands.md is the manual.
#ifndef WU_TOOLS_COMMANDS_COMMANDS_H
#define WU_TOOLS_COMMANDS_COMMANDS_H

#include "assets/unmade.h"
#include "tools/sprites/sprites.h"
#include "windup/commands.h"

#define WU_STEP_FAMILY "command step" // in the registry
#define WU_TOOL_SUFFIX ".tool.lua"

// The kind of file, and the stock steps. A shipped game has none of this.
void wu_add_commands(wu_registry *registry);

typedef struct {
    const char *name; // as it is given to `windup do`
    const char *help;
    const char *path; // NULL for a step that runs by itself
} wu_command_entry;

// The game's files and then the steps that need no fields, as wu_command_entry. It loads nothing.
wu_list wu_list_commands(const wu_project *project, wu_arena *arena);
// By its name or its path; NULL if there is none.
const wu_command_entry *wu_find_command(wu_list commands, const char *name);

typedef struct {
    const char *folder;
    void (*add_blocks)(wu_registry *registry); // it must call wu_add_commands
    bool force, dry_run;
    void (*progress)(const char *line);
    void (*result)(const char *line);
    // What needs the renderer, which this layer may not use.
    wu_photographer photographer;
    void (*check_shaders)(const wu_registry *registry, wu_problems *problems);
} wu_job_desc;

// Opens as much of the game as is sound, and says nothing of the rest. False only if its C is
// wrong.
bool wu_open_for_commands(wu_project *project, const wu_job_desc *desc, wu_problems *problems);
// It stops at the first step that fails.
bool wu_run_command(wu_project *project, const wu_command_entry *command, const wu_job_desc *desc,
                    wu_problems *problems);

// Warns of each file whose sources have changed since a command made it.
void wu_warn_of_stale_files(const wu_project *project, wu_problems *problems);

#endif
