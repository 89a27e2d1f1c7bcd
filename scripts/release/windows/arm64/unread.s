// Rust's objects refer to Visual C++'s `type_info`, but never read it.
.data
.globl "??_7type_info@@6B@"
"??_7type_info@@6B@":
.xword 0
