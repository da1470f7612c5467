// One row: a label that says where the value comes from, a control, and a button to take it back.
#include "editor/grid/inside.h"

#include "data/kind.h"

#include <math.h>

enum { ARROW = 13, GAP = 3 };
static const double FLASH_SECONDS = 1.2;

static wu_color faded(gui_shade shade, double share) {
    wu_color color = gui_color(shade);
    color.a = (uint8_t)(255 * share);
    return color;
}

bool grid_is_removed(const wu_slot *slot) {
    return slot->parent && slot->parent->form.shape >= WU_AS_TABLE && json_is_null(slot->value) &&
           !slot->is_untyped && slot->forms[0].shape >= WU_AS_VARIANT;
}

static bool has_parts(const wu_slot *slot) {
    return slot->form.shape >= WU_AS_LIST && !slot->is_wrong && !grid_is_removed(slot);
}

static bool is_block(const wu_slot *slot) {
    return slot->parent && slot->parent->form.shape == WU_AS_COMPONENTS &&
           !wu_equal(slot->key, "note");
}

// A struct that is written short, or not at all, shows its one field in its own row.
static const wu_slot *shown_in_row(const wu_slot *slot, bool is_open) {
    const char *key = slot->form.shape == WU_AS_STRUCT ? slot->members.type->short_for : NULL;
    if (!key || is_open || slot->is_wrong || grid_is_removed(slot)) return slot;
    const wu_slot *member = wu_slot_member(slot, key);
    return member->form.shape < WU_AS_LIST ? member : slot;
}

static bool opens_at_first(const wu_slot *slot) {
    if (slot->form.shape == WU_AS_COMPONENTS) return true;
    if (is_block(slot)) return json_is_object(slot->own) || !slot->inspection->workspace;
    size_t size = json_array_size(slot->own) + json_object_size(slot->own);
    if (!slot->key) return size && wu_slot_length(slot->parent) <= 4 && !json_is_array(slot->own);
    return size && size <= 12;
}

static const char *label_of(grid *grid, const wu_slot *slot) {
    if (slot->key) return slot->key;
    if (!slot->parent) return "value";
    const char *name = json_string_value(json_object_get(slot->value, "id"));
    if (!name) name = json_string_value(json_object_get(slot->value, "name"));
    if (slot->form.shape == WU_AS_VARIANT) name = NULL;
    return wu_arena_format(&grid->editor->frame, "%d  %s", slot->index + 1, name ? name : "");
}

static void draw_tip(grid *grid, const wu_slot *slot, const char *label) {
    const wu_field *field = slot->field;
    const char *help = slot->form.shape == WU_AS_VARIANT && slot->members.type
                           ? slot->members.type->help
                           : slot->help;
    gui_push_font(GUI_BOLD_FONT);
    gui_text("%s", label);
    gui_pop_font();
    if (help) gui_wrapped_text(GUI_TEXT, "%s", help);
    if (field && field->range.least < field->range.most)
        gui_shaded_text(GUI_DIM, "From %g to %g %s", field->range.least, field->range.most,
                        field->unit ? field->unit : "");
    else if (field && field->unit) gui_shaded_text(GUI_DIM, "In %s", field->unit);
    const char *origin = wu_slot_origin(slot);
    const char *under =
        slot->layer_count && !has_parts(slot) ? grid_text_of(grid, slot->layers[0].json) : NULL;
    if (origin && slot->own && under)
        gui_wrapped_text(GUI_ACCENT, "Overrides %s from %s", under, origin);
    else if (origin) gui_wrapped_text(GUI_GOOD, "Inherited from %s", origin);
    else if (under)
        gui_wrapped_text(GUI_DIM, slot->own ? "The default is %s" : "At its default, %s", under);
    if (grid_is_mixed(grid, slot)) gui_shaded_text(GUI_WARNING, "It differs among the selected.");
}

static const char *fault_of(grid *grid, const wu_slot *slot, gui_shade *shade) {
    json_t *fault = json_object_get(grid->faults, slot->pointer);
    *shade = json_is_true(json_object_get(fault, "warning")) ? GUI_WARNING : GUI_ERROR;
    if (json_object_get(fault, "message"))
        return json_string_value(json_object_get(fault, "message"));
    if (slot->is_unknown) return "This key means nothing here. It is kept until you remove it.";
    const wu_type *type = slot->form.type;
    if (!slot->is_wrong) return NULL;
    return wu_arena_format(&grid->editor->frame, "Write %s.",
                           type && type->kind->looks ? type->kind->looks : "another sort of value");
}

