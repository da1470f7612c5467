// The actions that draw: for loot, which is taken at once, and for a choice, which waits.
#include "blocks/stock.h"
#include "blocks/tables/tables.h"
#include "data/schema.h"
#include "logic/listings.h"

#include <stdlib.h>

enum { MOST_OFFERS = 16 };

static const char taken_event[] = "roll_taken";
static const char row_values[] = "ticket entry rarity has_drawback";

typedef struct {
    int count;
    wu_roll rolls[MOST_OFFERS];
} offers;

static const wu_type list_type = {WU_LIST(&wu_roll_type)};

static bool read_offers(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    offers *all = value;
    wu_list list = {0};
    if (!wu_read(reader, node, &list_type, &list)) return false;
    if (list.count > MOST_OFFERS)
        return wu_error(reader->problems, wu_node_place(node), "too-large",
                        "this is over one entity's limit of %d offers; leave some out",
                        MOST_OFFERS);
    all->count = list.count;
    for (int i = 0; i < list.count; i++) all->rolls[i] = ((const wu_roll *)list.items)[i];
    return true;
}

static json_t *write_offers(wu_registry *registry, const wu_type *type, const void *value) {
    const offers *all = value;
    return wu_write(registry, &list_type, &(wu_list){all->rolls, all->count});
}

static uint64_t hash_offers(wu_registry *registry, const wu_type *type, const void *value) {
    const offers *all = value;
    return wu_hash(registry, &list_type, &(wu_list){all->rolls, all->count});
}

static const wu_kind offers_kind = {read_offers, write_offers, hash_offers, "a list, in [ ]",
                                    .schema = wu_list_schema};
static const wu_component offers_component = {
    {.name = "offers",
     .kind = &offers_kind,
     .size = sizeof(offers),
     .item = &wu_roll_type,
     .help = "The rolls that it may choose from; \"offer\" adds it."},
};

const wu_field wu_draw_fields[] = {
    WU_FIELD_OF(wu_draw_desc, table, &wu_table_reference_type, .required = true, .help = "Which."),
    WU_FIELD_OF(wu_draw_desc, count, &wu_number_source_type, .initial = "1",
                .range = {0, WU_MOST_DRAWS}, .help = "How many; fewer come if the table runs out."),
    WU_FIELD(wu_draw_desc, repeats, .help = "An entry may come more than once."),
    WU_FIELD_OF(wu_draw_desc, luck, &wu_number_source_type,
                .help = "Shifts the weights that have \"per_luck\"."),
    WU_FIELD(wu_draw_desc, stream, .help = "In place of the table's."),
    WU_TARGET_FIELD(wu_draw_desc, "self"),
};

// The target becomes self, and whoever aimed at it the other party.
static wu_cast aimed_at(const wu_world *world, const wu_cast *cast, wu_name target) {
    wu_cast own = *cast;
    own.self = wu_target(world, cast, target);
    if (!wu_same(own.self, cast->self)) own.other = cast->self;
    return own;
}

static void take(wu_world *world, const wu_cast *cast, const wu_roll *roll) {
    const wu_transform *at = wu_get(world, cast->self, &wu_transform_component);
    if (!at) return;
    wu_entity made = wu_take_roll(world, cast, roll, at->position, NULL);
    wu_emit_event(world, (wu_event){taken_event, cast->self, made, roll->pick.entry});
}

static void run_roll(wu_world *world, wu_cast *cast, const void *data) {
    const wu_draw_desc *desc = data;
    wu_cast own = aimed_at(world, cast, desc->target);
    if (!wu_alive(world, own.self)) return;
    wu_roll *rolls = wu_realloc(NULL, sizeof *rolls * WU_MOST_DRAWS);
    int count = wu_draw_rolls(world, &own, desc, rolls, WU_MOST_DRAWS);
    for (int i = 0; i < count && !wu_world_failure(world); i++) take(world, &own, &rolls[i]);
    free(rolls);
}

static void run_offer(wu_world *world, wu_cast *cast, const void *data) {
    const wu_draw_desc *desc = data;
    wu_cast own = aimed_at(world, cast, desc->target);
    if (!wu_alive(world, own.self)) return;
    offers drawn = {0};
    drawn.count = wu_draw_rolls(world, &own, desc, drawn.rolls, MOST_OFFERS);
    offers *kept = wu_add(world, own.self, &offers_component, NULL);
    if (kept) *kept = drawn;
}

