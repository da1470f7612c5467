// Makes a sheet of an Aseprite file: its frames side by side, and clips of its tags and slices.
#include "assets/clips.h"
#include "import/aseprite/sprite.h"
#include "import/importers.h"

#include <stdlib.h>

enum { USUAL_WIDTH = 2048, MOST_STEPS = 1 << 20 };

#define PIVOT_SLICE "pivot"
#define WHOLE_CLIP "all"

typedef struct {
    wu_sheet sheet;    // first, so that the asset is a sheet
    const char *facts; // for `windup info`, as JSON
} imported;

typedef struct {
    wu_ase_sprite sprite;
    wu_reader *reader;
    WU_ARRAY(wu_sheet_frame) frames;
    WU_ARRAY(wu_clip) clips;
    WU_ARRAY(wu_clip_step) steps; // of the clip that is being made
    int64_t milliseconds, all_steps;
} building;

static bool too_large(building *it, const char *what, int most) {
    return wu_error(it->reader->problems, (wu_place){it->sprite.loader->file}, "too-large",
                    "would make a sheet with over %d %s; split it", most, what);
}

static bool paint_frames(building *it, wu_image *image) {
    wu_ase_sprite *sprite = &it->sprite;
    int count = sprite->frames.count, width = sprite->width, height = sprite->height;
    int64_t columns = wu_clamp(USUAL_WIDTH / width, 1, count);
    while (columns < count &&
           (count + columns - 1) / columns * height > wu_max(columns * width, USUAL_WIDTH))
        columns++;
    int64_t across = columns * width, down = (count + columns - 1) / columns * height;
    if (count > WU_MOST_FRAMES) return too_large(it, "frames", WU_MOST_FRAMES);
    if (wu_max(across, down) > WU_LARGEST_IMAGE_SIDE)
        return too_large(it, "pixels a side", WU_LARGEST_IMAGE_SIDE);
    if (across * down > WU_MOST_PIXELS) return too_large(it, "pixels", WU_MOST_PIXELS);
    wu_color *pixels = WU_NEW(it->reader->arena, wu_color, across * down);
    wu_color *canvas = WU_NEW(sprite->loader->scratch, wu_color, width * height);
    for (int i = 0; i < count; i++) {
        wu_rect place = {(int)(i % columns) * width, (int)(i / columns) * height, width, height};
        memset(canvas, 0, sizeof *canvas * width * height);
        if (!wu_ase_paint(sprite, i, canvas)) return false;
        for (int y = 0; y < height; y++)
            memcpy(&pixels[(place.y + y) * across + place.x], &canvas[y * width],
                   sizeof *canvas * width);
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        *WU_PUSH(&it->frames) =
            wu_frame_of(wu_intern(it->reader->registry, name), place, (wu_list){0});
    }
    *image = wu_image_of((int)across, (int)down, pixels);
    return true;
}

// `shown` is one of the sheet's frames, and `frame` the sprite's that it is cut from.
static void add_step(building *it, int shown, int frame) {
    const wu_ase_frame *own = &it->sprite.frames.items[frame];
    if (++it->all_steps > MOST_STEPS) return;
    it->milliseconds += own->milliseconds;
    *WU_PUSH(&it->steps) = (wu_clip_step){shown, it->milliseconds * WU_ONE / 1000, own->event};
    if (own->event) wu_declare(it->reader->registry, "event", own->event);
}

static bool is_taken(const building *it, wu_name name) {
    for (int i = 0; i < it->clips.count; i++)
        if (it->clips.items[i].name == name) return true;
    return false;
}

static void end_clip(building *it, wu_name name, bool loops) {
    if (name && it->steps.count && !is_taken(it, name))
        *WU_PUSH(&it->clips) = (wu_clip){name,
                                         wu_arena_copy(it->reader->arena, it->steps.items,
                                                       sizeof *it->steps.items * it->steps.count),
                                         it->steps.count, loops};
    it->steps.count = 0;
    it->milliseconds = 0;
}

static void warn_if_taken(building *it, wu_name name) {
    if (is_taken(it, name))
        wu_warn(it->reader->problems, (wu_place){it->sprite.loader->file}, "same-name",
                "two tags or slices are called \"%s\", so only the first is a clip; rename one",
                name);
}

// Where it turns, the end's frame shows once. Each way counts as one of its repeats.
static void add_tag(building *it, const wu_ase_tag *tag) {
    int last = (int)wu_min(tag->to, it->sprite.frames.count - 1), length = last - tag->from + 1;
    bool turns = tag->turns && length > 1;
    int passes = tag->repeats ? tag->repeats : 1 + turns;
    for (int pass = 0; pass < passes && it->all_steps <= MOST_STEPS; pass++) {
        bool backward = tag->backward != (turns && pass % 2);
        int end = length - (turns && pass && !tag->repeats);
        for (int i = turns && pass; i < end; i++) {
            int frame = backward ? last - i : tag->from + i;
            add_step(it, frame, frame);
        }
    }
    warn_if_taken(it, tag->name);
    end_clip(it, tag->name, !tag->repeats);
}

// `key` is the one that held in the frame before, or NULL.
static const wu_ase_key *key_at(const wu_ase_slice *slice, const wu_ase_key *key, int frame) {
    for (const wu_ase_key *next = key ? key + 1 : slice->keys;
         next < slice->keys + slice->key_count && next->frame <= (uint32_t)frame; next++)
        key = next;
    return key;
}

