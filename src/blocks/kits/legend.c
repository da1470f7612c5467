#include "blocks/kits/legend.h"

#include <stdlib.h>

// 0 unless the key is a place in the palette.
static int index_in(const char *key) {
    bool is_number = strlen(key) <= 3 && !key[strspn(key, "0123456789")];
    long index = is_number ? strtol(key, NULL, 10) : 0;
    return index < WU_VOXEL_COLORS ? (int)index : 0;
}

// An index counts before a colour. NULL if the legend has neither.
static const wu_entry *entry_for(wu_list legend, const wu_voxels *voxels, int index) {
    const wu_entry *found = NULL;
    for (const wu_entry *entry = legend.items; legend.count--; entry++) {
        wu_color color;
        if (index_in(entry->key) == index) return entry;
        if (wu_parse_color(entry->key, &color) &&
            !memcmp(&color, &voxels->palette[index], sizeof color))
            found = entry;
    }
    return found;
}

void wu_check_legend(wu_reader *reader, const wu_node *node, const wu_kit_placement *placed) {
    const wu_voxels *voxels = ((const wu_model *)placed->voxels->data)->voxels;
    wu_node file = wu_member(node, "voxels"), legend = wu_member(node, "legend");
    if (!voxels) {
        wu_error(reader->problems, wu_node_place(&file), "wrong-kind",
                 "%s has no voxels, or over %d; name a .vox with fewer", placed->voxels->path,
                 WU_MOST_VOXELS);
        return;
    }
    for (int i = 0; i < placed->legend.count; i++) {
        wu_node entry = wu_member(&legend, ((const wu_entry *)placed->legend.items)[i].key);
        if (entry.json && !index_in(entry.key) && !wu_parse_color(entry.key, &(wu_color){0}))
            wu_error(
                reader->problems, wu_key_place(&entry), "unknown-key",
                "\"%s\" is no colour; write one such as \"#ff8800\", or its index from 1 to 255",
                entry.key);
        const wu_kit_placement *value = ((const wu_entry *)placed->legend.items)[i].value;
        if (entry.json && (value->is_cube || value->height || value->scatter))
            wu_error(
                reader->problems, wu_node_place(&entry), "conflict",
                "\"cube\", \"height\" and \"scatter\" are for a bitmap; name a piece, and \"scale\" it");
    }
    int counts[WU_VOXEL_COLORS] = {0};
    for (int i = 0; i < voxels->count; i++) counts[voxels->cells[i].color]++;
    for (int i = 1; i < WU_VOXEL_COLORS; i++) {
        wu_color color = voxels->palette[i];
        if (counts[i] && !entry_for(placed->legend, voxels, i))
            wu_warn(
                reader->problems, wu_node_place(legend.json ? &legend : &file), "unknown-color",
                "%s has %d of the colour \"#%02x%02x%02x\" (index %d), which stands for nothing; add it to \"legend\"",
                placed->voxels->path, counts[i], color.r, color.g, color.b, i);
    }
}

bool wu_apply_legend(wu_problems *problems, const wu_kit *kit, const wu_kit_placement *placed,
                     const wu_node *node, const wu_kit_placement *by_color[WU_VOXEL_COLORS]) {
    wu_node legend = wu_member(node, "legend");
    bool known = true;
    for (int i = 0; i < placed->legend.count; i++) {
        const wu_entry *entry = (const wu_entry *)placed->legend.items + i;
        wu_node item = wu_member(&legend, entry->key);
        wu_name piece = ((const wu_kit_placement *)entry->value)->piece;
        known &= !piece || wu_expect_piece(problems, kit, piece, &item);
    }
    const wu_voxels *voxels = ((const wu_model *)placed->voxels->data)->voxels;
    by_color[0] = NULL;
    for (int i = 1; i < WU_VOXEL_COLORS; i++) {
        const wu_entry *entry = voxels ? entry_for(placed->legend, voxels, i) : NULL;
        by_color[i] = entry ? entry->value : NULL;
    }
    return known && voxels;
}
