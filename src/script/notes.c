// What scripts tell the host: printed lines, errors and breakpoints. They lie in the world, so a
// tick that is undone takes its notes with it.
#include "script/inside.h"

#include <stdlib.h>

enum { LONGEST_TEXT = 16 << 10 };

static wu_note *note_at(wu_scripting *script, int number) {
    return &script->notes[(script->first_note + number) % WU_MOST_NOTES];
}

// Makes room at the cost of the oldest line. False if there are only errors and breakpoints.
static bool drop_a_line(wu_scripting *script) {
    int line = 0;
    while (line < script->note_count && note_at(script, line)->sort != WU_NOTE_LINE) line++;
    script->dropped_notes++;
    if (line == script->note_count) return false;
    wu_world_resize(script->world, (void *)note_at(script, line)->text, 0);
    for (; line > 0; line--) *note_at(script, line) = *note_at(script, line - 1);
    script->first_note = (script->first_note + 1) % WU_MOST_NOTES;
    script->note_count--;
    return true;
}

static size_t kept_length(const char *text) {
    size_t length = text ? strnlen(text, LONGEST_TEXT) : 0;
    while (length && (text[length] & 0xC0) == 0x80) length--;
    return length;
}

void wu_leave_note(wu_scripting *script, wu_note note) {
    size_t length = kept_length(note.text), details_length = kept_length(note.details);
    wu_charge(script->world, WU_STEPS_FOR_TEXT + (int64_t)(length + details_length) / 2);
    if (script->note_count == WU_MOST_NOTES && !drop_a_line(script)) return;
    char *texts = wu_world_resize(script->world, NULL, length + details_length + 2);
    if (!texts) return;
    note.tick = wu_tick(script->world);
    note.text = memcpy(texts, note.text ? note.text : "", length);
    if (note.details) note.details = memcpy(texts + length + 1, note.details, details_length);
    *note_at(script, script->note_count++) = note;
}

bool wu_script_take_note(wu_world *world, wu_note *note) {
    wu_scripting *script = *wu_world_script(world);
    if (!script || !script->note_count) return false;
    if (script->dropped_notes) {
        script->dropped_notes = 0;
        *note = (wu_note){WU_NOTE_LINE, note_at(script, 0)->tick,
                          .text = "(the log was full, and some lines were dropped)"};
        return true;
    }
    wu_world_resize(world, (void *)script->taken_note.text, 0);
    *note = script->taken_note = *note_at(script, 0);
    script->first_note = (script->first_note + 1) % WU_MOST_NOTES;
    script->note_count--;
    return true;
}

bool wu_script_report_note(wu_world *world, const wu_note *note, wu_problems *problems,
                           wu_buffer *lines) {
    if (note->sort != WU_NOTE_ERROR) {
        if (lines && note->place.path)
            wu_buffer_format(lines, "%s:%d: ", note->place.path, note->place.line);
        if (lines) wu_buffer_format(lines, "%s\n", note->text);
        if (lines && note->details) wu_buffer_format(lines, "%s\n", note->details);
        return true;
    }
    wu_arena scratch = {0};
    const char *message =
        wu_arena_format(&scratch, "in tick %lld, %s", (long long)note->tick, note->text);
    wu_error_with_details(problems, note->place, "script-error", message, note->details);
    wu_arena_free(&scratch);
    return false;
}

bool wu_script_report(wu_world *world, wu_problems *problems, wu_buffer *lines) {
    bool well = true;
    for (wu_note note; wu_script_take_note(world, &note);)
        well &= wu_script_report_note(world, &note, problems, lines);
    return well;
}

int64_t wu_script_errors(const wu_world *world) {
    const wu_scripting *script = *wu_world_script(world);
    return script ? script->errors : 0;
}

// Replaces each value that has a __tostring by its text. That may raise an error, so it comes
// before any memory is taken.
static void apply_tostring(lua_State *lua) {
    for (int i = 1, count = lua_gettop(lua); i <= count; i++)
        if (lua_istable(lua, i) && luaL_callmeta(lua, i, "__tostring")) lua_replace(lua, i);
}

static int print(lua_State *lua) {
    apply_tostring(lua);
    wu_buffer line = {0};
    for (int i = 1; i <= lua_gettop(lua) && line.length < LONGEST_TEXT; i++) {
        if (i > 1) wu_buffer_format(&line, " ");
        if (lua_type(lua, i) != LUA_TSTRING) wu_describe_value(lua, i, &line);
        else wu_buffer_format(&line, "%.*s", LONGEST_TEXT, lua_tostring(lua, i));
    }
    wu_leave_note(wu_script_of(lua), (wu_note){WU_NOTE_LINE, .text = line.bytes});
    free(line.bytes);
    return 0;
}

static int breakpoint(lua_State *lua) {
    wu_scripting *script = wu_script_of(lua);
    wu_buffer text = {0}, stack = {0};
    wu_buffer_format(&text, "breakpoint in ");
    wu_describe_entity(script->world, script->owner, &text);
    wu_describe_stack(lua, &stack);
    wu_leave_note(script,
                  (wu_note){WU_NOTE_BREAKPOINT, 0, wu_running_place(lua), text.bytes, stack.bytes});
    free(text.bytes);
    free(stack.bytes);
    return 0;
}

void wu_open_notes(lua_State *lua) {
    static const luaL_Reg functions[] = {{"print", print}, {"breakpoint", breakpoint}, {0}};
    lua_pushglobaltable(lua);
    wu_set_functions(lua, functions);
    lua_pop(lua, 1);
}
