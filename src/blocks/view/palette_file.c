#include "blocks/view/palette.h"

#include "blocks/stock.h"
#include "data/schema.h"

const wu_type wu_color_list_type = {WU_LIST(&wu_color_type)};

bool wu_expect_shades(wu_reader *reader, const wu_node *node, wu_list colors) {
    if (colors.count < 2 || colors.count > WU_MOST_SHADES)
        return wu_error(reader->problems, wu_node_place(node), "out-of-range",
                        "this palette has %d colour%s; give it 2 to %d, from dark to light",
                        colors.count, colors.count == 1 ? "" : "s", WU_MOST_SHADES);
    for (int i = 0; i < colors.count; i++) {
        wu_node item = wu_item(node, i);
        if (((const wu_color *)colors.items)[i].a != 255)
            return wu_error(reader->problems, wu_node_place(&item), "out-of-range",
                            "a palette's colour cannot be translucent; leave out its alpha");
    }
    return true;
}

typedef struct {
    wu_list colors;
} palette_file;

static void check_file(wu_reader *reader, const wu_node *node, void *value) {
    wu_node colors = wu_member(node, "colors");
    wu_expect_shades(reader, &colors, ((const palette_file *)value)->colors);
}

static const wu_field file_fields[] = {
    WU_FIELD_OF(palette_file, colors, &wu_color_list_type, .required = true,
                .help = "From 2 to 16 of them: what black becomes first, and white last."),
};
static const wu_type file_type = {WU_STRUCT("palette", palette_file, file_fields),
                                  .check = check_file, .help = "The colours that greys become."};
static const wu_type path_type = {WU_ASSET("palette")};

static const void *load_palette(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &file_type, &root);
}

wu_list wu_colors_of(const wu_shades *shades) {
    return shades->file ? ((const palette_file *)shades->file->data)->colors : shades->own;
}

static bool read_shades(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_shades *shades = value;
    *shades = (wu_shades){0};
    if (json_is_string(node->json)) return wu_read(reader, node, &path_type, &shades->file);
    if (!json_is_array(node->json)) return wu_wrong_type(reader, node, type);
    wu_list colors = {0};
    if (!wu_read(reader, node, &wu_color_list_type, &colors) ||
        !wu_expect_shades(reader, node, colors))
        return false;
    shades->own = colors;
    return true;
}

static json_t *write_shades(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_shades *shades = value;
    return shades->file ? wu_write(registry, &path_type, &shades->file)
                        : wu_write(registry, &wu_color_list_type, &shades->own);
}

static const wu_kind shades_kind = {
    read_shades, write_shades, .looks = "the path of a .palette.json, or a list of colours",
    WU_FORMS(&path_type, &wu_color_list_type),
    .fixed_schema = "{\"title\": \"palette\", \"type\": [\"string\", \"array\"]}"};
const wu_type wu_shades_type = {.kind = &shades_kind, .size = sizeof(wu_shades)};

bool wu_fill_slot(wu_slots *slots, wu_name name, wu_shades shades) {
    int at = 0;
    while (at < slots->count && slots->items[at].name != name) at++;
    if (at == WU_MOST_PALETTES) return false;
    slots->items[at].name = name;
    slots->items[at].shades = shades;
    slots->count += at == slots->count;
    return true;
}

static bool read_slot(wu_reader *reader, const wu_node *node, const char *key, const wu_type *type,
                      wu_slots *slots) {
    wu_name name = wu_intern(reader->registry, key);
    wu_shades shades;
    if (!name)
        return wu_error(reader->problems, wu_key_place(node), "unknown-key",
                        "this key is empty; give it a name");
    if (!wu_read(reader, node, &wu_shades_type, &shades)) return false;
    if (type == &wu_slots_type) wu_declare(reader->registry, WU_PALETTE_NAMES, name);
    else if (!wu_equal(key, WU_EVERY_SLOT))
        wu_note_mention(reader->registry, WU_PALETTE_NAMES, name, wu_key_place(node));
    return wu_fill_slot(slots, name, shades) ||
           wu_error(reader->problems, wu_key_place(node), "too-large",
                    "this is over the limit of %d palettes at once; use fewer", WU_MOST_PALETTES);
}

static bool read_slots(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return read_slot(reader, node, WU_EVERY_SLOT, type, value);
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        wu_node member = wu_member(node, key);
        if (!wu_equal(key, "note")) read &= read_slot(reader, &member, key, type, value);
    }
    return read;
}

static json_t *write_slots(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_slots *slots = value;
    json_t *object = json_object();
    for (int i = 0; i < slots->count; i++)
        json_object_set_new(object, slots->items[i].name,
                            wu_write(registry, &wu_shades_type, &slots->items[i].shades));
    return object;
}

static const wu_type by_slot_type = {WU_TABLE(&wu_shades_type)};
static const wu_kind slots_kind = {
    read_slots, write_slots, .looks = "an object of palettes by slot, or one palette",
    WU_FORMS(&wu_shades_type, &by_slot_type),
    .fixed_schema =
        "{\"title\": \"palettes by slot\", \"type\": [\"object\", \"string\", \"array\"]}"};
const wu_type wu_slots_type = {.kind = &slots_kind, .size = sizeof(wu_slots)};
const wu_type wu_scheme_type = {.kind = &slots_kind, .size = sizeof(wu_slots)};

void wu_add_palette_file(wu_registry *registry) {
    static const wu_asset_kind kind = {
        "palette", "palette", {".palette.json"}, .load = load_palette, .type = &file_type};
    wu_add_asset_kind(registry, &kind);
}
