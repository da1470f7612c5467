// Spells widgets, and looks at where they are and what they say.
#ifndef WU_TESTS_UI_H
#define WU_TESTS_UI_H

#include "support/logic.h"
#include "support/script.h"

#include "blocks/ui/pen.h"
#include "blocks/ui/screen.h"

#define PART(name, components) "{'name': '" name "', 'components': {" components "}}"
#define BUTTON(name) PART(name, "'button': {'text': '" name "', 'run': [" COUNT(name) "]}")
#define BOX(name, width, height)                                                                   \
    PART(name, "'widget': {'width': " #width ", 'height': " #height "}")

// A scene that opens a screen with these components.
static inline void open_menu(const char *components) {
    put_json("menu.prefab.json", "{'name': 'menu', 'components': {%s}}", components);
    open_scene("{'build': [{'do': 'open_screen', 'screen': 'menu.prefab.json'}]}");
}

static inline wu_rect box_of(const char *name) {
    wu_frame frame = wu_world_aim(world, WU_ONE, &(wu_draw_list){0});
    wu_widget_tree tree = wu_arrange(world, &frame);
    int index = wu_index_in(&tree, named(name));
    wu_rect box = index < 0 ? (wu_rect){0} : wu_outside(&tree.items[index]);
    wu_tree_free(&tree);
    return box;
}

static inline const char *spelt_box(const char *name) {
    wu_rect box = box_of(name);
    return wu_arena_format(&test_arena, "%d %d %d %d", box.x, box.y, box.width, box.height);
}

// With ";" after each text.
static inline const char *shown(void) {
    wu_buffer words = {0};
    wu_read_widgets(world, WU_NOBODY, &words);
    for (char *at = words.bytes; (at = strchr(at, '\n'));) *at = ';';
    return wu_arena_adopt(&test_arena, words.bytes, words.length + 1);
}

static inline const char *focus(void) {
    wu_name key = wu_widget_key(world, wu_focus(world));
    return key ? key : "";
}

#define assert_box(name, expected) assert_string_equal(spelt_box(name), expected)
#define assert_shown(expected) assert_string_equal(shown(), expected)
#define assert_focus(expected) assert_string_equal(focus(), expected)

#endif
