// Copying, pasting and removing entities.
#include "editor/flat/flat.h"

static bool is_chosen(flat_view *view, const char *list, int index) {
    wu_editor *editor = view->editor;
    return editor_is_selected(editor, view->draft, wu_pointer_to_item(&editor->frame, list, index));
}

json_t *flat_copy(wu_editor *editor, editor_tab *tab) {
    const json_t *entities = json_object_get(tab->draft->root, "entities");
    json_t *copied = NULL;
    for (int i = 0; i < (int)json_array_size(entities); i++) {
        if (!is_chosen(tab->state, "/entities", i)) continue;
        if (!copied) copied = json_array();
        json_array_append_new(copied, json_deep_copy(json_array_get(entities, (size_t)i)));
    }
    return copied;
}

static json_t *as_entity(const json_t *value) {
    const char *path = json_string_value(value);
    if (path) return wu_ends_with(path, ".prefab.json") ? json_pack("{ss}", "prefab", path) : NULL;
    bool is_entity = json_object_get(value, "at") || json_object_get(value, "prefab") ||
                     json_object_get(value, "components");
    return is_entity && !json_object_get(value, "piece") ? json_deep_copy(value) : NULL;
}

static void add_copies(flat_view *view, const json_t *copied, wu_pair by) {
    wu_editor *editor = view->editor;
    json_t *entities = json_array();
    for (size_t i = 0; !view->is_prefab && i < json_array_size(copied); i++) {
        json_t *entity = as_entity(json_array_get(copied, i));
        if (!entity) continue;
        json_object_set_new(entity, "at",
                            wu_moved_place(json_object_get(entity, "at"), by.x, by.y));
        json_array_append_new(entities, entity);
    }
    int first = wu_add_placed(editor->workspace, &editor->project->registry, view->draft, entities);
    if (first < 0) {
        editor_notice(editor, GUI_WARNING, "Only entities can be pasted, and only in a scene.");
        return;
    }
    flat_select_from(view, first);
    view->tool = FLAT_SELECT;
}

// At the cursor, or in the middle of the view if the cursor has left it.
void flat_paste(wu_editor *editor, editor_tab *tab, const json_t *copied) {
    flat_view *view = tab->state;
    json_t *list =
        json_is_array(copied) ? json_deep_copy(copied) : json_pack("[o*]", json_deep_copy(copied));
    wu_pair from = wu_pair_of(json_object_get(json_array_get(list, 0), "at"));
    wu_pair to = gui_is_in(view->canvas.box, flat_to_screen(view, view->cursor)) ? view->cursor
                                                                                 : view->middle;
    view->canvas.mouse.control = false; // it is held for the shortcut
    add_copies(view, list, flat_snapped(view, (wu_pair){to.x - from.x, to.y - from.y}));
    json_decref(list);
}

void flat_duplicate(wu_editor *editor, editor_tab *tab) {
    json_t *copied = flat_copy(editor, tab);
    if (copied) add_copies(tab->state, copied, (wu_pair){flat_cell_size(tab->state).x, 0});
    json_decref(copied);
}

void flat_remove(wu_editor *editor, editor_tab *tab) {
    static const char *const lists[] = {"/entities", "/layers"};
    for (int list = 0; list < WU_COUNT(lists); list++)
        for (int i = (int)json_array_size(wu_value_at(tab->draft->root, lists[list])); i--;)
            if (is_chosen(tab->state, lists[list], i))
                wu_edit_remove(editor->workspace, tab->draft,
                               wu_pointer_to_item(&editor->frame, lists[list], i));
}

void flat_select_all(wu_editor *editor, editor_tab *tab) {
    flat_select_from(tab->state, 0);
}
