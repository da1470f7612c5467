// What each reference becomes when files move, and the record of their former names.
#include "tools/references/move.h"

#include "tools/commands/following.h"
#include "tools/references/conventions.h"
#include "tools/references/questions.h"
#include "tools/references/usage.h"
#include "tools/renames/record.h"

#include <stdlib.h>

typedef struct {
    wu_move *move;
    wu_references *game;
    wu_problems *problems;
    WU_ARRAY(wu_respelling) respellings;
} mending;

const char *wu_key_after(const wu_move *move, wu_arena *arena, const char *key) {
    if (move->is_whole_folder) { // also for what is named and is not there yet
        size_t length = strlen(move->from);
        return wu_starts_with(key, move->from) && key[length] == '/'
                   ? wu_arena_format(arena, "%s%s", move->to, key + length)
                   : key;
    }
    for (int i = 0; i < move->files.count; i++)
        if (wu_equal(move->files.items[i].from, key)) return move->files.items[i].to;
    return key;
}

static wu_move_note note_on(mending *work, const wu_reference *reference, const char *text) {
    return (wu_move_note){
        wu_file_of(work->game->project.catalogue, &work->game->arena, reference->place.path),
        reference->place, reference->written, text};
}

static wu_place place_of(mending *work, const wu_reference *reference) {
    return (wu_place){note_on(work, reference, NULL).file, reference->place.line,
                      reference->place.column};
}

static void doubt(mending *work, const wu_reference *reference, const char *text) {
    *WU_PUSH(&work->move->doubts) = note_on(work, reference, text);
}

// A pack cannot follow one game's own file, for all its other games would then lack it.
static bool change(mending *work, const wu_reference *reference, const char *text) {
    const wu_catalogue *catalogue = work->game->project.catalogue;
    const char *folder = wu_catalogue_folder(catalogue);
    if (wu_equal(work->move->root, folder) &&
        !wu_equal(wu_root_holding(catalogue, reference->place.path), folder))
        return wu_error(work->problems, place_of(work, reference), "loses-meaning",
                        "this pack asks each of its games for %s; change that here first",
                        reference->name);
    *WU_PUSH(&work->move->changes) = note_on(work, reference, text);
    *WU_PUSH(&work->respellings) = (wu_respelling){reference, text};
    return true;
}

static bool mend_beginning(mending *work, const wu_reference *reference) {
    const wu_move *move = work->move;
    wu_arena *arena = &work->game->arena;
    const char *beginning = wu_key_after(move, arena, reference->name);
    if (reference->sure && beginning != reference->name) {
        const char *text = wu_spell_reference(work->game, reference, beginning, NULL);
        if (text) return change(work, reference, text);
    }
    for (int i = 0; i < move->files.count; i++) {
        bool stays_in_folder =
            reference->form == WU_AS_NAME && wu_may_lead_to(reference, move->files.items[i].to);
        if (stays_in_folder || !wu_may_lead_to(reference, move->files.items[i].from)) continue;
        doubt(work, reference,
              wu_arena_format(arena,
                              reference->form == WU_AS_NAME ? "this stands for %s, among them %s"
                                                            : "Lua builds %s here, which may be %s",
                              wu_target_in_words(arena, reference), move->files.items[i].from));
        break;
    }
    return true;
}

// One with no span is a companion, or one of all of a kind, or lies where it cannot be rewritten.
static bool mend_unwritten(mending *work, const wu_reference *reference, const char *key,
                           const char *from) {
    wu_paths before = wu_companions_of(work->game, reference->place.path),
             after = wu_companions_of(work->game, from);
    for (int i = 0; i < before.count; i++)
        if (wu_equal(before.items[i], reference->name))
            return wu_equal(after.items[i], key) ||
                   wu_error(work->problems, place_of(work, reference), "loses-meaning",
                            "%s goes with this file; move this one, which takes it along",
                            reference->name);
    if (key != reference->name && !wu_equal(reference->written, reference->family))
        doubt(work, reference,
              wu_arena_format(&work->game->arena,
                              "this needs %s, in a way that cannot be rewritten", reference->name));
    return true;
}

static void doubt_link(mending *work, const wu_reference *reference, const char *key,
                       const char *from) {
    const char *before = wu_spell_reference(work->game, reference, reference->name,
                                            reference->place.path),
               *after = wu_spell_reference(work->game, reference, key, from);
    if (!wu_equal(before, after))
        doubt(
            work, reference,
            wu_arena_format(
                &work->game->arena,
                "this uses %s, and cannot be rewritten; point it to %s in the modeller before you convert it again",
                before, after));
}

