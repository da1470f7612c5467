// A roll's numbers, what taking it does, and its ticket.
#include "blocks/tables/tables.h"
#include "logic/prefab.h"

#include <stdlib.h>

enum { TICKET_PARTS = 8, LONGEST_TICKET = 2048 };

static const wu_field pick_fields[] = {
    WU_FIELD_OF(wu_pick, table, &wu_table_reference_type, .help = "Where the entry is."),
    WU_FIELD(wu_pick, entry, .help = "Its key."),
    WU_FIELD(wu_pick, rarity, .help = "The rarity's key."),
};
static const wu_type pick_type = {WU_STRUCT("drawn entry", wu_pick, pick_fields),
                                  .help = "An entry that has come up."};
static const wu_field roll_fields[] = {
    WU_FIELD_OF(wu_roll, pick, &pick_type, .help = "What came up."),
    WU_FIELD_OF(wu_roll, drawback, &pick_type, .help = "What came with it."),
    WU_FIELD_OF(wu_roll, ranking, &wu_table_reference_type, .help = "Where its rarity is."),
    WU_FIELD(wu_roll, seed, .help = "From which all of its numbers follow."),
};
const wu_type wu_roll_type = {WU_STRUCT("drawn roll", wu_roll, roll_fields),
                              .help = "What one draw from a table gave."};

const wu_table_entry *wu_entry_of(const wu_pick *pick) {
    const wu_table_file *table = pick->table ? pick->table->data : NULL;
    return table ? wu_entry_named(table->entries, pick->entry) : NULL;
}

const wu_rarity *wu_rarity_of(const wu_roll *roll) {
    const wu_table_file *table = roll->ranking ? roll->ranking->data : NULL;
    return table ? wu_entry_named(table->rarities, roll->pick.rarity) : NULL;
}

static wu_value roll_amount(const wu_roll *roll, wu_list amount, wu_name rarity, uint64_t which) {
    const wu_span *span = wu_span_for(amount, rarity);
    return span ? wu_value_in(span, wu_random_next(&(wu_random){(uint64_t)roll->seed, which}))
                : (wu_value){WU_NOTHING};
}

bool wu_rolled(const wu_roll *roll, int *cursor, wu_rolled_modifier *rolled) {
    const wu_table_entry *entry = wu_entry_of(&roll->pick),
                         *drawback = wu_entry_of(&roll->drawback);
    int own = entry ? entry->modifiers.count : 0;
    while (entry && *cursor < own + (drawback ? drawback->modifiers.count : 0)) {
        int at = (*cursor)++;
        bool is_own = at < own || !drawback;
        wu_name rarity = is_own ? roll->pick.rarity : roll->drawback.rarity;
        const wu_table_modifier *given = (is_own ? entry : drawback)->modifiers.items;
        given += is_own ? at : at - own;
        wu_value amount = roll_amount(roll, given->amounts[given->way], rarity, 2 * (uint64_t)at);
        wu_value seconds = roll_amount(roll, given->seconds, rarity, 2 * (uint64_t)at + 1);
        if (!amount.sort) continue;
        *rolled = (wu_rolled_modifier){given, wu_modifier_by(given, amount.number), amount.number,
                                       wu_value_as_number(seconds), given->drawback || !is_own};
        if (seconds.sort)
            rolled->modifier.ticks =
                (int32_t)wu_clamp(wu_ticks(wu_from_double(seconds.number)), 1, INT32_MAX);
        return true;
    }
    return false;
}

int wu_rolled_values(const wu_roll *roll, wu_memo values[static 3 * WU_MOST_ROLLED_VALUES]) {
    const wu_rarity *givers[] = {wu_rarity_of(roll),
                                 (const wu_rarity *)wu_entry_of(&roll->drawback),
                                 (const wu_rarity *)wu_entry_of(&roll->pick)};
    const wu_name rarities[] = {roll->pick.rarity, roll->drawback.rarity, roll->pick.rarity};
    int count = 0;
    for (int i = 0; i < WU_COUNT(givers); i++)
        for (int j = 0; givers[i] && j < givers[i]->values.count; j++) {
            const wu_entry *pair = (const wu_entry *)givers[i]->values.items + j;
            wu_value value = roll_amount(roll, *(const wu_list *)pair->value, rarities[i],
                                         wu_hash_text(pair->key));
            int at = 0;
            while (at < count && values[at].name != pair->key) at++;
            if (!value.sort) continue;
            values[at] = (wu_memo){pair->key, value};
            count += at == count;
        }
    return count;
}

