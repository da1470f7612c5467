// The pane of what can be placed: the kit's pieces, and prefabs and a few plain markers.
#include "editor/solid/inside.h"

#include <stdlib.h>

enum { TILE = 66, GAP = 6, PICTURES_A_FRAME = 6 };

void solid_empty_palette(wu_editor *editor, solid_tab *tab) {
    while (tab->swatches.count) {
        solid_swatch *swatch = &tab->swatches.items[--tab->swatches.count];
        free(swatch->name);
        json_decref(swatch->placement);
        editor_free_picture(editor, &swatch->picture);
    }
}

static void add(solid_tab *tab, const char *name, json_t *placement) {
    size_t size = strlen(name) + 1;
    *WU_PUSH(&tab->swatches) = (solid_swatch){memcpy(wu_alloc(size), name, size), placement,
                                              !json_object_get(placement, "piece")};
}

static void fill_palette(wu_editor *editor, solid_tab *tab) {
    const wu_diorama *diorama = tab->scene.diorama;
    solid_empty_palette(editor, tab);
    tab->swatch_kit = diorama->kit;
    for (int i = 0; i < diorama->kit->count; i++) {
        const char *name = diorama->kit->pieces[i].name;
        if (!wu_equal(name, diorama->piece)) add(tab, name, json_pack("{ss}", "piece", name));
    }
    add(tab, "light", json_pack("{s{s{s[iii]}}}", "components", "lamp", "offset", 0, 2, 0));
    add(tab, "trigger", json_pack("{s{s{s[iii]}}}", "components", "trigger", "size", 2, 2, 2));
    add(tab, "marker", json_pack("{ss}", "id", "marker_1"));
    add(tab, "stock hero", json_pack("{ss}", "prefab", "stock/3d/hero.prefab.json"));
    for (int i = 0; i < editor->files.count; i++) {
        const char *path = editor->files.items[i];
        if (!wu_ends_with(path, ".prefab.json") || !solid_is_prefab_in_3d(editor, path)) continue;
        json_t *placement = json_pack("{ss}", "prefab", path);
        add(tab, solid_name_of(&editor->frame, placement), placement);
    }
}

static void take_picture(wu_editor *editor, wu_diorama *diorama, solid_swatch *swatch) {
    wu_exhibit *exhibit = wu_read_exhibit(diorama, swatch->is_entity, swatch->placement);
    wu_point size = wu_to_point(wu_vec_subtract(exhibit->bounds.max, exhibit->bounds.min));
    wu_point way = wu_unit(wu_point_of(-0.55f, -0.5f, -1));
    float radius = wu_point_length(size) / 2;
    swatch->is_tried = true;
    swatch->is_blank = radius <= 0;
    wu_outlook outlook = solid_working_outlook();
    wu_point from_corner =
        wu_point_subtract(wu_point_times(size, 0.5f), wu_point_times(way, radius * 3.7f));
    wu_aim_eye(&outlook.eye, wu_vec_add(exhibit->bounds.min, wu_from_point(from_corner)), way, 30);
    outlook.eye.nearest = radius;
    outlook.eye.farthest = radius * 8;
    outlook.air.horizon = outlook.air.nadir = outlook.air.zenith;
    wu_draw_list list = {0};
    if (!swatch->is_blank) {
        wu_draw_begin(&list, 2 * TILE, 2 * TILE, gui_color(GUI_CANVAS));
        wu_begin_space(&list.space, &outlook, 1, 0);
        wu_draw_exhibit(exhibit, (wu_vec){0}, WU_UNCHANGED, &(wu_frame){&list, WU_ONE});
        wu_draw_finish(&list);
        editor_render(editor, &swatch->picture, &list);
    }
    wu_draw_list_free(&list);
    wu_free_exhibit(exhibit);
}

static void draw_caption(gui_box tile, const solid_swatch *swatch, bool is_chosen) {
    float scale = fmaxf(0.68f, fminf(0.8f, (tile.width - 4) / gui_text_size(swatch->name).x));
    if (swatch->is_blank) {
        const char *icon = wu_equal(swatch->name, "light")     ? "☀"
                           : wu_equal(swatch->name, "trigger") ? "□"
                                                               : "◆";
        wu_pair size = gui_text_size(icon);
        gui_draw_text((wu_pair){tile.x + (tile.width - size.x * 1.5f) / 2, tile.y + 10},
                      gui_color(GUI_ACCENT), 1.5f, icon);
    }
    gui_box strip = {tile.x + 1, tile.y + tile.height - 15, tile.width - 2, 14};
    float spare = fmaxf(strip.width - gui_text_size(swatch->name).x * scale, 2);
    gui_fill_box(strip, (wu_color){15, 17, 22, 170}, 0);
    gui_push_clip(strip);
    gui_draw_text((wu_pair){roundf(strip.x + spare / 2), strip.y},
                  gui_color(is_chosen ? GUI_ACCENT : GUI_TEXT), scale, swatch->name);
    gui_pop_clip();
}

static void draw_swatch(wu_editor *editor, solid_tab *tab, solid_swatch *swatch, float side,
                        int *pictures) {
    bool is_chosen = json_equal(swatch->placement, tab->brush.placement);
    if (gui_image_button(swatch->name, &swatch->picture, side, is_chosen))
        solid_take_brush(tab, is_chosen ? NULL : swatch->placement);
    if (!gui_is_in_sight()) return;
    gui_box tile = gui_last_box();
    const char *path = json_string_value(json_object_get(swatch->placement, "prefab"));
    gui_tip(path ? path : swatch->name);
    draw_caption(tile, swatch, is_chosen);
    if (swatch->is_tried) return;
    if ((*pictures)++ < PICTURES_A_FRAME) take_picture(editor, tab->scene.diorama, swatch);
    gui_wake_in(0);
}

void solid_draw_palette(wu_editor *editor, const editor_pane *pane) {
    solid_tab *tab = solid_catch_up(editor, solid_front(editor));
    if (tab->swatch_kit != tab->scene.diorama->kit && !gui_is_busy()) fill_palette(editor, tab);
    gui_next_width(-1);
    gui_text_field("##Search", tab->search, sizeof tab->search, "Search pieces and prefabs", 0);
    gui_tip("Shows those whose name or path has these words.");
    if (!gui_begin_region("Tiles", 0, 0, 0)) return;
    int pictures = 0, shown[2] = {0},
        columns = (int)fmaxf(1, gui_room().width / (TILE + GAP) + 0.3f);
    float side = fmaxf(16, floorf((gui_room().width + GAP) / (float)columns) - GAP);
    for (int i = 0; i < tab->swatches.count; i++) {
        solid_swatch *swatch = &tab->swatches.items[i];
        const char *path = json_string_value(json_object_get(swatch->placement, "prefab"));
        if (!editor_matches(path ? path : swatch->name, tab->search)) continue;
        if (shown[swatch->is_entity]++ % columns) gui_same_line();
        else if (swatch->is_entity && shown[1] == 1) gui_shaded_text(GUI_DIM, "Entities");
        if (path) gui_push_id(wu_path_folder(&editor->frame, path));
        draw_swatch(editor, tab, swatch, side, &pictures);
        if (path) gui_pop_id();
    }
    if (!shown[0] && !shown[1]) gui_shaded_text(GUI_DIM, "Nothing has such a name.");
    gui_end_region();
}
