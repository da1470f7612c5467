#include "cli/cli.h"

#include "app/app.h"
#include "script/script.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

wu_paths cli_texts(const cli_call *call, const char *option) {
    for (int i = 0; call->command->options[i].name; i++)
        if (wu_equal(call->command->options[i].name, option)) return call->values[i];
    return (wu_paths){0};
}

const char *cli_text(const cli_call *call, const char *option) {
    wu_paths texts = cli_texts(call, option);
    return texts.count ? texts.items[texts.count - 1] : NULL;
}

bool cli_whole_number(const cli_call *call, const char *option, uint64_t most, uint64_t *number) {
    const char *text = cli_text(call, option);
    if (!text) return true;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (!text[strspn(text, "0123456789")] && !errno && *number <= most) return true;
    cli_misuse(call->command, "%s takes a whole number from 0 to %" PRIu64 ", not \"%s\"", option,
               most, text);
    return false;
}

bool cli_insist_on_quality(const cli_call *call, wu_display *display) {
    static const char *const presets[] = {"low", "medium", "high"};
    const char *text = cli_text(call, "--quality");
    for (int i = 0; i < WU_COUNT(presets); i++) {
        if (!wu_equal(presets[i], text)) continue;
        display->insists = true;
        display->preset = (wu_quality_preset)i;
        return true;
    }
    return !text;
}

int cli_misuse(const cli_command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "windup %s: ", command->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nSee `windup %s --help`.\n", command->name);
    va_end(arguments);
    return EXIT_USAGE;
}

void cli_report(cli_call *call) {
    fflush(stdout);
    wu_problems_print(&call->problems, stderr);
    wu_problems_free(&call->problems);
}

void cli_take_notes(cli_call *call, wu_world *world) {
    wu_buffer lines = {0};
    wu_script_report(world, &call->problems, &lines);
    if (lines.bytes) fputs(lines.bytes, stderr);
    free(lines.bytes);
}

json_t *cli_json_text(const char *text) {
    wu_buffer clean = {0};
    wu_buffer_add(&clean, "", 0);
    while (*text) {
        uint32_t character = wu_next_character(&text);
        wu_buffer_add_character(&clean, character == WU_NOT_UTF8 ? 0xFFFD : character);
    }
    json_t *json = json_string(clean.bytes);
    free(clean.bytes);
    return json;
}

bool cli_write_json(cli_call *call, const char *path, json_t *json, int open_levels) {
    wu_buffer text = {0};
    wu_json_write(&text, json, open_levels);
    wu_buffer_add(&text, "\n", 1);
    bool written = path ? wu_write_file(path, text.bytes, text.length, &call->problems)
                        : fputs(text.bytes, stdout) >= 0;
    free(text.bytes);
    json_decref(json);
    return written;
}

bool cli_write_picture(cli_call *call, const char *path, const wu_draw_list *list) {
    wu_image picture;
    return wu_render_picture(list, &call->arena, &picture, &call->problems) &&
           wu_write_png(path, &picture, &call->problems);
}

// The nearest folder at or above `folder` that has a game.json, as a path that starts the same way.
static const char *game_around(wu_arena *arena, const char *folder) {
    for (int up = 0; up < 32; up++, folder = wu_path_join(arena, folder, ".."))
        if (wu_is_file(wu_path_join(arena, folder, WU_SETTINGS_FILE))) return folder;
    return NULL;
}

// The path from `top` down to `folder`, which may have been written from anywhere.
static const char *path_down(wu_arena *arena, const char *top, const char *folder) {
    const char *path = "";
    for (int up = 0; up < 32 && !wu_equal(folder, top); up++) {
        const char *above = wu_path_join(arena, folder, "..");
        wu_paths names = wu_list_folder(arena, above);
        int i = 0;
        while (i < names.count && !wu_is_same_file(wu_path_join(arena, above, names.items[i]),
                                                   folder[0] ? folder : "."))
            i++;
        if (i == names.count) return NULL;
        path = wu_path_join(arena, names.items[i], path);
        folder = above;
    }
    return path;
}

// Where "stock/" starts in the path of a file that is built in and not on the disk; or NULL.
static const char *stock_part(wu_arena *arena, const char *file) {
    const char *found = NULL;
    for (const char *at = file; (at = strstr(at, "stock/")); at++)
        if (at == file || at[-1] == '/') found = at;
    bool is_stock =
        found && !wu_is_file(file) &&
        (wu_embedded_file(wu_stock_files, found) || !wu_is_folder(wu_path_folder(arena, file)));
    return is_stock ? found : NULL;
}

const char *cli_open_project_of(cli_call *call, wu_project *project, bool *in_game) {
    wu_arena *arena = &call->arena;
    const char *file = wu_path_join(arena, "", call->operand), *name = stock_part(arena, file);
    if (!name) name = wu_path_name(file);
    const char *folder =
        wu_path_join(arena, "", wu_arena_text(arena, file, strlen(file) - strlen(name)));
    const char *game = game_around(arena, folder),
               *within = game ? path_down(arena, game, folder) : NULL;
    wu_place place = {.path = call->operand};
    if (!wu_project_open(project, within ? game : folder, call->add_blocks, &call->problems))
        return NULL;
    if (wu_is_folder(file)) {
        wu_error(&call->problems, place, "wrong-kind", "is a folder; name a file in it");
        return NULL;
    }
    *in_game = within != NULL;
    return wu_path_join(arena, within ? within : "", name);
}

const wu_asset *cli_load_asset(cli_call *call, wu_project *project) {
    bool in_game = false;
    const char *path = cli_open_project_of(call, project, &in_game);
    if (!path) return NULL;
    const wu_asset_kind *kind = wu_kind_of(project->catalogue, path);
    // Pictures and maps use no word that game.json declares, so its faults need not stop them.
    bool stands_alone = !kind || wu_equal(kind->family, "sheet") || wu_equal(kind->family, "map");
    if (in_game && !stands_alone && !wu_project_load_settings(project, &call->problems))
        return NULL;
    return wu_load(project->catalogue, path, NULL, (wu_place){.path = call->operand},
                   &call->problems);
}
