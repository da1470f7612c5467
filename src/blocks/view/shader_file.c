#include "blocks/view/shader_file.h"

#include "assets/look.h"
#include "assets/material.h"
#include "assets/renames_file.h"
#include "base/hash.h"
#include "blocks/space/volume.h"
#include "blocks/view/shader_uniforms.h"

#define FOLDER "shaders"
#define STOCK_FOLDER "stock/shaders/"
#define SUFFIX ".glsl"

static const wu_type layer_name_type = {WU_MENTION(WU_LAYER_NAMES)};

static const wu_field stock_fields[] = {
    WU_FIELD_OF(wu_shading, layer, &layer_name_type,
                .help = "It shades the map's layers of this name, and not its own entity."),
    WU_FIELD(wu_shading, screen, .help = "It shades the whole screen, and not its own entity."),
    WU_FIELD(wu_shading, depth, .initial = "899",
             .help = "With \"screen\": it shades what is below this depth."),
    WU_FIELD(wu_shading, enabled, .initial = "true", .help = "Whether it is used."),
};

static bool starts_with_word(const char *text, const char *word) {
    return strspn(text, WU_GLSL_LETTERS) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

// Past a comment, a word or one character.
static const char *after_token(const char *at) {
    const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
    if (end) return end + 2;
    if (strncmp(at, "//", 2) == 0) return at + strcspn(at, "\n");
    return at + (*at < '0' ? 1 : wu_max((int64_t)strspn(at, WU_GLSL_LETTERS), 1));
}

static bool defines(const char *source, const char *type, const char *function) {
    if (!strstr(source, function)) return false;
    for (const char *at = source; *at; at = after_token(at)) {
        const char *name = starts_with_word(at, type) ? after_token(at) : NULL;
        if (name && starts_with_word(name + strspn(name, " \t\n"), function)) return true;
    }
    return false;
}

// From just after the word "pragma".
static void read_pragma(wu_shader_reading *job, const char *at) {
    static const char *const shapes[] = {
        [WU_BALL] = "ball", [WU_DOME] = "dome", [WU_DISC] = "disc", [WU_BEAM] = "beam"};
    if (!wu_equal(wu_take_glsl_word(job, &at), "shape")) return;
    wu_place place = wu_place_in_shader(job, at + strspn(at, " \t"));
    const char *word = wu_take_glsl_word(job, &at);
    for (wu_volume_shape shape = WU_BALL; shape <= WU_BEAM; shape++)
        if (wu_equal(shapes[shape], word)) {
            job->shader->shape = shape;
            return;
        }
    wu_error(job->reader->problems, place, "bad-shader",
             "this is no shape of a volume; write ball, dome, disc or beam");
}

// Which of the three sorts it is, and so what fields it has before its uniforms.
static void find_sort(wu_shader_reading *job) {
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
static void read_source(wu_shader_reading *job) {
    wu_problems *problems = job->reader->problems;
    bool has_effect = wu_is_for_materials(job->shader) || job->shader->shape;
    for (const char *at = job->shader->source; *at; at = after_token(at)) {
        size_t word = strspn(at, WU_GLSL_LETTERS);
        has_effect |= starts_with_word(at, "effect");
        if (starts_with_word(at, "uniform")) wu_read_uniform(job, at + word);
        if (*at == '#' && starts_with_word(at + 1, "version"))
            wu_error(problems, wu_place_in_shader(job, at), "bad-shader",
                     "Windup gives the version itself; remove this line");
    }
    if (!has_effect)
        wu_error(
            problems, wu_place_in_shader(job, job->shader->source), "bad-shader",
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
    wu_shader_reading job = {reader, shader, fields};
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
    if (!name || name[strspn(name, WU_GLSL_LETTERS)] ||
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
        wu_bytes text;
        if (!wu_stock_file(reader->catalogue, file->path)) add_game_shader(reader, file->path);
        else if (wu_read_game_text(reader->catalogue, reader->arena, file->path, &text,
                                   reader->problems))
            add_shader(reader, name, file->path, text);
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
