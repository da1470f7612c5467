// The tools that add entities: a prefab at a click, or a box from two corners.
#include "editor/flat/flat.h"

static bool is_prefab(const char *path) {
    return path && wu_ends_with(path, ".prefab.json");
}

const wu_prefab *flat_prefab_in_hand(flat_view *view) {
    const char *path = gui_dragged("asset");
    wu_pair mouse = gui_mouse_now().at;
    if (path && gui_is_in(view->canvas.box, mouse)) view->cursor = flat_to_world(view, mouse);
    else path = view->tool == FLAT_PLACE && view->canvas.hovered ? view->prefab : NULL;
    if (!is_prefab(path) || view->is_prefab) return NULL;
    wu_problems unheard = {0};
    const wu_asset *asset =
        wu_load(view->stage.project->catalogue, path, "prefab", (wu_place){path}, &unheard);
    wu_problems_free(&unheard);
    return asset ? asset->data : NULL;
}

// It takes over `entity`, and gives its index or -1.
static int add(flat_view *view, json_t *entity, const char *label) {
    wu_editor *editor = view->editor;
    wu_label_step(editor->workspace, label);
    int index = wu_add_placed(editor->workspace, &editor->project->registry, view->draft,
                              json_pack("[o*]", entity));
    flat_select_from(view, index);
    return index;
}

// A picture that is dropped becomes a sprite.
void flat_place_prefab(flat_view *view, const char *path) {
    const wu_asset_kind *kind = wu_kind_of(view->editor->project->catalogue, path);
    const char *family = kind && !view->is_prefab ? kind->family : "";
    wu_pair at = flat_snapped(view, view->cursor);
    if (wu_equal(family, "prefab")) {
        add(view, json_pack("{ssso}", "prefab", path, "at", wu_place_json(at.x, at.y)), "Place");
    } else if (wu_equal(family, "sheet")) {
        add(view,
            json_pack("{sos{s{ss}}}", "at", wu_place_json(at.x, at.y), "components", "sprite",
                      "sheet", path),
            "Place");
    } else if (wu_equal(family, "tileset") && !json_object_get(view->draft->root, "map")) {
        wu_edit_set(view->editor->workspace, view->draft, "/tileset", json_string(path));
    } else {
        editor_notice(view->editor, GUI_WARNING, "A scene takes prefabs, pictures and a tileset.");
    }
}

// The sheet and clip of the brush's first tile; NULL if it has no one picture.
static json_t *picture_in_hand(const flat_view *view) {
    const wu_tileset *tileset = flat_tileset(view);
    int symbol = flat_symbol_of(tileset, wu_cell_in(&view->brush.cells, 0, 0));
    if (symbol < 0) return NULL;
    json_t *root = wu_draft_of(view->editor->workspace, view->stage.tileset_path)->root;
    json_t *tile = json_object_get(json_object_get(root, "tiles"),
                                   ((const wu_entry *)tileset->symbols.items)[symbol].key);
    json_t *clip = json_is_string(tile) ? tile : json_object_get(tile, "clip");
    if (!clip) clip = wu_value_at(tile, "/tiling/pieces/all");
    const char *sheet = json_string_value(json_object_get(tile, "sheet"));
    if (!sheet) sheet = json_string_value(json_object_get(root, "sheet"));
    return json_pack("{ssss}", "sheet", sheet, "clip", json_string_value(clip));
}

// NULL, after saying why, if the tool lacks something.
static json_t *part_in_hand(const flat_view *view) {
    json_t *part = view->tool == FLAT_REPEAT ? picture_in_hand(view) : json_object();
    if (!part) editor_status(view->editor, "Choose a tile with one picture under Tiles first.");
    if (view->tool == FLAT_GROUND && !view->material[0]) {
        editor_status(view->editor, "Type a material above the view first.");
        json_decref(part);
        return NULL;
    }
    return part;
}

static void add_box(flat_view *view, json_t *part, gui_box box) {
    static const char *const components[] = {
        [FLAT_COLLIDER] = "solid", "ground_material", "repeating_sprite"};
    json_object_set_new(part, "size", wu_place_json(box.width, box.height));
    if (view->tool == FLAT_COLLIDER && view->one_way)
        json_object_set_new(part, "one_way", json_true());
    if (view->tool != FLAT_REPEAT && view->material[0])
        json_object_set_new(part, "material", json_string(view->material));
    int index =
        add(view,
            json_pack("{sos{sO}}", "at", wu_place_json(box.x + box.width / 2, box.y + box.height),
                      "components", components[view->tool], part),
            "Draw a box");
    if (index < 0 || view->tool == FLAT_REPEAT) return;
    index = wu_merge_placed(view->editor->workspace, view->draft, index);
    editor_update_selection(view->editor);
    editor_select(view->editor, view->draft,
                  wu_pointer_to_item(&view->editor->frame, "/entities", index));
}

static void draw_box(flat_view *view, wu_pair at) {
    const gui_mouse *mouse = &view->canvas.mouse;
    json_t *part = part_in_hand(view);
    if (!part) return;
    if (mouse->pressed[GUI_LEFT]) view->drag = (flat_drag){FLAT_DRAWING, .from = at};
    if (view->drag.sort) {
        gui_box box = flat_between(view->drag.from, at);
        gui_fill_box(flat_on_screen(view, box), flat_faint(gui_color(GUI_ACCENT), 70), 0);
        gui_draw_box(flat_on_screen(view, box), gui_color(GUI_ACCENT), 0, 1);
        editor_status(view->editor, "%g × %g", box.width, box.height);
        if (mouse->released[GUI_LEFT] && box.width > 0 && box.height > 0) add_box(view, part, box);
    } else {
        editor_status(view->editor, "Drag from one corner to the other.");
    }
    json_decref(part);
}

void flat_use_entity_tool(flat_view *view) {
    wu_pair at = flat_snapped(view, view->cursor);
    gui_fill_circle(flat_to_screen(view, at), 4, (wu_color){0, 0, 0, 160});
    gui_fill_circle(flat_to_screen(view, at), 2.5f, WU_WHITE);
    if (view->tool != FLAT_PLACE) {
        draw_box(view, at);
    } else if (!view->prefab[0]) {
        editor_status(view->editor, "Choose one under Prefabs first.");
    } else {
        editor_status(view->editor, "Click to place %s at %g, %g.", view->prefab, at.x + 0.0,
                      at.y + 0.0);
        if (view->canvas.mouse.pressed[GUI_LEFT]) flat_place_prefab(view, view->prefab);
    }
}
