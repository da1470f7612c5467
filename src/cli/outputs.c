// One slip of the shell's completion must not turn a level into a screenshot.
#include "cli/cli.h"

#include "assets/archive/archive.h"

// What the file is, if it is something that Windup reads and not of the sort to be written.
static const char *other_sort(cli_call *call, const char *path, const char *ending) {
    if (wu_ends_with(path, ".replay")) return wu_equal(ending, ".replay") ? NULL : "replay";
    if (wu_ends_with(path, ".png")) return wu_equal(ending, ".png") ? NULL : "picture";
    if (wu_ends_with(path, ".wav")) return wu_equal(ending, ".wav") ? NULL : "sound";
    if (wu_is_archive(path)) return "archive";
    wu_project project;
    wu_problems ignored = {0};
    wu_project_open(&project, wu_path_folder(&call->arena, path), call->add_blocks, &ignored);
    const wu_asset_kind *kind = wu_kind_of(project.catalogue, wu_path_name(path));
    const char *sort = kind ? wu_arena_format(&call->arena, "%s", kind->name) : NULL;
    wu_project_close(&project);
    wu_problems_free(&ignored);
    return sort;
}

bool cli_outputs_are_safe(cli_call *call) {
    const char *replay = cli_text(call, "--replay");
    for (const cli_option *option = call->command->options; option->name; option++) {
        const char *path = option->writes ? cli_text(call, option->name) : NULL;
        if (!path || !wu_is_file(path)) continue;
        const char *sort = other_sort(call, path, option->writes);
        if (wu_is_same_file(path, call->operand) ||
            (replay && wu_is_same_file(path, replay) && !wu_equal(option->writes, ".replay")))
            sort = "input";
        if (sort)
            return wu_error(&call->problems, (wu_place){.path = path}, "kept",
                            "%s would write over this %s; name another file, such as out%s",
                            option->name, sort, option->writes);
    }
    return true;
}
