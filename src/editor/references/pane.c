// The pane of references: what one thing needs and what needs it, or all that nothing uses.
#include "editor/references/references.h"

#include "editor/assets/assets.h"
#include "editor/parts.h"
#include "tools/references/conventions.h"
#include "tools/references/questions.h"
#include "tools/references/usage.h"

#include <stdlib.h>

#define PANE "References"

typedef struct {
    const char *text, *aside;
    gui_shade shade;
    wu_place place;      // where a click leads
    const char *subject; // or what it shows in the pane
} row;

typedef struct {
    const char *title;
    WU_ARRAY(row) rows;
} column;

typedef struct {
    char typed[LONGEST_PATH]; // "" follows the tab in front
    bool shows_unused;
    // What the columns were made for.
    char subject[LONGEST_PATH];
    int64_t number;
    column columns[2];
    const char *remark;
    wu_arena arena;
} listing;

static void clear(wu_editor *editor, void *state) {
    listing *list = state;
    for (int i = 0; i < WU_COUNT(list->columns); i++) free(list->columns[i].rows.items);
    memset(list->columns, 0, sizeof list->columns);
    list->remark = NULL;
    wu_arena_free(&list->arena);
}

static const editor_part listing_part = {"references", sizeof(listing), .close = clear};

static const char *place_in_words(listing *list, wu_place place) {
    return place.line ? wu_arena_format(&list->arena, "%s:%d", place.path, place.line) : place.path;
}

static gui_shade shade_of(const wu_references *all, const wu_reference *reference) {
    if (!reference->sure || reference->sort == WU_TO_FOLDER) return GUI_DIM;
    return reference->sort == WU_TO_FILE && !wu_has_file(all->project.catalogue, reference->name)
               ? GUI_ERROR
               : GUI_TEXT;
}

// Each is listed once. A click opens it, or else shows where it is asked for.
static void add_need(listing *list, const wu_references *all, const wu_reference *reference) {
    column *needs = &list->columns[0];
    row need = {wu_target_in_words(&list->arena, reference), wu_remark_on(all, reference),
                shade_of(all, reference), reference->place};
    if (need.shade == GUI_TEXT) need.place = (wu_place){reference->name};
    int at = 0;
    while (at < needs->rows.count && strcmp(needs->rows.items[at].text, need.text) < 0) at++;
    if (at < needs->rows.count && wu_equal(needs->rows.items[at].text, need.text)) {
        if (need.shade == GUI_TEXT) needs->rows.items[at] = need;
        return;
    }
    *WU_PUSH(&needs->rows) = need;
    memmove(needs->rows.items + at + 1, needs->rows.items + at,
            sizeof need * (size_t)(needs->rows.count - 1 - at));
    needs->rows.items[at] = need;
}

static void list_subject(listing *list, wu_references *all) {
    wu_subject subject;
    wu_problems problems = {0};
    if (!wu_find_subject(all, list->subject, &subject, &problems)) {
        list->remark = wu_arena_format(&list->arena, "T%s", problems.items[0].message + 1);
        wu_problems_free(&problems);
        return;
    }
    bool is_asset = subject.sort <= WU_TO_FOLDER;
    const char *role = subject.sort == WU_TO_FILE ? wu_role_of_file(all, subject.name).what : NULL;
    if (role) list->remark = wu_arena_format(&list->arena, "It %s.", role);
    list->columns[0].title = is_asset ? "Needs" : NULL;
    list->columns[1].title = is_asset ? "Needed by" : "Used by";
    for (int i = 0; i < all->count; i++) {
        const wu_reference *reference = &all->items[i];
        if (wu_is_need_of(&subject, reference)) add_need(list, all, reference);
        if (wu_is_use_of(all, &subject, reference))
            *WU_PUSH(&list->columns[1].rows) =
                (row){place_in_words(list, reference->place), wu_remark_on(all, reference),
                      shade_of(all, reference), reference->place};
    }
}

static void list_unused(listing *list, wu_references *all) {
    static const char *const asides[] = {"", "by tests alone", "perhaps by "};
    wu_spares spares = wu_find_spares(all, 1);
    list->remark = "Lua may hide a use.";
    list->columns[0].title = "Unused";
    list->columns[1].title = "Not surely used";
    for (const wu_spare *spare = spares.items; spare && spare < spares.items + spares.count;
         spare++) {
        if (spare->is_stock) continue;
        const char *aside = wu_arena_format(
            &list->arena, "%s%s%s%s", spare->family ? spare->family : "",
            spare->family && spare->use ? ", " : "", asides[spare->use],
            spare->use == WU_PERHAPS_USED ? place_in_words(list, spare->by->place) : "");
        *WU_PUSH(&list->columns[spare->use != WU_UNUSED].rows) =
            (row){spare->name, aside, GUI_TEXT, {spare->name}, spare->family ? spare->name : NULL};
    }
}

static void follow(wu_editor *editor, listing *list, const row *chosen) {
    if (chosen->subject) {
        references_show(editor, chosen->subject);
        return;
    }
    // So that the list stays while the user goes through it.
    if (!list->shows_unused) memcpy(list->typed, list->subject, sizeof list->typed);
    editor_reveal_place(editor, chosen->place);
}

