#include "cli/tour.h"

#include "app/app.h"
#include "assets/usage.h"
#include "blocks/rooms/tenancy.h"
#include "blocks/steering/facing.h"
#include "logic/actions.h"
#include "windup/physics.h"
#include "world/frame.h"
#include "world/orientation.h"

enum { SETTLING_TICKS = 6 };

typedef struct {
    cli_call *call;
    wu_game *game;
    const wu_asset *scene;
    wu_name follows;
    wu_darkroom darkroom;
    wu_draw_list list;
    int written;
} tour;

static wu_entity walker_of(const tour *tour) {
    wu_world *world = tour->game->world;
    return wu_target(world, &(wu_cast){wu_scene_entity(world), wu_scene_entity(world)},
                     tour->follows);
}

// As far in from the doorway as asked, or else as far as there is ground.
static wu_vec standing_place(const tour *tour, const wu_access *access, int metres) {
    wu_world *world = tour->game->world;
    wu_vec at = wu_vec_of(wu_box_middle(&access->face, WU_X), access->face.min.y,
                          wu_box_middle(&access->face, WU_Z)),
           way = {0};
    way.axis[wu_axis_of_side(access->side)] = -wu_direction_of_side(access->side) * WU_ONE;
    wu_vec corner = wu_vec_of(WU_ONE / 4, 0, WU_ONE / 4);
    at = wu_vec_add(at, way);
    for (int i = 1; i < metres; i++) {
        wu_vec next = wu_vec_add(at, way);
        wu_box box = {wu_vec_subtract(next, corner), wu_vec_add(next, corner)};
        box.max.y += WU_ONE;
        if (!wu_can_stand(world, box, WU_LAYER_WORLD)) break;
        at = next;
    }
    return at;
}

// Each picture is of a new game, so that none depends on those before.
static bool take_picture(tour *tour, const wu_access *access, bool outward, const char *path) {
    wu_problems *problems = &tour->call->problems;
    if (!wu_game_start(tour->game, tour->scene, 0, problems)) return false;
    wu_world *world = tour->game->world;
    wu_vec way = {0};
    way.axis[wu_axis_of_side(access->side)] =
        wu_direction_of_side(access->side) * (outward ? WU_ONE : -WU_ONE);
    wu_teleport(world, walker_of(tour), standing_place(tour, access, outward ? 2 : 5));
    wu_set_turn(world, walker_of(tour), wu_turn_toward(way));
    wu_face(world, walker_of(tour), way);
    for (int tick = 0; tick < SETTLING_TICKS; tick++)
        if (!wu_game_step(tour->game, &(wu_input){0}, problems)) return false;
    wu_world_draw(world, WU_ONE, &tour->list);
    tour->list.quads.count = tour->list.batches.count = 0; // no HUD, nor a scene's opening fade
    wu_arena arena = {0};
    wu_image picture;
    bool written = wu_darkroom_picture(&tour->darkroom, &tour->list, &arena, &picture, problems) &&
                   wu_write_png(path, &picture, problems);
    wu_arena_free(&arena);
    tour->written += written;
    return written;
}

static const char *picture_file(wu_arena *arena, const char *folder, const char *name) {
    char *file = wu_arena_format(arena, "%s.png", name);
    for (char *at = file; (at = strpbrk(at, "/\\:"));) *at = '_';
    return wu_path_join(arena, folder, file);
}

static bool tour_room(tour *tour, const wu_plan *plan, const wu_room *room, const char *folder) {
    wu_arena *arena = &tour->call->arena;
    const wu_access *accesses = room->accesses.items;
    int before = tour->written;
    for (int i = 0; i < room->accesses.count; i++) {
        const wu_access *access = &accesses[i];
        if (access->leads_to < 0 || wu_axis_of_side(access->side) == WU_Y) continue;
        for (int outward = 0; outward < 2; outward++) {
            const char *name =
                wu_arena_format(arena, "%s-%d-%s-%s", room->id, i + 1, outward ? "to" : "from",
                                plan->rooms[access->leads_to].id);
            if (!take_picture(tour, access, outward, picture_file(arena, folder, name)))
                return false;
        }
    }
    if (tour->written > before) return true;
    // It has no doorway, so it is seen from its south side.
    wu_access side = {wu_face_of_box(((const wu_room_box *)room->shape.items)->box, WU_SOUTHWARD),
                      WU_SOUTHWARD};
    return take_picture(tour, &side, false, picture_file(arena, folder, room->id));
}

void cli_tour(cli_call *call, wu_game *game, const char *folder) {
    const wu_plan *plan = game->world ? wu_plan_of(game->world) : NULL;
    if (!plan) {
        wu_error(&call->problems, (wu_place){.path = call->operand}, "wrong-kind",
                 "has no rooms to tour; name a scene that has \"rooms\"");
        return;
    }
    const wu_rooms *rooms = wu_get(game->world, wu_scene_entity(game->world), &wu_rooms_component);
    tour tour = {call, game, wu_scene_asset(game->world), rooms->follows};
    wu_keep_asset(tour.scene);
    bool well = wu_make_folder(folder, &call->problems);
    for (int i = 0; well && i < plan->room_count; i++)
        well = tour_room(&tour, plan, &plan->rooms[i], folder);
    printf("%d pictures in %s\n", tour.written, folder);
    wu_darkroom_close(&tour.darkroom);
    wu_draw_list_free(&tour.list);
}
