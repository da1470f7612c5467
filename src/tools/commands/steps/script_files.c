// A tool script's way to the game's files. It sees what it has itself written.
#include "base/sort.h"
#include "tools/commands/steps/script.h"
#include "tools/workspace/workspace.h"

#include <stdlib.h>

enum { MOST_FILES = 10000, MOST_BYTES = 1 << 30, STEPS_FOR_A_FILE = 10000 };

static wu_tool *tool_of(lua_State *lua) {
    return wu_sandbox_context(lua);
}

void wu_tool_raise(lua_State *lua, wu_problems *problems) {
    wu_buffer text = {0};
    if (problems->count) wu_format_problem(&text, &problems->items[0]);
    wu_problems_free(problems);
    if (!text.bytes) return;
    const char *message = wu_arena_adopt(&tool_of(lua)->scratch, text.bytes, text.length + 1);
    luaL_error(lua, "%s", message);
}

const char *wu_tool_path(lua_State *lua, int index) {
    wu_tool *tool = tool_of(lua);
    size_t length;
    const char *given = luaL_checklstring(lua, index, &length);
    wu_sandbox_spend(lua, STEPS_FOR_A_FILE);
    wu_arena_free(&tool->scratch);
    const char *path = wu_path_join(&tool->scratch, "", given);
    const char *fault = strlen(given) != length ? "has a zero in it; give a plain name"
                                                : wu_job_path_fault(tool->job, path);
    if (fault) luaL_error(lua, "\"%s\" %s", given, fault);
    return path;
}

wu_bytes wu_tool_read(lua_State *lua, const char *path, bool as_text) {
    wu_tool *tool = tool_of(lua);
    const wu_catalogue *files = tool->job->project->catalogue;
    const wu_output *own = wu_job_output(tool->job, path);
    wu_problems problems = {0};
    wu_bytes read = {0};
    if (own) {
        (as_text ? wu_read_text : wu_read_file)(&tool->scratch, own->staged, &read, &problems);
    } else {
        wu_job_depend(tool->job, path);
        (as_text ? wu_read_game_text : wu_read_game_file)(files, &tool->scratch, path, &read,
                                                          &problems);
    }
    wu_tool_raise(lua, &problems);
    wu_sandbox_spend(lua, (int64_t)read.size / 16);
    return read;
}

static bool is_within(const char *path, const char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    return !length || (!strncmp(path, folder, length) && (!path[length] || path[length] == '/'));
}

static bool may_edit(const wu_tool *tool, const char *path) {
    for (int i = 0; i < tool->may_edit.count; i++)
        if (is_within(path, ((const wu_name *)tool->may_edit.items)[i])) return true;
    return false;
}

