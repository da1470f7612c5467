// The reference of all blocks, in Markdown.
#include "tools/describe.h"

#include "assets/catalogue.h"
#include "base/sort.h"
#include "logic/listings.h"
#include "logic/texts.h"
#include "windup/world.h"

#include <stdlib.h>

static void write_cell(wu_buffer *text, const char *words) {
    for (; *words; words++)
        wu_buffer_format(text, *words == '|' || *words == '<' ? "\\%c" : "%c", *words);
}

static void write_type(wu_buffer *text, json_t *field) {
    json_t *choices = json_object_get(field, "enum"), *items = json_object_get(field, "items");
    if (!wu_equal(wu_schema_text(field, "title"), "choice"))
        write_cell(text, wu_schema_text(field, "title"));
    else
        for (size_t i = 0; i < json_array_size(choices); i++)
            wu_buffer_format(text, "%s`%s`", i ? ", " : "",
                             json_string_value(json_array_get(choices, i)));
    if (json_object_get(field, "x-unit"))
        wu_buffer_format(text, " (%s)", wu_schema_text(field, "x-unit"));
    json_t *ranged = items ? items : field;
    if (json_object_get(ranged, "minimum"))
        wu_buffer_format(text, ", %.7g to %.7g",
                         json_number_value(json_object_get(ranged, "minimum")),
                         json_number_value(json_object_get(ranged, "maximum")));
}

static bool is_required(json_t *block, const char *name) {
    json_t *required = json_object_get(block, "required");
    for (size_t i = 0; i < json_array_size(required); i++)
        if (wu_equal(json_string_value(json_array_get(required, i)), name)) return true;
    return false;
}

static void write_fields(wu_buffer *text, json_t *block) {
    int written = 0;
    const char *name;
    json_t *field;
    json_object_foreach (json_object_get(block, "properties"), name, field) {
        if (!wu_is_field_schema(field)) continue;
        if (!written++)
            wu_buffer_format(text, "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n");
        wu_buffer_format(text, "| `%s` | ", name);
        write_type(text, field);
        json_t *initial = json_object_get(field, "default");
        wu_buffer_format(text, " | %s", is_required(block, name) ? "required" : initial ? "`" : "");
        if (initial && !is_required(block, name)) {
            wu_json_write(text, initial, 0);
            wu_buffer_format(text, "`");
        }
        json_t *in_3d = json_object_get(field, "x-default-in-3d");
        if (in_3d) {
            wu_buffer_format(text, "%sin 3D `", initial ? "; " : "");
            wu_json_write(text, in_3d, 0);
            wu_buffer_format(text, "`");
        }
        wu_buffer_format(text, " | %s", json_object_get(field, "x-state") ? "*State.* " : "");
        write_cell(text, wu_schema_text(field, "description"));
        wu_buffer_format(text, " |\n");
    }
}

