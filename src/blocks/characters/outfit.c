// A character's parts and colours. They lie within the component, so that play can change them.
#include "blocks/characters/character.h"
#include "blocks/stock.h"
#include "logic/action_review.h"

#include "base/hash.h"

const wu_type wu_slot_name_type = {WU_MENTION(WU_PART_SLOTS)};

bool wu_wear(wu_outfit *outfit, wu_worn worn) {
    int at = 0;
    while (at < outfit->count && outfit->items[at].slot != worn.slot) at++;
    if (at == WU_MOST_SLOTS) return false;
    outfit->items[at] = worn;
    outfit->count += at == outfit->count;
    return true;
}

bool wu_add_dye(wu_dyes *dyes, wu_dye dye) {
    int at = 0;
    while (at < dyes->count &&
           (dyes->items[at].slot != dye.slot || dyes->items[at].material != dye.material))
        at++;
    if (at == WU_MOST_DYES) return false;
    dyes->items[at] = dye;
    dyes->count += at == dyes->count;
    return true;
}

wu_outfit wu_own_outfit(const wu_character *character) {
    wu_outfit outfit = {0};
    for (int i = 0; i < WU_PLAIN_PARTS; i++)
        if (character->plain[i].model) wu_wear(&outfit, character->plain[i]);
    for (int i = 0; i < character->parts.count; i++) wu_wear(&outfit, character->parts.items[i]);
    return outfit;
}

static wu_name mention_slot(wu_reader *reader, const wu_node *member) {
    wu_name slot = wu_intern(reader->registry, member->key);
    if (slot) wu_note_mention(reader->registry, WU_PART_SLOTS, slot, wu_key_place(member));
    return slot;
}

static bool read_outfit(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        if (wu_equal(key, "note") || !key[0]) continue;
        wu_node member = wu_member(node, key);
        wu_worn worn = {mention_slot(reader, &member)};
        if (!wu_read(reader, &member, &wu_model_type, (void *)&worn.model)) read = false;
        else if (!wu_wear(value, worn))
            read = wu_error(reader->problems, wu_key_place(&member), "too-many",
                            "a character has up to %d slots; join some parts", WU_MOST_SLOTS);
    }
    return read;
}

static json_t *write_outfit(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_outfit *outfit = value;
    json_t *object = json_object();
    for (const wu_worn *worn = outfit->items; worn < outfit->items + outfit->count; worn++)
        json_object_set_new(object, worn->slot,
                            wu_write(registry, &wu_model_type, (const void *)&worn->model));
    return object;
}

static uint64_t hash_outfit(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_outfit *outfit = value;
    uint64_t sum = 0;
    for (const wu_worn *worn = outfit->items; worn < outfit->items + outfit->count; worn++)
        sum += wu_hash_mix(wu_hash_text(worn->slot),
                           wu_hash(registry, &wu_model_type, (const void *)&worn->model));
    return sum;
}

static const wu_type by_slot_type = {WU_TABLE(&wu_model_type)};
static const wu_kind outfit_kind = {
    read_outfit,
    write_outfit,
    hash_outfit,
    "an object, such as {\"head\": \"helm.model.json\"}",
    WU_FORMS(&by_slot_type),
    .fixed_schema = "{\"title\": \"models by slot\", \"type\": \"object\", "
                    "\"additionalProperties\": {\"type\": [\"string\", \"null\"]}}"};
const wu_type wu_outfit_type = {.kind = &outfit_kind, .size = sizeof(wu_outfit)};

static bool read_dyes_of(wu_reader *reader, const wu_node *node, wu_name slot, wu_dyes *dyes) {
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        if (wu_equal(key, "note") || !key[0]) continue;
        wu_node member = wu_member(node, key);
        wu_dye dye = {slot, wu_intern(reader->registry, key)};
        if (!slot && json_is_object(json))
            read &= read_dyes_of(reader, &member, mention_slot(reader, &member), dyes);
        else if (!wu_read(reader, &member, &wu_color_type, &dye.color)) read = false;
        else if (!wu_add_dye(dyes, dye))
            read = wu_error(reader->problems, wu_key_place(&member), "too-many",
                            "a character has up to %d colours; remove some", WU_MOST_DYES);
    }
    return read;
}

