// Runs a generator's script on a chunk. Each chunk has a new Lua state, so nothing can be carried
// from one to the next, and the order in which they are made cannot matter.
#include "blocks/land/making/lua_making.h"
#include "blocks/land/making/workpiece.h"

#include <stdlib.h>

enum { STEPS_FOR_A_COLUMN = 200, CELLS_IN_A_STEP = 16, MOST_PREFABS = 4096 };

typedef struct {
    wu_workpiece *work;
    wu_random random;
} chunk_run;

static wu_workpiece *work_of(lua_State *lua) {
    if (!lua_istable(lua, 1)) luaL_error(lua, "call this with a colon, as in chunk:set(...)");
    return ((chunk_run *)wu_sandbox_context(lua))->work;
}

static uint64_t next_random(void *context) {
    return wu_random_next(&((chunk_run *)context)->random);
}

// Fractions are rounded down, since heights mostly come from noise.
static int64_t expect_whole(lua_State *lua, int index) {
    return wu_floor(wu_from_double(luaL_checknumber(lua, index)));
}

static wu_cube_place expect_place(lua_State *lua, int index) {
    return (wu_cube_place){expect_whole(lua, index), expect_whole(lua, index + 1),
                           expect_whole(lua, index + 2)};
}

static wu_cube expect_cube(lua_State *lua, int index) {
    const wu_cubes *cubes = work_of(lua)->generator->cubes->data;
    const char *name = luaL_checkstring(lua, index);
    int cube = wu_cube_named(cubes, name);
    if (cube >= 0) return (wu_cube)cube;
    wu_guess guess = {.word = name};
    for (int i = 0; i < cubes->count; i++) wu_guess_offer(&guess, cubes->kinds[i].name);
    return (wu_cube)luaL_error(lua, "\"%s\" is no kind of cube; %s", name,
                               wu_guess_advice(&guess, ""));
}

static int get_cube(lua_State *lua) {
    const wu_workpiece *work = work_of(lua);
    const wu_cube *cell = wu_workpiece_cell(work, expect_place(lua, 2));
    const wu_cubes *cubes = work->generator->cubes->data;
    lua_pushstring(lua, cell ? cubes->kinds[*cell].name : NULL);
    return 1;
}

static int set_cube(lua_State *lua) {
    const wu_workpiece *work = work_of(lua);
    wu_cube *cell = wu_workpiece_cell(work, expect_place(lua, 2)), cube = expect_cube(lua, 5);
    if (cell) *cell = cube;
    return 0;
}

static int fill_box(lua_State *lua) {
    const wu_workpiece *work = work_of(lua);
    wu_cube_place from = expect_place(lua, 2), to = expect_place(lua, 5);
    wu_cube cube = expect_cube(lua, 8);
    from = (wu_cube_place){wu_max(from.x, work->plot.least_x), wu_max(from.y, 0),
                           wu_max(from.z, work->plot.least_z)};
    to = (wu_cube_place){wu_min(to.x, work->plot.most_x), wu_min(to.y, work->generator->height - 1),
                         wu_min(to.z, work->plot.most_z)};
    int64_t count = 0;
    for (int64_t y = from.y; y <= to.y; y++)
        for (int64_t z = from.z; z <= to.z; z++)
            for (int64_t x = from.x; x <= to.x; x++, count++)
                work->made->cells[wu_cube_index(x, y, z)] = cube;
    wu_sandbox_spend(lua, count / CELLS_IN_A_STEP);
    return 0;
}

static void expect_few_prefabs(lua_State *lua) {
    if (work_of(lua)->made->prefabs.count > MOST_PREFABS)
        luaL_error(lua, "a chunk may start with at most %d prefabs; place fewer", MOST_PREFABS);
}

static int place_prefab(lua_State *lua) {
    wu_workpiece *work = work_of(lua);
    wu_cube_place at = expect_place(lua, 2);
    const char *path = luaL_checkstring(lua, 5);
    const wu_asset *const *prefabs = work->generator->prefabs.items;
    int quarters = wu_expect_quarters(lua, 6), found = work->generator->prefabs.count - 1;
    while (found >= 0 && !(prefabs[found] && wu_equal(prefabs[found]->path, path))) found--;
    if (found < 0)
        return luaL_error(lua, "%s is not among the generator's \"prefabs\"; list it there", path);
    if (wu_workpiece_cell(work, at))
        *WU_PUSH(&work->made->prefabs) =
            (wu_made_prefab){prefabs[found], wu_floor_of(at), quarters};
    expect_few_prefabs(lua);
    return 0;
}

