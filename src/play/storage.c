#include "play/storage.h"

#include "blocks/saves/chunks.h"
#include "play/carried_chunks.h"
#include "play/play.h"
#include "store/chunks/world_folder.h"
#include "world/requests.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    char name[WU_STORED_NAME_SIZE];
    char *text; // NULL to delete
    wu_piece chunks;
    wu_store_outcome outcome;
} chore;

typedef WU_ARRAY(chore) chores;

struct wu_storage {
    wu_storage_desc desc;
    const char *chosen_folder;
    wu_problems *problems; // of the run, while it opens
    bool is_read;
    wu_store store; // with no folder, nothing is written
    json_t *at_start;
    const char *text_at_start;

    wu_shelf shelf;
    wu_world_folder *worlds; // NULL if there is no folder
    wu_carried_chunks carried;
    bool told_of_log, told_of_lack;

    // While there is a thread, it alone touches `doing`, `log` and `met`.
    chores waiting, doing;
    wu_scratch_log log; // the shelf's, as it was when these chores began
    wu_problems met;
    void *thread;
    atomic_bool is_done;
    wu_arena arena;
};

// "Clockwork Picnic" gives "clockwork-picnic". Letters of other scripts stay as they are.
static const char *id_from(wu_arena *arena, const char *title) {
    enum { LONGEST = 100 };
    char *id = wu_arena_alloc(arena, LONGEST + 8);
    size_t length = 0;
    for (; title && *title && (length < LONGEST || (*title & 0xC0) == 0x80); title++) {
        char letter = (char)(*title >= 'A' && *title <= 'Z' ? *title - 'A' + 'a' : *title);
        if (letter & 0x80 || wu_is_slot_name((const char[]){letter, 0}, 1)) id[length++] = letter;
        else if (length && id[length - 1] != '-') id[length++] = '-';
    }
    while (length && id[length - 1] == '-') id[--length] = 0;
    return length ? id : "game";
}

static const char *users_folder(wu_arena *arena, const wu_settings *settings) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    const char *id = settings->saves.id ? settings->saves.id : id_from(arena, settings->title);
    if (data && wu_path_is_absolute(data)) return wu_arena_format(arena, "%s/windup/%s", data, id);
    return home && home[0] ? wu_arena_format(arena, "%s/.local/share/windup/%s", home, id) : NULL;
}

static void read_file(wu_storage *storage, const char *name) {
    json_t *content;
    wu_store_outcome outcome = wu_store_read(&storage->store, name, &content, storage->problems);
    if (outcome == WU_STORE_MISSING) return;
    uint64_t root = wu_piece_named(json_string_value(json_object_get(content, WU_SAVED_CHUNKS)));
    wu_store_outcome of_chunks =
        root ? wu_open_saved_chunks(storage->worlds, name, root, storage->problems) : WU_STORE_WELL;
    if (of_chunks) {
        json_object_clear(content);
        outcome = of_chunks;
    }
    if (!content) content = json_object();
    if (outcome)
        json_object_set_new(content, "problem", json_string(wu_store_outcome_names[outcome]));
    json_object_set_new(storage->at_start, name, content);
}

static void read_folder(wu_storage *storage, const wu_settings *settings) {
    const char *folder = storage->chosen_folder;
    if (!folder && storage->desc.in_users_folder) {
        folder = users_folder(&storage->arena, settings);
        if (!folder)
            wu_warn(storage->problems, (wu_place){.path = WU_SETTINGS_FILE}, "no-home",
                    "there is no home folder, so saves last only for this run; use --save-dir");
    }
    if (!folder) return;
    storage->store = (wu_store){folder[0] ? folder : ".", settings->saves.version,
                                storage->desc.calls ? storage->desc.calls : &wu_system_calls};
    storage->worlds = wu_open_world_folder(storage->store.folder);
    storage->shelf.source = wu_saved_pieces(storage->worlds);
    storage->shelf.log.folder = storage->store.folder;
    storage->at_start = json_object();
    read_file(storage, WU_PREFERENCES_FILE);
    read_file(storage, WU_PROFILE_FILE);
    wu_paths saves = wu_store_list(&storage->store, WU_SAVE_SUFFIX, &storage->arena);
    for (int i = 0; i < saves.count; i++)
        if (wu_is_slot_name(saves.items[i], strlen(saves.items[i]) - strlen(WU_SAVE_SUFFIX)))
            read_file(storage, saves.items[i]);
}

