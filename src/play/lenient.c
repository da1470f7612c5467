#include "play/lenient.h"

#include "assets/archive/cooked.h"
#include "assets/substitutes.h"

// Lays the Lua and the shaders that have errors under drafts that delete them. False if none has.
static bool hide_faulty(wu_catalogue *catalogue, const wu_problems *heard, json_t *drafts,
                        wu_problems *faults) {
    wu_arena scratch = {0};
    wu_paths keys = wu_files_under(catalogue, &scratch, "");
    int before = faults->errors;
    for (int i = 0; i < keys.count; i++) {
        const char *key = keys.items[i];
        if (!wu_ends_with(key, ".lua") && !wu_ends_with(key, ".glsl")) continue;
        const char *file = wu_file_of(catalogue, &scratch, key);
        for (int j = 0; j < heard->count; j++) {
            const wu_problem *it = &heard->items[j];
            if (it->warning || !wu_equal(it->place.path, file)) continue;
            json_object_set_new(drafts, key, json_null());
            wu_error(faults, it->place, it->id, "%s", it->message);
        }
    }
    wu_arena_free(&scratch);
    return faults->errors > before;
}

static void pass_on(const wu_problems *from, wu_problems *to) {
    for (int i = 0; i < from->count; i++) {
        const wu_problem *it = &from->items[i];
        if (it->warning) wu_warn(to, it->place, it->id, "%s", it->message);
        else wu_error_with_details(to, it->place, it->id, it->message, it->details);
    }
}

bool wu_project_open_leniently(wu_project *project, const wu_project_desc *desc,
                               wu_problems *problems) {
    if (desc->archive.bytes || wu_is_archive(desc->path))
        return wu_project_open_as(project, desc, problems);
    json_t *fewer = desc->drafts ? json_copy((json_t *)desc->drafts) : json_object();
    wu_project_desc without = *desc;
    without.drafts = fewer;
    wu_problems heard = {0}, faults = {0};
    bool opened;
    while (!(opened = wu_project_open_as(project, &without, &heard)) &&
           hide_faulty(project->catalogue, &heard, fewer, &faults)) {
        wu_project_close(project);
        wu_problems_free(&heard);
    }
    pass_on(&heard, problems);
    const char *key;
    json_t *draft;
    // So that a fix of one is noticed.
    json_object_foreach (fewer, key, draft)
        if (!json_object_get(desc->drafts, key)) wu_note_file(project->catalogue, key);
    wu_excuse(project->catalogue, WU_SETTINGS_FILE, &faults);
    if (opened) wu_allow_substitutes(project->catalogue, WU_SUBSTITUTE_ALL);
    wu_problems_free(&heard);
    wu_problems_free(&faults);
    json_decref(fewer);
    return opened;
}
