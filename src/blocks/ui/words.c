// Words in widgets.
#include "blocks/ui/pen.h"

#include <stdlib.h>

wu_text_style wu_look_of(const wu_widget_tree *tree, const wu_laid *laid) {
    const wu_style *style = &laid->style;
    wu_text_style look = wu_text_style_for(tree->world, style->font);
    if (style->color.given) look.color = wu_color_of(tree->theme, style->color);
    look.outline = wu_color_of(tree->theme, style->outline);
    look.shadow = wu_color_of(tree->theme, style->text_shadow);
    look.scale = tree->scale * (int)wu_max(style->text_scale, 1);
    look.size = style->text_size;
    look.align = style->align ? style->align - 1 : WU_ALIGN_LEFT;
    look.milliseconds = (double)wu_tick(tree->world) * 1000 / WU_TICK_RATE;
    return look;
}

static wu_buffer markup_of(const wu_widget_tree *tree, const wu_laid *laid, wu_words words) {
    wu_buffer markup = {0};
    wu_text_markup(tree->world, laid->entity, words.text, &markup);
    if (words.literal) wu_add_as_markup(&markup, words.literal);
    return markup;
}

static bool fits_on_two_lines(wu_text_style look, const char *markup, int width) {
    wu_buffer word_to_a_line = {0};
    wu_buffer_format(&word_to_a_line, "%s", markup);
    for (char *at = word_to_a_line.bytes; (at = strchr(at, ' '));) *at = '\n';
    bool cuts_none = wu_measure_text(&look, word_to_a_line.bytes).width <= width;
    free(word_to_a_line.bytes);
    look.wrap_width = width;
    return cuts_none && wu_measure_text(&look, markup).height <= 2 * wu_line_height(&look);
}

// Enlarged words that are too wide are made smaller, as a title on a small screen. They take a
// second line before they give up the last of their enlargement.
static wu_text_size fit(const wu_widget_tree *tree, wu_text_style *look, const char *markup,
                        int width) {
    while (width && look->scale > tree->scale && wu_measure_text(look, markup).width > width &&
           (look->scale > 2 * tree->scale || !fits_on_two_lines(*look, markup, width)))
        look->scale -= tree->scale;
    look->wrap_width = width;
    return wu_measure_text(look, markup);
}

wu_size wu_measure_words_as(const wu_widget_tree *tree, const wu_laid *laid, wu_text_style look,
                            wu_words words, int width) {
    if (!words.text && !words.literal) return (wu_size){0};
    wu_buffer markup = markup_of(tree, laid, words);
    wu_text_size size = fit(tree, &look, markup.bytes, width);
    free(markup.bytes);
    return (wu_size){size.width, size.height};
}

void wu_draw_words_as(const wu_pen *pen, const wu_laid *laid, wu_text_style look, wu_words words,
                      wu_rect box) {
    if (!words.text && !words.literal) return;
    wu_buffer markup = markup_of(pen->tree, laid, words);
    wu_text_size size = fit(pen->tree, &look, markup.bytes, (int)wu_max(box.width, 1));
    int unit = pen->tree->scale, x = box.x + box.width * look.align / 2;
    int y = box.y + (int)wu_max(box.height - size.height, 0) / unit / 2 * unit;
    if (!pen->words) {
        wu_draw_text(pen->list, &pen->style, &look, (float)x, (float)y, markup.bytes);
    } else if (markup.length) {
        wu_strip_markup(pen->words, markup.bytes);
        wu_buffer_add(pen->words, "\n", 1);
    }
    free(markup.bytes);
}

wu_size wu_measure_words(const wu_widget_tree *tree, const wu_laid *laid, wu_words words,
                         int width) {
    return wu_measure_words_as(tree, laid, wu_look_of(tree, laid), words, width);
}

void wu_draw_words(const wu_pen *pen, const wu_laid *laid, wu_words words, wu_rect box, int align) {
    wu_text_style look = wu_look_of(pen->tree, laid);
    if (align >= 0) look.align = align;
    wu_draw_words_as(pen, laid, look, words, box);
}
