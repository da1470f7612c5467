// What is drawn over the picture: icons, ranges, boxes and the outlines of the selection.
#include "editor/solid/inside.h"

enum { ICON_RADIUS = 9, MOST_OUTLINES = 300 };

static const wu_color selected = {255, 180, 70, 255}, lamp = {255, 225, 130, 255},
                      marker = {120, 215, 255, 255}, solid = {90, 255, 130, 190},
                      trigger = {215, 130, 255, 190};

const char *solid_name_of(wu_arena *arena, const json_t *placement) {
    static const char *const keys[] = {"piece", "name", "id", "prefab"};
    const char *name = json_string_value(placement);
    for (int i = 0; !name && i < WU_COUNT(keys); i++)
        name = json_string_value(json_object_get(placement, keys[i]));
    const json_t *model = wu_value_at(placement, "/components/model");
    if (!name)
        name = json_string_value(json_is_object(model) ? json_object_get(model, "model") : model);
    if (!name)
        name = json_object_iter_key(json_object_iter(json_object_get(placement, "components")));
    name = name ? wu_path_name(name) : "entity";
    return wu_arena_text(arena, name, strcspn(name, "."));
}

// What has no mesh has an icon, to be seen and picked by.
static bool icon_place(const solid_tab *tab, const wu_exhibit *exhibit, wu_pair *at) {
    const wu_standee *first = exhibit->standees.count ? exhibit->standees.items : NULL;
    const solid_scene *scene = &tab->scene;
    return !exhibit->props.count && !(first && first->effigy->parts.count) &&
           (tab->switches[SOLID_ICONS] || exhibit->is_broken) &&
           wu_is_on_show(scene->diorama, &scene->cutaway, exhibit) &&
           solid_to_screen(&scene->view, exhibit->at, at) && gui_is_in(scene->view.canvas.box, *at);
}

wu_exhibit_number solid_icon_under_mouse(const solid_tab *tab) {
    const wu_diorama *diorama = tab->scene.diorama;
    wu_pair mouse = tab->scene.view.canvas.mouse.at, at;
    wu_exhibit_number nearest = {0, -1};
    float least = ICON_RADIUS + 2;
    for (int list = 0; list < WU_BACKDROP_LIST; list++)
        for (int i = 0; i < diorama->exhibits[list].count; i++) {
            const wu_exhibit *exhibit = diorama->exhibits[list].items[i];
            if (!icon_place(tab, exhibit, &at) || !solid_can_select(tab, exhibit)) continue;
            float distance = hypotf(at.x - mouse.x, at.y - mouse.y);
            if (distance < least) nearest = (wu_exhibit_number){list, i};
            least = fminf(least, distance);
        }
    return nearest;
}

static void draw_icon(const wu_exhibit *exhibit, wu_pair at) {
    const wu_standee *first = exhibit->standees.count ? exhibit->standees.items : NULL;
    bool shines = exhibit->ornaments.count || (first && first->effigy->lights.count);
    wu_color color = exhibit->is_broken                    ? gui_color(GUI_ERROR)
                     : shines                              ? lamp
                     : first && first->effigy->boxes.count ? trigger
                                                           : marker;
    gui_fill_circle(at, ICON_RADIUS, (wu_color){15, 17, 22, 210});
    gui_draw_circle(at, ICON_RADIUS, exhibit->is_marked ? selected : color, 1.5f);
    if (exhibit->is_broken) {
        gui_draw_text((wu_pair){at.x - 3, at.y - 8}, color, 1, "!");
    } else if (shines) {
        gui_fill_circle(at, 2.5f, color);
        for (int i = 0; i < 8; i++) {
            wu_pair way = {cosf((float)i * 0.7854f), sinf((float)i * 0.7854f)};
            gui_draw_line((wu_pair){at.x - 0.5f + way.x * 4, at.y - 0.5f + way.y * 4},
                          (wu_pair){at.x - 0.5f + way.x * 7, at.y - 0.5f + way.y * 7}, color, 1);
        }
    } else {
        wu_pair corners[] = {
            {at.x, at.y - 5}, {at.x + 5, at.y}, {at.x, at.y + 5}, {at.x - 5, at.y}};
        gui_fill_convex(corners, 4, color);
    }
}

static void draw_range(const solid_viewport *view, wu_vec middle, float radius) {
    for (int axis = 0; axis < WU_AXES; axis++)
        solid_ring(view, middle, radius, axis,
                   (wu_color){lamp.r, lamp.g, lamp.b, axis == WU_Y ? 170 : 70});
}

static void draw_ranges(const solid_viewport *view, const wu_exhibit *exhibit) {
    wu_list ornaments = exhibit->ornaments, standees = exhibit->standees;
    if (ornaments.count + standees.count > 8) return;
    for (const wu_ornament *it = ornaments.items; ornaments.count--; it++)
        if (wu_equal(it->likeness->component->type.name, "lamp"))
            draw_range(view,
                       wu_vec_of(wu_box_middle(&it->reach, WU_X), wu_box_middle(&it->reach, WU_Y),
                                 wu_box_middle(&it->reach, WU_Z)),
                       (float)wu_to_double(wu_box_side(&it->reach, WU_X)) / 2);
    for (const wu_standee *it = standees.items; standees.count--; it++) {
        wu_list lights = it->effigy->lights;
        for (const wu_point_light *light = lights.items; lights.count--; light++)
            draw_range(view, wu_vec_add(it->at, wu_from_point(light->at)), light->range);
    }
}

