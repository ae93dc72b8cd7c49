// Copies between pageable host memory and the GPU at nearly the speed of pinned memory.
#pragma once

#include "breakeven.h"

// For buffers. Each waits for the card's earlier work, and has ended when it returns.
be_status be_staged_upload(void *to, const void *from, size_t size_bytes);
be_status be_staged_download(void *to, const void *from, size_t size_bytes);
