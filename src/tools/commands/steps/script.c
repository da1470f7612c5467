// Runs a Lua file in a sandbox of its own, in which it has the table `tool`.
#include "tools/commands/steps/script.h"

#include <stdlib.h>

enum { MOST_STEPS = 2000000000, MOST_MEMORY = 1 << 30 };

typedef struct {
    wu_name source;
    wu_name with; // JSON
    wu_list may_edit;
} scripting;

static void print(void *tool, const char *line) {
    wu_job_say(((wu_tool *)tool)->job, "%s", line);
}

static uint64_t draw_bits(void *tool) {
    return wu_random_next(&((wu_tool *)tool)->random);
}

static int start(lua_State *lua) {
    const wu_asset *script = lua_touserdata(lua, 1);
    const json_t *with = lua_touserdata(lua, 2);
    luaL_newmetatable(lua, WU_PLAIN_LIST);
    lua_newtable(lua);
    wu_tool_add_files(lua);
    wu_tool_add_pictures(lua);
    lua_pushlightuserdata(lua, NULL);
    lua_setfield(lua, -2, "null");
    wu_push_plain_json(lua, with);
    lua_setfield(lua, -2, "with");
    lua_setglobal(lua, "tool");
    wu_sandbox_load(lua, script);
    lua_call(lua, 0, 0);
    return 0;
}

static bool run_in_sandbox(wu_job *job, const void *data) {
    const scripting *step = data;
    wu_project *project = wu_job_open(job);
    const wu_asset *script =
        wu_load(project->catalogue, step->source, "script", job->place, job->problems);
    if (!script) return false;
    wu_tool tool = {job, step->may_edit};
    lua_State *lua = wu_sandbox_open(&(wu_sandbox_desc){.random = draw_bits,
                                                        .print = print,
                                                        .context = &tool,
                                                        .catalogue = project->catalogue,
                                                        .steps = MOST_STEPS,
                                                        .memory = MOST_MEMORY});
    if (!lua) abort(); // as wu_alloc does
    json_t *with = json_loads(step->with ? step->with : "{}", 0, NULL);
    wu_script_error error;
    wu_sandbox_budget(lua);
    lua_pushcfunction(lua, start);
    lua_pushlightuserdata(lua, (void *)script);
    lua_pushlightuserdata(lua, with);
    bool has_run = wu_sandbox_call(lua, 2, 0, &job->arena, &error);
    if (!has_run)
        wu_error_with_details(job->problems, error.place.path ? error.place : job->place, error.id,
                              error.message, error.traceback);
    wu_sandbox_close(lua);
    json_decref(with);
    wu_arena_free(&tool.scratch);
    wu_job_depend_on(job, project);
    return has_run;
}

static bool run_script(wu_job *job, const void *data) {
    const scripting *step = data;
    const char *title = step->with ? wu_job_text(job, "run %s with %s", step->source, step->with)
                                   : wu_job_text(job, "run %s", step->source);
    return wu_do_task(job, &(wu_task){title, run_in_sandbox, step});
}

static bool read_object(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    wu_buffer text = {0};
    wu_json_write(&text, node->json, 0);
    *(wu_name *)value = wu_intern(reader->registry, text.bytes);
    free(text.bytes);
    return true;
}

static json_t *write_object(wu_registry *registry, const wu_type *type, const void *value) {
    wu_name text = *(const wu_name *)value;
    return json_loads(text ? text : "{}", 0, NULL);
}

static void check_scripting(wu_reader *reader, const wu_node *node, void *value) {
    wu_expect_ending(reader, node, "source", WU_TOOL_SUFFIX);
}

static const wu_kind object_kind = {read_object, write_object, wu_hash_name, "an object, in { }",
                                    .fixed_schema =
                                        "{\"title\": \"object\", \"type\": \"object\"}"};
static const wu_type object_type = {.kind = &object_kind, .size = sizeof(wu_name)};
static const wu_type paths_type = {WU_LIST(&wu_path_type)};
static const wu_field scripting_fields[] = {
    WU_FIELD_OF(scripting, source, &wu_path_type, .required = true, .help = "A *.tool.lua."),
    WU_FIELD_OF(scripting, with, &object_type, .help = "The script has this as `tool.with`."),
    WU_FIELD_OF(scripting, may_edit, &paths_type,
                .help = "Files and folders of your own that it may change."),
};

const wu_step wu_script_step = {
    {WU_STRUCT("script", scripting, scripting_fields), .check = check_scripting,
     .help = "Runs a Lua script that reads and writes the game's files."},
    run_script};
