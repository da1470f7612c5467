// What a test can see of the widgets, so that lua/menus.lua can work them as a player would.
#include "tools/testing/inside.h"

#include "blocks/ui/focus.h"
#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"
#include "script/sandbox/sandbox.h"

#include <stdlib.h>

static wu_buffer first_line_of(const wu_world *world, wu_entity entity) {
    wu_buffer words = {0};
    wu_read_widgets(world, entity, &words);
    words.bytes[strcspn(words.bytes, "\n")] = 0;
    return words;
}

static bool answers_to(const wu_world *world, const wu_laid *laid, const char *name) {
    const wu_identity *identity = wu_get(world, laid->entity, &wu_identity_component);
    wu_buffer words = first_line_of(world, laid->entity);
    bool fits = wu_equal(words.bytes, name) || wu_equal(wu_widget_key(world, laid->entity), name) ||
                wu_equal(((const wu_control *)laid->data)->text, name) ||
                (identity && wu_equal(identity->name, name));
    free(words.bytes);
    return fits;
}

// Among the top screen's, or with none open among all; or -1.
static int find_control(const wu_widget_tree *tree, const char *name) {
    int top = wu_index_in(tree, wu_top_screen(tree->world));
    for (int i = (int)wu_max(top, 0); i < (top < 0 ? tree->count : tree->items[top].end); i++)
        if (wu_takes_clicks(&tree->items[i]) && answers_to(tree->world, &tree->items[i], name))
            return i;
    return -1;
}

// find_control(name) gives nothing, or: whether it has the focus; the action that leads toward it,
// if any; and the middle of what shows of it, if any does.
static int find(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    const char *name = luaL_checkstring(lua, 1);
    wu_widget_tree tree = wu_arrange(world, NULL);
    int wanted = find_control(&tree, name), focus = wu_index_in(&tree, wu_focus(world));
    int way = wanted >= 0 && focus >= 0 ? wu_way_to(&tree, focus, wanted) : -1;
    wu_rect box = {0};
    if (wanted >= 0) box = wu_cut_to(wu_outside(&tree.items[wanted]), tree.items[wanted].clip);
    wu_tree_free(&tree);
    if (wanted < 0) return 0;
    lua_pushboolean(lua, wanted == focus);
    lua_pushstring(lua, way < 0 ? NULL : wu_word_at(wu_world_registry(world), "input action", way));
    lua_pushinteger(lua, box.x + box.width / 2);
    lua_pushinteger(lua, box.y + box.height / 2);
    return box.width && box.height ? 4 : (lua_pop(lua, 2), 2);
}

// read_widgets(only_the_focus)
static int read_widgets(lua_State *lua) {
    const wu_world *world = wu_script_world(lua);
    wu_entity only = lua_toboolean(lua, 1) ? wu_focus(world) : WU_NOBODY;
    if (lua_toboolean(lua, 1) && !only.generation) return 0;
    wu_buffer words = {0};
    wu_read_widgets(world, only, &words);
    lua_pushlstring(lua, words.bytes, words.length ? words.length - 1 : 0);
    free(words.bytes);
    return 1;
}

void wu_add_menu_functions(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"find_control", find}, {"read_widgets", read_widgets}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
