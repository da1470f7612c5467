// For tools that rename and rewrite a game's files.
#ifndef WU_TOOLS_COMMANDS_FOLLOWING_H
#define WU_TOOLS_COMMANDS_FOLLOWING_H

#include "store/transaction.h"

// Once all else is planned: adds the change to what commands have recorded in a game and its packs.
void wu_plan_ledgers(wu_transaction *transaction, wu_paths roots);

#endif
