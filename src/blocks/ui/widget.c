#include "blocks/ui/widget.h"

#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "blocks/ui/bind.h"
#include "blocks/ui/list.h"
#include "logic/actions.h"
#include "world/clock.h"

static const char activated[] = "activated", adjusted[] = "adjusted", chosen[] = "chosen";

enum { LONGEST = 10000 };

static const wu_type anchor_type = {WU_ENUM("auto", "top_left", "top", "top_right", "left",
                                            "center", "right", "bottom_left", "bottom",
                                            "bottom_right")};
static const wu_type grow_type = {WU_ENUM("none", "width", "height", "both")};

static const wu_field widget_fields[] = {
    WU_FIELD_OF(wu_widget, anchor, &anchor_type,
                .help = "Where it lies in the room that it is given. On an entity in the world: "
                        "which point of it is there, else its bottom."),
    {"width", offsetof(wu_widget, size[0]), &wu_int_type, .range = {0, LONGEST},
     .help = "0 fits what it holds. It is never wider than its room."},
    {"height", offsetof(wu_widget, size[1]), &wu_int_type, .range = {0, LONGEST},
     .help = "The same for its height."},
    WU_FIELD_OF(wu_widget, grow, &grow_type, .help = "Which ways it takes the room that is left."),
    WU_FIELD(wu_widget, margin, .range = {0, LONGEST}, .help = "Kept free around it."),
    WU_FIELD(wu_widget, offset, .range = {-LONGEST, LONGEST},
             .help = "Moves it from its place, and disturbs no other."),
    WU_FIELD(wu_widget, order, .help = "Among its siblings, the lower comes first."),
    WU_FIELD(wu_widget, visible, .initial = "true", .help = "A hidden one takes no room."),
    WU_FIELD(wu_widget, enabled, .initial = "true", .help = "The focus passes over it if not."),
    WU_FIELD(wu_widget, focusable, .initial = "true",
             .help = "If not, only the pointer can work the control."),
    WU_FIELD(wu_widget, opacity, .initial = "1", .range = {0, 1}, .help = "With all it holds."),
    WU_FIELD(wu_widget, depth, .initial = "1000",
             .help = "Of a topmost widget: higher is in front."),
};
const wu_component wu_widget_component = {
    {WU_STRUCT("widget", wu_widget, widget_fields), .check = wu_need_theme,
     .help = "A box on the screen, or on its parent in the world. Its children are widgets too."},
    .needs = {&wu_unpaused_component},
};

static const wu_type direction_type = {WU_ENUM("column", "row", "grid", "stack")};
static const wu_type align_type = {WU_ENUM("auto", "start", "center", "end")};

static const wu_field layout_fields[] = {
    WU_FIELD_OF(wu_layout, direction, &direction_type,
                .help = "In a stack, as with no layout, each child has the whole box."),
    WU_FIELD(wu_layout, gap, .initial = "-1", .range = {-1, LONGEST},
             .help = "Between children; -1 is the theme's."),
    WU_FIELD_OF(wu_layout, padding, &wu_inset_type, .help = "Within its edge; else its style's."),
    WU_FIELD(wu_layout, columns, .range = {0, 1000}, .help = "Of a grid; 0 is as many as fit."),
    WU_FIELD_OF(wu_layout, align, &align_type,
                .help =
                    "Across its direction. Else a column widens children and a row centres them."),
    WU_FIELD_OF(wu_layout, justify, &align_type, .help = "Along its direction."),
    WU_FIELD(wu_layout, scrolls, .help = "It gives way, cuts off the rest, and follows the focus."),
    WU_FIELD(wu_layout, roll, .range = {0, 1000}, .unit = "units/s",
             .help =
                 "What it holds comes in from beyond its end and passes through, as credits do."),
    WU_FIELD(wu_layout, rolled, .state = true, .range = {0, 1e6}, .help = "How far that has come."),
};
const wu_component wu_layout_component = {
    {WU_STRUCT("layout", wu_layout, layout_fields), .short_for = "direction",
     .check = wu_need_theme, .help = "Lines up a widget's children."},
    .needs = {&wu_widget_component},
};

