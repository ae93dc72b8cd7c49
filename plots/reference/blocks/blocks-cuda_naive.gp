# Made by breakeven. Run it in this folder: gnuplot blocks-cuda_naive.gp

name = "blocks-cuda_naive"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 181.0

# ---- Page ----
# Lengths are in points, from the top left corner. The lines above set name, width and height.
# For another format:  gnuplot -e 'image="pdf"' THIS.gp

face = "DejaVu Sans"
text_size = 7
X(points) = points / width
Y(points) = 1 - points / height
font_zoom = 1
font_of(size) = sprintf("%s,%g", face, size * font_zoom)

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
    zoom = 2.
    font_zoom = zoom
    set terminal svg noenhanced size int(width * zoom), int(height * zoom) dynamic \
        font font_of(text_size) linewidth 0.5 * zoom dashlength 1.5 rounded background "white"
    dot = 0.3 * zoom
}
# breakeven takes the image from standard output, where it can tell whether all of it arrived.
if (!exists("piped")) {
    set output "./" . name . "." . image
}
data = "./" . name . ".dat"

# ---- Style ----
# The colours are mostly from Okabe and Ito's and from Tol's palettes for colour-blind readers, and
# grey is kept for guides. Every curve also has a marker of its own, so nothing is lost in greyscale.

array colour[14] = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", \
                    "#56B4E9", "#882255", "#332288", "#999933", "#8C510A", "#117733", \
                    "#44AA99", "#AA4499"]
array marker[14] = [7, 5, 9, 11, 13, 6, 4, 8, 10, 12, 1, 2, 3, 15]
set dashtype 1 solid
set dashtype 2 (6, 4)
set dashtype 3 (1, 3)
set dashtype 4 (8, 3, 1, 3)
set dashtype 5 (14, 4)
set dashtype 6 (8, 3, 1, 3, 1, 3)

ink = "#000000"
faint_ink = "#444444"
guide = "#666666"
rule = "#E2E2E2"
shade = "#D9D9D9"
curve_width = 1.6
guide_width = 1.2

# Bars. From dark to light: copy in, kernel, launch and wait, copy out; a ladder's GPU and CPU
# bars take the first and the last.
array bar[4] = ["#0072B2", "#1A1A1A", "#F2F2F2", "#F0B84F"]

# Heat maps run evenly from dark to light.
set palette defined (0 "#00224E", 1 "#434E6C", 2 "#7D7C78", 3 "#BCAE6C", 4 "#FEE838")
set cbrange [0:100]
cell_ink(percent) = percent < 50 ? 0xFFFFFF : 0x000000

unset key
unset colorbox
set border 3 linewidth 1 linecolor rgb faint_ink
set tics nomirror out scale 0.4, 0.2 textcolor rgb ink
set xtics offset 0, 0.35
set ytics offset 0.5, 0
set clip two

# ---- Drawing ----

set multiplot
set label "Matrix multiply by launch shape" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "cuda_naive: percent of its best speed at 1024x1024x1024" at screen X(3.0), Y(21.6) front
set label "block y" at screen X(3.0), Y(34.7) front
set lmargin at screen X(24.0); set rmargin at screen X(224.0)
set tmargin at screen Y(41.2); set bmargin at screen Y(121.2)
set yrange [3.5:-0.5]; unset ytics
set xrange [-0.5:3.5]; unset xtics; unset border
set label "4" at screen X(21.0), Y(51.2) front right
set label "8" at screen X(21.0), Y(71.2) front right
set label "16" at screen X(21.0), Y(91.2) front right
set label "32" at screen X(21.0), Y(111.2) front right
set label "4" at screen X(49.0), Y(128.2) front center
set label "8" at screen X(99.0), Y(128.2) front center
set label "16" at screen X(149.0), Y(128.2) front center
set label "32" at screen X(199.0), Y(128.2) front center
set label "block x" at screen X(124.0), Y(139.0) front center
set label "The best at 1024x1024x1024: block=32x32, 5.62 TFLOP/s." at screen X(3.0), Y(150.7) front font font_of(6) tc rgb faint_ink
set label "The widest 95% interval is ±1.3%." at screen X(3.0), Y(158.5) front font font_of(6) tc rgb faint_ink
set label "matmul, uniform, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)" at screen X(3.0), Y(166.3) front font font_of(6) tc rgb faint_ink
set label "Processor, 16 threads" at screen X(3.0), Y(174.1) front font font_of(6) tc rgb faint_ink
plot data index 0 using 1:2:(0.5):(0.5):3 with boxxyerror fs solid border rgb "white" lc palette, \
     data index 0 using 1:2:(sprintf("%.0f", $3)):(cell_ink($3)) with labels tc rgb variable
unset label; unset arrow; unset object
unset multiplot
