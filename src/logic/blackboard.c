#include "logic/blackboard.h"

#include "assets/renames_file.h"
#include "base/hash.h"
#include "data/renaming.h"

#include <math.h>

const wu_type wu_key_declaration_type = {WU_DECLARATION(WU_FLAG_FAMILY)};
const wu_type wu_key_mention_type = {WU_MENTION(WU_FLAG_FAMILY)};

// The members of a value's union all start at `number`.
static const wu_type *const type_of_sort[] = {[WU_BOOL] = &wu_bool_type,
                                              [WU_NUMBER] = &wu_number_type,
                                              [WU_TEXT] = &wu_any_name_type,
                                              [WU_ENTITY] = &wu_entity_type};

static bool read_value(wu_reader *reader, const wu_node *node, const wu_type *type, void *data) {
    wu_value *value = data;
    wu_node entity = wu_member(node, "entity");
    *value = (wu_value){json_is_boolean(node->json)  ? WU_BOOL
                        : json_is_number(node->json) ? WU_NUMBER
                        : json_is_string(node->json) ? WU_TEXT
                        : entity.json                ? WU_ENTITY
                                                     : WU_NOTHING};
    if (!value->sort) return json_is_null(node->json) || wu_wrong_type(reader, node, type);
    return wu_read(reader, entity.json ? &entity : node, type_of_sort[value->sort], &value->number);
}

static json_t *write_value(wu_registry *registry, const wu_type *type, const void *data) {
    const wu_value *value = data;
    if (!value->sort) return json_null();
    if (value->sort == WU_TEXT && !value->text) return json_string("");
    json_t *json = wu_write(registry, type_of_sort[value->sort], &value->number);
    return value->sort == WU_ENTITY ? json_pack("{so}", "entity", json) : json;
}

static uint64_t hash_value(wu_registry *registry, const wu_type *type, const void *data) {
    const wu_value *value = data;
    if (!value->sort) return 0;
    return wu_hash_mix(value->sort, wu_hash(registry, type_of_sort[value->sort], &value->number));
}

static json_t *rename_value(const wu_renaming *how, const wu_type *type, json_t *json) {
    return wu_renamed(how, type_of_sort[WU_TEXT], json);
}

static const wu_kind value_kind = {
    read_value,
    write_value,
    hash_value,
    "a number, text in quotes, true, false or null",
    .fixed_schema =
        "{\"title\": \"value\", \"type\": [\"number\", \"string\", \"boolean\", \"null\"]}",
    .rename = rename_value};
const wu_type wu_value_type = {.kind = &value_kind, .size = sizeof(wu_value)};

double wu_value_as_number(wu_value value) {
    return value.sort == WU_NUMBER ? value.number : value.sort == WU_BOOL && value.truth;
}

bool wu_value_is_set(const wu_world *world, wu_value value) {
    if (value.sort == WU_ENTITY) return wu_alive(world, value.entity);
    return value.sort == WU_TEXT ? value.text != NULL : wu_value_as_number(value) != 0;
}

bool wu_values_are_equal(wu_value a, wu_value b) {
    if (a.sort != b.sort) return false;
    if (a.sort == WU_ENTITY) return wu_same(a.entity, b.entity);
    return a.sort == WU_TEXT ? a.text == b.text : wu_value_as_number(a) == wu_value_as_number(b);
}

bool wu_values_agree(const wu_world *world, wu_value a, wu_value b) {
    if (wu_values_are_equal(a, b)) return true;
    wu_registry *registry = wu_world_registry(world);
    return a.sort == WU_TEXT && b.sort == WU_TEXT && a.text && b.text && registry->renames &&
           wu_name_the_same(registry, a.text, b.text);
}

