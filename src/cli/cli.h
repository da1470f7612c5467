// The `windup` program: one file for each command, and what they share.
#ifndef WU_CLI_CLI_H
#define WU_CLI_CLI_H

#include "play/project.h"
#include "tools/references/references.h"
#include "world/draw_list.h"

enum { EXIT_DONE, EXIT_PROBLEMS, EXIT_USAGE };
enum { MOST_OPTIONS = 24 }; // with the empty one that ends a list

typedef struct {
    const char *name;  // "--ticks"
    const char *value; // what follows it, "N"; NULL for a switch
    const char *help;
    const char *writes; // if it names a file to write: that file's usual ending
} cli_option;

typedef struct cli_call cli_call;

typedef struct {
    const char *name, *operand, *summary, *details;
    cli_option options[MOST_OPTIONS];
    // Returns the exit status. What it leaves in `problems` is printed afterwards.
    int (*run)(cli_call *call);
    const char *second_operand, *third_operand; // if it takes them; a third makes both needed
} cli_command;

struct cli_call {
    const cli_command *command;
    void (*add_blocks)(wu_registry *registry);
    const char *operand, *second_operand, *third_operand;
    wu_paths values[MOST_OPTIONS]; // by option, as often as it was given
    wu_problems problems;
    wu_arena arena;
};

extern const cli_command cli_describe_command, cli_new_command, cli_run_command, cli_test_command,
    cli_check_command, cli_info_command, cli_view_command, cli_stock_command, cli_do_command,
    cli_cook_command, cli_edit_command;

// NULL if the option was not given. A switch that was given has some text.
const char *cli_text(const cli_call *call, const char *option);
// For an option that may be repeated.
wu_paths cli_texts(const cli_call *call, const char *option);
// Leaves `number` alone if the option was not given. False after a message.
bool cli_whole_number(const cli_call *call, const char *option, uint64_t most, uint64_t *number);
// Passes --quality on, if it was given. False if it names no preset.
bool cli_insist_on_quality(const cli_call *call, wu_display *display);
// Says what is wrong with the command line. Returns EXIT_USAGE.
WU_PRINTF(2) int cli_misuse(const cli_command *command, const char *format, ...);

// False, after an error, if an option would write over a file of another sort.
bool cli_outputs_are_safe(cli_call *call);

// Prints the problems so far, and forgets them.
void cli_report(cli_call *call);
// Prints what the world's scripts have printed, and adds their errors to the call's problems.
void cli_take_notes(cli_call *call, wu_world *world);
// A file's name need not be UTF-8, but JSON must be.
json_t *cli_json_text(const char *text);
// To standard output if `path` is NULL. It frees `json`.
bool cli_write_json(cli_call *call, const char *path, json_t *json, int open_levels);
bool cli_write_picture(cli_call *call, const char *path, const wu_draw_list *list);

extern const cli_command cli_refs_command, cli_mv_command;
// Those of the operand and of each --with, which last as long as the call. NULL after an error.
wu_references *cli_find_references(cli_call *call, int *count);

extern const cli_command cli_migrate_command;

// What `windup describe` does.
bool cli_describe(cli_call *call, const char *folder);

// Opens the game that the operand lies in, or else its folder, and gives its path from there; or
// NULL. Close the project even then.
const char *cli_open_project_of(cli_call *call, wu_project *project, bool *in_game);
// Loads the operand as an asset of the game that it lies in, or else on its own. Close the project
// even if this fails.
const wu_asset *cli_load_asset(cli_call *call, wu_project *project);

#endif
