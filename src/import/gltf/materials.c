// From glTF's physical materials to Windup's few values.
#include "base/maths.h"
#include "import/gltf/import.h"

#include <math.h>
#include <string.h>

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071 }; // OpenGL's numbers, which glTF uses

static float share_of(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static uint8_t to_srgb(float linear) {
    double value = share_of(linear);
    value = value <= 0.0031308 ? value * 12.92 : 1.055 * wu_pow(value, 1 / 2.4) - 0.055;
    return (uint8_t)lround(value * 255);
}

wu_color wu_gltf_color(const float *linear, float alpha) {
    return (wu_color){to_srgb(linear[0]), to_srgb(linear[1]), to_srgb(linear[2]),
                      (uint8_t)lroundf(share_of(alpha) * 255)};
}

static bool is_glossy(const cgltf_material *material) {
    return material->has_pbr_specular_glossiness && !material->has_pbr_metallic_roughness;
}

const cgltf_texture_view *wu_gltf_color_texture(const cgltf_material *material) {
    if (!material) return NULL;
    const cgltf_texture_view *view = is_glossy(material)
                                         ? &material->pbr_specular_glossiness.diffuse_texture
                                         : &material->pbr_metallic_roughness.base_color_texture;
    return view->texture && view->texture->image ? view : NULL;
}

static const wu_image *image_of(wu_gltf *import, const cgltf_image *source) {
    int number = (int)(source - import->file->images);
    if (import->images[number]) return import->images[number];
    const char *what = source->uri && strncmp(source->uri, "data:", 5) != 0
                           ? wu_arena_format(import->scratch, "image \"%.200s\"", source->uri)
                           : wu_arena_format(import->scratch, "image %d", number);
    wu_bytes bytes = {0};
    bool fetched = source->buffer_view ? wu_gltf_view(import, source->buffer_view, &bytes)
                   : source->uri       ? wu_gltf_fetch(import, source->uri, what, &bytes)
                                       : wu_gltf_broken(import, "%s has no data", what);
    if (!fetched) return NULL;
    wu_image *image = WU_NEW(import->arena, wu_image, 1);
    wu_place place = {wu_arena_format(import->scratch, "%s (%s)", import->loader->file, what)};
    if (!wu_decode_image(import->arena, place, bytes, image, import->loader->reader.problems))
        return NULL;
    import->pixels += (int64_t)image->width * image->height;
    if (import->pixels <= (int64_t)2 * WU_MOST_PIXELS) return import->images[number] = image;
    wu_gltf_too_large(import, (int64_t)2 * WU_MOST_PIXELS, "pixels of textures");
    return NULL;
}

// A material shines in its own colour, so one without a picture takes that of its emission. An
// emissive picture counts only if it is also the colour's, or else all of the surface would shine.
static void take_emission(const cgltf_material *source, wu_material *material) {
    const float *light = source->emissive_factor;
    const cgltf_texture_view *colors = wu_gltf_color_texture(source);
    const cgltf_texture *mask = source->emissive_texture.texture;
    float most = fmaxf(light[0], fmaxf(light[1], light[2]));
    if (!(most > 0) || (mask && (!colors || mask->image != colors->texture->image))) return;
    float strength =
        source->has_emissive_strength ? source->emissive_strength.emissive_strength : 1;
    material->emission = 16 * share_of(most * strength / 16);
    float hue[3] = {light[0] / most, light[1] / most, light[2] / most};
    if (!colors) material->color = wu_gltf_color(hue, (float)material->color.a / 255);
}

static bool fill_material(wu_gltf *import, const cgltf_material *source, wu_material *material) {
    const cgltf_pbr_metallic_roughness *metal = &source->pbr_metallic_roughness;
    const float *color = is_glossy(source) ? source->pbr_specular_glossiness.diffuse_factor
                                           : metal->base_color_factor;
    bool opaque = source->alpha_mode == cgltf_alpha_mode_opaque;
    material->name = wu_gltf_name(import, source->name);
    material->color = wu_gltf_color(color, opaque ? 1 : color[3]);
    material->transparent = source->alpha_mode == cgltf_alpha_mode_blend;
    material->double_sided = source->double_sided;
    if (source->alpha_mode == cgltf_alpha_mode_mask)
        material->cutoff = share_of(source->alpha_cutoff);
    if (!metal->metallic_roughness_texture.texture)
        material->reflection =
            share_of(metal->metallic_factor) * (1 - share_of(metal->roughness_factor));
    take_emission(source, material);
    const cgltf_texture_view *view = wu_gltf_color_texture(source);
    if (!view) return true;
    const cgltf_sampler *sampler = view->texture->sampler;
    material->crisp = sampler && (int)sampler->mag_filter == NEAREST;
    material->clamped =
        sampler && (int)sampler->wrap_s == CLAMP_TO_EDGE && (int)sampler->wrap_t == CLAMP_TO_EDGE;
    material->texture = image_of(import, view->texture->image);
    return material->texture;
}

const wu_material *wu_gltf_material(wu_gltf *import, const cgltf_material *material) {
    const cgltf_data *file = import->file;
    size_t number = material ? (size_t)(material - file->materials) : file->materials_count;
    if (import->materials[number]) return import->materials[number];
    wu_material *made = WU_NEW(import->arena, wu_material, 1);
    made->color = WU_WHITE;
    if (material && !fill_material(import, material, made)) return NULL;
    return import->materials[number] = made;
}
