// What the parts of the glTF importer share. cgltf parses the JSON and links its objects. Their
// data is read here, since cgltf trusts sizes and alignments that a damaged file gets wrong.
#ifndef WU_IMPORT_GLTF_IMPORT_H
#define WU_IMPORT_GLTF_IMPORT_H

#include "assets/catalogue.h"
#include "assets/model.h"

#include <cgltf.h>

// Each table has one item for each of the file's objects, which is filled when first asked for.
typedef struct {
    wu_loader *loader;
    wu_arena *arena, *scratch;
    cgltf_options options;
    cgltf_data *file;
    int64_t parsed_bytes, numbers, vertices, pixels; // spent so far
    const float **accessors;
    const wu_image **images;
    const wu_material **materials; // and one more, for primitives that name none
    const wu_mesh **meshes;
    int32_t *node_numbers; // where each node is in the model
} wu_gltf;

// Both report at the model's file, and return false. "Export it again" is added to the first.
WU_PRINTF(2) bool wu_gltf_broken(wu_gltf *import, const char *format, ...);
bool wu_gltf_too_large(wu_gltf *import, int64_t limit, const char *what);
// NULL if it is missing, empty or not UTF-8.
wu_name wu_gltf_name(wu_gltf *import, const char *escaped);

// The bytes of a file beside the model, or of a data URI. `what` is for messages.
bool wu_gltf_fetch(wu_gltf *import, const char *uri, const char *what, wu_bytes *bytes);
bool wu_gltf_view(wu_gltf *import, const cgltf_buffer_view *view, wu_bytes *bytes);

// All of an accessor, as finite numbers, `width` to an element. NULL after an error.
const float *wu_gltf_numbers(wu_gltf *import, const cgltf_accessor *accessor, int width);

const wu_material *wu_gltf_material(wu_gltf *import, const cgltf_material *material);
// NULL if it has no picture for its colour.
const cgltf_texture_view *wu_gltf_color_texture(const cgltf_material *material);
// From linear light.
wu_color wu_gltf_color(const float *linear, float alpha);

// One for each of its primitives.
const wu_mesh *wu_gltf_meshes(wu_gltf *import, const cgltf_mesh *mesh);
bool wu_gltf_read_nodes(wu_gltf *import, wu_model *model);
bool wu_gltf_read_motions(wu_gltf *import, wu_model *model);

#endif
