// How a catalogue gets its assets from an archive, and notes what to put in one. A file has one or
// more parts there, by name:
//
//     "bytes", "text"           as wu_read_game_file or wu_read_game_text gives it
//     "document"                JSON that is parsed already; see data/packed.h
//     "model", "map", "sheet"   the asset itself, by its family's mould, and nothing of its source
//     any other                 one step of its loading; see wu_take_cooked
#ifndef WU_ASSETS_ARCHIVE_COOKED_H
#define WU_ASSETS_ARCHIVE_COOKED_H

#include "assets/archive/archive.h"
#include "assets/archive/mould.h"
#include "assets/catalogue.h"
#include "assets/image.h"

#define WU_BYTES_PART "bytes"
#define WU_TEXT_PART "text"
#define WU_DOCUMENT_PART "document"

// With `memory`, the path is only for messages. Call it before anything is loaded.
bool wu_use_archive(wu_catalogue *catalogue, const char *path, wu_bytes memory,
                    wu_problems *problems);
// NULL for a folder's.
wu_archive *wu_archive_of(const wu_catalogue *catalogue);

// The mould by which assets of this kind are stored, or NULL if their files are.
const wu_mould *wu_mould_of_kind(const wu_asset_kind *kind);
// NULL unless the catalogue's archive holds the asset itself.
const wu_asset_kind *wu_cooked_kind(const wu_catalogue *catalogue, const char *key);
// The game's own file's part, or else the stock one's; or NULL.
const wu_archive_entry *wu_cooked_part(const wu_catalogue *catalogue, const char *key,
                                       const char *part);

// Proves that it is what wu_read_text gives, or else a packed document.
bool wu_read_cooked_text(wu_archive *archive, const wu_archive_entry *entry, wu_arena *arena,
                         wu_bytes *text, wu_problems *problems);

// For a costly step of a load, whose result is plain data:
//
//     if (!wu_take_cooked(loader, "gains", &mould, &gains)) gains = work_them_out();
//     wu_offer_cooked(loader, "gains", &mould, &gains);
//
// The value is left zeroed if this gives false. An offer does nothing unless a game is being
// cooked.
bool wu_take_cooked(wu_loader *loader, const char *step, const wu_mould *mould, void *value);
void wu_offer_cooked(wu_loader *loader, const char *step, const wu_mould *mould, const void *value);

// A picture that a loader only looks at, and does not keep as an asset.
bool wu_load_picture(wu_loader *loader, const char *key, wu_image *picture, wu_problems *problems);

// How a file was read while its game was being cooked, as bits.
enum { WU_READ_BYTES = 1, WU_READ_TEXT = 2, WU_READ_PICTURE = 4, WU_READ_SOURCE = 8 };

typedef struct wu_cooking {
    wu_arena arena;
    json_t *reads; // by key. What goes into a moulded asset is only a source.
    WU_ARRAY(wu_archive_item) items;
} wu_cooking;

// From now on, the catalogue notes there what it reads and is offered.
void wu_watch_cooking(wu_catalogue *catalogue, wu_cooking *cooking);
bool wu_is_cooking(const wu_catalogue *catalogue);
void wu_note_read(const wu_catalogue *catalogue, const char *key, int how);
// Adds a part to what is being cooked, and proves that it can be read back.
bool wu_cook_part(wu_catalogue *catalogue, const char *key, const char *part, const wu_mould *mould,
                  const void *value, wu_problems *problems);
// The keys of what a loaded asset needs.
wu_paths wu_keys_needed(const wu_asset *asset, wu_arena *arena);

#endif
