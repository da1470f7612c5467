// Reads a .machine.json. A parameter may stand for any value, and a machine that extends this one,
// or a prefab, may change it. So the file's text is kept, and each variation reads the whole chain
// of files afresh, with every "@name" standing in for the node that last gave that parameter.
#include "logic/machine_parts.h"

#include "data/schema.h"

#include <stdlib.h>

typedef struct wu_machine_file {
    const struct wu_machine_file *base;
    const char *path, *text;
} machine_file;

static bool read_state_name(wu_reader *reader, const wu_node *node, const wu_type *type,
                            void *value) {
    if (!json_is_string(node->json)) return wu_wrong_type(reader, node, type);
    *(wu_state_name *)value = (wu_state_name){
        wu_intern(reader->registry, json_string_value(node->json)), wu_node_place(node)};
    return true;
}

static const wu_kind state_name_kind = {read_state_name, wu_write_name, wu_hash_name,
                                        "a state's name in quotes", .schema = wu_name_schema};
static const wu_type state_name_type = {
    .kind = &state_name_kind, .size = sizeof(wu_state_name), .family = "state"};
static const wu_type state_names_type = {WU_LIST(&state_name_type)};

static void check_transition(wu_reader *reader, const wu_node *node, void *value) {
    wu_check_cue(reader, node, &((wu_transition_source *)value)->cue);
}

static const wu_field transition_fields[] = {
    WU_FIELD_OF(wu_transition_source, to, &state_name_type, .required = true,
                .help = "The state that it leads to."),
    WU_CUE_FIELDS,
    WU_FIELD_OF(wu_transition_source, when, &wu_condition_type, .help = "Only while this holds."),
    WU_FIELD(wu_transition_source, after, .range = {0, 1e6}, .unit = "s",
             .help = "Only once the machine has been in its state for this long."),
    WU_FIELD_OF(wu_transition_source, except, &state_names_type,
                .help = "In \"from_any\": the states that it does not lead from."),
    WU_FIELD_OF(wu_transition_source, run, &wu_actions_type,
                .help = "Actions between leaving the old state and entering the new."),
};
static const wu_type transition_type = {
    WU_STRUCT("transition", wu_transition_source, transition_fields), .check = check_transition,
    .help = "A way out of a state, taken when all that it gives is met."};
static const wu_type transitions_type = {WU_LIST(&transition_type)};

static const wu_type added_transitions_type = {
    .kind = &wu_growing_list_kind, .size = sizeof(wu_list), .item = &transition_type};

static void note_place(wu_reader *reader, const wu_node *node, void *value) {
    wu_state_source *state = value;
    if (!state->place.path) state->place = wu_key_place(node);
}

static const wu_field state_fields[] = {
    WU_FIELD_OF(wu_state_source, enter, &wu_actions_type, .help = "Run when it is entered."),
    WU_FIELD_OF(wu_state_source, tick, &wu_actions_type, .help = "Run in each tick spent in it."),
    WU_FIELD_OF(wu_state_source, leave, &wu_actions_type, .help = "Run when it is left."),
    WU_FIELD_OF(wu_state_source, transitions, &transitions_type,
                .help = "Its ways out; the first that is open is taken."),
};
static const wu_type state_type = {WU_STRUCT("state", wu_state_source, state_fields),
                                   .check = note_place, .help = "One state of a machine."};
static const wu_type states_type = {WU_TABLE(&state_type)};
static const wu_type layout_type = {WU_TABLE(&wu_pair_type)};
static const wu_type base_type = {WU_ASSET("machine")};

static const wu_field machine_fields[] = {
    {"extends", offsetof(wu_machine_source, base), &base_type,
     .help = "The machine that it starts from."},
    WU_FIELD_OF(wu_machine_source, parameters, &wu_dependent_type,
                .help = "Values by name; \"@name\" stands for one anywhere else in the file."),
    WU_FIELD_OF(wu_machine_source, start, &state_name_type,
                .help = "The state that it starts in; else the first."),
    WU_FIELD_OF(wu_machine_source, states, &states_type,
                .help = "By name. An inherited state keeps the keys that are not given again."),
    WU_FIELD_OF(wu_machine_source, from_any, &added_transitions_type,
                .help = "Transitions from every other state, after the inherited ones."),
    WU_FIELD_OF(wu_machine_source, layout, &layout_type,
                .help = "Where the editor draws each state. The game does not use it."),
};
static const wu_type machine_type = {WU_STRUCT("machine", wu_machine_source, machine_fields),
                                     .help = "A state machine."};

