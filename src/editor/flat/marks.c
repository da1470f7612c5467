// What an entity has that can be seen and dragged. It all follows from the fields' descriptions:
//
//     a vector that is `fitted`, or turns as a size    a box, moved by the field "offset"
//     a list of vectors that is `fitted`               a path
//     a vector in px that turns as a way               an arrow
//     a target, or a list of them                      links
#include "editor/flat/stage.h"

#include "blocks/view/sprite.h"

#include <math.h>

typedef WU_ARRAY(flat_mark) marks;

gui_box flat_between(wu_pair a, wu_pair b) {
    return (gui_box){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

gui_box flat_around(gui_box a, gui_box b) {
    if (a.width <= 0 && a.height <= 0) return b;
    if (b.width <= 0 && b.height <= 0) return a;
    return flat_between(
        (wu_pair){fminf(a.x, b.x), fminf(a.y, b.y)},
        (wu_pair){fmaxf(a.x + a.width, b.x + b.width), fmaxf(a.y + a.height, b.y + b.height)});
}

static bool is_path(const wu_field *field) {
    return field->fitted && field->type->item == &wu_vec_type;
}

// A shape has both, and is a path only once it has points.
static bool has_points(wu_part part) {
    for (int i = 0; i < part.component->type.field_count; i++) {
        const wu_field *field = &part.component->type.fields[i];
        if (is_path(field) && ((const wu_list *)((const char *)part.value + field->offset))->count)
            return true;
    }
    return false;
}

static flat_mark box_of(wu_part part, const wu_field *field, wu_pair at) {
    const char *value = part.value;
    const wu_field *offset = wu_field_named(&part.component->type, "offset");
    wu_pair size = flat_pair_of(*(const wu_vec *)(value + field->offset)), by = {0};
    if (offset && offset->type == &wu_vec_type)
        by = flat_pair_of(*(const wu_vec *)(value + offset->offset));
    else if (offset && offset->type == &wu_pair_type)
        by = *(const wu_pair *)(value + offset->offset);
    else offset = NULL;
    return (flat_mark){FLAT_BOX,
                       part.component,
                       field,
                       offset,
                       {at.x + by.x - size.x / 2, at.y + by.y - size.y, size.x, size.y},
                       .is_drawn = wu_field_named(&part.component->type, "depth") != NULL};
}

static void mark_part(marks *found, wu_part part, wu_pair at) {
    bool has_box = false;
    for (int i = 0; i < part.component->type.field_count; i++) {
        const wu_field *field = &part.component->type.fields[i];
        const wu_type *type = field->type;
        const void *value = (const char *)part.value + field->offset;
        flat_mark mark = {FLAT_LINK, part.component, field, .items = {value, 1}};
        if (field->state) continue;
        if (type->kind == &wu_list_kind) mark.items = *(const wu_list *)value;
        if (type == &wu_vec_type && (field->fitted || field->turns == WU_TURNS_AS_SIZE)) {
            mark = box_of(part, field, at);
            has_box = !has_points(part);
            if (!has_box || (mark.box.width <= 0 && mark.box.height <= 0)) continue;
        } else if (is_path(field) && !has_box) {
            mark.sort = FLAT_PATH;
        } else if (type == &wu_vec_type && field->turns == WU_TURNS_AS_WAY &&
                   wu_equal(field->unit, "px") && !strstr(field->name, "offset")) {
            mark.sort = FLAT_WAY;
        } else if ((type->kind == &wu_list_kind ? type->item : type) != &wu_target_type) {
            continue;
        }
        *WU_PUSH(found) = mark;
    }
}

static gui_box sprite_box(const wu_sprite *sprite, wu_pair at) {
    if (!sprite || !sprite->frame || !sprite->visible || !sprite->tint.a) return (gui_box){0};
    wu_quad quad = wu_sprite_quad(sprite, at.x, at.y);
    return flat_around(
        flat_between((wu_pair){quad.x, quad.y}, (wu_pair){quad.x + quad.across_x + quad.down_x,
                                                          quad.y + quad.across_y + quad.down_y}),
        flat_between((wu_pair){quad.x + quad.across_x, quad.y + quad.across_y},
                     (wu_pair){quad.x + quad.down_x, quad.y + quad.down_y}));
}

void flat_find_marks(flat_stage *stage, flat_thing *thing, wu_entity entity) {
    wu_list parts = thing->placed->prefab.parts;
    marks found = {0};
    thing->at = flat_pair_of(thing->placed->at);
    for (int i = 0; i < parts.count; i++)
        mark_part(&found, ((const wu_part *)parts.items)[i], thing->at);
    thing->mark_count = found.count;
    thing->marks = WU_KEEP(&stage->arena, &found);
    thing->picture = sprite_box(wu_get(stage->world, entity, &wu_sprite_component), thing->at);
    for (int i = 0; i < thing->mark_count; i++) {
        const flat_mark *mark = &thing->marks[i];
        if (mark->is_drawn) thing->picture = flat_around(thing->picture, mark->box);
        thing->bounds = flat_around(thing->bounds, mark->box);
    }
    if (thing->picture.width > 0) thing->bounds = thing->picture;
    if (thing->bounds.width <= 0) thing->bounds = (gui_box){thing->at.x - 2, thing->at.y - 2, 4, 4};
}
