# Draws the two charts from the CSV files here: gnuplot charts.gp
set datafile separator ","
set grid linecolor rgb "#dddddd"
set border 3
set tics nomirror
ours = "#1f6fb2"

set terminal svg size 820,1550 font "sans,12" background "white"
set output "targets.svg"
rows = "< awk -F, '$7 != \"\" && $3 == \"cublas\"' targets.csv"
set title "cuBLAS's time over AnyBLAS's, on an H200\nF32 and C32 products split floats into bfloat16 slices, unless strict or portable"
stats rows using 6 nooutput
set yrange [STATS_records:-1]
set xrange [0:*]
set key right top
set arrow 1 from 1, graph 0 to 1, graph 1 nohead front dashtype 2
plot rows using ($6 / 2):0:($6 / 2):(0.35):ytic(strcol(1) . " " . strcol(2)) \
        with boxxyerror fill solid noborder linecolor rgb ours title "measured", \
    "" using 7:0 with points pointtype 7 pointsize 0.5 linecolor rgb "#e08214" title "target"

set terminal svg size 820,380 font "sans,12" background "white"
set output "sweep.svg"
unset arrow 1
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
