// Weighted random tables. docs/tables.md is the manual.
//
// A roll holds no numbers, only which entry came up and a seed. Its description and its effect both
// ask wu_rolled for each amount, so they cannot disagree, even after the file has been edited.
#ifndef WU_BLOCKS_TABLES_H
#define WU_BLOCKS_TABLES_H

#include "assets/catalogue.h"
#include "base/hash.h"
#include "blocks/stats/stats.h"

enum { WU_MOST_DRAWS = 1000, WU_MOST_ROLLED_VALUES = 32 };

// A constant, or else a range, for one rarity or for all.
typedef struct {
    wu_name rarity;
    wu_value constant;
    double least, most, step;
} wu_span;

// A `wu_list` of wu_span. The second takes only numbers.
extern const wu_type wu_amount_type, wu_number_amount_type;

// NULL if the amount has none for this rarity.
const wu_span *wu_span_for(wu_list amount, wu_name rarity);
wu_value wu_value_in(const wu_span *span, uint64_t luck_of_the_draw);

enum { WU_ADDS, WU_ADDS_PERCENT, WU_MULTIPLIES, WU_WAYS_TO_MODIFY };

typedef struct {
    wu_name stat, name, text, target;
    wu_list amounts[WU_WAYS_TO_MODIFY], seconds;
    int32_t way; // which of the amounts it has
    wu_stacking stacking;
    bool drawback;
} wu_table_modifier;

typedef struct {
    wu_source weight;
    double per_luck;
    wu_name name;
    wu_list values; // a table of amounts
    const wu_asset *drawback;
} wu_rarity;

typedef struct {
    wu_rarity common; // the fields that it shares with a rarity
    wu_name text;
    wu_variant condition;
    wu_list rarities, modifiers, run;
    const wu_asset *table, *prefab;
    int32_t most;
    wu_name taken; // the name under which a taker counts it
} wu_table_entry;

typedef struct {
    wu_name stream;
    const wu_asset *rarities_from;
    wu_list rarities, entries; // tables of wu_rarity and wu_table_entry
    int64_t outcomes;          // with those of nested tables
} wu_table_file;

extern const wu_type wu_table_reference_type;

// The value of a table's key, or NULL.
const void *wu_entry_named(wu_list table, wu_name key);

// An entry that may come up, or has.
typedef struct {
    const wu_asset *table;
    wu_name entry, rarity;
} wu_pick;

typedef struct {
    wu_pick pick, drawback;
    const wu_asset *ranking; // the table that describes its rarity
    int32_t seed;
} wu_roll;

extern const wu_type wu_roll_type;

// NULL if there is none, or its file has lost it.
const wu_table_entry *wu_entry_of(const wu_pick *pick);
const wu_rarity *wu_rarity_of(const wu_roll *roll);

typedef struct {
    wu_roll roll; // with no seed or drawback yet
    double chance;
} wu_outcome;

// Release it with free(outcomes.items).
typedef WU_ARRAY(wu_outcome) wu_outcomes;

typedef struct {
    wu_world *world; // NULL to take every condition as met, and a weight that varies as 1
    wu_cast cast;    // whose self it is drawn for
    double luck;
    const wu_roll *drawn; // entries that are not to come again
    int drawn_count;
    const wu_pick *beside; // for a drawback: what it must not undo
} wu_drawing;

// What could come up now. The chances add up to 1, unless there is nothing.
wu_outcomes wu_outcomes_of(const wu_asset *table, const wu_drawing *drawing, wu_name rarity);

typedef struct {
    const wu_asset *table;
    wu_source count, luck;
    bool repeats;
    wu_name stream, target;
} wu_draw_desc;

extern const wu_field wu_draw_fields[6];

// Writes at most `most` rolls for the cast's self, and returns how many.
int wu_draw_rolls(wu_world *world, const wu_cast *cast, const wu_draw_desc *desc, wu_roll *rolls,
                  int most);
// The stream of a file that names none. Moving the file leaves it the same.
wu_name wu_own_stream(const wu_loader *loader);
// The next number of a named stream.
uint64_t wu_next_in_stream(wu_world *world, wu_name stream);

// A modifier with its numbers.
typedef struct {
    const wu_table_modifier *given;
    wu_modifier modifier;
    double amount, seconds;
    bool is_drawback;
} wu_rolled_modifier;

static inline wu_modifier wu_modifier_by(const wu_table_modifier *given, double amount) {
    return (wu_modifier){given->stat, given->name, given->way == WU_ADDS ? amount : 0,
                         given->way == WU_ADDS_PERCENT ? amount : 0,
                         given->way == WU_MULTIPLIES ? amount : 1};
}

// The entry's modifiers and then its drawback's: for (int i = 0; wu_rolled(roll, &i, &one);)
bool wu_rolled(const wu_roll *roll, int *cursor, wu_rolled_modifier *rolled);
// The values of its rarity, drawback and entry; of two with one name, the later.
int wu_rolled_values(const wu_roll *roll, wu_memo values[static 3 * WU_MOST_ROLLED_VALUES]);

// Gives a roll to the cast's self. Returns the entity that was made at `place`, if any.
wu_entity wu_take_roll(wu_world *world, const wu_cast *cast, const wu_roll *roll, wu_vec place,
                       const wu_blackboard *more_values);

// A ticket is a roll as a text, which fits on a blackboard, in a row and in a script.
void wu_write_ticket(const wu_roll *roll, wu_buffer *ticket);
// False if it is no ticket, or its entry is gone. Without `problems` it loads no file.
bool wu_read_ticket(const wu_world *world, const char *ticket, wu_roll *roll,
                    wu_problems *problems);

// "name", "rarity", "description", "benefit" and "drawback", ended by NULL.
extern const char *const wu_roll_parts[];
// Adds that part's markup, in the player's language.
void wu_describe_roll(const wu_world *world, const wu_roll *roll, const char *part,
                      wu_buffer *markup);

#endif
