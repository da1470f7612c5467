#include "tools/glb_writer.h"

#include "base/maths.h"
#include "data/document.h"

#include <math.h>
#include <stdlib.h>

// OpenGL's numbers, which glTF uses.
enum { UNSIGNED_INT = 5125, FLOAT = 5126, NEAREST = 9728, LINEAR = 9729 };
enum { REPEAT = 10497, CLAMP_TO_EDGE = 33071 };

// Gives its number in that list.
static int append(wu_glb *glb, const char *list, json_t *item) {
    if (!glb->root)
        glb->root = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", "Windup");
    if (!json_object_get(glb->root, list)) json_object_set_new(glb->root, list, json_array());
    json_array_append_new(json_object_get(glb->root, list), item);
    return (int)json_array_size(json_object_get(glb->root, list)) - 1;
}

static void add_word(wu_buffer *buffer, uint32_t word) {
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> 8 * i);
    wu_buffer_add(buffer, bytes, sizeof bytes);
}

// Of all that was added since `start`.
static int add_view(wu_glb *glb, size_t start) {
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)start, "byteLength",
                             (json_int_t)(glb->data.length - start));
    while (glb->data.length % 4) wu_buffer_add(&glb->data, "", 1);
    return append(glb, "bufferViews", view);
}

static json_t *accessor_since(wu_glb *glb, size_t start, int number_type, int width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    int count = (int)((glb->data.length - start) / 4 / (size_t)width);
    return json_pack("{sisisiss}", "bufferView", add_view(glb, start), "componentType", number_type,
                     "count", count, "type", types[width - 1]);
}

static float linear(uint8_t srgb) {
    double value = srgb / 255.0;
    return (float)(value <= 0.04045 ? value / 12.92 : wu_pow((value + 0.055) / 1.055, 2.4));
}

typedef enum { POSITION, NORMAL, UV, COLOR, ATTRIBUTES } attribute;

static int add_attribute(wu_glb *glb, const wu_mesh *mesh, attribute which) {
    static const int widths[] = {3, 3, 2, 4};
    size_t start = glb->data.length;
    for (const wu_vertex *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at++) {
        float values[4] = {at->uv.x, at->uv.y, 0, (float)at->color.a / 255};
        if (which <= NORMAL)
            memcpy(values, which == NORMAL ? &at->normal : &at->position, sizeof(wu_point));
        for (int i = 0; which == COLOR && i < 3; i++)
            values[i] = linear((uint8_t[]){at->color.r, at->color.g, at->color.b}[i]);
        uint32_t words[4];
        memcpy(words, values, sizeof words);
        for (int i = 0; i < widths[which]; i++) add_word(&glb->data, words[i]);
    }
    json_t *accessor = accessor_since(glb, start, FLOAT, widths[which]);
    wu_point min = mesh->extent.min, max = mesh->extent.max;
    if (which == POSITION)
        json_object_update_new(accessor, json_pack("{s[fff]s[fff]}", "min", min.x, min.y, min.z,
                                                   "max", max.x, max.y, max.z));
    return append(glb, "accessors", accessor);
}

static int add_image(wu_glb *glb, const wu_image *image) {
    for (int i = 0; i < glb->images.count; i++)
        if (glb->images.items[i] == image->key) return i;
    *WU_PUSH(&glb->images) = image->key;
    size_t start = glb->data.length;
    wu_buffer png = {0};
    if (!wu_encode_png(image, &png)) abort(); // as wu_alloc does
    wu_buffer_add(&glb->data, png.bytes, png.length);
    free(png.bytes);
    return append(glb, "images",
                  json_pack("{siss}", "bufferView", add_view(glb, start), "mimeType", "image/png"));
}

static json_t *texture_of(wu_glb *glb, const wu_material *material) {
    if (!material->texture) return NULL;
    int wrap = material->clamped ? CLAMP_TO_EDGE : REPEAT;
    int sampler = append(glb, "samplers",
                         json_pack("{sisisi}", "magFilter", material->crisp ? NEAREST : LINEAR,
                                   "wrapS", wrap, "wrapT", wrap));
    json_t *texture =
        json_pack("{sisi}", "source", add_image(glb, material->texture), "sampler", sampler);
    return json_pack("{si}", "index", append(glb, "textures", texture));
}

