/* Lets Linux start the shared object that psimcc links, so that the file can be a plain ELF for
 * strip, gdb and CMake. No loader has run, so this only asks the kernel for
 *
 *     /bin/sh -c SCRIPT ARGUMENTS...
 *
 * where SCRIPT is the text of the file that the macro of that name gives.
 * The stack holds the count of arguments, the arguments, a null and the environment. */

        .text
        .globl  psim_start
        .hidden psim_start
psim_start:
#if defined(__x86_64__)
        pop     %rax
        lea     8(%rsp,%rax,8), %rdx    /* the environment */
        lea     script(%rip), %rdi
        push    %rdi
        lea     option(%rip), %rdi
        push    %rdi
        lea     shell(%rip), %rdi
        push    %rdi
        mov     %rsp, %rsi
        mov     $59, %eax               /* execve */
        syscall
        ud2
#elif defined(__aarch64__)
        ldr     x2, [sp]
        add     x2, sp, x2, lsl #3
        add     x2, x2, #16             /* the environment */
        adr     x0, script
        str     x0, [sp]
        adr     x0, shell
        adr     x1, option
        stp     x0, x1, [sp, #-16]!
        mov     x1, sp
        mov     x8, #221                /* execve */
        svc     #0
        brk     #0
#endif

shell:  .asciz  "/bin/sh"
option: .asciz  "-c"
script: .incbin SCRIPT
        .byte   0

        .section .note.GNU-stack, "", %progbits
