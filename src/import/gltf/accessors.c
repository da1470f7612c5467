// Accessors of every form: packed or interleaved, whole or normalised, sparse, or all zeros.
#include "import/gltf/import.h"

#include <math.h>
#include <string.h>

enum { MOST_NUMBERS = 1 << 27 };

// Indices are read as floats too, which hold them exactly up to 2^24.
_Static_assert(WU_MOST_VERTICES <= 1 << 24, "an index fits a float");

typedef struct {
    const cgltf_buffer_view *view;
    size_t offset, stride, count; // a stride of 0 is packed
    int width;
    cgltf_component_type type;
    bool normalized;
} run;

static size_t size_of(cgltf_component_type type) {
    if (type == cgltf_component_type_r_8 || type == cgltf_component_type_r_8u) return 1;
    return type == cgltf_component_type_r_16 || type == cgltf_component_type_r_16u ? 2 : 4;
}

static float number_at(const uint8_t *bytes, cgltf_component_type type, bool normalized) {
    size_t size = size_of(type);
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++) bits |= (uint32_t)bytes[i] << 8 * i;
    if (type == cgltf_component_type_r_32f) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    bool is_signed = type == cgltf_component_type_r_8 || type == cgltf_component_type_r_16;
    int64_t span = (int64_t)1 << 8 * size, most = (is_signed ? span / 2 : span) - 1;
    float whole = (float)(bits > most ? bits - span : bits);
    return normalized ? fmaxf(whole / (float)most, -1) : whole;
}

static float *read_run(wu_gltf *import, int accessor, run from) {
    size_t size = size_of(from.type), element = size * from.width;
    size_t stride = from.stride ? from.stride : element;
    wu_bytes bytes = {0};
    if (from.view && !wu_gltf_view(import, from.view, &bytes)) return NULL;
    if (from.view && (from.offset > bytes.size || stride > WU_LARGEST_FILE ||
                      from.offset + (uint64_t)stride * (from.count - 1) + element > bytes.size)) {
        wu_gltf_broken(import, "accessor %d reaches past the end of its buffer view", accessor);
        return NULL;
    }
    float *numbers = WU_NEW(import->scratch, float, from.count *from.width), *next = numbers;
    for (size_t i = 0; from.view && i < from.count; i++)
        for (int k = 0; k < from.width; k++) {
            const char *at = bytes.bytes + from.offset + i * stride + k * size;
            *next = number_at((const uint8_t *)at, from.type, from.normalized);
            if (fabsf(*next++) < 1e12f) continue;
            wu_gltf_broken(import, "accessor %d holds what is no number, or an absurd one",
                           accessor);
            return NULL;
        }
    return numbers;
}

static bool lay_sparse_over(wu_gltf *import, const cgltf_accessor *accessor, int width,
                            float *numbers) {
    const cgltf_accessor_sparse *sparse = &accessor->sparse;
    int number = (int)(accessor - import->file->accessors);
    if (!sparse->count || sparse->count > accessor->count)
        return wu_gltf_broken(import, "accessor %d has a wrong count of sparse values", number);
    const float *places = read_run(import, number,
                                   (run){sparse->indices_buffer_view, sparse->indices_byte_offset,
                                         0, sparse->count, 1, sparse->indices_component_type});
    if (!places) return false;
    const float *values =
        read_run(import, number,
                 (run){sparse->values_buffer_view, sparse->values_byte_offset, 0, sparse->count,
                       width, accessor->component_type, accessor->normalized});
    for (size_t i = 0; values && i < sparse->count; i++) {
        if (places[i] < 0 || (double)places[i] >= (double)accessor->count)
            return wu_gltf_broken(import, "accessor %d has a sparse value past its end", number);
        memcpy(numbers + (size_t)places[i] * width, values + i * width, sizeof(float) * width);
    }
    return values;
}

static bool is_readable(wu_gltf *import, const cgltf_accessor *accessor, int width) {
    int number = (int)(accessor - import->file->accessors);
    if (accessor->type == cgltf_type_invalid || accessor->type == cgltf_type_mat2 ||
        accessor->component_type == cgltf_component_type_invalid ||
        (int)cgltf_num_components(accessor->type) != width)
        return wu_gltf_broken(import, "accessor %d is of the wrong type for its use", number);
    if (!accessor->count) return wu_gltf_broken(import, "accessor %d is empty", number);
    if (import->accessors[number]) return true;
    import->numbers +=
        (accessor->count > MOST_NUMBERS ? MOST_NUMBERS + 1 : (int64_t)accessor->count) * width;
    return import->numbers <= MOST_NUMBERS || wu_gltf_too_large(import, MOST_NUMBERS, "numbers");
}

const float *wu_gltf_numbers(wu_gltf *import, const cgltf_accessor *accessor, int width) {
    int number = (int)(accessor - import->file->accessors);
    if (!is_readable(import, accessor, width)) return NULL;
    if (import->accessors[number]) return import->accessors[number];
    const cgltf_buffer_view *view = accessor->buffer_view;
    float *numbers =
        read_run(import, number,
                 (run){view, accessor->offset, view ? view->stride : 0, accessor->count, width,
                       accessor->component_type, accessor->normalized});
    if (!numbers || (accessor->is_sparse && !lay_sparse_over(import, accessor, width, numbers)))
        return NULL;
    return import->accessors[number] = numbers;
}
