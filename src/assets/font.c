#include "assets/font.h"

#include "assets/pixel_font.h"
#include "assets/plurals.h"
#include "assets/typeface.h"
#include "data/schema.h"

enum { FILE_SIZE = 16, SANS_SIZE = 24 };

const wu_font wu_pixel_font = {{{NULL, WU_GLYPH_HEIGHT, .crisp = true}}, 1};
const wu_font wu_mono_font = {{{NULL, WU_GLYPH_HEIGHT, .crisp = true, .mono = true}}, 1};
const char wu_named_font_family[] = "font";

static const char font_looks[] = "\"pixel\", \"mono\", \"sans\" or a font's path in quotes";

static bool is_built_in(const char *name) {
    return wu_equal(name, "pixel") || wu_equal(name, "mono") || wu_equal(name, "sans");
}

static bool read_path(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *name = json_string_value(node->json);
    if (name && !strchr(name, '.')) return wu_wrong_type(reader, node, type);
    return wu_asset_field_kind.read(reader, node, type, value);
}

// A built-in font is a stock file, so that a game can replace it everywhere at once.
static bool read_font(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *name = json_string_value(node->json);
    const wu_asset *font = NULL;
    if (is_built_in(name) && reader->catalogue) {
        char path[32];
        snprintf(path, sizeof path, "stock/fonts/%s.font.json", name);
        font =
            wu_load(reader->catalogue, path, type->family, wu_node_place(node), reader->problems);
        if (!font) return false;
    } else if (!read_path(reader, node, type, (void *)&font)) return false;
    if (font && node->document->text)
        wu_declare(reader->registry, wu_named_font_family, font->path);
    *(const wu_asset **)value = font;
    return true;
}

static json_t *write_font(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_asset_field_kind.write(registry, type, value);
}

static const wu_kind font_kind = {read_font, write_font, NULL, font_looks,
                                  .schema = wu_name_schema};
const wu_type wu_font_type = {
    .kind = &font_kind, .size = sizeof(const wu_asset *), .family = "font"};

static const wu_font *font_of(wu_arena *arena, const wu_truetype *outlines, int size) {
    return wu_arena_copy(arena, &(wu_font){{{outlines, size}}, 1}, sizeof(wu_font));
}

// Within a .font.json, a built-in name is the letters themselves, which the stock files name too.
static bool read_face(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *name = json_string_value(node->json);
    if (!name) return wu_wrong_type(reader, node, type);
    if (!is_built_in(name)) return read_path(reader, node, type, value);
    wu_asset *face = WU_NEW(reader->arena, wu_asset, 1);
    face->path = wu_intern(reader->registry, name);
    face->data = wu_equal(name, "mono") ? &wu_mono_font : &wu_pixel_font;
    if (wu_equal(name, "sans"))
        face->data = font_of(reader->arena, wu_open_sans(reader->arena), SANS_SIZE);
    *(const wu_asset **)value = face;
    return true;
}

static const wu_kind face_kind = {read_face, write_font, NULL, font_looks,
                                  .schema = wu_name_schema};
static const wu_type face_type = {
    .kind = &face_kind, .size = sizeof(const wu_asset *), .family = "font"};

typedef struct {
    const wu_asset *face;
    int32_t size, line_height;
    bool crisp;
    wu_list fallback, languages;
} font_file;

static const wu_type face_list_type = {WU_LIST(&face_type)};
static const wu_type font_table_type = {WU_TABLE(&wu_font_type)};

static const wu_field font_fields[] = {
    WU_FIELD_OF(font_file, face, &face_type, .required = true,
                .help = "Its letters: a .ttf, an .otf, another font or a built-in one."),
    WU_FIELD(font_file, size, .range = {0, 256}, .unit = "px",
             .help = "Of the em; 0 is the face's own, which for a file is 16."),
    WU_FIELD(font_file, crisp,
             .help = "No smoothing: for a pixel font, at the size it was made for."),
    WU_FIELD(font_file, line_height, .range = {0, 1024}, .unit = "px",
             .help = "0 is the face's own."),
    WU_FIELD_OF(font_file, fallback, &face_list_type,
                .help = "Fonts for the letters that it lacks."),
    WU_FIELD_OF(font_file, languages, &font_table_type,
                .help = "Fonts that take its place, by a language's code."),
};

