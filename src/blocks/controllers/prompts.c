// Gives texts and scripts the labels of the controls, which follow the device last used.
#include "blocks/controllers/controllers.h"
#include "blocks/stock.h"
#include "logic/texts.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

// A word is an action or a group, after "p2." for another player than the first.
static void expand_prompt(const wu_world *world, wu_entity entity, const char *word,
                          wu_buffer *markup) {
    bool has_player =
        word[0] == 'p' && word[1] >= '1' && word[1] <= '0' + WU_PLAYERS && word[2] == '.';
    wu_label label = {"?"};
    wu_find_prompt(world, has_player ? word + 3 : word, has_player ? word[1] - '1' : 0, &label);
    wu_buffer_format(markup, "[key]");
    wu_add_as_markup(markup, label.text);
    wu_buffer_format(markup, "[/key]");
}

static int expect_player(lua_State *lua, int index) {
    static const wu_field field = {"player", .type = &wu_int_type, .range = {1, WU_PLAYERS}};
    int32_t player = 1;
    if (!lua_isnoneornil(lua, index)) wu_expect_value(lua, index, &field, &player);
    return player - 1;
}

static int device(lua_State *lua) {
    int used = wu_input_now(wu_script_world(lua))->devices[expect_player(lua, 1)];
    lua_pushstring(lua, wu_device_names[used % WU_DEVICE_KINDS]);
    return 1;
}

static int controller(lua_State *lua) {
    wu_hardware hardware = wu_hardware_of(wu_script_world(lua));
    int family = hardware.families[expect_player(lua, 1)];
    lua_pushstring(lua, family ? wu_pad_family_type.choices[family] : NULL);
    return 1;
}

static int prompt(lua_State *lua) {
    static const wu_field field = {"action", .type = &wu_input_action_type};
    wu_label label = {""};
    int32_t unknown;
    if (!wu_find_prompt(wu_script_world(lua), luaL_checkstring(lua, 1), expect_player(lua, 2),
                        &label))
        wu_expect_value(lua, 1, &field, &unknown); // for its message
    lua_pushstring(lua, label.text);
    return 1;
}

static void open_prompts(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"device", device}, {"controller", controller}, {"prompt", prompt}, {0}};
    wu_extend_library(lua, "input", functions);
}

void wu_add_prompts(wu_registry *registry) {
    static const wu_lua_library library = {"prompts", open_prompts};
    static const wu_placeholder placeholder = {
        "prompt", "The key or button for an input action, on the device that was used last.",
        WU_PROMPT_FAMILY, expand_prompt};
    wu_add_placeholder(registry, &placeholder);
    wu_add_lua_library(registry, &library);
}
