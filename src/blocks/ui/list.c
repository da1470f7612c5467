#include "blocks/ui/list.h"

#include "blocks/effects/parent.h"
#include "blocks/stock.h"
#include "blocks/ui/bind.h"
#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"
#include "data/renaming.h"
#include "data/schema.h"

#include <stdlib.h>

static const char stock_row[] = "stock/widgets/row.prefab.json";

static bool read_listing(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_name *name = value;
    if (!wu_read(reader, node, &wu_name_type, value)) return false;
    if (!*name || wu_lookup(reader->registry, type->family, *name)) return true;
    wu_guess guess = {.word = *name};
    wu_guess_in(&guess, reader->registry, type->family);
    return wu_error(reader->problems, wu_node_place(node), "unknown-block",
                    "\"%s\" is not a listing; %s", *name,
                    wu_guess_advice(&guess, "there are none"));
}

static json_t *listing_schema(wu_schema *schema, const wu_type *type) {
    json_t *json = wu_word_schema(schema, type);
    json_array_append_new(json_object_get(json, "enum"), json_null());
    json_object_update_new(json, wu_name_schema(schema, type));
    return json;
}

static const wu_kind listing_kind = {read_listing, wu_write_name, wu_hash_name,
                                     "a listing's name in quotes", .schema = listing_schema};
const wu_type wu_listing_name_type = {
    .kind = &listing_kind, .size = sizeof(wu_name), .family = "listing"};

wu_listed wu_rows_from(const wu_world *world, const char *listing, wu_entity owner) {
    wu_listed rows = {wu_world_registry(world)};
    const wu_listing *found = listing ? wu_lookup(rows.registry, "listing", listing) : NULL;
    if (found && wu_alive(world, owner)) found->list(world, owner, &rows);
    return rows;
}

wu_blackboard wu_row_at(const wu_listed *rows, int index) {
    int start = rows->starts.items[index];
    int end = index + 1 < rows->starts.count ? rows->starts.items[index + 1] : rows->values.count;
    return (wu_blackboard){rows->values.items + start, end - start};
}

typedef struct {
    wu_name style, from, of, empty, details, current;
    const wu_asset *row;
    wu_list rows;
    wu_blackboard where;
    bool filled, detailed;
} list;

typedef struct {
    wu_name key;
} listed;

static const wu_field listed_fields[] = {
    WU_FIELD_OF(listed, key, &wu_any_name_type, .state = true,
                .help = "Tells it from the list's other rows."),
};
static const wu_component listed_component = {
    {WU_STRUCT("listed", listed, listed_fields), .help = "It is a row that a list has made."},
    .engine_only = true,
};

wu_name wu_row_key(const wu_world *world, wu_entity entity) {
    const listed *row =
        wu_get(world, wu_nearest_with(world, entity, &listed_component), &listed_component);
    return row ? row->key : NULL;
}

static void check_where(wu_reader *reader, const wu_node *node, wu_name from,
                        const wu_blackboard *where) {
    const wu_listing *listing = from ? wu_lookup(reader->registry, "listing", from) : NULL;
    wu_node given = wu_member(node, "where");
    if (listing && !listing->values) return;
    for (int i = 0; i < where->count; i++) {
        wu_node member = wu_member(&given, where->items[i].name);
        if (member.json)
            wu_mention_row_value(reader->registry, listing ? listing->values : "",
                                 where->items[i].name, wu_key_place(&member));
    }
}

static void check_list(wu_reader *reader, const wu_node *node, void *value) {
    list *list = value;
    for (int i = 0; i < list->rows.count; i++) {
        const wu_blackboard *row = (const wu_blackboard *)list->rows.items + i;
        for (int j = 0; j < row->count; j++)
            wu_declare(reader->registry, WU_ROW_VALUE_NAMES, row->items[j].name);
    }
    // With neither, its rows are yet to come from a script or a prefab that extends this one.
    if (list->from || list->rows.count) check_where(reader, node, list->from, &list->where);
    wu_declare(reader->registry, wu_key_declaration_type.family,
               wu_intern(reader->registry, "key"));
    if (!list->row && reader->catalogue)
        list->row =
            wu_load(reader->catalogue, stock_row, "prefab", (wu_place){0}, reader->problems);
    wu_need_theme(reader, node, value);
}

static void mark_unfilled(wu_world *world, wu_entity entity);

static const wu_type row_type = {WU_ASSET("prefab")};
static const wu_type rows_type = {WU_LIST(&wu_blackboard_component.type)};