static void draw_column(wu_editor *editor, listing *list, const column *shown, float width) {
    if (!gui_begin_region(shown->title, width, 0, GUI_NO_SCROLL)) return;
    gui_push_font(GUI_BOLD_FONT);
    gui_text("%s", shown->title);
    gui_pop_font();
    gui_same_line();
    gui_shaded_text(GUI_DIM, "%d", shown->rows.count);
    if (gui_begin_region("rows", 0, 0, 0)) {
        gui_rows rows = gui_begin_rows(shown->rows.count, 0);
        for (int i = rows.first; i < rows.end; i++) {
            const row *each = &shown->rows.items[i];
            gui_box box = gui_room();
            if (gui_selectable(wu_arena_format(&editor->frame, "##row %d", i + 1), false))
                follow(editor, list, each);
            gui_draw_text((wu_pair){box.x, box.y}, gui_color(each->shade), 1, each->text);
            gui_draw_text((wu_pair){box.x + gui_text_size(each->text).x + 12, box.y},
                          gui_color(GUI_DIM), 1, each->aside);
        }
        gui_end_rows(rows);
        gui_end_region();
    }
    gui_end_region();
}

static void draw_tools(wu_editor *editor, listing *list, const char *in_front,
                       editor_references found) {
    gui_next_width(260);
    if (gui_text_field("##subject", list->typed, sizeof list->typed,
                       *in_front ? in_front : "A file, folder, block, field or flag", 0))
        list->shows_unused = false;
    gui_tip(
        "A file, a folder, a block, a field such as health.max, or a flag. Left empty, it follows the file in front.");
    const char *dropped = gui_drop_target("asset");
    if (dropped) snprintf(list->typed, sizeof list->typed, "%s", dropped);
    gui_same_line();
    bool follows = gui_tool("File in front", "follow", !list->shows_unused && !list->typed[0]);
    if (follows) list->typed[0] = 0;
    if (follows || dropped) list->shows_unused = false;
    gui_same_line();
    if (gui_tool("Unused", "unused", list->shows_unused)) references_show(editor, NULL);
    gui_tip(
        "The assets and blocks that nothing uses. A path that Lua makes of variables alone cannot be seen, so test before you delete.");
    gui_same_line();
    gui_align_to_controls();
    if (!found.is_fresh) gui_shaded_text(GUI_DIM, "Looking…");
    else if (found.all->problems.errors) gui_shaded_text(GUI_WARNING, "Errors may hide some.");
    else gui_shaded_text(GUI_DIM, "%s", list->remark && list->columns[1].title ? list->remark : "");
    if (list->remark && !list->columns[1].title) gui_wrapped_text(GUI_WARNING, "%s", list->remark);
}

static void draw_pane(wu_editor *editor, const editor_pane *pane) {
    listing *list = editor_state(editor, &listing_part);
    editor_references found = references_now(editor);
    const char *in_front = editor->tab && editor->tab->draft ? editor->tab->draft->path : "";
    const char *subject = list->shows_unused ? "*" : list->typed[0] ? list->typed : in_front;
    if (found.all && (found.number != list->number || !wu_equal(subject, list->subject))) {
        clear(editor, list);
        list->number = found.number;
        snprintf(list->subject, sizeof list->subject, "%s", subject);
        if (list->shows_unused) list_unused(list, found.all);
        else if (*subject) list_subject(list, found.all);
    }
    draw_tools(editor, list, list->shows_unused ? "" : in_front, found);
    if (found.is_fresh)
        gui_publish("references", "%s: %d, %d", list->subject, list->columns[0].rows.count,
                    list->columns[1].rows.count);
    if (list->columns[0].title) {
        draw_column(editor, list, &list->columns[0], gui_room().width * 0.45F);
        gui_same_line();
    }
    if (list->columns[1].title) draw_column(editor, list, &list->columns[1], 0);
}

void references_show(wu_editor *editor, const char *subject) {
    listing *list = editor_state(editor, &listing_part);
    list->shows_unused = !subject;
    snprintf(list->typed, sizeof list->typed, "%s", subject ? subject : "");
    editor_show_pane(editor, PANE);
}

const char *references_chosen_file(wu_editor *editor) {
    const asset_browser *browser = editor_state(editor, &assets_part);
    return browser->chosen[0]                  ? browser->chosen
           : editor->tab && editor->tab->draft ? editor->tab->draft->path
                                               : NULL;
}

static bool has_file(wu_editor *editor, const editor_command *command) {
    return references_chosen_file(editor) != NULL;
}

static void show(wu_editor *editor, const editor_command *command) {
    references_show(editor, command->enabled ? references_chosen_file(editor) : NULL);
}

void editor_add_references(wu_editor *editor) {
    static const editor_pane panes[] = {
        {PANE, EDITOR_BOTTOM,
         "What a file needs and what needs it, where a block is used, and what is unused.",
         draw_pane},
        {0}};
    static const editor_command commands[] = {
        {"Find references", "Assets",
         .help = "Lists what the chosen file needs, and what needs it.", .run = show,
         .enabled = has_file, .starts_group = true},
        {"List what is unused", "Assets", .help = "Lists the assets and blocks that nothing uses.",
         .run = show},
        {0}};
    editor_add_part(editor, &listing_part);
    editor_add_panes(editor, panes);
    editor_add_commands(editor, commands);
    references_add_search(editor);
    references_add_moving(editor);
}
