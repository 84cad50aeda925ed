//! Straight code that a span enters part way, by its length.

/// Assembly for a *slot* for each `$pixels` of the last `$most` pixels of a span, up to 128, and a table `.L$name` of
/// where each length enters. `$slot` finds its distance from the end in `.Lback`. A length that has no
/// slot goes to `.L$name_odd`.
#[rustfmt::skip]
macro_rules! slots {
    ($name:expr, $pixels:literal of $most:literal, $slot:expr) => {
        concat!(
            r"
            .irp eights, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
            .irp ones, 7, 6, 5, 4, 3, 2, 1, 0
            .set .Lback, \eights * 8 + \ones
            .if (.Lback <= ", $most, r") && (.Lback % ", $pixels, r" == 0)
        .L", $name, r"_\eights\ones:
            .if .Lback
            ", $slot, r"
            .endif
            .endif
            .endr
            .endr
            .pushsection .rodata.", $name, r"
            .balign 2
        .L", $name, r":
            .irp eights, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16
            .irp ones, 0, 1, 2, 3, 4, 5, 6, 7
            .if \eights * 8 + \ones > ", $most, r"
            .elseif \ones % ", $pixels, r"
            .word .L", $name, r"_odd
            .else
            .word .L", $name, r"_\eights\ones
            .endif
            .endr
            .endr
            .popsection
            "
        )
    };
}

/// Defines a routine for each kind of [`Pen`](super::super::Pen) with a macro, and `$choose` to pick one.
/// The macro gets the routine's name, and assembly that takes a pixel in CL to what is stored there. That
/// may jump to the label 1 instead. It keeps the flags, and needs the rest of ECX zero and GS at any map.
macro_rules! for_each_pen {
    ($choose:ident, $define:ident: $plain:ident, $keyed:ident, $mapped:ident, $both:ident) => {
        $define!($plain, "");
        $define!($keyed, "jcxz 1f\n");
        $define!($mapped, "mov cl, gs:[ecx]\n");
        $define!($both, "jcxz 1f\n mov cl, gs:[ecx]\n");

        #[inline]
        fn $choose(pen: Pen) -> Entry {
            match (pen.is_keyed, pen.map) {
                (false, None) => $plain,
                (true, None) => $keyed,
                (false, Some(_)) => $mapped,
                (true, Some(_)) => $both,
            }
        }
    };
}
