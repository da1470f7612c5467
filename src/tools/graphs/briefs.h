// Actions, conditions and transitions in a few words, for labels. Any JSON will do, or none.
#ifndef WU_TOOLS_GRAPHS_BRIEFS_H
#define WU_TOOLS_GRAPHS_BRIEFS_H

#include "base/text.h"

#include <jansson.h>

static inline const char *wu_text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

// What "@name" stands for; any other value as it is.
json_t *wu_resolved(const json_t *parameters, json_t *value);

// "play_sound roar", "health.current < 4". `parameters` may be NULL.
const char *wu_brief(wu_arena *arena, const json_t *parameters, json_t *value);
// A line for each of its event, condition and delay.
const char *wu_brief_transition(wu_arena *arena, const json_t *parameters, json_t *transition);

#endif
