// Reads a .cubes.json.
#include "blocks/land/cubes.h"

#include "base/hash.h"
#include "blocks/stock.h"
#include "data/former_names.h"
#include "logic/blackboard.h"

static const char air[] = "air";

const wu_type wu_cubes_asset_type = {WU_ASSET("cubes")};
const wu_type wu_cube_name_type = {WU_MENTION(WU_CUBE_NAMES)};

static const wu_type values_type = {WU_TABLE(&wu_value_type)};

static const wu_type shape_type = {WU_ENUM("cube", "leaves", "cross")};

static const wu_field kind_fields[] = {
    WU_FIELD(
        wu_cube_kind, texture,
        .help =
            "A frame of the sheet, for all of its faces; or a clip, whose frames are variants."),
    WU_FIELD(wu_cube_kind, top, .help = "Another frame for its top."),
    WU_FIELD(wu_cube_kind, side, .help = "Another for its four sides."),
    WU_FIELD(wu_cube_kind, bottom, .help = "Another for its bottom."),
    WU_FIELD(wu_cube_kind, color, .initial = "\"#fff\"",
             .help = "Multiplies its textures. With less than full alpha it is seen through."),
    WU_FIELD_OF(
        wu_cube_kind, shape, &shape_type,
        .help =
            "\"leaves\" show more leaves through their holes. A \"cross\" is two crossed sprites, and not solid unless it says."),
    WU_FIELD(wu_cube_kind, solid, .initial = "true",
             .help = "It stops bodies and rays. A liquid does not."),
    WU_FIELD(wu_cube_kind, liquid, .help = "A \"swimmer\" can tell that it is in it."),
    WU_FIELD(wu_cube_kind, opaque, .initial = "true",
             .help = "Nothing shows through it. What is not solid, or has alpha, is not opaque."),
    WU_FIELD(wu_cube_kind, emission, .range = {0, 16},
             .help = "How brightly it shines in its own colour."),
    WU_FIELD(wu_cube_kind, light, .initial = "\"#fff\"", .help = "The colour of its light."),
    WU_FIELD(wu_cube_kind, light_range, .range = {0, 16}, .unit = "m",
             .help = "How far its light reaches; with 0 it gives none."),
    WU_FIELD(wu_cube_kind, light_strength, .initial = "1.6", .range = {0, 100},
             .help = "As a lamp's."),
    WU_FIELD(wu_cube_kind, flicker, .range = {0, 1}, .help = "The share by which that wavers."),
    WU_FIELD(wu_cube_kind, material,
             .help = "What a body that stands on it is told; else the kind's name."),
    WU_FIELD_OF(wu_cube_kind, values, &values_type,
                .help = "The game's own, such as how hard it is and what it drops."),
    WU_FIELD_OF(wu_cube_kind, formerly, &wu_formerly_type,
                .help = "The names that older saves know it by, oldest first."),
};

static void check_kind(wu_reader *reader, const wu_node *node, void *value) {
    wu_cube_kind *kind = value;
    wu_node solid = wu_member(node, "solid");
    if (kind->liquid && json_is_true(solid.json))
        wu_error(reader->problems, wu_node_place(&solid), "bad-cube",
                 "a liquid cannot be solid; remove \"solid\" or \"liquid\"");
    kind->solid &= !kind->liquid && (solid.json || kind->shape != WU_CROSSED_CUBE);
    if (!wu_member(node, "opaque").json) kind->opaque = kind->solid && kind->color.a == UINT8_MAX;
    kind->opaque &= kind->shape == WU_WHOLE_CUBE;
}

static const wu_type kind_type = {WU_STRUCT("cube kind", wu_cube_kind, kind_fields),
                                  .short_for = "texture", .check = check_kind,
                                  .help = "What the cubes of one name are like."};
static const wu_type kinds_type = {WU_TABLE(&kind_type)};

static const wu_field cubes_fields[] = {
    WU_FIELD_OF(wu_cubes, sheet, &wu_sheet_asset_type, .help = "Its frames are the textures."),
    {"cubes", offsetof(wu_cubes, listed), &kinds_type, .required = true,
     .help = "The kinds, by name. There is always \"air\" too."},
};
static const wu_type cubes_type = {WU_STRUCT("cubes", wu_cubes, cubes_fields),
                                   .help = "The kinds of cube that land is made of."};

int wu_cube_named(const wu_cubes *cubes, const char *name) {
    for (int i = 0; i < cubes->count; i++)
        if (wu_equal(cubes->kinds[i].name, name)) return i;
    for (int i = 0; name && i < cubes->count; i++)
        if (wu_was_called(cubes->kinds[i].formerly, name)) return i;
    return -1;
}

const char *wu_cube_advice(wu_guess *guess, const wu_cubes *cubes) {
    for (int i = 0; i < cubes->count; i++) wu_guess_offer(guess, cubes->kinds[i].name);
    return wu_guess_advice(guess, "add it to the .cubes.json");
}

int wu_expect_cube(const wu_cubes *cubes, const char *name, wu_place place, wu_problems *problems) {
    int found = wu_cube_named(cubes, name);
    wu_guess guess = {.word = name ? name : ""};
    if (found < 0)
        wu_error(problems, place, "unknown-cube", "\"%s\" is no kind of cube; %s", guess.word,
                 wu_cube_advice(&guess, cubes));
    return found;
}

