/* The names of the MPI standard that psim lacks. They are declared so that the compiler can say so,
 * and are no macros, so that a program that asks with #ifdef takes its other branch. */
#ifndef PSIM_MPI_MISSING_H
#define PSIM_MPI_MISSING_H

#pragma GCC system_header

#if __has_attribute(__unavailable__)
#define PSIM_REFUSED(reason) __attribute__((__unavailable__(reason)))
#else /* before gcc 12, this is a warning, and the link fails */
#define PSIM_REFUSED(reason) __attribute__((__deprecated__(reason)))
#endif
#define PSIM_MISSING PSIM_REFUSED("psim does not simulate this part of MPI")

#ifdef __cplusplus
typedef int psim_missing_function(...);
#else
typedef int psim_missing_function();
#endif

/* ---- Starting and connecting processes ---- */

extern PSIM_MISSING int MPI_ARGVS_NULL, MPI_ARGV_NULL, MPI_ERRCODES_IGNORE, MPI_MAX_PORT_NAME;
PSIM_MISSING psim_missing_function MPI_Close_port, MPI_Comm_accept, MPI_Comm_connect,
    MPI_Comm_disconnect, MPI_Comm_get_parent, MPI_Comm_join, MPI_Comm_spawn,
    MPI_Comm_spawn_multiple, MPI_Lookup_name, MPI_Open_port, MPI_Publish_name, MPI_Unpublish_name;

/* ---- Fortran ---- */

typedef PSIM_MISSING int MPI_F08_status;
extern PSIM_MISSING int MPI_COMPLEX32, MPI_F08_STATUSES_IGNORE, MPI_F08_STATUS_IGNORE,
    MPI_INTEGER16, MPI_REAL16;
PSIM_MISSING psim_missing_function MPI_Status_c2f08, MPI_Status_f082c, MPI_Status_f082f,
    MPI_Status_f2f08;

/* ---- The tools interface ---- */

typedef PSIM_MISSING int MPI_T_cvar_handle, MPI_T_enum, MPI_T_pvar_handle, MPI_T_pvar_session;
extern PSIM_MISSING int MPI_T_BIND_MPI_COMM, MPI_T_BIND_MPI_DATATYPE, MPI_T_BIND_MPI_ERRHANDLER,
    MPI_T_BIND_MPI_FILE, MPI_T_BIND_MPI_GROUP, MPI_T_BIND_MPI_INFO, MPI_T_BIND_MPI_MESSAGE,
    MPI_T_BIND_MPI_OP, MPI_T_BIND_MPI_REQUEST, MPI_T_BIND_MPI_WIN, MPI_T_BIND_NO_OBJECT,
    MPI_T_CVAR_HANDLE_NULL, MPI_T_ENUM_NULL, MPI_T_ERR_CANNOT_INIT, MPI_T_ERR_CVAR_SET_NEVER,
    MPI_T_ERR_CVAR_SET_NOT_NOW, MPI_T_ERR_INVALID, MPI_T_ERR_INVALID_HANDLE,
    MPI_T_ERR_INVALID_INDEX, MPI_T_ERR_INVALID_ITEM, MPI_T_ERR_INVALID_NAME, MPI_T_ERR_MEMORY,
    MPI_T_ERR_NOT_INITIALIZED, MPI_T_ERR_NOT_SUPPORTED, MPI_T_ERR_OUT_OF_HANDLES,
    MPI_T_ERR_PVAR_NO_ATOMIC, MPI_T_ERR_PVAR_NO_STARTSTOP, MPI_T_ERR_PVAR_NO_WRITE,
    MPI_T_PVAR_ALL_HANDLES, MPI_T_PVAR_CLASS_AGGREGATE, MPI_T_PVAR_CLASS_COUNTER,
    MPI_T_PVAR_CLASS_GENERIC, MPI_T_PVAR_CLASS_HIGHWATERMARK, MPI_T_PVAR_CLASS_LEVEL,
    MPI_T_PVAR_CLASS_LOWWATERMARK, MPI_T_PVAR_CLASS_PERCENTAGE, MPI_T_PVAR_CLASS_SIZE,
    MPI_T_PVAR_CLASS_STATE, MPI_T_PVAR_CLASS_TIMER, MPI_T_PVAR_HANDLE_NULL, MPI_T_SCOPE_ALL,
    MPI_T_SCOPE_ALL_EQ, MPI_T_SCOPE_CONSTANT, MPI_T_SCOPE_GROUP, MPI_T_SCOPE_GROUP_EQ,
    MPI_T_SCOPE_LOCAL, MPI_T_SCOPE_READONLY, MPI_T_VERBOSITY_MPIDEV_ALL,
    MPI_T_VERBOSITY_MPIDEV_BASIC, MPI_T_VERBOSITY_MPIDEV_DETAIL, MPI_T_VERBOSITY_TUNER_ALL,
    MPI_T_VERBOSITY_TUNER_BASIC, MPI_T_VERBOSITY_TUNER_DETAIL, MPI_T_VERBOSITY_USER_ALL,
    MPI_T_VERBOSITY_USER_BASIC, MPI_T_VERBOSITY_USER_DETAIL;
