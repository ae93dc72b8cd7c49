# Made by breakeven. Run it in this folder: gnuplot overview-roofline.gp

name = "overview-roofline"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 375.0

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
set label "Roofline of all workloads" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "With the highest ceilings that their sweeps measured" at screen X(3.0), Y(21.6) front
set arrow from screen X(3.0), Y(34.9) to screen X(19.0), Y(34.9) nohead lc rgb colour[1] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(34.9) front point lc rgb colour[1] pt marker[1] ps dot lw 1.4
set label "black_scholes" at screen X(23.0), Y(34.9) front
set arrow from screen X(3.0), Y(44.4) to screen X(19.0), Y(44.4) nohead lc rgb colour[2] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(44.4) front point lc rgb colour[2] pt marker[2] ps dot lw 1.4
set label "fft" at screen X(23.0), Y(44.4) front
set arrow from screen X(3.0), Y(53.9) to screen X(19.0), Y(53.9) nohead lc rgb colour[3] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(53.9) front point lc rgb colour[3] pt marker[3] ps dot lw 1.4
set label "histogram" at screen X(23.0), Y(53.9) front
set arrow from screen X(3.0), Y(63.4) to screen X(19.0), Y(63.4) nohead lc rgb colour[4] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(63.4) front point lc rgb colour[4] pt marker[4] ps dot lw 1.4
set label "jacobi" at screen X(23.0), Y(63.4) front
set arrow from screen X(3.0), Y(72.9) to screen X(19.0), Y(72.9) nohead lc rgb colour[5] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(72.9) front point lc rgb colour[5] pt marker[5] ps dot lw 1.4
set label "matmul" at screen X(23.0), Y(72.9) front
set arrow from screen X(83.0), Y(34.9) to screen X(99.0), Y(34.9) nohead lc rgb colour[6] lw curve_width + 0.00 dt 1
set label "" at screen X(91.0), Y(34.9) front point lc rgb colour[6] pt marker[6] ps dot lw 1.4
set label "nbody" at screen X(103.0), Y(34.9) front
set arrow from screen X(83.0), Y(44.4) to screen X(99.0), Y(44.4) nohead lc rgb colour[7] lw curve_width + 0.00 dt 1
set label "" at screen X(91.0), Y(44.4) front point lc rgb colour[7] pt marker[7] ps dot lw 1.4
set label "reduce" at screen X(103.0), Y(44.4) front
set arrow from screen X(83.0), Y(53.9) to screen X(99.0), Y(53.9) nohead lc rgb colour[8] lw curve_width + 0.00 dt 1
set label "" at screen X(91.0), Y(53.9) front point lc rgb colour[8] pt marker[8] ps dot lw 1.4
set label "scan" at screen X(103.0), Y(53.9) front
set arrow from screen X(83.0), Y(63.4) to screen X(99.0), Y(63.4) nohead lc rgb colour[9] lw curve_width + 0.00 dt 1
set label "" at screen X(91.0), Y(63.4) front point lc rgb colour[9] pt marker[9] ps dot lw 1.4
set label "sort" at screen X(103.0), Y(63.4) front
set arrow from screen X(83.0), Y(72.9) to screen X(99.0), Y(72.9) nohead lc rgb colour[10] lw curve_width + 0.00 dt 1
set label "" at screen X(91.0), Y(72.9) front point lc rgb colour[10] pt marker[10] ps dot lw 1.4
set label "spmv" at screen X(103.0), Y(72.9) front
set arrow from screen X(163.0), Y(34.9) to screen X(179.0), Y(34.9) nohead lc rgb colour[11] lw curve_width + 0.00 dt 1
set label "" at screen X(171.0), Y(34.9) front point lc rgb colour[11] pt marker[11] ps dot lw 1.4
set label "transpose" at screen X(183.0), Y(34.9) front
set arrow from screen X(163.0), Y(44.4) to screen X(179.0), Y(44.4) nohead lc rgb colour[12] lw curve_width + 0.00 dt 1
set label "" at screen X(171.0), Y(44.4) front point lc rgb colour[12] pt marker[12] ps dot lw 1.4
set label "vector_add" at screen X(183.0), Y(44.4) front
set arrow from screen X(163.0), Y(53.9) to screen X(179.0), Y(53.9) nohead lc rgb guide lw guide_width + 0.00 dt 1
set label "CPU FP32 roof" at screen X(183.0), Y(53.9) front
set arrow from screen X(163.0), Y(63.4) to screen X(179.0), Y(63.4) nohead lc rgb guide lw guide_width + 0.01 dt 2
set label "GPU FP32 roof" at screen X(183.0), Y(63.4) front
set arrow from screen X(163.0), Y(72.9) to screen X(179.0), Y(72.9) nohead lc rgb guide lw guide_width + 0.02 dt 3
set label "FP16/3 roof" at screen X(183.0), Y(72.9) front
set lmargin at screen X(43.0); set rmargin at screen X(234.0)
set tmargin at screen Y(81.7); set bmargin at screen Y(251.7)
set yrange [0.690803272:419603.161]; set logscale y
set ytics ("1" 1.000000000e+00, "10" 1.000000000e+01, "100" 1.000000000e+02, "1000" 1.000000000e+03, "10000" 1.000000000e+04, "100000" 1.000000000e+05)
set grid ytics back lt 1 lw 0.8 lc rgb rule
set label "billion operations per second" at screen X(5.0), Y(166.7) front center rotate by 90
set xrange [0.0490724146:79493.7932]; set logscale x
set xtics ("0.1" 1.000000000e-01, "1" 1.000000000e+00, "10" 1.000000000e+01, "100" 1.000000000e+02, "1000" 1.000000000e+03, "10000" 1.000000000e+04)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "operations per byte of the least possible traffic" at screen X(138.5), Y(270.4) front center
set label "Bars are 95% intervals." at screen X(3.0), Y(282.0) front font font_of(6) tc rgb faint_ink
set label "A line joins a workload's best CPU code to its best GPU code, without" at screen X(3.0), Y(289.8) front font font_of(6) tc rgb faint_ink
set label "transfers, at the overview's size. An operation is a FLOP; for histogram," at screen X(3.0), Y(297.6) front font font_of(6) tc rgb faint_ink
set label "scan, sort and transpose, it is one item handled. Data that fits a cache can" at screen X(3.0), Y(305.4) front font font_of(6) tc rgb faint_ink
set label "pass the memory's roof. Measured on NVIDIA H100 80GB HBM3; Intel(R)" at screen X(3.0), Y(313.2) front font font_of(6) tc rgb faint_ink
set label "Xeon(R) Processor, 16 threads." at screen X(3.0), Y(321.1) front font font_of(6) tc rgb faint_ink
set label "Warning: fft: Up to size 64, the time of fftw is mostly that of starting 16" at screen X(3.0), Y(328.9) front font font_of(6) tc rgb faint_ink
set label "threads, so a win over it there does not count towards break-even. Try it" at screen X(3.0), Y(336.7) front font font_of(6) tc rgb faint_ink
set label "on one thread too." at screen X(3.0), Y(344.5) front font font_of(6) tc rgb faint_ink
set label "Warning: Of the 12 workloads, the mean \"with pageable copies\" covers 2," at screen X(3.0), Y(352.3) front font font_of(6) tc rgb faint_ink
set label "\"offload over CUDA\" covers 2 and \"plain offload over plain CUDA\" covers" at screen X(3.0), Y(360.1) front font font_of(6) tc rgb faint_ink
set label "2." at screen X(3.0), Y(367.9) front font font_of(6) tc rgb faint_ink
plot data index 0 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[1], \
     data index 0 using 1:2 with lines lc rgb colour[1] lw curve_width + 0.00 dt 1, \
     data index 0 every 1::0 using 1:2 with points lc rgb colour[1] pt marker[1] ps dot lw 1.4, \
     data index 1 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[2], \
     data index 1 using 1:2 with lines lc rgb colour[2] lw curve_width + 0.00 dt 1, \
     data index 1 every 1::0 using 1:2 with points lc rgb colour[2] pt marker[2] ps dot lw 1.4, \
     data index 2 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[3], \
     data index 2 using 1:2 with lines lc rgb colour[3] lw curve_width + 0.00 dt 1, \
     data index 2 every 1::0 using 1:2 with points lc rgb colour[3] pt marker[3] ps dot lw 1.4, \
     data index 3 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[4], \
     data index 3 using 1:2 with lines lc rgb colour[4] lw curve_width + 0.00 dt 1, \
     data index 3 every 1::0 using 1:2 with points lc rgb colour[4] pt marker[4] ps dot lw 1.4, \
     data index 4 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[5], \
     data index 4 using 1:2 with lines lc rgb colour[5] lw curve_width + 0.00 dt 1, \
     data index 4 every 1::0 using 1:2 with points lc rgb colour[5] pt marker[5] ps dot lw 1.4, \
     data index 5 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[6], \
     data index 5 using 1:2 with lines lc rgb colour[6] lw curve_width + 0.00 dt 1, \
     data index 5 every 1::0 using 1:2 with points lc rgb colour[6] pt marker[6] ps dot lw 1.4, \
     data index 6 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[7], \
     data index 6 using 1:2 with lines lc rgb colour[7] lw curve_width + 0.00 dt 1, \
     data index 6 every 1::0 using 1:2 with points lc rgb colour[7] pt marker[7] ps dot lw 1.4, \
     data index 7 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[8], \
     data index 7 using 1:2 with lines lc rgb colour[8] lw curve_width + 0.00 dt 1, \
     data index 7 every 1::0 using 1:2 with points lc rgb colour[8] pt marker[8] ps dot lw 1.4, \
     data index 8 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[9], \
     data index 8 using 1:2 with lines lc rgb colour[9] lw curve_width + 0.00 dt 1, \
     data index 8 every 1::0 using 1:2 with points lc rgb colour[9] pt marker[9] ps dot lw 1.4, \
     data index 9 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[10], \
     data index 9 using 1:2 with lines lc rgb colour[10] lw curve_width + 0.00 dt 1, \
     data index 9 every 1::0 using 1:2 with points lc rgb colour[10] pt marker[10] ps dot lw 1.4, \
     data index 10 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[11], \
     data index 10 using 1:2 with lines lc rgb colour[11] lw curve_width + 0.00 dt 1, \
     data index 10 every 1::0 using 1:2 with points lc rgb colour[11] pt marker[11] ps dot lw 1.4, \
     data index 11 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[12], \
     data index 11 using 1:2 with lines lc rgb colour[12] lw curve_width + 0.00 dt 1, \
     data index 11 every 1::0 using 1:2 with points lc rgb colour[12] pt marker[12] ps dot lw 1.4, \
     data index 12 using 1:2 with lines lc rgb guide lw guide_width + 0.00 dt 1, \
     data index 13 using 1:2 with lines lc rgb guide lw guide_width + 0.01 dt 2, \
     data index 14 using 1:2 with lines lc rgb guide lw guide_width + 0.02 dt 3
unset label; unset arrow; unset object
unset multiplot
