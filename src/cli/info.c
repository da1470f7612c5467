#include "cli/cli.h"

#include "store/store.h"

static bool is_stored(const char *path) {
    const char *name = wu_path_name(path);
    return strstr(name, WU_SAVE_SUFFIX) || wu_equal(name, WU_PROFILE_FILE) ||
           wu_equal(name, WU_PREFERENCES_FILE);
}

static json_t *stored_facts(const char *name, json_t *content) {
    static const char *const shown[] = {"version", "play_time", "summary",   "scene",
                                        "player",  "values",    "components"};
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

static int show_info(cli_call *call) {
    if (is_stored(call->operand)) return show_stored(call) ? EXIT_DONE : EXIT_PROBLEMS;
    wu_project project;
    const wu_asset *asset = cli_load_asset(call, &project);
    bool shown = false;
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
    "It reads maps, images, sheets, pixel art, fonts, texts, sounds, tilesets, prefabs, scenes, game.json and saves.",
    .run = show_info,
};
