// A game with a block of its own, built against the installed library: a fuse removes its entity
// when it has burnt down.
#include <windup/windup.h>

typedef struct {
    int32_t ticks;
} fuse;

static const wu_field fuse_fields[] = {
    WU_FIELD(fuse, ticks, .initial = "60", .range = {1, 3600}, .help = "How long it still burns."),
};
static const wu_component fuse_component = {
    .type = {WU_STRUCT("fuse", fuse, fuse_fields), .help = "Removes its entity after a while."},
};

static void burn_fuses(wu_world *world) {
    WU_EACH (it, world, &fuse_component) {
        fuse *burning = it.data;
        if (--burning->ticks == 0) wu_despawn(world, it.entity);
    }
}

static void add_blocks(wu_registry *registry) {
    static const wu_system system = {"burn_fuses", WU_PHASE_CONTROL, .step = burn_fuses};
    wu_add_importers(registry);
    wu_add_component(registry, &fuse_component);
    wu_add_system(registry, &system);
}

int main(int count, char **arguments) {
    wu_problems problems = {0};
    wu_game_desc desc = {.path = count > 1 ? arguments[1] : "game", .add_blocks = add_blocks};
    wu_game *game = wu_game_open(&desc, &problems);
    if (game) {
        wu_world *world = wu_game_world(game);
        wu_entity bomb = wu_find(world, "bomb");
        while (wu_alive(world, bomb) && wu_tick(world) < 3600)
            if (!wu_game_step(game, &(wu_input){0}, &problems)) break;
        printf("the bomb lasted %d ticks\n", (int)wu_tick(world));
    }
    wu_game_close(game);
    wu_problems_print(&problems, stderr);
    int status = problems.errors != 0;
    wu_problems_free(&problems);
    return status;
}
