// The controls for values without parts.
#include "editor/grid/inside.h"

#include "data/kind.h"

#include <stdlib.h>

static void json_field(grid *grid, const wu_slot *slot, const char *label, const char *hint) {
    const char *typed =
        gui_edit_text(label, slot->value ? grid_text_of(grid, slot->value) : "", hint);
    if (!typed) return;
    json_t *json = json_loads(typed, JSON_DECODE_ANY, NULL);
    if (json || !*typed) grid_set(grid, slot, json);
    else if (!strchr("[{\"", *typed)) grid_set(grid, slot, json_string(typed));
    else
        editor_notice(grid->editor, GUI_WARNING, "That is not JSON, so nothing has changed: %s",
                      typed);
}

void grid_json_field(grid *grid, const wu_slot *slot) {
    json_field(grid, slot, "##json", "JSON");
}

// Whole pixels and plain pairs of them are the screen's, in 3D too.
static bool is_in_the_world(const wu_field *field) {
    return field->in_3d || field->uniform ||
           (field->type != &wu_int_type && field->type != &wu_pair_type);
}

static gui_range range_of(const wu_slot *slot, json_t *schema) {
    const char *unit = slot->field ? slot->field->unit : NULL;
    bool is_3d = slot->inspection->project->registry.units == WU_IN_METRES;
    bool is_length = unit && strncmp(unit, "px", 2) == 0 && is_in_the_world(slot->field);
    if (is_3d && is_length) unit = wu_arena_format(slot->inspection->arena, "m%s", unit + 2);
    gui_range range = {.unit = unit,
                       .whole =
                           wu_equal(json_string_value(json_object_get(schema, "type")), "integer")};
    if (slot->field) range.least = slot->field->range.least, range.most = slot->field->range.most;
    if (!is_3d && unit && strncmp(unit, "px", 2) == 0) range.speed = 1;
    return range;
}

static void number_field(grid *grid, const wu_slot *slot) {
    double number = json_number_value(slot->value);
    if (gui_number("##value", &number, range_of(slot, slot->form.schema)))
        grid_set(grid, slot, wu_json_number(number));
}

static void vector_field(grid *grid, const wu_slot *slot) {
    json_t *schema = slot->form.schema;
    bool has_z = json_integer_value(json_object_get(schema, "maxItems")) == 3 &&
                 (slot->inspection->project->registry.units == WU_IN_METRES ||
                  json_array_size(slot->value) == 3);
    double before[3], after[3];
    for (size_t i = 0; i < 3; i++)
        before[i] = after[i] = json_number_value(
            json_is_array(slot->value) ? json_array_get(slot->value, i) : slot->value);
    if (!gui_numbers("##value", after, has_z ? 3 : 2,
                     range_of(slot, json_object_get(schema, "items"))))
        return;
    for (int i = 0; i < 3; i++)
        if (after[i] != before[i]) grid_set_axis(grid, slot, i, after[i]);
}

static void color_field(grid *grid, const wu_slot *slot, const char *label) {
    wu_color color = WU_WHITE;
    if (json_is_string(slot->value)) wu_parse_color(json_string_value(slot->value), &color);
    if (!gui_color_field(label, &color, true)) return;
    grid_set(grid, slot,
             color.a == 255
                 ? json_sprintf("#%02x%02x%02x", color.r, color.g, color.b)
                 : json_sprintf("#%02x%02x%02x%02x", color.r, color.g, color.b, color.a));
}

static void choice_field(grid *grid, const wu_slot *slot) {
    const char *word = json_string_value(slot->value), *name;
    if (!gui_begin_combo("##value", word ? word : "none")) return;
    json_t *offers = wu_slot_offers(slot, &slot->form), *help;
    const char *chosen = NULL;
    if (json_object_size(offers) > 12) chosen = grid_search(grid->editor, offers, 0);
    else
        json_object_foreach (offers, name, help)
            if (gui_selectable(name, wu_equal(name, word))) chosen = name;
    if (chosen) grid_set(grid, slot, json_string(chosen));
    gui_end_combo();
}

