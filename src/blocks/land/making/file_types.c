// What a .generator.json may say.
#include "blocks/land/making/rules.h"

#include "assets/model.h"

static bool read_link(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_link *link = value;
    *link = (wu_link){.given = true, .place = wu_node_place(node)};
    if (!json_is_string(node->json) || !json_string_length(node->json))
        return wu_wrong_type(reader, node, type);
    return wu_read(reader, node, type->item, (void *)&link->name);
}

static bool read_amount(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    wu_link *link = value;
    if (!json_is_number(node->json)) return read_link(reader, node, type, value);
    *link = (wu_link){.given = true};
    return wu_read_number(reader, node, WU_HUGE_FIELD, &link->number);
}

static json_t *write_link(wu_registry *registry, const wu_type *type, const void *value) {
    const wu_link *link = value;
    if (!link->given) return json_null();
    return link->name ? json_string(link->name) : wu_json_number(link->number);
}

static bool read_several(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    if (json_is_array(node->json)) return wu_list_kind.read(reader, node, type, value);
    void *one = wu_fresh(reader, type->item);
    *(wu_list *)value = (wu_list){one, 1};
    return wu_read(reader, node, type->item, one);
}

static json_t *write_several(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_list_kind.write(registry, type, value);
}

static const wu_kind link_kind = {read_link, write_link, .looks = "a name, in quotes",
                                  .fixed_schema = "{\"title\": \"name\", \"type\": \"string\"}"};
static const wu_kind amount_kind = {
    read_amount, write_link, .looks = "a number, or the name of a field",
    WU_FORMS(&wu_number_type, &wu_name_type),
    .fixed_schema = "{\"title\": \"number or field\", \"type\": [\"number\", \"string\"]}"};
static const wu_kind links_kind = {
    read_several, write_several, .looks = "a name or a list of names",
    WU_FORMS(&wu_name_type, &wu_name_list_type),
    .fixed_schema = "{\"title\": \"one or more names\", \"type\": [\"string\", \"array\"]}"};
static const wu_kind amounts_kind = {
    read_several, write_several, .looks = "a number or a field, or a list of those",
    .fixed_schema = "{\"title\": \"one or more numbers or fields\", "
                    "\"type\": [\"number\", \"string\", \"array\"]}"};

static const wu_type link_type = {
    .kind = &link_kind, .size = sizeof(wu_link), .item = &wu_name_type};
static const wu_type cube_type = {
    .kind = &link_kind, .size = sizeof(wu_link), .item = &wu_cube_name_type};
static const wu_type amount_type = {
    .kind = &amount_kind, .size = sizeof(wu_link), .item = &wu_name_type};
static const wu_type links_type = {
    .kind = &links_kind, .size = sizeof(wu_list), .item = &link_type};
static const wu_type cubes_type = {
    .kind = &links_kind, .size = sizeof(wu_list), .item = &cube_type};
static const wu_type amounts_type = {
    .kind = &amounts_kind, .size = sizeof(wu_list), .item = &amount_type};
static const wu_type prefab_type = {WU_REFERENCE("prefab")};

static void check_bound(wu_reader *reader, const wu_node *node, void *value) {
    wu_bound *bound = value;
    bound->field = (wu_link){wu_intern(reader->registry, node->key), .given = true,
                             .place = wu_key_place(node)};
    if (bound->from >= bound->below)
        wu_error(reader->problems, wu_node_place(node), "out-of-range",
                 "nothing is from %g and below %g; make \"from\" the lesser", bound->from,
                 bound->below);
}

static const wu_field bound_fields[] = {
    WU_FIELD(wu_bound, from, .initial = "-1e13", .help = "The least that it may be."),
    WU_FIELD(wu_bound, below, .initial = "1e13", .help = "It must be less than this."),
};
static const wu_type bound_type = {WU_STRUCT("field range", wu_bound, bound_fields),
                                   .check = check_bound,
                                   .help = "The values that a field may have."};
static const wu_type where_type = {WU_TABLE(&bound_type)};

#define WHERE_HELP "Only where each of these fields, or \"slope\", lies in its range."
#define WHERE(owner) WU_FIELD_OF(owner, where, &where_type, .help = WHERE_HELP)
// clang-format off
#define HABITAT_AT(offset) \
    {"biomes", (offset) + offsetof(wu_habitat, biomes), &links_type, .help = "Only in these."}, \
    {"where", (offset) + offsetof(wu_habitat, where), &where_type, .help = WHERE_HELP}
