#include "blocks/ui/theme.h"

#include "blocks/sound/sound.h"
#include "blocks/stock.h"
#include "logic/texts.h"

static const char stock_theme[] = "stock/default.theme.json";

// No screen is narrower than this many units, if a lower scale can help it.
enum { NARROWEST = 160 };

static const wu_type color_name_type = {WU_MENTION("theme colour")};

static bool read_paint(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_paint *paint = value;
    const char *text = json_string_value(node->json);
    *paint = (wu_paint){.given = text != NULL};
    if (!text) return json_is_null(node->json) || wu_wrong_type(reader, node, type);
    if (wu_equal(text, "none")) return true;
    return text[0] == '#' ? wu_read(reader, node, &wu_color_type, &paint->color)
                          : wu_read(reader, node, &color_name_type, &paint->name);
}

static json_t *write_paint(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_paint *paint = value;
    if (!paint->given) return json_null();
    return paint->name ? json_string(paint->name)
                       : wu_write(registry, &wu_color_type, &paint->color);
}

static const wu_kind paint_kind = {
    read_paint, write_paint,
    .looks = "a theme's colour such as \"accent\", \"#ff8800\" or \"none\"",
    .fixed_schema = "{\"title\": \"theme colour\", \"type\": [\"string\", \"null\"]}"};
const wu_type wu_paint_type = {.kind = &paint_kind, .size = sizeof(wu_paint)};

static bool read_inset(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    static const wu_field side = {"padding", .type = &wu_int_type, .range = {0, 10000}};
    wu_inset *inset = value;
    *inset = (wu_inset){.given = !json_is_null(node->json)};
    if (!inset->given) return true;
    if (!json_is_number(node->json) && wu_length(node) != 2)
        return wu_wrong_type(reader, node, type);
    for (int axis = 0; axis < 2; axis++) {
        wu_node item = wu_length(node) ? wu_item(node, axis) : *node;
        if (!wu_read_field(reader, &item, &side, &inset->axis[axis])) return false;
    }
    return true;
}

static json_t *write_inset(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_inset *inset = value;
    return inset->given ? json_pack("[ii]", inset->axis[0], inset->axis[1]) : json_null();
}

static const wu_kind inset_kind = {
    read_inset, write_inset, .looks = "a whole number, or two as [sideways, up and down]",
    .fixed_schema =
        "{\"title\": \"number or [x, y]\", \"type\": [\"integer\", \"array\", \"null\"]}"};
const wu_type wu_inset_type = {.kind = &inset_kind, .size = sizeof(wu_inset)};

const wu_type wu_style_name_type = {WU_MENTION("style")};
const wu_type wu_style_align_type = {WU_ENUM("auto", "left", "center", "right")};

// clang-format off
#define STYLE_FIELDS \
    WU_BOX_FIELDS, \
    WU_PAINT_FIELD(marker, "An arrowhead in the padding at its left."), \
    WU_FIELD_OF(wu_style, padding, &wu_inset_type, .help = "From its edge to what it holds."), \
    WU_FIELD_OF(wu_style, align, &wu_style_align_type, .help = "Of its words."), \
    WU_PAINT_FIELD(color, "Of words."), \
    WU_PAINT_FIELD(outline, "Around words."), \
    WU_PAINT_FIELD(accent, "Of the full part of a bar, slider or toggle."), \
    WU_PAINT_FIELD(track, "Of their empty part."), \
    WU_PAINT_FIELD(text_shadow, "Beneath words."), \
    WU_FIELD_OF(wu_style, font, &wu_font_type, .help = "Else the game's own."), \
    WU_FIELD(wu_style, text_size, .range = {0, 256}, .help = "Of a smooth font; else its own."), \
    WU_FIELD(wu_style, text_scale, .range = {0, 16}, .help = "Enlarges words.")
// clang-format on

static const wu_field look_fields[] = {STYLE_FIELDS};
static const wu_type look_type = {WU_STRUCT("look", wu_style, look_fields),
                                  .help = "What a style changes while focused or disabled."};

typedef struct {
    wu_style plain, focused, disabled;
} moods;

static const wu_field style_fields[] = {
    STYLE_FIELDS,
    WU_FIELD_OF(moods, focused, &look_type, .help = "While it, or a control around it, has focus."),
    WU_FIELD_OF(moods, disabled, &look_type, .help = "While it, or one around it, is not enabled."),
};
static const wu_type style_type = {
    WU_STRUCT("style", moods, style_fields),
    .help = "How a widget looks. Those within it go on with its words' and bars' looks."};

