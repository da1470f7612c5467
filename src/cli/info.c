#include "cli/cli.h"

static int show_info(cli_call *call) {
    wu_project project;
    const wu_asset *asset = cli_load_asset(call, &project);
    bool shown = false;
    if (asset) {
        const wu_asset_kind *kind = wu_kind_of(project.catalogue, asset->path);
        json_t *facts = json_pack("{ss}", "kind", kind->name);
        if (kind->describe) kind->describe(asset->data, facts);
        shown = cli_write_json(call, NULL, facts, 2);
    }
    wu_project_close(&project);
    return shown ? EXIT_DONE : EXIT_PROBLEMS;
}

const cli_command cli_info_command = {
    "info",
    "FILE",
    "Prints what was read from an asset, as one JSON object.",
    "It reads maps, images, sheets, pixel art, fonts, texts, tilesets, prefabs, scenes and game.json.",
    .run = show_info,
};