const char *wu_show_value(const wu_world *world, wu_value value, char scratch[static 32]) {
    if (value.sort == WU_BOOL) return value.truth ? "true" : "false";
    if (value.sort == WU_TEXT) return value.text ? value.text : "";
    if (value.sort == WU_ENTITY) {
        const wu_identity *identity = wu_get(world, value.entity, &wu_identity_component);
        return identity && identity->name ? identity->name : "";
    }
    double number = wu_value_as_number(value) + 0.0; // adding 0 takes the sign off a zero
    if (isnan(number)) return "nan";
    if (fabs(number) >= 1e15) snprintf(scratch, 32, "%.6g", number);
    else snprintf(scratch, 32, "%.*f", number == trunc(number) ? 0 : 2, number);
    return scratch;
}

static int index_of(const wu_blackboard *board, wu_name name) {
    int index = 0;
    while (index < board->count && board->items[index].name != name) index++;
    return index;
}

// The board must have room for one more.
static void put(wu_blackboard *board, wu_name name, wu_value value) {
    int index = index_of(board, name);
    if (value.sort) {
        board->count += index == board->count;
        board->items[index] = (wu_memo){name, value};
    } else if (index < board->count) {
        memmove(board->items + index, board->items + index + 1,
                sizeof(wu_memo) * (size_t)(--board->count - index));
    }
}

static bool read_board(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    static const wu_type table_type = {WU_TABLE(&wu_value_type), .family = WU_FLAG_FAMILY};
    wu_list table = {0};
    if (!wu_read(reader, node, &table_type, &table)) return false;
    wu_blackboard *board = value, inherited = *board;
    board->items = WU_NEW(reader->arena, wu_memo, inherited.count + table.count);
    board->capacity = 0;
    for (int i = 0; i < inherited.count; i++) board->items[i] = inherited.items[i];
    for (int i = 0; i < table.count; i++) {
        const wu_entry *entry = (const wu_entry *)table.items + i;
        const wu_value *given = entry->value;
        put(board, wu_present_flag(reader->registry, entry->key), *given);
        // A text may be the name that {"do": "set_flag", "name": "$key"} sets.
        if (given->sort == WU_TEXT && given->text)
            wu_declare(reader->registry, wu_key_declaration_type.family, given->text);
        wu_declare(reader->registry, wu_key_declaration_type.family, entry->key);
    }
    return true;
}

static json_t *write_board(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_blackboard *board = value;
    json_t *object = json_object();
    for (int i = 0; i < board->count; i++)
        json_object_set_new(object, board->items[i].name,
                            wu_write(registry, &wu_value_type, &board->items[i].value));
    return object;
}

static json_t *keep_board(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_blackboard *board = value;
    json_t *object = write_board(registry, type, value);
    for (int i = 0; i < board->count; i++)
        if (board->items[i].value.sort == WU_ENTITY) json_object_del(object, board->items[i].name);
    return object;
}

static uint64_t hash_board(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_blackboard *board = value;
    uint64_t sum = 0;
    for (int i = 0; i < board->count; i++)
        sum +=
            wu_hash_mix(wu_hash_text(wu_oldest_text(registry, WU_FLAG_NAME, board->items[i].name)),
                        wu_hash(registry, &wu_value_type, &board->items[i].value));
    return sum;
}

static json_t *rename_board(const wu_renaming *how, const wu_type *type, json_t *json) {
    return wu_renamed_table(how, wu_renamed_flag, &wu_value_type, json);
}

