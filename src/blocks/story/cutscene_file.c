#include "blocks/story/cutscene_file.h"

#include "base/sort.h"
#include "logic/prefab.h"

static const struct {
    const char *name, *action, *help;
} sorts[] = {
    {"camera", "focus_camera", "Where the view goes."},
    {"fade", "fade", "Fades out and in."},
    {"movement", "walk_to", "Where it walks."},
    {"animation", "animate", "The clips that it plays."},
    {"sound", "play_sound", "Sounds."},
    {"music", "play_music", "Changes of music."},
    {"actions", "sequence", "Any other actions."},
    {"dialogue", "say", "Its lines. Time stands still until each has been read."},
};

enum { SORTS = WU_COUNT(sorts) };

typedef struct {
    wu_name who;
    wu_list keys[SORTS];
} track;

typedef struct {
    wu_cutscene_style style;
    wu_list cast, tracks;
    wu_fixed seconds;
} source;

static void check_role(wu_reader *reader, const wu_node *node, void *value) {
    const wu_role *role = value;
    if (!role->entity == !role->prefab)
        wu_error(reader->problems, wu_node_place(node), "missing-key",
                 "a role takes either \"entity\" or \"prefab\"; give exactly one");
}

static const wu_type prefab_type = {WU_REFERENCE("prefab")};

static const wu_field role_fields[] = {
    WU_FIELD_OF(wu_role, entity, &wu_target_type,
                .help = "Who plays it, as play_cutscene sees it."),
    WU_FIELD_OF(wu_role, prefab, &prefab_type, .help = "In place of that: one is spawned for it."),
    WU_FIELD_OF(wu_role, at, &wu_target_type,
                .help = "An entity or map object, at which it is put as the cutscene starts."),
    WU_FIELD(wu_role, stays, .help = "One that was spawned is not despawned at the end."),
};
static const wu_type role_type = {WU_STRUCT("role", wu_role, role_fields), .short_for = "entity",
                                  .check = check_role, .help = "A member of a cutscene's cast."};
static const wu_type cast_type = {WU_TABLE(&role_type)};

static void declare_roles(wu_reader *reader, const wu_node *node, void *value) {
    wu_list cast = ((const source *)value)->cast;
    for (int i = 0; i < cast.count; i++)
        wu_declare(reader->registry, wu_entity_name_type.family,
                   ((const wu_entry *)cast.items)[i].key);
}

// A key lies in memory as its action does, with the time after it.
static const wu_type *describe_keys(wu_arena *arena, const char *sort, const wu_type *action) {
    size_t time_at = (action->size + sizeof(wu_fixed) - 1) / sizeof(wu_fixed) * sizeof(wu_fixed);
    wu_field *fields = WU_NEW(arena, wu_field, action->field_count + 1);
    fields[0] = (wu_field){"time",      time_at,           &wu_fixed_type,
                           .unit = "s", .range = {0, 1e5}, .help = "From the cutscene's start."};
    memcpy(fields + 1, action->fields, sizeof *fields * (size_t)action->field_count);
    wu_type *key = wu_arena_copy(arena, action, sizeof *action);
    key->name = wu_arena_format(arena, "%s key", sort);
    key->help = wu_arena_format(arena, "The action %s, at a time.", action->name);
    key->fields = fields;
    key->field_count++;
    key->size = time_at + sizeof(wu_fixed);
    return wu_arena_copy(arena, &(wu_type){WU_LIST(key)}, sizeof(wu_type));
}

