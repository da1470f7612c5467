#include "tools/references/usage.h"

#include "script/types/types.h"
#include "tools/references/conventions.h"
#include "tools/references/inside.h"
#include "world/shader.h"

#include <stdlib.h>

const char *const wu_block_families[3] = {"component", "action", "condition"};

typedef WU_ARRAY(wu_spare) spare_array;

bool wu_games_share(wu_references *one, wu_references *other, const char *key) {
    return wu_is_game_file(one, key) && wu_is_game_file(other, key) &&
           wu_is_same_file(wu_file_of(one->project.catalogue, &one->arena, key),
                           wu_file_of(other->project.catalogue, &one->arena, key));
}

static wu_spare *file_named(const wu_references *all, wu_spare *files, const char *key) {
    const wu_source_file *source = wu_source_named(all, key);
    return source ? &files[source - all->sources->items] : NULL;
}

static bool raise_use(wu_spare *spare, wu_degree_of_use use, const wu_reference *by) {
    if (!spare->by && by && by->sure && !wu_equal(by->place.path, spare->name)) spare->by = by;
    if (use <= spare->use) return false;
    spare->use = use;
    spare->by = by;
    return true;
}

static bool follow(wu_references *all, wu_spare *files, const wu_reference *reference) {
    if (reference->sort > WU_TO_FOLDER || reference->form == WU_AS_REMARK) return false;
    // A command that looks through a folder has no use for most of what is in it.
    if (reference->sort == WU_TO_FOLDER && reference->form == WU_AS_NAME &&
        !wu_ends_with(reference->place.path, ".lua"))
        return false;
    const wu_spare *from = file_named(all, files, reference->place.path);
    bool is_sure = reference->sure && reference->sort == WU_TO_FILE, raised = false;
    wu_degree_of_use use = is_sure || from->use < WU_PERHAPS_USED ? from->use : WU_PERHAPS_USED;
    // What is only passed on is in doubt for the same reason.
    const wu_reference *by = is_sure && use == WU_PERHAPS_USED ? from->by : reference;
    wu_spare *named =
        reference->sort == WU_TO_FILE ? file_named(all, files, reference->name) : NULL;
    for (int i = 0; reference->sort == WU_TO_FOLDER && use && i < all->files.count; i++)
        if (wu_may_lead_to(reference, files[i].name)) raised |= raise_use(&files[i], use, by);
    return named ? raise_use(named, use, by) : raised;
}

static wu_spare *weigh_files(wu_references *all) {
    wu_spare *files = WU_NEW(&all->arena, wu_spare, all->files.count);
    for (int i = 0; i < all->files.count; i++) {
        const char *key = files[i].name = all->files.items[i];
        const wu_asset_kind *kind = wu_kind_of(all->project.catalogue, key);
        wu_file_role role = wu_role_of_file(all, key);
        if (role.is_a_use || (kind && kind->stands_alone))
            files[i].use = role.is_for_tests ? WU_USED_BY_TESTS : WU_SURELY_USED;
    }
    for (bool raised = true; raised;) {
        raised = false;
        for (int i = 0; i < all->count; i++) raised |= follow(all, files, &all->items[i]);
    }
    return files;
}

static void add_files(wu_references *games, int count, spare_array *spares) {
    wu_spare *files = weigh_files(games);
    for (wu_references *other = games + 1; other < games + count; other++) {
        wu_spare *theirs = weigh_files(other);
        for (int i = 0; i < games->files.count; i++)
            if (wu_games_share(games, other, files[i].name))
                raise_use(&files[i], file_named(other, theirs, files[i].name)->use, NULL);
    }
    for (int i = 0; i < games->files.count; i++) {
        const char *key = files[i].name;
        wu_degree_of_use enough = wu_starts_with(key, "tests/") ? WU_USED_BY_TESTS : WU_SURELY_USED;
        if (files[i].use < enough && wu_kind_of(games->project.catalogue, key))
            *WU_PUSH(spares) = files[i];
    }
}

static bool names_block(const wu_references *all, const wu_reference *reference,
                        const wu_spare *block) {
    if (reference->sort != WU_TO_TYPE) return false;
    bool is_shader = wu_ends_with(reference->family, WU_SHADER_FAMILY);
    const char *family = is_shader ? "component" : reference->family;
    if (!wu_equal(family, block->family)) return false;
    if (wu_equal(reference->name, block->name)) return true;
    const wu_component *named = wu_equal(family, "component")
                                    ? wu_lookup(&all->project.registry, family, reference->name)
                                    : NULL;
    for (int i = 0; named && i < WU_COUNT(named->needs) && named->needs[i]; i++)
        if (wu_equal(named->needs[i]->type.name, block->name)) return true;
    return false;
}

// The files that declare a block speak of it whether or not anything has it.
static void weigh_block(const wu_references *all, wu_spare *block, bool is_first) {
    for (int i = 0; i < all->count && block->use < WU_SURELY_USED; i++) {
        const wu_reference *reference = &all->items[i];
        if (!names_block(all, reference, block)) continue;
        bool is_sure = reference->sure &&
                       (block->is_stock || !wu_starts_with(reference->place.path, "types/"));
        wu_degree_of_use use = is_sure ? WU_SURELY_USED : WU_PERHAPS_USED;
        raise_use(block, wu_starts_with(reference->place.path, "tests/") ? WU_USED_BY_TESTS : use,
                  is_first ? reference : NULL);
    }
}

static void add_blocks(wu_references *games, int count, bool of_stock, spare_array *spares) {
    const wu_registry *registry = &games->project.registry;
    for (int family = 0; family < WU_COUNT(wu_block_families); family++) {
        const wu_registered *entry;
        for (int i = 0; (entry = wu_next(registry, wu_block_families[family], &i));) {
            const wu_component *component = family ? NULL : entry->item;
            bool is_own = wu_is_own_block(registry, entry->item) ||
                          (component && wu_lookup(registry, WU_SHADER_FAMILY, entry->name));
            if (is_own == of_stock || (component && (component->engine_only || component->derived)))
                continue;
            wu_spare block = {entry->name, wu_block_families[family], of_stock};
            for (int game = 0; game < count; game++) weigh_block(&games[game], &block, !game);
            if (block.use < (of_stock ? WU_USED_BY_TESTS : WU_SURELY_USED))
                *WU_PUSH(spares) = block;
        }
    }
}

wu_spares wu_find_spares(wu_references *games, int count) {
    spare_array spares = {0};
    add_blocks(games, count, false, &spares);
    add_files(games, count, &spares);
    add_blocks(games, count, true, &spares);
    return (wu_spares){WU_KEEP(&games->arena, &spares), spares.count};
}