// A map's class finds the first prefab of its name, which a moved one may now be.
static bool keeps_class(mending *work, const wu_reference *reference) {
    const char *name = wu_path_name(reference->name),
               *usual = wu_arena_format(&work->game->arena, "prefabs/%s", name);
    for (int i = 0; i < work->move->files.count && !wu_equal(reference->name, usual); i++) {
        const char *key = work->move->files.items[i].to;
        if (wu_equal(wu_path_name(key), name) &&
            (wu_equal(key, usual) || strcmp(key, reference->name) < 0))
            return wu_error(work->problems, place_of(work, reference), "in-the-way",
                            "this class would find %s in place of %s; choose another name", key,
                            reference->name);
    }
    return true;
}

static bool mend(mending *work, const wu_reference *reference) {
    if (reference->sort == WU_TO_FOLDER) return mend_beginning(work, reference);
    if (reference->sort != WU_TO_FILE || reference->form == WU_AS_REMARK) return true;
    wu_arena *arena = &work->game->arena;
    const char *key = wu_key_after(work->move, arena, reference->name),
               *from = wu_key_after(work->move, arena, reference->place.path);
    // A command's step may name a folder.
    if (work->move->is_whole_folder && wu_equal(reference->name, work->move->from))
        key = work->move->to;
    if (reference->form == WU_AS_NOTHING) return mend_unwritten(work, reference, key, from);
    if (reference->form == WU_AS_LINK) doubt_link(work, reference, key, from);
    if (reference->form == WU_AS_LINK || reference->form == WU_AS_ORIGIN) return true;
    bool is_relative = reference->form == WU_AS_RELATIVE_PATH || reference->form == WU_AS_URI;
    if (key == reference->name && !(is_relative && from != reference->place.path))
        return reference->form != WU_AS_STEM || keeps_class(work, reference);
    if (is_relative &&
        wu_equal(wu_path_join(arena, wu_path_folder(arena, from), reference->written), key))
        return true;
    const char *text = wu_spell_reference(work->game, reference, key, from);
    if (wu_equal(text, reference->written)) return true;
    if (reference->sure && text) return change(work, reference, text);
    if (reference->sure)
        return wu_error(work->problems, place_of(work, reference), "loses-meaning",
                        "\"%s\" is written in a way that cannot name %s; choose another name",
                        reference->written, key);
    doubt(work, reference,
          wu_arena_format(arena, "\"%s\" may mean the file; if so, write \"%s\"",
                          reference->written, text ? text : key));
    return true;
}

// They break nothing, so they come last, and once for each file.
static void list_remarks(mending *work) {
    wu_references *game = work->game;
    const wu_reference *first = NULL;
    for (int i = 0, count = 0; i < game->count; i++) {
        const wu_reference *remark = &game->items[i];
        if (remark->form != WU_AS_REMARK ||
            wu_key_after(work->move, &game->arena, remark->name) == remark->name)
            continue;
        if (first && first->place.path == remark->place.path) work->move->doubts.count--;
        else first = remark, count = 0;
        const char *more =
            count ? wu_arena_format(&game->arena, ", and %d more after it", count) : "";
        doubt(work, first,
              wu_arena_format(&game->arena, "a remark still says %s%s", first->written, more));
        count++;
    }
}

// A symbolic link usually counts from its own folder.
static void list_links(wu_move *move, wu_references *game) {
    wu_arena *arena = &game->arena;
    const char *root = wu_real_path(arena, move->root);
    for (int i = 0; i < game->files.count; i++) {
        const char *key = game->files.items[i], *link = wu_path_join(arena, root, key);
        const char *target = wu_real_path(arena, link), *folder = wu_path_folder(arena, link);
        if (!wu_is_file(link) ||
            wu_equal(target, wu_path_join(arena, wu_real_path(arena, folder), wu_path_name(key))))
            continue;
        const char *within = wu_path_within(root, target);
        const char *way = wu_path_between(
            arena, wu_path_folder(arena, wu_path_join(arena, root, wu_key_after(move, arena, key))),
            within ? wu_path_join(arena, root, wu_key_after(move, arena, within)) : target);
        if (!wu_equal(way, wu_path_between(arena, folder, target)))
            *WU_PUSH(&move->doubts) = (wu_move_note){
                wu_path_join(arena, move->root, key),
                {key},
                "",
                wu_arena_format(arena, "this is a link, which must lead to %s afterwards", way)};
    }
}

