# Made by breakeven. Run it in this folder: gnuplot throughput-shapes.gp

name = "throughput-shapes"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 259.0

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
set label "Matrix multiply" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "Throughput, without transfers, at the shapes that are not square" at screen X(3.0), Y(21.6) front
set label "" at screen X(11.0), Y(34.9) front point lc rgb colour[3] pt marker[3] ps dot lw 1.4
set label "openmp_tuned" at screen X(23.0), Y(34.9) front
set label "" at screen X(11.0), Y(44.4) front point lc rgb colour[4] pt marker[4] ps dot lw 1.4
set label "openblas" at screen X(23.0), Y(44.4) front
set label "" at screen X(11.0), Y(53.9) front point lc rgb colour[7] pt marker[7] ps dot lw 1.4
set label "openmp_target_tuned" at screen X(23.0), Y(53.9) front
set label "" at screen X(11.0), Y(63.4) front point lc rgb colour[10] pt marker[10] ps dot lw 1.4
set label "cuda_tuned" at screen X(23.0), Y(63.4) front
set label "" at screen X(11.0), Y(72.9) front point lc rgb colour[11] pt marker[11] ps dot lw 1.4
set label "cuda_split" at screen X(23.0), Y(72.9) front
set label "" at screen X(11.0), Y(82.4) front point lc rgb colour[12] pt marker[12] ps dot lw 1.4
set label "cuda_pipelined (own_copies)" at screen X(23.0), Y(82.4) front
set label "" at screen X(11.0), Y(91.9) front point lc rgb colour[13] pt marker[13] ps dot lw 1.4
set label "cublas" at screen X(23.0), Y(91.9) front
set label "" at screen X(11.0), Y(101.4) front point lc rgb colour[14] pt marker[14] ps dot lw 1.4
set label "cublas_tf32" at screen X(23.0), Y(101.4) front
set label "512x512x16384" at screen X(61.2), Y(122.2) front right
set label "8192x512x4096" at screen X(61.2), Y(146.2) front right
set label "65536x64x64" at screen X(61.2), Y(170.2) front right
set lmargin at screen X(65.2); set rmargin at screen X(234.0)
set tmargin at screen Y(110.2); set bmargin at screen Y(182.2)
set arrow from graph 0, first -0.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 0.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 1.5 rto graph 1, graph 0 nohead back lc rgb shade
set yrange [2.5:-0.5]; unset ytics
set xrange [231.745331:365737.58]; set logscale x
set xtics ("1000" 1.000000000e+03, "10000" 1.000000000e+04, "100000" 1.000000000e+05)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "GFLOP/s" at screen X(149.6), Y(200.9) front center
set label "Bars are 95% intervals." at screen X(3.0), Y(212.6) front font font_of(6) tc rgb faint_ink
set label "matmul, uniform, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)" at screen X(3.0), Y(220.4) front font font_of(6) tc rgb faint_ink
set label "Processor, 16 threads" at screen X(3.0), Y(228.2) front font font_of(6) tc rgb faint_ink
set label "Warning: Code marked own_copies makes its own copies to and from the" at screen X(3.0), Y(236.0) front font font_of(6) tc rgb faint_ink
set label "GPU. All its times include them, even where the others' are of the kernel" at screen X(3.0), Y(243.8) front font font_of(6) tc rgb faint_ink
set label "alone." at screen X(3.0), Y(251.6) front font font_of(6) tc rgb faint_ink
plot data index 0 using 3:($1 + -0.350):($4 - $3):(0) with vectors nohead lc rgb colour[3], \
     data index 0 using 2:($1 + -0.350) with points lc rgb colour[3] pt marker[3] ps dot lw 1.4, \
     data index 1 using 3:($1 + -0.250):($4 - $3):(0) with vectors nohead lc rgb colour[4], \
     data index 1 using 2:($1 + -0.250) with points lc rgb colour[4] pt marker[4] ps dot lw 1.4, \
     data index 2 using 3:($1 + -0.150):($4 - $3):(0) with vectors nohead lc rgb colour[7], \
     data index 2 using 2:($1 + -0.150) with points lc rgb colour[7] pt marker[7] ps dot lw 1.4, \
     data index 3 using 3:($1 + -0.050):($4 - $3):(0) with vectors nohead lc rgb colour[10], \
     data index 3 using 2:($1 + -0.050) with points lc rgb colour[10] pt marker[10] ps dot lw 1.4, \
     data index 4 using 3:($1 + 0.050):($4 - $3):(0) with vectors nohead lc rgb colour[11], \
     data index 4 using 2:($1 + 0.050) with points lc rgb colour[11] pt marker[11] ps dot lw 1.4, \
     data index 5 using 3:($1 + 0.150):($4 - $3):(0) with vectors nohead lc rgb colour[12], \
     data index 5 using 2:($1 + 0.150) with points lc rgb colour[12] pt marker[12] ps dot lw 1.4, \
     data index 6 using 3:($1 + 0.250):($4 - $3):(0) with vectors nohead lc rgb colour[13], \
     data index 6 using 2:($1 + 0.250) with points lc rgb colour[13] pt marker[13] ps dot lw 1.4, \
     data index 7 using 3:($1 + 0.350):($4 - $3):(0) with vectors nohead lc rgb colour[14], \
     data index 7 using 2:($1 + 0.350) with points lc rgb colour[14] pt marker[14] ps dot lw 1.4
unset label; unset arrow; unset object
unset multiplot
