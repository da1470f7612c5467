// A prefab is an entity ready to be copied: its components, rules and build actions. A file that
// extends one, and an entity that a scene places, start from a copy and lay their own keys over it.
#ifndef WU_LOGIC_PREFAB_H
#define WU_LOGIC_PREFAB_H

#include "assets/catalogue.h"
#include "logic/blackboard.h"
#include "logic/rules.h"

// The path of each prefab that something extends or places is declared in this family.
#define WU_BASE_FAMILY "base prefab"

typedef struct {
    const wu_component *component;
    const void *value;
} wu_part;

typedef struct {
    const wu_asset *base; // what it extends
    wu_name name;
    wu_list parts; // wu_part
    wu_list rules, build;
    wu_name file; // the nearest prefab file that it comes from
} wu_prefab;

// A prefab at a place in a scene.
typedef struct {
    wu_prefab prefab;
    wu_name id;
    wu_vec at;
    wu_fixed turn; // 0 once it is read, since the prefab has been turned by then
} wu_placement;

extern const wu_type wu_base_type, wu_parts_type, wu_build_type, wu_entity_name_type;
extern const wu_type wu_placement_type;

// The fields of a struct whose first member is a wu_prefab. The base must be read first.
// clang-format off
#define WU_PREFAB_FIELD(key, member, its_type, its_help) \
    {.name = (key), .offset = offsetof(wu_prefab, member), .type = (its_type), .help = (its_help)}
#define WU_PREFAB_FIELDS(base_key) \
    WU_PREFAB_FIELD(base_key, base, &wu_base_type, "The prefab that it starts from."), \
    WU_PREFAB_FIELD("name", name, &wu_entity_name_type, "What rules and cameras call it."), \
    WU_PREFAB_FIELD("components", parts, &wu_parts_type, \
                    "By name. Fields left out stay as inherited; null removes a component."), \
    WU_PREFAB_FIELD("build", build, &wu_build_type, \
                    "Actions that run when it is spawned, after the inherited ones."), \
    WU_PREFAB_FIELD("rules", rules, &wu_rules_type, "Its rules, after the inherited ones.")
// clang-format on

// The file of the prefab that an entity was spawned from, as a wu_name. Placed ones have an id.
extern const wu_component wu_origin_component;

void wu_add_prefabs(wu_registry *registry);

// NULL if the prefab lacks the component.
const void *wu_part_of(const wu_prefab *prefab, const wu_component *component);
// A copy of the component's value for the caller to change, which is added if it is missing.
void *wu_own_part(wu_reader *reader, wu_list *parts, const wu_component *component);

// Gives an entity the prefab's name, components and rules, but does not build it yet.
void wu_apply_prefab(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_name id);
// The same, with more values on its blackboard before any component starts or any child is made.
void wu_apply_prefab_with(wu_world *world, wu_entity entity, const wu_prefab *prefab, wu_name id,
                          const wu_blackboard *values);
// `cause` is the cast that spawned the entity, whose self is then the other party; or NULL.
void wu_build(wu_world *world, wu_entity entity, const wu_prefab *prefab, const wu_cast *cause);

#endif
