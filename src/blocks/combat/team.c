// Those of one team do not hit each other.
#include "blocks/combat/combat.h"
#include "blocks/effects/parent.h"
#include "blocks/stock.h"

static const wu_type declaration_type = {WU_DECLARATION("team")};
const wu_type wu_team_mention_type = {WU_MENTION("team")};

static const wu_field team_fields[] = {
    WU_FIELD_OF(wu_team, name, &declaration_type, .help = "Any name."),
};
const wu_component wu_team_component = {
    {WU_STRUCT("team", wu_team, team_fields), .short_for = "name",
     .help = "Hitboxes spare their own team. Children and shots are on it too."},
};

wu_name wu_team_of(const wu_world *world, wu_entity entity) {
    const wu_team *team =
        wu_get(world, wu_nearest_with(world, entity, &wu_team_component), &wu_team_component);
    return team ? team->name : NULL;
}

typedef struct {
    wu_name name, target;
} membership;

static const wu_field membership_fields[] = {
    WU_FIELD_OF(membership, name, &wu_team_mention_type, .required = true, .help = "Which team."),
    WU_TARGET_FIELD(membership, "self"),
};

static bool is_member(wu_world *world, const wu_cast *cast, const void *data) {
    const membership *test = data;
    return wu_team_of(world, wu_target(world, cast, test->target)) == test->name;
}

void wu_add_team(wu_registry *registry) {
    static const wu_condition condition = {
        {WU_STRUCT("team", membership, membership_fields), .help = "The target is on this team."},
        is_member};
    wu_add_component(registry, &wu_team_component);
    wu_add_condition(registry, &condition);
}
