// A button does something, and a toggle turns something on or off.
#include "blocks/stock.h"
#include "blocks/ui/pen.h"

static const wu_field button_fields[] = {WU_CONTROL_FIELDS("when it is pressed")};
static const wu_component button_component = {
    {WU_STRUCT("button", wu_control, button_fields), .short_for = "text", .check = wu_need_theme,
     .help = "A widget to press. In place of a label, it may hold any children."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

static wu_size measure_button(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    return wu_measure_words(tree, laid, (wu_words){((const wu_control *)laid->data)->text}, width);
}

static void draw_button(const wu_pen *pen, const wu_laid *laid, wu_rect box) {
    wu_draw_words(pen, laid, (wu_words){((const wu_control *)laid->data)->text}, box, -1);
}

static void press(wu_world *world, wu_entity entity) {
    wu_tell_activated(world, entity, &button_component);
}

enum { SWITCH_WIDTH = 14, SWITCH_HEIGHT = 7, KNOB = 5 };

typedef struct {
    wu_control control;
    bool value;
} toggle;

static const wu_field toggle_fields[] = {
    WU_CONTROL_FIELDS("when it is turned"),
    WU_FIELD(toggle, value, .help = "Whether it is on."),
};
static const wu_component toggle_component = {
    {WU_STRUCT("toggle", toggle, toggle_fields), .short_for = "text", .check = wu_need_theme,
     .help = "A switch. Confirm turns it; left turns it off, and right on."},
    .needs = {&wu_widget_component},
    .role = "widget",
};

static wu_size switch_size(const wu_widget_tree *tree) {
    return (wu_size){SWITCH_WIDTH * tree->scale, SWITCH_HEIGHT * tree->scale};
}

static wu_size measure_toggle(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    return wu_measure_control(tree, laid, switch_size(tree), width);
}

// On, it is solid with a hole at the right; off, hollow with a knob at the left.
static void draw_toggle(const wu_pen *pen, const wu_laid *laid, wu_rect inside) {
    bool on = ((const toggle *)laid->data)->value;
    int unit = pen->tree->scale;
    wu_rect box = wu_draw_control(pen, laid, switch_size(pen->tree));
    box.width = SWITCH_WIDTH * unit;
    wu_fill_rounded(pen, box, 1, on ? laid->style.accent : laid->style.track);
    int left = box.x + (on ? SWITCH_WIDTH - KNOB - 1 : 1) * unit;
    wu_fill_rounded(pen, (wu_rect){left, box.y + unit, KNOB * unit, KNOB * unit}, 1,
                    on ? laid->style.track : laid->style.color);
}

static void turn(wu_world *world, wu_entity entity, int way) {
    toggle *toggle = wu_get(world, entity, &toggle_component);
    if (toggle->value == (way > 0)) return;
    toggle->value = way > 0;
    wu_tell_adjusted(world, entity, &toggle_component, way > 0);
}

static void flip(wu_world *world, wu_entity entity) {
    turn(world, entity, ((const toggle *)wu_get(world, entity, &toggle_component))->value ? -1 : 1);
}

void wu_add_button(wu_registry *registry) {
    static const wu_widget_kind kinds[] = {
        {&button_component, measure_button, draw_button, .wraps = true, .activate = press},
        {&toggle_component, measure_toggle, draw_toggle, .wraps = true, .activate = flip,
         .adjust = turn},
    };
    for (int i = 0; i < WU_COUNT(kinds); i++) wu_add_widget_kind(registry, &kinds[i]);
}
