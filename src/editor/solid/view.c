// The view of a 3D scene, a room, a kit's piece or a prefab: its life, and the order of a frame.
#include "editor/solid/inside.h"

#include "editor/parts.h"

#include <stdlib.h>

enum { MOST_BASES = 32 };

typedef WU_ARRAY(const solid_addon *) addon_list;

static const char *const switch_names[SOLID_SWITCHES] = {
    "cut_ceilings", "cut_walls", "cut_storeys", "own_light", "boxes", "icons", "grid"};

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

// The nearest value at a pointer, in a file or in those that it extends.
static const json_t *inherited(wu_editor *editor, const char *path, const char *pointer) {
    for (int i = 0; path && i < MOST_BASES; i++) {
        const json_t *root = wu_draft_of(editor->workspace, path)->root;
        if (wu_value_at(root, pointer)) return wu_value_at(root, pointer);
        path = json_string_value(json_object_get(root, "extends"));
    }
    return NULL;
}

bool solid_is_prefab_in_3d(wu_editor *editor, const char *path) {
    static const char *const signs[] = {"/components/model",   "/components/character",
                                        "/components/lamp",    "/components/billboard",
                                        "/components/solid",   "/components/body",
                                        "/components/trigger", "/components/children"};
    if (inherited(editor, path, "/components/widget")) return false;
    for (int i = 0; i < (editor->project->registry.units == WU_IN_METRES ? WU_COUNT(signs) : 4);
         i++)
        if (inherited(editor, path, signs[i])) return true;
    return false;
}

static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    if (!json_is_object(draft->root)) return 0;
    if (wu_ends_with(draft->path, ".room.json") || wu_ends_with(draft->path, ".kit.json"))
        return 10;
    if (wu_ends_with(draft->path, ".prefab.json"))
        return solid_is_prefab_in_3d(editor, draft->path) * 11;
    const char *up =
        json_string_value(inherited(editor, draft->path, "/components/environment/up"));
    return wu_ends_with(draft->path, ".scene.json") && wu_equal(up, "+y") ? 11 : 0;
}

static wu_diorama_sort sort_of(const char *path) {
    return wu_ends_with(path, ".room.json")     ? WU_OF_ROOM
           : wu_ends_with(path, ".kit.json")    ? WU_OF_PIECE
           : wu_ends_with(path, ".prefab.json") ? WU_OF_PREFAB
                                                : WU_OF_SCENE;
}

// Lays all out again with the newest project; but while that has errors, the last good one stays.
static void take_project(wu_editor *editor, solid_tab *tab, const char *piece) {
    wu_draft *draft = tab->scene.draft;
    wu_diorama *old = tab->scene.diorama;
    wu_diorama *fresh = wu_diorama_open(editor->workspace, draft, sort_of(draft->path), piece);
    wu_diorama_use(fresh, editor->project, editor->files);
    tab->wants_project = old && fresh->trouble[0] && old->exhibits[WU_BACKDROP_LIST].count &&
                         wu_equal(fresh->piece, old->piece);
    if (tab->wants_project) {
        memcpy(old->trouble, fresh->trouble, sizeof old->trouble);
        wu_diorama_close(fresh);
        return;
    }
    solid_forget_ghost(tab);
    wu_diorama_close(old);
    editor_release(tab->project);
    tab->project = editor_hold(editor->project);
    tab->scene.diorama = fresh;
    tab->selected.count = 0;
    tab->selected_changes = -1;
    tab->swatch_kit = NULL;
}

void solid_show_piece(wu_editor *editor, solid_tab *tab, const char *name) {
    json_object_set_new(tab->memory, "piece", json_string(name));
    editor_renew(editor);
    take_project(editor, tab, json_string_value(json_object_get(tab->memory, "piece")));
    tab->wants_framing = true;
    tab->box = 0;
}

static void follow_selection(wu_editor *editor, solid_tab *tab) {
    const wu_diorama *diorama = tab->scene.diorama;
    const editor_selection *selection = &editor->selection;
    editor_update_selection(editor);
    if (tab->selected_revision == selection->revision && tab->selected_changes == diorama->changes)
        return;
    tab->selected_revision = selection->revision;
    tab->selected_changes = diorama->changes;
    tab->selected.count = 0;
    for (int list = 0; list < WU_BACKDROP_LIST; list++)
        for (int i = 0; i < diorama->exhibits[list].count; i++)
            diorama->exhibits[list].items[i]->is_marked = false;
    for (int i = 0; selection->draft == diorama->draft && i < selection->pointers.count; i++) {
        wu_exhibit_number number = wu_exhibit_at(diorama, selection->pointers.items[i]);
        wu_exhibit *exhibit = wu_numbered_exhibit(diorama, number);
        if (!exhibit || exhibit->is_marked) continue;
        exhibit->is_marked = true;
        *WU_PUSH(&tab->selected) = number;
    }
}