static wu_sheet_frame frame_of_key(const wu_ase_slice *slice, const wu_ase_key *key,
                                   wu_rect whole) {
    wu_rect bounds = key->bounds;
    int left = (int)wu_clamp(bounds.x, 0, whole.width),
        top = (int)wu_clamp(bounds.y, 0, whole.height);
    wu_rect source = {whole.x + left, whole.y + top,
                      (int)wu_clamp(bounds.x + bounds.width, left, whole.width) - left,
                      (int)wu_clamp(bounds.y + bounds.height, top, whole.height) - top};
    return (wu_sheet_frame){NULL, source,
                            bounds.x - left + (slice->has_pivot ? key->pivot_x : bounds.width / 2),
                            bounds.y - top + (slice->has_pivot ? key->pivot_y : bounds.height)};
}

static void add_slice(building *it, const wu_ase_slice *slice) {
    const wu_ase_key *key = NULL;
    bool is_pivot = wu_equal(slice->name, PIVOT_SLICE);
    for (int i = 0; i < it->sprite.frames.count && it->frames.count <= WU_MOST_FRAMES; i++) {
        if (!(key = key_at(slice, key, i))) continue;
        wu_sheet_frame *whole = &it->frames.items[i],
                       part = frame_of_key(slice, key, whole->source);
        if (is_pivot) {
            whole->pivot_x = part.source.x - whole->source.x + part.pivot_x;
            whole->pivot_y = part.source.y - whole->source.y + part.pivot_y;
        } else if (part.source.width && part.source.height) {
            if (!it->steps.count && !is_taken(it, slice->name)) part.name = slice->name;
            add_step(it, it->frames.count, i);
            *WU_PUSH(&it->frames) = part;
        }
    }
    if (!is_pivot) warn_if_taken(it, slice->name);
    end_clip(it, slice->name, true);
}

static bool make_clips(building *it) {
    const wu_ase_sprite *sprite = &it->sprite;
    for (int i = 0; i < sprite->tags.count; i++) add_tag(it, &sprite->tags.items[i]);
    for (int i = 0; i < sprite->slices.count; i++) add_slice(it, &sprite->slices.items[i]);
    for (int i = 0; i < sprite->frames.count; i++) add_step(it, i, i);
    end_clip(it, wu_intern(it->reader->registry, WHOLE_CLIP), true);
    for (int i = 0; i < sprite->frames.count; i++) {
        *WU_PUSH(&it->steps) = (wu_clip_step){i, WU_ONE};
        end_clip(it, it->frames.items[i].name, true);
    }
    if (it->frames.count > WU_MOST_FRAMES) return too_large(it, "frames", WU_MOST_FRAMES);
    return it->all_steps <= MOST_STEPS || too_large(it, "steps in its clips", MOST_STEPS);
}

static json_t *slice_facts(const wu_ase_slice *slice) {
    json_t *facts = json_pack("{ss?}", "name", slice->name);
    if (!slice->key_count) return facts;
    wu_rect all = slice->keys->bounds, middle = slice->keys->middle;
    json_object_set_new(facts, "rect", json_pack("[iiii]", all.x, all.y, all.width, all.height));
    if (slice->has_middle)
        json_object_set_new(facts, "middle",
                            json_pack("[iiii]", middle.x, middle.y, middle.width, middle.height));
    return facts;
}

static const char *write_facts(const wu_ase_sprite *sprite, wu_arena *arena) {
    json_t *durations = json_array(), *tags = json_array(), *layers = json_array(),
           *slices = json_array();
    for (int i = 0; i < sprite->frames.count; i++)
        json_array_append_new(durations, json_integer(sprite->frames.items[i].milliseconds));
    for (int i = 0; i < sprite->tags.count; i++)
        json_array_append_new(tags, json_pack("s?", sprite->tags.items[i].name));
    for (int i = 0; i < sprite->layers.count; i++)
        json_array_append_new(layers, json_pack("s?", sprite->layers.items[i].name));
    for (int i = 0; i < sprite->slices.count; i++)
        json_array_append_new(slices, slice_facts(&sprite->slices.items[i]));
    json_t *facts = json_pack("{sisisisosososo}", "width", sprite->width, "height", sprite->height,
                              "frames", sprite->frames.count, "durations_ms", durations, "tags",
                              tags, "layers", layers, "slices", slices);
    wu_buffer text = {0};
    wu_json_write(&text, facts, 0);
    json_decref(facts);
    return wu_arena_adopt(arena, text.bytes, text.length + 1);
}

static const void *load(wu_loader *loader) {
    wu_arena *arena = loader->reader.arena;
    building it = {{loader}, &loader->reader};
    imported *made = WU_NEW(arena, imported, 1);
    wu_bytes file;
    bool read = wu_load_bytes(loader, loader->scratch, &file) && wu_ase_read(&it.sprite, file) &&
                paint_frames(&it, &made->sheet.image) && make_clips(&it);
    made->sheet.frames = WU_KEEP(arena, &it.frames);
    made->sheet.frame_count = it.frames.count;
    made->sheet.clips = WU_KEEP(arena, &it.clips);
    made->sheet.clip_count = it.clips.count;
    if (read) made->facts = write_facts(&it.sprite, arena);
    free(it.steps.items);
    wu_ase_free(&it.sprite);
    return read ? made : NULL;
}

static void describe(const void *data, json_t *facts) {
    wu_describe_sheet(data, facts);
    json_object_update_new(facts, json_loads(((const imported *)data)->facts, 0, NULL));
}

void wu_add_aseprite_kind(wu_registry *registry) {
    static const wu_asset_kind kind = {
        "aseprite", "sheet", {".aseprite", ".ase"}, .load = load, .describe = describe};
    wu_add_asset_kind(registry, &kind);
}