static uint64_t bits_of(wu_value value) {
    if (value.sort == WU_TEXT) return (uintptr_t)value.text;
    if (value.sort == WU_ENTITY) return value.entity.generation;
    double number = wu_value_as_number(value) + 0.0; // adding 0 takes the sign off a zero
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t stamp_board(const void *value) {
    const wu_blackboard *board = value;
    uint64_t sum = 0;
    for (int i = 0; i < board->count; i++) {
        const wu_memo *memo = &board->items[i];
        sum +=
            wu_hash_mix(wu_hash_mix(memo->value.sort, (uintptr_t)memo->name), bits_of(memo->value));
    }
    return sum;
}

static void free_board(wu_world *world, wu_entity entity) {
    wu_blackboard *board = wu_get(world, entity, &wu_blackboard_component);
    if (board->capacity) wu_world_resize(world, board->items, 0);
    *board = (wu_blackboard){0};
}

static const wu_kind board_kind = {read_board,
                                   write_board,
                                   hash_board,
                                   "an object of values, such as {\"coins\": 0}",
                                   .fixed_schema =
                                       "{\"title\": \"values by name\", \"type\": \"object\"}",
                                   .keep = keep_board,
                                   .stamp = stamp_board,
                                   .rename = rename_board};
const wu_component wu_blackboard_component = {
    {.name = "blackboard",
     .kind = &board_kind,
     .size = sizeof(wu_blackboard),
     .item = &wu_value_type,
     .help =
         "Numbers, flags, texts and entities by name, with their first values: {\"lives\": 3}."},
    .stop = free_board,
};

const wu_value *wu_value_on(const wu_blackboard *board, wu_name name) {
    int index = board ? index_of(board, name) : 0;
    return board && index < board->count ? &board->items[index].value : NULL;
}

wu_value wu_recall(const wu_world *world, wu_entity entity, wu_name name) {
    name = wu_present_flag(wu_world_registry(world), name);
    const wu_value *value = wu_value_on(wu_get(world, entity, &wu_blackboard_component), name);
    return value ? *value : (wu_value){WU_NOTHING};
}

static const wu_component giver_component = {{.name = "giver", .size = sizeof(wu_entity)},
                                             .derived = true};

void wu_share_values(wu_world *world, wu_entity entity, wu_entity giver) {
    wu_entity *kept = giver.generation ? wu_add(world, entity, &giver_component, &giver)
                                       : wu_get(world, entity, &giver_component);
    if (kept) *kept = giver;
}

wu_entity wu_giver_of(const wu_world *world, wu_entity entity) {
    const wu_entity *giver = wu_get(world, entity, &giver_component);
    return giver ? *giver : WU_NOBODY;
}

static const wu_value *find_nearest(const wu_world *world, wu_entity *entity, wu_name name) {
    name = wu_present_flag(wu_world_registry(world), name);
    for (int i = 0; entity->generation && i <= WU_MOST_GIVERS; i++) {
        const wu_value *own = wu_value_on(wu_get(world, *entity, &wu_blackboard_component), name);
        if (own) return own;
        *entity = wu_giver_of(world, *entity);
    }
    return NULL;
}

wu_entity wu_keeper_of(const wu_world *world, wu_entity entity, wu_name name) {
    return find_nearest(world, &entity, name) ? entity : wu_game_entity(world);
}

wu_value wu_recall_nearest(const wu_world *world, wu_entity entity, wu_name name) {
    const wu_value *own = find_nearest(world, &entity, name);
    return own ? *own : wu_recall(world, wu_game_entity(world), name);
}

void wu_remember(wu_world *world, wu_entity entity, wu_name name, wu_value value) {
    name = wu_present_flag(wu_world_registry(world), name);
    if (value.sort == WU_ENTITY && !value.entity.generation) value.sort = WU_NOTHING;
    if (!name || (!value.sort && !wu_recall(world, entity, name).sort)) return;
    wu_blackboard *board = wu_add(world, entity, &wu_blackboard_component, NULL);
    if (!board) return;
    wu_blackboard own = board->capacity ? *board : (wu_blackboard){.count = board->count};
    if (!WU_WORLD_RESERVE(world, &own, own.count + 1) || !own.items) return;
    if (!board->capacity && own.count) memcpy(own.items, board->items, sizeof(wu_memo) * own.count);
    put(&own, name, value);
    *board = own;
}

void wu_add_blackboard(wu_registry *registry) {
    wu_add_component(registry, &wu_blackboard_component);
    wu_add_component(registry, &giver_component);
}