static void apply_modifiers(wu_world *world, const wu_cast *cast, const wu_roll *roll) {
    wu_rolled_modifier one;
    for (int i = 0; wu_rolled(roll, &i, &one);)
        if (!wu_modify(world, wu_target(world, cast, one.given->target), cast->other, one.modifier,
                       one.given->stacking))
            wu_fail(world,
                    "\"%s\" in %s modifies \"%s\", but its target \"%s\" has no such stat; add it "
                    "to that entity's \"stats\"",
                    roll->pick.entry, roll->pick.table->path, one.given->stat, one.given->target);
}

static void run_entry(wu_world *world, const wu_cast *cast, const wu_table_entry *entry,
                      const wu_blackboard *values) {
    if (!entry) return;
    double taken = wu_value_as_number(wu_recall(world, cast->self, entry->taken));
    wu_remember(world, cast->self, entry->taken, (wu_value){WU_NUMBER, .number = taken + 1});
    for (int i = 0; entry->run.count && i < values->count; i++) {
        wu_buffer name = {0};
        wu_buffer_format(&name, "rolled.%s", values->items[i].name);
        wu_remember(world, cast->self, wu_intern(wu_world_registry(world), name.bytes),
                    values->items[i].value);
        free(name.bytes);
    }
    wu_run_within(world, cast, &(wu_cast){cast->self, cast->self, cast->other}, entry->run);
}

wu_entity wu_take_roll(wu_world *world, const wu_cast *cast, const wu_roll *roll, wu_vec place,
                       const wu_blackboard *more_values) {
    const wu_table_entry *entry = wu_entry_of(&roll->pick);
    if (!entry) return WU_NOBODY;
    wu_memo memos[3 * WU_MOST_ROLLED_VALUES];
    wu_blackboard values = {memos, wu_rolled_values(roll, memos)};
    wu_cast own = *cast;
    if (entry->prefab) {
        own = (wu_cast){wu_spawn(world, place), .other = cast->self};
        wu_apply_prefab_with(world, own.self, entry->prefab->data, NULL, &values);
        for (int i = 0; more_values && i < more_values->count; i++)
            wu_remember(world, own.self, more_values->items[i].name, more_values->items[i].value);
    }
    apply_modifiers(world, &own, roll);
    wu_cast after = *cast;
    if (entry->prefab) {
        wu_build(world, own.self, entry->prefab->data, cast);
        after.other = own.self;
    }
    run_entry(world, &after, entry, &values);
    run_entry(world, &after, wu_entry_of(&roll->drawback), &values);
    return entry->prefab ? own.self : WU_NOBODY;
}

void wu_write_ticket(const wu_roll *roll, wu_buffer *ticket) {
    const wu_asset *tables[] = {roll->pick.table, roll->ranking, roll->drawback.table};
    const char *names[] = {roll->pick.entry, roll->pick.rarity, roll->drawback.entry,
                           roll->drawback.rarity};
    for (int i = 0; i < WU_COUNT(names); i++)
        wu_buffer_format(ticket, "%s|", names[i] ? names[i] : "");
    for (int i = 0; i < WU_COUNT(tables); i++)
        wu_buffer_format(ticket, "%s|", tables[i] ? tables[i]->path : "");
    wu_buffer_format(ticket, "%d", (int)roll->seed);
}

static const wu_asset *find_table(wu_registry *registry, const char *path, wu_problems *problems) {
    if (!wu_ends_with(path, ".table.json")) return NULL;
    if (!problems) return wu_known_asset(registry->catalogue, wu_interned(registry, path));
    const wu_asset *table = wu_refer(registry->catalogue, path, "table", (wu_place){0}, problems);
    return table && wu_load_whole(registry->catalogue, table, problems) ? table : NULL;
}

bool wu_read_ticket(const wu_world *world, const char *ticket, wu_roll *roll,
                    wu_problems *problems) {
    wu_registry *registry = wu_world_registry(world);
    char copy[LONGEST_TICKET], *parts[TICKET_PARTS] = {copy};
    snprintf(copy, sizeof copy, "%s", ticket ? ticket : "");
    for (int i = 1; i < TICKET_PARTS; i++) {
        char *bar = strchr(parts[i - 1], '|');
        if (!bar) return false;
        *bar = 0;
        parts[i] = bar + 1;
    }
    // The names are known only once the files have been read.
    *roll = (wu_roll){.seed = (int32_t)(strtoll(parts[7], NULL, 10) & INT32_MAX)};
    roll->pick.table = find_table(registry, parts[4], problems);
    roll->ranking = find_table(registry, parts[5], problems);
    roll->drawback.table = find_table(registry, parts[6], problems);
    wu_name *names[] = {&roll->pick.entry, &roll->pick.rarity, &roll->drawback.entry,
                        &roll->drawback.rarity};
    for (int i = 0; i < WU_COUNT(names); i++) *names[i] = wu_interned(registry, parts[i]);
    return wu_entry_of(&roll->pick) != NULL;
}
