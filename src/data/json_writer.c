// Jansson's own writer gives 0.1 as 0.10000000000000001, and opens either every list or none.
#include "data/document.h"

#include <math.h>
#include <stdlib.h>

json_t *wu_json_number(double number) {
    if (!isfinite(number)) return json_null();
    return number == trunc(number) && fabs(number) < 9e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static void write_real(wu_buffer *buffer, double number) {
    char text[40];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    char *comma = strchr(text, ','); // the program that links us may have set a locale
    if (comma) *comma = '.';
    wu_buffer_format(buffer, "%s", text);
}

static int add_piece(const char *bytes, size_t size, void *buffer) {
    wu_buffer_add(buffer, bytes, size);
    return 0;
}

static void write_plain(wu_buffer *buffer, const json_t *json) {
    if (json_is_real(json)) write_real(buffer, json_real_value(json));
    else json_dump_callback(json ? json : json_null(), add_piece, buffer, JSON_ENCODE_ANY);
}

static void write_value(wu_buffer *buffer, json_t *json, int level, int open_levels) {
    size_t count = json_object_size(json) + json_array_size(json);
    if (!count) {
        write_plain(buffer, json);
        return;
    }
    bool open = level < open_levels && !json_is_number(json_array_get(json, 0));
    void *member = json_object_iter(json);
    wu_buffer_add(buffer, member ? "{" : "[", 1);
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(json, member)) {
        if (open) wu_buffer_format(buffer, "%s\n%*s", i ? "," : "", level * 2 + 2, "");
        else if (i) wu_buffer_add(buffer, ", ", 2);
        if (member) {
            json_t *key = json_string(json_object_iter_key(member));
            write_plain(buffer, key);
            json_decref(key);
            wu_buffer_add(buffer, ": ", 2);
        }
        write_value(buffer, member ? json_object_iter_value(member) : json_array_get(json, i),
                    level + 1, open_levels);
    }
    if (open) wu_buffer_format(buffer, "\n%*s", level * 2, "");
    wu_buffer_add(buffer, json_is_object(json) ? "}" : "]", 1);
}

void wu_json_write(wu_buffer *buffer, const json_t *json, int open_levels) {
    write_value(buffer, (json_t *)json, 0, open_levels);
}