static void check_offer(wu_reader *reader, const wu_node *node, void *value) {
    wu_node count = wu_member(node, "count");
    if (json_number_value(count.json) > MOST_OFFERS)
        wu_error(reader->problems, wu_node_place(&count), "too-large",
                 "this is over one entity's limit of %d offers; lower it", MOST_OFFERS);
}

typedef struct {
    wu_source ticket;
    wu_name target;
} taking;

static const wu_field taking_fields[] = {
    WU_FIELD_OF(taking, ticket, &wu_source_type, .required = true,
                .help = "From a row of \"offers\", as \"$ticket\", or from a script's roll."),
    WU_TARGET_FIELD(taking, "self"),
};

static bool is_offered(const offers *all, const wu_roll *roll) {
    for (int i = 0; all && i < all->count; i++)
        if (all->rolls[i].seed == roll->seed && all->rolls[i].pick.entry == roll->pick.entry)
            return true;
    return false;
}

static void run_take(wu_world *world, wu_cast *cast, const void *data) {
    const taking *given = data;
    wu_value ticket = wu_evaluate(world, cast, &given->ticket);
    wu_cast own = aimed_at(world, cast, given->target);
    wu_problems problems = {0};
    wu_roll roll;
    char scratch[32];
    bool is_good = ticket.sort == WU_TEXT && wu_read_ticket(world, ticket.text, &roll, &problems);
    wu_problems_free(&problems);
    if (!is_good) {
        wu_fail(world, "\"%s\" is no ticket of an entry; give \"take_roll\" a roll's \"ticket\"",
                wu_show_value(world, ticket, scratch));
        return;
    }
    if (is_offered(wu_get(world, own.self, &offers_component), &roll))
        wu_remove(world, own.self, &offers_component);
    take(world, &own, &roll);
}

static void list_offer(wu_listed *rows, const wu_roll *roll) {
    wu_buffer ticket = {0};
    wu_write_ticket(roll, &ticket);
    wu_list_text(rows, "ticket", ticket.bytes);
    free(ticket.bytes);
    wu_list_text(rows, "entry", roll->pick.entry);
    wu_list_text(rows, "rarity", roll->pick.rarity);
    bool has_drawback = roll->drawback.table != NULL;
    wu_rolled_modifier one;
    for (int i = 0; wu_rolled(roll, &i, &one);) has_drawback |= one.is_drawback;
    wu_list_flag(rows, "has_drawback", has_drawback);
    wu_memo values[3 * WU_MOST_ROLLED_VALUES];
    for (int i = 0, count = wu_rolled_values(roll, values); i < count; i++)
        if (!wu_is_row_value(row_values, values[i].name)) *WU_PUSH(&rows->values) = values[i];
}

static void list_offers(const wu_world *world, wu_entity owner, wu_listed *rows) {
    const offers *all = wu_get(world, owner, &offers_component);
    for (int i = 0; all && i < all->count; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", i + 1);
        wu_list_row(rows, key);
        list_offer(rows, &all->rolls[i]);
    }
}

void wu_add_offers(wu_registry *registry) {
    static const wu_action actions[] = {
        {{WU_STRUCT("roll", wu_draw_desc, wu_draw_fields),
          .help = "Draws from a table for the target, who takes all that comes."},
         run_roll},
        {{WU_STRUCT("offer", wu_draw_desc, wu_draw_fields), .check = check_offer,
          .help = "Draws from a table, and makes that the target's listing \"offers\"."},
         run_offer},
        {{WU_STRUCT("take_roll", taking, taking_fields),
          .help = "Gives the target a roll. If it was among its offers, those are over."},
         run_take},
    };
    static const wu_listing listing = {
        "offers",
        "A row for each roll on offer, from key 1: ticket, entry, rarity, has_drawback, and its "
        "own values.",
        &offers_component, list_offers, row_values};
    wu_add_component(registry, &offers_component);
    for (int i = 0; i < WU_COUNT(actions); i++) wu_add_action(registry, &actions[i]);
    wu_add_listing(registry, &listing);
    wu_add_event(
        registry, taken_event,
        "It has taken the entry that the detail names; the other party is what that made.");
}
