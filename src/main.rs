//! The `furlong` program. Everything it does is in the library, starting at [`furlong::cli`].

/// wgpu allocates some hundreds of times a frame, which with glibc's allocator is a quarter of the frame's CPU time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    furlong::cli::main()
}
