#include "play/game.h"

#include "assets/archive/cooked.h"
#include "assets/substitutes.h"
#include "data/renaming.h"
#include "logic/scene.h"
#include "play/bare_map.h"
#include "play/lenient.h"
#include "play/replay.h"
#include "play/residents.h"
#include "play/tweak.h"
#include "script/script.h"
#include "store/chunks/shelf.h"
#include "world/requests.h"
#include "world/state.h"

#include <stdlib.h>

bool wu_game_is_well(const wu_game *game, wu_problems *problems) {
    const char *failure = wu_world_failure(game->world);
    if (!failure) return true;
    wu_arena scratch = {0};
    const wu_asset *scene = wu_scene_asset(game->world);
    const wu_catalogue *catalogue = game->project.catalogue;
    bool has_file =
        scene && wu_has_file(catalogue, scene->path) && !wu_stock_file(catalogue, scene->path);
    wu_error(problems,
             (wu_place){has_file ? wu_file_of(catalogue, &scratch, scene->path) : game->path},
             "game-failed", "in tick %lld: %s", (long long)wu_tick(game->world), failure);
    wu_arena_free(&scratch);
    return false;
}

wu_world *wu_game_new_world(wu_game *game, uint64_t seed, const wu_world *after,
                            wu_problems *problems) {
    const wu_settings *settings = game->project.settings;
    wu_world *world = wu_world_open(&game->project.registry, seed);
    if (!world) {
        wu_error(problems, (wu_place){.path = game->path}, "no-memory",
                 "cannot reserve %d MB for the world; raise the limit on address space",
                 WU_WORLD_SIZE >> 20);
        return NULL;
    }
    const int32_t *screen = settings->screen.items;
    if (after) wu_world_succeed(world, after);
    wu_set_debug(world, game->debug);
    wu_set_game_controls(world, &settings->controls);
    wu_set_screen(world, screen[0], screen[1]);
    wu_saves_desc saves = {&settings->saves, &settings->prefab, settings->scene, game->stored,
                           game->shelf};
    wu_set_up_game(world, &saves, after);
    return world;
}

bool wu_game_enter(wu_game *game, const wu_asset *scene, wu_problems *problems) {
    if (wu_load_scene(game->world, scene, problems)) wu_enter_scene(game->world, scene);
    return wu_game_is_well(game, problems);
}

bool wu_game_start(wu_game *game, const wu_asset *scene, uint64_t seed, wu_problems *problems) {
    bool loaded = wu_load_whole(game->project.catalogue, scene, problems);
    if (!wu_load_referred(game->project.catalogue, problems) || !loaded) return false;
    wu_world_close(game->world);
    game->world = wu_game_new_world(game, seed, NULL, problems);
    if (!game->world) return false;
    bool entered = wu_game_enter(game, scene, problems);
    game->tidied_in = wu_scene_entity(game->world);
    return entered;
}

static bool open_folder(wu_game *game, const wu_game_desc *desc, const char *folder,
                        wu_problems *problems) {
    wu_project *project = &game->project;
    wu_project_desc source = {folder, desc->add_blocks, .drafts = desc->drafts,
                              .archive = {desc->archive, desc->archive_size}};
    if (!(desc->substitutes ? wu_project_open_leniently : wu_project_open_as)(project, &source,
                                                                              problems))
        return false;
    game->path = wu_intern(&project->registry, desc->path);
    if (!wu_project_load_settings(project, problems)) return false;
    if (desc->stored) game->stored = desc->stored(desc->stored_context, game);
    const wu_asset *scene = project->settings->scene;
    wu_renaming missed = wu_renaming_since(&project->registry, desc->scene_stamp);
    const char *path =
        desc->scene_stamp ? wu_renamed_text(&missed, WU_PLAIN_TEXT, desc->scene) : desc->scene;
    if (path)
        scene = wu_refer(project->catalogue, path, "scene",
                         desc->scene_named_at.path ? desc->scene_named_at
                                                   : (wu_place){.path = desc->path},
                         problems);
    if (!scene || !wu_game_start(game, scene, desc->seed, problems)) return false;
    if (wu_is_substitute(scene))
        return wu_error(
            problems, (wu_place){.path = desc->path}, "no-first-scene",
            "cannot start without its first scene, %s; mend that, or start in another with --scene",
            scene->path);
    wu_announce_stored(game->world);
    return true;
}

