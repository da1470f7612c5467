#include "logic/action_review.h"

#include "logic/machines.h"

static const char family[] = "action review";

typedef struct {
    const wu_prefab *self;
    const wu_registry *registry;
    wu_problems *problems;
} reviewer;

void wu_add_action_review(wu_registry *registry, const wu_action_review *review) {
    wu_register(registry, family, review->action->type.name, review);
}

static void visit(const reviewer *reviewer, const wu_type *type, const void *value) {
    if (type->kind == &wu_variant_kind) {
        const wu_variant *variant = value;
        if (!variant->type) return;
        const wu_action_review *review = wu_lookup(reviewer->registry, family, variant->type->name);
        if (review && &review->action->type == variant->type)
            review->review(reviewer->self, variant->data, reviewer->problems);
        visit(reviewer, variant->type, variant->data);
    } else if (type->kind == &wu_struct_kind) {
        for (int i = 0; i < type->field_count; i++)
            visit(reviewer, type->fields[i].type, (const char *)value + type->fields[i].offset);
    } else if (type->kind == &wu_list_kind || type == &wu_rules_type) {
        const wu_list *list = value;
        for (int i = 0; i < list->count; i++)
            visit(reviewer, type->item, (const char *)list->items + type->item->size * (size_t)i);
    }
}

static void visit_transitions(const reviewer *reviewer, wu_list transitions) {
    for (int i = 0; i < transitions.count; i++)
        visit(reviewer, &wu_actions_type, &((const wu_transition *)transitions.items)[i].run);
}

static void visit_machine(const reviewer *reviewer, const wu_machine *machine) {
    for (int i = 0; i < machine->state_count; i++) {
        const wu_state *state = &machine->states[i];
        visit(reviewer, &wu_actions_type, &state->enter);
        visit(reviewer, &wu_actions_type, &state->tick);
        visit(reviewer, &wu_actions_type, &state->leave);
        visit_transitions(reviewer, state->polled);
        visit_transitions(reviewer, state->heard);
    }
}

void wu_review_actions(const wu_prefab *prefab, const wu_registry *registry,
                       wu_problems *problems) {
    const reviewer reviewer = {prefab, registry, problems};
    visit(&reviewer, &wu_actions_type, &prefab->build);
    visit(&reviewer, &wu_rules_type, &prefab->rules);
    const wu_part *parts = prefab->parts.items;
    for (int i = 0; i < prefab->parts.count; i++)
        visit(&reviewer, &parts[i].component->type, parts[i].value);
    const wu_machines *machines = wu_part_of(prefab, &wu_machines_component);
    for (int i = 0; machines && i < machines->count; i++)
        visit_machine(&reviewer, machines->slots[i].machine);
}

void wu_add_part_review(wu_registry *registry, const wu_part_review *review) {
    wu_register(registry, "part review", review->component->type.name, review);
}

void wu_review_parts(const wu_prefab *self, const wu_prefab *scene, wu_place place,
                     wu_registry *registry, wu_problems *problems) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, "part review", &i));) {
        const wu_part_review *review = entry->item;
        if (wu_part_of(self, review->component))
            review->review(self, scene, place, registry, problems);
    }
}

void wu_review_parts_alone(const wu_prefab *self, wu_registry *registry, wu_problems *problems) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(registry, "part review", &i));) {
        const wu_part_review *review = entry->item;
        if (review->needs_no_scene && wu_part_of(self, review->component))
            review->review(self, NULL, (wu_place){self->file}, registry, problems);
    }
}