static const wu_type *describe_tracks(wu_registry *registry) {
    wu_arena *arena = &registry->arena;
    wu_field *fields = WU_NEW(arena, wu_field, SORTS + 1);
    int count = 0;
    fields[count++] = (wu_field)WU_FIELD_OF(track, who, &wu_target_type, .initial = "\"self\"",
                                            .help = "A role or a target: \"self\" to its keys.");
    for (size_t i = 0; i < SORTS; i++) {
        const wu_type *action = wu_lookup(registry, "action", sorts[i].action);
        if (action)
            fields[count++] =
                (wu_field){sorts[i].name, offsetof(track, keys) + i * sizeof(wu_list),
                           describe_keys(arena, sorts[i].name, action), .help = sorts[i].help};
    }
    wu_type *type = WU_NEW(arena, wu_type, 1);
    *type = (wu_type){"track",
                      "What one member of the cast does, and when.",
                      .kind = &wu_struct_kind,
                      .size = sizeof(track),
                      .fields = fields,
                      .field_count = count};
    return wu_arena_copy(arena, &(wu_type){WU_LIST(type)}, sizeof(wu_type));
}

typedef WU_ARRAY(wu_timed_action) timed_actions;

static void add_keys(const wu_registry *registry, const wu_type *type, const track *track,
                     timed_actions *all) {
    for (int sort = 0; sort < SORTS; sort++) {
        for (int i = 0; i < track->keys[sort].count; i++) {
            const wu_type *key = wu_field_named(type, sorts[sort].name)->type->item;
            const char *data = (const char *)track->keys[sort].items + key->size * (size_t)i;
            wu_fixed time = *(const wu_fixed *)(data + key->fields[0].offset);
            *WU_PUSH(all) =
                (wu_timed_action){(int32_t)wu_ticks(time),
                                  track->who,
                                  {wu_lookup(registry, "action", sorts[sort].action), data}};
        }
    }
}

static int compare_times(const void *a, const void *b) {
    return ((const wu_timed_action *)a)->tick - ((const wu_timed_action *)b)->tick;
}

static const void *load_cutscene(wu_loader *loader) {
    wu_reader *reader = &loader->reader;
    const wu_type *type = wu_kind_of(reader->catalogue, loader->path)->type;
    wu_node root;
    const source *source = wu_load_described(loader, type, &root);
    if (!source) return NULL;
    timed_actions all = {0};
    for (int i = 0; i < source->tracks.count; i++)
        add_keys(reader->registry, wu_field_named(type, "tracks")->type->item,
                 (const track *)source->tracks.items + i, &all);
    wu_sort(all.items, all.count, sizeof *all.items, compare_times, NULL);
    int64_t ticks =
        wu_max(wu_ticks(source->seconds), all.count ? all.items[all.count - 1].tick : 0);
    wu_cutscene_file file = {source->style, source->cast, {.count = all.count}, (int32_t)ticks};
    file.actions.items = WU_KEEP(reader->arena, &all);
    return wu_arena_copy(reader->arena, &file, sizeof file);
}

static void describe_cutscene(const void *data, json_t *facts) {
    const wu_cutscene_file *file = data;
    json_object_update_new(facts, json_pack("{sisisi}", "roles", file->cast.count, "keys",
                                            file->actions.count, "ticks", file->ticks));
}

void wu_add_cutscene_files(wu_registry *registry) {
    wu_arena *arena = &registry->arena;
    const wu_field fields[] = {
        WU_FIELD_OF(source, cast, &cast_type,
                    .help = "By role. Its actions take a role as a target."),
        WU_FIELD_OF(source, tracks, describe_tracks(registry), .help = "They run side by side."),
        WU_FIELD(source, seconds, .range = {0, 1e5}, .unit = "s",
                 .help =
                     "It lasts at least this long, and until all that its keys began has ended."),
        WU_CUTSCENE_FIELDS,
    };
    wu_type type = {WU_STRUCT("cutscene file", source, fields), .check = declare_roles,
                    .help = "A cast, and timed tracks of what it does."};
    type.fields = wu_arena_copy(arena, fields, sizeof fields);
    wu_asset_kind kind = {"cutscene",
                          "cutscene",
                          {".cutscene.json"},
                          .load = load_cutscene,
                          .describe = describe_cutscene,
                          .type = wu_arena_copy(arena, &type, sizeof type)};
    wu_add_asset_kind(registry, wu_arena_copy(arena, &kind, sizeof kind));
}
