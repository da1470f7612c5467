// What can come of a table, with what chance; and drawing from that.
#include "blocks/tables/tables.h"

#include <math.h>
#include <stdlib.h>

static double weight_of(const wu_drawing *drawing, const wu_rarity *given) {
    double weight = drawing->world
                        ? wu_evaluate_number(drawing->world, &drawing->cast, &given->weight)
                    : given->weight.sort == WU_FROM_CONSTANT ? given->weight.constant.number
                                                             : 1;
    return fmin(fmax(weight + given->per_luck * drawing->luck, 0), 1e15);
}

static bool is_open(const wu_drawing *drawing, const wu_table_entry *entry) {
    for (int i = 0; i < drawing->drawn_count; i++)
        if (wu_entry_of(&drawing->drawn[i].pick) == entry) return false;
    if (!drawing->world) return true;
    wu_value taken = wu_recall(drawing->world, drawing->cast.self, entry->taken);
    return (!entry->most || wu_value_as_number(taken) < entry->most) &&
           wu_holds(drawing->world, &drawing->cast, entry->condition);
}

static const wu_span *span_of(const wu_table_modifier *modifier, wu_name rarity) {
    return wu_span_for(modifier->amounts[modifier->way], rarity);
}

// Whatever is rolled, it would do what its description says.
static bool would_work(const wu_drawing *drawing, const wu_table_modifier *modifier,
                       const wu_span *span) {
    const wu_stats *stats =
        wu_get(drawing->world, wu_target(drawing->world, &drawing->cast, modifier->target),
               &wu_stats_component);
    wu_modifier low =
        wu_modifier_by(modifier, span->constant.sort ? span->constant.number : span->least);
    wu_modifier high =
        wu_modifier_by(modifier, span->constant.sort ? span->constant.number : span->most);
    return wu_takes_in_full(stats, &low) && wu_takes_in_full(stats, &high);
}

static bool touches(const wu_pick *pick, const wu_table_modifier *like) {
    const wu_table_entry *entry = pick ? wu_entry_of(pick) : NULL;
    for (int i = 0; entry && i < entry->modifiers.count; i++) {
        const wu_table_modifier *own = (const wu_table_modifier *)entry->modifiers.items + i;
        if (own->stat == like->stat && own->target == like->target && span_of(own, pick->rarity))
            return true;
    }
    return false;
}

static bool comes_at(const wu_drawing *drawing, const wu_table_entry *entry, wu_name rarity) {
    bool is_listed = false, has_benefits = false, benefits = false;
    for (int i = 0; i < entry->rarities.count; i++)
        is_listed |= ((const wu_name *)entry->rarities.items)[i] == rarity;
    // The entity of a prefab is not there to be asked yet.
    bool is_made = entry->prefab || (drawing->beside && wu_entry_of(drawing->beside)->prefab);
    for (int i = 0; i < entry->modifiers.count; i++) {
        const wu_table_modifier *modifier = (const wu_table_modifier *)entry->modifiers.items + i;
        const wu_span *span = span_of(modifier, rarity);
        has_benefits |= !modifier->drawback;
        if (!span) continue;
        benefits |= !modifier->drawback;
        if (touches(drawing->beside, modifier)) return false;
        if (drawing->world && !is_made && !would_work(drawing, modifier, span)) return false;
    }
    return entry->rarities.count ? is_listed : benefits || !has_benefits || entry->prefab;
}

// Multiplies the chances of the outcomes from `first` on. Gives the factor, or 0 if there are none.
static double scale(wu_outcomes *all, int first, double factor) {
    for (int i = first; i < all->count; i++) all->items[i].chance *= factor;
    return first < all->count ? factor : 0;
}

static void gather(wu_outcomes *all, const wu_drawing *drawing, wu_roll within);

static void gather_entries(wu_outcomes *all, const wu_drawing *drawing, wu_roll within,
                           const double *weights) {
    wu_list entries = ((const wu_table_file *)within.pick.table->data)->entries;
    int first = all->count;
    double total = 0;
    for (int i = 0; i < entries.count; i++) {
        const wu_entry *pair = (const wu_entry *)entries.items + i;
        const wu_table_entry *entry = pair->value;
        if (weights[i] <= 0 || !comes_at(drawing, entry, within.pick.rarity)) continue;
        int own = all->count;
        wu_roll roll = within;
        roll.pick.entry = pair->key;
        if (entry->table) roll.pick.table = entry->table;
        if (entry->table) gather(all, drawing, roll);
        else *WU_PUSH(all) = (wu_outcome){roll, 1};
        total += scale(all, own, weights[i]);
    }
    if (total > 0) scale(all, first, 1 / total);
}

