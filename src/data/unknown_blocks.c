#include "data/unknown_blocks.h"

#include "data/former_names.h"

#include <stdlib.h>

static const char family[] = "block substitute";

static bool read_whole(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_buffer text = {0};
    wu_json_write(&text, node->json, 0);
    *(wu_name *)value = wu_intern(reader->registry, text.bytes);
    free(text.bytes);
    return true;
}

// It has the tag in it, which takes the place of the substitute's name.
static json_t *write_whole(wu_registry *registry, const wu_type *type, const void *value) {
    return json_loads(*(const wu_name *)value, 0, NULL);
}

const wu_kind wu_unknown_block_kind = {read_whole, write_whole, wu_hash_name, "an object, in { }"};

void wu_add_block_substitute(wu_registry *registry, const wu_block_substitute *substitute) {
    wu_register(registry, family, substitute->family, substitute);
}

bool wu_read_or_substitute(wu_reader *reader, const wu_node *node, const wu_type *type, void *value,
                           bool (*read)(wu_reader *, const wu_node *, const wu_type *, void *)) {
    wu_registry *registry = reader->registry;
    const wu_block_substitute *substitute =
        registry->excused ? wu_lookup(registry, family, type->family) : NULL;
    const char *name = json_string_value(json_object_get(node->json, type->tag));
    bool applies =
        substitute && json_is_object(node->json) &&
        (substitute->for_any_error || (name && !wu_type_named(registry, type->family, name)));
    if (!applies) return read(reader, node, type, value);
    wu_problems heard = {0};
    wu_reader trial = *reader;
    trial.problems = &heard;
    if (!read(&trial, node, type, value)) {
        void *data = wu_arena_alloc(reader->arena, substitute->block->size);
        wu_read(reader, node, substitute->block, data);
        *(wu_variant *)value = (wu_variant){substitute->block, data};
    }
    for (int i = 0; i < heard.count; i++) {
        const wu_problem *it = &heard.items[i];
        if (it->warning) wu_warn(reader->problems, it->place, it->id, "%s", it->message);
        else wu_error(registry->excused, it->place, it->id, "%s", it->message);
    }
    wu_problems_free(&heard);
    return true;
}
