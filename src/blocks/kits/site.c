#include "blocks/kits/assembly.h"

#include "logic/turning.h"

wu_vec wu_sited_place(wu_site site, wu_vec place) {
    for (int i = 0; i < (site.quarters & 3); i++) place = wu_vec_of(place.z, place.y, -place.x);
    return wu_vec_add(site.at, place);
}

wu_box wu_sited_box(wu_site site, wu_box box) {
    wu_vec first = wu_sited_place(site, box.min), second = wu_sited_place(site, box.max);
    return wu_box_around(&(wu_box){first, first}, &(wu_box){second, second});
}

wu_piece wu_sited_piece(wu_site site, wu_piece piece) {
    piece.box = wu_sited_box(site, piece.box);
    // A quarter turn takes +z to +x, and +x to -z.
    for (int i = 0; wu_is_ramp(&piece) && i < (site.quarters & 3); i++) {
        wu_fixed first = piece.sunk[0];
        if (piece.ramp_axis == WU_X) {
            piece.sunk[0] = piece.sunk[1];
            piece.sunk[1] = first;
        }
        piece.ramp_axis = piece.ramp_axis == WU_X ? WU_Z : WU_X;
    }
    return piece;
}

wu_placement wu_sited_placement(wu_reader *reader, wu_site site, const wu_placement *placement) {
    wu_placement sited = *placement;
    sited.at = wu_sited_place(site, placement->at);
    wu_turn_prefab(reader, &sited.prefab, wu_whole(90) * site.quarters);
    return sited;
}

wu_tree wu_tree_over(wu_arena *arena, wu_piece *pieces, int count) {
    wu_tree tree;
    for (int i = 0; i < count; i++) pieces[i].order = i + 1;
    wu_build_tree(&tree, pieces, count, wu_arena_alloc(arena, wu_tree_size(count)));
    return tree;
}