// The first look at a file, when the parameters are not known yet, reads only what it extends.
static const wu_field heading_fields[] = {
    {"extends", offsetof(wu_machine_source, base), &base_type},
    {"parameters", offsetof(wu_machine_source, parameters), &wu_dependent_type},
    {"start", offsetof(wu_machine_source, parameters), &wu_dependent_type},
    {"states", offsetof(wu_machine_source, parameters), &wu_dependent_type},
    {"layout", offsetof(wu_machine_source, parameters), &wu_dependent_type},
    {"from_any", offsetof(wu_machine_source, parameters), &wu_dependent_type},
};
static const wu_type heading_type = {WU_STRUCT("machine", wu_machine_source, heading_fields)};

typedef struct {
    wu_reader *reader;
    wu_arena scratch;
    WU_ARRAY(wu_document *) documents; // the files from the base up, then the arguments
    wu_stand_ins parameters;
} variation;

static wu_document *new_document(variation *variation) {
    return *WU_PUSH(&variation->documents) = WU_NEW(&variation->scratch, wu_document, 1);
}

static void report_unknown(variation *variation, wu_place place, const char *name) {
    wu_guess guess = {.word = name};
    for (int i = 0; i < variation->parameters.count; i++)
        wu_guess_offer(&guess, variation->parameters.items[i].name);
    wu_error(variation->reader->problems, place, "unknown-parameter",
             "\"%s\" is not a parameter of this machine; %s", name,
             wu_guess_advice(&guess, "declare it under \"parameters\""));
}

// Only a machine's own files may bring new parameters into being.
static void set_parameters(variation *variation, const wu_node *object, bool may_add) {
    if (object->json && !json_is_object(object->json))
        wu_wrong_type(variation->reader, object, &states_type);
    const char *key;
    json_t *json;
    json_object_foreach (object->json, key, json) {
        if (wu_equal(key, "note")) continue;
        wu_node value = wu_member(object, key);
        wu_stand_in *old = wu_find_stand_in(&variation->parameters, key);
        if (old) old->value = value;
        else if (may_add) *WU_PUSH(&variation->parameters) = (wu_stand_in){key, value};
        else report_unknown(variation, wu_key_place(&value), key);
    }
}

static void check_uses(variation *variation, const wu_node *node) {
    const char *text = json_string_value(node->json), *key;
    if (text && text[0] == '@' && text[1] && !wu_find_stand_in(&variation->parameters, text + 1))
        report_unknown(variation, wu_node_place(node), text + 1);
    json_t *json;
    json_object_foreach (node->json, key, json) {
        wu_node member = wu_member(node, key);
        if (!wu_equal(key, "note") && (node->parent || !wu_equal(key, "parameters")))
            check_uses(variation, &member);
    }
    for (int i = 0; i < wu_length(node); i++) {
        wu_node item = wu_item(node, i);
        check_uses(variation, &item);
    }
}

static void open_files(variation *variation, const machine_file *file) {
    if (file->base) open_files(variation, file->base);
    wu_document *document = new_document(variation);
    wu_document_parse(document, file->path, file->text, variation->reader->problems);
    wu_node root = wu_root(document), parameters = wu_member(&root, "parameters");
    set_parameters(variation, &parameters, true);
    check_uses(variation, &root);
}

// The file that gave this argument has been closed, so all within it counts as at its start.
static void open_argument(variation *variation, const wu_argument *argument) {
    wu_document *document = new_document(variation);
    *document = (wu_document){.place = argument->place,
                              .root = json_pack("{so}", argument->name,
                                                json_loads(argument->json, JSON_DECODE_ANY, NULL))};
    wu_node root = wu_root(document);
    set_parameters(variation, &root, false);
}