// A game that is opened again, after an edit, starts from the same.
static const char *give_stored(void *context, const wu_game *game) {
    wu_storage *storage = context;
    if (!storage->is_read) read_folder(storage, game->project.settings);
    storage->is_read = true;
    if (storage->text_at_start || !json_object_size(storage->at_start))
        return storage->text_at_start;
    wu_buffer text = {0};
    wu_json_write(&text, storage->at_start, 0);
    return storage->text_at_start = wu_arena_adopt(&storage->arena, text.bytes, text.length + 1);
}

// Only the last of several waiting changes to one file is made.
static void add_chore(wu_storage *storage, const char *name, const char *text, wu_piece chunks) {
    chores *waiting = &storage->waiting;
    int kept = 0;
    for (int i = 0; i < waiting->count; i++) {
        if (wu_equal(waiting->items[i].name, name)) free(waiting->items[i].text);
        else waiting->items[kept++] = waiting->items[i];
    }
    waiting->count = kept;
    chore added = {.text = text ? memcpy(wu_alloc(strlen(text) + 1), text, strlen(text) + 1) : NULL,
                   .chunks = chunks};
    snprintf(added.name, sizeof added.name, "%.*s", WU_STORED_NAME_SIZE - 1, name);
    *WU_PUSH(waiting) = added;
}

// The order is what makes a save and its chunks one: see world_folder.h.
static wu_store_outcome do_chore(wu_storage *storage, const chore *next) {
    wu_store_outcome outcome = WU_STORE_WELL;
    if (next->chunks.id)
        outcome = wu_write_saved_chunks(storage->worlds, next->name, &storage->log, next->chunks,
                                        &storage->met);
    if (outcome) return outcome;
    outcome = next->text ? wu_store_write(&storage->store, next->name, next->text, &storage->met)
                         : wu_store_delete(&storage->store, next->name, &storage->met);
    if (wu_ends_with(next->name, WU_SAVE_SUFFIX)) wu_thin_saved_chunks(storage->worlds, next->name);
    return outcome;
}

static int do_chores(void *data) {
    wu_storage *storage = data;
    for (int i = 0; i < storage->doing.count; i++)
        storage->doing.items[i].outcome = do_chore(storage, &storage->doing.items[i]);
    free(storage->log.tail.bytes);
    atomic_store(&storage->is_done, true);
    return 0;
}

static void start_chores(wu_storage *storage) {
    if (storage->doing.count || !storage->waiting.count) return;
    chores empty = storage->doing;
    storage->doing = storage->waiting;
    storage->waiting = empty;
    storage->log = wu_view_log(&storage->shelf.log);
    atomic_store(&storage->is_done, false);
    storage->thread =
        storage->desc.threads ? storage->desc.threads->start(do_chores, storage) : NULL;
    if (!storage->thread) do_chores(storage);
}

// It waits for them. The world hears of failures only if it is to go on.
static void finish_chores(wu_play *play, bool goes_on) {
    wu_storage *storage = play->storage;
    if (storage->thread) storage->desc.threads->join(storage->thread);
    storage->thread = NULL;
    for (int i = 0; i < storage->met.count; i++) {
        const wu_problem *problem = &storage->met.items[i];
        wu_warn(play->problems, problem->place, problem->id, "%s", problem->message);
    }
    wu_problems_free(&storage->met);
    for (int i = 0; i < storage->doing.count; i++) {
        const chore *done = &storage->doing.items[i];
        if (done->outcome && goes_on)
            wu_play_answer(play, "save_failed",
                           json_pack("{ssss}", "file", done->name, "problem",
                                     wu_store_outcome_names[done->outcome]));
        free(done->text);
    }
    storage->doing.count = 0;
}

static void take_request(wu_play *play, const wu_request *request) {
    const wu_world *world = play->game->world;
    if (request->kind == wu_store_request && play->storage->store.folder) {
        add_chore(play->storage, request->data, wu_stored_text(world, request->data),
                  wu_stored_chunks(world, request->data));
    } else if (request->kind == wu_quit_request) {
        bool was_replayed = !play->handed_over && wu_tick(world) <= play->replay.length;
        play->has_quit = play->desc.can_quit && !was_replayed;
    }
}

