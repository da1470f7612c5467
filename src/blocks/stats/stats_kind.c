// Stats as files and saves have them: by name, each with its own modifiers.
#include "base/hash.h"
#include "blocks/stats/stats.h"
#include "data/renaming.h"
#include "data/schema.h"

const wu_type wu_stat_name_type = {WU_MENTION("stat")};
const wu_type wu_modifier_name_type = {WU_DECLARATION("modifier")};

static const wu_field modifier_fields[] = {
    WU_FIELD_OF(wu_modifier, name, &wu_modifier_name_type, .help = "By which it is removed."),
    WU_FIELD(wu_modifier, add, .help = "Added to the base."),
    WU_FIELD(wu_modifier, percent, .help = "Added to the other percentages."),
    WU_FIELD(wu_modifier, times, .initial = "1", .help = "A factor."),
    WU_FIELD(wu_modifier, ticks, .range = {0, INT32_MAX}, .help = "Until it ends; 0 is never."),
};
static const wu_type modifier_type = {WU_STRUCT("held modifier", wu_modifier, modifier_fields),
                                      .help = "A modifier that is on a stat."};
static const wu_type modifiers_type = {WU_LIST(&modifier_type)};
static const wu_type paths_type = {WU_LIST(&wu_field_path_type)};

static bool read_path(wu_reader *reader, const wu_node *node, wu_field_path *path) {
    if (!wu_read(reader, node, &wu_field_path_type, path)) return false;
    return wu_is_number(path->field.type) || path->field.type == &wu_bool_type ||
           wu_error(reader->problems, wu_node_place(node), "wrong-type",
                    "a stat cannot drive \"%s\"; name a number, a flag, or one axis of a vector, "
                    "as in \".x\"",
                    path->text);
}

static bool read_drives(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    bool alone = !json_is_array(node->json), read = true;
    int count = alone ? 1 : wu_length(node);
    wu_field_path *paths = WU_NEW(reader->arena, wu_field_path, count + 1);
    for (int i = 0; i < count; i++) {
        wu_node item = alone ? *node : wu_item(node, i);
        read &= read_path(reader, &item, &paths[i]);
    }
    *(wu_list *)value = (wu_list){paths, read ? count : 0};
    return read;
}

static json_t *write_drives(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &paths_type, value);
}

static json_t *drives_schema(wu_schema *schema, const wu_type *type) {
    return json_pack("{sss[oo]}", "title", "field or fields", "anyOf",
                     wu_schema_of(schema, &wu_field_path_type), wu_schema_of(schema, &paths_type));
}

static json_t *rename_drives(const wu_renaming *how, const wu_type *type, json_t *json) {
    return wu_renamed(how, &paths_type, json);
}

static const wu_kind drives_kind = {read_drives, write_drives,
                                    .looks = "a field, or a list of them", .schema = drives_schema,
                                    .rename = rename_drives};
static const wu_type drives_type = {.kind = &drives_kind, .size = sizeof(wu_list)};

typedef struct {
    wu_stat stat;
    wu_list modifiers;
} written;

static void check_bounds(wu_reader *reader, const wu_node *node, void *value) {
    wu_stat *stat = value;
    stat->has_base |= !json_is_object(node->json) || wu_member(node, "base").json;
    if (stat->least > stat->most)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this stat's \"least\" of %g is over its \"most\" of %g; swap them", stat->least,
                 stat->most);
}

static const wu_field written_fields[] = {
    WU_FIELD(wu_stat, base, .range = {-1e15, 1e15},
             .help = "Its value with no modifier; else that of the field that it drives, or 0."),
    WU_FIELD(wu_stat, least, .initial = "-1e15", .help = "Its value is never lower."),
    WU_FIELD(wu_stat, most, .initial = "1e15", .help = "Its value is never higher."),
    WU_FIELD_OF(wu_stat, drives, &drives_type,
                .help = "Fields of the entity that are kept equal to it: \"health.max\"."),
    WU_FIELD_OF(written, modifiers, &modifiers_type, .state = true, .help = "The oldest first."),
};
static const wu_type written_type = {WU_STRUCT("stat", written, written_fields),
                                     .short_for = "base", .check = check_bounds,
                                     .help = "A number that modifiers change."};
static const wu_type by_name_type = {WU_TABLE(&written_type)};

static void drop_modifiers_of(wu_stats *all, wu_name stat) {
    int kept = 0;
    for (int i = 0; i < all->modifiers.count; i++)
        if (all->modifiers.items[i].stat != stat)
            all->modifiers.items[kept++] = all->modifiers.items[i];
    all->modifiers.count = kept;
}

