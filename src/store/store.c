#include "store/store.h"

#include "base/sort.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#define PREVIOUS ".previous"
#define PART ".part"

const char *const wu_store_outcome_names[WU_STORE_OUTCOMES] = {
    "well",  "missing",    "recovered", "damaged",   "world_damaged",
    "newer", "unreadable", "full",      "unwritable"};

// One piece of work on one name.
typedef struct {
    const wu_store *store;
    const wu_file_calls *calls;
    const char *path, *previous;
    wu_store_outcome of_current,
        of_previous; // the second is looked at only if the first is no good
    int cause;       // errno of the first call that failed
    wu_arena arena;
} errand;

static errand begin(const wu_store *store, const char *name) {
    errand work = {store, store->calls};
    work.path = wu_path_join(&work.arena, store->folder, name);
    work.previous = wu_arena_format(&work.arena, "%s" PREVIOUS, work.path);
    return work;
}

static bool went_well(errand *work, bool well) {
    if (!well && !work->cause) work->cause = errno ? errno : EIO;
    return well;
}

static bool read_whole(errand *work, int file, wu_buffer *text) {
    char piece[16384];
    while (text->length <= WU_LARGEST_FILE) {
        ssize_t size = work->calls->read(file, piece, sizeof piece);
        if (size < 0 && errno == EINTR) continue;
        if (size <= 0) return went_well(work, size == 0);
        wu_buffer_add(text, piece, (size_t)size);
    }
    work->cause = EFBIG;
    return false;
}

static wu_store_outcome read_one(errand *work, const char *path, json_t **content) {
    int file = work->calls->open(path, O_RDONLY);
    if (file < 0 && (errno == ENOENT || errno == ENOTDIR)) return WU_STORE_MISSING;
    if (!went_well(work, file >= 0)) return WU_STORE_UNREADABLE;
    wu_buffer text = {0};
    wu_store_outcome outcome = read_whole(work, file, &text)
                                   ? wu_unseal(text.bytes ? text.bytes : "", text.length, content)
                                   : WU_STORE_UNREADABLE;
    work->calls->close(file);
    free(text.bytes);
    if (json_integer_value(json_object_get(*content, "version")) <= work->store->version)
        return outcome;
    json_decref(*content);
    *content = NULL;
    return WU_STORE_NEWER;
}

// Between the two renames of a write, or after a crash there, the previous file is the latest whole
// one. Another copy of the game may finish that write, and begin the next, while this looks.
static bool is_being_replaced(errand *work) {
    const char *part = wu_arena_format(&work->arena, "%s" PART, work->path);
    return wu_file_stamp(part) || wu_file_stamp(work->path) || wu_file_stamp(part);
}

static wu_store_outcome examine(errand *work, json_t **content) {
    *content = NULL;
    wu_store_outcome current = work->of_current = read_one(work, work->path, content);
    if (current != WU_STORE_MISSING && current != WU_STORE_DAMAGED) return current;
    wu_store_outcome previous = work->of_previous = read_one(work, work->previous, content);
    if (current == WU_STORE_MISSING && is_being_replaced(work)) return previous;
    return previous == WU_STORE_WELL      ? WU_STORE_RECOVERED
           : previous == WU_STORE_MISSING ? current
                                          : previous;
}

static wu_store_outcome end(errand *work, wu_store_outcome outcome, wu_problems *problems) {
    static const char *const messages[WU_STORE_OUTCOMES][3] = {
        [WU_STORE_RECOVERED] = {"save-recovered", "is damaged, so the one before it is used",
                                "the damaged file is kept"},
        [WU_STORE_DAMAGED] = {"save-damaged", "is damaged, and there is no sound one before it",
                              "the damaged file is kept"},
        [WU_STORE_NEWER] = {"save-newer", "is from a newer version, and is left as it is",
                            "update the game to use it"},
        [WU_STORE_UNREADABLE] = {"save-unreadable", "cannot be read, and is left as it is",
                                 "check its permissions, or move it away"},
        [WU_STORE_FULL] = {"save-unwritten", "cannot be written",
                           "the old one is kept; make room and save again"},
        [WU_STORE_UNWRITABLE] = {"save-unwritten", "cannot be written",
                                 "the old one is kept; check the folder's permissions"},
    };
    static const char *const gone[] = {"save-recovered", "is missing, so the one before it is used",
                                       "to be rid of both, also remove its .previous"};
    bool is_gone = outcome == WU_STORE_RECOVERED && work->of_current == WU_STORE_MISSING;
    const char *const *message = is_gone ? gone : messages[outcome];
    if (message[0])
        wu_warn(problems, (wu_place){.path = work->path}, message[0], "%s%s%s; %s", message[1],
                work->cause ? ": " : "", work->cause ? strerror(work->cause) : "", message[2]);
    wu_arena_free(&work->arena);
    return outcome;
}

wu_store_outcome wu_store_read(const wu_store *store, const char *name, json_t **content,
                               wu_problems *problems) {
    errand work = begin(store, name);
    return end(&work, examine(&work, content), problems);
}

static bool had_no_fault(errand *work, int cause) {
    errno = cause;
    return went_well(work, !cause);
}

