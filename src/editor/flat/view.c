// One frame of the view: the strip of options, the world, what lies over it, and the tool.
#include "editor/flat/flat.h"

#include "editor/parts.h"
#include "world/frame.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LOADS = 300, LEAST_FIRST_ZOOM = 1 };

static const char *const switch_keys[FLAT_SWITCHES] = {"grid", "boxes", "screen", "darkness"};

const wu_tileset *flat_tileset(const flat_view *view) {
    const wu_scene *scene = view->stage.scene;
    return scene && scene->tileset ? scene->tileset->data : NULL;
}

// A prefab is shown as the one entity of a scene.
static json_t *scene_of(const flat_view *view) {
    json_t *root = view->draft->root;
    if (!view->is_prefab || !json_is_object(root)) return json_incref(root);
    json_t *entity = json_copy(root);
    if (json_object_get(root, "extends"))
        json_object_set(entity, "prefab", json_object_get(root, "extends"));
    json_object_del(entity, "extends");
    json_object_del(entity, "format");
    return json_pack("{s{s{ss}}s[o]}", "components", "environment", "background", "#454a58",
                     "entities", entity);
}

void flat_catch_up(flat_view *view) {
    wu_editor *editor = view->editor;
    if (view->revision == view->draft->revision && view->generation == editor->generation) return;
    if (flat_count_loads(editor->project) > MOST_LOADS) editor_renew(editor);
    view->revision = view->draft->revision;
    view->generation = editor->generation;
    view->is_stale = !flat_set_stage(&view->stage, editor, scene_of(view));
    flat_apply_layers(view);
}

// Above 1 the world is drawn pixel for pixel and then enlarged, as the game does.
static void draw_world(flat_view *view) {
    gui_box box = view->canvas.box;
    wu_pair corner = flat_to_world(view, (wu_pair){box.x, box.y});
    float enlarged = fmaxf(view->zoom, 1);
    wu_rect area = {(int)floorf(corner.x), (int)floorf(corner.y),
                    (int)ceilf(box.width / enlarged) + 2, (int)ceilf(box.height / enlarged) + 2};
    flat_switch_system(&view->stage, "lights", view->shown[FLAT_DARKNESS]);
    flat_show_ghost(&view->stage, flat_prefab_in_hand(view), flat_snapped(view, view->cursor));
    wu_world_draw_zoomed(view->stage.world, area, view->zoom / enlarged, &view->list);
    wu_pair at = flat_to_screen(view, (wu_pair){(float)area.x, (float)area.y});
    editor_show_list(
        view->editor, &view->picture, &view->list,
        (gui_box){at.x, at.y, (float)area.width * enlarged, (float)area.height * enlarged});
}

static void draw_options(flat_view *view) {
    gui_space(0, 2);
    gui_indent(6);
    gui_align_to_controls();
    gui_shaded_text(GUI_DIM, "Snap");
    gui_same_line();
    gui_next_width(105);
    gui_choice("##Snap", &view->snapping, flat_snappings);
    gui_tip("The step by which things are placed and moved. Hold Ctrl for single pixels.");
    if (!view->is_prefab && view->tool <= FLAT_PICKER) flat_choose_layer(view);
    if (view->tool == FLAT_COLLIDER || view->tool == FLAT_GROUND) {
        gui_same_line();
        gui_next_width(130);
        gui_text_field("##Material", view->material, sizeof view->material, "Material", 0);
        gui_tip("What footsteps and rules are told that it is made of, such as ice.");
    }
    if (view->tool == FLAT_COLLIDER) {
        gui_same_line();
        gui_checkbox("One way", &view->one_way);
        gui_tip("Solid from above only.");
    }
    gui_same_line();
    gui_shaded_text(GUI_DIM, "%g%%    %.0f, %.0f", view->zoom * 100.0, floorf(view->cursor.x) + 0.0,
                    floorf(view->cursor.y) + 0.0);
    gui_indent(-6);
}

static bool to_screen(const editor_viewport *viewport, const double place[3], wu_pair *at) {
    *at = flat_to_screen(viewport->context, (wu_pair){(float)place[0], (float)place[1]});
    return true;
}