static void write_block(wu_buffer *text, const char *heading, json_t *block) {
    wu_buffer_format(text, "\n### %s\n\n%s", heading, wu_schema_text(block, "description"));
    if (json_object_get(block, "x-short-for"))
        wu_buffer_format(text, " Its `%s` alone may stand for it.",
                         wu_schema_text(block, "x-short-for"));
    if (json_object_get(block, "x-needs"))
        wu_buffer_format(text, " It brings %s with it.", wu_schema_text(block, "x-needs"));
    wu_buffer_format(text, "\n");
    write_fields(text, block);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// The definitions whose keys start with "family.", or for "" the structs that have no family.
static void write_family(wu_buffer *text, const wu_schema *schema, const char *family,
                         const char *intro) {
    WU_ARRAY(const char *) keys = {0};
    size_t length = strlen(family);
    const char *key;
    json_t *block;
    json_object_foreach (schema->definitions, key, block) {
        bool is_part = !strchr(key, '.') && json_object_get(block, "description");
        if (length ? strncmp(key, family, length) == 0 : is_part) *WU_PUSH(&keys) = key;
    }
    wu_sort(keys.items, keys.count, sizeof *keys.items, compare_keys, NULL);
    wu_buffer_format(text, "\n%s\n", intro);
    for (int i = 0; i < keys.count; i++) {
        block = json_object_get(schema->definitions, keys.items[i]);
        const char *pattern = wu_schema_text(block, "x-pattern");
        write_block(text,
                    pattern[0] ? pattern + (pattern[0] == '*')
                    : length   ? keys.items[i] + length
                               : wu_schema_text(block, "title"),
                    block);
    }
    free(keys.items);
}

static void write_events_and_systems(wu_buffer *text, const wu_registry *registry) {
    const wu_registered *entry;
    wu_buffer_format(
        text,
        "\n## Events\n\nA game may also send events of any other name.\n\n| Event | Meaning |\n|---|---|\n");
    for (int i = 0; (entry = wu_next(registry, "event", &i));) {
        wu_buffer_format(text, "| `%s` | ", entry->name);
        write_cell(text, entry->item ? entry->item : "");
        wu_buffer_format(text, " |\n");
    }
    wu_buffer_format(text, "\n## Systems\n\nIn the order in which they run:\n\n");
    for (int phase = 0; phase < WU_PHASES; phase++) {
        int written = 0;
        wu_buffer_format(text, "%d.", phase + 1);
        for (int i = 0; (entry = wu_next(registry, "system", &i));)
            if ((int)((const wu_system *)entry->item)->phase == phase)
                wu_buffer_format(text, "%s `%s`", written++ ? "," : "", entry->name);
        wu_buffer_format(text, "\n");
    }
}

static void write_row(wu_buffer *text, const char *name, const char *help) {
    wu_buffer_format(text, "| `%s` | ", name);
    write_cell(text, help ? help : "");
    wu_buffer_format(text, " |\n");
}

static void write_other_files(wu_buffer *text, const wu_registry *registry) {
    const wu_registered *entry;
    wu_buffer_format(text, "\n### Every ending\n\n| Ending | Kind |\n|---|---|\n");
    for (int i = 0; (entry = wu_next(registry, "asset kind", &i));) {
        const wu_asset_kind *kind = entry->item;
        for (int j = 0; j < WU_COUNT(kind->suffixes) && kind->suffixes[j]; j++)
            write_row(text, kind->suffixes[j], kind->name);
    }
    write_row(text, ".glsl", "shader, in shaders/; each becomes a component");
}

static void write_listings_and_placeholders(wu_buffer *text, const wu_registry *registry) {
    const wu_registered *entry;
    wu_buffer_format(
        text,
        "\n## Listings\n\nRows for a `list`, a `chooser` or Lua. Each has a `key`.\n\n| Listing | Rows |\n|---|---|\n");
    for (int i = 0; (entry = wu_next(registry, "listing", &i));)
        write_row(text, entry->name, ((const wu_listing *)entry->item)->help);
    wu_buffer_format(
        text,
        "\n## Placeholders\n\nIn a text, `{name}` shows a value, and `{text:name}` takes the value as a text's key. Blocks add these:\n\n| Placeholder | Shows |\n|---|---|\n");
    for (int i = 0; (entry = wu_next(registry, "placeholder", &i));) {
        char name[80];
        snprintf(name, sizeof name, "{%s:…}", entry->name);
        write_row(text, name, ((const wu_placeholder *)entry->item)->help);
    }
}

void wu_write_manual(wu_buffer *text, const wu_schema *schema) {
    wu_buffer_format(
        text,
        "# Reference\n\n"
        "Every file, block and event, as `windup describe` generates them from their descriptions. A field with\n"
        "no default starts as 0, false, empty or its first choice. The simulation keeps the fields marked *State*.\n"
        "Any object may have a `\"note\"`. In a 3D scene, px means metres for all that lies in the world, and a\n"
        "[3D game](movement.md#in-3d) has the defaults marked so.\n\n"
        "[Files](#files) · [Components](#components) · [Actions](#actions) · [Conditions](#conditions) ·\n"
        "[Steps](#steps) · [Parts](#parts) · [Answers](#answers) · [Listings](#listings) · [Placeholders](#placeholders) ·\n"
        "[Events](#events) · [Systems](#systems)\n");
    write_family(
        text, schema, "file.",
        "## Files\n\nEach may state its `\"format\"`, which is 1. Paths count from the game's folder.");
    write_other_files(text, schema->registry);
    write_family(text, schema, "component.",
                 "## Components\n\nAs in `\"components\": {\"body\": {\"size\": [10, 14]}}`.");
    write_family(text, schema, "action.",
                 "## Actions\n\nAs in `{\"do\": \"despawn\", \"target\": \"other\"}`.");
    write_family(text, schema, "condition.",
                 "## Conditions\n\nAs in `{\"is\": \"flag\", \"name\": \"gate_open\"}`.");
    write_family(text, schema, "command step.",
                 "## Steps\n\nOf a command, as in `{\"do\": \"convert\", \"source\": \"art\"}`.");
    write_family(text, schema, "", "## Parts\n\nWhat the files and blocks above are made of.");
    write_family(
        text, schema, "answer.",
        "## Answers\n\nWhat the outside tells the game between ticks. Each is an `answer` line of a replay.");
    write_listings_and_placeholders(text, schema->registry);
    write_events_and_systems(text, schema->registry);
}
