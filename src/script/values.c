// Described values to and from Lua. The common kinds are copied directly; any other goes by way of
// its JSON, so a new kind needs nothing here.
#include "script/inside.h"

#include "base/hash.h"
#include "data/former_names.h"
#include "data/renaming.h"
#include "logic/blackboard.h"
#include "logic/field_path.h"
#include "logic/texts.h"

#include <math.h>

// A small whole number is an integer, so that it shows as 3 and not as 3.0. A large one stays a
// float, whose products cannot wrap around.
void wu_push_number(lua_State *lua, double number) {
    if (fabs(number) < 1 << 20 && number == (int32_t)number) lua_pushinteger(lua, (int32_t)number);
    else lua_pushnumber(lua, number);
}

void wu_push_json(lua_State *lua, const json_t *json) {
    luaL_checkstack(lua, 3, NULL);
    const char *key;
    size_t index;
    json_t *item;
    if (json_is_object(json)) {
        lua_newtable(lua);
        json_object_foreach ((json_t *)json, key, item) {
            wu_push_json(lua, item);
            lua_setfield(lua, -2, key);
        }
    } else if (json_is_array(json)) {
        lua_newtable(lua);
        json_array_foreach (json, index, item) {
            wu_push_json(lua, item);
            lua_rawseti(lua, -2, (lua_Integer)index + 1);
        }
    } else if (json_is_integer(json)) lua_pushinteger(lua, json_integer_value(json));
    else if (json_is_real(json)) lua_pushnumber(lua, json_real_value(json));
    else if (json_is_boolean(json)) lua_pushboolean(lua, json_is_true(json));
    else lua_pushstring(lua, json_string_value(json));
}

static int push_json_argument(lua_State *lua) {
    wu_push_json(lua, lua_touserdata(lua, 1));
    return 1;
}

// Frees the JSON even if Lua runs out of memory.
static void push_and_free(lua_State *lua, json_t *json) {
    lua_pushcfunction(lua, push_json_argument);
    lua_pushlightuserdata(lua, json);
    int status = lua_pcall(lua, 1, 1, 0);
    json_decref(json);
    if (status != LUA_OK) lua_error(lua);
}

static void push_memo(lua_State *lua, const wu_value *value) {
    if (value->sort == WU_BOOL) lua_pushboolean(lua, value->truth);
    else if (value->sort == WU_NUMBER) wu_push_number(lua, value->number);
    else if (value->sort == WU_TEXT) lua_pushstring(lua, value->text ? value->text : "");
    else wu_push_entity(lua, value->sort == WU_ENTITY ? value->entity : WU_NOBODY);
}

static int get_by_former_name(lua_State *lua) {
    const wu_type *type = lua_touserdata(lua, lua_upvalueindex(1));
    const wu_field *field = lua_istable(lua, 1) && lua_type(lua, 2) == LUA_TSTRING
                                ? wu_field_named(type, lua_tostring(lua, 2))
                                : NULL;
    if (!field) return 0;
    lua_pushstring(lua, field->name);
    lua_rawget(lua, 1);
    return 1;
}