// clang-format on
#define HABITAT(owner) HABITAT_AT(offsetof(owner, habitat))
#define CHANCE(owner, its_help)                                                                    \
    WU_FIELD(owner, chance, .initial = "1", .range = {0, 1}, .help = (its_help))

static void check_rule(wu_reader *reader, const wu_node *node, void *value) {
    *(wu_rule_head *)value = (wu_rule_head){wu_hash_text(node->key), wu_key_place(node)};
}

static void check_field(wu_reader *reader, const wu_node *node, void *value) {
    wu_land_field *field = value;
    check_rule(reader, node, value);
    field->has_noise = wu_member(node, "noise").json;
    if (field->has_noise + field->distance + field->from.given != 1)
        wu_error(reader->problems, field->head.place, "conflict",
                 "a field starts from one thing; give \"noise\", \"from\" or \"distance\"");
    const wu_vec *points = field->curve.items;
    wu_node curve = wu_member(node, "curve");
    for (int i = 1; i < field->curve.count; i++) {
        wu_node point = wu_item(&curve, i);
        if (points[i].x <= points[i - 1].x)
            wu_error(reader->problems, wu_node_place(&point), "out-of-range",
                     "this point does not come after the last; order them by their first numbers");
    }
}

static const wu_field field_fields[] = {
    WU_FIELD_OF(wu_land_field, noise, &wu_noise_type, .help = "It starts as this noise."),
    WU_FIELD_OF(wu_land_field, from, &amount_type, .help = "Or as a field above it, or a number."),
    WU_FIELD(wu_land_field, distance, .help = "Or as the metres from the origin."),
    WU_FIELD_OF(wu_land_field, curve, &wu_vec_list_type,
                .help = "Then it goes through the line that joins these points of [in, out]."),
    WU_FIELD_OF(wu_land_field, times, &amounts_type, .help = "Then it is multiplied by these."),
    WU_FIELD_OF(wu_land_field, plus, &amounts_type, .help = "Then these are added."),
    WU_FIELD(wu_land_field, terraces, .range = {0, 1e6},
             .help = "Then it is cut into steps of this height."),
    WU_FIELD(wu_land_field, steepness, .initial = "0.8", .range = {0, 1},
             .help = "The share of each step that is level; 1 gives sheer cliffs."),
    WU_FIELD_OF(wu_land_field, at_least, &amount_type, .help = "Then it is raised to this."),
    WU_FIELD_OF(wu_land_field, at_most, &amount_type, .help = "Last, it is lowered to this."),
};
static const wu_type field_type = {WU_STRUCT("land field", wu_land_field, field_fields),
                                   .short_for = "from", .check = check_field,
                                   .help = "A number for each column of land."};

static void check_stratum(wu_reader *reader, const wu_node *node, void *value) {
    const wu_stratum *stratum = value;
    if (stratum->depth.given && stratum->down_to.given)
        wu_error(reader->problems, wu_node_place(node), "conflict",
                 "this stratum has both \"depth\" and \"down_to\"; keep one");
}

static const wu_field stratum_fields[] = {
    WU_FIELD_OF(wu_stratum, cube, &cube_type, .required = true, .help = "What it is made of."),
    WU_FIELD_OF(wu_stratum, depth, &amount_type, .help = "How many cubes thick it is; else 1."),
    WU_FIELD_OF(wu_stratum, down_to, &amount_type, .help = "Or the y of its lowest cube."),
    WHERE(wu_stratum),
};
static const wu_type stratum_type = {WU_STRUCT("stratum", wu_stratum, stratum_fields),
                                     .short_for = "cube", .check = check_stratum,
                                     .help = "A layer of the ground."};
static const wu_type strata_type = {WU_LIST(&stratum_type)};

static const wu_field biome_fields[] = {
    WHERE(wu_biome),
    WU_FIELD_OF(wu_biome, strata, &strata_type, .help = "From the top down, above the file's."),
    WU_FIELD_OF(wu_biome, sea_surface, &cube_type, .help = "The sea's top layer here, as of ice."),
};
static const wu_type biome_type = {WU_STRUCT("biome", wu_biome, biome_fields), .check = check_rule,
                                   .help = "A sort of country."};

