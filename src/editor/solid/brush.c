// The tool that places: a ghost follows the mouse, a click puts it down, and a drag fills.
#include "editor/solid/inside.h"

#include <stdlib.h>

enum { MOST_CELLS = 64 }; // along each side of one fill

void solid_forget_ghost(solid_tab *tab) {
    wu_free_exhibit(tab->brush.ghost);
    wu_free_exhibit(tab->brush.plain);
    json_decref(tab->brush.shown);
    tab->brush.ghost = tab->brush.plain = NULL;
    tab->brush.shown = NULL;
}

static wu_exhibit *read_placement(const solid_tab *tab, json_t *placement) {
    wu_diorama *diorama = tab->scene.diorama;
    return wu_read_exhibit(diorama, wu_list_for_placement(diorama, placement), placement);
}

void solid_take_brush(solid_tab *tab, const json_t *placement) {
    solid_forget_ghost(tab);
    json_decref(tab->brush.placement);
    tab->brush.placement = json_deep_copy(placement);
    tab->brush.is_filling = false;
    if (tab->brush.mounting != WU_STANDS) tab->brush.degrees = 0; // that turn was a wall's
    tab->brush.mounting = WU_STANDS;
    if (!placement) return;
    tab->scene.tool = NULL;
    wu_exhibit *unturned = read_placement(tab, tab->brush.placement);
    tab->brush.mounting = wu_mounting_of(unturned);
    wu_free_exhibit(unturned);
}

// Its keys are in the order in which people write them.
static json_t *placed_at(const solid_tab *tab, wu_vec at, wu_vec to) {
    json_t *placement = json_deep_copy(tab->brush.placement);
    json_t *components = json_incref(json_object_get(placement, "components"));
    json_object_del(placement, "components");
    json_object_set_new(placement, "at", wu_json_of_place(at));
    if (!wu_vec_is_zero(wu_vec_subtract(to, at)))
        json_object_set_new(placement, "to", wu_json_of_place(to));
    if (tab->brush.degrees)
        json_object_set_new(placement, "turn", json_integer(tab->brush.degrees));
    if (components) json_object_set_new(placement, "components", components);
    return placement;
}

// Pieces of the grid go on the ground plane, and all else stands on what is under the mouse.
static bool find_place(const solid_tab *tab, const wu_exhibit *plain, wu_vec *place) {
    const solid_viewport *view = &tab->scene.view;
    wu_vec grid = tab->scene.diorama->kit->source.grid;
    bool stands = !plain->keeps_grid && !isinf(tab->hit.distance);
    if (stands) {
        wu_vec met = wu_along_sight(&view->ray, tab->hit.distance);
        wu_fixed storey = wu_snapped(met.y, grid.y / 2);
        *place = wu_vec_add(met, wu_from_point(wu_point_times(tab->hit.normal, 0.3f)));
        place->y = tab->hit.normal.y < 0.5f               ? view->ground
                   : wu_abs(storey - met.y) < WU_ONE / 12 ? storey
                                                          : wu_snapped(met.y, WU_ONE / 100);
    } else if (!solid_on_ground(view, place)) {
        return false;
    }
    *place = wu_place_for_exhibit(tab->scene.diorama, plain, *place, tab->step);
    return true;
}

// What is meant for a wall goes flat against the one under the mouse, and faces away from it.
static bool aim_at_wall(solid_tab *tab) {
    const solid_viewport *view = &tab->scene.view;
    const wu_exhibit *met = wu_numbered_exhibit(tab->scene.diorama, tab->hit.exhibit);
    if (tab->brush.mounting == WU_STANDS || isinf(tab->hit.distance) || (met && !met->keeps_grid))
        return false;
    wu_vec place = wu_along_sight(&view->ray, tab->hit.distance);
    if (!wu_place_on_wall(tab->hit.normal, tab->step, &place, &tab->brush.degrees)) return false;
    if (tab->brush.mounting == WU_LEANS) place.y = view->ground;
    tab->brush.anchor = place;
    return true;
}

