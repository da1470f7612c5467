#include "assets/clips.h"

// The frames of a grid are named by their numbers, which read better without quotes.
static bool read_frame_name(wu_reader *reader, const wu_node *node, const wu_type *type,
                            void *value) {
    char number[24];
    snprintf(number, sizeof number, "%lld", (long long)json_integer_value(node->json));
    const char *text = json_is_integer(node->json) ? number : json_string_value(node->json);
    *(wu_name *)value = wu_intern(reader->registry, text);
    return *(wu_name *)value || wu_wrong_type(reader, node, type);
}

static const wu_kind frame_name_kind = {
    read_frame_name, wu_write_name, wu_hash_name, "a frame's name or number",
    .fixed_schema = "{\"title\": \"frame\", \"type\": [\"string\", \"integer\"]}"};
static const wu_type frame_name_type = {.kind = &frame_name_kind, .size = sizeof(wu_name)};
static const wu_type event_type = {WU_DECLARATION("event")};

typedef struct {
    wu_name frame, event;
    wu_fixed seconds;
} step_source;

static const wu_field step_fields[] = {
    WU_FIELD_OF(step_source, frame, &frame_name_type, .required = true, .help = "What it shows."),
    WU_FIELD(step_source, seconds, .range = {0, 3600}, .unit = "s",
             .help = "How long it lasts; 0 goes by the clip's fps."),
    WU_FIELD_OF(step_source, event, &event_type, .help = "Sent to the entity as the step begins."),
};
static const wu_type step_type = {WU_STRUCT("step", step_source, step_fields), .short_for = "frame",
                                  .help = "One step of a clip."};
static const wu_type steps_type = {WU_LIST(&step_type)};

typedef struct {
    wu_list frames;
    wu_fixed fps;
    bool loop;
} clip_source;

static const wu_field clip_fields[] = {
    WU_FIELD_OF(clip_source, frames, &steps_type, .required = true, .help = "Its steps, in order."),
    WU_FIELD(clip_source, fps, .initial = "10", .range = {0.01, 1000}, .help = "Steps per second."),
    WU_FIELD(clip_source, loop, .initial = "true",
             .help = "Whether it starts again; if not, it stays on its last frame."),
};
static const wu_type clip_type = {WU_STRUCT("clip", clip_source, clip_fields),
                                  .short_for = "frames", .help = "An animation."};
const wu_type wu_clips_type = {WU_TABLE(&clip_type)};

wu_sheet_frame wu_frame_of(wu_name name, wu_rect source, wu_list pivot) {
    const int32_t *given = pivot.items;
    if (pivot.count == 2) return (wu_sheet_frame){name, source, given[0], given[1]};
    return (wu_sheet_frame){name, source, source.width / 2, source.height};
}

bool wu_expect_numbers(wu_reader *reader, const wu_node *object, const char *key, int count,
                       const char *shape) {
    wu_node list = json_is_array(object->json) ? *object : wu_member(object, key);
    return !list.json || wu_length(&list) == count ||
           wu_error(reader->problems, wu_node_place(&list), "wrong-type",
                    "\"%s\" needs %d numbers, not %d; write %s", key, count, wu_length(&list),
                    shape);
}

static int expect_frame(wu_reader *reader, const wu_node *node, const wu_sheet *sheet,
                        wu_name name) {
    for (int i = 0; i < sheet->frame_count; i++)
        if (sheet->frames[i].name == name) return i;
    wu_guess guess = {.word = name};
    for (int i = 0; i < sheet->frame_count; i++)
        if (sheet->frames[i].name) wu_guess_offer(&guess, sheet->frames[i].name);
    wu_error(reader->problems, wu_node_place(node), "unknown-frame", "there is no frame \"%s\"; %s",
             name, wu_guess_advice(&guess, "add a \"grid\" or \"frames\""));
    return 0;
}

