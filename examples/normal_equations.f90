! Fits a line to points with the standard BLAS. Nothing here names AnyBLAS:
!
!     gfortran normal_equations.f90 $(pkg-config --libs anyblas-blas)
program normal_equations
    implicit none
    integer, parameter :: dp = kind(1d0), points = 1000
    real(dp) :: a(points, 2), y(points), g(2, 2), fit(2)
    integer :: i
    external :: dsyrk, dgemv, dtrsv

    a(:, 1) = 1
    a(:, 2) = [(real(i, dp) / points, i = 1, points)]
    y = 3 + 2 * a(:, 2)

    call dsyrk('L', 'T', 2, points, 1d0, a, points, 0d0, g, 2)
    call dgemv('T', points, 2, 1d0, a, points, y, 1, 0d0, fit, 1)

    ! Cholesky's factor of g, and the two solves with it.
    g(1, 1) = sqrt(g(1, 1))
    g(2, 1) = g(2, 1) / g(1, 1)
    g(2, 2) = sqrt(g(2, 2) - g(2, 1)**2)
    call dtrsv('L', 'N', 'N', 2, g, 2, fit, 1)
    call dtrsv('L', 'T', 'N', 2, g, 2, fit, 1)

    print '(a, f5.3, a, f5.3, a)', 'y = ', fit(1), ' + ', fit(2), ' x'
    if (.not. sum(abs(fit - [3, 2])) < 1d-9) error stop 'the fit is wrong'
end program normal_equations
