// Finds those with hurtboxes about a place or along a line, in time that follows how many are near.
#ifndef WU_BLOCKS_COMBAT_SEARCH_H
#define WU_BLOCKS_COMBAT_SEARCH_H

#include "blocks/combat/combat.h"

enum { WU_FOES, WU_ALLIES, WU_EITHER_SIDE };
enum { WU_NEAREST_FIRST, WU_MOST_HURT_FIRST };

typedef struct {
    wu_fixed radius;
    int32_t side, order, most;
    wu_name team;
    bool hurt;

    wu_entity who; // whose side it is; it never finds itself or its children
    wu_vec from, by;
    bool (*spares)(const wu_world *world, const void *context, wu_entity entity); // optional
    const void *context;
} wu_search;

extern const wu_type wu_search_side_type, wu_search_order_type;

// The fields of a struct with a member `search`.
// clang-format off
#define WU_SEARCH_FIELDS(owner) \
    {"radius", offsetof(owner, search.radius), &wu_fixed_type, .initial = "128", .in_3d = "10", \
     .range = {0, 1e7}, .unit = "px", .help = "How near a hurtbox's nearest point must be."}, \
    {"side", offsetof(owner, search.side), &wu_search_side_type, \
     .help = "Which teams count, as seen by the one who asks."}, \
    {"team", offsetof(owner, search.team), &wu_team_mention_type, \
     .help = "In place of a side: this team alone."}, \
    {"hurt", offsetof(owner, search.hurt), &wu_bool_type, \
     .help = "Only those who lack some health."}, \
    {"order", offsetof(owner, search.order), &wu_search_order_type, \
     .help = "Who comes first; the most hurt has the least share of its health left."}
#define WU_MOST_FOUND_FIELD(owner) \
    {"most", offsetof(owner, search.most), &wu_int_type, .range = {0, 1e6}, \
     .help = "Only the first so many; at 0, all."}
// clang-format on

typedef struct {
    wu_entity entity; // the one with the health, else the one with the hurtbox
    wu_vec middle;    // of the hurtbox
    double distance;  // from the place or the line, in fixed point's units
    double rank, along;
} wu_finding;

// Release it with free(findings.items).
typedef WU_ARRAY(wu_finding) wu_findings;

// Each of the living at most once, in order; of equals, the oldest first.
wu_findings wu_search_for(wu_world *world, const wu_search *search);
// The first of those, or nobody.
wu_finding wu_search_for_one(wu_world *world, wu_search search);

// Deals a blow to all that it finds, less by the share `falloff` at the radius. Returns those who
// could be hit.
wu_findings wu_damage_area(wu_world *world, const wu_search *search, wu_blow blow,
                           wu_fixed falloff);
#define WU_FALLOFF_FIELD(owner)                                                                    \
    WU_FIELD(owner, falloff, .range = {0, 1},                                                      \
             .help = "The share of the damage and the knock that is lost at the radius.")

#endif