static int build_shape(lua_State *lua) {
    wu_workpiece *work = work_of(lua);
    wu_cube_place at = expect_place(lua, 2);
    int index = wu_expect_land_rule(lua, 5, work->generator->shapes, "shape");
    const wu_land_shape *shape = wu_rule_at(work->generator->shapes, index);
    wu_sandbox_spend(lua, shape->most_cells);
    wu_build_shape(work,
                   (wu_standing){index, wu_expect_quarters(lua, 6), at,
                                 wu_random_at(work->survey.seed, at.x, at.z).seed},
                   NULL);
    expect_few_prefabs(lua);
    return 0;
}

static wu_column expect_column(lua_State *lua) {
    const wu_workpiece *work = work_of(lua);
    int64_t x = expect_whole(lua, 2), z = expect_whole(lua, 3);
    if (wu_plots_meet(work->plot, wu_plot_around(x, z, 0)))
        return work->columns[wu_cube_index(x, 0, z)];
    wu_sandbox_spend(lua, STEPS_FOR_A_COLUMN);
    return wu_column_at(work->generator, work->survey.seed, x, z);
}

static int get_ground(lua_State *lua) {
    lua_pushinteger(lua, expect_column(lua).ground);
    return 1;
}

static int get_biome(lua_State *lua) {
    int biome = expect_column(lua).biome;
    lua_pushstring(lua, biome < 0 ? NULL : wu_rule_name(work_of(lua)->generator->biomes, biome));
    return 1;
}

static int get_field(lua_State *lua) {
    int field = wu_expect_land_field(lua, 4, work_of(lua)->generator);
    lua_pushnumber(lua, expect_column(lua).values[field]);
    return 1;
}

static int get_luck(lua_State *lua) {
    uint64_t seed =
        wu_hash_mix(work_of(lua)->survey.seed, wu_hash_text(luaL_optstring(lua, 4, "")));
    lua_pushnumber(lua, wu_luck_at(seed, expect_whole(lua, 2), expect_whole(lua, 3)) / 0x1p32);
    return 1;
}

static int make_noise(lua_State *lua) {
    wu_push_noise(lua, 2, work_of(lua)->survey.seed);
    return 1;
}

static void set_integer(lua_State *lua, const char *key, int64_t value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

// Leaves the script's function and the chunk.
static int prepare(lua_State *lua) {
    static const luaL_Reg methods[] = {{"get", get_cube},
                                       {"set", set_cube},
                                       {"fill", fill_box},
                                       {"place", place_prefab},
                                       {"build", build_shape},
                                       {"ground", get_ground},
                                       {"biome", get_biome},
                                       {"field", get_field},
                                       {"luck", get_luck},
                                       {"noise", make_noise},
                                       {NULL, NULL}};
    const wu_workpiece *work = ((chunk_run *)wu_sandbox_context(lua))->work;
    wu_open_noise(lua);
    wu_sandbox_load(lua, work->generator->script);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    set_integer(lua, "x", work->plot.least_x);
    set_integer(lua, "z", work->plot.least_z);
    set_integer(lua, "height", work->generator->height);
    return 2;
}

static bool call_script(wu_workpiece *work, wu_arena *arena, wu_script_error *error) {
    chunk_run run = {work, wu_random_at(work->survey.seed, work->plot.least_x, work->plot.least_z)};
    lua_State *lua = wu_sandbox_open(&(wu_sandbox_desc){
        .random = next_random, .context = &run, .catalogue = work->generator->catalogue});
    if (!lua) abort(); // as wu_alloc does
    lua_pushcfunction(lua, prepare);
    bool ran = wu_sandbox_call(lua, 0, 2, arena, error);
    if (ran && !lua_isfunction(lua, -2)) {
        *error = (wu_script_error){
            .id = "script-error",
            .message = "this returns no function; end it with `return function(chunk) ... end`"};
        ran = false;
    }
    ran = ran && wu_sandbox_call(lua, 1, 0, arena, error);
    wu_sandbox_close(lua);
    return ran;
}

bool wu_run_chunk_script(wu_workpiece *work, wu_problems *problems) {
    const wu_generator *generator = work->generator;
    wu_arena arena = {0};
    size_t size = sizeof(wu_cube) * WU_LAND_LAYER * (size_t)generator->height;
    const void *cells = wu_arena_copy(&arena, work->made->cells, size);
    int prefabs = work->made->prefabs.count;
    wu_script_error error;
    bool ran = call_script(work, &arena, &error);
    if (!ran) {
        memcpy(work->made->cells, cells, size);
        work->made->prefabs.count = prefabs;
        if (!error.place.path)
            error.place.path = wu_file_of(generator->catalogue, &arena, generator->script->path);
        wu_error_with_details(problems, error.place, error.id,
                              wu_arena_format(&arena, "%s (in the chunk at x %lld, z %lld)",
                                              error.message, (long long)work->plot.least_x,
                                              (long long)work->plot.least_z),
                              error.traceback);
    }
    wu_arena_free(&arena);
    return ran;
}
