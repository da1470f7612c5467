// Text in the world, fixed on the screen, or as a widget.
#include "blocks/stock.h"
#include "blocks/ui/pen.h"
#include "blocks/view/clip_mask.h"
#include "logic/texts.h"
#include "world/frame.h"
#include "world/looks.h"

#include <stdlib.h>

typedef struct {
    wu_name style, text;
    wu_pair offset;
    const wu_asset *font;
    wu_color color, outline, shadow;
    int32_t scale, size, line_spacing, align, wrap, depth;
    bool on_screen, visible;
} label;

static const wu_type align_type = {WU_ENUM("left", "center", "right")};

static const wu_field label_fields[] = {
    WU_FIELD_OF(
        label, text, &wu_text_type,
        .help =
            "A key or the words. {name} shows that value of its own, an ancestor's or the game's blackboard."),
    WU_FIELD_OF(label, font, &wu_font_type, .help = "Else the game's own."),
    WU_FIELD(label, size, .range = {0, 256}, .unit = "px",
             .help = "Of a smooth font; 0 is its own."),
    WU_FIELD(label, line_spacing, .range = {-64, 256}, .unit = "px",
             .help = "Added between lines."),
    WU_FIELD(label, on_screen,
             .help = "The entity's place is on the screen, whatever the camera does."),
    WU_FIELD(label, offset, .unit = "px", .help = "From the entity to the top of the first line."),
    WU_FIELD_OF(label, align, &align_type, .help = "Which part of each line is at the entity."),
    WU_FIELD(label, color, .initial = "\"#fff\"",
             .help = "Of the letters. In a widget, white is its style's."),
    WU_FIELD(label, outline, .help = "A border around them."),
    WU_FIELD(label, shadow, .help = "Below and to the right of them."),
    WU_FIELD(label, scale, .initial = "1", .range = {1, 64},
             .help = "How many times larger it is drawn."),
    WU_FIELD(label, wrap, .range = {0, 1e5}, .unit = "px", .help = "The longest line; 0 is any."),
    WU_FIELD(label, depth, .initial = "100", .help = "Higher is in front."),
    WU_FIELD(label, visible, .initial = "true", .help = "Whether it is drawn."),
    WU_STYLE_FIELD,
};
static const wu_component label_component = {
    {WU_STRUCT("text", label, label_fields), .short_for = "text",
     .help =
         "Words in the world or on the screen. In a widget they fill its box, and its own style gives what is not set here."},
    .role = "widget",
};

static wu_text_style look_of(const wu_world *world, const label *label) {
    wu_text_style look = wu_text_style_for(world, label->font);
    look.color = label->color;
    look.outline = label->outline;
    look.shadow = label->shadow;
    look.scale = label->scale;
    look.size = label->size;
    look.line_spacing = label->line_spacing;
    look.align = label->align;
    look.wrap_width = label->wrap;
    return look;
}

static void draw_labels(const wu_world *world, wu_frame *frame) {

    wu_buffer markup = {0};
    WU_EACH (it, world, &label_component) {
        const label *label = it.data;
        if (!label->visible || !label->text || wu_get(world, it.entity, &wu_widget_component))
            continue;
        markup.length = 0;
        wu_text_markup(world, it.entity, label->text, &markup);
        wu_pair places[2];
        for (int i = 0, count = wu_begin_entity(world, frame, it.entity, !label->on_screen, places);
             i < count; i++) {
            wu_pair at = places[i];
            wu_draw_style style = {.depth = label->depth,
                                   .order = wu_environment_of(world)->sort_by_y ? at.y : 0};
            style.look.glows = label->on_screen;
            wu_dress(world, it.entity, frame->list, &style);
            wu_text_style look = look_of(world, label);
            look.milliseconds = frame->milliseconds;
            wu_draw_text(frame->list, &style, &look, at.x + label->offset.x, at.y + label->offset.y,
                         markup.bytes);
        }
    }
    free(markup.bytes);
}

static wu_text_style look_in_widget(const wu_widget_tree *tree, const wu_laid *laid) {
    const label *label = laid->data;
    wu_laid own = *laid;
    if (label->font) own.style.font = label->font;
    if (label->size) own.style.text_size = label->size;
    if (label->scale > 1) own.style.text_scale = label->scale;
    wu_text_style look = wu_look_of(tree, &own);
    if (memcmp(&label->color, &WU_WHITE, sizeof label->color) != 0) look.color = label->color;
    if (label->outline.a) look.outline = label->outline;
    if (label->shadow.a) look.shadow = label->shadow;
    if (label->align) look.align = label->align;
    look.line_spacing = label->line_spacing;
    return look;
}

static wu_size measure_widget(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    const label *label = laid->data;
    return wu_measure_words_as(tree, laid, look_in_widget(tree, laid), (wu_words){label->text},
                               width ? width : label->wrap * tree->scale);
}

static void draw_widget(const wu_pen *pen, const wu_laid *laid, wu_rect box) {
    const label *label = laid->data;
    if (label->visible)
        wu_draw_words_as(pen, laid, look_in_widget(pen->tree, laid), (wu_words){label->text}, box);
}

void wu_add_text(wu_registry *registry) {
    static const wu_system system = {"text", WU_PHASE_ANIMATE, .draw = draw_labels};
    static const wu_widget_kind kind = {&label_component, measure_widget, draw_widget,
                                        .wraps = true};
    wu_add_widget_kind(registry, &kind);
    wu_add_system(registry, &system);
}
