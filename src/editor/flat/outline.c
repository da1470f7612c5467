// The entities of any scene or room, as a list with a search field; and the mending of their ids.
#include "editor/parts.h"
#include "tools/workspace/ids.h"

typedef struct {
    char search[64];
    int anchor;       // the row from which Shift selects
    int64_t revision; // of the selection that was last scrolled to
} outline;

static const editor_part outline_part = {"outline", sizeof(outline)};

static bool has_entities(const wu_editor *editor) {
    const wu_draft *draft = editor->tab ? editor->tab->draft : NULL;
    return draft &&
           (wu_ends_with(draft->path, ".scene.json") || wu_ends_with(draft->path, ".room.json"));
}

static const char *text_in(const json_t *entity, const char *key) {
    return json_string_value(json_object_get(entity, key));
}

// Its prefab, or else its components.
static const char *sort_of(wu_arena *arena, const json_t *entity) {
    const char *path =
        json_is_string(entity) ? json_string_value(entity) : text_in(entity, "prefab");
    if (path) return wu_arena_text(arena, wu_path_name(path), strcspn(wu_path_name(path), "."));
    const char *names = NULL, *key;
    json_t *part;
    json_object_foreach (json_object_get(entity, "components"), key, part)
        names = names ? wu_arena_format(arena, "%s, %s", names, key) : key;
    return names ? names : "marker";
}

static const char *name_of(const json_t *entity) {
    return text_in(entity, "name") ? text_in(entity, "name") : text_in(entity, "id");
}

static bool is_found(wu_editor *editor, const json_t *entity, const char *search) {
    if (!*search) return true;
    const char *words = sort_of(&editor->frame, entity), *key;
    json_t *part;
    json_object_foreach (json_object_get(entity, "components"), key, part)
        words = wu_arena_format(&editor->frame, "%s %s", words, key);
    static const char *const keys[] = {"name", "id", "note"};
    for (int i = 0; i < WU_COUNT(keys); i++)
        if (text_in(entity, keys[i]))
            words = wu_arena_format(&editor->frame, "%s %s", words, text_in(entity, keys[i]));
    return editor_matches(words, search);
}

static const char *pointer_to(wu_editor *editor, int index) {
    return wu_pointer_to_item(&editor->frame, "/entities", index);
}

static void choose(wu_editor *editor, outline *state, const int *found, int count, int row) {
    editor_tab *tab = editor->tab;
    gui_mouse mouse = gui_mouse_now();
    const char *pointer = pointer_to(editor, found[row]);
    if (mouse.shift && state->anchor < count) {
        editor_select(editor, tab->draft, NULL);
        for (int i = (int)wu_min(row, state->anchor); i <= wu_max(row, state->anchor); i++)
            editor_select_too(editor, tab->draft, pointer_to(editor, found[i]));
    } else if (mouse.control && editor_is_selected(editor, tab->draft, pointer)) {
        editor_deselect(editor, pointer);
    } else if (mouse.control) {
        editor_select_too(editor, tab->draft, pointer);
    } else {
        editor_select(editor, tab->draft, pointer);
        if (tab->view->reveal) tab->view->reveal(editor, tab, pointer);
    }
    if (!mouse.shift) state->anchor = row;
    state->revision = editor->selection.revision;
}

static bool draw_row(wu_editor *editor, const json_t *entity, int index) {
    static const char *const commands[] = {"Cut", "Copy", "Duplicate", "Delete"};
    const char *name = name_of(entity), *sort = sort_of(&editor->frame, entity);
    const char *pointer = pointer_to(editor, index);
    bool is_selected = editor_is_selected(editor, editor->tab->draft, pointer);
    gui_push_number(index);
    bool clicked = gui_selectable(name ? name : sort, is_selected);
    gui_box box = gui_last_box();
    if (name)
        gui_draw_text((wu_pair){box.x + gui_text_size(name).x + 14,
                                box.y + (box.height - gui_text_size(name).y) / 2},
                      gui_color(GUI_DIM), 1, sort);
    gui_tip(text_in(entity, "note") ? text_in(entity, "note") : text_in(entity, "prefab"));
    clicked |= !is_selected && gui_was_clicked(GUI_RIGHT);
    if (gui_begin_context_menu("Entity")) {
        for (int i = 0; i < WU_COUNT(commands); i++) editor_menu_item(editor, commands[i]);
        gui_end_popup();
    }
    gui_pop_id();
    return clicked;
}

