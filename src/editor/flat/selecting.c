// The tool that picks entities, selects them by a box, and moves them.
#include "editor/flat/flat.h"

#include <math.h>

enum { REACH = 5 }; // in points

const char *flat_pointer_of(const flat_view *view, const flat_thing *thing) {
    if (view->is_prefab) return "";
    if (thing->index < 0) return NULL;
    return wu_pointer_to_item(&view->editor->frame, "/entities", thing->index);
}

bool flat_is_selected(const flat_view *view, const flat_thing *thing) {
    const char *pointer = view->is_prefab ? NULL : flat_pointer_of(view, thing);
    return pointer && editor_is_selected(view->editor, view->draft, pointer);
}

static gui_box widened(gui_box box, float by) {
    return (gui_box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static bool is_hit(const flat_view *view, const flat_thing *thing, wu_pair place, bool inside) {
    float reach = REACH / view->zoom;
    gui_box box = thing->bounds;
    if (thing->picture.width > 0) return gui_is_in(box, place);
    if (hypotf(place.x - thing->at.x, place.y - thing->at.y) <= 1.5f * reach) return true;
    inside = inside || flat_is_selected(view, thing) ||
             fminf(box.width, box.height) <= 2 * flat_cell_size(view).x;
    return gui_is_in(widened(box, reach), place) &&
           (inside || !gui_is_in(widened(box, -reach), place));
}

// The smallest wins, so that nothing is out of reach behind something large.
const flat_thing *flat_thing_at(const flat_view *view, wu_pair place, bool inside) {
    const flat_thing *best = NULL;
    float least = INFINITY;
    for (int i = 0; i < view->stage.thing_count; i++) {
        const flat_thing *thing = &view->stage.things[i];
        if (!is_hit(view, thing, place, inside)) continue;
        float size = thing->bounds.width * thing->bounds.height + (thing->index < 0 ? 1e9f : 0);
        if (flat_is_selected(view, thing) && size < 4096) size /= 4;
        if (size <= least) best = thing, least = size;
    }
    return best;
}

gui_box flat_selection_bounds(const flat_view *view) {
    gui_box box = {0};
    for (int i = 0; i < view->stage.thing_count; i++)
        if (flat_is_selected(view, &view->stage.things[i]))
            box = flat_around(box, view->stage.things[i].bounds);
    return box;
}

void flat_move_selection(flat_view *view, wu_pair by) {
    wu_editor *editor = view->editor;
    if (by.x == 0 && by.y == 0) return;
    for (int i = 0; i < view->stage.thing_count; i++) {
        const flat_thing *thing = &view->stage.things[i];
        if (flat_is_selected(view, thing))
            wu_move_placed(editor->workspace, view->draft, flat_pointer_of(view, thing), by.x,
                           by.y);
    }
    wu_label_step(editor->workspace, "Move");
}

void flat_select_from(flat_view *view, int first) {
    wu_editor *editor = view->editor;
    editor_update_selection(editor);
    editor_select(editor, view->draft, NULL);
    int count = (int)json_array_size(json_object_get(view->draft->root, "entities"));
    for (int i = first; i >= 0 && i < count; i++)
        editor_select_too(editor, view->draft, wu_pointer_to_item(&editor->frame, "/entities", i));
}

static void click(flat_view *view, const flat_thing *thing) {
    wu_editor *editor = view->editor;
    const char *pointer = thing ? flat_pointer_of(view, thing) : NULL;
    bool is_selected = pointer && flat_is_selected(view, thing);
    if (!view->canvas.mouse.shift) editor_select(editor, view->draft, pointer);
    else if (is_selected) editor_deselect(editor, pointer);
    else if (pointer) editor_select_too(editor, view->draft, pointer);
}

// A zone is taken only if all of it is in the band, since many a band lies inside one.
static void select_within(flat_view *view, gui_box band) {
    if (!view->canvas.mouse.shift) editor_select(view->editor, view->draft, NULL);
    for (int i = 0; i < view->stage.thing_count; i++) {
        const flat_thing *thing = &view->stage.things[i];
        gui_box box = thing->bounds;
        bool is_in = thing->picture.width > 0
                         ? gui_is_in(band, (wu_pair){box.x + box.width / 2, box.y + box.height / 2})
                         : gui_is_in(band, (wu_pair){box.x, box.y}) &&
                               gui_is_in(band, (wu_pair){box.x + box.width, box.y + box.height});
        if (is_in && thing->index >= 0 && !flat_is_selected(view, thing))
            editor_select_too(view->editor, view->draft, flat_pointer_of(view, thing));
    }
}

static void hover(flat_view *view) {
    wu_editor *editor = view->editor;
    const gui_mouse *mouse = &view->canvas.mouse;
    const flat_thing *thing = flat_thing_at(view, view->cursor, false);
    const wu_asset *base = thing ? thing->placed->prefab.base : NULL;
    bool is_own = thing && thing->index >= 0;
    if (thing) {
        gui_draw_box(flat_on_screen(view, thing->bounds), flat_faint(WU_WHITE, 200), 0, 1);
        editor_status(editor, "%s  %s%s", flat_title_of(&editor->frame, thing),
                      base ? base->path : "",
                      is_own               ? ""
                      : flat_tileset(view) ? "  A tile places it: paint or erase that."
                                           : "  The map places it: edit that in its own editor.");
    } else {
        editor_status(editor, "Click or drag to select; Shift adds. The right button pans.");
    }
    if (mouse->double_clicked && base) editor_run(editor, "Open prefab");
    bool takes = is_own && !flat_is_selected(view, thing) && !mouse->shift;
    if (takes && (mouse->pressed[GUI_LEFT] || mouse->pressed[GUI_RIGHT])) click(view, thing);
    if (mouse->pressed[GUI_LEFT])
        view->drag =
            (flat_drag){is_own && !mouse->shift ? FLAT_MOVING : FLAT_BANDING, .from = view->cursor};
}

void flat_use_select(flat_view *view) {
    const gui_mouse *mouse = &view->canvas.mouse;
    flat_drag *drag = &view->drag;
    if (view->is_prefab || flat_entities_are_locked(view)) return;
    if (!drag->sort) hover(view);
    if (!drag->sort) return;
    if (!mouse->dragging[GUI_LEFT]) {
        if (mouse->released[GUI_LEFT]) click(view, flat_thing_at(view, view->cursor, true));
    } else if (drag->sort == FLAT_MOVING) {
        wu_pair by = flat_snapped(
            view, (wu_pair){view->cursor.x - drag->from.x, view->cursor.y - drag->from.y});
        flat_move_selection(view, (wu_pair){by.x - drag->done.x, by.y - drag->done.y});
        drag->done = by;
        editor_status(view->editor, "Moved by %g, %g. Ctrl moves by pixels; Escape gives up.",
                      by.x + 0.0, by.y + 0.0);
    } else {
        gui_box band = flat_between(drag->from, view->cursor);
        gui_fill_box(flat_on_screen(view, band), flat_faint(gui_color(GUI_ACCENT), 45), 0);
        gui_draw_box(flat_on_screen(view, band), gui_color(GUI_ACCENT), 0, 1);
        if (mouse->released[GUI_LEFT]) select_within(view, band);
    }
}