void solid_draw_slope(const solid_viewport *view, const wu_piece *box) {
    wu_vec corners[4];
    for (int i = 0; wu_is_ramp(box) && i < 4; i++) {
        bool along = i == 1 || i == 2;
        corners[i] = i < 2 ? box->box.min : box->box.max;
        corners[i].axis[box->ramp_axis] =
            (along ? box->box.max : box->box.min).axis[box->ramp_axis];
        corners[i].y = box->box.max.y - box->sunk[along];
    }
    for (int i = 0; wu_is_ramp(box) && i < 4; i++)
        solid_line(view, corners[i], corners[(i + 1) % 4], solid_axis_color(SOLID_LEVEL), 1);
}

// `left` counts down the boxes that may still be drawn.
static void draw_boxes(const solid_viewport *view, const wu_exhibit *exhibit, bool of_pieces,
                       int *left) {
    wu_list boxes = exhibit->boxes, standees = exhibit->standees;
    for (const wu_piece *it = boxes.items; of_pieces && boxes.count-- && --*left > 0; it++) {
        solid_box(view, it->box, solid, 1);
        solid_draw_slope(view, it);
    }
    for (const wu_standee *it = standees.items; standees.count--; it++) {
        wu_list own = it->effigy->boxes;
        for (const wu_effigy_box *box = own.items; own.count-- && --*left > 0; box++)
            solid_box(view, wu_box_moved(box->box, it->at), box->is_trigger ? trigger : solid, 1);
    }
}

static void draw_selection(const solid_tab *tab) {
    const wu_diorama *diorama = tab->scene.diorama;
    const solid_viewport *view = &tab->scene.view;
    int left = MOST_OUTLINES;
    for (int i = 0; i < tab->selected.count && i < MOST_OUTLINES; i++) {
        const wu_exhibit *exhibit = wu_numbered_exhibit(diorama, tab->selected.items[i]);
        solid_box(view, exhibit->bounds, selected, 1.5f);
        draw_boxes(view, exhibit, false, &left);
        if (tab->selected.count <= 4) draw_ranges(view, exhibit);
    }
}

static void draw_banner(wu_editor *editor, const solid_scene *scene) {
    const char *text = scene->diorama->trouble[0]
                           ? wu_arena_format(&editor->frame, "Shown as it last loaded: %s",
                                             scene->diorama->trouble)
                       : scene->draft->read_only ? "This file cannot be edited."
                                                 : NULL;
    gui_box box = scene->view.canvas.box;
    if (!text) return;
    gui_fill_box((gui_box){box.x, box.y, box.width, 26}, (wu_color){15, 17, 22, 220}, 0);
    gui_draw_text((wu_pair){box.x + 8, box.y + 5}, gui_color(GUI_WARNING), 1, text);
}

// Tests find exhibits as "3D/pieces/0", and cells of the ground as "3D/cell 1,3".
static void name_places(wu_editor *editor, const solid_tab *tab) {
    const wu_diorama *diorama = tab->scene.diorama;
    const solid_viewport *view = &tab->scene.view;
    wu_pair at;
    for (int list = 0; list < WU_BACKDROP_LIST; list++)
        for (int i = 0; i < diorama->exhibits[list].count && i < 50; i++) {
            const wu_box *box = &diorama->exhibits[list].items[i]->bounds;
            if (solid_to_screen(view,
                                wu_vec_of(wu_box_middle(box, WU_X), wu_box_middle(box, WU_Y),
                                          wu_box_middle(box, WU_Z)),
                                &at))
                gui_name_place((gui_box){at.x - 1, at.y - 1, 2, 2}, "%s/%d",
                               list ? "entities" : "pieces", i);
        }
    for (int i = 0; i < 64; i++) {
        int x = i % 8 * 2 + 1, z = i / 8 * 2 + 1;
        if (solid_to_screen(view, wu_vec_of(wu_whole(x), view->ground, wu_whole(z)), &at))
            gui_name_place((gui_box){at.x - 1, at.y - 1, 2, 2}, "cell %d,%d", x, z);
    }
    gui_publish("placed", "%d %d", diorama->exhibits[0].count, diorama->exhibits[1].count);
    gui_publish("brush", "%s",
                tab->brush.placement ? solid_name_of(&editor->frame, tab->brush.placement)
                                     : "none");
}

void solid_draw_overlays(wu_editor *editor, solid_tab *tab) {
    const solid_scene *scene = &tab->scene;
    const wu_diorama *diorama = scene->diorama;
    int left = 10 * MOST_OUTLINES;
    for (int i = 0; i < diorama->neighbours.count; i++) {
        wu_box floor = diorama->neighbours.items[i];
        floor.max.y = floor.min.y;
        if (!diorama->layers.items[WU_BACKDROP_LAYER].hidden &&
            floor.min.y < diorama->room->bounds.max.y)
            solid_box(&scene->view, floor, (wu_color){170, 190, 220, 45}, 1);
    }
    for (int list = 0; list < WU_EXHIBIT_LISTS; list++)
        for (int i = 0; i < diorama->exhibits[list].count; i++) {
            const wu_exhibit *exhibit = diorama->exhibits[list].items[i];
            wu_pair at;
            if (tab->switches[SOLID_BOXES] && wu_is_on_show(diorama, &scene->cutaway, exhibit) &&
                wu_views_of(&scene->view.list.space,
                            &(wu_extent){wu_from_eye(&scene->view.list.space, exhibit->reach.min),
                                         wu_from_eye(&scene->view.list.space, exhibit->reach.max)},
                            WU_SEEN))
                draw_boxes(&scene->view, exhibit, true, &left);
            if (diorama->sort == WU_OF_PREFAB) draw_ranges(&scene->view, exhibit);
            if ((list != WU_BACKDROP_LIST || diorama->sort == WU_OF_PREFAB) &&
                icon_place(tab, exhibit, &at))
                draw_icon(exhibit, at);
        }
    draw_selection(tab);
    draw_banner(editor, scene);
    if (gui_is_watched()) name_places(editor, tab);
}
