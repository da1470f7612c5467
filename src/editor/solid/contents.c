// The pane of layers, and of all that is placed.
#include "editor/solid/inside.h"

// Hiding and locking are kept with the tab, and are no part of the file.
static bool layer_switch(solid_tab *tab, const char *which, const char *name,
                         const char *icons[2]) {
    json_t *set = json_object_get(tab->memory, which);
    if (!json_is_object(set)) json_object_set_new(tab->memory, which, set = json_object());
    bool on = json_object_get(set, name);
    if (!gui_tool(icons[on], which, on)) return false;
    if (on) json_object_del(set, name);
    else json_object_set_new(set, name, json_true());
    gui_wake_in(0);
    return true;
}

static void select_layer(wu_editor *editor, solid_tab *tab, int layer) {
    const wu_diorama *diorama = tab->scene.diorama;
    wu_exhibit_numbers numbers = {0};
    for (int list = 0; list < WU_BACKDROP_LIST; list++)
        for (int i = 0; i < diorama->exhibits[list].count; i++)
            if (diorama->exhibits[list].items[i]->layer == layer)
                *WU_PUSH(&numbers) = (wu_exhibit_number){list, i};
    solid_select(editor, tab, numbers);
}

// What is hidden or locked must not be moved or deleted unawares.
static void let_go(wu_editor *editor, solid_tab *tab) {
    wu_exhibit_numbers kept = {0};
    solid_catch_up(editor, tab);
    for (int i = 0; i < tab->selected.count; i++)
        if (solid_can_select(tab, wu_numbered_exhibit(tab->scene.diorama, tab->selected.items[i])))
            *WU_PUSH(&kept) = tab->selected.items[i];
    solid_select(editor, tab, kept);
}

static void draw_layers(wu_editor *editor, solid_tab *tab) {
    int chosen = -1;
    bool switched = false;
    for (int i = 0; i < tab->scene.diorama->layers.count; i++) {
        const wu_diorama_layer *layer = &tab->scene.diorama->layers.items[i];
        if (!layer->count) continue;
        gui_push_id(layer->name);
        switched |= layer_switch(tab, "hidden", layer->name, (const char *[]){"◉", "○"});
        gui_tip("Hides this layer in the editor, or shows it again.");
        gui_same_line();
        gui_begin_disabled(i == WU_BACKDROP_LAYER);
        switched |= layer_switch(tab, "locked", layer->name, (const char *[]){"✎", "⊘"});
        gui_tip("Locks this layer against the mouse, or frees it again.");
        gui_same_line();
        gui_align_to_controls();
        if (gui_selectable(i == WU_BACKDROP_LAYER ? layer->name
                                                  : wu_arena_format(&editor->frame, "%s (%d)",
                                                                    layer->name, layer->count),
                           false))
            chosen = i;
        gui_tip("Selects all that is in it.");
        gui_end_disabled();
        gui_pop_id();
    }
    if (switched) let_go(editor, tab);
    if (chosen >= 0) select_layer(editor, tab, chosen);
}

static void draw_row(wu_editor *editor, solid_tab *tab, wu_exhibit_number number) {
    const wu_diorama *diorama = tab->scene.diorama;
    const wu_exhibit *exhibit = wu_numbered_exhibit(diorama, number);
    const json_t *json = wu_json_of_exhibit(diorama, number);
    const char *pointer = wu_pointer_to_exhibit(&editor->frame, diorama, number);
    const char *name = solid_name_of(&editor->frame, json);
    int copies = exhibit->props.count + exhibit->standees.count;
    if (json_object_get(json, "to") || json_object_get(json, "repeat"))
        name = wu_arena_format(&editor->frame, "%s × %d", name, copies);
    gui_push_text_color(gui_color(exhibit->is_broken               ? GUI_ERROR
                                  : solid_can_select(tab, exhibit) ? GUI_TEXT
                                                                   : GUI_DIM));
    bool clicked = gui_selectable(wu_arena_format(&editor->frame, "%s %s##%d.%d",
                                                  json_object_get(json, "piece") ? "▪" : "◆", name,
                                                  number.list, number.index),
                                  exhibit->is_marked);
    gui_pop_text_color();
    tab->wants_framing |= gui_was_double_clicked();
    if (gui_is_hovered())
        gui_tip(wu_arena_format(&editor->frame, "At %s. A double click brings it into view.",
                                wu_text_of_vec(exhibit->at).text));
    gui_mouse mouse = gui_mouse_now();
    if (!clicked) return;
    if (!mouse.control && !mouse.shift) editor_select(editor, diorama->draft, pointer);
    else if (exhibit->is_marked) editor_deselect(editor, pointer);
    else editor_select_too(editor, diorama->draft, pointer);
}

// Entities come first.
static void draw_rows(wu_editor *editor, solid_tab *tab) {
    const wu_diorama *diorama = tab->scene.diorama;
    wu_exhibit_number *found = WU_NEW(&editor->frame, wu_exhibit_number,
                                      diorama->exhibits[0].count + diorama->exhibits[1].count + 1);
    int count = 0, marked = -1;
    for (int list = WU_ENTITY_LIST; list >= 0; list--)
        for (int i = 0; i < diorama->exhibits[list].count; i++) {
            wu_exhibit_number number = {list, i};
            if (tab->filter[0] &&
                !editor_matches(solid_name_of(&editor->frame, wu_json_of_exhibit(diorama, number)),
                                tab->filter))
                continue;
            if (tab->reveals_row && diorama->exhibits[list].items[i]->is_marked) marked = count;
            found[count++] = number;
        }
    float top = gui_room().y + gui_scroll();
    gui_rows rows = gui_begin_rows(count, 0);
    for (int i = rows.first; i < rows.end; i++) draw_row(editor, tab, found[i]);
    gui_end_rows(rows);
    float height = gui_room().y + gui_scroll() - top;
    if (marked >= 0 && (marked <= rows.first || marked >= rows.end - 1))
        gui_set_scroll(height * (float)wu_max(marked - 2, 0) / (float)count);
    tab->reveals_row = false;
    if (!count && !tab->filter[0])
        gui_wrapped_text(GUI_DIM,
                         "Nothing is placed yet. Choose a piece in the palette, and click.");
}

void solid_draw_contents(wu_editor *editor, const editor_pane *pane) {
    solid_tab *tab = solid_catch_up(editor, solid_front(editor));
    draw_layers(editor, tab);
    gui_next_width(-1);
    gui_text_field("##Search", tab->filter, sizeof tab->filter, "Search what is placed", 0);
    gui_tip("Lists those whose name has these words.");
    if (!gui_begin_region("Rows", 0, 0, 0)) return;
    draw_rows(editor, tab);
    gui_end_region();
}
