// Values with parts: structs, variants, lists, tables and components.
#include "editor/grid/inside.h"

#include <stdlib.h>

enum { PAGE = 50, FEW_FIELDS = 7 };

static const wu_slot *next_item(const wu_slot *list) {
    return wu_slot_item(list, wu_slot_length(list));
}

static bool wide_button(const char *text, const char *name, float width) {
    char label[200];
    snprintf(label, sizeof label, "%.120s###%s", text, name);
    return gui_wide_button(label, width, false);
}

static void choose_block(grid *grid, const wu_slot *slot, float width) {
    const char *name = json_string_value(json_object_get(slot->value, slot->form.type->tag));
    gui_next_width(width);
    if (!gui_begin_combo("##value", name ? name : "none")) {
        gui_tip(slot->members.type ? slot->members.type->help : slot->help);
        return;
    }
    const char *chosen = grid_search(grid->editor, wu_slot_offers(slot, &slot->form), 0);
    if (chosen && !wu_equal(chosen, name)) {
        grid_set(grid, slot, wu_converted_block(slot, chosen));
        grid_fold(grid, slot->pointer, "", true);
    }
    gui_end_combo();
}

bool grid_can_convert(const grid *grid, const wu_slot *slot) {
    return slot->parent && slot->parent->form.shape == WU_AS_COMPONENTS &&
           !wu_equal(slot->key, "note") && !grid_is_removed(slot) && grid->draft &&
           !grid->read_only && !grid->peers.count;
}

void grid_choose_component(grid *grid, const wu_slot *slot) {
    const wu_slot *parts = slot->parent;
    const char *name = grid_search(grid->editor, wu_slot_offers(parts, &parts->form), 0);
    if (!name) return;
    name = wu_arena_format(&grid->editor->frame, "%s", name);
    grid_set_exactly(grid, parts, wu_with_converted_component(slot, name));
    grid_fold(grid, wu_slot_member(parts, name)->pointer, "", true);
}

static void add_item(grid *grid, const wu_slot *list, bool pressed) {
    const wu_slot *item = next_item(list);
    const wu_form *form = item->forms;
    bool asks = form->shape == WU_AS_VARIANT || form->shape == WU_AS_ASSET;
    if (pressed && asks) gui_open_popup("adding");
    else if (pressed) grid_append(grid, list, wu_starting_value(item, form));
    if (!gui_begin_popup("adding")) return;
    bool is_asset = form->shape == WU_AS_ASSET;
    const char *name =
        grid_search(grid->editor, wu_slot_offers(item, form), is_asset ? GRID_OF_ASSETS : 0);
    if (name)
        grid_append(grid, list, is_asset ? json_string(name) : wu_starting_block(item, form, name));
    gui_end_popup();
}

static void add_entry(grid *grid, const wu_slot *table, bool pressed) {
    if (pressed) gui_open_popup("adding");
    if (!gui_begin_popup("adding")) return;
    bool is_open_ended = table->form.shape == WU_AS_TABLE;
    const char *name = grid_search(grid->editor, wu_slot_offers(table, &table->form),
                                   is_open_ended ? GRID_TAKES_ANY : 0);
    const wu_slot *entry =
        name ? wu_slot_member(table, wu_arena_format(&grid->editor->frame, "%s", name)) : NULL;
    if (entry && entry->value && !json_is_null(entry->value))
        editor_notice(grid->editor, GUI_WARNING, "There is a \"%s\" already.", name);
    else if (entry && entry->own && entry->layer_count && !json_is_null(entry->layers[0].json))
        grid_set(grid, entry, NULL);
    else if (entry) grid_set_exactly(grid, entry, wu_starting_value(entry, entry->forms));
    if (entry) {
        grid_fold(grid, table->pointer, "", true);
        grid_fold(grid, entry->pointer, "", true);
    }
    gui_end_popup();
}

static int count_inherited(const wu_slot *list) {
    size_t count = 0;
    for (int i = 0; list->appends && !list->is_borrowed && i < list->layer_count; i++)
        count += json_array_size(list->layers[i].json);
    return (int)count;
}

static void add_button(grid *grid, const wu_slot *slot, float width) {
    bool is_list = slot->form.shape == WU_AS_LIST;
    int count = is_list ? wu_slot_length(slot) + count_inherited(slot) : wu_slot_keys(slot).count;
    const char *text =
        count ? wu_arena_format(&grid->editor->frame, "+ Add  (%d)", count) : "+ Add";
    bool pressed = wide_button(text, "add", width);
    gui_tip(slot->help ? slot->help : "Add one more");
    if (is_list) add_item(grid, slot, pressed);
    else add_entry(grid, slot, pressed);
}

