// Renders each *.sprites.json to the picture and the sheet beside it.
#include "tools/commands/job.h"

typedef struct {
    wu_name source;
} rendering;

static bool is_sprites(const char *path) {
    return wu_ends_with(path, WU_SPRITES_SUFFIX);
}

static bool render(wu_job *job, const void *path) {
    const wu_asset *asset = wu_job_load(job, path, "sprites");
    if (!asset) return false;
    const wu_sprites_file *file = asset->data;
    wu_sprite_layout layout = wu_lay_out_sprites(file, &job->arena);
    if (layout.is_cropped)
        wu_warn(job->problems, file->place, "cropped",
                "some poses do not fit in a frame; raise the \"size\", or lower the \"scale\"");
    wu_job_say(job, "%d clips at %.1f pixels a metre", layout.rows, layout.scale);
    const char *text = wu_sprite_sheet_text(&layout, &job->arena);
    wu_image picture;
    return wu_sprites_fit(&layout, job->problems) &&
           wu_render_sprites(&layout, job->desc->photographer, &job->arena, &picture,
                             job->problems) &&
           wu_job_write_picture(job, file->picture, &picture) &&
           wu_job_write(job, file->sheet, text, strlen(text));
}

static bool run_sprites(wu_job *job, const void *data) {
    wu_paths sources = wu_job_sources(job, ((const rendering *)data)->source, is_sprites);
    bool is_well = true;
    for (int i = 0; i < sources.count; i++) {
        const char *path = sources.items[i];
        const char *sheet = wu_job_ending(job, path, WU_SPRITES_SUFFIX, ".sheet.json");
        // The editor's view of the file writes them too, and keeps no record.
        wu_task task = {wu_job_text(job, "render %s", path),
                        render,
                        path,
                        wu_job_ending(job, path, WU_SPRITES_SUFFIX, ".png"),
                        "",
                        wu_is_rendered_sheet(wu_job_file(job, sheet))};
        is_well &= wu_do_task(job, &task);
    }
    return is_well;
}

static const wu_field rendering_fields[] = {
    WU_FIELD_OF(rendering, source, &wu_path_type,
                .help = "A file, or a folder of them. Without it, all in the game."),
};

const wu_step wu_sprites_step = {
    {WU_STRUCT("sprites", rendering, rendering_fields),
     .help = "Renders each .sprites.json's character to a PNG and a sheet beside it."},
    run_sprites};
