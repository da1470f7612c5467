// The `machines` component in files, dumps and hashes, where machines and states go by name.
#include "logic/machines.h"

#include "base/hash.h"
#include "data/schema.h"

const wu_type wu_slot_mention_type = {WU_MENTION("machine slot")};

typedef struct {
    const wu_asset *machine;
    wu_variant parameters;
    wu_name state, next;
    int32_t ticks;
} slot_source;

static const wu_type machine_type = {WU_ASSET("machine")};

static const wu_field slot_fields[] = {
    WU_FIELD_OF(slot_source, machine, &machine_type, .help = "Its file; else the inherited one."),
    WU_FIELD_OF(slot_source, parameters, &wu_dependent_type,
                .help = "Other values for some of the machine's parameters."),
    WU_FIELD(slot_source, state, .help = "The state that it is in; else the machine's start."),
    WU_FIELD(slot_source, ticks, .initial = "-1", .range = {-1, INT32_MAX}, .state = true,
             .help = "How long it has been there; -1 before it has entered."),
    WU_FIELD(slot_source, next, .state = true, .help = "The state that it has been sent to."),
};
static const wu_type slot_type = {WU_STRUCT("machine slot", slot_source, slot_fields),
                                  .short_for = "machine", .help = "One of an entity's machines."};

static slot_source source_of(const wu_machine *machine, const wu_machine_run *run) {
    return (slot_source){.state = machine->states[run->state].name,
                         .next = run->next == WU_NO_STATE ? NULL : machine->states[run->next].name,
                         .ticks = run->ticks};
}

static int16_t read_state(wu_reader *reader, const wu_node *slot, const char *key,
                          const wu_machine *machine, wu_name name) {
    wu_node node = wu_member(slot, key);
    wu_declare_entrance(reader->registry, name);
    return (int16_t)wu_expect_state(reader, wu_node_place(&node), machine, name);
}

// Naming another machine starts the slot afresh; else what is not given stays as inherited.
static bool read_slot(wu_reader *reader, const wu_node *node, wu_machine_slot *slot,
                      wu_machine_run *run) {
    slot_source source = {.ticks = WU_NOT_ENTERED};
    if (!wu_read(reader, node, &slot_type, &source)) return false;
    const wu_machine *old = slot->machine, *machine = old;
    if (source.machine && (!old || old->path != source.machine->path)) {
        machine = source.machine->data;
        old = NULL;
    }
    if (!machine)
        return wu_error(reader->problems, wu_node_place(node), "missing-key",
                        "the slot \"%s\" has no \"machine\"; add the path of a .machine.json",
                        slot->name);
    if (!source.state && old && run->state != old->start)
        source.state = old->states[run->state].name;
    wu_node parameters = wu_member(node, "parameters");
    if (parameters.json) machine = wu_vary_machine(reader, machine, &parameters);
    if (!machine) return false;
    wu_machine_run fresh = {(int16_t)machine->start, WU_NO_STATE, source.ticks};
    if (source.state) fresh.state = read_state(reader, node, "state", machine, source.state);
    if (source.next) fresh.next = read_state(reader, node, "next", machine, source.next);
    if (fresh.state < 0 || (source.next && fresh.next < 0)) return false;
    slot->machine = machine;
    *run = fresh;
    return true;
}

// `slots` is the array that `all` points to. Null takes a machine out.
static bool change_slot(wu_reader *reader, const wu_node *node, wu_name name, wu_machines *all,
                        wu_machine_slot *slots) {
    int at = 0;
    while (at < all->count && slots[at].name != name) at++;
    if (json_is_null(node->json)) {
        all->count -= at < all->count;
        for (; at < all->count; at++) slots[at] = slots[at + 1], all->runs[at] = all->runs[at + 1];
        return true;
    }
    if (!name || at == WU_MOST_MACHINES)
        return wu_error(reader->problems, wu_key_place(node), name ? "too-large" : "unknown-key",
                        "an entity has up to %d machines, each with a name; remove this one",
                        WU_MOST_MACHINES);
    if (at == all->count) slots[at] = (wu_machine_slot){name};
    wu_declare(reader->registry, wu_slot_mention_type.family, name);
    if (!read_slot(reader, node, &slots[at], &all->runs[at])) return false;
    all->count += at == all->count;
    return true;
}

