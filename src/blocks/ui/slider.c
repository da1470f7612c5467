// A slider sets a number in steps, by left and right or by dragging.
#include "blocks/stock.h"
#include "blocks/ui/pen.h"

#include <math.h>

enum { WIDTH = 43, HEIGHT = 7, RAIL = 3, KNOB = 3 };

typedef struct {
    wu_control control;
    double value, min, max, step;
} slider;

static void check_slider(wu_reader *reader, const wu_node *node, void *value) {
    const slider *slider = value;
    if (slider->min >= slider->max)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this slider's \"min\" is not below its \"max\"; part them");
    wu_need_theme(reader, node, value);
}

static const wu_field slider_fields[] = {
    WU_CONTROL_FIELDS("when it is moved"),
    WU_FIELD(slider, value, .range = {-1e9, 1e9}, .help = "Where it stands."),
    WU_FIELD(slider, min, .range = {-1e9, 1e9}, .help = "At its left end."),
    WU_FIELD(slider, max, .initial = "1", .range = {-1e9, 1e9}, .help = "At its right end."),
    WU_FIELD(slider, step, .initial = "0.1", .range = {1e-6, 1e9}, .help = "Of one press."),
};
static const wu_component slider_component = {
    {WU_STRUCT("slider", slider, slider_fields), .short_for = "text", .check = check_slider,
     .help = "Sets a number."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

static wu_size size_of(const wu_widget_tree *tree) {
    return (wu_size){WIDTH * tree->scale, HEIGHT * tree->scale};
}

static wu_size measure(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    return wu_measure_control(tree, laid, size_of(tree), width);
}

static void draw(const wu_pen *pen, const wu_laid *laid, wu_rect inside) {
    const slider *slider = laid->data;
    int unit = pen->tree->scale;
    wu_rect box = wu_draw_control(pen, laid, size_of(pen->tree));
    double share = fmin(fmax((slider->value - slider->min) / (slider->max - slider->min), 0), 1);
    int at = (int)lround(share * (box.width - KNOB * unit));
    int rail = box.y + (HEIGHT - RAIL) / 2 * unit;
    wu_fill(pen, (wu_rect){box.x, rail, at, RAIL * unit}, laid->style.accent);
    wu_fill(pen, (wu_rect){box.x + at, rail, box.width - at, RAIL * unit}, laid->style.track);
    wu_fill(pen, (wu_rect){box.x + at, box.y, KNOB * unit, box.height}, laid->style.color);
}

// Rounding to millionths makes three steps of 0.1 come to 0.3.
static void move_to(wu_world *world, wu_entity entity, double value) {
    slider *slider = wu_get(world, entity, &slider_component);
    value = slider->min + round((value - slider->min) / slider->step) * slider->step;
    value = fmin(fmax(round(value * 1e6) / 1e6, slider->min), slider->max);
    if (value == slider->value) return;
    slider->value = value;
    wu_tell_adjusted(world, entity, &slider_component, value);
}

static void adjust(wu_world *world, wu_entity entity, int way) {
    const slider *slider = wu_get(world, entity, &slider_component);
    move_to(world, entity, slider->value + way * slider->step);
}

static void drag(wu_world *world, const wu_widget_tree *tree, const wu_laid *laid, int x) {
    const slider *slider = laid->data;
    wu_rect box = wu_part_of_control(tree, laid, size_of(tree));
    int knob = KNOB * tree->scale, along = x - box.x - knob / 2;
    if (along < -box.width / 4) return; // that is its label
    double share = along / (double)wu_max(box.width - knob, 1);
    move_to(world, laid->entity, slider->min + share * (slider->max - slider->min));
}

void wu_add_slider(wu_registry *registry) {
    static const wu_widget_kind kind = {&slider_component, measure,          draw,
                                        .wraps = true,     .adjust = adjust, .point = drag,
                                        .drags = true};
    wu_add_widget_kind(registry, &kind);
}
