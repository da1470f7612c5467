// Reads Lua values as described types, with the checks and the messages that files get.
//
// The world only points at texts and lists; it never owns them. So those that a script makes are
// kept in the registry, once each, for as long as the game is open. Those that name assets would
// keep them loaded for as long, and go on the catalogue's jotter instead.
#include "script/to_json.h"

#include "assets/usage.h"
#include "base/hash.h"
#include "logic/blackboard.h"

#include <stdlib.h>

enum { MOST_KEPT = 32 << 20, COST_OF_EACH = 64, BUCKETS = 4096, MESSAGE_SIZE = 600 };

typedef struct kept {
    struct kept *next;
    const wu_type *type;
    const char *json;
    void *value;
} kept;

typedef struct {
    size_t bytes, bytes_on_jotter; // the second is part of the first
    kept **buckets;
} store;

static const char family[] = "script store";

void wu_add_script_store(wu_registry *registry) {
    wu_register(registry, family, family, WU_NEW(&registry->arena, store, 1));
}

static store *store_of(const wu_scripting *script) {
    return (store *)wu_lookup(wu_world_registry(script->world), family, family);
}

// Rewinding frees nothing here, so the limit stops the game; a script must not be able to catch it.
static bool afford(lua_State *lua, const wu_scripting *script, size_t bytes) {
    store *store = store_of(script);
    store->bytes += bytes + COST_OF_EACH;
    if (store->bytes <= MOST_KEPT) return true;
    wu_script_stop_game(
        lua,
        "scripts have stored over the limit of 32 MB of different texts and lists; keep what always changes in Lua");
    return false;
}

wu_name wu_expect_name(lua_State *lua, int index) {
    const wu_scripting *script = wu_script_of(lua);
    size_t length;
    const char *text = luaL_checklstring(lua, index, &length);
    wu_charge(script->world, (int64_t)length / 32);
    wu_name name = wu_interned(wu_world_registry(script->world), text);
    if (name || !length) return name;
    wu_conversion conversion = {lua, script};
    json_decref(wu_to_json(&conversion, index, NULL, 0));
    if (conversion.mistake || !afford(lua, script, length))
        luaL_error(lua, "%s", conversion.mistake ? conversion.mistake : "over the limit");
    return wu_intern(wu_world_registry(script->world), text);
}

static bool read_json(const wu_scripting *script, json_t *json, const wu_field *field, void *value,
                      wu_arena *arena, wu_problems *problems) {
    wu_registry *registry = wu_world_registry(script->world);
    wu_reader reader = {registry, arena, problems, registry->catalogue};
    wu_document document = {.root = json_incref(json)};
    wu_node root = wu_root(&document);
    int declared = registry->declared.count;
    memcpy(value, wu_initial(registry, field->type), field->type->size);
    bool read = wu_read_field(&reader, &root, field, value);
    read &= wu_load_referred(reader.catalogue, problems);
    registry->declared.count = declared; // only `check` looks at those, and they would pile up
    wu_document_free(&document);
    return read;
}

static kept **buckets_for(store *store, wu_jotter *jotter, wu_arena *arena) {
    if (!jotter && !store->buckets) store->buckets = WU_NEW(arena, kept *, BUCKETS);
    if (jotter && !jotter->index) {
        jotter->index = (void *)WU_NEW(arena, kept *, BUCKETS);
        store->bytes -= store->bytes_on_jotter;
        store->bytes_on_jotter = 0;
    }
    return jotter ? (kept **)jotter->index : store->buckets;
}

// Makes `value` point into lasting memory, and not into the scratch arena that it was read with.
static bool keep(lua_State *lua, const wu_scripting *script, json_t *json, const wu_field *field,
                 bool names_assets, void *value) {
    wu_registry *registry = wu_world_registry(script->world);
    wu_jotter *jotter = names_assets ? wu_present_jotter(registry->catalogue) : NULL;
    wu_arena *arena = jotter ? jotter->arena : &registry->arena;
    store *store = store_of(script);
    kept **buckets = buckets_for(store, jotter, arena);
    size_t bytes_before = store->bytes;
    wu_buffer text = {0};
    wu_json_write(&text, json, 0);
    kept **bucket = &buckets[wu_hash_text(text.bytes) % BUCKETS], *found = *bucket;
    while (found && (found->type != field->type || !wu_equal(found->json, text.bytes)))
        found = found->next;
    if (!found && afford(lua, script, text.length + field->type->size)) {
        wu_problems none = {0};
        found = WU_NEW(arena, kept, 1);
        *found = (kept){*bucket, field->type, wu_arena_text(arena, text.bytes, text.length),
                        wu_arena_alloc(arena, field->type->size)};
        *bucket = found;
        read_json(script, json, field, found->value, arena, &none);
        wu_problems_free(&none);
    }
    if (jotter) store->bytes_on_jotter += store->bytes - bytes_before;
    free(text.bytes);
    if (found) memcpy(value, found->value, field->type->size);
    return found != NULL;
}

