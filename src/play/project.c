#include "play/project.h"

#include "assets/archive/cooked.h"
#include "assets/languages.h"
#include "assets/renames_file.h"
#include "assets/shapes/text_model.h"
#include "assets/sheet.h"
#include "assets/sound.h"
#include "assets/usage.h"
#include "audio/composer/music.h"
#include "audio/synth.h"
#include "blocks/stock.h"
#include "blocks/view/shader_file.h"
#include "logic/scene.h"
#include "logic/texts.h"
#include "play/controls_3d.h"
#include "play/stock_substitutes.h"
#include "play/units.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"
#include "script/types/types.h"
#include "world/options.h"

// So that a wrong default in a block is found at once, and not on the day that it is first used.
static void work_out_defaults(wu_registry *registry, const char *family) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, family, &i));) wu_initial(registry, entry->item);
}

bool wu_project_open_as(wu_project *project, const wu_project_desc *desc, wu_problems *problems) {
    *project = (wu_project){0};
    wu_registry *registry = &project->registry;
    wu_add_world_basics(registry);
    wu_add_sheet_kinds(registry);
    wu_add_asset_kind(registry, &wu_text_model_kind);
    wu_add_texts(registry);
    wu_add_asset_kind(registry, &wu_wav_kind);
    wu_add_asset_kind(registry, &wu_ogg_kind);
    wu_add_asset_kind(registry, &wu_synth_kind);
    wu_add_composer(registry);
    wu_add_script_kind(registry);
    wu_add_settings(registry);
    wu_add_renames_kind(registry);
    wu_add_units(registry);
    wu_add_stock_blocks(registry);
    wu_add_logic(registry);
    wu_add_scripts(registry);
    wu_add_stock_substitutes(registry);
    if (desc->add_blocks) desc->add_blocks(registry);
    project->catalogue = wu_catalogue_open(registry, desc->path);
    wu_use_drafts(project->catalogue, desc->drafts);
    wu_watch_cooking(project->catalogue, desc->cooking);
    if ((desc->archive.bytes || wu_is_archive(desc->path)) &&
        !wu_use_archive(project->catalogue, desc->path, desc->archive, problems))
        return false;
    registry->units = desc->units ? desc->units : wu_find_units(project->catalogue);
    wu_declare_3d_actions(registry);
    if (!wu_load_renames(project->catalogue, problems)) return false;
    work_out_defaults(registry, "component");
    work_out_defaults(registry, "action");
    work_out_defaults(registry, "condition");
    if (registry->mistake)
        return wu_error(problems, (wu_place){0}, "bad-block", "%s; mend the block in C",
                        registry->mistake);
    return wu_add_game_shaders(registry, project->catalogue, problems) &&
           wu_add_game_types(registry, project->catalogue, problems);
}

bool wu_project_open(wu_project *project, const char *folder, void (*add_blocks)(wu_registry *),
                     wu_problems *problems) {
    return wu_project_open_as(project, &(wu_project_desc){folder, add_blocks}, problems);
}

bool wu_project_open_in(wu_project *project, const char *folder, wu_units units,
                        void (*add_blocks)(wu_registry *), wu_problems *problems) {
    return wu_project_open_as(project, &(wu_project_desc){folder, add_blocks, units}, problems);
}

bool wu_project_open_over(wu_project *project, const char *folder, const json_t *drafts,
                          void (*add_blocks)(wu_registry *), wu_problems *problems) {
    return wu_project_open_as(project, &(wu_project_desc){folder, add_blocks, .drafts = drafts},
                              problems);
}

void wu_project_close(wu_project *project) {
    wu_catalogue_close(project->catalogue);
    wu_registry_free(&project->registry);
    *project = (wu_project){0};
}

bool wu_project_load_settings(wu_project *project, wu_problems *problems) {
    const wu_asset *asset =
        wu_load(project->catalogue, WU_SETTINGS_FILE, "game", (wu_place){0}, problems);
    project->settings = asset ? asset->data : NULL;
    if (!asset) return false;
    wu_keep_asset(asset);
    const wu_options *options = wu_part_of(&project->settings->prefab, &wu_options_component);
    return wu_load_languages(&project->registry, options ? options->language : NULL, problems);
}

const char *wu_game_folder(wu_arena *arena, const char *path, wu_problems *problems) {
    bool named = wu_equal(wu_path_name(path), WU_SETTINGS_FILE) && !wu_is_folder(path);
    const char *folder = named ? wu_path_folder(arena, path) : path;
    if (wu_is_file(wu_path_join(arena, folder, WU_SETTINGS_FILE))) return folder;
    if (!wu_is_folder(path) && !wu_is_file(path)) {
        wu_error(problems, (wu_place){.path = path}, "not-a-game",
                 "there is no such file or folder; check its spelling");
        return NULL;
    }
    wu_error(problems, (wu_place){.path = path}, "not-a-game",
             "%s; name a game's folder, or make one with `windup new`",
             wu_is_folder(path)    ? "this folder has no game.json"
             : wu_is_archive(path) ? "this is a cooked game, which can only be played"
                                   : "this file is not a game");
    return NULL;
}
