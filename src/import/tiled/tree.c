#include "import/tiled/tree.h"

#include "data/kind.h"

#include <math.h>

wu_tiled_element *wu_tiled_add(wu_tiled_file *file, wu_tiled_element *parent, const char *name,
                               wu_place place) {
    if (++file->elements > WU_TILED_MOST_ELEMENTS) {
        if (file->elements == WU_TILED_MOST_ELEMENTS + 1)
            wu_error(file->problems, place, "too-large",
                     "the file has over %d objects, corners and properties; split the map",
                     WU_TILED_MOST_ELEMENTS);
        return NULL;
    }
    wu_tiled_element *element = WU_NEW(file->arena, wu_tiled_element, 1);
    *element = (wu_tiled_element){.name = name, .file = file, .place = place};
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    }
    return element;
}

int wu_tiled_brief_length(const char *text) {
    int length = (int)strnlen(text, 60);
    while (length && (text[length] & 0xC0) == 0x80) length--;
    return length;
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

// The C library's strtod follows the locale, and takes "nan" and hexadecimal.
double wu_tiled_parse_number(const char **text) {
    const char *at = *text + (**text == '-' || **text == '+');
    if (!is_digit(at[at[0] == '.'])) return NAN;
    double digits = 0, scale = 1;
    int exponent = 0, written = 0;
    for (; is_digit(*at); at++) digits = digits * 10 + (*at - '0');
    if (*at == '.')
        for (at++; is_digit(*at); at++) {
            if (digits > 1e17 || exponent < -300) continue;
            digits = digits * 10 + (*at - '0');
            exponent--;
        }
    if ((*at == 'e' || *at == 'E') && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        int sign = at[1] == '-' ? -1 : 1;
        for (at += is_digit(at[1]) ? 1 : 2; is_digit(*at); at++)
            written = (int)wu_min(written * 10 + (*at - '0'), 700);
        exponent += sign * written;
    }
    for (int64_t i = wu_abs(exponent); i > 0; i--) scale *= 10;
    if (**text == '-') digits = -digits;
    *text = at;
    return exponent < 0 ? digits / scale : digits * scale;
}

void wu_tiled_set(wu_tiled_element *element, const char *key, const char *text, wu_place place) {
    wu_arena *arena = element->file->arena;
    wu_tiled_value *value = (wu_tiled_value *)wu_tiled_find(element, key);
    if (!value) {
        value = WU_NEW(arena, wu_tiled_value, 1);
        value->next = element->values;
        element->values = value;
    }
    *value = (wu_tiled_value){key, NULL, NAN, place, value->next};
    if (!text) return;
    value->text = wu_arena_text(arena, text, strlen(text));
    text += strspn(text, " ");
    double number = wu_tiled_parse_number(&text);
    if (!text[strspn(text, " ")]) value->number = number;
}

bool wu_tiled_is_cell(double number) {
    return number >= 0 && number <= UINT32_MAX && number == floor(number);
}

bool wu_tiled_bad_cell(const wu_tiled_file *file, wu_place place) {
    return wu_error(file->problems, place, "bad-cell",
                    "this is not a tile's id; use a whole number from 0 to %u", UINT32_MAX);
}

const wu_tiled_value *wu_tiled_find(const wu_tiled_element *element, const char *key) {
    const wu_tiled_value *value = element ? element->values : NULL;
    while (value && !wu_equal(value->key, key)) value = value->next;
    return value;
}

static const wu_tiled_element *first_named(const wu_tiled_element *element, const char *name) {
    while (element && !wu_equal(element->name, name)) element = element->next;
    return element;
}

const wu_tiled_element *wu_tiled_child(const wu_tiled_element *element, const char *name) {
    return element ? first_named(element->first, name) : NULL;
}

const wu_tiled_element *wu_tiled_sibling(const wu_tiled_element *element) {
    return first_named(element->next, element->name);
}

int wu_tiled_count(const wu_tiled_element *element, const char *name) {
    int count = 0;
    WU_TILED_EACH (child, element, name) count++;
    return count;
}

wu_place wu_tiled_place(const wu_tiled_element *element, const char *key) {
    const wu_tiled_value *value = wu_tiled_find(element, key);
    return value ? value->place : element->place;
}

bool wu_tiled_require(const wu_tiled_element *element, const char *key) {
    return wu_tiled_find(element, key) ||
           wu_error(element->file->problems, element->place, "missing-key",
                    "this %s has no \"%s\"; add it, or save the file again from Tiled",
                    element->name, key);
}

static void report(const wu_tiled_element *element, const wu_tiled_value *value, const char *id,
                   const char *advice) {
    if (value->text)
        wu_error(element->file->problems, value->place, id, "\"%s\" cannot be \"%.*s\"; %s",
                 value->key, WU_TILED_BRIEF(value->text), advice);
    else
        wu_error(element->file->problems, value->place, "wrong-type",
                 "\"%s\" cannot be a list or an object; %s", value->key, advice);
}

const char *wu_tiled_text(const wu_tiled_element *element, const char *key, const char *otherwise) {
    const wu_tiled_value *value = wu_tiled_find(element, key);
    if (value && !value->text) report(element, value, "wrong-type", "use text in quotes");
    return value && value->text ? value->text : otherwise;
}

static double read_number(const wu_tiled_element *element, const char *key, double otherwise,
                          double least, double most, bool whole) {
    const wu_tiled_value *value = wu_tiled_find(element, key);
    if (!value) return otherwise;
    bool right_sort = whole ? value->number == floor(value->number) : !isnan(value->number);
    if (right_sort && value->number >= least && value->number <= most) return value->number;
    char advice[96];
    snprintf(advice, sizeof advice, "use a %snumber from %.0f to %.0f", whole ? "whole " : "",
             least, most);
    report(element, value, right_sort ? "out-of-range" : "wrong-type", advice);
    return otherwise;
}

double wu_tiled_number(const wu_tiled_element *element, const char *key, double otherwise,
                       double least, double most) {
    return read_number(element, key, otherwise, least, most, false);
}

int wu_tiled_whole(const wu_tiled_element *element, const char *key, int otherwise, int least,
                   int most) {
    return (int)read_number(element, key, otherwise, least, most, true);
}

bool wu_tiled_flag(const wu_tiled_element *element, const char *key, bool otherwise) {
    const wu_tiled_value *value = wu_tiled_find(element, key);
    if (!value) return otherwise;
    if (value->number == 1 || wu_equal_any_case(value->text, "true")) return true;
    if (value->number == 0 || wu_equal_any_case(value->text, "false")) return false;
    report(element, value, "wrong-type", "use true or false, or 1 or 0");
    return otherwise;
}

wu_color wu_tiled_color(const wu_tiled_element *element, const char *key, wu_color otherwise) {
    const char *text = wu_tiled_text(element, key, "");
    if (!text[0]) return otherwise;
    text += text[0] == '#';
    size_t length = strlen(text);
    char marked[16];
    snprintf(marked, sizeof marked, "#%.8s", text);
    wu_color read;
    // Tiled puts alpha first.
    if (length == 8 && wu_parse_color(marked, &read))
        return (wu_color){read.g, read.b, read.a, read.r};
    if ((length == 3 || length == 6) && wu_parse_color(marked, &read)) return read;
    report(element, wu_tiled_find(element, key), "wrong-type", "use #rrggbb or #aarrggbb");
    return otherwise;
}

int wu_tiled_choice(const wu_tiled_element *element, const char *key, const char *const *choices) {
    wu_guess guess = {.word = wu_tiled_text(element, key, "")};
    if (!guess.word[0]) return 0;
    for (int i = 0; choices[i]; i++)
        if (wu_equal(guess.word, choices[i])) return i;
    for (int i = 0; choices[i]; i++)
        if (choices[i][0]) wu_guess_offer(&guess, choices[i]);
    report(element, wu_tiled_find(element, key), "unknown-word", wu_guess_advice(&guess, ""));
    return 0;
}
