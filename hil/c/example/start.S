/* From the boot ROM to main(). */
    .syntax unified
    .thumb

/* The second-stage loader: maps the flash with plain 03h reads, which every chip knows. */
    .section .boot2, "ax"
    ldr r3, =0x18000000
    movs r0, #0
    str r0, [r3, #0x08]     /* Disable the SSI. */
    str r0, [r3, #0x04]     /* One frame a transfer. */
    movs r0, #4
    str r0, [r3, #0x14]     /* The clock divider. */
    ldr r0, =0x001f0300
    str r0, [r3, #0x00]     /* 32-bit frames, read as from an EEPROM. */
    ldr r0, =0x03000218
    ldr r1, =0x180000f4
    str r0, [r1]            /* Command 03h, with a 24-bit address. */
    movs r0, #1
    str r0, [r3, #0x08]
    ldr r0, =0x10000100
    ldr r1, =0xe000ed08
    str r0, [r1]            /* Our vector table. */
    ldmia r0, {r0, r1}
    msr msp, r0
    bx r1
    .ltorg
    .org 252
    .word 0xaef5d9de        /* The CRC-32/MPEG-2 of the bytes above, which the ROM checks. */

    .section .vectors, "a"
    .word stack_top, reset, unexpected, unexpected

    .text
    .global reset
    .thumb_func
reset:
    ldr r0, =data_start
    ldr r1, =data_end
    ldr r2, =data_image
1:  cmp r0, r1
    bhs 2f
    ldmia r2!, {r3}
    stmia r0!, {r3}
    b 1b
2:  ldr r1, =bss_end
    movs r3, #0
3:  cmp r0, r1
    bhs 4f
    stmia r0!, {r3}
    b 3b
4:  bl main
    .size reset, . - reset

    .thumb_func
unexpected:
    b unexpected
    .size unexpected, . - unexpected
