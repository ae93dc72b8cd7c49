# Made by breakeven. Run it in this folder: gnuplot transfers.gp

name = "transfers"
if (!exists("image")) { image = "pdf" }
width = 246.0
height = 504.0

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
set label "Where the time of cuda_split goes, by size" at screen X(3.0), Y(21.6) front
set object rectangle from screen X(7.0), Y(37.9) to screen X(19.0), Y(31.9) noclip fc rgb bar[1] fs solid border rgb faint_ink
set label "copy in" at screen X(23.0), Y(34.9) front
set object rectangle from screen X(7.0), Y(47.4) to screen X(19.0), Y(41.4) noclip fc rgb bar[2] fs solid border rgb faint_ink
set label "kernel" at screen X(23.0), Y(44.4) front
set object rectangle from screen X(127.0), Y(37.9) to screen X(139.0), Y(31.9) noclip fc rgb bar[3] fs solid border rgb faint_ink
set label "launch and wait" at screen X(143.0), Y(34.9) front
set object rectangle from screen X(127.0), Y(47.4) to screen X(139.0), Y(41.4) noclip fc rgb bar[4] fs solid border rgb faint_ink
set label "copy out" at screen X(143.0), Y(44.4) front
set label "total" at screen X(243.0), Y(57.6) front right
set label "with pinned transfers" at screen X(3.0), Y(57.7) front
set lmargin at screen X(23.9); set rmargin at screen X(207.0)
set tmargin at screen Y(64.2); set bmargin at screen Y(169.2)
set label "32" at screen X(20.9), Y(69.5) front right
set label "36.7 us" at screen X(243.0), Y(69.5) front right
set label "64" at screen X(20.9), Y(80.0) front right
set label "41.3 us*" at screen X(243.0), Y(80.0) front right
set label "128" at screen X(20.9), Y(90.5) front right
set label "41.9 us" at screen X(243.0), Y(90.5) front right
set label "256" at screen X(20.9), Y(101.0) front right
set label "55.4 us*" at screen X(243.0), Y(101.0) front right
set label "512" at screen X(20.9), Y(111.5) front right
set label "111 us*" at screen X(243.0), Y(111.5) front right
set label "1024" at screen X(20.9), Y(122.0) front right
set label "339 us" at screen X(243.0), Y(122.0) front right
set label "2048" at screen X(20.9), Y(132.5) front right
set label "1.24 ms*" at screen X(243.0), Y(132.5) front right
set label "4096" at screen X(20.9), Y(143.0) front right
set label "5.01 ms" at screen X(243.0), Y(143.0) front right
set label "4097" at screen X(20.9), Y(153.5) front right
set label "5.11 ms*" at screen X(243.0), Y(153.5) front right
set label "8192" at screen X(20.9), Y(164.0) front right
set label "22.1 ms*" at screen X(243.0), Y(164.0) front right
set yrange [9.5:-0.5]; unset ytics
set xrange [0:100]; unset logscale x
set xtics ("0" 0.000000000e+00, "10" 1.000000000e+01, "20" 2.000000000e+01, "30" 3.000000000e+01, "40" 4.000000000e+01, "50" 5.000000000e+01, "60" 6.000000000e+01, "70" 7.000000000e+01, "80" 8.000000000e+01, "90" 9.000000000e+01, "100" 1.000000000e+02)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "total" at screen X(243.0), Y(190.8) front right
set label "with pageable transfers" at screen X(3.0), Y(190.8) front
plot data index 0 using 2:1:2:3:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[1], \
     data index 0 using 3:1:3:4:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[2], \
     data index 0 using 4:1:4:5:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[3], \
     data index 0 using 5:1:5:6:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[4]
