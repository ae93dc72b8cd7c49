/* A document as one web page that needs no other file and runs no script. */
#include <ctype.h>
#include <string.h>

#include "report/document.h"
#include "report/escape.h"

static const char style[] =
    "body{font:15px/1.5 system-ui,sans-serif;color:#1a1a1a;background:#fff;max-width:90rem;"
    "margin:2rem auto;padding:0 min(1.5rem,3vw);overflow-wrap:anywhere}\n"
    "h2{margin-top:2.2rem;border-bottom:1px solid #ccc}\n"
    "p,li{max-width:52rem}\n"
    "nav ul{columns:10rem;max-width:52rem;list-style:none;padding:0}nav li{padding:.15rem 0}\n"
    "details{margin:.4rem 0}details[open]{border-left:2px solid #ccc;padding-left:.8rem}\n"
    "summary{cursor:pointer;font-weight:600}\n"
    ".warning{background:#fff4e0;border-left:4px solid #d55e00;padding:.4rem .8rem}\n"
    ".table{overflow:auto;max-height:85vh;margin:1rem 0}\n"
    "table{border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums;"
    "overflow-wrap:normal}\n"
    "th,td{padding:.15rem .55rem;text-align:left;white-space:nowrap;vertical-align:top}\n"
    "th{position:sticky;top:0;background:#e8ecf0;white-space:normal;vertical-align:bottom}\n"
    "tbody tr:nth-child(even){background:#f6f7f9}\n"
    ".n{text-align:right}.p{white-space:normal;min-width:12rem}\n"
    "@media(max-width:40rem){table{font-size:11px}th,td{padding:.15rem .3rem}}\n"
    "img{width:26rem;max-width:100%;margin:0 min(1.5rem,3vw) 1.5rem 0;vertical-align:top}\n";

static void write_cell(FILE *out, const char *tag, be_column_kind kind, const char *text) {
    static const char *const classes[] = {
        [BE_COLUMN_NAME] = "", [BE_COLUMN_NUMBER] = " class=n", [BE_COLUMN_PROSE] = " class=p"};
    fprintf(out, "<%s%s>", tag, classes[kind]);
    be_write_html(out, text);
    fprintf(out, "</%s>", tag);
}

static void write_table(FILE *out, const be_table *table) {
    fputs("<div class=table><table>\n<thead><tr>", out);
    for (size_t i = 0; i < table->column_count; i++) {
        write_cell(out, "th", table->columns[i].kind, table->columns[i].title);
    }
    fputs("</tr></thead>\n<tbody>\n", out);
    for (size_t row = 0; row < be_row_count(table); row++) {
        fputs("<tr>", out);
        for (size_t i = 0; i < table->column_count; i++) {
            write_cell(out, "td", table->columns[i].kind, be_cell(table, row, i));
        }
        fputs("</tr>\n", out);
    }
    fputs("</tbody></table></div>\n", out);
}

/* As an image and not inline: a browser runs no script in one, and ids cannot clash. */
static void write_figure(FILE *out, const be_block *figure) {
    fputs("<img alt=\"", out);
    be_write_html(out, figure->text);
    fputs("\" src=\"data:image/svg+xml;charset=utf-8,", out);
    for (const char *at = figure->svg; *at != '\0'; at++) {
        if (isalnum((unsigned char)*at) || strchr(" .,:;=/()'-", *at) != NULL) {
            putc(*at, out);
        } else {
            fprintf(out, "%%%02X", (unsigned char)*at);
        }
    }
    fputs("\">\n", out);
}

/* A chapter's anchor is its position, as its name may be any text. */
static void write_signpost(FILE *out, const be_document *document, const be_block *block) {
    const be_block *blocks = document->blocks.items;
    if (block->kind == BE_BLOCK_CHAPTER) {
        fprintf(out, "<h2 id=at%td>", block - blocks);
        be_write_html(out, block->text);
        fputs("</h2>\n", out);
        return;
    }
    fputs("<nav><h2>Contents</h2>\n<ul>\n", out);
    for (size_t i = 0; i < document->blocks.count; i++) {
        if (blocks[i].kind == BE_BLOCK_CHAPTER) {
            fprintf(out, "<li><a href=#at%zu>", i);
            be_write_html(out, blocks[i].text);
            fputs("</a></li>\n", out);
        }
    }
    fputs("</ul></nav>\n", out);
}

static void begin(FILE *out, const char *title) {
    if (title == NULL) {
        return;
    }
    fputs("<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
          "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n<title>",
          out);
    be_write_html(out, title);
    fprintf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>", style);
    be_write_html(out, title);
    fputs("</h1>\n", out);
}

const be_format be_html_format = {
    .text = be_write_html,
    .table = write_table,
    .figure = write_figure,
    .begin = begin,
    .signpost = write_signpost,
    .end = "</body>\n</html>\n",
    .blocks = {[BE_BLOCK_HEADING] = {"<h2>", "</h2>"},
               [BE_BLOCK_SUBHEADING] = {"<h3>", "</h3>"},
               [BE_BLOCK_PARAGRAPH] = {"<p>", "</p>"},
               [BE_BLOCK_CAPTION] = {"<p>", "</p>"},
               [BE_BLOCK_FOLD] = {"<details><summary>", "</summary>"},
               [BE_BLOCK_FOLD_END] = {"</details>", ""},
               [BE_BLOCK_ITEM] = {"<li>", "</li>"},
               [BE_BLOCK_WARNING] = {"<p class=warning><b>Warning:</b> ", "</p>"}},
    .list = {"<ul>\n", "</ul>\n"},
    .grid_columns = 16,
};
