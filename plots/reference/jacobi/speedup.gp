# Made by breakeven. Run it in this folder: gnuplot speedup.gp

name = "speedup"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 609.0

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
set label "32 steps of Jacobi's method" at screen X(3.0), Y(8.5) front font font_of(8.5)
set label "Speedup over the fastest CPU case" at screen X(3.0), Y(21.6) front
set arrow from screen X(3.0), Y(34.9) to screen X(19.0), Y(34.9) nohead lc rgb colour[3] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(34.9) front point lc rgb colour[3] pt marker[3] ps dot lw 1.4
set label "openmp_target" at screen X(23.0), Y(34.9) front
set arrow from screen X(3.0), Y(44.4) to screen X(19.0), Y(44.4) nohead lc rgb colour[4] lw curve_width + 0.00 dt 1
set label "" at screen X(11.0), Y(44.4) front point lc rgb colour[4] pt marker[4] ps dot lw 1.4
set label "cuda_tuned" at screen X(23.0), Y(44.4) front
set arrow from screen X(83.0), Y(34.9) to screen X(99.0), Y(34.9) nohead lc rgb colour[1] lw curve_width + 0.01 dt 2
set label "" at screen X(91.0), Y(34.9) front point lc rgb colour[1] pt marker[1] ps dot lw 1.4
set label "openmp" at screen X(103.0), Y(34.9) front
set arrow from screen X(83.0), Y(44.4) to screen X(99.0), Y(44.4) nohead lc rgb colour[2] lw curve_width + 0.01 dt 2
set label "" at screen X(91.0), Y(44.4) front point lc rgb colour[2] pt marker[2] ps dot lw 1.4
set label "openmp_tuned" at screen X(103.0), Y(44.4) front
set label "one call and its wait; break-even: 64x64x32 to 256x256x32" at screen X(3.0), Y(57.7) front
set lmargin at screen X(43.0); set rmargin at screen X(234.0)
set tmargin at screen Y(66.2); set bmargin at screen Y(158.2)
set yrange [0.00420238854:56.9850099]; set logscale y
set ytics ("0.01" 1.000000000e-02, "0.1" 1.000000000e-01, "1" 1.000000000e+00, "10" 1.000000000e+01)
set grid ytics back lt 1 lw 0.8 lc rgb rule
set label "speedup" at screen X(5.0), Y(112.2) front center rotate by 90
set xrange [416132.835:1.58620445e+10]; set logscale x
set xtics ("10⁶" 1.000000000e+06, "10⁷" 1.000000000e+07, "10⁸" 1.000000000e+08, "10⁹" 1.000000000e+09, "10¹⁰" 1.000000000e+10)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink
set object rectangle from first 6.150400000e+05, graph 0 to first 1.032256000e+07, graph 1 back fc rgb shade fs transparent solid 0.7 noborder
set label "kernel alone; break-even: 64x64x32 to 256x256x32" at screen X(3.0), Y(179.8) front
plot data index 0 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[3], \
     data index 0 using 1:2 with lines lc rgb colour[3] lw curve_width + 0.00 dt 1, \
     data index 0 every 1::0 using 1:2 with points lc rgb colour[3] pt marker[3] ps dot lw 1.4, \
     data index 1 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[4], \
     data index 1 using 1:2 with lines lc rgb colour[4] lw curve_width + 0.00 dt 1, \
     data index 1 every 1::0 using 1:2 with points lc rgb colour[4] pt marker[4] ps dot lw 1.4
unset label; unset arrow; unset object
set lmargin at screen X(43.0); set rmargin at screen X(234.0)
set tmargin at screen Y(188.3); set bmargin at screen Y(280.4)
set yrange [0.00420053262:57.6432582]; set logscale y
set ytics ("0.01" 1.000000000e-02, "0.1" 1.000000000e-01, "1" 1.000000000e+00, "10" 1.000000000e+01)
set grid ytics back lt 1 lw 0.8 lc rgb rule
set label "speedup" at screen X(5.0), Y(234.4) front center rotate by 90
set xrange [416132.835:1.58620445e+10]; set logscale x
set xtics ("10⁶" 1.000000000e+06, "10⁷" 1.000000000e+07, "10⁸" 1.000000000e+08, "10⁹" 1.000000000e+09, "10¹⁰" 1.000000000e+10)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink
set object rectangle from first 6.150400000e+05, graph 0 to first 1.032256000e+07, graph 1 back fc rgb shade fs transparent solid 0.7 noborder
set label "with pinned transfers; break-even: 64x64x32 to 256x256x32" at screen X(3.0), Y(301.9) front
plot data index 2 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[1], \
     data index 2 using 1:2 with lines lc rgb colour[1] lw curve_width + 0.01 dt 2, \
     data index 2 every 1::0 using 1:2 with points lc rgb colour[1] pt marker[1] ps dot lw 1.4, \
     data index 3 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[2], \
     data index 3 using 1:2 with lines lc rgb colour[2] lw curve_width + 0.01 dt 2, \
     data index 3 every 1::0 using 1:2 with points lc rgb colour[2] pt marker[2] ps dot lw 1.4, \
     data index 4 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[3], \
     data index 4 using 1:2 with lines lc rgb colour[3] lw curve_width + 0.00 dt 1, \
     data index 4 every 1::0 using 1:2 with points lc rgb colour[3] pt marker[3] ps dot lw 1.4, \
     data index 5 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[4], \
     data index 5 using 1:2 with lines lc rgb colour[4] lw curve_width + 0.00 dt 1, \
     data index 5 every 1::0 using 1:2 with points lc rgb colour[4] pt marker[4] ps dot lw 1.4
