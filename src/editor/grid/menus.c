// The menu behind a right click on a row's label.
#include "editor/grid/inside.h"

static const char *name_of_form(const wu_slot *slot, const wu_form *form) {
    static const char *const names[] = {"Nothing",  "On or off",       "A number", "A vector",
                                        "A colour", "One of a choice", "Words",    "Text",
                                        "A file",   "A list",          "A block",  "An object",
                                        "A table",  "Components"};
    const char *pattern = json_string_value(json_object_get(form->schema, "pattern"));
    if (form->shape == WU_AS_TEXT && wu_equal(pattern, "^[$]."))
        return "$name, from the blackboard";
    const char *noun = form->shape == WU_AS_VARIANT  ? form->type->family
                       : form->shape == WU_AS_STRUCT ? form->type->name
                                                     : NULL;
    return noun ? wu_arena_format(slot->inspection->arena, "%s %s",
                                  strchr("aeiou", *noun) ? "An" : "A", noun)
                : names[form->shape];
}

static json_t *in_form(const wu_slot *slot, const wu_form *form) {
    json_t *old = slot->value;
    if (form->shape == WU_AS_VARIANT && json_is_string(old) &&
        json_object_get(wu_slot_offers(slot, form), json_string_value(old)))
        return wu_starting_block(slot, form, json_string_value(old));
    if (form->shape == WU_AS_VECTOR && json_is_number(old)) {
        bool has_z = json_integer_value(json_object_get(form->schema, "maxItems")) == 3;
        return json_pack(has_z ? "[ooo]" : "[oo]", json_copy(old), json_copy(old),
                         has_z ? json_copy(old) : NULL);
    }
    return wu_starting_value(slot, form);
}

void grid_form_items(grid *grid, const wu_slot *slot) {
    for (int i = 0; i < slot->form_count; i++) {
        const wu_form *form = &slot->forms[i];
        bool is_current = slot->value && !slot->is_wrong && form->shape == slot->form.shape &&
                          form->schema == slot->form.schema;
        if (!gui_menu_item(name_of_form(slot, form), NULL, is_current, true) || is_current)
            continue;
        grid_set_exactly(grid, slot, in_form(slot, form));
        grid_fold(grid, slot->pointer, "", true);
    }
}

static void item_items(grid *grid, const wu_slot *slot) {
    int index = slot->index, count = wu_slot_length(slot->parent);
    if (gui_menu_item("Move up", NULL, false, index > 0))
        grid_move_item(grid, slot, index - 1, false);
    if (gui_menu_item("Move down", NULL, false, index + 1 < count))
        grid_move_item(grid, slot, index + 1, false);
    if (gui_menu_item("Duplicate", NULL, false, !json_object_get(slot->value, "id")))
        grid_move_item(grid, slot, index + 1, true);
    if (gui_menu_item("Remove", NULL, false, true)) grid_move_item(grid, slot, -1, false);
}

static void key_items(grid *grid, const wu_slot *slot) {
    bool is_named_freely = slot->parent->form.shape == WU_AS_TABLE || slot->is_unknown;
    if (gui_menu_item(wu_slot_origin(slot) ? "Revert to inherited"
                      : is_named_freely    ? "Remove"
                                           : "Revert",
                      NULL, false, slot->own))
        grid_set(grid, slot, NULL);
    if (!is_named_freely || !slot->own || !grid->draft) return;
    gui_next_width(160);
    const char *name = gui_edit_text("Rename", slot->key, NULL);
    gui_tip("What refers to it by the old name is not changed");
    if (!name || !*name) return;
    grid->renamed = slot->pointer;
    grid->new_key = wu_arena_format(&grid->editor->frame, "%s", name);
    gui_close_popup();
}

// In a file with parameters, any value may give way to one.
static void parameter_items(grid *grid, const wu_slot *slot) {
    const wu_slot *root = slot;
    while (root->parent) root = root->parent;
    if (!slot->file || !slot->file->exempt) return;
    wu_paths names = wu_slot_keys(wu_slot_member(root, "parameters"));
    if (!names.count || !gui_begin_menu("Use a parameter")) return;
    for (int i = 0; i < names.count; i++)
        if (gui_menu_item(names.items[i], NULL, false, true))
            grid_set(grid, slot, json_sprintf("@%s", names.items[i]));
    gui_end_menu();
}

static void editing_items(grid *grid, const wu_slot *slot) {
    if (gui_menu_item("Paste", NULL, false, true)) {
        json_t *json = json_loads(gui_clipboard(), JSON_DECODE_ANY, NULL);
        if (json) grid_set(grid, slot, json);
        else editor_notice(grid->editor, GUI_WARNING, "The clipboard holds no JSON.");
    }
    gui_separator();
    if (grid_can_convert(grid, slot) && gui_begin_menu("Turn into")) {
        grid_choose_component(grid, slot);
        gui_end_menu();
    }
    if (slot->parent && slot->key) key_items(grid, slot);
    else if (slot->parent) item_items(grid, slot);
    if (slot->form.shape >= WU_AS_VARIANT && !json_object_get(slot->own, "note") && grid->draft &&
        gui_menu_item("Add a note", NULL, false, true)) {
        grid_set_exactly(grid, wu_slot_member(slot, "note"), json_string(""));
        grid_fold(grid, slot->pointer, "", true);
    }
    parameter_items(grid, slot);
    gui_separator();
    gui_next_width(260);
    grid_json_field(grid, slot);
    gui_tip("The value as JSON");
}

static void open_item(grid *grid, const char *path) {
    if (path && *path && !strchr(path, ' ') &&
        gui_menu_item(wu_arena_format(&grid->editor->frame, "Open %s", path), NULL, false, true))
        editor_open(grid->editor, path);
}

void grid_menu(grid *grid, const wu_slot *slot) {
    if (!gui_begin_context_menu("menu")) return;
    const char *named = json_string_value(slot->value);
    if (named && wu_kind_of(grid->editor->project->catalogue, named)) open_item(grid, named);
    open_item(grid, wu_slot_origin(slot));
    if (gui_menu_item("Copy", NULL, false, slot->value))
        gui_set_clipboard(grid_text_of(grid, slot->value));
    if (!grid->read_only) editing_items(grid, slot);
    gui_end_popup();
}
