// The files that a .sprites.json makes.
#include "tools/sprites/sprites.h"

#include "assets/clips.h"

#include <math.h>
#include <stdlib.h>

#define MADE_BY "Made by `windup do GAME sprites`"

const char *wu_sprite_clip_name(const wu_sprite_layout *layout, int row, wu_arena *arena) {
    static const char *const endings[] = {"",      "_up_right",  "_up",   "_up_left",
                                          "_left", "_down_left", "_down", "_down_right"};
    int directions = layout->file->directions, direction = row % directions;
    wu_name motion = layout->runs[row / directions].performance.name;
    return direction * 8 % directions
               ? wu_arena_format(arena, "%s_%d", motion,
                                 (direction * 360 + directions / 2) / directions)
               : wu_arena_format(arena, "%s%s", motion, endings[direction * 8 / directions]);
}

// A step has at most one event.
static json_t *clip_of(const wu_sprite_layout *layout, int row) {
    const wu_sprite_run *run = &layout->runs[row / layout->file->directions];
    const wu_performance *performance = &run->performance;
    json_t *frames = json_array();
    for (int i = 0; i < run->frames; i++)
        json_array_append_new(frames, json_integer(row * layout->columns + i));
    for (int i = 0; i < performance->events.count; i++) {
        const wu_motion_event *event = (const wu_motion_event *)performance->events.items + i;
        size_t step = (size_t)fmin(round(event->seconds / performance->seconds * run->frames),
                                   run->frames - 1);
        json_t *frame = json_array_get(frames, step);
        if (json_is_integer(frame))
            json_array_set_new(frames, step,
                               json_pack("{sOss}", "frame", frame, "event", event->name));
    }
    json_t *clip = json_pack("{sosi}", "frames", frames, "fps", layout->file->fps);
    if (!performance->loops) json_object_set_new(clip, "loop", json_false());
    return clip;
}

const char *wu_sprite_sheet_text(const wu_sprite_layout *layout, wu_arena *arena) {
    json_t *clips = json_object();
    for (int row = 0; row < layout->rows; row++)
        json_object_set_new(clips, wu_sprite_clip_name(layout, row, arena), clip_of(layout, row));
    json_t *sheet = json_pack("{sissss}", "format", WU_FORMAT, "note", MADE_BY ".", "image",
                              layout->file->picture);
    wu_buffer text = {0};
    wu_json_write(&text, sheet, 1);
    text.length = (size_t)(strrchr(text.bytes, '"') + 1 - text.bytes);
    wu_buffer_format(&text, ",\n  \"grid\": [%d, %d],\n  \"pivot\": [%d, %d],\n  \"clips\": {",
                     layout->width, layout->height, layout->pivot_x, layout->pivot_y);
    const char *name, *comma = "";
    json_t *clip;
    json_object_foreach (clips, name, clip) {
        json_t *key = json_string(name);
        wu_buffer_format(&text, "%s\n    ", comma);
        wu_json_write(&text, key, 0);
        wu_buffer_format(&text, ": ");
        wu_json_write(&text, clip, 0);
        json_decref(key);
        comma = ",";
    }
    wu_buffer_format(&text, "\n  }\n}\n");
    json_decref(sheet);
    json_decref(clips);
    return wu_arena_adopt(arena, text.bytes, text.length + 1);
}

bool wu_is_rendered_sheet(const char *file) {
    wu_arena scratch = {0};
    wu_problems unheard = {0};
    wu_bytes text;
    bool is = wu_read_file(&scratch, file, &text, &unheard) && strstr(text.bytes, MADE_BY);
    wu_problems_free(&unheard);
    wu_arena_free(&scratch);
    return is;
}

static bool would_replace_art(const wu_sprites_file *file, const wu_catalogue *catalogue) {
    wu_arena scratch = {0};
    const char *sheet = wu_file_of(catalogue, &scratch, file->sheet);
    bool is_art = wu_is_file(sheet) ? !wu_is_rendered_sheet(sheet)
                                    : wu_is_file(wu_file_of(catalogue, &scratch, file->picture));
    wu_arena_free(&scratch);
    return is_art;
}

bool wu_sprites_fit(const wu_sprite_layout *layout, wu_problems *problems) {
    const wu_sprites_file *file = layout->file;
    int64_t width = (int64_t)layout->columns * layout->width,
            height = (int64_t)layout->rows * layout->height;
    if (wu_max(width, height) > WU_LARGEST_IMAGE_SIDE || width * height > WU_MOST_PIXELS ||
        (int64_t)layout->columns * layout->rows > WU_MOST_FRAMES)
        return wu_error(
            problems, file->place, "too-large",
            "%d x %d frames, or %lld x %lld pixels, are too many for one sheet; ask for "
            "fewer or smaller ones",
            layout->columns, layout->rows, (long long)width, (long long)height);
    return true;
}

bool wu_may_write_sprites(const wu_sprite_layout *layout, const wu_catalogue *catalogue,
                          wu_problems *problems) {
    const wu_sprites_file *file = layout->file;
    if (!wu_sprites_fit(layout, problems)) return false;
    return !would_replace_art(file, catalogue) ||
           wu_error(problems, file->place, "conflict",
                    "%s or its sheet was not made from this file, and would be lost; rename one",
                    file->picture);
}

bool wu_render_sprites(const wu_sprite_layout *layout, wu_photographer photographer,
                       wu_arena *arena, wu_image *image, wu_problems *problems) {
    int width = layout->columns * layout->width, height = layout->rows * layout->height;
    wu_color *pixels = WU_NEW(arena, wu_color, (size_t)width * (size_t)height);
    for (int row = 0; row < layout->rows; row++)
        for (int frame = 0; frame < layout->runs[row / layout->file->directions].frames; frame++) {
            wu_color *corner =
                pixels + (ptrdiff_t)row * layout->height * width + (ptrdiff_t)frame * layout->width;
            if (!wu_render_sprite(layout, row, frame, photographer, corner, width, problems))
                return false;
        }
    *image = wu_image_of(width, height, pixels);
    return true;
}
