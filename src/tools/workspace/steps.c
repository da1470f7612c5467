// Makes edits, takes them back, and tells of both.
#include "tools/workspace/inside.h"

#include <stdlib.h>

static void tell(wu_workspace *workspace, wu_draft_file *file, const char *pointer,
                 wu_change_sort sort) {
    wu_change *change = &workspace->changes[workspace->change_count++ % WU_KEPT_CHANGES];
    free((void *)change->pointer);
    *change = (wu_change){&file->draft, wu_copy_of(pointer), sort};
}

static void tell_of_member(wu_workspace *workspace, const wu_edit *edit, const wu_edit_end *end,
                           wu_change_sort sort) {
    wu_arena scratch = {0};
    tell(workspace, edit->file,
         end->key ? wu_pointer_to_key(&scratch, edit->where, end->key)
                  : wu_pointer_to_item(&scratch, edit->where, edit->position),
         sort);
    wu_arena_free(&scratch);
}

// Jansson adds keys only at the end, so those that are to follow are added again.
static void put_key_at(json_t *object, int position, const char *key, json_t *value) {
    int following = (int)json_object_size(object) - position;
    json_object_set_nocheck(object, key, value);
    for (; following > 0; following--) {
        void *at = json_object_iter(object);
        for (int i = 0; i < position; i++) at = json_object_iter_next(object, at);
        char *moved = wu_copy_of(json_object_iter_key(at));
        json_t *held = json_incref(json_object_iter_value(at));
        json_object_del(object, moved);
        json_object_set_new_nocheck(object, moved, held);
        free(moved);
    }
}

static void change_member(wu_workspace *workspace, const wu_edit *edit, const wu_edit_end *from,
                          const wu_edit_end *to) {
    json_t *container = edit->container;
    bool is_list = json_is_array(container);
    if (from->value && to->value && wu_equal(from->key, to->key)) {
        if (is_list) json_array_set(container, edit->position, to->value);
        else json_object_set_nocheck(container, to->key, to->value);
        tell_of_member(workspace, edit, to, WU_VALUE_CHANGED);
        return;
    }
    if (from->value) {
        if (is_list) json_array_remove(container, edit->position);
        else json_object_del(container, from->key);
        tell_of_member(workspace, edit, from, WU_VALUE_REMOVED);
    }
    if (to->value) {
        if (is_list) json_array_insert(container, edit->position, to->value);
        else put_key_at(container, edit->position, to->key, to->value);
        tell_of_member(workspace, edit, to, WU_VALUE_INSERTED);
    }
}

// What is there may be another program's work by now, so it is kept.
static bool change_bytes(wu_workspace *workspace, const char *path, wu_bytes bytes,
                         wu_problems *problems) {
    return wu_copy_to_trash(workspace, path, problems) &&
           wu_put_bytes(workspace, path, bytes, problems);
}

static bool carry_out(wu_workspace *workspace, const wu_edit *edit, bool forward,
                      wu_problems *problems) {
    const wu_edit_end *from = forward ? &edit->from : &edit->to,
                      *to = forward ? &edit->to : &edit->from;
    if (edit->sort == WU_EDIT_BYTES)
        return change_bytes(workspace, edit->where, to->bytes, problems);
    if (edit->sort == WU_EDIT_MEMBER) {
        change_member(workspace, edit, from, to);
    } else {
        wu_show_version(edit->file, to->version);
        tell(workspace, edit->file, "", WU_VALUE_CHANGED);
    }
    edit->file->state = to->state;
    edit->file->draft.revision++;
    return true;
}

static void free_edit(wu_edit *edit) {
    free(edit->where);
    json_decref(edit->container);
    for (int i = 0; i < 2; i++) {
        wu_edit_end *end = i ? &edit->to : &edit->from;
        free(end->key);
        json_decref(end->value);
        free((void *)end->bytes.bytes);
    }
}

static void forget_undone(wu_workspace *workspace) {
    while (workspace->edits.count > workspace->edits_made)
        free_edit(&workspace->edits.items[--workspace->edits.count]);
    while (workspace->steps.count > workspace->steps_made)
        free(workspace->steps.items[--workspace->steps.count].label);
}