// The last of a fill. A wall goes on only along its length.
static wu_vec find_end(const solid_tab *tab) {
    const wu_exhibit *plain = tab->brush.plain;
    wu_vec end = tab->brush.anchor, pointed;
    if (!plain->keeps_grid || !solid_on_ground(&tab->scene.view, &pointed)) return end;
    bool is_thin[WU_AXES];
    for (int axis = 0; axis < WU_AXES; axis++)
        is_thin[axis] = 3 * wu_box_side(&plain->bounds, axis) < wu_box_side(&plain->cells, axis);
    for (int axis = WU_X; axis <= WU_Z; axis += WU_Z) {
        wu_fixed size = wu_box_side(&plain->cells, axis);
        wu_fixed way = wu_snapped(pointed.axis[axis] - end.axis[axis], size);
        if (!is_thin[axis] || is_thin[WU_Z - axis])
            end.axis[axis] += wu_clamp(way, -MOST_CELLS * size, MOST_CELLS * size);
    }
    return end;
}

void solid_aim_brush(solid_tab *tab) {
    const solid_viewport *view = &tab->scene.view;
    if (!tab->brush.placement) return;
    if (!tab->brush.plain) {
        json_t *plain = placed_at(tab, (wu_vec){0}, (wu_vec){0});
        tab->brush.plain = read_placement(tab, plain);
        json_decref(plain);
    }
    if (!tab->brush.is_filling &&
        (!view->canvas.hovered || view->mouse_taken ||
         !(aim_at_wall(tab) || find_place(tab, tab->brush.plain, &tab->brush.anchor)))) {
        solid_forget_ghost(tab);
        return;
    }
    json_t *wanted = placed_at(tab, tab->brush.anchor,
                               tab->brush.is_filling ? find_end(tab) : tab->brush.anchor);
    if (!json_equal(wanted, tab->brush.shown)) {
        wu_free_exhibit(tab->brush.ghost);
        tab->brush.ghost = read_placement(tab, wanted);
    }
    json_decref(tab->brush.shown);
    tab->brush.shown = wanted;
}

static void put_down(wu_editor *editor, solid_tab *tab, json_t *placement) {
    wu_label_step(editor->workspace, wu_arena_format(&editor->frame, "Place %s",
                                                     solid_name_of(&editor->frame, placement)));
    solid_select(editor, tab, wu_lay_placement(tab->scene.diorama, placement));
}

void solid_use_brush(wu_editor *editor, solid_tab *tab) {
    const solid_viewport *view = &tab->scene.view;
    const gui_mouse *mouse = &view->canvas.mouse;
    const wu_exhibit *ghost = tab->brush.ghost;
    if (!ghost) return;
    wu_box base = ghost->cells;
    base.max.y = base.min.y;
    if (ghost->keeps_grid) solid_box(view, base, gui_color(GUI_ACCENT), 2);
    else solid_ring(view, ghost->at, 0.35f, WU_Y, gui_color(GUI_ACCENT));
    editor_status(editor, "Click to place %s at %s%s; R turns it, Escape puts it away",
                  solid_name_of(&editor->frame, tab->brush.placement),
                  wu_text_of_vec(ghost->at).text, ghost->keeps_grid ? ", or drag to fill" : "");
    if (mouse->pressed[GUI_LEFT] && !view->mouse_taken) tab->brush.is_filling = true;
    if (!tab->brush.is_filling || mouse->down[GUI_LEFT]) return;
    tab->brush.is_filling = false;
    json_t *placement = json_incref(tab->brush.shown);
    put_down(editor, tab, placement);
    json_decref(placement);
}

void solid_take_drops(wu_editor *editor, solid_tab *tab) {
    const char *path = gui_drop_target("asset");
    const wu_asset_kind *kind = path ? wu_kind_of(editor->project->catalogue, path) : NULL;
    if (!kind) return;
    json_t *placement = wu_equal(kind->family, "prefab") ? json_pack("{ss}", "prefab", path)
                        : wu_equal(kind->family, "model")
                            ? json_pack("{s{ss}}", "components", "model", path)
                            : NULL;
    wu_vec place;
    if (!placement) {
        editor_notice(editor, GUI_WARNING, "Only a prefab or a model can be placed here.");
    } else if (find_place(tab, &(wu_exhibit){0}, &place)) {
        wu_shift_placement(placement, place);
        put_down(editor, tab, placement);
    }
    json_decref(placement);
}
