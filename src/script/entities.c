// Entities as scripts see them. A handle's keys are its methods, its components, and a few
// properties; one table of members holds all three.
#include "script/inside.h"

#include "data/former_names.h"
#include "script/sandbox/quick.h"

enum { KEPT_VIEWS = 6 };

// Its user values are the last views that it gave out.
typedef struct {
    wu_entity entity;
    const char *keys[KEPT_VIEWS]; // by address; the table of members keeps them from the collector
    int next;                     // which to replace
} handle;

typedef enum { POSITION, ALIVE, NAME, ID, BLACKBOARD, VARIABLES, PROPERTIES } property;
static const char *const properties[] = {"position", "alive",      "name",
                                         "id",       "blackboard", "variables"};
static const char member_family[] = "entity member";

bool wu_entity_at(lua_State *lua, int index, wu_entity *entity) {
    const handle *found = wu_object_at(lua, index, WU_LUA_ENTITY);
    if (found) *entity = found->entity;
    return found != NULL;
}

int wu_raise_despawned(lua_State *lua, wu_entity entity) {
    return luaL_error(lua, "entity %I has been despawned; ask its .alive before using it",
                      (lua_Integer)entity.generation);
}

wu_entity wu_expect_entity(lua_State *lua, int index) {
    const wu_scripting *script = wu_script_of(lua);
    wu_entity entity = WU_NOBODY;
    if (!wu_entity_at(lua, index, &entity))
        luaL_error(lua, "an entity is wanted here, not %s; %s", luaL_typename(lua, index),
                   index == 1 ? "call methods with a colon" : "give one, as from world.find");
    if (!wu_alive(script->world, entity)) wu_raise_despawned(lua, entity);
    return entity;
}

// One handle is kept for each slot: that of the latest entity in it that a script has seen.
void wu_push_entity(lua_State *lua, wu_entity entity) {
    if (!entity.generation) {
        lua_pushnil(lua);
        return;
    }
    const wu_scripting *script = wu_script_of(lua);
    lua_Integer slot = (lua_Integer)entity.index + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->handles);
    lua_rawgeti(lua, -1, slot);
    const handle *kept = lua_touserdata(lua, -1);
    if (!kept || !wu_same(kept->entity, entity)) {
        bool is_latest = !kept || kept->entity.generation < entity.generation;
        lua_pop(lua, 1);
        *(handle *)wu_new_object(lua, WU_LUA_ENTITY, sizeof(handle), KEPT_VIEWS) = (handle){entity};
        if (is_latest) {
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, slot);
        }
    }
    lua_remove(lua, -2);
}

const wu_component *wu_expect_component(lua_State *lua, int index) {
    const wu_registry *registry = wu_world_registry(wu_script_world(lua));
    wu_guess guess = {.word = luaL_checkstring(lua, index)};
    const wu_component *component =
        (const wu_component *)wu_type_named(registry, "component", guess.word);
    if (component) return component;
    wu_guess_in(&guess, registry, "component");
    luaL_error(lua, "\"%s\" is not a component; %s", guess.word, wu_guess_advice(&guess, ""));
    return &wu_transform_component;
}

// Pushes the member that the key at 2 names: a method, a property's number, or a component. That is
// its address until it is first used, and then its shape.
static int push_member(lua_State *lua, const wu_scripting *script, bool assigns) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->members);
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, -2);
    if (type != LUA_TNIL) return type;
    wu_guess guess = {.word = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "?"};
    if (assigns) wu_guess_offer(&guess, properties[POSITION]); // nothing else can be assigned
    else wu_guess_keys(&guess, lua, -2);
    return luaL_error(lua, "\"%s\" is no component, action or condition of an entity; %s",
                      guess.word,
                      guess.best ? wu_guess_advice(&guess, "")
                                 : "keep values of your own in self, or in its blackboard");
}

// Keeps the view on top for the next time that the key at 2 is asked for.
static int keep_view(lua_State *lua) {
    handle *own = wu_quick_object(lua);
    own->keys[own->next] = wu_quick_key(lua);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, 1, own->next + 1);
    own->next = (own->next + 1) % KEPT_VIEWS;
    return 1;
}

// The members and the component's own entry there are on top.
static int push_component(lua_State *lua, const wu_scripting *script, wu_entity entity) {
    const wu_component *component = lua_islightuserdata(lua, -1) ? lua_touserdata(lua, -1) : NULL;
    if (component && component->type.kind != &wu_struct_kind) {
        const void *data = wu_get(script->world, entity, component);
        if (data) wu_push_fieldless(lua, component, data);
        return data != NULL;
    }
    if (component) {
        wu_new_shape(lua, component);
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -5);
    }
    wu_push_view(lua, lua_touserdata(lua, -1), entity);
    keep_view(lua);
    return wu_view_is_filled(lua_touserdata(lua, -1));
}

