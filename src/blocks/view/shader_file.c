#include "blocks/view/shader_file.h"

#include "assets/look.h"
#include "assets/material.h"
#include "assets/renames_file.h"
#include "assets/sheet.h"
#include "base/hash.h"
#include "blocks/space/volume.h"
#include "world/shader.h"

#include <stdlib.h>

#define FOLDER "shaders"
#define STOCK_FOLDER "stock/shaders/"
#define SUFFIX ".glsl"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static const wu_type layer_name_type = {WU_MENTION(WU_LAYER_NAMES)};
static const wu_type palette_name_type = {WU_MENTION(WU_PALETTE_NAMES)};
static const wu_type target_name_type = {WU_MENTION(WU_TARGET_NAMES)};

static const wu_field stock_fields[] = {
    WU_FIELD_OF(wu_shading, layer, &layer_name_type,
                .help = "It shades the map's layers of this name, and not its own entity."),
    WU_FIELD(wu_shading, screen, .help = "It shades the whole screen, and not its own entity."),
    WU_FIELD(wu_shading, depth, .initial = "899",
             .help = "With \"screen\": it shades what is below this depth."),
    WU_FIELD(wu_shading, enabled, .initial = "true", .help = "Whether it is used."),
};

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

typedef struct {
    wu_reader *reader;
    wu_shader *shader;
    wu_field *fields;
    int samplers, numbers;
} parsing;

static wu_place place_of(const parsing *job, const char *at) {
    return wu_place_in(job->shader->file, job->shader->source, (size_t)(at - job->shader->source));
}

static const char *take_word(parsing *job, const char **at) {
    *at += strspn(*at, " \t");
    size_t length = strspn(*at, NAME_CHARACTERS);
    *at += length;
    return wu_intern(job->reader->registry,
                     wu_arena_text(job->reader->arena, *at - length, length));
}

// The JSON is padded to where it stands in the shader, so that errors point there.
static bool read_remark(parsing *job, const char *at, wu_document *document, wu_buffer *text,
                        remark *said) {
    at += strspn(at, " \t");
    if (strncmp(at, "//", 2) != 0) return true;
    at += 2 + strspn(at + 2, " \t");
    size_t length = strcspn(at, "\n");
    if (*at != '{') {
        said->help = length ? wu_arena_text(job->reader->arena, at, length) : NULL;
        return true;
    }
    wu_place place = place_of(job, at);
    for (int i = 1; i < place.line; i++) wu_buffer_add(text, "\n", 1);
    wu_buffer_format(text, "%*s%.*s", place.column - 1, "", (int)length, at);
    if (!wu_document_parse(document, job->shader->file, text->bytes, job->reader->problems))
        return false;
    wu_node root = wu_root(document);
    return wu_read(job->reader, &root, &remark_type, said);
}

