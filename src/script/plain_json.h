// Between JSON and Lua's tables, for scripts that work on files: the editor's and the tools'. A
// null is a light userdata, so that it survives the way back.
#ifndef WU_SCRIPT_PLAIN_JSON_H
#define WU_SCRIPT_PLAIN_JSON_H

#include "script/sandbox/sandbox.h"

// Metatables, which the state's owner makes. The second keeps a list a list even if it is empty.
#define WU_PLAIN_VECTOR "vector"
#define WU_PLAIN_LIST "list"

void wu_push_plain_json(lua_State *lua, const json_t *json);
// `old` is what it will replace, or NULL; it tells an empty list from an empty object.
json_t *wu_expect_plain_json(lua_State *lua, int index, const json_t *old, bool is_3d);

#endif
