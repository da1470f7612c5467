// The part of renaming.h that follows names within one text.
#include "data/former_names.h"
#include "data/renaming.h"

#include <inttypes.h>
#include <stdlib.h>

json_t *wu_renames_stamp(const wu_registry *registry) {
    json_t *stamp = registry->renames ? json_array() : NULL;
    for (int i = 0; stamp && i < registry->renames->all.count; i++) {
        const wu_rename *rename = &registry->renames->all.items[i];
        if (rename->ends_list)
            json_array_append_new(stamp, json_sprintf("%016" PRIx64, rename->mark));
    }
    return stamp;
}

wu_renaming wu_renaming_since(wu_registry *registry, const json_t *stamp) {
    wu_renaming how = {registry};
    for (size_t i = 0; i < json_array_size(stamp) && i < WU_MOST_RENAME_LISTS; i++) {
        const char *mark = json_string_value(json_array_get(stamp, i));
        if (mark) how.seen[how.seen_count++] = strtoull(mark, NULL, 16);
    }
    return how;
}

wu_renaming wu_renaming_to_oldest(wu_registry *registry) {
    return (wu_renaming){registry, .back = true, .types_too = true};
}

static const char *across(const wu_renaming *how, int index, bool is_flag, const char *name) {
    const wu_rename *rename = &how->registry->renames->all.items[index];
    return is_flag ? wu_flag_across(rename, name, how->back)
                   : wu_key_across(how->registry, rename, name, how->back);
}

static const char *follow(const wu_renaming *how, bool is_flag, const char *name) {
    const wu_renames *renames = how->registry->renames;
    if (how->back) {
        for (int i = renames->all.count - 1; i >= 0; i--) name = across(how, i, is_flag, name);
        return name;
    }
    for (int i = 0, first_missed = 0; i < renames->all.count; i++) {
        for (int j = 0; j < how->seen_count; j++)
            if (how->seen[j] == renames->all.items[i].mark) first_missed = i + 1;
        for (; renames->all.items[i].ends_list && first_missed <= i; first_missed++)
            name = across(how, first_missed, is_flag, name);
    }
    return name;
}

// Interns the buffer's text, unless that is `old`, and frees it.
static const char *settled(const wu_renaming *how, wu_buffer *made, const char *old) {
    const char *text = wu_equal(made->bytes, old) ? old : wu_intern(how->registry, made->bytes);
    free(made->bytes);
    return text;
}

const char *wu_renamed_short_name(const wu_renaming *how, const char *family, const char *name) {
    if (!name || !how->registry->renames) return name;
    wu_buffer path = {0}, made = {0};
    wu_buffer_format(&path, "%ss/%s.%s.json", family, name, family);
    const char *key = follow(how, false, path.bytes);
    size_t before = strlen(family) + 2, after = path.length - before - strlen(name);
    bool has_name = strlen(key) > before + after && !strncmp(key, path.bytes, before) &&
                    wu_ends_with(key, path.bytes + path.length - after);
    if (has_name) wu_buffer_add(&made, key + before, strlen(key) - before - after);
    free(path.bytes);
    return has_name ? settled(how, &made, name) : name;
}

static const char *as_any_name(const wu_renaming *how, const char *word) {
    const char *name = follow(how, true, word);
    const wu_registered *family;
    for (int i = 0; name == word && (family = wu_next(how->registry, WU_SHORT_NAMED, &i));)
        name = wu_renamed_short_name(how, family->name, word);
    return name;
}

// "{coins}" names a flag, and "{item:key}" may name anything.
static const char *with_placeholders(const wu_renaming *how, const char *text) {
    wu_buffer made = {0};
    const char *at = text;
    for (const char *open; (open = strchr(at, '{'));) {
        const char *word = open + 1 + (open[1] == '{'), *end = word + strcspn(word, "{} ");
        const char *colon = memchr(word, ':', (size_t)(end - word));
        if (colon) word = colon + 1;
        wu_buffer_add(&made, at, (size_t)(word - at));
        at = word;
        if (*end != '}' || open[1] == '{') continue;
        wu_buffer name = {0};
        wu_buffer_add(&name, word, (size_t)(end - word));
        wu_buffer_format(&made, "%s",
                         colon ? as_any_name(how, name.bytes) : follow(how, true, name.bytes));
        free(name.bytes);
        at = end;
    }
    wu_buffer_format(&made, "%s", at);
    return settled(how, &made, text);
}