void wu_allow_former_names(lua_State *lua, const wu_type *type) {
    bool has_any = false;
    for (int i = 0; i < type->field_count; i++) has_any |= type->fields[i].formerly != NULL;
    if (!has_any) return;
    lua_createtable(lua, 0, 1);
    lua_pushlightuserdata(lua, (void *)type);
    lua_pushcclosure(lua, get_by_former_name, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

static void push_container(lua_State *lua, const wu_type *type, const char *value) {
    const wu_list *list = (const wu_list *)value;
    lua_newtable(lua);
    for (int i = 0; type->kind == &wu_list_kind && i < list->count; i++) {
        wu_push_value(lua, type->item, (const char *)list->items + type->item->size * i);
        lua_rawseti(lua, -2, i + 1);
    }
    for (int i = 0; i < type->field_count; i++) {
        wu_push_value(lua, type->fields[i].type, value + type->fields[i].offset);
        lua_setfield(lua, -2, type->fields[i].name);
    }
    wu_allow_former_names(lua, type);
}

static bool is_name(const wu_type *type) {
    return type->kind->write == wu_write_name && type->size == sizeof(wu_name);
}

void wu_push_value(lua_State *lua, const wu_type *type, const void *value) {
    luaL_checkstack(lua, 6, NULL);
    const float *axes = value;
    if (type == &wu_int_type) lua_pushinteger(lua, *(const int32_t *)value);
    else if (wu_is_number(type)) wu_push_number(lua, wu_load_number(type, value));
    else if (type == &wu_bool_type) lua_pushboolean(lua, *(const bool *)value);
    else if (type == &wu_entity_type) wu_push_entity(lua, *(const wu_entity *)value);
    else if (type == &wu_vec_type) wu_push_vec(lua, *(const wu_vec *)value);
    else if (wu_count_axes(type))
        wu_push_vec(lua, wu_vec_of(wu_from_double(axes[0]), wu_from_double(axes[1]),
                                   type == &wu_triple_type ? wu_from_double(axes[2]) : 0));
    else if (type == &wu_value_type) push_memo(lua, value);
    else if (is_name(type)) lua_pushstring(lua, *(const wu_name *)value);
    else if (type->kind == &wu_list_kind || type->kind == &wu_struct_kind)
        push_container(lua, type, value);
    else push_and_free(lua, wu_write(wu_world_registry(wu_script_world(lua)), type, value));
}

void wu_push_event(lua_State *lua, const wu_event *event) {
    lua_createtable(lua, 0, 5);
    lua_pushstring(lua, event->name);
    lua_setfield(lua, -2, "name");
    wu_push_entity(lua, event->entity);
    lua_setfield(lua, -2, "entity");
    wu_push_entity(lua, event->other);
    lua_setfield(lua, -2, "other");
    lua_pushstring(lua, event->detail);
    lua_setfield(lua, -2, "detail");
    wu_push_number(lua, wu_to_double(event->amount));
    lua_setfield(lua, -2, "amount");
}

static int raise_wrong_type(lua_State *lua, int index, const wu_field *field, const char *wanted) {
    return luaL_error(lua, "\"%s\" cannot be %s%s; give it %s", field->name,
                      lua_isnoneornil(lua, index) ? "" : "a ", luaL_typename(lua, index), wanted);
}

static void store_number(lua_State *lua, const wu_field *field, const wu_type *type, double number,
                         void *value) {
    double most = type == &wu_int_type      ? INT32_MAX
                  : type == &wu_number_type ? 1e300
                                            : wu_to_double(WU_FARTHEST);
    double least = -most;
    if (field->range.least < field->range.most) {
        if (field->range.least > least) least = field->range.least;
        if (field->range.most < most) most = field->range.most;
    }
    bool within = number >= least && number <= most;
    if (!within || (type == &wu_int_type && number != (int32_t)number)) {
        char message[200];
        snprintf(message, sizeof message, "%.12g is %s for \"%s\"; use %s%.12g to %.12g",
                 isnan(number) ? NAN : number, within ? "not whole" : "out of range", field->name,
                 within ? "math.floor, within " : "", least, most);
        luaL_error(lua, "%s", message);
    } else if (type == &wu_fixed_type) *(wu_fixed *)value = wu_from_double(number);
    else if (type == &wu_int_type) *(int32_t *)value = (int32_t)number;
    else if (type == &wu_float_type) *(float *)value = (float)number;
    else *(double *)value = number;
}

void wu_expect_number(lua_State *lua, int index, const wu_field *field, void *value) {
    if (lua_type(lua, index) != LUA_TNUMBER) raise_wrong_type(lua, index, field, "a number");
    store_number(lua, field, field->type, lua_tonumber(lua, index), value);
}

static void expect_vector(lua_State *lua, int index, const wu_field *field, void *value) {
    double axes[3] = {0};
    if (field->uniform && lua_type(lua, index) == LUA_TNUMBER)
        axes[0] = axes[1] = axes[2] = lua_tonumber(lua, index);
    else if (!wu_vector_at(lua, index, axes))
        raise_wrong_type(lua, index, field, "a vector, such as vec(1, 2)");
    wu_vec vec;
    for (int i = 0; i < 3; i++) {
        // A flat vector has no z to be in range.
        if (i == 2 && axes[i] == 0) vec.z = 0;
        else store_number(lua, field, &wu_fixed_type, axes[i], &vec.axis[i]);
    }
    if (field->type == &wu_vec_type) *(wu_vec *)value = vec;
    else
        for (int i = 0; i < wu_count_axes(field->type); i++) ((float *)value)[i] = (float)axes[i];
}

static wu_value expect_memo(lua_State *lua, int index, const wu_field *field) {
    wu_value value = {WU_NOTHING};
    int type = lua_type(lua, index);
    if (type == LUA_TBOOLEAN) return (wu_value){WU_BOOL, .truth = lua_toboolean(lua, index)};
    if (type == LUA_TSTRING) return (wu_value){WU_TEXT, .text = wu_expect_name(lua, index)};
    if (type == LUA_TNUMBER) {
        value.sort = WU_NUMBER;
        store_number(lua, field, &wu_number_type, lua_tonumber(lua, index), &value.number);
    } else if (wu_entity_at(lua, index, &value.entity)) value.sort = WU_ENTITY;
    else if (type != LUA_TNIL)
        raise_wrong_type(lua, index, field, "a number, text, an entity, true, false or nil");
    return value;
}

void wu_expect_value(lua_State *lua, int index, const wu_field *field, void *value) {
    const wu_type *type = field->type;
    int given = lua_type(lua, index);
    if (wu_is_number(type)) wu_expect_number(lua, index, field, value);
    else if (wu_count_axes(type)) expect_vector(lua, index, field, value);
    else if (type == &wu_bool_type && given == LUA_TBOOLEAN)
        *(bool *)value = lua_toboolean(lua, index);
    else if (type == &wu_entity_type)
        *(wu_entity *)value = given == LUA_TNIL ? WU_NOBODY : wu_expect_entity(lua, index);
    else if (type == &wu_value_type) *(wu_value *)value = expect_memo(lua, index, field);
    else if ((type == &wu_name_type || type == &wu_text_type) && given == LUA_TSTRING)
        *(wu_name *)value = wu_expect_name(lua, index);
    else if (type != &wu_color_type || given != LUA_TSTRING ||
             !wu_parse_color(lua_tostring(lua, index), value))
        wu_read_through_json(lua, lua_absindex(lua, index), field, value);
}

void wu_expect_options(lua_State *lua, int index, const wu_field *fields, int count, void *value) {
    if (lua_isnoneornil(lua, index)) return;
    if (!lua_istable(lua, index)) {
        wu_expect_value(lua, index, fields, (char *)value + fields->offset);
        return;
    }
    const wu_type type = {.fields = fields, .field_count = count};
    for (lua_pushnil(lua); wu_sandbox_next(lua, index); lua_pop(lua, 1)) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
        const wu_field *field = wu_field_named(&type, key);
        if (field) {
            wu_expect_value(lua, -1, field, (char *)value + field->offset);
            continue;
        }
        wu_guess guess = {.word = key};
        for (int i = 0; i < count; i++) wu_guess_offer(&guess, fields[i].name);
        luaL_error(lua, "\"%s\" is no option here; %s", key, wu_guess_advice(&guess, ""));
    }
}

// A parameter may be any JSON, and is kept as its text.
static bool read_any(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_buffer text = {0};
    wu_json_write(&text, node->json, 0);
    *(const char **)value = wu_arena_adopt(reader->arena, text.bytes, text.length + 1);
    return true;
}

static json_t *write_any(wu_registry *registry, const wu_type *type, const void *value) {
    const char *text = *(const char *const *)value;
    return text ? json_loads(text, JSON_DECODE_ANY, NULL) : json_null();
}

static uint64_t hash_any(wu_registry *registry, const wu_type *type, const void *value) {
    return registry->renames && *(const char *const *)value
               ? wu_hash_as_oldest(registry, type, write_any(registry, type, value))
               : wu_hash_text(*(const char *const *)value);
}

static const wu_kind any_kind = {read_any, write_any, hash_any, "any JSON value"};
static const wu_type any_type = {.kind = &any_kind, .size = sizeof(const char *)};
const wu_type wu_script_parameters_type = {WU_TABLE(&any_type)};

void wu_copy_parameters(lua_State *lua, wu_list parameters) {
    for (int i = 0; i < parameters.count; i++) {
        const wu_entry *entry = (const wu_entry *)parameters.items + i;
        wu_push_value(lua, &any_type, entry->value);
        lua_setfield(lua, -2, entry->key);
    }
}
