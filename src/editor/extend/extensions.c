// Loading the extensions, again whenever a script is saved, and calling them safely.
#include "editor/extend/inside.h"

#include "base/hash.h"
#include "editor/parts.h"

#include <stdlib.h>

static bool is_extension(const char *path) {
    size_t length = strlen(WU_EXTENSIONS_FOLDER);
    return !strncmp(path, WU_EXTENSIONS_FOLDER, length) && !strchr(path + length, '/') &&
           wu_ends_with(path, ".lua");
}

static const char *file_of(wu_editor *editor, const char *path) {
    return wu_workspace_file(editor->workspace, &editor->frame, path);
}

// Any script may be one that an extension requires. 0 if there are no extensions.
static uint64_t stamp_of_scripts(wu_editor *editor) {
    bool has_any = false;
    for (int i = 0; i < editor->files.count; i++) has_any |= is_extension(editor->files.items[i]);
    uint64_t stamp = has_any;
    for (int i = 0; has_any && i < editor->files.count; i++) {
        const char *path = editor->files.items[i];
        if (wu_ends_with(path, ".lua"))
            stamp = stamp * 1099511628211U +
                    (wu_hash_text(path) ^ wu_file_stamp(file_of(editor, path)));
    }
    return stamp;
}

void extend_take_back(extend_state *state) {
    wu_editor *editor = state->editor;
    if (state->last_edit != wu_change_count(editor->workspace)) return;
    wu_problems problems = {0};
    wu_cancel_step(editor->workspace, &problems);
    editor_report(editor, &problems);
    wu_problems_free(&problems);
}

// Even pushing a value can fail, so all is done inside `function`, which is given `argument`.
static bool protect(extend_state *state, lua_CFunction function, void *argument, const char *name) {
    lua_State *lua = state->lua;
    wu_script_error error;
    wu_sandbox_budget(lua);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    if (wu_sandbox_call(lua, 1, 0, &state->editor->frame, &error)) return true;
    extend_take_back(state);
    extend_show_error(state, &error, name);
    return false;
}

typedef struct {
    void (*push)(lua_State *lua);
} arguments;

static int call_item(lua_State *lua) {
    const arguments *given = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, extend_of(lua)->running->function);
    if (given->push) given->push(lua);
    lua_call(lua, given->push != NULL, 0);
    return 0;
}

void extend_call(extend_state *state, extend_item *item, void (*push)(lua_State *lua)) {
    if (item->has_failed) return;
    state->running = item;
    bool went_well = protect(state, call_item, &(arguments){push}, item->name);
    state->running = NULL;
    item->has_failed = !went_well && item->sort != EXTEND_COMMAND;
    if (item->has_failed && state->tool == item) state->tool = NULL;
}

static int open_api(lua_State *lua) {
    extend_open_vectors(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, extend_declarations, 0);
    luaL_setfuncs(lua, extend_draft_functions, 0);
    lua_pushlightuserdata(lua, NULL);
    lua_setfield(lua, -2, "null");
    lua_setglobal(lua, "editor");
    lua_newtable(lua);
    luaL_setfuncs(lua, extend_queries, 0);
    lua_setglobal(lua, "world");
    return 0;
}

static int run_file(lua_State *lua) {
    wu_sandbox_require(lua, lua_touserdata(lua, 1));
    return 0;
}

// SplitMix64. Nothing is replayed here, so any stream will do.
static uint64_t draw_random(void *context) {
    uint64_t bits = ((extend_state *)context)->chance += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static void unload(wu_editor *editor, void *context) {
    extend_state *state = context;
    if (state->commands) editor_remove_commands(editor, state->commands);
    if (state->panes) editor_remove_panes(editor, state->panes);
    wu_sandbox_close(state->lua);
    if (state->stamp) wu_project_close(&state->project);
    extend_clear_log(state);
    free(state->items.items);
    wu_arena_free(&state->arena);
    *state = (extend_state){editor, .loads = state->loads, .chance = state->chance,
                            .log_panes = {state->log_panes[0]}, .last_edit = -1};
}

static void load(extend_state *state) {
    wu_editor *editor = state->editor;
    wu_problems unheard = {0}; // the list of problems has them
    wu_project_open(&state->project, editor->folder, editor->add_blocks, &unheard);
    wu_problems_free(&unheard);
    state->lua = wu_sandbox_open(&(wu_sandbox_desc){.random = draw_random,
                                                    .print = extend_print,
                                                    .context = state,
                                                    .catalogue = state->project.catalogue});
    if (!state->lua || !protect(state, open_api, NULL, WU_EXTENSIONS_FOLDER)) return;
    for (int i = 0; i < editor->files.count; i++) {
        const char *path = editor->files.items[i];
        if (!is_extension(path) || !wu_is_file(file_of(editor, path))) continue;
        int declared = state->items.count;
        if (!protect(state, run_file, (void *)path, path)) state->items.count = declared;
    }
    extend_install(state);
}

static void update(wu_editor *editor, void *context) {
    extend_state *state = context;
    uint64_t stamp = gui_mouse_now().down[GUI_LEFT] ? state->stamp : stamp_of_scripts(editor);
    if (stamp != state->stamp) {
        unload(editor, state);
        state->stamp = stamp;
        state->loads++;
        if (stamp) load(state);
    }
    if (editor->tab != state->tool_tab) state->tool = NULL;
    gui_publish("extensions", "%d", state->loads);
    gui_publish("extension tool", "%s", state->tool ? state->tool->name : "");
}

void editor_add_extensions(wu_editor *editor) {
    static const editor_part part = {"Extensions", sizeof(extend_state), update, unload,
                                     extend_over_viewport};
    extend_state *state = editor_add_part(editor, &part);
    state->editor = editor;
    extend_add_log_pane(state);
}
