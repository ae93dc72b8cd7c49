# Made by breakeven. Run it in this folder: gnuplot ladder.gp

name = "ladder"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 160.0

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
set label "Energy of a matrix multiply" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "Throughput at 4096x4096x4096, without transfers" at screen X(3.0), Y(21.6) front
set object rectangle from screen X(7.0), Y(37.9) to screen X(19.0), Y(31.9) noclip fc rgb bar[1] fs solid border rgb faint_ink
set label "GPU" at screen X(23.0), Y(34.9) front
set lmargin at screen X(12.0); set rmargin at screen X(234.0)
set tmargin at screen Y(43.6); set bmargin at screen Y(106.7)
set label "cublas" at screen X(15.0), Y(51.2) front
set label "51.6 TFLOP/s, 1.00x" at screen X(234.0), Y(51.2) front right
set label "cuda_tuned" at screen X(15.0), Y(72.2) front
set label "54.5 TFLOP/s, 1.05x" at screen X(234.0), Y(72.2) front right
set label "cuda_split" at screen X(15.0), Y(93.2) front
set label "212 TFLOP/s, 4.11x" at screen X(234.0), Y(93.2) front right
set yrange [2.5:-0.5]; unset ytics
set xrange [10000:250955.129]; set logscale x
set xtics ("10000" 1.000000000e+04, "20000" 2.000000000e+04, "50000" 5.000000000e+04, "100000" 1.000000000e+05, "200000" 2.000000000e+05)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "GFLOP/s, logarithmic" at screen X(123.0), Y(125.4) front center
unset grid
set label "Whiskers are 95% intervals. Factors are over cublas." at screen X(3.0), Y(137.1) front font font_of(6) tc rgb faint_ink
set label "matmul, uniform, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)" at screen X(3.0), Y(144.9) front font font_of(6) tc rgb faint_ink
set label "Processor, 16 threads" at screen X(3.0), Y(152.7) front font font_of(6) tc rgb faint_ink
plot data index 0 using 2:1:(1.000000e+04):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 0 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 1 using 2:1:(1.000000e+04):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 1 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 2 using 2:1:(1.000000e+04):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 2 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink
unset label; unset arrow; unset object
unset multiplot
