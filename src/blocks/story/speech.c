// The widget in a box of dialogue that shows the line: one page of it, as far as it has been typed.
#include "blocks/stock.h"
#include "blocks/story/dialogue.h"
#include "blocks/ui/pen.h"

#include <stdlib.h>

// In units. The arrow lies in a margin at the right, which the words keep clear of.
enum { ARROW_HEIGHT = 3, ARROW_WIDTH = 2 * ARROW_HEIGHT - 1, TICKS_TO_BOB = 20 };

typedef struct {
    wu_name style;
    int32_t lines;
} speech;

static const wu_field speech_fields[] = {
    WU_FIELD(speech, lines, .initial = "3", .range = {1, 100}, .help = "How many make a page."),
    WU_STYLE_FIELD,
};
static const wu_component speech_component = {
    {WU_STRUCT("speech", speech, speech_fields), .short_for = "lines", .check = wu_need_theme,
     .help = "In a box of dialogue, shows the line page by page and letter by letter."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

// Release it with free(markup.bytes).
typedef struct {
    wu_text_style look;
    wu_buffer markup;
    wu_typewriter writer;
} page;

static page page_of(const wu_widget_tree *tree, const wu_laid *laid) {
    const wu_world *world = tree->world;
    const wu_dialogue *dialogue = wu_get(world, wu_game_entity(world), &wu_dialogue_component);
    const wu_typewriter *writer =
        dialogue ? wu_get(world, dialogue->box, &wu_typewriter_component) : NULL;
    page page = {wu_look_of(tree, laid), .writer = writer ? *writer : (wu_typewriter){0}};
    wu_text_markup(world, laid->entity, dialogue ? dialogue->text : NULL, &page.markup);
    page.look.wrap_width = (int)wu_max(wu_inside(laid).width - ARROW_WIDTH * tree->scale, 1);
    page.look.page_lines = ((const speech *)laid->data)->lines;
    page.look.page = page.writer.page;
    page.look.revealing = !page.writer.complete;
    page.look.revealed = (int)wu_floor(page.writer.shown);
    return page;
}

wu_speech_extent wu_measure_speech(const wu_world *world, wu_entity box) {
    wu_speech_extent extent = {.pages = 1};
    wu_widget_tree tree = wu_arrange(world, NULL);
    int top = wu_index_in(&tree, box);
    for (int i = top; top >= 0 && i < tree.items[top].end; i++) {
        const wu_laid *laid = &tree.items[i];
        if (!laid->kind || laid->kind->component != &speech_component) continue;
        page page = page_of(&tree, laid);
        extent = (wu_speech_extent){
            wu_count_pages(&page.look, page.markup.bytes),
            wu_count_letters(&page.look, page.markup.bytes),
            wu_letter_at(&page.look, page.markup.bytes, page.look.revealed) > ' '};
        free(page.markup.bytes);
    }
    wu_tree_free(&tree);
    return extent;
}

// Its size does not depend on the line, so the box holds still.
static wu_size measure(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    wu_text_style look = wu_look_of(tree, laid);
    return (wu_size){0, wu_line_height(&look) * ((const speech *)laid->data)->lines};
}

static void draw_arrow(const wu_pen *pen, const wu_laid *laid, wu_rect box) {
    int unit = pen->tree->scale, bob = (int)(wu_tick(pen->tree->world) / TICKS_TO_BOB % 2);
    for (int row = 0; row < ARROW_HEIGHT; row++)
        wu_fill(pen,
                (wu_rect){box.x + box.width - (ARROW_WIDTH - row) * unit,
                          box.y + box.height - (ARROW_HEIGHT + bob - row) * unit,
                          (ARROW_WIDTH - 2 * row) * unit, unit},
                laid->style.accent);
}

static void draw(const wu_pen *pen, const wu_laid *laid, wu_rect box) {
    page page = page_of(pen->tree, laid);
    int x = box.x + page.look.wrap_width * page.look.align / 2;
    if (pen->words) {
        wu_strip_markup(pen->words, page.markup.bytes);
        wu_buffer_add(pen->words, "\n", 1);
    } else {
        wu_draw_text(pen->list, &pen->style, &page.look, (float)x, (float)box.y, page.markup.bytes);
    }
    // A question counts the ticks to its choices, and needs no press.
    if (page.writer.complete && !page.writer.idle) draw_arrow(pen, laid, box);
    free(page.markup.bytes);
}

void wu_add_speech(wu_registry *registry) {
    static const wu_widget_kind kind = {&speech_component, measure, draw};
    wu_add_widget_kind(registry, &kind);
}