static int push_property(lua_State *lua, const wu_scripting *script, wu_entity entity,
                         property which) {
    const wu_identity *identity = wu_get(script->world, entity, &wu_identity_component);
    if (which == POSITION) wu_push_view(lua, script->position_shape, entity);
    else if (which == BLACKBOARD) wu_push_blackboard(lua, entity);
    else if (which == VARIABLES) wu_push_variables(lua, entity);
    else lua_pushstring(lua, !identity ? NULL : which == NAME ? identity->name : identity->id);
    return which == POSITION || which == BLACKBOARD ? keep_view(lua) : 1;
}

static int get_member(lua_State *lua, wu_entity entity) {
    const wu_scripting *script = wu_script_of(lua);
    bool alive = wu_alive(script->world, entity);
    int type = push_member(lua, script, false);
    if (type == LUA_TNUMBER && lua_tointeger(lua, -1) == ALIVE) {
        lua_pushboolean(lua, alive);
        return 1;
    }
    if (!alive) return wu_raise_despawned(lua, entity);
    if (type == LUA_TFUNCTION) return 1;
    if (type != LUA_TNUMBER) return push_component(lua, script, entity);
    return push_property(lua, script, entity, (property)lua_tointeger(lua, -1));
}

static int get(lua_State *lua) {
    const handle *own = wu_quick_object(lua);
    const char *key = wu_quick_key(lua);
    for (int i = 0; key && i < KEPT_VIEWS; i++) {
        if (own->keys[i] != key) continue;
        if (wu_view_is_filled(wu_quick_push_kept(lua, i + 1))) return 1;
        if (wu_alive(wu_script_world(lua), own->entity)) return 0;
    }
    return get_member(lua, own->entity);
}

static int set(lua_State *lua) {
    wu_entity entity = wu_expect_entity(lua, 1);
    int type = push_member(lua, wu_script_of(lua), true);
    if (type != LUA_TNUMBER || lua_tointeger(lua, -1) != POSITION)
        return luaL_error(lua, "an entity's \"%s\" cannot be assigned%s", lua_tostring(lua, 2),
                          lua_isuserdata(lua, -1) ? "; set its fields, or use add and remove" : "");
    wu_transform *transform = wu_get(wu_script_world(lua), entity, &wu_transform_component);
    wu_expect_value(lua, 3, wu_field_named(&wu_transform_component.type, "position"),
                    &transform->position);
    return 0;
}

// Two handles of one entity exist only after its slot has gone to another.
static int equal(lua_State *lua) {
    wu_entity a, b;
    lua_pushboolean(lua, wu_entity_at(lua, 1, &a) && wu_entity_at(lua, 2, &b) && wu_same(a, b));
    return 1;
}

void wu_set_entity_method(lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, wu_script_of(lua)->members);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void wu_set_block_method(lua_State *lua, const wu_type *block) {
    for (wu_former each = {block->formerly}; wu_next_former(&each);) {
        // A new shader may have taken another's former name.
        if (wu_lookup(wu_world_registry(wu_script_world(lua)), "component", each.name)) continue;
        lua_pushvalue(lua, -1);
        wu_set_entity_method(lua, each.name);
    }
    wu_set_entity_method(lua, block->name);
}

void wu_reserve_entity_member(wu_registry *registry, const char *name) {
    wu_register(registry, member_family, name, name);
}

bool wu_is_entity_member(const wu_registry *registry, const char *name) {
    return wu_lookup(registry, member_family, name) != NULL;
}

void wu_reserve_own_members(wu_registry *registry) {
    static const char *const methods[] = {"run",   "is",    "add",   "remove",
                                          "start", "after", "every", "on"};
    for (int i = 0; i < WU_COUNT(methods); i++) wu_reserve_entity_member(registry, methods[i]);
    for (int i = 0; i < PROPERTIES; i++) wu_reserve_entity_member(registry, properties[i]);
}

// These come after the methods, and win where a name is shared.
void wu_open_entities(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"__index", get}, {"__newindex", set}, {"__eq", equal}, {0}};
    wu_define_sort(lua, WU_LUA_ENTITY, "entity", functions);
    lua_pop(lua, 1);
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(wu_script_world(lua)), "component", &i));) {
        lua_pushlightuserdata(lua, (void *)entry->item);
        wu_set_block_method(lua, entry->item);
    }
    for (int i = 0; i < PROPERTIES; i++) {
        lua_pushinteger(lua, i);
        wu_set_entity_method(lua, properties[i]);
    }
}