static bool write_flushed(errand *work, const char *path, const wu_buffer *text) {
    return had_no_fault(work,
                        wu_write_flushed(work->calls, path, (wu_bytes){text->bytes, text->length}));
}

static bool flush_folder(errand *work) {
    return had_no_fault(work, wu_flush_folder(work->calls, work->store->folder));
}

static bool move(errand *work, const char *from, const char *to) {
    return went_well(work, work->calls->rename(from, to) == 0);
}

static bool set_aside(errand *work, const char *path) {
    const char *aside;
    int number = 0;
    do aside = wu_arena_format(&work->arena, "%s.damaged-%d", work->path, ++number);
    while (wu_file_stamp(aside));
    return move(work, path, aside);
}

static bool keep_the_damaged(errand *work) {
    return (work->of_current != WU_STORE_DAMAGED || set_aside(work, work->path)) &&
           (work->of_previous != WU_STORE_DAMAGED || set_aside(work, work->previous));
}

static bool replace(errand *work, const wu_buffer *text) {
    const char *part = wu_arena_format(&work->arena, "%s" PART, work->path);
    if (write_flushed(work, part, text) && keep_the_damaged(work) &&
        (work->of_current != WU_STORE_WELL || move(work, work->path, work->previous)) &&
        move(work, part, work->path))
        return true;
    work->calls->remove(part);
    return false;
}

// The previous one goes first, or a crash in between would bring it back.
static bool erase(errand *work) {
    return keep_the_damaged(work) &&
           went_well(work, work->calls->remove(work->previous) == 0 || errno == ENOENT) &&
           went_well(work, work->calls->remove(work->path) == 0 || errno == ENOENT);
}

static wu_store_outcome failure(const errand *work) {
    bool full = work->cause == ENOSPC || work->cause == EDQUOT || work->cause == EFBIG;
    return full ? WU_STORE_FULL : WU_STORE_UNWRITABLE;
}

// What is there is looked at under the lock, since another copy may have written it by now.
static wu_store_outcome change_locked(errand *work, const wu_buffer *text) {
    json_t *old;
    wu_store_outcome found = examine(work, &old);
    json_decref(old);
    if (found == WU_STORE_NEWER || found == WU_STORE_UNREADABLE) return found;
    return (text ? replace(work, text) : erase(work)) && flush_folder(work) ? WU_STORE_WELL
                                                                            : failure(work);
}

// With no text, it deletes.
static wu_store_outcome change(errand *work, const wu_buffer *text) {
    if (text && text->length > WU_LARGEST_FILE) { // it could not be read again
        work->cause = EFBIG;
        return WU_STORE_UNWRITABLE;
    }
    wu_problems unmade = {0};
    wu_make_folder(work->store->folder, &unmade); // if it fails, so does the next call
    wu_problems_free(&unmade);
    int lock = work->calls->open(wu_path_join(&work->arena, work->store->folder, "lock"),
                                 O_RDWR | O_CREAT);
    if (!went_well(work, lock >= 0)) return failure(work);
    wu_store_outcome outcome =
        went_well(work, work->calls->lock(lock) == 0) ? change_locked(work, text) : failure(work);
    work->calls->close(lock);
    return outcome;
}

wu_store_outcome wu_store_write(const wu_store *store, const char *name, const char *text,
                                wu_problems *problems) {
    errand work = begin(store, name);
    json_t *content = json_loads(text, 0, NULL);
    wu_buffer sealed = {0};
    wu_seal(&sealed, content);
    wu_store_outcome outcome = content ? change(&work, &sealed) : WU_STORE_UNWRITABLE;
    json_decref(content);
    free(sealed.bytes);
    return end(&work, outcome, problems);
}

wu_store_outcome wu_store_delete(const wu_store *store, const char *name, wu_problems *problems) {
    errand work = begin(store, name);
    return end(&work, change(&work, NULL), problems);
}

typedef struct {
    const char *name;
    struct timespec written;
} dated;

static int compare_dates(const void *first, const void *second) {
    struct timespec a = ((const dated *)first)->written, b = ((const dated *)second)->written;
    return wu_sign(a.tv_sec != b.tv_sec ? a.tv_sec - b.tv_sec : a.tv_nsec - b.tv_nsec);
}

wu_paths wu_store_list(const wu_store *store, const char *suffix, wu_arena *arena) {
    wu_paths names = wu_list_folder(arena, store->folder);
    dated *found = WU_NEW(arena, dated, names.count + 1);
    int count = 0;
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        struct stat facts;
        if (stat(wu_path_join(arena, store->folder, name), &facts) != 0) continue;
        if (wu_ends_with(name, PREVIOUS)) {
            name = wu_arena_text(arena, name, strlen(name) - strlen(PREVIOUS));
            if (wu_file_stamp(wu_path_join(arena, store->folder, name))) continue;
        }
        if (wu_ends_with(name, suffix)) found[count++] = (dated){name, facts.st_mtim};
    }
    wu_sort(found, count, sizeof *found, compare_dates, NULL);
    for (int i = 0; i < count; i++) names.items[i] = found[i].name;
    return (wu_paths){names.items, count};
}