void wu_add_widget_kind(wu_registry *registry, const wu_widget_kind *kind) {
    wu_add_component(registry, kind->component);
    wu_register(registry, "widget", kind->component->type.name, kind);
}

wu_entity wu_top_widget(const wu_world *world, wu_entity entity) {
    for (int i = 0; i < WU_MOST_GIVERS; i++) {
        wu_entity above = wu_giver_of(world, entity);
        if (!wu_get(world, above, &wu_widget_component)) break;
        entity = above;
    }
    return entity;
}

bool wu_is_within(const wu_world *world, wu_entity entity, wu_entity outer) {
    for (int i = 0; entity.generation && i <= WU_MOST_GIVERS; i++) {
        if (wu_same(entity, outer)) return true;
        entity = wu_giver_of(world, entity);
    }
    return false;
}

wu_entity wu_target_widget(const wu_world *world, const wu_cast *cast, wu_name target) {
    wu_entity top = wu_top_widget(world, cast->self);
    WU_EACH (it, world, &wu_identity_component)
        if (target && ((const wu_identity *)it.data)->name == target &&
            wu_is_within(world, it.entity, top))
            return it.entity;
    return wu_target(world, cast, target);
}

wu_name wu_widget_key(const wu_world *world, wu_entity entity) {
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    wu_name key = wu_row_key(world, entity);
    return key ? key : identity ? identity->name : NULL;
}

static void tell(wu_world *world, const wu_component *control, wu_event event) {
    wu_emit_event(world, event);
    wu_cast cast = wu_cast_for(event.entity, &event);
    const wu_control *own = control ? wu_get(world, event.entity, control) : NULL;
    if (own) wu_run(world, &cast, own->run);
}

void wu_tell_activated(wu_world *world, wu_entity entity, const wu_component *control) {
    wu_entity top = wu_top_widget(world, entity);
    wu_name key = wu_widget_key(world, entity);
    wu_play_ui_sound(world, WU_CONFIRM_SOUND);
    wu_emit_event(world, (wu_event){chosen, top, entity, key});
    tell(world, control, (wu_event){activated, entity, top, key});
}

void wu_tell_adjusted(wu_world *world, wu_entity entity, const wu_component *control,
                      double amount) {
    wu_give_value_back(world, entity, control);
    wu_play_ui_sound(world, WU_MOVE_SOUND);
    tell(world, control,
         (wu_event){adjusted, entity, wu_top_widget(world, entity), wu_widget_key(world, entity),
                    wu_from_double(amount)});
}

typedef struct {
    const wu_asset *prefab;
    wu_name to;
} addition;

static const wu_type prefab_type = {WU_REFERENCE("prefab")};

static const wu_field addition_fields[] = {
    WU_FIELD_OF(addition, prefab, &prefab_type, .required = true, .help = "What to make."),
    WU_FIELD_OF(addition, to, &wu_target_type, .initial = "\"self\"",
                .help = "The widget that it goes into, or the entity that it hangs on."),
};

static void run_add_widget(wu_world *world, wu_cast *cast, const void *data) {
    const addition *addition = data;
    const wu_prefab *prefab = addition->prefab->data;
    wu_entity to = wu_target_widget(world, cast, addition->to);
    wu_build(world, wu_spawn_child(world, to, prefab, (wu_vec){0}), prefab, cast);
}

void wu_add_widget(wu_registry *registry) {
    static const wu_action action = {{WU_STRUCT("add_widget", addition, addition_fields),
                                      .help = "Makes a prefab the last child of another entity."},
                                     run_add_widget};
    wu_add_component(registry, &wu_widget_component);
    wu_add_component(registry, &wu_layout_component);
    wu_make_hereditary(registry, &wu_widget_component);
    wu_add_action(registry, &action);
    wu_add_event(registry, activated,
                 "The player has pressed the button, or finished the text field. The other party "
                 "is its screen, and the detail is its row's key or else its name.");
    wu_add_event(registry, chosen,
                 "One of the screen's widgets, the other party, is activated; with that detail.");
    wu_add_event(registry, adjusted,
                 "The player has changed the control's value. The amount is a slider's value, a "
                 "toggle's 0 or 1, a chooser's place from 1, or a text field's length.");
}
