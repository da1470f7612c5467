#include "blocks/saves/inside.h"

#include "logic/ledger.h"

#define COLLECTORS "chunk collector"

void wu_add_chunk_collector(wu_registry *registry, const wu_chunk_collector *collector) {
    wu_register(registry, COLLECTORS, collector->name, collector);
}

void wu_collect_chunks(wu_world *world) {
    const wu_registered *entry;
    for (int i = 0; (entry = wu_next(wu_world_registry(world), COLLECTORS, &i));)
        ((const wu_chunk_collector *)entry->item)->collect(world);
}

wu_shelf *wu_shelf_of(const wu_world *world, wu_piece **root) {
    wu_vault *vault = wu_vault_of(world);
    *root = vault ? &vault->chunks : NULL;
    return vault ? vault->desc.shelf : NULL;
}

wu_piece wu_stored_chunks(const wu_world *world, const char *name) {
    const wu_stored_file *file = wu_find_stored(world, name);
    return file ? file->chunks : (wu_piece){0};
}

void wu_name_chunks(const wu_vault *vault, json_t *save) {
    char name[WU_PIECE_NAME_SIZE];
    wu_name_piece(vault->chunks.id, name);
    if (vault->chunks.id) json_object_set_new(save, WU_SAVED_CHUNKS, json_string(name));
}

// A save has only the id. Where that lies in this run's log is known to whatever holds the save.
wu_piece wu_chunks_named_by(const wu_vault *vault, const json_t *save) {
    uint64_t id = wu_piece_named(json_string_value(json_object_get(save, WU_SAVED_CHUNKS)));
    if (vault->chunks.id == id) return vault->chunks;
    if (vault->checkpoint_chunks.id == id) return vault->checkpoint_chunks;
    for (int i = 0; i < vault->files.count; i++)
        if (vault->files.items[i].chunks.id == id) return vault->files.items[i].chunks;
    return (wu_piece){id};
}

void wu_set_checkpoint(wu_world *world, const json_t *save) {
    wu_vault *vault = wu_vault_of(world);
    vault->checkpoint_chunks = wu_chunks_named_by(vault, save);
    wu_set_world_json(world, &vault->checkpoint, save);
}
