#include "tools/inspect/files.h"

const wu_starter wu_starters[] = {
    // For a 3D game, which takes its light and its gravity from the stock scene.
    {"Scene", "scenes", ".scene.json",
     "{'format':1,'extends':'stock/3d/scene.prefab.json',"
     "'pieces':[{'piece':'floor','at':[-3,0,-3],'to':[3,0,3]}]}"},
    {"Prefab", "prefabs", ".prefab.json", "{'format':1,'components':{}}"},
    {"State machine", "machines", ".machine.json", "{'format':1,'states':{'idle':{}}}"},
    {"Cutscene", "cutscenes", ".cutscene.json", "{'format':1,'tracks':[]}"},
    {"Script", "scripts", ".lua", "local script = {}\n\nreturn script\n"},
    {"Pixel art", "art", ".pixels.json",
     "{'format':1,'palette':{'#':'#f29d49'},'frames':{'idle':['..####..','.######.','##.##.##',"
     "'########','########','##....##','.######.','..####..']}}"},
    {"Tileset", "art", ".tileset.json", "{'format':1,'sheet':'%s','size':[16,16],'tiles':{}}"},
    {"Palette", "art", ".palette.json",
     "{'format':1,'colors':['#1b1530','#6b3a66','#e28d59','#fff3c9']}"},
    {"Font", "fonts", ".font.json", "{'format':1,'face':'mono'}"},
    {"Theme", "ui", ".theme.json", "{'format':1,'extends':'stock/default.theme.json'}"},
    {"Texts", "texts", ".texts.json", "{'format':1,'texts':{}}"},
    {"Sound", "sounds", ".synth.json", "{'format':1,'wave':'sine','pitch':'A5','decay':0.2}"},
    {"Music", "music", ".music.json", "{'format':1,'seed':1,'mood':'happy','preset':'chip'}"},
    {"Instrument", "music", ".instrument.json", "{'format':1,'wave':'triangle'}"},
    {"Band", "music", ".preset.json", "{'format':1,'preset':'chip'}"},
    {"Item", "items", ".item.json", "{'format':1,'name':'New item'}"},
    {"Quest", "quests", ".quest.json",
     "{'format':1,'title':'New quest','stages':{'begun':{'text':'Begun'}}}"},
    {"Model", "models", ".model.json", "{'format':1,'shapes':[{'box':1}]}"},
    {"Material", "models", ".material.json", "{'format':1,'color':'#c8a070'}"},
    {"Animation graph", "models", ".graph.json",
     "{'format':1,'extends':'stock/3d/character/person.graph.json'}"},
    {"Kit", "kits", ".kit.json", "{'format':1,'extends':'stock/3d/starter.kit.json'}"},
    {"Room", "rooms", ".room.json", "{'format':1,'shape':[{'from':[0,0,0],'to':[12,6,12]}]}"},
    {"Plan of rooms", "rooms", ".plan.json", "{'format':1,'rooms':[]}"},
    {"Atmosphere", "air", ".atmosphere.json", "{'format':1}"},
    {"Cubemap", "air", ".cubemap.json",
     "{'format':1,'room':{'size':[20,14,20]},'lights':[{'at':[0,9,0]}]}"},
    {"Command", "commands", ".command.json",
     "{'format':1,'steps':[{'do':'convert'},{'do':'check'}]}"},
    {0},
};

// The longest one with a tileset is taken to be a level, and not a title or an ending.
static json_t *model_scene(const wu_inspection *inspection) {
    wu_paths scenes = wu_files_of_family(inspection, "scene");
    json_t *model = NULL;
    size_t longest = 0;
    for (int i = 0; i < scenes.count; i++) {
        wu_draft *draft = wu_draft_of(inspection->workspace, scenes.items[i]);
        if (!json_is_string(json_object_get(draft->root, "tileset"))) continue;
        size_t length = strlen(wu_draft_text(draft));
        if (length > longest) model = draft->root, longest = length;
    }
    return model;
}

static void copy_member(json_t *to, const json_t *from, const char *key) {
    json_t *value = json_object_get(from, key);
    if (value) json_object_set_new(to, key, json_deep_copy(value));
}

// A 2D scene starts like the game's levels, so that it can be painted and played at once.
static json_t *scene_like(const json_t *model) {
    json_t *root = json_pack("{si}", "format", 1), *components = json_object();
    const char *base = json_string_value(json_object_get(model, "extends"));
    if (base && wu_ends_with(base, ".prefab.json")) copy_member(root, model, "extends");
    copy_member(components, json_object_get(model, "components"), "environment");
    copy_member(components, json_object_get(model, "components"), "camera");
    if (json_object_size(components)) json_object_set(root, "components", components);
    json_decref(components);
    copy_member(root, model, "tileset");
    if (model)
        json_object_set_new(root, "layers", json_pack("[{sss[]}]", "name", "ground", "rows"));
    json_object_set_new(root, "entities", json_array());
    return root;
}

bool wu_start_file(const wu_inspection *inspection, const wu_starter *starter, const char *path) {
    wu_draft *draft = wu_draft_of(inspection->workspace, path);
    if (draft->exists) return false;
    if (starter->text[0] != '{') return wu_edit_text(inspection->workspace, draft, starter->text);
    bool is_3d = inspection->project->registry.units == WU_IN_METRES;
    if (!is_3d && starter == wu_starters)
        return wu_edit_create(inspection->workspace, draft, scene_like(model_scene(inspection)));
    const char *text = starter->text, *gap = strstr(text, "%s");
    wu_paths sheets = wu_files_of_family(inspection, "sheet");
    char *json = gap ? wu_arena_format(inspection->arena, "%.*s%s%s", (int)(gap - text), text,
                                       sheets.count ? sheets.items[0] : "", gap + 2)
                     : wu_arena_format(inspection->arena, "%s", text);
    for (char *at = json; (at = strchr(at, '\''));) *at = '"';
    json_t *root = json_loads(json, 0, NULL);
    return root && wu_edit_create(inspection->workspace, draft, root);
}
