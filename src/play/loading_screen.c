#include "play/loading_screen.h"

#include "assets/archive/cooked.h"
#include "blocks/view/palette.h"
#include "logic/blackboard.h"
#include "logic/scene.h"
#include "script/script.h"

#include <math.h>

// The components of the game entity that say how things are shown.
static json_t *looks_of(const wu_world *world) {
    static const char *const names[] = {"options", "theme", "lettering"};
    wu_registry *registry = wu_world_registry(world);
    json_t *looks = json_object();
    for (int i = 0; i < WU_COUNT(names); i++) {
        const wu_component *component = wu_lookup(registry, "component", names[i]);
        const void *value = wu_get(world, wu_game_entity(world), component);
        if (value)
            json_object_set_new(looks, names[i], wu_write(registry, &component->type, value));
    }
    json_object_set_new(looks, "palettes", wu_palettes_in_use(world));
    return looks;
}

wu_loading_screen wu_plan_loading_screen(const wu_game *game,
                                         void (*add_blocks)(wu_registry *registry)) {
    const wu_catalogue *catalogue = game->project.catalogue;
    const wu_asset *named = game->project.settings->loading_screen;
    bool has_stock = wu_has_file(catalogue, WU_STOCK_LOADING_SCREEN);
    return (wu_loading_screen){
        wu_catalogue_folder(catalogue),
        named                             ? named->path
        : has_stock && !game->is_bare_map ? WU_STOCK_LOADING_SCREEN
                                          : NULL,
        add_blocks,
        looks_of(game->world),
        wu_archive_memory(wu_archive_of(catalogue)),
    };
}

static void tell_progress(wu_game *game, double progress) {
    wu_world *world = game->world;
    wu_registry *registry = &game->project.registry;
    wu_remember(world, wu_game_entity(world), wu_intern(registry, WU_PROGRESS_KEY),
                (wu_value){WU_NUMBER, .number = progress});
    wu_remember(world, wu_game_entity(world), wu_intern(registry, WU_PERCENT_KEY),
                (wu_value){WU_NUMBER, .number = floor(progress * 100)});
}

// Its game entity has none of game.json's rules, scripts or children: those are the real game's.
static bool start(wu_loading_screen *screen, wu_game *game) {
    wu_project *project = &game->project;
    wu_project_desc desc = {screen->folder, screen->add_blocks, .archive = screen->archive};
    if (!wu_project_open_as(project, &desc, &screen->problems) ||
        !wu_project_load_settings(project, &screen->problems))
        return false;
    const wu_asset *scene =
        wu_load_made_up(project->catalogue, "(loading).scene.json",
                        json_pack("{s[s]}", "entities", screen->prefab), &screen->problems);
    const wu_asset *looks =
        wu_load_made_up(project->catalogue, "(looks).prefab.json",
                        json_pack("{sO}", "components", screen->looks), &screen->problems);
    game->path = screen->prefab;
    game->world = scene && looks ? wu_world_open(&project->registry, 0) : NULL;
    if (!game->world) return false;
    const int32_t *size = project->settings->screen.items;
    wu_set_screen(game->world, size[0], size[1]);
    wu_apply_prefab(game->world, wu_game_entity(game->world), looks->data, NULL);
    tell_progress(game, 0);
    return wu_game_enter(game, scene, &screen->problems);
}

static void close_game(wu_loading_screen *screen) {
    if (screen->game && screen->game->world)
        wu_script_report(screen->game->world, &screen->problems, NULL);
    wu_game_close(screen->game);
    screen->game = NULL;
}

void wu_open_loading_screen(wu_loading_screen *screen) {
    screen->game = wu_alloc(sizeof *screen->game);
    if (!start(screen, screen->game)) close_game(screen);
}

void wu_step_loading_screen(wu_loading_screen *screen, double progress) {
    if (!screen->game) return;
    tell_progress(screen->game, progress);
    if (!wu_game_step(screen->game, &(wu_input){0}, &screen->problems)) close_game(screen);
}

void wu_close_loading_screen(wu_loading_screen *screen, wu_problems *problems) {
    close_game(screen);
    for (int i = 0; i < screen->problems.count; i++) {
        const wu_problem *problem = &screen->problems.items[i];
        if (!problem->warning)
            wu_warn(problems, problem->place, problem->id, "in the loading screen: %s",
                    problem->message);
    }
    wu_problems_free(&screen->problems);
    json_decref(screen->looks);
    *screen = (wu_loading_screen){0};
}
