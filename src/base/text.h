// Text is UTF-8 throughout. Nothing here depends on the locale.
#ifndef WU_BASE_TEXT_H
#define WU_BASE_TEXT_H

#include "base/memory.h"
#include "windup/problems.h"

#include <string.h>

// Text or bytes that grow. Zeroed, it is empty; once added to, `bytes` ends in a zero that
// `length` leaves out. Release it with free(buffer.bytes).
typedef struct {
    char *bytes;
    size_t length, capacity;
} wu_buffer;

void wu_buffer_add(wu_buffer *buffer, const void *bytes, size_t length);
WU_PRINTF(2) void wu_buffer_format(wu_buffer *buffer, const char *format, ...);
void wu_buffer_add_character(wu_buffer *buffer, uint32_t character);
// As wu_problems_print does, without the line's end.
void wu_format_problem(wu_buffer *text, const wu_problem *problem);

// NULL equals only NULL.
static inline bool wu_equal(const char *a, const char *b) {
    return a == b || (a && b && *a == *b && strcmp(a, b) == 0);
}

// These ignore the case of ASCII letters.
bool wu_equal_any_case(const char *a, const char *b);
bool wu_ends_with(const char *text, const char *end);

#define WU_NOT_UTF8 0xFFFFFFFFU

// Reads one character and moves past it. A byte that starts none gives WU_NOT_UTF8.
uint32_t wu_next_character(const char **text);
bool wu_is_utf8(const char *text);

// Finds the word that someone meant. Start with (wu_guess){.word = typed} and offer each candidate,
// which must outlive the guess.
typedef struct {
    const char *word, *best;
    int distance, offered;
    char some[200], advice[320];
} wu_guess;

void wu_guess_offer(wu_guess *guess, const char *candidate);
// `did you mean "health"?`, or else `use one of a, b, c`, or `otherwise` if nothing was offered.
const char *wu_guess_advice(wu_guess *guess, const char *otherwise);

#endif
