// A scene with errors is still shown, without the parts that have them.
#include "editor/flat/stage.h"

#include "logic/scene_parts.h"
#include "tools/scenes/painting.h"
#include "tools/scenes/placing.h"

#include <stdio.h>
#include <stdlib.h>

static const wu_asset *try_scene(wu_project *project, const json_t *scene) {
    char path[48];
    snprintf(path, sizeof path, "(view %d).scene.json", flat_count_loads(project));
    wu_problems unheard = {0};
    const wu_asset *asset =
        wu_load_made_up(project->catalogue, path, json_deep_copy(scene), &unheard);
    if (asset && !wu_load_whole(project->catalogue, asset, &unheard)) asset = NULL;
    wu_problems_free(&unheard);
    return asset;
}

static bool reads_as(wu_project *project, json_t *json, const wu_type *type) {
    wu_arena scratch = {0};
    wu_problems unheard = {0};
    wu_reader reader = {&project->registry, &scratch, &unheard, project->catalogue};
    wu_document document = {.place = {"(view)"}, .root = json_incref(json)};
    wu_node root = wu_root(&document);
    bool read = wu_read(&reader, &root, type, wu_fresh(&reader, type)) && !unheard.errors;
    wu_document_free(&document);
    wu_problems_free(&unheard);
    wu_arena_free(&scratch);
    return read;
}

static json_t *stand_in(const json_t *entity, bool with_prefab) {
    wu_pair at = wu_pair_of(json_object_get(entity, "at"));
    return json_pack("{sosO*}", "at", wu_place_json(at.x, at.y), "prefab",
                     with_prefab ? json_object_get(entity, "prefab") : NULL);
}

static void mend_entities(wu_project *project, json_t *entities) {
    json_t *ids = json_object();
    for (size_t i = 0; i < json_array_size(entities); i++) {
        for (int attempt = 0;
             attempt < 2 && !reads_as(project, json_array_get(entities, i), &wu_placement_type);
             attempt++)
            json_array_set_new(entities, i, stand_in(json_array_get(entities, i), !attempt));
        const char *id = json_string_value(json_object_get(json_array_get(entities, i), "id"));
        if (id && json_object_get(ids, id)) json_object_del(json_array_get(entities, i), "id");
        else if (id) json_object_set_new(ids, id, json_true());
    }
    json_decref(ids);
}

static void drop_unknown_tiles(json_t *rows, const wu_tileset *tileset) {
    wu_cells cells = wu_cells_of(rows);
    for (int i = 0; i < cells.width * cells.height; i++)
        if (flat_symbol_of(tileset, cells.items[i]) < 0) cells.items[i] = WU_NO_TILE;
    json_t *known = wu_rows_of(&cells);
    json_array_clear(rows);
    if (tileset) json_array_extend(rows, known);
    json_decref(known);
    free(cells.items);
}

// The level keeps its tiles while an entity that one of them places has an error.
static const wu_asset *mended_tileset(wu_editor *editor, const char *path) {
    wu_project *project = editor->project;
    json_t *root = json_deep_copy(wu_draft_of(editor->workspace, path)->root), *tile;
    if (!root) return NULL;
    const char *key;
    json_object_foreach (json_object_get(root, "tiles"), key, tile) {
        json_t *entity = json_object_get(tile, "entity");
        if (entity && !reads_as(project, entity, &wu_placement_type))
            json_object_set_new(tile, "entity", json_object());
    }
    wu_problems unheard = {0};
    path = wu_arena_format(&editor->frame, "(view %d).tileset.json", flat_count_loads(project));
    const wu_asset *tileset = wu_load_made_up(project->catalogue, path, root, &unheard);
    wu_problems_free(&unheard);
    return tileset;
}

static void mend_layers(wu_editor *editor, json_t *scene) {
    wu_project *project = editor->project;
    wu_problems unheard = {0};
    const char *path = json_string_value(json_object_get(scene, "tileset"));
    const wu_asset *tileset =
        path && *path ? wu_load(project->catalogue, path, "tileset", (wu_place){path}, &unheard)
                      : NULL;
    wu_problems_free(&unheard);
    if (!tileset && path && wu_ends_with(path, ".tileset.json"))
        tileset = mended_tileset(editor, path);
    if (tileset) json_object_set_new(scene, "tileset", json_string(tileset->path));
    else json_object_del(scene, "tileset");
    json_t *layers = json_object_get(scene, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_t *layer = json_array_get(layers, i);
        json_object_del(layer, "links");
        drop_unknown_tiles(wu_rows_in(layer), tileset ? tileset->data : NULL);
        if (!reads_as(project, layer, wu_row_layers_type.item))
            json_array_set_new(layers, i,
                               json_is_array(wu_rows_in(layer)) ? json_incref(wu_rows_in(layer))
                                                                : json_object());
    }
}

// Only these keys stay, and only if they are of that sort.
static json_t *bare_scene(const json_t *scene) {
    static const struct {
        const char *key;
        json_type sort;
    } kept[] = {{"tileset", JSON_STRING},
                {"map", JSON_STRING},
                {"layers", JSON_ARRAY},
                {"entities", JSON_ARRAY}};
    json_t *bare = json_object();
    for (int i = 0; i < WU_COUNT(kept); i++) {
        json_t *value = json_object_get(scene, kept[i].key);
        if (value && json_typeof(value) == kept[i].sort) json_object_set(bare, kept[i].key, value);
    }
    return bare;
}

const wu_asset *flat_load_scene(wu_editor *editor, const json_t *scene, bool *is_partial) {
    wu_project *project = editor->project;
    const wu_asset *asset = try_scene(project, scene);
    *is_partial = !asset;
    if (asset) return asset;
    json_t *mended = json_deep_copy(scene), *entities = json_object_get(mended, "entities");
    mend_entities(project, entities);
    mend_layers(editor, mended);
    json_t *bare = bare_scene(mended);
    asset = try_scene(project, mended);
    if (!asset) asset = try_scene(project, bare);
    json_object_set_new(bare, "place_objects", json_false());
    if (!asset && json_object_get(bare, "map")) asset = try_scene(project, bare);
    if (!asset) {
        json_object_del(bare, "map");
        for (size_t i = 0; i < json_array_size(entities); i++)
            json_array_set_new(entities, i, stand_in(json_array_get(entities, i), false));
        asset = try_scene(project, bare);
    }
    json_decref(bare);
    json_decref(mended);
    return asset;
}

// Each load has a name of its own, which the project has interned.
int flat_count_loads(const wu_project *project) {
    for (int count = 0;; count++) {
        char path[48];
        snprintf(path, sizeof path, "(view %d).scene.json", count);
        if (!wu_interned(&project->registry, path)) return count;
    }
}

int flat_symbol_of(const wu_tileset *tileset, uint32_t character) {
    for (int i = 0; tileset && i < tileset->symbols.count; i++)
        if (flat_character_of(tileset, i) == character) return i;
    return -1;
}

uint32_t flat_character_of(const wu_tileset *tileset, int symbol) {
    const char *key = ((const wu_entry *)tileset->symbols.items)[symbol].key;
    return wu_next_character(&key);
}
