// Some families of asset live in a folder of their own and go by short names: the item "coin" is
// items/coin.item.json, and the quest "side/cat" is quests/side/cat.quest.json. The name gives the
// path, so nothing is searched and there is no central list.
#ifndef WU_ASSETS_SHORT_NAMES_H
#define WU_ASSETS_SHORT_NAMES_H

#include "assets/catalogue.h"

// Like wu_refer and wu_load. An unknown name is an error at `from`, with the nearest one.
const wu_asset *wu_refer_by_name(wu_reader *reader, const char *family, const char *name,
                                 wu_place from);
const wu_asset *wu_load_by_name(wu_reader *reader, const char *family, const char *name,
                                wu_place from);

// For a loader: the name of its file, or NULL after reporting that it is in the wrong folder.
wu_name wu_expect_short_name(wu_loader *loader, const char *family);

// What hashes and orders go by, so that a rename changes neither.
wu_name wu_oldest_short_name(wu_registry *registry, const char *family, wu_name name);

// A field that holds a `const wu_asset *`, which is only referred to.
extern const wu_kind wu_short_name_kind;
#define WU_SHORT_NAME(its_family)                                                                  \
    .kind = &wu_short_name_kind, .size = sizeof(const wu_asset *), .family = (its_family)

// State that names such assets may outlive them. Read it with a copy of the reader that has
// problems of its own, and leave out what does not fit. This then hands those problems on and frees
// them. False if any is an error, unless a game is being carried over: that keeps what fits.
bool wu_settle_misfits(wu_reader *reader, wu_problems *misfits);

#endif