static bool read_machines(wu_reader *reader, const wu_node *node, const wu_type *type,
                          void *value) {
    if (!json_is_object(node->json)) return wu_wrong_type(reader, node, type);
    wu_machines *all = value;
    wu_machine_slot *slots =
        WU_NEW(reader->arena, wu_machine_slot, all->count + json_object_size(node->json));
    for (int i = 0; i < all->count; i++) slots[i] = all->slots[i];
    all->slots = slots;
    bool read = true;
    const char *key;
    json_t *json;
    json_object_foreach (node->json, key, json) {
        wu_node member = wu_member(node, key);
        if (!wu_equal(key, "note"))
            read &= change_slot(reader, &member, wu_intern(reader->registry, key), all, slots);
    }
    return read;
}

static json_t *write_arguments(wu_list arguments) {
    json_t *object = arguments.count ? json_object() : NULL;
    for (int i = 0; i < arguments.count; i++) {
        const wu_argument *argument = (const wu_argument *)arguments.items + i;
        json_object_set_new(object, argument->name,
                            json_loads(argument->json, JSON_DECODE_ANY, NULL));
    }
    return object;
}

static json_t *write_machines(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_machines *all = value;
    json_t *object = json_object();
    for (int i = 0; i < all->count; i++) {
        const wu_machine *machine = all->slots[i].machine;
        slot_source source = source_of(machine, &all->runs[i]);
        json_t *slot = json_pack("{ssso*}", "machine", machine->path, "parameters",
                                 write_arguments(machine->arguments));
        json_object_update_new(slot, wu_write(registry, &slot_type, &source));
        json_object_set_new(object, all->slots[i].name, slot);
    }
    return object;
}

// Only the states, which are entered again, so that their `enter` sets the entity up.
static json_t *keep_machines(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_machines *all = value;
    json_t *object = json_object();
    for (int i = 0; i < all->count; i++) {
        slot_source source = source_of(all->slots[i].machine, &all->runs[i]);
        json_object_set_new(object, all->slots[i].name,
                            json_pack("{ss}", "state", source.next ? source.next : source.state));
    }
    return object;
}

// Like rules, a machine's actions and parameters are not hashed: only what they do counts.
static uint64_t hash_machines(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_machines *all = value;
    uint64_t sum = 0;
    for (int i = 0; i < all->count; i++) {
        slot_source source = source_of(all->slots[i].machine, &all->runs[i]);
        sum +=
            wu_hash_mix(wu_hash_text(all->slots[i].name), wu_hash(registry, &slot_type, &source));
    }
    return sum;
}

// So that machines given to an entity again do not take up the waits of those it had before.
static void start_machines(wu_world *world, wu_entity entity) {
    wu_machines *all = wu_get(world, entity, &wu_machines_component);
    for (int i = 0; i < all->count; i++)
        all->runs[i].visit = (uint32_t)wu_hash_mix(0, (uint64_t)wu_tick(world));
}

static json_t *machines_schema(wu_schema *schema, const wu_type *type) {
    json_t *json = wu_table_schema(schema, type);
    json_object_set_new(json, "additionalProperties",
                        json_pack("{s[O{ss}]}", "anyOf",
                                  json_object_get(json, "additionalProperties"), "type", "null"));
    return json;
}

static const wu_kind machines_kind = {
    read_machines,
    write_machines,
    hash_machines,
    "an object of machines, such as {\"brain\": \"guard.machine.json\"}",
    .schema = machines_schema,
    .keep = keep_machines};
const wu_component wu_machines_component = {
    {.name = "machines",
     .kind = &machines_kind,
     .size = sizeof(wu_machines),
     .item = &slot_type,
     .help = "State machines, each in a slot with a name; they run in that order."},
    .start = start_machines,
    .settle = wu_enter_first_states,
};