unset label; unset arrow; unset object
set lmargin at screen X(43.0); set rmargin at screen X(234.0)
set tmargin at screen Y(310.5); set bmargin at screen Y(402.5)
set yrange [0.363199169:4.36588815]; set logscale y
set ytics ("0.5" 5.000000000e-01, "1" 1.000000000e+00, "2" 2.000000000e+00)
set grid ytics back lt 1 lw 0.8 lc rgb rule
set label "speedup" at screen X(5.0), Y(356.5) front center rotate by 90
set xrange [416132.835:1.58620445e+10]; set logscale x
set xtics ("10⁶" 1.000000000e+06, "10⁷" 1.000000000e+07, "10⁸" 1.000000000e+08, "10⁹" 1.000000000e+09, "10¹⁰" 1.000000000e+10)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink
set object rectangle from first 6.150400000e+05, graph 0 to first 1.032256000e+07, graph 1 back fc rgb shade fs transparent solid 0.7 noborder
set label "with staged transfers; break-even: 64x64x32 to 1024x1024x32" at screen X(3.0), Y(424.0) front
plot data index 6 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[4], \
     data index 6 using 1:2 with lines lc rgb colour[4] lw curve_width + 0.00 dt 1, \
     data index 6 every 1::0 using 1:2 with points lc rgb colour[4] pt marker[4] ps dot lw 1.4
unset label; unset arrow; unset object
set lmargin at screen X(43.0); set rmargin at screen X(234.0)
set tmargin at screen Y(432.6); set bmargin at screen Y(524.6)
set yrange [0.361311288:2.06755406]; set logscale y
set ytics ("0.5" 5.000000000e-01, "1" 1.000000000e+00, "1.5" 1.500000000e+00, "2" 2.000000000e+00)
set grid ytics back lt 1 lw 0.8 lc rgb rule
set label "speedup" at screen X(5.0), Y(478.6) front center rotate by 90
set xrange [416132.835:1.58620445e+10]; set logscale x
set xtics ("10⁶" 1.000000000e+06, "10⁷" 1.000000000e+07, "10⁸" 1.000000000e+08, "10⁹" 1.000000000e+09, "10¹⁰" 1.000000000e+10)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "FLOPs per call" at screen X(138.5), Y(543.3) front center
set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink
set object rectangle from first 6.150400000e+05, graph 0 to first 1.671174400e+08, graph 1 back fc rgb shade fs transparent solid 0.7 noborder
set label "One call includes its launch and the wait for it. The kernel alone is the" at screen X(3.0), Y(555.0) front font font_of(6) tc rgb faint_ink
set label "time of each call when many are queued, where the code allows that." at screen X(3.0), Y(562.8) front font font_of(6) tc rgb faint_ink
set label "Neither includes copies." at screen X(3.0), Y(570.5) front font font_of(6) tc rgb faint_ink
set label "Of the times with transfers, 10 of 10 are not known to 1%." at screen X(3.0), Y(578.3) front font font_of(6) tc rgb faint_ink
set label "Bars are 95% intervals. Break-even, shaded, is for cuda_tuned." at screen X(3.0), Y(586.1) front font font_of(6) tc rgb faint_ink
set label "jacobi, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R) Processor," at screen X(3.0), Y(593.9) front font font_of(6) tc rgb faint_ink
set label "16 threads" at screen X(3.0), Y(601.7) front font font_of(6) tc rgb faint_ink
plot data index 7 using 1:3:(0):($4 - $3) with vectors nohead lc rgb colour[4], \
     data index 7 using 1:2 with lines lc rgb colour[4] lw curve_width + 0.00 dt 1, \
     data index 7 every 1::0 using 1:2 with points lc rgb colour[4] pt marker[4] ps dot lw 1.4
unset label; unset arrow; unset object
unset multiplot
