# Prints all that an R program could notice of AnyBLAS: the bits of inexact results, what becomes
# of a wrong argument, and the state of the process. Two runs print the same.
# The argument is the library built from mistake.c.

show <- function(label, ...) {
    results <- list(...)
    file <- tempfile()
    for (name in names(results)) {
        writeBin(as.vector(results[[name]]), file)
        cat(label, name, tools::md5sum(file), "\n")
    }
}
random <- function(n) matrix(runif(n * n), n)

set.seed(1)
for (n in c(3, 40, 200)) {
    a <- random(n)
    b <- random(n)
    z <- a + 1i * b
    positive <- crossprod(a) + diag(n)
    show(n, gemm = a %*% a, zgemm = z %*% z, syrk = positive, gemv = a %*% b[, 1],
         solve = solve(a, b), zsolve = solve(z), chol = chol(positive),
         trsm = backsolve(positive, b), eigen = eigen(positive)$vectors, qr = qr(a)$qr,
         prcomp = prcomp(a)$x, lm = lm.fit(a[, 1:2], b[, 1])$coefficients)
}

# Enough work for `auto` to look for a GPU.
a <- random(2000)
for (i in 1:8) product <- a %*% a
show(2000, gemm = product)

# R's xerbla does not return: it jumps out of the BLAS call, which must leave the next one working.
dyn.load(commandArgs(TRUE))
for (i in 1:2) cat(tryCatch(.C("make_mistake"), error = conditionMessage), "\n", sep = "")
show("after an error", gemm = b %*% b)

matches <- function(pattern, file) {
    lines <- readLines(file)
    sort(unique(regmatches(lines, regexpr(pattern, lines, perl = TRUE))))
}
writeLines(c(matches("^(Threads|SigBlk|SigIgn|SigCgt).*", "/proc/self/status"),
             matches("/\\S*/lib(?!anyblas)\\w*blas[^/]*$", "/proc/self/maps")))

# Hashes keep the values out of test logs. The shell sets _ to the command.
variables <- as.list(Sys.getenv())
varying <- grepl("^(LD_PRELOAD|ANYBLAS_.*|_|R_SESSION_TMPDIR)$", names(variables))
do.call(show, c("variable", variables[!varying]))
writeLines("end")
