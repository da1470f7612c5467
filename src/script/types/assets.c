// A game's own kinds of asset: JSON files that are read as a declared struct, and `assets` in Lua.
#include "script/types/inside.h"

#include "assets/renames_file.h"
#include "data/renames.h"
#include "script/script.h"
#include "script/types/types.h"

static const void *load(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    const wu_type *type = wu_kind_of(reader->catalogue, loader->path)->type;
    wu_node root;
    wu_own_asset asset = {reader->registry, type, wu_load_described(loader, type, &root),
                          wu_arena_format(reader->arena, "%s", loader->path)};
    if (!asset.value) return NULL;
    asset.places = WU_NEW(reader->arena, wu_place, type->field_count + 1);
    for (int i = 0; i < type->field_count; i++) {
        wu_node member = wu_member(&root, type->fields[i].name);
        asset.places[i] = wu_node_place(&member);
    }
    return wu_arena_copy(reader->arena, &asset, sizeof asset);
}

static void describe(const void *data, json_t *facts) {
    const wu_own_asset *asset = data;
    json_object_set_new(facts, "fields", wu_write(asset->registry, asset->type, asset->value));
}

wu_asset_kind wu_own_asset_kind(wu_arena *arena, const wu_type *type) {
    return (wu_asset_kind){
        type->name,   type->name,           {wu_arena_format(arena, ".%s.json", type->name)},
        .load = load, .describe = describe, .type = type};
}

bool wu_is_own_asset(wu_catalogue *catalogue, const char *path) {
    const wu_asset_kind *kind = wu_kind_of(catalogue, path);
    return kind && kind->load == load;
}

bool wu_is_own_block(const wu_registry *registry, const wu_type *type) {
    const wu_own_types *all = wu_own_types_in(registry);
    for (int i = 0; all && i < all->count; i++)
        if (type == &all->types[i].type) return true;
    return false;
}

// Listed once, so that files which come or go while the game runs change nothing.
void wu_list_own_assets(wu_reader *reader, wu_own_types *all) {
    wu_paths files = {0};
    for (wu_own_type *own = all->types; own < all->types + all->count; own++) {
        if (own->sort != WU_OWN_ASSET) continue;
        if (!files.items) files = wu_catalogue_list(reader->catalogue, reader->arena);
        WU_ARRAY(const char *) found = {0};
        for (int i = 0; i < files.count; i++)
            if (wu_kind_of(reader->catalogue, files.items[i]) == &own->asset_kind &&
                wu_refer(reader->catalogue, files.items[i], NULL, (wu_place){0}, reader->problems))
                *WU_PUSH(&found) = files.items[i];
        wu_sort_by_oldest_key(reader->registry, found.items, found.count);
        own->assets = (wu_paths){WU_KEEP(reader->arena, &found), found.count};
    }
}

static const wu_own_types *own_types_of(lua_State *lua) {
    return wu_own_types_in(wu_world_registry(wu_script_world(lua)));
}

static int list(lua_State *lua) {
    const wu_own_types *all = own_types_of(lua);
    wu_guess guess = {.word = luaL_checkstring(lua, 1)};
    for (const wu_own_type *own = all->types; own && own < all->types + all->count; own++) {
        if (own->sort != WU_OWN_ASSET) continue;
        wu_guess_offer(&guess, own->name);
        if (!wu_equal(own->name, guess.word)) continue;
        lua_createtable(lua, own->assets.count, 0);
        for (int i = 0; i < own->assets.count; i++) {
            lua_pushstring(lua, own->assets.items[i]);
            lua_rawseti(lua, -2, i + 1);
        }
        return 1;
    }
    return luaL_error(lua, "the game declares no kind of asset \"%s\"; %s", guess.word,
                      wu_guess_advice(&guess, "add one with define.asset"));
}

static int refuse_path(lua_State *lua, const char *path) {
    const wu_own_types *all = own_types_of(lua);
    wu_guess guess = {.word = path};
    for (int i = 0; i < all->count; i++)
        for (int j = 0; j < all->types[i].assets.count; j++)
            wu_guess_offer(&guess, all->types[i].assets.items[j]);
    return luaL_error(lua, "\"%s\" is no asset of a kind that the game declares; %s", path,
                      wu_guess_advice(&guess, "there are none"));
}

static bool is_listed(const wu_own_types *all, const char *path) {
    for (int i = 0; i < all->count; i++)
        for (int j = 0; j < all->types[i].assets.count; j++)
            if (wu_equal(all->types[i].assets.items[j], path)) return true;
    return false;
}

static int read_asset(lua_State *lua) {
    wu_catalogue *catalogue = wu_world_registry(wu_script_world(lua))->catalogue;
    const char *path = luaL_checkstring(lua, 1);
    if (!is_listed(own_types_of(lua), path)) path = wu_present_key(catalogue, path);
    if (!is_listed(own_types_of(lua), path)) return refuse_path(lua, path);
    wu_problems problems = {0};
    const wu_asset *asset = wu_load(catalogue, path, NULL, (wu_place){0}, &problems);
    bool loaded = asset && wu_load_referred(catalogue, &problems);
    wu_problems_free(&problems);
    if (!loaded) return luaL_error(lua, "%s has errors; run `windup check`", path);
    const wu_own_asset *data = asset->data;
    wu_push_value(lua, data->type, data->value);
    return 1;
}

void wu_open_own_assets(lua_State *lua) {
    static const luaL_Reg functions[] = {{"list", list}, {"read", read_asset}, {NULL, NULL}};
    wu_extend_library(lua, "assets", functions);
}
