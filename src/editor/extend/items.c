// editor.command, .panel, .tool and .overlay, and the commands and panes that come of them.
#include "editor/extend/inside.h"

#include "editor/flat/flat.h"

enum { MOST_ITEMS = 200, LONGEST_TEXT = 400 };

static const char *const views[] = {"any", "2d", "3d", NULL};
static const char *const areas[] = {"left", "lower_left", "right", "lower_right", "bottom", NULL};

// By extend_sort. The first key holds the function.
static const char *const keys[][7] = {
    {"run", "name", "help", "view", "shortcut", "icon"},
    {"draw", "name", "help", "view", "area"},
    {"use", "name", "help", "view", "shortcut", "icon"},
    {"draw", "name", "view"},
};

static int expect_among(lua_State *lua, const char *word, const char *const *words) {
    wu_guess guess = {.word = word};
    for (int i = 0; words[i]; i++) {
        if (wu_equal(words[i], word)) return i;
        wu_guess_offer(&guess, words[i]);
    }
    return luaL_error(lua, "\"%s\" means nothing here; %s", word,
                      wu_guess_advice(&guess, "see docs/editor-lua.md"));
}

// NULL if it is not given.
static const char *text_at(lua_State *lua, const char *key) {
    if (lua_getfield(lua, 1, key) == LUA_TNIL) return NULL;
    size_t length = lua_type(lua, -1) == LUA_TSTRING ? lua_rawlen(lua, -1) : 0;
    if (!length || length > LONGEST_TEXT)
        luaL_error(lua, "\"%s\" must be a text of 1 to %d bytes", key, LONGEST_TEXT);
    wu_sandbox_spend(lua, LONGEST_TEXT);
    return wu_arena_format(&extend_of(lua)->arena, "%s", lua_tostring(lua, -1));
}

static int choice_at(lua_State *lua, const char *key, const char *const *words, int usual) {
    const char *word = text_at(lua, key);
    return word ? expect_among(lua, word, words) : usual;
}

static bool is_command(const extend_item *item) {
    return item->sort == EXTEND_COMMAND || item->sort == EXTEND_TOOL;
}

static void refuse_taken_name(lua_State *lua, const extend_item *item) {
    const extend_state *state = extend_of(lua);
    bool is_taken = is_command(item) && editor_has_command(state->editor, item->name);
    for (int i = 0; i < state->items.count; i++) {
        const extend_item *other = &state->items.items[i];
        is_taken |= (other->sort == item->sort || (is_command(other) && is_command(item))) &&
                    wu_equal(other->name, item->name);
    }
    if (is_taken) luaL_error(lua, "the name \"%s\" is taken; choose another", item->name);
}

