// The file from which tests learn what is on the screen: a line of numbers, then facts and places.
#include "editor/toolkit/inside.h"

#include <math.h>
#include <stdlib.h>

static struct {
    wu_buffer facts, on_top, places, scope;
    WU_ARRAY(size_t) scope_lengths;
} report;

bool gui_is_watched(void) {
    return gui_now.is_watched;
}

void gui_begin_report(void) {
    report.facts.length = report.on_top.length = report.places.length = report.scope.length = 0;
    report.scope_lengths.count = 0;
}

static void add_field(wu_buffer *buffer, const char *text, size_t length) {
    size_t start = buffer->length;
    wu_buffer_add(buffer, text, length);
    for (size_t i = start; i < buffer->length; i++)
        if (buffer->bytes[i] == '\n' || buffer->bytes[i] == '\t') buffer->bytes[i] = ' ';
}

// What a label shows, or else its id.
static void add_name(wu_buffer *buffer, const char *label) {
    label += strncmp(label, "##", 2) ? 0 : strspn(label, "#");
    const char *end = strstr(label, "##");
    add_field(buffer, label, end ? (size_t)(end - label) : strlen(label));
}

void gui_enter_scope(const char *name) {
    if (!gui_now.is_watched) return;
    *WU_PUSH(&report.scope_lengths) = report.scope.length;
    add_name(&report.scope, name);
    wu_buffer_add(&report.scope, "/", 1);
}

void gui_leave_scope(void) {
    if (report.scope_lengths.count)
        report.scope.length = report.scope_lengths.items[--report.scope_lengths.count];
}

static long in_pixels(float points) {
    return lroundf(points * gui_now.scale);
}

void gui_report_place(gui_box box, const char *label, bool is_on_top) {
    wu_buffer *to = is_on_top ? &report.on_top : &report.places;
    const char *id = strstr(label, "##");
    for (int names = id && id != label ? 2 : 1; names--; label = id) {
        wu_buffer_format(to, "place\t%ld\t%ld\t%ld\t%ld\t/", in_pixels(box.x), in_pixels(box.y),
                         in_pixels(box.width), in_pixels(box.height));
        if (report.scope.length) wu_buffer_add(to, report.scope.bytes, report.scope.length);
        add_name(to, label);
        wu_buffer_add(to, "\n", 1);
        if (!id) break;
    }
}

void gui_publish(const char *fact, const char *format, ...) {
    if (!gui_now.is_watched) return;
    char value[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    wu_buffer_format(&report.facts, "fact\t%s\t", fact);
    add_field(&report.facts, value, strlen(value));
    wu_buffer_add(&report.facts, "\n", 1);
}

// It need not survive a crash, so it is renamed into place with no wait for the disk.
void gui_write_report(const char *path, int64_t frame, int64_t events, int64_t marks) {
    wu_buffer beside = {0};
    wu_buffer_format(&beside, "%s.new", path);
    FILE *file = fopen(beside.bytes, "wb");
    if (file) {
        fprintf(file, "frame %lld events %lld marks %lld\n", (long long)frame, (long long)events,
                (long long)marks);
        const wu_buffer *parts[] = {&report.facts, &report.on_top, &report.places};
        for (int i = 0; i < WU_COUNT(parts); i++)
            if (parts[i]->length) fwrite(parts[i]->bytes, 1, parts[i]->length, file);
        if (fclose(file) == 0) rename(beside.bytes, path);
    }
    free(beside.bytes);
}

void gui_free_report(void) {
    free(report.facts.bytes);
    free(report.on_top.bytes);
    free(report.places.bytes);
    free(report.scope.bytes);
    free(report.scope_lengths.items);
    memset(&report, 0, sizeof report);
}
