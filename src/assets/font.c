#include "assets/font.h"

#include "data/schema.h"

const wu_font wu_pixel_font = {false}, wu_mono_font = {true};

static bool read_font(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *name = json_string_value(node->json);
    if (!wu_equal(name, "pixel") && !wu_equal(name, "mono") && !wu_equal(name, "sans"))
        return wu_asset_field_kind.read(reader, node, type, value);
    char path[32];
    snprintf(path, sizeof path, "stock/fonts/%s.font.json", name);
    const wu_asset *font =
        wu_load(reader->catalogue, path, type->family, wu_node_place(node), reader->problems);
    if (font) *(const wu_asset **)value = font;
    return font != NULL;
}

static json_t *write_font(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_asset_field_kind.write(registry, type, value);
}

static const wu_kind font_kind = {read_font, write_font, NULL,
                                  "\"pixel\", \"mono\", \"sans\" or a font's path",
                                  .schema = wu_name_schema};
const wu_type wu_font_type = {
    .kind = &font_kind, .size = sizeof(const wu_asset *), .family = "font"};

static const wu_field font_fields[] = {
    WU_FIELD(wu_font, mono, .help = "Letters are of one width.")};
static const wu_type font_file_type = {WU_STRUCT("font", wu_font, font_fields), .help = "A font."};

static const void *load_font(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &font_file_type, &root);
}

void wu_add_font_kinds(wu_registry *registry) {
    static const wu_asset_kind kind = {
        "font", "font", {".font.json"}, .load = load_font, .type = &font_file_type};
    wu_add_asset_kind(registry, &kind);
}
