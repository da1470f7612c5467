#include "base/text.h"

#include <stdio.h>

static char *make_room(wu_buffer *buffer, size_t more) {
    if (!buffer->bytes || buffer->capacity - buffer->length <= more) {
        buffer->capacity = (buffer->length + more) * 2 + 64;
        buffer->bytes = wu_realloc(buffer->bytes, buffer->capacity);
    }
    return buffer->bytes + buffer->length;
}

void wu_buffer_add(wu_buffer *buffer, const void *bytes, size_t length) {
    char *end = make_room(buffer, length);
    if (length) memcpy(end, bytes, length);
    end[length] = 0;
    buffer->length += length;
}

void wu_buffer_format(wu_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)wu_max(vsnprintf(NULL, 0, format, arguments), 0);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(make_room(buffer, length), length + 1, format, arguments);
    va_end(arguments);
    buffer->length += length;
}

void wu_buffer_add_character(wu_buffer *buffer, uint32_t character) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    uint8_t bytes[4] = {(uint8_t)(leads[more] | character >> (6 * more))};
    for (int i = 1; i <= more; i++)
        bytes[i] = (uint8_t)(0x80 | (character >> (6 * (more - i)) & 63));
    wu_buffer_add(buffer, bytes, (size_t)more + 1);
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool wu_equal_any_case(const char *a, const char *b) {
    if (!a || !b) return a == b;
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return *a == *b;
}

bool wu_ends_with(const char *text, const char *end) {
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && wu_equal_any_case(text + length - end_length, end);
}

uint32_t wu_next_character(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) return WU_NOT_UTF8;
    int more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return WU_NOT_UTF8;
        character = character << 6 | (bytes[i] & 63U);
    }
    if (character < least[more] || character > 0x10FFFF || (character & ~0x7FFU) == 0xD800)
        return WU_NOT_UTF8;
    *text += more;
    return character;
}

enum { LONGEST_WORD = 127 };

// Edits between two words, where swapping two neighbours is one edit and letter case is none.
static int edit_distance(const char *a, const char *b) {
    int a_length = (int)strlen(a), b_length = (int)strlen(b);
    if (a_length > LONGEST_WORD || b_length > LONGEST_WORD) return LONGEST_WORD;
    int rows[3][LONGEST_WORD + 1] = {0};
    for (int j = 0; j <= b_length; j++) rows[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int64_t best = wu_min(wu_min(above[j], row[j - 1]) + 1,
                                  above[j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = wu_min(best, two_above[j - 2] + 1);
            row[j] = (int)best;
        }
    }
    return rows[a_length % 3][b_length];
}

void wu_guess_offer(wu_guess *guess, const char *candidate) {
    size_t used = strlen(guess->some);
    if (!wu_ends_with(guess->some, "...")) {
        bool fits = used + strlen(candidate) + 8 < sizeof guess->some;
        snprintf(guess->some + used, sizeof guess->some - used, "%s%s", used ? ", " : "",
                 fits ? candidate : "...");
    }
    guess->offered++;
    int distance = edit_distance(guess->word, candidate);
    int allowed = (int)wu_clamp((int64_t)strlen(guess->word) / 3, 1, 4);
    if (distance > allowed || (guess->best && distance >= guess->distance)) return;
    guess->best = candidate;
    guess->distance = distance;
}

const char *wu_guess_advice(wu_guess *guess, const char *otherwise) {
    if (guess->best)
        snprintf(guess->advice, sizeof guess->advice, "did you mean \"%s\"?", guess->best);
    else if (guess->offered)
        snprintf(guess->advice, sizeof guess->advice, "use %s%s",
                 guess->offered > 1 ? "one of " : "", guess->some);
    else return otherwise;
    return guess->advice;
}

bool wu_is_utf8(const char *text) {
    while (*text)
        if (wu_next_character(&text) == WU_NOT_UTF8) return false;
    return true;
}
