# ---- Page ----
# Lengths are in points, from the top left corner. The lines above set name, width and height.
# For another format:  gnuplot -e 'image="pdf"' THIS.gp

face = "DejaVu Sans"
text_size = 7
X(points) = points / width
Y(points) = 1 - points / height
font_of(size) = sprintf("%s,%g", face, size)

set encoding utf8
if (image eq "pdf") {
    set terminal pdfcairo noenhanced size width / 72, height / 72 font font_of(text_size) \
        fontscale 0.75 linewidth 1 dashlength 1.5 rounded
    dot = 0.52
}
if (image eq "png") {
    # 300 dots to the inch.
    zoom = 300 / 72.
    set terminal pngcairo noenhanced size int(width * zoom), int(height * zoom) \
        font font_of(text_size) fontscale 0.75 * zoom linewidth 0.5 * zoom dashlength 3 rounded
    dot = 0.52 * zoom
}
if (image eq "svg") {
    # One unit is a point. A larger drawing would thin the outlines of markers, whose width is fixed.
    set terminal svg noenhanced size int(width), int(height) dynamic \
        font font_of(text_size) linewidth 0.5 dashlength 1.5 rounded background "white"
    dot = 0.6
}
# breakeven takes the image from standard output, where it can tell whether all of it arrived.
if (!exists("piped")) {
    set output "./" . name . "." . image
}
data = "./" . name . ".dat"
