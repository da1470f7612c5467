// Text in the built-in pixel font, in the world or fixed on the screen.
#include "blocks/stock.h"
#include "data/kind.h"
#include "logic/blackboard.h"
#include "world/draw_text.h"
#include "world/frame.h"

typedef struct {
    wu_name text;
    wu_pair offset;
    wu_color color, outline;
    int32_t scale, align, wrap, depth;
    bool on_screen, visible;
} label;

enum { LONGEST_NAME = 64, LONGEST_TEXT = 4096 };

// If `at` starts "{name}", copies the name and returns how long the whole is; else 0.
static size_t placeholder_at(const char *at, char name[LONGEST_NAME]) {
    size_t length = at[0] == '{' ? strcspn(at + 1, "{} ") : 0;
    if (!length || length >= LONGEST_NAME || at[length + 1] != '}') return 0;
    memcpy(name, at + 1, length);
    name[length] = 0;
    return length + 2;
}

static void check_label(wu_reader *reader, const wu_node *node, void *value) {
    wu_node text = wu_member(node, "text");
    const char *at = json_string_value(text.json);
    if (at && strlen(at) >= LONGEST_TEXT)
        wu_error(reader->problems, wu_node_place(&text), "too-large",
                 "this text is over the limit of %d bytes; split it", LONGEST_TEXT);
    char name[LONGEST_NAME];
    for (; at && *at; at++)
        if (placeholder_at(at, name))
            wu_note_mention(reader->registry, wu_key_mention_type.family,
                            wu_intern(reader->registry, name), wu_node_place(&text));
}

static const wu_type align_type = {WU_ENUM("left", "center", "right")};

static const wu_field label_fields[] = {
    WU_FIELD(label, text, .help = "{name} shows that value of the game's blackboard."),
    WU_FIELD(label, on_screen,
             .help = "The entity's place is on the screen, whatever the camera does."),
    WU_FIELD(label, offset, .unit = "px", .help = "From the entity to the top of the first line."),
    WU_FIELD_OF(label, align, &align_type, .help = "Which part of each line is at the entity."),
    WU_FIELD(label, color, .initial = "\"#fff\"", .help = "Of the letters."),
    WU_FIELD(label, outline, .help = "A border around them."),
    WU_FIELD(label, scale, .initial = "1", .range = {1, 64},
             .help = "At 1 a letter is 6 x 12 pixels."),
    WU_FIELD(label, wrap, .range = {0, 1e5}, .unit = "px", .help = "The longest line; 0 is any."),
    WU_FIELD(label, depth, .initial = "100", .help = "Higher is in front."),
    WU_FIELD(label, visible, .initial = "true", .help = "Whether it is drawn."),
};
static const wu_component label_component = {
    {WU_STRUCT("text", label, label_fields), .check = check_label,
     .help = "Text in the built-in pixel font."},
};

static void fill_in(const wu_world *world, const char *text, char *shown, size_t size) {
    size_t used = 0;
    char name[LONGEST_NAME];
    while (*text && used + 1 < size) {
        size_t length = placeholder_at(text, name);
        if (!length) {
            shown[used++] = *text++;
            continue;
        }
        wu_value value =
            wu_recall(world, wu_game_entity(world), wu_interned(wu_world_registry(world), name));
        char scratch[32];
        const char *words = wu_show_value(world, value, scratch);
        while (*words && used + 1 < size) shown[used++] = *words++;
        text += length;
    }
    shown[used] = 0;
}

static void draw_labels(const wu_world *world, wu_frame *frame) {
    wu_frame fixed = {.between = frame->between};
    WU_EACH (it, world, &label_component) {
        const label *label = it.data;
        if (!label->visible || !label->text) continue;
        char shown[LONGEST_TEXT * 2];
        fill_in(world, label->text, shown, sizeof shown);
        wu_pair at = wu_screen_place(label->on_screen ? &fixed : frame,
                                     wu_get(world, it.entity, &wu_transform_component));
        wu_draw_style style = {.depth = label->depth,
                               .order = wu_environment_of(world)->sort_by_y ? at.y : 0};
        wu_text_style text_style = {label->color, label->outline, label->scale, label->align,
                                    label->wrap};
        wu_draw_text(frame->list, &style, &text_style, at.x + label->offset.x,
                     at.y + label->offset.y, shown);
    }
}

void wu_add_text(wu_registry *registry) {
    static const wu_system system = {"text", WU_PHASE_ANIMATE, .draw = draw_labels};
    wu_add_component(registry, &label_component);
    wu_add_system(registry, &system);
}
