// Reads what a driver says of a shader that it refuses. Each maker has a format of its own.
#ifndef WU_RENDER_SHADER_LOG_H
#define WU_RENDER_SHADER_LOG_H

#include "windup/problems.h"

typedef struct {
    const char *file;
    int lines_before; // of the engine's own, which the driver counted too
    bool as_warnings;
    const char *advice; // follows each message
} wu_shader_log;

// Adds a problem for each error in the text, and one if it can make out none.
void wu_report_shader_log(const wu_shader_log *log, const char *text, wu_problems *problems);

#endif
