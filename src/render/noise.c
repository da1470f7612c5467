#include "render/noise.h"

#include "render/gl.h"

#include <ctype.h>
#include <string.h>

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool follows_type(const char *source, const char *at) {
    static const char *const types[] = {"float", "vec2", "vec3", "vec4", "int", "bool", "#define"};
    while (at > source && (at[-1] == ' ' || at[-1] == '\t')) at--;
    for (int i = 0; i < WU_COUNT(types); i++) {
        size_t length = strlen(types[i]);
        if ((size_t)(at - source) >= length && strncmp(at - length, types[i], length) == 0)
            return true;
    }
    return false;
}

static bool borrows(const char *source, const char *name) {
    bool named = false;
    for (const char *at = source; (at = strstr(at, name)); at++) {
        if ((at > source && is_in_name(at[-1])) || is_in_name(at[strlen(name)])) continue;
        if (follows_type(source, at)) return false;
        named = true;
    }
    return named;
}

void wu_add_noise(wu_buffer *text, const char *source) {
    static const char *const names[] = {"value_noise", "gradient_noise", "fbm"};
    bool added = false;
    for (int i = 0; i < WU_COUNT(names); i++) {
        if (!borrows(source, names[i])) continue;
        wu_buffer_format(text, "%s#define %s wu_%s\n", added ? "" : wu_gl_source("noise.glsl"),
                         names[i], names[i]);
        added = true;
    }
}