static void word_problem(const wu_problems *problems, char message[MESSAGE_SIZE]) {
    snprintf(message, MESSAGE_SIZE, "a file that this names has errors; run `windup check`");
    for (int i = problems->count - 1; i >= 0; i--) {
        const wu_problem *problem = &problems->items[i];
        if (problem->warning) continue;
        if (!problem->place.line) snprintf(message, MESSAGE_SIZE, "%s", problem->message);
        else
            snprintf(message, MESSAGE_SIZE, "in %s, line %d: %s", problem->place.path,
                     problem->place.line, problem->message);
    }
}

// Frees the JSON. If it raises an error, `value` holds nothing of use.
static void read_converted(const wu_conversion *conversion, json_t *json, const wu_field *field,
                           void *value) {
    lua_State *lua = conversion->lua;
    const wu_scripting *script = conversion->script;
    wu_arena scratch = {0};
    wu_problems problems = {0};
    char message[MESSAGE_SIZE];
    const char *mistake = conversion->mistake;
    const wu_registry *registry = wu_world_registry(script->world);
    const wu_catalogue *catalogue = registry->catalogue;
    int64_t referrals = wu_referrals(catalogue);
    wu_charge(script->world, WU_STEPS_FOR_A_VALUE + field->type->field_count);
    size_t names = registry->name_count;
    if (!mistake && !read_json(script, json, field, value, &scratch, &problems)) {
        word_problem(&problems, message);
        mistake = message;
    }
    // A choice of words or a colour is read without being stored, however often it is given.
    if (registry->name_count > names && !afford(lua, script, conversion->new_text))
        mistake = "over the limit";
    if (!mistake && scratch.last &&
        !keep(lua, script, json, field, wu_referrals(catalogue) > referrals, value))
        mistake = "over the limit";
    wu_arena_free(&scratch);
    wu_problems_free(&problems);
    json_decref(json);
    if (mistake) luaL_error(lua, "%s", mistake);
}

void wu_read_through_json(lua_State *lua, int index, const wu_field *field, void *value) {
    void *read = lua_newuserdatauv(lua, field->type->size, 0);
    wu_conversion conversion = {lua, wu_script_of(lua)};
    // It lies deeper than a block's own fields, whose entities alone are filled in afterwards.
    read_converted(&conversion, wu_to_json(&conversion, index, field->type, 2), field, read);
    memcpy(value, read, field->type->size);
    lua_pop(lua, 1);
}

// The field that may be given alone, before the table of the others.
static const wu_field *leading_field(const wu_type *type) {
    for (int i = 0; i < type->field_count; i++)
        if (type->fields[i].required) return &type->fields[i];
    return type->short_for ? wu_field_named(type, type->short_for) : type->fields;
}

// Whether a call's only argument is the table of fields, and not a list or vector for the first.
static bool holds_fields(lua_State *lua, int index, const wu_type *type) {
    double axes[3];
    return !type->field_count || (lua_istable(lua, index) && !lua_rawlen(lua, index) &&
                                  (wu_field_named(type, "x") || !wu_vector_at(lua, index, axes)));
}

// JSON cannot point at an entity, so the fields that do are set now.
static void fill_in_entities(lua_State *lua, int alone, int table, const wu_type *type,
                             char *value) {
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        if (field->type != &wu_entity_type && field->type != &wu_value_type) continue;
        if (alone && field == leading_field(type)) lua_pushvalue(lua, alone);
        else if (table) lua_getfield(lua, table, field->name);
        else continue;
        if (lua_isuserdata(lua, -1)) wu_expect_value(lua, -1, field, value + field->offset);
        lua_pop(lua, 1);
    }
}

void *wu_read_arguments(lua_State *lua, int first, const wu_type *type, wu_cast *cast) {
    for (int i = first; i <= lua_gettop(lua); i++)
        if (wu_push_contents(lua, i)) lua_replace(lua, i);
    wu_conversion conversion = {lua, wu_script_of(lua), cast};
    int count = lua_gettop(lua) - first + 1, alone = 0, table = count > 0 ? first : 0;
    if (count > 1 || (count == 1 && !holds_fields(lua, first, type))) {
        alone = first;
        table = count > 1 ? first + 1 : 0;
    }
    const wu_field *leading = alone && type->field_count ? leading_field(type) : NULL;
    if (count > 2 || (alone && (!leading || (table && !lua_istable(lua, table)))))
        luaL_error(lua, "\"%s\" takes %s; name the others, as in {field = value}", type->name,
                   leading ? "only its first field without a name" : "one table");
    void *value = lua_newuserdatauv(lua, type->size, 0);
    json_t *json = table ? wu_to_json(&conversion, table, type, 0) : json_object();
    if (leading)
        json_object_set_new(json, leading->name, wu_to_json(&conversion, alone, leading->type, 1));
    read_converted(&conversion, json, &(wu_field){type->name, .type = type}, value);
    fill_in_entities(lua, alone, table && lua_istable(lua, table) ? table : 0, type, value);
    return value;
}