static void draw_rows(wu_editor *editor, outline *state, const int *found, int count) {
    const json_t *entities = json_object_get(editor->tab->draft->root, "entities");
    gui_rows rows = gui_begin_rows(count, 0);
    float height = 0;
    for (int row = rows.first; row < rows.end; row++) {
        if (draw_row(editor, json_array_get(entities, (size_t)found[row]), found[row]))
            choose(editor, state, found, count, row);
        height = gui_last_box().height;
    }
    gui_end_rows(rows);
    if (state->revision == editor->selection.revision) return;
    state->revision = editor->selection.revision;
    for (int row = 0; editor->selection.pointers.count == 1 && row < count; row++)
        if ((row <= rows.first || row >= rows.end - 2) &&
            editor_is_selected(editor, editor->tab->draft, pointer_to(editor, found[row])))
            gui_set_scroll((float)wu_max(row - 3, 0) * height);
}

static void draw_outline(wu_editor *editor, const editor_pane *pane) {
    outline *state = editor_state(editor, &outline_part);
    const json_t *entities = json_object_get(editor->tab->draft->root, "entities");
    gui_next_width(-1);
    gui_text_field("##Search", state->search, sizeof state->search, "Search entities", 0);
    bool is_entered = gui_was_let_go() && gui_pressed_anywhere("Enter");
    gui_tip("By name, id, prefab, component or note. Enter goes to the first.");
    int *found = WU_NEW(&editor->frame, int, json_array_size(entities) + 1), count = 0;
    for (int i = 0; i < (int)json_array_size(entities); i++)
        if (is_found(editor, json_array_get(entities, (size_t)i), state->search))
            found[count++] = i;
    gui_publish("outline rows", "%d", count);
    if (is_entered && count) choose(editor, state, found, count, 0);
    if (!count) {
        gui_shaded_text(GUI_DIM, state->search[0] ? "None matches." : "None is placed yet.");
    } else if (gui_begin_region("List", 0, 0, 0)) {
        draw_rows(editor, state, found, count);
        gui_end_region();
    }
}

static bool is_shown(wu_editor *editor, const editor_pane *pane) {
    // The 3D view lists its entities itself, with its pieces.
    return has_entities(editor) && !wu_equal(editor->tab->view->name, "3D");
}

static void mend_ids(wu_editor *editor, const editor_command *command) {
    int count = 0;
    for (int i = 0; i < editor->files.count; i++) {
        const char *path = editor->files.items[i];
        if (wu_ends_with(path, ".scene.json") || wu_ends_with(path, ".room.json"))
            count += wu_mend_ids(editor->workspace, wu_draft_of(editor->workspace, path));
    }
    if (count)
        editor_notice(editor, GUI_GOOD, "Fresh ids: %d. All others are as they were.", count);
    else editor_notice(editor, GUI_TEXT, "No ids clash.");
}

void editor_add_outline(wu_editor *editor) {
    static const editor_pane panes[] = {
        {"Outline", EDITOR_LEFT, "The entities that this file places.", draw_outline, is_shown},
        {0}};
    static const editor_command commands[] = {
        {"Mend clashing ids", "Edit", NULL,
         "In every scene and room, gives a fresh id to each entity whose id an earlier one has.",
         mend_ids, .starts_group = true},
        {0}};
    editor_add_part(editor, &outline_part);
    editor_add_panes(editor, panes);
    editor_add_commands(editor, commands);
}