unset label; unset arrow; unset object
set lmargin at screen X(23.9); set rmargin at screen X(207.0)
set tmargin at screen Y(197.3); set bmargin at screen Y(302.4)
set label "32" at screen X(20.9), Y(202.6) front right
set label "36.5 us*" at screen X(243.0), Y(202.6) front right
set label "64" at screen X(20.9), Y(213.1) front right
set label "42.7 us*" at screen X(243.0), Y(213.1) front right
set label "128" at screen X(20.9), Y(223.6) front right
set label "68.8 us*" at screen X(243.0), Y(223.6) front right
set label "256" at screen X(20.9), Y(234.1) front right
set label "125 us*" at screen X(243.0), Y(234.1) front right
set label "512" at screen X(20.9), Y(244.6) front right
set label "424 us*" at screen X(243.0), Y(244.6) front right
set label "1024" at screen X(20.9), Y(255.1) front right
set label "1.95 ms*" at screen X(243.0), Y(255.1) front right
set label "2048" at screen X(20.9), Y(265.6) front right
set label "8.05 ms*" at screen X(243.0), Y(265.6) front right
set label "4096" at screen X(20.9), Y(276.1) front right
set label "30.3 ms*" at screen X(243.0), Y(276.1) front right
set label "4097" at screen X(20.9), Y(286.6) front right
set label "32.1 ms*" at screen X(243.0), Y(286.6) front right
set label "8192" at screen X(20.9), Y(297.1) front right
set label "127 ms*" at screen X(243.0), Y(297.1) front right
set yrange [9.5:-0.5]; unset ytics
set xrange [0:100]; unset logscale x
set xtics ("0" 0.000000000e+00, "10" 1.000000000e+01, "20" 2.000000000e+01, "30" 3.000000000e+01, "40" 4.000000000e+01, "50" 5.000000000e+01, "60" 6.000000000e+01, "70" 7.000000000e+01, "80" 8.000000000e+01, "90" 9.000000000e+01, "100" 1.000000000e+02)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "total" at screen X(243.0), Y(323.9) front right
set label "with staged transfers" at screen X(3.0), Y(323.9) front
plot data index 1 using 2:1:2:3:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[1], \
     data index 1 using 3:1:3:4:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[2], \
     data index 1 using 4:1:4:5:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[3], \
     data index 1 using 5:1:5:6:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[4]
unset label; unset arrow; unset object
set lmargin at screen X(23.9); set rmargin at screen X(207.0)
set tmargin at screen Y(330.5); set bmargin at screen Y(435.5)
set label "32" at screen X(20.9), Y(335.7) front right
set label "36.2 us*" at screen X(243.0), Y(335.7) front right
set label "64" at screen X(20.9), Y(346.2) front right
set label "42.9 us*" at screen X(243.0), Y(346.2) front right
set label "128" at screen X(20.9), Y(356.7) front right
set label "69.1 us" at screen X(243.0), Y(356.7) front right
set label "256" at screen X(20.9), Y(367.2) front right
set label "123 us*" at screen X(243.0), Y(367.2) front right
set label "512" at screen X(20.9), Y(377.7) front right
set label "415 us*" at screen X(243.0), Y(377.7) front right
set label "1024" at screen X(20.9), Y(388.2) front right
set label "1.26 ms*" at screen X(243.0), Y(388.2) front right
set label "2048" at screen X(20.9), Y(398.7) front right
set label "3.04 ms*" at screen X(243.0), Y(398.7) front right
set label "4096" at screen X(20.9), Y(409.2) front right
set label "9.99 ms*" at screen X(243.0), Y(409.2) front right
set label "4097" at screen X(20.9), Y(419.7) front right
set label "9.99 ms*" at screen X(243.0), Y(419.7) front right
set label "8192" at screen X(20.9), Y(430.2) front right
set label "33.3 ms*" at screen X(243.0), Y(430.2) front right
set yrange [9.5:-0.5]; unset ytics
set xrange [0:100]; unset logscale x
set xtics ("0" 0.000000000e+00, "10" 1.000000000e+01, "20" 2.000000000e+01, "30" 3.000000000e+01, "40" 4.000000000e+01, "50" 5.000000000e+01, "60" 6.000000000e+01, "70" 7.000000000e+01, "80" 8.000000000e+01, "90" 9.000000000e+01, "100" 1.000000000e+02)
set grid xtics back lt 1 lw 0.8 lc rgb rule
set label "share of the total time (%)" at screen X(115.5), Y(454.2) front center
set label "Medians. The kernel is timed by itself; launch and wait is what remains. A" at screen X(3.0), Y(465.9) front font font_of(6) tc rgb faint_ink
set label "* marks a time with transfers, or a number made from one, that did not" at screen X(3.0), Y(473.7) front font font_of(6) tc rgb faint_ink
set label "reach the precision asked for (imprecise_total)." at screen X(3.0), Y(481.5) front font font_of(6) tc rgb faint_ink
set label "matmul, uniform, warm cache; NVIDIA H100 80GB HBM3; Intel(R) Xeon(R)" at screen X(3.0), Y(489.3) front font font_of(6) tc rgb faint_ink
set label "Processor, 16 threads" at screen X(3.0), Y(497.1) front font font_of(6) tc rgb faint_ink
plot data index 2 using 2:1:2:3:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[1], \
     data index 2 using 3:1:3:4:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[2], \
     data index 2 using 4:1:4:5:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[3], \
     data index 2 using 5:1:5:6:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border rgb faint_ink lw 0.6 fc rgb bar[4]
unset label; unset arrow; unset object
unset multiplot