// Loses its middle, since names that differ mostly do so at an end.
static const char *shortened(grid *grid, const char *label, float width) {
    int length = (int)strlen(label);
    const char *text = label;
    for (int kept = length - 1; kept > 3 && gui_text_size(text).x > width; kept--) {
        int head = (kept + 1) / 2, tail = length - kept / 2;
        while (head && (label[head] & 0xC0) == 0x80) head--;
        while ((label[tail] & 0xC0) == 0x80) tail++;
        text = wu_arena_format(&grid->editor->frame, "%.*s…%s", head, label, label + tail);
    }
    return text;
}

// Own values are bright; those that override another have a blue bar, and inherited ones a green.
static void draw_label(grid *grid, const wu_slot *slot, const char *label, gui_box box,
                       bool is_open) {
    wu_pair at = {box.x + ARROW, box.y + (box.height - gui_text_size("A").y) / 2};
    gui_shade shade = slot->own ? GUI_TEXT : GUI_DIM;
    if (slot->is_unknown || slot->is_wrong || json_object_get(grid->faults, slot->pointer))
        shade =
            json_is_true(json_object_get(json_object_get(grid->faults, slot->pointer), "warning"))
                ? GUI_WARNING
                : GUI_ERROR;
    if (wu_slot_origin(slot))
        gui_fill_box((gui_box){grid->left - 4, box.y + 2, 2, box.height - 4},
                     slot->own ? gui_color(GUI_ACCENT) : faded(GUI_GOOD, 0.55), 1);
    if (has_parts(slot)) {
        float x = box.x + 6, y = box.y + box.height / 2;
        wu_pair down[] = {{x - 4, y - 2}, {x + 4, y - 2}, {x, y + 3}};
        wu_pair aside[] = {{x - 2, y - 4}, {x + 3, y}, {x - 2, y + 4}};
        gui_fill_convex(is_open ? down : aside, 3, gui_color(GUI_DIM));
    }
    gui_push_clip(box);
    gui_push_font(is_block(slot) ? GUI_BOLD_FONT : GUI_PLAIN_FONT);
    label = shortened(grid, label, box.width - ARROW);
    gui_draw_text(at, gui_color(shade), 1, label);
    float middle = box.y + box.height / 2;
    if (grid_is_removed(slot))
        gui_draw_line((wu_pair){at.x, middle}, (wu_pair){at.x + gui_text_size(label).x, middle},
                      gui_color(GUI_DIM), 1);
    gui_pop_font();
    gui_pop_clip();
}

static void reorder_by_dragging(grid *grid, const wu_slot *slot, const char *label) {
    if (slot->key || !slot->parent || grid->read_only) return;
    gui_drag_source("grid item", slot->pointer, label);
    const char *dropped = gui_drop_target("grid item");
    size_t length = strlen(slot->parent->pointer);
    if (!dropped || strncmp(dropped, slot->parent->pointer, length) != 0) return;
    const wu_slot *moved =
        dropped[length] == '/' ? wu_slot_at(slot->parent, dropped + length) : NULL;
    if (moved && moved->parent == slot->parent) grid_move_item(grid, moved, slot->index, false);
}

static void last_button(grid *grid, const wu_slot *slot) {
    if (grid->read_only || slot == grid->root) return;
    bool is_entry = slot->parent->form.shape >= WU_AS_TABLE, is_inherited = wu_slot_origin(slot);
    // One stray click should not take away a whole collection; its menu can.
    bool is_collection = slot->form.shape == WU_AS_COMPONENTS || (slot->appends && !slot->is_wrong);
    if (is_collection) return;
    if (!slot->key) {
        if (gui_tool("✕", "remove", false)) grid_move_item(grid, slot, -1, false);
        gui_tip("Remove this item");
    } else if (is_block(slot) && is_inherited && !grid_is_removed(slot) &&
               !json_is_null(slot->layers[0].json)) {
        if (gui_tool("✕", "remove", false)) grid_set_exactly(grid, slot, json_null());
        gui_tip("Remove this inherited component here; it can be brought back");
    } else if (slot->own && !(slot->field && slot->field->required && !is_entry && !is_inherited)) {
        bool reverts = is_inherited || (!is_entry && !slot->is_unknown && slot->field);
        if (gui_tool(reverts ? "↺" : "✕", reverts ? "revert" : "remove", false))
            grid_set(grid, slot, NULL);
        gui_tip(!reverts       ? "Remove it"
                : is_inherited ? "Back to what is inherited"
                               : "Back to the default");
    }
}

