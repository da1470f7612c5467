// A *.command.json, and the list of all that `windup do` can run.
#include "data/witness.h"
#include "tools/commands/job.h"

const char *wu_path_fault(const char *path) {
    if (wu_path_is_absolute(path) || wu_equal(path, "..") || !strncmp(path, "../", 3))
        return "is outside the game; write the path from the game's folder";
    if (path[0] == '.' || strstr(path, "/."))
        return "is hidden, and no part of the game; use a name with no dot in front";
    if (wu_path_name(path)[0] == '*') return "is a pattern; name one file or folder";
    for (const char *at = path; *at;)
        if (wu_next_character(&at) == WU_NOT_UTF8) return "is not UTF-8; rename it";
    return NULL;
}

static bool read_path(wu_reader *reader, const wu_node *node, const wu_type *type, void *value) {
    const char *written = json_string_value(node->json);
    bool is_needed = reader->field && reader->field->required;
    if (!written && (is_needed || !json_is_null(node->json)))
        return wu_wrong_type(reader, node, type);
    wu_arena scratch = {0};
    const char *path = wu_path_join(&scratch, "", written ? written : "");
    const char *fault = is_needed && !path[0] ? "is no file; name one" : wu_path_fault(path);
    if (!fault) *(wu_name *)value = wu_intern(reader->registry, path);
    if (!fault && path[0] && reader->registry->witness)
        wu_tell_witness(reader->registry,
                        (wu_sighting){WU_SAW_FILE, NULL, written, path, wu_node_place(node)});
    wu_arena_free(&scratch);
    return !fault ||
           wu_error(reader->problems, wu_node_place(node), "bad-path", "\"%s\" %s", written, fault);
}

static const wu_kind path_kind = {read_path, wu_write_name, wu_hash_name, "a path in quotes",
                                  .fixed_schema =
                                      "{\"title\": \"path\", \"type\": [\"string\", \"null\"]}"};
const wu_type wu_path_type = {.kind = &path_kind, .size = sizeof(wu_name)};

void wu_expect_ending(wu_reader *reader, const wu_node *step, const char *key, const char *ending) {
    wu_node node = wu_member(step, key);
    const char *path = json_string_value(node.json);
    if (path && !wu_ends_with(path, ending))
        wu_error(reader->problems, wu_node_place(&node), "bad-path",
                 "\"%s\" is the wrong kind of file; end its name with %s", path, ending);
}

typedef struct {
    const wu_asset *command;
} running;

static const wu_type command_asset_type = {WU_ASSET("command")};
static const wu_field running_fields[] = {
    WU_FIELD_OF(running, command, &command_asset_type, .required = true,
                .help = "Its steps are done here."),
};
// The runner opens these out before it starts.
static const wu_step run_step = {{WU_STRUCT("run", running, running_fields),
                                  .help = "Runs another command, which makes this a playlist."}};

const wu_asset *wu_inner_command(wu_variant step) {
    return step.type == &run_step.type ? ((const running *)step.data)->command : NULL;
}

static void note_places(wu_reader *reader, const wu_node *node, void *value) {
    wu_command *command = value;
    wu_node steps = wu_member(node, "steps");
    wu_place *places = WU_NEW(reader->arena, wu_place, command->steps.count);
    for (int i = 0; i < command->steps.count; i++) {
        wu_node step = wu_item(&steps, i);
        places[i] = wu_kept_place(reader, &step);
    }
    command->places = places;
}

static const wu_type step_type = {WU_VARIANT(WU_STEP_FAMILY, "do")};
static const wu_type steps_type = {WU_LIST(&step_type)};
static const wu_field command_fields[] = {
    WU_FIELD(wu_command, help, .help = "What it is for, in a line."),
    WU_FIELD_OF(wu_command, steps, &steps_type, .help = "They run in order, until one fails."),
};
static const wu_type command_type = {
    WU_STRUCT("command", wu_command, command_fields), .check = note_places,
    .help = "Steps that make files of the game, when `windup do` or the editor is asked to."};

static const void *load_command(wu_loader *loader) {
    wu_node root;
    return wu_load_described(loader, &command_type, &root);
}

void wu_add_step(wu_registry *registry, const wu_step *step) {
    wu_register(registry, WU_STEP_FAMILY, step->type.name, step);
}

void wu_add_commands(wu_registry *registry) {
    static const wu_asset_kind kind = {"command",
                                       "command",
                                       {WU_COMMAND_SUFFIX},
                                       .load = load_command,
                                       .type = &command_type,
                                       .stands_alone = true};
    static const wu_step *const steps[] = {
        &wu_convert_step, &wu_split_step,  &wu_merge_step, &wu_cubemaps_step, &wu_sprites_step,
        &wu_music_step,   &wu_script_step, &wu_check_step, &wu_cook_step,     &run_step};
    wu_add_asset_kind(registry, &kind);
    for (int i = 0; i < WU_COUNT(steps); i++) wu_add_step(registry, steps[i]);
}

static const char *help_in(const wu_catalogue *catalogue, wu_arena *arena, const char *path) {
    wu_problems told_when_run = {0};
    wu_bytes text;
    json_t *root = wu_read_game_text(catalogue, arena, path, &text, &told_when_run)
                       ? json_loads(text.bytes, 0, NULL)
                       : NULL;
    const char *help = json_string_value(json_object_get(root, "help"));
    help = wu_arena_format(arena, "%s", help && help[0] ? help : path);
    json_decref(root);
    wu_problems_free(&told_when_run);
    return help;
}

static bool runs_by_itself(const wu_type *type) {
    for (int i = 0; i < type->field_count; i++)
        if (type->fields[i].required) return false;
    return true;
}

wu_list wu_list_commands(const wu_project *project, wu_arena *arena) {
    WU_ARRAY(wu_command_entry) all = {0};
    wu_paths files = wu_command_files(project->catalogue, arena);
    for (int i = 0; i < files.count; i++)
        *WU_PUSH(&all) =
            (wu_command_entry){wu_command_name(arena, files, files.items[i]),
                               help_in(project->catalogue, arena, files.items[i]), files.items[i]};
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(&project->registry, WU_STEP_FAMILY, &i));) {
        const wu_type *type = entry->item;
        if (runs_by_itself(type) && !wu_find_command((wu_list){all.items, all.count}, type->name))
            *WU_PUSH(&all) = (wu_command_entry){type->name, type->help ? type->help : ""};
    }
    return (wu_list){WU_KEEP(arena, &all), all.count};
}

const wu_command_entry *wu_find_command(wu_list commands, const char *name) {
    const wu_command_entry *all = commands.items;
    for (int i = 0; i < commands.count; i++)
        if (wu_equal(all[i].name, name) || wu_equal(all[i].path, name)) return &all[i];
    return NULL;
}
