// A chooser goes round a few options with left and right.
#include "blocks/stock.h"
#include "blocks/ui/list.h"
#include "blocks/ui/pen.h"

#include <stdlib.h>

enum { ARROW_ROOM = WU_ARROW_WIDTH + 3, NARROWEST = 48 };

typedef struct {
    wu_value value;
    wu_name text;
} option;

static const wu_field option_fields[] = {
    WU_FIELD_OF(option, value, &wu_value_type, .help = "What the chooser's value becomes."),
    WU_FIELD_OF(option, text, &wu_text_type, .help = "What it shows; else the value itself."),
};
static const wu_type option_type = {WU_STRUCT("chooser option", option, option_fields),
                                    .short_for = "value", .help = "One of a chooser's options."};
static const wu_type options_type = {WU_LIST(&option_type)};

typedef struct {
    wu_control control;
    wu_value value;
    wu_list options;
    wu_name from;
} chooser;

static void check_chooser(wu_reader *reader, const wu_node *node, void *value) {
    const chooser *chooser = value;
    wu_node given = wu_member(node, "options");
    if (!chooser->options.count && !chooser->from && !given.json)
        wu_warn(
            reader->problems, wu_node_place(node), "missing-key",
            "this chooser has nothing to choose from; add \"options\" or \"from\", or \"options\": [] if they come later");
    wu_need_theme(reader, node, value);
}

static const wu_field chooser_fields[] = {
    WU_CONTROL_FIELDS("when it is changed"),
    WU_FIELD_OF(chooser, value, &wu_value_type, .help = "Of one option; else the first is shown."),
    WU_FIELD_OF(chooser, options, &options_type, .help = "In their order."),
    WU_FIELD_OF(chooser, from, &wu_listing_name_type,
                .help = "A listing of the game's, whose rows are more options: a key and a name."),
};
static const wu_component chooser_component = {
    {WU_STRUCT("chooser", chooser, chooser_fields), .check = check_chooser,
     .help = "Sets a value to one of a few."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

typedef struct {
    option *items;
    int count, capacity, current;
} options;

static options options_of(const wu_world *world, const chooser *chooser) {
    options all = {0};
    for (int i = 0; i < chooser->options.count; i++)
        *WU_PUSH(&all) = ((const option *)chooser->options.items)[i];
    wu_listed rows = wu_rows_from(world, chooser->from, wu_game_entity(world));
    for (int i = 0; i < rows.starts.count; i++) {
        wu_blackboard row = wu_row_at(&rows, i);
        const wu_value *name = wu_value_on(&row, wu_interned(rows.registry, "name"));
        *WU_PUSH(&all) =
            (option){row.items[0].value, name && name->sort == WU_TEXT ? name->text : NULL};
    }
    wu_listed_free(&rows);
    for (int i = all.count - 1; i >= 0; i--)
        if (wu_values_agree(world, all.items[i].value, chooser->value)) all.current = i;
    return all;
}

static wu_words words_of(const wu_world *world, const option *option, char scratch[static 32]) {
    return (wu_words){option->text,
                      option->text ? NULL : wu_show_value(world, option->value, scratch)};
}

// It has room for any of them, so that nothing moves as they go by.
static wu_size size_of(const wu_widget_tree *tree, const wu_laid *laid) {
    options all = options_of(tree->world, laid->data);
    wu_size size = {NARROWEST * tree->scale};
    for (int i = 0; i < all.count; i++) {
        char scratch[32];
        wu_size own =
            wu_measure_words(tree, laid, words_of(tree->world, &all.items[i], scratch), 0);
        size = (wu_size){(int)wu_max(size.width, own.width), (int)wu_max(size.height, own.height)};
    }
    free(all.items);
    size.width += 2 * ARROW_ROOM * tree->scale;
    return size;
}

static wu_size measure(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    return wu_measure_control(tree, laid, size_of(tree, laid), width);
}

static void draw(const wu_pen *pen, const wu_laid *laid, wu_rect inside) {
    wu_rect box = wu_draw_control(pen, laid, size_of(pen->tree, laid));
    wu_rect arrow = {box.x, box.y, WU_ARROW_WIDTH * pen->tree->scale, box.height};
    wu_draw_arrow(pen, arrow, -1, laid->style.accent);
    arrow.x += box.width - arrow.width;
    wu_draw_arrow(pen, arrow, 1, laid->style.accent);
    options all = options_of(pen->tree->world, laid->data);
    char scratch[32];
    if (all.count)
        wu_draw_words(pen, laid, words_of(pen->tree->world, &all.items[all.current], scratch), box,
                      WU_ALIGN_CENTER);
    free(all.items);
}

static void adjust(wu_world *world, wu_entity entity, int way) {
    chooser *chooser = wu_get(world, entity, &chooser_component);
    options all = options_of(world, chooser);
    if (all.count > 1) {
        int next = (all.current + way + all.count) % all.count;
        chooser->value = all.items[next].value;
        wu_tell_adjusted(world, entity, &chooser_component, next + 1);
    }
    free(all.items);
}

static void go_on(wu_world *world, wu_entity entity) {
    adjust(world, entity, 1);
}

static void click(wu_world *world, const wu_widget_tree *tree, const wu_laid *laid, int x) {
    wu_rect box = wu_part_of_control(tree, laid, size_of(tree, laid));
    bool back = x >= box.x - ARROW_ROOM * tree->scale && x < box.x + box.width / 3;
    adjust(world, laid->entity, back ? -1 : 1);
}

void wu_add_chooser(wu_registry *registry) {
    static const wu_widget_kind kind = {&chooser_component, measure,           draw,
                                        .wraps = true,      .activate = go_on, .adjust = adjust,
                                        .point = click};
    wu_add_widget_kind(registry, &kind);
}
