/* The exported functions of the preloaded library. Each is a jump through its binding, so that a
 * call can reach its provider with every register and the stack as the caller left them. C cannot
 * promise that for a function whose integer width and way of returning it does not know. */
#include "dropin/preload/stubs.h"

#if defined __x86_64__
#include <cet.h>

/* A stub leaves the address of its binding in r11, which carries no argument. */
.macro jump_through binding
    _CET_ENDBR
    lea \binding(%rip), %r11
    jmp *(%r11)
.endm

.macro resolve name, stub
    _CET_ENDBR
    lea \name(%rip), %rdi
    lea \stub(%rip), %rsi
    jmp ab_resolve_reference
.endm

.macro intercept
    _CET_ENDBR
    sub $120, %rsp
    .cfi_adjust_cfa_offset 120
    .set .Loffset, 0
    .irp register, xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7, rax, rdi, rsi, rdx, rcx, r8, r9
    movq %\register, .Loffset(%rsp)
    .set .Loffset, .Loffset + 8
    .endr
    mov %r11, %rdi
    mov %rsp, %rsi
    call ab_handle_call
    mov %rax, %r11
    .set .Loffset, 0
    .irp register, xmm0, xmm1, xmm2, xmm3, xmm4, xmm5, xmm6, xmm7, rax, rdi, rsi, rdx, rcx, r8, r9
    movq .Loffset(%rsp), %\register
    .set .Loffset, .Loffset + 8
    .endr
    add $120, %rsp
    .cfi_adjust_cfa_offset -120
    jmp *%r11
.endm

/* The registers go below the stack pointer, where they line up with the arguments on the stack. Of
 * a 64-bit size the low half is tested, which at worst leaves a huge call to its provider. */
.macro screen by_address
    _CET_ENDBR
    .set .Loffset, -48
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    mov %\register, .Loffset(%rsp)
    .set .Loffset, .Loffset + 8
    .endr
    mov AB_NAME_OFFSET(%r11), %r10
    .irp i, 0, 1, 2
    movzbl AB_SIZES_OFFSET+\i(%r10), %eax
    mov -48(%rsp,%rax,8), %rax
    .if \by_address
    mov (%rax), %eax
    .endif
    cmp $(AB_TINY_SIZE), %eax
    jae ab_intercept
    .endr
    jmp *AB_PROVIDER_OFFSET(%r11)
.endm

.macro return
    _CET_ENDBR
    ret
.endm

#elif defined __aarch64__

/* A stub leaves the address of its binding in x16, which carries no argument. */
.macro jump_through binding
    adr x16, \binding
    ldr x17, [x16]
    br x17
.endm

.macro resolve name, stub
    adr x0, \name
    adr x1, \stub
    b ab_resolve_reference
.endm

.macro each_pair instruction
    \instruction d0, d1, [sp]
    \instruction d2, d3, [sp, 16]
    \instruction d4, d5, [sp, 32]
    \instruction d6, d7, [sp, 48]
    \instruction x8, x0, [sp, 64]
    \instruction x1, x2, [sp, 80]
    \instruction x3, x4, [sp, 96]
    \instruction x5, x6, [sp, 112]
    \instruction x7, x30, [sp, 128]
.endm

.macro intercept
    sub sp, sp, 144
    .cfi_adjust_cfa_offset 144
    each_pair stp
    .cfi_offset x30, -8
    mov x0, x16
    mov x1, sp
    bl ab_handle_call
    mov x17, x0
    each_pair ldp
    .cfi_restore x30
    add sp, sp, 144
    .cfi_adjust_cfa_offset -144
    br x17
.endm

.macro screen by_address
    b ab_intercept
.endm

.macro return
    ret
.endm

#endif

.macro hidden symbol, kind
    .globl \symbol
    .hidden \symbol
    .type \symbol, %\kind
\symbol:
.endm

    .text
    .balign 16
hidden ab_intercept, function
    .cfi_startproc
    intercept
    .cfi_endproc
    .size ab_intercept, . - ab_intercept

    .balign 16
hidden ab_screen_fortran, function
    screen 1

    .balign 16
hidden ab_screen_cblas, function
    screen 0

hidden ab_return, function
    return

    .balign 16
hidden ab_stub_template, object
.Ltemplate:
    jump_through .Ltemplate+AB_BLOCK_BYTES
    .org .Ltemplate + AB_STUB_BYTES

.macro family which, result
    .set .Lfamily, \which
    .set .Lresult, \result
.endm

/* For each name: its text, its ab_name, its stub and its resolver. */
.macro names list:vararg
.irp name, \list
    .section .rodata
.Ltext_\name:
    .asciz "\name"

    .data
.Lname_\name:
    .quad .Ltext_\name
    .long .Lfamily, .Lresult
    .org .Lname_\name + AB_BINDING_OFFSET
    .quad ab_intercept, .Lname_\name
    .org .Lname_\name + AB_NAME_BYTES

    .text
    .balign 16
    .globl \name
    .type \name, %function
\name:
.Lstub_\name:
    jump_through .Lname_\name+AB_BINDING_OFFSET
    .size \name, . - \name
    .org .Lstub_\name + AB_RESOLVER_OFFSET
    resolve .Lname_\name, .Lstub_\name
.endr
.endm

    .data
    .balign 8
hidden ab_names, object
#include "dropin/preload/names.def"
    .data
hidden ab_names_end, object

    .section .note.GNU-stack, "", %progbits