// A failure goes among the job's problems too, so that pcall cannot pass half a result off as
// whole.
void wu_tool_write(lua_State *lua, const char *path, const wu_buffer *contents) {
    wu_tool *tool = tool_of(lua);
    wu_job *job = tool->job;
    tool->bytes_written += (int64_t)contents->length;
    if (job->outputs.count >= MOST_FILES || tool->bytes_written > MOST_BYTES)
        luaL_error(lua, "this is over the limit of %d files or %d MB; write less in one script",
                   MOST_FILES, MOST_BYTES >> 20);
    const char *staged = wu_job_stage(job, path, may_edit(tool, path));
    if (!staged || !wu_write_file(staged, contents->bytes, contents->length, job->problems))
        luaL_error(lua, "\"%s\" could not be written", path);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int list(lua_State *lua) {
    wu_tool *tool = tool_of(lua);
    wu_job *job = tool->job;
    const char *folder = wu_tool_path(lua, 1), *ending = luaL_optstring(lua, 2, "");
    luaL_argcheck(lua, !strpbrk(ending, "*/\\"), 2, "give an ending, such as \".png\"");
    wu_job_depend(
        job, wu_path_join(&tool->scratch, folder, wu_arena_format(&tool->scratch, "*%s", ending)));
    wu_paths files = wu_files_under(job->project->catalogue, &tool->scratch, folder);
    const char **all = WU_NEW(&tool->scratch, const char *, files.count + job->outputs.count);
    int count = 0;
    for (int i = 0; i < files.count; i++)
        if (!wu_job_output(job, files.items[i])) all[count++] = files.items[i];
    for (int i = 0; i < job->outputs.count; i++)
        if (is_within(job->outputs.items[i].path, folder))
            all[count++] = job->outputs.items[i].path;
    wu_sort((void *)all, count, sizeof *all, compare_paths, NULL);
    lua_newtable(lua);
    luaL_setmetatable(lua, WU_PLAIN_LIST);
    for (int i = 0, listed = 0; i < count; i++) {
        if (!wu_ends_with(all[i], ending)) continue;
        lua_pushstring(lua, all[i]);
        lua_rawseti(lua, -2, ++listed);
    }
    return 1;
}

static int exists(lua_State *lua) {
    wu_job *job = tool_of(lua)->job;
    const char *path = wu_tool_path(lua, 1);
    wu_job_depend(job, path);
    lua_pushboolean(lua, wu_job_output(job, path) || wu_has_file(job->project->catalogue, path));
    return 1;
}

static int push_contents(lua_State *lua, bool as_text) {
    wu_bytes contents = wu_tool_read(lua, wu_tool_path(lua, 1), as_text);
    lua_pushlstring(lua, contents.bytes, contents.size);
    return 1;
}

static int read_text(lua_State *lua) {
    return push_contents(lua, true);
}

static int read_bytes(lua_State *lua) {
    return push_contents(lua, false);
}

static int write_bytes(lua_State *lua) {
    wu_buffer contents = {0};
    contents.bytes = (char *)luaL_checklstring(lua, 2, &contents.length);
    wu_tool_write(lua, wu_tool_path(lua, 1), &contents);
    return 0;
}

static void free_document(void *document) {
    wu_document_free(document);
}

static int read_json(lua_State *lua) {
    wu_tool *tool = tool_of(lua);
    const char *path = wu_tool_path(lua, 1);
    wu_bytes text = wu_tool_read(lua, path, true);
    wu_document *document = WU_NEW(&tool->scratch, wu_document, 1);
    wu_arena_defer(&tool->scratch, free_document, document);
    wu_problems problems = {0};
    wu_document_parse(document, path, text.bytes, &problems);
    wu_tool_raise(lua, &problems);
    wu_push_plain_json(lua, document->root);
    return 1;
}

static void close_workspace(void *workspace) {
    wu_workspace_close(workspace);
}

// Through a draft, which leaves every byte of the user's file alone that it can. NULL if there is
// none.
static const char *edited_text(lua_State *lua, const char *path) {
    wu_tool *tool = tool_of(lua);
    if (!may_edit(tool, path)) return NULL;
    wu_workspace *workspace = wu_workspace_open(tool->job->desc->folder);
    wu_arena_defer(&tool->scratch, close_workspace, workspace);
    wu_draft *draft = wu_draft_of(workspace, path);
    if (!draft->root) return NULL;
    json_t *json = wu_expect_plain_json(lua, 2, draft->root, false);
    return wu_edit_set(workspace, draft, "", json) ? wu_draft_text(draft) : NULL;
}

static int write_json(lua_State *lua) {
    const char *path = wu_tool_path(lua, 1);
    wu_buffer text = {(char *)edited_text(lua, path)};
    if (!text.bytes) {
        json_t *json = wu_expect_plain_json(lua, 2, NULL, false);
        wu_json_write(&text, json, 2);
        wu_buffer_add(&text, "\n", 1);
        json_decref(json);
        text.bytes = wu_arena_adopt(&tool_of(lua)->scratch, text.bytes, text.length + 1);
    }
    text.length = strlen(text.bytes);
    wu_tool_write(lua, path, &text);
    return 0;
}

static int new_list(lua_State *lua) {
    lua_newtable(lua);
    luaL_setmetatable(lua, WU_PLAIN_LIST);
    return 1;
}

void wu_tool_add_files(lua_State *lua) {
    static const luaL_Reg functions[] = {{"files", list},
                                         {"exists", exists},
                                         {"read", read_text},
                                         {"read_bytes", read_bytes},
                                         {"write", write_bytes},
                                         {"read_json", read_json},
                                         {"write_json", write_json},
                                         {"list", new_list},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
}
