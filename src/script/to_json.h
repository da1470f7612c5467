// A Lua value as the JSON that a file would hold in its place.
#ifndef WU_SCRIPT_TO_JSON_H
#define WU_SCRIPT_TO_JSON_H

#include "script/inside.h"

typedef struct {
    lua_State *lua;
    const wu_scripting *script;
    wu_cast *cast;       // entities that are targets become its parties; or NULL
    const char *mistake; // why there is no JSON
    int values;
    size_t new_text; // how many bytes the registry does not hold yet
} wu_conversion;

// `type` is what it will be read as, or NULL; it tells an empty list from an empty object. It never
// raises an error, and gives NULL after a mistake.
json_t *wu_to_json(wu_conversion *conversion, int index, const wu_type *type, int depth);

#endif
