# Prints all that a Julia program could notice of AnyBLAS: the bits of inexact results, its choice
# of BLAS and of threads, and the state of the process. Two runs print the same.
using LinearAlgebra

bits(a) = GC.@preserve a hash(unsafe_string(Ptr{UInt8}(pointer(a)), sizeof(a)))
inexact(n) = reshape(sin.(1.0:n*n), n, n)

for n in (3, 40, 200)
    a = inexact(n)
    positive = a' * a
    println((n, bits(a * a), bits(positive), bits(BLAS.trsm('L', 'U', 'N', 'N', 1.0, positive, a))))
end

for threads in (1, 2)
    BLAS.set_num_threads(threads)
    println(BLAS.get_num_threads(), " threads in ", BLAS.get_config())
end

# Another BLAS, as `using MKL` would choose one, gets the calls from then on. This one only counts.
const calls = Ref(0)
count_call() = (calls[] += 1; nothing)
BLAS.lbt_set_forward("dgemm_", @cfunction(count_call, Cvoid, ()), :ilp64)
inexact(200) * inexact(200)
println(calls[], " call of another BLAS")
@assert calls[] == 1

foreach(println, filter(contains(r"^Sig(Ign|Cgt)"), readlines("/proc/self/status")))
libraries = filter(contains(r"/lib(?!anyblas)\w*blas[^/]*$"), readlines("/proc/self/maps"))
foreach(println, sort(unique(basename.(libraries))))

# A hash keeps the values out of test logs. The shell sets _ to the command.
println(hash(join(sort([k * "=" * v for (k, v) in ENV if !contains(k, r"^(LD_PRELOAD|ANYBLAS_.*|_)$")]))))
println(readchomp(`echo end`))
