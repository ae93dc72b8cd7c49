/* Picks a kernel out of PTX, and matches its parameters with the arguments. A mismatch is BE_WRONG:
 * launched all the same, such a kernel would read garbage. */
#include <math.h>
#include <string.h>

#include "compile/compilation.h"
#include "support/text.h"

typedef struct {
    const char *symbol;
    const char *declaration; /* demangled: void name<16>(float const*, int) */
    const char *name;        /* without namespace and template arguments */
    const char *parameters;  /* in the PTX, after the opening bracket */
} kernel;

/* The bracket that opens the group which `close` ends. */
static const char *opening(const char *text, const char *close, char open) {
    for (int depth = 0; close > text; close--) {
        depth += (*close == ')' || *close == '>') - (*close == '(' || *close == '<');
        if (depth == 0 && *close == open) {
            break;
        }
    }
    return close;
}

static be_status demangle(be_arena *arena, kernel *found) {
    be_finished filter;
    BE_TRY(be_process_run(arena, (const char *[]){"c++filt", found->symbol, NULL}, NULL, &filter));
    const char *text = found->declaration = be_one_line(filter.output.bytes);
    const char *end = text + strlen(text);
    end = be_ends_with(text, ")") ? opening(text, end - 1, '(') : end;
    end = end > text && end[-1] == '>' ? opening(text, end - 1, '<') : end;
    const char *start = end;
    while (start > text && start[-1] != ' ' && start[-1] != ':') {
        start--;
    }
    found->name = be_arena_copy(arena, start, (size_t)(end - start));
    return BE_OK;
}

static be_status choose_kernel(be_arena *arena, const char *ptx, const be_own_code *own,
                               kernel *chosen) {
    static const char marker[] = ".entry ";
    const char *instance = be_line_with(arena, ptx, " be_entry = ");
    const char *colon = strrchr(own->entry, ':');
    const char *all = "";
    size_t matches = 0;
    for (const char *at = ptx; (at = strstr(at, marker)) != NULL;) {
        at += strlen(marker);
        const size_t length = strcspn(at, "( \n");
        if (at[length] != '(') {
            continue; /* a declaration, which the definition follows */
        }
        kernel candidate = {.symbol = be_arena_copy(arena, at, length), .parameters = at + length};
        BE_TRY(demangle(arena, &candidate));
        all = be_arena_format(arena, "%s; %s", all, candidate.declaration);
        if (instance != NULL
                ? be_ends_with(instance, be_arena_format(arena, " %s;", candidate.symbol))
                : own->entry[0] == '\0' ||
                      strcmp(colon != NULL ? colon + 1 : own->entry, candidate.name) == 0) {
            *chosen = candidate;
            matches++;
        }
    }
    if (all[0] == '\0') {
        return be_fail(BE_WRONG,
                       "%s has no __global__ function, or only a template that is never "
                       "used; for that, give `entry` with its arguments, as in kernel<16>",
                       own->file.name);
    }
    if (matches != 1) {
        return be_fail(BE_WRONG, "%s: `entry` must name one of its kernels, which are:%s",
                       own->file.name, all + 1);
    }
    return strlen(chosen->symbol) < BE_MAX_SYMBOL
               ? BE_OK
               : be_fail(BE_WRONG, "the kernel's name is too long");
}

/* From the PTX: l for any 64-bit integer or pointer, i, f, d, or ? for what we cannot pass. */
static char *ptx_types(be_arena *arena, const kernel *chosen) {
    char *rest = be_arena_copy(arena, chosen->parameters, strcspn(chosen->parameters, "){"));
    char *types = be_arena_allocate(arena, strlen(rest) + 1, 1);
    size_t count = 0;
    for (const char *part; (part = strsep(&rest, ",")) != NULL;) {
        const char *at = strstr(part, ".param .");
        if (at == NULL) {
            continue;
        }
        at += strlen(".param .");
        const char *letters = be_starts_with(at + 1, "32")   ? "if"
                              : be_starts_with(at + 1, "64") ? "ld"
                                                             : "??";
        types[count++] = letters[*at == 'f'];
    }
    return types;
}

/* The C++ type of parameter `index`, or NULL if the name does not tell, as with extern "C". */
static const char *declared_type(be_arena *arena, const kernel *chosen, size_t index) {
    const char *text = chosen->declaration;
    if (!be_ends_with(text, ")")) {
        return NULL;
    }
    char *rest = be_arena_text(arena, opening(text, text + strlen(text) - 1, '(') + 1);
    const char *type = NULL;
    for (size_t i = 0; i <= index; i++) {
        type = strsep(&rest, ",)");
    }
    return type != NULL ? type + strspn(type, " ") : NULL;
}

/* `declared` may also be a vector of the operand's type, such as float4. */
static const char *operand_misfit(const be_operand *operand, char type, const char *declared) {
    if (type != 'l' || (declared != NULL && strchr(declared, '*') == NULL)) {
        return "is an operand, but the parameter is not a pointer";
    }
    if (declared != NULL && !be_starts_with(declared, "void") &&
        strstr(declared, be_type_name(operand->type)) == NULL) {
        return "has another type than the parameter points to";
    }
    if (declared != NULL && operand->access != BE_IN && strstr(declared, " const*") != NULL) {
        return "is an output, but the parameter points to const";
    }
    return NULL;
}

static const char *number_misfit(const char *word, char type, const char *declared) {
    const double value = be_is_identifier(word) ? 0 : strtod(word, NULL);
    if (declared != NULL && strchr(declared, '*') != NULL) {
        return "is a number, but the parameter is a pointer";
    }
    if (type == '?') {
        return "is a number, but the parameter is not an int, a 64-bit integer, a float or a "
               "double";
    }
    return (type == 'i' || type == 'l') && value != floor(value)
               ? "is a fraction, but the parameter is an integer"
               : NULL;
}

be_status be_find_kernel(be_arena *arena, const char *ptx, const be_workload *workload,
                         be_program *program) {
    const be_own_code *own = program->entry->own;
    kernel chosen = {"", "", "", ""};
    BE_TRY(choose_kernel(arena, ptx, own, &chosen));
    char *types = ptx_types(arena, &chosen);
    const char *given = "";
    for (size_t i = 0; i < own->args.count; i++) {
        given = be_arena_format(arena, "%s%s%s", given, i > 0 ? ", " : "", own->args.items[i]);
    }
    if (strlen(types) != own->args.count) {
        return be_fail(BE_WRONG, "%s has %zu parameters, but would get %zu: %s. `args` sets them",
                       chosen.declaration, strlen(types), own->args.count, given);
    }
    for (size_t i = 0; i < own->args.count; i++) {
        const char *word = own->args.items[i];
        const char *declared = declared_type(arena, &chosen, i);
        const size_t operand = be_find_operand(workload, word);
        const char *misfit = operand < BE_MAX_OPERANDS
                                 ? operand_misfit(&workload->operands[operand], types[i], declared)
                                 : number_misfit(word, types[i], declared);
        if (misfit != NULL) {
            return be_fail(BE_WRONG, "%s would get %s; argument %zu, %s, %s. `args` sets the order",
                           chosen.declaration, given, i + 1, word, misfit);
        }
        if (operand < BE_MAX_OPERANDS) {
            types[i] = 'p';
        }
    }
    program->symbol = chosen.symbol;
    program->parameters = types;
    return BE_OK;
}
