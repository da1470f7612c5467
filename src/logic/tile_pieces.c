// Works out a picture for every set of neighbours from the few pieces that a tileset gives: the
// piece itself, or else one that is turned or mirrored, or else four quarters of others.
#include "logic/tile_pictures.h"

#include "assets/rows.h"
#include "assets/tiling.h"

#include <stdlib.h>

typedef struct {
    wu_name clip;
    wu_list variants;
} piece_source;

static const wu_field piece_fields[] = {
    WU_FIELD(piece_source, clip, .help = "The frame or clip of the sheet that it shows."),
    WU_VARIANTS_FIELD(piece_source),
};
static const wu_type piece_type = {WU_STRUCT("tiling piece", piece_source, piece_fields),
                                   .short_for = "clip",
                                   .help = "A tile's picture for one set of neighbours."};
static const wu_type pieces_type = {WU_TABLE(&piece_type)};
static const wu_type by_type = {WU_ENUM("sides", "corners", "links")};

static const wu_field tiling_fields[] = {
    WU_FIELD_OF(wu_tiling_source, by, &by_type,
                .help = "What counts: four neighbours, all eight, or the cell's own links."),
    WU_FIELD_OF(wu_tiling_source, pieces, &pieces_type, .required = true,
                .help =
                    "By the neighbours that each joins, such as \"n e ne\", \"none\" or \"all\"."),
    WU_FIELD(wu_tiling_source, joins,
             .help = "The characters of other tiles that count as its like."),
    WU_FIELD(wu_tiling_source, joins_edge, .initial = "true",
             .help = "Whether what lies beyond the layer counts as its like."),
    WU_FIELD(wu_tiling_source, turns, .initial = "true",
             .help = "Whether a missing piece may be another one, turned or mirrored."),
};
const wu_type wu_tiling_type = {WU_STRUCT("tiling", wu_tiling_source, tiling_fields),
                                .help = "How a tile's picture follows its neighbours or links."};

static const char *const neighbour_names[] = {"n", "e", "s", "w", "ne", "se", "sw", "nw"};

typedef struct {
    unsigned joined;
    uint32_t cell;
} piece;

typedef WU_ARRAY(piece) piece_array;

// False unless the key is a set that can occur.
static bool read_key(const char *key, unsigned all, unsigned *joined) {
    *joined = wu_equal(key, "all") ? all : 0;
    if (*joined || wu_equal(key, "none")) return true;
    for (size_t length; *key; key += length + strspn(key + length, " ")) {
        length = strcspn(key, " ");
        int i = 0;
        while (i < WU_NEIGHBOURS && (strlen(neighbour_names[i]) != length ||
                                     strncmp(neighbour_names[i], key, length) != 0))
            i++;
        *joined |= 1U << i;
    }
    return *joined == wu_without_loose_corners(*joined & all);
}

static const char *key_for(wu_arena *arena, unsigned joined) {
    const char *key = "";
    for (int i = 0; i < WU_NEIGHBOURS; i++)
        if (joined >> i & 1) key = wu_arena_format(arena, "%s %s", key, neighbour_names[i]);
    return joined ? key + 1 : "none";
}

static unsigned flipped(unsigned joined, uint32_t flips) {
    unsigned result = 0;
    for (int i = 0; i < WU_NEIGHBOURS; i++) {
        struct wu_offset at = wu_neighbour_offsets[i];
        if (flips & WU_FLIP_DIAGONAL) at = (struct wu_offset){at.y, at.x};
        if (flips & WU_FLIP_X) at.x = -at.x;
        if (flips & WU_FLIP_Y) at.y = -at.y;
        for (int j = 0; j < WU_NEIGHBOURS; j++)
            if (wu_neighbour_offsets[j].x == at.x && wu_neighbour_offsets[j].y == at.y)
                result |= (joined >> i & 1) << j;
    }
    return result;
}

// The mirror from left to right comes first, since it keeps what is lit from above.
static void add_turned(piece_array *pieces, bool square) {
    const uint32_t x = WU_FLIP_X, y = WU_FLIP_Y, swap = WU_FLIP_DIAGONAL;
    const uint32_t ways[] = {x, swap | x, x | y, swap | y, y, swap, swap | x | y};
    int drawn = pieces->count;
    for (int way = 0; way < WU_COUNT(ways); way++)
        for (int i = 0; i < drawn && (square || !(ways[way] & swap)); i++) {
            piece from = pieces->items[i];
            *WU_PUSH(pieces) = (piece){flipped(from.joined, ways[way]), from.cell | ways[way]};
        }
}

