#include "editor/grid/inside.h"

#include "data/document.h"

#include <stdlib.h>

enum { MOST_COMPARED = 24 };

static void tell_live(grid *grid, const wu_slot *slot, json_t *value) {
    const wu_slot *top = slot;
    while (top->parent && top->parent->parent) top = top->parent;
    json_t *whole = wu_altered_root(slot, value);
    if (top->parent && top->key && json_is_object(whole) &&
        grid->root->form.shape >= WU_AS_STRUCT) {
        json_t *member = json_object_get(whole, top->key);
        json_t *change =
            json_pack("{sO?}", top->key, member ? member : wu_slot_holding(top, NULL)->value);
        json_decref(whole);
        whole = change;
    }
    if (whole) *WU_PUSH(&grid->edits) = (wu_alteration){"", whole};
}

static void alter(grid *grid, const wu_slot *slot, json_t *value, bool exactly) {
    if (grid->live) tell_live(grid, slot, value);
    else *WU_PUSH(&grid->edits) = exactly ? wu_alter_exactly(slot, value) : wu_alter(slot, value);
}

const wu_slot *grid_peer(const grid *grid, int index, const wu_slot *slot) {
    const wu_slot *peer =
        wu_slot_at(grid->peers.items[index], slot->pointer + strlen(grid->root->pointer));
    if (!peer || peer->is_unknown != slot->is_unknown) return NULL;
    // Editing a field must not give a component to one that lacks it.
    for (const wu_slot *at = peer->parent; at && at->parent; at = at->parent)
        if (at->parent->form.shape == WU_AS_COMPONENTS && (!at->value || json_is_null(at->value)))
            return NULL;
    return peer;
}

bool grid_is_mixed(const grid *grid, const wu_slot *slot) {
    for (int i = 0; i < grid->peers.count && i < MOST_COMPARED; i++) {
        const wu_slot *peer = grid_peer(grid, i, slot);
        if (!peer || (peer->value != slot->value && !json_equal(peer->value, slot->value)))
            return true;
    }
    return false;
}

static void alter_all(grid *grid, const wu_slot *slot, json_t *value, bool exactly) {
    for (int i = 0; i < grid->peers.count; i++) {
        const wu_slot *peer = grid_peer(grid, i, slot);
        if (peer) alter(grid, peer, json_deep_copy(value), exactly);
    }
    alter(grid, slot, value, exactly);
    if (grid->draft)
        wu_label_step(grid->editor->workspace,
                      wu_arena_format(&grid->editor->frame, "%s %s", value ? "Set" : "Revert",
                                      slot->key ? slot->key : "item"));
}

void grid_set(grid *grid, const wu_slot *slot, json_t *value) {
    alter_all(grid, slot, value, false);
}

void grid_set_exactly(grid *grid, const wu_slot *slot, json_t *value) {
    alter_all(grid, slot, value, true);
}

static json_t *with_axis(const wu_slot *slot, int axis, double number) {
    json_t *old = slot->value, *vector = json_is_array(old) ? json_deep_copy(old) : json_array();
    bool is_3d = slot->inspection->project->registry.units == WU_IN_METRES &&
                 json_integer_value(json_object_get(slot->form.schema, "maxItems")) == 3;
    size_t count = axis == 2 || (is_3d && !json_is_array(old)) ? 3 : 2;
    while (json_array_size(vector) < count)
        json_array_append_new(vector, wu_json_number(json_number_value(old)));
    json_array_set_new(vector, (size_t)axis, wu_json_number(number));
    return vector;
}

void grid_set_axis(grid *grid, const wu_slot *slot, int axis, double number) {
    for (int i = -1; i < grid->peers.count; i++) {
        const wu_slot *one = i < 0 ? slot : grid_peer(grid, i, slot);
        if (i < 0 || one) alter(grid, one, with_axis(one, axis, number), false);
    }
    if (grid->draft && slot->key)
        wu_label_step(grid->editor->workspace,
                      wu_arena_format(&grid->editor->frame, "Set %s", slot->key));
}

void grid_append(grid *grid, const wu_slot *list, json_t *value) {
    for (int i = -1; i < grid->peers.count; i++) {
        const wu_slot *one = i < 0 ? list : grid_peer(grid, i, list);
        if (i < 0 || one)
            alter(grid, wu_slot_item(one, wu_slot_length(one)), json_deep_copy(value), true);
    }
    json_decref(value);
    grid_fold(grid, list->pointer, "", true);
    grid_fold(grid, wu_slot_item(list, wu_slot_length(list))->pointer, "", true);
    if (grid->draft) wu_label_step(grid->editor->workspace, "Add an item");
}

void grid_move_item(grid *grid, const wu_slot *item, int to, bool keeps) {
    for (int i = -1; i < grid->peers.count; i++) {
        const wu_slot *one = i < 0 ? item : grid_peer(grid, i, item);
        if ((i >= 0 && !one) || !json_equal(one->parent->value, item->parent->value)) continue;
        if (to < 0) {
            alter(grid, one, NULL, true);
            continue;
        }
        json_t *list = json_deep_copy(one->parent->value);
        if (!keeps) json_array_remove(list, (size_t)item->index);
        json_array_insert_new(list, (size_t)to, json_deep_copy(one->value));
        alter(grid, one->parent, list, false);
    }
    if (grid->draft)
        wu_label_step(grid->editor->workspace, to < 0  ? "Remove an item"
                                               : keeps ? "Duplicate an item"
                                                       : "Move an item");
}

void grid_apply_edits(grid *grid) {
    wu_workspace *workspace = grid->editor->workspace;
    for (int i = 0; i < grid->edits.count; i++) {
        wu_alteration edit = grid->edits.items[i];
        if (grid->draft && !grid->read_only) {
            wu_apply_alteration(workspace, grid->draft, edit);
            continue;
        }
        if (!grid->read_only) grid->live->changed(grid->live->context, edit.value);
        json_decref(edit.value);
    }
    if (grid->renamed && grid->draft &&
        !wu_edit_rename(workspace, grid->draft, grid->renamed, grid->new_key))
        editor_notice(grid->editor, GUI_WARNING, "There is a \"%s\" already.", grid->new_key);
    if (grid->edits.count || grid->renamed) gui_wake_in(0);
    free(grid->edits.items);
}
