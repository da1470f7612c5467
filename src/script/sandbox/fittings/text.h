// For the files that turn values into text and back: no address, no locale, and one NaN.
#ifndef WU_SCRIPT_SANDBOX_FITTINGS_TEXT_H
#define WU_SCRIPT_SANDBOX_FITTINGS_TEXT_H

#include "script/sandbox/fittings/core.h"

#include <ctype.h>
#include <stdio.h>

#undef l_sprintf
#define l_sprintf(text, size, format, value)                                                       \
    _Generic((value), double: wu_lua_print_number, void *: wu_lua_print_identity,                  \
             const void *: wu_lua_print_identity, default: snprintf)(text, size, format, value)

#define lua_topointer wu_lua_identity

#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'
#undef lua_str2number
#define lua_str2number wu_lua_read_number

// Every locale agrees about ASCII's classes, if not about the case of its "i".
#undef isalnum
#undef isalpha
#undef iscntrl
#undef isgraph
#undef islower
#undef ispunct
#undef isspace
#undef isupper
#undef tolower
#undef toupper
#define isalnum(c) ((c) < 128 && isalnum(c))
#define isalpha(c) ((c) < 128 && isalpha(c))
#define iscntrl(c) ((c) < 128 && iscntrl(c))
#define isgraph(c) ((c) < 128 && isgraph(c))
#define islower(c) ((c) >= 'a' && (c) <= 'z')
#define ispunct(c) ((c) < 128 && ispunct(c))
#define isspace(c) ((c) < 128 && isspace(c))
#define isupper(c) ((c) >= 'A' && (c) <= 'Z')
#define tolower(c) (isupper(c) ? (c) - 'A' + 'a' : (c))
#define toupper(c) (islower(c) ? (c) - 'a' + 'A' : (c))

#endif
