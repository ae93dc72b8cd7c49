# Made by breakeven. Run it in this folder: gnuplot overview.gp

name = "overview"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 479.0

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
set label "How much faster is the GPU?" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "Speedups by workload; the key gives their geometric means" at screen X(3.0), Y(21.6) front
set label "" at screen X(11.0), Y(34.9) front point lc rgb colour[1] pt marker[1] ps dot lw 1.4
set label "GPU over the plain loop: 155x" at screen X(23.0), Y(34.9) front
set label "" at screen X(11.0), Y(44.4) front point lc rgb colour[2] pt marker[2] ps dot lw 1.4
set label "GPU over the best CPU code: 43.7x" at screen X(23.0), Y(44.4) front
set label "" at screen X(11.0), Y(53.9) front point lc rgb colour[3] pt marker[3] ps dot lw 1.4
set label "the same, with pinned copies: 1.47x" at screen X(23.0), Y(53.9) front
set label "" at screen X(11.0), Y(63.4) front point lc rgb colour[4] pt marker[4] ps dot lw 1.4
set label "the same, with staged copies: 0.893x" at screen X(23.0), Y(63.4) front
set label "" at screen X(11.0), Y(72.9) front point lc rgb colour[5] pt marker[5] ps dot lw 1.4
set label "the same, with pageable copies: 0.299x (2 of 12)" at screen X(23.0), Y(72.9) front
set label "" at screen X(11.0), Y(82.4) front point lc rgb colour[6] pt marker[6] ps dot lw 1.4
set label "tuned offload over tuned CUDA: 0.908x (2 of 12)" at screen X(23.0), Y(82.4) front
set label "" at screen X(11.0), Y(91.9) front point lc rgb colour[7] pt marker[7] ps dot lw 1.4
set label "plain offload over plain CUDA: 0.861x (2 of 12)" at screen X(23.0), Y(91.9) front
set label "black_scholes" at screen X(55.9), Y(106.7) front right
set label "2²⁶" at screen X(55.9), Y(114.7) front right font font_of(6) tc rgb faint_ink
set label "fft" at screen X(55.9), Y(125.7) front right
set label "4096" at screen X(55.9), Y(133.7) front right font font_of(6) tc rgb faint_ink
set label "histogram" at screen X(55.9), Y(144.7) front right
set label "2²⁸" at screen X(55.9), Y(152.7) front right font font_of(6) tc rgb faint_ink
set label "jacobi" at screen X(55.9), Y(163.7) front right
set label "8192x8192x32" at screen X(55.9), Y(171.7) front right font font_of(6) tc rgb faint_ink
set label "matmul" at screen X(55.9), Y(182.7) front right
set label "2048" at screen X(55.9), Y(190.7) front right font font_of(6) tc rgb faint_ink
set label "nbody" at screen X(55.9), Y(201.7) front right
set label "2¹⁶" at screen X(55.9), Y(209.7) front right font font_of(6) tc rgb faint_ink
set label "reduce" at screen X(55.9), Y(220.7) front right
set label "2²⁸" at screen X(55.9), Y(228.7) front right font font_of(6) tc rgb faint_ink
set label "scan" at screen X(55.9), Y(239.7) front right
set label "2²⁸" at screen X(55.9), Y(247.7) front right font font_of(6) tc rgb faint_ink
set label "sort" at screen X(55.9), Y(258.6) front right
set label "2²⁸" at screen X(55.9), Y(266.6) front right font font_of(6) tc rgb faint_ink
set label "spmv" at screen X(55.9), Y(277.6) front right
set label "2²²" at screen X(55.9), Y(285.6) front right font font_of(6) tc rgb faint_ink
set label "transpose" at screen X(55.9), Y(296.6) front right
set label "16384" at screen X(55.9), Y(304.6) front right font font_of(6) tc rgb faint_ink
set label "vector_add" at screen X(55.9), Y(315.6) front right
set label "2²⁸" at screen X(55.9), Y(323.6) front right font font_of(6) tc rgb faint_ink
set label "all" at screen X(55.9), Y(334.6) front right
set label "geom. mean" at screen X(55.9), Y(342.6) front right font font_of(6) tc rgb faint_ink
set lmargin at screen X(59.9); set rmargin at screen X(169.8)
set tmargin at screen Y(100.7); set bmargin at screen Y(347.6)
set arrow from graph 0, first -0.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 0.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 1.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 2.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 3.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 4.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 5.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 6.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 7.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 8.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 9.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 10.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 11.5 rto graph 1, graph 0 nohead back lc rgb shade
set yrange [12.5:-0.5]; unset ytics
set xrange [0.0391608614:2443.14488]; set logscale x
set xtics ("0.1" 1.000000000e-01, "1" 1.000000000e+00, "10" 1.000000000e+01, "100" 1.000000000e+02, "1000" 1.000000000e+03)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "speedup" at screen X(114.8), Y(366.4) front center
set arrow from first 1, graph 0 to first 1, graph 1 nohead back lc rgb ink
plot data index 0 using 3:($1 + -0.320):($4 - $3):(0) with vectors nohead lc rgb colour[1], \
     data index 0 using 2:($1 + -0.320) with points lc rgb colour[1] pt marker[1] ps dot lw 1.4, \
     data index 1 using 3:($1 + -0.160):($4 - $3):(0) with vectors nohead lc rgb colour[2], \
     data index 1 using 2:($1 + -0.160) with points lc rgb colour[2] pt marker[2] ps dot lw 1.4, \
     data index 2 using 3:($1 + 0.000):($4 - $3):(0) with vectors nohead lc rgb colour[3], \
     data index 2 using 2:($1 + 0.000) with points lc rgb colour[3] pt marker[3] ps dot lw 1.4, \
     data index 3 using 3:($1 + 0.160):($4 - $3):(0) with vectors nohead lc rgb colour[4], \
     data index 3 using 2:($1 + 0.160) with points lc rgb colour[4] pt marker[4] ps dot lw 1.4, \
     data index 4 using 3:($1 + 0.320):($4 - $3):(0) with vectors nohead lc rgb colour[5], \
     data index 4 using 2:($1 + 0.320) with points lc rgb colour[5] pt marker[5] ps dot lw 1.4
