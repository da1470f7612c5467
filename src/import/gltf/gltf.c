// glTF 2.0 and GLB as a kind of asset.
#include "base/text.h"
#include "import/gltf/import.h"
#include "import/importers.h"

enum { MOST_PARSED_BYTES = 512 << 20 };

static wu_problems *problems_of(const wu_gltf *import) {
    return import->loader->reader.problems;
}

static wu_place place_of(const wu_gltf *import) {
    return (wu_place){.path = import->loader->file};
}

bool wu_gltf_broken(wu_gltf *import, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *what = wu_arena_vformat(import->scratch, format, arguments);
    va_end(arguments);
    return wu_error(problems_of(import), place_of(import), "bad-model", "%s; export it again",
                    what);
}

bool wu_gltf_too_large(wu_gltf *import, int64_t limit, const char *what) {
    return wu_error(problems_of(import), place_of(import), "too-large",
                    "the model has over %lld %s; simplify it, or split it", (long long)limit, what);
}

wu_name wu_gltf_name(wu_gltf *import, const char *escaped) {
    if (!escaped) return NULL;
    char *name = wu_arena_format(import->scratch, "%s", escaped);
    cgltf_decode_string(name);
    for (const char *at = name; *at;)
        if (wu_next_character(&at) == WU_NOT_UTF8) return NULL;
    return wu_intern(import->loader->reader.registry, name);
}

static void *allocate(void *context, cgltf_size size) {
    wu_gltf *import = context;
    import->parsed_bytes += size > MOST_PARSED_BYTES ? MOST_PARSED_BYTES + 1 : (int64_t)size;
    return import->parsed_bytes > MOST_PARSED_BYTES ? NULL : wu_arena_alloc(import->scratch, size);
}

static void leave_to_the_arena(void *context, void *memory) {
}

static bool is_binary(wu_bytes file) {
    return strncmp(file.bytes, "glTF", 4) == 0;
}

// cgltf says neither where nor why, so Jansson is asked.
static bool report_unparsed(wu_gltf *import, wu_bytes file, cgltf_result result) {
    if (import->parsed_bytes > MOST_PARSED_BYTES)
        return wu_gltf_too_large(import, MOST_PARSED_BYTES, "bytes of description");
    if (result == cgltf_result_legacy_gltf)
        return wu_error(problems_of(import), place_of(import), "bad-model",
                        "is glTF 1; export it as glTF 2.0");
    if (is_binary(file) && result == cgltf_result_data_too_short)
        return wu_gltf_broken(import, "is cut off after %zu bytes", file.size);
    json_error_t error = {0};
    json_t *json = is_binary(file) ? json_null() : json_loadb(file.bytes, file.size, 0, &error);
    json_decref(json);
    if (json)
        return wu_gltf_broken(import, "is not valid glTF 2.0: a value is of the wrong kind, "
                                      "or refers to something that is not there");
    wu_place place = {import->loader->file, (int)wu_max(error.line, 1),
                      (int)wu_max(error.column, 1)};
    return wu_error(problems_of(import), place, "bad-model",
                    "is not glTF, or is cut off: %s; export it again", error.text);
}

static bool parse(wu_gltf *import) {
    const char *path = import->loader->file;
    wu_bytes file;
    if (!wu_load_bytes(import->loader, import->scratch, &file)) return false;
    if (!is_binary(file) && wu_ends_with(path, ".glb") && file.bytes[0] != '{')
        return wu_gltf_broken(import, "does not begin as a GLB file does");
    if (!is_binary(file) && !wu_load_text(import->loader, import->scratch, &file)) return false;
    import->options.memory = (cgltf_memory_options){allocate, leave_to_the_arena, import};
    cgltf_result result = cgltf_parse(&import->options, file.bytes, file.size, &import->file);
    if (result != cgltf_result_success) return report_unparsed(import, file, result);
    const cgltf_asset *asset = &import->file->asset;
    if (!asset->version) return wu_gltf_broken(import, "states no version of glTF");
    if (asset->version[0] == '2' && (!asset->min_version || wu_equal(asset->min_version, "2.0")))
        return true;
    return wu_error(problems_of(import), place_of(import), "bad-model",
                    "needs glTF %.8s; export it as glTF 2.0",
                    asset->min_version ? asset->min_version : asset->version);
}

static bool has_extensions(wu_gltf *import) {
    static const char *const known[] = {"KHR_texture_transform", "KHR_mesh_quantization",
                                        "KHR_materials_emissive_strength", "KHR_materials_unlit",
                                        "KHR_materials_pbrSpecularGlossiness"};
    bool all = true;
    for (cgltf_size i = 0; i < import->file->extensions_required_count; i++) {
        const char *name = import->file->extensions_required[i];
        bool found = false;
        for (int k = 0; k < WU_COUNT(known); k++) found |= wu_equal(name, known[k]);
        if (!found)
            all = wu_error(problems_of(import), place_of(import), "unknown-extension",
                           "requires the extension %.80s, which Windup lacks; export it without",
                           name);
    }
    return all;
}

static const void *load_gltf(wu_loader *loader) {
    wu_gltf import = {loader, loader->reader.arena, loader->scratch};
    if (!parse(&import) || !has_extensions(&import)) return NULL;
    const cgltf_data *file = import.file;
    import.accessors = WU_NEW(import.scratch, const float *, file->accessors_count);
    import.images = WU_NEW(import.scratch, const wu_image *, file->images_count);
    import.materials = WU_NEW(import.scratch, const wu_material *, file->materials_count + 1);
    import.meshes = WU_NEW(import.scratch, const wu_mesh *, file->meshes_count);
    import.node_numbers = WU_NEW(import.scratch, int32_t, file->nodes_count);
    wu_model *model = WU_NEW(import.arena, wu_model, 1);
    if (!wu_gltf_read_nodes(&import, model) || !wu_gltf_read_motions(&import, model)) return NULL;
    wu_finish_model(import.arena, model);
    for (int axis = 0; axis < 3; axis++)
        if (!wu_is_empty_extent(&model->extent) &&
            !(model->extent.min.axis[axis] > -1e9f && model->extent.max.axis[axis] < 1e9f)) {
            wu_gltf_too_large(&import, 1000000000, "metres from its origin to its edge");
            return NULL;
        }
    return model;
}

void wu_add_gltf_kind(wu_registry *registry) {
    static const wu_asset_kind kind = {
        "glTF model", "model", {".gltf", ".glb"}, .load = load_gltf, .describe = wu_describe_model};
    wu_add_asset_kind(registry, &kind);
}
