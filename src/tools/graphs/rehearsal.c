#include "tools/graphs/rehearsal.h"

#include "blocks/story/cutscene_file.h"
#include "blocks/story/dialogue.h"
#include "blocks/story/lines.h"
#include "logic/prefab.h"
#include "world/world.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_MOMENTS = 30, TICKS_TO_SETTLE = 45, LONGEST_HOLD = 120, TICKS_TO_TYPE = 12 };

static const char *text_of(wu_arena *arena, const char *folder, const json_t *drafts,
                           const char *path) {
    const char *text = json_string_value(json_object_get(drafts, path));
    bool may_name = wu_ends_with(path, ".json") || wu_ends_with(path, ".lua") ||
                    wu_ends_with(path, ".tmj") || wu_ends_with(path, ".tmx") ||
                    wu_ends_with(path, ".ldtk");
    if (text || !may_name) return text;
    wu_problems ignored = {0};
    wu_bytes read;
    bool is_read =
        wu_read_text(arena, wu_arena_format(arena, "%s/%s", folder, path), &read, &ignored);
    wu_problems_free(&ignored);
    return is_read ? read.bytes : NULL;
}

wu_stage wu_find_stage(wu_arena *arena, const char *folder, const json_t *drafts, wu_paths files,
                       const char *cutscene) {
    wu_arena scratch = {0};
    const char **texts = WU_NEW(&scratch, const char *, files.count);
    for (int i = 0; i < files.count; i++)
        texts[i] = text_of(&scratch, folder, drafts, files.items[i]);
    struct {
        const char *path, *prefab;
    } *queue = wu_arena_alloc(&scratch, sizeof *queue * (size_t)(files.count + 1));
    queue[0].path = cutscene;
    wu_stage stage = {0};
    for (int next = 0, count = 1; next < count && !stage.scene; next++) {
        // Maps give paths from their own folder, so the name alone must do.
        const char *name = wu_path_name(queue[next].path);
        for (int i = 0; i < files.count && !stage.scene; i++) {
            if (!texts[i] || !strstr(texts[i], name)) continue;
            texts[i] = NULL;
            const char *path = wu_arena_format(arena, "%s", files.items[i]),
                       *prefab = queue[next].prefab;
            if (!prefab && wu_ends_with(path, ".prefab.json")) prefab = path;
            if (wu_ends_with(path, ".scene.json")) stage = (wu_stage){path, prefab};
            queue[count].path = path;
            queue[count++].prefab = prefab;
        }
    }
    wu_arena_free(&scratch);
    return stage;
}

// Assets are never tidied away, so that every moment can be gone back to.
static void step(wu_rehearsal *rehearsal, bool confirms) {
    wu_input input = {0};
    input.amounts[0][WU_CONFIRM] = confirms ? WU_FULL : 0;
    wu_problems ignored = {0}; // the world keeps its failure
    wu_game_begin_step(rehearsal->game, &input);
    wu_game_end_step(rehearsal->game, &ignored);
    wu_problems_free(&ignored);
}

bool wu_rehearsal_has_line(const wu_rehearsal *rehearsal) {
    return wu_first_line(rehearsal->game->world).generation != 0;
}

static void type_out(wu_rehearsal *rehearsal) {
    wu_world *world = rehearsal->game->world;
    for (int i = 0; i < TICKS_TO_TYPE && wu_rehearsal_has_line(rehearsal); i++) {
        const wu_dialogue *dialogue = wu_get(world, wu_game_entity(world), &wu_dialogue_component);
        const wu_typewriter *writer =
            dialogue ? wu_get(world, dialogue->box, &wu_typewriter_component) : NULL;
        if (writer && writer->complete) return;
        step(rehearsal, i % 2 == 1);
    }
}

// A question gets its first answer.
static void pass_line(wu_world *world) {
    wu_entity entity = wu_first_line(world);
    const wu_line *line = wu_get(world, entity, &wu_line_component);
    if (!line) return;
    const wu_choice *choice = NULL;
    for (int i = 0; i < line->choices.count && !choice; i++)
        choice = wu_choice_of(line, ((const wu_choice *)line->choices.items)[i].key);
    wu_finish_line(world, entity, choice);
}

