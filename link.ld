/* Three address spaces share one ELF file, so it is linked with --no-check-sections.
   The packer lays them out in the .EXE as .far, .text, .data, each on a paragraph. */
ENTRY(_start)

/* The stack lies under the statics, so an overflow wraps into the guard and not over them. */
__stack_top = 0x4000;
__guard_start = 0xFC00;

SECTIONS {
    /* The code segment. */
    .text 0 : {
        KEEP(*(.text.start))
        *(.text .text.*)
    }

    /* The near segment. The file leaves out the stack: start-up moves .data into place. */
    .data __stack_top : {
        *(.rodata .rodata.* .data .data.* .got .got.*)
        . = ALIGN(4);
        __data_end = .;
    }
    .bss (NOLOAD) : {
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        __bss_end = .;
    }

    /* Embedded art. Bits 4 to 19 of an address here count paragraphs from the image's start. */
    .far 0x100000 : SUBALIGN(16) {
        *(.far .far.*)
    }

    .stack_sizes 0 (INFO) : {
        *(.stack_sizes)
    }
    /DISCARD/ : {
        *(.eh_frame .eh_frame_hdr .comment .note .note.*)
    }
}
