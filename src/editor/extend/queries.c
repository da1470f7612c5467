// world.is_free and world.cast_ray, of the scene in front. A 2D one is asked as a game would ask
// it; of a 3D one, the boxes of its pieces are.
#include "editor/extend/inside.h"

#include "editor/flat/flat.h"
#include "windup/physics.h"

enum { STEPS_FOR_A_QUERY = 20, STEPS_FOR_A_NEW_STAGE = 100000 };

// NULL unless a 2D scene is in front. `reach` is the size of what will be looked through.
static wu_world *flat_world(lua_State *lua, wu_vec reach) {
    flat_view *view = flat_view_in_front(extend_of(lua)->editor);
    if (!lua_isnoneornil(lua, 3)) luaL_error(lua, "the editor's queries take no filter");
    if (!view) return NULL;
    if (view->revision != view->draft->revision) wu_sandbox_spend(lua, STEPS_FOR_A_NEW_STAGE);
    flat_catch_up(view);
    wu_pair cell = flat_cell_size(view), size = flat_pair_of(reach);
    gui_box whole = flat_whole(view);
    float cells = (fminf(fabsf(size.x), whole.width) / fmaxf(cell.x, 1) + 2) *
                  (fminf(fabsf(size.y), whole.height) / fmaxf(cell.y, 1) + 2);
    wu_sandbox_spend(lua, STEPS_FOR_A_QUERY + (int64_t)cells / 8);
    return view->stage.world;
}

// Calls `visit` for each box that the 3D scene in front has.
static void visit_boxes(lua_State *lua, void (*visit)(const wu_piece *piece, void *context),
                        void *context) {
    const solid_scene *scene = solid_scene_in_front(extend_of(lua)->editor);
    if (!scene) {
        luaL_error(lua, "no scene is shown; declare this with view = \"2d\" or \"3d\"");
        return;
    }
    int64_t visited = 0;
    for (int list = 0; list < WU_EXHIBIT_LISTS; list++)
        for (int i = 0; i < scene->diorama->exhibits[list].count; i++) {
            const wu_exhibit *exhibit = scene->diorama->exhibits[list].items[i];
            const wu_piece *boxes = exhibit->boxes.items;
            for (int box = 0; box < exhibit->boxes.count; box++) visit(&boxes[box], context);
            visited += exhibit->boxes.count + 1;
        }
    wu_sandbox_spend(lua, STEPS_FOR_A_QUERY + visited / 4);
}

typedef struct {
    wu_box box;
    bool is_free;
} room;

static void test_overlap(const wu_piece *piece, void *context) {
    room *asked = context;
    for (int i = 0; i < WU_AXES; i++)
        if (piece->box.min.axis[i] >= asked->box.max.axis[i] ||
            piece->box.max.axis[i] <= asked->box.min.axis[i])
            return;
    asked->is_free = false;
}

static int is_free(lua_State *lua) {
    wu_vec a = extend_expect_vec(lua, 1), b = extend_expect_vec(lua, 2), size;
    room asked = {.is_free = true};
    for (int i = 0; i < WU_AXES; i++) {
        asked.box.min.axis[i] = wu_min(a.axis[i], b.axis[i]);
        size.axis[i] = wu_max(wu_abs(a.axis[i] - b.axis[i]), 1);
        asked.box.max.axis[i] = asked.box.min.axis[i] + size.axis[i];
    }
    wu_world *world = flat_world(lua, size);
    if (world) asked.is_free = wu_box_is_free(world, asked.box, UINT32_MAX);
    else visit_boxes(lua, test_overlap, &asked);
    lua_pushboolean(lua, asked.is_free);
    return 1;
}

typedef struct {
    wu_vec from, by;
    wu_hit hit;
    bool has_hit;
} cast;

static void test_ray(const wu_piece *piece, void *context) {
    cast *ray = context;
    wu_hit hit = {.material = piece->material};
    double enters = 0, leaves = 1;
    for (int i = 0; i < WU_AXES; i++) {
        double by = wu_to_double(ray->by.axis[i]);
        double low = wu_to_double(piece->box.min.axis[i] - ray->from.axis[i]);
        double high = wu_to_double(piece->box.max.axis[i] - ray->from.axis[i]);
        if (by == 0 && (low > 0 || high <= 0)) return;
        if (by == 0) continue;
        double first = fmin(low / by, high / by);
        leaves = fmin(leaves, fmax(low / by, high / by));
        if (first < enters) continue;
        enters = first;
        hit.normal = (wu_vec){0};
        hit.normal.axis[i] = by > 0 ? -WU_ONE : WU_ONE;
    }
    if (enters > leaves || leaves <= 0) return;
    hit.share = wu_from_double(enters);
    if (ray->has_hit && hit.share >= ray->hit.share) return;
    for (int i = 0; i < WU_AXES; i++)
        hit.position.axis[i] =
            ray->from.axis[i] + wu_from_double(wu_to_double(ray->by.axis[i]) * enters);
    ray->hit = hit;
    ray->has_hit = true;
}

static int cast_ray(lua_State *lua) {
    cast ray = {extend_expect_vec(lua, 1), extend_expect_vec(lua, 2)};
    wu_world *world = flat_world(lua, ray.by);
    if (world)
        ray.has_hit = wu_cast_ray(world, ray.from, ray.by, (wu_filter){UINT32_MAX}, &ray.hit);
    else visit_boxes(lua, test_ray, &ray);
    if (!ray.has_hit) {
        lua_pushnil(lua);
        return 1;
    }
    lua_createtable(lua, 0, 4);
    extend_push_vec(lua, ray.hit.position);
    lua_setfield(lua, -2, "position");
    extend_push_vec(lua, ray.hit.normal);
    lua_setfield(lua, -2, "normal");
    lua_pushnumber(lua, wu_to_double(ray.hit.share));
    lua_setfield(lua, -2, "share");
    lua_pushstring(lua, ray.hit.material);
    lua_setfield(lua, -2, "material");
    return 1;
}

const luaL_Reg extend_queries[] = {{"is_free", is_free}, {"cast_ray", cast_ray}, {0}};