// The way back is in import/gltf/materials.c, which takes the colour from the emission.
static void add_emission(wu_glb *glb, json_t *json, const wu_material *material, wu_point color) {
    static const char extension[] = "KHR_materials_emissive_strength";
    if (!json_object_get(glb->root, "extensionsUsed"))
        append(glb, "extensionsUsed", json_string(extension));
    float most = fmaxf(fmaxf(color.x, color.y), fmaxf(color.z, 1e-6f));
    json_object_update_new(json, json_pack("{s[fff]s{s{sf}}}", "emissiveFactor", color.x / most,
                                           color.y / most, color.z / most, "extensions", extension,
                                           "emissiveStrength", material->emission));
}

static int add_material(wu_glb *glb, const wu_material *material) {
    wu_color given = material->color;
    wu_point color = wu_point_of(linear(given.r), linear(given.g), linear(given.b));
    json_t *json =
        json_pack("{ss*s{s[ffff]sfsfso*}sbss}", "name", material->name, "pbrMetallicRoughness",
                  "baseColorFactor", color.x, color.y, color.z, given.a / 255.0, "metallicFactor",
                  material->reflection, "roughnessFactor", material->reflection > 0 ? 0.0 : 1.0,
                  "baseColorTexture", texture_of(glb, material), "doubleSided",
                  material->double_sided, "alphaMode",
                  material->transparent  ? "BLEND"
                  : material->cutoff > 0 ? "MASK"
                                         : "OPAQUE");
    if (!material->transparent && material->cutoff > 0)
        json_object_set_new(json, "alphaCutoff", json_real(material->cutoff));
    if (material->emission > 0) add_emission(glb, json, material, color);
    return append(glb, "materials", json);
}

void wu_glb_add_node(wu_glb *glb, const char *name) {
    int mesh = append(glb, "meshes", json_pack("{s[]}", "primitives"));
    append(glb, "nodes", json_pack("{sssi}", "name", name, "mesh", mesh));
}

void wu_glb_add_mesh(wu_glb *glb, const wu_mesh *mesh, const wu_material *material) {
    static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"};
    static const int modes[] = {[WU_TRIANGLES] = 4, [WU_LINES] = 1, [WU_POINTS] = 0};
    json_t *attributes = json_object();
    for (attribute i = POSITION; i < ATTRIBUTES; i++)
        if (i == POSITION || (material && (i != UV || material->texture)))
            json_object_set_new(attributes, names[i], json_integer(add_attribute(glb, mesh, i)));
    size_t start = glb->data.length;
    for (int i = 0; i < mesh->index_count; i++) add_word(&glb->data, mesh->indices[i]);
    int indices = append(glb, "accessors", accessor_since(glb, start, UNSIGNED_INT, 1));
    json_t *primitive = json_pack("{sosisi}", "attributes", attributes, "indices", indices, "mode",
                                  modes[mesh->primitive]);
    if (material)
        json_object_set_new(primitive, "material", json_integer(add_material(glb, material)));
    json_t *meshes = json_object_get(glb->root, "meshes");
    json_t *last = json_array_get(meshes, json_array_size(meshes) - 1);
    json_array_append_new(json_object_get(last, "primitives"), primitive);
}

static void add_chunk(wu_buffer *file, const char *type, const wu_buffer *chunk) {
    add_word(file, (uint32_t)chunk->length);
    wu_buffer_add(file, type, 4);
    wu_buffer_add(file, chunk->bytes, chunk->length);
}

wu_buffer wu_glb_finish(wu_glb *glb) {
    enum { HEADER = 12, CHUNK_HEADER = 8 };
    json_t *nodes = json_array();
    for (size_t i = 0; i < json_array_size(json_object_get(glb->root, "nodes")); i++)
        json_array_append_new(nodes, json_integer((json_int_t)i));
    int scene = append(glb, "scenes", json_pack("{so}", "nodes", nodes));
    json_object_set_new(glb->root, "scene", json_integer(scene));
    append(glb, "buffers", json_pack("{sI}", "byteLength", (json_int_t)glb->data.length));
    wu_buffer text = {0}, file = {0};
    wu_json_write(&text, glb->root, 0);
    while (text.length % 4) wu_buffer_add(&text, " ", 1);
    wu_buffer_add(&file, "glTF", 4);
    add_word(&file, 2);
    add_word(&file, (uint32_t)(HEADER + 2 * CHUNK_HEADER + text.length + glb->data.length));
    add_chunk(&file, "JSON", &text);
    add_chunk(&file, "BIN", &glb->data);
    free(text.bytes);
    free(glb->data.bytes);
    free(glb->images.items);
    json_decref(glb->root);
    *glb = (wu_glb){0};
    return file;
}
