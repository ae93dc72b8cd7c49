/* What Fortran needs beyond the other languages: a preprocessor that does not take it for C, and a
 * folder in which only the variant's own modules come first. */
#ifndef BE_COMPILE_FORTRAN_H
#define BE_COMPILE_FORTRAN_H

#include "compile/compilation.h"

/* gfortran looks for a module in its working folder before any other, where an earlier build may
 * have left one. So it runs in the scratch folder, and this makes the command's paths fit that. */
be_words be_fortran_command(be_compilation *job, be_words command);

/* As be_preprocess, given the user's flags. From then on the part is compiled from the text that
 * this made. */
be_status be_preprocess_fortran(be_compilation *job, be_part *part, be_words flags);

/* Makes the modules, and adds to the key what `include` and `use` reach. */
be_status be_read_fortran(be_compilation *job);

#endif
