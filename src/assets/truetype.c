// The library is compiled here, and not linked, so that its assertions and allocations are ours: a
// glyph that trips one, or takes without end, is given up and the process goes on.
#include "assets/truetype.h"

#include "assets/font_tables.h"
#include "base/hash.h"

#include <setjmp.h>

// The library reads one vertex past a contour that ends off the curve.
enum { MOST_STEPS = 1 << 24, MOST_BYTES = 32 << 20, SLACK = 64, LARGEST_INK = 2048 };

typedef struct {
    jmp_buf escape;
    wu_arena arena;
    size_t steps, bytes;
} attempt;

// Set only within `attempted`. The library's assertions take no argument that could carry it.
static _Thread_local attempt *current;

static void require(bool truth) {
    if (current && (!truth || ++current->steps > MOST_STEPS)) longjmp(current->escape, 1);
}

static void *allocate(size_t size) {
    require(size < MOST_BYTES && (current->bytes += size + SLACK) < MOST_BYTES);
    return wu_arena_alloc(&current->arena, size + SLACK);
}

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(truth) require(truth)
#define STBTT_malloc(size, context) ((void)(context), allocate(size))
#define STBTT_free(memory, context) ((void)(context), (void)(memory))
#include <stb_truetype.h>

extern const char wu_sans_file[];
extern const size_t wu_sans_file_size;

static bool run(void (*work)(void *job), void *job) {
    if (setjmp(current->escape)) return false;
    work(job);
    return true;
}

static bool attempted(void (*work)(void *job), void *job) {
    attempt one = {0};
    current = &one;
    bool done = run(work, job);
    current = NULL;
    wu_arena_free(&one.arena);
    return done;
}

static stbtt__buf require_index(stbtt__buf *table) {
    stbtt__buf head = *table;
    require(head.size - head.cursor >= 2);
    int count = (int)stbtt__buf_get16(&head), width = stbtt__buf_get8(&head);
    require(!count || head.size - head.cursor > (count + 1) * width);
    return stbtt__cff_get_index(table);
}

static void require_index_at(stbtt__buf table, uint64_t at) {
    require(at < (uint64_t)table.size);
    table.cursor = (int)at;
    require_index(&table);
}

// stbtt_InitFont takes a CFF table to be 512 MB long. This goes first wherever it will.
static void require_compact_outlines(stbtt__buf table) {
    enum { GLYPHS = 17, PRIVATE = 18, ROUTINES = 19, SUBFONTS = 0x124, SELECTOR = 0x125 };
    require(table.size > 4);
    stbtt__buf_seek(&table, table.data[2]);
    require_index(&table);
    stbtt__buf top = stbtt__cff_index_get(require_index(&table), 0);
    require_index(&table);
    require_index(&table);
    stbtt_uint32 glyphs = 0, subfonts = 0, selector = 0, routines = 0, size_and_place[2] = {0};
    stbtt__dict_get_ints(&top, GLYPHS, 1, &glyphs);
    stbtt__dict_get_ints(&top, SUBFONTS, 1, &subfonts);
    stbtt__dict_get_ints(&top, SELECTOR, 1, &selector);
    stbtt__dict_get_ints(&top, PRIVATE, 2, size_and_place);
    require_index_at(table, glyphs);
    if (subfonts) require_index_at(table, subfonts);
    require(selector < (stbtt_uint32)table.size);
    require((uint64_t)size_and_place[0] + size_and_place[1] <= (uint64_t)table.size);
    stbtt__buf own = stbtt__buf_range(&table, (int)size_and_place[1], (int)size_and_place[0]);
    stbtt__dict_get_ints(&own, ROUTINES, 1, &routines);
    if (routines) require_index_at(table, (uint64_t)size_and_place[1] + routines);
}

typedef struct {
    wu_bytes file;
    stbtt_fontinfo *info;
    wu_truetype *font;
} opening;

