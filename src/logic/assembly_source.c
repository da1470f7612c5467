#include "logic/assembly_source.h"

#include "data/schema.h"

static const char family[] = "assembler";

void wu_set_assembler(wu_registry *registry, const wu_assembler *assembler) {
    wu_register(registry, family, "kits", assembler);
}

const wu_assembler *wu_assembler_of(const wu_registry *registry) {
    return wu_lookup(registry, family, "kits");
}

static bool read_pieces(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    return wu_read(reader, node, wu_assembler_of(reader->registry)->placements_type, value);
}

static json_t *write_pieces(wu_registry *registry, const wu_type *type, const void *value) {
    return wu_write(registry, wu_assembler_of(registry)->placements_type, value);
}

static json_t *pieces_schema(wu_schema *schema, const wu_type *type) {
    return wu_schema_of(schema, wu_assembler_of(schema->registry)->placements_type);
}

static const wu_kind pieces_kind = {read_pieces, write_pieces, .looks = "a list, in [ ]",
                                    .schema = pieces_schema};
const wu_type wu_kit_placements_type = {.kind = &pieces_kind, .size = sizeof(wu_list)};
const wu_type wu_kit_type = {WU_ASSET("kit")};

static const wu_field layer_fields[] = {
    WU_FIELD(wu_piece_layer, visible, .initial = "true",
             .help = "Whether its meshes, lamps and billboards show."),
    WU_FIELD(wu_piece_layer, solid, .initial = "true", .help = "Whether its boxes collide."),
    WU_FIELD(wu_piece_layer, spawns, .initial = "true", .help = "Whether its markers do."),
};
static const wu_type layer_type = {WU_STRUCT("piece layer", wu_piece_layer, layer_fields),
                                   .help = "Settings for the placements that name one layer."};
const wu_type wu_piece_layers_type = {WU_TABLE(&layer_type)};
