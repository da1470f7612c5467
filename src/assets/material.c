#include "assets/material.h"

#include "data/schema.h"

static const wu_type named_shader_type = {WU_VARIANT(WU_MATERIAL_SHADER_FAMILY, "name")};

static bool read_shader(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    *(wu_variant *)value = (wu_variant){0};
    if (json_is_object(node->json)) return wu_read(reader, node, &named_shader_type, value);
    if (!json_is_string(node->json))
        return json_is_null(node->json) || wu_wrong_type(reader, node, type);
    const wu_type *shader = wu_expect_type(reader, wu_node_place(node), WU_MATERIAL_SHADER_FAMILY,
                                           json_string_value(node->json));
    if (shader) *(wu_variant *)value = (wu_variant){shader, wu_fresh(reader, shader)};
    return shader != NULL;
}

static json_t *write_shader(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &named_shader_type, value);
}

static const wu_type shader_name_type = {WU_MENTION(WU_MATERIAL_SHADER_FAMILY)};
static const wu_kind shader_kind = {
    read_shader, write_shader, WU_FORMS(&shader_name_type, &named_shader_type),
    .looks = "a shader's name, or an object with its \"name\" and parameters",
    .fixed_schema = "{\"title\": \"shader\", \"type\": [\"string\", \"object\", \"null\"]}"};
const wu_type wu_material_shader_type = {.kind = &shader_kind, .size = sizeof(wu_variant)};

static const wu_field material_fields[] = {
    WU_FIELD(wu_material, color, .initial = "\"#fff\"", .help = "Multiplies the mesh's colours."),
    WU_FIELD(wu_material, emission, .range = {0, 16},
             .help = "How brightly it shines in its own colour, with a glow around it."),
    WU_FIELD(wu_material, reflection, .range = {0, 1},
             .help = "How much of the scene's cubemap it mirrors."),
    WU_FIELD(wu_material, cel, .help = "Light falls on it in a few flat steps."),
    WU_FIELD(wu_material, transparent, .help = "What is behind shows through, by its alpha."),
    WU_FIELD(wu_material, cutoff, .range = {0, 1}, .help = "What has less alpha is left out."),
    WU_FIELD(wu_material, double_sided, .help = "Its back faces are drawn too."),
    WU_FIELD_OF(
        wu_material, shader, &wu_material_shader_type,
        .help =
            "The NAME of a shaders/NAME.glsl; or an object with that \"name\" and its parameters."),
};
const wu_type wu_material_type = {WU_STRUCT("material", wu_material, material_fields),
                                  .short_for = "color", .help = "What a surface is like."};
