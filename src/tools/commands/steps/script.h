// What the files of the step `script` share. src/script/tool.d.lua describes its API.
#ifndef WU_TOOLS_COMMANDS_STEPS_SCRIPT_H
#define WU_TOOLS_COMMANDS_STEPS_SCRIPT_H

#include "base/hash.h"
#include "script/plain_json.h"
#include "tools/commands/job.h"

// The sandbox's context.
typedef struct {
    wu_job *job;
    wu_list may_edit; // paths of files and folders
    wu_random random;
    wu_arena scratch; // is emptied by the next call that takes a path
    int64_t bytes_written;
} wu_tool;

// These raise Lua errors, and the last two take a path that the first has given.
const char *wu_tool_path(lua_State *lua, int index);
wu_bytes wu_tool_read(lua_State *lua, const char *path, bool as_text);
void wu_tool_write(lua_State *lua, const char *path, const wu_buffer *contents);
// Raises the first of them, if there is one, and frees the list.
void wu_tool_raise(lua_State *lua, wu_problems *problems);

// Each adds its functions to the table on top.
void wu_tool_add_files(lua_State *lua);
void wu_tool_add_pictures(lua_State *lua);

#endif
