// The selection, and how its pointers follow the changes to their draft.
#include "editor/shell/shell.h"

void shell_free_selection(editor_selection *selection) {
    for (int i = 0; i < selection->pointers.count; i++) free(selection->pointers.items[i]);
    free((void *)selection->pointers.items);
    *selection = (editor_selection){.revision = selection->revision};
}

void shell_note_selection(wu_editor *editor) {
    editor->selection.revision++;
    json_decref(editor->shell->selected);
    editor->shell->selected = NULL;
    gui_wake_in(0);
}

static size_t parent_length(const char *pointer) {
    const char *last = strrchr(pointer, '/');
    return last ? (size_t)(last - pointer) + 1 : 0;
}

// -1 if the change is not to an item of a list.
static long index_of(wu_editor *editor, const wu_change *change) {
    size_t length = parent_length(change->pointer);
    const char *last = change->pointer + length;
    if (!length || !*last || last[strspn(last, "0123456789")]) return -1;
    const char *parent = wu_arena_text(&editor->frame, change->pointer, length - 1);
    return json_is_object(wu_value_at(change->draft->root, parent)) ? -1 : strtol(last, NULL, 10);
}

static bool is_within(const char *pointer, const char *outer) {
    size_t length = strlen(outer);
    return !strncmp(pointer, outer, length) && (!pointer[length] || pointer[length] == '/');
}

static void replace_start(char **pointer, size_t length, const char *start) {
    wu_buffer text = {0};
    wu_buffer_format(&text, "%s%s", start, *pointer + length);
    free(*pointer);
    *pointer = text.bytes;
}

// An item has come or gone at `index` of the list that the change is in.
static bool shift(char **pointer, const wu_change *change, long index) {
    size_t length = parent_length(change->pointer);
    if (index < 0 || strncmp(*pointer, change->pointer, length) != 0) return false;
    char *end;
    long own = strtol(*pointer + length, &end, 10);
    if (end == *pointer + length || own < index) return false;
    own += change->sort == WU_VALUE_INSERTED ? 1 : -1;
    char start[512];
    snprintf(start, sizeof start, "%.*s%ld", (int)length, change->pointer, own);
    replace_start(pointer, (size_t)(end - *pointer), start);
    return true;
}

// `arrival` is where the value that was removed has gone, or NULL.
static bool follow(wu_editor *editor, editor_selection *selection, const wu_change *change,
                   const wu_change *arrival) {
    if (change->draft != selection->draft || !selection->pointers.count) return false;
    long index = index_of(editor, change), new_index = arrival ? index_of(editor, arrival) : -1;
    bool changed = false;
    int kept = 0;
    for (int i = 0; i < selection->pointers.count; i++) {
        char *pointer = selection->pointers.items[i];
        if (change->sort == WU_VALUE_REMOVED && is_within(pointer, change->pointer)) {
            changed = true;
            if (!arrival) {
                free(pointer);
                continue;
            }
            replace_start(&pointer, strlen(change->pointer), arrival->pointer);
        } else {
            changed |= shift(&pointer, change, index);
            if (arrival) changed |= shift(&pointer, arrival, new_index);
        }
        selection->pointers.items[kept++] = pointer;
    }
    selection->pointers.count = kept;
    return changed;
}

// A move or a new name is a removal, and then an insertion beside it.
static const wu_change *arrival_of(wu_editor *editor, const wu_change *change, int64_t number) {
    if (change->sort != WU_VALUE_REMOVED || number + 1 >= wu_change_count(editor->workspace))
        return NULL;
    const wu_change *next = wu_change_number(editor->workspace, number + 1);
    size_t length = parent_length(change->pointer);
    bool is_beside = next && next->sort == WU_VALUE_INSERTED && next->draft == change->draft &&
                     parent_length(next->pointer) == length &&
                     !strncmp(next->pointer, change->pointer, length);
    return is_beside ? next : NULL;
}