static void draw_control(grid *grid, const wu_slot *slot, float width) {
    float side = gui_row_height();
    gui_box room = gui_room();
    int forms = 0;
    for (int i = 0; i < slot->form_count; i++) forms += slot->forms[i].shape != WU_AS_NULL;
    bool switches = forms > 1 && !slot->is_unknown && !grid->read_only;
    if (switches) width -= side;
    gui_begin_disabled(grid->read_only);
    gui_push_text_color(gui_color(grid_is_mixed(grid, slot) ? GUI_WARNING
                                  : slot->own               ? GUI_TEXT
                                                            : GUI_DIM));
    if (grid_is_removed(slot)) {
        gui_align_to_controls();
        gui_shaded_text(GUI_DIM, "removed");
    } else if (slot->is_unknown && grid_can_convert(grid, slot)) {
        if (gui_wide_button("Turn into…###convert", width, false)) gui_open_popup("converting");
        gui_tip("Make it another component; the fields that match carry over");
        if (gui_begin_popup("converting")) {
            grid_choose_component(grid, slot);
            gui_end_popup();
        }
    } else if (has_parts(slot)) grid_group_control(grid, slot, width);
    else grid_field(grid, slot, width);
    gui_pop_text_color();
    gui_end_disabled();
    if (!switches) return;
    gui_move_to((wu_pair){room.x + width, room.y});
    if (gui_tool("⋮", "form", false)) gui_open_popup("forms");
    gui_tip("Write it in another way");
    if (!gui_begin_popup("forms")) return;
    grid_form_items(grid, slot);
    gui_end_popup();
}

static void flash(grid *grid, gui_box line) {
    grid_state *state = grid->state;
    if (state->must_scroll) {
        gui_scroll_here();
        state->must_scroll = false;
        state->revealed_at = gui_seconds();
    }
    double left = 1 - (gui_seconds() - state->revealed_at) / FLASH_SECONDS;
    if (left <= 0) return;
    gui_fill_box(line, faded(GUI_ACCENT, 0.55 * left), 3);
    gui_wake_in(0.03);
}

static void label_cell(grid *grid, const wu_slot *slot, gui_box line, bool is_open) {
    float indent = fminf((float)grid->depth * INDENT, grid->middle - grid->left - 40);
    gui_box box = {line.x + indent, line.y, grid->middle - line.x - indent - GAP, line.height};
    const char *label = label_of(grid, slot), *way = grid_way_on(grid, slot);
    gui_move_to((wu_pair){box.x, box.y});
    gui_space(box.width, box.height);
    gui_name_last("label");
    if (is_block(slot)) gui_fill_box(line, faded(GUI_RAISED, 0.6), 3);
    if (way && (!*way || !has_parts(slot))) flash(grid, line);
    draw_label(grid, slot, label, box, is_open);
    bool clicked = gui_is_hovered() && gui_mouse_now().released[GUI_LEFT] &&
                   !gui_mouse_now().dragging[GUI_LEFT];
    if (clicked && has_parts(slot)) grid_fold(grid, slot->pointer, "", !is_open);
    reorder_by_dragging(grid, slot, label);
    if (gui_begin_tip()) {
        draw_tip(grid, slot, label);
        gui_end_tip();
    }
    grid_menu(grid, slot);
}

void grid_row(grid *grid, const wu_slot *slot) {
    const char *way = grid_way_on(grid, slot);
    if (way && *way && grid->state->must_scroll) grid_fold(grid, slot->pointer, "", true);
    bool is_open = has_parts(slot) && grid_is_open(grid, slot, "", opens_at_first(slot));
    float side = gui_row_height();
    gui_box line = {grid->left, gui_room().y, grid->right - grid->left, side};
    gui_push_id(slot->key ? slot->key : wu_arena_format(&grid->editor->frame, "%d", slot->index));
    label_cell(grid, slot, line, is_open);
    gui_move_to((wu_pair){grid->middle, line.y});
    draw_control(grid, shown_in_row(slot, is_open), grid->right - grid->middle - side);
    gui_move_to((wu_pair){grid->right - side, line.y});
    last_button(grid, slot);
    gui_move_to((wu_pair){grid->left, line.y + side + GAP});
    gui_shade shade;
    const char *fault = fault_of(grid, slot, &shade);
    if (fault) gui_wrapped_text(shade, "%s", fault);
    grid->depth++;
    if (is_open) grid_rows_within(grid, slot);
    grid->depth--;
    gui_pop_id();
}
