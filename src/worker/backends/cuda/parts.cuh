// The parts of the CUDA back end.
#pragma once

#include "../../../../kernels/launch.cuh"
#include "worker/backends/gpu/gpu.h"

extern const be_launcher be_kernel_launcher;
be_status be_gpu_ceilings(FILE *facts);
be_status be_empty_launch();