static const wu_field vein_fields[] = {
    WU_FIELD_OF(wu_vein, cube, &cube_type, .required = true, .help = "What it is made of."),
    WU_FIELD_OF(wu_vein, in, &cubes_type, .required = true, .help = "What it takes the place of."),
    WU_FIELD(wu_vein, per_chunk, .initial = "1", .range = {0, 64},
             .help = "How many start in a chunk, on average."),
    WU_FIELD(wu_vein, size, .initial = "8", .range = {1, WU_LARGEST_VEIN},
             .help = "The most cubes in one."),
    WU_FIELD(wu_vein, from, .range = {0, WU_TALLEST_LAND}, .help = "The y of the lowest cubes."),
    WU_FIELD(wu_vein, below, .initial = "128", .range = {1, WU_TALLEST_LAND},
             .help = "All lie below this y."),
    HABITAT(wu_vein),
};
static const wu_type vein_type = {WU_STRUCT("vein", wu_vein, vein_fields), .check = check_rule,
                                  .help = "Clumps of one cube within others."};

static const wu_field symbol_fields[] = {
    WU_FIELD_OF(wu_shape_symbol, cube, &cube_type, .help = "The cube there; \"air\" clears it."),
    WU_FIELD_OF(wu_shape_symbol, prefab, &prefab_type, .help = "Stands on the cell's floor."),
    CHANCE(wu_shape_symbol, "That each is there."),
    WU_FIELD(wu_shape_symbol, soft, .help = "It is there only where there was air."),
};
static const wu_type symbol_type = {WU_STRUCT("shape symbol", wu_shape_symbol, symbol_fields),
                                    .short_for = "cube",
                                    .help = "What a character or a colour stands for."};
static const wu_type legend_type = {WU_TABLE(&symbol_type)};

static void check_part(wu_reader *reader, const wu_node *node, void *value) {
    const wu_shape_part *part = value;
    if (part->turn % 90 || (part->at.x | part->at.y | part->at.z) % WU_ONE)
        wu_error(reader->problems, wu_node_place(node), "out-of-range",
                 "this part is off the grid; give whole metres, and a turn of 0, 90, 180 or 270");
    if (!part->shape.count)
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "this part names no shape; name one");
}

static const wu_field part_fields[] = {
    WU_FIELD_OF(wu_shape_part, shape, &links_type, .required = true,
                .help = "A shape above this one; or several, of which one is picked."),
    WU_FIELD(wu_shape_part, at, .range = {-WU_WIDEST_SHAPE, WU_WIDEST_SHAPE}, .unit = "m",
             .help = "Where its middle is, from that of the whole."),
    WU_FIELD(wu_shape_part, turn, .range = {-360, 360}, .unit = "degrees", .help = "By quarters."),
    CHANCE(wu_shape_part, "That it is there."),
};
static const wu_type part_type = {WU_STRUCT("shape part", wu_shape_part, part_fields),
                                  .short_for = "shape", .check = check_part,
                                  .help = "One shape within another."};
static const wu_type parts_type = {WU_LIST(&part_type)};
static const wu_type layers_type = {WU_LIST(&wu_name_list_type)};

static const wu_field shape_fields[] = {
    WU_FIELD_OF(wu_land_shape, layers, &layers_type,
                .help = "From the bottom up, each as rows of text seen from above."),
    WU_FIELD_OF(wu_land_shape, voxels, &wu_model_type, .help = "Or a .vox file."),
    WU_FIELD_OF(wu_land_shape, legend, &legend_type,
                .help =
                    "By character, or by a voxel's colour or index. It goes before the file's."),
    WU_FIELD(wu_land_shape, sink, .range = {-WU_TALLEST_LAND, WU_TALLEST_LAND},
             .help = "How many of its layers lie in the ground."),
    WU_FIELD_OF(wu_land_shape, parts, &parts_type, .help = "They are built after its own cubes."),
};
static const wu_type shape_type = {WU_STRUCT("land shape", wu_land_shape, shape_fields),
                                   .check = check_rule, .help = "A tree, a hut or a village."};

static const wu_field scatter_fields[] = {
    WU_FIELD_OF(wu_scatter, cube, &cube_type, .help = "A cube that is put on the ground."),
    WU_FIELD_OF(wu_scatter, prefab, &prefab_type, .help = "Or a prefab."),
    WU_FIELD_OF(wu_scatter, shape, &links_type, .help = "Or one of these shapes, turned any way."),
    WU_FIELD(wu_scatter, density, .required = true, .range = {0, 1},
             .help = "The share of columns that have one, as far as the spacing allows."),
    WU_FIELD_OF(wu_scatter, times, &amount_type, .help = "A field from 0 to 1 that thins them."),
    WU_FIELD(wu_scatter, spacing, .range = {0, 32}, .unit = "m",
             .help = "No two are nearer than this."),
    WU_FIELD_OF(wu_scatter, on, &cubes_type, .help = "Only on these cubes."),
    WU_FIELD(wu_scatter, under_water, .help = "They are on the sea's floor, and not on dry land."),
    HABITAT(wu_scatter),
};
static const wu_type scatter_type = {WU_STRUCT("scatter", wu_scatter, scatter_fields),
                                     .check = check_rule, .help = "Things strewn over the land."};

