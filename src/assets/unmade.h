// For data that names a modeller's file, or one that a command has yet to make: which command to
// run. Nothing here runs one.
#ifndef WU_ASSETS_UNMADE_H
#define WU_ASSETS_UNMADE_H

#include "assets/catalogue.h"

#define WU_COMMAND_SUFFIX ".command.json"

// A .blend, FBX, OBJ or Collada file.
bool wu_needs_blender(const char *path);

wu_paths wu_command_files(const wu_catalogue *catalogue, wu_arena *arena);
// "build" for tools/build.command.json; or its path, if another of `files` is so named too.
const char *wu_command_name(wu_arena *arena, wu_paths files, const char *path);

typedef struct {
    const char *command; // NULL if there is none
    const char *to;      // the step's own "to", or NULL
} wu_maker;

// The first command with a step that has this path as this field.
wu_maker wu_command_naming(const wu_catalogue *catalogue, wu_arena *arena, const char *field,
                           const char *path);

// Each adds an error if it knows what to run, and returns whether it did. The first is for a file
// that is there but is no asset, and the second for one that is not there.
bool wu_report_unconverted(const wu_catalogue *catalogue, const char *path, wu_place from,
                           wu_problems *problems);
bool wu_report_unmade(const wu_catalogue *catalogue, const char *path, wu_place from,
                      wu_problems *problems);

#endif
