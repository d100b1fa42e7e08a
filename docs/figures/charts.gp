# Draws the charts from the CSV files here: gnuplot charts.gp
set datafile separator ","
set grid linecolor rgb "#dddddd"
set border 3
set tics nomirror
ours = "#1f6fb2"

set terminal svg size 820,1750 font "sans,12" background "white"
set output "targets.svg"
rows = "< awk -F, '$7 != \"\" && $3 == \"cublas\"' targets.csv"
set title "cuBLAS's time over AnyBLAS's, on an H100\nLarge products use 16-bit or INT8 tensor cores, unless strict or portable"
stats rows using 6 nooutput
set yrange [STATS_records:-1]
set xrange [0:*]
set key right top
set arrow 1 from 1, graph 0 to 1, graph 1 nohead front dashtype 2
plot rows using ($6 / 2):0:($6 / 2):(0.35):ytic(strcol(1) . " " . strcol(2)) \
        with boxxyerror fill solid noborder linecolor rgb ours title "measured", \
    "" using 7:0 with points pointtype 7 pointsize 0.5 linecolor rgb "#e08214" title "target"

set terminal svg size 820,420 font "sans,12" background "white"
set output "numpy.svg"
rows = "< awk -F, '$2 == 5000' numpy.csv"
set title "NumPy and SciPy at n = 5000, unchanged: 16 Xeon cores, and an H200" noenhanced
stats [*:*][*:*] rows using 3 nooutput
unset arrow 1
set yrange [STATS_records - 0.4:-0.7]
set xrange [0:1.05 * STATS_max]
set xlabel "seconds"
set ytics noenhanced
plot rows using ($3 / 2):($0 - 0.2):($3 / 2):(0.19) with boxxyerror fill solid noborder \
        linecolor rgb "#aaaaaa" title "alone", \
    "" using ($5 / 2):($0 + 0.2):($5 / 2):(0.19) with boxxyerror fill solid noborder \
        linecolor rgb ours title "anyblas run", \
    "" using 5:($0 + 0.2):(sprintf("%.1fx", $3 / $5)) with labels left offset 0.5, 0 \
        font ",10" textcolor rgb ours notitle, \
    "" using (0):0:ytic(1) with dots notitle

set terminal svg size 820,380 font "sans,12" background "white"
set output "sweep.svg"
set logscale x 2
set xrange [64:8192]
set yrange [0:*]
set xtics autofreq
set ytics autofreq
set xlabel "n"
set ylabel "TFLOP/s"
set key left top
order(shape) = real(shape[1:strstrt(shape, "x") - 1])
rate(time) = 2 * order(strcol(2)) ** 3 / time / 1e6
layouts = "NN NT TN TT"
set multiplot layout 1, 2
do for [type in "s d"] {
    set title type eq "s" ? "sgemm, split into bfloat16 slices where large" : "dgemm"
    lines(layout) = "< grep '^" . type . "gemm/" . layout . ",' sweep.csv"
    plot for [i = 1:4] lines(word(layouts, i)) using (order(strcol(2))):(rate($4)) \
            with linespoints pointtype 7 pointsize 0.3 linecolor rgb ours title i == 1 ? "AnyBLAS" : "", \
        for [i = 1:4] lines(word(layouts, i)) using (order(strcol(2))):(rate($5)) \
            with lines linecolor rgb "#888888" title i == 1 ? "cuBLAS" : ""
}
unset multiplot
