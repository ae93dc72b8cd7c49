# Made by breakeven. Run it in this folder: gnuplot speedup.gp

name = "speedup"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 348.0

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
set label "Tuned GPU matmul against cuBLAS" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "Speedup over cublas" at screen X(3.0), Y(21.6) front
set label "" at screen X(11.0), Y(34.9) front point lc rgb colour[1] pt marker[1] ps dot lw 1.4
set label "cublas" at screen X(23.0), Y(34.9) front
set label "" at screen X(91.0), Y(34.9) front point lc rgb colour[2] pt marker[2] ps dot lw 1.4
set label "cuda_tuned" at screen X(103.0), Y(34.9) front
set label "one call and its wait" at screen X(3.0), Y(48.2) front
set lmargin at screen X(43.0); set rmargin at screen X(234.0)
set tmargin at screen Y(56.8); set bmargin at screen Y(148.8)
set yrange [0.906084393:1.17790971]; set logscale y
set ytics ("0.95" 9.500000000e-01, "1" 1.000000000e+00, "1.05" 1.050000000e+00, "1.1" 1.100000000e+00, "1.15" 1.150000000e+00)
set grid ytics back lt 1 lw 0.8 lc rgb rule
set label "speedup" at screen X(5.0), Y(102.8) front center rotate by 90
set xrange [458.252836:9152.81624]; set logscale x
set xtics ("512" 5.120000000e+02, "1024" 1.024000000e+03, "2048" 2.048000000e+03, "4096" 4.096000000e+03, "8192" 8.192000000e+03)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink
set label "kernel alone; break-even: at most 512" at screen X(3.0), Y(170.3) front
plot data index 0 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[1], \
     data index 0 using 1:2 with lines lc rgb colour[1] lw curve_width + 0.00 dt 1, \
     data index 0 every 1::0 using 1:2 with points lc rgb colour[1] pt marker[1] ps dot lw 1.4, \
     data index 1 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[2], \
     data index 1 using 1:2 with lines lc rgb colour[2] lw curve_width + 0.00 dt 1, \
     data index 1 every 1::0 using 1:2 with points lc rgb colour[2] pt marker[2] ps dot lw 1.4
unset label; unset arrow; unset object
set lmargin at screen X(43.0); set rmargin at screen X(234.0)
set tmargin at screen Y(178.8); set bmargin at screen Y(270.9)
set yrange [0.984062492:1.51848445]; set logscale y
set ytics ("1" 1.000000000e+00, "1.1" 1.100000000e+00, "1.2" 1.200000000e+00, "1.3" 1.300000000e+00, "1.4" 1.400000000e+00, "1.5" 1.500000000e+00)
set grid ytics back lt 1 lw 0.8 lc rgb rule
set label "speedup" at screen X(5.0), Y(224.9) front center rotate by 90
set xrange [458.252836:9152.81624]; set logscale x
set xtics ("512" 5.120000000e+02, "1024" 1.024000000e+03, "2048" 2.048000000e+03, "4096" 4.096000000e+03, "8192" 8.192000000e+03)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "size (every dimension)" at screen X(138.5), Y(289.6) front center
set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink
set label "One call includes its launch and the wait for it. The kernel alone is the" at screen X(3.0), Y(301.2) front font font_of(6) tc rgb faint_ink
set label "time of each call when many are queued, where the code allows that." at screen X(3.0), Y(309.1) front font font_of(6) tc rgb faint_ink
set label "Neither includes copies." at screen X(3.0), Y(316.9) front font font_of(6) tc rgb faint_ink
set label "Bars are 95% intervals. Break-even is for cuda_tuned." at screen X(3.0), Y(324.7) front font font_of(6) tc rgb faint_ink
set label "matmul, uniform, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)" at screen X(3.0), Y(332.5) front font font_of(6) tc rgb faint_ink
set label "Processor, 16 threads" at screen X(3.0), Y(340.3) front font font_of(6) tc rgb faint_ink
plot data index 2 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[1], \
     data index 2 using 1:2 with lines lc rgb colour[1] lw curve_width + 0.00 dt 1, \
     data index 2 every 1::0 using 1:2 with points lc rgb colour[1] pt marker[1] ps dot lw 1.4, \
     data index 3 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[2], \
     data index 3 using 1:2 with lines lc rgb colour[2] lw curve_width + 0.00 dt 1, \
     data index 3 every 1::0 using 1:2 with points lc rgb colour[2] pt marker[2] ps dot lw 1.4
unset label; unset arrow; unset object
unset multiplot
