#include "tools/chores.h"

#include "tools/cubemaps.h"

static void trace_cubemaps(wu_project *project, wu_buffer *report, wu_problems *problems) {
    wu_arena scratch = {0};
    wu_paths assets = wu_catalogue_list(project->catalogue, &scratch);
    int traced = 0, fresh = 0;
    for (int i = 0; i < assets.count; i++) {
        if (!wu_equal(wu_kind_of(project->catalogue, assets.items[i])->family, "cubemap")) continue;
        const wu_asset *asset =
            wu_load(project->catalogue, assets.items[i], NULL, (wu_place){0}, problems);
        const wu_cubemap_file *file = asset ? asset->data : NULL;
        fresh += file && file->tracing == WU_TRACED;
        if (!file || file->tracing == WU_TRACED) continue;
        wu_image cross = wu_trace_cubemap(&scratch, file);
        if (!wu_write_png(file->picture, &cross, problems)) continue;
        wu_buffer_format(report, "Wrote %s\n", file->picture);
        traced++;
    }
    wu_buffer_format(report, "%d traced, %d up to date\n", traced, fresh);
    wu_arena_free(&scratch);
}

void wu_add_chore(wu_registry *registry, const wu_chore *chore) {
    wu_register(registry, WU_CHORE_FAMILY, chore->name, chore);
}

void wu_add_stock_chores(wu_registry *registry) {
    static const wu_chore chores[] = {
        {"cubemaps", "Ray-traces each .cubemap.json that has changed to a PNG beside it.",
         trace_cubemaps},
    };
    for (int i = 0; i < WU_COUNT(chores); i++) wu_add_chore(registry, &chores[i]);
}