static const wu_field list_fields[] = {
    WU_FIELD_OF(list, from, &wu_listing_name_type, .help = "The listing that gives its rows."),
    WU_FIELD_OF(list, of, &wu_target_type, .initial = "\"game\"", .help = "Whose listing."),
    WU_FIELD_OF(list, rows, &rows_type,
                .help =
                    "Rows of its own, after those. One with no \"key\" has its number for one."),
    WU_FIELD_OF(list, where, &wu_blackboard_component.type, .help = "Only rows with these values."),
    WU_FIELD_OF(list, row, &row_type,
                .help = "Made for each row, with its values on the blackboard; else a button "
                        "that shows the row's \"text\"."),
    WU_FIELD_OF(list, empty, &wu_text_type, .help = "Shown when there are no rows."),
    WU_FIELD_OF(list, details, &wu_target_type,
                .help = "A widget whose blackboard gets the values of the current row."),
    WU_FIELD(list, current, .help = "The key of the row that has, or last had, the focus."),
    WU_STYLE_FIELD,
};
static const wu_component list_component = {
    {WU_STRUCT("list", list, list_fields), .short_for = "from", .check = check_list,
     .help = "Fills its layout, such as a column or a grid, with a child for each row."},
    .needs = {&wu_layout_component},
    .role = "widget",
    .changed = mark_unfilled,
};

static void mark_unfilled(wu_world *world, wu_entity entity) {
    ((list *)wu_get(world, entity, &list_component))->filled = false;
}

static bool passes(const wu_world *world, const wu_blackboard *row, const wu_blackboard *where) {
    for (int i = 0; i < where->count; i++) {
        wu_value wanted = where->items[i].value;
        const wu_value *own = wu_value_on(row, where->items[i].name);
        if (wanted.sort == WU_BOOL ? wanted.truth != (own && wu_value_is_set(world, *own))
                                   : !own || !wu_values_agree(world, *own, wanted))
            return false;
    }
    return true;
}

static void add_own_rows(const wu_world *world, wu_listed *rows, wu_list own) {
    wu_name key = wu_intern(rows->registry, "key");
    for (int i = 0; i < own.count; i++) {
        const wu_blackboard *row = (const wu_blackboard *)own.items + i;
        const wu_value *given = wu_value_on(row, key);
        char scratch[32];
        wu_list_row(
            rows,
            wu_show_value(world, given ? *given : (wu_value){WU_NUMBER, .number = i + 1}, scratch));
        for (int j = 0; j < row->count; j++)
            if (row->items[j].name != key) *WU_PUSH(&rows->values) = row->items[j];
    }
}

typedef WU_ARRAY(wu_entity) entities;

// Nobody stands where a row has been taken.
static wu_entity take_row(const wu_world *world, entities *rows, wu_name key) {
    for (int i = 0; i < rows->count; i++) {
        wu_entity row = rows->items[i];
        const listed *own = wu_get(world, row, &listed_component);
        if (!own || own->key != key) continue;
        rows->items[i] = WU_NOBODY;
        return row;
    }
    return WU_NOBODY;
}

static entities rows_of(const wu_world *world, wu_entity list) {
    entities rows = {0};
    WU_EACH (it, world, &listed_component)
        if (wu_same(wu_parent_of(world, it.entity), list)) *WU_PUSH(&rows) = it.entity;
    return rows;
}

// Values that the row lacks go back to `defaults`, which may be NULL.
static void replace_values(wu_world *world, wu_entity entity, const wu_blackboard *values,
                           const wu_blackboard *defaults) {
    const wu_blackboard *board = wu_get(world, entity, &wu_blackboard_component);
    for (int i = board ? board->count - 1 : -1; board && i >= 0; i--) {
        wu_name name = board->items[i].name;
        const wu_value *first = wu_value_on(defaults, name);
        if (wu_value_on(values, name)) continue;
        wu_remember(world, entity, name, first ? *first : (wu_value){WU_NOTHING});
        board = wu_get(world, entity, &wu_blackboard_component);
    }
    for (int i = 0; i < values->count; i++)
        wu_remember(world, entity, values->items[i].name, values->items[i].value);
}

static void fill(wu_world *world, wu_entity entity, const list *list) {
    const wu_prefab *prefab = list->row->data;
    wu_listed rows =
        wu_rows_from(world, list->from, wu_target(world, &(wu_cast){entity}, list->of));
    add_own_rows(world, &rows, list->rows);
    entities old = rows_of(world, entity);
    for (int i = 0; i < rows.starts.count && !wu_world_failure(world); i++) {
        wu_blackboard values = wu_row_at(&rows, i);
        if (!passes(world, &values, &list->where)) continue;
        wu_name key = values.items[0].value.text;
        wu_entity row = take_row(world, &old, key);
        bool is_new = !row.generation;
        if (is_new) row = wu_spawn_child_with(world, entity, prefab, (wu_vec){0}, &values);
        wu_add(world, row, &listed_component, &(listed){key});
        replace_values(world, row, &values, wu_part_of(prefab, &wu_blackboard_component));
        wu_widget *widget = wu_get(world, row, &wu_widget_component);
        if (widget) widget->order = i;
        if (is_new) wu_build(world, row, prefab, &(wu_cast){entity});
        else wu_rebind_within(world, row);
    }
    for (int i = 0; i < old.count; i++) wu_despawn(world, old.items[i]);
    free(old.items);
    wu_listed_free(&rows);
}

