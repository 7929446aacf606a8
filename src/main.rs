fn main() -> std::process::ExitCode {
    gridling::main()
}