static wu_machine *read_files(variation *variation, int count) {
    wu_reader *reader = variation->reader;
    wu_machine_source source = {0};
    wu_node root = {0};
    for (int i = 0; i < count; i++) {
        root = wu_root(variation->documents.items[i]);
        root.stand_ins = &variation->parameters;
        if (!wu_read_struct(reader, &root, &machine_type, &source, "format")) return NULL;
    }
    return wu_compile_machine(reader, &source, wu_node_place(&root));
}

static wu_machine *compile(wu_reader *reader, const machine_file *file, wu_list arguments,
                           const wu_node *parameters) {
    variation variation = {reader};
    int errors = reader->problems->errors;
    open_files(&variation, file);
    int file_count = variation.documents.count;
    for (int i = 0; i < arguments.count; i++)
        open_argument(&variation, (const wu_argument *)arguments.items + i);
    if (parameters) set_parameters(&variation, parameters, false);
    wu_machine *machine =
        reader->problems->errors == errors ? read_files(&variation, file_count) : NULL;
    if (machine) machine->file = file;
    for (int i = 0; i < variation.documents.count; i++)
        wu_document_free(variation.documents.items[i]);
    free(variation.documents.items);
    free(variation.parameters.items);
    wu_arena_free(&variation.scratch);
    return machine;
}

static wu_list add_arguments(wu_reader *reader, wu_list old, const wu_node *parameters) {
    wu_argument *all =
        WU_NEW(reader->arena, wu_argument, old.count + json_object_size(parameters->json));
    int count = 0;
    for (int i = 0; i < old.count; i++) {
        const wu_argument *argument = (const wu_argument *)old.items + i;
        if (!json_object_get(parameters->json, argument->name)) all[count++] = *argument;
    }
    const char *key;
    json_t *json;
    json_object_foreach (parameters->json, key, json) {
        if (wu_equal(key, "note")) continue;
        wu_node value = wu_member(parameters, key);
        wu_place place = wu_node_place(&value);
        place.path = wu_intern(reader->registry, place.path);
        wu_buffer text = {0};
        wu_json_write(&text, value.json, 0);
        all[count++] =
            (wu_argument){wu_intern(reader->registry, key),
                          wu_arena_adopt(reader->arena, text.bytes, text.length + 1), place};
    }
    return (wu_list){all, count};
}

const wu_machine *wu_vary_machine(wu_reader *reader, const wu_machine *machine,
                                  const wu_node *parameters) {
    wu_machine *varied = compile(reader, machine->file, machine->arguments, parameters);
    if (!varied) return NULL;
    varied->path = machine->path;
    varied->arguments = add_arguments(reader, machine->arguments, parameters);
    return varied;
}

static const void *load_machine(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    wu_node root;
    const wu_machine_source *heading = wu_load_described(loader, &heading_type, &root);
    if (!heading) return NULL;
    machine_file *file = WU_NEW(reader->arena, machine_file, 1);
    *file = (machine_file){heading->base ? ((const wu_machine *)heading->base->data)->file : NULL,
                           loader->file, wu_arena_format(reader->arena, "%s", root.document->text)};
    wu_machine *machine = compile(reader, file, (wu_list){0}, NULL);
    if (machine) machine->path = loader->path;
    return machine;
}

static void describe_machine(const void *data, json_t *facts) {
    const wu_machine *machine = data;
    json_t *names = json_array();
    for (int i = 0; i < machine->state_count; i++)
        json_array_append_new(names, json_string(machine->states[i].name));
    json_object_update_new(
        facts, json_pack("{soss}", "states", names, "start", machine->states[machine->start].name));
}

// No schema of a value allows the "@name" that may stand for it.
static const char with_parameters[] =
    "{\"anyOf\": [{\"required\": [\"parameters\"]}, {\"required\": [\"extends\"]}]}";

void wu_add_machine_files(wu_registry *registry) {
    static const wu_asset_kind kind = {"state machine",
                                       "machine",
                                       {".machine.json"},
                                       .load = load_machine,
                                       .describe = describe_machine,
                                       .exempt = with_parameters,
                                       .review = wu_review_machine,
                                       .type = &machine_type};
    wu_add_asset_kind(registry, &kind);
}
