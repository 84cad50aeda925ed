/* Three address spaces share one ELF file, so it is linked with --no-check-sections.
   The packer lays them out in the .EXE as .far, the code and .data, each on a paragraph. */
ENTRY(_start)

/* No static may be at 0, which is null. The boot loader keeps its code and stack under its own. */
PROVIDE(__data_start = 0x10);

SECTIONS {
    /* The near segment. The heap follows the statics, and the stack is at the top. */
    .data __data_start : {
        /* A pointer, if the program can have a sprite that no loop draws in one go. */
        __rare_sprites = .;
        KEEP(*(.rare_sprites.built_in))
        *(.rare_sprites)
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

    /* The rest of the code follows. It is not named, so that with --unique each function stays a
       section of its own, for the packer to place. */
    .text.start 0x10000000 : {
        KEEP(*(.text.start))
    }
    /* Only the packer's code calls this. */
    .text.check_stack : {
        KEEP(*(.text.check_stack))
    }

    .stack_sizes 0 (INFO) : {
        *(.stack_sizes)
    }
    /DISCARD/ : {
        *(.eh_frame .eh_frame_hdr .comment .note .note.*)
    }
}
