#include "data/cutting.h"

#include <string.h>

#define SPACE " \t\r\n"

typedef struct {
    const char *start, *value, *end; // `start` is at the key, if it has one
    bool is_among_numbers;
} part;

static const char *past_space(const char *at) {
    return at + strspn(at, SPACE);
}

static const char *past_string(const char *at) {
    for (at++; *at != '"'; at++) at += *at == '\\';
    return at + 1;
}

static const char *past_value(const char *at) {
    if (!strchr("\"[{", *at)) return at + strcspn(at, ",]}" SPACE);
    int depth = 0;
    do {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? past_string(at) : at + 1;
    } while (depth);
    return at;
}

static const char *past_character(const char *at) {
    for (at++; (*at & 0xC0) == 0x80;) at++;
    return at;
}

static const char *find_place(const char *text, wu_place place) {
    for (int line = 1; line < place.line && *text; text++) line += *text == '\n';
    for (int column = 1; column < place.column && *text; column++) text = past_character(text);
    return text;
}

// The member or item of a value that holds `sought`; it has no start if none does.
static part part_holding(const char *value, const char *sought) {
    part found = {0};
    if (*value != '[' && *value != '{') return found;
    bool has_numbers = false;
    for (const char *at = past_space(value + 1); *at != ']' && *at != '}';) {
        part next = {at, *value == '{' ? past_space(past_space(past_string(at)) + 1) : at};
        next.end = past_value(next.value);
        has_numbers |= *value == '[' && strchr("-0123456789", *at);
        if (next.start <= sought && sought < next.end) found = next;
        at = past_space(next.end);
        if (*at == ',') at = past_space(at + 1);
    }
    found.is_among_numbers = has_numbers;
    return found;
}

static void blank(char *start, const char *end) {
    for (; start < end; start++)
        if (*start != '\n') *start = ' ';
}

// It takes the comma after it along, or if it is the last, the one before.
static void blank_part(char *start, char *end) {
    if (*start == ' ') return;
    blank(start, end);
    char *comma = end + strspn(end, SPACE);
    if (*comma != ',')
        for (comma = start; strchr(SPACE, *comma);) comma--;
    if (*comma == ',') *comma = ' ';
}

// The characters after it move up, to stay in their columns, and the text after the string stays.
static void blank_character(char *at, const char *string_end, size_t size) {
    char *end = at;
    while (end < string_end && *end != '"') end += 1 + (*end == '\\');
    *at = ' ';
    memmove(at + 1, at + size, (size_t)(end + 1 - (at + size)));
    memset(end + 2 - size, ' ', size - 1);
}

bool wu_cut_from_json(const char *whole, char *cut, wu_place place) {
    const char *sought = find_place(whole, place);
    part found = {.value = past_space(whole)};
    for (part inner; (inner = part_holding(found.value, sought)).start && !inner.is_among_numbers;)
        found = inner;
    if (!found.start) return false;
    bool is_in_row = *found.value == '"' && sought > found.value && sought < found.end - 1 &&
                     *sought != ' ' &&
                     !memchr(found.value, '\\', (size_t)(sought + 1 - found.value));
    char *start = cut + (found.start - whole), *end = cut + (found.end - whole);
    if (!is_in_row) {
        blank_part(start, end);
    } else if (*start != ' ') {
        char *at = cut + (found.value - whole);
        for (const char *walk = found.value; walk < sought; walk = past_character(walk))
            at += past_character(at) - at;
        blank_character(at, end, (size_t)(past_character(at) - at));
    }
    return true;
}
