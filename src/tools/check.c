#include "tools/check.h"

#include "assets/languages.h"
#include "base/sort.h"
#include "play/replay.h"
#include "script/review/literals.h"
#include "script/review/texts.h"
#include "script/sandbox/sandbox.h"
#include "script/script.h"
#include "tools/check_texts.h"
#include "tools/commands/commands.h"

#include <stdlib.h>

static int compare_places(const void *first, const void *second) {
    wu_place a = ((const wu_problem *)first)->place, b = ((const wu_problem *)second)->place;
    int order = strcmp(a.path, b.path);
    return order ? order : a.line != b.line ? a.line - b.line : a.column - b.column;
}

static void review(wu_project *project, wu_paths assets, wu_problems *problems) {
    WU_ARRAY(const wu_asset *) scripts = {0};
    for (int i = 0; i < assets.count; i++) {
        // The editor's and the tools' have been compiled, and can say nothing of the game's events
        // or texts.
        bool is_extension =
            !strncmp(assets.items[i], WU_EXTENSIONS_FOLDER, strlen(WU_EXTENSIONS_FOLDER)) ||
            wu_ends_with(assets.items[i], WU_TOOL_SUFFIX);
        const wu_asset *script =
            wu_ends_with(assets.items[i], ".lua") && !is_extension
                ? wu_load(project->catalogue, assets.items[i], NULL, (wu_place){0}, problems)
                : NULL;
        if (script) *WU_PUSH(&scripts) = script;
    }
    wu_note_texts_in_scripts(&project->registry, scripts.items, scripts.count);
    wu_check_texts(project, assets, problems);
    wu_review_scripts(&project->registry, scripts.items, scripts.count, problems);
    wu_review_literals(&project->registry, scripts.items, scripts.count, problems);
    free((void *)scripts.items);
    wu_check_mentions(&project->registry, problems);
    for (int i = 0; i < assets.count; i++) {
        const wu_asset_kind *kind = wu_kind_of(project->catalogue, assets.items[i]);
        if (!kind || !kind->review) continue;
        const wu_asset *asset =
            wu_load(project->catalogue, assets.items[i], NULL, (wu_place){0}, problems);
        if (asset) kind->review(asset->data, &project->registry, problems);
    }
}

static int check_replays(wu_project *project, wu_arena *scratch, wu_problems *problems) {
    const char *folder = wu_file_of(project->catalogue, scratch, "tests");
    wu_paths files = wu_list_files(scratch, folder);
    int count = 0;
    for (int i = 0; i < files.count; i++) {
        if (!wu_ends_with(files.items[i], ".replay")) continue;
        const char *path = wu_path_join(scratch, folder, files.items[i]);
        wu_bytes text;
        wu_replay replay = {0};
        if (wu_read_text(scratch, path, &text, problems) &&
            wu_replay_open(&replay, path, text.bytes, problems)) {
            wu_replay_bind(&replay, &project->registry, problems);
            if (replay.header.scene)
                wu_refer(project->catalogue, replay.header.scene, "scene",
                         replay.header.scene_place, problems);
        }
        wu_replay_close(&replay);
        count++;
    }
    return count;
}

int wu_check(wu_project *project, wu_problems *problems) {
    wu_arena scratch = {0};
    project->registry.languages->is_checking = true;
    wu_project_load_settings(project, problems);
    wu_paths assets = wu_catalogue_list(project->catalogue, &scratch);
    for (int i = 0; i < assets.count; i++)
        wu_load(project->catalogue, assets.items[i], NULL, (wu_place){0}, problems);
    wu_load_everything(project->catalogue, problems);
    // A file with errors may be the very one that makes a name.
    if (!problems->errors) review(project, assets, problems);
    wu_warn_of_stale_files(project, problems);
    int replays = project->settings ? check_replays(project, &scratch, problems) : 0;
    wu_sort(problems->items, problems->count, sizeof *problems->items, compare_places, NULL);
    wu_arena_free(&scratch);
    return assets.count + replays;
}
