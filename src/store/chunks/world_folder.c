#include "store/chunks/world_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { LOCK_TRIES = 10000, NANOSECONDS_BETWEEN_TRIES = 1000000 };

// A slot that had chunks when the run began.
typedef struct {
    const char *save, *path;
    uint64_t root;
    atomic_bool is_damaged;
} origin;

// One thread's way to them all. A piece's id proves it, so any file that has it will do.
typedef struct {
    const wu_world_folder *folder;
    WU_ARRAY(wu_world_file) files; // one for each origin, opened when first needed
    int latest;
} reader;

struct wu_world_folder {
    const char *path;
    WU_ARRAY(origin *) origins;
    reader reader;

    // Once the run has opened, these belong to the thread that writes.
    int lock;                       // or -1
    WU_ARRAY(const char *) changed; // saves
    wu_arena arena;
};

wu_world_folder *wu_open_world_folder(const char *path) {
    wu_world_folder *folder = wu_alloc(sizeof *folder);
    *folder = (wu_world_folder){path, .reader = {folder}, .lock = -1};
    return folder;
}

static const char *world_path(wu_arena *arena, const wu_world_folder *folder, const char *save) {
    return wu_path_join(arena, folder->path,
                        wu_arena_format(arena, "%.*s.world.sqlite", (int)strcspn(save, "."), save));
}

static bool set_lock(const wu_world_folder *folder, short type) {
    return fcntl(folder->lock, F_SETLK, &(struct flock){.l_type = type, .l_whence = SEEK_SET}) == 0;
}

// Every run that uses chunks shares this lock, and one that drops any must have it alone.
static void join(wu_world_folder *folder) {
    if (folder->lock >= 0) return;
    folder->lock = wu_system_calls.open(wu_path_join(&folder->arena, folder->path, "world.lock"),
                                        O_RDWR | O_CREAT);
    for (int tries = 0; folder->lock >= 0 && tries < LOCK_TRIES && !set_lock(folder, F_RDLCK) &&
                        (errno == EACCES || errno == EAGAIN);
         tries++)
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_TRIES}, NULL);
}

static wu_store_outcome tell(const wu_world_file *file, wu_problems *problems) {
    static const char *const messages[WU_STORE_OUTCOMES][3] = {
        [WU_STORE_DAMAGED] = {"world-missing", "does not have the chunks of its slot's save",
                              "put back the world file that belongs with that save"},
        [WU_STORE_WORLD_DAMAGED] = {"world-damaged", "is damaged, and is left as it is",
                                    "put a copy in its place, or move it away to free the slot"},
        [WU_STORE_NEWER] = {"world-newer", "is from a newer version, and is left as it is",
                            "update the game to use it"},
        [WU_STORE_UNREADABLE] = {"world-unreadable", "cannot be read, and is left as it is",
                                 "check its permissions, or move it away"},
        [WU_STORE_FULL] = {"save-unwritten", "cannot be written",
                           "the old save is kept; make room and save again"},
        [WU_STORE_UNWRITABLE] = {"save-unwritten", "cannot be written",
                                 "the old save is kept; check the folder's permissions"},
    };
    const char *const *message = messages[file->outcome];
    if (message[0])
        wu_warn(problems, (wu_place){.path = file->path}, message[0], "%s%s%s; %s", message[1],
                file->cause[0] ? ": " : "", file->cause, message[2]);
    return file->outcome;
}

wu_store_outcome wu_open_saved_chunks(wu_world_folder *folder, const char *save, uint64_t root,
                                      wu_problems *problems) {
    join(folder);
    wu_world_file file = wu_open_world_file(world_path(&folder->arena, folder, save), false);
    wu_buffer piece = {0};
    wu_check_world_file(&file);
    if (file.outcome == WU_STORE_MISSING ||
        (!file.outcome && wu_read_world_file(&file, root, &piece) == WU_SHELF_NONE))
        file.outcome = WU_STORE_DAMAGED;
    if (file.outcome == WU_STORE_FULL || file.outcome == WU_STORE_UNWRITABLE)
        file.outcome = WU_STORE_UNREADABLE;
    free(piece.bytes);
    if (tell(&file, problems)) {
        wu_close_world_file(&file);
        return file.outcome;
    }
    origin *found = WU_NEW(&folder->arena, origin, 1);
    *found = (origin){wu_arena_format(&folder->arena, "%s", save), file.path, root};
    *WU_PUSH(&folder->origins) = found;
    *WU_PUSH(&folder->reader.files) = file;
    return WU_STORE_WELL;
}

// Only what a sound branch names is asked for, so a piece that is nowhere has been lost.
static wu_shelf_outcome read_piece(void *context, uint64_t id, wu_buffer *piece,
                                   const char **culprit) {
    reader *from = context;
    int count = from->folder->origins.count, blamed = from->latest;
    for (int i = 0; i < count; i++) {
        int index = (from->latest + i) % count;
        wu_world_file *file = &from->files.items[index];
        if (!file->path)
            *file = wu_open_world_file(from->folder->origins.items[index]->path, false);
        wu_shelf_outcome outcome = wu_read_world_file(file, id, piece);
        if (outcome == WU_SHELF_DAMAGED) blamed = index;
        if (outcome != WU_SHELF_FOUND) continue;
        from->latest = index;
        *culprit = file->path;
        return outcome;
    }
    *culprit = count ? from->folder->origins.items[blamed]->path : from->folder->path;
    if (count) atomic_store(&from->folder->origins.items[blamed]->is_damaged, true);
    return WU_SHELF_DAMAGED;
}

wu_piece_source wu_saved_pieces(wu_world_folder *folder) {
    return (wu_piece_source){&folder->reader, read_piece};
}

