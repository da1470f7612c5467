#include "tools/renames/record.h"

#include "assets/catalogue.h"
#include "tools/workspace/spans.h"

#include <stdlib.h>

static bool can_be_added_to(wu_document *document, wu_problems *problems) {
    wu_node root = wu_root(document), list = wu_member(&root, "renames");
    wu_node format = wu_member(&root, "format");
    if (json_number_value(format.json) > WU_FORMAT)
        return wu_error(problems, wu_node_place(&format), "newer-format",
                        "this format is newer than this Windup can add to; use a newer Windup");
    if (json_is_object(root.json) && (!list.json || json_is_array(list.json))) return true;
    return wu_error(problems, wu_node_place(list.json ? &list : &root), "wrong-type",
                    "a rename cannot be added here; write {\"format\": 1, \"renames\": []}");
}

static void append(json_t *root, wu_new_name rename) {
    static const char *const keys[] = {
        [WU_RENAMED_ASSET] = "asset", [WU_RENAMED_FOLDER] = "folder", [WU_RENAMED_FLAG] = "flag"};
    json_t *entry = json_object();
    json_object_set_new(entry, keys[rename.sort], json_string_nocheck(rename.from));
    json_object_set_new(entry, "to", json_string_nocheck(rename.to));
    if (!json_object_get(root, "renames")) json_object_set_new(root, "renames", json_array());
    json_array_append_new(json_object_get(root, "renames"), entry);
}

const char *wu_text_with_rename(wu_arena *arena, const char *file, const char *text,
                                wu_new_name rename, wu_problems *problems) {
    wu_document document = {0};
    wu_spans spans = {0};
    wu_buffer out = {0};
    if (!text) document.root = json_pack("{si}", "format", WU_FORMAT);
    if (!text || (wu_document_parse(&document, file, text, problems) &&
                  can_be_added_to(&document, problems))) {
        if (text) wu_find_spans(&spans, text, document.root);
        append(document.root, rename);
        wu_write_as_found(&out, &spans, document.root);
    }
    wu_free_spans(&spans);
    wu_document_free(&document);
    return out.bytes ? wu_arena_adopt(arena, out.bytes, out.length + 1) : NULL;
}
