// A view stands for a component of one entity, or for a struct or vector within it, so that
// `e.body.velocity.x = 3` writes through. It holds no pointer to the data, which moves.
//
// This is the hot path of most scripts. Lua interns short strings, so a field is found by comparing
// its key's address; the views within a view are made once; and nothing checks that the object is a
// view, since scripts cannot get at its metatable.
#include "script/inside.h"

#include "data/former_names.h"
#include "logic/field_path.h"
#include "script/sandbox/quick.h"

typedef struct {
    const char *key;    // Lua's own copy of the field's name
    wu_field_path path; // its offset counts from the start of the component
    enum { FIXED, NUMBER, NESTED, OTHER } sort;
    int slot; // of a nested one: which user value of the outer view keeps its view
    const wu_shape *inner;
} member;

// What all views of one type at one offset share. Its user value keeps its keys and inner shapes.
struct wu_shape {
    wu_world *world;
    const wu_pool *pool;
    wu_field_path whole;
    bool is_vector, is_move;
    int count, slots;
    member members[];
};

static bool is_vector(const wu_type *type) {
    return wu_count_axes(type) > 0;
}

static wu_field field_within(const wu_field *whole, int index) {
    static const char *const axes[] = {"x", "y", "z"};
    wu_field field = is_vector(whole->type) ? *whole : whole->type->fields[index];
    if (is_vector(whole->type)) {
        field.type = whole->type == &wu_vec_type ? &wu_fixed_type : &wu_float_type;
        field.offset = field.type->size * index;
        field.formerly = axes[index]; // messages keep the vector's name
    }
    field.offset += whole->offset;
    return field;
}

static wu_shape *new_shape(lua_State *lua, wu_field_path whole) {
    const wu_type *type = whole.field.type;
    int count = is_vector(type) ? wu_count_axes(type) : type->field_count;
    luaL_checkstack(lua, 4, NULL);
    wu_shape *shape = lua_newuserdatauv(lua, sizeof *shape + sizeof(member) * count, 1);
    wu_world *world = wu_script_world(lua);
    *shape = (wu_shape){world, wu_pool_of(world, whole.component), whole, is_vector(type),
                        .count = count};
    lua_newtable(lua);
    for (int i = 0; i < count; i++) {
        member *made = &shape->members[i];
        wu_field field = field_within(&whole.field, i);
        *made = (member){lua_pushstring(lua, shape->is_vector ? field.formerly : field.name),
                         {field.name, whole.component, field},
                         field.type == &wu_fixed_type ? FIXED
                         : wu_is_number(field.type)   ? NUMBER
                                                      : OTHER};
        if (is_vector(field.type) || field.type->kind == &wu_struct_kind) {
            made->sort = NESTED;
            made->slot = ++shape->slots;
            made->inner = new_shape(lua, made->path);
        } else {
            lua_pushboolean(lua, true);
        }
        lua_rawset(lua, -3);
    }
    lua_setiuservalue(lua, -2, 1);
    return shape;
}

wu_shape *wu_new_shape(lua_State *lua, const wu_component *component) {
    const wu_type *type = &component->type;
    return new_shape(lua, (wu_field_path){type->name, component, {type->name, .type = type}});
}

// As with a tween, this is a move and no teleport: it glides on screen, and carries what rides it.
static const wu_shape *new_position_shape(lua_State *lua) {
    const wu_field *field = wu_field_named(&wu_transform_component.type, "position");
    wu_shape *shape = new_shape(lua, (wu_field_path){field->name, &wu_transform_component, *field});
    shape->is_move = true;
    return shape;
}

void wu_push_view(lua_State *lua, const wu_shape *shape, wu_entity entity) {
    wu_lua_sort sort = shape->is_vector ? WU_LUA_VEC_VIEW : WU_LUA_VIEW;
    *(wu_view *)wu_new_object(lua, sort, sizeof(wu_view), shape->slots) =
        (wu_view){shape, shape->pool, entity};
}

bool wu_vector_in_view(const void *object, double axes[3]) {
    const wu_view *view = object;
    const char *data = wu_pool_get(view->pool, view->entity);
    axes[2] = 0;
    for (int i = 0; data && i < view->shape->count; i++) {
        const wu_field *axis = &view->shape->members[i].path.field;
        axes[i] = wu_load_number(axis->type, data + axis->offset);
    }
    return data != NULL;
}