static void close_reader(reader *from) {
    for (int i = 0; i < from->files.count; i++) wu_close_world_file(&from->files.items[i]);
    free(from->files.items);
}

static const origin *origin_of(const wu_world_folder *folder, const char *save) {
    for (int i = 0; i < folder->origins.count; i++)
        if (wu_equal(folder->origins.items[i]->save, save)) return folder->origins.items[i];
    return NULL;
}

static bool was_changed(const wu_world_folder *folder, const char *save) {
    for (int i = 0; i < folder->changed.count; i++)
        if (wu_equal(folder->changed.items[i], save)) return true;
    return false;
}

static wu_world_file open_to_change(wu_world_folder *folder, const char *save, wu_arena *scratch) {
    const char *path = world_path(scratch, folder, save);
    const origin *began = origin_of(folder, save);
    if (began && atomic_load(&began->is_damaged))
        return (wu_world_file){path, WU_STORE_WORLD_DAMAGED};
    join(folder);
    wu_world_file file = wu_open_world_file(path, true);
    if (was_changed(folder, save)) return file;
    if (!began) wu_check_world_file(&file);
    if (!file.outcome) *WU_PUSH(&folder->changed) = wu_arena_format(&folder->arena, "%s", save);
    return file;
}

// What the file lacks comes from the log, or from the slot that the game was loaded from.
static void add_table(const wu_world_folder *folder, wu_world_file *file, const wu_scratch_log *log,
                      wu_piece root) {
    reader from = {folder};
    for (int i = 0; i < folder->origins.count; i++) *WU_PUSH(&from.files) = (wu_world_file){0};
    wu_shelf *shelf = wu_alloc(sizeof *shelf);
    shelf->log = *log;
    shelf->source = (wu_piece_source){&from, read_piece};
    if (!wu_add_to_world_file(file, shelf, root) && !file->outcome) {
        file->outcome = WU_STORE_UNWRITABLE;
        snprintf(file->cause, sizeof file->cause, "a chunk in %s is damaged",
                 shelf->culprit ? wu_path_name(shelf->culprit) : "the scratch log");
    }
    shelf->log = (wu_scratch_log){0};
    wu_close_shelf(shelf);
    free(shelf);
    close_reader(&from);
}

wu_store_outcome wu_write_saved_chunks(wu_world_folder *folder, const char *save,
                                       const wu_scratch_log *log, wu_piece root,
                                       wu_problems *problems) {
    wu_arena scratch = {0};
    wu_problems unmade = {0};
    wu_make_folder(folder->path, &unmade); // if it fails, so does the next call
    wu_problems_free(&unmade);
    wu_world_file file = open_to_change(folder, save, &scratch);
    if (!file.outcome) add_table(folder, &file, log, root);
    wu_close_world_file(&file);
    wu_store_outcome outcome = tell(&file, problems);
    wu_arena_free(&scratch);
    return outcome;
}

typedef struct {
    uint64_t pinned;
    wu_buffer texts; // of the slot's files
} needs;

// Every file whose name starts as the save's counts, and as plain text: so one that is previous,
// damaged, newer or copied by hand keeps its chunks too. False if one cannot be read.
static bool read_needs(const wu_world_folder *folder, const char *save, wu_arena *scratch,
                       needs *found) {
    wu_paths names = wu_list_folder(scratch, folder->path);
    wu_problems unread = {0};
    bool well = names.count > 0; // the world file is there, at least
    for (int i = 0; well && i < names.count; i++) {
        wu_bytes text;
        if (strncmp(names.items[i], save, strlen(save)) != 0) continue;
        well = wu_read_file(scratch, wu_path_join(scratch, folder->path, names.items[i]), &text,
                            &unread);
        for (size_t at = 0; well && at < text.size; at += strlen(text.bytes + at) + 1)
            wu_buffer_add(&found->texts, text.bytes + at, strlen(text.bytes + at));
    }
    wu_problems_free(&unread);
    return well;
}

static bool is_needed(void *context, uint64_t root) {
    const needs *found = context;
    char name[WU_PIECE_NAME_SIZE];
    wu_name_piece(root, name);
    return root == found->pinned || (found->texts.bytes && strstr(found->texts.bytes, name));
}

// If it fails, the file is only larger than it need be, and the next save tries again.
static void thin(wu_world_folder *folder, const char *save, uint64_t pinned) {
    wu_arena scratch = {0};
    needs found = {pinned};
    if (wu_file_stamp(world_path(&scratch, folder, save))) {
        wu_world_file file = open_to_change(folder, save, &scratch);
        bool is_alone = !file.outcome && set_lock(folder, F_WRLCK);
        bool is_empty = is_alone && read_needs(folder, save, &scratch, &found) &&
                        wu_thin_world_file(&file, is_needed, &found);
        wu_close_world_file(&file);
        if (is_empty && !wu_file_stamp(wu_arena_format(&scratch, "%s-wal", file.path)))
            unlink(file.path);
        if (is_alone) set_lock(folder, F_RDLCK);
    }
    free(found.texts.bytes);
    wu_arena_free(&scratch);
}

void wu_thin_saved_chunks(wu_world_folder *folder, const char *save) {
    const origin *began = origin_of(folder, save);
    thin(folder, save, began ? began->root : 0);
}

void wu_close_world_folder(wu_world_folder *folder) {
    if (!folder) return;
    close_reader(&folder->reader);
    for (int i = 0; i < folder->origins.count; i++)
        if (was_changed(folder, folder->origins.items[i]->save))
            thin(folder, folder->origins.items[i]->save, 0);
    if (folder->lock >= 0) close(folder->lock);
    free(folder->origins.items);
    free(folder->changed.items);
    wu_arena_free(&folder->arena);
    free(folder);
}
