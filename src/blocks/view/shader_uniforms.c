#include "blocks/view/shader_uniforms.h"

#include "assets/look.h"
#include "assets/sheet.h"
#include "blocks/space/volume.h"

#include <stdlib.h>

static const wu_type palette_name_type = {WU_MENTION(WU_PALETTE_NAMES)};
static const wu_type target_name_type = {WU_MENTION(WU_TARGET_NAMES)};

// `as` is the "type" that a uniform's comment must give to be read so.
static const struct {
    const char *glsl, *as;
    const wu_type *type;
} sorts[] = {
    [WU_UNIFORM_FLOAT] = {"float", NULL, &wu_float_type},
    [WU_UNIFORM_INT] = {"int", NULL, &wu_int_type},
    [WU_UNIFORM_BOOL] = {"bool", NULL, &wu_bool_type},
    [WU_UNIFORM_PAIR] = {"vec2", NULL, &wu_pair_type},
    [WU_UNIFORM_RGB] = {"vec3", NULL, &wu_color_type},
    [WU_UNIFORM_RGBA] = {"vec4", NULL, &wu_color_type},
    [WU_UNIFORM_PALETTE] = {"int", "palette", &palette_name_type},
    [WU_UNIFORM_TARGET] = {"sampler2D", NULL, &target_name_type},
    [WU_UNIFORM_IMAGE] = {"sampler2D", "image", &wu_sheet_asset_type},
};

// What the comment after a uniform says.
typedef struct {
    wu_name type, help, unit;
    wu_variant initial;
    wu_list range;
} remark;

static void check_remark(wu_reader *reader, const wu_node *node, void *value) {
    wu_list range = ((const remark *)value)->range;
    const double *ends = range.items;
    wu_node at = wu_member(node, "range");
    if (at.json && (range.count != 2 || ends[0] >= ends[1]))
        wu_error(reader->problems, wu_node_place(&at), "out-of-range",
                 "this is no range; write [least, most]");
}

static const wu_type range_type = {WU_LIST(&wu_number_type)};

static const wu_field remark_fields[] = {
    WU_FIELD(remark, type, .help = "\"palette\" for an int, or \"image\" for a sampler2D."),
    {"default", offsetof(remark, initial), &wu_dependent_type, .help = "Its value, unless given."},
    WU_FIELD_OF(remark, range, &range_type, .help = "The least and the most."),
    WU_FIELD(remark, unit, .help = "Such as px."),
    WU_FIELD(remark, help, .help = "What it does."),
};
static const wu_type remark_type = {WU_STRUCT("uniform", remark, remark_fields),
                                    .check = check_remark};

wu_place wu_place_in_shader(const wu_shader_reading *job, const char *at) {
    return wu_place_in(job->shader->file, job->shader->source, (size_t)(at - job->shader->source));
}

const char *wu_take_glsl_word(wu_shader_reading *job, const char **at) {
    *at += strspn(*at, " \t");
    size_t length = strspn(*at, WU_GLSL_LETTERS);
    *at += length;
    return wu_intern(job->reader->registry,
                     wu_arena_text(job->reader->arena, *at - length, length));
}

// The JSON is padded to where it stands in the shader, so that errors point there.
static bool read_remark(wu_shader_reading *job, const char *at, wu_document *document,
                        wu_buffer *text, remark *said) {
    at += strspn(at, " \t");
    if (strncmp(at, "//", 2) != 0) return true;
    at += 2 + strspn(at + 2, " \t");
    size_t length = strcspn(at, "\n");
    if (*at != '{') {
        said->help = length ? wu_arena_text(job->reader->arena, at, length) : NULL;
        return true;
    }
    wu_place place = wu_place_in_shader(job, at);
    for (int i = 1; i < place.line; i++) wu_buffer_add(text, "\n", 1);
    wu_buffer_format(text, "%*s%.*s", place.column - 1, "", (int)length, at);
    if (!wu_document_parse(document, job->shader->file, text->bytes, job->reader->problems))
        return false;
    wu_node root = wu_root(document);
    return wu_read(job->reader, &root, &remark_type, said);
}

static void read_default(wu_shader_reading *job, wu_document *document, wu_field *field) {
    wu_node root = wu_root(document), node = wu_member(&root, "default");
    wu_uniform value = {0};
    if (!node.json) {
        if (field->range.least > 0 || field->range.most < 0)
            wu_error(job->reader->problems, wu_node_place(&root), "out-of-range",
                     "\"%s\" would start at 0, outside its range; give it a \"default\"",
                     field->name);
    } else if (field->type == &wu_sheet_asset_type) {
        wu_error(job->reader->problems, wu_node_place(&node), "conflict",
                 "an image has no default; name it where the shader is used");
    } else if (wu_read_field(job->reader, &node, field, &value)) {
        wu_buffer text = {0};
        wu_json_write(&text, node.json, 0);
        field->initial = wu_arena_text(job->reader->arena, text.bytes, text.length);
        free(text.bytes);
    }
}

static int sort_of(const char *glsl, const char *as) {
    for (int i = 0; i < WU_COUNT(sorts); i++)
        if (wu_equal(sorts[i].glsl, glsl) && wu_equal(sorts[i].as, as)) return i;
    return -1;
}