static bool mend_game(wu_move *move, wu_references *games, int number, wu_problems *problems) {
    mending work = {move, &games[number], problems};
    wu_references *game = work.game;
    bool is_well = true, is_mended = false;
    for (int i = 0; i < game->count && is_well; i++) {
        const char *key = game->items[i].place.path;
        if (!i || key != game->items[i - 1].place.path) {
            is_mended = false;
            for (int earlier = 0; earlier < number; earlier++)
                is_mended |= wu_games_share(&games[earlier], game, key) &&
                             wu_game_mounts(&games[earlier], move->root);
        }
        is_well = is_mended || mend(&work, &game->items[i]);
    }
    list_remarks(&work);
    wu_respelt_files files = {0};
    is_well = is_well &&
              wu_respell(game, work.respellings.items, work.respellings.count, &files, problems);
    for (int i = 0; is_well && i < files.count; i++)
        wu_plan_write(&move->transaction,
                      wu_file_of(game->project.catalogue, &game->arena, files.items[i].key),
                      files.items[i].bytes);
    free(work.respellings.items);
    return is_well;
}

static wu_bytes with_its_line_ends(wu_arena *arena, const char *file, const char *text) {
    wu_problems unheard = {0};
    wu_bytes raw;
    bool has_returns = wu_read_file(arena, file, &raw, &unheard) && strstr(raw.bytes, "\r\n");
    wu_problems_free(&unheard);
    char *bytes = WU_NEW(arena, char, 2 * strlen(text) + 1), *end = bytes;
    for (; *text; *end++ = *text++)
        if (has_returns && *text == '\n') *end++ = '\r';
    return (wu_bytes){bytes, (size_t)(end - bytes)};
}

// No save or replay can name a file that is no asset.
static bool record(wu_move *move, wu_references *game, wu_problems *problems) {
    wu_arena *arena = &game->arena;
    const char *file = wu_path_join(arena, move->root, WU_RENAMES_FILE);
    wu_bytes before = {0};
    if (wu_is_file(file) && !wu_read_text(arena, file, &before, problems)) return false;
    const char *text = before.bytes;
    for (int i = 0; i < (move->is_whole_folder ? 1 : move->files.count); i++) {
        wu_new_name rename = {WU_RENAMED_ASSET, move->files.items[i].from, move->files.items[i].to};
        if (move->is_whole_folder) rename = (wu_new_name){WU_RENAMED_FOLDER, move->from, move->to};
        else if (!wu_kind_of(game->project.catalogue, rename.from) &&
                 !wu_ends_with(rename.from, ".glsl"))
            continue;
        text = wu_text_with_rename(arena, file, text, rename, problems);
        if (!text) return false;
    }
    if (text != before.bytes)
        wu_plan_write(&move->transaction, file, with_its_line_ends(arena, file, text));
    return true;
}

bool wu_prepare_move(wu_move *move, wu_references *games, int count, const char *from,
                     const char *to, wu_problems *problems) {
    if (!wu_choose_moved_files(move, games, count, from, to, problems)) return false;
    list_links(move, games);
    for (int i = 0; i < count; i++)
        if (wu_game_mounts(&games[i], move->root) && !mend_game(move, games, i, problems))
            return false;
    for (int i = 0; i < (move->is_folder ? 1 : move->files.count); i++) {
        wu_moved_file moved =
            move->is_folder ? (wu_moved_file){move->from, move->to} : move->files.items[i];
        wu_plan_move(&move->transaction, wu_path_join(&games->arena, move->root, moved.from),
                     wu_path_join(&games->arena, move->root, moved.to));
    }
    for (int i = 0; i < count; i++)
        wu_plan_ledgers(&move->transaction, wu_roots(games[i].project.catalogue));
    return record(move, games, problems);
}

bool wu_carry_out_move(const wu_move *move, wu_references *games, int count,
                       const wu_file_calls *calls, wu_problems *problems) {
    wu_paths folders = {WU_NEW(&games->arena, const char *, count), count};
    for (int i = 0; i < count; i++)
        folders.items[i] = wu_catalogue_folder(games[i].project.catalogue);
    return wu_commit(&move->transaction, folders, calls, problems);
}

void wu_free_move(wu_move *move) {
    free(move->files.items);
    free(move->changes.items);
    free(move->doubts.items);
    wu_free_transaction(&move->transaction);
    *move = (wu_move){0};
}