// A rarity that an outer table has drawn stands, unless this one has only others.
static void gather(wu_outcomes *all, const wu_drawing *drawing, wu_roll within) {
    const wu_table_file *table = within.pick.table->data;
    double *weights = wu_alloc(sizeof(double) * (size_t)(table->entries.count + 1)), total = 0;
    for (int i = 0; i < table->entries.count; i++) {
        const wu_table_entry *entry = ((const wu_entry *)table->entries.items)[i].value;
        weights[i] = is_open(drawing, entry) ? weight_of(drawing, &entry->common) : 0;
    }
    bool ranks = table->rarities.count && !wu_entry_named(table->rarities, within.pick.rarity);
    int first = all->count;
    if (!ranks) gather_entries(all, drawing, within, weights);
    for (int i = 0; ranks && i < table->rarities.count; i++) {
        const wu_entry *pair = (const wu_entry *)table->rarities.items + i;
        double weight = weight_of(drawing, pair->value);
        int own = all->count;
        within.pick.rarity = pair->key;
        within.ranking = within.pick.table;
        if (weight > 0) gather_entries(all, drawing, within, weights);
        total += scale(all, own, weight);
    }
    if (total > 0) scale(all, first, 1 / total);
    free(weights);
}

wu_outcomes wu_outcomes_of(const wu_asset *table, const wu_drawing *drawing, wu_name rarity) {
    wu_outcomes all = {0};
    gather(&all, drawing, (wu_roll){{table, .rarity = rarity}});
    return all;
}

// With no table if nothing can come.
static wu_roll choose(const wu_asset *table, const wu_drawing *drawing, wu_name rarity,
                      wu_random *random) {
    wu_outcomes all = wu_outcomes_of(table, drawing, rarity);
    wu_charge(drawing->world,
              ((const wu_table_file *)table->data)->outcomes * (1 + drawing->drawn_count / 8));
    double left = (double)(wu_random_next(random) >> 11) * 0x1p-53;
    int at = 0;
    while (at + 1 < all.count && left >= all.items[at].chance) left -= all.items[at++].chance;
    wu_roll roll = all.count ? all.items[at].roll : (wu_roll){0};
    free(all.items);
    return roll;
}

// An entry that has a drawback of its own is spared its rarity's.
static const wu_asset *drawbacks_for(const wu_roll *roll) {
    const wu_table_entry *entry = wu_entry_of(&roll->pick);
    const wu_rarity *rarity = wu_rarity_of(roll);
    if (entry->common.drawback || !rarity) return entry->common.drawback;
    wu_rolled_modifier rolled;
    for (int i = 0; wu_rolled(roll, &i, &rolled);)
        if (rolled.is_drawback) return NULL;
    return rarity->drawback;
}

int wu_draw_rolls(wu_world *world, const wu_cast *cast, const wu_draw_desc *desc, wu_roll *rolls,
                  int most) {
    const wu_table_file *table = desc->table->data;
    double wanted = desc->count.sort ? wu_evaluate_number(world, cast, &desc->count) : 1;
    wu_drawing drawing = {world, *cast, wu_evaluate_number(world, cast, &desc->luck), rolls};
    int count = 0;
    for (; count < most && count + 1 <= wanted; count++) {
        wu_random random = {wu_next_in_stream(world, desc->stream ? desc->stream : table->stream)};
        drawing.drawn_count = desc->repeats ? 0 : count;
        wu_roll roll = choose(desc->table, &drawing, NULL, &random);
        if (!roll.pick.table) break;
        roll.seed = (int32_t)wu_random_below(&random, INT32_MAX);
        const wu_asset *drawbacks = drawbacks_for(&roll);
        wu_drawing further = {world, *cast, drawing.luck, .beside = &roll.pick};
        if (drawbacks) roll.drawback = choose(drawbacks, &further, roll.pick.rarity, &random).pick;
        rolls[count] = roll;
    }
    return count;
}
