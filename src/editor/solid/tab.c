// A tab of the 3D view: which files it suits, and how it keeps up with drafts and projects.
#include "editor/solid/inside.h"

#include <stdlib.h>

enum { MOST_BASES = 32 };

static const char *const switch_names[SOLID_SWITCHES] = {
    "cut_ceilings", "cut_walls", "cut_storeys", "own_light", "boxes", "icons", "grid"};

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
    static const char *const signs[] = {
        "/components/model",     "/components/character",  "/components/lamp",
        "/components/billboard", "/components/grid_floor", "/components/solid",
        "/components/body",      "/components/trigger",    "/components/children"};
    if (inherited(editor, path, "/components/widget")) return false;
    for (int i = 0; i < (editor->project->registry.units == WU_IN_METRES ? WU_COUNT(signs) : 5);
         i++)
        if (inherited(editor, path, signs[i])) return true;
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(&editor->project->registry, WU_VOLUME_FAMILY, &i));)
        if (inherited(editor, path, wu_arena_format(&editor->frame, "/components/%s", entry->name)))
            return true;
    return false;
}

int solid_suits(wu_editor *editor, wu_draft *draft, const char *family) {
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
    view->grid_origin = wu_grid_origin(diorama);
    view->hides_grid = !tab->switches[SOLID_GRID];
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

void solid_open_tab(wu_editor *editor, editor_tab *shell_tab) {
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
    const wu_room_file *room = tab->scene.diorama->room;
    if (room && tab->wants_framing)
        tab->scene.view.ground =
            room->shape.count ? ((const wu_room_box *)room->shape.items)->box.min.y : 0;
    bool is_indoors = sort == WU_OF_ROOM || tab->scene.diorama->plan;
    const bool usual[SOLID_SWITCHES] = {
        is_indoors, sort == WU_OF_ROOM, false, false, sort == WU_OF_PREFAB, true, true};
    for (int i = 0; i < SOLID_SWITCHES; i++) {
        const json_t *kept = json_object_get(memory, switch_names[i]);
        tab->switches[i] = kept ? json_is_true(kept) : usual[i];
    }
}

void solid_remember(const solid_tab *tab) {
    solid_remember_view(&tab->scene.view, tab->memory);
    json_object_set_new(tab->memory, "step", json_real(wu_to_double(tab->step)));
    for (int i = 0; i < SOLID_SWITCHES; i++)
        json_object_set_new(tab->memory, switch_names[i], json_boolean(tab->switches[i]));
}

void solid_close_tab(wu_editor *editor, editor_tab *shell_tab) {
    solid_tab *tab = shell_tab->state;
    solid_take_brush(tab, NULL);
    solid_empty_palette(editor, tab);
    solid_close_view(editor, &tab->scene.view);
    wu_diorama_close(tab->scene.diorama);
    editor_release(tab->project);
    free(tab->selected.items);
    free(tab->swatches.items);
}
