// From what the readers tell of, which has a line and a column, to the very bytes that say it.
#include "tools/references/inside.h"

#include "tools/references/conventions.h"

// What another tool's file says of one thing is spread over several literals.
enum { MOST_LITERALS_OF_A_THING = 12 };

// A mention of an "item to use" is one of an item.
static const char *short_named_by(wu_references *all, const wu_sighting *seen) {
    char family[64];
    snprintf(family, sizeof family, "%.*s", (int)strcspn(seen->family, " "), seen->family);
    return wu_key_of_short_name(all, family, seen->name);
}

// False for a name of a sort that is not followed, such as an event's.
static bool reference_for(wu_references *all, const wu_sighting *seen, wu_reference *reference) {
    static const wu_reference_sort sorts[] = {[WU_SAW_FILE] = WU_TO_FILE,
                                              [WU_SAW_TYPE] = WU_TO_TYPE,
                                              [WU_SAW_FIELD] = WU_TO_FIELD,
                                              [WU_SAW_NAME] = WU_TO_FLAG};
    *reference = (wu_reference){sorts[seen->sort], WU_AS_NAME,  seen->name,
                                seen->family,      seen->asked, .sure = true};
    if (seen->sort != WU_SAW_NAME || wu_equal(seen->family, WU_FLAG_FAMILY)) return true;
    *reference = (wu_reference){WU_TO_FILE, WU_AS_SHORT_NAME, short_named_by(all, seen),
                                NULL,       seen->asked,      .sure = true};
    return reference->name != NULL;
}

static bool add_file_in(wu_references *all, const wu_source_file *source, const wu_literal *literal,
                        wu_reference reference) {
    if (wu_equal(literal->text, wu_short_name_of(all, reference.written)))
        reference.form = WU_AS_SHORT_NAME;
    else if (!wu_equal(wu_path_join(&all->arena, "", literal->text),
                       wu_path_join(&all->arena, "", reference.written)))
        return strchr("[{", literal->text[0]) &&
               wu_add_word(all, source, literal, literal->start, reference);
    wu_add_literal(all, source, literal, reference);
    return true;
}

static bool add_in(wu_references *all, const wu_source_file *source, const wu_literal *literal,
                   wu_reference reference) {
    if (reference.sort == WU_TO_FILE && reference.form == WU_AS_NAME)
        return add_file_in(all, source, literal, reference);
    wu_registry *registry = &all->project.registry;
    const char *flag = literal->text + (literal->text[0] == '$');
    if (reference.sort == WU_TO_FLAG &&
        wu_equal(wu_present_flag(registry, wu_intern(registry, flag)), reference.name))
        reference.written = flag; // it may be a former name
    if (wu_equal(literal->text, reference.written)) {
        wu_add_literal(all, source, literal, reference);
        return true;
    }
    // The second half of "camera.camera".
    size_t skipped = reference.sort == WU_TO_FIELD ? strcspn(literal->text, ".") : 0;
    return wu_add_word(all, source, literal, literal->start + skipped, reference);
}

static bool add_at(wu_references *all, wu_source_file *source, size_t offset,
                   wu_reference reference) {
    int first = wu_literal_from(source, offset);
    int end = (int)wu_min(first + (source->is_foreign ? MOST_LITERALS_OF_A_THING : 1),
                          source->literals.count);
    for (int i = first; i < end; i++) {
        wu_literal *literal = &source->literals.items[i];
        if (source->is_foreign
                ? literal->is_key || literal->group != source->literals.items[first].group
                : literal->at != offset)
            continue;
        // Whether a path counts from such a file is for wu_search_foreign to say.
        if (source->is_foreign && reference.sort == WU_TO_FILE &&
            wu_search_foreign(all, source, literal))
            continue;
        if (!add_in(all, source, literal, reference)) continue;
        literal->claimed = true;
        return true;
    }
    return false;
}

void wu_hear_reference(void *context, const wu_sighting *sighting) {
    wu_references *all = context;
    const json_t *number =
        sighting->place.path ? json_object_get(all->sources->by_file, sighting->place.path) : NULL;
    if (!number) return;
    wu_source_file *source = &all->sources->items[json_integer_value(number)];
    size_t offset = wu_offset_of(source, sighting->place);
    wu_reference reference;
    if (!reference_for(all, sighting, &reference)) {
        int index = wu_literal_from(source, offset);
        if (index < source->literals.count && source->literals.items[index].at == offset)
            source->literals.items[index].claimed = true;
    } else if (!sighting->place.line || !add_at(all, source, offset, reference)) {
        reference.form = WU_AS_NOTHING;
        reference.start = reference.end = offset;
        wu_add_reference(all, source, reference);
    }
}
