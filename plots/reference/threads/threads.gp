# Made by breakeven. Run it in this folder: gnuplot threads.gp

name = "threads"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 254.0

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
set label "Matrix multiply by thread count" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "Thread scaling, by variant and size" at screen X(3.0), Y(21.6) front
set arrow from screen X(3.0), Y(34.9) to screen X(19.0), Y(34.9) nohead lc rgb colour[1] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(34.9) front point lc rgb colour[1] pt marker[1] ps dot lw 1.4
set label "openmp, 1024" at screen X(23.0), Y(34.9) front
set arrow from screen X(3.0), Y(44.4) to screen X(19.0), Y(44.4) nohead lc rgb colour[2] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(44.4) front point lc rgb colour[2] pt marker[2] ps dot lw 1.4
set label "openmp_tuned, 1024" at screen X(23.0), Y(44.4) front
set arrow from screen X(123.0), Y(34.9) to screen X(139.0), Y(34.9) nohead lc rgb colour[3] lw curve_width + 0.00 dt 1
set label "" at screen X(131.0), Y(34.9) front point lc rgb colour[3] pt marker[3] ps dot lw 1.4
set label "openblas, 1024" at screen X(143.0), Y(34.9) front
set arrow from screen X(123.0), Y(44.4) to screen X(139.0), Y(44.4) nohead lc rgb guide lw guide_width + 0.01 dt 2
set label "ideal" at screen X(143.0), Y(44.4) front
set lmargin at screen X(43.0); set rmargin at screen X(234.0)
set tmargin at screen Y(53.1); set bmargin at screen Y(193.2)
set yrange [0.895025071:17.8765942]; set logscale y
set ytics ("1" 1.000000000e+00, "2" 2.000000000e+00, "5" 5.000000000e+00, "10" 1.000000000e+01)
set grid ytics back lt 1 lw 0.8 lc rgb rule
set label "speedup over one thread" at screen X(5.0), Y(123.2) front center rotate by 90
set xrange [0.895025071:17.8765942]; set logscale x
set xtics ("1" 1.000000000e+00, "2" 2.000000000e+00, "4" 4.000000000e+00, "8" 8.000000000e+00, "16" 1.600000000e+01)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "threads" at screen X(138.5), Y(211.9) front center
set label "Bars are 95% intervals. A point whose interval spans a factor of 4 is too" at screen X(3.0), Y(223.6) front font font_of(6) tc rgb faint_ink
set label "uncertain to draw." at screen X(3.0), Y(231.4) front font font_of(6) tc rgb faint_ink
set label "matmul, uniform, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)" at screen X(3.0), Y(239.2) front font font_of(6) tc rgb faint_ink
set label "Processor, 16 threads" at screen X(3.0), Y(247.0) front font font_of(6) tc rgb faint_ink
plot data index 0 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[1], \
     data index 0 using 1:2 with lines lc rgb colour[1] lw curve_width + 0.00 dt 1, \
     data index 0 every 1::0 using 1:2 with points lc rgb colour[1] pt marker[1] ps dot lw 1.4, \
     data index 1 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[2], \
     data index 1 using 1:2 with lines lc rgb colour[2] lw curve_width + 0.00 dt 1, \
     data index 1 every 1::0 using 1:2 with points lc rgb colour[2] pt marker[2] ps dot lw 1.4, \
     data index 2 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[3], \
     data index 2 using 1:2 with lines lc rgb colour[3] lw curve_width + 0.00 dt 1, \
     data index 2 every 1::0 using 1:2 with points lc rgb colour[3] pt marker[3] ps dot lw 1.4, \
     data index 3 using 1:2 with lines lc rgb guide lw guide_width + 0.01 dt 2
unset label; unset arrow; unset object
unset multiplot
