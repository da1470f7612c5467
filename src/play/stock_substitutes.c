#include "play/stock_substitutes.h"

#include "assets/substitutes.h"
#include "data/unknown_blocks.h"
#include "windup/actions.h"

enum { SIDE = 16, SQUARE = 4 };

// There are no such files, so these are substituted in turn.
#define PICTURE "\"(substitute).png\""
#define BOX "\"(substitute).model.json\""
#define LABEL "\"color\": \"#fff\", \"outline\": \"#808\", \"align\": \"center\""

static void write_chequer(wu_buffer *text) {
    wu_buffer_format(text,
                     "{\"palette\": {\"m\": \"#f0f\", \"k\": \"#303\"}, \"frames\": {\"0\": [");
    for (int y = 0; y < SIDE; y++) {
        char row[SIDE + 1] = {0};
        for (int x = 0; x < SIDE; x++) row[x] = (x / SQUARE + y / SQUARE) % 2 ? 'k' : 'm';
        wu_buffer_format(text, "%s\"%s\"", y ? ", " : "", row);
    }
    wu_buffer_format(text, "]}}");
}

// The level keeps its shape: every character is a solid tile.
static void write_tileset(wu_buffer *text) {
    wu_buffer_format(text, "{\"sheet\": " PICTURE ", \"tiles\": {");
    for (int symbol = '!'; symbol <= '~'; symbol++)
        if (symbol != '.')
            wu_buffer_format(text, "%s\"\\u%04x\": {\"clip\": \"0\", \"solid\": true}",
                             symbol > '!' ? ", " : "", (unsigned)symbol);
    wu_buffer_format(text, "}}");
}

static const wu_substitute substitutes[] = {
    {"sheet", ".pixels.json", .write = write_chequer, .seen = true},
    {"model", ".model.json",
     "{\"materials\": {\"missing\": {\"color\": \"#f0f\"}},"
     " \"shapes\": [{\"box\": 1, \"material\": \"missing\"}]}",
     .seen = true},
    {"sound", ".synth.json",
     "{\"wave\": \"square\", \"pitch\": 110, \"hold\": 0.2, \"decay\": 0.05, \"volume\": 0.25}",
     .seen = true},
    {"font", ".font.json", "{\"face\": \"mono\"}", .seen = true},
    {"prefab", ".prefab.json",
     "{\"name\": \"$NAME\", \"components\": {\"sprite\": {\"sheet\": " PICTURE "},"
     " \"text\": {\"text\": \"$NAME?\", \"offset\": [0, -28], " LABEL "}}}",
     "{\"name\": \"$NAME\", \"components\": {\"model\": {\"model\": " BOX "},"
     " \"text\": {\"text\": \"$NAME?\", " LABEL "}}}",
     .seen = true},
    {"script", ".lua",
     "local function nothing() end\n"
     "local states = setmetatable({}, {__index = function() return {} end})\n"
     "return setmetatable({states = states, initial = \"missing\"}, {__index = function() return nothing end})",
     .seen = true},
    {"machine", ".machine.json", "{\"states\": {\"missing\": {}}}"},
    {"tileset", ".tileset.json", .write = write_tileset},
    {"scene", ".scene.json",
     "{\"entities\": [{\"at\": [8, 8, 0], \"components\": {\"text\": {\"on_screen\": true,"
     " \"text\": \"$KEY is missing or broken\", \"color\": \"#f0f\"}}}]}"},
    {"theme", ".theme.json", "{\"extends\": \"stock/default.theme.json\"}", .seen = true},
    {"item", ".item.json", "{\"name\": \"$NAME?\", \"icon\": " PICTURE "}"},
    {"quest", ".quest.json", "{\"title\": \"$NAME?\", \"stages\": {\"missing\": {}}}"},
    {"cutscene", ".cutscene.json", "{}"},
};

static void do_nothing(wu_world *world, wu_cast *cast, const void *data) {
}

static bool never_holds(wu_world *world, const wu_cast *cast, const void *data) {
    return false;
}

void wu_add_stock_substitutes(wu_registry *registry) {
    static const wu_action action = {{WU_UNKNOWN_BLOCK}, do_nothing};
    static const wu_condition condition = {{WU_UNKNOWN_BLOCK}, never_holds};
    // To cut a faulty condition out would have what it guards happen always.
    static const wu_block_substitute blocks[] = {
        {"action", &action.type}, {"condition", &condition.type, .for_any_error = true}};
    for (int i = 0; i < WU_COUNT(blocks); i++) wu_add_block_substitute(registry, &blocks[i]);
    for (int i = 0; i < WU_COUNT(substitutes); i++) wu_add_substitute(registry, &substitutes[i]);
}
