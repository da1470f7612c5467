#include "world/requests.h"

#include "data/kind.h"
#include "world/inside.h"

#include <stdarg.h>

void wu_ask_for(wu_world *world, const char *kind, const void *data, size_t size) {
    int count = world->requests.count;
    if (count - world->requests_handed_over >= WU_MOST_REQUESTS ||
        !WU_WORLD_RESERVE(world, &world->requests, count + 1))
        return;
    wu_request *request = &world->requests.items[world->requests.count++];
    *request = (wu_request){kind};
    if (size) memcpy(request->data, data, (size_t)wu_min((int64_t)size, WU_REQUEST_SIZE));
}

const wu_request *wu_requests(const wu_world *world, int *count) {
    *count = world->requests.count;
    return world->requests.items;
}

void wu_hand_over_requests(wu_world *world) {
    world->requests_handed_over = world->requests.count;
}

const char wu_warning_request[] = "warning";

void wu_warn_in_play(wu_world *world, const char *id, const char *format, ...) {
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    wu_warning warning = {id, wu_intern(world->registry, text)};
    wu_ask_for(world, wu_warning_request, &warning, sizeof warning);
}

void wu_drop_handed_requests(wu_world *world) {
    int handed = world->requests_handed_over;
    world->requests.count -= handed;
    if (world->requests.count)
        memmove(world->requests.items, world->requests.items + handed,
                (size_t)world->requests.count * sizeof(wu_request));
    world->requests_handed_over = 0;
}

void wu_add_answer(wu_registry *registry, const wu_answer *answer) {
    wu_register(registry, "answer", answer->type.name, answer);
}

bool wu_hear_answer(wu_world *world, const char *line, wu_problems *problems) {
    wu_registry *registry = world->registry;
    wu_reader reader = {registry, &registry->arena, problems, registry->catalogue};
    wu_arena scratch = {0};
    size_t length = strcspn(line, " \t\n"), rest = strcspn(line + length, "\n");
    const char *fields = wu_arena_text(&scratch, line + length, rest);
    const wu_type *type =
        wu_expect_type(&reader, (wu_place){0}, "answer", wu_arena_text(&scratch, line, length));
    wu_document document = {0};
    bool heard = type && wu_document_parse(&document, NULL,
                                           fields[strspn(fields, " \t")] ? fields : "{}", problems);
    if (heard) {
        wu_node root = wu_root(&document);
        void *data = wu_arena_copy(&scratch, wu_initial(registry, type), type->size);
        heard = wu_read(&reader, &root, type, data);
        if (heard) ((const wu_answer *)type)->hear(world, data);
    }
    wu_document_free(&document);
    wu_arena_free(&scratch);
    return heard;
}
