/* Runs gnuplot on figures' scripts, and saves their files. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "report/figures/figures.h"
#include "support/process.h"

#include "templates.inc"

static const char *script_of(be_arena *arena, const be_figure *figure, const char *image) {
    return be_arena_format(arena,
                           "# Made by breakeven. Run it in this folder: gnuplot %s.gp\n\n"
                           "name = \"%s\"\n"
                           "if (!exists(\"image\")) { image = \"%s\" }\n"
                           "width = %.1f\n"
                           "height = %.1f\n\n"
                           "%s\n%s\n"
                           "# ---- Drawing ----\n\n"
                           "set multiplot\n%sunset multiplot\n",
                           figure->name, figure->name, image, figure->width_pt, figure->height_pt,
                           (const char *)page_template, (const char *)style_template,
                           figure->drawing);
}

/* `name` has only letters, digits, _ and -, which LaTeX takes in a file's name and in a label. */
static const char *float_of(be_arena *arena, const be_figure *figure) {
    const char *star = figure->width_pt > BE_COLUMN_PT ? "*" : "";
    return be_arena_format(
        arena,
        "%% Needs graphicx, and this folder in \\graphicspath.\n%s"
        "\\begin{figure%s}[tp]\n\\centering\n\\includegraphics[width=\\linewidth]{%s}\n"
        "\\caption{%s}\n\\label{fig:%s}\n\\end{figure%s}\n",
        be_latex_macros, star, figure->name, be_escaped(arena, be_write_latex, figure->caption),
        figure->name, star);
}

static const char *path_of(be_arena *arena, const char *folder, const be_figure *figure,
                           const char *ending) {
    const char *name = be_arena_format(arena, "%s.%s", figure->name, ending);
    return be_ends_with(folder, "/") ? be_arena_format(arena, "%s%s", folder, name)
                                     : be_path_join(arena, folder, name);
}

static be_status save_text(const char *path, const char *text) {
    return be_file_replace(path, text, strlen(text));
}

/* Leaves the data and the script in `folder`. gnuplot exits with 0 on a full disk, so the image
 * comes back through its standard output. */
static be_status draw(be_arena *arena, const be_figure *figure, const char *folder,
                      const char *image, be_bytes *bytes) {
    const char *script_path = path_of(arena, folder, figure, "gp");
    BE_TRY(save_text(path_of(arena, folder, figure, "dat"), figure->data));
    BE_TRY(save_text(script_path, script_of(arena, figure, image)));
    /* -d keeps the user's own start-up file from restyling the figure. */
    const char *const argv[] = {"gnuplot", "-d", "-e", "piped=1", be_path_name(script_path), NULL};
    be_finished finished;
    const be_status status = be_process_run(arena, argv, folder, &finished);
    if (status == BE_UNSUPPORTED) {
        return be_fail(status,
                       "figures need gnuplot, which is not in PATH: install it with "
                       "`apt install gnuplot-nox` or `conda install -c conda-forge gnuplot`");
    }
    BE_TRY(status);
    if (!finished.succeeded || finished.output.size == 0) {
        const char *cause = be_line_with(arena, finished.messages.bytes, "\" line ");
        return be_fail(BE_SYSTEM, "gnuplot failed on %s: %s", script_path,
                       cause != NULL ? cause : be_one_line(finished.messages.bytes));
    }
    *bytes = finished.output;
    return BE_OK;
}

static be_status save(be_arena *arena, const be_figure *figure, const char *folder,
                      const char *image, bool bare, FILE *listing) {
    const char *stem = path_of(arena, folder, figure, "");
    be_bytes bytes = {0};
    BE_TRY(draw(arena, figure, folder, image, &bytes));
    BE_TRY(be_file_replace(path_of(arena, folder, figure, image), bytes.bytes, bytes.size));
    fprintf(listing, "%s%s\n%sgp\n%sdat\n", stem, image, stem, stem);
    if (bare) {
        const char *caption = be_escaped(arena, be_write_plain, figure->caption);
        BE_TRY(
            save_text(path_of(arena, folder, figure, "txt"), be_enclose(arena, "", caption, "\n")));
        BE_TRY(save_text(path_of(arena, folder, figure, "tex"), float_of(arena, figure)));
        fprintf(listing, "%stxt\n%stex\n", stem, stem);
    }
    return BE_OK;
}

be_status be_save_figures(const be_figures *figures, const char *folder, const char *image,
                          FILE *listing) {
    if (figures->drawn.count == 0) {
        return be_fail(BE_UNSUPPORTED, "there is no figure to draw from these results");
    }
    be_arena arena = {0};
    be_status status = be_make_folders(folder);
    for (size_t i = 0; status == BE_OK && i < figures->drawn.count; i++) {
        status = save(&arena, &figures->drawn.items[i], folder, image, figures->page.bare, listing);
    }
    be_arena_free(&arena);
    return status;
}

be_status be_render_figure(be_arena *arena, const be_figure *figure, const char *image,
                           be_bytes *bytes) {
    const char *parent = getenv("TMPDIR");
    parent = parent != NULL && parent[0] != '\0' ? parent : "/tmp";
    char *folder = be_arena_format(arena, "%s/breakeven-XXXXXX", parent);
    if (mkdtemp(folder) == NULL) {
        return be_fail(BE_SYSTEM, "cannot make a folder in %s: %s", parent, strerror(errno));
    }
    const be_status status = draw(arena, figure, folder, image, bytes);
    be_remove_tree(folder);
    return status;
}
