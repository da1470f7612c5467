// Draws a plan as floors and outlines, with what `check` would find in it.
#include "blocks/rooms/review.h"
#include "editor/plans/plan_view.h"

typedef struct {
    plan_tab *tab;
    const wu_room *room;
    wu_box box;
} search;

static void note_gaps(void *context, const wu_room_box *box, wu_side side, wu_list parts) {
    search *it = context;
    for (int i = 0; i < parts.count; i++)
        *WU_PUSH(&it->tab->faults) = (plan_fault){
            wu_sited_box(it->room->site, ((const wu_box *)parts.items)[i]), it->room->index, true};
}

static void note_overlap(void *context, const wu_piece *piece) {
    search *it = context;
    if ((int)piece->layers >= it->room->index || !wu_boxes_overlap(&piece->box, &it->box)) return;
    wu_box shared;
    for (int axis = 0; axis < WU_AXES; axis++) {
        shared.min.axis[axis] = wu_max(piece->box.min.axis[axis], it->box.min.axis[axis]);
        shared.max.axis[axis] = wu_min(piece->box.max.axis[axis], it->box.max.axis[axis]);
    }
    *WU_PUSH(&it->tab->faults) = (plan_fault){shared, it->room->index};
}

static const wu_box *box_of(const wu_room *room, int number) {
    return &((const wu_room_box *)room->shape.items)[number].box;
}

void plan_find_faults(plan_tab *tab) {
    tab->faults.count = 0;
    for (int i = 0; i < tab->plan->room_count; i++) {
        search it = {tab, &tab->plan->rooms[i]};
        wu_visit_gaps(it.room->file, note_gaps, &it);
        for (int k = 0; k < it.room->shape.count; k++) {
            it.box = *box_of(it.room, k);
            wu_visit_tree(&tab->plan->shapes, &it.box, note_overlap, &it);
        }
    }
}

bool plan_shows(const plan_tab *tab, const wu_box *box) {
    return tab->whole || (box->min.y <= tab->view.ground && tab->view.ground < box->max.y);
}

void plan_draw_meshes(plan_tab *tab) {
    for (const wu_room *room = tab->plan->rooms; room < tab->plan->rooms + tab->plan->room_count;
         room++)
        if (plan_shows(tab, &room->bounds))
            wu_draw_assembly(&tab->view.frame, &room->file->furniture, room->site, WU_SEEN);
}

static wu_color faded(wu_color color, int alpha) {
    return (wu_color){color.r, color.g, color.b, (uint8_t)alpha};
}

static void draw_shape(const plan_tab *tab, const wu_room *room, bool selected) {
    wu_color color = room->file->color.a ? room->file->color : (wu_color){130, 170, 220, 255};
    wu_vec by = selected && tab->drag == PLAN_MOVING ? tab->by : (wu_vec){0};
    for (int i = 0; i < room->shape.count; i++) {
        bool resized = selected && tab->drag == PLAN_RESIZING && tab->box_number == i;
        wu_box box = resized ? tab->box : wu_box_moved(*box_of(room, i), by);
        if (!selected && !plan_shows(tab, &box)) {
            solid_box(&tab->view, wu_face_of_box(box, WU_DOWNWARD), faded(color, 40), 1);
            continue;
        }
        solid_fill_face(&tab->view, wu_face_of_box(box, WU_DOWNWARD),
                        faded(color, selected ? 120 : 70));
        solid_box(&tab->view, box, selected ? gui_color(GUI_ACCENT) : faded(color, 150),
                  selected ? 2 : 1);
    }
}

static void draw_accesses(const plan_tab *tab, const wu_room *room) {
    const wu_access *accesses = room->accesses.items;
    for (const wu_access *it = accesses; it < accesses + room->accesses.count; it++) {
        if (it->outside || it->leads_to > room->index) continue;
        bool shown = plan_shows(tab, &room->bounds) || it->leads_to < 0 ||
                     plan_shows(tab, &tab->plan->rooms[it->leads_to].bounds);
        wu_color color = gui_color(it->leads_to < 0 ? GUI_ERROR : GUI_GOOD);
        if (!shown) continue;
        solid_fill_face(&tab->view, it->face, faded(color, 110));
        solid_box(&tab->view, it->face, color, 1.5f);
    }
}

static void draw_name(const plan_tab *tab, const wu_room *room, bool selected) {
    const wu_box *box = box_of(room, 0);
    wu_vec middle = wu_vec_of(wu_box_middle(box, WU_X), box->min.y, wu_box_middle(box, WU_Z));
    wu_pair at;
    // The selected one has its arrows in the middle.
    wu_vec aside = wu_vec_of(wu_box_side(box, WU_X) / 4, 0, wu_box_side(box, WU_Z) / 4);
    if (selected || plan_shows(tab, &room->bounds))
        solid_label(&tab->view, selected ? wu_vec_subtract(middle, aside) : middle,
                    gui_color(selected ? GUI_ACCENT : GUI_TEXT), room->id);
    if (solid_to_screen(&tab->view, middle, &at))
        gui_name_place((gui_box){at.x - 2, at.y - 2, 4, 4}, "room %s", room->id);
}

// Faults show on every storey, so that none is missed.
static void draw_faults(const plan_tab *tab) {
    for (const plan_fault *it = tab->faults.items; it < tab->faults.items + tab->faults.count;
         it++) {
        wu_color color = gui_color(it->is_gap ? GUI_WARNING : GUI_ERROR);
        solid_fill_face(&tab->view, it->is_gap ? it->box : wu_face_of_box(it->box, WU_DOWNWARD),
                        faded(color, 130));
        solid_box(&tab->view, it->box, color, 2);
    }
}

void plan_draw_lines(wu_editor *editor, const plan_tab *tab) {
    const wu_room *rooms = tab->plan->rooms, *end = rooms + tab->plan->room_count;
    for (const wu_room *room = rooms; room < end; room++)
        draw_shape(tab, room, plan_is_selected(editor, room));
    for (const wu_room *room = rooms; room < end; room++) draw_accesses(tab, room);
    draw_faults(tab);
    for (const wu_room *room = rooms; room < end; room++)
        draw_name(tab, room, plan_is_selected(editor, room));
}
