// Errors are values. Whatever can fail takes a `wu_problems`, adds what is wrong and where, and
// returns false or NULL. The library never prints. A zeroed `wu_problems` is ready to use.
#ifndef WINDUP_PROBLEMS_H
#define WINDUP_PROBLEMS_H

#include "windup/basics.h"

#include <stdio.h>

// Lines and columns count characters from 1. Line 0 stands for the whole file.
typedef struct {
    const char *path;
    int line, column;
} wu_place;

typedef struct {
    wu_place place;
    const char *id;      // the kind of problem, for tests and tools: "unknown-key"
    const char *message; // "what is wrong; what to do"
    bool warning;
    const char *details; // more lines, such as a traceback; or NULL
} wu_problem;

typedef struct {
    wu_problem *items;
    int count, capacity;
    int errors; // also counts repeats, and those left out of a file that has too many
} wu_problems;

// `id` must be a literal; the rest is copied. wu_error returns false, so that it can be returned.
WU_PRINTF(4)
bool wu_error(wu_problems *problems, wu_place place, const char *id, const char *format, ...);
WU_PRINTF(4)
void wu_warn(wu_problems *problems, wu_place place, const char *id, const char *format, ...);

bool wu_error_with_details(wu_problems *problems, wu_place place, const char *id,
                           const char *message, const char *details);

// Writes each as `path:line:column: message`, with its details below.
void wu_problems_print(const wu_problems *problems, FILE *to);

// Leaves the list empty and ready for more.
void wu_problems_free(wu_problems *problems);

#endif
