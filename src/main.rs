//! The `furlong` program. Everything it does is in the library, starting at [`furlong::cli`].

fn main() -> std::process::ExitCode {
    furlong::cli::main()
}