// The first texture says how large all are.
static void expect_tiles(wu_reader *reader, const wu_node *node, wu_cubes *cubes,
                         const wu_clip *clip) {
    const wu_sheet *sheet = cubes->sheet->data;
    for (int i = 0; i < clip->step_count; i++) {
        wu_rect tile = sheet->frames[clip->steps[i].frame].source;
        if (!cubes->tile_side) cubes->tile_side = (int)wu_min(tile.width, tile.height);
        if (sheet->has_every_clip || (tile.width == cubes->tile_side && tile.height == tile.width))
            continue;
        wu_error(reader->problems, wu_node_place(node), "bad-cube",
                 "\"%s\" is %d x %d pixels; make all textures squares of one size, such as %d x %d",
                 clip->name, tile.width, tile.height, cubes->tile_side, cubes->tile_side);
        return;
    }
}

static wu_rect find_texture(wu_reader *reader, const wu_node *node, wu_cubes *cubes,
                            const char *key, wu_name frame) {
    const wu_asset *sheet = cubes->sheet;
    if (!frame) return (wu_rect){0};
    wu_node own = json_is_object(node->json) ? wu_member(node, key) : *node;
    const wu_clip *clip = sheet ? wu_expect_clip(reader, &own, sheet, frame) : NULL;
    if (!sheet)
        wu_error(reader->problems, wu_node_place(&own), "missing-key",
                 "this frame is of no sheet; add \"sheet\" and its path to the file");
    if (clip) expect_tiles(reader, &own, cubes, clip);
    return clip ? ((const wu_sheet *)sheet->data)->frames[clip->steps[0].frame].source
                : (wu_rect){0};
}

static void find_faces(wu_reader *reader, const wu_node *node, wu_cubes *cubes,
                       wu_cube_kind *kind) {
    static const char *const keys[] = {"top", "side", "bottom"};
    const wu_name frames[] = {kind->top, kind->side, kind->bottom};
    wu_rect all = find_texture(reader, node, cubes, "texture", kind->texture);
    for (int i = 0; i < WU_CUBE_FACES; i++)
        kind->faces[i] = frames[i] ? find_texture(reader, node, cubes, keys[i], frames[i]) : all;
}

// Stored chunks go by these names, so each must lead to one kind.
static void expect_own_names(wu_reader *reader, const wu_node *node, const wu_cubes *others,
                             const wu_cube_kind *kind) {
    const char *shared = wu_cube_named(others, kind->name) >= 0 ? kind->name : NULL;
    wu_former each = {kind->formerly};
    while (!shared && wu_next_former(&each))
        if (wu_cube_named(others, each.name) >= 0) shared = each.name;
    if (shared)
        wu_error(reader->problems, wu_key_place(node), "bad-name",
                 "another kind is or was called \"%s\"; give this one a name of its own", shared);
}

static void list_kinds(wu_reader *reader, const wu_node *listed, wu_cubes *cubes) {
    wu_cube_kind *kinds = WU_NEW(reader->arena, wu_cube_kind, cubes->listed.count + 1);
    kinds[0] = (wu_cube_kind){wu_intern(reader->registry, air), .key = wu_hash_text(air)};
    cubes->kinds = kinds;
    for (cubes->count = 1; cubes->count <= cubes->listed.count; cubes->count++) {
        const wu_entry *entry = (const wu_entry *)cubes->listed.items + cubes->count - 1;
        wu_cube_kind *kind = &kinds[cubes->count];
        wu_node node = wu_member(listed, entry->key);
        *kind = *(const wu_cube_kind *)entry->value;
        kind->name = entry->key;
        kind->key = wu_hash_oldest_name(kind->name, kind->formerly);
        if (!kind->material) kind->material = kind->name;
        expect_own_names(reader, &node, cubes, kind);
        find_faces(reader, &node, cubes, kind);
    }
}

static const void *load_cubes(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    int errors = reader->problems->errors;
    wu_node root;
    wu_cubes *cubes = wu_load_described(loader, &cubes_type, &root);
    if (!cubes) return NULL;
    wu_node listed = wu_member(&root, "cubes");
    if (cubes->listed.count >= WU_MOST_CUBE_KINDS) {
        wu_error(reader->problems, wu_key_place(&listed), "too-large",
                 "this lists over the limit of %d kinds; remove some", WU_MOST_CUBE_KINDS - 1);
        return NULL;
    }
    list_kinds(reader, &listed, cubes);
    cubes->key = wu_hash(reader->registry, &cubes_type, cubes);
    if (cubes->sheet) cubes->key += ((const wu_sheet *)cubes->sheet->data)->image.key;
    for (const wu_cube_kind *kind = cubes->kinds; kind < cubes->kinds + cubes->count; kind++) {
        wu_declare(reader->registry, WU_CUBE_NAMES, kind->name);
        cubes->key = wu_hash_mix(cubes->key, wu_hash_bytes(kind->faces, sizeof kind->faces));
        cubes->key = wu_hash_mix(cubes->key, kind->key);
    }
    return reader->problems->errors == errors ? cubes : NULL;
}

static void describe_cubes(const void *data, json_t *facts) {
    const wu_cubes *cubes = data;
    json_t *names = json_array();
    for (int i = 1; i < cubes->count; i++)
        json_array_append_new(names, json_string(cubes->kinds[i].name));
    json_object_set_new(facts, "cubes", names);
}

void wu_add_cubes_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"cubes",
                                       "cubes",
                                       {".cubes.json"},
                                       .load = load_cubes,
                                       .describe = describe_cubes,
                                       .type = &cubes_type};
    wu_add_asset_kind(registry, &kind);
}
