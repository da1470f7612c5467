// Where a model's bytes are: in the GLB, in a data URI, or in a file beside it.
#include "assets/renames_file.h"
#include "base/text.h"
#include "import/gltf/import.h"

static bool decode_data(wu_gltf *import, const char *uri, const char *what, wu_bytes *bytes) {
    const char *digits = strstr(uri, ";base64,");
    void *decoded = NULL;
    size_t size = 0;
    if (digits) {
        digits += strlen(";base64,");
        size = strcspn(digits, "=") * 3 / 4;
    }
    if (!digits ||
        cgltf_load_buffer_base64(&import->options, size, digits, &decoded) != cgltf_result_success)
        return wu_gltf_broken(import, "the data of %s is not base64", what);
    *bytes = (wu_bytes){wu_arena_text(import->scratch, decoded, size), size};
    return true;
}

bool wu_gltf_fetch(wu_gltf *import, const char *uri, const char *what, wu_bytes *bytes) {
    wu_loader *loader = import->loader;
    wu_place place = {.path = loader->file};
    char *path = wu_arena_format(import->scratch, "%s", uri);
    cgltf_decode_string(path);
    if (strncmp(path, "data:", 5) == 0) return decode_data(import, path, what, bytes);
    if (strstr(path, "://"))
        return wu_error(loader->reader.problems, place, "missing-file",
                        "%s is at \"%.80s\", which is no file; export it with its data beside it",
                        what, path);
    cgltf_decode_uri(path);
    const char *key =
        wu_path_join(import->scratch, wu_path_folder(import->scratch, loader->path), path);
    wu_catalogue *catalogue = loader->reader.catalogue;
    key = wu_present_key(catalogue, key);
    return wu_expect_file(catalogue, key, place, loader->reader.problems) &&
           wu_read_game_file(catalogue, import->scratch, key, bytes, loader->reader.problems);
}

static bool load_buffer(wu_gltf *import, cgltf_buffer *buffer) {
    if (buffer->data) return true;
    int number = (int)(buffer - import->file->buffers);
    const char *what = wu_arena_format(import->scratch, "buffer %d", number);
    wu_bytes bytes = {import->file->bin, import->file->bin_size};
    if (buffer->uri && !wu_gltf_fetch(import, buffer->uri, what, &bytes)) return false;
    if (!buffer->uri && (number || !bytes.bytes))
        return wu_gltf_broken(import, "%s has no data", what);
    if (buffer->uri && strncmp(buffer->uri, "data:", 5) != 0)
        what = wu_arena_format(import->scratch, "the buffer \"%.200s\"", buffer->uri);
    if (bytes.size < buffer->size)
        return wu_gltf_broken(import, "%s is cut off: it has %zu of its %zu bytes", what,
                              bytes.size, buffer->size);
    buffer->data = (void *)bytes.bytes;
    return true;
}

bool wu_gltf_view(wu_gltf *import, const cgltf_buffer_view *view, wu_bytes *bytes) {
    cgltf_buffer *buffer = view->buffer;
    if (!load_buffer(import, buffer)) return false;
    if (view->offset > buffer->size || view->size > buffer->size - view->offset)
        return wu_gltf_broken(import, "buffer view %d reaches past the end of its buffer",
                              (int)(view - import->file->buffer_views));
    *bytes = (wu_bytes){(const char *)buffer->data + view->offset, view->size};
    return true;
}