struct wu_theme {
    const wu_asset *base;
    int32_t height, gap;
    wu_list colors, styles;
    const wu_asset *sounds[WU_UI_SOUNDS];
    wu_name file;
};

static const wu_type theme_asset_type = {WU_ASSET("theme")};

// `base` is the theme's first member, so `value` is the whole theme.
static bool read_base(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_asset *base = NULL;
    if (!wu_read(reader, node, &theme_asset_type, &base)) return false;
    if (base) *(wu_theme *)value = *(const wu_theme *)base->data;
    ((wu_theme *)value)->base = base;
    return true;
}

static json_t *write_base(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &theme_asset_type, value);
}

static const wu_kind base_kind = {read_base, write_base, .looks = "a file's path in quotes",
                                  .fixed_schema = "{\"title\": \"theme\", \"type\": \"string\"}"};
static const wu_type base_type = {
    .kind = &base_kind, .size = sizeof(wu_asset *), .family = "theme"};
static const wu_type colors_type = {WU_TABLE(&wu_color_type)};
static const wu_type styles_type = {WU_TABLE(&style_type)};

static void declare_keys(wu_registry *registry, const char *family, wu_list table) {
    for (int i = 0; i < table.count; i++)
        wu_declare(registry, family, ((const wu_entry *)table.items)[i].key);
}

static void declare_names(wu_reader *reader, const wu_node *node, void *value) {
    const wu_theme *theme = value;
    declare_keys(reader->registry, color_name_type.family, theme->colors);
    declare_keys(reader->registry, wu_style_name_type.family, theme->styles);
}

static const wu_field theme_fields[] = {
    {"extends", offsetof(wu_theme, base), &base_type,
     .help = "The theme that it changes, mostly \"stock/default.theme.json\"."},
    WU_FIELD(wu_theme, height, .initial = "240", .range = {16, 4096}, .unit = "px",
             .help =
                 "Widgets are enlarged by the screen's height over this, to the nearest whole."),
    WU_FIELD(wu_theme, gap, .range = {0, 100}, .help = "Between widgets in a layout."),
    WU_FIELD_OF(wu_theme, colors, &colors_type, .help = "By any names."),
    WU_FIELD_OF(
        wu_theme, styles, &styles_type,
        .help =
            "By any names. A widget takes \"default\", then \"control\" if it is one, then the one named as its component, then its own."),
    {"move_sound", offsetof(wu_theme, sounds[WU_MOVE_SOUND]), &wu_sound_type,
     .help = "When the focus moves or a value changes."},
    {"confirm_sound", offsetof(wu_theme, sounds[WU_CONFIRM_SOUND]), &wu_sound_type,
     .help = "When a button is pressed."},
    {"cancel_sound", offsetof(wu_theme, sounds[WU_CANCEL_SOUND]), &wu_sound_type,
     .help = "When cancel closes a screen."},
};
static const wu_type theme_type = {WU_STRUCT("theme", wu_theme, theme_fields),
                                   .check = declare_names, .help = "How widgets look and sound."};

static const void *load_theme(wu_loader *loader) {
    wu_node root;
    wu_theme *theme = wu_load_described(loader, &theme_type, &root);
    if (theme) theme->file = wu_intern(loader->reader.registry, loader->file);
    return theme;
}

static void describe_theme(const void *data, json_t *facts) {
    const wu_theme *theme = data;
    const wu_entry *colors = theme->colors.items, *styles = theme->styles.items;
    json_t *named = json_object(), *names = json_array();
    for (int i = 0; i < theme->colors.count; i++)
        json_object_set_new(named, colors[i].key, wu_write(NULL, &wu_color_type, colors[i].value));
    for (int i = 0; i < theme->styles.count; i++)
        json_array_append_new(names, json_string(styles[i].key));
    json_object_update_new(facts, json_pack("{ss?sisisoso}", "extends",
                                            theme->base ? theme->base->path : NULL, "height",
                                            (int)theme->height, "gap", (int)theme->gap, "colors",
                                            named, "styles", names));
}

// A theme may make up names. But one that nothing uses, and is nearly a known one, is a slip.
static void review_names(wu_registry *registry, const wu_theme *theme, const wu_type *sort,
                         wu_list own, wu_list inherited, wu_problems *problems) {
    for (int i = 0; i < own.count; i++) {
        wu_guess guess = {.word = ((const wu_entry *)own.items)[i].key};
        for (int j = 0; j < inherited.count; j++)
            wu_guess_offer(&guess, ((const wu_entry *)inherited.items)[j].key);
        if (sort == &wu_style_name_type) wu_guess_in(&guess, registry, "widget");
        bool is_slip = guess.best && guess.distance <= 1 && !wu_equal(guess.best, guess.word);
        for (int j = 0; is_slip && j < registry->mentioned.count; j++)
            is_slip = !wu_equal(registry->mentioned.items[j].name, guess.word);
        if (is_slip)
            wu_warn(problems, (wu_place){theme->file}, "unknown-name",
                    "nothing in the game uses the %s \"%s\"; did you mean \"%s\"?", sort->family,
                    guess.word, guess.best);
    }
}

