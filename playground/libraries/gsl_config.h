/* What GSL's configure would find out about Emscripten's C library. */
#define HAVE_DECL_ISFINITE 1
#define HAVE_DECL_ISINF 1
#define HAVE_DECL_ISNAN 1
#define GSL_COERCE_DBL(number) (number)
#define RETURN_IF_NULL(pointer)                                                                    \
    if (!(pointer))                                                                                \
    return
