// What scripts can do with items, beyond the actions and conditions.
#include "blocks/items/items.h"
#include "blocks/stock.h"
#include "script/review/literals.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"

static const wu_item_file *expect_item(lua_State *lua, int index) {
    static const wu_field field = {"item", .type = &wu_item_name_type};
    const wu_asset *asset = NULL;
    luaL_checkstring(lua, index);
    wu_expect_value(lua, index, &field, (void *)&asset);
    return asset ? asset->data : NULL;
}

static const wu_inventory *expect_inventory(lua_State *lua) {
    return wu_inventory_for(wu_script_world(lua), wu_expect_entity(lua, 1));
}

static int count_of(lua_State *lua) {
    const wu_inventory *inventory = expect_inventory(lua);
    lua_pushinteger(lua, wu_count_of(inventory, expect_item(lua, 2)));
    return 1;
}

static int spend(lua_State *lua) {
    const wu_inventory *inventory = expect_inventory(lua);
    const wu_item_file *item = expect_item(lua, 2);
    lua_Integer count = luaL_optinteger(lua, 3, 1);
    luaL_argcheck(lua, count >= 0, 3, "a count cannot be negative");
    bool enough = wu_count_of(inventory, item) >= count;
    wu_entity spender = wu_expect_entity(lua, 1);
    if (enough)
        wu_take(wu_script_world(lua), &(wu_cast){spender, spender}, spender, item, (int32_t)count);
    lua_pushboolean(lua, enough);
    return 1;
}

static int item_in(lua_State *lua) {
    wu_name slot = wu_interned(wu_world_registry(wu_script_world(lua)), luaL_checkstring(lua, 2));
    const wu_item_file *item = wu_item_in_slot(expect_inventory(lua), slot);
    lua_pushstring(lua, item ? item->id : NULL);
    return 1;
}

static int equipment_total(lua_State *lua) {
    const wu_inventory *inventory = expect_inventory(lua);
    wu_value total = {WU_NUMBER, .number = wu_equipment_total(inventory, luaL_checkstring(lua, 2))};
    wu_push_value(lua, &wu_value_type, &total);
    return 1;
}

static int describe_item(lua_State *lua) {
    const wu_item_file *item = expect_item(lua, 1);
    const char *const texts[][2] = {
        {"name", item->name}, {"description", item->description}, {"slot", item->slot}};
    lua_newtable(lua);
    for (int i = 0; i < item->values.count; i++) {
        const wu_entry *own = (const wu_entry *)item->values.items + i;
        wu_push_value(lua, &wu_value_type, own->value);
        lua_setfield(lua, -2, own->key);
    }
    for (int i = 0; i < WU_COUNT(texts); i++) {
        lua_pushstring(lua, texts[i][1]);
        lua_setfield(lua, -2, texts[i][0]);
    }
    lua_pushinteger(lua, item->most);
    lua_setfield(lua, -2, "most");
    return 1;
}

// Calls a block's own method, with a number in place of its table standing for {count = number}.
static int call_with_count(lua_State *lua) {
    if (lua_type(lua, 3) == LUA_TNUMBER) {
        lua_createtable(lua, 0, 1);
        lua_pushvalue(lua, 3);
        lua_setfield(lua, -2, "count");
        lua_replace(lua, 3);
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static const luaL_Reg methods[] = {{"count_of", count_of},
                                   {"spend", spend},
                                   {"item_in", item_in},
                                   {"equipment_total", equipment_total}};

static void open_items(lua_State *lua) {
    static const char *const counted[] = {"give", "take", "has_item", "has_room"};
    static const luaL_Reg functions[] = {{"item", describe_item}, {0}};
    wu_extend_library(lua, "world", functions);
    for (int i = 0; i < WU_COUNT(methods); i++) {
        lua_pushcfunction(lua, methods[i].func);
        wu_set_entity_method(lua, methods[i].name);
    }
    wu_push_entity(lua, wu_game_entity(wu_script_world(lua)));
    for (int i = 0; i < WU_COUNT(counted); i++) {
        lua_getfield(lua, -1, counted[i]);
        lua_pushcclosure(lua, call_with_count, 1);
        wu_set_entity_method(lua, counted[i]);
    }
    lua_pop(lua, 1);
}

static void look_for_item(wu_literals *all, int index) {
    static const char *const takers[] = {"give",     "take",     "use",      "equip",
                                         "unequip",  "has_item", "has_room", "can_use",
                                         "equipped", "count_of", "spend",    NULL};
    bool describes = wu_token_is(&all->tokens, index, "item") &&
                     wu_token_is(&all->tokens, index - 1, ".") &&
                     wu_token_is(&all->tokens, index - 2, "world");
    int call = describes ? index : wu_method_among(all, index, takers);
    int name = wu_first_argument(all, call, "item");
    if (name < 0) return;
    bool exists = wu_is_declared(all->registry, "item",
                                 wu_interned(all->registry, all->tokens.items[name].text));
    wu_mention_token(all, name,
                     exists && wu_token_is(&all->tokens, call, "equip") ? WU_ITEMS_TO_EQUIP
                     : exists && wu_token_is(&all->tokens, call, "use") ? WU_ITEMS_TO_USE
                                                                        : "item");
}

void wu_add_lua_items(wu_registry *registry) {
    static const wu_literal_review review = {look_for_item};
    wu_add_literal_review(registry, "items", &review);
    static const wu_lua_library library = {"items", open_items};
    wu_add_lua_library(registry, &library);
    for (int i = 0; i < WU_COUNT(methods); i++) wu_reserve_entity_member(registry, methods[i].name);
}
