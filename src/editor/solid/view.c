// The view of a 3D scene, a room, a kit's piece or a prefab, and the order of its frame.
#include "editor/solid/inside.h"

#include "editor/parts.h"

#include <stdlib.h>

typedef WU_ARRAY(const solid_addon *) addon_list;

static void free_addons(wu_editor *editor, void *state) {
    free((void *)((addon_list *)state)->items);
}

static const editor_part part = {"3D", sizeof(addon_list), .close = free_addons};

void solid_add_addon(wu_editor *editor, const solid_addon *addon) {
    addon_list *addons = editor_state(editor, &part);
    *WU_PUSH(addons) = addon;
}

solid_scene *solid_scene_in_front(wu_editor *editor) {
    bool is_ours = editor->tab && editor->tab->view == &solid_view;
    return is_ours ? &solid_catch_up(editor, solid_front(editor))->scene : NULL;
}

static bool place_to_screen(const editor_viewport *viewport, const double place[3], wu_pair *at) {
    return solid_to_screen(
        &((const solid_tab *)viewport->context)->scene.view,
        wu_vec_of(wu_from_double(place[0]), wu_from_double(place[1]), wu_from_double(place[2])),
        at);
}

static bool screen_to_place(const editor_viewport *viewport, wu_pair at, double place[3]) {
    const solid_scene *scene = &((const solid_tab *)viewport->context)->scene;
    wu_line_of_sight ray = solid_ray_at(&scene->view, at);
    float distance = wu_pick_in_diorama(scene->diorama, &scene->cutaway, &ray).distance;
    if (isinf(distance)) distance = wu_sight_to_plane(&ray, WU_Y, scene->view.ground);
    if (isinf(distance)) return false;
    wu_vec found = wu_along_sight(&ray, distance);
    for (int axis = 0; axis < WU_AXES; axis++) place[axis] = wu_to_double(found.axis[axis]);
    return true;
}

static void point(solid_tab *tab) {
    solid_scene *scene = &tab->scene;
    tab->hit = (wu_diorama_hit){{0, -1}, INFINITY};
    if (!scene->view.canvas.hovered && !scene->view.canvas.active && !gui_dragged("asset")) return;
    tab->hit = wu_pick_in_diorama(scene->diorama, &scene->cutaway, &scene->view.ray);
    wu_exhibit_number icon = solid_icon_under_mouse(tab);
    if (icon.index >= 0) tab->hit.exhibit = icon;
    tab->has_cursor = solid_on_ground(&scene->view, &tab->cursor);
}

static void draw_picture(wu_editor *editor, solid_tab *tab, const addon_list *addons) {
    solid_scene *scene = &tab->scene;
    solid_begin_picture(&scene->view, tab->switches[SOLID_OWN_LIGHT] ? &scene->diorama->air : NULL);
    wu_draw_diorama(scene->diorama, &scene->cutaway, &scene->view.frame);
    if (tab->brush.ghost)
        wu_draw_exhibit(tab->brush.ghost, wu_vec_of(WU_ONE / 200, WU_ONE / 100, WU_ONE / 200),
                        (wu_finish){WU_WHITE, {110, 190, 255, 80}}, &scene->view.frame);
    for (int i = 0; i < addons->count; i++)
        if (addons->items[i]->meshes) addons->items[i]->meshes(editor, scene);
    solid_show_picture(editor, &scene->view);
}

static void use_tools(wu_editor *editor, solid_tab *tab, const addon_list *addons) {
    solid_scene *scene = &tab->scene;
    solid_draw_overlays(editor, tab);
    scene->view.mouse_taken |=
        editor_offer_viewport(editor, &(editor_viewport){scene->view.canvas, scene->draft, true,
                                                         tab, place_to_screen, screen_to_place});
    for (int i = 0; i < addons->count; i++)
        if (addons->items[i]->overlay) addons->items[i]->overlay(editor, scene);
    // Those may have edited, and what was under the mouse may then be another.
    if (scene->diorama->changes != wu_change_count(editor->workspace)) tab->hit.exhibit.index = -1;
    solid_catch_up(editor, tab);
    if (scene->tool) return;
    if (tab->brush.placement) {
        solid_use_brush(editor, tab);
        return;
    }
    if (scene->diorama->sort == WU_OF_PIECE) solid_use_piece_handles(editor, tab);
    solid_use_selector(editor, solid_catch_up(editor, tab));
}

