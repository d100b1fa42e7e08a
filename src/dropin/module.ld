/* The names under which SciPy's wheels call level 3. This is a linker script. */
scipy_sgemm_ = sgemm_; scipy_dgemm_ = dgemm_;
scipy_cgemm_ = cgemm_; scipy_zgemm_ = zgemm_;
scipy_ssyrk_ = ssyrk_; scipy_dsyrk_ = dsyrk_;
scipy_csyrk_ = csyrk_; scipy_zsyrk_ = zsyrk_;
scipy_ssyr2k_ = ssyr2k_; scipy_dsyr2k_ = dsyr2k_;
scipy_csyr2k_ = csyr2k_; scipy_zsyr2k_ = zsyr2k_;
scipy_ssymm_ = ssymm_; scipy_dsymm_ = dsymm_;
scipy_csymm_ = csymm_; scipy_zsymm_ = zsymm_;
scipy_strmm_ = strmm_; scipy_dtrmm_ = dtrmm_;
scipy_ctrmm_ = ctrmm_; scipy_ztrmm_ = ztrmm_;
scipy_strsm_ = strsm_; scipy_dtrsm_ = dtrsm_;
scipy_ctrsm_ = ctrsm_; scipy_ztrsm_ = ztrsm_;
scipy_chemm_ = chemm_; scipy_zhemm_ = zhemm_;
scipy_cherk_ = cherk_; scipy_zherk_ = zherk_;
scipy_cher2k_ = cher2k_; scipy_zher2k_ = zher2k_;

/* NumPy 1's names for what NumPy 2 calls with a prefix. */
cblas_sgemm64_ = scipy_cblas_sgemm64_; cblas_dgemm64_ = scipy_cblas_dgemm64_;
cblas_cgemm64_ = scipy_cblas_cgemm64_; cblas_zgemm64_ = scipy_cblas_zgemm64_;
cblas_ssyrk64_ = scipy_cblas_ssyrk64_; cblas_dsyrk64_ = scipy_cblas_dsyrk64_;
cblas_csyrk64_ = scipy_cblas_csyrk64_; cblas_zsyrk64_ = scipy_cblas_zsyrk64_;