static bool to_world(const editor_viewport *viewport, wu_pair at, double place[3]) {
    wu_pair found = flat_to_world(viewport->context, at);
    place[0] = found.x, place[1] = found.y, place[2] = 0;
    return true;
}

static void use_tool(flat_view *view, bool has_mouse) {
    if (view->drag.sort && (gui_pressed("Escape") || view->is_stale)) {
        wu_problems problems = {0};
        wu_cancel_step(view->editor->workspace, &problems);
        editor_report(view->editor, &problems);
        wu_problems_free(&problems);
        view->drag.sort = FLAT_IDLE;
    }
    has_mouse = view->drag.sort || (has_mouse && view->canvas.hovered && !gui_held("Space"));
    if (view->is_stale) return;
    if (view->tool == FLAT_SELECT) {
        if (!flat_use_handles(view, has_mouse) && has_mouse) flat_use_select(view);
    } else if (has_mouse) {
        (view->tool <= FLAT_PICKER ? flat_use_tile_tool : flat_use_entity_tool)(view);
    }
    if (!view->canvas.mouse.down[view->drag.button]) view->drag.sort = FLAT_IDLE;
}

// A long level would be too small to work on, so it starts where the game does.
static void look_first(flat_view *view) {
    gui_box whole = flat_whole(view), screen = view->stage.screen;
    flat_look_at(view, whole);
    if (view->zoom > LEAST_FIRST_ZOOM) return;
    view->zoom = 2;
    wu_pair half = {view->canvas.box.width / 4 - 16, view->canvas.box.height / 4 - 16};
    if (whole.width > 2 * half.x)
        view->middle.x = fmaxf(whole.x + half.x,
                               fminf(screen.x + screen.width / 2, whole.x + whole.width - half.x));
    if (whole.height > 2 * half.y)
        view->middle.y = fmaxf(
            whole.y + half.y, fminf(screen.y + screen.height / 2, whole.y + whole.height - half.y));
}

static void publish(const flat_view *view) {
    wu_pair origin = flat_to_screen(view, (wu_pair){0});
    gui_publish("flat origin", "%g %g %g", origin.x, origin.y, view->zoom);
    gui_publish("flat entities", "%d", view->stage.thing_count);
    gui_publish("flat shows", "%s",
                view->is_stale           ? "old"
                : view->stage.is_partial ? "part"
                                         : "all");
}

static void draw_context_menu(flat_view *view) {
    static const char *const names[] = {"Cut",    "Copy",        "Paste",      "Duplicate",
                                        "Delete", "Open prefab", "Merge boxes"};
    const gui_mouse *mouse = &view->canvas.mouse;
    if (view->tool == FLAT_SELECT && mouse->released[GUI_RIGHT] && !mouse->dragging[GUI_RIGHT])
        gui_open_popup("Scene menu");
    if (!gui_begin_popup("Scene menu")) return;
    for (int i = 0; i < WU_COUNT(names); i++) editor_menu_item(view->editor, names[i]);
    gui_end_popup();
}

static void draw(wu_editor *editor, editor_tab *tab) {
    flat_view *view = tab->state;
    flat_catch_up(view);
    if (!view->stage.world) {
        gui_wrapped_text(GUI_WARNING, "This cannot be shown until %s is mended; see Problems.",
                         editor->project->settings ? view->draft->path : WU_SETTINGS_FILE);
        return;
    }
    draw_options(view);
    view->canvas = gui_begin_canvas("World", 0, 0);
    if (view->zoom == 0) look_first(view);
    flat_steer(view);
    flat_update_swatches(view);
    draw_world(view);
    flat_draw_overlays(view);
    editor_viewport viewport = {view->canvas, view->draft, false, view, to_screen, to_world};
    use_tool(view, !editor_offer_viewport(editor, &viewport));
    publish(view);
    gui_end_canvas();
    const char *dropped = gui_drop_target("asset");
    if (dropped) {
        view->cursor = flat_to_world(view, gui_mouse_now().at);
        flat_place_prefab(view, dropped);
    }
    draw_context_menu(view);
    if (view->revision != view->draft->revision) gui_wake_in(0);
}