static wu_box box_to_frame(const solid_tab *tab) {
    const wu_diorama *diorama = tab->scene.diorama;
    wu_vec margin = wu_vec_of(WU_ONE, WU_ONE, WU_ONE);
    wu_box chosen = wu_bounds_of_exhibits(diorama, &tab->selected);
    if (tab->selected.count)
        return (wu_box){wu_vec_subtract(chosen.min, margin), wu_vec_add(chosen.max, margin)};
    const wu_kit_piece *piece = wu_shown_piece(diorama);
    wu_box whole = wu_diorama_bounds(diorama);
    if (!piece || piece->source->free) return whole;
    wu_vec half = wu_vec_of(piece->size.x / 2, 0, piece->size.z / 2);
    return wu_box_around(&whole,
                         &(wu_box){wu_vec_negate(half), wu_vec_of(half.x, piece->size.y, half.z)});
}

static void draw_tab(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = solid_catch_up(editor, shell_tab->state);
    solid_scene *scene = &tab->scene;
    const addon_list *addons = editor_state(editor, &part);
    if (!tab->was_drawn && scene->diorama->sort == WU_OF_PIECE) {
        editor_show_pane(editor, "Kit");
        if (!editor->selection.pointers.count) solid_select_piece(editor, tab);
    }
    tab->was_drawn = true;
    solid_draw_toolbar(editor, tab);
    for (int i = 0; i < addons->count; i++)
        if (addons->items[i]->toolbar) addons->items[i]->toolbar(editor, scene);
    solid_catch_up(editor, tab);
    if (scene->tool) solid_take_brush(tab, NULL);
    solid_begin_view(&scene->view, "3D");
    if (tab->wants_framing) solid_frame_box(&scene->view, box_to_frame(tab));
    tab->wants_framing = false;
    point(tab);
    solid_aim_brush(tab);
    int64_t changes = wu_change_count(editor->workspace);
    draw_picture(editor, tab, addons);
    use_tools(editor, tab, addons);
    solid_end_view(&scene->view);
    solid_take_drops(editor, tab);
    solid_context_menu(editor, tab);
    if (changes != wu_change_count(editor->workspace)) gui_wake_in(0);
    solid_remember(tab);
}

static void reveal(wu_editor *editor, editor_tab *shell_tab, const char *pointer) {
    solid_tab *tab = solid_catch_up(editor, shell_tab->state);
    const char *prefix = "/pieces/", *name = pointer + wu_min((int64_t)strlen(pointer), 8);
    if (tab->scene.diorama->sort == WU_OF_PIECE && !strncmp(pointer, prefix, strlen(prefix)))
        solid_show_piece(editor, tab, wu_arena_text(&editor->frame, name, strcspn(name, "/")));
    wu_exhibit_number number = wu_exhibit_at(tab->scene.diorama, pointer);
    editor_select(editor, shell_tab->draft,
                  number.index < 0
                      ? NULL
                      : wu_pointer_to_exhibit(&editor->frame, tab->scene.diorama, number));
    tab->wants_framing |= number.index >= 0;
    tab->reveals_row = true;
}

static bool is_of_kit(wu_editor *editor, const editor_pane *pane) {
    return solid_front(editor)->scene.diorama->sort == WU_OF_PIECE;
}

static bool has_lists(wu_editor *editor, const editor_pane *pane) {
    return solid_front(editor)->scene.diorama->sort != WU_OF_PREFAB;
}

static bool has_contents(wu_editor *editor, const editor_pane *pane) {
    return is_of_kit(editor, pane) ? solid_front(editor)->scene.diorama->exhibits[0].count > 0
                                   : has_lists(editor, pane);
}

static const editor_pane panes[] = {
    {"Kit", EDITOR_LEFT, "The kit's pieces.", solid_draw_kit, is_of_kit},
    {"Contents", EDITOR_LEFT, "The layers, and all that is placed.", solid_draw_contents,
     has_contents},
    {"Palette", EDITOR_LOWER_RIGHT, "Pieces and prefabs to place.", solid_draw_palette, has_lists},
    {0},
};

const editor_view solid_view = {
    .name = "3D",
    .suits = solid_suits,
    .size = sizeof(solid_tab),
    .open = solid_open_tab,
    .close = solid_close_tab,
    .draw = draw_tab,
    .commands = solid_commands,
    .panes = panes,
    .copy = solid_copy,
    .paste = solid_paste,
    .duplicate = solid_duplicate,
    .remove = solid_remove,
    .select_all = solid_select_all,
    .reveal = reveal,
    .follows_changes = true,
};

void editor_add_solid(wu_editor *editor) {
    editor_add_part(editor, &part);
    editor_add_view(editor, &solid_view);
}