static void watch_chunks(wu_storage *storage, wu_play *play) {
    const wu_scratch_log *log = &storage->shelf.log;
    if (log->cause && !storage->told_of_log) {
        wu_warn(
            play->problems, (wu_place){.path = log->folder ? log->folder : play->game->path},
            "scratch-unwritten",
            "changed chunks cannot be written: %s; they are kept in memory, and all saves are as they were; make room on the disk",
            strerror(log->cause));
        wu_play_answer(play, "disk_full", NULL);
    }
    storage->told_of_log = log->cause;
    if (storage->carried.lacked_one && !storage->told_of_lack)
        wu_warn(play->problems, (wu_place){.path = storage->carried.replay}, "chunks-not-carried",
                "has only the stored chunks that its own run read; others count as unchanged");
    storage->told_of_lack = storage->carried.lacked_one;
}

static void serve(void *context, wu_play *play) {
    wu_storage *storage = context;
    int count;
    const wu_request *requests = wu_requests(play->game->world, &count);
    for (int i = 0; i < count; i++) take_request(play, &requests[i]);
    watch_chunks(storage, play);
    start_chores(storage);
    if (!storage->doing.count || !atomic_load(&storage->is_done)) return;
    finish_chores(play, true);
    start_chores(storage);
}

wu_storage *wu_storage_open(wu_play *play) {
    wu_storage *storage = wu_alloc(sizeof *storage);
    storage->desc = play->desc.storage;
    storage->chosen_folder = play->desc.save_folder;
    storage->problems = play->problems;
    storage->is_read = play->desc.replay != NULL;
    storage->at_start = json_incref(play->replay.header.stored);
    storage->carried = (wu_carried_chunks){play->replay.header.chunks, play->desc.replay};
    if (play->desc.replay) storage->shelf.source = wu_carried_pieces(&storage->carried);
    play->desc.game.stored = give_stored;
    play->desc.game.stored_context = storage;
    play->desc.game.shelf = &storage->shelf;
    wu_play_add_service(play, (wu_service){storage, serve});
    return storage;
}

bool wu_storage_minds_closing(wu_play *play) {
    if (!play->storage->store.folder || play->failed || play->waiting ||
        !wu_save_waits_untold(play->game->world))
        return false;
    wu_play_answer(play, "closing", NULL);
    return true;
}

void wu_storage_flush(wu_play *play) {
    static const char *const names[] = {WU_PREFERENCES_FILE, WU_PROFILE_FILE};
    wu_storage *storage = play->storage;
    if (!storage || !storage->store.folder) return;
    if (play->game && wu_save_waits(play->game->world))
        wu_warn(play->problems, (wu_place){.path = play->game->path}, "save-dropped",
                "the run ended while a save still waited for a cutscene; the slot is as it was");
    for (int i = 0; play->game && i < WU_COUNT(names); i++) {
        json_t *content = wu_unstored_preferences(play->game->world, names[i]);
        wu_buffer text = {0};
        if (content) wu_json_write(&text, content, 0);
        if (content) add_chore(storage, names[i], text.bytes, (wu_piece){0});
        json_decref(content);
        free(text.bytes);
    }
    finish_chores(play, false);
    start_chores(storage);
    finish_chores(play, false);
    storage->store.folder = NULL;
}

void wu_storage_close(wu_storage *storage) {
    if (!storage) return;
    json_decref(storage->at_start);
    free(storage->waiting.items);
    free(storage->doing.items);
    wu_close_world_folder(storage->worlds);
    wu_close_shelf(&storage->shelf);
    wu_arena_free(&storage->arena);
    free(storage);
}

json_t *wu_stored_at_start(const wu_play *play) {
    static const char *const bulk[] = {"scene", "player", "travellers",
                                       "game",  "scenes", WU_SAVED_CHUNKS};
    json_t *files = play->storage ? json_deep_copy(play->storage->at_start) : NULL, *content;
    const char *name;
    json_object_foreach (files, name, content) {
        if (!wu_ends_with(name, WU_SAVE_SUFFIX) || wu_stored_was_loaded(play->game->world, name))
            continue;
        for (int i = 0; i < WU_COUNT(bulk); i++) json_object_del(content, bulk[i]);
    }
    return files;
}

json_t *wu_stored_chunks_read(const wu_play *play) {
    return play->storage ? wu_chunks_to_carry(&play->storage->shelf, play->storage->carried.pieces)
                         : NULL;
}
