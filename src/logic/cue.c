#include "logic/cue.h"

#include "assets/renames_file.h"
#include "data/renaming.h"
#include "data/schema.h"

const wu_type wu_event_mention_type = {WU_MENTION("event")};

static bool read_component(wu_reader *reader, const wu_node *node, const wu_type *type,
                           void *value) {
    const char *name = json_string_value(node->json);
    if (!name) return wu_wrong_type(reader, node, type);
    const wu_type *found = wu_expect_type(reader, wu_node_place(node), type->family, name);
    *(const wu_component **)value = (const wu_component *)found;
    return found != NULL;
}

static json_t *write_component(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_component *component = *(const wu_component *const *)value;
    return component ? json_string(component->type.name) : json_null();
}

static const wu_kind component_kind = {read_component, write_component,
                                       .looks = "a component's name in quotes",
                                       .schema = wu_word_schema, .rename = wu_rename_part};
const wu_type wu_component_name_type = {
    .kind = &component_kind, .size = sizeof(wu_component *), .family = "component"};

void wu_check_cue(wu_reader *reader, const wu_node *node, wu_cue *cue) {
    bool observes =
        cue->on == wu_added_event || cue->on == wu_changed_event || cue->on == wu_removed_event;
    if (!cue->on && (cue->from || cue->with || cue->detail))
        wu_error(reader->problems, wu_node_place(node), "bad-rule",
                 "\"from\", \"with\" and \"detail\" pick out an event; use them with \"on\"");
    else if (observes && !cue->component)
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "\"%s\" is raised only for what is observed; add \"component\" and its name",
                 cue->on);
    else if (cue->component && !observes)
        wu_error(reader->problems, wu_node_place(node), "bad-rule",
                 "\"component\" goes with \"added\", \"changed\" or \"removed\"; remove it");
    else if (observes) {
        cue->detail = wu_intern(reader->registry, cue->component->type.name);
        wu_always_observe(reader->registry, cue->component);
    }
}

// Many entities may share a name, so this asks the party instead of finding the first.
static bool is_party(const wu_world *world, const wu_cast *cast, wu_name wanted, wu_entity party) {
    if (!wanted) return true;
    const wu_identity *identity = wu_get(world, party, &wu_identity_component);
    return (identity && identity->name == wanted) ||
           (party.generation && wu_same(wu_target(world, cast, wanted), party));
}

bool wu_cue_fits(const wu_world *world, const wu_cue *cue, const wu_cast *cast) {
    return cue->on == cast->event &&
           wu_detail_fits(wu_world_registry(world), cue->detail, cast->detail) &&
           is_party(world, cast, cue->from, cast->sender) &&
           is_party(world, cast, cue->with, cast->other);
}
