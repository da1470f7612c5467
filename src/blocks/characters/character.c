#include "blocks/characters/character.h"

#include "blocks/characters/playback.h"
#include "blocks/stock.h"

static const char stock_skeleton[] = WU_STOCK_CHARACTER "person.model.json";

// A field's default cannot name a file, since it is read without a catalogue.
static void load_defaults(wu_registry *registry, wu_character *character, wu_problems *problems) {
    static const char *const plain[WU_PLAIN_PARTS][2] = {
        {"head", WU_STOCK_CHARACTER "head_tousled.model.json"},
        {"body", WU_STOCK_CHARACTER "body_tunic.model.json"},
        {"legs", WU_STOCK_CHARACTER "legs_boots.model.json"}};
    wu_catalogue *catalogue = registry->catalogue;
    wu_place from = character->place;
    if (!character->skeleton)
        character->skeleton = wu_load(catalogue, stock_skeleton, "model", from, problems);
    if (!character->graph)
        character->graph =
            wu_load(catalogue, WU_STOCK_CHARACTER "person.graph.json", "graph", from, problems);
    bool is_stock = character->skeleton && wu_equal(character->skeleton->path, stock_skeleton);
    for (int i = 0; i < WU_PLAIN_PARTS; i++)
        if (!is_stock) character->plain[i] = (wu_worn){0};
        else if (!character->plain[i].model)
            character->plain[i] =
                (wu_worn){wu_intern(registry, plain[i][0]),
                          wu_load(catalogue, plain[i][1], "model", from, problems)};
}

// For actions that are aimed at a character whom only play can tell.
static void declare_motions(wu_registry *registry, const wu_asset *skeleton) {
    if (!skeleton || wu_is_declared(registry, "skeleton", skeleton->path)) return;
    wu_declare(registry, "skeleton", skeleton->path);
    const wu_model *model = skeleton->data;
    for (int i = 0; i < model->motion_count; i++)
        if (model->motions[i].name) wu_declare(registry, WU_MOTION_NAMES, model->motions[i].name);
}

static void check_character(wu_reader *reader, const wu_node *node, void *value) {
    wu_character *character = value;
    character->place = wu_kept_place(reader, node);
    load_defaults(reader->registry, character, reader->problems);
    declare_motions(reader->registry, character->skeleton);
}

// One that is added or changed in play may not have been read.
static void prepare(wu_world *world, wu_entity entity) {
    wu_character *character = wu_get(world, entity, &wu_character_component);
    wu_problems problems = {0};
    load_defaults(wu_world_registry(world), character, &problems);
    wu_problems_free(&problems);
    if (character->skeleton && character->graph) {
        wu_begin_playback(world, entity);
        return;
    }
    wu_fail(world, "a character needs the files of " WU_STOCK_CHARACTER ", and they have errors");
    wu_remove(world, entity, &wu_character_component);
}

static void stop_playback(wu_world *world, wu_entity entity) {
    wu_remove(world, entity, &wu_playback_component);
}

static const wu_type slot_declaration_type = {WU_DECLARATION(WU_PART_SLOTS)};
static const wu_type slots_type = {WU_LIST(&slot_declaration_type)};
static const wu_type equipment_type = {WU_ENUM("own", "always", "never")};

static const wu_field character_fields[] = {
    WU_FIELD_OF(wu_character, skeleton, &wu_model_type,
                .help = "Any model: its nodes are the bones. Else the stock person."),
    WU_FIELD_OF(wu_character, graph, &wu_graph_asset_type,
                .help = "Chooses its motions. Else the stock one."),
    WU_FIELD_OF(wu_character, parts, &wu_outfit_type,
                .help = "By slot, a model whose nodes are named for bones; null is none."),
    WU_FIELD_OF(wu_character, slots, &slots_type,
                .help = "Slots beside head, body, legs, hand, off_hand, hat and back."),
    WU_FIELD_OF(wu_character, colors, &wu_dyes_type,
                .help = "By a material's name, its colour; or by slot, such colours for one part."),
    WU_FIELD_OF(wu_character, hidden, &wu_name_list_type,
                .help = "Nodes of the skeleton or of parts that are not drawn, nor those in them."),
    WU_FIELD_OF(wu_character, equipment, &equipment_type,
                .help = "Whether equipped items show. Those of the game are the \"player\"'s own."),
    WU_FIELD(wu_character, scale, .initial = "1", .range = {0.01, 1000},
             .help = "Its size. A larger one takes longer strides."),
    WU_FIELD(wu_character, offset, .range = {-1000, 1000}, .unit = "m",
             .help = "From the entity to the skeleton; it turns with them."),
    WU_FIELD(wu_character, rate, .initial = "1", .range = {0, 100},
             .help = "Multiplies the speed of all its motions."),
    WU_FIELD(wu_character, tint, .initial = "\"#fff\"",
             .help = "Multiplies its colours and alpha."),
    WU_FIELD(wu_character, flash, .help = "Covers its colours by its alpha, and shines."),
    WU_FIELD(wu_character, hurt_flash, .initial = "\"#fffc\"",
             .help = "Its flash for a moment after damage."),
    WU_FIELD(wu_character, emission, .range = {0, 100}, .help = "It shines in its own colours."),
    WU_FIELD(wu_character, cel, .initial = "true", .help = "It is lit in a few flat steps."),
    WU_FIELD(wu_character, shadow, .initial = "true", .help = "It casts one in the sun."),
    WU_FIELD(wu_character, visible, .initial = "true", .help = "A hidden one still moves."),
};
const wu_component wu_character_component = {
    {WU_STRUCT("character", wu_character, character_fields), .check = check_character,
     .short_for = "skeleton", .help = "An animated figure in 3D, made of parts on a skeleton."},
    .start = prepare,
    .changed = prepare,
    .stop = stop_playback,
};

void wu_add_character(wu_registry *registry) {
    static const char *const slots[] = {"head", "body", "legs", "hand", "off_hand", "hat", "back"};
    wu_add_component(registry, &wu_character_component);
    for (int i = 0; i < WU_COUNT(slots); i++)
        wu_register(registry, WU_PART_SLOTS, slots[i], slots[i]);
}
