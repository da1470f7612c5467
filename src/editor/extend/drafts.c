// What a script can read and change: drafts and the selection; and how it talks to the user.
#include "editor/extend/inside.h"

#include "tools/workspace/ids.h"

enum {
    STEPS_FOR_A_CALL = 40,
    STEPS_FOR_AN_EDIT = 400,
    STEPS_FOR_AN_ID = 20,
    LONGEST_POINTER = 1000
};

// The draft whose path is at `index`, or else that of the selection. NULL if there is none.
static json_t *expect_json(lua_State *lua, int index, const json_t *old) {
    wu_units units = extend_of(lua)->editor->project->registry.units;
    return wu_expect_plain_json(lua, index, old, units == WU_IN_METRES);
}

static wu_draft *draft_at(lua_State *lua, int index) {
    wu_editor *editor = extend_of(lua)->editor;
    wu_sandbox_spend(lua, STEPS_FOR_A_CALL);
    if (lua_isnoneornil(lua, index)) return editor->selection.draft;
    const char *path = luaL_checkstring(lua, index);
    wu_sandbox_spend(lua, editor->files.count / 4);
    // Only what is listed, so that no path leads out of the game.
    for (int i = 0; i < editor->files.count; i++)
        if (wu_equal(editor->files.items[i], path)) return wu_draft_of(editor->workspace, path);
    bool is_stock = wu_stock_file(editor->project->catalogue, path) != NULL;
    return is_stock ? wu_draft_of(editor->workspace, path) : NULL;
}

static wu_draft *expect_editable(lua_State *lua, int index) {
    wu_draft *draft = draft_at(lua, index);
    if (!extend_of(lua)->running)
        luaL_error(lua, "nothing can be changed while the files load; do it in a command");
    else if (!draft && lua_isnoneornil(lua, index)) luaL_error(lua, "no file is open to change");
    else if (!draft) luaL_error(lua, "the game has no file \"%s\"", lua_tostring(lua, index));
    else if (draft->read_only) luaL_error(lua, "%s is read-only", draft->path);
    else if (!draft->root) luaL_error(lua, "%s is not valid JSON; mend that first", draft->path);
    wu_sandbox_spend(lua, STEPS_FOR_AN_EDIT);
    return draft;
}

static const char *expect_pointer(lua_State *lua, int index) {
    size_t length;
    const char *pointer = luaL_checklstring(lua, index, &length);
    luaL_argcheck(lua, (!length || pointer[0] == '/') && length < LONGEST_POINTER, index,
                  "a pointer looks like \"/entities/0/at\"");
    return pointer;
}

// `before` is the count of changes, since setting what is there already is none.
static void note_edit(lua_State *lua, int64_t before) {
    extend_state *state = extend_of(lua);
    wu_workspace *workspace = state->editor->workspace;
    if (wu_change_count(workspace) == before) return;
    state->last_edit = wu_change_count(workspace);
    wu_label_step(workspace, state->running->name);
}

static int get(lua_State *lua) {
    const char *pointer = expect_pointer(lua, 1);
    const wu_draft *draft = draft_at(lua, 2);
    wu_push_plain_json(lua, draft && draft->root ? wu_value_at(draft->root, pointer) : NULL);
    return 1;
}

static int set(lua_State *lua) {
    wu_workspace *workspace = extend_of(lua)->editor->workspace;
    const char *pointer = expect_pointer(lua, 1);
    wu_draft *draft = expect_editable(lua, 3);
    int64_t before = wu_change_count(workspace);
    json_t *value = expect_json(lua, 2, wu_value_at(draft->root, pointer));
    if (!wu_edit_set(workspace, draft, pointer, value))
        return luaL_error(lua, "%s has no place for \"%s\"", draft->path, pointer);
    note_edit(lua, before);
    return 0;
}

static int add(lua_State *lua) {
    wu_editor *editor = extend_of(lua)->editor;
    const char *list = expect_pointer(lua, 1);
    wu_draft *draft = expect_editable(lua, 3);
    int64_t before = wu_change_count(editor->workspace);
    int count = (int)json_array_size(wu_value_at(draft->root, list));
    json_t *values = json_pack("[o]", expect_json(lua, 2, NULL));
    bool has_ids =
        wu_equal(list, "/entities") || (wu_equal(list, "/pieces") && wu_value_at(values, "/0/id"));
    if (has_ids) *wu_sandbox_steps_left(lua) -= (int64_t)count * STEPS_FOR_AN_ID;
    if (has_ids)
        wu_give_fresh_ids(editor->workspace, &editor->project->registry, draft, list, values);
    json_t *value = json_incref(json_array_get(values, 0));
    json_decref(values);
    if (!wu_edit_insert(editor->workspace, draft, list, -1, value))
        return luaL_error(lua, "\"%s\" is not a list in %s", list, draft->path);
    note_edit(lua, before);
    lua_pushfstring(lua, "%s/%d", list, count);
    return 1;
}

static int remove_value(lua_State *lua) {
    wu_workspace *workspace = extend_of(lua)->editor->workspace;
    const char *pointer = expect_pointer(lua, 1);
    wu_draft *draft = expect_editable(lua, 2);
    int64_t before = wu_change_count(workspace);
    lua_pushboolean(lua, wu_edit_remove(workspace, draft, pointer));
    note_edit(lua, before);
    return 1;
}

static int file(lua_State *lua) {
    const wu_draft *draft = extend_of(lua)->editor->selection.draft;
    lua_pushstring(lua, draft ? draft->path : NULL);
    return 1;
}

static int files(lua_State *lua) {
    wu_paths all = extend_of(lua)->editor->files;
    const char *end = luaL_optstring(lua, 1, "");
    wu_sandbox_spend(lua, all.count);
    lua_newtable(lua);
    for (int i = 0, count = 0; i < all.count; i++) {
        if (!wu_ends_with(all.items[i], end)) continue;
        lua_pushstring(lua, all.items[i]);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int selection(lua_State *lua) {
    wu_editor *editor = extend_of(lua)->editor;
    editor_update_selection(editor);
    wu_sandbox_spend(lua, editor->selection.pointers.count);
    lua_createtable(lua, editor->selection.pointers.count, 0);
    for (int i = 0; i < editor->selection.pointers.count; i++) {
        lua_pushstring(lua, editor->selection.pointers.items[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int select_values(lua_State *lua) {
    wu_editor *editor = extend_of(lua)->editor;
    wu_draft *draft = editor->selection.draft;
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (!draft) return 0;
    editor_select(editor, draft, NULL);
    for (int i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++) {
        const char *pointer = expect_pointer(lua, lua_gettop(lua));
        wu_sandbox_spend(lua, STEPS_FOR_A_CALL);
        if (wu_value_at(draft->root, pointer)) editor_select_too(editor, draft, pointer);
        lua_pop(lua, 1);
    }
    return 0;
}

static int notice(lua_State *lua) {
    wu_sandbox_spend(lua, STEPS_FOR_AN_EDIT);
    editor_notice(extend_of(lua)->editor, GUI_TEXT, "%.400s", luaL_checkstring(lua, 1));
    return 0;
}

static int status(lua_State *lua) {
    wu_sandbox_spend(lua, STEPS_FOR_A_CALL);
    editor_status(extend_of(lua)->editor, "%.400s", luaL_checkstring(lua, 1));
    return 0;
}

const luaL_Reg extend_draft_functions[] = {
    {"get", get},
    {"set", set},
    {"add", add},
    {"remove", remove_value},
    {"file", file},
    {"files", files},
    {"selection", selection},
    {"select", select_values},
    {"notice", notice},
    {"status", status},
    {0},
};
