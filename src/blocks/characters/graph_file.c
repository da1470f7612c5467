// Reads a .graph.json.
#include "base/sort.h"
#include "blocks/characters/character.h"
#include "blocks/stock.h"
#include "logic/cue.h"
#include "logic/machine.h"
#include "windup/actions.h"
#include "windup/physics.h"

#include <stdlib.h>

const wu_type wu_graph_asset_type = {WU_ASSET("graph")};
const wu_type wu_ending_type = {WU_ENUM("usual", "return", "hold", "loop")};
const wu_type wu_window_mention_type = {WU_MENTION("window")};

static void check_blend(wu_reader *reader, const wu_node *node, const wu_graph_state *state) {
    wu_node blend = wu_member(node, "blend");
    const wu_gait *gaits = state->blend.items;
    for (int i = 1; i < wu_length(&blend); i++) {
        wu_node gait = wu_item(&blend, i);
        if (gaits[i].speed <= gaits[i - 1].speed)
            wu_error(reader->problems, wu_node_place(&gait), "bad-order",
                     "this is no faster than the one before; list a blend from slow to fast");
    }
    if (state->blend.count && state->motion)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this state has both \"motion\" and \"blend\"; keep one");
}

static void check_windows(wu_reader *reader, const wu_node *node, const wu_graph_state *state) {
    wu_node windows = wu_member(node, "windows");
    const wu_entry *entries = state->windows.items;
    if (state->windows.count > WU_MOST_WINDOWS)
        wu_error(reader->problems, wu_node_place(&windows), "too-many",
                 "a state has up to %d windows; remove some", WU_MOST_WINDOWS);
    for (int i = 0; i < state->windows.count; i++) {
        const wu_list *list = entries[i].value;
        const double *times = list->items;
        bool well = list->count % 2 == 0;
        for (int j = 1; j < list->count; j++) well &= times[j] > times[j - 1];
        wu_node own = wu_member(&windows, entries[i].key);
        wu_declare(reader->registry, wu_window_mention_type.family, entries[i].key);
        if (!well)
            wu_error(reader->problems, wu_node_place(&own), "bad-order",
                     "the window \"%s\" must open and then shut; write rising times in pairs, "
                     "such as [0.1, 0.25]",
                     entries[i].key);
    }
}