static void check_font(wu_reader *reader, const wu_node *node, void *value) {
    const font_file *file = value;
    wu_node size = wu_member(node, "size"), languages = wu_member(node, "languages");
    if (file->size && file->face && !((const wu_font *)file->face->data)->faces[0].outlines)
        wu_error(reader->problems, wu_node_place(&size), "out-of-range",
                 "the pixel font has one size; remove this, and give the text a \"scale\"");
    for (int i = 0; i < file->languages.count; i++) {
        wu_node font = wu_member(&languages, ((const wu_entry *)file->languages.items)[i].key);
        if (!wu_is_language_code(font.key))
            wu_error(reader->problems, wu_key_place(&font), "bad-language",
                     "this is no language's code; write one such as \"ja\" or \"pt-BR\"");
    }
}

static const wu_type font_file_type = {WU_STRUCT("font", font_file, font_fields),
                                       .check = check_font,
                                       .help = "A font at a size, and what it falls back on."};

bool wu_add_faces(wu_font *font, const wu_font *more) {
    for (int i = 0; i < more->face_count; i++) {
        int at = 0;
        while (at < font->face_count && font->faces[at].outlines != more->faces[i].outlines) at++;
        if (at == WU_MOST_FACES) return false;
        if (at == font->face_count) font->faces[font->face_count++] = more->faces[i];
    }
    return true;
}

static const void *load_font(wu_loader *loader) {
    wu_node root;
    const font_file *file = wu_load_described(loader, &font_file_type, &root);
    if (!file) return NULL;
    wu_font *font = wu_arena_copy(loader->reader.arena, file->face->data, sizeof *font);
    if (file->size) {
        font->line_height = font->line_height * file->size / font->faces[0].size;
        font->faces[0].size = file->size;
    }
    if (file->line_height) font->line_height = file->line_height;
    if (file->languages.count) font->languages = file->languages;
    font->faces[0].crisp |= file->crisp;
    for (int i = 0; i < file->fallback.count; i++) {
        if (wu_add_faces(font, ((const wu_asset *const *)file->fallback.items)[i]->data)) continue;
        wu_node fallback = wu_member(&root, "fallback");
        wu_error(loader->reader.problems, wu_node_place(&fallback), "too-large",
                 "this chain is over the limit of %d fonts; shorten it", WU_MOST_FACES);
        return NULL;
    }
    return font;
}

static const void *load_outlines(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_bytes file;
    const char *damage;
    if (!wu_load_bytes(loader, loader->scratch, &file)) return NULL;
    const wu_truetype *outlines = wu_open_truetype(reader->arena, file, &damage);
    if (outlines) return font_of(reader->arena, outlines, FILE_SIZE);
    wu_error(reader->problems, (wu_place){.path = loader->file}, "bad-font",
             "this font cannot be read: %s; get a whole .ttf or .otf of it", damage);
    return NULL;
}

static void describe_font(const void *data, json_t *facts) {
    static const struct {
        const char *name;
        uint32_t sample;
    } scripts[] = {{"Latin", 'a'},    {"Greek", 0x3B1}, {"Cyrillic", 0x44F}, {"Hebrew", 0x5D0},
                   {"Arabic", 0x627}, {"Kana", 0x3042}, {"Han", 0x4E00},     {"Hangul", 0xAC00}};
    const wu_font *font = data;
    wu_typeface type;
    wu_set_typeface(&type, font, NULL, 0, 1);
    type.face_count = font->face_count; // without the last resort
    json_t *covered = json_array();
    for (int i = 0; i < WU_COUNT(scripts); i++)
        if (wu_has_letter(&type, scripts[i].sample))
            json_array_append_new(covered, json_string(scripts[i].name));
    int characters = 0;
    for (uint32_t character = ' '; character < 0x30000; character++)
        characters += wu_has_letter(&type, character);
    const wu_truetype *first = font->faces[0].outlines;
    json_object_update_new(facts, json_pack("{sisisisbsbsisiso}", "size", type.size, "line_height",
                                            type.line_height, "baseline", type.baseline, "crisp",
                                            type.crisp, "kerning", first && first->kerns, "faces",
                                            font->face_count, "characters", characters, "scripts",
                                            covered));
}

void wu_add_font_kinds(wu_registry *registry) {
    static const wu_asset_kind kinds[] = {
        {"font",
         "font",
         {".font.json"},
         .load = load_font,
         .describe = describe_font,
         .type = &font_file_type},
        {"outline font",
         "font",
         {".ttf", ".otf"},
         .load = load_outlines,
         .describe = describe_font},
    };
    for (int i = 0; i < WU_COUNT(kinds); i++) wu_add_asset_kind(registry, &kinds[i]);
}