static void start_font(void *job) {
    const opening *open = job;
    stbtt_fontinfo *info = open->info;
    wu_truetype *font = open->font;
    const uint8_t *bytes = (const uint8_t *)open->file.bytes;
    wu_font_table compact = wu_font_table_named(open->file, "CFF ");
    if (!wu_font_table_named(open->file, "glyf").at)
        require_compact_outlines(stbtt__new_buf(bytes + compact.at, compact.size));
    require(stbtt_InitFont(info, bytes, 0));
    info->index_map = (int)wu_character_map_of(open->file);
    if (!wu_font_table_named(open->file, "kern").size) info->kern = 0;
    info->gpos = 0;
    if (info->fdselect.size) info->fdselect.size -= info->cff.size - (int)compact.size;
    if (info->cff.size) info->cff.size = (int)compact.size;

    *font = (wu_truetype){info, .em = ttUSHORT(info->data + info->head + 18),
                          .glyph_count = info->numGlyphs};
    stbtt_GetFontVMetrics(info, &font->ascent, &font->descent, &font->gap);
    font->descent = -font->descent;
    int capital = wu_truetype_glyph(font, 'H');
    if (capital) stbtt_GetGlyphBox(info, capital, NULL, NULL, NULL, &font->cap_height);
    if (font->cap_height <= 0 || font->cap_height > font->em) font->cap_height = font->em * 7 / 10;
}

static wu_truetype *open_sound_font(wu_arena *arena, wu_bytes file) {
    opening open = {file, WU_NEW(arena, stbtt_fontinfo, 1), WU_NEW(arena, wu_truetype, 1)};
    wu_font_table positions = wu_font_table_named(file, "GPOS");
    if (!attempted(start_font, &open) ||
        !wu_find_pairs(arena, (wu_bytes){file.bytes + positions.at, positions.size},
                       &open.font->pairs))
        return NULL;
    open.font->kerns = open.info->kern || open.font->pairs.part_count;
    return open.font;
}

const wu_truetype *wu_open_truetype(wu_arena *arena, wu_bytes file, const char **damage) {
    if ((*damage = wu_find_font_damage(file))) return NULL;
    file.bytes = memcpy(wu_arena_alloc(arena, file.size + WU_FONT_PADDING), file.bytes, file.size);
    wu_truetype *font = open_sound_font(arena, file);
    if (font) font->key = wu_hash_bytes(file.bytes, file.size);
    else *damage = "its outlines or its kerning are damaged";
    return font;
}

const wu_truetype *wu_open_sans(wu_arena *arena) {
    wu_truetype *font = open_sound_font(arena, (wu_bytes){wu_sans_file, wu_sans_file_size});
    if (font) font->key = wu_hash_text("sans");
    return font;
}

int wu_truetype_glyph(const wu_truetype *font, uint32_t character) {
    int glyph = character <= 0x10FFFF ? stbtt_FindGlyphIndex(font->info, (int)character) : 0;
    return glyph > 0 && glyph < font->glyph_count ? glyph : 0;
}

int wu_truetype_advance(const wu_truetype *font, int glyph) {
    int advance;
    stbtt_GetGlyphHMetrics(font->info, glyph, &advance, NULL);
    return advance;
}

int wu_truetype_kerning(const wu_truetype *font, int first, int second) {
    if (font->pairs.part_count) return wu_pair_kerning(&font->pairs, first, second);
    return stbtt_GetGlyphKernAdvance(font->info, first, second);
}

typedef struct {
    const wu_truetype *font;
    int glyph;
    float scale, shift;
    wu_arena *arena;
    wu_ink ink;
} inking;

static void rasterise(void *job) {
    inking *with = job;
    const stbtt_fontinfo *info = with->font->info;
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(info, with->glyph, with->scale, with->scale, with->shift, 0,
                                    &left, &top, &right, &bottom);
    int64_t width = (int64_t)right - left, height = (int64_t)bottom - top;
    require(width > 0 && width <= LARGEST_INK && height > 0 && height <= LARGEST_INK);
    wu_ink *ink = &with->ink;
    *ink =
        (wu_ink){left, top, (int)width, (int)height, WU_NEW(with->arena, uint8_t, width * height)};
    stbtt_MakeGlyphBitmapSubpixel(info, ink->coverage, ink->width, ink->height, ink->width,
                                  with->scale, with->scale, with->shift, 0, with->glyph);
}

wu_ink wu_truetype_ink(const wu_truetype *font, int glyph, int size, float shift, wu_arena *arena) {
    inking with = {font, glyph, (float)size / (float)font->em, shift, arena};
    return attempted(rasterise, &with) ? with.ink : (wu_ink){0};
}