static void read_default(parsing *job, wu_document *document, wu_field *field) {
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
static wu_field *add_parameter(parsing *job, wu_place place, const char *glsl, const char *name,
                               const remark *said) {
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

// From just after the word "uniform".
static void read_uniform(parsing *job, const char *at) {
    const char *glsl = take_word(job, &at);
    if (wu_equal(glsl, "highp") || wu_equal(glsl, "mediump") || wu_equal(glsl, "lowp"))
        glsl = take_word(job, &at);
    wu_place place = place_of(job, at + strspn(at, " \t"));
    const char *name = take_word(job, &at);
    at += strspn(at, " \t");
    if (*at == '=') {
        wu_error(
            job->reader->problems, place_of(job, at), "bad-shader",
            "a uniform's default goes in its comment; write it as: uniform float speed; // {\"default\": 1}");
        return;
    }
    if (!glsl || !name || *at != ';') {
        wu_error(
            job->reader->problems, place_of(job, at), "bad-shader",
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

static bool starts_with_word(const char *text, const char *word) {
    return strspn(text, NAME_CHARACTERS) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

// Past a comment, a word or one character.
static const char *after_token(const char *at) {
    const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
    if (end) return end + 2;
    if (strncmp(at, "//", 2) == 0) return at + strcspn(at, "\n");
    return at + wu_max((int64_t)strspn(at, NAME_CHARACTERS), 1);
}

static bool defines(const char *source, const char *type, const char *function) {
    for (const char *at = source; *at; at = after_token(at)) {
        const char *name = starts_with_word(at, type) ? after_token(at) : NULL;
        if (name && starts_with_word(name + strspn(name, " \t\n"), function)) return true;
    }
    return false;
}

// From just after the word "pragma".
static void read_pragma(parsing *job, const char *at) {
    static const char *const shapes[] = {
        [WU_BALL] = "ball", [WU_DOME] = "dome", [WU_DISC] = "disc", [WU_BEAM] = "beam"};
    if (!wu_equal(take_word(job, &at), "shape")) return;
    wu_place place = place_of(job, at + strspn(at, " \t"));
    const char *word = take_word(job, &at);
    for (wu_volume_shape shape = WU_BALL; shape <= WU_BEAM; shape++)
        if (wu_equal(shapes[shape], word)) {
            job->shader->shape = shape;
            return;
        }
    wu_error(job->reader->problems, place, "bad-shader",
             "this is no shape of a volume; write ball, dome, disc or beam");
}

// Which of the three sorts it is, and so what fields it has before its uniforms.
static void find_sort(parsing *job) {
    wu_shader *shader = job->shader;
    const char *source = shader->source;
    shader->has_vertex = defines(source, "void", "vertex");
    shader->has_surface = defines(source, "void", "surface");
    if (wu_is_for_materials(shader)) {
        job->fields[0] = *wu_field_named(&shader->component.type, "enabled");
        shader->component.type.field_count = 1;
    } else if (defines(source, "vec4", "volume") && !defines(source, "vec4", "effect")) {
        shader->shape = WU_BALL;
        for (const char *at = source; *at; at = after_token(at))
            if (starts_with_word(at, "pragma")) read_pragma(job, after_token(at));
        wu_describe_volume(shader, job->fields);
    }
}

// Also catches what is left of a shader written for another engine: a driver would speak of the
// text that is put before this one.
static void read_source(parsing *job) {
    wu_problems *problems = job->reader->problems;
    bool has_effect = wu_is_for_materials(job->shader) || job->shader->shape;
    for (const char *at = job->shader->source; *at; at = after_token(at)) {
        size_t word = strspn(at, NAME_CHARACTERS);
        has_effect |= starts_with_word(at, "effect");
        if (starts_with_word(at, "uniform")) read_uniform(job, at + word);
        if (*at == '#' && starts_with_word(at + 1, "version"))
            wu_error(problems, place_of(job, at), "bad-shader",
                     "Windup gives the version itself; remove this line");
    }
    if (!has_effect)
        wu_error(
            problems, place_of(job, job->shader->source), "bad-shader",
            "this shader has no \"effect\"; in place of a main, write: vec4 effect() { return picture(here); }, or for a material in 3D: void surface() {}, or for a volume: vec4 volume() { return vec4(1.0); }");
}

static void check_shading(wu_reader *reader, const wu_node *node, void *value) {
    const wu_shading *values = value;
    if (values->layer && values->screen)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this shader has both \"layer\" and \"screen\"; keep one");
}

// The first line, if that is a comment.
static const char *help_of(wu_arena *arena, const char *source) {
    return strncmp(source, "// ", 3) == 0
               ? wu_arena_text(arena, source + 3, strcspn(source + 3, "\n"))
               : "A shader.";
}

static wu_name name_of(wu_reader *reader, const char *path) {
    const char *base = wu_path_name(path);
    return wu_intern(reader->registry,
                     wu_arena_text(reader->arena, base, strlen(base) - strlen(SUFFIX)));
}

static wu_shader *add_shader(wu_reader *reader, wu_name name, const char *file, wu_bytes text) {
    wu_arena *arena = reader->arena;
    wu_field *fields = WU_NEW(arena, wu_field, WU_MOST_VOLUME_FIELDS + WU_MOST_PARAMETERS);
    memcpy(fields, stock_fields, sizeof stock_fields);
    wu_shader *shader = WU_NEW(arena, wu_shader, 1);
    *shader = (wu_shader){
        {{.name = name,
          .help = help_of(arena, text.bytes),
          .kind = &wu_struct_kind,
          .size = offsetof(wu_shading, values),
          .fields = fields,
          .field_count = WU_COUNT(stock_fields),
          .check = check_shading}},
        file,
        text.bytes,
        wu_hash_bytes(text.bytes, text.size),
    };
    parsing job = {reader, shader, fields};
    find_sort(&job);
    read_source(&job);
    if (wu_is_for_materials(shader))
        wu_register(reader->registry, WU_MATERIAL_SHADER_FAMILY, name, shader);
    if (shader->shape) wu_register(reader->registry, WU_VOLUME_FAMILY, name, shader);
    wu_add_component(reader->registry, &shader->component);
    return shader;
}

static void add_game_shader(wu_reader *reader, const char *path) {
    wu_arena *arena = reader->arena;
    const char *file = wu_file_of(reader->catalogue, arena, path);
    wu_name name = name_of(reader, path);
    wu_bytes text;
    wu_note_file(reader->catalogue, path);
    if (!wu_read_game_text(reader->catalogue, arena, path, &text, reader->problems)) return;
    if (!name || name[strspn(name, NAME_CHARACTERS)] ||
        wu_lookup(reader->registry, "component", name)) {
        wu_error(
            reader->problems, (wu_place){.path = file}, "bad-name",
            "a shader becomes a component, and this name is taken or has more than letters, digits and _; rename the file");
        return;
    }
    wu_shader *shader = add_shader(reader, name, file, text);
    shader->component.type.formerly = wu_former_stems(reader->registry, path);
    wu_register(reader->registry, WU_SHADER_FAMILY, name, shader);
}

// The game's own copy, or its shader of the same name, takes the place of each.
static void add_stock_shaders(wu_reader *reader) {
    for (const wu_embedded *file = wu_stock_files; file->path; file++) {
        if (strncmp(file->path, STOCK_FOLDER, strlen(STOCK_FOLDER)) != 0) continue;
        wu_name name = name_of(reader, file->path);
        if (wu_lookup(reader->registry, "component", name)) continue;
        if (wu_stock_file(reader->catalogue, file->path))
            add_shader(reader, name, file->path, (wu_bytes){file->bytes, file->size});
        else add_game_shader(reader, file->path);
    }
}

bool wu_add_game_shaders(wu_registry *registry, wu_catalogue *catalogue, wu_problems *problems) {
    wu_reader reader = {registry, &registry->arena, problems, catalogue};
    wu_paths files = wu_files_under(catalogue, reader.arena, FOLDER);
    wu_sort_by_oldest_key(registry, files.items, files.count);
    int errors = problems->errors;
    for (int i = 0; i < files.count; i++)
        if (wu_ends_with(files.items[i], SUFFIX)) add_game_shader(&reader, files.items[i]);
    add_stock_shaders(&reader);
    return problems->errors == errors;
}
