// The costly results of kits, as an archive holds them. See wu_take_cooked.
#ifndef WU_BLOCKS_KITS_COOKED_KITS_H
#define WU_BLOCKS_KITS_COOKED_KITS_H

#include "blocks/kits/assembly.h"
#include "blocks/kits/kit.h"

// By piece of the kit: a wu_list of its wu_piece. NULL if they are not cooked.
const wu_list *wu_take_cooked_boxes(wu_loader *loader, const wu_kit *kit);
void wu_offer_cooked_boxes(wu_loader *loader, const wu_kit *kit);

// One that has markers or merged meshes is not stored, and is built as in a folder.
bool wu_take_cooked_assembly(wu_loader *loader, const char *step, wu_assembly *assembly);
void wu_offer_cooked_assembly(wu_loader *loader, const char *step, const wu_asset *kit,
                              const wu_assembly *assembly);

#endif