PSIM_MISSING psim_missing_function MPI_T_category_changed, MPI_T_category_get_categories,
    MPI_T_category_get_cvars, MPI_T_category_get_index, MPI_T_category_get_info,
    MPI_T_category_get_num, MPI_T_category_get_pvars, MPI_T_cvar_get_index, MPI_T_cvar_get_info,
    MPI_T_cvar_get_num, MPI_T_cvar_handle_alloc, MPI_T_cvar_handle_free, MPI_T_cvar_read,
    MPI_T_cvar_write, MPI_T_enum_get_info, MPI_T_enum_get_item, MPI_T_finalize, MPI_T_init_thread,
    MPI_T_pvar_get_index, MPI_T_pvar_get_info, MPI_T_pvar_get_num, MPI_T_pvar_handle_alloc,
    MPI_T_pvar_handle_free, MPI_T_pvar_read, MPI_T_pvar_readreset, MPI_T_pvar_reset,
    MPI_T_pvar_session_create, MPI_T_pvar_session_free, MPI_T_pvar_start, MPI_T_pvar_stop,
    MPI_T_pvar_write;

/* ---- MPI 4 ---- */

typedef PSIM_MISSING int MPI_Datarep_conversion_function_c, MPI_Session, MPI_Session_errhandler_fn,
    MPI_Session_errhandler_function, MPI_T_cb_safety, MPI_T_event_cb_function,
    MPI_T_event_dropped_cb_function, MPI_T_event_free_cb_function, MPI_T_event_instance,
    MPI_T_event_registration, MPI_T_source_order, MPI_User_function_c;
extern PSIM_MISSING int MPI_COMM_TYPE_HW_GUIDED, MPI_COMM_TYPE_HW_UNGUIDED,
    MPI_CONVERSION_FN_NULL_C, MPI_ERRORS_ABORT, MPI_ERR_PROC_ABORTED, MPI_ERR_SESSION,
    MPI_ERR_VALUE_TOO_LARGE, MPI_MAX_PSET_NAME_LEN, MPI_MAX_STRINGTAG_LEN, MPI_SESSION_NULL,
    MPI_T_CB_REQUIRE_ASYNC_SIGNAL_SAFE, MPI_T_CB_REQUIRE_MPI_RESTRICTED, MPI_T_CB_REQUIRE_NONE,
    MPI_T_CB_REQUIRE_THREAD_SAFE, MPI_T_ERR_INVALID_SESSION, MPI_T_ERR_OUT_OF_SESSIONS,
    MPI_T_PVAR_SESSION_NULL, MPI_T_SOURCE_ORDERED, MPI_T_SOURCE_UNORDERED;
