# Made by breakeven. Run it in this folder: gnuplot ladder.gp

name = "ladder"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 447.0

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
set label "Throughput at 8192x8192x8192, without transfers" at screen X(3.0), Y(21.6) front
set object rectangle from screen X(7.0), Y(37.9) to screen X(19.0), Y(31.9) noclip fc rgb bar[4] fs solid border rgb faint_ink
set label "CPU" at screen X(23.0), Y(34.9) front
set object rectangle from screen X(7.0), Y(47.4) to screen X(19.0), Y(41.4) noclip fc rgb bar[1] fs solid border rgb faint_ink
set label "GPU" at screen X(23.0), Y(44.4) front
set object rectangle from screen X(127.0), Y(37.9) to screen X(139.0), Y(31.9) noclip fc rgb bar[3] fs solid border rgb faint_ink
set label "lower precision" at screen X(143.0), Y(34.9) front
set lmargin at screen X(12.0); set rmargin at screen X(234.0)
set tmargin at screen Y(53.1); set bmargin at screen Y(347.1)
set label "serial" at screen X(15.0), Y(60.6) front
set label "9.95 GFLOP/s at 1024" at screen X(234.0), Y(60.6) front right
set label "openmp" at screen X(15.0), Y(81.6) front
set label "129 GFLOP/s at 2048" at screen X(234.0), Y(81.6) front right
set label "openmp_target" at screen X(15.0), Y(102.6) front
set label "1.38 TFLOP/s at 2048" at screen X(234.0), Y(102.6) front right
set label "openblas" at screen X(15.0), Y(123.6) front
set label "1.76 TFLOP/s, 0.992x" at screen X(234.0), Y(123.6) front right
set label "openmp_tuned" at screen X(15.0), Y(144.6) front
set label "1.78 TFLOP/s, 1.00x" at screen X(234.0), Y(144.6) front right
set label "openmp_target_clang" at screen X(15.0), Y(165.6) front
set label "4.50 TFLOP/s at 2048" at screen X(234.0), Y(165.6) front right
set label "cuda_naive" at screen X(15.0), Y(186.6) front
set label "4.94 TFLOP/s at 4096" at screen X(234.0), Y(186.6) front right
set label "cuda_tiled" at screen X(15.0), Y(207.6) front
set label "7.14 TFLOP/s at 4096" at screen X(234.0), Y(207.6) front right
set label "openmp_target_tuned" at screen X(15.0), Y(228.6) front
set label "45.8 TFLOP/s, 25.8x" at screen X(234.0), Y(228.6) front right
set label "cublas" at screen X(15.0), Y(249.6) front
set label "51.8 TFLOP/s, 29.1x" at screen X(234.0), Y(249.6) front right
set label "cuda_tuned" at screen X(15.0), Y(270.6) front
set label "55.1 TFLOP/s, 31.0x" at screen X(234.0), Y(270.6) front right
set label "cuda_pipelined (own_copies)" at screen X(15.0), Y(291.6) front
set label "70.9 TFLOP/s, 39.9x" at screen X(234.0), Y(291.6) front right
set label "cuda_split" at screen X(15.0), Y(312.6) front
set label "210 TFLOP/s, 118x" at screen X(234.0), Y(312.6) front right
set label "cublas_tf32" at screen X(15.0), Y(333.6) front
set label "371 TFLOP/s, 209x" at screen X(234.0), Y(333.6) front right
set yrange [13.5:-0.5]; unset ytics
set xrange [1:422900.641]; set logscale x
set xtics ("1" 1.000000000e+00, "10" 1.000000000e+01, "100" 1.000000000e+02, "1000" 1.000000000e+03, "10000" 1.000000000e+04, "100000" 1.000000000e+05)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "GFLOP/s, logarithmic" at screen X(123.0), Y(365.9) front center
unset grid
set label "Whiskers are 95% intervals. Factors are over the fastest CPU case." at screen X(3.0), Y(377.5) front font font_of(6) tc rgb faint_ink
set label "matmul, uniform, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)" at screen X(3.0), Y(385.3) front font font_of(6) tc rgb faint_ink
set label "Processor, 16 threads" at screen X(3.0), Y(393.1) front font font_of(6) tc rgb faint_ink
set label "Warning: Some speedups of openmp are too uncertain to give: their" at screen X(3.0), Y(400.9) front font font_of(6) tc rgb faint_ink
set label "intervals span a factor of 4 or more. More trials or a quieter machine would" at screen X(3.0), Y(408.8) front font font_of(6) tc rgb faint_ink
set label "narrow them." at screen X(3.0), Y(416.6) front font font_of(6) tc rgb faint_ink
set label "Warning: Code marked own_copies makes its own copies to and from the" at screen X(3.0), Y(424.4) front font font_of(6) tc rgb faint_ink
set label "GPU. All its times include them, even where the others' are of the kernel" at screen X(3.0), Y(432.2) front font font_of(6) tc rgb faint_ink
set label "alone." at screen X(3.0), Y(440.0) front font font_of(6) tc rgb faint_ink
plot data index 0 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[4], \
     data index 0 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 1 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[4], \
     data index 1 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 2 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 2 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 3 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[4], \
     data index 3 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 4 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[4], \
     data index 4 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 5 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 5 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 6 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 6 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 7 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 7 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 8 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 8 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 9 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 9 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 10 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 10 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 11 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 11 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 12 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 12 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 13 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[3], \
     data index 13 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink
unset label; unset arrow; unset object
unset multiplot
