/* The figures, for a format that can hold them. */
#include "report/figures/figures.h"
#include "report/views/view.h"

void be_add_figures(const be_report *report) {
    if (report->format->figure == NULL) {
        return;
    }
    be_figures figures = {0};
    be_draw_figures(&figures, report->files, (be_words){0});
    for (size_t i = 0; i < figures.drawn.count; i++) {
        const be_figure *figure = &figures.drawn.items[i];
        be_bytes svg = {0};
        /* The tables are worth having without them. */
        if (be_render_figure(report->arena, figure, "svg", &svg) != BE_OK) {
            BE_SAY(report, BE_BLOCK_WARNING, "Figures are missing: %s.", be_last_error());
            break;
        }
        BE_PUSH(report->document->blocks,
                (be_block){.kind = BE_BLOCK_FIGURE,
                           .text = be_arena_text(report->arena, figure->title),
                           .svg = svg.bytes});
    }
    for (size_t i = 0; i < figures.omissions.count; i++) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH, "%s", figures.omissions.items[i]);
    }
    be_figures_free(&figures);
}
