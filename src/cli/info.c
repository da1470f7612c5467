#include "cli/cli.h"

#include "assets/archive/archive.h"
#include "store/store.h"
#include "world/shader.h"

static bool is_stored(const char *path) {
    const char *name = wu_path_name(path);
    return strstr(name, WU_SAVE_SUFFIX) || wu_equal(name, WU_PROFILE_FILE) ||
           wu_equal(name, WU_PREFERENCES_FILE);
}

static json_t *stored_facts(const char *name, json_t *content) {
    static const char *const shown[] = {"version", "play_time", "summary", "scene",
                                        "player",  "chunks",    "values",  "components"};
    const char *kind = strstr(name, WU_SAVE_SUFFIX)      ? "save"
                       : wu_equal(name, WU_PROFILE_FILE) ? "profile"
                                                         : "settings";
    json_t *facts = json_pack("{ss}", "kind", kind), *entries, *counts = json_object();
    for (int i = 0; i < WU_COUNT(shown); i++)
        if (json_object_get(content, shown[i]))
            json_object_set(facts, shown[i], json_object_get(content, shown[i]));
    const char *scene;
    json_object_foreach (json_object_get(content, "scenes"), scene, entries)
        json_object_set_new(counts, scene, json_integer((json_int_t)json_object_size(entries)));
    if (json_object_size(counts)) json_object_set(facts, "records", counts);
    json_decref(counts);
    return facts;
}

static bool show_stored(cli_call *call) {
    wu_bytes text;
    json_t *content;
    if (!wu_read_file(&call->arena, call->operand, &text, &call->problems)) return false;
    wu_store_outcome outcome = wu_unseal(text.bytes, text.size, &content);
    wu_place place = {.path = call->operand};
    if (outcome == WU_STORE_NEWER)
        return wu_error(&call->problems, place, "save-newer",
                        "is in a newer format than this Windup reads; use a newer one");
    if (outcome)
        return wu_error(
            &call->problems, place, "save-damaged",
            "is cut off, or does not match its checksum; if you edited it, set \"checksum\" to null");
    json_t *facts = stored_facts(wu_path_name(call->operand), content);
    json_decref(content);
    return cli_write_json(call, NULL, facts, 2);
}

// Each uniform comes with its default.
static json_t *shader_facts(wu_registry *registry, const wu_shader *shader) {
    const wu_type *type = &shader->component.type;
    const char *initial = wu_initial(registry, type);
    json_t *uniforms = json_object();
    for (int i = 0; i < type->field_count; i++) {
        const wu_field *field = &type->fields[i];
        if (i >= type->field_count - shader->parameter_count)
            json_object_set_new(uniforms, field->name,
                                wu_write(registry, field->type, initial + field->offset));
    }
    return json_pack("{ssssssso}", "kind", "shader", "component", type->name, "help", type->help,
                     "uniforms", uniforms);
}

static bool show_shader(cli_call *call, wu_project *project) {
    bool in_game = false;
    if (!cli_open_project_of(call, project, &in_game)) return false;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(&project->registry, WU_SHADER_FAMILY, &i));)
        if (wu_is_same_file(((const wu_shader *)entry->item)->file, call->operand))
            return cli_write_json(call, NULL, shader_facts(&project->registry, entry->item), 2);
    return wu_error(
        &call->problems, (wu_place){.path = call->operand}, "wrong-kind",
        "is no shader of a game; name a file in the folder shaders/ beside a game.json");
}

// Each entry is read, to prove its checksum.
static bool show_archive(cli_call *call) {
    wu_archive *archive = wu_archive_open(call->operand, (wu_bytes){0}, &call->problems);
    if (!archive) return false;
    wu_list entries = wu_archive_entries(archive);
    json_t *index = json_array();
    for (const wu_archive_entry *entry = entries.items; entries.count--; entry++) {
        wu_arena scratch = {0};
        wu_bytes read;
        wu_archive_read(archive, entry, &scratch, &read, &call->problems);
        wu_arena_free(&scratch);
        json_array_append_new(index,
                              json_pack("{sssssbsIsI}", "path", entry->key, "part", entry->part,
                                        "stock", entry->is_stock, "size", (json_int_t)entry->size,
                                        "packed", (json_int_t)entry->packed_size));
    }
    json_t *facts = json_pack("{sssiso}", "kind", "archive", "format", wu_archive_format(archive),
                              "entries", index);
    wu_archive_close(archive);
    return cli_write_json(call, NULL, facts, 2) && !call->problems.errors;
}

static int show_info(cli_call *call) {
    if (wu_is_archive(call->operand)) return show_archive(call) ? EXIT_DONE : EXIT_PROBLEMS;
    if (is_stored(call->operand)) return show_stored(call) ? EXIT_DONE : EXIT_PROBLEMS;
    wu_project project;
    bool is_shader = wu_ends_with(call->operand, ".glsl");
    const wu_asset *asset = is_shader ? NULL : cli_load_asset(call, &project);
    bool shown = is_shader && show_shader(call, &project);
    if (asset) {
        const wu_asset_kind *kind = wu_kind_of(project.catalogue, asset->path);
        json_t *facts = json_pack("{ss}", "kind", kind->name);
        if (kind->describe) kind->describe(asset->data, facts);
        shown = cli_write_json(call, NULL, facts, 2);
    }
    wu_project_close(&project);
    return shown ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_info_command = {
    "info",
    "FILE",
    "Prints what was read from an asset, as one JSON object.",
    "It reads maps, models, images, sheets, pixel art, fonts, texts, sounds, tilesets, prefabs, scenes, themes, generators, shaders, game.json, saves and archives.\nA path such as stock/grey.theme.json names one of Windup's own files.",
    .run = show_info,
};