static void open_view(wu_editor *editor, editor_tab *tab) {
    flat_view *view = tab->state;
    const json_t *camera = json_object_get(tab->memory, "camera");
    *view = (flat_view){editor, tab->draft, tab->memory, .revision = -1, .layer = -1};
    view->is_prefab = wu_ends_with(tab->draft->path, ".prefab.json");
    view->snapping = view->is_prefab ? 3 : 1;
    view->middle = wu_pair_of(camera);
    view->zoom = (float)json_number_value(json_array_get(camera, 2));
    if (!(view->zoom >= 0.125f && view->zoom <= 16)) view->zoom = 0;
    for (int i = 0; i < FLAT_SWITCHES; i++)
        view->shown[i] = !json_is_false(json_object_get(tab->memory, switch_keys[i]));
}

static void close_view(wu_editor *editor, editor_tab *tab) {
    flat_view *view = tab->state;
    json_object_set_new(tab->memory, "camera",
                        json_pack("[fff]", view->middle.x, view->middle.y, view->zoom));
    for (int i = 0; i < FLAT_SWITCHES; i++)
        json_object_set_new(tab->memory, switch_keys[i], json_boolean(view->shown[i]));
    flat_clear_stage(&view->stage);
    flat_free_swatches(view);
    editor_free_picture(editor, &view->picture);
    wu_draw_list_free(&view->list);
    free(view->brush.cells.items);
}

static void reveal(wu_editor *editor, editor_tab *tab, const char *pointer) {
    static const char list[] = "/entities/";
    flat_view *view = tab->state;
    flat_catch_up(view);
    if (strncmp(pointer, list, strlen(list)) != 0) return;
    long index = strtol(pointer + strlen(list), NULL, 10);
    editor_select(editor, view->draft, wu_pointer_to_item(&editor->frame, "/entities", (int)index));
    gui_box box = flat_selection_bounds(view);
    if (box.width <= 0) return;
    wu_pair middle = {box.x + box.width / 2, box.y + box.height / 2};
    if (view->zoom == 0) view->zoom = 2;
    if (!gui_is_in(view->canvas.box, flat_to_screen(view, middle))) view->middle = middle;
}

static bool is_3d(wu_editor *editor, const json_t *root) {
    for (int i = 0; root && i < 64; i++) {
        const char *up = json_string_value(wu_value_at(root, "/components/environment/up"));
        const char *base = json_string_value(json_object_get(root, "extends"));
        if (up) return up[0] != '-';
        root = base ? wu_draft_of(editor->workspace, base)->root : NULL;
    }
    return false;
}

static int suits(wu_editor *editor, wu_draft *draft, const char *family) {
    if (!json_is_object(draft->root)) return 0;
    if (wu_equal(family, "scene")) return is_3d(editor, draft->root) ? 0 : 10;
    if (!wu_equal(family, "prefab") || editor->project->registry.units == WU_IN_METRES) return 0;
    return wu_value_at(draft->root, "/components/widget") ? 2 : 9;
}

flat_view *flat_view_in_front(const wu_editor *editor) {
    return editor->tab && editor->tab->view->draw == draw ? flat_view_of(editor) : NULL;
}

static bool is_of_scene(wu_editor *editor, const editor_pane *pane) {
    return !flat_view_of(editor)->is_prefab;
}

void editor_add_flat_view(wu_editor *editor) {
    static const editor_pane panes[] = {
        {"Layers", EDITOR_LEFT, "The scene's layers, front first.", flat_draw_layers, is_of_scene},
        {"Tiles", EDITOR_LOWER_RIGHT, "What to paint with.", flat_draw_tiles, is_of_scene},
        {"Prefabs", EDITOR_LOWER_RIGHT, "What to place.", flat_draw_prefabs, is_of_scene},
        {0},
    };
    static const editor_view view = {
        "2D scene",
        suits,
        sizeof(flat_view),
        open_view,
        close_view,
        draw,
        flat_commands,
        panes,
        .copy = flat_copy,
        .paste = flat_paste,
        .duplicate = flat_duplicate,
        .remove = flat_remove,
        .select_all = flat_select_all,
        .reveal = reveal,
        .follows_changes = true,
    };
    editor_add_view(editor, &view);
}
