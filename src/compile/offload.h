/* Which compiler builds a user's `device: gpu` code, and with which flags. */
#ifndef BE_COMPILE_OFFLOAD_H
#define BE_COMPILE_OFFLOAD_H

#include "compile/recipe.h"

/* The compiler for a part of an offload variant. Unless `named` is a particular one, it is the one
 * that built the worker, whose runtime the code will get. A gcc stands only for C. */
be_status be_offload_compiler(be_recipe *recipe, be_language_id language, const char *named,
                              be_words *compiler);

/* Fails if that compiler, whose --version is given, cannot build for the program's back end. */
be_status be_offload_flags(be_recipe *recipe, be_words compiler, const char *version,
                           be_words *flags);

/* NVIDIA's nvc and nvc++ take few of gcc's flags, so they get only these. */
bool be_offloads_by_nvc(const be_recipe *recipe, const char *version);
be_status be_nvc_flags(be_recipe *recipe, be_words *flags);

/* Refuses a preprocessed part whose regions could reach the host unseen. */
be_status be_check_regions(be_recipe *recipe, const be_part *part);

#endif