unset label; unset arrow; unset object
set lmargin at screen X(181.8); set rmargin at screen X(234.0)
set tmargin at screen Y(100.7); set bmargin at screen Y(347.6)
set arrow from graph 0, first -0.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 0.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 1.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 2.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 3.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 4.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 5.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 6.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 7.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 8.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 9.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 10.5 rto graph 1, graph 0 nohead back lc rgb shade
set arrow from graph 0, first 11.5 rto graph 1, graph 0 nohead back lc rgb shade
set yrange [12.5:-0.5]; unset ytics
set xrange [0.791569761:1.02904069]; set logscale x
set xtics ("0.8" 8.000000000e-01, "0.9" 9.000000000e-01, "1" 1.000000000e+00)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "offload/CUDA" at screen X(207.9), Y(366.4) front center
set arrow from first 1, graph 0 to first 1, graph 1 nohead back lc rgb ink
set label "Bars are 95% intervals." at screen X(3.0), Y(378.0) front font font_of(6) tc rgb faint_ink
set label "Each side is its fastest code in full precision. The plain loop is openmp." at screen X(3.0), Y(385.8) front font font_of(6) tc rgb faint_ink
set label "Only the speedups with copies include one copy to the GPU and one back." at screen X(3.0), Y(393.6) front font font_of(6) tc rgb faint_ink
set label "Staged copies start from pageable memory, and go through pinned buffers" at screen X(3.0), Y(401.4) front font font_of(6) tc rgb faint_ink
set label "on several threads. Offload is set only against CUDA code of its own kind," at screen X(3.0), Y(409.2) front font font_of(6) tc rgb faint_ink
set label "and its time includes its runtime's cost of a launch. Measured on NVIDIA" at screen X(3.0), Y(417.1) front font font_of(6) tc rgb faint_ink
set label "H100 80GB HBM3; Intel(R) Xeon(R) Processor, 16 threads." at screen X(3.0), Y(424.9) front font font_of(6) tc rgb faint_ink
set label "Warning: fft: Up to size 64, the time of fftw is mostly that of starting 16" at screen X(3.0), Y(432.7) front font font_of(6) tc rgb faint_ink
set label "threads, so a win over it there does not count towards break-even. Try it" at screen X(3.0), Y(440.5) front font font_of(6) tc rgb faint_ink
set label "on one thread too." at screen X(3.0), Y(448.3) front font font_of(6) tc rgb faint_ink
set label "Warning: Of the 12 workloads, the mean \"with pageable copies\" covers 2," at screen X(3.0), Y(456.1) front font font_of(6) tc rgb faint_ink
set label "\"offload over CUDA\" covers 2 and \"plain offload over plain CUDA\" covers" at screen X(3.0), Y(463.9) front font font_of(6) tc rgb faint_ink
set label "2." at screen X(3.0), Y(471.7) front font font_of(6) tc rgb faint_ink
plot data index 5 using 3:($1 + -0.200):($4 - $3):(0) with vectors nohead lc rgb colour[6], \
     data index 5 using 2:($1 + -0.200) with points lc rgb colour[6] pt marker[6] ps dot lw 1.4, \
     data index 6 using 3:($1 + 0.200):($4 - $3):(0) with vectors nohead lc rgb colour[7], \
     data index 6 using 2:($1 + 0.200) with points lc rgb colour[7] pt marker[7] ps dot lw 1.4
unset label; unset arrow; unset object
unset multiplot
