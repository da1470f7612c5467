// Brings games' files to the present names, and renames flags: works out all that must change, as
// one transaction. Whatever it leaves alone goes on working by its former name.
#ifndef WU_TOOLS_RENAMES_MIGRATION_H
#define WU_TOOLS_RENAMES_MIGRATION_H

#include "store/transaction.h"
#include "tools/references/references.h"
#include "tools/renames/record.h"

typedef struct {
    wu_place place; // its path counts from the current folder
    const char *written, *present;
    const char *doubt; // why it is left alone; NULL if it is rewritten
} wu_outdated;

// Zero it but for the first four. Its texts lie in the arenas of the games' references.
typedef struct {
    wu_references *games;
    int game_count;
    const wu_new_name *flags; // to be renamed now
    int flag_count;

    WU_ARRAY(wu_outdated) found;
    bool changes_packs;
    wu_transaction transaction;
} wu_migration;

// False if it is refused. Free the migration even then.
bool wu_prepare_migration(wu_migration *migration, wu_problems *problems);
bool wu_carry_out_migration(const wu_migration *migration, wu_problems *problems);
void wu_free_migration(wu_migration *migration);

// For `check`: a warning wherever a former name is sure to be in use.
void wu_warn_of_former_names(const char *folder, void (*add_blocks)(wu_registry *),
                             wu_problems *problems);

// flags.c: refuses the renames of flags, or else adds them to the lists where they belong.
bool wu_plan_flag_renames(wu_migration *migration, wu_problems *problems);
// What a flag that has this name at present is going to be called.
const char *wu_coming_flag(const wu_migration *migration, const char *name);

#endif