static void review_theme(const void *data, wu_registry *registry, wu_problems *problems) {
    const wu_theme *theme = data, *base = theme->base ? theme->base->data : NULL;
    if (!base) return;
    review_names(registry, theme, &color_name_type, theme->colors, base->colors, problems);
    review_names(registry, theme, &wu_style_name_type, theme->styles, base->styles, problems);
}

typedef struct {
    const wu_asset *file;
} choice;

static const wu_field choice_fields[] = {
    WU_FIELD_OF(choice, file, &theme_asset_type, .help = "Else \"stock/default.theme.json\"."),
};
static const wu_component theme_component = {
    {WU_STRUCT("theme", choice, choice_fields), .short_for = "file",
     .help = "The look of all widgets. It belongs in game.json, or in a scene that has its own."},
    .scene_only = true,
    .game_only = true,
};

void wu_need_theme(wu_reader *reader, const wu_node *node, void *value) {
    if (reader->catalogue)
        wu_refer(reader->catalogue, stock_theme, "theme", (wu_place){0}, reader->problems);
}

const wu_theme *wu_theme_of(const wu_world *world) {
    const choice *own = wu_get(world, wu_scene_entity(world), &theme_component);
    if (!own || !own->file) own = wu_get(world, wu_game_entity(world), &theme_component);
    if (own && own->file) return own->file->data;
    wu_registry *registry = wu_world_registry(world);
    wu_problems reported_at_load = {0};
    const wu_asset *stock =
        wu_load(registry->catalogue, stock_theme, "theme", (wu_place){0}, &reported_at_load);
    wu_problems_free(&reported_at_load);
    return stock ? stock->data : wu_initial(registry, &theme_type);
}

int wu_ui_scale(const wu_world *world, const wu_theme *theme) {
    wu_rect screen = wu_screen(world);
    int nearest = (screen.height + theme->height / 2) / theme->height;
    return (int)wu_max(wu_min(nearest, screen.width / NARROWEST), 1);
}

int wu_theme_gap(const wu_theme *theme) {
    return theme->gap;
}

static const void *look_up(wu_list table, const char *key) {
    const wu_entry *entries = table.items;
    for (int i = 0; key && i < table.count; i++)
        if (entries[i].key[0] == key[0] && wu_equal(entries[i].key, key)) return entries[i].value;
    return NULL;
}

wu_color wu_color_of(const wu_theme *theme, wu_paint paint) {
    const wu_color *named = look_up(theme->colors, paint.name);
    return named ? *named : paint.color;
}

wu_style wu_inherited_style(const wu_style *outer) {
    return (wu_style){.color = outer->color,
                      .outline = outer->outline,
                      .accent = outer->accent,
                      .track = outer->track,
                      .text_shadow = outer->text_shadow,
                      .font = outer->font,
                      .text_size = outer->text_size,
                      .text_scale = outer->text_scale};
}

void wu_lay_style_over(wu_style *style, const wu_style *over) {
    static const char not_given[sizeof(wu_style)];
    for (int i = 0; i < WU_COUNT(look_fields); i++) {
        size_t offset = look_fields[i].offset, size = look_fields[i].type->size;
        if (memcmp((const char *)over + offset, not_given, size) != 0)
            memcpy((char *)style + offset, (const char *)over + offset, size);
    }
}

void wu_apply_style(const wu_theme *theme, const char *name, wu_mood mood, wu_style *style) {
    const moods *found = look_up(theme->styles, name);
    if (!found) return;
    wu_lay_style_over(style, &found->plain);
    if (mood) wu_lay_style_over(style, mood == WU_FOCUSED ? &found->focused : &found->disabled);
}

void wu_play_ui_sound(wu_world *world, wu_ui_sound sound) {
    wu_play_sound(world, wu_theme_of(world)->sounds[sound]);
}

void wu_add_theme(wu_registry *registry) {
    static const wu_asset_kind kind = {"theme",
                                       "theme",
                                       {".theme.json"},
                                       .load = load_theme,
                                       .describe = describe_theme,
                                       .type = &theme_type,
                                       .review = review_theme};
    wu_add_asset_kind(registry, &kind);
    wu_add_component(registry, &theme_component);
}
