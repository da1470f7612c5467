// Tells of files that are out of date, without running anything.
#include "tools/commands/commands.h"
#include "tools/commands/ledger.h"

// Sources may be kept elsewhere, so one that is gone earns no warning. Nor does an archive, which
// every edit leaves behind, or what a command made that is itself gone.
static void warn_if_stale(const wu_project *project, const char *root, json_t *record,
                          wu_problems *problems) {
    if (json_object_get(json_object_get(record, "read"), WU_WHOLE_GAME)) return;
    const char *input = wu_changed_input(project->catalogue, record, false), *path;
    const char *command = json_string_value(json_object_get(record, "command"));
    wu_arena scratch = {0};
    if (input && !wu_find_command(wu_list_commands(project, &scratch), command)) input = NULL;
    json_t *digest;
    json_object_foreach (json_object_get(record, "wrote"), path, digest) {
        const char *file = wu_path_join(&scratch, root, path);
        if (!input || !wu_is_file(file)) continue;
        wu_warn(problems, (wu_place){file}, "stale-file",
                "%s has changed since this was made of it; run `windup do %s %s`", input,
                root[0] ? root : ".", command);
        break;
    }
    wu_arena_free(&scratch);
}

void wu_warn_of_stale_files(const wu_project *project, wu_problems *problems) {
    wu_paths roots = wu_roots(project->catalogue);
    for (int i = 0; i < roots.count; i++) {
        wu_problems damage = {0};
        json_t *ledger = wu_read_ledger(roots.items[i], &damage), *record;
        if (damage.count)
            wu_warn(problems, damage.items[0].place, damage.items[0].id, "%s",
                    damage.items[0].message);
        const char *title;
        json_object_foreach (json_object_get(ledger, "tasks"), title, record)
            warn_if_stale(project, roots.items[i], record, problems);
        json_decref(ledger);
        wu_problems_free(&damage);
    }
}