static const char *work_out(const wu_renaming *how, wu_text_sort sort, const char *text) {
    if (text[0] == '$' && (how->back || sort == WU_FLAG_NAME)) {
        wu_buffer made = {0};
        wu_buffer_format(&made, "$%s", follow(how, true, text + 1));
        return settled(how, &made, text);
    }
    if (sort == WU_FLAG_NAME) return follow(how, true, text);
    // Without an ending, "cellar/chest" is more likely an id in a room than a file in a folder.
    const char *made = strchr(wu_path_name(text), '.') ? follow(how, false, text) : text;
    if (made != text || !how->back) return made;
    if (strchr(text, '{')) return with_placeholders(how, text);
    return sort == WU_TEXT_VALUE ? as_any_name(how, text) : text;
}

const char *wu_renamed_text(const wu_renaming *how, wu_text_sort sort, const char *text) {
    wu_renames *renames = how->registry->renames;
    if (!renames || !text || !text[0]) return text;
    if (!how->back) return work_out(how, sort, text);
    if (!renames->oldest[sort]) renames->oldest[sort] = json_object();
    const json_t *known = json_object_get(renames->oldest[sort], text);
    if (known) return json_is_string(known) ? json_string_value(known) : text;
    const char *oldest = work_out(how, sort, text);
    json_object_set_new_nocheck(renames->oldest[sort], text,
                                oldest == text ? json_null() : json_string_nocheck(oldest));
    return oldest;
}

const char *wu_oldest_text(wu_registry *registry, wu_text_sort sort, const char *text) {
    if (!registry->renames) return text;
    wu_renaming how = wu_renaming_to_oldest(registry);
    return wu_renamed_text(&how, sort, text);
}

const char *wu_oldest_detail(wu_registry *registry, const char *detail) {
    if (!detail || !registry->has_former_names) return detail;
    const wu_type *type = wu_type_named(registry, "component", detail);
    return type && type->formerly ? wu_oldest_name(registry, type->name, type->formerly)
                                  : wu_oldest_text(registry, WU_TEXT_VALUE, detail);
}

wu_text_sort wu_text_sort_of(const wu_type *type) {
    if (type == &wu_any_name_type) return WU_TEXT_VALUE;
    return type && wu_equal(type->family, WU_FLAG_FAMILY) ? WU_FLAG_NAME : WU_PLAIN_TEXT;
}

// A component's own kind knows what its members are, so one is renamed within an object.
const char *wu_renamed_part(const wu_renaming *how, const char *text) {
    wu_arena scratch = {0};
    size_t length = strcspn(text, ".");
    const char *name = wu_arena_text(&scratch, text, length), *rest = text + length;
    const wu_type *type = wu_type_named(how->registry, "component", name);
    json_t *members = json_object(), *record = json_object();
    if (*rest) {
        length = type && type->field_count ? strcspn(rest + 1, ".") : strlen(rest + 1);
        json_object_set_new(members, wu_arena_text(&scratch, rest + 1, length), json_null());
        rest += length + 1;
    }
    json_object_set_new(record, name, members);
    json_t *renamed = wu_renamed_components(how, record);
    void *component = json_object_iter(renamed);
    const char *member = json_object_iter_key(json_object_iter(json_object_iter_value(component)));
    wu_buffer made = {0};
    wu_buffer_format(&made, "%s%s%s%s", component ? json_object_iter_key(component) : name,
                     member ? "." : "", member ? member : "", rest);
    json_decref(renamed);
    json_decref(record);
    wu_arena_free(&scratch);
    return settled(how, &made, text);
}