// An inherited value may be selected, which is in no draft, so absence alone means nothing.
static bool has_gone(wu_editor *editor, const wu_draft *draft, const char *pointer) {
    if (wu_value_at(draft->root, pointer)) return false;
    for (int64_t i = editor->shell->followed; i < wu_change_count(editor->workspace); i++) {
        const wu_change *change = wu_change_number(editor->workspace, i);
        if (!change || (change->draft == draft && is_within(pointer, change->pointer))) return true;
    }
    return false;
}

static bool catch_up(wu_editor *editor, editor_selection *selection) {
    bool changed = false, is_lost = false;
    if (!selection->pointers.count) return false;
    for (int64_t i = editor->shell->followed; i < wu_change_count(editor->workspace) && !is_lost;
         i++) {
        const wu_change *change = wu_change_number(editor->workspace, i);
        is_lost = !change;
        if (is_lost || change->sort == WU_VALUE_CHANGED) continue;
        const wu_change *arrival = arrival_of(editor, change, i);
        changed |= follow(editor, selection, change, arrival);
        if (arrival) i++;
    }
    int kept = 0;
    for (int i = 0; i < selection->pointers.count; i++) {
        char *pointer = selection->pointers.items[i];
        if (!is_lost && !has_gone(editor, selection->draft, pointer))
            selection->pointers.items[kept++] = pointer;
        else free(pointer);
    }
    changed |= kept != selection->pointers.count;
    selection->pointers.count = kept;
    return changed;
}

void editor_update_selection(wu_editor *editor) {
    editor_shell *shell = editor->shell;
    if (shell->followed == wu_change_count(editor->workspace)) return;
    if (catch_up(editor, &editor->selection)) shell_note_selection(editor);
    for (int i = 0; i < shell->tabs.count; i++) catch_up(editor, &shell->tabs.items[i]->selection);
    shell->followed = wu_change_count(editor->workspace);
    if (!editor->selection.pointers.count && editor->tab && editor->selection.draft &&
        !editor->selection.draft->exists)
        editor->selection.draft = editor->tab->draft;
}

bool editor_is_selected(wu_editor *editor, const wu_draft *draft, const char *pointer) {
    editor_shell *shell = editor->shell;
    editor_update_selection(editor);
    if (draft != editor->selection.draft || !editor->selection.pointers.count) return false;
    if (!shell->selected) {
        shell->selected = json_object();
        for (int i = 0; i < editor->selection.pointers.count; i++)
            json_object_set_new(shell->selected, editor->selection.pointers.items[i], json_true());
    }
    return json_object_get(shell->selected, pointer) != NULL;
}

void editor_select(wu_editor *editor, wu_draft *draft, const char *pointer) {
    char *own = pointer && draft ? shell_copy_text(pointer) : NULL; // it may be the selection's
    editor_selection *selection = &editor->selection;
    editor_update_selection(editor);
    shell_free_selection(selection);
    selection->draft = draft ? draft : editor->tab ? editor->tab->draft : NULL;
    if (own) *WU_PUSH(&selection->pointers) = own;
    shell_note_selection(editor);
}

void editor_select_too(wu_editor *editor, wu_draft *draft, const char *pointer) {
    if (!pointer || editor_is_selected(editor, draft, pointer)) return;
    if (draft != editor->selection.draft || !editor->selection.pointers.count) {
        editor_select(editor, draft, pointer);
        return;
    }
    *WU_PUSH(&editor->selection.pointers) = shell_copy_text(pointer);
    json_object_set_new(editor->shell->selected, pointer, json_true());
    editor->selection.revision++;
}

void editor_deselect(wu_editor *editor, const char *pointer) {
    editor_selection *selection = &editor->selection;
    editor_update_selection(editor);
    for (int i = 0; i < selection->pointers.count; i++) {
        char **item = &selection->pointers.items[i];
        if (!wu_equal(*item, pointer)) continue;
        free(*item);
        memmove((void *)item, (void *)(item + 1),
                (size_t)(--selection->pointers.count - i) * sizeof *item);
        shell_note_selection(editor);
        return;
    }
}
