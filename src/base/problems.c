#include "windup/problems.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PER_FILE = 100, MESSAGE_SIZE = 1024 };

static const char *copy_of(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(wu_alloc(size), text, size);
}

// A long name can be cut in the middle of a character, and a file can hold control characters.
static void make_printable(char *text) {
    size_t length = strlen(text);
    if (length == MESSAGE_SIZE - 1) {
        length -= 3;
        while (length && (text[length] & 0xC0) == 0x80) length--;
        memcpy(text + length, "...", 4);
    }
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ') *at = ' ';
}

static void add(wu_problems *problems, wu_problem problem, const char *format, va_list arguments) {
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    make_printable(message);
    const char *path = problem.place.path ? problem.place.path : "";
    int in_file = 0;
    for (int i = 0; i < problems->count; i++) {
        const wu_problem *old = &problems->items[i];
        if (old->warning != problem.warning || strcmp(old->place.path, path) != 0) continue;
        if (old->place.line == problem.place.line && old->place.column == problem.place.column &&
            strcmp(old->message, message) == 0)
            return;
        in_file++;
    }
    if (in_file > MOST_PER_FILE) return;
    if (in_file == MOST_PER_FILE) {
        problem.id = "too-many-problems";
        snprintf(message, sizeof message, "there are more like these; mend the first %d",
                 MOST_PER_FILE);
    }
    problem.place.path = copy_of(path);
    problem.message = copy_of(message);
    *WU_PUSH(problems) = problem;
}

bool wu_error(wu_problems *problems, wu_place place, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(problems, (wu_problem){.place = place, .id = id}, format, arguments);
    va_end(arguments);
    problems->errors++;
    return false;
}

bool wu_error_with_details(wu_problems *problems, wu_place place, const char *id,
                           const char *message, const char *details) {
    int count = problems->count;
    wu_error(problems, place, id, "%s", message);
    if (details && problems->count > count) problems->items[count].details = copy_of(details);
    return false;
}

void wu_warn(wu_problems *problems, wu_place place, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(problems, (wu_problem){.place = place, .id = id, .warning = true}, format, arguments);
    va_end(arguments);
}

void wu_format_problem(wu_buffer *text, const wu_problem *problem) {
    wu_place place = problem->place;
    wu_buffer_format(text, "%s", place.path[0] ? place.path : "windup");
    if (place.line) wu_buffer_format(text, ":%d:%d", place.line, place.column ? place.column : 1);
    wu_buffer_format(text, ": %s%s", problem->warning ? "warning: " : "", problem->message);
    if (problem->details) wu_buffer_format(text, "\n%s", problem->details);
}

void wu_problems_print(const wu_problems *problems, FILE *to) {
    for (int i = 0; i < problems->count; i++) {
        wu_buffer line = {0};
        wu_format_problem(&line, &problems->items[i]);
        fprintf(to, "%s\n", line.bytes);
        free(line.bytes);
    }
}

void wu_problems_free(wu_problems *problems) {
    for (int i = 0; i < problems->count; i++) {
        free((void *)problems->items[i].place.path);
        free((void *)problems->items[i].message);
        free((void *)problems->items[i].details);
    }
    free(problems->items);
    *problems = (wu_problems){0};
}