static int compare_marks(const void *first, const void *second) {
    const wu_motion_event *a = first, *b = second;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

static wu_list marks_of(wu_reader *reader, wu_list events) {
    WU_ARRAY(wu_motion_event) marks = {0};
    for (int i = 0; i < events.count; i++) {
        const wu_entry *entry = (const wu_entry *)events.items + i;
        const wu_list *times = entry->value;
        wu_declare(reader->registry, "event", entry->key);
        for (int j = 0; j < times->count; j++)
            *WU_PUSH(&marks) =
                (wu_motion_event){(float)((const double *)times->items)[j], entry->key};
    }
    if (!marks.count) return (wu_list){0};
    wu_motion_event *spare = wu_alloc(sizeof *spare * (size_t)marks.count);
    wu_sort(marks.items, marks.count, sizeof *spare, compare_marks, spare);
    free(spare);
    return (wu_list){WU_KEEP(reader->arena, &marks), marks.count};
}

static void check_state(wu_reader *reader, const wu_node *node, void *value) {
    wu_graph_state *state = value;
    bool is_short = !json_is_object(node->json);
    bool names_motion = is_short || wu_member(node, "motion").json;
    bool names_blend = wu_member(node, "blend").json != NULL;
    // Either takes the place of the other, if that was inherited.
    if (names_motion && !names_blend) state->blend = (wu_list){0};
    if (names_blend && !names_motion) state->motion = NULL;
    if (!state->place.path || names_motion || names_blend)
        state->place = wu_kept_place(reader, node);
    wu_node during = wu_member(node, "during");
    for (int i = 0; i < wu_length(&during) && !wu_is_stock_character(wu_node_place(node)); i++) {
        wu_node item = wu_item(&during, i);
        wu_name name;
        wu_read(reader, &item, &wu_state_mention_type, (void *)&name);
    }
    check_blend(reader, node, state);
    check_windows(reader, node, state);
    state->marks = marks_of(reader, state->events);
}

static const wu_field gait_fields[] = {
    WU_FIELD(wu_gait, motion, .required = true, .help = "One of the skeleton's."),
    WU_FIELD(wu_gait, speed, .range = {0, 1000}, .unit = "m/s",
             .help = "How fast the ground goes by under its feet, as it was made."),
};
static const wu_type gait_type = {WU_STRUCT("gait", wu_gait, gait_fields), .short_for = "motion",
                                  .help = "One motion of a blend."};
static const wu_type blend_type = {WU_LIST(&gait_type)};
static const wu_type body_motions_type = {WU_LIST(&wu_motion_type)};
static const wu_type events_type = {WU_LIST(&wu_event_mention_type)};
static const wu_type times_type = {WU_LIST(&wu_number_type)};
static const wu_type timetable_type = {WU_TABLE(&times_type)};

static const wu_field state_fields[] = {
    WU_FIELD(wu_graph_state, motion, .help = "One of the skeleton's; else that of its own name."),
    WU_FIELD_OF(wu_graph_state, blend, &blend_type,
                .help = "In place of that: motions from slow to fast, mixed by the ground speed."),
    WU_FIELD(wu_graph_state, seconds, .range = {0, 3600}, .unit = "s",
             .help = "Stretches the motion to this length."),
    WU_FIELD(wu_graph_state, rate, .initial = "1", .range = {0, 100},
             .help = "Multiplies its speed, and that of its events and windows."),
    WU_FIELD_OF(wu_graph_state, ends, &wu_ending_type,
                .help =
                    "Usually it plays once if it is asked for, and loops as made if it is chosen."),
    WU_FIELD(wu_graph_state, fade, .initial = "-1", .range = {-1, 60}, .unit = "s",
             .help = "How long it takes to come in; else as the graph says."),
    {"layer", offsetof(wu_graph_state, layer_name), &wu_name_type,
     .help = "One of the graph's; else it moves the whole body."},
    WU_FIELD_OF(wu_graph_state, body, &body_motions_type,
                .help = "It is chosen in these motions of the body, if no other is."),
    WU_FIELD_OF(wu_graph_state, when, &wu_condition_type,
                .help = "It is chosen while this holds for the character."),
    WU_FIELD_OF(wu_graph_state, during, &wu_name_list_type,
                .help = "It is chosen while one of the character's machines is in such a state."),
    WU_FIELD_OF(wu_graph_state, on, &events_type,
                .help = "It is played when one of these events happens to the character."),
    WU_FIELD(wu_graph_state, priority, .range = {-100, 100},
             .help = "It cuts short those with less, and they do not start while it lasts."),
    WU_FIELD(wu_graph_state, still, .help = "It ends as soon as the body does not stand idle."),
    WU_FIELD_OF(wu_graph_state, events, &timetable_type, .range = {0, 3600}, .unit = "s",
                .help = "By name, when each is raised. In a blend, these are shares of a cycle."),
    WU_FIELD_OF(wu_graph_state, windows, &timetable_type, .range = {0, 3600}, .unit = "s",
                .help = "By name, when each opens and shuts."),
};
static const wu_type state_type = {WU_STRUCT("graph state", wu_graph_state, state_fields),
                                   .short_for = "motion", .check = check_state,
                                   .help = "One thing that a character can be seen to do."};

static int layer_of(wu_reader *reader, const wu_graph *graph, const wu_graph_state *state) {
    if (!state->layer_name) return 0;
    wu_guess guess = {.word = state->layer_name};
    for (int i = 0; i < graph->layers.count; i++) {
        wu_name name = ((const wu_entry *)graph->layers.items)[i].key;
        if (name == state->layer_name) return i + 1;
        wu_guess_offer(&guess, name);
    }
    wu_error(reader->problems, state->place, "unknown-name", "the graph has no layer \"%s\"; %s",
             state->layer_name, wu_guess_advice(&guess, "add it to its \"layers\""));
    return 0;
}

static void list_states(wu_reader *reader, wu_graph *graph) {
    int count = graph->table.count;
    wu_graph_state *states = WU_NEW(reader->arena, wu_graph_state, count);
    const wu_graph_state **watching = WU_NEW(reader->arena, const wu_graph_state *, count);
    const wu_graph_state **hearing = WU_NEW(reader->arena, const wu_graph_state *, count);
    *graph = (wu_graph){graph->base,
                        graph->fade,
                        graph->layers,
                        graph->synonyms,
                        graph->table,
                        graph->layers_place,
                        states,
                        count,
                        {(const void *)watching},
                        {(const void *)hearing}};
    for (int i = 0; i < count; i++) {
        const wu_entry *entry = (const wu_entry *)graph->table.items + i;
        wu_graph_state *state = &states[i];
        *state = *(const wu_graph_state *)entry->value;
        state->name = entry->key;
        wu_declare(reader->registry, WU_MOTION_NAMES, state->name);
        state->layer = layer_of(reader, graph, state);
        if (!state->motion && !state->blend.count) state->motion = state->name;
        if (state->when.type || state->during.count) watching[graph->watching.count++] = state;
        if (state->on.count) hearing[graph->hearing.count++] = state;
        for (int j = 0; j < state->body.count; j++)
            graph->by_body[((const int32_t *)state->body.items)[j]] = state;
        if (state->layer && (state->body.count || !i))
            wu_error(
                reader->problems, state->place, "conflict",
                "the first state, and one with \"body\", move the whole body; remove its \"layer\"");
    }
}

static void check_graph(wu_reader *reader, const wu_node *node, void *value) {
    wu_graph *graph = value;
    wu_node layers = wu_member(node, "layers");
    if (layers.json) graph->layers_place = wu_kept_place(reader, &layers);
    if (graph->layers.count >= WU_MOTION_LAYERS)
        wu_error(reader->problems, wu_node_place(&layers), "too-many",
                 "a graph has up to %d layers; remove some", WU_MOTION_LAYERS - 1);
    else if (!graph->table.count)
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this graph has no states; add \"states\", such as {\"idle\": {}}");
    else list_states(reader, graph);
}

