#include "base/files.h"

#include "base/hash.h"
#include "base/sort.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST_FOLDER = 32 };

bool wu_read_file(wu_arena *arena, const char *path, wu_bytes *read, wu_problems *problems) {
    wu_place whole = {.path = path};
    struct stat facts;
    if (stat(path, &facts) != 0)
        return wu_error(problems, whole, "missing-file", "cannot be read: %s; check the path",
                        strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return wu_error(problems, whole, "unreadable", "is not a plain file; name one");
    if (facts.st_size > WU_LARGEST_FILE)
        return wu_error(problems, whole, "too-large", "is over the limit of %d MB; split it",
                        WU_LARGEST_FILE >> 20);
    size_t size = (size_t)facts.st_size;
    char *bytes = wu_arena_alloc(arena, size + 1);
    FILE *file = fopen(path, "rb");
    bool whole_read = file && fread(bytes, 1, size, file) == size;
    int cause = errno;
    if (file) fclose(file);
    if (!whole_read)
        return wu_error(problems, whole, "unreadable", "cannot be read: %s; check its permissions",
                        strerror(cause));
    *read = (wu_bytes){bytes, size};
    return true;
}

static bool write_and_close(FILE *file, const void *bytes, size_t size, bool to_disk) {
    if (!file) return false;
    bool written = (!size || fwrite(bytes, 1, size, file) == size) && fflush(file) == 0 &&
                   (!to_disk || fsync(fileno(file)) == 0);
    int cause = errno;
    if (fclose(file) != 0) return false;
    errno = cause;
    return written;
}

bool wu_write_file(const char *path, const void *bytes, size_t size, wu_problems *problems) {
    struct stat facts;
    bool written;
    if (lstat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        // Renaming would replace the link, pipe or device itself.
        written = write_and_close(fopen(path, "wb"), bytes, size, false);
    } else {
        wu_buffer beside = {0};
        wu_buffer_format(&beside, "%s.%ld.part", path, (long)getpid());
        written = write_and_close(fopen(beside.bytes, "wb"), bytes, size, true) &&
                  rename(beside.bytes, path) == 0;
        int cause = errno;
        if (!written) remove(beside.bytes);
        free(beside.bytes);
        errno = cause;
    }
    return written || wu_error(problems, (wu_place){.path = path}, "unwritable",
                               "cannot be written: %s; check that its folder exists and has room",
                               strerror(errno));
}

bool wu_is_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

bool wu_is_folder(const char *path) {
    struct stat facts;
    return stat(path[0] ? path : ".", &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool wu_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_ino == second.st_ino &&
           first.st_dev == second.st_dev;
}

uint64_t wu_file_stamp(const char *path) {
    struct stat facts;
    if (stat(path[0] ? path : ".", &facts) != 0) return 0;
    uint64_t stamp = wu_hash_mix((uint64_t)facts.st_mtim.tv_sec, (uint64_t)facts.st_mtim.tv_nsec);
    return wu_hash_mix(wu_hash_mix(stamp, (uint64_t)facts.st_size), facts.st_ino) | 1;
}

bool wu_make_folder(const char *path, wu_problems *problems) {
    if (wu_is_folder(path)) return true;
    wu_arena scratch = {0};
    const char *above = wu_path_folder(&scratch, path);
    bool made = wu_equal(above, path) || wu_make_folder(above, problems);
    if (made && mkdir(path, 0777) != 0 && !wu_is_folder(path))
        made = wu_error(problems, (wu_place){.path = path}, "unwritable",
                        "the folder cannot be made: %s; choose another place", strerror(errno));
    wu_arena_free(&scratch);
    return made;
}

typedef WU_ARRAY(const char *) path_array;

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static wu_paths keep_sorted(wu_arena *arena, path_array *paths) {
    wu_sort(paths->items, paths->count, sizeof *paths->items, compare_paths, NULL);
    return (wu_paths){WU_KEEP(arena, paths), paths->count};
}

wu_paths wu_list_folder(wu_arena *arena, const char *folder) {
    path_array names = {0};
    DIR *listing = opendir(folder[0] ? folder : ".");
    if (listing) {
        for (const struct dirent *entry; (entry = readdir(listing));)
            if (!wu_equal(entry->d_name, ".") && !wu_equal(entry->d_name, ".."))
                *WU_PUSH(&names) = wu_arena_format(arena, "%s", entry->d_name);
        closedir(listing);
    }
    return keep_sorted(arena, &names);
}

// The folders that lead to the one being listed, so that a link back to one of them ends the walk.
typedef struct {
    const char *root;
    struct stat folders[DEEPEST_FOLDER];
    path_array files;
} walk;

static void list_under(wu_arena *arena, walk *walk, const char *folder, int depth) {
    const char *full = wu_path_join(arena, walk->root, folder);
    if (depth == DEEPEST_FOLDER || stat(full[0] ? full : ".", &walk->folders[depth]) != 0) return;
    for (int i = 0; i < depth; i++)
        if (walk->folders[i].st_ino == walk->folders[depth].st_ino &&
            walk->folders[i].st_dev == walk->folders[depth].st_dev)
            return;
    wu_paths names = wu_list_folder(arena, full);
    for (int i = 0; i < names.count; i++) {
        if (names.items[i][0] == '.') continue;
        const char *path = wu_path_join(arena, folder, names.items[i]);
        if (wu_is_file(wu_path_join(arena, walk->root, path))) *WU_PUSH(&walk->files) = path;
        else list_under(arena, walk, path, depth + 1);
    }
}

wu_paths wu_list_files(wu_arena *arena, const char *folder) {
    walk walk = {.root = folder};
    list_under(arena, &walk, "", 0);
    return keep_sorted(arena, &walk.files);
}