static void summary(grid *grid, const wu_slot *slot, float width) {
    if (grid_is_open(grid, slot, "", slot->own != NULL) || !json_object_size(slot->value)) return;
    gui_box room = gui_room();
    wu_buffer text = {0};
    const char *key;
    json_t *json;
    json_object_foreach (slot->value, key, json)
        if (text.length < 80) wu_buffer_format(&text, "%s%s", text.length ? ", " : "", key);
    gui_push_clip((gui_box){room.x, room.y, width, gui_row_height()});
    gui_draw_text((wu_pair){room.x + 4, room.y + (gui_row_height() - gui_text_size("A").y) / 2},
                  gui_color(GUI_DIM), 1, text.bytes);
    gui_pop_clip();
    free(text.bytes);
}

void grid_group_control(grid *grid, const wu_slot *slot, float width) {
    if (slot->form.shape == WU_AS_VARIANT) choose_block(grid, slot, width);
    else if (slot->form.shape == WU_AS_STRUCT) summary(grid, slot, width);
    else add_button(grid, slot, width);
}

static bool link_row(grid *grid, const char *text, const char *name, const char *tip) {
    gui_box room = gui_room();
    gui_move_to((wu_pair){grid->left + 13 + INDENT * (float)grid->depth, room.y});
    gui_push_text_color(gui_color(GUI_DIM));
    bool pressed = gui_tool(text, name, false);
    gui_pop_text_color();
    gui_tip(tip);
    gui_move_to((wu_pair){grid->left, room.y + gui_row_height() + 3});
    return pressed;
}

// They belong to another file, so they lead there.
static void inherited_items(grid *grid, const wu_slot *list) {
    for (int i = list->layer_count - 1; count_inherited(list) && i >= 0; i--) {
        wu_layer layer = list->layers[i];
        if (!layer.origin || !json_array_size(layer.json)) continue;
        const char *text = wu_arena_format(&grid->editor->frame, "%zu from %s ↗",
                                           json_array_size(layer.json), wu_path_name(layer.origin));
        if (link_row(grid, text, layer.origin, "These come first. Click to open their file."))
            editor_reveal(grid->editor, layer.origin,
                          wu_pointer_to_key(&grid->editor->frame, "", list->key));
    }
}

static void list_rows(grid *grid, const wu_slot *list) {
    inherited_items(grid, list);
    int count = wu_slot_length(list);
    const char *way = grid->state->must_scroll ? grid_way_on(grid, list) : NULL;
    for (int first = 0, step; first < count; first += step) {
        // Pages grow with the list, so that even a huge one has few.
        step = count / PAGE > PAGE ? count / PAGE : PAGE;
        int end = first + step < count ? first + step : count;
        const char *page = wu_arena_format(&grid->editor->frame, "%d to %d", first + 1, end);
        long sought = way && *way ? strtol(way + 1, NULL, 10) : -1;
        if (sought >= first && sought < end) grid_fold(grid, list->pointer, page, true);
        bool is_open = count <= PAGE || grid_is_open(grid, list, page, false);
        if (count > PAGE && link_row(grid, page, page, "Show or hide these items"))
            grid_fold(grid, list->pointer, page, !is_open);
        for (int i = first; is_open && i < end; i++) grid_row(grid, wu_slot_item(list, i));
    }
}

static bool is_hidden(const grid *grid, const wu_slot *slot) {
    for (int i = 0; slot->parent == grid->root && grid->hidden && grid->hidden[i]; i++)
        if (wu_equal(grid->hidden[i], slot->key)) return true;
    // Several things cannot share one id.
    if (grid->peers.count && slot->parent == grid->root && wu_equal(slot->key, "id")) return true;
    if (!slot->own && json_is_null(slot->value) && slot->parent->form.shape >= WU_AS_TABLE)
        return grid_is_removed(slot);
    return !grid->live && !slot->own && slot->field && slot->field->state &&
           slot->parent->members.type;
}

// Inside a list, a struct with many fields shows only those that it gives.
static bool is_brief(const grid *grid, const wu_slot *slot, wu_paths keys) {
    return slot != grid->root && slot->members.type && keys.count > FEW_FIELDS &&
           slot->parent->form.shape != WU_AS_COMPONENTS && (slot->own || slot->is_borrowed);
}

void grid_rows_within(grid *grid, const wu_slot *slot) {
    if (slot->form.shape == WU_AS_LIST) {
        list_rows(grid, slot);
        return;
    }
    wu_paths keys = wu_slot_keys(slot);
    bool may_be_brief = is_brief(grid, slot, keys),
         shows_all = grid_is_open(grid, slot, "all", false);
    int spare = 0;
    for (int i = 0; i < keys.count; i++) {
        const wu_slot *member = wu_slot_member(slot, keys.items[i]);
        if (is_hidden(grid, member)) continue;
        bool is_spare = may_be_brief && !member->own && !wu_slot_origin(member) &&
                        !(member->field && member->field->required) && !grid_way_on(grid, member);
        spare += is_spare;
        if (!is_spare || shows_all) grid_row(grid, member);
    }
    const char *text =
        shows_all ? "fewer" : wu_arena_format(&grid->editor->frame, "%d more…", spare);
    if (spare && link_row(grid, text, "more", "Show or hide the fields that are at their defaults"))
        grid_fold(grid, slot->pointer, "all", !shows_all);
}