static wu_clip make_clip(wu_reader *reader, const wu_node *node, const wu_sheet *sheet,
                         const wu_entry *entry) {
    const clip_source *source = entry->value;
    const step_source *sources = source->frames.items;
    wu_node list = json_is_array(node->json) ? *node : wu_member(node, "frames");
    wu_clip_step *steps = WU_NEW(reader->arena, wu_clip_step, source->frames.count);
    if (!source->frames.count)
        wu_error(reader->problems, wu_node_place(&list), "out-of-range",
                 "this clip has no frames; name at least one");
    wu_fixed ends = 0;
    for (int i = 0; i < source->frames.count; i++) {
        wu_node item = wu_item(&list, i);
        ends += sources[i].seconds ? sources[i].seconds : wu_divide(WU_ONE, source->fps);
        steps[i] = (wu_clip_step){expect_frame(reader, &item, sheet, sources[i].frame), ends,
                                  sources[i].event};
    }
    return (wu_clip){entry->key, steps, source->frames.count, source->loop};
}

const wu_sheet *wu_finish_sheet(wu_reader *reader, const wu_node *root, wu_list clips,
                                wu_sheet *sheet) {
    int errors = reader->problems->errors;
    const wu_entry *entries = clips.items;
    wu_clip *made = WU_NEW(reader->arena, wu_clip, clips.count + sheet->frame_count);
    wu_node table = wu_member(root, "clips");
    for (int i = 0; i < clips.count; i++) {
        wu_node node = wu_member(&table, entries[i].key);
        made[sheet->clip_count++] = make_clip(reader, &node, sheet, &entries[i]);
    }
    wu_clip_step *stills = WU_NEW(reader->arena, wu_clip_step, sheet->frame_count);
    for (int i = 0; i < sheet->frame_count; i++) {
        wu_name name = sheet->frames[i].name;
        stills[i] = (wu_clip_step){i, WU_ONE};
        if (name && !json_object_get(table.json, name))
            made[sheet->clip_count++] = (wu_clip){name, &stills[i], 1, true};
    }
    sheet->clips = made;
    return reader->problems->errors == errors ? sheet : NULL;
}

const wu_clip *wu_clip_named(const wu_sheet *sheet, wu_name name) {
    for (int i = 0; i < sheet->clip_count; i++)
        if (sheet->clips[i].name == name) return &sheet->clips[i];
    return sheet->has_every_clip ? sheet->clips : NULL;
}

const char *wu_clip_advice(wu_guess *guess, const wu_sheet *sheet) {
    for (int i = 0; i < sheet->clip_count; i++) wu_guess_offer(guess, sheet->clips[i].name);
    return wu_guess_advice(guess, "cut it into frames with a .sheet.json");
}

const wu_clip *wu_expect_clip(wu_reader *reader, const wu_node *node, const wu_asset *sheet,
                              wu_name name) {
    const wu_sheet *data = sheet->data;
    const wu_clip *clip = wu_clip_named(data, name);
    if (clip) return clip;
    wu_guess guess = {.word = name};
    wu_error(reader->problems, wu_node_place(node), "unknown-clip",
             "%s has no clip or frame \"%s\"; %s", sheet->path, name, wu_clip_advice(&guess, data));
    return NULL;
}

void wu_describe_sheet(const void *data, json_t *facts) {
    const wu_sheet *sheet = data;
    json_t *clips = json_array();
    for (int i = 0; i < sheet->clip_count; i++) {
        const wu_clip *clip = &sheet->clips[i];
        if (clip->step_count > 1 || sheet->frames[clip->steps[0].frame].name != clip->name)
            json_array_append_new(clips, json_pack("{sssisb}", "name", clip->name, "steps",
                                                   clip->step_count, "loop", clip->loops));
    }
    json_object_update_new(facts, json_pack("{sisisiso}", "width", sheet->image.width, "height",
                                            sheet->image.height, "frames", sheet->frame_count,
                                            "clips", clips));
}
