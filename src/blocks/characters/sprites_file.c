#include "blocks/characters/sprites_file.h"

#include "assets/clips.h"
#include "blocks/stock.h"

static void check_motion(wu_reader *reader, const wu_node *node, const wu_sprites_file *file,
                         int index) {
    const wu_name *names = file->motions.items;
    wu_rig rig = wu_rig_of(file->character);
    wu_act act = wu_act_named(rig, names[index]);
    wu_node list = wu_member(node, "motions"), item = wu_item(&list, index);
    wu_place place = wu_node_place(list.json ? &item : node);
    wu_guess guess = {.word = names[index] ? names[index] : ""};
    if (!act.motion)
        wu_error(reader->problems, place, "unknown-motion", "%s has no single motion \"%s\"; %s",
                 file->prefab->path, guess.word,
                 act.state ? "list those that it blends" : wu_motion_advice(&guess, rig));
    for (int i = 0; i < index; i++)
        if (names[i] == names[index])
            wu_error(reader->problems, place, "conflict", "\"%s\" is listed twice; remove one",
                     guess.word);
}

static void check_sprites(wu_reader *reader, const wu_node *node, void *value) {
    wu_sprites_file *file = value;
    wu_node prefab = wu_member(node, "prefab"), motions = wu_member(node, "motions");
    wu_expect_numbers(reader, node, "size", 2, "[width, height]");
    file->place = wu_kept_place(reader, node);
    file->character = file->prefab ? wu_part_of(file->prefab->data, &wu_character_component) : NULL;
    if (!file->character) {
        wu_error(reader->problems, wu_node_place(&prefab), "missing-key",
                 "this is no character; name a prefab that has a \"character\"");
        return;
    }
    if (!file->motions.count)
        wu_error(reader->problems, wu_node_place(&motions), "missing-key",
                 "there is nothing to render; list a motion, such as \"idle\"");
    for (int i = 0; i < file->motions.count; i++) check_motion(reader, node, file, i);
}

static const wu_type prefab_type = {WU_ASSET("prefab")};

static const wu_field sprites_fields[] = {
    WU_FIELD_OF(wu_sprites_file, prefab, &prefab_type, .required = true,
                .help = "Its character is rendered."),
    WU_FIELD_OF(wu_sprites_file, motions, &wu_name_list_type, .initial = "[\"idle\", \"run\"]",
                .help = "States of its graph, or motions. Each gives a clip for each direction."),
    WU_FIELD(wu_sprites_file, directions, .initial = "4", .range = {1, 32},
             .help = "How many ways it faces, from right and evenly round."),
    WU_FIELD_OF(wu_sprites_file, size, &wu_int_list_type, .initial = "[48, 48]", .range = {8, 512},
                .unit = "px", .help = "The width and height of a frame."),
    WU_FIELD(wu_sprites_file, fps, .initial = "12", .range = {1, 60}, .help = "Frames a second."),
    WU_FIELD(wu_sprites_file, tilt, .initial = "30", .range = {0, 89}, .unit = "degrees",
             .help = "How far down the eye looks: 0 from the side, 30 for tiles of 2 to 1."),
    WU_FIELD(wu_sprites_file, scale, .range = {0, 1000}, .unit = "px/m",
             .help = "Give one to keep several characters in proportion. 0 fills the frame."),
    WU_FIELD(wu_sprites_file, outline, .initial = "\"#1a1626\"",
             .help = "Of a line round it; \"#0000\" is none."),
    WU_FIELD(wu_sprites_file, smooth, .help = "Its edges are soft, and not those of pixel art."),
};
static const wu_type sprites_type = {
    WU_STRUCT("sprites", wu_sprites_file, sprites_fields), .check = check_sprites,
    .help = "Has `windup do GAME sprites` render a character to a PNG and a sheet beside it."};

static const void *load_sprites(wu_loader *loader) {
    wu_node root;
    wu_sprites_file *file = wu_load_described(loader, &sprites_type, &root);
    if (!file) return NULL;
    int stem = (int)(strlen(loader->path) - strlen(WU_SPRITES_SUFFIX));
    file->picture = wu_arena_format(loader->reader.arena, "%.*s.png", stem, loader->path);
    file->sheet = wu_arena_format(loader->reader.arena, "%.*s.sheet.json", stem, loader->path);
    return file;
}

void wu_add_sprites_file(wu_registry *registry) {
    static const wu_asset_kind kind = {"sprites",
                                       "sprites",
                                       {WU_SPRITES_SUFFIX},
                                       .load = load_sprites,
                                       .type = &sprites_type,
                                       .companions = {".png", ".sheet.json"},
                                       .stands_alone = true};
    wu_add_asset_kind(registry, &kind);
}