// Of the pieces that agree on the neighbours that matter, the first that agrees on most others.
static uint32_t best_piece(const piece *pieces, int count, unsigned joined, unsigned matter) {
    uint32_t best = 0;
    int fewest = WU_NEIGHBOURS + 1;
    for (int i = 0; i < count; i++) {
        unsigned differ = pieces[i].joined ^ joined;
        int misses = 0;
        for (int bit = 0; bit < WU_NEIGHBOURS; bit++) misses += (int)(differ >> bit & 1);
        if (differ & matter || misses >= fewest) continue;
        fewest = misses;
        best = pieces[i].cell;
    }
    return best;
}

static bool compose(const piece_array *pieces, int drawn, bool may_cut, unsigned joined,
                    uint32_t quarters[WU_QUARTERS]) {
    // Each quarter touches two sides and the corner between them.
    static const unsigned touched[WU_QUARTERS] = {0x89, 0x13, 0x4C, 0x26};
    uint32_t whole = best_piece(pieces->items, pieces->count, joined, 0xFF);
    for (int i = 0; i < WU_QUARTERS; i++) {
        uint32_t cell = whole;
        if (!cell && may_cut) cell = best_piece(pieces->items, drawn, joined, touched[i]);
        if (!cell && may_cut) cell = best_piece(pieces->items, pieces->count, joined, touched[i]);
        if (!cell) return false;
        quarters[i] = cell;
    }
    return true;
}

static void read_pieces(const wu_tile_maker *maker, const wu_node *table, wu_list given,
                        unsigned all, piece_array *pieces) {
    wu_problems *problems = maker->reader->problems;
    for (int i = 0; i < given.count; i++) {
        const wu_entry *entry = (const wu_entry *)given.items + i;
        const piece_source *source = entry->value;
        wu_node node = wu_member(table, entry->key);
        unsigned joined;
        if (!read_key(entry->key, all, &joined))
            wu_error(
                problems, wu_key_place(&node), "unknown-key",
                "\"%s\" is no set of neighbours; write \"none\", \"all\" or some of \"n e s w\"%s",
                entry->key,
                all > 0xF ? ", with those of \"ne se sw nw\" whose two sides are there" : "");
        else if (best_piece(pieces->items, pieces->count, joined, 0xFF))
            wu_error(problems, wu_key_place(&node), "conflict",
                     "an earlier piece joins the same neighbours; make the two its \"variants\"");
        wu_tile tile = wu_picture_tile(maker, &node, source->clip, source->variants);
        *WU_PUSH(pieces) = (piece){joined, (uint32_t)maker->tiles->count};
        *WU_PUSH(maker->tiles) = tile;
    }
}

// Only pictures that fill a cell of even sides can be cut in quarters.
static bool can_be_cut(const wu_tile_maker *maker, int first) {
    int width = maker->tileset->width, height = maker->tileset->height;
    for (int i = first; i < maker->tiles->count; i++) {
        const wu_tile *tile = &maker->tiles->items[i];
        if (tile->image && (tile->source.width != width || tile->source.height != height))
            return false;
    }
    return width % 2 == 0 && height % 2 == 0;
}

const wu_tiling *wu_make_tiling(const wu_tile_maker *maker, const wu_node *node,
                                const wu_tiling_source *source, int symbol) {
    wu_reader *reader = maker->reader;
    const wu_tileset *tileset = maker->tileset;
    int errors = reader->problems->errors, first = maker->tiles->count;
    bool *joins = WU_NEW(reader->arena, bool, tileset->symbols.count + 1);
    joins[symbol + 1] = true;
    wu_node others = wu_member(node, "joins"), table = wu_member(node, "pieces");
    const char *text = source->joins;
    for (int x = 0; text && *text; x++)
        joins[wu_next_symbol(reader, &others, x, &text, tileset->symbols, "tileset") + 1] = true;

    unsigned all = source->by == WU_BY_CORNERS ? 0xFF : 0xF;
    piece_array pieces = {0};
    read_pieces(maker, &table, source->pieces, all, &pieces);
    int drawn = pieces.count;
    bool may_cut = can_be_cut(maker, first);
    if (source->turns) add_turned(&pieces, tileset->width == tileset->height);
    uint32_t(*made)[WU_QUARTERS] = wu_arena_alloc(reader->arena, sizeof *made * (all + 1));
    for (unsigned joined = 0; joined <= all && reader->problems->errors == errors; joined++)
        if (joined == wu_without_loose_corners(joined) &&
            !compose(&pieces, drawn, may_cut, joined, made[joined]))
            wu_error(reader->problems, wu_node_place(&table), "missing-key",
                     "no piece joins \"%s\", and %s; add it", key_for(reader->arena, joined),
                     may_cut ? "the others do not make one"
                             : "quarters need pictures that fill a cell of even sides");
    free(pieces.items);
    wu_tiling tiling = {source->by, source->joins_edge, joins, (uint32_t)tileset->symbols.count + 1,
                        (const uint32_t(*)[WU_QUARTERS])made};
    return reader->problems->errors == errors ? wu_arena_copy(reader->arena, &tiling, sizeof tiling)
                                              : NULL;
}