static void words_field(grid *grid, const wu_slot *slot) {
    json_t *words = json_is_string(slot->value)  ? json_pack("[O]", slot->value)
                    : json_is_array(slot->value) ? json_copy(slot->value)
                                                 : json_array();
    const char *shown = "none", *name;
    for (size_t i = 0; i < json_array_size(words); i++)
        shown = wu_arena_format(&grid->editor->frame, "%s%s%s", i ? shown : "", i ? ", " : "",
                                json_string_value(json_array_get(words, i)));
    if (gui_begin_combo("##value", shown)) {
        json_t *offers = wu_slot_offers(slot, &slot->form), *help;
        gui_push_text_color(gui_color(GUI_TEXT));
        json_object_foreach (offers, name, help) {
            size_t at = 0, count = json_array_size(words);
            while (at < count && !wu_equal(json_string_value(json_array_get(words, at)), name))
                at++;
            if (!gui_checkbox(name, &(bool){at < count})) continue;
            if (at < count) json_array_remove(words, at);
            else json_array_append_new(words, json_string(name));
            grid_set(grid, slot, json_deep_copy(words));
        }
        gui_pop_text_color();
        gui_end_combo();
    }
    json_decref(words);
}

static bool takes_null(const wu_slot *slot) {
    for (int i = 0; i < slot->form_count; i++)
        if (slot->forms[i].shape == WU_AS_NULL)
            return !slot->is_untyped && slot->key && slot->parent->members.type;
    return false;
}

static void set_text(grid *grid, const wu_slot *slot, const char *text) {
    if (!text) return;
    bool is_note = wu_equal(slot->key, "note");
    grid_set(grid, slot,
             *text              ? json_string(text)
             : is_note          ? NULL
             : takes_null(slot) ? json_null()
                                : json_string(""));
}

static void text_field(grid *grid, const wu_slot *slot, float width) {
    const char *text = json_string_value(slot->value);
    bool is_row = !slot->key && !(slot->form.type && slot->form.type->family);
    bool suggests = !is_row && !wu_equal(slot->key, "note") && !slot->is_parameter;
    gui_box room = gui_room();
    float side = suggests ? gui_row_height() : 0;
    gui_next_width(width - side);
    gui_push_font(is_row ? GUI_FIXED_FONT : GUI_PLAIN_FONT);
    set_text(grid, slot, gui_edit_text("##value", text, "none"));
    gui_pop_font();
    gui_tip(slot->help);
    set_text(grid, slot, gui_drop_target("asset"));
    if (!suggests) return;
    gui_move_to((wu_pair){room.x + width - side, room.y});
    if (gui_tool("▾", "suggest", false)) gui_open_popup("names");
    gui_tip("Choose from the names that the game has");
    if (!gui_begin_popup("names")) return;
    set_text(grid, slot,
             grid_search(grid->editor, wu_slot_offers(slot, &slot->form), GRID_TAKES_ANY));
    gui_end_popup();
}

void grid_field(grid *grid, const wu_slot *slot, float width) {
    wu_shape shape = slot->form.shape;
    bool flag = json_is_true(slot->value);
    gui_next_width(width);
    if (slot->is_wrong || slot->is_unknown) shape = WU_AS_LIST;
    else if (shape == WU_AS_NULL) shape = slot->forms[0].shape;
    switch (shape) {
    case WU_AS_FLAG:
        if (gui_checkbox("##value", &flag)) grid_set(grid, slot, json_boolean(flag));
        break;
    case WU_AS_NUMBER:
        if (slot->value) number_field(grid, slot);
        else json_field(grid, slot, "##value", "none");
        break;
    case WU_AS_VECTOR: vector_field(grid, slot); break;
    case WU_AS_COLOR: color_field(grid, slot, "##value"); break;
    case WU_AS_CHOICE: choice_field(grid, slot); break;
    case WU_AS_WORDS: words_field(grid, slot); break;
    case WU_AS_TEXT: text_field(grid, slot, width); return;
    case WU_AS_ASSET: {
        wu_slot as_asset = *slot;
        if (slot->form.shape == WU_AS_NULL) as_asset.form = slot->forms[0];
        set_text(grid, slot,
                 editor_pick_asset(grid->editor, "##value", wu_slot_family(&as_asset),
                                   json_string_value(slot->value)));
        return;
    }
    default: grid_json_field(grid, slot);
    }
    gui_tip(slot->help);
}
