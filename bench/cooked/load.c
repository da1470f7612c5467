// Opens a game's folder or archive, and loads all of its scenes with all that they lead to: rooms,
// kits, models, prefabs and sounds. Prints the milliseconds that took, and how much there is to
// draw and collide with in the rooms.
// usage: bench_load GAME
#include "play/project.h"

#include "assets/usage.h"
#include "blocks/kits/layout.h"
#include "blocks/rooms/plan.h"
#include "windup/game.h"

#include <time.h>

// Of the processor, so that other programs disturb it less. Both sides' files are in the cache.
static double milliseconds_used(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int64_t size_of(const wu_assembly *assembly) {
    wu_list props = wu_props_of(assembly);
    return wu_vertices_in(props.items, props.count) + assembly->boxes.count;
}

static int64_t size_of_rooms(const wu_catalogue *catalogue) {
    int64_t size = 0;
    const wu_asset *asset;
    for (int i = 0; (asset = wu_next_loaded(catalogue, "room", &i));) {
        const wu_room_file *room = asset->data;
        size += size_of(&room->lining) + size_of(&room->furniture);
    }
    return size;
}

static bool load_scenes(wu_catalogue *catalogue, wu_problems *problems) {
    wu_arena scratch = {0};
    wu_paths scenes = wu_files_under(catalogue, &scratch, "scenes");
    for (int i = 0; i < scenes.count; i++)
        wu_refer(catalogue, scenes.items[i], NULL, (wu_place){0}, problems);
    wu_arena_free(&scratch);
    return wu_load_everything(catalogue, problems);
}

int main(int count, char **words) {
    if (count != 2) return 2;
    wu_problems problems = {0};
    wu_project project;
    double began = milliseconds_used();
    bool loaded = wu_project_open(&project, words[1], wu_add_importers, &problems) &&
                  wu_project_load_settings(&project, &problems) &&
                  load_scenes(project.catalogue, &problems);
    double took = milliseconds_used() - began;
    if (loaded) printf("result %.3f %lld\n", took, (long long)size_of_rooms(project.catalogue));
    wu_problems_print(&problems, stderr);
    wu_project_close(&project);
    wu_problems_free(&problems);
    return !loaded;
}