// `all` lies on the heap meanwhile.
static bool read_stat(wu_reader *reader, const wu_node *node, wu_stats *all) {
    wu_name name = wu_intern(reader->registry, node->key);
    if (!name)
        return wu_error(reader->problems, wu_key_place(node), "unknown-key",
                        "this key is empty; give it a name");
    wu_stat *old = wu_stat_named(all, name);
    if (json_is_null(node->json) || wu_member(node, "modifiers").json) drop_modifiers_of(all, name);
    if (json_is_null(node->json)) {
        if (old)
            memmove(old, old + 1,
                    sizeof *old * (size_t)(all->stats.items + --all->stats.count - old));
        return true;
    }
    written given = *(const written *)wu_initial(reader->registry, &written_type);
    if (old) given.stat = *old;
    if (!wu_read(reader, node, &written_type, &given)) return false;
    given.stat.name = name;
    *(old ? old : WU_PUSH(&all->stats)) = given.stat;
    for (int i = 0; i < given.modifiers.count; i++) {
        wu_modifier modifier = ((const wu_modifier *)given.modifiers.items)[i];
        modifier.stat = name;
        modifier.ends = modifier.ticks ? all->clock + modifier.ticks : 0;
        *WU_PUSH(&all->modifiers) = modifier;
    }
    wu_declare(reader->registry, wu_stat_name_type.family, name);
    wu_declare(reader->registry, wu_key_declaration_type.family, name);
    return true;
}

// Those that are inherited stay, and null removes one.
static bool read_stats(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    wu_stats *stats = value, all = {.clock = stats->clock};
    for (int i = 0; i < stats->stats.count; i++) *WU_PUSH(&all.stats) = stats->stats.items[i];
    for (int i = 0; i < stats->modifiers.count; i++)
        *WU_PUSH(&all.modifiers) = stats->modifiers.items[i];
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        wu_node member = wu_member(node, key);
        if (!wu_equal(key, "note") || !json_is_string(json))
            read &= read_stat(reader, &member, &all);
    }
    *stats = (wu_stats){{WU_KEEP(reader->arena, &all.stats), all.stats.count},
                        {WU_KEEP(reader->arena, &all.modifiers), all.modifiers.count},
                        all.clock};
    return read;
}

static json_t *write_stat(wu_registry *registry, const wu_stats *all, const wu_stat *stat) {
    json_t *json = wu_write(registry, &written_type, &(written){*stat}), *modifiers = json_array();
    if (stat->has_base) json_object_set_new(json, "base", wu_json_number(stat->base));
    for (int i = 0; i < all->modifiers.count; i++) {
        wu_modifier modifier = all->modifiers.items[i];
        modifier.ticks = modifier.ends ? (int32_t)(modifier.ends - all->clock) : 0;
        if (modifier.stat == stat->name)
            json_array_append_new(modifiers, wu_write(registry, &modifier_type, &modifier));
    }
    // Even if it is empty, since it will be laid over the prefab's.
    json_object_set_new(json, "modifiers", modifiers);
    return json;
}

static json_t *write_stats(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_stats *all = value;
    json_t *object = json_object();
    for (int i = 0; i < all->stats.count; i++)
        json_object_set_new(object, all->stats.items[i].name,
                            write_stat(registry, all, &all->stats.items[i]));
    return object;
}

static uint64_t mix_numbers(uint64_t hash, const double numbers[3]) {
    for (int i = 0; i < 3; i++) {
        double number = numbers[i] + 0.0; // adding 0 takes the sign off a zero
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        hash = wu_hash_mix(hash, bits);
    }
    return hash;
}

// What a stat drives is left out, as rules are: only what it does counts.
static uint64_t hash_stats(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_stats *all = value;
    uint64_t sum = 0;
    for (int index = 0; index < all->stats.count; index++) {
        const wu_stat *stat = &all->stats.items[index];
        uint64_t hash =
            mix_numbers(wu_hash_text(stat->name), (double[]){stat->base, stat->least, stat->most});
        for (int i = 0; i < all->modifiers.count; i++) {
            const wu_modifier *one = &all->modifiers.items[i];
            if (one->stat != stat->name) continue;
            hash = wu_hash_mix(hash, wu_hash_text(one->name));
            hash = wu_hash_mix(hash, one->ends ? (uint64_t)(one->ends - all->clock) : 0);
            hash = mix_numbers(hash, (double[]){one->add, one->percent, one->times});
        }
        sum += hash;
    }
    return sum;
}

static uint64_t stamp_stats(const void *value) {
    return ((const wu_stats *)value)->revision;
}

static json_t *stats_schema(wu_schema *schema, const wu_type *type) {
    return json_pack("{sssss{s[o{ss}]}s{s{}}}", "title", "stats by name", "type", "object",
                     "additionalProperties", "anyOf", wu_schema_of(schema, &written_type), "type",
                     "null", "properties", "note");
}

const wu_kind wu_stats_kind = {read_stats,
                               write_stats,
                               hash_stats,
                               "an object of stats, such as {\"speed\": 4}",
                               .schema = stats_schema,
                               .stamp = stamp_stats,
                               WU_FORMS(&by_name_type)};
