// The handles of the one selected entity: its boxes' edges, its paths' points, and its links.
#include "editor/flat/flat.h"

#include "tools/workspace/ids.h"

#include <math.h>
#include <stdlib.h>

enum { REACH = 6, SIDE = 7, MOST_MARKS = 31, KNOB_GAP = 20, ROOMY = 56 };
enum { LEFT = 1, RIGHT = 2, TOP = 4, BOTTOM = 8 };

// A path's `part` is twice a point's index for the place that adds one before it, and one more for
// the point. A box's is the edges that it moves.
typedef struct {
    int mark, part;
    wu_pair at; // on the screen
} handle;

typedef WU_ARRAY(handle) handles;

static const flat_thing *only_selected(const flat_view *view) {
    if (view->is_prefab) return view->stage.thing_count ? view->stage.things : NULL;
    for (int i = 0; view->editor->selection.pointers.count == 1 && i < view->stage.thing_count; i++)
        if (flat_is_selected(view, &view->stage.things[i])) return &view->stage.things[i];
    return NULL;
}

static bool same_box(gui_box a, gui_box b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

// A drag on a small picture is meant to move it, whatever boxes lie within.
static bool would_crowd(const flat_view *view, const flat_thing *thing, wu_pair at) {
    gui_box picture = flat_on_screen(view, thing->picture);
    return !view->is_prefab && fminf(picture.width, picture.height) < ROOMY &&
           gui_is_in(picture, at);
}

// They lie just outside the box, so that a small thing can still be taken by its middle.
static void add_edges(const flat_view *view, handles *all, const flat_thing *thing, int mark) {
    static const int parts[] = {LEFT | TOP, RIGHT | TOP, LEFT | BOTTOM, RIGHT | BOTTOM,
                                LEFT,       RIGHT,       TOP,           BOTTOM};
    gui_box box = flat_on_screen(view, thing->marks[mark].box);
    for (int i = 0; i < WU_COUNT(parts); i++) {
        int part = parts[i];
        if (i >= 4 && (part < TOP ? box.height : box.width) < 3 * SIDE) continue;
        float x = part & LEFT ? -3 : part & RIGHT ? box.width + 3 : box.width / 2;
        float y = part & TOP ? -3 : part & BOTTOM ? box.height + 3 : box.height / 2;
        wu_pair at = {box.x + x, box.y + y};
        if (!would_crowd(view, thing, at)) *WU_PUSH(all) = (handle){mark, part, at};
    }
}

static void add_points(const flat_view *view, handles *all, const flat_thing *thing, int index) {
    const flat_mark *mark = &thing->marks[index];
    wu_pair from = flat_to_screen(view, thing->at);
    for (int i = 0; i < mark->items.count; i++) {
        wu_pair by = flat_pair_of(((const wu_vec *)mark->items.items)[i]);
        wu_pair to = flat_to_screen(view, (wu_pair){thing->at.x + by.x, thing->at.y + by.y});
        if (mark->sort == FLAT_WAY && by.x == 0 && by.y == 0) to.y += KNOB_GAP;
        if (mark->sort == FLAT_PATH && hypotf(to.x - from.x, to.y - from.y) > 2 * KNOB_GAP)
            *WU_PUSH(all) = (handle){index, 2 * i, {(from.x + to.x) / 2, (from.y + to.y) / 2}};
        *WU_PUSH(all) = (handle){index, 2 * i + 1, to};
        from = to;
    }
    if (mark->sort == FLAT_PATH)
        *WU_PUSH(all) = (handle){index, 2 * mark->items.count, {from.x + 18, from.y + 18}};
}

static handles handles_of(const flat_view *view, const flat_thing *thing) {
    handles all = {0};
    gui_box box = flat_on_screen(view, thing->bounds);
    wu_pair knob = {box.x + box.width / 2, box.y - 6};
    for (int i = 0; i < wu_min(thing->mark_count, MOST_MARKS); i++) {
        const flat_mark *mark = &thing->marks[i];
        if (mark->sort == FLAT_BOX) add_edges(view, &all, thing, i);
        else if (mark->sort != FLAT_LINK) add_points(view, &all, thing, i);
        else if (!view->is_prefab) *WU_PUSH(&all) = (handle){i, 0, {knob.x, knob.y -= KNOB_GAP}};
    }
    return all;
}

static const char *name_of(const flat_view *view, const flat_mark *mark) {
    return wu_arena_format(&view->editor->frame, "%s.%s", mark->component->type.name,
                           mark->field->name);
}

static void draw_handle(const flat_view *view, const flat_mark *mark, handle one, bool is_hot) {
    static const wu_color dark = {16, 17, 22, 255};
    wu_color color = is_hot ? WU_WHITE : flat_color_of(mark->component);
    gui_box box = {roundf(one.at.x - SIDE / 2.0f), roundf(one.at.y - SIDE / 2.0f), SIDE, SIDE};
    gui_name_place(box, "%s %d", name_of(view, mark), one.part);
    if (mark->sort == FLAT_BOX) {
        gui_fill_box(box, color, 0);
        gui_draw_box(box, dark, 0, 1);
        return;
    }
    gui_fill_circle(one.at, 6.5f, dark);
    gui_fill_circle(one.at, 5, color);
    if (mark->sort != FLAT_PATH) {
        flat_draw_label((wu_pair){one.at.x + 9, one.at.y - 9}, color, name_of(view, mark));
    } else if (one.part % 2 == 0) {
        gui_fill_box((gui_box){one.at.x - 3.5f, one.at.y - 0.75f, 7, 1.5f}, dark, 0);
        gui_fill_box((gui_box){one.at.x - 0.75f, one.at.y - 3.5f, 1.5f, 7}, dark, 0);
    }
}

static void set_field(flat_view *view, const flat_thing *thing, const flat_mark *mark,
                      const wu_field *field, json_t *value) {
    const wu_asset *base = thing->placed->prefab.base;
    wu_part_field place = {&view->stage.project->registry, base ? base->data : NULL,
                           mark->component, field};
    wu_set_part_field(view->editor->workspace, view->draft, flat_pointer_of(view, thing), place,
                      value);
    wu_label_step(view->editor->workspace,
                  wu_arena_format(&view->editor->frame, "Set %s", name_of(view, mark)));
}

static json_t *value_of(const flat_view *view, const flat_thing *thing, const flat_mark *mark) {
    const char *part = wu_part_of(&thing->placed->prefab, mark->component);
    return wu_write(&view->stage.project->registry, mark->field->type, part + mark->field->offset);
}

// An entity that is nothing but this box goes along with it. Any other keeps its place.
static bool is_only_box(const flat_view *view, const flat_thing *thing) {
    for (int i = 0; i < wu_min(thing->mark_count, MOST_MARKS); i++)
        if (thing->marks[i].sort == FLAT_BOX && !(view->drag.joined >> i & 1)) return false;
    return !view->is_prefab && (thing->picture.width <= 0 ||
                                same_box(thing->picture, thing->marks[view->drag.mark].box));
}

static void resize(flat_view *view, const flat_thing *thing) {
    const flat_drag *drag = &view->drag;
    wu_pair to = flat_snapped(view, view->cursor), low = {drag->box.x, drag->box.y};
    wu_pair high = {low.x + drag->box.width, low.y + drag->box.height};
    if (drag->part & LEFT) low.x = fminf(to.x, high.x - 1);
    if (drag->part & RIGHT) high.x = fmaxf(to.x, low.x + 1);
    if (drag->part & TOP) low.y = fminf(to.y, high.y - 1);
    if (drag->part & BOTTOM) high.y = fmaxf(to.y, low.y + 1);
    gui_box was = thing->marks[drag->mark].box;
    wu_pair base = {(low.x + high.x) / 2, high.y};
    bool goes_along =
        is_only_box(view, thing) || (!view->is_prefab && !thing->marks[drag->mark].offset);
    if (goes_along)
        wu_move_placed(view->editor->workspace, view->draft, flat_pointer_of(view, thing),
                       base.x - was.x - was.width / 2, base.y - was.y - was.height);
    for (int i = 0; i < wu_min(thing->mark_count, MOST_MARKS); i++) {
        const flat_mark *mark = &thing->marks[i];
        if (!(drag->joined >> i & 1)) continue;
        set_field(view, thing, mark, mark->field, wu_place_json(high.x - low.x, high.y - low.y));
        if (!goes_along && mark->offset)
            set_field(view, thing, mark, mark->offset,
                      wu_place_json(base.x - thing->at.x, base.y - thing->at.y));
    }
    editor_status(view->editor, "%g × %g", high.x - low.x, high.y - low.y);
}

static void move_point(flat_view *view, const flat_thing *thing, const flat_mark *mark) {
    wu_pair by =
        flat_snapped(view, (wu_pair){view->cursor.x - thing->at.x, view->cursor.y - thing->at.y});
    json_t *value = wu_place_json(by.x, by.y);
    if (mark->sort == FLAT_PATH) {
        json_t *points = value_of(view, thing, mark);
        size_t index = (size_t)view->drag.part / 2;
        (view->drag.part % 2 ? json_array_set_new : json_array_insert_new)(points, index, value);
        view->drag.part |= 1;
        value = points;
    }
    set_field(view, thing, mark, mark->field, value);
    editor_status(view->editor, "%g, %g from the entity", by.x + 0.0, by.y + 0.0);
}

// A list gains the entity, or loses it if it has it. A single link that is led nowhere is cut.
static void link_to(flat_view *view, const flat_thing *thing, const flat_mark *mark,
                    const flat_thing *other) {
    bool is_list = mark->field->type->kind == &wu_list_kind;
    if (!other && is_list) return;
    json_t *value = is_list ? value_of(view, thing, mark) : json_null();
    for (int i = mark->items.count; other && is_list && i--;) {
        wu_name name = ((const wu_name *)mark->items.items)[i];
        if (name && (name == other->placed->id || name == other->placed->prefab.name)) {
            json_array_remove(value, (size_t)i);
            set_field(view, thing, mark, mark->field, value);
            return;
        }
    }
    if (other) {
        const wu_placement *placed = other->placed;
        const char *name = placed->id, *pointer = flat_pointer_of(view, other);
        if (pointer) wu_spell_out(view->editor->workspace, view->draft, pointer);
        if (pointer) name = wu_ensure_id(view->editor->workspace, view->draft, pointer);
        else if (strchr(name, '@') && placed->prefab.name) name = placed->prefab.name;
        if (is_list) json_array_append_new(value, json_string(name));
        else value = json_string(name);
    }
    if (value) set_field(view, thing, mark, mark->field, value);
}

static void lead_link(flat_view *view, const flat_thing *thing, const flat_mark *mark) {
    const flat_thing *other = flat_thing_at(view, view->cursor, false);
    wu_color color = flat_color_of(mark->component);
    gui_draw_arrow(flat_to_screen(view, view->drag.from), view->canvas.mouse.at, color, 2);
    if (other) gui_draw_box(flat_on_screen(view, other->bounds), color, 0, 2);
    editor_status(view->editor, "Let go on an entity to link it; on a linked one to cut the link.");
    if (view->canvas.mouse.released[GUI_LEFT] && other != thing) link_to(view, thing, mark, other);
}

// Boxes that lie exactly on each other, as a shape and its solid do, are resized as one.
static void take(flat_view *view, const flat_thing *thing, handle one) {
    const flat_mark *mark = &thing->marks[one.mark];
    const gui_mouse *mouse = &view->canvas.mouse;
    bool is_point = mark->sort == FLAT_PATH && one.part % 2;
    editor_status(view->editor, "%s: %s%s", name_of(view, mark),
                  mark->field->help ? mark->field->help : "",
                  is_point ? " A double click removes the point." : "");
    gui_set_cursor(GUI_HAND);
    if (is_point && mouse->double_clicked) {
        json_t *points = value_of(view, thing, mark);
        json_array_remove(points, (size_t)one.part / 2);
        set_field(view, thing, mark, mark->field, points);
    } else if (mouse->pressed[GUI_LEFT]) {
        view->drag = (flat_drag){FLAT_HANDLING,    .from = view->cursor,    .mark = one.mark,
                                 .part = one.part, .joined = 1 << one.mark, .box = mark->box};
        for (int i = 0; !mouse->shift && i < wu_min(thing->mark_count, MOST_MARKS); i++)
            if (thing->marks[i].sort == FLAT_BOX && same_box(thing->marks[i].box, mark->box))
                view->drag.joined |= 1 << i;
    }
}

bool flat_use_handles(flat_view *view, bool has_mouse) {
    const flat_thing *thing = only_selected(view);
    const gui_mouse *mouse = &view->canvas.mouse;
    const flat_drag *drag = &view->drag;
    if (!thing || flat_entities_are_locked(view)) return drag->sort == FLAT_HANDLING;
    handles all = handles_of(view, thing);
    int hot = -1;
    for (int i = 0; has_mouse && !drag->sort && i < all.count; i++)
        if (fabsf(all.items[i].at.x - mouse->at.x) <= REACH &&
            fabsf(all.items[i].at.y - mouse->at.y) <= REACH)
            hot = i;
    for (int i = 0; i < all.count; i++)
        draw_handle(view, &thing->marks[all.items[i].mark], all.items[i], i == hot);
    if (hot >= 0) take(view, thing, all.items[hot]);
    free(all.items);
    if (drag->sort == FLAT_HANDLING && drag->mark < thing->mark_count &&
        mouse->dragging[GUI_LEFT]) {
        const flat_mark *mark = &thing->marks[drag->mark];
        if (mark->sort == FLAT_BOX) resize(view, thing);
        else (mark->sort == FLAT_LINK ? lead_link : move_point)(view, thing, mark);
    }
    return hot >= 0 || drag->sort == FLAT_HANDLING;
}