static void advance(wu_rehearsal *rehearsal) {
    wu_world *world = rehearsal->game->world;
    int32_t before = wu_cutscene_progress(world, rehearsal->cutscene), after = before;
    for (int i = 0; i < LONGEST_HOLD && after == before && (before >= 0 || !i); i++) {
        pass_line(world);
        step(rehearsal, false);
        after = wu_cutscene_progress(world, rehearsal->cutscene);
    }
    type_out(rehearsal);
    rehearsal->tick++;
    if (!rehearsal->last_tick && (after < 0 || wu_world_failure(world)))
        rehearsal->last_tick = (int)wu_max(rehearsal->tick, 1);
    if (rehearsal->tick % TICKS_BETWEEN_MOMENTS == 0 && !wu_world_failure(world))
        wu_history_add(&rehearsal->history, world, rehearsal->tick, 1);
}

static wu_entity find_player_of(wu_rehearsal *rehearsal, const char *prefab) {
    wu_world *world = rehearsal->game->world;
    wu_project *project = &rehearsal->game->project;
    const wu_asset *asset =
        prefab ? wu_known_asset(project->catalogue, wu_intern(&project->registry, prefab)) : NULL;
    const wu_prefab *data = asset ? asset->data : NULL;
    wu_entity named = data && data->name ? wu_find(world, data->name) : WU_NOBODY;
    return wu_alive(world, named) ? named : wu_scene_entity(world);
}

// A scene that starts the cutscene by itself is left to. Any other first gets time to fade in.
static void begin(wu_rehearsal *rehearsal, const char *prefab) {
    wu_world *world = rehearsal->game->world;
    for (int i = 0; i < TICKS_TO_SETTLE && wu_cutscene_progress(world, rehearsal->cutscene) < 0;
         i++) {
        WU_EACH (it, world, &wu_cutscene_component) wu_despawn(world, it.entity);
        step(rehearsal, false);
    }
    if (wu_cutscene_progress(world, rehearsal->cutscene) < 0) {
        wu_entity self = find_player_of(rehearsal, prefab);
        wu_cast cast = {self, self, wu_find(world, "player")};
        wu_play_cutscene(world, &cast, rehearsal->cutscene);
    }
    rehearsal->tick = (int)wu_max(wu_cutscene_progress(world, rehearsal->cutscene), 0) - 1;
    if (rehearsal->tick < 0) advance(rehearsal);
    else type_out(rehearsal);
    wu_history_add(&rehearsal->history, world, rehearsal->tick, 1);
}

wu_rehearsal *wu_open_rehearsal(const wu_game_desc *desc, const char *cutscene, const char *prefab,
                                wu_problems *problems) {
    wu_rehearsal *rehearsal = wu_alloc(sizeof *rehearsal);
    rehearsal->game = wu_game_open(desc, problems);
    wu_catalogue *catalogue = rehearsal->game ? rehearsal->game->project.catalogue : NULL;
    if (catalogue)
        rehearsal->cutscene =
            wu_refer(catalogue, cutscene, "cutscene", (wu_place){.path = cutscene}, problems);
    if (rehearsal->cutscene && wu_load_whole(catalogue, rehearsal->cutscene, problems)) {
        begin(rehearsal, prefab);
        if (wu_game_is_well(rehearsal->game, problems)) return rehearsal;
    }
    wu_close_rehearsal(rehearsal);
    return NULL;
}

void wu_close_rehearsal(wu_rehearsal *rehearsal) {
    if (!rehearsal) return;
    wu_history_free(&rehearsal->history);
    wu_game_close(rehearsal->game);
    free(rehearsal);
}

bool wu_rehearse_to(wu_rehearsal *rehearsal, int tick, int most) {
    wu_world *world = rehearsal->game->world;
    const wu_moment *nearest = rehearsal->history.moments.items;
    for (int i = 1; i < rehearsal->history.moments.count; i++)
        if (rehearsal->history.moments.items[i].bookmark <= tick)
            nearest = &rehearsal->history.moments.items[i];
    if (tick < rehearsal->tick || nearest->bookmark > rehearsal->tick + 1)
        rehearsal->tick = wu_history_restore(&rehearsal->history, world, nearest->tick)->bookmark;
    for (int i = 0; i < most && rehearsal->tick < tick && !wu_world_failure(world); i++)
        advance(rehearsal);
    return rehearsal->tick >= tick || wu_world_failure(world);
}