// The base is a graph's first member, and is read before the others.
static bool read_base(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const wu_asset *base = NULL;
    if (!wu_read(reader, node, &wu_graph_asset_type, (void *)&base)) return false;
    if (base) *(wu_graph *)value = *(const wu_graph *)base->data;
    ((wu_graph *)value)->base = base;
    return true;
}

static json_t *write_base(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, &wu_graph_asset_type, value);
}

static const wu_kind base_kind = {read_base, write_base, .looks = "a file's path in quotes",
                                  .fixed_schema = "{\"title\": \"graph\", \"type\": \"string\"}"};
static const wu_type base_type = {.kind = &base_kind, .size = sizeof(const wu_asset *)};
static const wu_type layers_type = {WU_TABLE(&wu_name_type)};
static const wu_type synonyms_type = {WU_TABLE(&wu_name_list_type)};
static const wu_type states_type = {WU_TABLE(&state_type)};

static const wu_field graph_fields[] = {
    {"extends", offsetof(wu_graph, base), &base_type,
     .help = "The graph that it starts from. A state keeps the fields that are not given again."},
    WU_FIELD(wu_graph, fade, .initial = "0.12", .range = {0, 60}, .unit = "s",
             .help = "How long a state takes to come in."),
    WU_FIELD_OF(wu_graph, layers, &layers_type,
                .help = "By name, the bone from which a layer's states move the skeleton."),
    WU_FIELD_OF(wu_graph, synonyms, &synonyms_type,
                .help = "For a motion or a layer's bone, other names that a skeleton may use."),
    {"states", offsetof(wu_graph, table), &states_type,
     .help = "By name. The first plays when no other is chosen."},
};
static const wu_type graph_type = {WU_STRUCT("graph", wu_graph, graph_fields), .check = check_graph,
                                   .help = "A character's animation graph, as NAME.graph.json."};

static const void *load_graph(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &graph_type, &root);
}

static void describe_graph(const void *data, json_t *facts) {
    const wu_graph *graph = data;
    json_t *names = json_array();
    for (int i = 0; i < graph->state_count; i++)
        json_array_append_new(names, json_string(graph->states[i].name));
    json_object_set_new(facts, "states", names);
}

void wu_add_graph_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"graph",
                                       "graph",
                                       {".graph.json"},
                                       .load = load_graph,
                                       .describe = describe_graph,
                                       .type = &graph_type};
    wu_add_asset_kind(registry, &kind);
}