static bool read_dyes(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    return read_dyes_of(reader, node, NULL, value);
}

static json_t *write_dyes(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_dyes *dyes = value;
    json_t *all = json_object();
    for (const wu_dye *dye = dyes->items; dye < dyes->items + dyes->count; dye++) {
        if (dye->slot && !json_is_object(json_object_get(all, dye->slot)))
            json_object_set_new(all, dye->slot, json_object());
        json_object_set_new(dye->slot ? json_object_get(all, dye->slot) : all, dye->material,
                            wu_write(registry, &wu_color_type, &dye->color));
    }
    return all;
}

static uint64_t hash_dyes(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_dyes *dyes = value;
    uint64_t sum = 0;
    for (const wu_dye *dye = dyes->items; dye < dyes->items + dyes->count; dye++)
        sum += wu_hash_mix(
            wu_hash_mix(dye->slot ? wu_hash_text(dye->slot) : 0, wu_hash_text(dye->material)),
            wu_hash(registry, &wu_color_type, &dye->color));
    return sum;
}

static const wu_kind dyes_kind = {
    read_dyes, write_dyes, hash_dyes, "an object, such as {\"cloth\": \"#c33\"}",
    .fixed_schema = "{\"title\": \"colours by material\", \"type\": \"object\", "
                    "\"additionalProperties\": {\"type\": [\"string\", \"object\"]}}"};
const wu_type wu_dyes_type = {.kind = &dyes_kind, .size = sizeof(wu_dyes)};

typedef struct {
    wu_name slot, target;
    const wu_asset *part;
    wu_list colors;
    bool swaps;
    wu_place place;
} fitting;

static void check_fitting(wu_reader *reader, const wu_node *node, void *value) {
    fitting *fitting = value;
    fitting->swaps = fitting->part || !fitting->colors.count;
    fitting->place = wu_kept_place(reader, node);
    if (fitting->swaps && !fitting->slot)
        wu_error(reader->problems, fitting->place, "missing-key",
                 "this set_part has no \"slot\"; add one, such as \"head\"");
}

static const wu_type colors_type = {WU_TABLE(&wu_color_type)};

static const wu_field fitting_fields[] = {
    WU_FIELD_OF(fitting, slot, &wu_slot_name_type, .help = "Without one, the colours are for all."),
    WU_FIELD_OF(fitting, part, &wu_model_type,
                .help = "What it wears there. With neither this nor colours, it wears nothing."),
    WU_FIELD_OF(fitting, colors, &colors_type, .help = "By a material's name."),
    WU_TARGET_FIELD(fitting, "self"),
};

static void run_fitting(wu_world *world, wu_cast *cast, const void *data) {
    const fitting *fitting = data;
    wu_character *character =
        wu_get(world, wu_target(world, cast, fitting->target), &wu_character_component);
    if (!character) return;
    bool fits =
        !fitting->swaps || wu_wear(&character->parts, (wu_worn){fitting->slot, fitting->part});
    for (int i = 0; i < fitting->colors.count; i++) {
        const wu_entry *entry = (const wu_entry *)fitting->colors.items + i;
        fits &= wu_add_dye(&character->colors,
                           (wu_dye){fitting->slot, entry->key, *(const wu_color *)entry->value});
    }
    if (!fits)
        wu_fail(world, "set_part: a character has up to %d slots and %d colours", WU_MOST_SLOTS,
                WU_MOST_DYES);
}

static void review_fitting(const wu_prefab *self, const void *data, wu_problems *problems) {
    const fitting *fitting = data;
    const wu_character *character = wu_part_of(self, &wu_character_component);
    if (character && fitting->part && wu_equal(fitting->target, "self"))
        wu_review_part(character, fitting->part, fitting->place, problems);
}

void wu_add_outfit(wu_registry *registry) {
    static const wu_action action = {{WU_STRUCT("set_part", fitting, fitting_fields),
                                      .check = check_fitting,
                                      .help = "Swaps a character's part, its colours, or both."},
                                     run_fitting};
    static const wu_action_review review = {&action, review_fitting};
    wu_add_action(registry, &action);
    wu_add_action_review(registry, &review);
}
