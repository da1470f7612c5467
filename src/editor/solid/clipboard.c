// Copy, paste, duplicate, delete and select all. What is added lands on the grid, and never on top
// of what it was copied from.
#include "editor/solid/inside.h"

json_t *solid_copy(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = solid_catch_up(editor, shell_tab->state);
    return tab->selected.count ? wu_copy_exhibits(tab->scene.diorama, &tab->selected) : NULL;
}

typedef struct {
    wu_box box;
    wu_vec step;
} footing;

static footing footing_of(const solid_tab *tab, const json_t *placements) {
    wu_diorama *diorama = tab->scene.diorama;
    wu_fixed fine = tab->step ? tab->step : WU_ONE / 4;
    footing found = {WU_NO_BOUNDS, wu_vec_of(fine, fine, fine)};
    for (size_t i = 0; i < json_array_size(placements); i++) {
        json_t *placement = json_array_get(placements, i);
        wu_exhibit *exhibit =
            wu_read_exhibit(diorama, wu_list_for_placement(diorama, placement), placement);
        wu_box box = exhibit->keeps_grid ? exhibit->cells : exhibit->bounds;
        box.min.y = box.max.y = exhibit->at.y;
        found.box = wu_box_around(&found.box, &box);
        if (exhibit->keeps_grid && !json_object_get(placement, "free"))
            found.step = diorama->kit->source.grid;
        wu_free_exhibit(exhibit);
    }
    return found;
}

// Along the shorter side, so that rows of floor make a field; but a wall goes on along its length.
static wu_vec way_aside(const solid_tab *tab, const footing *footing) {
    wu_box shown = wu_bounds_of_exhibits(tab->scene.diorama, &tab->selected);
    int axis = wu_box_side(&footing->box, WU_X) > wu_box_side(&footing->box, WU_Z) ? WU_Z : WU_X;
    if (tab->selected.count && 3 * wu_box_side(&shown, axis) < wu_box_side(&footing->box, axis))
        axis = WU_Z - axis;
    wu_fixed step = footing->step.axis[axis],
             side = wu_max(wu_box_side(&footing->box, axis), WU_ONE / 2);
    wu_vec way = {0};
    way.axis[axis] = wu_snapped(side + step * 49 / 100, step);
    return way;
}

void solid_paste(wu_editor *editor, editor_tab *shell_tab, const json_t *copied) {
    solid_tab *tab = solid_catch_up(editor, shell_tab->state);
    const json_t *first = json_array_get(copied, 0);
    bool fits = false;
    const char *const keys[] = {"piece", "prefab", "components", "id", "name"};
    for (int i = 0; i < WU_COUNT(keys); i++) fits |= json_object_get(first, keys[i]) != NULL;
    if (!fits) {
        editor_notice(editor, GUI_WARNING, "Only pieces and entities can be pasted here.");
        return;
    }
    footing found = footing_of(tab, copied);
    const solid_viewport *view = &tab->scene.view;
    wu_vec place = tab->has_cursor ? tab->cursor : view->target, by = {0};
    for (int axis = WU_X; axis <= WU_Z; axis += WU_Z)
        by.axis[axis] =
            wu_snapped(place.axis[axis] - wu_box_middle(&found.box, axis), found.step.axis[axis]);
    wu_fixed storey = tab->scene.diorama->kit->source.grid.y / 2;
    by.y = view->ground - wu_divide_down(found.box.min.y, storey) * storey;
    if (wu_vec_is_zero(by) && tab->selected.count) by = way_aside(tab, &found);
    solid_select(editor, tab, wu_insert_placements(tab->scene.diorama, copied, by));
}

void solid_duplicate(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = shell_tab->state;
    json_t *copied = solid_copy(editor, shell_tab);
    if (json_array_size(copied)) {
        footing found = footing_of(tab, copied);
        solid_select(editor, tab,
                     wu_insert_placements(tab->scene.diorama, copied, way_aside(tab, &found)));
    }
    json_decref(copied);
}

void solid_remove(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = solid_catch_up(editor, shell_tab->state);
    editor_select(editor, shell_tab->draft, NULL);
    wu_remove_exhibits(tab->scene.diorama, &tab->selected);
    solid_catch_up(editor, tab);
}

void solid_select_all(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = solid_catch_up(editor, shell_tab->state);
    const wu_diorama *diorama = tab->scene.diorama;
    wu_exhibit_numbers numbers = {0};
    for (int list = 0; list < WU_BACKDROP_LIST; list++)
        for (int i = 0; i < diorama->exhibits[list].count; i++)
            if (solid_can_select(tab, diorama->exhibits[list].items[i]))
                *WU_PUSH(&numbers) = (wu_exhibit_number){list, i};
    solid_select(editor, tab, numbers);
}
