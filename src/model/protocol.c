/* Replies. */
#include "model/protocol.h"

#include <math.h>

void be_reply_set(be_reply *reply, be_case_status status, const char *text) {
    reply->outcome = (be_outcome){.status = status, .occupancy = NAN};
#define COLUMN(...)
#define MEASURED(name, ...) reply->outcome.name = NAN;
#include "model/case_columns.def"
    snprintf(reply->text, sizeof reply->text, "%s", text);
}

size_t be_reply_bytes(const be_reply *reply) {
    return offsetof(be_reply, samples) + reply->outcome.sample_count * sizeof(be_sample);
}
