// The parts of the CUDA back end.
#pragma once

#include "worker/gpu/gpu.h"

be_status be_load_kernel(const be_user_code *code, be_variant *variant, be_outcome *outcome);
be_status be_gpu_ceilings(FILE *facts);
be_status be_empty_launch(const be_call *call);
