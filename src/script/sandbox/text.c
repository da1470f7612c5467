// What fittings/text.h puts in the place of the C library's conversions.
#include "script/sandbox/order.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

// Keeps the numbers of C functions apart from those of objects.
#define C_FUNCTION_MARK UINT32_C(0xF0000000)

// The program that the library is part of may have set a locale.
static const char *decimal_point(void) {
    return localeconv()->decimal_point;
}

int wu_lua_print_number(char *text, size_t size, const char *format, double number) {
    int length = snprintf(text, size, format, isnan(number) ? fabs((double)NAN) : number);
    const char *point = decimal_point();
    char *found = wu_equal(point, ".") ? NULL : strstr(text, point);
    if (!found) return length;
    *found = '.';
    const char *rest = found + strlen(point);
    memmove(found + 1, rest, strlen(rest) + 1);
    return (int)strlen(text);
}

double wu_lua_read_number(const char *text, char **end) {
    const char *point = decimal_point();
    if (wu_equal(point, ".")) return strtod(text, end);
    // Lua accepts only a text that is read to its end, so no other ending need be exact.
    *end = (char *)text;
    size_t whole = strcspn(text, ".");
    char local[256], *stop;
    if (strstr(text, point) || strlen(text) > 200) return 0;
    snprintf(local, sizeof local, "%.*s%s%s", (int)whole, text, text[whole] ? point : "",
             text + whole + (text[whole] != 0));
    double number = strtod(local, &stop);
    if (stop > local && strlen(stop) < strlen(text)) *end += strlen(text) - strlen(stop);
    return number;
}

const void *wu_lua_identity(lua_State *L, int index) {
    const TValue *value = wu_lua_value(L, index);
    uint32_t number = 0;
    if (ttislcf(value)) number = C_FUNCTION_MARK + (uint32_t)wu_c_function_number(L, fvalue(value));
    else if (iscollectable(value) && !ttisstring(value))
        number = (uint32_t)wu_creation_number(gcvalue(value));
    return (const void *)(uintptr_t)number; // NOLINT(performance-no-int-to-ptr): only printed
}

int wu_lua_print_identity(char *text, size_t size, const char *format, const void *identity) {
    if (!wu_ends_with(format, "p")) return snprintf(text, size, format, identity); // "(null)"
    char digits[16], as_string[32];
    snprintf(digits, sizeof digits, "0x%08lx", (unsigned long)(uint32_t)(uintptr_t)identity);
    snprintf(as_string, sizeof as_string, "%.*ss", (int)strlen(format) - 1, format);
    return snprintf(text, size, as_string, digits);
}