void wu_fill_lists(wu_world *world, const wu_changes *changes) {
    WU_EACH (it, world, &list_component) {
        list *own = it.data;
        const wu_listing *listing =
            own->from ? wu_lookup(wu_world_registry(world), "listing", own->from) : NULL;
        const wu_component *watched = listing ? listing->watched : NULL;
        // An entity with no inventory, say, has the game's.
        wu_entity owner = wu_target(world, &(wu_cast){it.entity}, own->of);
        if (own->filled && !wu_has_changed(changes, owner, watched) &&
            !wu_has_changed(changes, wu_game_entity(world), watched))
            continue;
        own->filled = true;
        own->detailed = false;
        list copy = *own;
        if (watched) wu_observe(world, watched);
        if (copy.row) fill(world, it.entity, &copy);
    }
}

// The one with the focus, else the one that last had it, else the first.
static wu_entity current_row(const wu_world *world, wu_entity entity, const list *list) {
    wu_entity best = WU_NOBODY, focus = wu_focus(world);
    int64_t best_rank = INT64_MAX;
    WU_EACH (it, world, &listed_component) {
        const wu_widget *widget = wu_get(world, it.entity, &wu_widget_component);
        if (!widget || !wu_same(wu_parent_of(world, it.entity), entity)) continue;
        int64_t rank = wu_is_within(world, focus, it.entity)             ? INT64_MIN
                       : ((const listed *)it.data)->key == list->current ? INT64_MIN + 1
                                                                         : widget->order;
        if (rank < best_rank) best = it.entity, best_rank = rank;
    }
    return best;
}

static void scroll_to_start(wu_world *world, wu_entity outer) {
    WU_EACH (it, world, &wu_layout_component)
        if (wu_is_within(world, it.entity, outer)) ((wu_layout *)it.data)->scroll = 0;
}

void wu_show_details(wu_world *world) {
    WU_EACH (it, world, &list_component) {
        list *list = it.data;
        wu_entity row = current_row(world, it.entity, list);
        wu_name key = wu_row_key(world, row);
        bool is_other = key != list->current;
        if (list->detailed && !is_other) continue;
        list->current = key;
        list->detailed = true;
        wu_entity details = wu_target_widget(world, &(wu_cast){it.entity}, list->details);
        if (!details.generation) continue;
        if (is_other && !wu_is_within(world, it.entity, details)) scroll_to_start(world, details);
        const wu_blackboard *board = wu_get(world, row, &wu_blackboard_component);
        wu_blackboard values = board ? *board : (wu_blackboard){0};
        replace_values(world, details, &values, NULL);
        wu_rebind_within(world, details);
    }
}

static wu_words empty_words(const wu_widget_tree *tree, const wu_laid *laid) {
    bool has_rows = !wu_same(tree->items[laid->end - 1].entity, laid->entity);
    return (wu_words){has_rows ? NULL : ((const list *)laid->data)->empty};
}

static wu_laid in_empty_style(const wu_widget_tree *tree, const wu_laid *laid) {
    wu_laid dressed = *laid;
    wu_apply_style(tree->theme, "empty", WU_PLAIN, &dressed.style);
    return dressed;
}

static wu_size measure(const wu_widget_tree *tree, const wu_laid *laid, int width) {
    wu_laid dressed = in_empty_style(tree, laid);
    return wu_measure_words(tree, &dressed, empty_words(tree, laid), width);
}

static void draw(const wu_pen *pen, const wu_laid *laid, wu_rect box) {
    wu_laid dressed = in_empty_style(pen->tree, laid);
    wu_draw_words(pen, &dressed, empty_words(pen->tree, laid), box, -1);
}

typedef struct {
    wu_name listing, target;
    int32_t at_least;
    wu_blackboard where;
} count;

static const wu_field count_fields[] = {
    WU_FIELD_OF(count, listing, &wu_listing_name_type, .required = true, .help = "Which."),
    WU_FIELD(count, at_least, .initial = "1", .range = {0, 1e6}, .help = "How many."),
    WU_FIELD_OF(count, where, &wu_blackboard_component.type,
                .help = "Only rows with these values."),
    WU_TARGET_FIELD(count, "game"),
};

static void check_count(wu_reader *reader, const wu_node *node, void *value) {
    const count *count = value;
    check_where(reader, node, count->listing, &count->where);
}

static bool has_rows(wu_world *world, const wu_cast *cast, const void *data) {
    const count *count = data;
    wu_listed rows = wu_rows_from(world, count->listing, wu_target(world, cast, count->target));
    int found = 0;
    for (int i = 0; i < rows.starts.count; i++) {
        wu_blackboard row = wu_row_at(&rows, i);
        found += passes(world, &row, &count->where);
    }
    wu_listed_free(&rows);
    return found >= count->at_least;
}

void wu_add_list(wu_registry *registry) {
    static const wu_widget_kind kind = {&list_component, measure, draw, .wraps = true};
    static const wu_condition condition = {{WU_STRUCT("has_rows", count, count_fields),
                                            .check = check_count,
                                            .help = "A listing has enough rows."},
                                           has_rows};
    wu_add_widget_kind(registry, &kind);
    wu_add_component(registry, &listed_component);
    wu_add_condition(registry, &condition);
}