static bool is_given(const wu_shader *shader, const char *name) {
    static const char *const for_materials[] = {
        "world_place", "local_place", "pivot",        "normal",  "toward_eye", "shift",
        "color",       "uv",          "screen_place", "time",    "alpha",      "emission",
        "reflection",  "image_at",    "vertex",       "surface", "name"};
    static const char *const given[] = {
        "here",    "size",   "screen_place", "screen_size", "world_place", "time",
        "palette", "shades", "picture",      "behind",      "target_at",   "image_at",
        "effect",  "view",   "quads",        "within",      "source",      "tint"};
    if (shader->shape) return wu_is_given_to_volumes(name) || strncmp(name, "wu_", 3) == 0;
    bool in_3d = wu_is_for_materials(shader);
    for (int i = 0; i < (in_3d ? WU_COUNT(for_materials) : WU_COUNT(given)); i++)
        if (wu_equal((in_3d ? for_materials : given)[i], name)) return true;
    return strncmp(name, "wu_", 3) == 0;
}

// NULL after an error.
static wu_field *add_parameter(wu_shader_reading *job, wu_place place, const char *glsl,
                               const char *name, const remark *said) {
    wu_problems *problems = job->reader->problems;
    wu_shader *shader = job->shader;
    wu_type *type = &shader->component.type;
    int sort = sort_of(glsl, said->type), index = shader->parameter_count;
    if (sort == WU_UNIFORM_TARGET && wu_is_for_materials(shader)) sort = WU_UNIFORM_IMAGE;
    job->samplers += wu_equal(glsl, "sampler2D");
    job->numbers += sort < 0 ? 0 : wu_numbers_in((wu_uniform_sort)sort);
    if (shader->shape && (sort < 0 || sort > WU_UNIFORM_RGBA))
        wu_error(
            problems, place, "wrong-type",
            "\"%s\" is of a type that a volume cannot have; use float, int, bool, vec2, vec3 or vec4",
            name);
    else if (shader->shape && job->numbers > WU_MOST_VOLUME_NUMBERS)
        wu_error(problems, place, "too-large",
                 "this is over a volume's limit of %d numbers, of which a vec4 takes 4; use fewer",
                 WU_MOST_VOLUME_NUMBERS);
    else if (sort < 0)
        wu_error(
            problems, place, "wrong-type",
            "\"%s\" is of a type that data cannot give; use float, int, bool, vec2, vec3, vec4 or sampler2D, and a \"type\" only of \"palette\" for an int or \"image\" for a sampler2D",
            name);
    else if (wu_field_named(type, name) || wu_equal(name, "note"))
        wu_error(problems, place, "conflict",
                 "the component has a \"%s\" already; give this uniform another name", name);
    else if (is_given(shader, name))
        wu_error(
            problems, place, "conflict",
            "every shader has a \"%s\" already; remove this line, or give the uniform another name",
            name);
    else if (index == WU_MOST_PARAMETERS || job->samplers > WU_MOST_SAMPLERS)
        wu_error(problems, place, "too-large",
                 "this is over the limit of %d uniforms or %d samplers; use fewer",
                 WU_MOST_PARAMETERS, WU_MOST_SAMPLERS);
    else {
        const double *range = said->range.count ? said->range.items : (const double[]){0, 0};
        shader->parameters[index].name = name;
        shader->parameters[index].sort = (wu_uniform_sort)sort;
        shader->parameter_count++;
        job->fields[type->field_count] =
            (wu_field){name,
                       type->size,
                       sorts[sort].type,
                       .unit = said->unit,
                       .help = said->help ? said->help : "A uniform of the shader.",
                       .range = {range[0], range[1]}};
        type->size += sizeof(wu_uniform);
        return &job->fields[type->field_count++];
    }
    return NULL;
}

void wu_read_uniform(wu_shader_reading *job, const char *at) {
    const char *glsl = wu_take_glsl_word(job, &at);
    if (wu_equal(glsl, "highp") || wu_equal(glsl, "mediump") || wu_equal(glsl, "lowp"))
        glsl = wu_take_glsl_word(job, &at);
    wu_place place = wu_place_in_shader(job, at + strspn(at, " \t"));
    const char *name = wu_take_glsl_word(job, &at);
    at += strspn(at, " \t");
    if (*at == '=') {
        wu_error(
            job->reader->problems, wu_place_in_shader(job, at), "bad-shader",
            "a uniform's default goes in its comment; write it as: uniform float speed; // {\"default\": 1}");
        return;
    }
    if (!glsl || !name || *at != ';') {
        wu_error(
            job->reader->problems, wu_place_in_shader(job, at), "bad-shader",
            "this uniform cannot be read; write one to a line, as: uniform float speed; // {\"default\": 1}");
        return;
    }
    wu_document document = {0};
    wu_buffer text = {0};
    remark said = {0};
    wu_field *field = read_remark(job, at + 1, &document, &text, &said)
                          ? add_parameter(job, place, glsl, name, &said)
                          : NULL;
    if (field && document.root) read_default(job, &document, field);
    wu_document_free(&document);
    free(text.bytes);
}
