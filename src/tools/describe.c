#include "tools/describe.h"

#include <stdlib.h>

#define GENERATED ".windup/"

static void define_files(wu_schema *schema) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(schema->registry, "asset kind", &i));) {
        const wu_asset_kind *kind = entry->item;
        if (!kind->type) continue;
        wu_type named = *kind->type;
        const char *suffix = kind->suffixes[0];
        named.name = wu_arena_text(&schema->registry->arena, suffix + (suffix[0] == '.'),
                                   strcspn(suffix + (suffix[0] == '.'), "."));
        json_t *reference = wu_schema_of_block(schema, "file", &named, "format");
        json_object_set_new(wu_schema_follow(schema, reference), "x-pattern",
                            json_sprintf("%s%s", suffix[0] == '.' ? "*" : "", suffix));
        if (kind->exempt)
            json_object_set_new(wu_schema_follow(schema, reference), "x-exempt",
                                json_loads(kind->exempt, 0, NULL));
        json_decref(reference);
    }
}

static void define_components(wu_schema *schema) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(schema->registry, "component", &i));) {
        const wu_component *component = entry->item, *const *needs = component->needs;
        json_t *reference = wu_schema_of_block(schema, "component", &component->type, NULL);
        if (needs[0])
            json_object_set_new(wu_schema_follow(schema, reference), "x-needs",
                                json_sprintf(needs[1] ? "`%s` and `%s`" : "`%s`",
                                             needs[0]->type.name,
                                             needs[1] ? needs[1]->type.name : ""));
        json_decref(reference);
    }
}

static void define_answers(wu_schema *schema) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(schema->registry, "answer", &i));)
        json_decref(wu_schema_of_block(schema, "answer", entry->item, NULL));
}

wu_schema wu_describe_project(wu_project *project) {
    wu_schema schema = {&project->registry, json_object()};
    define_files(&schema);
    define_components(&schema);
    define_answers(&schema);
    return schema;
}

typedef struct {
    wu_project *project;
    wu_problems *problems;
    wu_arena arena;
} setup;

// It frees the text.
static bool write_text(setup *setup, const char *path, wu_buffer text) {
    const char *file = wu_file_of(setup->project->catalogue, &setup->arena, path);
    bool written = wu_make_folder(wu_path_folder(&setup->arena, file), setup->problems) &&
                   wu_write_file(file, text.bytes, text.length, setup->problems);
    free(text.bytes);
    return written;
}

// It frees the JSON.
static bool write_json(setup *setup, const char *path, json_t *json, int open_levels) {
    wu_buffer text = {0};
    wu_json_write(&text, json, open_levels);
    wu_buffer_add(&text, "\n", 1);
    json_decref(json);
    return write_text(setup, path, text);
}

// The settings may be the user's own, so only our entries in one list are replaced. A file with
// comments, which editors allow, could not be written back whole and is left alone.
static bool update_settings(setup *setup, const char *path, json_t *initial, const char *key,
                            json_t *ours) {
    const char *file = wu_file_of(setup->project->catalogue, &setup->arena, path);
    json_t *settings = wu_is_file(file) ? json_load_file(file, 0, NULL) : json_incref(initial);
    json_t *old = json_object_get(settings, key), *list = json_array();
    json_decref(initial);
    for (size_t i = 0; i < json_array_size(old); i++) {
        json_t *item = json_array_get(old, i),
               *url = json_is_object(item) ? json_object_get(item, "url") : item;
        if (!json_is_string(url) || !strstr(json_string_value(url), GENERATED))
            json_array_append(list, item);
    }
    json_array_extend(list, ours);
    json_decref(ours);
    if (json_is_object(settings) && !json_equal(old, list)) {
        json_object_set_new(settings, key, list);
        return write_json(setup, path, settings, 2);
    }
    if (!json_is_object(settings)) {
        wu_buffer text = {0};
        wu_json_write(&text, list, 0);
        wu_warn(setup->problems, (wu_place){.path = file}, "own-settings",
                "is not plain JSON, so it is left alone; see that it has \"%s\": %s", key,
                text.bytes);
        free(text.bytes);
    }
    json_decref(settings);
    json_decref(list);
    return true;
}

static bool write_schemas(setup *setup, const wu_schema *schema) {
    static const char draft[] = "http://json-schema.org/draft-07/schema#";
    bool written =
        write_json(setup, GENERATED "schemas/all.json",
                   json_pack("{sssO}", "$schema", draft, "definitions", schema->definitions), 2);
    json_t *matches = json_array(), *definition;
    const char *key;
    json_object_foreach (schema->definitions, key, definition) {
        json_t *pattern = json_object_get(definition, "x-pattern");
        if (!pattern || !written) continue;
        const char *path = wu_arena_format(&setup->arena, GENERATED "schemas/%s.json", key);
        written = write_json(setup, path,
                             json_pack("{sss[{so}O*]}", "$schema", draft, "anyOf", "$ref",
                                       json_sprintf("all.json" WU_DEFINITIONS "%s", key),
                                       json_object_get(definition, "x-exempt")),
                             1);
        json_array_append_new(matches, json_pack("{s[O]so}", "fileMatch", pattern, "url",
                                                 json_sprintf("./%s", path)));
    }
    return update_settings(setup, ".vscode/settings.json", json_object(), "json.schemas",
                           matches) &&
           written;
}

static bool write_generated(setup *setup, const char *path,
                            void (*write)(wu_buffer *, const wu_schema *),
                            const wu_schema *schema) {
    wu_buffer text = {0};
    write(&text, schema);
    return write_text(setup, path, text);
}

static bool write_lua(setup *setup, const wu_schema *schema) {
    for (const wu_embedded *file = wu_lua_annotations; file->path; file++) {
        wu_buffer text = {0};
        wu_buffer_add(&text, file->bytes, file->size);
        if (!write_text(setup, wu_arena_format(&setup->arena, GENERATED "lua/%s", file->path),
                        text))
            return false;
    }
    // A game knows which entities its scenes hold, so `world.find` need not be checked each time.
    json_t *initial =
        json_pack("{sss[s]sbs{ssssss}}", "runtime.version", "Lua 5.4", "diagnostics.disable",
                  "need-check-nil", "type.weakNilCheck", true, "runtime.builtin", "io", "disable",
                  "os", "disable", "debug", "disable");
    return write_generated(setup, GENERATED "lua/blocks.d.lua", wu_write_annotations, schema) &&
           update_settings(setup, ".luarc.json", initial, "workspace.library",
                           json_pack("[s]", GENERATED "lua"));
}

bool wu_set_up_editor(wu_project *project, wu_problems *problems) {
    setup setup = {project, problems};
    wu_schema schema = wu_describe_project(project);
    bool written = write_generated(&setup, GENERATED "reference.md", wu_write_manual, &schema) &&
                   write_schemas(&setup, &schema) && write_lua(&setup, &schema);
    wu_schema_free(&schema);
    wu_arena_free(&setup.arena);
    return written;
}
