// What all of the equipment adds up to: its armour, or how many pieces of one set are worn.
#include "blocks/items/items.h"
#include "blocks/stock.h"

double wu_equipment_total(const wu_inventory *inventory, const char *name) {
    double total = 0;
    for (int i = 0; i < inventory->stacks.count; i++) {
        const wu_stack *stack = &inventory->stacks.items[i];
        const wu_entry *values = stack->item->values.items;
        for (int j = 0; stack->equipped && j < stack->item->values.count; j++)
            if (wu_equal(values[j].key, name))
                total += wu_value_as_number(*(const wu_value *)values[j].value);
    }
    return total;
}

typedef struct {
    wu_name value, target;
    double at_least, at_most;
} question;

static const wu_field question_fields[] = {
    WU_FIELD(question, value, .required = true, .help = "Which of the items' own \"values\"."),
    WU_FIELD(question, at_least, .initial = "-1e15", .help = "The least that passes."),
    WU_FIELD(question, at_most, .initial = "1e15", .help = "The most that passes."),
    WU_TARGET_FIELD(question, "self"),
};

static bool total_holds(wu_world *world, const wu_cast *cast, const void *data) {
    const question *asked = data;
    double total = wu_equipment_total(
        wu_inventory_for(world, wu_target(world, cast, asked->target)), asked->value);
    return total >= asked->at_least && total <= asked->at_most;
}

void wu_add_totals(wu_registry *registry) {
    static const wu_condition condition = {
        {WU_STRUCT("wearing", question, question_fields),
         .help = "The sum of a value over all that the target has equipped is within bounds."},
        total_holds};
    wu_add_condition(registry, &condition);
}