static int declare(lua_State *lua, extend_sort sort) {
    extend_state *state = extend_of(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (state->running)
        return luaL_error(lua, "it is too late to declare this; do so at the file's top level");
    for (lua_pushnil(lua); wu_sandbox_next(lua, 1); lua_pop(lua, 1))
        expect_among(lua, lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "[1]",
                     keys[sort]);
    extend_item item = {sort, .owner = state};
    item.name = text_at(lua, "name");
    item.help = text_at(lua, "help");
    item.shortcut = text_at(lua, "shortcut");
    item.icon = text_at(lua, "icon");
    item.where = (extend_where)choice_at(lua, "view", views, EXTEND_ANYWHERE);
    item.area = (editor_area)choice_at(lua, "area", areas, EDITOR_LOWER_RIGHT);
    if (!item.name) return luaL_error(lua, "this has no \"name\"; give it one");
    refuse_taken_name(lua, &item);
    if (lua_getfield(lua, 1, keys[sort][0]) != LUA_TFUNCTION)
        return luaL_error(lua, "\"%s\" needs a function \"%s\"", item.name, keys[sort][0]);
    if (state->items.count >= MOST_ITEMS)
        return luaL_error(lua, "a game can declare %d things, and this is one more", MOST_ITEMS);
    item.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    *WU_PUSH(&state->items) = item;
    return 0;
}

static int declare_command(lua_State *lua) {
    return declare(lua, EXTEND_COMMAND);
}

static int declare_panel(lua_State *lua) {
    return declare(lua, EXTEND_PANEL);
}

static int declare_tool(lua_State *lua) {
    return declare(lua, EXTEND_TOOL);
}

static int declare_overlay(lua_State *lua) {
    return declare(lua, EXTEND_OVERLAY);
}

bool extend_suits_view(const extend_state *state, const extend_item *item) {
    bool is_2d = flat_view_in_front(state->editor) != NULL;
    if (item->where == EXTEND_IN_2D) return is_2d;
    if (item->where == EXTEND_ANYWHERE && (is_2d || item->sort != EXTEND_TOOL)) return true;
    return solid_scene_in_front(state->editor) != NULL;
}

void extend_take_tool(extend_state *state, const extend_item *tool) {
    flat_view *flat = flat_view_in_front(state->editor);
    solid_scene *scene = solid_scene_in_front(state->editor);
    state->tool = tool;
    state->tool_tab = state->editor->tab;
    if (flat && tool) flat->tool = FLAT_SELECT;
    if (scene && tool) scene->tool = state;
}

static int use_tool(lua_State *lua) {
    extend_state *state = extend_of(lua);
    const char *name = luaL_optstring(lua, 1, NULL);
    const extend_item *found = NULL;
    if (!state->running) return luaL_error(lua, "no tool can be taken while the files load");
    for (int i = 0; name && i < state->items.count; i++) {
        const extend_item *item = &state->items.items[i];
        if (item->sort == EXTEND_TOOL && wu_equal(item->name, name)) found = item;
    }
    if (name && !found) return luaL_error(lua, "no extension has a tool \"%s\"", name);
    extend_take_tool(state, found && extend_suits_view(state, found) ? found : NULL);
    return 0;
}

const luaL_Reg extend_declarations[] = {
    {"command", declare_command}, {"panel", declare_panel}, {"tool", declare_tool},
    {"overlay", declare_overlay}, {"use_tool", use_tool},   {0},
};

static void run(wu_editor *editor, const editor_command *command) {
    extend_item *item = command->context;
    extend_state *state = item->owner;
    if (item->sort == EXTEND_COMMAND) extend_call(state, item, NULL);
    else extend_take_tool(state, state->tool == item ? NULL : item);
}

static bool is_enabled(wu_editor *editor, const editor_command *command) {
    const extend_item *item = command->context;
    return !item->has_failed && extend_suits_view(item->owner, item);
}

static bool is_in_hand(wu_editor *editor, const editor_command *command) {
    const extend_item *item = command->context;
    return ((const extend_state *)item->owner)->tool == item;
}

static void draw_panel(wu_editor *editor, const editor_pane *pane) {
    extend_item *item = pane->context;
    extend_call(item->owner, item, extend_push_widgets);
    if (item->has_failed)
        gui_wrapped_text(GUI_WARNING, "This has failed, and rests until a script is saved.");
}

static bool is_shown(wu_editor *editor, const editor_pane *pane) {
    const extend_item *item = pane->context;
    return extend_suits_view(item->owner, item);
}

void extend_install(extend_state *state) {
    editor_command *command = WU_NEW(&state->arena, editor_command, state->items.count + 1);
    editor_pane *pane = WU_NEW(&state->arena, editor_pane, state->items.count + 1);
    editor_add_commands(state->editor, state->commands = command);
    editor_add_panes(state->editor, state->panes = pane);
    for (int i = 0; i < state->items.count; i++) {
        extend_item *item = &state->items.items[i];
        if (item->sort == EXTEND_PANEL)
            *pane++ = (editor_pane){item->name, item->area, item->help, draw_panel, is_shown, item};
        if (is_command(item))
            *command++ =
                (editor_command){item->name, "Extensions", item->shortcut, item->help,     run,
                                 is_enabled, is_in_hand,   item->icon,     .context = item};
    }
}
