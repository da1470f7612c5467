// What a game's assets, folders and flags used to be called.
#ifndef WU_DATA_RENAMES_H
#define WU_DATA_RENAMES_H

#define WU_RENAMES_FILE "renames.json"

typedef enum { WU_RENAMED_ASSET, WU_RENAMED_FOLDER, WU_RENAMED_FLAG } wu_rename_sort;

#endif
