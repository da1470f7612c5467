// The widgets of a script's panel. None is left open, so an error at any point leaves the toolkit
// in order. Each gives its value, and whether the user has just changed that.
#include "editor/extend/inside.h"

#include <math.h>

enum { STEPS_FOR_A_WIDGET = 4000, MOST_CHOICES = 200, LONGEST_LABEL = 400 };

static const char *expect_label(lua_State *lua) {
    const extend_item *running = extend_of(lua)->running;
    if (!running || running->sort != EXTEND_PANEL)
        luaL_error(lua, "widgets can be used only in a panel's `draw`");
    size_t length;
    const char *label = luaL_checklstring(lua, 1, &length);
    luaL_argcheck(lua, length && length <= LONGEST_LABEL, 1, "it is empty, or too long");
    wu_sandbox_spend(lua, STEPS_FOR_A_WIDGET);
    return label;
}

// Writes the label at the left, as the property grid does, and gives the field's own.
static const char *begin_row(lua_State *lua, const char *label) {
    float width = gui_room().width;
    const char *end = strstr(label, "##");
    gui_align_to_controls();
    gui_text("%.*s", end ? (int)(end - label) : LONGEST_LABEL, label);
    gui_same_line_at(fmaxf(width * 0.4F, gui_last_box().width + 16));
    gui_next_width(-1);
    return wu_arena_format(&extend_of(lua)->editor->frame, "##%s", label);
}

static int give(lua_State *lua, bool is_changed) {
    lua_pushboolean(lua, is_changed);
    if (is_changed) gui_wake_in(0);
    return 2;
}

static int label(lua_State *lua) {
    const char *text = expect_label(lua);
    gui_wrapped_text(GUI_TEXT, "%s", text);
    gui_name_last(text);
    return 0;
}

static int heading(lua_State *lua) {
    gui_heading(expect_label(lua));
    return 0;
}

static int button(lua_State *lua) {
    const char *name = expect_label(lua), *help = luaL_optstring(lua, 2, NULL);
    bool is_pressed = gui_button(name);
    gui_tip(help);
    if (is_pressed) gui_wake_in(0);
    lua_pushboolean(lua, is_pressed);
    return 1;
}

static int checkbox(lua_State *lua) {
    const char *name = expect_label(lua), *help = luaL_optstring(lua, 3, NULL);
    bool value = lua_toboolean(lua, 2), is_changed = gui_checkbox(name, &value);
    gui_tip(help);
    lua_pushboolean(lua, value);
    return give(lua, is_changed);
}

static int number(lua_State *lua) {
    lua_settop(lua, 3);
    const char *name = expect_label(lua);
    double value = luaL_checknumber(lua, 2);
    if (lua_isnil(lua, 3)) {
        lua_newtable(lua);
        lua_replace(lua, 3);
    }
    luaL_checktype(lua, 3, LUA_TTABLE);
    static const char *const keys[] = {"min", "max", "whole", "unit", "help"};
    for (int i = 0; i < WU_COUNT(keys); i++) lua_getfield(lua, 3, keys[i]);
    gui_range range = {lua_isnumber(lua, 4) ? lua_tonumber(lua, 4) : -1e9,
                       lua_isnumber(lua, 5) ? lua_tonumber(lua, 5) : 1e9, 0, lua_toboolean(lua, 6),
                       lua_tostring(lua, 7)};
    range.speed = range.whole ? 0.25 : fmin((range.most - range.least) / 200, 0.1);
    const char *help = lua_tostring(lua, 8);
    bool is_changed = gui_number(begin_row(lua, name), &value, range);
    gui_tip(help);
    if (range.whole && fabs(value) <= 1e9) lua_pushinteger(lua, (lua_Integer)round(value));
    else lua_pushnumber(lua, value);
    return give(lua, is_changed);
}

static int text(lua_State *lua) {
    const char *name = expect_label(lua), *value = luaL_checkstring(lua, 2);
    const char *help = luaL_optstring(lua, 3, NULL);
    wu_sandbox_spend(lua, (int64_t)strlen(value));
    const char *typed = gui_edit_text(begin_row(lua, name), value, NULL);
    gui_tip(help);
    lua_pushstring(lua, typed ? typed : value);
    return give(lua, typed != NULL);
}

static int choice(lua_State *lua) {
    const char *name = expect_label(lua), *value = luaL_checkstring(lua, 2);
    const char *help = luaL_optstring(lua, 4, NULL), *choices[MOST_CHOICES + 1] = {0};
    luaL_checktype(lua, 3, LUA_TTABLE);
    luaL_argcheck(lua, lua_rawlen(lua, 3) <= MOST_CHOICES, 3, "there are too many choices");
    for (int i = 0; i < (int)lua_rawlen(lua, 3); i++) {
        luaL_argexpected(lua, lua_rawgeti(lua, 3, i + 1) == LUA_TSTRING, 3, "a list of texts");
        choices[i] = lua_tostring(lua, -1); // the list keeps it
        lua_pop(lua, 1);
    }
    const char *chosen = value;
    if (gui_begin_combo(begin_row(lua, name), value)) {
        for (int i = 0; choices[i]; i++)
            if (gui_selectable(choices[i], wu_equal(choices[i], value))) chosen = choices[i];
        gui_end_combo();
    } else gui_tip(help);
    lua_pushstring(lua, chosen);
    return give(lua, !wu_equal(chosen, value));
}

static int same_line(lua_State *lua) {
    const extend_item *running = extend_of(lua)->running;
    if (running && running->sort == EXTEND_PANEL) gui_same_line();
    return 0;
}

void extend_push_widgets(lua_State *lua) {
    static const luaL_Reg widgets[] = {
        {"label", label},   {"heading", heading},     {"button", button},
        {"number", number}, {"text", text},           {"checkbox", checkbox},
        {"choice", choice}, {"same_line", same_line}, {0},
    };
    luaL_newlib(lua, widgets);
}
