#include "logic/turning.h"

#include "logic/prefab_checks.h"
#include "world/orientation.h"

int wu_quarters_in(wu_fixed degrees) {
    return (int)(wu_divide_down(degrees + wu_whole(45), wu_whole(90)) & 3);
}

bool wu_is_square_turn(wu_fixed degrees) {
    return degrees % wu_whole(90) == 0;
}

static void turn_list(wu_arena *arena, wu_list *list, wu_fixed degrees) {
    wu_vec *ways = WU_NEW(arena, wu_vec, list->count);
    for (int i = 0; i < list->count; i++)
        ways[i] = wu_turned(((const wu_vec *)list->items)[i], degrees);
    list->items = ways;
}

static void turn_field(wu_arena *arena, const wu_field *field, void *value, wu_fixed degrees) {
    static const int32_t next_side[] = {0, 4, 3, 1, 2};
    int quarters = wu_quarters_in(degrees);
    wu_vec *vec = value;
    if (field->turns == WU_TURNS_AS_SIDE) {
        for (int i = 0; i < quarters; i++) *(int32_t *)value = next_side[*(int32_t *)value];
    } else if (field->turns == WU_TURNS_AS_SIZE) {
        // A box with no depth is as deep as it is wide.
        if (quarters % 2 && vec->z) *vec = wu_vec_of(vec->z, vec->y, vec->x);
    } else if (field->type == &wu_vec_type) {
        *vec = wu_turned(*vec, degrees);
    } else {
        turn_list(arena, value, degrees);
    }
}

static bool holds_children(const wu_component *component) {
    return component->type.item == &wu_placement_type;
}

static void turn_fields(wu_reader *reader, wu_prefab *prefab, wu_fixed degrees);

// Their places and orientations follow the parent's as it runs; their boxes would not.
static void turn_children(wu_reader *reader, wu_list *list, wu_fixed degrees) {
    if (!list->count) return;
    wu_placement *children =
        wu_arena_copy(reader->arena, list->items, sizeof *children * list->count);
    for (int i = 0; i < list->count; i++) turn_fields(reader, &children[i].prefab, degrees);
    list->items = children;
}

static void turn_fields(wu_reader *reader, wu_prefab *prefab, wu_fixed degrees) {
    wu_list parts = prefab->parts;
    for (int i = 0; i < parts.count; i++) {
        const wu_component *component = ((const wu_part *)parts.items)[i].component;
        if (holds_children(component))
            turn_children(reader, wu_own_part(reader, &prefab->parts, component), degrees);
        char *value = NULL;
        for (int j = 0; j < component->type.field_count; j++) {
            const wu_field *field = &component->type.fields[j];
            if (!field->turns) continue;
            if (!value) value = wu_own_part(reader, &prefab->parts, component);
            turn_field(reader->arena, field, value + field->offset, degrees);
        }
    }
}

void wu_turn_prefab(wu_reader *reader, wu_prefab *prefab, wu_fixed degrees) {
    if (!wu_wrapped_degrees(degrees)) return;
    turn_fields(reader, prefab, degrees);
    wu_orientation *orientation = wu_own_part(reader, &prefab->parts, &wu_orientation_component);
    orientation->turn = wu_wrapped_degrees(orientation->turn + degrees);
}

const wu_component *wu_square_part_of(const wu_prefab *prefab) {
    wu_list parts = prefab->parts;
    for (const wu_part *part = parts.items; parts.count--; part++) {
        if (part->component->square) return part->component;
        const wu_list *children = holds_children(part->component) ? part->value : NULL;
        for (int i = 0; children && i < children->count; i++) {
            const wu_component *found =
                wu_square_part_of(&((const wu_placement *)children->items)[i].prefab);
            if (found) return found;
        }
    }
    return NULL;
}

void wu_finish_placement(wu_reader *reader, const wu_node *node, void *placement) {
    wu_placement *placed = placement;
    wu_check_placed(reader, node, &placed->prefab);
    const wu_component *square = wu_square_part_of(&placed->prefab);
    wu_node turn = wu_member(node, "turn");
    if (square && !wu_is_square_turn(placed->turn))
        wu_error(
            reader->problems, wu_node_place(&turn), "solid-at-angle",
            "this entity's \"%s\" is a box along the axes, and cannot turn by %g degrees; use 0, 90, 180 or 270, or turn only its looks with \"orientation\"",
            square->type.name, wu_to_double(placed->turn));
    wu_turn_prefab(reader, &placed->prefab, placed->turn);
    placed->turn = 0;
}
