// The log, and a line to type commands in. Neither knows what a command means.
#ifndef WU_PLAY_DEBUG_CONSOLE_H
#define WU_PLAY_DEBUG_CONSOLE_H

#include "base/text.h"

enum { WU_LOG_LINES = 256, WU_COMMAND_SIZE = 512 };

typedef enum {
    WU_LOG_PRINTED, // by a script
    WU_LOG_NEWS,
    WU_LOG_WARNING,
    WU_LOG_ERROR,
    WU_LOG_COMMAND,
    WU_LOG_SORTS
} wu_log_sort;

typedef struct {
    wu_log_sort sort;
    char *text;
} wu_log_line;

// Zeroed, it is empty. It keeps the latest lines.
typedef struct {
    wu_log_line lines[WU_LOG_LINES];
    int64_t count;                         // of all that there have been
    void (*echo)(const wu_log_line *line); // optional: is told of each
} wu_log;

// One line for each of the text's.
void wu_log_add(wu_log *log, wu_log_sort sort, const char *text);
// 0 is the latest. NULL beyond the oldest.
const wu_log_line *wu_log_latest(const wu_log *log, int age);
void wu_log_free(wu_log *log);

// Zeroed, it is closed and empty.
typedef struct {
    bool open;
    char line[WU_COMMAND_SIZE];
    size_t caret;             // in bytes
    WU_ARRAY(char *) history; // oldest first
    int recalled;             // how far back in it the line is from
} wu_console;

void wu_console_type(wu_console *console, const char *utf8);
// Edits the line. For Enter it returns the command, which is good until the console is freed.
const char *wu_console_key(wu_console *console, int key);
void wu_console_free(wu_console *console);

#endif
