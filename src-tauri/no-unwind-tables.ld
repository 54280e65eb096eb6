/* A release aborts on panic and is stripped, so nothing reads its unwind tables. */
SECTIONS { /DISCARD/ : { *(.eh_frame) } } INSERT AFTER .text;