PSIM_MISSING psim_missing_function MPI_Accumulate_c, MPI_Allgather_c, MPI_Allgather_init,
    MPI_Allgather_init_c, MPI_Allgatherv_c, MPI_Allgatherv_init, MPI_Allgatherv_init_c,
    MPI_Allreduce_c, MPI_Allreduce_init, MPI_Allreduce_init_c, MPI_Alltoall_c, MPI_Alltoall_init,
    MPI_Alltoall_init_c, MPI_Alltoallv_c, MPI_Alltoallv_init, MPI_Alltoallv_init_c, MPI_Alltoallw_c,
    MPI_Alltoallw_init, MPI_Alltoallw_init_c, MPI_Barrier_init, MPI_Bcast_c, MPI_Bcast_init,
    MPI_Bcast_init_c, MPI_Bsend_c, MPI_Bsend_init_c, MPI_Buffer_attach_c, MPI_Buffer_detach_c,
    MPI_Comm_create_from_group, MPI_Comm_idup_with_info, MPI_Exscan_c, MPI_Exscan_init,
    MPI_Exscan_init_c, MPI_File_get_type_extent_c, MPI_File_iread_all_c, MPI_File_iread_at_all_c,
    MPI_File_iread_at_c, MPI_File_iread_c, MPI_File_iread_shared_c, MPI_File_iwrite_all_c,
    MPI_File_iwrite_at_all_c, MPI_File_iwrite_at_c, MPI_File_iwrite_c, MPI_File_iwrite_shared_c,
    MPI_File_read_all_begin_c, MPI_File_read_all_c, MPI_File_read_at_all_begin_c,
    MPI_File_read_at_all_c, MPI_File_read_at_c, MPI_File_read_c, MPI_File_read_ordered_begin_c,
    MPI_File_read_ordered_c, MPI_File_read_shared_c, MPI_File_write_all_begin_c,
    MPI_File_write_all_c, MPI_File_write_at_all_begin_c, MPI_File_write_at_all_c,
    MPI_File_write_at_c, MPI_File_write_c, MPI_File_write_ordered_begin_c, MPI_File_write_ordered_c,
    MPI_File_write_shared_c, MPI_Gather_c, MPI_Gather_init, MPI_Gather_init_c, MPI_Gatherv_c,
    MPI_Gatherv_init, MPI_Gatherv_init_c, MPI_Get_accumulate_c, MPI_Get_c, MPI_Get_count_c,
    MPI_Get_elements_c, MPI_Group_from_session_pset, MPI_Iallgather_c, MPI_Iallgatherv_c,
    MPI_Iallreduce_c, MPI_Ialltoall_c, MPI_Ialltoallv_c, MPI_Ialltoallw_c, MPI_Ibcast_c,
    MPI_Ibsend_c, MPI_Iexscan_c, MPI_Igather_c, MPI_Igatherv_c, MPI_Imrecv_c,
    MPI_Ineighbor_allgather_c, MPI_Ineighbor_allgatherv_c, MPI_Ineighbor_alltoall_c,
    MPI_Ineighbor_alltoallv_c, MPI_Ineighbor_alltoallw_c, MPI_Info_create_env, MPI_Info_get_string,
    MPI_Intercomm_create_from_groups, MPI_Irecv_c, MPI_Ireduce_c, MPI_Ireduce_scatter_block_c,
    MPI_Ireduce_scatter_c, MPI_Irsend_c, MPI_Iscan_c, MPI_Iscatter_c, MPI_Iscatterv_c, MPI_Isend_c,
    MPI_Isendrecv, MPI_Isendrecv_c, MPI_Isendrecv_replace, MPI_Isendrecv_replace_c, MPI_Issend_c,
    MPI_Mrecv_c, MPI_Neighbor_allgather_c, MPI_Neighbor_allgather_init,
    MPI_Neighbor_allgather_init_c, MPI_Neighbor_allgatherv_c, MPI_Neighbor_allgatherv_init,
    MPI_Neighbor_allgatherv_init_c, MPI_Neighbor_alltoall_c, MPI_Neighbor_alltoall_init,
    MPI_Neighbor_alltoall_init_c, MPI_Neighbor_alltoallv_c, MPI_Neighbor_alltoallv_init,
    MPI_Neighbor_alltoallv_init_c, MPI_Neighbor_alltoallw_c, MPI_Neighbor_alltoallw_init,
    MPI_Neighbor_alltoallw_init_c, MPI_Op_create_c, MPI_Pack_c, MPI_Pack_external_c,
    MPI_Pack_external_size_c, MPI_Pack_size_c, MPI_Parrived, MPI_Pready, MPI_Pready_list,
    MPI_Pready_range, MPI_Precv_init, MPI_Psend_init, MPI_Put_c, MPI_Raccumulate_c, MPI_Recv_c,
    MPI_Recv_init_c, MPI_Reduce_c, MPI_Reduce_init, MPI_Reduce_init_c, MPI_Reduce_local_c,
    MPI_Reduce_scatter_block_c, MPI_Reduce_scatter_block_init, MPI_Reduce_scatter_block_init_c,
    MPI_Reduce_scatter_c, MPI_Reduce_scatter_init, MPI_Reduce_scatter_init_c,
    MPI_Register_datarep_c, MPI_Rget_accumulate_c, MPI_Rget_c, MPI_Rput_c, MPI_Rsend_c,
    MPI_Rsend_init_c, MPI_Scan_c, MPI_Scan_init, MPI_Scan_init_c, MPI_Scatter_c, MPI_Scatter_init,
    MPI_Scatter_init_c, MPI_Scatterv_c, MPI_Scatterv_init, MPI_Scatterv_init_c, MPI_Send_c,
    MPI_Send_init_c, MPI_Sendrecv_c, MPI_Sendrecv_replace_c, MPI_Session_c2f,
    MPI_Session_call_errhandler, MPI_Session_create_errhandler, MPI_Session_f2c,
    MPI_Session_finalize, MPI_Session_get_errhandler, MPI_Session_get_info,
    MPI_Session_get_nth_pset, MPI_Session_get_num_psets, MPI_Session_get_pset_info,
    MPI_Session_init, MPI_Session_set_errhandler, MPI_Ssend_c, MPI_Ssend_init_c,
    MPI_T_category_get_events, MPI_T_category_get_num_events, MPI_T_event_callback_get_info,
    MPI_T_event_callback_set_info, MPI_T_event_copy, MPI_T_event_get_index, MPI_T_event_get_info,
    MPI_T_event_get_num, MPI_T_event_get_source, MPI_T_event_get_timestamp,
    MPI_T_event_handle_alloc, MPI_T_event_handle_free, MPI_T_event_handle_get_info,
    MPI_T_event_handle_set_info, MPI_T_event_read, MPI_T_event_register_callback,
    MPI_T_event_set_dropped_handler, MPI_T_source_get_info, MPI_T_source_get_num,
    MPI_T_source_get_timestamp, MPI_Type_contiguous_c, MPI_Type_create_darray_c,
    MPI_Type_create_hindexed_block_c, MPI_Type_create_hindexed_c, MPI_Type_create_hvector_c,
    MPI_Type_create_indexed_block_c, MPI_Type_create_resized_c, MPI_Type_create_struct_c,
    MPI_Type_create_subarray_c, MPI_Type_get_contents_c, MPI_Type_get_envelope_c,
    MPI_Type_get_extent_c, MPI_Type_get_true_extent_c, MPI_Type_indexed_c, MPI_Type_size_c,
    MPI_Type_vector_c, MPI_Unpack_c, MPI_Unpack_external_c, MPI_Win_allocate_c,
    MPI_Win_allocate_shared_c, MPI_Win_create_c, MPI_Win_shared_query_c;

/* ---- The C++ bindings. A program that turns them off may use their name itself. ---- */

#if defined(__cplusplus) && !defined(OMPI_SKIP_MPICXX) && !defined(MPICH_SKIP_MPICXX)
#define PSIM_REMOVED                                                                               \
    PSIM_REFUSED("MPI 3 removed the MPI:: bindings, and psim lacks them: call the C functions")
extern "C++" {
namespace MPI
{
typedef PSIM_REMOVED int Aint, Cartcomm, Comm, Datatype, Distgraphcomm, Errhandler, Exception, File,
    Graphcomm, Grequest, Group, Info, Intercomm, Intracomm, Offset, Op, Prequest, Request, Status,
    User_function, Win;
/* Every call needs one of these. Constants such as MAX are left out, as programs define them. */
extern PSIM_REMOVED int COMM_NULL, COMM_SELF, COMM_WORLD;
PSIM_REMOVED psim_missing_function Attach_buffer, Compute_dims, Detach_buffer, Finalize,
    Get_address, Get_processor_name, Get_version, Init, Init_thread, Is_finalized, Is_initialized,
    Wtick, Wtime;
} // namespace MPI
}
#endif

#endif
