ENTRY(reset)

MEMORY {
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 2M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 264K
}

SECTIONS {
    .text : { KEEP(*(.boot2)) KEEP(*(.vectors)) *(.text* .rodata*) . = ALIGN(4); } > FLASH
    .data : ALIGN(4) { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
    .bss (NOLOAD) : { *(.bss* COMMON) . = ALIGN(4); bss_end = .; } > RAM
    /DISCARD/ : { *(.ARM.exidx*) }
    data_image = LOADADDR(.data);
    stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