json_t *wu_view_json(const void *object) {
    const wu_view *view = object;
    const wu_field_path *whole = &view->shape->whole;
    const void *value = wu_field_in(view->shape->world, view->entity, whole);
    return value ? wu_write(wu_world_registry(view->shape->world), whole->field.type, value) : NULL;
}

static int raise_gone(lua_State *lua, const wu_view *view) {
    if (!wu_alive(view->shape->world, view->entity)) return wu_raise_despawned(lua, view->entity);
    return luaL_error(lua, "the entity no longer has \"%s\"; ask for the component again",
                      view->shape->whole.component->type.name);
}

static inline const member *member_by_address(const wu_shape *shape, const char *key) {
    for (int i = 0; i < shape->count; i++)
        if (shape->members[i].key == key) return &shape->members[i];
    return NULL;
}

// For former names, and names too long for Lua to intern. Raises an error if there is none.
static const member *member_by_text(lua_State *lua, const wu_shape *shape, const char *key) {
    wu_guess guess = {.word = key ? key : "?"};
    for (int i = 0; i < shape->count; i++) {
        const member *member = &shape->members[i];
        if (wu_equal(member->key, guess.word) ||
            wu_was_called(member->path.field.formerly, guess.word))
            return member;
        wu_guess_offer(&guess, member->key);
    }
    luaL_error(lua, "\"%s\" is not a field of %s; %s", guess.word, shape->whole.field.name,
               wu_guess_advice(&guess, "it has none"));
    return shape->members;
}

static int get(lua_State *lua) {
    const wu_view *view = wu_quick_object(lua);
    const member *member = member_by_address(view->shape, wu_quick_key(lua));
    if (!member && view->shape->is_vector) return wu_push_vector_method(lua, 2);
    if (!member) member = member_by_text(lua, view->shape, lua_tostring(lua, 2));
    const char *data = wu_pool_get(view->pool, view->entity);
    if (!data) return raise_gone(lua, view);
    const void *value = data + member->path.field.offset;
    if (member->sort == FIXED) {
        wu_push_number(lua, wu_to_double(*(const wu_fixed *)value));
    } else if (member->sort == NUMBER) {
        wu_push_number(lua, wu_load_number(member->path.field.type, value));
    } else if (member->sort != NESTED) {
        wu_push_field(lua, view->entity, &member->path, value);
    } else if (!wu_quick_push_kept(lua, member->slot)) {
        wu_push_view(lua, member->inner, view->entity);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, 1, member->slot);
    }
    return 1;
}

static int set(lua_State *lua) {
    const wu_view *view = wu_quick_object(lua);
    const member *member = member_by_address(view->shape, wu_quick_key(lua));
    if (!member) member = member_by_text(lua, view->shape, lua_tostring(lua, 2));
    char *data = wu_pool_get(view->pool, view->entity);
    if (!data) return raise_gone(lua, view);
    const wu_field *field = &member->path.field;
    if (member->sort <= NUMBER) wu_expect_number(lua, 3, field, data + field->offset);
    else wu_expect_value(lua, 3, field, data + field->offset);
    if (!view->shape->is_move) wu_field_changed(view->shape->world, view->entity, &member->path);
    return 0;
}

// A component may share its name with a block: `e:health{below = 3}` comes here.
static int call(lua_State *lua) {
    const wu_view *view = lua_touserdata(lua, 1);
    const char *name = view->shape->whole.field.name;
    const wu_registry *registry = wu_world_registry(view->shape->world);
    const wu_action *action = wu_lookup(registry, "action", name);
    const wu_condition *condition = wu_lookup(registry, "condition", name);
    if (!action && !condition)
        return luaL_error(lua, "\"%s\" is a component, not a method; use its fields", name);
    lua_remove(lua, 1);
    return action ? wu_call_action(lua, action, 2) : wu_call_condition(lua, condition, 2);
}

void wu_open_views(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"__call", call}, {"__index", get}, {"__newindex", set}, {0}};
    wu_define_sort(lua, WU_LUA_VIEW, "component", functions);
    wu_define_sort(lua, WU_LUA_VEC_VIEW, "vector", functions + 1);
    wu_give_arithmetic(lua);
    lua_pop(lua, 2);
    wu_script_of(lua)->position_shape = new_position_shape(lua);
    luaL_ref(lua, LUA_REGISTRYINDEX);
}
