// Where an action gets a value when it runs: a constant, "$name" from the blackboard, or an object
// such as {"field": "body.velocity.x", "of": "other"}.
#ifndef WU_LOGIC_SOURCE_H
#define WU_LOGIC_SOURCE_H

#include "logic/actions.h"
#include "logic/blackboard.h"
#include "logic/field_path.h"

typedef enum {
    WU_NO_SOURCE, // the file gave none
    WU_FROM_CONSTANT,
    WU_FROM_NAME,
    WU_FROM_FIELD,
    WU_FROM_ENTITY,
    WU_FROM_EVENT,
    WU_FROM_CHANCE,
} wu_source_sort;

typedef struct {
    wu_source_sort sort;
    int32_t event;
    wu_value constant;
    wu_name name, of, entity;
    wu_pair between;
    wu_field_path field;
} wu_source;

// The second takes only numbers as constants, within its field's range.
extern const wu_type wu_source_type, wu_number_source_type;

wu_value wu_evaluate(wu_world *world, const wu_cast *cast, const wu_source *source);

static inline double wu_evaluate_number(wu_world *world, const wu_cast *cast,
                                        const wu_source *source) {
    return source->constant.sort == WU_NUMBER
               ? source->constant.number
               : wu_value_as_number(wu_evaluate(world, cast, source));
}

// A source of seconds as whole ticks, at least one.
int32_t wu_evaluate_ticks(wu_world *world, const wu_cast *cast, const wu_source *seconds);

// Reports, at the node, a field that holds none of the blackboard's sorts of value.
bool wu_expect_plain_field(wu_reader *reader, const wu_node *node, const wu_field_path *path);
// Writes to such a field. False, leaving it as it was, if the value is of another sort.
bool wu_store_value(const wu_world *world, const wu_field *field, void *data, wu_value value);

#endif
