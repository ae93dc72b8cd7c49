# Made by breakeven. Run it in this folder: gnuplot ladder.gp

name = "ladder"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 351.0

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
set label "Vector add" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "Throughput at 268435456, without transfers" at screen X(3.0), Y(21.6) front
set object rectangle from screen X(7.0), Y(37.9) to screen X(19.0), Y(31.9) noclip fc rgb bar[4] fs solid border rgb faint_ink
set label "CPU" at screen X(23.0), Y(34.9) front
set object rectangle from screen X(47.0), Y(37.9) to screen X(59.0), Y(31.9) noclip fc rgb bar[1] fs solid border rgb faint_ink
set label "GPU" at screen X(63.0), Y(34.9) front
set lmargin at screen X(12.0); set rmargin at screen X(234.0)
set tmargin at screen Y(43.6); set bmargin at screen Y(274.6)
set label "serial" at screen X(15.0), Y(51.1) front
set label "7.57 GB/s, 0.0863x" at screen X(234.0), Y(51.1) front right
set label "cuda_pipelined (own_copies)" at screen X(15.0), Y(72.1) front
set label "49.1 GB/s, 0.560x" at screen X(234.0), Y(72.1) front right
set label "openmp" at screen X(15.0), Y(93.1) front
set label "73.3 GB/s, 0.836x" at screen X(234.0), Y(93.1) front right
set label "openmp_tuned" at screen X(15.0), Y(114.1) front
set label "87.7 GB/s, 1.00x" at screen X(234.0), Y(114.1) front right
set label "openmp_target" at screen X(15.0), Y(135.1) front
set label "1.19 TB/s, 13.6x" at screen X(234.0), Y(135.1) front right
set label "openmp_target_clang" at screen X(15.0), Y(156.1) front
set label "2.46 TB/s, 28.0x" at screen X(234.0), Y(156.1) front right
set label "cuda_grid_stride" at screen X(15.0), Y(177.1) front
set label "2.77 TB/s, 31.5x" at screen X(234.0), Y(177.1) front right
set label "cuda_naive" at screen X(15.0), Y(198.1) front
set label "2.78 TB/s, 31.7x" at screen X(234.0), Y(198.1) front right
set label "cublas" at screen X(15.0), Y(219.1) front
set label "3.04 TB/s, 34.6x" at screen X(234.0), Y(219.1) front right
set label "openmp_target_tuned" at screen X(15.0), Y(240.1) front
set label "3.04 TB/s, 34.7x" at screen X(234.0), Y(240.1) front right
set label "cuda_tuned" at screen X(15.0), Y(261.1) front
set label "3.06 TB/s, 34.8x" at screen X(234.0), Y(261.1) front right
set yrange [10.5:-0.5]; unset ytics
set xrange [1:3364.72501]; set logscale x
set xtics ("1" 1.000000000e+00, "10" 1.000000000e+01, "100" 1.000000000e+02, "1000" 1.000000000e+03)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "GB/s, logarithmic" at screen X(123.0), Y(293.4) front center
unset grid
set label "Whiskers are 95% intervals. Factors are over the fastest CPU case." at screen X(3.0), Y(305.0) front font font_of(6) tc rgb faint_ink
set label "vector_add, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)" at screen X(3.0), Y(312.8) front font font_of(6) tc rgb faint_ink
set label "Processor, 16 threads" at screen X(3.0), Y(320.6) front font font_of(6) tc rgb faint_ink
set label "Warning: Code marked own_copies makes its own copies to and from the" at screen X(3.0), Y(328.4) front font font_of(6) tc rgb faint_ink
set label "GPU. All its times include them, even where the others' are of the kernel" at screen X(3.0), Y(336.2) front font font_of(6) tc rgb faint_ink
set label "alone." at screen X(3.0), Y(344.1) front font font_of(6) tc rgb faint_ink
plot data index 0 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[4], \
     data index 0 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 1 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
     data index 1 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 2 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[4], \
     data index 2 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 3 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[4], \
     data index 3 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink, \
     data index 4 using 2:1:(1.000000e+00):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb faint_ink fc rgb bar[1], \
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
     data index 10 using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink
unset label; unset arrow; unset object
unset multiplot
