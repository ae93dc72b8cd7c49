# The library, the front end and one worker for each back end.

objects = $(patsubst %,$(OBJ)/%.o,$(basename $(1)))
sources = $(sort $(wildcard $(foreach d,$(1),$(d)/*.c $(d)/*.cu)))
say = @printf '  %-5s %s\n' $(1) $@ && mkdir -p $(@D)
# Leaves the target's date alone when $@.new says the same, so that nothing is rebuilt for it.
keep_if_same = @cmp -s $@.new $@ && rm $@.new || mv $@.new $@

# Variants are found by their files, and sorted by the back end that each one names.
VARIANTS := $(call sources,baselines/* kernels/*)
variants_of = $(shell grep -lw BE_BACKEND_$(1) $(VARIANTS))
VARIANTS_openmp := $(call variants_of,OPENMP)
VARIANTS_openblas := $(call variants_of,OPENBLAS)
VARIANTS_cuda := $(call variants_of,CUDA)
VARIANTS_offload := $(call variants_of,OFFLOAD)
OPENMP_PARTS := $(call sources,baselines/*/*)
WORKLOADS := $(call sources,src/workloads)

LIBRARY := $(BUILD)/lib/libbreakeven.a
LIBRARY_OBJECTS := $(call objects,$(wildcard src/lib/*.c $(if $(filter 1,$(CUDA)),src/lib/*.cu)))
COMMON := $(call objects,$(call sources,src/model src/support) $(WORKLOADS)) $(OBJ)/catalog.o
FRONT_FOLDERS := $(addprefix src/,sweep compile run check store analysis report report/* cli)
FRONT := $(call objects,$(filter-out src/cli/main.c,$(call sources,$(FRONT_FOLDERS))))
WORKER := $(call objects,$(call sources,src/worker))
CPU_PART := $(call objects,$(call sources,src/worker/cpu))
GPU_PART := $(call objects,$(call sources,src/worker/gpu))
WORKER_FOLDER := $(BUILD)/libexec/breakeven
WORKERS := $(BACKENDS:%=$(WORKER_FOLDER)/worker-%)
HEADERS := $(patsubst %,$(BUILD)/%,$(wildcard include/*.h))

.PHONY: programs FORCE
programs: $(PROGRAM) $(WORKERS) $(LIBRARY) $(HEADERS)
	@rm -f $(filter-out $(WORKERS),$(wildcard $(WORKER_FOLDER)/worker-*))

# ---- Compiling ----

$(OBJ)/%.o: %.c $(GEN)/c-flags
	$(call say,CC)
	@$(CC) $(BASE_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(MATH) $(OWN_FLAGS) $(SYMBOL) -MMD -MP -c $< -o $@

$(OBJ)/%.o: %.cu $(GEN)/cuda-flags
	$(call say,NVCC)
	@$(NVCC) $(BASE_NVCCFLAGS) $(NVCCFLAGS) $(OWN_GENCODE) $(SYMBOL) -MMD -MP -c $< -o $@

$(OBJ)/%.o: $(GEN)/%.c $(GEN)/c-flags
	$(call say,CC)
	@$(CC) $(BASE_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# CFLAGS=-Ofast may speed up the variants. Anywhere else it would remove the tests for NaN.
MATH = -fno-fast-math
$(call objects,$(VARIANTS) $(OPENMP_PARTS)): MATH =
OWN_GENCODE = $(if $(shell grep -l sm_90a $<),$(HOPPER_GENCODE),$(GENCODE))
HOPPER_GENCODE := -gencode=arch=compute_90a,code=sm_90a
$(call objects,$(VARIANTS)): SYMBOL = -DBE_VARIANT_SYMBOL=be_variant_$(notdir $(*D))_$(*F)
$(call objects,$(WORKLOADS)): SYMBOL = -DBE_WORKLOAD_SYMBOL=be_workload_$(*F)
$(LIBRARY_OBJECTS): OWN_FLAGS = -fPIC
$(call objects,$(VARIANTS_openmp) $(OPENMP_PARTS) $(call sources,src/worker/openmp)): \
    OWN_FLAGS = $(VARIANT_CFLAGS) $(OPENMP_FLAGS)
$(call objects,$(VARIANTS_offload) $(call sources,src/worker/offload)): \
    OWN_FLAGS = $(OFFLOAD_FLAGS) -ffp-contract=fast -fno-sanitize=all -g0

-include $(shell find $(OBJ) -name '*.d' 2>/dev/null)

# ---- Generated files ----

# The processor's features are among the flags: -march=native means something else on each.
$(GEN)/c-flags: export FLAGS = $(CC) $(BASE_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(OFFLOAD_FLAGS) \
    $(LDFLAGS) $(BACKENDS) $(shell $(CC) $(VARIANT_CFLAGS) -dM -E -x c /dev/null | sort | cksum)
$(GEN)/cuda-flags: export FLAGS = $(NVCC) $(BASE_NVCCFLAGS) $(NVCCFLAGS) $(GENCODE)
$(GEN)/c-flags $(GEN)/cuda-flags: FORCE
	@mkdir -p $(@D) && printf '%s\n' "$$FLAGS" >$@.new
	$(keep_if_same)

$(GEN)/catalog.c: FORCE
	@mkdir -p $(@D) && scripts/generate.sh catalog $(WORKLOADS) $(VARIANTS) >$@.new
	$(keep_if_same)

.PRECIOUS: $(GEN)/variants-%.c $(OBJ)/%.o
$(GEN)/variants-%.c: FORCE
	@mkdir -p $(@D) && scripts/generate.sh table $(VARIANTS_$*) >$@.new
	$(keep_if_same)

$(GEN)/build_info.c: export BUILT_CC = $(shell $(CC) --version | head -n 1)
$(GEN)/build_info.c: export BUILT_CFLAGS = $(strip $(CFLAGS) $(VARIANT_CFLAGS) -fopenmp $(SANITIZERS))
$(GEN)/build_info.c: export BUILT_NVCC_PATH = $(if $(GENCODE),$(shell command -v $(NVCC)))
$(GEN)/build_info.c: export BUILT_NVCCFLAGS = $(if $(GENCODE),$(NVCCFLAGS) $(GENCODE))
$(GEN)/build_info.c: FORCE
	@mkdir -p $(@D) && scripts/generate.sh build-info >$@.new
	$(keep_if_same)

$(BUILD)/include/%.h: include/%.h
	@mkdir -p $(@D) && cp $< $@

# ---- Linking ----

LINK = $(CC) $(SANITIZERS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) -o $@

$(LIBRARY): $(LIBRARY_OBJECTS)
	$(call say,AR)
	@rm -f $@ && $(AR) rcs $@ $^

# A user's workload is loaded into these programs, and may call be_fail.
EXPORTS := -Wl,--export-dynamic-symbol=be_fail

FRONT_END := $(FRONT) $(COMMON) $(OBJ)/build_info.o $(LIBRARY)
$(PROGRAM): $(OBJ)/src/cli/main.o $(FRONT_END)
	$(call say,LINK)
	@$(LINK) $(EXPORTS) $(FRONT_LIBS) $(SYSTEM_LIBS)

$(WORKER_FOLDER)/worker-openmp: $(CPU_PART) $(call objects,$(OPENMP_PARTS))
$(WORKER_FOLDER)/worker-openmp: OWN_LIBS = $(OPENMP_FLAGS)
$(WORKER_FOLDER)/worker-openblas: $(CPU_PART)
$(WORKER_FOLDER)/worker-openblas: OWN_LIBS = $(BLAS_LIBS)
$(WORKER_FOLDER)/worker-cuda: $(GPU_PART)
$(WORKER_FOLDER)/worker-cuda: OWN_LIBS = $(CUDA_LIBS)
$(WORKER_FOLDER)/worker-offload: $(GPU_PART)
$(WORKER_FOLDER)/worker-offload: OWN_LIBS = $(OFFLOAD_FLAGS) -no-pie $(CUDART_LIBS)

.SECONDEXPANSION:
$(WORKERS): $(WORKER_FOLDER)/worker-%: $(WORKER) $(COMMON) $(OBJ)/variants-%.o $(LIBRARY) \
    $$(call objects,$$(VARIANTS_$$*) $$(call sources,src/worker/$$*))
	$(call say,LINK)
	@$(LINK) $(EXPORTS) $(OWN_LIBS) $(SYSTEM_LIBS)
