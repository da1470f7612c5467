// What happened in a run, by tick.
#include "logic/prefab.h"
#include "script/script.h"
#include "tools/playtest/playtest.h"

#include <stdlib.h>

// A crowd raises more events than anyone could read. Errors are always kept.
enum { MOST_EVENTS_IN_A_TICK = 16, MOST_EVENTS = 200000, MOST_LINES = 400000 };

static const char *kept(wu_arena *arena, const char *text) {
    return text ? wu_arena_format(arena, "%s", text) : NULL;
}

void wu_add_mark(wu_chronicle *chronicle, wu_mark mark) {
    if (mark.sort == WU_MARK_PRINT && !mark.details && chronicle->marks.count >= MOST_LINES) return;
    mark.text = kept(&chronicle->arena, mark.text);
    mark.details = kept(&chronicle->arena, mark.details);
    mark.place.path = kept(&chronicle->arena, mark.place.path);
    *WU_PUSH(&chronicle->marks) = mark;
}

const char *wu_entity_label(const wu_world *world, wu_entity entity, wu_arena *arena) {
    if (wu_same(entity, wu_game_entity(world))) return "game";
    if (wu_same(entity, wu_scene_entity(world))) return "scene";
    const wu_identity *identity = wu_get(world, entity, &wu_identity_component);
    if (identity && (identity->name || identity->id))
        return identity->name ? identity->name : identity->id;
    const wu_name *origin = wu_get(world, entity, &wu_origin_component);
    const char *file = origin && *origin ? wu_path_name(*origin) : NULL;
    return file ? wu_arena_text(arena, file, strcspn(file, "."))
                : wu_arena_format(arena, "entity %u", entity.generation);
}

static void mark_event(wu_chronicle *chronicle, const wu_world *world, const wu_event *event) {
    wu_arena scratch = {0};
    wu_buffer text = {0};
    wu_buffer_format(&text, "%s: %s", wu_entity_label(world, event->entity, &scratch), event->name);
    if (event->detail) wu_buffer_format(&text, " %s", event->detail);
    if (event->other.generation)
        wu_buffer_format(&text, " (%s)", wu_entity_label(world, event->other, &scratch));
    wu_add_mark(chronicle,
                (wu_mark){wu_tick(world), WU_MARK_EVENT, text.bytes,
                          .entity = event->entity.generation, .other = event->other.generation});
    free(text.bytes);
    wu_arena_free(&scratch);
}

// These come all the time, and would hide the rest.
static bool is_routine(const wu_event *event) {
    return event->name == wu_changed_event || wu_equal(event->name, "step") ||
           wu_equal(event->name, "bumped");
}

void wu_mark_tick(wu_chronicle *chronicle, const wu_world *world) {
    int count = 0, marked = 0;
    const wu_event *events = wu_tick(world) ? wu_events(world, &count) : NULL;
    if (events) count -= wu_count_late_events(world); // the next tick has those
    for (int i = 0; i < count && marked < MOST_EVENTS_IN_A_TICK; i++) {
        if (is_routine(&events[i]) || chronicle->marks.count >= MOST_EVENTS) continue;
        mark_event(chronicle, world, &events[i]);
        marked++;
    }
    const char *scene = wu_scene_asset(world)->path;
    if (wu_equal(scene, chronicle->scene)) return;
    chronicle->scene = kept(&chronicle->arena, scene);
    wu_add_mark(chronicle, (wu_mark){wu_tick(world), WU_MARK_SCENE, scene, .place = {scene}});
}

// A failure that knows its place has it in its text, as in "in tick 3: enemy.lua:12: ...".
static wu_place place_of(const wu_problem *problem, wu_arena *arena) {
    const char *start =
        wu_equal(problem->id, "game-failed") ? strstr(problem->message, ": ") : NULL;
    const char *colon = start ? strchr(start + 2, ':') : NULL;
    int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
    if (line <= 0) return problem->place;
    return (wu_place){wu_arena_text(arena, start + 2, (size_t)(colon - start - 2)), line, 1};
}

static void note_halt(const wu_chronicle *chronicle, wu_mark *halt) {
    if (!halt->text) *halt = chronicle->marks.items[chronicle->marks.count - 1];
}

wu_mark wu_mark_messages(wu_chronicle *chronicle, wu_world *world, wu_problems *problems) {
    wu_mark halt = {0};
    for (wu_note note; wu_script_take_note(world, &note);) {
        wu_mark_sort sort = note.sort == WU_NOTE_ERROR ? WU_MARK_ERROR : WU_MARK_PRINT;
        wu_add_mark(chronicle,
                    (wu_mark){wu_tick(world), sort, note.text, note.details, note.place});
        if (note.sort != WU_NOTE_LINE) note_halt(chronicle, &halt);
    }
    for (const wu_problem *at = problems->items; at && at < problems->items + problems->count;
         at++) {
        wu_add_mark(chronicle,
                    (wu_mark){wu_tick(world), at->warning ? WU_MARK_WARNING : WU_MARK_ERROR,
                              at->message, at->details, place_of(at, &chronicle->arena)});
        if (!at->warning) note_halt(chronicle, &halt);
    }
    wu_problems_free(problems);
    return halt;
}

int wu_first_mark_from(const wu_chronicle *chronicle, int64_t tick) {
    int low = 0, high = chronicle->marks.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (chronicle->marks.items[middle].tick < tick) low = middle + 1;
        else high = middle;
    }
    return low;
}

void wu_cut_chronicle(wu_chronicle *chronicle, const wu_world *world) {
    int count = wu_first_mark_from(chronicle, wu_tick(world) + 1);
    if (count < chronicle->marks.count)
        chronicle->scene = kept(&chronicle->arena, wu_scene_asset(world)->path);
    chronicle->marks.count = count;
}

void wu_free_chronicle(wu_chronicle *chronicle) {
    free(chronicle->marks.items);
    wu_arena_free(&chronicle->arena);
    *chronicle = (wu_chronicle){0};
}