static void apply_switches(solid_tab *tab) {
    solid_viewport *view = &tab->scene.view;
    wu_diorama *diorama = tab->scene.diorama;
    wu_vec grid = diorama->kit->source.grid;
    tab->scene.cutaway =
        (wu_cutaway){tab->switches[SOLID_CUT_CEILINGS], tab->switches[SOLID_CUT_WALLS],
                     tab->switches[SOLID_CUT_STOREYS], view->ground + grid.y - WU_ONE / 100};
    view->grid = tab->step ? wu_vec_of(tab->step, grid.y, tab->step) : grid;
    // The cells of a kit's piece need not lie on the world's grid, and are drawn in its place.
    view->hides_grid = !tab->switches[SOLID_GRID] || (diorama->sort == WU_OF_PIECE && !tab->step);
    for (int i = 0; i < diorama->layers.count; i++) {
        wu_diorama_layer *layer = &diorama->layers.items[i];
        layer->hidden = json_object_get(json_object_get(tab->memory, "hidden"), layer->name);
        layer->locked = json_object_get(json_object_get(tab->memory, "locked"), layer->name);
    }
}

// The diorama keeps up with its own draft, so a project that is new only for that is passed over.
solid_tab *solid_catch_up(wu_editor *editor, solid_tab *tab) {
    wu_diorama *diorama = tab->scene.diorama;
    int64_t changes = wu_change_count(editor->workspace);
    wu_diorama_follow(diorama);
    bool elsewhere = diorama->is_outdated;
    if (elsewhere) editor_renew(editor);
    diorama->is_outdated = false;
    bool is_new = tab->generation != editor->generation;
    if (elsewhere || (is_new && (tab->wants_project || tab->changes == changes)))
        take_project(editor, tab, diorama->piece);
    if (is_new || elsewhere) tab->changes = changes;
    tab->generation = editor->generation;
    apply_switches(tab);
    follow_selection(editor, tab);
    return tab;
}

static void open_tab(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = shell_tab->state;
    wu_diorama_sort sort = sort_of(shell_tab->draft->path);
    const json_t *memory = tab->memory = shell_tab->memory;
    tab->scene.draft = shell_tab->draft;
    tab->wants_framing = !solid_open_view(&tab->scene.view, memory);
    tab->step =
        wu_from_double(fmax(0, fmin(json_number_value(json_object_get(memory, "step")), 100)));
    const char *piece = json_string_value(json_object_get(memory, "piece"));
    if (!piece)
        piece = json_object_iter_key(
            json_object_iter((json_t *)inherited(editor, shell_tab->draft->path, "/pieces")));
    editor_renew(editor);
    take_project(editor, tab, piece);
    tab->generation = editor->generation;
    tab->changes = wu_change_count(editor->workspace);
    bool is_indoors = sort == WU_OF_ROOM || tab->scene.diorama->plan;
    const bool usual[SOLID_SWITCHES] = {
        is_indoors, sort == WU_OF_ROOM, false, false, sort == WU_OF_PREFAB, true, true};
    for (int i = 0; i < SOLID_SWITCHES; i++) {
        const json_t *kept = json_object_get(memory, switch_names[i]);
        tab->switches[i] = kept ? json_is_true(kept) : usual[i];
    }
}

static void remember(const solid_tab *tab) {
    solid_remember_view(&tab->scene.view, tab->memory);
    json_object_set_new(tab->memory, "step", json_real(wu_to_double(tab->step)));
    for (int i = 0; i < SOLID_SWITCHES; i++)
        json_object_set_new(tab->memory, switch_names[i], json_boolean(tab->switches[i]));
}

static void close_tab(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = shell_tab->state;
    solid_take_brush(tab, NULL);
    solid_empty_palette(editor, tab);
    solid_close_view(editor, &tab->scene.view);
    wu_diorama_close(tab->scene.diorama);
    editor_release(tab->project);
    free(tab->selected.items);
    free(tab->swatches.items);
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
                        (wu_finish){{255, 255, 255, 190}, {120, 200, 255, 70}}, &scene->view.frame);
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

static void draw_tab(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = solid_catch_up(editor, shell_tab->state);
    solid_scene *scene = &tab->scene;
    const addon_list *addons = editor_state(editor, &part);
    solid_draw_toolbar(editor, tab);
    for (int i = 0; i < addons->count; i++)
        if (addons->items[i]->toolbar) addons->items[i]->toolbar(editor, scene);
    solid_catch_up(editor, tab);
    if (scene->tool) solid_take_brush(tab, NULL);
    solid_begin_view(&scene->view, "3D");
    if (tab->wants_framing)
        solid_frame_box(&scene->view, tab->selected.count
                                          ? wu_bounds_of_exhibits(scene->diorama, &tab->selected)
                                          : wu_diorama_bounds(scene->diorama));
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
    remember(tab);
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

static const editor_pane panes[] = {
    {"Kit", EDITOR_LEFT, "The kit's pieces.", solid_draw_kit, is_of_kit},
    {"Contents", EDITOR_LEFT, "The layers, and all that is placed.", solid_draw_contents,
     has_lists},
    {"Palette", EDITOR_LOWER_RIGHT, "Pieces and prefabs to place.", solid_draw_palette, has_lists},
    {0},
};

const editor_view solid_view = {
    "3D",
    suits,
    sizeof(solid_tab),
    open_tab,
    close_tab,
    draw_tab,
    solid_commands,
    panes,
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
