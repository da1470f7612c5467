#include "render/shader_log.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ERRORS = 8, LONGEST_LINE = 400 };

static bool take(const char **text, const char *start) {
    bool found = strncmp(*text, start, strlen(start)) == 0;
    if (found) *text += strlen(start);
    return found;
}

static bool take_number(const char **text, int *number) {
    if (**text < '0' || **text > '9') return false;
    char *end;
    *number = (int)wu_min(strtol(*text, &end, 10), INT32_MAX);
    *text = end;
    return true;
}

// Mesa:                 0:12(5): error: ...
// NVIDIA:               0(12) : error C1008: ...
// AMD, Apple and ANGLE: ERROR: 0:12: ...
// Gives the message, or NULL for a line that is no error with a place.
static const char *parse(const char *text, wu_place *place) {
    bool said_error = take(&text, "ERROR: ");
    int part;
    if (!take_number(&text, &part) || !(take(&text, ":") || take(&text, "(")) ||
        !take_number(&text, &place->line))
        return NULL;
    if (take(&text, "(")) take_number(&text, &place->column);
    text += strspn(text, "): ");
    if (said_error) return text;
    const char *colon = strchr(text, ':'), *error = strstr(text, "error");
    return colon && error && error < colon ? colon + 1 + strspn(colon + 1, " ") : NULL;
}

static void report(const wu_shader_log *log, wu_place place, const char *message,
                   wu_problems *problems) {
    if (log->as_warnings) wu_warn(problems, place, "bad-shader", "%s; %s", message, log->advice);
    else wu_error(problems, place, "bad-shader", "%s; %s", message, log->advice);
}

void wu_report_shader_log(const wu_shader_log *log, const char *text, wu_problems *problems) {
    char line[LONGEST_LINE], first[LONGEST_LINE] = "";
    int found = 0, last_line = -1;
    for (text += strspn(text, "\r\n"); *text && found < MOST_ERRORS; text += strspn(text, "\r\n")) {
        size_t length = strcspn(text, "\r\n");
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        text += length;
        if (!first[0] || (!strstr(first, "error") && strstr(line, "error")))
            memcpy(first, line, sizeof first);
        wu_place place = {log->file, 0, 1};
        const char *message = parse(line, &place);
        // Further errors in one line follow from the first.
        if (!message || place.line == last_line) continue;
        last_line = place.line;
        char *list = strstr(line, "; candidates are");
        if (list) *list = 0;
        // The game knows the noise functions without the prefix that they are compiled with.
        char *prefix = strstr(line, "`wu_");
        if (prefix) memmove(prefix + 1, prefix + 4, strlen(prefix + 4) + 1);
        place.line = (int)wu_max(place.line - log->lines_before, 0);
        place.column = place.line ? (int)wu_max(place.column, 1) : 0;
        report(log, place, message, problems);
        found++;
    }
    if (!found)
        report(log, (wu_place){.path = log->file}, first[0] ? first : "the driver refuses it",
               problems);
}
