# ---- Style ----
# The colours are mostly from Okabe and Ito's and from Tol's palettes for colour-blind readers, and
# grey is kept for guides. Every curve also has a marker of its own, so nothing is lost in greyscale.

# A variant's name decides its place here. The built-in ones have the first 18, and the rest go
# round the hues in large steps and three shades, without the greens that all look alike.
array colour[121] = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", \
                     "#56B4E9", "#882255", "#332288", "#999933", "#8C510A", "#117733", \
                     "#44AA99", "#AA4499", "#8877DD", "#EE3377", "#225555", "#CC6677"]
do for [i = 19:121] {
    hue = (i * 55 % 144 * 2 + 150) % 360 / 360.
    colour[i] = sprintf("#%06X", hsv2rgb(hue, 1 - i % 3 * 0.15, 0.5 + i % 3 * 0.16))
}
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
leader = "#999999"
rule = "#E2E2E2"
shade = "#D9D9D9"
curve_width = 1.6
guide_width = 1.2

# Bars. Copy in, kernel, launch and wait, and copy out differ in grey too.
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
