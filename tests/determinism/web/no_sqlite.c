// Stands in for src/store/chunks/sqlite/, which would take minutes to build. A replay carries its
// chunks and opens no world file, so nothing here is reached.
#include "store/chunks/world_file.h"

wu_world_file wu_open_world_file(const char *path, bool to_write) {
    return (wu_world_file){path, WU_STORE_UNREADABLE, "this program was built without SQLite"};
}

void wu_close_world_file(wu_world_file *file) {
}

void wu_check_world_file(wu_world_file *file) {
}

wu_shelf_outcome wu_read_world_file(wu_world_file *file, uint64_t id, wu_buffer *piece) {
    return WU_SHELF_DAMAGED;
}

bool wu_add_to_world_file(wu_world_file *file, wu_shelf *shelf, wu_piece root) {
    return false;
}

bool wu_thin_world_file(wu_world_file *file, bool (*is_needed)(void *context, uint64_t root),
                        void *context) {
    return false;
}
