// The checksum covers the values and not the spaces, so that changed line ends do no harm.
#include "store/store.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdlib.h>

enum { OPEN_LEVELS = 3 };

static json_t *checksum_of(const json_t *content) {
    wu_buffer text = {0};
    wu_json_write(&text, content, 0);
    json_t *checksum = json_sprintf("%016" PRIx64, wu_hash_bytes(text.bytes, text.length));
    free(text.bytes);
    return checksum;
}

void wu_seal(wu_buffer *text, json_t *content) {
    json_t *sealed = json_pack("{si}", "format", WU_STORE_FORMAT);
    json_object_update_missing(sealed, content);
    json_object_del(sealed, "checksum");
    json_object_set_new(sealed, "checksum", checksum_of(sealed));
    wu_json_write(text, sealed, OPEN_LEVELS);
    wu_buffer_add(text, "\n", 1);
    json_decref(sealed);
}

wu_store_outcome wu_unseal(const char *bytes, size_t size, json_t **content) {
    json_t *root = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, NULL);
    json_int_t format = json_integer_value(json_object_get(root, "format"));
    json_t *given = json_incref(json_object_get(root, "checksum"));
    json_object_del(root, "checksum");
    json_t *wanted = checksum_of(root);
    // Whoever edits a file by hand sets its checksum to null.
    bool whole = format > 0 && (json_is_null(given) || json_equal(given, wanted));
    json_decref(given);
    json_decref(wanted);
    // A newer format may have another sort of checksum.
    wu_store_outcome outcome = format > WU_STORE_FORMAT ? WU_STORE_NEWER
                               : whole                  ? WU_STORE_WELL
                                                        : WU_STORE_DAMAGED;
    json_object_del(root, "format");
    *content = outcome == WU_STORE_WELL ? json_incref(root) : NULL;
    json_decref(root);
    return outcome;
}