bool wu_make_edit(wu_workspace *workspace, wu_edit edit, wu_problems *problems) {
    edit.from.state = edit.file ? edit.file->state : 0;
    edit.to.state = ++workspace->states;
    if (!carry_out(workspace, &edit, true, problems)) {
        free_edit(&edit);
        return false;
    }
    forget_undone(workspace);
    *WU_PUSH(&workspace->edits) = edit;
    workspace->edits_made++;
    return true;
}

void wu_change_version(wu_workspace *workspace, wu_draft_file *file, wu_version *version) {
    wu_make_edit(
        workspace,
        (wu_edit){WU_EDIT_VERSION, file, .from.version = file->version, .to.version = version},
        NULL);
}

static int end_of_step(const wu_workspace *workspace, int count) {
    return count ? workspace->steps.items[count - 1].end : 0;
}

bool wu_has_open_step(const wu_workspace *workspace) {
    return workspace->edits_made > end_of_step(workspace, workspace->steps_made);
}

void wu_label_step(wu_workspace *workspace, const char *label) {
    char *copy = wu_copy_of(label);
    free(workspace->label);
    workspace->label = copy;
}

static const char *open_label(const wu_workspace *workspace) {
    return workspace->label ? workspace->label : "Edit";
}

void wu_end_step(wu_workspace *workspace, const char *label) {
    if (wu_has_open_step(workspace)) {
        *WU_PUSH(&workspace->steps) =
            (wu_step){workspace->edits_made, wu_copy_of(label ? label : open_label(workspace))};
        workspace->steps_made++;
    }
    wu_label_step(workspace, NULL);
}

// A file that cannot be written does not stop the rest, which would leave half a step.
static bool go_to_edit(wu_workspace *workspace, int count, wu_problems *problems) {
    bool well = true;
    while (workspace->edits_made > count)
        well &=
            carry_out(workspace, &workspace->edits.items[--workspace->edits_made], false, problems);
    while (workspace->edits_made < count)
        well &=
            carry_out(workspace, &workspace->edits.items[workspace->edits_made++], true, problems);
    return well;
}

void wu_cancel_step(wu_workspace *workspace, wu_problems *problems) {
    if (wu_has_open_step(workspace)) {
        go_to_edit(workspace, end_of_step(workspace, workspace->steps_made), problems);
        forget_undone(workspace);
    }
    wu_label_step(workspace, NULL);
}

bool wu_undo(wu_workspace *workspace, wu_problems *problems) {
    wu_end_step(workspace, NULL);
    return workspace->steps_made &&
           go_to_edit(workspace, end_of_step(workspace, --workspace->steps_made), problems);
}

bool wu_redo(wu_workspace *workspace, wu_problems *problems) {
    wu_end_step(workspace, NULL);
    return workspace->steps_made < workspace->steps.count &&
           go_to_edit(workspace, end_of_step(workspace, ++workspace->steps_made), problems);
}

const char *wu_undo_label(const wu_workspace *workspace) {
    if (wu_has_open_step(workspace)) return open_label(workspace);
    return workspace->steps_made ? workspace->steps.items[workspace->steps_made - 1].label : NULL;
}

const char *wu_redo_label(const wu_workspace *workspace) {
    return workspace->steps_made < workspace->steps.count
               ? workspace->steps.items[workspace->steps_made].label
               : NULL;
}

int64_t wu_change_count(const wu_workspace *workspace) {
    return workspace->change_count;
}

const wu_change *wu_change_number(const wu_workspace *workspace, int64_t number) {
    bool kept = number >= 0 && number < workspace->change_count &&
                number >= workspace->change_count - WU_KEPT_CHANGES;
    return kept ? &workspace->changes[number % WU_KEPT_CHANGES] : NULL;
}

void wu_forget_steps(wu_workspace *workspace) {
    workspace->edits_made = workspace->steps_made = 0;
    forget_undone(workspace);
}

void wu_free_steps(wu_workspace *workspace) {
    wu_forget_steps(workspace);
    free(workspace->edits.items);
    free(workspace->steps.items);
    free(workspace->label);
    for (int i = 0; i < WU_KEPT_CHANGES; i++) free((void *)workspace->changes[i].pointer);
}
