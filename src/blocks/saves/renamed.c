// A stored file says which renames its game knew, and is brought past the others as it is taken in.
#include "blocks/saves/inside.h"

#include "data/renaming.h"
#include "logic/blackboard.h"
#include "logic/ledger.h"

#define STAMP "renames"

json_t *wu_stamp_stored(const wu_world *world, json_t *content) {
    json_t *stamp = wu_renames_stamp(wu_world_registry(world));
    if (stamp) json_object_set_new(content, STAMP, stamp);
    return content;
}

static json_t *renamed_member(const wu_renaming *how, const char *key, json_t *value) {
    if (wu_equal(key, "game") || wu_equal(key, "components"))
        return wu_renamed_components(how, value);
    if (wu_equal(key, "summary") || wu_equal(key, "values"))
        return wu_renamed(how, &wu_blackboard_component.type, value);
    return wu_renamed(how, wu_equal(key, "scenes") ? &wu_ledger_component.type : NULL, value);
}

static void rename_members(wu_world *world, json_t *content, bool types_too) {
    wu_renaming how = wu_renaming_since(wu_world_registry(world), json_object_get(content, STAMP));
    how.types_too = types_too;
    const char *key;
    json_t *value;
    json_object_foreach (content, key, value)
        json_object_set_new(content, key, renamed_member(&how, key, value));
    wu_stamp_stored(world, content);
}

void wu_give_present_types(wu_world *world, json_t *save) {
    if (save && wu_world_registry(world)->has_former_names) rename_members(world, save, true);
}

void wu_keep_in_present_names(wu_world *world, char **place, const char *text) {
    json_t *content = text && wu_world_registry(world)->renames ? json_loads(text, 0, NULL) : NULL;
    if (!content) {
        wu_set_world_text(world, place, text);
        return;
    }
    rename_members(world, content, false);
    wu_set_world_json(world, place, content);
    json_decref(content);
}
