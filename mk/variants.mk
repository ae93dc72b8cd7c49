# The built-in workloads and variants. Each is a shared library for each of its types, which a
# worker loads. The front end has the descriptors alone, as its catalog.

TYPES := float double
REAL_float := -DBE_REAL_BYTES=4
REAL_double := -DBE_REAL_BYTES=8
# For a target such as matmul/serial.float.so, whose stem is matmul/serial.float.
id = $(basename $*)
type = $(patsubst .%,%,$(suffix $*))

WORKLOAD_NAMES := $(basename $(notdir $(call sources,src/workloads)))
WORKLOADS ?= $(WORKLOAD_NAMES)
ifneq ($(filter-out $(WORKLOAD_NAMES),$(WORKLOADS)),)
$(error WORKLOADS has $(filter-out $(WORKLOAD_NAMES),$(WORKLOADS)), which is not one of: $(WORKLOAD_NAMES))
endif
# The tests of everything else use these two.
TESTED_WORKLOADS := $(if $(filter test-programs run-tests,$(MAKECMDGOALS)),matmul vector_add)
# make experiment adds only what it runs, but takes nothing away.
KEPT_WORKLOADS := $(if $(FOR_THIS_MACHINE),$(notdir $(wildcard $(WORKER_FOLDER)/variants/*)))
LEFT_OUT := $(filter-out $(WORKLOADS) $(TESTED_WORKLOADS) $(KEPT_WORKLOADS),$(WORKLOAD_NAMES))

VARIANT_FILES := $(sort $(call sources,baselines/* kernels/*) $(wildcard baselines/*/*.cpp kernels/*/*.cpp))
id_of = $(patsubst baselines/%,%,$(patsubst kernels/%,%,$(basename $(1))))
# Each openmp_target.c is also openmp_target_clang: see kernels/plain.h.
BY_CLANG_IDS := $(addsuffix _clang,$(filter %/openmp_target,$(call id_of,$(VARIANT_FILES))))
by_clang = $(if $(filter $(1),$(BY_CLANG_IDS)),-DBY_CLANG)
# In the order of a sweep that names no variants: CUDA code comes last.
VARIANT_IDS := $(sort $(call id_of,$(filter-out %.cu,$(VARIANT_FILES))) $(BY_CLANG_IDS)) \
    $(call id_of,$(filter %.cu,$(VARIANT_FILES)))
file_of = $(filter baselines/$(1).c baselines/$(1).cpp kernels/$(1).cpp kernels/$(1).cu \
    kernels/$(patsubst %/openmp_target_clang,%/openmp_target,$(1)).c,$(VARIANT_FILES))
is_cxx = $(filter %.cpp,$(call file_of,$(1)))

.SECONDEXPANSION:
.SECONDARY:

# ---- The catalog ----

VARIANT_CATALOG := $(VARIANT_IDS:%=$(OBJ)/info/%.o) $(OBJ)/variants.o
CATALOG := $(VARIANT_CATALOG) $(OBJ)/workloads.o \
    $(foreach t,$(TYPES),$(WORKLOAD_NAMES:%=$(OBJ)/workloads/%.$(t).o))

$(OBJ)/info/%.o: $$(call file_of,$$*) $(GEN)/c-flags
	@mkdir -p $(@D)
	$(Q)$(CC) $(PUBLIC_CFLAGS) -DBE_WITH_CODE=0 -DBE_VARIANT_SYMBOL=be_variant_$(subst /,_,$*) \
	    $(call by_clang,$*) -MMD -MP -x c -c $< -o $@

$(OBJ)/workloads/%.o: src/workloads/$$(basename $$*).c $(GEN)/c-flags
	$(call say,CC)
	$(Q)$(CC) $(PUBLIC_CFLAGS) $(CFLAGS) -fno-fast-math $(REAL_$(type)) \
	    -DBE_WORKLOAD_SYMBOL=be_workload_$(id)_$(type) -fPIC -MMD -MP -c $< -o $@

$(GEN)/workloads.c: LISTED = $(WORKLOAD_NAMES)
$(GEN)/variants.c: LISTED = $(VARIANT_IDS)
$(GEN)/workloads.c $(GEN)/variants.c: FORCE
	@mkdir -p $(@D) && scripts/generate.sh $(basename $(@F)) $(LISTED) >$@.new
	$(keep_if_same)

# Sets ID.backend, ID.types, ID.libs, ID.arch and ID.any_arch for each variant.
$(GEN)/variant-facts.mk: $(call objects,src/tools/variant_facts.c src/model/backends.c) $(VARIANT_CATALOG)
	@$(CC) $(SANITIZERS) $^ -o $(GEN)/variant-facts && $(EMULATOR) $(GEN)/variant-facts >$@

ifneq ($(filter programs loadables test-programs run-tests $(BUILD)/%,$(MAKECMDGOALS)),)
include $(GEN)/variant-facts.mk
endif

# ---- The libraries ----

EDGE_FOLDER := $(WORKER_FOLDER)/edge
EDGE := $(addprefix $(EDGE_FOLDER)/,watch.o watch.wrap exports.map offload.ld)

LIB_openblas := $(BLAS_LIBS)
LIB_fftw3 := $(FFTW_SEARCH) -lfftw3
cc_of = $(or $(CC_$(1)),$(CC))
link_with = $(foreach lib,$(1),$(or $(LIB_$(lib)),-l$(lib)))
gencode = -gencode=arch=compute_$(1)$(comma)code=sm_$(1)
plain_arch = $(patsubst %f,%,$(1:%a=%))
# With any_arch, 90a takes the place of 90 among the others.
gencode_with = $(subst $(call gencode,$(call plain_arch,$(1))),$(call gencode,$(1)),$(GENCODE))
gencode_for = $(if $($(1).arch),$(call gencode$(if $($(1).any_arch),_with),$($(1).arch)),$(GENCODE))
comma := ,

# A variant is built if its workload and its back end are, and if it lacks nothing of its own.
links_with = $(shell $(CC) -shared -x c /dev/null -x none -o /dev/null $(LDFLAGS) $(CUDA_SEARCH) \
    $(call link_with,$(1)) 2>/dev/null && echo yes)
# The linker may find a library of another toolkit, whose header this nvcc lacks. CUDA is not
# built at all without cuBLAS's.
nvcc_has_headers = $(shell $(NVCC) $(CUDA_INCLUDES) -E $(1:%=-include %.h) -x cu /dev/null >/dev/null 2>&1 && echo yes)
has_libs = $(and $(call links_with,$(1)),\
    $(if $(and $(filter cuda,$(2)),$(filter-out cublas,$(1))),$(call nvcc_has_headers,$(1)),yes))
lack_of_libs = $(if $(1),$(if $(call has_libs,$(1),$(2)),,built without $(1); install that$(comma) and run make))
lack_of_arch = $(if $(filter-out $(filter $(WANTED_ARCHS),$(BUILT_ARCHS)),$(call plain_arch,$(1))),it \
    is for compute capability $(1) alone$(comma) and this build is for $(WANTED_ARCHS))
compiles_cxx = $(shell $(CC) $(CPPFLAGS) -shared -include bits/c++config.h -x c++ /dev/null -x none \
    -o /dev/null $(LDFLAGS) -lstdc++ 2>/dev/null && echo yes)
lack_of_cxx = $(if $(call is_cxx,$(1)),$(if $(compiles_cxx),,built without C++ and libstdc++; \
    install g++$(comma) and run make))
CANDIDATES := $(foreach v,$(filter-out $(addsuffix /%,$(LEFT_OUT)),$(VARIANT_IDS)),\
    $(if $(filter $($(v).backend),$(BACKENDS)),$(v)))
$(foreach v,$(CANDIDATES),$(eval \
    $(v).lack := $$(or $$(call lack_of_arch,$(if $($(v).any_arch),,$($(v).arch))),\
        $$(call lack_of_libs,$($(v).libs),$($(v).backend)),$$(call lack_of_cxx,$(v)))))
BUILT_IDS := $(foreach v,$(CANDIDATES),$(if $($(v).lack),,$(v)))
LOADABLES := $(foreach v,$(BUILT_IDS),$($(v).types:%=$(WORKER_FOLDER)/variants/$(v).%.so)) \
    $(foreach t,$(TYPES),$(WORKLOAD_NAMES:%=$(WORKER_FOLDER)/workloads/%.$(t).so))
# A copy of a variant's file finds its headers among these.
SHARED_SOURCES := $(addprefix $(BUILD)/share/breakeven/,$(shell find baselines kernels -type f))

# Lines of `part: reason`. The program gives these reasons for the cases that it skips.
NOT_BUILT := $(WORKER_FOLDER)/not-built
line = $(if $(2),$(1): $(2)$(newline))
$(NOT_BUILT): export LINES_OF_TEXT = \
    $(foreach b,$(KNOWN_BACKENDS),$(call line,$(b),$(WHY_NO_$(b))))\
    $(foreach a,$(DROPPED_ARCHS),$(call line,sm_$(a),nvcc $(NVCC_VERSION) is too new for this card))\
    $(foreach a,$(TRANSLATED_ARCHS),$(call line,sm_$(a),nvcc $(NVCC_VERSION) is too old for this \
        card; the driver translates an older card's code for it))\
    $(foreach w,$(LEFT_OUT),$(call line,$(w),this workload was left out of the build; to add it$(comma) run make without WORKLOADS))\
    $(foreach v,$(CANDIDATES),$(call line,$(v),$($(v).lack)))
$(NOT_BUILT): FORCE
	@mkdir -p $(@D) && printf '%s\n' "$$LINES_OF_TEXT" | sed 's/^ *//; /^$$/d' >$@.new
	$(keep_if_same)

.PHONY: loadables
loadables: $(LOADABLES) $(EDGE) $(SHARED_SOURCES) $(NOT_BUILT)
	@rm -f $(filter-out $(LOADABLES),$(wildcard $(WORKER_FOLDER)/*/*.so $(WORKER_FOLDER)/*/*/*.so))
	@rm -rf $(LEFT_OUT:%=$(WORKER_FOLDER)/variants/%)

# With every check written out in its unrolled micro-kernels, gcc takes minutes over this one. ASan
# still sees each of its loads and stores.
ifneq ($(SANITIZERS),)
$(OBJ)/variants/matmul/openmp_tuned.%.o: FLAGS_openmp += -g1 \
    -fno-sanitize=alignment,null,pointer-overflow,object-size,bounds \
    --param asan-instrumentation-with-call-threshold=0 -Wno-unused-command-line-argument
endif

compile_c = $(call cc_of,$($(id).backend)) $(1) $(CPPFLAGS) $(CFLAGS) $(FLAGS_$($(id).backend)) \
    -fPIC -fvisibility=hidden
compile.c = $(call compile_c,$(PUBLIC_CFLAGS))
compile.cpp = $(call compile_c,$(PUBLIC_CXXFLAGS))
# Each architecture gets a thread, as the build ends with a few long files.
compile.cu = $(NVCC) --threads 0 $(BASE_NVCCFLAGS) $(NVCCFLAGS) $(call gencode_for,$(id))
is_cuda = $(filter %.cu,$(call file_of,$(id)))

$(OBJ)/variants/%.o: $$(call file_of,$$(id)) $(GEN)/$$(if $$(is_cuda),cuda,c)-flags
	$(call say,$(if $(is_cuda),NVCC,CC))
	$(Q)$(compile$(suffix $<)) $(REAL_$(type)) $(call by_clang,$(id)) -MMD -MP -c $< -o $@

# A variant's file may have moved or changed its language since its object was made.
baselines/% kernels/%: ;

$(WORKER_FOLDER)/variants/%.so: $(OBJ)/variants/%.o $(EDGE) $(GEN)/link-flags
	$(call say,LINK)
	$(Q)$(call cc_of,$($(id).backend)) -shared $(SANITIZERS) $(LDFLAGS) $< -o $@ -Wl,--as-needed \
	    -Wl,--version-script=$(EDGE_FOLDER)/exports.map $(LINK_$($(id).backend)) \
	    $(call link_with,$($(id).libs)) $(if $(call is_cxx,$(id)),-lstdc++) $(SYSTEM_LIBS)

$(WORKER_FOLDER)/workloads/%.so: $(OBJ)/workloads/%.o $(GEN)/link-flags
	$(call say,LINK)
	$(Q)$(CC) -shared $(SANITIZERS) $(LDFLAGS) $< -o $@ -Wl,--as-needed $(WORKLOAD_LIBS) -lm \
	    -Wl,--defsym=be_user_workload=be_workload_$(id)_$(type)

$(EDGE_FOLDER)/watch.o: src/edge/watch.c src/edge/watch.h $(GEN)/c-flags
	$(call say,CC)
	$(Q)$(CC) $(C_LANGUAGE) $(WARNINGS) -O2 -fPIC -fvisibility=hidden -c $< -o $@

$(EDGE_FOLDER)/%: src/edge/%
	@mkdir -p $(@D) && cp $< $@

$(BUILD)/share/breakeven/%: %
	@mkdir -p $(@D) && cp $< $@
