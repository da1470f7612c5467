// Lasting entities that have come along from another scene, which the save's own scene would not
// make again: all that were placed, and the player.
#include "blocks/saves/inside.h"

#include "logic/homes.h"
#include "logic/persistent.h"
#include "logic/records.h"

typedef struct {
    wu_name scene, id; // of one that was placed
    wu_name prefab;    // of the player, if spawned
    wu_vec at;
} traveller;

static const wu_field traveller_fields[] = {
    WU_FIELD(traveller, scene, .help = NULL),
    WU_FIELD(traveller, id, .help = NULL),
    WU_FIELD(traveller, prefab, .help = NULL),
    WU_FIELD(traveller, at, .help = NULL),
};
static const wu_type traveller_type = {WU_STRUCT("traveller", traveller, traveller_fields)};

json_t *wu_list_travellers(const wu_world *world) {
    wu_entity player = wu_find_name(world, wu_vault_of(world)->desc.plan->player);
    json_t *list = NULL;
    WU_EACH (it, world, &wu_home_component) {
        const wu_home *home = it.data;
        const wu_identity *identity = wu_get(world, it.entity, &wu_identity_component);
        const wu_transform *transform = wu_get(world, it.entity, &wu_transform_component);
        traveller listed = {.at = transform->position};
        if (home->scene && identity) listed.scene = home->scene->path, listed.id = identity->id;
        else if (home->prefab && wu_same(it.entity, player)) listed.prefab = home->prefab->path;
        else continue;
        if (!list) list = json_array();
        json_array_append_new(list, wu_write(wu_world_registry(world), &traveller_type, &listed));
    }
    return list;
}

static const wu_asset *load_whole(wu_world *world, wu_name path, const char *family,
                                  wu_problems *misfits) {
    wu_catalogue *catalogue = wu_world_registry(world)->catalogue;
    const wu_asset *asset = wu_refer(catalogue, path ? path : "", family, (wu_place){0}, misfits);
    return asset && wu_load_whole(catalogue, asset, misfits) ? asset : NULL;
}

static void make(wu_world *world, const traveller *listed, const wu_prefab *prefab, wu_home home) {
    wu_begin_setup(world, home.scene ? home.scene->path : WU_GAME_HOME);
    wu_entity entity = wu_spawn(world, listed->at);
    wu_apply_prefab(world, entity, prefab, listed->id);
    wu_add(world, entity, &wu_lasting_component, NULL);
    wu_add(world, entity, &wu_home_component, &home);
    wu_build(world, entity, prefab, NULL);
    wu_end_setup(world);
}

static void place_again(wu_world *world, const traveller *listed, wu_problems *misfits) {
    const wu_asset *scene = load_whole(world, listed->scene, "scene", misfits);
    const wu_placement *placed = scene ? wu_placement_in(scene, listed->id) : NULL;
    if (placed) make(world, listed, &placed->prefab, (wu_home){scene, placed->prefab.base});
    else if (scene)
        wu_error(misfits, (wu_place){0}, "unknown-id", "%s no longer places \"%s\"", scene->path,
                 listed->id ? listed->id : "");
}

// The game's `build`, or the ledger, may have brought the player back already.
static void spawn_again(wu_world *world, const traveller *listed, wu_problems *misfits) {
    wu_name name = wu_vault_of(world)->desc.plan->player;
    if (wu_alive(world, wu_find_name(world, name))) return;
    const wu_asset *asset = load_whole(world, listed->prefab, "prefab", misfits);
    if (!asset) return;
    wu_prefab prefab = *(const wu_prefab *)asset->data;
    prefab.name = name;
    make(world, listed, &prefab, (wu_home){NULL, asset});
}

void wu_bring_travellers(wu_world *world, json_t *list, const char *whose) {
    wu_problems misfits = {0};
    wu_reader reader = {wu_world_registry(world), NULL, &misfits};
    wu_document document = {.root = list};
    wu_node root = wu_root(&document);
    for (int i = 0; i < wu_length(&root); i++) {
        wu_node item = wu_item(&root, i);
        traveller listed = {0};
        if (wu_read(&reader, &item, &traveller_type, &listed))
            (listed.scene ? place_again : spawn_again)(world, &listed, &misfits);
    }
    wu_report_misfits(world, whose, &misfits);
}