static const wu_field structure_fields[] = {
    WU_FIELD_OF(wu_structure, shape, &links_type, .required = true, .help = "One is picked."),
    WU_FIELD(wu_structure, every, .initial = "256", .range = {16, 1e6}, .unit = "m",
             .help = "Each square of this side has at most one."),
    CHANCE(wu_structure, "That a square has one, if it has a place for it."),
    WU_FIELD(wu_structure, blend, .initial = "6", .range = {0, 32}, .unit = "m",
             .help = "How far around it the ground slopes to its level."),
    WU_FIELD(wu_structure, unevenness, .initial = "4", .range = {0, WU_TALLEST_LAND}, .unit = "m",
             .help = "How far the ground at its corners may be from that at its middle."),
    WU_FIELD(wu_structure, turns, .initial = "true", .help = "It may face any of four ways."),
    HABITAT(wu_structure),
};
static const wu_type structure_type = {WU_STRUCT("structure", wu_structure, structure_fields),
                                       .check = check_rule,
                                       .help = "A shape that stands far apart, on level ground."};

static const wu_field sea_fields[] = {
    WU_FIELD_OF(wu_sea, cube, &cube_type, .required = true, .help = "What it is made of."),
    WU_FIELD(wu_sea, level, .required = true, .range = {0, WU_TALLEST_LAND},
             .help = "The y of its surface."),
};
static const wu_type sea_type = {WU_STRUCT("sea", wu_sea, sea_fields),
                                 .help = "What covers low ground."};
static const wu_field start_fields[] = {HABITAT_AT(0)};
static const wu_type start_type = {WU_STRUCT("land start", wu_habitat, start_fields),
                                   .help = "Where a player may start."};

static const wu_type fields_type = {WU_TABLE(&field_type)}, biomes_type = {WU_TABLE(&biome_type)},
                     veins_type = {WU_TABLE(&vein_type)}, shapes_type = {WU_TABLE(&shape_type)},
                     scatters_type = {WU_TABLE(&scatter_type)},
                     structures_type = {WU_TABLE(&structure_type)};
static const wu_type script_type = {WU_ASSET("script")}, prefabs_type = {WU_LIST(&prefab_type)};

static const wu_field file_fields[] = {
    WU_FIELD_OF(wu_generator, cubes, &wu_cubes_asset_type, .required = true,
                .help = "The kinds of cube that it names."),
    WU_FIELD(wu_generator, height, .initial = "64", .range = {1, WU_TALLEST_LAND}, .unit = "m",
             .help = "Of all that it makes, with the air above."),
    WU_FIELD_OF(wu_generator, sea, &sea_type, .help = "Without it, all is dry."),
    WU_FIELD_OF(wu_generator, fields, &fields_type,
                .help = "By name, in order. That called \"ground\" is the ground's height."),
    WU_FIELD_OF(wu_generator, biomes, &biomes_type,
                .help = "By name. A column has the first that fits, and the last fits all."),
    WU_FIELD_OF(wu_generator, strata, &strata_type,
                .help = "Below each biome's own, from the top down. The last goes to the bottom."),
    WU_FIELD_OF(wu_generator, veins, &veins_type, .help = "By name."),
    WU_FIELD_OF(wu_generator, legend, &legend_type, .help = "For all of the shapes."),
    WU_FIELD_OF(wu_generator, shapes, &shapes_type, .help = "By name."),
    WU_FIELD_OF(wu_generator, scatter, &scatters_type, .help = "By name."),
    WU_FIELD_OF(wu_generator, structures, &structures_type,
                .help = "By name. Each gives way to those above it."),
    WU_FIELD_OF(wu_generator, start, &start_type, .help = "Else anywhere dry, level and open."),
    WU_FIELD_OF(wu_generator, script, &script_type,
                .help = "Returns a function that amends each chunk, after all of the above."),
    WU_FIELD_OF(wu_generator, prefabs, &prefabs_type, .help = "Those that the script may place."),
};
const wu_type wu_generator_file_type = {WU_STRUCT("generator", wu_generator, file_fields),
                                        .help = "Makes land from a seed."};
