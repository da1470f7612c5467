// A widget is an entity with a box on the screen. Its children are laid out within that box, and
// one more component, such as "button" or "image", says what it shows and how it answers.
//
// Nothing keeps where widgets are: whoever needs that arranges them afresh (see tree.h).
#ifndef WU_BLOCKS_UI_WIDGET_H
#define WU_BLOCKS_UI_WIDGET_H

#include "blocks/ui/theme.h"
#include "windup/actions.h"

// Lengths are in units, which wu_ui_scale turns into pixels.
typedef struct {
    int32_t anchor; // 0 for none; else 1 + column + 3 * row, in a square of nine
    wu_pair offset;
    int32_t size[2], grow; // a bit for each axis
    int32_t margin, order, depth;
    float opacity;
    bool visible, enabled, focusable;
} wu_widget;

enum { WU_COLUMN, WU_ROW, WU_GRID, WU_STACK };
enum { WU_AUTO, WU_START, WU_MIDDLE, WU_END };

typedef struct {
    int32_t direction, gap, columns, align, justify;
    wu_inset padding;
    bool scrolls;
    float roll, rolled;
    int scroll; // in pixels; it follows from the layout, so it has no field
} wu_layout;

extern const wu_component wu_widget_component, wu_layout_component, wu_panel_component;

typedef struct {
    wu_style own;
    wu_name style;
} wu_panel_look;

typedef struct wu_widget_tree wu_widget_tree;
typedef struct wu_laid wu_laid;
typedef struct wu_pen wu_pen;

typedef struct {
    int width, height;
} wu_size;

// A sort of widget. Its component's first member is a `wu_name`: a style, or NULL, which
// is laid over the one that has the component's name.
typedef struct {
    const wu_component *component;
    // In pixels, without padding. `width` is what it has to fit in, or 0 for any.
    wu_size (*measure)(const wu_widget_tree *tree, const wu_laid *laid, int width);
    void (*draw)(const wu_pen *pen, const wu_laid *laid, wu_rect inside);
    bool wraps; // it can make do with less width
    // Those that can have the focus have one of these two. They answer confirm; and left or right.
    void (*activate)(wu_world *world, wu_entity entity);
    void (*adjust)(wu_world *world, wu_entity entity, int way);
    // Optional: a click at this x, in place of `activate`. With `drags`, all the while it is held.
    void (*point)(wu_world *world, const wu_widget_tree *tree, const wu_laid *laid, int x);
    bool drags;
    // Optional: is offered each tick's input while it has the focus. True if it keeps that.
    // `way` is the direction that was pressed or repeats, or -1.
    bool (*intercept)(wu_world *world, wu_entity entity, int way);
} wu_widget_kind;

// Registers its component too.
void wu_add_widget_kind(wu_registry *registry, const wu_widget_kind *kind);

// The first members of every control.
typedef struct {
    wu_name style, text;
    wu_list run;
} wu_control;

#define WU_STYLE_FIELD                                                                             \
    {                                                                                              \
        "style", 0, &wu_style_name_type,                                                           \
            .help = "Of the theme, over the one named as this component."                          \
    }
#define WU_CONTROL_FIELDS(when)                                                                    \
    WU_FIELD_OF(wu_control, text, &wu_text_type, .help = "Its label."), WU_STYLE_FIELD,            \
        WU_FIELD_OF(wu_control, run, &wu_actions_type,                                             \
                    .help = "Runs " when ", with the screen as the other party.")

// The topmost widget that it is a part of.
wu_entity wu_top_widget(const wu_world *world, wu_entity entity);
// Whether it is the other, or lies within it.
bool wu_is_within(const wu_world *world, wu_entity entity, wu_entity outer);
// wu_target, but of several with one name, one under the same top widget as self comes first.
wu_entity wu_target_widget(const wu_world *world, const wu_cast *cast, wu_name target);

// These tell the world what the player did with a control, and run the actions of that
// component, unless it is NULL.
void wu_tell_activated(wu_world *world, wu_entity entity, const wu_component *control);
void wu_tell_adjusted(wu_world *world, wu_entity entity, const wu_component *control,
                      double amount);
// The key of the row that it is in, or else its name: the detail of its events.
wu_name wu_widget_key(const wu_world *world, wu_entity entity);

#endif
