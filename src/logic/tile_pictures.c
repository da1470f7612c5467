#include "logic/tile_pictures.h"

#include "assets/sheet.h"

const wu_type wu_weights_type = {WU_TABLE(&wu_int_type)};

static wu_tile picture_of(const wu_sheet *sheet, int frame) {
    wu_rect source = sheet->frames[frame].source;
    return (wu_tile){&sheet->image, source, (float)source.width, (float)source.height};
}

static wu_tile show_clip(const wu_tile_maker *maker, const wu_node *at, wu_name name) {
    wu_reader *reader = maker->reader;
    const wu_asset *sheet = maker->sheet;
    if (!sheet) {
        wu_error(reader->problems, wu_node_place(at), "missing-key",
                 "there is no sheet to take \"%s\" from; give the tileset a \"sheet\"", name);
        return (wu_tile){0};
    }
    const wu_clip *clip = wu_expect_clip(reader, at, sheet, name);
    if (!clip) return (wu_tile){0};
    wu_tile tile = picture_of(sheet->data, clip->steps[0].frame);
    if (clip->step_count == 1) return tile;
    wu_tile_frame *frames = WU_NEW(reader->arena, wu_tile_frame, clip->step_count);
    for (int i = 0; i < clip->step_count; i++) {
        wu_fixed seconds = clip->steps[i].ends - (i ? clip->steps[i - 1].ends : 0);
        frames[i] = (wu_tile_frame){(uint32_t)maker->tiles->count,
                                    (int)wu_max(wu_round(seconds * 1000), 1)};
        *WU_PUSH(maker->tiles) = picture_of(sheet->data, clip->steps[i].frame);
    }
    tile.frames = frames;
    tile.frame_count = clip->step_count;
    return tile;
}

wu_tile wu_picture_tile(const wu_tile_maker *maker, const wu_node *node, wu_name clip,
                        wu_list variants) {
    wu_node at = wu_member(node, "clip"), table = wu_member(node, "variants");
    if (clip && variants.count)
        wu_error(maker->reader->problems, wu_node_place(&at), "conflict",
                 "this has both a \"clip\" and \"variants\"; make the clip one of the variants");
    if (!variants.count) return clip ? show_clip(maker, &at, clip) : (wu_tile){0};
    wu_tile_variant *made = WU_NEW(maker->reader->arena, wu_tile_variant, variants.count);
    uint32_t weights = 0;
    wu_tile tile = {0};
    for (int i = 0; i < variants.count; i++) {
        const wu_entry *entry = (const wu_entry *)variants.items + i;
        at = wu_member(&table, entry->key);
        tile = show_clip(maker, &at, entry->key);
        weights += (uint32_t) * (const int32_t *)entry->value;
        made[i] = (wu_tile_variant){(uint32_t)maker->tiles->count, weights};
        *WU_PUSH(maker->tiles) = tile;
    }
    tile.variants = made;
    tile.variant_count = variants.count;
    return tile;
}