wu_game *wu_game_open(const wu_game_desc *desc, wu_problems *problems) {
    wu_game *game = wu_alloc(sizeof *game);
    wu_arena scratch = {0};
    game->debug = desc->debug;
    if (!desc->shelf) game->own_shelf = wu_alloc(sizeof(wu_shelf));
    game->shelf = desc->shelf ? desc->shelf : game->own_shelf;
    bool opened;
    if (desc->archive || wu_is_archive(desc->path)) {
        opened = open_folder(game, desc, desc->path, problems);
    } else if (wu_is_file(desc->path) && !wu_equal(wu_path_name(desc->path), WU_SETTINGS_FILE)) {
        opened = wu_open_bare_map(game, desc, problems);
    } else {
        const char *folder = wu_game_folder(&scratch, desc->path, problems);
        opened = folder && open_folder(game, desc, folder, problems);
    }
    wu_arena_free(&scratch);
    wu_catalogue *catalogue = game->project.catalogue;
    if (opened) {
        wu_warn_of_excused(catalogue, problems);
        return game;
    }
    if (catalogue) wu_refuse_excused(catalogue, problems);
    wu_game_close(game);
    return NULL;
}

void wu_game_close(wu_game *game) {
    if (!game) return;
    wu_world_close(game->world);
    wu_project_close(&game->project);
    if (game->own_shelf) wu_close_shelf(game->own_shelf);
    free(game->own_shelf);
    for (int i = 0; i < WU_COUNT(game->spares); i++) free(game->spares[i].bytes);
    free(game);
}

void wu_game_begin_step(wu_game *game, const wu_input *input) {
    wu_world *world = game->world;
    wu_begin_saves_tick(world);
    if (!wu_world_failure(world)) wu_world_step(world, input, game->observer);
}

const wu_asset *wu_game_awaits(const wu_game *game) {
    if (wu_world_failure(game->world)) return NULL;
    const wu_asset *scene = wu_requested_scene(game->world);
    if (!scene || wu_is_whole(scene)) scene = wu_saves_destination(game->world);
    return scene && !wu_is_whole(scene) ? scene : NULL;
}

bool wu_game_end_step(wu_game *game, wu_problems *problems) {
    wu_world *world = game->world;
    const wu_asset *scene = wu_requested_scene(world);
    if (scene && !wu_world_failure(world) && wu_load_scene(world, scene, problems))
        wu_enter_scene(world, scene);
    wu_end_saves_tick(world);
    wu_hand_over_requests(world);
    wu_warn_of_excused(game->project.catalogue, problems);
    return wu_game_is_well(game, problems);
}

void wu_game_tidy(wu_game *game) {
    wu_entity scene = wu_scene_entity(game->world);
    if (wu_same(scene, game->tidied_in) || wu_world_failure(game->world)) return;
    game->tidied_in = scene;
    wu_free_unused_assets(game->world);
}

bool wu_game_step(wu_game *game, const wu_input *input, wu_problems *problems) {
    wu_game_begin_step(game, input);
    bool well = wu_game_end_step(game, problems);
    wu_game_tidy(game);
    return well;
}

bool wu_game_obey(wu_game *game, const char *line, wu_buffer *reply) {
    if (strncmp(line, WU_COMMAND_PREFIX, strlen(WU_COMMAND_PREFIX)) == 0)
        return wu_script_evaluate(game->world, line + strlen(WU_COMMAND_PREFIX), reply);
    wu_problems problems = {0};
    bool heard = strncmp(line, WU_TWEAK_PREFIX, strlen(WU_TWEAK_PREFIX)) == 0
                     ? wu_obey_tweak(game->world, line + strlen(WU_TWEAK_PREFIX), &problems)
                     : wu_hear_answer(game->world, line + strlen(WU_ANSWER_PREFIX), &problems);
    if (problems.count) wu_buffer_format(reply, "%s", problems.items[0].message);
    wu_problems_free(&problems);
    return heard;
}

wu_world *wu_game_world(const wu_game *game) {
    return game->world;
}

uint64_t wu_game_hash(const wu_game *game) {
    return wu_world_hash(game->world);
}

int wu_game_action(const wu_game *game, const char *name) {
    return wu_word_index(&game->project.registry, "input action", name);
}
