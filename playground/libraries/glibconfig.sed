# Fills in GLib's glibconfig.h.in for 64-bit WebAssembly, in place of its own build system.
s/^#mesondefine \(GLIB_HAVE_ALLOCA_H\)/#define \1 1/
s/^#mesondefine \(GLIB_USING_SYSTEM_PRINTF\)/#define \1 1/
s/^#mesondefine \(G_ATOMIC_LOCK_FREE\)/#define \1 1/
/^#mesondefine/d
s/@GLIB_MAJOR_VERSION@/2/
s/@GLIB_MINOR_VERSION@/74/
s/@GLIB_MICRO_VERSION@/0/
s/@glib_os@/#define G_OS_UNIX/
s/@glib_vacopy@/#define G_VA_COPY va_copy/
s/@glib_extension@//
s/@g_threads_impl_def@/POSIX/

# Integers. int64_t is long long here, and pointers are long.
s/@gint16@/short/
s/@gint16_modifier@/"h"/
s/@gint16_format@/"hi"/
s/@guint16_format@/"hu"/
s/@gint32@/int/
s/@gint32_modifier@/""/
s/@gint32_format@/"i"/
s/@guint32_format@/"u"/
s/@gint64@/long long/
s/@gint64_modifier@/"ll"/
s/@gint64_format@/"lli"/
s/@guint64_format@/"llu"/
s/@gint64_constant@/(val##LL)/
s/@guint64_constant@/(val##ULL)/
s/@glib_[a-z]*_type_define@/long/
s/@glib_msize_type@/LONG/
s/@glib_gpi_cast@/(glong)/
s/@glib_gpui_cast@/(gulong)/
s/@g[a-z]*_modifier@/"l"/
s/@gssize_format@/"li"/
s/@gintptr_format@/"li"/
s/@g[a-z]*_format@/"lu"/
s/@glib_[a-z_]*@/8/
s/@gintbits@/32/
s/@g[a-z]*bits@/64/
s/@g_bs_native@/LE/
s/@g_bs_alien@/BE/
s/@g_byte_order@/G_LITTLE_ENDIAN/

# The system, as on Linux.
s/@g_pid_type@/int/
s/@g_pid_format@/"i"/
s/@g_pollfd_format@/"%d"/
s/@g_pollin@/1/
s/@g_pollpri@/2/
s/@g_pollout@/4/
s/@g_pollerr@/8/
s/@g_pollhup@/16/
s/@g_pollnval@/32/
s/@g_module_suffix@/so/
s|@g_dir_separator@|/|
s/@g_searchpath_separator@/:/

# Those of sockets, which only GIO uses.
/@g_af_/d
/@g_msg_/d
